//! The folds. As in MLIR, arithmetic is folded only for splats, so that no large constant is duplicated.

use std::cmp::Ordering;

use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::rewrite::{MaterializeConstant, constant_bits, splat_constant};
use marlstone_ir::{ApFloat, ApInt, DYNAMIC, DenseElementsAttribute, OperationState, ShapedType, number::Rounding};
use marlstone_support::editing::linear_position;
use marlstone_support::{extent, shape_of};

use crate::{constant_elements, constant_shape, operations::*};

pub(crate) const MATERIALIZE_CONSTANT: MaterializeConstant = MaterializeConstant(materialize);

pub(crate) static FOLDS: &[Attachment] = folds! {
    AbsOperation => abs,
    AddOperation => add,
    SubOperation => subtract,
    MulOperation => multiply,
    IntDivOperation => divide,
    NegateOperation => negate,
    ReciprocalOperation => reciprocal,
    EqualOperation => equal,
    GreaterOperation => |operation, ir: &mut _| compare(operation, ir, Ordering::is_gt),
    GreaterEqualOperation => |operation, ir: &mut _| compare(operation, ir, Ordering::is_ge),
    SelectOperation => select,
    CastOperation => cast,
    ArgMaxOperation => arg_max,
    ReduceAllOperation | ReduceAnyOperation | ReduceMaxOperation | ReduceMinOperation => along_unit_axis,
    ReduceProductOperation | ReduceSumOperation => along_unit_axis,
    ReverseOperation => reverse,
    ConcatOperation => concat,
    PadOperation => |operation, ir: &mut _| unchanged_if_all(operation, ir, 0),
    TileOperation => |operation, ir: &mut _| unchanged_if_all(operation, ir, 1),
    ReshapeOperation => reshape,
    ResizeOperation => resize,
    SliceOperation => slice,
    TransposeOperation => transpose,
};

fn materialize<'c>(ir: &mut dyn Create<'c>, value: Attribute<'c>, ty: Type<'c>, at: Location<'c>) -> Option<Value> {
    require(value.is_elements() && (ty.is::<crate::ShapeType>() || value.ty() == Some(ty)))?;
    let mut state = OperationState::new(
        if ty.is_shaped() { ConstOperation::definition() } else { ConstShapeOperation::definition() },
        at,
    );
    state.set_attribute("values", value);
    state.add_results(&[ty]);
    ir.create(&state).results(ir.arena()).first().copied()
}

pub(crate) fn result_type<'c>(operation: Operation, ir: &Arena<'c>) -> Type<'c> {
    operation.results(ir)[0].ty(ir)
}

/// An operand as the result, if it has the result's type.
fn operand<'c>(operation: Operation, ir: &Arena<'c>, index: usize) -> Option<Folded<'c>> {
    let value = operation.operands(ir)[index];
    (value.ty(ir) == result_type(operation, ir)).then(|| value.into())
}

/// An operand of a broadcasting operation as the result. Equal types are not enough for that: a dynamic size may turn
/// out to be 1, and then stretches to the size that another operand has there.
fn unstretched_operand<'c>(operation: Operation, ir: &Arena<'c>, index: usize) -> Option<Folded<'c>> {
    let value = operation.operands(ir)[index];
    let leaves_shape = |other: Value| match (value.ty(ir).shape(), other.ty(ir).shape()) {
        (Some(own), Some(theirs)) => own.iter().zip(theirs).all(|(&own, &theirs)| own != DYNAMIC || theirs == 1),
        (Some(own), None) => !own.contains(&DYNAMIC),
        (None, theirs) => theirs.is_some_and(|theirs| theirs.iter().all(|&size| size == 1)),
    };
    require(operation.operands(ir).iter().all(|&other| other == value || leaves_shape(other)))?;
    operand(operation, ir, index)
}

/// The element of a splat of plain numbers.
enum Splat {
    Integer(ApInt),
    Float(ApFloat),
}

