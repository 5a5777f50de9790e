//! The types of buffers, new buffers, and ways from one type to another.

use marlstone_arith::IntegerPredicate;
use marlstone_ir::{Arena, DYNAMIC, MemRefType, Type, UnrankedMemRefType, Value};
use marlstone_memref as memref;

use super::NewBuffer;
use crate::{
    Emitter,
    buffer_aliases::{before_casts, before_reshapes},
};

/// Copying an unranked memref takes a case for each rank, up to this one.
const MOST_UNRANKED_DIMENSIONS: usize = 8;

/// The memref with the identity layout that stands for a tensor at boundaries. Other types stay.
pub(super) fn buffer_type(ty: Type<'_>) -> Type<'_> {
    match ty.shape() {
        _ if !ty.is_tensor() => ty,
        Some(shape) => MemRefType::new(shape, ty.element_type_or_self(), None, None).into(),
        None => UnrankedMemRefType::new(ty.element_type_or_self(), None).into(),
    }
}

/// Whether two memrefs of the identity layout are sure to be the same elements, in the same order.
pub(super) fn is_same_buffer(one: Value, other: Value, ir: &Arena) -> bool {
    let global = |buffer: Value| buffer.defined_by::<memref::GetGlobalOperation>(ir).map(|get| get.global(ir));
    let is_plain = |buffer: Value| buffer.ty(ir).cast::<MemRefType>().is_some_and(|ty| ty.has_identity_layout());
    let has_same_shape = one == other || one.ty(ir) == other.ty(ir) && one.ty(ir).has_static_shape();
    let (first, second) = (before_reshapes(one, ir), before_reshapes(other, ir));
    is_plain(one) && has_same_shape && (first == second || global(first).is_some_and(|it| global(second) == Some(it)))
}

/// A new allocation in the shape of `model`.
pub(super) fn new_buffer(e: &mut Emitter, model: Value, contents: NewBuffer) -> Value {
    if model.ty(e).shape().is_none() {
        return new_unranked_buffer(e, model, contents, 0);
    }
    if contents == NewBuffer::Copied {
        return e.duplicate(model);
    }
    let sizes = e.sizes(model);
    e.allocate(&sizes, model.ty(e).element_type_or_self())
}

/// Only a ranked memref can be allocated, so this tries each rank from `rank` on.
fn new_unranked_buffer(e: &mut Emitter, model: Value, contents: NewBuffer, rank: usize) -> Value {
    let element = model.ty(e).element_type_or_self();
    let unranked: Type = UnrankedMemRefType::new(element, None).into();
    let from_ranked = |e: &mut Emitter, ranked: Value| {
        let buffer = new_buffer(e, ranked, contents);
        let unranked = UnrankedMemRefType::new(buffer.ty(e).element_type_or_self(), None);
        e.yielding::<memref::CastOperation>(&[buffer], unranked)
    };
    let source = before_casts(model, e);
    if source.ty(e).shape().is_some() {
        return from_ranked(e, source);
    }
    let at_this_rank = |e: &mut Emitter| {
        let ty = MemRefType::new(&vec![DYNAMIC; rank], model.ty(e).element_type_or_self(), None, None);
        let ranked = e.yielding::<memref::CastOperation>(&[model], ty);
        from_ranked(e, ranked)
    };
    let actual = e.yielding::<memref::RankOperation>(&[model], Type::index(e.context()));
    let tried = e.index(rank as i64);
    let fits = e.compare(IntegerPredicate::Equal, actual, tried);
    if rank == MOST_UNRANKED_DIMENSIONS {
        e.assert(fits, &format!("cannot copy an unranked tensor of more than {rank} dimensions"));
        return at_this_rank(e);
    }
    let arm = |e: &mut Emitter, fits: bool| {
        vec![if fits { at_this_rank(e) } else { new_unranked_buffer(e, model, contents, rank + 1) }]
    };
    e.choose(fits, &[unranked], arm)[0]
}

/// The buffer as a value of type `wanted`: by a cast if its layout is sure to fit, and else by a copy.
///
/// What is unranked always has the identity layout, so that a cast back to a rank can rely on it.
pub(super) fn conform<'c>(e: &mut Emitter<'_, 'c>, mut buffer: Value, wanted: Type<'c>) -> Value {
    let Some(actual) = buffer.ty(e).cast::<MemRefType>() else { return e.cast_memref(buffer, wanted) };
    let ranked = wanted.cast::<MemRefType>().unwrap_or_else(|| actual.with_layout(None).with_memory_space(None));
    if !layout_fits(actual, ranked) {
        buffer = e.duplicate(buffer);
    }
    if let Some(present) = buffer.ty(e).cast::<MemRefType>()
        && present.memory_space() != ranked.memory_space()
    {
        let moved = present.with_memory_space(ranked.memory_space());
        buffer = e.yielding::<memref::MemorySpaceCastOperation>(&[buffer], moved);
    }
    e.cast_memref(buffer, wanted)
}

fn layout_fits(actual: MemRefType, wanted: MemRefType) -> bool {
    if actual.has_identity_layout() || actual == wanted {
        return true;
    }
    let words = |ty: MemRefType| ty.strides_and_offset().map(|(strides, offset)| [strides, vec![offset]].concat());
    let (Some(actual_words), Some(wanted_words)) = (words(actual), words(wanted)) else { return false };
    actual_words.into_iter().zip(wanted_words).all(|(actual, fixed)| {
        // A dynamic stride of the identity layout is not free: it follows from the sizes.
        if fixed == DYNAMIC { !wanted.has_identity_layout() } else { actual == fixed }
    })
}
