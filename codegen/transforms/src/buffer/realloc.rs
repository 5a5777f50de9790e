//! `memref.realloc` as an allocation and a copy, which happen only if the buffer grows.

use marlstone_arith::IntegerPredicate;
use marlstone_ir::{Arena, MemRefType, StridedLayoutAttribute};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref::{
    AllocOperation, DeallocOperation, ReallocOperation, ReinterpretCastOperation, SubViewOperation,
};
use marlstone_support::Mixed;

/// Spells one out. With `frees`, the old buffer is freed once it is copied.
pub fn expand_realloc(realloc: ReallocOperation, ir: &mut Arena, frees: bool) {
    let (source, ty) = (realloc.source(ir), realloc.result(ir).ty(ir));
    let (dynamic_size, alignment) = (realloc.dynamic_result_size(ir), realloc.alignment(ir));
    let e = &mut Emitter::before(ir, realloc);
    let old_size = e.size(source, 0);
    let new_size = dynamic_size.map_or_else(|| Mixed::Static(ty.shape().unwrap_or_default()[0]), Mixed::Dynamic);
    let [old, new] = [old_size, new_size].map(|size| e.value(size));
    let grows = e.compare(IntegerPredicate::UnsignedLess, old, new);
    let start = |size| SliceSpec::contiguous(vec![Mixed::Static(0)], vec![size]);
    let results = e.choose(grows, &[ty], |e, grows| {
        if !grows {
            return vec![e.sliced(ReinterpretCastOperation::definition(), &[source], &start(new_size), ty)];
        }
        let allocation = AllocOperation::builder(e.location).dynamic_sizes(dynamic_size.as_slice()).memref(ty).build(e);
        allocation.set_alignment(e, alignment);
        let larger = allocation.memref(e);
        let layout = StridedLayoutAttribute::new(e.context(), 0, &[1]);
        let old_shape = source.ty(e).shape().unwrap_or_default();
        let part = MemRefType::new(old_shape, ty.element_type_or_self(), Some(layout.into()), ty.memory_space());
        let part = e.sliced(SubViewOperation::definition(), &[larger], &start(old_size), part.into());
        e.copy(source, part);
        if frees {
            e.plain(DeallocOperation::definition(), &[source], &[]);
        }
        vec![larger]
    });
    realloc.replace_with(ir, &results);
}
