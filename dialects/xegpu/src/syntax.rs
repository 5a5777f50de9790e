//! The pieces that formats call.

use marlstone_parser::{Directive, Token};
use marlstone_support::DYNAMIC_INDEX_LIST;

/// `[%i, 4]`, or nothing.
pub(crate) const OPTIONAL_OFFSETS: Directive = Directive {
    name: "OptionalOffsets",
    parse: |parser, targets| {
        if parser.at(Token::LeftSquare) { (DYNAMIC_INDEX_LIST.parse)(parser, targets) } else { Ok(()) }
    },
    print: |operation, printer, targets| {
        if targets[1].attribute(operation, printer.ir()).is_some() {
            (DYNAMIC_INDEX_LIST.print)(operation, printer, targets);
        }
    },
};
