//! Regions: their blocks and their owner.

use super::{Arena, Block, Change, Operation, Region, Value, table::Handle, walk::Siblings};
use crate::{Location, Type};

impl Region {
    /// Its blocks, in order.
    #[inline]
    pub fn blocks<'a>(self, ir: &'a Arena) -> impl DoubleEndedIterator<Item = Block> + Clone + 'a {
        Siblings::new(ir, self.entry_block(ir), self.last_block(ir), Block::next, Block::previous)
    }

    /// Its first block.
    #[inline]
    pub fn entry_block(self, ir: &Arena) -> Option<Block> {
        ir.regions[self].first.map(|link| ir.blocks.handle(link))
    }

    /// Its last block.
    #[inline]
    pub fn last_block(self, ir: &Arena) -> Option<Block> {
        ir.regions[self].last.map(|link| ir.blocks.handle(link))
    }

    /// Its block, if it has exactly one.
    #[inline]
    pub fn single_block(self, ir: &Arena) -> Option<Block> {
        self.entry_block(ir).filter(|entry| entry.next(ir).is_none())
    }

    /// Whether it has no block.
    pub fn is_empty(self, ir: &Arena) -> bool {
        ir.regions[self].first.is_none()
    }

    /// The arguments of its entry block; none if it is empty.
    pub fn arguments<'a>(self, ir: &'a Arena) -> &'a [Value] {
        self.entry_block(ir).map_or(&[], |entry| entry.arguments(ir))
    }

    /// The operations directly in its blocks.
    pub fn operations<'a>(self, ir: &'a Arena) -> impl DoubleEndedIterator<Item = Operation> + 'a {
        self.blocks(ir).flat_map(move |block| block.operations(ir))
    }

    /// The operation that holds it.
    #[inline]
    pub fn parent_operation(self, ir: &Arena) -> Option<Operation> {
        ir.regions[self].parent.map(|link| ir.operations.handle(link))
    }

    /// Its position among its operation's regions.
    pub fn index(self, ir: &Arena) -> Option<usize> {
        let data = &ir.regions[self];
        data.parent.map(|_| data.index as usize)
    }

    /// Whether `other` is this region or nested in it.
    pub fn contains(self, ir: &Arena, other: Self) -> bool {
        std::iter::successors(Some(other), |region| region.parent_operation(ir)?.parent_region(ir)).any(|it| it == self)
    }

    /// Appends a new block with arguments of these types.
    pub fn add_block<'c>(self, ir: &mut Arena<'c>, arguments: &[Type<'c>], location: Location<'c>) -> Block {
        let block = ir.create_block();
        arguments.iter().for_each(|&ty| _ = block.add_argument(ir, ty, location));
        self.insert_block(ir, block, None);
        block
    }

    /// Moves a block here: before one of this region's blocks, or to the end.
    ///
    /// # Panics
    /// If `before` is in another region, or this region is inside the block.
    pub fn insert_block(self, ir: &mut Arena, block: Block, before: Option<Block>) {
        assert!(before.is_none_or(|before| before.parent_region(ir) == Some(self)), "the anchor is in another region");
        if before == Some(block) {
            return;
        }
        let mut around = self.parent_operation(ir).into_iter().flat_map(|owner| owner.ancestors(ir));
        let is_inside = !block.is_empty(ir) && around.any(|operation| operation.parent_block(ir) == Some(block));
        drop(around);
        assert!(!is_inside, "a block cannot be moved into itself");
        self.link_block(ir, block, before);
        if ir.journal.is_open() {
            let moved: Vec<Operation> = block.operations(ir).collect();
            moved.into_iter().for_each(|operation| ir.journal.record(Change::Inserted(operation)));
        }
    }

    /// As [`Self::insert_block`], unchecked and unobserved.
    pub(super) fn link_block(self, ir: &mut Arena, block: Block, before: Option<Block>) {
        block.detach(ir);
        let (link, next) = (block.link(), before.map(Handle::link));
        let previous = match next {
            Some(next) => ir.blocks[next].previous.replace(link),
            None => ir.regions[self].last.replace(link),
        };
        match previous {
            Some(previous) => ir.blocks[previous].next = Some(link),
            None => ir.regions[self].first = Some(link),
        }
        let data = &mut ir.blocks[link];
        (data.parent, data.previous, data.next) = (Some(self.link()), previous, next);
    }

    /// Moves all its blocks, in order, into another region: before one of its blocks, or to the end.
    pub fn move_blocks_to(self, ir: &mut Arena, target: Self, before: Option<Block>) {
        assert_ne!(self, target, "a region cannot be moved into itself");
        while let Some(block) = self.entry_block(ir) {
            target.insert_block(ir, block, before);
        }
    }
}
