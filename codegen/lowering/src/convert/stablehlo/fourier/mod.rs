//! Fourier transforms of any length, in n log n.
//!
//! The real and the imaginary parts are tensors of their own, so that every pass vectorizes. Only the forward transform
//! of complex numbers is written out: exchanging the parts before and after it gives the inverse.

mod bluestein;
mod roots;
mod stockham;

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_complex as complex;
use marlstone_ir::{ComplexType, DYNAMIC, RankedTensorType, Result, Type, Value, ensure_supported};
use marlstone_stablehlo::{FftOperation, FftType};
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::{
    nest::{Access, nest},
    scalars,
};
use crate::{Emitter, SliceSpec, build::split};

/// The roots of unity are constants, and those of a longer transform would not fit in one.
const GREATEST_LENGTH: i64 = 1 << 25;

/// The real and the imaginary part of a tensor or a scalar.
type Parts = [Value; 2];

pub(super) fn fft(e: &mut Emitter, operation: FftOperation) -> Result<Vec<Value>> {
    let kind = operation.fft_type(e);
    let operand = operation.operand(e);
    let result = operation.result(e).ty(e);
    let first = e.rank_of(operand) - operation.fft_length(e).len();
    let last = e.rank_of(operand) - 1;
    let lengths = lengths(e, operation);
    let greatest = lengths.iter().copied().max().unwrap_or_default();
    ensure_supported!(greatest <= GREATEST_LENGTH, "has length {greatest}, but the limit is {GREATEST_LENGTH}");

    let length = lengths[last - first];
    let half = if length == 0 { 0 } else { length / 2 + 1 };
    let mut sizes = e.sizes(operand);
    for (size, &length) in sizes[first..].iter_mut().zip(&lengths) {
        *size = Static(length);
    }
    let mut halved = sizes.clone();
    halved[last] = Static(half);
    let [taken, given] = match kind {
        FftType::FromReal => [&sizes, &halved],
        FftType::ToReal => [&halved, &sizes],
        _ => [&sizes, &sizes],
    };
    let operand = e.cast_to(operand, RankedTensorType::new(&split(taken).0, e.element_of(operand), None).into());
    let output = e.empty(given, result.element_type_or_self());
    if sizes.contains(&Static(0)) {
        return Ok(vec![output]);
    }

    let is_inverse = matches!(kind, FftType::Inverse | FftType::ToReal);
    let transform = |e: &mut Emitter, parts: Parts, axis: usize| {
        let length = lengths[axis - first] as usize;
        if is_inverse { exchanged(along(e, exchanged(parts), axis, length)) } else { along(e, parts, axis, length) }
    };
    let mut parts = parts_of(e, operand);
    if kind != FftType::ToReal {
        parts = transform(e, parts, last);
    }
    if kind == FftType::FromReal {
        let kept = SliceSpec::contiguous(vec![Static(0); last + 1], halved.clone());
        parts = parts.map(|part| e.extract_slice(part, &kept));
    }
    for axis in first..last {
        parts = transform(e, parts, axis);
    }
    if kind == FftType::ToReal {
        parts = whole_spectrum(e, parts, &sizes, length);
        parts = transform(e, parts, last);
    }

    let count: f64 = lengths.iter().map(|&length| length as f64).product();
    let result = e.pointwise(&parts, output, |e, x| {
        let mut x = [x[0], x[1]];
        if is_inverse {
            x = x.map(|part| scalars::formula(e, &[part], part.ty(e), |x| x[0] / count));
        }
        if kind == FftType::ToReal { x[0] } else { e.yielding::<complex::CreateOperation>(&x, e.element_of(output)) }
    });
    Ok(vec![result])
}

/// A complex transform is over whole dimensions, whatever its attribute says.
fn lengths(e: &Emitter, operation: FftOperation) -> Vec<i64> {
    let mut lengths = operation.fft_length(e).to_vec();
    if matches!(operation.fft_type(e), FftType::Forward | FftType::Inverse) {
        let shape = operation.operand(e).ty(e).shape().unwrap_or_default();
        for (length, &size) in lengths.iter_mut().rev().zip(shape.iter().rev()) {
            if size != DYNAMIC {
                *length = size;
            }
        }
    }
    lengths
}

fn exchanged([re, im]: Parts) -> Parts {
    [im, re]
}

/// Computes both parts of a tensor of these sizes, from an element of each input.
fn compute<'a, 'c>(
    e: &mut Emitter<'a, 'c>,
    inputs: &[Access],
    sizes: &[Mixed],
    part: Type<'c>,
    body: impl FnOnce(&mut Emitter<'a, 'c>, &[Value]) -> Parts,
) -> Parts {
    let outputs = [(); 2].map(|()| Access::along(e.empty(sizes, part), 0..sizes.len()));
    let results = nest(e, sizes.len(), inputs, &outputs, |e, elements| body(e, &elements[..inputs.len()]).to_vec());
    [results[0], results[1]]
}

fn product(e: &mut Emitter, [a, b]: Parts, [c, d]: Parts) -> Parts {
    let part = a.ty(e);
    [
        scalars::formula(e, &[a, b, c, d], part, |x| x[0] * x[2] - x[1] * x[3]),
        scalars::formula(e, &[a, b, c, d], part, |x| x[0] * x[3] + x[1] * x[2]),
    ]
}

fn parts_of(e: &mut Emitter, tensor: Value) -> Parts {
    let sizes = e.sizes(tensor);
    let Some(whole) = e.element_of(tensor).cast::<ComplexType>() else {
        let zero = scalars::number(e, 0, e.element_of(tensor));
        return [tensor, e.filled(&sizes, zero)];
    };
    let part = whole.element_type();
    compute(e, &[Access::whole(e, tensor)], &sizes, part, |e, z| {
        [e.yielding::<complex::ReOperation>(z, part), e.yielding::<complex::ImOperation>(z, part)]
    })
}

/// The spectrum of a real signal from its first half: the rest are the conjugates, in reverse.
fn whole_spectrum(e: &mut Emitter, half: Parts, sizes: &[Mixed], length: i64) -> Parts {
    let last = sizes.len() - 1;
    compute(e, &[], sizes, e.element_of(half[0]), |e, _| {
        let mut place: Vec<Value> = (0..=last).map(|axis| e.loop_index(axis)).collect();
        let mirrored = e.subtract(Static(length), Dynamic(place[last]));
        let mirrored = e.value(mirrored);
        let is_mirrored = e.compare(IntegerPredicate::SignedLess, mirrored, place[last]);
        place[last] = e.select(is_mirrored, mirrored, place[last]);
        let [re, im] = half.map(|part| e.load(part, &place));
        let negated = e.apply::<arith::NegFOperation>(&[im]);
        [re, e.select(is_mirrored, negated, im)]
    })
}

/// The forward transform along one dimension. The algorithms see it as the second of two or three.
fn along(e: &mut Emitter, parts: Parts, axis: usize, length: usize) -> Parts {
    if length == 1 {
        return parts;
    }
    let sizes = e.sizes(parts[0]);
    let mut grouped = vec![e.product(&sizes[..axis]), sizes[axis]];
    // Vectors run along the last dimension, so that must not be one of size 1.
    grouped.extend(Some(e.product(&sizes[axis + 1..])).filter(|&after| after != Static(1)));
    let signals = parts.map(|part| e.reshape_to(part, &grouped));
    let spectra = match stockham::radices(length) {
        Some(radices) => stockham::transform(e, signals, &radices),
        None => bluestein::transform(e, signals, length),
    };
    spectra.map(|part| e.reshape_to(part, &sizes))
}
