//! The canonicalization patterns.

mod arithmetic;
mod element;
mod mask;
mod memory;
mod shape;

use marlstone_arith as arith;
use marlstone_ir::rewrite::prelude::*;

use crate::operations::*;

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    arith::AddIOperation | arith::AddFOperation => [arithmetic::accumulate_in_contraction],
    arith::CmpIOperation => [arithmetic::compare_steps],
    MultiReductionOperation | ReductionOperation => [arithmetic::reduce_single_elements],
    ExtractOperation => [element::extract_broadcast, mask::extract, element::extract_everything, element::extract_listed],
    InsertOperation => [element::insert_everything, element::insert_into_splat, element::list_insertions],
    FromElementsOperation => [element::list_as_splat, element::list_as_shape_cast],
    ToElementsOperation => [element::split_broadcast],
    BroadcastOperation => [shape::merge_broadcasts],
    ShapeCastOperation => [mask::drop_trailing_ones, shape::cast_broadcast, shape::cast_listed],
    ShuffleOperation => [shape::shuffle_splats, shape::shuffle_as_interleave, shape::shuffle_scalars],
    TransposeOperation => [mask::transpose, shape::transpose_shape_cast, shape::merge_transposes, shape::transpose_listed, shape::transpose_broadcast],
    ExtractStridedSliceOperation => [shape::merge_slices, mask::slice, shape::slice_broadcast, shape::slice_as_row],
    CreateMaskOperation => [mask::make_constant],
    MaskOperation => [mask::inline],
    MaskedLoadOperation | ExpandLoadOperation | GatherOperation => [memory::load_uniformly, memory::make_contiguous],
    MaskedStoreOperation | CompressStoreOperation | ScatterOperation => [memory::store_uniformly, memory::make_contiguous],
    TransferReadOperation => [memory::rearrange_written],
    TransferWriteOperation => [memory::skip_overwritten, memory::write_into_slice],
};
