//! Values and their uses.

use super::{Arena, Block, Change, Operation, Owner, Region, Value};
use crate::{Location, OperationView, Type};

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueOwner {
    /// It is a result of this operation.
    Operation(Operation),
    /// It is an argument of this block.
    Block(Block),
}

/// One operand, or one successor, of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The user.
    pub operation: Operation,
    /// The position among its operands or successors.
    pub index: usize,
}

impl Use {
    /// The value of the operand. It has no meaning for the use of a block as a successor.
    #[inline]
    pub fn value(self, ir: &Arena) -> Value {
        self.operation.operands(ir)[self.index]
    }
}

impl Value {
    /// Its type.
    #[inline]
    pub fn ty<'c>(self, ir: &Arena<'c>) -> Type<'c> {
        Type::from_id(ir.context, ir.values[self].ty)
    }

    /// Changes its type, and nothing else.
    pub fn set_type<'c>(self, ir: &mut Arena<'c>, ty: impl Into<Type<'c>>) {
        ir.values[self].ty = ty.into().id();
        if let Some(owner) = self.defining_operation(ir) {
            ir.journal.record(Change::Modified(owner));
        }
    }

    /// What defines it.
    #[inline]
    pub fn owner(self, ir: &Arena) -> ValueOwner {
        match ir.values[self].owner {
            Owner::Operation(link) => ValueOwner::Operation(ir.operations.handle(link)),
            Owner::Block(link) => ValueOwner::Block(ir.blocks.handle(link)),
        }
    }

    /// Its position among its owner's results or arguments.
    #[inline]
    pub fn index(self, ir: &Arena) -> usize {
        ir.values[self].index as usize
    }

    /// The operation that it is a result of.
    #[inline]
    pub fn defining_operation(self, ir: &Arena) -> Option<Operation> {
        match self.owner(ir) {
            ValueOwner::Operation(operation) => Some(operation),
            ValueOwner::Block(_) => None,
        }
    }

    /// The operation that it is a result of, if that is of kind `V`.
    #[inline]
    pub fn defined_by<V: OperationView>(self, ir: &Arena) -> Option<V> {
        self.defining_operation(ir)?.cast(ir)
    }

    /// The block in which it is defined.
    #[inline]
    pub fn parent_block(self, ir: &Arena) -> Option<Block> {
        match self.owner(ir) {
            ValueOwner::Operation(operation) => operation.parent_block(ir),
            ValueOwner::Block(block) => Some(block),
        }
    }

    /// The region in which it is defined.
    #[inline]
    pub fn parent_region(self, ir: &Arena) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The location of its operation, or its own if it is an argument.
    pub fn location<'c>(self, ir: &Arena<'c>) -> Location<'c> {
        match self.owner(ir) {
            ValueOwner::Operation(operation) => operation.location(ir),
            ValueOwner::Block(block) => {
                Location::from_id(ir.context, ir.blocks[block].argument_locations[self.index(ir)])
            }
        }
    }

    /// Replaces what [`Self::location`] gives.
    pub fn set_location<'c>(self, ir: &mut Arena<'c>, location: Location<'c>) {
        let index = self.index(ir);
        match self.owner(ir) {
            ValueOwner::Operation(operation) => operation.set_location(ir, location),
            ValueOwner::Block(block) => ir.blocks[block].argument_locations[index] = location.id(),
        }
    }

    /// Its uses, newest first.
    #[inline]
    pub fn uses(self, ir: &Arena) -> impl Iterator<Item = Use> {
        ir.check_alive(&[self], &[]);
        ir.operands.of(self).map(move |(owner, at)| Use {
            operation: ir.operations.handle(owner),
            index: (at - ir.operations[owner].operands.start) as usize,
        })
    }

    /// The operation of each use.
    pub fn users(self, ir: &Arena) -> impl Iterator<Item = Operation> {
        self.uses(ir).map(|it| it.operation)
    }

    /// Whether it has a use.
    #[inline]
    pub fn is_used(self, ir: &Arena) -> bool {
        ir.check_alive(&[self], &[]);
        ir.operands.of(self).next().is_some()
    }

    /// Its use, if it has exactly one.
    pub fn single_use(self, ir: &Arena) -> Option<Use> {
        let mut uses = self.uses(ir);
        uses.next().filter(|_| uses.next().is_none())
    }

    /// Makes every use of it use `replacement`.
    pub fn replace_all_uses_with(self, ir: &mut Arena, replacement: Self) {
        let first_use = |ir: &Arena| self.uses(ir).next().filter(|_| self != replacement);
        while let Some(Use { operation, index }) = first_use(ir) {
            operation.set_operand(ir, index, replacement);
        }
    }

    /// Makes the chosen uses of it use `replacement`.
    pub fn replace_uses_if(self, ir: &mut Arena, replacement: Self, mut is_chosen: impl FnMut(Use, &Arena) -> bool) {
        let chosen: Vec<Use> = self.uses(ir).filter(|&it| is_chosen(it, ir)).collect();
        chosen.into_iter().for_each(|Use { operation, index }| operation.set_operand(ir, index, replacement));
    }
}
