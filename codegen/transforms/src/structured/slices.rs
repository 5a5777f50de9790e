//! Moving a slice before the reshape or slice that it reads.

use marlstone_affine::LinearizeIndexOperation;
use marlstone_ir::rewrite::{Rewriter, require};
use marlstone_ir::{Attribute, DYNAMIC, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_support::Interval;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::{ListField, dynamics, statics};
use marlstone_tensor::{CollapseShapeOperation, ExpandShapeOperation, ExtractSliceOperation};

use super::fusion::intervals_of;
use crate::build;
use crate::indices::{self, apply, d};

/// Replaces a slice of a reshape by a reshape of a slice, or a slice of a slice by one slice. Gives the new slice.
pub(crate) fn move_up(slice: ExtractSliceOperation, rewriter: &mut Rewriter) -> Option<Value> {
    let part = intervals_of(*slice, rewriter)?;
    require(!marlstone_support::dropped_dimensions(*slice, rewriter)?.contains(&true))?;
    let producer = slice.source(rewriter).defining_operation(rewriter)?;
    let e = &mut Emitter::before(rewriter, slice);
    let (earlier, value) = if let Some(expand) = producer.cast::<ExpandShapeOperation>(e) {
        before_expansion(e, expand, &part)?
    } else if let Some(collapse) = producer.cast::<CollapseShapeOperation>(e) {
        before_collapse(e, collapse, &part)?
    } else {
        let outer = producer.cast::<ExtractSliceOperation>(e)?;
        require(!marlstone_support::dropped_dimensions(producer, e)?.contains(&true))?;
        let merged: Vec<Interval> = (intervals_of(producer, e)?.iter().zip(&part))
            .map(|(outer, inner)| Interval { offset: indices::add(e, inner.offset, outer.offset), size: inner.size })
            .collect();
        let source = outer.source(e);
        let merged = build::slice(e, source, &merged);
        (merged, merged)
    };
    let ty = build::result(*slice, e).ty(e);
    let value = build::cast(e, value, ty);
    rewriter.replace(slice, &[value])?;
    Some(earlier)
}

fn before_expansion(e: &mut Emitter, expand: ExpandShapeOperation, part: &[Interval]) -> Option<(Value, Value)> {
    let (groups, basis) = (expand.reassociation(e), ListField("output_shape", "static_output_shape").get(*expand, e));
    for group in &groups {
        // The slice is contiguous if all dimensions after the first long one are whole.
        let axes = group.iter().map(|&axis| axis as usize).skip_while(|&axis| part[axis].size.constant(e) == Some(1));
        let is_whole = |axis: usize| {
            part[axis].offset.constant(e) == Some(0)
                && indices::resolved(part[axis].size, e) == indices::resolved(basis[axis], e)
        };
        require(axes.skip(1).all(is_whole))?;
    }
    let mut collapsed = Vec::new();
    for group in &groups {
        let mut size = Static(1);
        let (mut offsets, mut extents) = (Vec::new(), Vec::new());
        for axis in group.iter().map(|&axis| axis as usize) {
            size = apply(e, d(0) * indices::s(0), &[size], &[part[axis].size]);
            offsets.push(e.value(part[axis].offset));
            extents.push(basis[axis]);
        }
        let attributes =
            [("static_basis", build::numbers(e, &statics(&extents))), ("disjoint", Attribute::unit(e.context()))];
        let index = Type::index(e.context());
        let linear = build::create(
            e,
            LinearizeIndexOperation::definition(),
            &[&offsets, &dynamics(&extents)],
            &[index],
            &attributes[..1],
        );
        linear.set_attribute(e, attributes[1].0, attributes[1].1);
        collapsed.push(Interval { offset: Dynamic(build::result(linear, e)), size });
    }
    let source = expand.src(e);
    let earlier = build::slice(e, source, &collapsed);
    let sizes: Vec<Mixed> = part.iter().map(|interval| interval.size).collect();
    Some((earlier, build::expand(e, earlier, groups, &sizes)))
}

fn before_collapse(e: &mut Emitter, collapse: CollapseShapeOperation, part: &[Interval]) -> Option<(Value, Value)> {
    let (source, groups) = (collapse.src(e), collapse.reassociation(e));
    let shape = build::shape(source, e);
    let mut expanded = build::from_zero(&vec![Static(1); shape.len()]);
    for (group, interval) in groups.iter().zip(part) {
        let long: Vec<usize> = group.iter().map(|&axis| axis as usize).filter(|&axis| shape[axis] != 1).collect();
        if let [axis] = long[..] {
            expanded[axis] = *interval;
            continue;
        }
        let (mut offset, mut size) = (interval.offset.constant(e)?, interval.size.constant(e)?);
        for &axis in long.iter().rev() {
            let extent = Some(shape[axis]).filter(|&extent| extent != DYNAMIC && extent > 0)?;
            let (start, length) = (offset % extent, size.min(extent));
            require(start + length <= extent && (size <= extent || size % extent == 0))?;
            expanded[axis] = Interval { offset: Static(start), size: Static(length) };
            (offset, size) = (offset / extent, (size / extent).max(1));
        }
    }
    let earlier = build::slice(e, source, &expanded);
    Some((earlier, build::collapse(e, earlier, groups)))
}
