//! Convolutions, pools, products, transforms and reductions.

use marlstone_ir::{
    Arena, FloatFormat, Operation, Result, Type, Value,
    definition::AttributeKind,
    ensure,
    kinds::{AnyType, I32, I64Array},
    shapes_are_compatible,
};

use super::*;
use crate::{
    ArgMaxOperation, AvgPool2dOperation, DepthwiseConv2DOperation, FFT2dOperation, MatMulOperation, MaxPool2dOperation,
    RFFT2dOperation, ResizeOperation, TransposeConv2DOperation, constant_shape,
};

fn list<'c>(operation: Operation, name: &str, ir: &Arena<'c>) -> &'c [i64] {
    operation.attribute(ir, name).and_then(I64Array::decode).unwrap_or_default()
}

fn list_from<'c>(least: i64, operation: Operation, name: &str, ir: &Arena<'c>) -> Result<&'c [i64]> {
    let values = list(operation, name, ir);
    ensure!(values.iter().all(|&value| value >= least), "needs each entry of `{name}` to be at least {least}");
    Ok(values)
}

/// Wide enough that no sum or product of two sizes overflows.
fn wide(size: i64) -> i128 {
    size.into()
}

/// The output has a size for each position of a window that moves by `stride` over `room` elements.
fn positions(room: i128, stride: i64, output: Value, axis: usize, ir: &Arena) -> Result<()> {
    ensure!(room % wide(stride) == 0, "cannot cover {room} elements along axis {axis} in steps of {stride}");
    output_size(room / wide(stride) + 1, output, axis, ir)
}

fn output_size(expected: i128, output: Value, axis: usize, ir: &Arena) -> Result<()> {
    ensure!(
        size(output, axis, ir).is_none_or(|found| wide(found) == expected),
        "gives {expected} elements along axis {axis}, unlike {}",
        output.ty(ir)
    );
    Ok(())
}

fn is_byte_float(ty: Type) -> bool {
    matches!(ty.float_format(), Some(FloatFormat::F8E5M2 | FloatFormat::F8E4M3FN))
}

fn float_accumulator_fits(input: Type, accumulator: Type) -> bool {
    use FloatFormat::{BF16, F16, F32};
    match input.float_format() {
        Some(F16) => accumulator.is_float(),
        Some(BF16 | F32) => accumulator.float_format() == Some(F32),
        _ => true,
    }
}

fn convolution_types(convolution: Operation, ir: &Arena) -> Result<()> {
    let &[input, weight, bias, input_zp, weight_zp] = convolution.operands(ir) else { return Ok(()) };
    let [from, factor, bias, to] = [input, weight, bias, convolution.results(ir)[0]].map(|value| stored(value, ir));
    ensure!(bias == to || !bias.is_float() || !to.is_float(), "cannot add a bias of {bias} to {to}");
    let must_match = is_byte_float(from) || is_byte_float(factor) || from.is_float() != factor.is_float();
    ensure!(from == factor || !must_match, "cannot weigh {from} by {factor}");
    zero_point(input, input_zp, ir)?;
    zero_point(weight, weight_zp, ir)?;
    let Some(sum) = convolution.attribute(ir, "acc_type").and_then(AnyType::decode) else { return Ok(()) };
    let fits = match from.bit_width() {
        Some(8) if from.is_integer() => is_integer_of(sum, 32),
        Some(16) if from.is_integer() => is_integer_of(sum, 48),
        _ if is_byte_float(from) => sum.float_format() == Some(FloatFormat::F16),
        _ => float_accumulator_fits(from, sum),
    };
    ensure!(fits, "cannot accumulate {from} in {sum}");
    Ok(())
}

fn bias_fits(bias: Value, output: Value, ir: &Arena) -> Result<()> {
    let channels = shape(output, ir).and_then(|sizes| size(output, sizes.len() - 1, ir));
    common_size("number of output channels", [channels, size(bias, 0, ir).filter(|&count| count != 1)]).map(drop)
}

