//! Pass pipelines as text: `builtin.module(func.func(cse,canonicalize{top-down=false}))`.

mod token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, missing_docs)]
    grammar,
    "/pipeline/grammar.rs"
);

use lalrpop_util::ParseError;
use logos::Logos;
use marlstone_ir::{
    Context, Diagnostic, Result, bail, ensure,
    pass::{Pass, PassManager, PassOptions, did_you_mean},
};
use token::{Token, find_outside_groups};

const MAX_DEPTH: usize = 64;

enum Element<'s> {
    /// A pass's name and its options.
    Pass(&'s str, &'s str),
    /// An operation's name and the pipeline for it.
    Nested(&'s str, Vec<Element<'s>>),
}

/// Reads a pipeline of the context's passes. It is wrapped in the name of the operation that it runs on, or in `any`.
pub fn parse_pass_pipeline(context: &Context, text: &str) -> Result<PassManager> {
    let parsed = elements(text)?;
    let [Element::Nested(anchor, inner)] = parsed.as_slice() else {
        bail!("a pipeline is wrapped in the operation that it runs on, as in 'builtin.module({text})'");
    };
    let mut manager = PassManager::on(anchor);
    fill(context, &mut manager, anchor, inner)?;
    Ok(manager)
}

/// Reads a pass's options: `name=value` with spaces between. A value may stand in quotes or braces.
pub fn parse_pass_options(pass: &'static Pass, text: &str) -> Result<PassOptions> {
    let (mut options, mut rest) = (PassOptions::new(pass), unwrapped(text.trim()).trim());
    while !rest.is_empty() {
        let (setting, others) = rest.split_at(find_outside_groups(rest, char::is_whitespace).unwrap_or(rest.len()));
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        options = options.with(name, unwrapped(value))?;
        rest = others.trim_start();
    }
    Ok(options)
}

fn unwrapped(text: &str) -> &str {
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    [('{', '}'), ('"', '"'), ('\'', '\'')].iter().find_map(inside).unwrap_or(text)
}

fn elements(text: &str) -> Result<Vec<Element<'_>>> {
    let mut depth = 0_usize;
    for token in Token::lexer(text).flatten() {
        depth = (depth + usize::from(token == Token::Open)).saturating_sub(usize::from(token == Token::Close));
        ensure!(depth <= MAX_DEPTH, "the pipeline is nested more than {MAX_DEPTH} deep");
    }
    let tokens = Token::lexer(text).spanned();
    let tokens = tokens.map(|(token, span)| token.map(|token| (span.start, token, span.end)).map_err(|()| span.start));
    grammar::PipelineParser::new().parse(tokens).map_err(|error| match error {
        ParseError::UnrecognizedEof { .. } => Diagnostic::error(format_args!("the pipeline '{text}' ends too early")),
        ParseError::InvalidToken { location: at }
        | ParseError::User { error: at }
        | ParseError::UnrecognizedToken { token: (at, ..), .. }
        | ParseError::ExtraToken { token: (at, ..) } => {
            Diagnostic::error(format_args!("the pipeline cannot go on with '{}' after '{}'", &text[at..], &text[..at]))
        }
    })
}

fn fill(context: &Context, manager: &mut PassManager, anchor: &str, elements: &[Element]) -> Result<()> {
    let is_unknown =
        |(dialect, _)| context.dialect(dialect).is_some() && context.operation_definition(anchor).is_none();
    if anchor != "any" && anchor.split_once('.').is_none_or(is_unknown) {
        let names = context.dialects().flat_map(|dialect| dialect.operations).map(|operation| operation.name);
        bail!("there is no operation '{anchor}' to run passes on{}", did_you_mean(anchor, names));
    }
    elements.iter().try_for_each(|element| match element {
        Element::Pass(name, options) => parse_pass_options(context.pass(name)?, options).map(|it| _ = manager.add(it)),
        Element::Nested(anchor, inner) => fill(context, manager.nest(anchor), anchor, inner),
    })
}
