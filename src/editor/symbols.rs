//! The symbols of a part, as a tree of ranges.

use std::{collections::HashMap, ops::Range};

use super::words::{self, Word, shifted};
use crate::{
    ir::{OperationDefinition, Traits},
    parser::{SymbolDefinition, Token, symbol_name_in},
};

/// A symbol or a symbol table.
#[derive(Debug)]
pub struct OutlineEntry {
    /// `@name`, or the operation's name if it has no other.
    pub label: String,
    /// Its kind, unless it could not be read.
    pub kind: Option<&'static OperationDefinition>,
    /// The whole operation.
    pub range: Range<usize>,
    /// Its name, within that.
    pub name_range: Range<usize>,
    /// The entries inside it.
    pub children: Vec<OutlineEntry>,
}

pub(super) struct Symbol {
    pub(super) range: Range<usize>,
    pub(super) name: Option<Vec<u8>>,
    pub(super) name_range: Option<Range<usize>>,
    kind: Option<&'static OperationDefinition>,
    parent: Option<usize>,
}

/// The position of a table among the symbols, or none for the file.
pub(super) type Table = Option<usize>;

pub(super) struct Symbols {
    /// By where they start, so a parent comes before its children.
    all: Vec<Symbol>,
    members: HashMap<(Table, Vec<u8>), usize>,
}

/// The token that names a symbol: `@name` in custom form, and the string after `sym_name =` in generic form.
fn find_name(text: &str, range: Range<usize>, name: &[u8]) -> Option<Range<usize>> {
    let is_generic = text[range.clone()].starts_with('"');
    let is_naming = |word: &Word| match word.token {
        Token::AtIdentifier => !is_generic,
        Token::String => text[..word.range.start].trim_end_matches([' ', '=']).ends_with("sym_name"),
        _ => false,
    };
    let mut candidates = words::within(text, range).filter(is_naming).map(|word| word.range);
    candidates.find(|range| *symbol_name_in(&text[range.clone()]) == *name)
}

impl Symbols {
    pub(super) fn new(mut recorded: Vec<SymbolDefinition>, text: &str, part_start: usize) -> Self {
        recorded.sort_by_key(|symbol| symbol.range.start);
        let mut symbols = Self { all: Vec::new(), members: HashMap::new() };
        for SymbolDefinition { range, name, kind } in recorded {
            let range = shifted(&range, part_start);
            let parent = symbols.around(range.start).next();
            let table = symbols.tables_around(range.start).next().flatten();
            if let Some(name) = &name {
                symbols.members.entry((table, name.clone())).or_insert(symbols.all.len());
            }
            let name_range = name.as_ref().and_then(|name| find_name(text, range.clone(), name));
            symbols.all.push(Symbol { range, name, name_range, kind, parent });
        }
        symbols
    }

    /// The positions of the symbols that hold an offset, innermost first.
    fn around(&self, offset: usize) -> impl Iterator<Item = usize> {
        let latest = self.all.partition_point(|symbol| symbol.range.start <= offset).checked_sub(1);
        let ancestors = std::iter::successors(latest, |&position| self.all[position].parent);
        ancestors.filter(move |&position| self.all[position].range.contains(&offset))
    }

    /// The tables in which a name at an offset is looked up, innermost first.
    pub(super) fn tables_around(&self, offset: usize) -> impl Iterator<Item = Table> {
        let is_table =
            |&position: &usize| self.all[position].kind.is_some_and(|it| it.traits.contains(Traits::SymbolTable));
        self.around(offset).filter(is_table).map(Some).chain([None])
    }

    pub(super) fn members_of(&self, table: Table) -> impl Iterator<Item = &Symbol> {
        self.members.iter().filter(move |((owner, _), _)| *owner == table).map(|(_, &position)| &self.all[position])
    }

    pub(super) fn all(&self) -> &[Symbol] {
        &self.all
    }

    /// The symbol that a word defines or refers to.
    pub(super) fn resolve(&self, text: &str, word: &Word) -> Option<&Symbol> {
        self.position_of(text, word).map(|position| &self.all[position])
    }

    fn position_of(&self, text: &str, word: &Word) -> Option<usize> {
        if !matches!(word.token, Token::AtIdentifier | Token::String) {
            return None;
        }
        let start = word.range.start;
        let defined = self.around(start).find(|&position| self.all[position].name_range == Some(word.range.clone()));
        if defined.is_some() || word.token == Token::String {
            return defined;
        }
        let name = symbol_name_in(&text[word.range.clone()]).into_owned();
        self.tables_for(text, start).into_iter().find_map(|table| self.members.get(&(table, name.clone())).copied())
    }

    /// Where a reference that starts at an offset is looked up: after `@outer::`, only in `@outer`.
    pub(super) fn tables_for(&self, text: &str, offset: usize) -> Vec<Table> {
        let mut path = Vec::new();
        if text[..offset].ends_with("::") {
            let before: Vec<Word> = words::within(text, words::line_start(text, offset)..offset).collect();
            let steps = before.rchunks_exact(3).map_while(|step| match step {
                [outer, first, second] if [first.token, second.token] == [Token::Colon; 2] => Some(outer),
                _ => None,
            });
            path.extend(steps.take_while(|outer| outer.token == Token::AtIdentifier).map(|outer| outer.range.clone()));
        }
        let mut tables: Vec<Table> = self.tables_around(offset).collect();
        for outer in path.into_iter().rev() {
            let name = symbol_name_in(&text[outer]).into_owned();
            let found = tables.iter().find_map(|&table| self.members.get(&(table, name.clone())));
            tables = found.map(|&position| Some(position)).into_iter().collect();
        }
        tables
    }

    pub(super) fn outline(&self) -> Vec<OutlineEntry> {
        let mut children: HashMap<Option<usize>, Vec<OutlineEntry>> = HashMap::new();
        let take = |children: &mut HashMap<_, Vec<OutlineEntry>>, owner| {
            children.remove(&owner).map_or_else(Vec::new, |entries| entries.into_iter().rev().collect())
        };
        for (position, symbol) in self.all.iter().enumerate().rev() {
            let label = match &symbol.name {
                Some(name) => format!("@{}", String::from_utf8_lossy(name)),
                None => symbol.kind.map_or("", |kind| kind.name).to_owned(),
            };
            let entry = OutlineEntry {
                label,
                kind: symbol.kind,
                range: symbol.range.clone(),
                name_range: symbol.name_range.clone().unwrap_or(symbol.range.start..symbol.range.start),
                children: take(&mut children, Some(position)),
            };
            children.entry(symbol.parent).or_default().push(entry);
        }
        take(&mut children, None)
    }
}
