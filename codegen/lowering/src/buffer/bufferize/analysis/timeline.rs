//! A function's operations in a line, and the stretches of it that run more than once.
//!
//! Blocks are taken in reverse post-order, so a definition comes before its uses, and each cycle lies within one stretch.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{Arena, Block, Operation, Region, interfaces::RegionBranch};

use crate::region_flow::is_choice;

/// A position on the timeline.
pub(super) type Time = usize;

/// The positions from an operation's start to its end, with all that is nested in it.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: Time,
    pub(super) end: Time,
}

impl Span {
    pub(super) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// A stretch that may run many times.
#[derive(Clone, Copy)]
pub(super) struct Repetition {
    pub(super) span: Span,
    pub(super) kind: RepetitionKind,
    parent: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RepetitionKind {
    /// Regions that run in turn, and pass tensors on through their terminators.
    Loop,
    /// A cycle of blocks.
    Cycle,
    /// Regions of which nothing is known, so that several runs may overlap.
    Parallel,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// Each operation's span, and the innermost repetition around it.
    operations: HashMap<Operation, (Span, Option<usize>)>,
    block_starts: HashMap<Block, Time>,
    repetitions: Vec<Repetition>,
    now: Time,
}

impl Timeline {
    pub(super) fn new(body: Region, ir: &Arena) -> Self {
        let mut timeline = Self::default();
        timeline.add_region(body, None, ir);
        timeline
    }

    pub(super) fn span(&self, operation: Operation) -> Span {
        self.operations[&operation].0
    }

    /// When a block's arguments are defined.
    pub(super) fn start_of(&self, block: Block) -> Time {
        self.block_starts[&block]
    }

    /// The repetitions around an operation that begin after `time`, innermost first.
    pub(super) fn repetitions_since(&self, time: Time, operation: Operation) -> impl Iterator<Item = Repetition> {
        let innermost = self.operations[&operation].1.map(|index| self.repetitions[index]);
        let all = std::iter::successors(innermost, |inner| inner.parent.map(|index| self.repetitions[index]));
        all.take_while(move |repetition| repetition.span.start > time)
    }

    /// Whether control can get from one of `starts` to `goal`, without entering `barrier` or a block after `limit`.
    pub(super) fn reaches(
        &self,
        starts: &[Block],
        goal: Block,
        barrier: Option<Block>,
        limit: Time,
        ir: &Arena,
    ) -> bool {
        let mut seen = HashSet::new();
        let mut pending = starts.to_vec();
        while let Some(block) = pending.pop() {
            if Some(block) == barrier || self.start_of(block) > limit || !seen.insert(block) {
                continue;
            }
            if block == goal {
                return true;
            }
            pending.extend(block.successors(ir));
        }
        false
    }

    fn tick(&mut self) -> Time {
        self.now += 1;
        self.now
    }

    fn open(&mut self, start: Time, kind: RepetitionKind, parent: Option<usize>) -> usize {
        self.repetitions.push(Repetition { span: Span { start, end: start }, kind, parent });
        self.repetitions.len() - 1
    }

    fn add_region(&mut self, region: Region, around: Option<usize>, ir: &Arena) {
        let blocks = region.reverse_post_order(ir);
        let cycle_ends = cycle_ends(&blocks, ir);
        // Each open cycle, with the position of its last block.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut innermost = around;
        for (position, &block) in blocks.iter().enumerate() {
            let start = self.tick();
            self.block_starts.insert(block, start);
            if let Some(last) = cycle_ends[position] {
                let cycle = self.open(start, RepetitionKind::Cycle, innermost);
                open.push((cycle, last));
                innermost = Some(cycle);
            }
            for operation in block.operations(ir) {
                self.add_operation(operation, innermost, ir);
            }
            while let Some((cycle, _)) = open.pop_if(|(_, last)| *last == position) {
                self.repetitions[cycle].span.end = self.now;
                innermost = self.repetitions[cycle].parent;
            }
        }
    }

    fn add_operation(&mut self, operation: Operation, around: Option<usize>, ir: &Arena) {
        let start = self.tick();
        let own = repetition_kind(operation, ir).map(|kind| self.open(start, kind, around));
        for &region in operation.regions(ir) {
            self.add_region(region, own.or(around), ir);
        }
        let end = self.tick();
        if let Some(own) = own {
            self.repetitions[own].span.end = end;
        }
        self.operations.insert(operation, (Span { start, end }, around));
    }
}

fn repetition_kind(operation: Operation, ir: &Arena) -> Option<RepetitionKind> {
    if operation.regions(ir).is_empty() || is_choice(operation, ir) {
        return None;
    }
    let is_sequential = operation.interface::<RegionBranch>(ir).is_some();
    Some(if is_sequential { RepetitionKind::Loop } else { RepetitionKind::Parallel })
}

/// For each block that a branch goes back to, the position of the last block of its cycle. A cycle that overlaps a later
/// one is stretched to hold it, so that they nest.
fn cycle_ends(blocks: &[Block], ir: &Arena) -> Vec<Option<usize>> {
    let mut ends = vec![None; blocks.len()];
    if blocks.len() < 2 {
        return ends;
    }
    let positions: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    for (position, block) in blocks.iter().enumerate() {
        for successor in block.successors(ir) {
            if positions[successor] <= position {
                ends[positions[successor]] = Some(position);
            }
        }
    }
    // The outermost cycles after the current block, nearest last.
    let mut later: Vec<std::ops::RangeInclusive<usize>> = Vec::new();
    for header in (0..blocks.len()).rev() {
        let Some(last) = &mut ends[header] else { continue };
        while let Some(inner) = later.pop_if(|inner| *inner.start() <= *last) {
            *last = (*last).max(*inner.end());
        }
        later.push(header..=*last);
    }
    ends
}
