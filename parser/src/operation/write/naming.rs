//! Choosing names as mlir-opt does. They depend on the whole tree, so they are chosen before it is printed.

use std::{
    fmt::{Display, Write},
    hash::BuildHasher,
};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use marlstone_ir::{Arena, Operation, OperationRange, Region, Traits, Value, interfaces::ArgumentNames};

use super::names::{Name, Names};
use crate::operation::syntax::Compiled;

/// Where naming has got to in a region. Each region nested in it goes on from its end.
#[derive(Clone, Copy, Default, PartialEq)]
struct Counters {
    number: u32,
    argument: u32,
    suffix: u32,
    stems: u32,
}

/// What a [`Namer`] works in. It keeps its room from one function to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pending: Vec<(Region, Counters)>,
    nested: Vec<Region>,
    /// The suggestions taken as they were, in the current region and those around it, with their hashes.
    stems: Vec<(Name, u64)>,
    positions: HashTable<u32>,
    hasher: RandomState,
    /// Those that clashed, by the suffix that they got. No two have the same, so they cannot clash with each other.
    suffixed: Vec<Name>,
    /// Whether any stem ends as if it had a suffix.
    has_numbered_stem: bool,
}

pub(super) struct Namer<'a> {
    ir: &'a Arena<'a>,
    is_generic: bool,
    names: &'a Names,
    spellings: &'a mut String,
    scratch: &'a mut Scratch,
    next: Counters,
}

impl<'a> Namer<'a> {
    pub(super) fn new(
        ir: &'a Arena<'a>,
        is_generic: bool,
        names: &'a Names,
        spellings: &'a mut String,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self { ir, is_generic, names, spellings, scratch, next: Counters::default() }
    }

    /// Names all in `root`. If `may_defer`, that leaves out the isolated operations whose names start afresh.
    pub(super) fn name_tree(mut self, root: Operation, may_defer: bool) {
        let ir = self.ir;
        self.name_results(root);
        self.scratch.pending.extend(root.regions(ir).iter().map(|&region| (region, self.next)));
        while let Some((region, counters)) = self.scratch.pending.pop() {
            if !self.is_generic {
                self.return_to(counters);
            }
            self.name_region(region);
            let defers = may_defer && !self.is_generic && self.next == Counters::default();
            let is_isolated = |region: Region| {
                region.parent_operation(ir).is_some_and(|owner| owner.has(ir, Traits::IsolatedFromAbove))
            };
            let nested = self.scratch.nested.drain(..).filter(|&region| !(defers && is_isolated(region)));
            self.scratch.pending.extend(nested.map(|region| (region, self.next)));
        }
        self.return_to(Counters::default());
        self.scratch.has_numbered_stem = false;
    }

    fn return_to(&mut self, counters: Counters) {
        let Scratch { stems, positions, suffixed, .. } = &mut *self.scratch;
        for ((_, hash), position) in stems.drain(counters.stems as usize..).zip(counters.stems..) {
            if let Ok(found) = positions.find_entry(hash, |&other| other == position) {
                found.remove();
            }
        }
        suffixed.truncate(counters.suffix as usize);
        self.next = counters;
    }

    /// Names what the region itself defines, and notes the regions nested in it.
    fn name_region(&mut self, region: Region) {
        let ir = self.ir;
        if let Some(owner) = region.parent_operation(ir).filter(|_| !self.is_generic)
            && let Some(ArgumentNames(suggest)) = Compiled::of(owner.definition(ir)).argument_names
        {
            suggest(owner, region, ir, &mut |value, name| self.suggest(value, name));
        }
        for (block, number) in region.blocks(ir).zip(0..) {
            self.names.set_block(block, number);
            for &argument in block.arguments(ir).iter().filter(|&&it| self.names.of_value(it) == Name::NONE) {
                let name = match number {
                    0 => Name::numbered("%arg", take(&mut self.next.argument), self.spellings),
                    _ => self.next_number(),
                };
                self.names.set_value(argument, name);
            }
            for operation in OperationRange::new(block.first_operation(ir), None).operations(ir) {
                self.name_results(operation);
                operation.regions(ir).iter().for_each(|&nested| self.scratch.nested.push(nested));
            }
        }
    }

    #[inline(always)]
    fn next_number(&mut self) -> Name {
        Name::numbered("%", take(&mut self.next.number), self.spellings)
    }

