//! What value names and block labels stand for.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::{HashMap, HashTable, hash_table::Entry};
use marlstone_ir::{Arena, Block, Result, Type, Value};

use super::{OperandName, OperationParser};
use crate::Token;

/// The value names of all open regions. An inner region cannot reuse a name, so one table serves them all.
#[derive(Default)]
pub(super) struct Scopes<'s> {
    /// In order of definition, so that closing a region pops its names.
    definitions: Vec<Definition<'s>>,
    /// Positions in `definitions`. Small entries keep the table of a long function in cache.
    table: HashTable<u32>,
    hasher: RandomState,
    /// Placeholders for names used before their definition, with the first use.
    undefined: HashMap<(&'s str, u32), (Value, usize)>,
}

struct Definition<'s> {
    name: &'s str,
    first: Value,
    count: u32,
    hash: u32,
}

/// The table reads both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Names that differ in their last character, as `%10` to `%19` do, land side by side, and so share a cache line.
#[inline]
fn hash_of(hasher: &RandomState, name: &str) -> u32 {
    let (&last, stem) = name.as_bytes().split_last().unwrap_or((&0, &[]));
    let mut state = hasher.build_hasher();
    state.write(stem);
    (state.finish() as u32).wrapping_add(u32::from(last).wrapping_mul(1 << 25 | 1))
}

impl Scopes<'_> {
    pub(super) fn depth(&self) -> usize {
        self.definitions.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.definitions.is_empty() && self.undefined.is_empty()
    }

    pub(super) fn pop_to(&mut self, depth: usize) {
        if depth == 0 && self.table.capacity() <= 16 * self.definitions.len() {
            self.table.clear();
        } else {
            for (definition, position) in self.definitions[depth..].iter().zip(depth as u32..) {
                if let Ok(entry) = self.table.find_entry(widen(definition.hash), |&other| other == position) {
                    entry.remove();
                }
            }
        }
        self.definitions.truncate(depth);
    }

    #[inline]
    fn find(&self, name: &str) -> Option<&Definition<'_>> {
        let hash = widen(hash_of(&self.hasher, name));
        let &position = self.table.find(hash, |&position| self.definitions[position as usize].name == name)?;
        Some(&self.definitions[position as usize])
    }
}

/// The value `number` places after `first` among the results of one operation.
#[inline]
fn sibling(first: Value, number: u32, ir: &Arena) -> Value {
    match first.defining_operation(ir).filter(|_| number > 0) {
        Some(operation) => operation.results(ir)[first.index(ir) + number as usize],
        None => first,
    }
}

impl<'c> OperationParser<'_, 'c> {
    /// The value that a name stands for. It may be defined later, but must have this type.
    pub fn resolve(&mut self, name: OperandName, ty: Type<'c>) -> Result<Value> {
        let (text, number) = self.spelling(name);
        let value = match self.scopes.find(text) {
            Some(definition) if number == 0 => definition.first,
            Some(definition) if number < definition.count => sibling(definition.first, number, self.ir),
            Some(_) => return Err(self.error_at(name.start, format_args!("`{text}` has no result {number}"))),
            None => self.placeholder(name, ty),
        };
        let actual = value.ty(self.ir);
        if actual != ty {
            let error = self.error_at(name.start, format_args!("`{text}` is used as {ty}, but it is {actual}"));
            return Err(error.with_note("it got its type here", value.location(self.ir).position()));
        }
        Ok(value)
    }

    #[cold]
    fn placeholder(&mut self, name: OperandName, ty: Type<'c>) -> Value {
        let (key, location) = (self.spelling(name), self.location());
        let create = || (self.placeholders.add_argument(self.ir, ty, location), name.start);
        self.scopes.undefined.entry(key).or_insert_with(create).0
    }

    /// Binds a name to `count` consecutive values.
    pub(super) fn define(&mut self, name: OperandName, first: Value, count: u32) -> Result<()> {
        let (text, _) = self.spelling(name);
        let Scopes { definitions, table, hasher, .. } = &mut self.scopes;
        let hash = hash_of(hasher, text);
        let at = |position: &u32| &definitions[*position as usize];
        match table.entry(widen(hash), |position| at(position).name == text, |position| widen(at(position).hash)) {
            Entry::Vacant(entry) => _ = entry.insert(definitions.len() as u32),
            Entry::Occupied(entry) => {
                let earlier = at(entry.get()).first.location(self.ir).position();
                let error = self.error_at(name.start, format_args!("`{text}` is already defined"));
                return Err(error.with_note("the first definition", earlier));
            }
        }
        definitions.push(Definition { name: text, first, count, hash });
        if self.scopes.undefined.is_empty() {
            return Ok(());
        }
        for number in 0..count {
            let Some((placeholder, _)) = self.scopes.undefined.remove(&(text, number)) else { continue };
            let value = sibling(first, number, self.ir);
            let (defined, used) = (value.ty(self.ir), placeholder.ty(self.ir));
            if defined != used {
                let error =
                    self.error_at(name.start, format_args!("`{text}` is defined as {defined}, but was used as {used}"));
                return Err(error.with_note("the earlier use", placeholder.location(self.ir).position()));
            }
            placeholder.replace_all_uses_with(self.ir, value);
        }
        Ok(())
    }

    /// Whether a use of the name still waits for its definition.
    pub(super) fn is_awaited(&self, name: OperandName) -> bool {
        self.scopes.undefined.contains_key(&self.spelling(name))
    }

    pub(super) fn check_all_values_defined(&self) -> Result<()> {
        match self.scopes.undefined.iter().min_by_key(|(_, (_, offset))| offset) {
            Some(((name, _), &(_, offset))) => Err(self.error_at(offset, format_args!("`{name}` is not defined"))),
            None => Ok(()),
        }
    }

    /// Reads a block's label, which may be defined later in the region.
    pub fn parse_block_reference(&mut self) -> Result<Block> {
        let (name, offset) = (self.text(), self.offset());
        self.expect(Token::BlockIdentifier)?;
        let labels = self.labels.last_mut().expect("the file's own scope stays open");
        Ok(labels
            .0
            .entry(name)
            .or_insert_with(|| Label { block: self.ir.create_block(), first_use: Some(offset) })
            .block)
    }

    /// Reads the label that starts a block.
    pub(super) fn parse_block_definition(&mut self) -> Result<Block> {
        let (name, offset) = (self.text(), self.offset());
        let block = self.parse_block_reference()?;
        match self.labels.last_mut().and_then(|labels| labels.0.get_mut(name)?.first_use.take()) {
            Some(_) => Ok(block),
            None => Err(self.error_at(offset, format_args!("`{name}` is already defined"))),
        }
    }

    pub(super) fn close_labels(&mut self) -> Result<()> {
        let labels = self.labels.pop().unwrap_or_default();
        match labels.0.iter().filter_map(|(name, label)| Some((label.first_use?, name))).min() {
            Some((offset, name)) => Err(self.error_at(offset, format_args!("`{name}` is not a block of this region"))),
            None => Ok(()),
        }
    }
}

/// The labels of one region.
#[derive(Default)]
pub(super) struct Labels<'s>(HashMap<&'s str, Label>);

impl Labels<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

struct Label {
    block: Block,
    /// Present until the block is defined.
    first_use: Option<usize>,
}
