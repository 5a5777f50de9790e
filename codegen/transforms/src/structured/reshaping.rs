//! The same computation on operands of another shape or order.

use marlstone_ir::{AffineMap, Arena, DYNAMIC, MemRefType, Operation, Result, Value};
use marlstone_linalg::{
    self as linalg,
    IteratorType::{Parallel, Reduction},
    Structured,
};
use marlstone_lowering::Emitter;
use marlstone_support::Mixed::Static;
use marlstone_support::editing::permuted;

use super::roles::ConvolutionLoops;
use crate::build::{self, check, refuse};
use crate::indices::{self, d};

/// Collapses an elementwise operation to one loop.
pub fn flatten_elementwise(operation: Structured, ir: &mut Arena) -> Result<Operation> {
    let (maps, mut operands) = (operation.indexing_maps(ir), operation.operands(ir).to_vec());
    let rank = operation.iterator_types(ir).len();
    check(operation.is_parallel(ir), operation, ir, "is not elementwise")?;
    if rank <= 1 {
        return Ok(*operation);
    }
    let is_contiguous = |it: &Value| it.ty(ir).cast::<MemRefType>().is_none_or(|ty| ty.has_identity_layout());
    let is_flat =
        maps.iter().all(|map| map.is_identity() || map.result_count() == 0) && operands.iter().all(is_contiguous);
    let has_whole_outputs = maps[operation.inputs(ir).len()..].iter().all(AffineMap::is_identity);
    check(
        is_flat && has_whole_outputs && build::counters(operation, ir).is_empty(),
        operation,
        ir,
        "does not visit its operands in the order of memory",
    )?;
    let e = &mut Emitter::before(ir, operation);
    let groups = vec![(0..rank as i64).collect::<Vec<_>>()];
    for (operand, _) in operands.iter_mut().zip(&maps).filter(|(_, map)| map.is_identity()) {
        *operand = build::collapse(e, *operand, groups.clone());
    }
    let has_maps =
        matches!(operation.name(e), "linalg.generic" | "linalg.transpose" | "linalg.broadcast" | "linalg.elementwise");
    let flat = if has_maps {
        let maps = maps.iter().map(|map| AffineMap::projection(1, 0..map.result_count().min(1))).collect();
        let (inputs, outputs) = operands.split_at(operation.inputs(e).len());
        build::generic_like(e, operation, [inputs, outputs], maps, vec![Parallel])
    } else {
        build::copy_onto(e, *operation, &operands)
    };
    let mut values = Vec::new();
    for (value, output) in flat.results(e).to_vec().into_iter().zip(operation.outputs(e).to_vec()) {
        let sizes = e.sizes(output);
        values.push(build::expand(e, value, groups.clone(), &sizes));
    }
    operation.replace_with(ir, &values);
    Ok(flat)
}

pub(super) fn transposed(e: &mut Emitter, tensor: Value, order: &[i64]) -> Result<Value> {
    let (sizes, element) = (permuted(&indices::sizes(e, tensor), order), build::element(tensor, e));
    let empty = e.empty(&sizes, element);
    Ok(build::result(build::transpose(e, tensor, empty, order)?, e))
}

/// Turns a `linalg.conv_2d_nhwc_fhwc`, or its quantised form, into a transposition and a `linalg.conv_2d_nhwc_hwcf`.
pub fn transpose_filter(convolution: Structured, ir: &mut Arena) -> Result<Operation> {
    let name = convolution.name(ir);
    let definition = ir.context().operation_definition(&name.replace("nhwc_fhwc", "nhwc_hwcf"));
    let Some(definition) = definition.filter(|_| name.contains("nhwc_fhwc") && convolution.is_on_tensors(ir)) else {
        return refuse(convolution, ir, "is no linalg.conv_2d_nhwc_fhwc on tensors");
    };
    let e = &mut Emitter::before(ir, convolution);
    let (mut inputs, output) = (convolution.inputs(e).to_vec(), convolution.outputs(e)[0]);
    inputs[1] = transposed(e, inputs[1], &[1, 2, 3, 0])?;
    let attributes: Vec<_> =
        convolution.inherent_attributes(e).filter(|(name, _)| matches!(*name, "strides" | "dilations")).collect();
    let new = build::named(e, definition, &inputs, output, &attributes)?;
    let value = build::result(new, ir);
    convolution.replace_with(ir, &[value]);
    Ok(new)
}

/// Has a `linalg.matmul` or `linalg.batch_matmul` read one input, by its position, from a transposed copy.
pub fn transpose_factor(product: Structured, position: usize, ir: &mut Arena) -> Result<Operation> {
    let is_product = product.is::<linalg::MatmulOperation>(ir) || product.is::<linalg::BatchMatmulOperation>(ir);
    check(is_product && product.is_on_tensors(ir) && position < 2, product, ir, "is no matrix product on tensors")?;
    let (factor, mut maps) = (product.inputs(ir)[position], product.indexing_maps(ir));
    let mut order: Vec<i64> = (0..maps[position].result_count() as i64).collect();
    check(order.len() >= 2, product, ir, "has a factor that is no matrix")?;
    let rank = order.len();
    order.swap(rank - 2, rank - 1);
    let copy = transposed(&mut Emitter::before(ir, product), factor, &order)?;
    maps[position] =
        maps[position].with_results(order.iter().map(|&axis| maps[position].results()[axis as usize].clone()));
    let maps = build::map_list(ir, maps);
    product.set_operand(ir, position, copy);
    product.set_attribute(ir, "indexing_maps", maps);
    Ok(*product)
}

