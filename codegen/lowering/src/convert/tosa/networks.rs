//! Convolutions, pools and matrix products.

use marlstone_arith as arith;
use marlstone_ir::{
    AffineExpr, AffineMap, FloatAttribute, Operation, Result, Type, Value, definition::AttributeKind, ensure_supported,
    kinds::AnyType,
};
use marlstone_linalg::IteratorType;
use marlstone_support::{
    Mixed::{self, Dynamic, Static},
    constant_integer,
};
use marlstone_tosa::TosaDialectOperation as Tosa;

use super::{
    ignores_nan, integers,
    layout::{copied, padded},
    only_element, result_element,
    scalars::{self, *},
    signless_result_element,
    unsigned::is_unsigned_integer,
};
use crate::{Emitter, SliceSpec};

fn dimension(position: usize) -> AffineExpr {
    AffineExpr::dimension(position)
}

/// Runs `body` over the output's loops and then `reduced` more, with an element of each input and the total so far.
fn accumulate(
    e: &mut Emitter,
    inputs: [(Value, Vec<AffineExpr>); 2],
    output: Value,
    reduced: usize,
    body: impl FnOnce(&mut Emitter, &[Value]) -> Value,
) -> Value {
    let rank = output.ty(e).shape().unwrap_or_default().len();
    let tensors = [inputs[0].0, inputs[1].0];
    let maps = inputs
        .into_iter()
        .map(|input| AffineMap::new(rank + reduced, 0, input.1))
        .chain([AffineMap::projection(rank + reduced, 0..rank)]);
    let iterators = [vec![IteratorType::Parallel; rank], vec![IteratorType::Reduction; reduced]].concat();
    e.generic([&tensors, &[output]], maps.collect(), iterators, |e, values| vec![body(e, values)]).results(e)[0]
}

/// An element in the accumulator's type, less its zero point.
fn centred<'c>(e: &mut Emitter<'_, 'c>, x: Value, zero: Value, ty: Type<'c>) -> Value {
    let float = zero.defining_operation(e).and_then(|it| it.attribute(e, "value")?.cast::<FloatAttribute>());
    let x = resize(e, x, ty, true);
    if constant_integer(zero, e) == Some(0) || float.is_some_and(|it| it.value().is_zero()) {
        return x;
    }
    let zero = resize(e, zero, ty, true);
    scalars::subtract(e, x, zero)
}

fn add_product(e: &mut Emitter, values: &[Value], zeros: [Value; 2]) -> Value {
    let [x, y] = [0, 1].map(|index| centred(e, values[index], zeros[index], values[2].ty(e)));
    let product = multiply(e, x, y);
    add(e, values[2], product)
}

fn accumulator<'c>(e: &Emitter<'_, 'c>, operation: Operation) -> Type<'c> {
    operation
        .attribute(e, "acc_type")
        .and_then(AnyType::decode)
        .unwrap_or_else(|| signless_result_element(e, operation))
}

fn zeros<'c>(e: &mut Emitter<'_, 'c>, sizes: &[Mixed], ty: Type<'c>) -> Value {
    let zero = number(e, ty, 0.0);
    e.filled(sizes, zero)
}

/// Pads the dimensions between the batch and the channels.
fn with_border(e: &mut Emitter, operation: Operation, element: Value) -> Value {
    padded(e, operation.operands(e)[0], &[&[0, 0], integers(e, operation, "pad"), &[0, 0]].concat(), element)
}

/// How many places a window has in a dimension.
fn places(e: &mut Emitter, size: Mixed, window: Mixed, stride: i64, dilation: i64) -> Mixed {
    let gaps = e.add(window, Static(-1));
    let reach = e.multiply(gaps, Static(dilation));
    let room = e.subtract(size, reach);
    let room = e.add(room, Static(stride - 1));
    e.divide(room, Static(stride))
}

pub(super) fn matmul(e: &mut Emitter, operation: Operation) -> Value {
    let operands = operation.operands(e).to_vec();
    let points = [2, 3].map(|index| only_element(e, operands[index]));
    let sizes = [e.size(operands[0], 0), e.size(operands[0], 1), e.size(operands[1], 2)];
    let output = zeros(e, &sizes, signless_result_element(e, operation));
    let inputs = [(operands[0], [0, 1, 3]), (operands[1], [0, 3, 2])]
        .map(|(tensor, loops)| (tensor, loops.map(dimension).to_vec()));
    accumulate(e, inputs, output, 1, |e, values| add_product(e, values, points))
}

