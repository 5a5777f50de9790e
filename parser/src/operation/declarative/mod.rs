//! Operation formats: compiled once to steps, which the parser and the printer interpret.

mod bindings;
mod compile;
mod parse;
mod print;

pub(super) use bindings::Bindings;
use marlstone_ir::{
    Arena, Attribute, Block, Operation, Region, Result, Value,
    definition::{Arity, Field, TypePlan},
};

use super::{OperationParser, OperationPrinter, write::Short};
use crate::Token;

/// A piece of hand-written syntax that formats call as `custom<Name>($a, type($b), ref($c))`.
///
/// Both functions get one [`Target`] for each argument. The parser hands over what it reads with
/// [`OperationParser::bind_operands`] and its kin. At the start of an optional group, reading nothing means absent.
#[derive(Clone, Copy)]
pub struct Directive {
    /// What stands between `<` and `>`.
    pub name: &'static str,
    /// Reads it.
    pub parse: fn(&mut OperationParser, &[Target]) -> Result<()>,
    /// Writes it.
    pub print: fn(Operation, &mut OperationPrinter, &[Target]),
}

/// The part of an operation that a format's variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// One field.
    #[doc(hidden)]
    Field(Field),
    /// All operands.
    Operands,
    /// All results.
    Results,
    /// All regions.
    Regions,
    /// All successors.
    Successors,
    /// The attribute dictionary.
    Attributes,
}

impl Target {
    /// Its operands or results.
    #[inline]
    pub fn values<'a>(self, operation: Operation, ir: &'a Arena) -> &'a [Value] {
        match self {
            Self::Field(field) => operation.field_values(ir, field),
            Self::Operands => operation.operands(ir),
            Self::Results => operation.results(ir),
            _ => &[],
        }
    }

    /// Its attribute.
    pub fn attribute<'c>(self, operation: Operation, ir: &Arena<'c>) -> Option<Attribute<'c>> {
        match self {
            Self::Field(Field::Attribute(slot)) => operation.property(ir, slot as usize),
            _ => None,
        }
    }

    /// Its regions.
    pub fn regions<'a>(self, operation: Operation, ir: &'a Arena) -> &'a [Region] {
        match self {
            Self::Field(Field::Region(index)) => operation.region_field(ir, index as usize),
            Self::Regions => operation.regions(ir),
            _ => &[],
        }
    }

    /// Its successors.
    pub fn successors<'a>(self, operation: Operation, ir: &'a Arena) -> &'a [Block] {
        match self {
            Self::Field(Field::Successor(index)) => operation.successor_field(ir, index as usize),
            Self::Successors => operation.successors(ir),
            _ => &[],
        }
    }
}

pub(super) struct Program {
    steps: Vec<FormatStep>,
    /// The slots of the attributes that the steps write, and the dictionary therefore does not.
    spelled: Vec<usize>,
    /// The dictionary holds nothing but discardable attributes.
    spells_all_fields: bool,
    /// The format has a `prop-dict`, which leaves only discardable attributes to the dictionary.
    has_properties: bool,
    hides_operand_segments: bool,
    hides_result_segments: bool,
    type_plan: TypePlan,
    infers_results: bool,
    /// The operation has no regions, successors or segments, and its results' types follow from the text.
    is_flat: bool,
}

struct FormatStep {
    /// What the printer writes first: a space, and a literal if it fits.
    prefix: Short,
    action: Action,
}

enum Action {
    /// A keyword's token is [`Token::BareIdentifier`].
    Literal(&'static str, Token),
    Space,
    Newline,
    Dictionary {
        has_keyword: bool,
    },
    /// `<{..}>`, with the inherent attributes that the format does not spell.
    Properties,
    Attribute {
        slot: usize,
        is_qualified: bool,
        is_optional: bool,
    },
    Operands(Target, Arity),
    Types(Target, Arity),
    FunctionType(Target, Target),
    Regions(Target, Arity),
    Successors(Target, Arity),
    Custom(Directive, Vec<Target>),
    Optional(Group, Vec<FormatStep>),
    Clauses(Vec<Group>),
}

/// Steps that are printed if any anchor is present, and parsed if the first of them matches.
struct Group {
    steps: Vec<FormatStep>,
    anchors: Vec<Target>,
    /// The unit attribute that the group's presence stands for.
    flag: Option<usize>,
    /// The token that it must start with, if only one will do.
    first_token: Option<Token>,
}
