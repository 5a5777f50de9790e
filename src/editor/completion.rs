//! What could finish a word, to judge by its first character and by what is in scope.

use std::ops::Range;

use super::{part::Part, words};
use crate::ir::{Context, Dialect, definition::ParametricDefinition};

/// A list is cut here, and the editor asks again as the word grows.
const MOST: usize = 500;

const BUILTIN_TYPES: &[&str] = &[
    "bf16", "complex", "f16", "f32", "f64", "i1", "i16", "i32", "i64", "i8", "index", "memref", "none", "tensor",
    "tuple", "vector",
];

/// The ways to finish a word.
#[derive(Debug)]
pub struct Completions {
    /// What is typed so far, which a choice replaces.
    pub range: Range<usize>,
    /// The choices, likeliest first.
    pub items: Vec<Completion>,
    /// Whether there were too many to list.
    pub is_incomplete: bool,
}

/// One way to finish a word.
#[derive(Debug)]
pub struct Completion {
    /// The whole word.
    pub label: String,
    /// What it names.
    pub kind: CompletionKind,
    /// A value's type, or the first line of a definition or of an operation's documentation.
    pub detail: String,
}

/// What a completion names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// `arith.addi`
    Operation,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name`
    Symbol,
    /// `f32` or `!name`
    Type,
    /// `#name`
    Attribute,
}

pub(super) fn at(context: &Context, part: &Part, text: &str, offset: usize) -> Completions {
    let before = text[..offset].trim_end_matches(words::is_in_name);
    let start = before.strip_suffix(['%', '^', '@', '#', '!']).unwrap_or(before).len();
    let range = start..offset;
    let typed = &text[range.clone()];
    let line_start = words::line_start(text, offset);
    let code_end = words::within(text, line_start..offset).last().map_or(line_start, |word| word.range.end);
    let names = |kind| names_in_scope(part, text, range.clone(), kind);
    let mut items = match typed.chars().next() {
        _ if text[code_end..offset].contains("//") => Vec::new(),
        Some('%') => names(CompletionKind::Value),
        Some('^') => names(CompletionKind::Block),
        Some('@') => symbols(part, text, start),
        Some('#') => declared(context, '#', |it| it.attributes, CompletionKind::Attribute, names),
        Some('!') => declared(context, '!', |it| it.types, CompletionKind::Type, names),
        _ if words::may_start_operation(text, start) => operations(context),
        _ => BUILTIN_TYPES.iter().map(|&name| plain(name.to_owned(), CompletionKind::Type)).collect(),
    };
    // `addi` finds `arith.addi`, after whatever starts with it.
    items.retain(|item| {
        item.label.starts_with(typed) || item.kind == CompletionKind::Operation && item.label.contains(typed)
    });
    items.sort_by_key(|item| !item.label.starts_with(typed));
    let is_incomplete = items.len() > MOST;
    items.truncate(MOST);
    Completions { range, items, is_incomplete }
}

fn plain(label: String, kind: CompletionKind) -> Completion {
    Completion { label, kind, detail: String::new() }
}

/// The nearest come first. Only a block may be named before it is defined.
fn names_in_scope(part: &Part, text: &str, typed: Range<usize>, kind: CompletionKind) -> Vec<Completion> {
    let mut found = part.names.matching(text, |name| name.starts_with(&text[typed.clone()]));
    found
        .retain(|it| it.scope.contains(&typed.start) && (kind != CompletionKind::Value || it.name.start < typed.start));
    found.sort_by_key(|definition| definition.name.start.abs_diff(typed.start));
    found.truncate(MOST + 1);
    let types = part.names.types_of(&found);
    let complete = |name: &Range<usize>| {
        let detail = match kind {
            CompletionKind::Value => types[&name.start].to_owned(),
            _ => words::rest_of_line(text, name.start),
        };
        Completion { label: text[name.clone()].to_owned(), kind, detail }
    };
    found.iter().map(|definition| complete(&definition.name)).collect()
}

fn symbols(part: &Part, text: &str, start: usize) -> Vec<Completion> {
    let mut items = Vec::new();
    for symbol in part.symbols.tables_for(text, start).into_iter().flat_map(|table| part.symbols.members_of(table)) {
        let Some(name) = symbol.name_range.clone() else { continue };
        let label = format!("@{}", text[name].trim_start_matches('@'));
        items.push(Completion {
            label,
            kind: CompletionKind::Symbol,
            detail: words::rest_of_line(text, symbol.range.start),
        });
    }
    items.sort_by(|one, other| one.label.cmp(&other.label));
    items
}

/// The aliases, and then the dialects' types or attributes.
fn declared(
    context: &Context,
    sigil: char,
    list: fn(&Dialect) -> &'static [&'static ParametricDefinition],
    kind: CompletionKind,
    aliases: impl Fn(CompletionKind) -> Vec<Completion>,
) -> Vec<Completion> {
    let declared = context.dialects().flat_map(list).map(|it| plain(format!("{sigil}{}", it.name), kind));
    aliases(kind).into_iter().chain(declared).collect()
}

fn operations(context: &Context) -> Vec<Completion> {
    let mut items = Vec::new();
    for definition in context.dialects().flat_map(|dialect| dialect.operations) {
        let detail = definition.documentation.lines().next().unwrap_or_default().trim();
        let short = ["func.return", "func.call", "builtin.module"].contains(&definition.name);
        let short = definition.name.split_once('.').filter(|_| short).map(|(_, name)| name);
        for name in short.into_iter().chain([definition.name]) {
            items.push(Completion {
                label: name.to_owned(),
                kind: CompletionKind::Operation,
                detail: detail.to_owned(),
            });
        }
    }
    items
}
