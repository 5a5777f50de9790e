//! Integers of any width and floats of every format, as bits.

mod float;
mod float_arithmetic;
mod float_text;
mod format;
mod integer;
mod integer_arithmetic;

pub use float::{ApFloat, Rounded, Rounding};
pub use format::FloatFormat;
pub use integer::ApInt;
