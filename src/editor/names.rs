//! The values, blocks and aliases of a part. A use belongs to the innermost definition whose scope holds it.

use std::{collections::HashMap, ops::Range};

use super::words::shifted;
use crate::{
    ir::{Context, Type, TypeId},
    parser::NameDefinition,
};

/// A definition, and the text that could mention it.
#[derive(Clone, PartialEq)]
pub(super) struct Definition {
    pub(super) name: Range<usize>,
    pub(super) scope: Range<usize>,
    pub(super) is_symbol: bool,
}

pub(super) struct Names {
    /// As the parser recorded them, so relative to the part.
    definitions: Vec<NameDefinition>,
    region_ends: HashMap<usize, usize>,
    /// The context that the ids came from is gone.
    types: HashMap<TypeId, String>,
    part: Range<usize>,
}

impl Names {
    pub(super) fn new(
        definitions: Vec<NameDefinition>,
        regions: Vec<Range<usize>>,
        context: &Context,
        part: Range<usize>,
    ) -> Self {
        let mut types = HashMap::new();
        let mut previous = None;
        for id in definitions.iter().filter_map(|it| it.ty).filter(|&id| previous.replace(id) != Some(id)) {
            types.entry(id).or_insert_with(|| Type::from_id(context, id).to_string());
        }
        let region_ends = regions.into_iter().map(|region| (region.start, region.end)).collect();
        Self { definitions, region_ends, types, part }
    }

    fn name(&self, recorded: &NameDefinition) -> Range<usize> {
        shifted(&recorded.name, self.part.start)
    }

    fn placed(&self, recorded: &NameDefinition) -> Definition {
        let region = recorded.scope.and_then(|start| Some(start..*self.region_ends.get(&start)?));
        let scope = region.map_or(self.part.clone(), |region| shifted(&region, self.part.start));
        Definition { name: self.name(recorded), scope, is_symbol: false }
    }

    /// Every definition whose name passes a test, in the order in which they were read.
    pub(super) fn matching(&self, text: &str, fits: impl Fn(&str) -> bool) -> Vec<Definition> {
        let found = self.definitions.iter().filter(|recorded| fits(&text[self.name(recorded)]));
        found.map(|recorded| self.placed(recorded)).collect()
    }

    pub(super) fn spelled(&self, text: &str, spelling: &str) -> Vec<Definition> {
        self.matching(text, |name| name == spelling)
    }

    /// Which of the definitions of one spelling a mention at an offset means.
    pub(super) fn choose(rivals: &[Definition], offset: usize) -> Option<&Definition> {
        let itself = rivals.iter().find(|rival| rival.name.start == offset);
        itself.or_else(|| rivals.iter().filter(|rival| rival.scope.contains(&offset)).min_by_key(|it| it.scope.len()))
    }

    /// The type of each value among some definitions, by where its name starts.
    pub(super) fn types_of(&self, definitions: &[Definition]) -> HashMap<usize, &str> {
        let mut types: HashMap<usize, &str> = definitions.iter().map(|it| (it.name.start, "")).collect();
        for recorded in &self.definitions {
            if let (Some(slot), Some(id)) = (types.get_mut(&self.name(recorded).start), recorded.ty) {
                *slot = &self.types[&id];
            }
        }
        types
    }
}
