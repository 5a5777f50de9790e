//! Affine expressions, maps and integer sets.
//!
//! They are plain values that need no context. Every constructor simplifies as MLIR's does, so equal text gives equal
//! values. No walk over an expression recurses, because a long sum is a deep tree.

mod arithmetic;
mod display;
mod expression;
mod flatten;
mod map;
mod semi_affine;
mod set;
#[cfg(test)]
mod tests;

pub use display::AffineVariable;
pub use expression::{AffineExpr, AffineOperator, BinaryExpr};
pub use map::AffineMap;
pub use set::{AffineConstraint, IntegerSet};
