//! Tests of the parser's public API, a module a topic.

mod aliases;
mod attributes;
mod declarations;
mod limits;
mod types;

use marlstone_ir::{Context, Result};
use marlstone_parser::{Parser, Token};

fn context() -> Context {
    let context = Context::new();
    context.set_allows_unregistered_dialects(true);
    context.register(&declarations::DEMO);
    context
}

/// Reads alias definitions, then one attribute or type, then any metadata.
fn read<'c>(context: &'c Context, source: &str) -> Result<marlstone_ir::Attribute<'c>> {
    let mut parser = Parser::new(context, source, "test.mlir");
    while matches!(parser.token(), Token::HashIdentifier | Token::BangIdentifier) && parser.peek() == Token::Equal {
        parser.parse_alias_definition()?;
    }
    let attribute = parser.parse_attribute()?;
    if parser.at(Token::MetadataBegin) {
        parser.parse_file_metadata()?;
    }
    parser.expect(Token::End)?;
    Ok(attribute)
}

/// Each line is `input => output`, or a text that prints as itself. The output must also read back as itself.
#[track_caller]
fn check(cases: &str) {
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (input, output) = case.split_once(" => ").unwrap_or((case, case));
        for source in [input, output] {
            let printed = read(&context(), source).map(|attribute| attribute.to_string());
            assert_eq!(printed.as_deref(), Ok(output), "{source}");
        }
    }
}

/// Each line is `input => part of the message`.
#[track_caller]
fn check_refused(cases: &str) {
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (input, message) = case.split_once(" => ").unwrap();
        let error = read(&context(), input).expect_err(input);
        assert!(error.message().contains(message) && error.position().is_some(), "{input}: {error}");
    }
}
