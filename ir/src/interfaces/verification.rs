//! Checks that reach beyond one operation's own fields.

use crate::{Arena, Attribute, Interface, Operation, Result, SymbolTables, Type};

/// Checks the symbols that an operation names. It runs once the symbol table around it is otherwise verified.
pub struct SymbolUses(pub fn(Operation, &Arena, &mut SymbolTables) -> Result<()>);

impl Interface for SymbolUses {}

/// For a dialect: checks a discardable attribute, on any operation, whose name starts with the dialect's and a dot.
pub struct AttributeVerifier(pub fn(Operation, &Arena, &str, Attribute) -> Result<()>);

impl Interface for AttributeVerifier {}

/// For a dialect's attribute: checks the shape and element type of a ranked tensor that has it as its encoding.
pub struct TensorEncoding(pub fn(Attribute, &[i64], Type) -> Result<()>);

impl Interface for TensorEncoding {}

/// The operation's results may differ from those that its `infer` gives, as by sizes that it cannot know. Its own
/// verifier then decides which types are right.
pub struct RefinesInferredResults;

impl Interface for RefinesInferredResults {}

/// For a dialect: operations with its prefix that it does not declare are valid, in generic form.
pub struct AllowsUnknownOperations;

impl Interface for AllowsUnknownOperations {}

/// For a dialect's type: it may be the type of a `dense<..>` attribute, though it is not otherwise a shaped type.
pub struct DialectShape {
    /// Its sizes, unless its rank is unknown.
    pub shape: for<'c> fn(Type<'c>) -> Option<&'c [i64]>,
    /// The type of each element.
    pub element_type: for<'c> fn(Type<'c>) -> Type<'c>,
}

impl Interface for DialectShape {}
