//! What value names stand for.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashTable, hash_table::Entry};
use marlstone_ir::{Arena, Relocation, Result, Type, Use, Value};

use super::{OperandName, OperationParser};
use crate::Token;

/// The value names of all open regions. An inner region cannot reuse a name, so one table serves them all.
#[derive(Default)]
pub(super) struct Scopes {
    /// In order of definition, so that closing a region pops its names.
    definitions: Vec<Definition>,
    /// Positions in `definitions`. Small entries keep the table of a long function in cache.
    table: HashTable<u32>,
    /// Placeholders for names used before their definition, with the first use.
    undefined: HashMap<(Box<str>, u32), (Value, OperandName)>,
    /// For a helper in a function: the names of the regions that it has closed, which must not hide the function's.
    closed: Option<Vec<Key>>,
}

struct Definition {
    key: Key,
    first: Value,
    count: u32,
}

/// A name, in a form that is quick to compare.
#[derive(Clone, Copy)]
struct Key {
    /// Its last eight bytes, which are all of most names.
    tail: u64,
    start: usize,
    length: u32,
    hash: u32,
}

impl Key {
    /// Names that differ in their last character, as `%10` to `%19` do, hash side by side, and so share a cache line.
    #[inline]
    fn of(name: OperandName, source: &str) -> Self {
        let (start, length) = (name.start, name.length);
        let (before, after) =
            source.as_bytes()[..start + length as usize].split_at(start + (length as usize).saturating_sub(8));
        let tail = match source.as_bytes()[..start + length as usize].last_chunk() {
            Some(&bytes) => u64::from_be_bytes(bytes) & u64::MAX >> (64 - 8 * after.len()),
            None => after.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)),
        };
        let mut stem = FixedState::default().hash_one(tail >> 8);
        if length > 8 {
            stem = FixedState::with_seed(stem).hash_one(&before[start..]);
        }
        Self { tail, start, length, hash: (stem as u32).wrapping_add(u32::from(tail as u8).wrapping_mul(1 << 25 | 1)) }
    }

    #[inline]
    fn is(&self, other: &Self, source: &str) -> bool {
        let text = |key: &Self| &source.as_bytes()[key.start..][..key.length as usize];
        self.tail == other.tail && self.length == other.length && (self.length <= 8 || text(self) == text(other))
    }

    /// The table reads both ends of a hash.
    #[inline]
    fn wide_hash(&self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.hash)
    }
}

impl Scopes {
    pub(super) fn depth(&self) -> usize {
        self.definitions.len()
    }

    pub(super) fn keep_closed_names(&mut self) {
        self.closed = Some(Vec::new());
    }

    pub(super) fn pop_to(&mut self, depth: usize) {
        if depth == 0 && self.table.capacity() <= 16 * self.definitions.len() {
            self.table.clear();
        } else {
            for (definition, position) in self.definitions[depth..].iter().zip(depth as u32..) {
                if let Ok(entry) = self.table.find_entry(definition.key.wide_hash(), |&other| other == position) {
                    entry.remove();
                }
            }
        }
        self.closed.iter_mut().for_each(|closed| closed.extend(self.definitions[depth..].iter().map(|it| it.key)));
        self.definitions.truncate(depth);
    }

    #[inline]
    fn find(&self, key: Key, source: &str) -> Option<&Definition> {
        let at = |position: &u32| &self.definitions[*position as usize];
        self.table.find(key.wide_hash(), |position| at(position).key.is(&key, source)).map(at)
    }

    /// The table would visit the definitions at random to grow. In their own order, each is near the last in both.
    #[cold]
    fn make_room(&mut self, more: usize) {
        self.table = HashTable::with_capacity(self.definitions.len() + more);
        let hash_of = |position: &u32| self.definitions[*position as usize].key.wide_hash();
        (0..self.definitions.len() as u32).for_each(|it| _ = self.table.insert_unique(hash_of(&it), it, hash_of));
    }

    /// Gives the earlier definition if there is one.
    #[inline]
    fn insert(&mut self, new: Definition, source: &str) -> Option<Value> {
        if self.table.len() == self.table.capacity() {
            self.make_room(self.table.len().max(64));
        }
        let at = |position: &u32| &self.definitions[*position as usize];
        let is_same = |position: &u32| at(position).key.is(&new.key, source);
        match self.table.entry(new.key.wide_hash(), is_same, |position| at(position).key.wide_hash()) {
            Entry::Occupied(entry) => return Some(at(entry.get()).first),
            Entry::Vacant(entry) => entry.insert(self.definitions.len() as u32),
        };
        self.definitions.push(new);
        None
    }
}

impl Definition {
    /// The value `number` places after the first among the results of one operation.
    #[inline]
    fn value(&self, number: u32, ir: &Arena) -> Option<Value> {
        if number == 0 {
            return Some(self.first);
        }
        let operation = self.first.defining_operation(ir).filter(|_| number < self.count)?;
        Some(operation.results(ir)[self.first.index(ir) + number as usize])
    }
}

