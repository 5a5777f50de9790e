//! Arithmetic on sizes, strides and offsets, any of which may be [`DYNAMIC`].

use std::fmt;

use marlstone_ir::DYNAMIC;

/// The sum, which is dynamic if either side is.
pub fn add(lhs: i64, rhs: i64) -> i64 {
    if lhs == DYNAMIC || rhs == DYNAMIC { DYNAMIC } else { lhs.wrapping_add(rhs) }
}

/// The product, which is dynamic if either side is, unless the other is zero.
pub fn multiply(lhs: i64, rhs: i64) -> i64 {
    match (lhs, rhs) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => lhs.wrapping_mul(rhs),
    }
}

/// Whether the two could be equal at run time.
pub fn are_compatible(lhs: i64, rhs: i64) -> bool {
    lhs == rhs || lhs == DYNAMIC || rhs == DYNAMIC
}

/// How many of `extents` are dynamic.
pub fn dynamic_count(extents: &[i64]) -> usize {
    extents.iter().filter(|&&extent| extent == DYNAMIC).count()
}

/// Shows an extent in a message, as a number or `?`.
pub fn display(extent: i64) -> impl fmt::Display {
    fmt::from_fn(move |out| if extent == DYNAMIC { out.write_str("?") } else { write!(out, "{extent}") })
}

/// Whether two values with this shape in their types and equally many elements have the same sizes.
pub fn is_fixed_by_element_count(shape: &[i64]) -> bool {
    match dynamic_count(shape) {
        0 => true,
        1 => !shape.contains(&0),
        _ => false,
    }
}
