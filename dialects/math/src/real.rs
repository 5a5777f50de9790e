//! The functions that the `libm` crate gets wrong. The folds and the CPU's runtime share these.

/// The inverse hyperbolic cosine, which is NaN below 1. `libm` gives a number for some negative arguments.
pub fn acosh(x: f64) -> f64 {
    if x < 1.0 { f64::NAN } else { libm::acosh(x) }
}

/// As [`acosh`], on f32.
pub fn acoshf(x: f32) -> f32 {
    if x < 1.0 { f32::NAN } else { libm::acoshf(x) }
}
