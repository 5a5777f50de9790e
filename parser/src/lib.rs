//! MLIR text in both directions. This crate knows no dialect but builtin and does no I/O.

#![forbid(unsafe_code)]

pub mod aliases;
mod builtin;
mod field;
pub mod format;
mod lexer;
mod parametric;
mod parser;

pub use builtin::{parse_attribute, parse_type};
pub use lexer::Token;
pub use parametric::{ParameterDirective, Parameters};
pub use parser::{Delimiter, MAX_NESTING, ParseLists, Parser};

#[doc(hidden)]
pub use parametric::expansion as __private;
