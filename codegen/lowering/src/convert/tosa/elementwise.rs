//! The elementwise operations, with their broadcasting.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{AffineExpr, AffineMap, IntegerAttribute, IntegerType, Operation, Type, Value};
use marlstone_linalg::IteratorType;
use marlstone_math as math;
use marlstone_support::{Mixed, constant_integer};
use marlstone_tosa::TosaDialectOperation as Tosa;

use super::{ignores_nan, only_element, quantized, result_element, scalars::*};
use crate::Emitter;

/// `None` for an operation that is not elementwise.
pub(super) fn lower(e: &mut Emitter, operation: Tosa) -> Option<Value> {
    let generic = Operation::from(operation);
    let operands = generic.operands(e).to_vec();
    let tensor_count = match operation {
        Tosa::Mul(_) => 2,
        Tosa::Negate(_) => 1,
        Tosa::Custom(_)
        | Tosa::VariableRead(_)
        | Tosa::CastFromBlockScaled(_)
        | Tosa::CastToBlockScaled(_)
        | Tosa::MatmulTBlockScaled(_) => return None,
        _ => operands.len(),
    };
    let (tensors, parameters) = operands.split_at(tensor_count);
    let parameters: Vec<Value> = parameters.iter().map(|&parameter| only_element(e, parameter)).collect();
    let element = result_element(e, generic);
    Some(broadcasting(e, tensors, element, |e, elements| {
        let result = scalar(e, operation, &[elements, &parameters].concat(), signless_type(element));
        resize(e, result, signless_type(element), true)
    }))
}

/// Computes each element from those of the inputs, whose dimensions of size 1 stretch. `body` works on signless types.
pub(super) fn broadcasting<'c>(
    e: &mut Emitter<'_, 'c>,
    inputs: &[Value],
    element: Type<'c>,
    body: impl FnOnce(&mut Emitter<'_, 'c>, &[Value]) -> Value,
) -> Value {
    let shapes: Vec<Vec<Mixed>> = inputs.iter().map(|&input| e.sizes(input)).collect();
    let rank = shapes.iter().map(Vec::len).max().unwrap_or_default();
    let (mut inputs, mut sizes) = (inputs.to_vec(), Vec::new());
    for axis in 0..rank {
        let own = |shape: &Vec<Mixed>| shape.get(axis).copied().filter(|&size| size != Mixed::Static(1));
        let candidates: Vec<Mixed> = shapes.iter().filter_map(own).collect();
        let size = match candidates.iter().find(|size| matches!(size, Mixed::Static(_))) {
            Some(&size) => size,
            None => candidates
                .iter()
                .copied()
                .reduce(|x, y| Mixed::Dynamic(unless_one(e, x, y)))
                .unwrap_or(Mixed::Static(1)),
        };
        for (input, shape) in inputs.iter_mut().zip(&shapes).filter(|_| candidates.len() > 1) {
            if let Some(Mixed::Dynamic(actual)) = own(shape) {
                *input = stretched(e, *input, axis, actual, size);
            }
        }
        sizes.push(size);
    }
    let index = |(axis, &size): (usize, &Mixed)| {
        if size == Mixed::Static(1) && sizes[axis] != size {
            AffineExpr::constant(0)
        } else {
            AffineExpr::dimension(axis)
        }
    };
    let maps = shapes
        .iter()
        .chain([&sizes])
        .map(|shape| AffineMap::new(rank, 0, shape.iter().enumerate().map(index)))
        .collect();
    let output = e.empty(&sizes, element);
    let generic = e.generic([&inputs, &[output]], maps, vec![IteratorType::Parallel; rank], |e, elements| {
        let elements: Vec<Value> = elements[..inputs.len()].iter().map(|&it| signless(e, it)).collect();
        let result = body(e, &elements);
        vec![e.relabel(result, element)]
    });
    generic.results(e)[0]
}

fn unless_one(e: &mut Emitter, size: Mixed, other: Mixed) -> Value {
    let [size, other] = [size, other].map(|it| e.value(it));
    let is_one = compare_with(e, EQUAL, size, 1);
    select(e, is_one, other, size)
}

