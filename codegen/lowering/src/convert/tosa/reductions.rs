//! Reductions along one axis.

use marlstone_arith as arith;
use marlstone_ir::{AffineMap, DenseElementsAttribute, Operation, RankedTensorType, Value};
use marlstone_linalg::IteratorType;
use marlstone_support::Mixed;
use marlstone_tosa::TosaDialectOperation as Tosa;

use super::{axis_of, ignores_nan, scalars::*, signless_result_element};
use crate::Emitter;

/// Folds the input along the operation's axis into tensors without it, which start filled with `starts`.
fn fold(
    e: &mut Emitter,
    operation: Operation,
    starts: &[Value],
    body: impl FnOnce(&mut Emitter, &[Value]) -> Vec<Value>,
) -> Value {
    let (input, axis) = (operation.operands(e)[0], axis_of(e, operation));
    let mut sizes = e.sizes(input);
    let rank = sizes.len();
    sizes.drain(axis.min(rank)..rank.min(axis + 1));
    let outputs: Vec<Value> = starts.iter().map(|&start| e.filled(&sizes, start)).collect();
    let mut maps = vec![AffineMap::identity(rank)];
    maps.resize(1 + starts.len(), AffineMap::projection(rank, (0..rank).filter(|&other| other != axis)));
    let iterators = (0..rank).map(|other| if other == axis { IteratorType::Reduction } else { IteratorType::Parallel });
    e.generic([&[input], &outputs], maps, iterators.collect(), body).results(e)[0]
}

pub(super) fn reduce(e: &mut Emitter, operation: Tosa) -> Value {
    let generic = Operation::from(operation);
    let (input, ignores_nan) = (generic.operands(e)[0], ignores_nan(e, generic));
    let element = e.element_of(input);
    // A sum of 16-bit floats would soon stop growing.
    let is_widened = element.is_float() && width(element) < 32 && matches!(operation, Tosa::ReduceSum(_));
    let ty = if is_widened { marlstone_ir::Type::f32(e.context()) } else { element };
    let start = match operation {
        Tosa::ReduceMax(_) | Tosa::ReduceMin(_) => extreme(e, ty, matches!(operation, Tosa::ReduceMax(_)), ignores_nan),
        Tosa::ReduceProduct(_) | Tosa::ReduceAll(_) => number(e, ty, 1.0),
        _ => number(e, ty, 0.0),
    };
    let mut totals = fold(e, generic, &[start], |e, values| {
        let (total, x) = (values[1], resize(e, values[0], values[1].ty(e), true));
        vec![match operation {
            Tosa::ReduceMax(_) => maximum(e, total, x, ignores_nan),
            Tosa::ReduceMin(_) => minimum(e, total, x, ignores_nan),
            Tosa::ReduceProduct(_) => multiply(e, total, x),
            Tosa::ReduceAll(_) => e.apply::<arith::AndIOperation>(&[total, x]),
            Tosa::ReduceAny(_) => e.apply::<arith::OrIOperation>(&[total, x]),
            _ => add(e, total, x),
        }]
    });
    if is_widened {
        totals =
            super::elementwise::broadcasting(e, &[totals], element, |e, values| resize(e, values[0], element, true));
    }
    let mut sizes = e.sizes(input);
    sizes.get_mut(axis_of(e, generic)).into_iter().for_each(|size| *size = Mixed::Static(1));
    e.reshape_to(totals, &sizes)
}

/// A splat can stand for any number of elements. One with more than this is reduced at run time.
const MOST_SPLAT_ELEMENTS: usize = 1 << 20;

/// The result as a constant, if the input is a constant of signless integers.
pub(super) fn evaluate(e: &mut Emitter, operation: Tosa) -> Option<Value> {
    let generic = Operation::from(operation);
    let (input, axis) = (generic.operands(e)[0], axis_of(e, generic));
    let element = e.element_of(input);
    let constant = input.constant(e)?.cast::<DenseElementsAttribute>()?;
    let is_too_large = constant.is_splat() && constant.len() > MOST_SPLAT_ELEMENTS;
    if !element.is_signless_integer() || width(element) > 64 || constant.is_empty() || is_too_large {
        return None;
    }
    let combine: fn(i64, i64) -> i64 = match operation {
        Tosa::ReduceMax(_) => i64::max,
        Tosa::ReduceMin(_) => i64::min,
        Tosa::ReduceProduct(_) => i64::wrapping_mul,
        Tosa::ReduceAll(_) => |total, x| total & x,
        Tosa::ReduceAny(_) => |total, x| total | x,
        _ => i64::wrapping_add,
    };
    let mut shape = input.ty(e).shape()?.to_vec();
    let length = std::mem::replace(shape.get_mut(axis)?, 1) as usize;
    let stride = shape[axis..].iter().product::<i64>() as usize;
    let mut totals = Vec::new();
    for (position, x) in constant.i64s()?.enumerate() {
        match totals.get_mut(position / (length * stride) * stride + position % stride) {
            Some(total) => *total = combine(*total, x),
            None => totals.push(x),
        }
    }
    Some(e.constant(DenseElementsAttribute::from_i64s(RankedTensorType::new(&shape, element, None), &totals)))
}

/// The first of equal maxima wins. Unless NaNs are ignored, the first NaN does.
pub(super) fn arg_max(e: &mut Emitter, operation: Operation) -> Value {
    let (element, axis, ignores_nan) =
        (e.element_of(operation.operands(e)[0]), axis_of(e, operation), ignores_nan(e, operation));
    let starts = [e.integer(signless_result_element(e, operation), 0), extreme(e, element, true, false)];
    fold(e, operation, &starts, |e, values| {
        let (x, best_index, best) = (values[0], values[1], values[2]);
        let mut is_better = compare(e, GREATER, x, best);
        if x.ty(e).is_float() && !ignores_nan {
            let conditions = [compare(e, UNEQUAL, x, x), compare(e, EQUAL, best, best)];
            let is_first_nan = e.apply::<arith::AndIOperation>(&conditions);
            is_better = e.apply::<arith::OrIOperation>(&[is_better, is_first_nan]);
        }
        let index = e.loop_index(axis);
        let index = resize(e, index, best_index.ty(e), true);
        vec![select(e, is_better, index, best_index), select(e, is_better, x, best)]
    })
}