fn splat(operation: Operation, ir: &Arena, index: usize) -> Option<Splat> {
    let value = operation.operands(ir)[index];
    let (bits, element) = (constant_bits(value.constant(ir)?)?, value.ty(ir).element_type_or_self());
    match element.float_format() {
        Some(format) => Some(Splat::Float(ApFloat::from_ap_int(format, &bits))),
        None => element.is_integer().then_some(Splat::Integer(bits)),
    }
}

fn is_exactly(operation: Operation, ir: &Arena, index: usize, number: i64) -> bool {
    match splat(operation, ir, index) {
        Some(Splat::Integer(bits)) => bits.to_i64() == Some(number),
        Some(Splat::Float(value)) => value.to_f64() == number as f64,
        None => false,
    }
}

fn constant<'c>(operation: Operation, ir: &Arena<'c>, bits: ApInt) -> Option<Folded<'c>> {
    splat_constant(result_type(operation, ir), bits).map(Folded::from)
}

fn binary<'c>(
    operation: Operation,
    ir: &Arena<'c>,
    integers: impl FnOnce(&ApInt, &ApInt) -> Option<ApInt>,
    floats: impl FnOnce(ApFloat, ApFloat) -> Option<ApInt>,
) -> Option<Folded<'c>> {
    let bits = match (splat(operation, ir, 0)?, splat(operation, ir, 1)?) {
        (Splat::Integer(lhs), Splat::Integer(rhs)) if lhs.width() == rhs.width() => integers(&lhs, &rhs),
        (Splat::Float(lhs), Splat::Float(rhs)) if lhs.format() == rhs.format() => floats(lhs, rhs),
        _ => None,
    };
    constant(operation, ir, bits?)
}

/// The other operand, if the one at `index` is the neutral `number`.
fn beside<'c>(operation: Operation, ir: &Arena<'c>, index: usize, number: i64) -> Option<Folded<'c>> {
    unstretched_operand(operation, ir, 1 - index).filter(|_| is_exactly(operation, ir, index, number))
}

/// Of a float's two zeros, only one leaves the sign of a zero as it is. Integers have no such sign.
fn has_sign(operation: Operation, ir: &Arena, index: usize, is_negative: bool) -> bool {
    !matches!(splat(operation, ir, index), Some(Splat::Float(value)) if value.is_negative() != is_negative)
}

fn abs<'c>(abs: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    abs.operands(ir)[0].defined_by::<AbsOperation>(ir).and_then(|_| operand(abs, ir, 0))
}

fn add<'c>(sum: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let computed = || binary(sum, ir, |a, b| Some(a + b), |a, b| Some((a + b).to_ap_int()));
    let beside_zero = |index| beside(sum, ir, index, 0).filter(|_| has_sign(sum, ir, index, true));
    computed().or_else(|| beside_zero(1)).or_else(|| beside_zero(0))
}

fn subtract<'c>(difference: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    binary(difference, ir, |a, b| Some(a - b), |a, b| Some((a - b).to_ap_int()))
        .or_else(|| beside(difference, ir, 1, 0).filter(|_| has_sign(difference, ir, 1, false)))
}

fn multiply<'c>(product: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let element = result_type(product, ir).element_type_or_self();
    let shift = if element.is_float() {
        0
    } else {
        u32::try_from(product.operands(ir)[2].constant_i64(ir)?).ok().filter(|&it| it < 64)?
    };
    let width = element.storage_bit_width()?;
    let scaled = |a: &ApInt, b: &ApInt| {
        let half = ApInt::from_u128(128, (1 << shift) >> 1);
        let exact = &(&a.resize(128, true) * &b.resize(128, true)) + &half;
        Some(exact.shift_right(shift, true).resize(width, true))
    };
    binary(product, ir, scaled, |a, b| Some((a * b).to_ap_int())).or_else(|| {
        // Zero times an infinity or a NaN is no zero.
        if element.is_integer() && (0..2).any(|index| is_exactly(product, ir, index, 0)) {
            return constant(product, ir, ApInt::zero(width));
        }
        let one = 1_i64.checked_shl(shift).filter(|&one| one > 0)?;
        beside(product, ir, 0, one).or_else(|| beside(product, ir, 1, one))
    })
}