/// The loops are the batch, the places, the output channels, the window, and the input channels if they are summed.
pub(super) fn convolution(e: &mut Emitter, kind: Tosa, has_filters_last: bool) -> Result<Value> {
    let operation = Operation::from(kind);
    let (operands, is_depthwise) = (operation.operands(e).to_vec(), matches!(kind, Tosa::DepthwiseConv2D(_)));
    let (points, weight_sizes) = ([3, 4].map(|index| only_element(e, operands[index])), e.sizes(operands[1]));
    let count = weight_sizes.len() - 2;
    let (window, channels) =
        if is_depthwise { weight_sizes.split_at(count) } else { (&weight_sizes[1..=count], &weight_sizes[..1]) };
    let first_tap = 1 + count + channels.len();
    let mut sizes = vec![e.size(operands[0], 0)];
    let mut input_indices = vec![dimension(0)];
    let input = if let Tosa::TransposeConv2D(_) = kind {
        spread_out(e, operation, points[0], window, &mut sizes, &mut input_indices)?
    } else {
        let input = with_border(e, operation, points[0]);
        for (axis, (&stride, &dilation)) in
            integers(e, operation, "stride").iter().zip(integers(e, operation, "dilation")).enumerate()
        {
            let size = e.size(input, 1 + axis);
            sizes.push(places(e, size, window[axis], stride, dilation));
            input_indices.push(dimension(1 + axis) * stride + dimension(first_tap + axis) * dilation);
        }
        input
    };
    sizes.extend(channels);
    let taps = (first_tap..first_tap + count).map(dimension);
    let mut weight_indices: Vec<AffineExpr> = match is_depthwise {
        true => taps.chain([1 + count, 2 + count].map(dimension)).collect(),
        false => [dimension(1 + count)].into_iter().chain(taps).chain([dimension(first_tap + count)]).collect(),
    };
    input_indices.push(dimension(if is_depthwise { 1 + count } else { first_tap + count }));
    let output = zeros(e, &sizes, accumulator(e, operation));
    let mut weights = operands[1];
    if has_filters_last && matches!(kind, Tosa::Conv2D(_)) {
        let sizes = [1, 2, 3, 0].map(|axis| weight_sizes[axis]);
        weights = copied(e, weights, AffineMap::projection(4, [3, 0, 1, 2]), &sizes);
        weight_indices.rotate_left(1);
    }
    let inputs = [(input, input_indices), (weights, weight_indices)];
    let mut sums =
        accumulate(e, inputs, output, count + usize::from(!is_depthwise), |e, values| add_product(e, values, points));
    if is_depthwise {
        sizes.truncate(1 + count);
        sizes.push(e.multiply(channels[0], channels[1]));
        sums = e.reshape_to(sums, &sizes);
    }
    let (element, bias_sizes) =
        (signless_result_element(e, operation), [vec![Static(1); 1 + count], e.sizes(operands[2])].concat());
    let bias = e.reshape_to(operands[2], &bias_sizes);
    Ok(super::elementwise::broadcasting(e, &[sums, bias], element, |e, values| {
        let sum = resize(e, values[0], element, true);
        add(e, sum, values[1])
    }))
}

/// A transposed convolution is a plain one with a mirrored window, over the input spread out by the strides.
fn spread_out(
    e: &mut Emitter,
    operation: Operation,
    zero: Value,
    window: &[Mixed],
    sizes: &mut Vec<Mixed>,
    indices: &mut Vec<AffineExpr>,
) -> Result<Value> {
    let (input, padding, strides) =
        (operation.operands(e)[0], integers(e, operation, "out_pad"), integers(e, operation, "stride"));
    let inner = e.sizes(input);
    let (mut whole, mut slice) = (inner.clone(), SliceSpec::contiguous(vec![Static(0); 4], inner.clone()));
    for axis in 0..2 {
        let taps = if let Static(taps) = window[axis] { taps } else { 0 };
        ensure_supported!(taps > 0, "needs a window of static size to be lowered");
        let (before, after) = (padding[2 * axis], padding[2 * axis + 1]);
        let span = e.multiply(inner[1 + axis], Static(strides[axis]));
        let span = e.add(span, Static(1 - strides[axis]));
        whole[1 + axis] = e.add(span, Static(2 * (taps - 1) + before.max(0) + after.max(0)));
        (slice.0[0][1 + axis], slice.0[2][1 + axis]) = (Static(taps - 1 + before.max(0)), Static(strides[axis]));
        sizes.push(e.add(span, Static(taps - 1 + before + after)));
        indices.push(dimension(1 + axis) - dimension(4 + axis) + (taps - 1 - before.min(0)));
    }
    let whole = e.filled(&whole, zero);
    Ok(e.insert_slice(input, whole, &slice))
}

