//! Blocks: their arguments, operations and place in a region.

use super::{
    Arena, Block, InsertionPoint, Operation, Owner, Region, Use, Value, ValueData,
    table::{Handle, Link},
    walk::Siblings,
};
use crate::{Location, Traits, Type};

impl Block {
    /// Its arguments.
    #[inline]
    pub fn arguments<'a>(self, ir: &'a Arena) -> &'a [Value] {
        &ir.blocks[self].arguments
    }

    /// The types of its arguments.
    pub fn argument_types<'c>(self, ir: &Arena<'c>) -> impl ExactSizeIterator<Item = Type<'c>> + Clone {
        self.arguments(ir).iter().map(move |argument| argument.ty(ir))
    }

    /// Appends an argument.
    pub fn add_argument<'c>(self, ir: &mut Arena<'c>, ty: impl Into<Type<'c>>, location: Location<'c>) -> Value {
        self.insert_argument(ir, self.arguments(ir).len(), ty.into(), location)
    }

    /// Adds an argument before the one at `index`.
    pub fn insert_argument<'c>(self, ir: &mut Arena<'c>, index: usize, ty: Type<'c>, location: Location<'c>) -> Value {
        let data = &mut ir.blocks[self];
        data.argument_locations.insert(index, location.id());
        let argument = ir.values.insert(ValueData { ty: ty.id(), owner: Owner::Block(self.link()), index: 0 });
        data.arguments.insert(index, argument);
        self.number_arguments(ir, index);
        argument
    }

    /// Removes an argument that is not used.
    pub fn erase_argument(self, ir: &mut Arena, index: usize) {
        ir.erase_value(self.arguments(ir)[index]);
        ir.blocks[self].arguments.remove(index);
        ir.blocks[self].argument_locations.remove(index);
        self.number_arguments(ir, index);
    }

    fn number_arguments(self, ir: &mut Arena, first: usize) {
        for (&argument, index) in ir.blocks[self].arguments[first..].iter().zip(first as u32..) {
            ir.values[argument].index = index;
        }
    }

    /// Its operations, in order. To change the block on the way, collect them first.
    #[inline]
    pub fn operations<'a>(self, ir: &'a Arena) -> impl DoubleEndedIterator<Item = Operation> + Clone + 'a {
        Siblings::new(ir, self.first_operation(ir), self.last_operation(ir), Operation::next, Operation::previous)
    }

    /// Its first operation.
    #[inline]
    pub fn first_operation(self, ir: &Arena) -> Option<Operation> {
        ir.blocks[self].first.map(|link| ir.operations.handle(link))
    }

    /// Its last operation.
    #[inline]
    pub fn last_operation(self, ir: &Arena) -> Option<Operation> {
        ir.blocks[self].last.map(|link| ir.operations.handle(link))
    }

    /// Whether it holds no operation.
    pub fn is_empty(self, ir: &Arena) -> bool {
        ir.blocks[self].first.is_none()
    }

    /// Its last operation, if that is or might be a terminator.
    pub fn terminator(self, ir: &Arena) -> Option<Operation> {
        self.last_operation(ir).filter(|last| last.might_have(ir, Traits::Terminator))
    }

    /// Moves an operation to its end.
    #[inline]
    pub fn append(self, ir: &mut Arena, operation: impl Into<Operation>) {
        operation.into().move_to(ir, InsertionPoint::End(self));
    }

    /// Moves all its operations, in order, to a point in another block.
    pub fn move_operations_to(self, ir: &mut Arena, point: InsertionPoint) {
        let target = point.block(ir);
        assert_ne!(target, self, "a block cannot be moved into itself");
        let point = point.next_operation(ir).map_or(InsertionPoint::End(target), InsertionPoint::Before);
        let mut around = target.parent_operation(ir).into_iter().flat_map(|owner| owner.ancestors(ir));
        let is_inside = around.any(|operation| operation.parent_block(ir) == Some(self));
        drop(around);
        if point == InsertionPoint::End(target) && !is_inside {
            return self.link_all_last(ir, target);
        }
        while let Some(operation) = self.first_operation(ir) {
            operation.move_to(ir, point);
        }
    }

    /// Moves `first` and the operations after it to a new block that follows this one.
    pub fn split_before(self, ir: &mut Arena, first: Operation) -> Self {
        assert_eq!(first.parent_block(ir), Some(self), "the operation is in another block");
        let tail = ir.create_block();
        if let Some(region) = self.parent_region(ir) {
            region.insert_block(ir, tail, self.next(ir));
        }
        let mut current = Some(first);
        while let Some(operation) = current {
            current = operation.next(ir);
            tail.append(ir, operation);
        }
        tail
    }

    /// The blocks that its last operation may branch to.
    pub fn successors<'a>(self, ir: &'a Arena) -> &'a [Self] {
        self.last_operation(ir).map_or(&[], |last| last.successors(ir))
    }

    /// The branches to it, newest first.
    pub fn uses(self, ir: &Arena) -> impl Iterator<Item = Use> {
        ir.check_alive(&[], &[self]);
        ir.successors.of(self).map(move |(owner, at)| Use {
            operation: ir.operations.handle(owner),
            index: (at - ir.operations[owner].successors.start) as usize,
        })
    }

    /// The block of each branch to it. A block that branches here twice comes twice.
    pub fn predecessors(self, ir: &Arena) -> impl Iterator<Item = Self> {
        self.uses(ir).filter_map(move |branch| branch.operation.parent_block(ir))
    }

    /// The region that holds it.
    #[inline]
    pub fn parent_region(self, ir: &Arena) -> Option<Region> {
        ir.blocks[self].parent.map(|link| ir.regions.handle(link))
    }

    /// The operation that holds it.
    #[inline]
    pub fn parent_operation(self, ir: &Arena) -> Option<Operation> {
        self.parent_region(ir)?.parent_operation(ir)
    }

    /// Whether it is the first block of a region.
    pub fn is_entry(self, ir: &Arena) -> bool {
        ir.blocks[self].parent.is_some() && ir.blocks[self].previous.is_none()
    }

    /// The block after it in its region.
    #[inline]
    pub fn next(self, ir: &Arena) -> Option<Self> {
        ir.blocks[self].next.map(|link| ir.blocks.handle(link))
    }

    /// The block before it in its region.
    pub fn previous(self, ir: &Arena) -> Option<Self> {
        ir.blocks[self].previous.map(|link| ir.blocks.handle(link))
    }

    /// Takes it out of its region, if it is in one.
    pub fn detach(self, ir: &mut Arena) {
        let data = &mut ir.blocks[self];
        let Some(region): Option<Link<Region>> = data.parent.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        match previous {
            Some(previous) => ir.blocks[previous].next = next,
            None => ir.regions[region].first = next,
        }
        match next {
            Some(next) => ir.blocks[next].previous = previous,
            None => ir.regions[region].last = previous,
        }
    }
}
