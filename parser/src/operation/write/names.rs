//! The names that values and blocks get in text. They depend on the whole tree, so they are chosen before printing.

use std::{
    fmt::Write,
    hash::BuildHasher,
    sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use marlstone_ir::{
    Arena, Block, Operation, Region, Traits, Value,
    interfaces::{ArgumentNames, ResultNames},
};

/// The name of each value and block, by slot. Threads fill in those of the operations that they print.
pub(super) struct Names {
    /// A tagged stem, and above it 0 or one more than the value's place in its group of results.
    values: Vec<AtomicU64>,
    /// 0 for a block with no name yet, or else one more than its number.
    blocks: Vec<AtomicU32>,
}

/// The suggested names in one tree, end to end.
pub(super) struct Spellings {
    text: String,
    bounds: Vec<u32>,
}

/// A name less its `#N`.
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
    pub(super) fn new(ir: &Arena) -> Self {
        let values = std::iter::repeat_with(AtomicU64::default).take(Value::slot_count(ir)).collect();
        Self { values, blocks: std::iter::repeat_with(AtomicU32::default).take(Block::slot_count(ir)).collect() }
    }

    /// Names all in `root`. If `may_defer`, that leaves out the isolated operations whose names start afresh.
    pub(super) fn choose(&self, root: Operation, ir: &Arena, is_generic: bool, may_defer: bool) -> Spellings {
        let spellings = Spellings { text: String::new(), bounds: vec![0] };
        let mut namer =
            Namer { ir, is_generic, names: self, spellings, next: Counters::default(), taken: Taken::default() };
        namer.name_results(root);
        let mut pending: Vec<_> =
            root.regions(ir).iter().map(|&it| (it, namer.next, namer.taken.order.len())).collect();
        while let Some((region, counters, scope)) = pending.pop() {
            if !is_generic {
                namer.next = counters;
            }
            namer.taken.pop_to(scope);
            let mut nested = namer.name_region(region);
            if may_defer && !is_generic && namer.next == Counters::default() && namer.taken.order.is_empty() {
                nested
                    .retain(|it| it.parent_operation(ir).is_none_or(|owner| !owner.has(ir, Traits::IsolatedFromAbove)));
            }
            pending.extend(nested.into_iter().map(|region| (region, namer.next, namer.taken.order.len())));
        }
        namer.spellings
    }

    /// Whether [`Self::choose`] has left the operation out.
    #[inline]
    pub(super) fn is_deferred(&self, operation: Operation, ir: &Arena) -> bool {
        let first = || operation.regions(ir).iter().find_map(|region| region.entry_block(ir));
        operation.has(ir, Traits::IsolatedFromAbove) && first().is_some_and(|block| self.of_block(block).is_none())
    }

    /// The stem, and the value's place in its group of results if it is in one.
    #[inline]
    pub(super) fn of_value<'a>(&self, value: Value, spellings: &'a Spellings) -> (Stem<'a>, Option<u32>) {
        let [packed, member] = self.get(value);
        let stem = match (packed & 3, packed >> 2) {
            (NUMBER, number) => Stem::Number(number),
            (ARGUMENT, number) => Stem::Argument(number),
            (SUGGESTED, index) => spellings.get(index).map_or(Stem::Unknown, Stem::Suggested),
            _ => Stem::Unknown,
        };
        (stem, member.checked_sub(1))
    }

    /// Whether it shares the name of the result before it.
    pub(super) fn is_follower(&self, value: Value) -> bool {
        self.get(value)[1] > 1
    }

    pub(super) fn of_block(&self, block: Block) -> Option<u32> {
        self.blocks.get(block.slot())?.load(Relaxed).checked_sub(1)
    }

    #[inline]
    fn get(&self, value: Value) -> [u32; 2] {
        let both = self.values.get(value.slot()).map_or(0, |it| it.load(Relaxed));
        [both as u32, (both >> 32) as u32]
    }

    #[inline]
    fn set(&self, value: Value, [stem, member]: [u32; 2]) {
        self.values[value.slot()].store(u64::from(member) << 32 | u64::from(stem), Relaxed);
    }

    #[inline]
    fn is_unnamed(&self, value: Value) -> bool {
        self.get(value)[0] == 0
    }
}

impl Spellings {
    #[inline]
    fn get(&self, index: u32) -> Option<&str> {
        let &[start, end] = self.bounds.get(index as usize..)?.first_chunk()?;
        self.text.get(start as usize..end as usize)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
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
    names: &'a Names,
    spellings: Spellings,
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
            self.names.blocks[block.slot()].store(position, Relaxed);
            for argument in block.arguments(ir) {
                if self.names.is_unnamed(*argument) {
                    let (counter, tag) = if position == 1 {
                        (&mut self.next.argument, ARGUMENT)
                    } else {
                        (&mut self.next.number, NUMBER)
                    };
                    self.names.set(*argument, [take(counter) << 2 | tag, 0]);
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
        if self.names.is_unnamed(*first) {
            self.names.set(*first, [take(&mut self.next.number) << 2 | NUMBER, 0]);
        }
        for pair in results.windows(2).filter(|pair| self.names.is_unnamed(pair[1])) {
            let [stem, member] = self.names.get(pair[0]);
            self.names.set(pair[0], [stem, member.max(1)]);
            self.names.set(pair[1], [stem, member.max(1) + 1]);
        }
    }

    fn suggest(&mut self, value: Value, name: &dyn std::fmt::Display) {
        let start = self.spellings.text.len();
        _ = write!(self.spellings.text, "{name}");
        if self.spellings.text.len() == start {
            self.names.set(value, [take(&mut self.next.number) << 2 | NUMBER, 0]);
            return;
        }
        sanitise(&mut self.spellings.text, start);
        let (stem_end, index) = (self.spellings.text.len(), self.spellings.bounds.len() as u32 - 1);
        let hash = loop {
            let candidate = &self.spellings.text[start..];
            let hash = self.taken.hasher.hash_one(candidate) as u32;
            let is_same = |&(other, _): &(u32, u32)| self.spellings.get(other) == Some(candidate);
            // Arguments are not in the table, so a name that could be one's is always given a suffix.
            let is_argument = candidate.strip_prefix("arg").is_some_and(|number| number.parse::<u32>().is_ok());
            if !is_argument && self.taken.table.find(widen(hash), is_same).is_none() {
                break hash;
            }
            self.spellings.text.truncate(stem_end);
            self.spellings.text.push('_');
            self.spellings.text.push_str(itoa::Buffer::new().format(take(&mut self.next.conflict)));
        };
        self.spellings.bounds.push(self.spellings.text.len() as u32);
        self.taken.table.insert_unique(widen(hash), (index, hash), |entry| widen(entry.1));
        self.taken.order.push((index, hash));
        self.names.set(value, [index << 2 | SUGGESTED, 0]);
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
