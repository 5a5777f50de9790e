//! The syntax that no format can give.

use marlstone_ir::Result;
use marlstone_parser::{
    Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, RegionArgument, RegionStyle, Token,
};

use crate::{AsyncValue, ExecuteOperation, TokenType, types::payload};

/// An `!async.value`, which may be shortened to `<f32>`.
pub(crate) const SHORT_VALUE: Directive = Directive {
    name: "ShortValue",
    parse: |parser, targets| {
        let ty = parser.parse_value::<AsyncValue>()?;
        parser.bind_types(targets[0], &[*ty]);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        for ty in targets[0].values(operation, ir).iter().filter_map(|value| payload(value.ty(ir))) {
            printer.text("<");
            printer.ty(ty);
            printer.text(">");
        }
    },
};

/// The type of what is awaited, from which that of the result follows.
pub(crate) const AWAIT_RESULT_TYPE: Directive = Directive {
    name: "AwaitResultType",
    parse: |parser, targets| {
        let ty = parser.parse_type()?;
        parser.bind_types(targets[0], &[ty]);
        parser.bind_types(targets[1], payload(ty).as_slice());
        Ok(())
    },
    print: |operation, printer, targets| printer.types_of(targets[0].values(operation, printer.ir())),
};

pub(crate) fn parse_execute(parser: &mut OperationParser) -> Result<()> {
    let token = *TokenType::new(parser.context());
    let dependencies =
        parser.optionally_delimited(Delimiter::Square, |parser| parser.parse_operand())?.unwrap_or_default();
    parser.add_operands_of_type(&dependencies, token)?;
    parser.end_operand_field();
    let arguments = parser.optionally_delimited(Delimiter::Paren, |parser| {
        let operand = parser.parse_operand()?;
        parser.expect_keyword("as")?;
        let name = parser.parse_value_name()?;
        parser.expect(Token::Colon)?;
        let ty = parser.parse_type()?;
        parser.add_operand(operand, ty)?;
        let Some(inner) = payload(ty) else { marlstone_ir::bail!("cannot unwrap {ty}, which is no !async.value") };
        Ok(RegionArgument::new(name, inner))
    })?;
    parser.end_operand_field();
    let results = parser.parse_optional_arrow_types()?;
    parser.add_result(token);
    parser.add_results(&results);
    parser.parse_attributes_with_keyword()?;
    marlstone_support::syntax::parse_body(parser, &arguments.unwrap_or_default())
}

pub(crate) fn print_execute(execute: ExecuteOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (operands, body) = (execute.body_operands(ir), execute.body_region(ir));
    if !execute.dependencies(ir).is_empty() {
        printer.values_in(" [", execute.dependencies(ir), "]");
    }
    if !operands.is_empty() {
        printer.text(" (");
        printer.separated(operands.iter().zip(body.arguments(ir)), |printer, (&operand, &argument)| {
            printer.value(operand);
            printer.values_in(" as ", &[argument], ": ");
            printer.ty(operand.ty(ir));
        });
        printer.text(")");
    }
    printer.optional_arrow_type_list(execute.body_results(ir).iter().map(|result| result.ty(ir)));
    printer.attributes_with_keyword_except(execute, &["operandSegmentSizes"]);
    printer.text(" ");
    printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
}
