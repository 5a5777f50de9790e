//! Marlstone's intermediate representation. This crate knows no dialect but builtin and does no I/O.

#![forbid(unsafe_code)]

pub mod affine;
mod context;
pub mod definition;
mod diagnostic;
mod interner;

pub use affine::{AffineConstraint, AffineExpr, AffineMap, AffineOperator, IntegerSet};
pub use context::Context;
pub use definition::{Dialect, Interface};
pub use diagnostic::{Diagnostic, Result, Severity, SourcePosition};
