//! Ordering a region's blocks, and finding their dominators in nearly linear time.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::{Arena, Block, Region};

/// A depth-first search from a region's entry. It numbers the blocks as it first meets them.
pub(super) struct Search {
    pub(super) blocks: Vec<Block>,
    numbers: HashMap<Block, usize>,
    /// The block that each was first reached from.
    parents: Vec<usize>,
    /// In post-order.
    pub(super) finished: Vec<usize>,
}

impl Search {
    pub(super) fn new(region: Region, ir: &Arena) -> Self {
        let blocks = Vec::from_iter(region.entry_block(ir));
        let mut path: Vec<_> = blocks.iter().map(|entry| (0, entry.successors(ir).iter())).collect();
        let (numbers, parents) = (blocks.iter().map(|&entry| (entry, 0)).collect(), vec![0; blocks.len()]);
        let mut search = Self { blocks, numbers, parents, finished: Vec::new() };
        while let Some((number, successors)) = path.last_mut() {
            let count = search.blocks.len();
            let is_new = |&&next: &&Block| {
                next.parent_region(ir) == Some(region) && search.numbers.try_insert(next, count).is_ok()
            };
            if let Some(&next) = successors.find(is_new) {
                search.blocks.push(next);
                search.parents.push(*number);
                path.push((count, next.successors(ir).iter()));
            } else {
                search.finished.push(*number);
                path.pop();
            }
        }
        search
    }

    /// Each block's immediate dominator, by the simple form of Lengauer and Tarjan's algorithm.
    pub(super) fn immediate_dominators(&self, ir: &Arena) -> Vec<usize> {
        let count = self.blocks.len();
        let (mut semi, mut dominators): (Vec<usize>, _) = ((0..count).collect(), vec![0; count]);
        let mut forest = Forest { ancestors: self.parents.clone(), best: semi.clone(), path: Vec::new() };
        let mut waiting = vec![SmallVec::<[usize; 2]>::new(); count];
        for number in (0..count).rev() {
            for other in std::mem::take(&mut waiting[number]) {
                let best = forest.least(other, number, &semi);
                dominators[other] = if semi[best] < semi[other] { best } else { number };
            }
            for &from in self.blocks[number].predecessors(ir).filter_map(|it| self.numbers.get(&it)) {
                semi[number] = semi[number].min(semi[forest.least(from, number, &semi)]);
            }
            waiting[semi[number]].push(number);
        }
        for number in 1..count {
            if dominators[number] != semi[number] {
                dominators[number] = dominators[dominators[number]];
            }
        }
        dominators
    }
}

/// The edges of a search that lead to the blocks above some number, with paths compressed as they are followed.
struct Forest {
    ancestors: Vec<usize>,
    best: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The block with the least semidominator on the way from a block up to, but without, the first at or below `floor`.
    fn least(&mut self, number: usize, floor: usize, semi: &[usize]) -> usize {
        let upwards = std::iter::successors(Some(number), |&it| Some(self.ancestors[it]));
        self.path.extend(upwards.take_while(|&it| self.ancestors[it] > floor));
        while let Some(lower) = self.path.pop() {
            let upper = self.ancestors[lower];
            if semi[self.best[upper]] < semi[self.best[lower]] {
                self.best[lower] = self.best[upper];
            }
            self.ancestors[lower] = self.ancestors[upper];
        }
        self.best[number]
    }
}