impl<'c> OperationParser<'_, 'c> {
    /// The value that a name stands for. It may be defined later, but must have this type.
    #[inline]
    pub fn resolve(&mut self, name: OperandName, ty: Type<'c>) -> Result<Value> {
        let known = self.scopes.find(Key::of(name, self.source()), self.source());
        match known.map(|definition| definition.value(name.number, self.ir)) {
            Some(Some(value)) if value.ty(self.ir).id() == ty.id() => Ok(value),
            known => self.resolve_unusually(name, ty, known),
        }
    }

    #[cold]
    fn resolve_unusually(&mut self, name: OperandName, ty: Type<'c>, known: Option<Option<Value>>) -> Result<Value> {
        let ((text, number), location) = (self.spelling(name), self.location());
        let create = || (self.placeholders.add_argument(self.ir, ty, location), name);
        let value = match known {
            Some(Some(value)) => value,
            Some(None) => return Err(self.error_at(name.start, format_args!("`{text}` has no result {number}"))),
            None => self.scopes.undefined.entry((text.into(), number)).or_insert_with(create).0,
        };
        let actual = value.ty(self.ir);
        if actual != ty {
            let error = self.error_at(name.start, format_args!("`{text}` is used as {ty}, but it is {actual}"));
            return Err(error.with_note("it got its type here", value.location(self.ir).position()));
        }
        Ok(value)
    }

    /// Binds a name to `count` consecutive values.
    #[inline]
    pub(super) fn define(&mut self, name: OperandName, first: Value, count: u32) -> Result<()> {
        let source = self.source();
        match self.scopes.insert(Definition { key: Key::of(name, source), first, count }, source) {
            Some(earlier) => Err(self.defined_twice(name, earlier)),
            None if self.scopes.undefined.is_empty() => Ok(()),
            None => self.settle_earlier_uses(name, count),
        }
    }

    #[cold]
    fn defined_twice(&self, name: OperandName, earlier: Value) -> marlstone_ir::Diagnostic {
        let error = self.error_at(name.start, format_args!("`{}` is already defined", self.spelling(name).0));
        error.with_note("the first definition", earlier.location(self.ir).position())
    }

    /// The name has just been defined.
    fn settle_earlier_uses(&mut self, name: OperandName, count: u32) -> Result<()> {
        let (text, _) = self.spelling(name);
        for number in 0..count {
            let Some((placeholder, _)) = self.scopes.undefined.remove(&Spelling(text, number)) else { continue };
            let Some(value) = self.scopes.definitions.last().and_then(|it| it.value(number, self.ir)) else { continue };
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
        let (text, number) = self.spelling(name);
        self.scopes.undefined.contains_key(&Spelling(text, number))
    }

    pub(super) fn check_all_values_defined(&self) -> Result<()> {
        match self.scopes.undefined.iter().min_by_key(|(_, (_, first_use))| first_use.start) {
            Some(((text, _), (_, name))) => Err(self.error_at(name.start, format_args!("`{text}` is not defined"))),
            None => Ok(()),
        }
    }

    /// Whether a helper's stretch reads as it would have here: it awaits only what is defined, and redefines nothing.
    pub(super) fn can_take_names(&self, theirs: &Scopes, their_ir: &Arena) -> bool {
        let find = |key| self.scopes.find(key, self.source());
        let is_met = |&(placeholder, name): &(Value, OperandName)| {
            let value = find(Key::of(name, self.source())).and_then(|it| it.value(name.number, self.ir));
            value.is_some_and(|value| value.ty(self.ir).id() == placeholder.ty(their_ir).id())
        };
        let mut defined = theirs.definitions.iter().map(|it| it.key).chain(theirs.closed.iter().flatten().copied());
        let has_told_all = theirs.closed.is_some() || self.scopes.definitions.is_empty();
        has_told_all
            && self.scopes.undefined.is_empty()
            && theirs.undefined.values().all(is_met)
            && defined.all(|key| find(key).is_none())
    }

    /// Takes on the names of a helper whose arena has been absorbed, and whose stretch has been passed.
    pub(super) fn take_names(&mut self, theirs: Scopes, moved: Relocation) {
        let (source, is_at_end) = (self.source(), self.at(Token::RightBrace));
        for (placeholder, name) in theirs.undefined.into_values() {
            let known = self.scopes.find(Key::of(name, source), source).and_then(|it| it.value(name.number, self.ir));
            // The oldest use moves first, so that passes meet them in the order that one reader would have left.
            let uses: Vec<Use> = moved.value(placeholder).uses(self.ir).collect();
            for (it, value) in uses.into_iter().rev().zip(known.into_iter().cycle()) {
                it.operation.set_operand(self.ir, it.index, value);
            }
        }
        // Where the region ends, nothing is left to use them.
        for definition in theirs.definitions.into_iter().filter(|_| !is_at_end) {
            self.scopes.insert(Definition { first: moved.value(definition.first), ..definition }, source);
        }
    }
}

/// Looks up an undefined name without copying it.
#[derive(Hash)]
struct Spelling<'t>(&'t str, u32);

impl hashbrown::Equivalent<(Box<str>, u32)> for Spelling<'_> {
    fn equivalent(&self, (text, number): &(Box<str>, u32)) -> bool {
        (self.0, self.1) == (text, *number)
    }
}
