//! Patterns of reductions, contractions and steps.

use marlstone_arith as arith;
use marlstone_ir::OperationState;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::rewrite::{constant_bits, splat_constant};
use marlstone_ir::{ApInt, OperationDefinition};
use marlstone_support::shape_of;

use crate::CombiningKind;
use crate::matchers::*;
use crate::operations::*;
use crate::shapes::dimensions_of;

/// A contraction from zero that is then added to a value can start from that value. For floats that changes the order
/// of the additions, and perhaps the sign of a zero, so the sum's flags must allow both.
pub(super) fn accumulate_in_contraction(sum: Operation, rewriter: &mut Rewriter) -> Matched {
    let needed = arith::FastMath::REASSOCIATE | arith::FastMath::NO_SIGNED_ZEROS;
    require(sum.cast::<arith::AddFOperation>(rewriter).is_none_or(|sum| sum.fastmath(rewriter).contains(needed)))?;
    let [lhs, rhs] = *sum.operands(rewriter) else { return None };
    let (contraction, addend) = [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(product, addend)| {
        let contraction = product.defined_by::<ContractOperation>(rewriter)?;
        let starts_at_zero = constant_bits(contraction.acc(rewriter).constant(rewriter)?)?.is_zero();
        (starts_at_zero && contraction.kind(rewriter) == CombiningKind::Add).then_some((contraction, addend))
    })?;
    let copy = rewriter.insert_clone(contraction, &mut Mapping::new());
    copy.set_operand(rewriter, 2, addend);
    rewriter.replace_with(sum, copy)
}

/// Decides an unsigned comparison of `0, 1, ..` with a constant, if all lanes agree.
pub(super) fn compare_steps(compare: arith::CmpIOperation, rewriter: &mut Rewriter) -> Matched {
    let ty = result_type(compare.lhs(rewriter).defined_by::<StepOperation>(rewriter)?, rewriter);
    let (bound, last) = (compare.rhs(rewriter).constant_integer(rewriter)?.to_u64()?, count(ty) as u64 - 1);
    require(!is_scalable(ty))?;
    let [first, last] = [0, last].map(|lane| match compare.predicate(rewriter) {
        arith::IntegerPredicate::UnsignedLess => Some(lane < bound),
        arith::IntegerPredicate::UnsignedLessOrEqual => Some(lane <= bound),
        arith::IntegerPredicate::UnsignedGreater => Some(lane > bound),
        arith::IntegerPredicate::UnsignedGreaterOrEqual => Some(lane >= bound),
        arith::IntegerPredicate::Equal => (bound > last).then_some(false),
        arith::IntegerPredicate::NotEqual => (bound > last).then_some(true),
        _ => None,
    });
    let answer = splat_constant(result_type(compare, rewriter), ApInt::from_bool(first.filter(|_| first == last)?))?;
    let at = compare.location(rewriter);
    let answer = arith::ConstantOperation::create(rewriter, answer, at);
    rewriter.replace(compare, &[answer])
}

fn combiner(kind: CombiningKind, is_float: bool) -> &'static OperationDefinition {
    match kind {
        CombiningKind::Add if is_float => arith::AddFOperation::definition(),
        CombiningKind::Add => arith::AddIOperation::definition(),
        CombiningKind::Mul if is_float => arith::MulFOperation::definition(),
        CombiningKind::Mul => arith::MulIOperation::definition(),
        CombiningKind::MinUI => arith::MinUIOperation::definition(),
        CombiningKind::MinSI => arith::MinSIOperation::definition(),
        CombiningKind::MinNumF => arith::MinNumFOperation::definition(),
        CombiningKind::MaxUI => arith::MaxUIOperation::definition(),
        CombiningKind::MaxSI => arith::MaxSIOperation::definition(),
        CombiningKind::MaxNumF => arith::MaxNumFOperation::definition(),
        CombiningKind::And => arith::AndIOperation::definition(),
        CombiningKind::Or => arith::OrIOperation::definition(),
        CombiningKind::Xor => arith::XOrIOperation::definition(),
        CombiningKind::MinimumF => arith::MinimumFOperation::definition(),
        CombiningKind::MaximumF => arith::MaximumFOperation::definition(),
    }
}

/// A reduction over dimensions of size 1 only combines each element with the accumulator.
pub(super) fn reduce_single_elements(reduction: Operation, rewriter: &mut Rewriter) -> Matched {
    let (source, ty, at) = (input(reduction, rewriter), result_type(reduction, rewriter), reduction.location(rewriter));
    let (sizes, accumulator) = (dimensions_of(source, rewriter), reduction.operands(rewriter).get(1).copied());
    let multiple = reduction.cast::<MultiReductionOperation>(rewriter);
    let (kind, is_single) = match multiple {
        Some(it) => (it.kind(rewriter), it.reduction_dims(rewriter).iter().all(|&at| sizes[at as usize] == (1, false))),
        None => {
            (reduction.cast::<ReductionOperation>(rewriter)?.kind(rewriter), sizes.iter().all(|&it| it == (1, false)))
        }
    };
    let holder = reduction.parent_operation(rewriter).and_then(|parent| parent.cast::<MaskOperation>(rewriter));
    let element = ty.element_type_or_self();
    require(is_single && (holder.is_none() || accumulator.is_some()))?;
    require(element.is_float() || element.is_index() || element.is_signless_integer())?;
    let root = holder.map_or(reduction, Operation::from);
    rewriter.set_insertion_point(InsertionPoint::Before(root));
    let squeeze = |rewriter: &mut Rewriter, value: Value| match result_type(reduction, rewriter) {
        ty if ty.is_vector() => {
            let ty = ty.with_element_type(value.ty(rewriter).element_type_or_self());
            ShapeCastOperation::builder(value.location(rewriter))
                .source(value)
                .result(ty)
                .build(rewriter)
                .result(rewriter)
        }
        _ => extract(rewriter, value, &vec![0; shape_of(value, rewriter).len()]),
    };
    let mask = holder.map(|holder| holder.mask(rewriter));
    let (mask, mut value) = (mask.map(|mask| squeeze(rewriter, mask)), squeeze(rewriter, source));
    if let Some(accumulator) = accumulator {
        let mut state = OperationState::new(combiner(kind, element.is_float()), at);
        state.add_operands(&if multiple.is_some() { [accumulator, value] } else { [value, accumulator] });
        state.add_results(&[ty]);
        if let Some(flags) = reduction.attribute(rewriter, "fastmath").filter(|_| element.is_float()) {
            state.set_attribute("fastmath", flags);
        }
        value = rewriter.create(&state).results(rewriter)[0];
        if let Some(mask) = mask {
            let select = arith::SelectOperation::builder(at).condition(mask).true_value(value).false_value(accumulator);
            value = select.build(rewriter).result(rewriter);
        }
    }
    rewriter.replace(root, &[value])
}
