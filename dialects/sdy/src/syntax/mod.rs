//! The syntax that no format can state.

pub(crate) mod manual;
pub(crate) mod rules;
pub(crate) mod shardings;

use marlstone_ir::{Result, display::Printer};
use marlstone_parser::{Parser, Token};

/// Reads `name=`, if it comes next.
fn eat_label(parser: &mut Parser, name: &str) -> Result<bool> {
    let is_there = parser.eat_keyword(name);
    if is_there {
        parser.expect(Token::Equal)?;
    }
    Ok(is_there)
}

fn expect_label(parser: &mut Parser, name: &str) -> Result<()> {
    parser.expect_keyword(name)?;
    parser.expect(Token::Equal)
}

fn print_between<'c, T>(
    printer: &mut Printer<'c>,
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
    print: impl FnMut(&mut Printer<'c>, T),
) {
    printer.text(open);
    printer.comma_separated(items, print);
    printer.text(close);
}
