//! The dialect's types and attributes.

use marlstone_ir::Result;
use marlstone_ir::definition::Enumeration;
use marlstone_parser::{Delimiter, ParseLists, Parser, prelude::*};

types! {
    /// Stands for a set of types or attributes.
    type Constraint = "irdl.attribute" {}

    /// Stands for a set of regions.
    type RegionConstraint = "irdl.region" {}
}

enumeration! {
    /// How many values an operand or a result stands for.
    pub enum Variadicity: bare_attribute("irdl.variadicity") {
        Single as "single", Optional as "optional", Variadic as "variadic"
    }
}

attributes! {
    /// The variadicity of each operand or result.
    attribute Variadicities = "irdl.variadicity_array" {
        parameters { value: ArrayOf<Variadicity> }
        syntax: custom(parse_variadicities, print_variadicities),
    }
}

pub(crate) const CONSTRAINT: TypeConstraint = exactly("!irdl.attribute", |context| *ConstraintType::new(context));
pub(crate) const REGION_CONSTRAINT: TypeConstraint =
    exactly("!irdl.region", |context| *RegionConstraintType::new(context));

pub(crate) const KEYWORDS: [(Variadicity, &str); 3] =
    [(Variadicity::Single, "single"), (Variadicity::Optional, "optional"), (Variadicity::Variadic, "variadic")];

pub(crate) fn eat_variadicity(parser: &mut Parser) -> Option<Variadicity> {
    KEYWORDS.into_iter().find(|(_, keyword)| parser.eat_keyword(keyword)).map(|(variadicity, _)| variadicity)
}

pub(crate) fn keyword(variadicity: Variadicity) -> &'static str {
    KEYWORDS[variadicity.to_bits() as usize].1
}

fn parse_variadicities<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Option<marlstone_ir::Type<'c>>,
) -> Result<VariadicitiesAttribute<'c>> {
    let values = parser.delimited(Delimiter::Square, |parser| {
        eat_variadicity(parser).ok_or_else(|| parser.expected("a variadicity"))
    })?;
    Ok(VariadicitiesAttribute::new(parser.context(), values))
}

/// mlir-opt puts a space before each keyword, the first too.
fn print_variadicities<'c>(printer: &mut marlstone_ir::display::Printer<'c>, list: VariadicitiesAttribute<'c>) {
    printer.text("[");
    printer.comma_separated(list.value(), |printer, variadicity| {
        printer.display(format_args!(" {}", keyword(variadicity)))
    });
    printer.text("]");
}
