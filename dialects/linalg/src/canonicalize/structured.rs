//! Patterns that hold for every structured operation.

use marlstone_ir::DYNAMIC;
use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{accepts_operand_types, accepts_operands, folded_index};
use marlstone_support::{DestinationStyle, Mixed, shape_of};
use marlstone_tensor::CastOperation;
use marlstone_tensor::casts::{cast_to, is_as_static, reshaped, retype};

use crate::Structured;
use crate::operations::*;

pub(super) fn simplify(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    // This is tried on every operation, and most have no region.
    require(operation.regions(rewriter).len() == 1)?;
    let structured = Structured::of(operation, rewriter)?;
    let is_empty_buffer = |ty: Type| ty.is_memref() && ty.shape().is_some_and(|shape| shape.contains(&0));
    if operation.results(rewriter).is_empty() && operation.operand_types(rewriter).any(is_empty_buffer) {
        return rewriter.erase(operation);
    }
    skip_buffer_casts(operation, rewriter).or_else(|| share_sizes(structured, rewriter))
}

/// Works on the ranked memrefs that the operands are casts of, if their types fit together.
pub(super) fn skip_buffer_casts(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let uncast = |&operand: &Value| {
        let source = operand.defined_by::<marlstone_memref::CastOperation>(rewriter).map(|cast| cast.source(rewriter));
        source.filter(|source| source.ty(rewriter).shape().is_some()).unwrap_or(operand)
    };
    require(operation.operands(rewriter).iter().any(|operand| uncast(operand) != *operand))?;
    let operands: Vec<Value> = operation.operands(rewriter).iter().map(uncast).collect();
    require(accepts_operands(operation, rewriter, &operands))?;
    operation.set_operands(rewriter, &operands);
    Some(())
}

/// Operands that the same loop runs along have the same size there.
fn share_sizes(operation: Structured, rewriter: &mut Rewriter) -> Matched {
    let is_dynamic = |ty: Type| ty.shape().is_some_and(|shape| shape.contains(&DYNAMIC));
    require(operation.operand_types(rewriter).any(is_dynamic) && operation.is_on_tensors(rewriter))?;
    let (maps, operands) = (operation.indexing_maps(rewriter), operation.operands(rewriter).to_vec());
    require(maps.iter().all(|map| map.is_projected_permutation()))?;
    let loops: Vec<_> = maps.iter().map(|map| map.dimension_positions()).collect::<Option<_>>()?;
    let mut sizes = vec![DYNAMIC; maps.first()?.dimension_count()];
    for (&operand, loops) in operands.iter().zip(&loops) {
        let known = marlstone_tensor::casts::more_static_source(operand, rewriter).unwrap_or(operand);
        for (&at, &size) in loops.iter().zip(shape_of(known, rewriter)) {
            if sizes[at] == DYNAMIC {
                sizes[at] = size;
            }
        }
    }
    let mut types = Vec::new();
    for (&operand, loops) in operands.iter().zip(&loops) {
        let old = shape_of(operand, rewriter).iter().zip(loops);
        let new: Vec<_> = old.map(|(&size, &at)| if size == DYNAMIC { sizes[at] } else { size }).collect();
        // A vector is one element here: it has a shape, and no loop runs over it.
        types.push(if loops.is_empty() { operand.ty(rewriter) } else { reshaped(operand.ty(rewriter), &new) });
    }
    cast_operands(*operation, rewriter, &types)
}

/// Casts the operands to these types, if any differs and the operation accepts them.
pub(super) fn cast_operands<'c>(operation: Operation, rewriter: &mut Rewriter<'_, 'c>, types: &[Type<'c>]) -> Matched {
    require(!operation.operand_types(rewriter).eq(types.iter().copied()))?;
    require(accepts_operand_types(operation, rewriter, types, |_, _| {}))?;
    for (index, &ty) in types.iter().enumerate() {
        cast_operand(operation, rewriter, index, ty);
    }
    Some(())
}

/// Casts an operand, and gives the result that is tied to it the same type.
fn cast_operand<'c>(operation: Operation, rewriter: &mut Rewriter<'_, 'c>, index: usize, ty: Type<'c>) {
    let operand = operation.operands(rewriter)[index];
    let cast = cast_to(&mut rewriter.at(InsertionPoint::Before(operation)), operand, ty);
    operation.set_operand(rewriter, index, cast);
    if let Some(result) = DestinationStyle::tied_result(marlstone_ir::Use { operation, index }, rewriter) {
        retype(rewriter, result, ty);
    }
}

/// A cast that learns sizes of a result moves to the destination.
pub(super) fn absorb_result_cast(cast: CastOperation, rewriter: &mut Rewriter) -> Matched {
    let (result, ty) = (cast.source(rewriter), cast.dest(rewriter).ty(rewriter));
    let tied = DestinationStyle::tied_operand(result, rewriter).filter(|_| is_as_static(ty, result.ty(rewriter)))?;
    Structured::of(tied.operation, rewriter)?;
    // A cast in a branch may hold only there.
    require(tied.operation.parent_block(rewriter) == cast.parent_block(rewriter))?;
    cast_operand(tied.operation, rewriter, tied.index, ty);
    rewriter.replace(cast, &[result])
}

/// An operation that yields its arguments, with the same map for all, copies.
pub(super) fn erase_identity(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured::of(operation, rewriter)?;
    let body = structured.body(rewriter);
    let yielded = body.first_operation(rewriter).filter(|it| it.is::<YieldOperation>(rewriter))?.operands(rewriter);
    let maps = structured.indexing_maps(rewriter);
    require(maps.iter().all(|map| *map == maps[0]) && maps.first()?.is_permutation())?;
    let source =
        |value: &Value| Some(operation.operands(rewriter)[body.arguments(rewriter).iter().position(|it| it == value)?]);
    let mut sources: Vec<_> = yielded.iter().map(source).collect::<Option<_>>()?;
    if structured.is_on_buffers(rewriter) {
        require(sources == structured.outputs(rewriter))?;
        return rewriter.erase(operation);
    }
    let types: Vec<_> = operation.result_types(rewriter).collect();
    let is_castable = |(source, &ty): (&Value, &Type)| {
        let from = source.ty(rewriter);
        from.is_tensor() && ty.shape().is_some_and(|shape| reshaped(from, shape) == ty)
    };
    require(structured.is_on_tensors(rewriter) && sources.iter().zip(&types).all(is_castable))?;
    sources.iter_mut().zip(types).for_each(|(source, ty)| *source = cast_to(rewriter, *source, ty));
    rewriter.replace(operation, &sources)
}

pub(super) fn erase_self_copy(copy: CopyOperation, rewriter: &mut Rewriter) -> Matched {
    require(copy.inputs(rewriter) == copy.outputs(rewriter))?;
    let results = copy.inputs(rewriter).get(..copy.result_tensors(rewriter).len())?.to_vec();
    rewriter.replace(copy, &results)
}

/// The counter of a loop that runs once is 0.
pub(super) fn index<'c>(index: IndexOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let ranges = Structured::of(index.parent_operation(ir)?, ir)?.static_loop_ranges(ir);
    (*ranges.get(index.dim(ir) as usize)? == 1).then(|| folded_index(ir, Mixed::Static(0)))
}