/// Folds each window of the input, with `border` around it, into a total that starts from `start`.
fn pool(
    e: &mut Emitter,
    operation: Operation,
    border: Value,
    start: Value,
    body: impl FnOnce(&mut Emitter, &[Value]) -> Value,
) -> Value {
    let (input, kernel, strides) =
        (with_border(e, operation, border), integers(e, operation, "kernel"), integers(e, operation, "stride"));
    let (mut sizes, mut indices) = (e.sizes(input), [0, 1, 2, 3].map(dimension).to_vec());
    for axis in 0..2 {
        sizes[1 + axis] = places(e, sizes[1 + axis], Static(kernel[axis]), strides[axis], 1);
        indices[1 + axis] = dimension(1 + axis) * strides[axis] + dimension(4 + axis);
    }
    let (window, output) =
        (e.empty(&[Static(kernel[0]), Static(kernel[1])], e.element_of(input)), e.filled(&sizes, start));
    accumulate(e, [(input, indices), (window, vec![dimension(4), dimension(5)])], output, 2, body)
}

pub(super) fn max_pool(e: &mut Emitter, operation: Operation) -> Value {
    let ignores_nan = ignores_nan(e, operation);
    let least = extreme(e, e.element_of(operation.operands(e)[0]), true, ignores_nan);
    pool(e, operation, least, least, |e, values| maximum(e, values[2], values[0], ignores_nan))
}

/// The border does not count towards an average.
pub(super) fn average_pool(e: &mut Emitter, operation: Operation) -> Value {
    let (operands, element, ty) =
        (operation.operands(e).to_vec(), signless_result_element(e, operation), accumulator(e, operation));
    let range = match is_unsigned_integer(result_element(e, operation)) {
        true => (0, limits(width(element) + 1).1),
        false => limits(width(element)),
    };
    let ([input_zero, output_zero], start) = ([1, 2].map(|index| only_element(e, operands[index])), number(e, ty, 0.0));
    let sums = pool(e, operation, input_zero, start, |e, values| {
        let x = centred(e, values[0], input_zero, values[2].ty(e));
        add(e, values[2], x)
    });
    let ([kernel, strides, padding], sizes) =
        (["kernel", "stride", "pad"].map(|name| integers(e, operation, name)), e.sizes(operands[0]));
    super::elementwise::broadcasting(e, &[sums], element, |e, values| {
        let [rows, columns] = [0, 1].map(|axis| {
            let place = e.loop_index(1 + axis);
            let start = with::<arith::MulIOperation>(e, place, strides[axis]);
            let [first, end] =
                [0, kernel[axis]].map(|step| with::<arith::AddIOperation>(e, start, step - padding[2 * axis]));
            let end = e.combine::<arith::MinSIOperation>(Dynamic(end), sizes[1 + axis], |_, _| None);
            let (first, end) = (with::<arith::MaxSIOperation>(e, first, 0), e.value(end));
            scalars::subtract(e, end, first)
        });
        let count = multiply(e, rows, columns);
        let average = if ty.is_float() {
            let count = to_float(e, count, ty);
            e.apply::<arith::DivFOperation>(&[values[0], count])
        } else {
            let (scaled, zero) =
                (divide_in_fixed_point(e, values[0], count), resize(e, output_zero, Type::i64(ty.context()), true));
            let moved = add(e, scaled, zero);
            clamp(e, moved, range)
        };
        resize(e, average, element, true)
    })
}

/// Multiplies by the reciprocal that the TOSA specification prescribes, which settles how ties round.
fn divide_in_fixed_point(e: &mut Emitter, sum: Value, count: Value) -> Value {
    let wide = Type::i64(e.context());
    let count = resize(e, count, wide, true);
    let below = with::<arith::SubIOperation>(e, count, 1);
    let (spare, all, numerator) = (
        e.apply::<marlstone_math::CountLeadingZerosOperation>(&[below]),
        e.integer(wide, 64),
        e.integer(wide, (1 << 30) + 1),
    );
    let bits = scalars::subtract(e, all, spare);
    let numerator = e.apply::<arith::ShLIOperation>(&[numerator, bits]);
    let (multiplier, shift) =
        (e.apply::<arith::DivUIOperation>(&[numerator, count]), with::<arith::AddIOperation>(e, bits, 30));
    super::quantized::scale(e, sum, multiplier, shift, false)
}
