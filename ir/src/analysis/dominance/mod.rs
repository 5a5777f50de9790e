//! Which blocks and values are certain to have been passed on the way to others.

mod search;

use hashbrown::HashMap;
use search::Search;

use crate::{Arena, Block, Operation, Region, Traits, Value, ValueOwner};

/// Answers dominance queries. A region's tree is built when first needed; after changing branches, make a new one.
#[derive(Debug, Default)]
pub struct Dominance {
    trees: HashMap<Region, DominatorTree>,
}

impl Dominance {
    /// With no tree built yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The dominator tree of a region.
    pub fn tree(&mut self, ir: &Arena, region: Region) -> &DominatorTree {
        self.trees.entry(region).or_insert_with(|| DominatorTree::new(ir, region))
    }

    /// Whether control can get to the block from the entry of its region.
    pub fn is_reachable(&mut self, ir: &Arena, block: Block) -> bool {
        block.is_entry(ir) || block.parent_region(ir).is_none_or(|it| self.tree(ir, it).numbers.contains_key(&block))
    }

    /// Whether `user` may use `value`, leaving isolation aside.
    pub fn value_dominates(&mut self, ir: &Arena, value: Value, user: Operation) -> bool {
        match value.owner(ir) {
            ValueOwner::Operation(definition) => {
                self.comes_before(ir, definition.parent_block(ir), Some(definition), user)
            }
            ValueOwner::Block(block) => self.comes_before(ir, Some(block), None, user),
        }
    }

    /// Whether `first` has always finished before `second` starts, or both are in one graph region.
    pub fn operation_dominates(&mut self, ir: &Arena, first: Operation, second: Operation) -> bool {
        self.comes_before(ir, first.parent_block(ir), Some(first), second)
    }

    fn comes_before(&mut self, ir: &Arena, block: Option<Block>, first: Option<Operation>, second: Operation) -> bool {
        let Some(block) = block else { return false };
        let region = block.parent_region(ir);
        for ancestor in second.ancestors(ir) {
            let Some(other) = ancestor.parent_block(ir) else { break };
            if other == block {
                return first.is_none_or(|first| first.is_before(ir, ancestor))
                    || region.is_some_and(|it| it.is_graph(ir));
            }
            if let Some(region) = region.filter(|_| other.parent_region(ir) == region) {
                return self.tree(ir, region).dominates(block, other);
            }
        }
        false
    }
}

impl Region {
    /// Whether a use in it may come before the definition.
    pub fn is_graph(self, ir: &Arena) -> bool {
        self.single_block(ir).is_some()
            && self.parent_operation(ir).is_some_and(|it| it.might_have(ir, Traits::GraphRegions))
    }

    /// The blocks that control can reach, each before its successors except along loops' back edges.
    pub fn reverse_post_order(self, ir: &Arena) -> Vec<Block> {
        let Search { blocks, finished, .. } = Search::new(self, ir);
        finished.into_iter().rev().map(|number| blocks[number]).collect()
    }
}

/// The immediate dominators of a region's reachable blocks.
#[derive(Debug)]
pub struct DominatorTree {
    /// In reverse post-order, so a dominator's number is the smaller.
    blocks: Vec<Block>,
    numbers: HashMap<Block, usize>,
    parents: Vec<usize>,
    /// Each subtree's span in a pre-order of the tree.
    spans: Vec<std::ops::Range<usize>>,
}

impl DominatorTree {
    fn new(ir: &Arena, region: Region) -> Self {
        let search = Search::new(region, ir);
        let (dominators, order) = (search.immediate_dominators(ir), search.finished.iter().rev());
        let blocks: Vec<Block> = order.clone().map(|&number| search.blocks[number]).collect();
        let numbers: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let parents: Vec<usize> = order.map(|&number| numbers[&search.blocks[dominators[number]]]).collect();

        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|number| sizes[parents[number]] += sizes[number]);
        let mut spans = vec![0..blocks.len(); blocks.len()];
        let mut next_child = vec![1; blocks.len()];
        for number in 1..blocks.len() {
            let start = next_child[parents[number]];
            next_child[parents[number]] += sizes[number];
            (spans[number], next_child[number]) = (start..start + sizes[number], start + 1);
        }
        Self { blocks, numbers, parents, spans }
    }

    /// Whether every path to `second` passes `first`. That is so for any block and itself or an unreachable one.
    pub fn dominates(&self, first: Block, second: Block) -> bool {
        let Some(&second) = self.numbers.get(&second) else { return true };
        self.numbers.get(&first).is_some_and(|&first| self.spans[first].contains(&self.spans[second].start))
    }

    /// The nearest other block that dominates it; none for the entry and for unreachable blocks.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.numbers.get(&block).filter(|&&number| number > 0).map(|&number| self.blocks[self.parents[number]])
    }

    /// A block's place among [`Self::blocks`]; none if it is unreachable.
    #[doc(hidden)]
    pub fn position(&self, block: Block) -> Option<usize> {
        self.numbers.get(&block).copied()
    }

    /// The reachable blocks, each after its dominators.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }
}
