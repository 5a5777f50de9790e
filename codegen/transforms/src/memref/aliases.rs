//! Makes an access to a view address the view's source.
//!
//! For one element that is only arithmetic on indices. A vector also runs along the last dimensions of its memref, so
//! it may move only if the same dimensions of the source, counted from the last, lead to the same elements.

use marlstone_affine::{self as affine, DelinearizeIndexOperation, LinearizeIndexOperation};
use marlstone_gpu::{SubgroupMmaLoadMatrixOperation, SubgroupMmaStoreMatrixOperation};
use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{AffineMap, AffineMapAttribute, MemRefType};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref::{CollapseShapeOperation, ExpandShapeOperation, SubViewOperation};
use marlstone_support::editing::{ListField, dynamics, interned, statics};
use marlstone_support::{Mixed, dropped_dimensions, shape_of};
use marlstone_vector::{TransferReadOperation, TransferWriteOperation};

use super::access::{LOADS_AND_STORES, MemoryAccess, Metadata};
use crate::build::has_unit_strides;
use crate::tensor::{emit, redirect_transfer};

/// Adds the patterns of `fold-memref-alias-ops`.
pub fn add_alias_folding_patterns(patterns: &mut PatternSet) {
    for root in LOADS_AND_STORES {
        patterns.add_for(root, fold_into_access);
    }
    patterns.add_for(SubgroupMmaLoadMatrixOperation::definition(), fold_into_matrix_access);
    patterns.add_for(SubgroupMmaStoreMatrixOperation::definition(), fold_into_matrix_access);
    patterns.add_for(TransferReadOperation::definition(), fold_subview_into_transfer);
    patterns.add_for(TransferWriteOperation::definition(), fold_subview_into_transfer);
    patterns.add(fold_expansion_into_read).add(merge_subviews);
}

/// Adds the patterns of `affine-fold-memref-alias-ops`.
pub fn add_affine_alias_folding_patterns(patterns: &mut PatternSet) {
    patterns.add_for(affine::LoadOperation::definition(), fold_into_affine_access);
    patterns.add_for(affine::StoreOperation::definition(), fold_into_affine_access);
}

/// A view whose indices can be turned into those of its source.
struct View {
    operation: Operation,
    source: Value,
    kind: ViewKind,
}

enum ViewKind {
    Part { dropped: Vec<bool> },
    Expanded { groups: Vec<Vec<i64>> },
    Collapsed { groups: Vec<Vec<i64>> },
}

impl View {
    fn of(memref: Value, ir: &Arena) -> Option<Self> {
        let operation = memref.defining_operation(ir)?;
        let kind = if let Some(expand) = operation.cast::<ExpandShapeOperation>(ir) {
            ViewKind::Expanded { groups: expand.reassociation(ir) }
        } else if let Some(collapse) = operation.cast::<CollapseShapeOperation>(ir) {
            // An index cannot be split by a size of 0.
            require(!shape_of(collapse.src(ir), ir).contains(&0))?;
            ViewKind::Collapsed { groups: collapse.reassociation(ir) }
        } else {
            operation.cast::<SubViewOperation>(ir)?;
            ViewKind::Part { dropped: dropped_dimensions(operation, ir)? }
        };
        require(!matches!(kind, ViewKind::Expanded { .. }) || !shape_of(memref, ir).contains(&0))?;
        Some(Self { operation, source: operation.operands(ir)[0], kind })
    }

    /// Whether a step along a dimension of the view is one along the same dimension of the source, both counted from
    /// the last.
    fn keeps_dimension(&self, from_last: usize, ir: &Arena) -> bool {
        let rank = shape_of(self.operation.results(ir)[0], ir).len();
        let Some(source_axis) = shape_of(self.source, ir).len().checked_sub(from_last + 1) else { return false };
        let Some(axis) = rank.checked_sub(from_last + 1) else { return rank == 0 };
        match &self.kind {
            ViewKind::Part { dropped } => {
                let stride = SliceSpec::of(self.operation, ir).0[2][source_axis];
                let kept = (0..dropped.len()).filter(|&position| !dropped[position]).nth(axis);
                kept == Some(source_axis) && stride.constant(ir) == Some(1)
            }
            ViewKind::Expanded { groups } => groups[source_axis].last() == Some(&(axis as i64)),
            ViewKind::Collapsed { groups } => groups[axis].last() == Some(&(source_axis as i64)),
        }
    }