fn divide<'c>(quotient: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    if is_exactly(quotient, ir, 0, 0) {
        return constant(
            quotient,
            ir,
            ApInt::zero(result_type(quotient, ir).element_type_or_self().storage_bit_width()?),
        );
    }
    beside(quotient, ir, 1, 1).or_else(|| binary(quotient, ir, |a, b| a.checked_div(b, true), |_, _| None))
}

fn negate<'c>(outer: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let inner = *outer.operands(ir)[0].defined_by::<NegateOperation>(ir)?;
    require([outer, inner].iter().all(|&it| is_exactly(it, ir, 1, 0) && is_exactly(it, ir, 2, 0)))?;
    let origin = inner.operands(ir)[0];
    let element = origin.ty(ir).element_type_or_self();
    // Narrow integers saturate, so the least of them does not come back.
    require(element.is_float() || element.bit_width()? >= 32)?;
    (origin.ty(ir) == result_type(outer, ir)).then(|| origin.into())
}

fn reciprocal<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let Splat::Float(value) = splat(operation, ir, 0)? else { return None };
    constant(operation, ir, (ApFloat::from_f64(value.format(), 1.0) / value).to_ap_int())
}

fn compare<'c>(operation: Operation, ir: &Arena<'c>, holds: fn(Ordering) -> bool) -> Option<Folded<'c>> {
    let is_signed = !is_unsigned(operation.operands(ir)[0].ty(ir));
    let integers = |a: &ApInt, b: &ApInt| Some(ApInt::from_bool(holds(a.compare(b, is_signed))));
    binary(operation, ir, integers, |a, b| Some(ApInt::from_bool(a.compare(b).is_some_and(holds))))
}

fn equal<'c>(equal: EqualOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    if equal.input1(ir) == equal.input2(ir) && equal.input1(ir).ty(ir).element_type_or_self().is_integer() {
        return constant(*equal, ir, ApInt::from_bool(true));
    }
    compare(*equal, ir, Ordering::is_eq)
}

fn select<'c>(select: SelectOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let takes_first = select.input2(ir) == select.input3(ir) || !select.input1(ir).constant_integer(ir)?.is_zero();
    unstretched_operand(*select, ir, if takes_first { 1 } else { 2 })
}

pub(crate) fn is_unsigned(ty: Type) -> bool {
    ty.element_type_or_self().cast::<marlstone_ir::IntegerType>().is_some_and(|ty| ty.is_unsigned() || ty.width() == 1)
}

fn cast<'c>(cast: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    operand(cast, ir, 0).or_else(|| {
        let (is_signed, to) = (!is_unsigned(cast.operands(ir)[0].ty(ir)), result_type(cast, ir).element_type_or_self());
        let (width, nearest) = (to.storage_bit_width()?, Rounding::NearestEven);
        let bits = match (splat(cast, ir, 0)?, to.float_format()) {
            (Splat::Float(value), Some(format)) => value.convert(format, nearest).value.to_ap_int(),
            (Splat::Integer(bits), Some(format)) => {
                ApFloat::from_integer(format, &bits, is_signed, nearest).value.to_ap_int()
            }
            (Splat::Float(value), None) if width == 1 => ApInt::from_bool(!value.is_zero()),
            (Splat::Integer(bits), None) if width == 1 => ApInt::from_bool(!bits.is_zero()),
            (Splat::Float(value), None) => value.to_integer(width, !is_unsigned(to), nearest)?.value,
            (Splat::Integer(bits), None) => bits.resize(width, is_signed),
        };
        constant(cast, ir, bits)
    })
}

fn has_unit_axis(operation: Operation, ir: &Arena) -> bool {
    let axis = operation.attribute(ir, "axis").and_then(|it| it.cast::<marlstone_ir::IntegerAttribute>());
    axis.is_some_and(|axis| shape_of(operation.operands(ir)[0], ir).get(axis.to_i64() as usize) == Some(&1))
}

