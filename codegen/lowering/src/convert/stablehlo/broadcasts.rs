//! Broadcasts, and the elementwise operations.

use marlstone_arith::IntegerPredicate;
use marlstone_chlo::{self as chlo, ChloDialectOperation as Chlo};
use marlstone_ir::{
    AffineExpr, Create, DYNAMIC, Operation, OperationDefinition, OperationState, Result, Value, bail_unsupported,
    definition::AttributeKind, ensure_supported, kinds::I64Array,
};
use marlstone_stablehlo::{
    self as stablehlo, BroadcastInDimOperation, BroadcastOperation, DynamicBroadcastInDimOperation,
};
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::{
    nest::{Access, compute, positions},
    scalars, sizes,
};
use crate::Emitter;

/// The operands have the result's shape, or rank 0.
pub(super) fn elementwise(e: &mut Emitter, operation: Operation) -> Value {
    let operands = operation.operands(e).to_vec();
    let result = operation.results(e)[0];
    let full = operands.iter().copied().find(|&operand| e.rank_of(operand) == e.rank_of(result)).unwrap_or(operands[0]);
    let sizes = e.sizes(full);
    let output = e.empty(&sizes, e.element_of(result));
    e.pointwise(&operands, output, |e, elements| scalars::apply(e, operation, elements))
}

/// Puts each dimension of `operand` at one of `places`, and repeats it where its size is 1. `may_expand` tells the dynamic
/// dimensions that could have that size when the result's is greater.
fn stretch(
    e: &mut Emitter,
    operand: Value,
    places: &[usize],
    sizes: &[Mixed],
    may_expand: impl Fn(usize) -> bool,
) -> Value {
    let own = e.sizes(operand);
    let output = e.empty(sizes, e.element_of(operand));
    let is_undecided = |axis: usize| matches!(own[axis], Dynamic(_)) && may_expand(axis);
    if !(0..own.len()).any(is_undecided) {
        let index = |(&size, &place): (&Mixed, &usize)| {
            let expands = size == Static(1) && sizes[place] != Static(1);
            if expands { AffineExpr::constant(0) } else { AffineExpr::dimension(place) }
        };
        let input = Access { tensor: operand, indices: own.iter().zip(places).map(index).collect() };
        return compute(e, &[input], output, |_, elements| elements[0]);
    }
    let mut is_kept = Vec::new();
    for (&size, &place) in own.iter().zip(places) {
        let [from, to] = [size, sizes[place]].map(|size| e.value(size));
        is_kept.push(e.compare(IntegerPredicate::Equal, from, to));
    }
    e.tabulate(output, |e, indices| {
        let zero = e.index(0);
        let place: Vec<Value> =
            is_kept.iter().zip(places).map(|(&is_kept, &place)| e.select(is_kept, indices[place], zero)).collect();
        e.load(operand, &place)
    })
}

pub(super) fn prepend(e: &mut Emitter, broadcast: BroadcastOperation) -> Value {
    let operand = broadcast.operand(e);
    let added = broadcast.broadcast_sizes(e);
    let sizes = [sizes::statics(added), e.sizes(operand)].concat();
    let places: Vec<usize> = (added.len()..sizes.len()).collect();
    stretch(e, operand, &places, &sizes, |_| false)
}

pub(super) fn in_dimensions(e: &mut Emitter, broadcast: BroadcastInDimOperation) -> Result<Value> {
    let operand = broadcast.operand(e);
    let places = positions(broadcast.broadcast_dimensions(e));
    let mut sizes = sizes::of_result(e, broadcast.result(e), None);
    for (axis, &place) in places.iter().enumerate() {
        if sizes[place] == Static(DYNAMIC) {
            sizes[place] = e.size(operand, axis);
        }
    }
    ensure_supported!(!sizes.contains(&Static(DYNAMIC)), "cannot tell the size of its bounded dimension");
    Ok(stretch(e, operand, &places, &sizes, |axis| matches!(sizes[places[axis]], Static(_))))
}

pub(super) fn to_given_sizes(e: &mut Emitter, broadcast: DynamicBroadcastInDimOperation) -> Value {
    let sizes = sizes::of_result(e, broadcast.result(e), Some(broadcast.output_dimensions(e)));
    let places = positions(broadcast.broadcast_dimensions(e));
    let kept = broadcast.known_nonexpanding_dimensions(e).unwrap_or_default();
    stretch(e, broadcast.operand(e), &places, &sizes, |axis| !kept.contains(&(axis as i64)))
}

