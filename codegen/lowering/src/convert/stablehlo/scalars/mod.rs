//! What the elementwise operations do to one element.
//!
//! The scalars that come in and go out have StableHLO's types, so a value tells whether it is unsigned. arith wants
//! signless integers, and [`formula`] relabels them on the way in and out. Fusion cancels those casts.

mod complex;
mod real;
mod special;

use marlstone_chlo::ChloDialectOperation as Chlo;
use marlstone_complex::{self as complex_dialect, NumberAttribute};
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, ComplexType, FloatAttribute, IntegerAttribute, IntegerType, Operation, Type,
    Value,
};
use marlstone_stablehlo::StablehloDialectOperation as Stablehlo;
pub(super) use real::total_order_key;

use crate::{
    Emitter,
    build::{Element, Scalar, signless_type},
};

/// The [`Element`] of a float, an integer or an index.
pub(super) fn element(ty: Type) -> Element {
    match (ty.float_format(), ty.cast::<IntegerType>()) {
        (Some(format), _) => Element::Float(format),
        (_, Some(integer)) => {
            Element::Integer { bits: integer.width(), is_signed: !integer.is_unsigned() && !ty.is_bool() }
        }
        _ => Element::Index,
    }
}

/// The type that sums of this type are kept in.
pub(super) fn working_type(ty: Type<'_>) -> Type<'_> {
    if ty.is_float() { element(ty).working().ty(ty.context()) } else { ty }
}

/// Computes a scalar of type `ty` from others, none of which is complex.
pub(super) fn formula<'c>(
    e: &mut Emitter<'_, 'c>,
    operands: &[Value],
    ty: Type<'c>,
    compute: impl for<'s> FnOnce(&[Scalar<'s>]) -> Scalar<'s>,
) -> Value {
    let mut signless = Vec::new();
    for &operand in operands {
        let own = operand.ty(e);
        signless.push((e.relabel(operand, signless_type(own)), element(own)));
    }
    let result = e.lend(|body| {
        let scalars: Vec<Scalar> = signless.iter().map(|&(value, element)| body.scalar(value, element)).collect();
        compute(&scalars).to(element(ty)).value
    });
    e.relabel(result, ty)
}

/// A [`formula`] of several steps, which narrow floats take in `f32`.
pub(super) fn rounded_once<'c>(
    e: &mut Emitter<'_, 'c>,
    operands: &[Value],
    ty: Type<'c>,
    compute: impl for<'s> FnOnce(&[Scalar<'s>]) -> Scalar<'s>,
) -> Value {
    formula(e, operands, ty, |x| compute(&x.iter().map(|x| x.to(x.element.working())).collect::<Vec<_>>()))
}

/// A whole number as a constant of any type.
pub(super) fn number<'c>(e: &mut Emitter<'_, 'c>, number: i64, ty: Type<'c>) -> Value {
    if let Some(whole) = ty.cast::<ComplexType>() {
        let parts = [number, 0].map(|part| e.number(element(whole.element_type()), part));
        return complex::join(e, parts);
    }
    let signless = e.number(element(ty), number);
    e.relabel(signless, ty)
}

/// The constant of type `ty` that an attribute stands for, if it is a number.
pub(super) fn constant<'c>(e: &mut Emitter<'_, 'c>, value: Attribute<'c>, ty: Type<'c>) -> Option<Value> {
    let constant = if let Some(integer) = value.cast::<IntegerAttribute>() {
        let signless = e.integer(signless_type(integer.ty()), integer.to_i64());
        e.relabel(signless, integer.ty())
    } else if value.is::<FloatAttribute>() {
        e.constant(value)
    } else if let Some(parts) = value.cast::<ArrayAttribute>() {
        let parts = [parts.get(0)?, parts.get(1)?].map(|part| e.constant(part));
        complex::join(e, parts)
    } else {
        let number = value.cast::<NumberAttribute>()?;
        let parts = [number.real(), number.imaginary()].map(|part| e.constant(part));
        complex::join(e, parts)
    };
    Some(convert(e, constant, ty))
}

/// As `stablehlo.convert`: anything but zero is true, and a complex number loses its imaginary part.
pub(super) fn convert<'c>(e: &mut Emitter<'_, 'c>, value: Value, ty: Type<'c>) -> Value {
    let from = value.ty(e);
    if from == ty {
        value
    } else if from.is::<ComplexType>() || ty.is::<ComplexType>() {
        complex::convert(e, value, ty)
    } else if ty.is_bool() {
        formula(e, &[value], ty, |x| x[0].ne(0))
    } else {
        formula(e, &[value], ty, |x| x[0])
    }
}