/// A dynamic dimension may turn out to be 1, and only then is the tensor copied out to the full size.
fn stretched(e: &mut Emitter, input: Value, axis: usize, actual: Value, size: Mixed) -> Value {
    let (ty, size) = (input.ty(e), e.value(size));
    let conditions = [compare_with(e, EQUAL, actual, 1), e.compare(IntegerPredicate::NotEqual, actual, size)];
    let is_short = e.apply::<arith::AndIOperation>(&conditions);
    let arm = |e: &mut Emitter, is_short: bool| {
        if !is_short {
            return vec![input];
        }
        let mut sizes = e.sizes(input);
        sizes[axis] = Mixed::Dynamic(size);
        let (rank, output) = (sizes.len(), e.empty(&sizes, e.element_of(input)));
        let first = AffineMap::new(
            rank,
            0,
            (0..rank).map(|it| if it == axis { AffineExpr::constant(0) } else { AffineExpr::dimension(it) }),
        );
        let copy = e.generic(
            [&[input], &[output]],
            vec![first, AffineMap::identity(rank)],
            vec![IteratorType::Parallel; rank],
            |_, it| vec![it[0]],
        );
        vec![e.cast_to(copy.results(e)[0], input.ty(e))]
    };
    e.choose(is_short, &[ty], arm)[0]
}

fn scalar<'c>(e: &mut Emitter<'_, 'c>, operation: Tosa, values: &[Value], ty: Type<'c>) -> Value {
    use Tosa::*;
    let (generic, x, y) = (Operation::from(operation), values[0], values[values.len().min(2) - 1]);
    match operation {
        Abs(_) => either::<math::AbsFOperation, math::AbsIOperation>(e, values),
        Add(_) => add(e, x, y),
        Sub(_) => subtract(e, x, y),
        Mul(_) => product(e, x, y, values[2], ty),
        IntDiv(_) => e.apply::<arith::DivSIOperation>(values),
        Pow(_) => either::<math::PowFOperation, math::IPowIOperation>(e, values),
        Maximum(_) => maximum(e, x, y, ignores_nan(e, generic)),
        Minimum(_) => minimum(e, x, y, ignores_nan(e, generic)),
        BitwiseAnd(_) | LogicalAnd(_) => e.apply::<arith::AndIOperation>(values),
        BitwiseOr(_) | LogicalOr(_) => e.apply::<arith::OrIOperation>(values),
        BitwiseXor(_) | LogicalXor(_) => e.apply::<arith::XOrIOperation>(values),
        BitwiseNot(_) | LogicalNot(_) => with::<arith::XOrIOperation>(e, x, -1),
        LogicalLeftShift(_) => e.apply::<arith::ShLIOperation>(values),
        LogicalRightShift(_) => e.apply::<arith::ShRUIOperation>(values),
        ArithmeticRightShift(shift) => shift_right(e, x, y, shift.round(e)),
        Clz(_) => e.apply::<math::CountLeadingZerosOperation>(values),
        Ceil(_) => e.apply::<math::CeilOperation>(values),
        Floor(_) => e.apply::<math::FloorOperation>(values),
        Exp(_) => e.apply::<math::ExpOperation>(values),
        Log(_) => e.apply::<math::LogOperation>(values),
        Sin(_) => e.apply::<math::SinOperation>(values),
        Cos(_) => e.apply::<math::CosOperation>(values),
        Erf(_) => e.apply::<math::ErfOperation>(values),
        Tanh(_) => e.apply::<math::TanhOperation>(values),
        Rsqrt(_) => e.apply::<math::RsqrtOperation>(values),
        Reciprocal(_) => reciprocal(e, x),
        Sigmoid(_) => {
            let negated = e.apply::<arith::NegFOperation>(values);
            let power = e.apply::<math::ExpOperation>(&[negated]);
            let sum = with::<arith::AddFOperation>(e, power, 1);
            reciprocal(e, sum)
        }
        Negate(_) if ty.is_float() => e.apply::<arith::NegFOperation>(&[x]),
        Negate(_) => {
            let [x, input_zero, output_zero] =
                [0, 1, 2].map(|index| resize(e, values[index], Type::i64(ty.context()), true));
            let centre = add(e, input_zero, output_zero);
            let mirrored = subtract(e, centre, x);
            let clamped = clamp(e, mirrored, limits(width(ty)));
            resize(e, clamped, ty, true)
        }
        Equal(_) => compare(e, EQUAL, x, y),
        Greater(_) => compare(e, GREATER, x, y),
        GreaterEqual(_) => compare(e, NOT_LESS, x, y),
        Clamp(_) => clamp_to_attributes(e, generic, x),
        Cast(_) => {
            let [from, to] = [generic.operands(e)[0], generic.results(e)[0]].map(|it| is_unsigned(e.element_of(it)));
            convert(e, x, ty, from, to)
        }
        _ => e.apply::<arith::SelectOperation>(values),
    }
}

