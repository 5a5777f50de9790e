//! Views of memrefs as arithmetic on offsets, sizes and strides.

use marlstone_ir::{
    AffineExpr, Arena, DYNAMIC, MemRefType, Operation, Type, Value,
    rewrite::{Matched, PatternSet, Rewriter},
};
use marlstone_memref::{self as memref, MemRefDialectOperation as MemRef};
use marlstone_support::{
    Mixed::{self, Dynamic, Static},
    MixedList, dropped_dimensions,
};

use crate::{Emitter, SliceSpec, tidy::tidy};

/// `expand-strided-metadata`: rewrites each `subview`, `expand_shape` and `collapse_shape` as a `reinterpret_cast` of
/// the underlying buffer, and resolves `extract_strided_metadata` as far as the memref's definition tells.
pub(crate) fn expand_strided_metadata(root: Operation, ir: &mut Arena) {
    let mut patterns = PatternSet::new();
    for view in [
        memref::SubViewOperation::definition(),
        memref::ExpandShapeOperation::definition(),
        memref::CollapseShapeOperation::definition(),
    ] {
        patterns.add_for(view, flatten_view);
    }
    patterns.add(resolve_extraction).add(skip_view_for_pointer);
    tidy(root, ir, &patterns);
}

struct Metadata {
    base: Value,
    offset: Mixed,
    sizes: Vec<Mixed>,
    strides: Vec<Mixed>,
}

fn flatten_view(view: Operation, rewriter: &mut Rewriter) -> Matched {
    let e = &mut Emitter::before(rewriter, view);
    let (Metadata { base, offset, sizes, strides }, ty) = (of_view(e, view)?, view.results(e)[0].ty(e));
    // The cast's lists must be static exactly where its type is.
    let (fixed_strides, fixed_offset) = ty.cast::<MemRefType>()?.strides_and_offset()?;
    let lists = [(vec![offset], &[fixed_offset][..]), (sizes, ty.shape()?), (strides, &fixed_strides)];
    let slice = SliceSpec(lists.map(|(list, fixed)| prefer_fixed(fixed, &list)));
    let cast = e.sliced(memref::ReinterpretCastOperation::definition(), &[base], &slice, ty);
    view.replace_with(rewriter, &[cast]);
    Some(())
}

fn resolve_extraction(extract: memref::ExtractStridedMetadataOperation, rewriter: &mut Rewriter) -> Matched {
    let e = &mut Emitter::before(rewriter, extract);
    let (source, base_type) = (extract.source(e), extract.base_buffer(e).ty(e));
    let definition = source.defining_operation(e)?;
    let mut metadata = match MemRef::of(definition, e)? {
        MemRef::Alloc(_) | MemRef::Alloca(_) | MemRef::GetGlobal(_) => of_allocation(e, definition, base_type)?,
        MemRef::ReinterpretCast(_) => {
            let (base, SliceSpec([offsets, sizes, strides])) =
                (extracted(e, definition.operands(e)[0])?.base, SliceSpec::of(definition, e));
            Metadata { base, offset: offsets[0], sizes, strides }
        }
        MemRef::Cast(_) | MemRef::AssumeAlignment(_) | MemRef::MemorySpaceCast(_) => {
            extracted(e, definition.operands(e)[0])?.refined(source.ty(e))?
        }
        MemRef::ExtractStridedMetadata(_) => {
            Metadata { base: source, offset: Static(0), sizes: Vec::new(), strides: Vec::new() }
        }
        _ => of_view(e, definition)?,
    };
    if metadata.base.ty(e) != base_type {
        metadata.base = e.yielding::<memref::MemorySpaceCastOperation>(&[metadata.base], base_type);
    }
    let numbers = e.values(&[&[metadata.offset], &metadata.sizes[..], &metadata.strides].concat());
    extract.replace_with(rewriter, &[&[metadata.base], &numbers[..]].concat());
    Some(())
}

fn skip_view_for_pointer(extract: memref::ExtractAlignedPointerAsIndexOperation, rewriter: &mut Rewriter) -> Matched {
    use MemRef::*;
    let view = extract.source(rewriter).defining_operation(rewriter)?;
    let keeps_base = matches!(
        MemRef::of(view, rewriter)?,
        SubView(_)
            | Cast(_)
            | ReinterpretCast(_)
            | ExpandShape(_)
            | CollapseShape(_)
            | Reshape(_)
            | ExtractStridedMetadata(_)
            | AssumeAlignment(_)
    );
    let source = *view.operands(rewriter).first().filter(|_| keeps_base)?;
    extract.set_source(rewriter, source);
    Some(())
}

fn prefer_fixed(fixed: &[i64], computed: &[Mixed]) -> Vec<Mixed> {
    fixed
        .iter()
        .zip(computed)
        .map(|(&fixed, &computed)| if fixed == DYNAMIC { computed } else { Static(fixed) })
        .collect()
}

