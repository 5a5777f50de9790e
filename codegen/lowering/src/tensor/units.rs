//! Takes the dimensions and the loops of size 1 out of structured operations.
//!
//! Exporters add and drop such dimensions between most operations. Once none has them, those reshapes cancel, and nothing
//! stands between a producer and its consumer.

use marlstone_ir::{AffineExpr, AffineMap, Arena, Mapping, Operation, Value};
use marlstone_support::{Mixed, Structured, indexed_shape};
use marlstone_tensor::{CollapseShapeOperation, ExpandShapeOperation, ExtractSliceOperation, InsertSliceOperation};

use super::{
    nest::{
        Access, accesses, emit_generic, inline_body, is_empty, is_plain_tensor, isolated_operations, rewritable,
        traced_sizes,
    },
    sizes::in_dominance_order,
};
use crate::{
    Emitter, SliceSpec,
    reassociation::{Groups, collapse, expand, groups_of},
};

/// How many reshapes in a row are looked through.
const MOST_RESHAPES: usize = 8;

/// `linalg-drop-unit-dimensions`
pub(crate) fn drop_unit_dimensions(root: Operation, ir: &mut Arena) {
    for function in isolated_operations(root, ir) {
        // Inner operations come after the outer one that copies them, and are then no longer there.
        for operation in in_dominance_order(function, ir) {
            if !operation.is_alive(ir) {
                continue;
            } else if let Some(nest) = rewritable(operation, ir) {
                squeeze_nest(nest, ir);
            } else if let Some(insertion) = operation.cast(ir) {
                squeeze_insertion(insertion, ir);
            }
        }
    }
}

fn has_units(value: Value, ir: &Arena) -> bool {
    indexed_shape(value.ty(ir)).contains(&1)
}

fn squeeze_nest(nest: Structured, ir: &mut Arena) -> Option<()> {
    let lengths = nest.static_loop_ranges(ir);
    let is_plain = |&operand: &Value| !operand.ty(ir).is_shaped() || is_plain_tensor(operand, ir);
    if !nest.operands(ir).iter().any(|&it| has_units(it, ir)) || !nest.operands(ir).iter().all(is_plain) {
        return None;
    }
    let has_inner_counters =
        |operation: Operation| operation.walk(ir).skip(1).any(|it| it.is::<marlstone_linalg::IndexOperation>(ir));
    if nest.body(ir).operations(ir).any(has_inner_counters) {
        return None;
    }
    let kept: Vec<usize> = (0..lengths.len()).filter(|&axis| lengths[axis] != 1).collect();
    let renamed = |axis: usize| kept.iter().position(|&it| it == axis);
    let counters: Vec<AffineExpr> =
        (0..lengths.len()).map(|axis| renamed(axis).map_or(0.into(), AffineExpr::dimension)).collect();

    let old = accesses(nest, ir);
    let mut maps = Vec::new();
    for Access { operand, map } in &old {
        let mut indices = Vec::new();
        for (index, &size) in map.results().iter().zip(indexed_shape(operand.ty(ir))) {
            let new = index.replace_variables(&counters, &[]).simplify();
            // A dynamic size that meets a size of 1 has to be checked when the program runs.
            let is_unit_loop = index.as_dimension().is_some_and(|axis| lengths[axis] == 1);
            match size {
                1 if new.as_constant() == Some(0) => {}
                _ if size == 1 || is_unit_loop => return None,
                // A window that is now taken just once need not reach the end, as a plain counter must.
                _ if index.as_dimension().is_none()
                    && new.as_dimension().is_some_and(|axis| lengths[kept[axis]] != size || size < 0) =>
                {
                    return None;
                }
                _ => indices.push(new),
            }
        }
        maps.push(AffineMap::new(kept.len(), 0, indices));
    }

    let e = &mut Emitter::before(ir, nest);
    let squeezed =
        old.iter().zip(maps).map(|(access, map)| Access { operand: squeeze(e, access.operand, MOST_RESHAPES), map });
    let mut inputs: Vec<Access> = squeezed.collect();
    let outputs = inputs.split_off(nest.inputs(e).len());
    let iterators = nest.iterator_types(e);
    let results =
        emit_generic(e, &inputs, &outputs, kept.iter().map(|&axis| iterators[axis]).collect(), |e, elements| {
            let mut mapping = Mapping::new();
            mapping.insert_all(nest.body(e).arguments(e), elements);
            inline_body(e, nest, mapping, |e, axis| match renamed(axis) {
                Some(axis) => e.loop_index(axis),
                None => e.index(0),
            })
        });
    let models = nest.outputs(e).to_vec();
    let restored: Vec<Value> =
        results.into_iter().zip(models).map(|(result, model)| unsqueeze(e, result, model)).collect();
    nest.replace_with(ir, &restored);
    Some(())
}

