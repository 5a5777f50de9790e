//! Taking the sliding windows out of convolutions and poolings.

use marlstone_ir::{AffineMap, Arena, DYNAMIC, DenseElementsAttribute, Operation, RankedTensorType, Result, Type};
use marlstone_linalg::Structured;
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::Mixed::Static;
use marlstone_support::editing::indices_at;
use marlstone_support::step_along;
use marlstone_tensor::ExtractSliceOperation;

use super::roles::ConvolutionLoops;
use crate::build::{self, check, refuse};
use crate::indices::{self, d};

/// No window is unrolled into more operations than this.
const MAX_TAPS: i64 = 256;

/// The forms with one sliding dimension, by the names of those with two.
const ONE_DIMENSIONAL: &[(&str, &str)] = &[
    ("linalg.conv_2d", "linalg.conv_1d"),
    ("linalg.conv_2d_nchw_fchw", "linalg.conv_1d_ncw_fcw"),
    ("linalg.conv_2d_nhwc_hwcf", "linalg.conv_1d_nwc_wcf"),
    ("linalg.depthwise_conv_2d_nhwc_hwc", "linalg.depthwise_conv_1d_nwc_wc"),
    ("linalg.pooling_nchw_max", "linalg.pooling_ncw_max"),
    ("linalg.pooling_nchw_sum", "linalg.pooling_ncw_sum"),
    ("linalg.pooling_nhwc_max", "linalg.pooling_nwc_max"),
    ("linalg.pooling_nhwc_max_unsigned", "linalg.pooling_nwc_max_unsigned"),
    ("linalg.pooling_nhwc_min", "linalg.pooling_nwc_min"),
    ("linalg.pooling_nhwc_min_unsigned", "linalg.pooling_nwc_min_unsigned"),
    ("linalg.pooling_nhwc_sum", "linalg.pooling_nwc_sum"),
];

/// Turns a two-dimensional convolution or pooling on tensors, whose window and result both have one row or one column,
/// into a one-dimensional one.
pub fn drop_unit_window(operation: Structured, ir: &mut Arena) -> Result<Operation> {
    let narrower =
        ONE_DIMENSIONAL.iter().find(|(name, _)| *name == operation.name(ir)).filter(|_| operation.is_on_tensors(ir));
    let definition = narrower.and_then(|(_, name)| ir.context().operation_definition(name));
    let Some((definition, loops)) = definition.zip(ConvolutionLoops::of(operation, ir)) else {
        return refuse(operation, ir, "is no two-dimensional convolution or pooling on tensors");
    };
    let (ranges, maps) = (operation.static_loop_ranges(ir), operation.indexing_maps(ir));
    let Some(dropped) = (0..2).find(|&side| ranges[loops.image[side]] == 1 && ranges[loops.window[side]] == 1) else {
        return refuse(operation, ir, "has no side on which both the window and the result have size 1");
    };
    let e = &mut Emitter::before(ir, operation);
    let (operands, mut reduced, mut slices) = (operation.operands(e).to_vec(), Vec::new(), Vec::new());
    for (&operand, map) in operands.iter().zip(&maps) {
        let is_dropped = |index: &marlstone_ir::AffineExpr| {
            index.uses_dimension(loops.image[dropped]) || index.uses_dimension(loops.window[dropped])
        };
        let axis = map.results().iter().position(is_dropped).unwrap_or(0);
        let (mut sizes, mut shape) = (indices::sizes(e, operand), build::shape(operand, e).to_vec());
        sizes[axis] = Static(1);
        shape.remove(axis);
        let (slice, ty) = (SliceSpec::of_intervals(&build::from_zero(&sizes)), build::tensor_like(operand, &shape, e));
        reduced.push(e.sliced(ExtractSliceOperation::definition(), &[operand], &slice, ty));
        slices.push(slice);
    }
    let steps_type = RankedTensorType::new(&[1], Type::integer(e.context(), 64), None);
    let mut attributes = Vec::new();
    for (name, steps) in [("strides", &loops.strides), ("dilations", &loops.dilations)] {
        if definition.attributes.iter().any(|field| field.name == name) {
            attributes.push((name, DenseElementsAttribute::from_i64s(steps_type, &[steps[1 - dropped]]).into()));
        }
    }
    let new = build::named(e, definition, &reduced[..2], reduced[2], &attributes)?;
    let value = build::result(new, e);
    let value = e.insert_slice(value, operands[2], &slices[2]);
    operation.replace_with(ir, &[value]);
    Ok(new)
}

