//! Operations as text.

mod builtin;
mod declarative;
mod read;
mod syntax;
mod write;

pub use declarative::{Directive, Target};
pub use read::{NameDefinition, Origin, SourceMap, SymbolDefinition, parse_and_treat_module, parse_with_source_map};
pub use read::{OperandName, OperationParser, RegionArgument, Source, parse_module, parse_operation};
pub use syntax::{Syntax, custom, format};
pub use write::{OperationPrinter, PrintOptions, Printed, RegionStyle, print, print_block, print_with};
