//! The names that values and blocks get in text. They depend on the whole tree, so they are chosen before printing.

use std::{fmt::Write, hash::BuildHasher, ops::Range};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use marlstone_ir::{
    Arena, Block, Operation, Region, Value,
    interfaces::{ArgumentNames, ResultNames},
};

pub(super) struct Names {
    /// By slot: a packed [`Stem`], and one more than the position in a group of several results, or 0.
    values: Vec<[u32; 2]>,
    /// By slot: one more than the position in the region.
    blocks: Vec<u32>,
    spellings: String,
    /// Where each suggested name starts in `spellings`, and where the last ends.
    bounds: Vec<u32>,
}

pub(super) enum Stem<'a> {
    Unknown,
    Number(u32),
    Argument(u32),
    Suggested(&'a str),
}

const NUMBER: u32 = 1;
const ARGUMENT: u32 = 2;
const SUGGESTED: u32 = 3;

impl Names {
    /// Names everything in `root`. The generic form takes no suggestions and never uses a number twice.
    pub(super) fn new(root: Operation, ir: &Arena, is_generic: bool) -> Self {
        let names = Self {
            values: vec![[0; 2]; Value::slot_count(ir)],
            blocks: vec![0; Block::slot_count(ir)],
            spellings: String::new(),
            bounds: vec![0],
        };
        let mut namer = Namer { ir, is_generic, names, next: Counters::default(), taken: Taken::default() };
        namer.name_results(root);
        let mut pending: Vec<_> =
            root.regions(ir).iter().map(|&it| (it, namer.next, namer.taken.order.len())).collect();
        while let Some((region, counters, scope)) = pending.pop() {
            if !is_generic {
                namer.next = counters;
            }
            namer.taken.pop_to(scope);
            let nested = namer.name_region(region);
            pending.extend(nested.into_iter().map(|region| (region, namer.next, namer.taken.order.len())));
        }
        namer.names
    }

    /// The value's stem, and its position if it shares the stem with other results.
    #[inline]
    pub(super) fn of_value(&self, value: Value) -> (Stem<'_>, Option<u32>) {
        let [packed, member] = self.values.get(value.slot()).copied().unwrap_or_default();
        let stem = match (packed & 3, packed >> 2) {
            (NUMBER, number) => Stem::Number(number),
            (ARGUMENT, number) => Stem::Argument(number),
            (SUGGESTED, index) => Stem::Suggested(&self.spellings[self.span(index)]),
            _ => Stem::Unknown,
        };
        (stem, member.checked_sub(1))
    }

    pub(super) fn of_block(&self, block: Block) -> Option<u32> {
        self.blocks.get(block.slot())?.checked_sub(1)
    }

    fn span(&self, index: u32) -> Range<usize> {
        self.bounds[index as usize] as usize..self.bounds[index as usize + 1] as usize
    }
}

/// Each region starts from the counters that its parent region ended with.
#[derive(Clone, Copy, Default)]
struct Counters {
    number: u32,
    argument: u32,
    conflict: u32,
}

/// The suggested names of the current region and those around it.
#[derive(Default)]
struct Taken {
    table: HashTable<(u32, u32)>,
    order: Vec<(u32, u32)>,
    hasher: RandomState,
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Taken {
    fn pop_to(&mut self, scope: usize) {
        for entry in self.order.drain(scope..) {
            if let Ok(found) = self.table.find_entry(widen(entry.1), |&other| other == entry) {
                found.remove();
            }
        }
    }
}

struct Namer<'a> {
    ir: &'a Arena<'a>,
    is_generic: bool,
    names: Names,
    next: Counters,
    taken: Taken,
}

impl Namer<'_> {
    /// Names what the region itself defines, and gives the regions nested in it.
    fn name_region(&mut self, region: Region) -> Vec<Region> {
        let ir = self.ir;
        let owner = region.parent_operation(ir).filter(|_| !self.is_generic);
        if let Some((owner, suggest)) = owner.and_then(|owner| Some((owner, owner.definition(ir).interfaces.get()?))) {
            let ArgumentNames(suggest) = suggest;
            suggest(owner, region, ir, &mut |value, name| self.suggest(value, name));
        }
        let mut nested = Vec::new();
        for (block, position) in region.blocks(ir).zip(1..) {
            self.names.blocks[block.slot()] = position;
            for argument in block.arguments(ir) {
                if self.names.values[argument.slot()][0] == 0 {
                    let (counter, tag) = if position == 1 {
                        (&mut self.next.argument, ARGUMENT)
                    } else {
                        (&mut self.next.number, NUMBER)
                    };
                    self.names.values[argument.slot()][0] = take(counter) << 2 | tag;
                }
            }
            for operation in block.operations(ir) {
                self.name_results(operation);
                nested.extend_from_slice(operation.regions(ir));
            }
        }
        nested
    }

    /// A result without a name of its own joins the group of the one before it.
    fn name_results(&mut self, operation: Operation) {
        let results = operation.results(self.ir);
        let Some(first) = results.first() else { return };
        if let Some(names) = operation.definition(self.ir).interfaces.get::<ResultNames>().filter(|_| !self.is_generic)
        {
            names.apply(operation, self.ir, &mut |value, name| self.suggest(value, name));
        }
        let values = &mut self.names.values;
        if values[first.slot()][0] == 0 {
            values[first.slot()][0] = take(&mut self.next.number) << 2 | NUMBER;
        }
        for pair in results.windows(2) {
            if values[pair[1].slot()][0] == 0 {
                let [stem, member] = &mut values[pair[0].slot()];
                *member = (*member).max(1);
                values[pair[1].slot()] = [*stem, *member + 1];
            }
        }
    }

    fn suggest(&mut self, value: Value, name: &dyn std::fmt::Display) {
        let start = self.names.spellings.len();
        _ = write!(self.names.spellings, "{name}");
        if self.names.spellings.len() == start {
            self.names.values[value.slot()][0] = take(&mut self.next.number) << 2 | NUMBER;
            return;
        }
        sanitise(&mut self.names.spellings, start);
        let (stem_end, index) = (self.names.spellings.len(), self.names.bounds.len() as u32 - 1);
        let hash = loop {
            let candidate = &self.names.spellings[start..];
            let hash = self.taken.hasher.hash_one(candidate) as u32;
            let is_same = |&(other, _): &(u32, u32)| &self.names.spellings[self.names.span(other)] == candidate;
            // Arguments are not in the table, so a name that could be one's is always given a suffix.
            let is_argument = candidate.strip_prefix("arg").is_some_and(|number| number.parse::<u32>().is_ok());
            if !is_argument && self.taken.table.find(widen(hash), is_same).is_none() {
                break hash;
            }
            self.names.spellings.truncate(stem_end);
            self.names.spellings.push('_');
            self.names.spellings.push_str(itoa::Buffer::new().format(take(&mut self.next.conflict)));
        };
        self.names.bounds.push(self.names.spellings.len() as u32);
        self.taken.table.insert_unique(widen(hash), (index, hash), |entry| widen(entry.1));
        self.taken.order.push((index, hash));
        self.names.values[value.slot()][0] = index << 2 | SUGGESTED;
    }
}

fn take(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

/// Rewrites the end of `text`, from `start`, as something that can follow `%`.
fn sanitise(text: &mut String, start: usize) {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    let starts_with_digit = text.as_bytes()[start].is_ascii_digit();
    if !starts_with_digit && text[start..].bytes().all(is_allowed) {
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
