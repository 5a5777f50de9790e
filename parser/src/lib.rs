//! MLIR text and bytecode in both directions. This crate knows no dialect but builtin and does no I/O.

#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod aliases;
mod builtin;
pub mod bytecode;
mod field;
mod format;
mod inherent;
mod lexer;
mod operation;
mod parametric;
mod parser;
mod pipeline;
pub mod prelude;
mod resources;

pub use builtin::{parse_attribute, parse_type};
pub use lexer::Token;
pub use operation::{
    Directive, OperandName, OperationParser, OperationPrinter, PrintOptions, Printed, RegionArgument, RegionStyle,
    Source, Syntax, Target, custom, format, parse_module, parse_operation, print, print_block, print_with,
};
pub use parametric::{ParameterDirective, Parameters};
pub use parser::{Delimiter, MAX_NESTING, ParseLists, Parser};
pub use pipeline::{parse_pass_options, parse_pass_pipeline};

#[doc(hidden)]
pub use lexer::{symbol_name_in, tokens};
#[doc(hidden)]
pub use operation::{
    NameDefinition, Origin, SourceMap, SymbolDefinition, parse_and_treat_module, parse_with_source_map,
};
#[doc(hidden)]
pub use parametric::expansion as __private;
