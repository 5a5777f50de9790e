//! Renaming, which is refused where it could change what a name means.

use std::ops::Range;

use super::{names::Definition, part::Part};
use crate::{
    ir::{Context, FlatSymbolRefAttribute, Result, StringAttribute, ensure},
    parser::{self, Token},
};

/// Text to put in place of a range.
#[derive(Debug)]
pub struct Edit {
    /// What goes.
    pub range: Range<usize>,
    /// What comes.
    pub text: String,
}

pub(super) fn edits(part: &Part, text: &str, definition: &Definition, new_name: &str) -> Result<Vec<Edit>> {
    let mentions = part.mentions_of(text, definition).into_iter();
    if !definition.is_symbol {
        let spelling = checked_spelling(part, text, definition, new_name)?;
        return Ok(mentions.map(|range| Edit { range, text: spelling.clone() }).collect());
    }
    let name = checked_symbol_name(part, new_name)?;
    // They know how a name is quoted.
    let context = Context::new();
    let string = StringAttribute::new(&context, &name).to_string();
    let reference = FlatSymbolRefAttribute::new(&context, &name).to_string();
    let edit = |range: Range<usize>| {
        let spelling = if text[range.clone()].starts_with('@') { &reference } else { &string };
        Edit { range, text: spelling.clone() }
    };
    Ok(mentions.map(edit).collect())
}

fn is_one_token(spelling: &str) -> bool {
    parser::tokens(spelling).next().is_some_and(|(token, range)| token != Token::Error && range == (0..spelling.len()))
}

fn checked_spelling(part: &Part, text: &str, definition: &Definition, new_name: &str) -> Result<String> {
    let sigil = &text[definition.name.start..][..1];
    let spelling = format!("{sigil}{}", new_name.strip_prefix(sigil).unwrap_or(new_name));
    let is_alias = matches!(sigil, "#" | "!");
    ensure!(is_one_token(&spelling) && !(is_alias && spelling.contains('.')), "`{spelling}` is not a valid name");
    let overlaps = |range: &Range<usize>| range.start < definition.scope.end && definition.scope.start < range.end;
    ensure!(is_alias || !part.skipped.iter().any(overlaps), "mend the syntax error here first");
    let rivals = part.names.spelled(text, &spelling);
    ensure!(!rivals.iter().any(|rival| rival != definition && overlaps(&rival.scope)), "`{spelling}` is taken");
    Ok(spelling)
}

fn checked_symbol_name(part: &Part, new_name: &str) -> Result<Vec<u8>> {
    let bare = new_name.strip_prefix('@').unwrap_or(new_name);
    let is_quoted = bare.starts_with('"') && is_one_token(bare);
    let name = if is_quoted { parser::symbol_name_in(bare).into_owned() } else { bare.as_bytes().to_vec() };
    ensure!(!name.is_empty(), "a symbol needs a name");
    ensure!(part.symbols.all().iter().all(|symbol| symbol.name.as_ref() != Some(&name)), "`@{bare}` is taken");
    Ok(name)
}
