//! The canonicalization patterns.

mod allocation;
mod reshape;
mod strided;

use marlstone_arith::IndexCastOperation;
use marlstone_ir::{MemRefType, rewrite::prelude::*};
use marlstone_support::shape_of;

use crate::operations::*;

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    AllocOperation | AllocaOperation => [allocation::make_sizes_static, allocation::remove_unread],
    ReallocOperation => [allocation::remove_unread],
    AllocaScopeOperation => [allocation::inline_scope, allocation::hoist_from_scope],
    ViewOperation => [allocation::make_sizes_static],
    CopyOperation => [remove_idle_copy],
    DimOperation => [dimension_of_reshape],
    SubViewOperation => [strided::make_subview_static, strided::subview_of_cast, strided::remove_whole_subview],
    ReinterpretCastOperation => [strided::reinterpret_metadata, strided::make_reinterpretation_static],
    ExtractStridedMetadataOperation => [strided::propagate_static_metadata, strided::metadata_of_cast],
    ExpandShapeOperation => [reshape::compose, reshape::expand_of_collapse, reshape::expand_of_cast],
    CollapseShapeOperation => [reshape::compose, reshape::collapse_of_expand, reshape::collapse_of_cast],
};

fn type_of<'c>(value: Value, ir: &Arena<'c>) -> Option<MemRefType<'c>> {
    value.ty(ir).cast()
}

/// Replaces an operation with a value, cast to the type of its result if that differs.
fn replace_with_cast(old: impl Into<Operation>, mut value: Value, rewriter: &mut Rewriter) -> Matched {
    let old = old.into();
    let ty = old.results(rewriter)[0].ty(rewriter);
    if value.ty(rewriter) != ty {
        value = CastOperation::builder(old.location(rewriter)).source(value).dest(ty).build(rewriter).dest(rewriter);
    }
    rewriter.replace(old, &[value])
}

fn remove_idle_copy(copy: CopyOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, target) = (copy.source(rewriter), copy.target(rewriter));
    require(source == target || shape_of(source, rewriter).contains(&0) || shape_of(target, rewriter).contains(&0))?;
    rewriter.erase(copy)
}

/// The size is loaded right after the reshape, before anything can change the memref that holds the shape.
fn dimension_of_reshape(dimension: DimOperation, rewriter: &mut Rewriter) -> Matched {
    let reshape = dimension.source(rewriter).defined_by::<ReshapeOperation>(rewriter)?;
    let (index, location) = (dimension.index(rewriter), dimension.location(rewriter));
    require(marlstone_ir::Dominance::new().value_dominates(rewriter, index, *reshape))?;
    rewriter.set_insertion_point(InsertionPoint::After(*reshape));
    let mut size = LoadOperation::builder(location)
        .memref(reshape.shape(rewriter))
        .indices(&[index])
        .build(rewriter)
        .result(rewriter);
    if !size.ty(rewriter).is_index() {
        size = IndexCastOperation::builder(location).r#in(size).out(index.ty(rewriter)).build(rewriter).out(rewriter);
    }
    rewriter.replace(dimension, &[size])
}
