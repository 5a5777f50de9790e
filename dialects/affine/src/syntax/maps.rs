//! The two ways to write a map with its inputs: `#map(%i)[%n]`, and in line as `%i + symbol(%n)`.

use marlstone_ir::affine::AffineVariable;
use marlstone_ir::{AffineExpr, AffineMap, AffineMapAttribute, Result, Type, Value, ensure};
use marlstone_parser::{Delimiter, OperandName, OperationParser, OperationPrinter, ParseLists, Parser, Token};

use crate::Application;

/// Reads `(%dimensions)[%symbols]` into the operation, and gives how many there are of each.
pub(super) fn parse_inputs(parser: &mut OperationParser) -> Result<(usize, usize)> {
    let dimensions = parser.parse_operands_in(Delimiter::Paren)?;
    let symbols = parser.optionally_delimited(Delimiter::Square, |parser| parser.parse_operand())?.unwrap_or_default();
    for names in [&dimensions, &symbols] {
        parser.add_operands_of_type(names, Type::index(parser.context()))?;
    }
    Ok((dimensions.len(), symbols.len()))
}

/// As [`parse_inputs`], where their numbers must be `expected`.
pub(super) fn expect_inputs(parser: &mut OperationParser, expected: (usize, usize)) -> Result<()> {
    let found = parse_inputs(parser)?;
    ensure!(
        found == expected,
        "needs {} dimensions and {} symbols, but is given {} and {}",
        expected.0,
        expected.1,
        found.0,
        found.1
    );
    Ok(())
}

pub(super) fn print_inputs(printer: &mut OperationPrinter, operands: &[Value], dimension_count: usize) {
    let (dimensions, symbols) = operands.split_at(dimension_count);
    printer.values_in("(", dimensions, ")");
    if !symbols.is_empty() {
        printer.values_in("[", symbols, "]");
    }
}

/// A map that is written in line. Its inputs are numbered in the order that they first appear.
#[derive(Default)]
pub(super) struct InlineMap {
    pub dimensions: Vec<OperandName>,
    pub symbols: Vec<OperandName>,
    pub results: Vec<AffineExpr>,
}

impl InlineMap {
    /// Reads expressions in brackets.
    pub(super) fn parse(parser: &mut OperationParser, delimiter: Delimiter) -> Result<Self> {
        let mut map = Self::default();
        parser.delimited(delimiter, |parser| map.parse_result(parser))?;
        Ok(map)
    }

    pub(super) fn parse_result(&mut self, parser: &mut OperationParser) -> Result<()> {
        let result = parser.parse_affine_expr(&mut |parser| self.parse_variable(parser))?;
        self.results.push(result);
        Ok(())
    }

    fn parse_variable(&mut self, parser: &mut Parser) -> Result<Option<AffineExpr>> {
        let is_symbol = parser.eat_keyword("symbol");
        if is_symbol {
            parser.expect(Token::LeftParen)?;
        } else if !parser.at(Token::ValueIdentifier) {
            return Ok(None);
        }
        let name = parser.parse_operand()?;
        if is_symbol {
            parser.expect(Token::RightParen)?;
        }
        let position = |names: &[_]| names.iter().position(|&known| parser.spelling(known) == parser.spelling(name));
        Ok(Some(match (position(&self.dimensions), position(&self.symbols)) {
            (Some(position), _) => AffineExpr::dimension(position),
            (_, Some(position)) => AffineExpr::symbol(position),
            _ if is_symbol => {
                self.symbols.push(name);
                AffineExpr::symbol(self.symbols.len() - 1)
            }
            _ => {
                self.dimensions.push(name);
                AffineExpr::dimension(self.dimensions.len() - 1)
            }
        }))
    }

    /// Appends the inputs to the operation, and sets the attribute `name` to the map.
    pub(super) fn add(self, parser: &mut OperationParser, name: &str) -> Result<()> {
        for names in [&self.dimensions, &self.symbols] {
            parser.add_operands_of_type(names, Type::index(parser.context()))?;
        }
        let map = AffineMap::new(self.dimensions.len(), self.symbols.len(), self.results);
        parser.set_attribute(name, AffineMapAttribute::new(parser.context(), map));
        Ok(())
    }
}

/// Writes the results in line, with commas between them.
pub(super) fn print_inline(printer: &mut OperationPrinter, application: Application) {
    let (dimensions, symbols) = application.dimensions_and_symbols();
    printer.separated(application.map.results(), |printer, result| {
        let written = result.write_with_names(printer, |printer, variable| {
            match variable {
                AffineVariable::Dimension(position) => printer.value(dimensions[position]),
                AffineVariable::Symbol(position) => printer.values_in("symbol(", &[symbols[position]], ")"),
            }
            Ok(())
        });
        written.expect("a printer writes to memory");
    });
}
