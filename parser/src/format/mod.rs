//! MLIR's declarative assembly formats: the strings that describe a syntax for both parsing and printing.

mod element;
mod spacing;
mod token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, missing_docs)]
    grammar,
    "/format/grammar.rs"
);

pub(crate) use element::{Element, parse_format};
pub(crate) use spacing::Spacing;
