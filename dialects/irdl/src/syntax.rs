//! The syntax that no format can give.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, I32, Str};
use marlstone_ir::{Attribute, Result};
use marlstone_parser::{Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};

use crate::*;

/// A reference to a definition, or the name of a type or attribute in quotes.
pub(crate) const BASE: Directive = Directive {
    name: "Base",
    parse: |parser, targets| {
        for (token, &target) in [Token::AtIdentifier, Token::String].into_iter().zip(targets) {
            if parser.at(token) {
                let base = parser.parse_attribute()?;
                parser.bind_attribute(target, base);
            }
        }
        Ok(())
    },
    print: |base, printer, targets| {
        let ir = printer.ir();
        targets.iter().filter_map(|target| target.attribute(base, ir)).for_each(|base| printer.attribute(base));
    },
};

/// A body, which may be left out when it is empty.
pub(crate) const SINGLE_BLOCK_REGION: Directive = Directive {
    name: "SingleBlockRegion",
    parse: |parser, targets| {
        let body = if parser.at(Token::LeftBrace) {
            parser.parse_detached_region(&[])?
        } else {
            parser.ir_mut().create_region()
        };
        if body.is_empty(parser.ir()) {
            let location = parser.location();
            body.add_block(parser.ir_mut(), &[], location);
        }
        parser.bind_region(targets[0], body);
        Ok(())
    },
    print: |definition, printer, targets| {
        let ir = printer.ir();
        for &body in targets[0].regions(definition, ir).iter().filter(|body| body.operations(ir).next().is_some()) {
            printer.region(body, RegionStyle::FULL);
        }
    },
};

/// `(name: %constraint, ..)`. With a third target, a variadicity may come before each constraint.
pub(crate) const NAMED_VALUE_LIST: Directive = Directive {
    name: "NamedValueList",
    parse: |parser, targets| {
        let context = parser.context();
        let mut names = Vec::new();
        let mut variadicities = Vec::new();
        let constraints = parser.delimited(Delimiter::Paren, |parser| {
            names.push(marlstone_ir::StringAttribute::new(context, parser.parse_keyword()?).as_str());
            parser.expect(Token::Colon)?;
            if targets.len() > 2 {
                variadicities.push(eat_variadicity(parser).unwrap_or(Variadicity::Single));
            }
            parser.parse_operand()
        })?;
        parser.bind_operands(targets[0], &constraints);
        parser.bind_attribute(targets[1], ArrayOf::<Str>::encode(context, names));
        if let Some(&target) = targets.get(2) {
            parser.bind_attribute(target, VariadicitiesAttribute::new(context, variadicities));
        }
        Ok(())
    },
    print: |list, printer, targets| {
        let ir = printer.ir();
        let names = targets[1].attribute(list, ir).and_then(ArrayOf::<Str>::decode).unwrap_or_default();
        let variadicities = targets.get(2).and_then(|it| Variadicities::decode(it.attribute(list, ir)?));
        let mut variadicities = variadicities.map(|it| it.value()).unwrap_or_default().into_iter();
        printer.text("(");
        printer.separated(names.into_iter().zip(targets[0].values(list, ir)), |printer, (name, &constraint)| {
            printer.display(format_args!("{name}: "));
            if let Some(variadicity) = variadicities.next().filter(|&it| it != Variadicity::Single) {
                printer.display(format_args!("{} ", keyword(variadicity)));
            }
            printer.value(constraint);
        });
        printer.text(")");
    },
};

/// `{"name" = %constraint, ..}`, or nothing.
pub(crate) const ATTRIBUTES: Directive = Directive {
    print: |list, printer, targets| {
        let ir = printer.ir();
        let names = targets[1].attribute(list, ir).and_then(ArrayOf::<Str>::decode).unwrap_or_default();
        if !names.is_empty() {
            printer.text("{");
            printer.separated(names.into_iter().zip(targets[0].values(list, ir)), |printer, (name, &constraint)| {
                printer.quoted(name.as_bytes());
                printer.values_in(" = ", &[constraint], "");
            });
            printer.text("}");
        }
    },
    ..marlstone_pdl::syntax::ATTRIBUTES
};

pub(crate) fn parse_region(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    if parser.at(Token::LeftParen) {
        let arguments = parser.parse_operands_in(Delimiter::Paren)?;
        parser.add_operands_of_type(&arguments, *ConstraintType::new(context))?;
        parser.set_attribute("constrainedArguments", Attribute::unit(context));
    }
    if parser.eat_keyword("with") {
        parser.expect_keyword("size")?;
        let count = parser.parse_field(&I32::RULE)?;
        parser.set_attribute("numberOfBlocks", count);
    }
    parser.add_result(*RegionConstraintType::new(context));
    parser.parse_attributes()
}

pub(crate) fn print_region(region: RegionOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    if region.constrained_arguments(ir) {
        printer.values_in("(", region.entry_block_args(ir), ")");
    }
    if let Some(count) = region.number_of_blocks(ir) {
        printer.display(format_args!(" with size {count}"));
    }
    printer.attributes_except(region, &["constrainedArguments", "numberOfBlocks"]);
}