    #[inline(always)]
    fn name_results(&mut self, operation: Operation) {
        let results = operation.results(self.ir);
        let Some(&first) = results.first() else { return };
        if !self.is_generic
            && let Some(names) = Compiled::of(operation.definition(self.ir)).result_names
        {
            names.apply(operation, self.ir, &mut |value, name| self.suggest(value, name));
        }
        if self.names.of_value(first) == Name::NONE {
            self.names.set_value(first, self.next_number());
        }
        if results.len() > 1 {
            self.form_groups(results);
        }
    }

    /// A result without a name of its own joins the group of the one before it.
    #[inline(never)]
    fn form_groups(&mut self, mut results: &[Value]) {
        while let [leader, rest @ ..] = results {
            let followers = rest.iter().take_while(|&&it| self.names.of_value(it) == Name::NONE).count();
            if followers > 0 {
                let stem = self.names.of_value(*leader).with_text(self.spellings, |it| it.escape_ascii().to_string());
                for (member, &value) in results[..=followers].iter().enumerate() {
                    let start = self.spellings.len();
                    self.spellings.extend([&stem, "#", itoa::Buffer::new().format(member)]);
                    self.names.set_value(value, Name::take(self.spellings, start));
                }
            }
            results = &rest[followers..];
        }
    }

    fn suggest(&mut self, value: Value, suggestion: &dyn Display) {
        let start = self.spellings.len();
        self.spellings.push('%');
        _ = write!(self.spellings, "{suggestion}");
        let name = if self.spellings.len() == start + 1 {
            self.spellings.truncate(start);
            self.next_number()
        } else {
            sanitise(self.spellings, start + 1);
            self.take_stem(start).unwrap_or_else(|| self.take_with_suffix(start))
        };
        self.names.set_value(value, name);
    }

    /// Takes the name that the spellings end in, if it is free.
    fn take_stem(&mut self, start: usize) -> Option<Name> {
        let candidate = &self.spellings[start..];
        let hash = self.hash_if_no_stem(candidate)?;
        let (front, digits) = candidate.split_at(candidate.trim_end_matches(|it: char| it.is_ascii_digit()).len());
        if let Ok(number) = digits.parse::<u32>() {
            let suffixed = self.scratch.suffixed.get(number as usize);
            // Arguments are in no list, so a name that could be one's is always given a suffix.
            if front == "%arg" || suffixed.is_some_and(|&name| self.is_spelled(name, candidate)) {
                return None;
            }
            self.scratch.has_numbered_stem |= front.ends_with('_');
        }
        let (name, Scratch { stems, positions, .. }) = (Name::take(self.spellings, start), &mut *self.scratch);
        stems.push((name, hash));
        positions.insert_unique(hash, take(&mut self.next.stems), |&position| stems[position as usize].1);
        Some(name)
    }

    fn take_with_suffix(&mut self, start: usize) -> Name {
        self.spellings.push('_');
        let stem_end = self.spellings.len();
        loop {
            self.spellings.push_str(itoa::Buffer::new().format(take(&mut self.next.suffix)));
            if !self.scratch.has_numbered_stem || self.hash_if_no_stem(&self.spellings[start..]).is_some() {
                let name = Name::take(self.spellings, start);
                self.scratch.suffixed.push(name);
                return name;
            }
            self.scratch.suffixed.push(Name::NONE);
            self.spellings.truncate(stem_end);
        }
    }

    #[inline]
    fn hash_if_no_stem(&self, candidate: &str) -> Option<u64> {
        let hash = self.scratch.hasher.hash_one(candidate.as_bytes());
        let is_same = |&position: &u32| self.is_spelled(self.scratch.stems[position as usize].0, candidate);
        self.scratch.positions.find(hash, is_same).is_none().then_some(hash)
    }

    fn is_spelled(&self, name: Name, text: &str) -> bool {
        name.with_text(self.spellings, |own| own == text.as_bytes())
    }
}

#[inline]
fn take(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

/// Rewrites the end of `text`, from `start`, as something that can follow `%`.
fn sanitise(text: &mut String, start: usize) {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-');
    let starts_with_digit = text.as_bytes()[start].is_ascii_digit();
    if !starts_with_digit && text.as_bytes()[start..].iter().all(|&byte| is_allowed(byte)) {
        return;
    }
    let raw = text.split_off(start);
    text.extend(starts_with_digit.then_some('_'));
    for byte in raw.bytes() {
        match byte {
            b' ' => text.push('_'),
            _ if is_allowed(byte) => text.push(byte.into()),
            _ => _ = write!(text, "{byte:X}"),
        }
    }
}
