//! The syntax that no format can give.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{DYNAMIC, DenseArrayAttribute, Result, kinds::I64Array};
use marlstone_parser::{Directive, Parser, Token};

/// `2x?x4`
pub(crate) const DIMENSION_LIST: Directive = Directive {
    name: "DimensionList",
    parse: |parser, targets| {
        let mut sizes = Vec::new();
        loop {
            parse_size(parser, &mut sizes)?;
            if parser.at(Token::RightParen) {
                break;
            }
            parser.expect_cross()?;
        }
        let sizes = DenseArrayAttribute::i64s(parser.context(), &sizes);
        parser.bind_attribute(targets[0], sizes);
        Ok(())
    },
    print: |grid, printer, targets| {
        let sizes = targets[0].attribute(grid, printer.ir()).and_then(I64Array::decode).unwrap_or_default();
        for (axis, &size) in sizes.iter().enumerate() {
            printer.text(if axis == 0 { "" } else { "x" });
            printer.dimension(size);
        }
    },
};

fn parse_size(parser: &mut Parser, sizes: &mut Vec<i64>) -> Result<()> {
    if parser.eat(Token::Question) {
        sizes.push(DYNAMIC);
    } else if let Some(digits) = parser.text().strip_prefix("0x") {
        // The lexer takes `0x4` for one hexadecimal number.
        sizes.extend([0, digits.parse().map_err(|_| parser.expected("a decimal size"))?]);
        parser.advance();
    } else {
        sizes.push(parser.parse_integer()?);
    }
    Ok(())
}
