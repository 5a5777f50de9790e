//! Roots of unity, which are computed here in `f64` and become constants.

use std::f64::consts::FRAC_PI_2;

use marlstone_ir::{DenseElementsAttribute, RankedTensorType, Type};

use super::Parts;
use crate::Emitter;

/// A real and an imaginary part.
pub(super) type Complex = [f64; 2];

/// `exp(-2πi power / order)`. Whole quarter turns are taken off exactly, so the error does not grow with the angle.
pub(super) fn root(power: u64, order: u64) -> Complex {
    let quarters = power % order * 4;
    let whole = (quarters + order / 2) / order;
    let rest = quarters as i64 - (whole * order) as i64;
    let (sin, cos) = (FRAC_PI_2 * rest as f64 / order as f64).sin_cos();
    match whole % 4 {
        0 => [cos, -sin],
        1 => [-sin, -cos],
        2 => [-cos, sin],
        _ => [sin, cos],
    }
}

/// Constant tensors of this shape.
pub(super) fn table<'c>(e: &mut Emitter<'_, 'c>, shape: &[i64], part: Type<'c>, numbers: &[Complex]) -> Parts {
    [0, 1].map(|position| {
        let parts = numbers.iter().map(|number| number[position]);
        let bytes: Vec<u8> = match part.bit_width() {
            Some(32) => parts.flat_map(|part| (part as f32).to_le_bytes()).collect(),
            _ => parts.flat_map(f64::to_le_bytes).collect(),
        };
        e.constant(DenseElementsAttribute::from_bytes(RankedTensorType::new(shape, part, None), bytes))
    })
}
