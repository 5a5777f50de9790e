//! Resizing images, and Fourier transforms.

use marlstone_arith as arith;
use marlstone_ir::{AffineMap, Operation, Result, Value};
use marlstone_linalg::IteratorType;
use marlstone_math as math;
use marlstone_support::Mixed::Static;
use marlstone_tosa::{ResizeMode, ResizeOperation};

use super::{constant_shape, result_element, scalars::*, signless_result_element};
use crate::Emitter;

/// In integers a bilinear result keeps the product of the scales' numerators as a factor.
pub(super) fn resize_image(e: &mut Emitter, operation: ResizeOperation) -> Result<Value> {
    let (scale, offset) = (constant_shape(e, operation.scale(e))?, constant_shape(e, operation.offset(e))?);
    let (border, input, element) =
        (constant_shape(e, operation.border(e))?, operation.input(e), signless_result_element(e, *operation));
    let (mut sizes, is_bilinear) = (e.sizes(input), operation.mode(e) == ResizeMode::Bilinear);
    let lasts = [0, 1].map(|axis| e.add(sizes[1 + axis], Static(-1)));
    for axis in 0..2 {
        let span = e.multiply(lasts[axis], Static(scale[2 * axis]));
        let span = e.add(span, Static(border[axis] - offset[axis] + scale[2 * axis + 1]));
        sizes[1 + axis] = e.divide(span, Static(scale[2 * axis + 1]));
    }
    let output = e.empty(&sizes, element);
    Ok(e.tabulate(output, |e, at| {
        // For each axis: the two nearest places in the input, and how far it is from the first, in parts of the numerator.
        let [(rows, down), (columns, across)] = [0, 1].map(|axis| {
            let scaled = with::<arith::MulIOperation>(e, at[1 + axis], scale[2 * axis + 1]);
            let position = with::<arith::AddIOperation>(e, scaled, offset[axis]);
            let below = with::<arith::FloorDivSIOperation>(e, position, scale[2 * axis]);
            let whole = with::<arith::MulIOperation>(e, below, scale[2 * axis]);
            let places = [0, 1].map(|step| {
                let (place, last) = (with::<arith::AddIOperation>(e, below, step), e.value(lasts[axis]));
                let place = with::<arith::MaxSIOperation>(e, place, 0);
                minimum(e, place, last, false)
            });
            (places, subtract(e, position, whole))
        });
        let sample = |e: &mut Emitter<'_, '_>, row, column| {
            let sample = e.load(input, &[at[0], row, column, at[3]]);
            resize(e, sample, signless_result_element(e, *operation), true)
        };
        if !is_bilinear {
            let [row, column] =
                [(rows, down, scale[0]), (columns, across, scale[2])].map(|(places, distance, unit)| {
                    let is_past_half = compare_with(e, NOT_LESS, distance, (unit + 1) / 2);
                    select(e, is_past_half, places[1], places[0])
                });
            return sample(e, row, column);
        }
        let lines = rows.map(|row| {
            let ends = columns.map(|column| sample(e, row, column));
            interpolate(e, ends, across, scale[2])
        });
        interpolate(e, lines, down, scale[0])
    }))
}

fn interpolate(e: &mut Emitter, [near, far]: [Value; 2], distance: Value, unit: i64) -> Value {
    let ty = near.ty(e);
    let (weight, whole) = if ty.is_float() {
        let distance = to_float(e, distance, ty);
        (with::<arith::DivFOperation>(e, distance, unit), e.float(ty, 1.0))
    } else {
        (resize(e, distance, ty, true), e.integer(ty, unit))
    };
    let rest = subtract(e, whole, weight);
    let (near, far) = (multiply(e, near, rest), multiply(e, far, weight));
    add(e, near, far)
}

/// `fft2d` and `rfft2d`, by the definition: each output sums over all inputs.
pub(super) fn fourier(e: &mut Emitter, operation: Operation) -> Vec<Value> {
    let (inputs, element) = (operation.operands(e).to_vec(), result_element(e, operation));
    let is_inverse = operation
        .attribute(e, "inverse")
        .and_then(|it| it.cast::<marlstone_ir::BoolAttribute>())
        .is_some_and(|it| it.value());
    let mut sizes = e.sizes(inputs[0]);
    let periods = e.values(&sizes[1..]);
    if inputs.len() == 1 {
        let half = e.divide(sizes[2], Static(2));
        sizes[2] = e.add(half, Static(1));
    }
    let zero = e.float(element, 0.0);
    let outputs = [(); 2].map(|()| e.filled(&sizes, zero));
    let maps =
        [vec![AffineMap::projection(5, [0, 3, 4]); inputs.len()], vec![AffineMap::projection(5, 0..3); 2]].concat();
    let iterators = [vec![IteratorType::Parallel; 3], vec![IteratorType::Reduction; 2]].concat();
    let generic = e.generic([&inputs, &outputs], maps, iterators, |e, values| {
        let [down, across] = [0, 1].map(|axis| {
            let (frequency, place) = (e.loop_index(1 + axis), e.loop_index(3 + axis));
            let phase = multiply(e, frequency, place);
            let phase = e.apply::<arith::RemUIOperation>(&[phase, periods[axis]]);
            let fraction = [phase, periods[axis]].map(|it| to_float(e, it, element));
            e.apply::<arith::DivFOperation>(&fraction)
        });
        let (turns, turn) =
            (add(e, down, across), e.float(element, std::f64::consts::TAU * if is_inverse { 1.0 } else { -1.0 }));
        let angle = multiply(e, turns, turn);
        let (cosine, sine) = (e.apply::<math::CosOperation>(&[angle]), e.apply::<math::SinOperation>(&[angle]));
        let (re, im, totals) = (values[0], if inputs.len() == 2 { values[1] } else { zero }, &values[inputs.len()..]);
        let [a, b, c, d] = [(re, cosine), (im, sine), (re, sine), (im, cosine)].map(|(x, y)| multiply(e, x, y));
        let terms = [subtract(e, a, b), add(e, c, d)];
        vec![add(e, totals[0], terms[0]), add(e, totals[1], terms[1])]
    });
    generic.results(e).to_vec()
}
