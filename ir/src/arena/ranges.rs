//! Cutting a block into work for threads, without walking it.

use super::{Arena, Block, Operation, layout::ORDER_STEP};
use crate::Traits;

/// Below this many operations, starting threads costs more than it saves.
const THRESHOLD: usize = 4096;

/// Consecutive operations of one block.
#[derive(Clone, Copy, Debug)]
pub struct OperationRange {
    first: Option<Operation>,
    end: Option<Operation>,
}

impl OperationRange {
    /// The operations from `first` up to `end`, which is left out; or to the end of the block.
    pub fn new(first: Option<Operation>, end: Option<Operation>) -> Self {
        Self { first, end }
    }

    /// Its operations, in order.
    #[inline]
    pub fn operations<'a>(self, ir: &'a Arena) -> impl Iterator<Item = Operation> + 'a {
        std::iter::successors(self.first, |operation| operation.next(ir)).take_while(move |&it| Some(it) != self.end)
    }
}

impl Block {
    /// Ranges that hold about equally many operations at any depth, or none if threads are not worth it.
    /// Inside one of them, only a long block is cut again.
    #[doc(hidden)]
    #[inline]
    pub fn ranges_for_threads(self, ir: &Arena, is_forked: bool) -> Vec<OperationRange> {
        let is_table = || self.parent_operation(ir).is_some_and(|owner| owner.has(ir, Traits::SymbolTable));
        let is_promising = ir.operations.capacity() >= THRESHOLD
            && (self.estimated_length(ir) >= THRESHOLD || !is_forked && is_table());
        if is_promising && ir.context.is_threaded() { self.cut_at_samples(ir) } else { Vec::new() }
    }

    /// Slots spread evenly over the arena fall on each of the block's operations in proportion to its size.
    fn cut_at_samples(self, ir: &Arena) -> Vec<OperationRange> {
        let slots = ir.operations.capacity();
        let stride = slots.div_ceil(16 * rayon::current_num_threads());
        let samples = (0..slots).step_by(stride).filter_map(|slot| ir.operations.tenant(slot));
        let mut cuts: Vec<Operation> =
            samples.filter_map(|sample| sample.ancestors(ir).find(|it| it.parent_block(ir) == Some(self))).collect();
        let size = cuts.len() * stride;
        cuts.extend(self.first_operation(ir));
        cuts.sort_by_key(|&cut| ir.operations[cut].order);
        cuts.dedup();
        if size < THRESHOLD || cuts.len() < 2 {
            return Vec::new();
        }
        (0..cuts.len()).map(|index| OperationRange::new(Some(cuts[index]), cuts.get(index + 1).copied())).collect()
    }

    /// About how many operations it has. It is exact if they were all appended.
    #[inline]
    fn estimated_length(self, ir: &Arena) -> usize {
        let data = &ir.blocks[self];
        let ends = data.first.zip(data.last).map(|ends| [ends.0, ends.1].map(|link| ir.operations[link].order));
        ends.map_or(0, |[first, last]| ((last - first) / ORDER_STEP) as usize + 1)
    }
}