impl Metadata {
    /// With the numbers that a type fixes in place of values.
    fn refined(self, ty: Type) -> Option<Self> {
        let (strides, offset) = ty.cast::<MemRefType>()?.strides_and_offset()?;
        let (sizes, strides) = (prefer_fixed(ty.shape()?, &self.sizes), prefer_fixed(&strides, &self.strides));
        Some(Self { base: self.base, offset: prefer_fixed(&[offset], &[self.offset])[0], sizes, strides })
    }
}

/// Emits an `extract_strided_metadata`, if the memref is strided.
fn extracted(e: &mut Emitter, memref: Value) -> Option<Metadata> {
    memref.ty(e).cast::<MemRefType>().filter(|ty| ty.is_strided())?;
    let extract = memref::ExtractStridedMetadataOperation::builder(e.location).source(memref).build(e);
    let [sizes, strides] =
        [extract.sizes(e), extract.strides(e)].map(|values| values.iter().copied().map(Dynamic).collect());
    Metadata { base: extract.base_buffer(e), offset: Dynamic(extract.offset(e)), sizes, strides }.refined(memref.ty(e))
}

fn product(e: &mut Emitter, x: Mixed, y: Mixed) -> Mixed {
    e.affine_apply(&(AffineExpr::symbol(0) * AffineExpr::symbol(1)), &[], &[x, y])
}

fn of_allocation<'c>(e: &mut Emitter<'_, 'c>, allocation: Operation, base_type: Type<'c>) -> Option<Metadata> {
    let memref = allocation.results(e)[0];
    let ty = memref.ty(e).cast::<MemRefType>().filter(|ty| ty.has_identity_layout())?;
    let sizes: Vec<Mixed> = MixedList::new(ty.shape(), allocation.values_of(e, "dynamic_sizes")).iter().collect();
    let mut strides = vec![Static(1); sizes.len()];
    (1..sizes.len()).rev().for_each(|axis| strides[axis - 1] = product(e, strides[axis], sizes[axis]));
    let whole = SliceSpec([vec![Static(0)], Vec::new(), Vec::new()]);
    let base = if *ty == base_type {
        memref
    } else {
        e.sliced(memref::ReinterpretCastOperation::definition(), &[memref], &whole, base_type)
    };
    Some(Metadata { base, offset: Static(0), sizes, strides })
}

fn of_view(e: &mut Emitter, view: Operation) -> Option<Metadata> {
    let (kind, ty) = (MemRef::of(view, e)?, view.results(e).first()?.ty(e));
    match kind {
        MemRef::SubView(subview) => of_subview(e, subview),
        MemRef::ExpandShape(expand) => {
            let mut metadata = extracted(e, expand.src(e))?;
            let sizes: Vec<Mixed> =
                MixedList::new(expand.static_output_shape(e), expand.output_shape(e)).iter().collect();
            let mut strides = vec![Static(1); sizes.len()];
            for (group, &innermost) in expand.reassociation(e).iter().zip(&metadata.strides) {
                let mut stride = innermost;
                for &axis in group.iter().rev() {
                    strides[axis as usize] = stride;
                    stride = product(e, stride, sizes[axis as usize]);
                }
            }
            (metadata.sizes, metadata.strides) = (sizes, strides);
            metadata.refined(ty)
        }
        MemRef::CollapseShape(collapse) => {
            let source = extracted(e, collapse.src(e))?;
            let (mut sizes, mut strides) = (Vec::new(), Vec::new());
            for group in collapse.reassociation(e) {
                let axes = group.iter().map(|&axis| axis as usize);
                sizes.push(axes.clone().fold(Static(1), |size, axis| product(e, size, source.sizes[axis])));
                let innermost =
                    axes.clone().rfind(|&axis| source.sizes[axis] != Static(1)).or(axes.clone().next_back());
                strides.push(innermost.map_or(Static(1), |axis| source.strides[axis]));
            }
            Metadata { sizes, strides, ..source }.refined(ty)
        }
        _ => None,
    }
}

fn of_subview(e: &mut Emitter, subview: memref::SubViewOperation) -> Option<Metadata> {
    let dropped = dropped_dimensions(*subview, e)?;
    let (source, SliceSpec([offsets, sizes, steps])) = (extracted(e, subview.source(e))?, SliceSpec::of(*subview, e));
    let strides: Vec<Mixed> =
        steps.iter().zip(&source.strides).map(|(&step, &stride)| product(e, step, stride)).collect();
    let terms = (0..offsets.len()).map(|axis| AffineExpr::symbol(1 + 2 * axis) * AffineExpr::symbol(2 + 2 * axis));
    let symbols = offsets.iter().zip(&source.strides).flat_map(|(&offset, &stride)| [offset, stride]);
    let offset = e.affine_apply(
        &terms.fold(AffineExpr::symbol(0), |sum, term| sum + term),
        &[],
        &[source.offset].into_iter().chain(symbols).collect::<Vec<_>>(),
    );
    let kept = |list: Vec<Mixed>| list.into_iter().zip(&dropped).filter(|it| !it.1).map(|it| it.0).collect();
    Some(Metadata { base: source.base, offset, sizes: kept(sizes), strides: kept(strides) })
}
