//! Reading images at coordinates that a tensor gives.

use burn_ir::{GridSampleOptionsIr, GridSamplePaddingModeIr as Padding, InterpolateModeIr};
use marlstone::{
    ir::{AffineExpr, Result, ensure},
    lowering::build::{Body, Emitter, Scalar, Tensor, axes},
};

use super::{POSITION, products::Convolution, window::Slide};

/// The pixel at a whole row and column, in the batch and channel of the first two loops. It is 0 outside the image.
fn pixel<'s>(body: Body<'s>, image: Tensor, place: [Scalar<'s>; 2]) -> Scalar<'s> {
    let is_inside = |axis: usize| place[axis].ge(0) & place[axis].lt(image.shape[axis + 2]);
    let is_inside = is_inside(0) & is_inside(1);
    let [row, column] = place.map(|index| is_inside.select(index, index.like(0)).to(POSITION));
    let value = body.load(image, &[body.counter(0), body.counter(1), row, column]).to(image.element.working());
    is_inside.select(value, value.like(0))
}

fn bilinear<'s>(body: Body<'s>, image: Tensor, [y, x]: [Scalar<'s>; 2]) -> Scalar<'s> {
    let (top, left) = (y.floor(), x.floor());
    let (down, right) = (y - top, x - left);
    let row = |row| pixel(body, image, [row, left]) * (-right + 1.0) + pixel(body, image, [row, left + 1.0]) * right;
    row(top) * (-down + 1.0) + row(top + 1.0) * down
}

/// The grid holds x and then y, from -1 to 1 across the image.
pub(crate) fn grid_sample<'c>(
    e: &mut Emitter<'_, 'c>,
    image: Tensor<'c>,
    grid: Tensor<'c>,
    options: &GridSampleOptionsIr,
) -> Result<Tensor<'c>> {
    let ([batch, channels, height, width], [_, rows, columns, _]) = (image.sizes("input")?, grid.sizes("grid")?);
    grid.expect_shape(&[batch, rows, columns, 2], "grid")?;
    ensure!(height > 0 && width > 0, "an empty image cannot be sampled");
    let is_nearest = options.mode == InterpolateModeIr::Nearest;
    ensure!(is_nearest || options.mode == InterpolateModeIr::Bilinear, "the mode must be nearest or bilinear");
    let grid = e.widen(grid)?;
    let coordinates = [1, 0].map(|column| (grid, [axes([0, 2, 3]), vec![AffineExpr::constant(column)]].concat()));
    e.compute(&[batch, channels, rows, columns], &coordinates, |body, it| {
        let is_finite = it[0].abs().lt(f64::INFINITY) & it[1].abs().lt(f64::INFINITY);
        let place = [(it[0], height), (it[1], width)].map(|(unit, size)| {
            let last = (size - 1) as f64;
            let (first, span) = if options.align_corners { (0.0, last) } else { (-0.5, last + 1.0) };
            let offset = (unit + 1.0) * (span / 2.0);
            match options.padding_mode {
                Padding::Zeros => offset + first,
                Padding::Border => is_finite.select((offset + first).clamp(0, last), unit.like(last / 2.0)),
                Padding::Reflection if span == 0.0 => unit.like(0),
                Padding::Reflection => {
                    let phase = offset - (offset / (2.0 * span)).floor() * (2.0 * span);
                    (-(phase - span).abs() + (span + first)).clamp(0, last)
                }
            }
        });
        if is_nearest { pixel(body, image, place.map(Scalar::round_even)) } else { bilinear(body, image, place) }
    })
}

/// A convolution whose every tap is moved by an offset, and scaled by the mask.
pub(crate) fn deformable_convolution<'c>(
    e: &mut Emitter<'_, 'c>,
    convolution: Convolution<'c>,
    slides: Vec<Slide>,
    offsets: Tensor<'c>,
    mask: Option<Tensor<'c>>,
    offset_groups: i64,
) -> Result<Tensor<'c>> {
    let (windows, image) = (convolution.windows(slides)?, convolution.x);
    let (batch, channels, places) = (image.shape[0], image.shape[1], &windows.counts[..]);
    ensure!(
        offset_groups > 0 && channels % offset_groups == 0,
        "{channels} channels do not make {offset_groups} offset groups"
    );
    ensure!(!image.shape[1..].contains(&0), "an empty image cannot be sampled");
    let taps = offset_groups.saturating_mul(windows.kernel.iter().product());
    offsets.expect_shape(&[&[batch, taps.saturating_mul(2)], places].concat(), "offsets")?;

    // The loops are the batch, the channels, the kernel and the places.
    let group = AffineExpr::dimension(1).floor_div(channels / offset_groups);
    let tap = (group * windows.kernel[0] + AffineExpr::dimension(2)) * windows.kernel[1] + AffineExpr::dimension(3);
    let at = |tensor, channel| (tensor, [vec![AffineExpr::dimension(0), channel], axes(4..6)].concat());
    let mut inputs = vec![at(offsets, tap.clone() * 2), at(offsets, tap.clone() * 2 + 1)];
    if let Some(mask) = mask {
        mask.expect_shape(&[&[batch, taps], places].concat(), "mask")?;
        inputs.push(at(mask, tap));
    }
    let element = image.element.working();
    let samples = e.compute(&[&[batch, channels], &windows.kernel[..], places].concat(), &inputs, |body, it| {
        let place = [0, 1].map(|axis| {
            let slide = windows.slides[axis];
            let regular =
                body.counter(4 + axis) * slide.stride + body.counter(2 + axis) * slide.dilation - slide.before;
            regular.to(POSITION).to(element) + it[axis].to(element)
        });
        let sample = bilinear(body, image, place);
        it.get(2).map_or(sample, |scale| sample * scale.to(element))
    })?;
    convolution.apply(e, samples, places, |places, kernel| axes([kernel, kernel + 1, places, places + 1]))
}