/// An integer as an index. An unsigned one that is too large for that becomes the greatest.
pub(crate) fn to_index(e: &mut Emitter, value: Value) -> Value {
    formula(e, &[value], Type::index(e.context()), |x| {
        if x[0].element == Element::unsigned(64) { x[0].min(i64::MAX) } else { x[0] }
    })
}

pub(super) fn add(e: &mut Emitter, lhs: Value, rhs: Value) -> Value {
    if lhs.ty(e).is::<ComplexType>() {
        return e.apply::<complex_dialect::AddOperation>(&[lhs, rhs]);
    }
    formula(e, &[lhs, rhs], lhs.ty(e), |x| if x[0].element == Element::BOOL { x[0] | x[1] } else { x[0] + x[1] })
}

pub(super) fn multiply(e: &mut Emitter, lhs: Value, rhs: Value) -> Value {
    if lhs.ty(e).is::<ComplexType>() {
        return e.apply::<complex_dialect::MulOperation>(&[lhs, rhs]);
    }
    formula(e, &[lhs, rhs], lhs.ty(e), |x| if x[0].element == Element::BOOL { x[0] & x[1] } else { x[0] * x[1] })
}

/// Whether [`apply`] computes each element of the operation's result.
pub(super) fn is_elementwise(operation: Operation, ir: &Arena) -> bool {
    let is_complex = operation.operand_types(ir).any(|ty| ty.element_type_or_self().is::<ComplexType>());
    if let Some(source) = Chlo::of(operation, ir) {
        use Chlo::*;
        return match source {
            Acos(_) | Acosh(_) | Asin(_) | Asinh(_) | Atan(_) | Atanh(_) | Conj(_) | Cosh(_) | Sinh(_) | Square(_)
            | Tan(_) => true,
            BesselI1e(_) | Digamma(_) | Erf(_) | ErfInv(_) | Erfc(_) | Lgamma(_) | IsInf(_) | IsNegInf(_)
            | IsPosInf(_) | NextAfter(_) | Polygamma(_) | Zeta(_) | Mulhi(_) => !is_complex,
            AsinAcosKernel(_) => is_complex,
            _ => false,
        };
    }
    use Stablehlo::*;
    match Stablehlo::of(operation, ir) {
        Some(Abs(_) | Add(_) | And(_) | Atan2(_) | Cbrt(_) | Ceil(_) | Clamp(_) | Clz(_) | Compare(_) | Complex(_))
        | Some(
            Convert(_) | Cosine(_) | Div(_) | Exp(_) | Exp2(_) | Expm1(_) | Floor(_) | Fma(_) | Imag(_) | IsFinite(_),
        )
        | Some(Log(_) | Log1p(_) | Log2(_) | Logistic(_) | Max(_) | Min(_) | Mul(_) | Neg(_) | Not(_) | Or(_))
        | Some(
            PopulationCount(_) | Pow(_) | Real(_) | ReducePrecision(_) | Round(_) | RoundNearestEven(_) | Rsqrt(_),
        )
        | Some(
            Select(_) | ShiftLeft(_) | ShiftRightArithmetic(_) | ShiftRightLogical(_) | Sign(_) | Sine(_) | Sqrt(_),
        )
        | Some(Subtract(_) | Tan(_) | Tanh(_) | Xor(_)) => true,
        Some(Rem(_)) => !is_complex,
        Some(BitcastConvert(convert)) => {
            let [from, to] = [convert.operand(ir), convert.result(ir)].map(|it| it.ty(ir).element_type_or_self());
            from == to || from.bit_width().is_some() && from.bit_width() == to.bit_width()
        }
        _ => false,
    }
}

/// One element of the result of an operation that [`is_elementwise`], from an element of each operand.
pub(super) fn apply(e: &mut Emitter, operation: Operation, x: &[Value]) -> Value {
    let ty = e.element_of(operation.results(e)[0]);
    let is_complex = x[0].ty(e).is::<ComplexType>();
    if let Some(source) = Chlo::of(operation, e) {
        return if is_complex { complex::chlo(e, source, x[0]) } else { special::apply(e, source, x, ty) };
    }
    match Stablehlo::of(operation, e).expect("the operation is elementwise") {
        Stablehlo::Add(_) => add(e, x[0], x[1]),
        Stablehlo::Mul(_) => multiply(e, x[0], x[1]),
        Stablehlo::Convert(_) => convert(e, x[0], ty),
        Stablehlo::Select(_) => e.select(x[0], x[1], x[2]),
        Stablehlo::Complex(_) => complex::join(e, [x[0], x[1]]),
        Stablehlo::BitcastConvert(_) if x[0].ty(e) == ty => x[0],
        source if is_complex => complex::stablehlo(e, source, x),
        source => real::apply(e, source, x, ty),
    }
}
