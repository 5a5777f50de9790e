//! Converts 64-bit constants at compile time, so that a program that only narrows them needs no 64-bit numbers.
//! PyTorch writes every Python number as an `f64` or an `i64`.

use marlstone_arith::{self as arith, ArithDialectOperation as Arith};
use marlstone_ir::{
    ApFloat, ApInt, Arena, Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Operation,
    RankedTensorType, Type, Value, number::Rounding,
};
use marlstone_linalg::GenericOperation;
use marlstone_tensor::TensorDialectOperation as Tensor;

use crate::{Emitter, Target, build::collect, tidy::erase_if_unused};

/// Folds each conversion of a constant whose type the target lacks. The constant may be a scalar, or a tensor of which
/// a `linalg.generic` uses nothing but that conversion.
pub fn narrow_constants(root: Operation, ir: &mut Arena, target: &Target) {
    if target.numbers.f64 && target.numbers.i64 {
        return;
    }
    let is_lacking = |ty: Type| {
        let has_it = if ty.is_float() { target.numbers.f64 } else { target.numbers.i64 };
        ty.bit_width() == Some(64) && !ty.is_index() && !has_it
    };
    for cast in collect(root, ir, |it| Narrowing::of(it, ir).map(|_| it)) {
        // An earlier conversion of the same elements may have taken it along.
        if cast.is_alive(ir) && is_lacking(cast.operands(ir)[0].ty(ir)) {
            fold(cast, ir);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Narrowing<'c> {
    from: Type<'c>,
    to: Type<'c>,
    /// Of whichever side is an integer.
    is_signed: bool,
}

impl<'c> Narrowing<'c> {
    fn of(operation: Operation, ir: &Arena<'c>) -> Option<Self> {
        let is_signed = match Arith::of(operation, ir)? {
            Arith::TruncF(cast) if cast.roundingmode(ir).is_none() => true,
            Arith::TruncI(_) | Arith::IndexCast(_) | Arith::SIToFP(_) | Arith::FPToSI(_) => true,
            Arith::IndexCastUI(_) | Arith::UIToFP(_) | Arith::FPToUI(_) => false,
            _ => return None,
        };
        let from = operation.operands(ir)[0].ty(ir);
        let to = operation.results(ir)[0].ty(ir);
        (!to.is_shaped()).then_some(Self { from, to, is_signed })
    }

    /// `None` for a float that the integer type cannot hold.
    fn apply(self, bits: &ApInt) -> Option<ApInt> {
        let nearest = Rounding::NearestEven;
        let width = self.to.bit_width().unwrap_or(64);
        let float = self.from.float_format().map(|format| ApFloat::from_ap_int(format, bits));
        Some(match (float, self.to.float_format()) {
            (Some(float), Some(to)) => float.convert(to, nearest).value.to_ap_int(),
            (Some(float), None) => float.to_integer(width, self.is_signed, Rounding::TowardZero)?.value,
            (None, Some(to)) => ApFloat::from_integer(to, bits, self.is_signed, nearest).value.to_ap_int(),
            (None, None) => bits.resize(width, self.is_signed),
        })
    }

    fn of_scalar(self, constant: Value, ir: &Arena<'c>) -> Option<Attribute<'c>> {
        let bits = constant.constant_float(ir).map(ApFloat::to_ap_int).or_else(|| constant.constant_integer(ir))?;
        let bits = self.apply(&bits)?;
        Some(if self.to.is_float() {
            FloatAttribute::from_bits(self.to, bits.low_bits_128()).into()
        } else {
            IntegerAttribute::from_bits(self.to, bits).into()
        })
    }
}

fn fold(cast: Operation, ir: &mut Arena) -> Option<()> {
    let narrowing = Narrowing::of(cast, ir)?;
    let wide = cast.operands(ir)[0];
    let input = input_behind(wide, ir);
    let source = input.map_or(wide, |(generic, position)| generic.operands(ir)[position]);
    if !source.ty(ir).is_shaped() {
        let narrow = narrowing.of_scalar(source, ir)?;
        let narrow = Emitter::before(ir, cast).constant(narrow);
        cast.replace_with(ir, &[narrow]);
        erase_if_dead(source, ir);
        return Some(());
    }

    let (generic, position) = input?;
    let casts: Vec<Operation> = wide.users(ir).collect();
    let ty = source.ty(ir).cast::<RankedTensorType>().filter(|ty| ty.element_count().is_some())?;
    if casts.iter().any(|&other| Narrowing::of(other, ir) != Some(narrowing)) {
        return None;
    }
    let elements = constant_elements(source, ir)?;
    let stored_count = if elements.is_splat() { 1 } else { elements.len() };
    let bits: Vec<ApInt> =
        elements.bits().take(stored_count).map(|bits| narrowing.apply(&bits)).collect::<Option<_>>()?;
    let narrow = DenseElementsAttribute::from_bits(RankedTensorType::new(ty.shape(), narrowing.to, None), bits);
    let narrow = Emitter::before(ir, generic).constant(narrow);
    generic.set_operand(ir, position, narrow);
    wide.set_type(ir, narrowing.to);
    for cast in casts {
        cast.replace_with(ir, &[wide]);
    }
    erase_if_dead(source, ir);
    Some(())
}

/// The `linalg.generic`, and the position of its input, that a value is an element of.
fn input_behind(element: Value, ir: &Arena) -> Option<(GenericOperation, usize)> {
    if element.defining_operation(ir).is_some() {
        return None;
    }
    let generic = element.parent_block(ir)?.parent_operation(ir)?.cast::<GenericOperation>(ir)?;
    let position = element.index(ir);
    (position < generic.inputs(ir).len()).then_some((generic, position))
}

/// In row-major order, which reshapes keep.
fn constant_elements<'c>(mut tensor: Value, ir: &Arena<'c>) -> Option<DenseElementsAttribute<'c>> {
    loop {
        let maker = tensor.defining_operation(ir)?;
        match Tensor::of(maker, ir) {
            Some(Tensor::CollapseShape(_) | Tensor::ExpandShape(_)) => tensor = maker.operands(ir)[0],
            _ => return tensor.constant(ir).filter(|_| maker.is::<arith::ConstantOperation>(ir))?.cast(),
        }
    }
}

/// Erases a constant that has lost its last use, with the reshapes of it.
fn erase_if_dead(value: Value, ir: &mut Arena) {
    if let Some(maker) = value.defining_operation(ir) {
        erase_if_unused(maker, ir);
    }
}
