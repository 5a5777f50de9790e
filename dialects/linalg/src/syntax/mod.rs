//! The syntax that no format can give.

mod generic;
mod named;
mod short;

pub(crate) use generic::*;
use marlstone_ir::{DictionaryAttribute, Result, Traits};
use marlstone_parser::{OperationParser, OperationPrinter, Token};
pub(crate) use named::*;
pub(crate) use short::*;

use crate::Structured;

/// `<{properties}> {attributes} ins(%a : type) outs(%b : type)`, each of them optional. Gives the number of inputs.
fn parse_operands(parser: &mut OperationParser) -> Result<usize> {
    if parser.eat(Token::Less) {
        let properties = parser.parse_attribute_as::<DictionaryAttribute>()?;
        parser.add_attributes(properties)?;
        parser.expect(Token::Greater)?;
    }
    parser.parse_attributes()?;
    let mut lists = [(Vec::new(), Vec::new()), (Vec::new(), Vec::new())];
    for (keyword, (names, types)) in ["ins", "outs"].into_iter().zip(&mut lists) {
        if parser.eat_keyword(keyword) {
            parser.expect(Token::LeftParen)?;
            *names = parser.parse_operands()?;
            parser.expect(Token::Colon)?;
            *types = parser.parse_type_list()?;
            parser.expect(Token::RightParen)?;
        }
    }
    for (names, types) in &lists {
        parser.add_operands(names, types)?;
    }
    let [inputs, outputs] = lists.map(|(names, _)| names.len());
    if parser.definition().traits.contains(Traits::OperandSegments) {
        parser.state().set_operand_segments(&[inputs as u32, outputs as u32]);
    }
    Ok(inputs)
}

fn print_operands(operation: Structured, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    for (opening, values) in [(" ins(", operation.inputs(ir)), (" outs(", operation.outputs(ir))] {
        if !values.is_empty() {
            printer.values_in(opening, values, " : ");
            printer.types_of(values);
            printer.text(")");
        }
    }
}