fn is_unsigned(ty: Type) -> bool {
    ty.cast::<IntegerType>().is_some_and(|ty| ty.is_unsigned() || ty.width() == 1)
}

fn reciprocal(e: &mut Emitter, x: Value) -> Value {
    let one = number(e, x.ty(e), 1.0);
    either::<arith::DivFOperation, arith::DivSIOperation>(e, &[one, x])
}

fn product<'c>(e: &mut Emitter<'_, 'c>, x: Value, y: Value, shift: Value, ty: Type<'c>) -> Value {
    let [x, y] = [x, y].map(|it| resize(e, it, ty, true));
    if ty.is_float() || constant_integer(shift, e) == Some(0) {
        return multiply(e, x, y);
    }
    let scaled = quantized::scale(e, x, y, shift, false);
    resize(e, scaled, ty, true)
}

fn shift_right(e: &mut Emitter, x: Value, amount: Value, rounds: bool) -> Value {
    let shifted = e.apply::<arith::ShRSIOperation>(&[x, amount]);
    if !rounds {
        return shifted;
    }
    // The last bit to fall out is the lowest of twice the value, shifted alike.
    let doubled = add(e, x, x);
    let last = e.apply::<arith::ShRUIOperation>(&[doubled, amount]);
    let carry = with::<arith::AndIOperation>(e, last, 1);
    add(e, shifted, carry)
}

fn clamp_to_attributes(e: &mut Emitter, operation: Operation, x: Value) -> Value {
    let (ty, ignores_nan) = (x.ty(e), ignores_nan(e, operation));
    let [least, most] = ["min_val", "max_val"].map(|name| {
        let bound = operation.attribute(e, name).expect("a verified clamp has both bounds");
        e.constant(bound.cast::<IntegerAttribute>().map_or(bound, |it| IntegerAttribute::new(ty, it.to_i64()).into()))
    });
    if is_unsigned(e.element_of(operation.operands(e)[0])) {
        let raised = e.apply::<arith::MaxUIOperation>(&[x, least]);
        return e.apply::<arith::MinUIOperation>(&[raised, most]);
    }
    let raised = maximum(e, x, least, ignores_nan);
    minimum(e, raised, most, ignores_nan)
}

/// A float becomes the nearest integer that the type has.
fn convert<'c>(e: &mut Emitter<'_, 'c>, x: Value, to: Type<'c>, from_unsigned: bool, to_unsigned: bool) -> Value {
    match (x.ty(e).is_float(), to.is_float()) {
        _ if to.is_bool() => compare_with(e, UNEQUAL, x, 0),
        (false, true) if from_unsigned => e.yielding::<arith::UIToFPOperation>(&[x], to),
        (false, true) => e.yielding::<arith::SIToFPOperation>(&[x], to),
        (true, false) => saturate(e, x, to, to_unsigned),
        _ => resize(e, x, to, !from_unsigned),
    }
}

/// Rounds a float to an integer, or to the nearer end of that type's range. It uses 64 bits only if either type does.
fn saturate<'c>(e: &mut Emitter<'_, 'c>, x: Value, to: Type<'c>, is_unsigned: bool) -> Value {
    let context = to.context();
    let is_double = width(x.ty(e)) > 32;
    let float_type = if is_double { Type::f64(context) } else { Type::f32(context) };
    let integer_type = Type::integer(context, width(to).max(32));

    // The greatest integer may be no float, but the power of two after it is one.
    let magnitude_bits = if is_unsigned { width(to) } else { width(to) - 1 };
    let end = 2.0_f64.powi(magnitude_bits as i32);
    let before_end = if is_double { end.next_down() } else { (end as f32).next_down().into() };
    let least = e.float(float_type, if is_unsigned { 0.0 } else { -end });
    let most = e.float(float_type, before_end.floor());

    let wide = resize(e, x, float_type, true);
    let rounded = e.apply::<math::RoundEvenOperation>(&[wide]);
    let raised = e.apply::<arith::MaxNumFOperation>(&[rounded, least]);
    let bounded = e.apply::<arith::MinNumFOperation>(&[raised, most]);
    let integer = if is_unsigned {
        e.yielding::<arith::FPToUIOperation>(&[bounded], integer_type)
    } else {
        e.yielding::<arith::FPToSIOperation>(&[bounded], integer_type)
    };
    let integer = resize(e, integer, to, !is_unsigned);
    if end - before_end <= 1.0 {
        return integer;
    }
    let is_beyond = compare(e, GREATER, rounded, most);
    let greatest = e.integer(to, if is_unsigned { -1 } else { limits(width(to)).1 });
    select(e, is_beyond, greatest, integer)
}
