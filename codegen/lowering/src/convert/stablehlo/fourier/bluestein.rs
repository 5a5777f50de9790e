//! Bluestein's algorithm, for a length with a large prime factor.
//!
//! Since `2 j k = j² + k² - (k - j)²`, the transform is a convolution with a chirp, between two multiplications by its
//! conjugate. The convolution is done by transforms whose length is a power of two.

use marlstone_support::Mixed::Static;

use super::{
    super::{nest::Access, scalars},
    Parts, compute, exchanged, product,
    roots::{Complex, root, table},
    stockham,
};
use crate::{Emitter, SliceSpec, build::Padding};

/// Transforms along the second of two or three dimensions.
pub(super) fn transform(e: &mut Emitter, signals: Parts, length: usize) -> Parts {
    let sizes = e.sizes(signals[0]);
    let part = e.element_of(signals[0]);
    let padded_length = (2 * length - 1).next_power_of_two();
    let radices = stockham::radices(padded_length).expect("2 is a radix");

    let chirp: Vec<Complex> = (0..length as u64).map(|index| root(index * index, 2 * length as u64)).collect();
    let mut filter = vec![[0.0; 2]; padded_length];
    for (index, &[re, im]) in chirp.iter().enumerate() {
        // The division is the one that the inverse transform needs.
        filter[index] = [re, -im].map(|part| part / padded_length as f64);
        filter[(padded_length - index) % padded_length] = filter[index];
    }
    let chirp = table(e, &[length as i64], part, &chirp);
    let filter = table(e, &[padded_length as i64], part, &spectrum_of(filter));

    let zero = scalars::number(e, 0, part);
    let mut paddings = vec![Padding::NONE; sizes.len()];
    paddings[1].high = Static((padded_length - length) as i64);
    let padded = weighted(e, signals, chirp).map(|part| e.pad(part, zero, &paddings));
    let spectra = stockham::transform(e, padded, &radices);
    let filtered = weighted(e, spectra, filter);
    let convolved = exchanged(stockham::transform(e, exchanged(filtered), &radices));
    let head = SliceSpec::contiguous(vec![Static(0); sizes.len()], sizes);
    let convolved = convolved.map(|part| e.extract_slice(part, &head));
    weighted(e, convolved, chirp)
}

/// Multiplies each signal by the same weights.
fn weighted(e: &mut Emitter, signals: Parts, weights: Parts) -> Parts {
    let sizes = e.sizes(signals[0]);
    let inputs = [signals.map(|part| Access::whole(e, part)), weights.map(|part| Access::along(part, [1]))];
    compute(e, inputs.as_flattened(), &sizes, e.element_of(signals[0]), |e, x| product(e, [x[0], x[1]], [x[2], x[3]]))
}

/// Transforms a constant here and now. Its length is a power of two.
fn spectrum_of(mut numbers: Vec<Complex>) -> Vec<Complex> {
    let length = numbers.len();
    let roots: Vec<Complex> = (0..length as u64 / 2).map(|power| root(power, length as u64)).collect();
    for level in 0..length.ilog2() {
        for block in numbers.chunks_mut(length >> level) {
            let (evens, odds) = block.split_at_mut(block.len() / 2);
            for (index, (even, odd)) in evens.iter_mut().zip(odds).enumerate() {
                let [cos, sin] = roots[index << level];
                let [re, im] = [even[0] - odd[0], even[1] - odd[1]];
                *even = [even[0] + odd[0], even[1] + odd[1]];
                *odd = [re * cos - im * sin, re * sin + im * cos];
            }
        }
    }
    (0..length).map(|index| numbers[index.reverse_bits() >> (usize::BITS - length.ilog2())]).collect()
}
