//! The folds and canonicalization patterns.

mod dealloc;

use marlstone_arith::ConstantOperation;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{DYNAMIC, MemRefType};
use marlstone_memref as memref;
use marlstone_support::{Mixed, MixedList, constant_integer, shape_of};
use marlstone_tensor as tensor;

use crate::operations::*;

pub(crate) static FOLDS: &[Attachment] = folds! {
    ToTensorOperation => original_tensor,
    CloneOperation => memref::skip_casts,
};

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    AllocTensorOperation => [make_sizes_static],
    ToBufferOperation => [original_buffer, convert_before_cast],
    CloneOperation => [dealloc::drop_clone],
    DeallocOperation => [dealloc::merge_repeats, dealloc::retain_once, dealloc::erase_empty, dealloc::drop_needless, dealloc::skip_metadata],
    tensor::DimOperation => [size_of_tensor],
    memref::DimOperation => [size_of_buffer],
    memref::LoadOperation => [load_from_tensor],
};

fn make_sizes_static(alloc: AllocTensorOperation, rewriter: &mut Rewriter) -> Matched {
    require(alloc.copy(rewriter).is_none())?;
    tensor::casts::absorb_constant_sizes(*alloc, rewriter, "dynamic_sizes")
}

/// Only with nothing in between is it sure that the buffer was not written.
fn original_tensor<'c>(to_tensor: ToTensorOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let to_buffer = to_tensor.buffer(ir).defined_by::<ToBufferOperation>(ir)?;
    (to_buffer.next(ir) == Some(*to_tensor)).then(|| to_buffer.tensor(ir).into())
}

fn cast<'c>(rewriter: &mut Rewriter<'_, 'c>, buffer: Value, ty: Type<'c>) -> Value {
    if buffer.ty(rewriter) == ty {
        return buffer;
    }
    memref::CastOperation::builder(buffer.location(rewriter)).source(buffer).dest(ty).build(rewriter).dest(rewriter)
}

/// Whether a cast cannot fail on the layout.
fn keeps_layout(from: MemRefType, to: MemRefType) -> bool {
    let holds = |from: i64, to: i64| to == DYNAMIC || from == to;
    let layouts = from.strides_and_offset().zip(to.strides_and_offset());
    from.memory_space() == to.memory_space()
        && layouts
            .is_some_and(|(from, to)| holds(from.1, to.1) && from.0.into_iter().zip(to.0).all(|(a, b)| holds(a, b)))
}

/// The buffer behind a tensor serves again, through a cast or else a copy.
fn original_buffer(to_buffer: ToBufferOperation, rewriter: &mut Rewriter) -> Matched {
    let buffer = to_buffer.tensor(rewriter).defined_by::<ToTensorOperation>(rewriter)?.buffer(rewriter);
    let (from, ty, at) = (buffer.ty(rewriter), to_buffer.buffer(rewriter).ty(rewriter), to_buffer.location(rewriter));
    let value = match (from.cast::<MemRefType>(), ty.cast::<MemRefType>()) {
        (Some(from), Some(to)) if from != to && !keeps_layout(from, to) => {
            require(to.layout_map().symbol_count() == 0 || to.has_identity_layout())?;
            let mut sizes = Vec::new();
            for dimension in (0..to.rank()).filter(|&dimension| to.shape()[dimension] == DYNAMIC) {
                let index = ConstantOperation::index(rewriter, dimension as i64, at);
                sizes.push(
                    memref::DimOperation::builder(at).source(buffer).index(index).build(rewriter).result(rewriter),
                );
            }
            let copy = memref::AllocOperation::builder(at).dynamic_sizes(&sizes).memref(ty);
            let copy = copy.build(rewriter).memref(rewriter);
            memref::CopyOperation::builder(at).source(buffer).target(copy).build(rewriter);
            copy
        }
        (None, Some(_)) => return None,
        _ => require(from.memory_space() == ty.memory_space()).map(|()| cast(rewriter, buffer, ty))?,
    };
    rewriter.replace(to_buffer, &[value])
}

fn convert_before_cast(to_buffer: ToBufferOperation, rewriter: &mut Rewriter) -> Matched {
    let source = to_buffer.tensor(rewriter).defined_by::<tensor::CastOperation>(rewriter)?.source(rewriter);
    let (shape, ty) = (source.ty(rewriter).shape()?, to_buffer.buffer(rewriter).ty(rewriter));
    let layout = ty.cast::<MemRefType>().and_then(MemRefType::layout);
    let narrow = MemRefType::new(shape, ty.element_type_or_self(), layout, ty.memory_space());
    let buffer = rewriter.recreate(to_buffer, &[source], &[narrow.into()]).results(rewriter)[0];
    let buffer = cast(rewriter, buffer, ty);
    rewriter.replace(to_buffer, &[buffer])
}

fn size_of_tensor(dim: tensor::DimOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, index) = (dim.source(rewriter), dim.index(rewriter));
    if let Some(to_tensor) = source.defined_by::<ToTensorOperation>(rewriter) {
        let size =
            memref::DimOperation::builder(dim.location(rewriter)).source(to_tensor.buffer(rewriter)).index(index);
        let size = size.build(rewriter);
        return rewriter.replace_with(dim, size);
    }
    let alloc = source.defined_by::<AllocTensorOperation>(rewriter)?;
    if let Some(original) = alloc.copy(rewriter) {
        dim.set_source(rewriter, original);
        return Some(());
    }
    let mut sizes = MixedList::new(shape_of(source, rewriter), alloc.dynamic_sizes(rewriter)).iter();
    let Mixed::Dynamic(size) = sizes.nth(usize::try_from(constant_integer(index, rewriter)?).ok()?)? else {
        return None;
    };
    drop(sizes);
    rewriter.replace(dim, &[size])
}

fn size_of_buffer(dim: memref::DimOperation, rewriter: &mut Rewriter) -> Matched {
    let source = dim.source(rewriter).defined_by::<ToBufferOperation>(rewriter)?.tensor(rewriter);
    let size =
        tensor::DimOperation::builder(dim.location(rewriter)).source(source).index(dim.index(rewriter)).build(rewriter);
    rewriter.replace_with(dim, size)
}

/// A buffer holds the tensor's elements as long as nothing can write to it. A view of it, a call or a branch could.
fn load_from_tensor(load: memref::LoadOperation, rewriter: &mut Rewriter) -> Matched {
    let buffer = load.memref(rewriter);
    let to_buffer = buffer.defined_by::<ToBufferOperation>(rewriter)?;
    let source = to_buffer.tensor(rewriter);
    let only_reads =
        |user: Operation| user.is::<memref::LoadOperation>(rewriter) || user.is::<memref::DimOperation>(rewriter);
    require(to_buffer.read_only(rewriter) || buffer.users(rewriter).all(only_reads))?;
    let element =
        tensor::ExtractOperation::builder(load.location(rewriter)).tensor(source).indices(load.indices(rewriter));
    let element = element.build(rewriter);
    rewriter.replace_with(load, element)
}