/// Replaces a convolution or pooling by one operation for each position in its window. Each reads a strided slice of
/// the image, so all its indices are plain counters. `accepts` may refuse those maps before anything has changed.
pub(super) fn unroll_window(
    operation: Structured,
    loops: &ConvolutionLoops,
    ir: &mut Arena,
    accepts: impl FnOnce(&[AffineMap], &Arena) -> Result<()>,
) -> Result<Vec<Structured>> {
    let (ranges, maps) = (operation.static_loop_ranges(ir), operation.indexing_maps(ir));
    let window: Vec<i64> = loops.window.iter().map(|&axis| ranges[axis]).collect();
    let count = window.iter().try_fold(1_i64, |product, &size| product.checked_mul(size).filter(|_| size != DYNAMIC));
    let Some(count @ 1..=MAX_TAPS) = count else { return refuse(operation, ir, "needs a small window of static size") };
    check(build::counters(operation, ir).is_empty(), operation, ir, "computes with the indices of its loops")?;
    // For each dimension of the image: the loop that walks along it, and by what step.
    let walker = |index: &marlstone_ir::AffineExpr| {
        let mut walking = (0..ranges.len()).filter(|axis| index.uses_dimension(*axis) && !loops.window.contains(axis));
        let axis = walking.next().filter(|_| walking.next().is_none())?;
        let is_linear = (0..ranges.len()).all(|other| step_along(index, other).is_some_and(|step| step >= 0));
        Some((axis, step_along(index, axis).filter(|&step| is_linear && step > 0)?))
    };
    let Some(walkers) = maps[0].results().iter().map(walker).collect::<Option<Vec<_>>>() else {
        return refuse(operation, ir, "has an index that is no position plus an offset in the window");
    };
    let plain = [vec![maps[0].with_results(walkers.iter().map(|&(axis, _)| d(axis)))], maps[1..].to_vec()].concat();
    accepts(&plain, ir)?;

    let e = &mut Emitter::before(ir, operation);
    let [image, filter, mut output] = [0, 1, 2].map(|position| operation.operands(e)[position]);
    let lengths: Vec<_> =
        operation.loop_ranges(e).into_iter().map(|(operand, axis)| indices::size(e, operand, axis)).collect();
    let mut taps = Vec::new();
    for position in 0..count as usize {
        let mut tile = build::from_zero(&lengths);
        let mut counters = vec![0; ranges.len()];
        for (&axis, at) in loops.window.iter().zip(indices_at(position, &window)) {
            counters[axis] = at;
            tile[axis] = marlstone_support::Interval { offset: Static(at), size: Static(1) };
        }
        let offsets = maps[0].evaluate(&counters).unwrap_or_default().into_iter().map(Static).collect();
        let (sizes, strides) = walkers.iter().map(|&(axis, step)| (lengths[axis], Static(step))).unzip();
        let shifted = build::slice_by(e, image, &SliceSpec([offsets, sizes, strides]));
        let part: Vec<_> = maps[1].dimension_positions().into_iter().flatten().map(|axis| tile[axis]).collect();
        let (weights, iterators) = (build::slice(e, filter, &part), operation.iterator_types(e));
        let tap = build::generic_like(e, operation, [&[shifted, weights], &[output]], plain.clone(), iterators);
        output = tap.results(e).first().copied().unwrap_or(output);
        taps.push(Structured(tap));
    }
    let count = operation.results(ir).len();
    operation.replace_with(ir, &[output][..count]);
    Ok(taps)
}