pub(crate) fn convolution(convolution: Operation, ir: &Arena) -> Result<()> {
    convolution_types(convolution, ir)?;
    let pad = list_from(0, convolution, "pad", ir)?;
    let (strides, dilations) = (list_from(1, convolution, "stride", ir)?, list_from(1, convolution, "dilation", ir)?);
    let (&[input, weight, bias, ..], output) = (convolution.operands(ir), convolution.results(ir)[0]) else {
        return Ok(());
    };
    if shape(output, ir).is_none() {
        return Ok(());
    }
    let first_kernel_axis = usize::from(!convolution.is::<DepthwiseConv2DOperation>(ir));
    for (index, (&stride, &dilation)) in strides.iter().zip(dilations).enumerate() {
        if let (Some(extent), Some(kernel)) = (size(input, index + 1, ir), size(weight, first_kernel_axis + index, ir))
        {
            let padded = wide(extent) + wide(pad[2 * index]) + wide(pad[2 * index + 1]);
            positions(padded - 1 - wide(kernel - 1) * wide(dilation), stride, output, index + 1, ir)?;
        }
    }
    bias_fits(bias, output, ir)
}

pub(crate) fn transpose_conv2d(convolution: TransposeConv2DOperation, ir: &Arena) -> Result<()> {
    convolution_types(*convolution, ir)?;
    let (strides, output) = (list_from(1, *convolution, "stride", ir)?, convolution.output(ir));
    for (axis, (&stride, pad)) in (1..).zip(strides.iter().zip(convolution.out_pad(ir).chunks(2))) {
        let Some(kernel) = size(convolution.weight(ir), axis, ir) else { continue };
        ensure!(pad.iter().all(|&pad| pad > -kernel), "cannot crop a whole kernel along axis {axis}");
        if let Some(extent) = size(convolution.input(ir), axis, ir) {
            output_size(
                wide(extent - 1) * wide(stride) + wide(pad[0]) + wide(pad[1]) + wide(kernel),
                output,
                axis,
                ir,
            )?;
        }
    }
    bias_fits(convolution.bias(ir), output, ir)
}

fn pool(pool: Operation, ir: &Arena) -> Result<()> {
    let (input, output) = (pool.operands(ir)[0], pool.results(ir)[0]);
    let (kernels, strides) = (list_from(1, pool, "kernel", ir)?, list_from(1, pool, "stride", ir)?);
    let pads = list_from(0, pool, "pad", ir)?.chunks(2);
    for (axis, ((&kernel, &stride), pad)) in (1..).zip(kernels.iter().zip(strides).zip(pads)) {
        ensure!(pad.iter().all(|&pad| pad < kernel), "cannot pad by a whole kernel along axis {axis}");
        if let (Some(extent), Some(_)) = (size(input, axis, ir), shape(output, ir)) {
            positions(wide(extent) + wide(pad[0]) + wide(pad[1]) - wide(kernel), stride, output, axis, ir)?;
        }
    }
    Ok(())
}

pub(crate) fn avg_pool2d(average: AvgPool2dOperation, ir: &Arena) -> Result<()> {
    pool(*average, ir)?;
    let (from, sum) = (stored(average.input(ir), ir), average.acc_type(ir));
    let fits = if from.is_integer() { is_integer_of(sum, 32) } else { float_accumulator_fits(from, sum) };
    ensure!(fits, "cannot accumulate {from} in {sum}");
    zero_point(average.input(ir), average.input_zp(ir), ir)?;
    zero_point(average.output(ir), average.output_zp(ir), ir)
}

pub(crate) fn max_pool2d(maximum: MaxPool2dOperation, ir: &Arena) -> Result<()> {
    same_elements(maximum.input(ir), maximum.output(ir), ir)?;
    pool(*maximum, ir)
}