    fn can_carry(&self, access: &MemoryAccess, ir: &Arena) -> bool {
        let Some(vector) = access.vector else { return true };
        let Some(source) = self.source.ty(ir).cast::<MemRefType>() else { return false };
        let spanned = access.spanned_dimensions();
        let is_contiguous =
            source.strides_and_offset().is_some_and(|(strides, _)| strides.last().is_none_or(|&it| it == 1));
        (spanned.is_empty() || is_contiguous)
            && (!access.needs_vector_rank(ir) || vector.rank() <= source.rank())
            && spanned.into_iter().all(|from_last| self.keeps_dimension(from_last, ir))
    }

    /// `is_in_bounds` promises that each index lies inside its dimension of the view.
    fn source_indices(&self, e: &mut Emitter, indices: &[Mixed], is_in_bounds: bool) -> Option<Vec<Mixed>> {
        let pick = |items: &[Mixed], group: &[i64]| group.iter().map(|&axis| items[axis as usize]).collect::<Vec<_>>();
        let mut resolved = Vec::new();
        match &self.kind {
            ViewKind::Part { dropped } => {
                let slice = SliceSpec::of(self.operation, e);
                resolved = emit::indices_in_whole(e, &slice, dropped, indices);
            }
            ViewKind::Expanded { groups } => {
                let sizes = ListField("output_shape", "static_output_shape").get(self.operation, e);
                for group in groups {
                    resolved.push(linearize(e, &pick(indices, group), &pick(&sizes, group), is_in_bounds));
                }
            }
            ViewKind::Collapsed { groups } => {
                let sizes = Metadata::extract(e, self.source)?.sizes;
                for (group, &index) in groups.iter().zip(indices) {
                    resolved.extend(delinearize(e, index, &pick(&sizes, group)));
                }
                resolved.resize(sizes.len(), Mixed::Static(0));
            }
        }
        Some(resolved)
    }
}

fn linearize(e: &mut Emitter, indices: &[Mixed], basis: &[Mixed], is_disjoint: bool) -> Mixed {
    if let [only] = *indices {
        return only;
    }
    let indices = e.values(indices);
    let builder = LinearizeIndexOperation::builder(e.location).multi_index(&indices).dynamic_basis(&dynamics(basis));
    Mixed::Dynamic(builder.static_basis(interned(e, &statics(basis))).disjoint(is_disjoint).build(e).linear_index(e))
}

fn delinearize(e: &mut Emitter, index: Mixed, basis: &[Mixed]) -> Vec<Mixed> {
    if basis.len() == 1 {
        return vec![index];
    }
    let index = e.value(index);
    let builder = DelinearizeIndexOperation::builder(e.location).linear_index(index).dynamic_basis(&dynamics(basis));
    let builder = builder.static_basis(interned(e, &statics(basis))).multi_index(&vec![index.ty(e); basis.len()]);
    builder.build(e).results(e).iter().copied().map(Mixed::Dynamic).collect()
}

fn fold_into_access(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let access = MemoryAccess::of(operation, rewriter)?;
    let view = View::of(access.memref, rewriter)?;
    require(view.can_carry(&access, rewriter))?;
    let is_in_bounds = operation.definition(rewriter).dialect_name() == "memref";
    let indices = access.indices(rewriter);
    let anchor = operation.parent_operation(rewriter).filter(|it| it.is::<marlstone_vector::MaskOperation>(rewriter));
    let e = &mut Emitter::before(rewriter, anchor.unwrap_or(operation));
    let indices = view.source_indices(e, &indices, is_in_bounds)?;
    access.redirect(e, view.source, &indices);
    Some(())
}

/// A matrix access names the distance between its rows itself, so only its first element and its row matter.
fn fold_into_matrix_access(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let subview = MemoryAccess::of(operation, rewriter)?.memref.defined_by::<SubViewOperation>(rewriter)?;
    let (strides, _) = subview.source(rewriter).ty(rewriter).cast::<MemRefType>()?.strides_and_offset()?;
    require(strides.last().is_none_or(|&stride| stride == 1))?;
    fold_into_access(operation, rewriter)
}

