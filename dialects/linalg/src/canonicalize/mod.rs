//! The folds and canonicalization patterns.

mod fill;
mod layout;
mod pack;
mod structured;

use marlstone_ir::rewrite::Canonicalize;
use marlstone_ir::rewrite::prelude::*;
use marlstone_tensor as tensor;

use crate::operations::*;

pub(crate) const ON_EVERY_OPERATION: Canonicalize = Canonicalize(&[structured::simplify]);

pub(crate) static FOLDS: &[Attachment] = folds! {
    IndexOperation => structured::index,
    TransposeOperation => layout::keep_order,
    PackOperation | UnpackOperation => pack::of_splat,
};

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    GenericOperation | BroadcastOperation => [structured::erase_identity],
    SoftmaxOperation => [structured::skip_buffer_casts],
    CopyOperation => [structured::erase_self_copy, fill::copy],
    BroadcastOperation => [layout::merge_broadcasts],
    TransposeOperation => [layout::merge_transposes, layout::transpose_before_broadcast, fill::rearrange],
    PackOperation => [pack::absorb_casts, pack::cancel, pack::drop_padding, pack::share_sizes, fill::rearrange],
    UnpackOperation => [pack::absorb_casts, pack::cancel, pack::skip_overwritten, pack::absorb_slice, pack::share_sizes],
    tensor::ExtractOperation => [fill::extract],
    tensor::CollapseShapeOperation | tensor::ExpandShapeOperation => [fill::reshape],
    tensor::ConcatOperation => [fill::concat],
    tensor::PadOperation => [fill::pad],
    tensor::InsertSliceOperation => [fill::insert_padded],
    tensor::CastOperation => [structured::absorb_result_cast],
};

/// The canonicalization patterns that look through a `linalg.fill`, for passes that want no others.
pub static FILL_PATTERNS: &[Attachment] = patterns! {
    CopyOperation => [fill::copy],
    TransposeOperation | PackOperation => [fill::rearrange],
    tensor::ExtractOperation => [fill::extract],
    tensor::CollapseShapeOperation | tensor::ExpandShapeOperation => [fill::reshape],
    tensor::ConcatOperation => [fill::concat],
    tensor::PadOperation => [fill::pad],
    tensor::InsertSliceOperation => [fill::insert_padded],
};
