//! Resizing, a dimension at a time: each output is a weighted sum of a few inputs, from a table made here.

use std::f64::consts::PI;

use burn_ir::{InterpolateModeIr, InterpolateOptionsIr};
use marlstone::{
    ir::{Result, ensure},
    lowering::build::{Emitter, Tensor, axes},
};

use super::POSITION;
use super::{
    indexing,
    window::{Slide, Windows},
};

/// It bounds the tables, and so the time that a graph of a few bytes can take.
const MOST_SIDE: i64 = 1 << 20;
/// The slope of the cubic kernel at a distance of 1.
const CUBIC_SLOPE: f64 = -0.75;

/// The positions that one output reads, with their weights.
type Taps = Vec<(i64, f64)>;

/// `taps` is given the old size, the new size, and a position in the new.
fn resample<'c>(
    e: &mut Emitter<'_, 'c>,
    mut x: Tensor<'c>,
    sizes: &[i64],
    taps: impl Fn(i64, i64, i64) -> Taps,
) -> Result<Tensor<'c>> {
    x.expect_rank(sizes.len() + 2, "input")?;
    for (axis, &new) in (2..).zip(sizes) {
        let old = x.shape[axis];
        ensure!(old > 0, "an empty dimension cannot be resized");
        ensure!(old.max(new) <= MOST_SIDE, "resizing from {old} to {new} elements is beyond the limit of 2^20");
        let rows: Vec<Taps> = (0..new).map(|position| taps(old, new, position)).collect();
        x = weigh(e, x, axis, &rows)?;
    }
    Ok(x)
}

fn weigh<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, axis: usize, rows: &[Taps]) -> Result<Tensor<'c>> {
    let (count, width) = (rows.len() as i64, rows.iter().map(Vec::len).max().unwrap_or(0));
    if rows.is_empty() {
        return e.undefined(&x.resized(axis, 0), x.element);
    }
    let filled = rows.iter().flat_map(|row| row.iter().copied().chain(std::iter::repeat((-1, 0.0))).take(width));
    let (positions, weights): (Vec<i64>, Vec<f64>) = filled.unzip();
    if width == 1 {
        let positions = e.integer_table(&[count], POSITION, &positions)?;
        return indexing::select(e, x, axis, positions);
    }
    let (table, element) = ([count, width as i64], x.element.working());
    let tables = [e.integer_table(&table, POSITION, &positions)?, e.float_table(&table, element, &weights)?];
    let (initial, indices) = (e.full(&x.resized(axis, count), element, 0)?, axes([axis, x.rank()]));
    e.fold(initial, &table[1..], &tables.map(|table| (table, indices.clone())), |body, sum, it| {
        let (position, weight) = (it[0], it[1]);
        sum + position.lt(0).select(0, body.load_along(x, axis, position.max(0)).to(element) * weight)
    })
}

pub(crate) fn adaptive_average<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, sizes: &[i64]) -> Result<Tensor<'c>> {
    x.expect_rank(sizes.len() + 2, "input")?;
    let even = |(&old, &new): (&i64, &i64)| (old > 0 && new > 0 && old % new == 0).then(|| old / new);
    if let Some(kernel) = x.shape[2..].iter().zip(sizes).map(even).collect::<Option<Vec<i64>>>() {
        let slides = kernel.iter().map(|&stride| Slide { stride, dilation: 1, before: 0, after: 0 }).collect();
        return Windows::new(x, &kernel, slides, false)?.average(e, x, true);
    }
    resample(e, x, sizes, |old, new, position| {
        let (start, end) = (position * old / new, ((position + 1) * old + new - 1) / new);
        (start..end).map(|source| (source, 1.0 / (end - start) as f64)).collect()
    })
}

pub(crate) fn interpolate<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    sizes: &[i64],
    options: &InterpolateOptionsIr,
) -> Result<Tensor<'c>> {
    resample(e, x, sizes, |old, new, position| {
        let (ratio, position) = (old as f64 / new as f64, position as f64);
        let centre = match options.align_corners {
            true => position * ((old - 1) as f64 / (new - 1).max(1) as f64),
            false => (position + 0.5) * ratio - 0.5,
        };
        let around = |radius: i64, kernel: fn(f64) -> f64| {
            let below = centre.floor() as i64;
            (below + 1 - radius..=below + radius).map(move |source| (source, kernel((centre - source as f64).abs())))
        };
        let inside = |(source, weight): (i64, f64)| (source.clamp(0, old - 1), weight);
        match options.mode {
            InterpolateModeIr::Nearest => vec![inside(((position * ratio) as i64, 1.0))],
            InterpolateModeIr::NearestExact => vec![inside((((position + 0.5) * ratio) as i64, 1.0))],
            InterpolateModeIr::Bilinear => around(1, |distance| 1.0 - distance).map(inside).collect(),
            InterpolateModeIr::Bicubic => around(2, cubic).map(inside).collect(),
            InterpolateModeIr::Lanczos3 => {
                let taps =
                    around(3, |distance| sinc(distance) * sinc(distance / 3.0)).filter(|tap| (0..old).contains(&tap.0));
                let total: f64 = taps.clone().map(|tap| tap.1).sum();
                taps.map(|(source, weight)| (source, weight / total)).collect()
            }
        }
    })
}

/// Keys' kernel, for distances up to 2.
fn cubic(distance: f64) -> f64 {
    match distance < 1.0 {
        true => (distance - 1.0) * ((CUBIC_SLOPE + 2.0) * distance * distance - distance - 1.0),
        false => CUBIC_SLOPE * (distance - 1.0) * (distance - 2.0).powi(2),
    }
}

fn sinc(x: f64) -> f64 {
    if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) }
}
