//! Cutting and joining blocks. Only the shorter part moves, so that doing it all along a block is not quadratic.

use std::iter::{repeat_n, successors};

use super::{Arena, Block, InsertionPoint, Operation, Owner, table::Handle};

/// The first part keeps its block unless the second is longer by this much.
const MARGIN: usize = 32;

impl Block {
    /// Cuts it in two before `first`, and gives both blocks. The earlier has its arguments and the branches to it.
    /// Either may be this block, unlike with [`Self::split_before`].
    pub fn split_at(self, ir: &mut Arena, first: Operation) -> (Self, Self) {
        assert_eq!(first.parent_block(ir), Some(self), "the operation is in another block");
        let earlier = self.operations(ir).take_while(|&operation| operation != first);
        if !self.is_cheaper_to_move(ir, earlier, successors(Some(first), |operation| operation.next(ir))) {
            return (self, self.split_before(ir, first));
        }
        let head = ir.create_block();
        head.take_place_of(ir, self);
        while let Some(operation) = self.first_operation(ir).filter(|&operation| operation != first) {
            head.append(ir, operation);
        }
        (head, self)
    }

    /// Makes one block of this one and `tail`, which has no arguments and no branch to it. Gives the one that remains.
    pub fn join(self, ir: &mut Arena, tail: Self) -> Self {
        assert!(tail.arguments(ir).is_empty() && tail.uses(ir).next().is_none(), "the tail is entered from elsewhere");
        let (kept, emptied, point) = if self.is_cheaper_to_move(ir, self.operations(ir), tail.operations(ir)) {
            tail.take_place_of(ir, self);
            (tail, self, InsertionPoint::Start(tail))
        } else {
            (self, tail, InsertionPoint::End(self))
        };
        emptied.move_operations_to(ir, point);
        emptied.erase(ir);
        kept
    }

    /// Compares `own` and this block's arguments and uses with `others`, in the time that the shorter takes.
    fn is_cheaper_to_move(
        self,
        ir: &Arena,
        own: impl Iterator<Item = Operation>,
        mut others: impl Iterator<Item = Operation>,
    ) -> bool {
        let mut own =
            repeat_n((), MARGIN + self.arguments(ir).len()).chain(own.map(drop)).chain(self.uses(ir).map(drop));
        own.all(|()| others.next().is_some())
    }

    /// Moves before `old`, and takes its arguments and the branches to it. To an observer nothing changes.
    fn take_place_of(self, ir: &mut Arena, old: Self) {
        match old.parent_region(ir) {
            Some(region) => region.link_block(ir, self, Some(old)),
            None => self.detach(ir),
        }
        let data = &mut ir.blocks[old];
        let (arguments, locations) =
            (std::mem::take(&mut data.arguments), std::mem::take(&mut data.argument_locations));
        arguments.iter().for_each(|&argument| ir.values[argument].owner = Owner::Block(self.link()));
        let data = &mut ir.blocks[self];
        (data.arguments, data.argument_locations) = (arguments, locations);
        let branches: Vec<u32> = ir.successors.of(old).map(|(_, at)| at).collect();
        branches.into_iter().rev().for_each(|at| ir.successors.retarget(at, self));
    }
}
