//! Inputs of a nest that are the same in every iteration, or are known altogether.

use marlstone_arith::ConstantOperation;
use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{DenseElementsAttribute, FloatAttribute, IntegerAttribute, ShapedType};
use marlstone_linalg::{FillOperation, GenericOperation, TransposeOperation};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{accesses, body_operations};
use marlstone_support::editing::{indices_at, linear_position};
use marlstone_support::{Structured, shape_of};

use super::operands::{keeps_loop_sizes, remove_input};

/// Adds the pattern of `linalg-inline-scalar-operands`.
pub fn add_scalar_inlining_patterns(patterns: &mut PatternSet) {
    patterns.add(inline_scalar_inputs);
}

/// Adds the patterns that transpose constants.
pub fn add_constant_folding_patterns(patterns: &mut PatternSet) {
    patterns.add_for(GenericOperation::definition(), transpose_constant);
    patterns.add_for(TransposeOperation::definition(), transpose_constant);
}

fn inline_scalar_inputs(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    require(structured.is_on_tensors(rewriter))?;
    let all = accesses(structured, rewriter);
    let first = structured.body(rewriter).first_operation(rewriter)?;
    let mut matched = None;
    for position in (0..generic.inputs(rewriter).len()).rev() {
        let Some(indices) = all[position].map.constant_results() else { continue };
        let e = &mut Emitter::before(rewriter, first);
        let mut element = all[position].operand;
        if element.ty(e).is_tensor() {
            let indices: Vec<Value> = indices.into_iter().map(|index| e.index(index)).collect();
            element = e.load(element, &indices);
        }
        remove_input(generic, position, Some(element), rewriter);
        matched = Some(());
    }
    matched
}

/// Uses the one number of a constant input in the body.
pub(super) fn inline_splat_input(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    require(structured.is_on_tensors(rewriter))?;
    let all = accesses(structured, rewriter);
    let (position, number) = (0..generic.inputs(rewriter).len()).find_map(|position| {
        let constant = all[position].operand.constant(rewriter)?;
        let number = constant.cast::<DenseElementsAttribute>().map_or(Some(constant), |dense| dense.splat_value())?;
        let element = structured.body(rewriter).arguments(rewriter)[position].ty(rewriter);
        require(number.is::<IntegerAttribute>() || number.is::<FloatAttribute>())?;
        require(number.ty() == Some(element) && (element.is_signless_integer() || !element.is_integer()))?;
        keeps_loop_sizes(&all, &[position]).then_some((position, number))
    })?;
    let location = generic.location(rewriter);
    let element = ConstantOperation::create(rewriter, number, location);
    remove_input(generic, position, Some(element), rewriter);
    Some(())
}

/// Uses the value of a filled input in the body.
pub(super) fn inline_filled_inputs(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    require(structured.is_on_tensors(rewriter))?;
    let mut matched = None;
    for (position, input) in generic.inputs(rewriter).to_vec().into_iter().enumerate() {
        let Some(fill) = input.defined_by::<FillOperation>(rewriter) else { continue };
        let value = fill.inputs(rewriter)[0];
        let element = structured.body(rewriter).arguments(rewriter)[position];
        if element.is_used(rewriter) && value.ty(rewriter) == element.ty(rewriter) {
            element.replace_all_uses_with(rewriter, value);
            matched = Some(());
        }
    }
    matched
}

/// A constant with other users is left alone, since both would then be stored.
fn transpose_constant(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured::of(operation, rewriter)?;
    let (&[input], &[result]) = (structured.inputs(rewriter), operation.results(rewriter)) else { return None };
    let source = input.constant(rewriter)?.cast::<DenseElementsAttribute>()?;
    let ty = result.ty(rewriter).cast::<ShapedType>().filter(|ty| ty.has_static_shape())?;
    let maps = structured.indexing_maps(rewriter);
    let element = structured.body(rewriter).arguments(rewriter)[0];
    require(input.single_use(rewriter).is_some() && source.element_type() == source.scalar_type())?;
    require(body_operations(structured, rewriter).is_empty() && structured.yielded_values(rewriter) == [element])?;
    require(maps.iter().all(|map| map.is_permutation()))?;
    let transposed = if source.is_splat() {
        source.with_type(ty)
    } else {
        let to_source = maps[0].compose(&maps[1].inverse_permutation()?);
        let bits: Vec<_> = source.bits().collect();
        let element_at = |position| {
            let indices = to_source.evaluate(&indices_at(position, shape_of(result, rewriter)))?;
            bits.get(linear_position(&indices, shape_of(input, rewriter))?).cloned()
        };
        DenseElementsAttribute::from_bits(ty, (0..bits.len()).map(element_at).collect::<Option<Vec<_>>>()?)
    };
    let location = operation.location(rewriter);
    let constant = ConstantOperation::create(rewriter, transposed, location);
    rewriter.replace(operation, &[constant])
}
