//! Expanding the operations that make masks.

use marlstone_arith::{AndIOperation, IndexCastOperation, IntegerPredicate, SelectOperation, SubIOperation};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{DenseElementsAttribute, Operation, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_support::editing::set_values;
use marlstone_vector::{ConstantMaskOperation, CreateMaskOperation, Transfer};

use super::shapes::{Dimension, dimensions, part_type};
use super::{MAX_PIECES, broadcast, constant, fixed, insert, is_masked, vector_type};
use crate::build;

/// Turns each `vector.constant_mask` into constants, and each `vector.create_mask` of several dimensions into
/// insertions of narrower ones.
pub fn add_mask_lowering_patterns(patterns: &mut PatternSet) {
    patterns.add(expand_created_mask).add(expand_constant_mask);
}

fn expand_created_mask(operation: CreateMaskOperation, rewriter: &mut Rewriter) -> Matched {
    let ty = build::result(*operation, rewriter).ty(rewriter);
    let [rows, _, ..] = dimensions(ty)[..] else { return None };
    require(!rows.is_scalable && rows.size <= MAX_PIECES)?;
    let e = &mut Emitter::before(rewriter, operation);
    let (lengths, row_type) = ((*operation).operands(e).to_vec(), part_type(ty, 1));
    let inside = e.yielding::<CreateMaskOperation>(&lengths[1..], row_type);
    let outside = constant(e, row_type, &[0]);
    let mut result = constant(e, ty, &[0]);
    for row in 0..rows.size {
        let index = e.index(row);
        let is_inside = e.compare(IntegerPredicate::SignedLess, index, lengths[0]);
        let part = e.yielding::<SelectOperation>(&[is_inside, inside, outside], row_type);
        result = insert(e, part, result, &[row]);
    }
    rewriter.replace(operation, &[result])
}

pub(super) fn constant_mask<'c>(e: &mut Emitter<'_, 'c>, lengths: &[i64], ty: Type<'c>) -> Value {
    let attributes = [("mask_dim_sizes", build::numbers(e, lengths))];
    build::result(build::create(e, ConstantMaskOperation::definition(), &[], &[ty], &attributes), e)
}

fn expand_constant_mask(operation: ConstantMaskOperation, rewriter: &mut Rewriter) -> Matched {
    let (ty, lengths) = (build::result(*operation, rewriter).ty(rewriter), operation.mask_dim_sizes(rewriter));
    let all = dimensions(ty);
    let first = all.first().copied().unwrap_or(Dimension::UNIT);
    let is_uniform = all.len() <= 1 && (lengths[0] == 0 || lengths[0] == first.size);
    require(is_uniform || !first.is_scalable && first.size <= MAX_PIECES)?;
    let e = &mut Emitter::before(rewriter, operation);
    let value = if is_uniform {
        constant(e, ty, &[i64::from(lengths[0] > 0)])
    } else if all.len() == 1 {
        let lanes: Vec<i64> = (0..first.size).map(|lane| i64::from(lane < lengths[0])).collect();
        constant(e, ty, &lanes)
    } else {
        let row = constant_mask(e, &lengths[1..], part_type(ty, 1));
        (0..lengths[0]).fold(constant(e, ty, &[0]), |result, position| insert(e, row, result, &[position]))
    };
    rewriter.replace(operation, &[value])
}

/// Computes masks of one dimension by comparisons, and gives one to each transfer of a row that may be out of bounds.
pub fn add_mask_materialization_patterns(patterns: &mut PatternSet) {
    patterns.add(compare_lane_numbers).add(broadcast_condition).add_for_any(mask_the_end);
}

fn compare_lane_numbers(operation: CreateMaskOperation, rewriter: &mut Rewriter) -> Matched {
    let ty = fixed(build::result(*operation, rewriter), rewriter).filter(|ty| ty.rank() <= 1)?;
    let numbers: Vec<i64> = (0..ty.element_count()?).collect();
    let e = &mut Emitter::before(rewriter, operation);
    let (integer, length) = (Type::i64(e.context()), (*operation).operands(e)[0]);
    let numbers_type = vector_type(ty.shape(), integer);
    let numbers = constant(e, numbers_type, &numbers);
    let length = e.yielding::<IndexCastOperation>(&[length], integer);
    let lengths = broadcast(e, length, numbers_type);
    let mask = e.compare(IntegerPredicate::SignedGreater, lengths, numbers);
    rewriter.replace(operation, &[mask])
}

/// A choice between one true lane and one false lane is the condition.
fn broadcast_condition(choice: SelectOperation, rewriter: &mut Rewriter) -> Matched {
    let &[condition, if_true, if_false] = choice.operands(rewriter) else { return None };
    let ty = fixed(if_true, rewriter).filter(|ty| ty.shape() == [1] && ty.element_type().is_bool())?;
    let truth = |value: Value| Bool::decode(value.constant(rewriter)?.cast::<DenseElementsAttribute>()?.splat_value()?);
    require(!condition.ty(rewriter).is_vector() && truth(if_true)? && !truth(if_false)?)?;
    let value = broadcast(&mut Emitter::before(rewriter, choice), condition, ty.into());
    rewriter.replace(choice, &[value])
}

fn mask_the_end(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let transfer = Transfer::of(operation, rewriter).filter(|it| it.in_bounds == [false])?;
    require(transfer.permutation_map.is_minor_identity() && !is_masked(operation, rewriter))?;
    require(build::element(transfer.vector, rewriter) == build::element(transfer.base, rewriter))?;
    let (base, given, ty) = (transfer.base, transfer.mask, transfer.mask_type(rewriter)?);
    let (&start, outer) = transfer.indices.split_last()?;
    let axis = outer.len();
    let e = &mut Emitter::before(rewriter, operation);
    let size = e.size(base, axis);
    let size = e.value(size);
    let length = e.apply::<SubIOperation>(&[size, start]);
    let inside = e.yielding::<CreateMaskOperation>(&[length], ty);
    let mask = given.map_or(inside, |given| e.apply::<AndIOperation>(&[inside, given]));
    let in_bounds = ArrayOf::<Bool>::encode(e.context(), vec![true]);
    set_values(operation, e, "mask", &[mask]);
    operation.set_attribute(e, "in_bounds", in_bounds);
    Some(())
}
