//! Creating operations in place, one after another.

use std::ops::{Deref, DerefMut};

use super::{Arena, Block, InsertionPoint, Mapping, Operation, OperationState, PlainOperation};

/// Somewhere to create operations: an [`Arena`] leaves them detached, and a [`Builder`] inserts them.
pub trait Create<'c> {
    /// The arena that they go to.
    fn arena(&mut self) -> &mut Arena<'c>;

    /// Creates one.
    fn create(&mut self, state: &OperationState<'c>) -> Operation;

    /// A shortcut for typed builders, with the result of [`Self::create`].
    #[doc(hidden)]
    fn create_plain(&mut self, plain: &PlainOperation<'c>) -> Operation {
        plain.create_from_state(self)
    }
}

impl<'c> Create<'c> for Arena<'c> {
    fn arena(&mut self) -> &mut Self {
        self
    }

    fn create(&mut self, state: &OperationState<'c>) -> Operation {
        self.create_operation(state)
    }

    fn create_plain(&mut self, plain: &PlainOperation<'c>) -> Operation {
        self.create_arithmetic(plain).unwrap_or_else(|| plain.create_from_state(self))
    }
}

/// An arena with an insertion point. Operations appear there in the order that they are created.
pub struct Builder<'a, 'c> {
    ir: &'a mut Arena<'c>,
    point: InsertionPoint,
}

impl<'a, 'c> Builder<'a, 'c> {
    /// A builder at any point.
    pub fn new(ir: &'a mut Arena<'c>, point: InsertionPoint) -> Self {
        Self { ir, point }
    }

    /// A builder at the end of a block.
    pub fn at_end(ir: &'a mut Arena<'c>, block: Block) -> Self {
        Self::new(ir, InsertionPoint::End(block))
    }

    /// A builder just before an operation.
    pub fn before(ir: &'a mut Arena<'c>, anchor: impl Into<Operation>) -> Self {
        Self::new(ir, InsertionPoint::Before(anchor.into()))
    }

    /// Where the next operation goes.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    /// Goes elsewhere.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    /// Moves an existing operation here.
    #[inline]
    pub fn insert(&mut self, operation: impl Into<Operation>) -> Operation {
        let operation = operation.into();
        operation.move_to(self.ir, self.point);
        if let InsertionPoint::After(_) | InsertionPoint::Start(_) = self.point {
            self.point = InsertionPoint::After(operation);
        }
        operation
    }

    /// Inserts a deep copy of an operation. See [`Operation::clone_with`].
    pub fn insert_clone(&mut self, operation: impl Into<Operation>, mapping: &mut Mapping) -> Operation {
        let copy = operation.into().clone_with(self.ir, mapping);
        self.insert(copy)
    }
}

impl<'c> Create<'c> for Builder<'_, 'c> {
    fn arena(&mut self) -> &mut Arena<'c> {
        self.ir
    }

    fn create(&mut self, state: &OperationState<'c>) -> Operation {
        let operation = self.ir.create_operation(state);
        self.insert(operation)
    }

    #[inline]
    fn create_plain(&mut self, plain: &PlainOperation<'c>) -> Operation {
        let operation = self.ir.create_plain(plain);
        self.insert(operation)
    }
}

impl<'c> Deref for Builder<'_, 'c> {
    type Target = Arena<'c>;

    fn deref(&self) -> &Arena<'c> {
        self.ir
    }
}

impl DerefMut for Builder<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.ir
    }
}
