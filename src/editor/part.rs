//! One independent piece of a document, and the resolution of its names.

use std::ops::Range;

use super::{
    Problem, errors,
    names::{Definition, Names},
    symbols::Symbols,
    words::{self, Word, shifted},
};
use crate::{
    ir::{Arena, Context},
    parser::{self, Source, Token},
};

pub(super) struct Part {
    pub(super) range: Range<usize>,
    pub(super) names: Names,
    pub(super) symbols: Symbols,
    /// What was left out after syntax errors. Only some of the names in it are known.
    pub(super) skipped: Vec<Range<usize>>,
}

impl Part {
    pub(super) fn read(context: &Context, text: &str, range: Range<usize>, problems: &mut Vec<Problem>) -> Self {
        let mut ir = Arena::new(context);
        let source = Source::from(&text[range.clone()]);
        let (module, mut map) = parser::parse_with_source_map(&mut ir, source);
        let found = errors::all(*module, &mut map, &ir);
        problems.extend(errors::problems(&found, &map, context, source.text, range.start));
        Self {
            skipped: map.skipped.iter().map(|skipped| shifted(skipped, range.start)).collect(),
            symbols: Symbols::new(map.symbols, text, range.start),
            names: Names::new(map.definitions, map.regions, context, range.clone()),
            range,
        }
    }

    pub(super) fn definition_of(&self, text: &str, word: &Word) -> Option<Definition> {
        if matches!(word.token, Token::AtIdentifier | Token::String) {
            let name = self.symbols.resolve(text, word)?.name_range.clone()?;
            return Some(Definition { name, scope: self.range.clone(), is_symbol: true });
        }
        Names::choose(&self.names.spelled(text, &text[word.range.clone()]), word.range.start).cloned()
    }

    pub(super) fn mentions_of(&self, text: &str, definition: &Definition) -> Vec<Range<usize>> {
        let spelling = &text[definition.name.clone()];
        // An entry block's arguments may be named before their region.
        let reach = definition.scope.start.min(definition.name.start)..definition.scope.end;
        let words = words::within(text, reach.clone());
        if definition.is_symbol {
            let is_mention = |word: &Word| {
                self.symbols.resolve(text, word).is_some_and(|it| it.name_range == Some(definition.name.clone()))
            };
            return words.filter(is_mention).map(|word| word.range).collect();
        }
        let mut rivals = self.names.spelled(text, spelling);
        rivals.retain(|rival| rival.scope.end > reach.start && rival.scope.start < reach.end);
        let same = words.filter(|word| text[word.range.clone()] == *spelling && !words::is_result_number(text, word));
        same.map(|word| word.range).filter(|range| Names::choose(&rivals, range.start) == Some(definition)).collect()
    }
}