/// Turns a two-dimensional convolution of static shape into a gather of its windows and a matrix product. Gives the
/// gather, and the operation that gives the result.
pub fn convolution_to_product(convolution: Structured, ir: &mut Arena) -> Result<[Operation; 2]> {
    let name = convolution.name(ir);
    let is_known = matches!(name, "linalg.conv_2d_nhwc_hwcf" | "linalg.conv_2d_nhwc_fhwc" | "linalg.conv_2d_nchw_fchw");
    let loops = ConvolutionLoops::of(convolution, ir).filter(|_| is_known && convolution.is_on_tensors(ir));
    let Some(loops) = loops else {
        return refuse(convolution, ir, "is no dense two-dimensional convolution on tensors");
    };
    let ranges = convolution.static_loop_ranges(ir);
    let [image, filter, output] = [0, 1, 2].map(|position| convolution.operands(ir)[position]);
    let is_static =
        [filter, output].iter().all(|&it| build::shape(it, ir).iter().all(|&size| size != DYNAMIC && size > 0));
    check(is_static, convolution, ir, "needs a filter and an output of static shape")?;
    let is_channel_first = name.contains("nchw");

    // The flat index of a window's position, and that of an element inside it, stand for these loops.
    let mut counters = vec![d(0); ranges.len()];
    let mut inside = [loops.window.clone(), loops.input_channels.clone()].concat();
    inside.sort_unstable();
    let (position_axis, element_axis) = if is_channel_first { (2, 1) } else { (1, 2) };
    let mut sizes = vec![Static(build::shape(output, ir)[0]); 3];
    for (flat, axes) in [(position_axis, &loops.image), (element_axis, &inside)] {
        let total = axes.iter().try_fold(1_i64, |product, &axis| product.checked_mul(ranges[axis]));
        let Some(mut stride) = total else { return refuse(convolution, ir, "is too large") };
        sizes[flat] = Static(stride);
        let mut rest = d(flat);
        for &axis in axes {
            stride /= ranges[axis];
            counters[axis] = rest.clone().floor_div(stride);
            rest = rest.modulo(stride);
        }
    }
    let e = &mut Emitter::before(ir, convolution);
    let filter_groups =
        if name.ends_with("hwcf") { vec![vec![0, 1, 2], vec![3]] } else { vec![vec![0], vec![1, 2, 3]] };
    let output_groups =
        if is_channel_first { vec![vec![0], vec![1], vec![2, 3]] } else { vec![vec![0], vec![1, 2], vec![3]] };
    let (matrix, rows) = (build::collapse(e, filter, filter_groups), build::collapse(e, output, output_groups.clone()));
    let (element, reads) = (build::element(image, e), convolution.indexing_maps(e).swap_remove(0));
    let empty = e.empty(&sizes, element);
    let gathering = AffineMap::new(3, 0, reads.results().iter().map(|index| index.replace_variables(&counters, &[])));
    let gather =
        e.generic([&[image], &[empty]], vec![gathering, AffineMap::identity(3)], vec![Parallel; 3], |_, elements| {
            vec![elements[0]]
        });
    let windows = build::result(gather, e);
    let (inputs, axes) = match name {
        "linalg.conv_2d_nhwc_hwcf" => ([windows, matrix], [&[0, 1, 3][..], &[3, 2]]),
        "linalg.conv_2d_nhwc_fhwc" => ([windows, matrix], [&[0, 1, 3][..], &[2, 3]]),
        _ => ([matrix, windows], [&[1, 3][..], &[0, 3, 2]]),
    };
    let maps =
        axes.into_iter().chain([&[0, 1, 2][..]]).map(|axes| AffineMap::projection(4, axes.iter().copied())).collect();
    let body = convolution.body(e);
    let product = e.generic([&inputs, &[rows]], maps, vec![Parallel, Parallel, Parallel, Reduction], |e, elements| {
        let alike = build::element(image, e) == build::element(filter, e);
        let factors = if is_channel_first && !alike { [elements[1], elements[0]] } else { [elements[0], elements[1]] };
        let sums = e.inline_copy(body, &[factors[0], factors[1], elements[2]]);
        // MLIR writes this sum with the accumulator last.
        if let Some(sum) = sums[0].defining_operation(e).filter(|sum| sum.operands(e).len() == 2) {
            let swapped = [sum.operands(e)[1], sum.operands(e)[0]];
            sum.set_operands(e, &swapped);
        }
        sums
    });
    let (flat, sizes) = (build::result(product, e), e.sizes(output));
    let value = build::expand(e, flat, output_groups, &sizes);
    convolution.replace_with(ir, &[value]);
    Ok([gather, value.defining_operation(ir).expect("it was just made")])
}
