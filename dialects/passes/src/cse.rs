use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashMap};
use marlstone_ir::{
    Arena, Block, Dominance, Operation, Region, Result, Traits, Value, interfaces::EffectKind, pass::Pass,
};
use smallvec::SmallVec;

/// `--cse`: replaces an operation with an equal one that has always run before it. Reads of memory are merged within a
/// block, where nothing writes between them.
pub static CSE: Pass = Pass::new("cse", "Merge operations that compute the same thing", run).local();

fn run(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut redundant = Vec::new();
    Scopes::default().regions_of(root, ir, &mut redundant);
    // Nested operations come before those around them, and users after what they use.
    redundant.into_iter().for_each(|operation| operation.erase(ir));
    Ok(())
}

/// The operations that dominate the current one.
#[derive(Default)]
struct Scopes {
    hasher: DefaultHashBuilder,
    known: Vec<Known>,
    /// The latest entry of `known` with each hash.
    latest: HashMap<u64, usize>,
    last_epoch: usize,
}

struct Known {
    operation: Operation,
    hash: u64,
    /// Names a stretch of one block in which nothing writes to memory.
    epoch: usize,
    shadowed: Option<usize>,
}

impl Scopes {
    fn regions_of(&mut self, operation: Operation, ir: &mut Arena, redundant: &mut Vec<Operation>) {
        for index in 0..operation.regions(ir).len() {
            self.region(operation.regions(ir)[index], ir, redundant);
        }
    }

    fn region(&mut self, region: Region, ir: &mut Arena, redundant: &mut Vec<Operation>) {
        let mut dominated = HashMap::<Block, Vec<Block>>::new();
        if region.single_block(ir).is_none() {
            let mut dominance = Dominance::new();
            let tree = dominance.tree(ir, region);
            for &block in tree.blocks() {
                tree.immediate_dominator(block).into_iter().for_each(|it| dominated.entry(it).or_default().push(block));
            }
        }
        let outer = self.known.len();
        let mut pending: SmallVec<[_; 1]> = region.entry_block(ir).map(|entry| (entry, outer)).into_iter().collect();
        while let Some((block, visible)) = pending.pop() {
            self.forget_after(visible);
            self.block(block, ir, redundant);
            pending.extend(dominated.remove(&block).into_iter().flatten().map(|child| (child, self.known.len())));
        }
        self.forget_after(outer);
    }

    fn forget_after(&mut self, length: usize) {
        if length == 0 {
            self.latest.clear();
            return self.known.clear();
        }
        for entry in self.known.drain(length..).rev() {
            match entry.shadowed {
                Some(older) => self.latest.insert(entry.hash, older),
                None => self.latest.remove(&entry.hash),
            };
        }
    }

    fn new_epoch(&mut self) -> usize {
        self.last_epoch += 1;
        self.last_epoch
    }

    fn block(&mut self, block: Block, ir: &mut Arena, redundant: &mut Vec<Operation>) {
        let (mut epoch, mut next) = (self.new_epoch(), block.first_operation(ir));
        while let Some(operation) = next {
            next = operation.next(ir);
            match operation.regions(ir) {
                [] => {}
                _ if operation.might_have(ir, Traits::IsolatedFromAbove) => {
                    Self::default().regions_of(operation, ir, redundant);
                }
                _ => self.regions_of(operation, ir, redundant),
            }
            if operation.is_dead(ir) {
                redundant.push(operation);
                continue;
            }
            let (mut reads, mut only_reads) = (false, true);
            let never_writes = operation.has(ir, Traits::NoMemoryEffect)
                || operation.all_effects(ir, |_, (kind, _)| {
                    (reads, only_reads) = (true, only_reads && kind == EffectKind::Read);
                    matches!(kind, EffectKind::Read | EffectKind::Allocate | EffectKind::Free)
                });
            let is_simple = |region: &Region| region.entry_block(ir) == region.last_block(ir);
            if !never_writes {
                epoch = self.new_epoch();
            } else if only_reads
                && !operation.results(ir).is_empty()
                && !operation.has(ir, Traits::Terminator)
                && operation.regions(ir).iter().all(is_simple)
                && let Some(earlier) = self.find_or_record(operation, ir, epoch, reads)
            {
                for index in 0..operation.results(ir).len() {
                    let replacement = earlier.results(ir)[index];
                    operation.results(ir)[index].replace_all_uses_with(ir, replacement);
                }
                redundant.push(operation);
            }
        }
    }

    fn find_or_record(&mut self, operation: Operation, ir: &Arena, epoch: usize, reads: bool) -> Option<Operation> {
        let operands = ordered_operands(operation, ir);
        let mut state = self.hasher.build_hasher();
        operation.hash_signature(ir, &mut state);
        operands.hash(&mut state);
        let hash = state.finish();

        let shadowed = self.latest.get(&hash).copied();
        let is_equal = |other: Operation| match operation.regions(ir) {
            [] => operation.has_same_signature(ir, other, ir) && operands == ordered_operands(other, ir),
            _ => operation.is_equivalent(ir, other, ir),
        };
        let candidates = std::iter::successors(shadowed, |&at| self.known[at].shadowed).map(|at| &self.known[at]);
        let found = candidates.take_while(|it| !reads || it.epoch == epoch).find(|it| is_equal(it.operation));
        let found = found.map(|entry| entry.operation);
        if found.is_none() {
            self.latest.insert(hash, self.known.len());
            self.known.push(Known { operation, hash, epoch, shadowed });
        }
        found
    }
}

fn ordered_operands(operation: Operation, ir: &Arena) -> SmallVec<[Value; 4]> {
    let mut operands = SmallVec::from_slice(operation.operands(ir));
    if operation.has(ir, Traits::Commutative) {
        operands.sort_unstable();
    }
    operands
}