fn along_unit_axis<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    operand(operation, ir, 0).filter(|_| has_unit_axis(operation, ir))
}

fn arg_max<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    require(has_unit_axis(operation, ir))?;
    constant(operation, ir, ApInt::zero(result_type(operation, ir).element_type_or_self().storage_bit_width()?))
}

/// The constant first operand in the result's shape, if `accepts` it.
fn reshaped<'c>(
    operation: Operation,
    ir: &Arena<'c>,
    accepts: impl FnOnce(DenseElementsAttribute) -> bool,
) -> Option<Folded<'c>> {
    let ty = Some(result_type(operation, ir)).filter(|ty| ty.has_static_shape())?.cast::<ShapedType>()?;
    let elements =
        constant_elements(operation.operands(ir)[0], ir).filter(|it| it.element_type() == ty.element_type())?;
    let fits = elements.is_splat() || ty.element_count() == Some(elements.len() as i64);
    (fits && (elements.is_splat() || accepts(elements))).then(|| elements.with_type(ty).into())
}

fn reverse<'c>(reverse: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    reshaped(reverse, ir, |_| false).or_else(|| along_unit_axis(reverse, ir))
}

/// Takes in the inputs of concatenations along the same axis.
fn concat<'c>(concat: ConcatOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let nested = |input: Value| {
        input.defined_by::<ConcatOperation>(ir).filter(|&it| it != concat && it.axis(ir) == concat.axis(ir))
    };
    require(concat.input1(ir).iter().any(|&input| nested(input).is_some()))?;
    let parts = concat
        .input1(ir)
        .iter()
        .flat_map(|input| nested(*input).map_or(std::slice::from_ref(input), |it| it.input1(ir)));
    let inputs: Vec<_> = parts.copied().collect();
    require(inputs.len() <= 1 << 12)?;
    concat.set_input1(ir, &inputs);
    Some(Folded::InPlace)
}

fn unchanged_if_all<'c>(operation: Operation, ir: &Arena<'c>, neutral: i64) -> Option<Folded<'c>> {
    require(constant_shape(operation.operands(ir)[1], ir)?.iter().all(|&it| it == neutral))?;
    operand(operation, ir, 0)
}

fn reshape<'c>(reshape: ReshapeOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let input = reshape.input1(ir);
    result_type(*reshape, ir).shape()?;
    if extent::is_fixed_by_element_count(input.ty(ir).shape()?)
        && let Some(same) = operand(*reshape, ir, 0)
    {
        return Some(same);
    }
    if let Some(inner) = input.defined_by::<ReshapeOperation>(ir).filter(|&inner| inner != reshape) {
        let origin = inner.input1(ir);
        reshape.set_input1(ir, origin);
        return Some(Folded::InPlace);
    }
    reshaped(*reshape, ir, |_| input.single_use(ir).is_some())
}

fn resize<'c>(resize: ResizeOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let [a, b, c, d] = constant_shape(resize.scale(ir), ir)?[..] else { return None };
    let shifts = [constant_shape(resize.offset(ir), ir)?, constant_shape(resize.border(ir), ir)?].concat();
    operand(*resize, ir, 0).filter(|_| a == b && c == d && shifts.iter().all(|&it| it == 0))
}

fn slice<'c>(slice: SliceOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (input, ty) = (slice.input1(ir), Some(result_type(*slice, ir)).filter(|ty| ty.has_static_shape())?);
    operand(*slice, ir, 0).or_else(|| reshaped(*slice, ir, |_| false)).or_else(|| {
        require(ty.shape()?.iter().all(|&size| size == 1))?;
        let position = linear_position(&constant_shape(slice.start(ir), ir)?, shape_of(input, ir))?;
        constant(*slice, ir, constant_bits(constant_elements(input, ir)?.get(position)?)?)
    })
}

fn transpose<'c>(transpose: TransposeOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let is_identity = transpose.perms(ir).iter().copied().zip(0..).all(|(from, to)| from == to);
    reshaped(*transpose, ir, |_| false).or_else(|| operand(*transpose, ir, 0).filter(|_| is_identity))
}
