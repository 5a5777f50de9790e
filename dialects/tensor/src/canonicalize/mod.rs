//! The canonicalization patterns.

mod elements;
mod pad;
mod reshape;
mod sizes;
mod slice;

use marlstone_ir::rewrite::Canonicalize;
use marlstone_ir::rewrite::prelude::*;

use crate::operations::*;

pub(crate) const ON_EVERY_OPERATION: Canonicalize = Canonicalize(&[sizes::absorb_casts_into_destination_style]);

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    BitcastOperation => [elements::merge_bitcasts],
    CastOperation => [sizes::merge_casts, slice::absorb_result_cast, sizes::cast_of_empty],
    CollapseShapeOperation => [reshape::merge_alike, reshape::merge_opposite, reshape::of_elements, reshape::collapse_before_cast],
    ExpandShapeOperation => [reshape::merge_alike, reshape::merge_opposite, reshape::expand_statically, reshape::of_elements],
    ConcatOperation => [sizes::infer_concat],
    DimOperation => [sizes::dim_of_origin, sizes::dim_of_reshape],
    EmptyOperation | GenerateOperation => [sizes::make_sizes_static],
    ExtractOperation => [elements::extract_before_cast, elements::extract_generated, elements::extract_before_index_cast],
    ExtractSliceOperation => [slice::make_extraction_static, slice::extract_before_cast],
    InsertSliceOperation | ParallelInsertSliceOperation => [slice::make_insertion_static, slice::insert_before_cast, slice::cast_inserted],
    PadOperation => [pad::drop_zero, pad::absorb_source_cast, pad::absorb_result_cast, pad::merge_orthogonal, pad::make_static, pad::merge_consecutive],
};

/// The canonicalization patterns that make a `tensor.empty` more static, for passes that want no others.
pub static EMPTY_PATTERNS: &[Attachment] = patterns! {
    CastOperation => [sizes::cast_of_empty],
    EmptyOperation => [sizes::make_sizes_static],
};
