//! What a field that holds an attribute accepts, and how a format writes it.

use crate::definition::{EnumerationDefinition, ParametricDefinition};
use crate::{Attribute, Context, Type};

/// A set of attributes together with the Rust value that stands for one of them.
///
/// Declarations name a kind for each attribute of an operation and each parameter of a type or attribute.
pub trait AttributeKind {
    /// What accessors return and builders take.
    type Value<'c>;

    /// The kind as data, for the verifier, the parser and the printer.
    const RULE: AttributeRule;

    /// Reads the value of an attribute that has the right form. Only [`AttributeRule::accepts`] checks bounds.
    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>>;

    /// Makes the attribute that stands for `value`.
    fn encode<'c>(context: &'c Context, value: Self::Value<'c>) -> Attribute<'c>;
}

/// An [`AttributeKind`] as data.
#[derive(Clone, Copy, Debug)]
pub struct AttributeRule {
    /// Completes the sentence "it must be ...".
    pub summary: &'static str,
    /// Whether an attribute is of this kind.
    pub accepts: fn(Attribute<'_>) -> bool,
    /// How a format writes it.
    pub spelling: Spelling,
}

/// How a format writes a field, leaving out what the field's kind already tells. More spellings may come.
#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// As in a dictionary: `4 : i32`.
    Full,
    /// Without its type, which is fixed: `4`.
    WithoutType(for<'c> fn(&'c Context) -> Type<'c>),
    /// A string, written as `@name`.
    SymbolName,
    /// A string, written bare where it is an identifier.
    Keyword,
    /// An integer, written as the name of a case: `slt`.
    #[doc(hidden)]
    Enumeration(&'static EnumerationDefinition),
    /// A dialect's attribute without its name: `<fast>`.
    #[doc(hidden)]
    Stripped(fn() -> &'static ParametricDefinition),
    /// A dialect's type without its name: `<3>`.
    #[doc(hidden)]
    StrippedType(fn() -> &'static ParametricDefinition),
    /// A dense array with elements of a fixed type: `[1, 2]`.
    DenseArray(for<'c> fn(&'c Context) -> Type<'c>),
    /// An array, written as its elements with commas between them and no brackets.
    List(&'static AttributeRule),
    /// A type.
    Type,
}
