//! Marlstone's intermediate representation. This crate knows no dialect but builtin and does no I/O.

#![forbid(unsafe_code)]

pub mod affine;
mod attributes;
mod context;
pub mod definition;
mod diagnostic;
pub mod display;
mod interner;
mod location;
pub mod number;
mod types;
mod uniqued;

pub use affine::{AffineConstraint, AffineExpr, AffineMap, AffineOperator, IntegerSet};
pub use attributes::*;
pub use context::Context;
pub use definition::{Dialect, Interface, Interfaces, kinds};
pub use diagnostic::{Diagnostic, Result, Severity, SourcePosition};
pub use location::{Location, LocationId, LocationKind};
pub use number::{ApFloat, ApInt, FloatFormat};
pub use types::*;
pub use uniqued::{CastError, MAX_NESTING_DEPTH};
