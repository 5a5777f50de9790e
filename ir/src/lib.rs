//! Marlstone's intermediate representation. This crate knows no dialect but builtin and does no I/O.

#![forbid(unsafe_code)]

mod context;
pub mod definition;
mod diagnostic;
mod interner;

pub use context::Context;
pub use definition::{Dialect, Interface};
pub use diagnostic::{Diagnostic, Result, Severity, SourcePosition};
