//! Where operations stand in their blocks.

use super::{
    Arena, Block, Change, Operation,
    table::{Handle, Link},
};

/// A place in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertionPoint {
    /// Just before an attached operation.
    Before(Operation),
    /// Just after an attached operation.
    After(Operation),
    /// Before a block's first operation.
    Start(Block),
    /// After a block's last operation.
    End(Block),
}

impl InsertionPoint {
    /// The block that it is in.
    pub fn block(self, ir: &Arena) -> Block {
        match self {
            Self::Before(anchor) | Self::After(anchor) => anchor.parent_block(ir).expect("the anchor is in a block"),
            Self::Start(block) | Self::End(block) => block,
        }
    }

    /// The operation that follows it.
    pub fn next_operation(self, ir: &Arena) -> Option<Operation> {
        match self {
            Self::Before(anchor) => Some(anchor),
            Self::After(anchor) => anchor.next(ir),
            Self::Start(block) => block.first_operation(ir),
            Self::End(_) => None,
        }
    }
}

pub(super) const ORDER_STEP: u64 = 1 << 24;

impl Operation {
    /// The block that holds it.
    #[inline]
    pub fn parent_block(self, ir: &Arena) -> Option<Block> {
        ir.operations[self].parent.map(|link| ir.blocks.handle(link))
    }

    /// The operation after it in its block.
    #[inline]
    pub fn next(self, ir: &Arena) -> Option<Self> {
        ir.operations[self].next.map(|link| ir.operations.handle(link))
    }

    /// The operation before it in its block.
    #[inline]
    pub fn previous(self, ir: &Arena) -> Option<Self> {
        ir.operations[self].previous.map(|link| ir.operations.handle(link))
    }

    /// Whether both are in one block and this one comes first. Constant time.
    #[inline]
    pub fn is_before(self, ir: &Arena, other: Self) -> bool {
        let (this, other) = (&ir.operations[self], &ir.operations[other]);
        this.parent == other.parent && this.parent.is_some() && this.order < other.order
    }

    /// Puts it at a point, taking it from where it was.
    ///
    /// # Panics
    /// If the point is inside the operation itself.
    #[inline]
    pub fn move_to(self, ir: &mut Arena, point: InsertionPoint) {
        let data = &ir.operations[self];
        match point {
            InsertionPoint::End(block)
                if data.parent.is_none() && (data.regions.length == 0 || block.parent_operation(ir).is_none()) =>
            {
                self.link_last(ir, block)
            }
            _ => self.relink(ir, point),
        }
    }

    /// Appends a detached operation that cannot contain the block.
    #[inline(always)]
    fn link_last(self, ir: &mut Arena, block: Block) {
        let (link, list) = (self.link(), &mut ir.blocks[block]);
        let previous = list.last.replace(link);
        list.first.get_or_insert(link);
        let floor = previous.map_or(0, |previous| {
            let previous = &mut ir.operations[previous];
            previous.next = Some(link);
            previous.order
        });
        let data = &mut ir.operations[link];
        (data.parent, data.previous, data.order) = (Some(block.link()), previous, floor + ORDER_STEP);
        ir.journal.record(Change::Inserted(self));
    }

    fn relink(self, ir: &mut Arena, point: InsertionPoint) {
        let (block, next) = (point.block(ir), point.next_operation(ir));
        if next == Some(self) {
            return;
        }
        let is_inside =
            !self.regions(ir).is_empty() && block.parent_operation(ir).is_some_and(|it| self.contains(ir, it));
        assert!(!is_inside, "an operation cannot be moved into itself");
        self.detach(ir);
        let (link, next) = (self.link(), next.map(Handle::link));
        let previous = match next {
            Some(next) => ir.operations[next].previous.replace(link),
            None => ir.blocks[block].last.replace(link),
        };
        match previous {
            Some(previous) => ir.operations[previous].next = Some(link),
            None => ir.blocks[block].first = Some(link),
        }
        let data = &mut ir.operations[link];
        (data.parent, data.previous, data.next) = (Some(block.link()), previous, next);
        ir.assign_order(link);
        ir.journal.record(Change::Inserted(self));
    }

    /// Takes it out of its block, if it is in one. It keeps its operands and its handle.
    #[inline]
    pub fn detach(self, ir: &mut Arena) {
        let data = &mut ir.operations[self];
        let Some(block) = data.parent.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        match previous {
            Some(previous) => ir.operations[previous].next = next,
            None => ir.blocks[block].first = next,
        }
        match next {
            Some(next) => ir.operations[next].previous = previous,
            None => ir.blocks[block].last = previous,
        }
    }
}

impl Block {
    /// Appends its operations to a block that is not inside any of them.
    pub(super) fn link_all_last(self, ir: &mut Arena, target: Self) {
        let data = &mut ir.blocks[self];
        let (mut next, _) = (data.first.take(), data.last.take());
        while let Some(link) = next {
            next = ir.operations[link].next.take();
            ir.operations.handle(link).link_last(ir, target);
        }
    }
}

impl Arena<'_> {
    /// Where there is no gap, spreads out the shortest run of followers whose `n` members span more than `n²`.
    /// This is Dietz and Sleator's list labelling, which relabels few operations on average.
    fn assign_order(&mut self, inserted: Link<Operation>) {
        let data = &self.operations[inserted];
        let floor = data.previous.map_or(0, |previous| self.operations[previous].order);
        let (mut count, mut bound) = (1_u64, data.next);
        let step = loop {
            let Some(follower) = bound.map(|link| &self.operations[link]) else { break ORDER_STEP };
            let span = follower.order - floor;
            if span > count * count {
                break (span / (count + 1)).min(ORDER_STEP);
            }
            (count, bound) = (count + 1, follower.next);
        };
        let (mut order, mut current) = (floor, Some(inserted));
        while let Some(link) = current.filter(|_| current != bound) {
            order += step;
            self.operations[link].order = order;
            current = self.operations[link].next;
        }
    }
}