fn squeeze_insertion(insertion: InsertSliceOperation, ir: &mut Arena) -> Option<()> {
    let (source, whole) = (insertion.source(ir), insertion.dest(ir));
    let slice = slice_without_units(*insertion, whole, ir).filter(|_| is_plain_tensor(source, ir))?;
    let e = &mut Emitter::before(ir, insertion);
    // The source keeps those dimensions of size 1 that the slice does, if it has one for each.
    let mut part = squeeze(e, source, MOST_RESHAPES);
    if e.rank_of(part) < slice.0[1].len() && slice.0[1].iter().all(|size| matches!(size, Mixed::Static(_))) {
        part = e.reshape_to(part, &slice.0[1]);
    }
    let small = squeeze(e, whole, MOST_RESHAPES);
    let updated = e.insert_slice(part, small, &slice);
    let restored = unsqueeze(e, updated, whole);
    insertion.replace_with(ir, &[restored]);
    Some(())
}

/// An operation's slice of a tensor as one of the squeezed tensor, if that is another.
fn slice_without_units(operation: Operation, whole: Value, ir: &Arena) -> Option<SliceSpec> {
    let SliceSpec(mut lists) = SliceSpec::of(operation, ir);
    let shape = indexed_shape(whole.ty(ir));
    for dimension in (0..shape.len()).rev().filter(|&dimension| shape[dimension] == 1) {
        let [offset, size, _] = lists.each_mut().map(|list| list.remove(dimension));
        if (offset, size) != (Mixed::Static(0), Mixed::Static(1)) {
            return None;
        }
    }
    (has_units(whole, ir) && is_plain_tensor(whole, ir)).then_some(SliceSpec(lists))
}

/// Each dimension that is not of size 1, with those of size 1 before it. The last also has those after it.
fn unit_groups(shape: &[i64]) -> Groups {
    let mut lengths: Vec<usize> = shape.split_inclusive(|&size| size != 1).map(<[i64]>::len).collect();
    if shape.last() == Some(&1) {
        let trailing = lengths.pop().unwrap_or(0);
        lengths.last_mut().into_iter().for_each(|last| *last += trailing);
    }
    groups_of(lengths)
}

fn squeeze(e: &mut Emitter, tensor: Value, reshapes: usize) -> Value {
    if !tensor.ty(e).is_tensor() {
        return tensor;
    }
    if is_empty(tensor, e) && has_units(tensor, e) {
        let mut sizes = traced_sizes(e, tensor);
        sizes.retain(|&size| size != Mixed::Static(1));
        let element = e.element_of(tensor);
        return e.empty(&sizes, element);
    }
    let direct = reshapes.checked_sub(1).and_then(|reshapes| squeeze_view(e, tensor, reshapes)).unwrap_or(tensor);
    if has_units(direct, e) { collapse(e, direct, unit_groups(indexed_shape(direct.ty(e)))) } else { direct }
}

/// The same view of a squeezed source.
fn squeeze_view(e: &mut Emitter, view: Value, reshapes: usize) -> Option<Value> {
    let maker = view.defining_operation(e)?;
    let source = *maker.operands(e).first().filter(|&&source| is_plain_tensor(source, e))?;
    if maker.is::<ExtractSliceOperation>(e) {
        let slice = slice_without_units(maker, source, e)?;
        let small = squeeze(e, source, reshapes);
        return Some(e.extract_slice(small, &slice));
    }
    let (groups, merged, parted) =
        match (maker.cast::<ExpandShapeOperation>(e), maker.cast::<CollapseShapeOperation>(e)) {
            (Some(expansion), _) => (expansion.reassociation(e), source, view),
            (_, Some(collapse)) => (collapse.reassociation(e), view, source),
            _ => return None,
        };
    if !has_units(parted, e) {
        return None;
    }
    let mut lengths = Vec::new();
    for (group, &whole) in groups.iter().zip(indexed_shape(merged.ty(e))) {
        let parts = group.iter().map(|&dimension| indexed_shape(parted.ty(e))[dimension as usize]);
        match *parts.filter(|&part| part != 1).collect::<Vec<i64>>() {
            [] if whole == 1 => {}
            [] => return None,
            [part] if part != whole => return None,
            ref parts => lengths.push(parts.len()),
        }
    }
    let small = squeeze(e, source, reshapes);
    Some(if lengths.iter().all(|&length| length == 1) {
        small
    } else if merged == view {
        collapse(e, small, groups_of(lengths))
    } else {
        let mut sizes = traced_sizes(e, view);
        sizes.retain(|&size| size != Mixed::Static(1));
        expand(e, small, groups_of(lengths), &sizes)
    })
}

/// With the dimensions of size 1 that `model` has.
fn unsqueeze(e: &mut Emitter, small: Value, model: Value) -> Value {
    if !has_units(model, e) {
        return small;
    }
    let sizes = traced_sizes(e, model);
    expand(e, small, unit_groups(indexed_shape(model.ty(e))), &sizes)
}
