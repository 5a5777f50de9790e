//! What value names stand for.

use hashbrown::HashMap;
use marlstone_ir::{Arena, Region, Relocation, Result, Type, Use, Value};

use super::{
    OperandName, OperationParser, RegionArgument,
    names::{Key, NameTable},
};

/// The value names of all open regions.
#[derive(Default)]
pub(super) struct Scopes {
    defined: NameTable,
    /// Placeholders for names used before their definition, with the first use.
    undefined: HashMap<(Box<str>, u32), (Value, OperandName)>,
    /// Placeholders whose names have been defined, each with its value.
    settled: Vec<(Value, Value)>,
    /// For a helper in a function: the names of the regions that it has closed, which must not hide the function's.
    closed: Option<Vec<Key>>,
}

impl Scopes {
    pub(super) fn depth(&self) -> usize {
        self.defined.definitions().len()
    }

    /// Whether every name so far was defined before its uses, in a region that is closed.
    pub(super) fn is_untouched(&self) -> bool {
        self.depth() == 0 && self.undefined.is_empty() && self.settled.is_empty()
    }

    pub(super) fn keep_closed_names(&mut self) {
        self.closed = Some(Vec::new());
    }

    pub(super) fn forget_uses_since(&mut self, offset: usize) {
        self.undefined.retain(|_, (_, first_use)| first_use.start < offset);
    }

    pub(super) fn pop_to(&mut self, depth: usize) {
        if let Some(closed) = &mut self.closed {
            closed.extend(self.defined.definitions()[depth..].iter().map(|it| it.key));
        }
        self.defined.truncate(depth);
    }
}

impl<'c> OperationParser<'_, 'c> {
    /// The value that a name stands for. It may be defined later, but must have this type.
    #[inline]
    pub fn resolve(&mut self, name: OperandName, ty: Type<'c>) -> Result<Value> {
        let known = self.scopes.defined.find(Key::of(name, self.source()), self.source());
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
        let key = Key::of(name, self.source());
        if let Some(earlier) = self.scopes.defined.find(key, self.source()) {
            return Err(self.defined_twice(name, earlier.first));
        }
        self.scopes.defined.push(key, first, count);
        if self.map.is_some() {
            self.record_values(name, first, count);
        }
        if self.scopes.undefined.is_empty() { Ok(()) } else { self.settle_earlier_uses(name, count) }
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
            let Some(value) = self.scopes.defined.definitions().last().and_then(|it| it.value(number, self.ir)) else {
                continue;
            };
            let (defined, used) = (value.ty(self.ir), placeholder.ty(self.ir));
            if defined != used {
                let error =
                    self.error_at(name.start, format_args!("`{text}` is defined as {defined}, but was used as {used}"));
                return Err(error.with_note("the earlier use", placeholder.location(self.ir).position()));
            }
            placeholder.replace_all_uses_with(self.ir, value);
            self.scopes.settled.push((placeholder, value));
        }
        Ok(())
    }

    /// An operation is created after its regions, so one that names a value inside them still has the placeholder.
    fn settle(&mut self, placeholder: Value, value: Value) {
        if placeholder.uses(self.ir).next().is_some() {
            placeholder.replace_all_uses_with(self.ir, value);
        }
    }

    pub(super) fn settle_placeholders(&mut self) {
        std::mem::take(&mut self.scopes.settled)
            .into_iter()
            .for_each(|(placeholder, value)| self.settle(placeholder, value));
    }

    /// Reads a region that sees no name from outside, so that it may define any of them again, and appends it.
    pub fn parse_isolated_region(&mut self, arguments: &[RegionArgument<'c>]) -> Result<Region> {
        let outer = std::mem::take(&mut self.scopes);
        let region = self.parse_region(arguments).and_then(|region| self.check_all_values_defined().map(|()| region));
        let inner = std::mem::replace(&mut self.scopes, outer);
        self.scopes.settled.extend(inner.settled);
        region
    }

    /// Whether a use of the name still waits for its definition.
    pub(super) fn is_awaited(&self, name: OperandName) -> bool {
        let (text, number) = self.spelling(name);
        self.scopes.undefined.contains_key(&Spelling(text, number))
    }

    pub(super) fn check_all_values_defined(&self) -> Result<()> {
        self.check_values_defined_since(0)
    }

    pub(super) fn check_values_defined_since(&self, offset: usize) -> Result<()> {
        let awaited = self.scopes.undefined.iter().filter(|(_, (_, first_use))| first_use.start >= offset);
        match awaited.min_by_key(|(_, (_, first_use))| first_use.start) {
            Some(((text, _), (_, name))) => Err(self.error_at(name.start, format_args!("`{text}` is not defined"))),
            None => Ok(()),
        }
    }

    /// Whether a helper's stretch reads as it would have here: it awaits only what is defined, and redefines nothing.
    pub(super) fn can_take_names(&self, theirs: &Scopes, their_ir: &Arena) -> bool {
        let find = |key| self.scopes.defined.find(key, self.source());
        let is_met = |&(placeholder, name): &(Value, OperandName)| {
            let value = find(Key::of(name, self.source())).and_then(|it| it.value(name.number, self.ir));
            value.is_some_and(|value| value.ty(self.ir).id() == placeholder.ty(their_ir).id())
        };
        let mut defined =
            theirs.defined.definitions().iter().map(|it| it.key).chain(theirs.closed.iter().flatten().copied());
        let has_told_all = theirs.closed.is_some() || self.scopes.depth() == 0;
        has_told_all
            && self.scopes.undefined.is_empty()
            && theirs.undefined.values().all(is_met)
            && defined.all(|key| find(key).is_none())
    }

    /// Takes on the names of a helper whose arena has been absorbed, and whose stretch has been passed.
    pub(super) fn take_names(&mut self, theirs: Scopes, moved: Relocation) {
        let source = self.source();
        for (placeholder, name) in theirs.undefined.into_values() {
            let known =
                self.scopes.defined.find(Key::of(name, source), source).and_then(|it| it.value(name.number, self.ir));
            // The oldest use moves first, so that passes meet them in the order that one reader would have left.
            let uses: Vec<Use> = moved.value(placeholder).uses(self.ir).collect();
            for (it, value) in uses.into_iter().rev().zip(known.into_iter().cycle()) {
                it.operation.set_operand(self.ir, it.index, value);
            }
        }
        theirs
            .settled
            .into_iter()
            .for_each(|(placeholder, value)| self.settle(moved.value(placeholder), moved.value(value)));
        for definition in theirs.defined.definitions() {
            self.scopes.defined.push(definition.key, moved.value(definition.first), definition.count);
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
