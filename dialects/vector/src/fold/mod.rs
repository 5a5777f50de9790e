//! The folds.

pub(crate) mod element;
mod shape;
pub(crate) mod transfer;

use marlstone_ir::ApInt;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::rewrite::splat_constant;

use crate::matchers::*;
use crate::operations::*;

pub(crate) static FOLDS: &[Attachment] = folds! {
    ExtractOperation => element::extract,
    InsertOperation => element::insert,
    FromElementsOperation => element::from_elements,
    ToElementsOperation => element::to_elements,
    BitCastOperation => shape::bitcast,
    BroadcastOperation => shape::broadcast,
    ShapeCastOperation => shape::shape_cast,
    ShuffleOperation => shape::shuffle,
    TransposeOperation => shape::transpose,
    ExtractStridedSliceOperation => shape::extract_slice,
    InsertStridedSliceOperation => shape::insert_slice,
    ConstantMaskOperation => constant_mask,
    MultiReductionOperation => multi_reduction,
    TransferReadOperation => transfer::read,
    TransferWriteOperation => transfer::write,
    LoadOperation | StoreOperation | MaskedLoadOperation | MaskedStoreOperation => marlstone_memref::skip_casts,
};

fn constant_mask<'c>(mask: ConstantMaskOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    splat_constant(result_type(mask, ir), ApInt::from_bool(uniform_mask(mask.result(ir), ir)?)).map(Folded::from)
}

/// With nothing to reduce, what remains is to combine with the accumulator, which a neutral one does not need.
fn multi_reduction<'c>(reduction: MultiReductionOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let is_sum = reduction.kind(ir) == crate::CombiningKind::Add;
    (reduction.reduction_dims(ir).is_empty() && is_sum && reduction.acc(ir).is_zero(ir))
        .then(|| reduction.source(ir).into())
}