fn without_broadcasting(source: Chlo) -> Option<&'static OperationDefinition> {
    use Chlo::*;
    Some(match source {
        BroadcastAdd(_) => stablehlo::AddOperation::definition(),
        BroadcastAnd(_) => stablehlo::AndOperation::definition(),
        BroadcastAtan2(_) => stablehlo::Atan2Operation::definition(),
        BroadcastCompare(_) => stablehlo::CompareOperation::definition(),
        BroadcastComplex(_) => stablehlo::ComplexOperation::definition(),
        BroadcastDiv(_) => stablehlo::DivOperation::definition(),
        BroadcastMax(_) => stablehlo::MaxOperation::definition(),
        BroadcastMin(_) => stablehlo::MinOperation::definition(),
        BroadcastMul(_) => stablehlo::MulOperation::definition(),
        BroadcastNextAfter(_) => chlo::NextAfterOperation::definition(),
        BroadcastOr(_) => stablehlo::OrOperation::definition(),
        BroadcastPolygamma(_) => chlo::PolygammaOperation::definition(),
        BroadcastPow(_) => stablehlo::PowOperation::definition(),
        BroadcastRem(_) => stablehlo::RemOperation::definition(),
        BroadcastSelect(_) => stablehlo::SelectOperation::definition(),
        BroadcastShiftLeft(_) => stablehlo::ShiftLeftOperation::definition(),
        BroadcastShiftRightArithmetic(_) => stablehlo::ShiftRightArithmeticOperation::definition(),
        BroadcastShiftRightLogical(_) => stablehlo::ShiftRightLogicalOperation::definition(),
        BroadcastSubtract(_) => stablehlo::SubtractOperation::definition(),
        BroadcastXor(_) => stablehlo::XorOperation::definition(),
        BroadcastZeta(_) => chlo::ZetaOperation::definition(),
        _ => return None,
    })
}

/// The size that two broadcast to.
pub(crate) fn joint_size(e: &mut Emitter, one: Mixed, other: Mixed) -> Mixed {
    match (one, other) {
        (Static(1), size) | (size, Static(1)) => size,
        (Static(size), _) | (_, Static(size)) => Static(size),
        (Dynamic(one), Dynamic(other)) => {
            let unit = e.index(1);
            let expands = e.compare(IntegerPredicate::Equal, one, unit);
            Dynamic(e.select(expands, other, one))
        }
    }
}

/// One of CHLO's broadcasting operations, as broadcasts and a plain operation.
pub(super) fn make_explicit(e: &mut Emitter, source: Chlo) -> Result<Value> {
    let Some(plain) = without_broadcasting(source) else { bail_unsupported!("has no lowering for these types") };
    let operation = Operation::from(source);
    let result = operation.results(e)[0];
    let rank = e.rank_of(result);
    let given = operation.attribute(e, "broadcast_dimensions").and_then(I64Array::decode);
    let places_of = |own: usize| given.filter(|_| own < rank).map_or_else(|| (rank - own..rank).collect(), positions);

    let operands = operation.operands(e).to_vec();
    let mut sizes = vec![Static(1); rank];
    for &operand in &operands {
        for (size, place) in e.sizes(operand).into_iter().zip(places_of(e.rank_of(operand))) {
            sizes[place] = joint_size(e, sizes[place], size);
        }
    }
    let mut state = OperationState::new(plain, e.location);
    for operand in operands {
        let places = places_of(e.rank_of(operand));
        state.add_operands(&[stretch(e, operand, &places, &sizes, |_| true)]);
    }
    if let Chlo::BroadcastCompare(compare) = source {
        let direction = compare.comparison_direction(e).into();
        state.set_attribute("comparison_direction", stablehlo::ComparisonDirection::encode(e.context(), direction));
        if let Some(order) = compare.compare_type(e) {
            state.set_attribute("compare_type", stablehlo::ComparisonType::encode(e.context(), order.into()));
        }
    }
    state.add_results(&[result.ty(e)]);
    // CHLO takes types that StableHLO refuses, such as floats in a shift.
    let explicit = e.create(&state);
    explicit.verify(e)?;
    Ok(explicit.results(e)[0])
}