fn fold_subview_into_transfer(transfer: Operation, rewriter: &mut Rewriter) -> Matched {
    let subview = MemoryAccess::of(transfer, rewriter)?.memref.defined_by::<SubViewOperation>(rewriter)?;
    let dropped = dropped_dimensions(*subview, rewriter)?;
    redirect_transfer(transfer, *subview, &dropped, subview.source(rewriter), rewriter)
}

fn fold_expansion_into_read(read: TransferReadOperation, rewriter: &mut Rewriter) -> Matched {
    let expand = read.base(rewriter).defined_by::<ExpandShapeOperation>(rewriter)?;
    let map = read.permutation_map(rewriter).map();
    let groups = expand.reassociation(rewriter);
    require(map.is_minor_identity() && map.result_count() <= groups.len())?;
    // The end of a dimension is lost once it is merged with others.
    let mut bounds = read.in_bounds(rewriter).into_iter().rev().zip(groups.iter().rev());
    require(bounds.all(|(is_inside, group)| is_inside || group.len() == 1))?;
    fold_into_access(*read, rewriter)?;
    let map = AffineMapAttribute::new(rewriter.context(), AffineMap::minor_identity(groups.len(), map.result_count()));
    read.set_permutation_map(rewriter, map);
    Some(())
}

fn merge_subviews(inner: SubViewOperation, rewriter: &mut Rewriter) -> Matched {
    let outer = inner.source(rewriter).defined_by::<SubViewOperation>(rewriter)?;
    require(has_unit_strides(*inner, rewriter) && has_unit_strides(*outer, rewriter))?;
    let dropped = dropped_dimensions(*outer, rewriter)?;
    let [outer_slice, inner_slice] = [outer, inner].map(|subview| SliceSpec::of(*subview, rewriter));
    let e = &mut Emitter::before(rewriter, inner);
    let mut slice = emit::nest_slices(e, &outer_slice, &dropped, &inner_slice);
    let ty = inner.result(e).ty(e);
    let source = outer.source(e);
    let mut merged = e.sliced(SubViewOperation::definition(), &[source], &slice, ty);
    let operation = merged.defining_operation(e)?;
    if operation.verify(e).is_err() {
        // Constant operands have become numbers, which tell more of the layout than the type does.
        operation.erase(e);
        for part in [0, 2] {
            if [&outer_slice, &inner_slice].iter().any(|list| !dynamics(&list.0[part]).is_empty()) {
                slice.0[part] = e.values(&slice.0[part]).into_iter().map(Mixed::Dynamic).collect();
            }
        }
        merged = e.sliced(SubViewOperation::definition(), &[source], &slice, ty);
        let operation = merged.defining_operation(e)?;
        if operation.verify(e).is_err() {
            operation.erase(e);
            return None;
        }
    }
    rewriter.replace(inner, &[merged])
}

fn fold_into_affine_access(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let access = MemoryAccess::of(operation, rewriter)?;
    let view = View::of(access.memref, rewriter)?;
    require(keeps_indices_affine(&view, operation, rewriter))?;
    let map = operation.attribute(rewriter, "map")?.cast::<AffineMapAttribute>()?.map();
    let inputs = access.indices(rewriter);
    let e = &mut Emitter::before(rewriter, operation);
    let index = |result: &marlstone_ir::AffineExpr| emit::apply_map(e, &map.with_results([result.clone()]), &inputs);
    let indices: Vec<Mixed> = map.results().iter().map(index).collect();
    let indices = view.source_indices(e, &indices, true)?;
    access.redirect(e, view.source, &indices);
    let identity = AffineMapAttribute::new(e.context(), AffineMap::identity(indices.len()));
    operation.set_attribute(e, "map", identity);
    Some(())
}

/// Whether the offsets, strides and sizes that go into the new indices may stand in an affine access.
fn keeps_indices_affine(view: &View, access: Operation, ir: &Arena) -> bool {
    let scope = affine::affine_scope(access, ir);
    let are_symbols =
        |field| view.operation.values_of(ir, field).iter().all(|&it| affine::is_valid_symbol(it, scope, ir));
    match view.kind {
        ViewKind::Part { .. } => {
            let offsets = view.operation.values_of(ir, "offsets");
            are_symbols("strides") && offsets.iter().all(|&offset| affine::is_valid_dimension(offset, scope, ir))
        }
        ViewKind::Expanded { .. } => are_symbols("output_shape"),
        ViewKind::Collapsed { .. } => view.source.ty(ir).has_static_shape() || access.parent_region(ir) == scope,
    }
}