pub(crate) fn mat_mul(product: MatMulOperation, ir: &Arena) -> Result<()> {
    let (a, b) = (product.a(ir), product.b(ir));
    let width = |value| {
        element(value, ir).cast::<UniformQuantizedType>().filter(|it| it.is_per_tensor())?.storage().bit_width()
    };
    ensure!(width(a) == width(b), "needs both factors to be quantized to one width, or neither");
    zero_point(a, product.a_zp(ir), ir)?;
    zero_point(b, product.b_zp(ir), ir)
}

fn transform_types(transform: Operation, ir: &Arena) -> Result<()> {
    let input = transform.operands(ir)[0];
    ensure!(element(input, ir).is_float(), "transforms floats, not {}", element(input, ir));
    for axis in 1..=2 {
        let extent = transform.operands(ir).iter().find_map(|&part| size(part, axis, ir)).unwrap_or(1);
        ensure!(extent.count_ones() == 1, "needs a power of two along axis {axis}, not {extent}");
    }
    Ok(())
}

pub(crate) fn fft2d(transform: FFT2dOperation, ir: &Arena) -> Result<()> {
    transform_types(*transform, ir)
}

pub(crate) fn rfft2d(transform: RFFT2dOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (transform.input_real(ir), transform.output_real(ir));
    compatible_shapes(output, transform.output_imag(ir), ir)?;
    transform_types(*transform, ir)?;
    let expected = [size(input, 0, ir), size(input, 1, ir), size(input, 2, ir).map(|width| width / 2 + 1)];
    (0..)
        .zip(expected)
        .try_for_each(|(axis, size)| size.map_or(Ok(()), |size| output_size(wide(size), output, axis, ir)))
}

pub(crate) fn resize(resize: ResizeOperation, ir: &Arena) -> Result<()> {
    let lists = [resize.scale(ir), resize.offset(ir), resize.border(ir)].map(|list| constant_shape(list, ir));
    let [Some(scale), Some(offset), Some(border)] = lists else { return Ok(()) };
    ensure!(scale.iter().all(|&term| term > 0), "needs positive scales");
    let output = resize.output(ir);
    for (axis, ((scale, offset), border)) in (1..).zip(scale.chunks_exact(2).zip(offset).zip(border)) {
        // A dimension of one element is broadcast, whatever the scale.
        if let Some(extent) =
            size(resize.input(ir), axis, ir).filter(|&extent| extent != 1 && shape(output, ir).is_some())
        {
            positions(wide(extent - 1) * wide(scale[0]) - wide(offset) + wide(border), scale[1], output, axis, ir)?;
        }
    }
    Ok(())
}

pub(crate) fn arg_max(search: ArgMaxOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (search.input(ir), search.output(ir));
    ensure!(element(output, ir).is_integer(), "gives integers, not {}", element(output, ir));
    let Some(sizes) = shape(input, ir) else { return Ok(()) };
    let mut expected = sizes.to_vec();
    expected.remove(axis_of(search.axis(ir), input, ir)?);
    ensure!(
        shape(output, ir).is_none_or(|found| shapes_are_compatible(found, &expected)),
        "must drop its axis and keep the others"
    );
    Ok(())
}

pub(crate) fn reduction(reduction: Operation, ir: &Arena) -> Result<()> {
    let (input, output) = (reduction.operands(ir)[0], reduction.results(ir)[0]);
    let axis = axis_of(reduction.attribute(ir, "axis").and_then(I32::decode).unwrap_or(0), input, ir)?;
    same_ranks(input, output, ir)?;
    output_size(1, output, axis_of(axis as i64, output, ir)?, ir)?;
    for other in (0..shape(input, ir).map_or(0, <[i64]>::len)).filter(|&other| other != axis) {
        common_size("size off its axis", [size(input, other, ir), size(output, other, ir)])?;
    }
    inferred_elements(reduction, ir)
}
