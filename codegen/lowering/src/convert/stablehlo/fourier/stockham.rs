//! Stockham's algorithm, for lengths whose prime factors are small. It needs no reordering at the end.
//!
//! At any time the signal is dealt out into `count` interleaved ones, each of which has been transformed and has `length`
//! frequencies. A pass merges them `radix` at a time, in one `linalg.generic`, until one is left.
//!
//! The signals start as the inner dimension. Once there are more frequencies than signals, a pass makes the frequencies
//! the inner one instead, so that the contiguous loop is never short.

use marlstone_arith as arith;
use marlstone_ir::AffineExpr;
use marlstone_support::Mixed::{self, Static};

use super::{
    super::nest::Access,
    Parts, compute, product,
    roots::{Complex, root, table},
};
use crate::Emitter;

const RADICES: [usize; 7] = [4, 2, 3, 5, 7, 11, 13];

/// The radix of each pass, if the length has no larger factor.
pub(super) fn radices(mut length: usize) -> Option<Vec<usize>> {
    let mut radices = Vec::new();
    for radix in RADICES {
        while length.is_multiple_of(radix) {
            radices.push(radix);
            length /= radix;
        }
    }
    (length == 1).then_some(radices)
}

/// Transforms along the second of two or three dimensions.
pub(super) fn transform(e: &mut Emitter, mut parts: Parts, radices: &[usize]) -> Parts {
    let sizes = e.sizes(parts[0]);
    let mut count: usize = radices.iter().product();
    let mut length = 1;
    let mut has_frequencies_inside = false;
    for &radix in radices {
        count /= radix;
        let reads_frequencies_inside = has_frequencies_inside;
        has_frequencies_inside = length > count;
        let pass = Pass { radix, length, count, reads_frequencies_inside, has_frequencies_inside };
        parts = pass.emit(e, parts, sizes[0], &sizes[2..]);
        length *= radix;
    }
    parts.map(|part| e.reshape_to(part, &sizes))
}

/// Makes `count` spectra of `radix * length` frequencies from `radix * count` spectra of `length`.
struct Pass {
    radix: usize,
    length: usize,
    count: usize,
    reads_frequencies_inside: bool,
    has_frequencies_inside: bool,
}

impl Pass {
    /// The new frequency `f = period * length + frequency` is a polynomial in `exp(-2πi f / (radix * length))`, whose
    /// coefficients are that `frequency` of the old spectra.
    fn emit(&self, e: &mut Emitter, parts: Parts, before: Mixed, after: &[Mixed]) -> Parts {
        let [radix, length, count] = [self.radix, self.length, self.count].map(|size| Static(size as i64));
        let (sizes, loops) = if self.has_frequencies_inside {
            ([before, count, radix, length], [2, 3, 1])
        } else {
            ([before, radix, length, count], [1, 2, 3])
        };
        let [period, frequency, signal] = loops;

        let part = e.element_of(parts[0]);
        let order = (self.radix * self.length) as u64;
        let roots: Vec<Complex> = (0..order).map(|power| root(power, order)).collect();
        let roots = table(e, &[self.radix as i64, self.length as i64], part, &roots);
        let mut inputs = roots.map(|roots| Access::along(roots, [period, frequency])).to_vec();

        let source_sizes =
            if self.reads_frequencies_inside { [before, radix, count, length] } else { [before, length, radix, count] };
        let sources = parts.map(|part| e.reshape_to(part, &[&source_sizes, after].concat()));
        for power in (0..self.radix as i64).rev() {
            let [outer, frequency, signal] = [0, frequency, signal].map(AffineExpr::dimension);
            let power = AffineExpr::constant(power);
            let mut indices = if self.reads_frequencies_inside {
                vec![outer, power, signal, frequency]
            } else {
                vec![outer, frequency, power, signal]
            };
            indices.extend(after.first().map(|_| AffineExpr::dimension(sizes.len())));
            inputs.extend(sources.map(|tensor| Access { tensor, indices: indices.clone() }));
        }
        compute(e, &inputs, &[&sizes, after].concat(), part, |e, elements| {
            let (numbers, _) = elements.as_chunks::<2>();
            let mut sum = numbers[1];
            for coefficient in &numbers[2..] {
                let turned = product(e, sum, numbers[0]);
                sum = [0, 1].map(|part| e.apply::<arith::AddFOperation>(&[turned[part], coefficient[part]]));
            }
            sum
        })
    }
}
