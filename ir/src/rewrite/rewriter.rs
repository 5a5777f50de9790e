//! The editing steps that patterns share.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::{Folded, Matched, materialize_constant};
use crate::{Arena, Block, Builder, Create, InsertionPoint, Mapping, Operation, OperationState, Region, Type, Value};

/// An arena with an insertion point. Typed builders build into it, and it stands wherever an arena is asked for.
///
/// Drivers learn of every change through [`Arena::observe`], so a pattern may as well use an operation's own setters.
pub struct Rewriter<'a, 'c>(Builder<'a, 'c>);

impl<'a, 'c> Rewriter<'a, 'c> {
    /// A rewriter at any point.
    pub fn new(ir: &'a mut Arena<'c>, point: InsertionPoint) -> Self {
        Self(Builder::new(ir, point))
    }

    /// A rewriter just before an operation.
    pub fn before(ir: &'a mut Arena<'c>, anchor: impl Into<Operation>) -> Self {
        Self(Builder::before(ir, anchor))
    }

    /// Where the next operation goes.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.0.insertion_point()
    }

    /// Goes elsewhere.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.0.set_insertion_point(point);
    }

    /// A rewriter at another point. This one stays where it is.
    pub fn at(&mut self, point: InsertionPoint) -> Rewriter<'_, 'c> {
        Rewriter::new(self, point)
    }

    /// The builder inside, for functions that ask for one.
    pub fn builder(&mut self) -> &mut Builder<'a, 'c> {
        &mut self.0
    }

    /// Moves an existing operation here.
    pub fn insert(&mut self, operation: impl Into<Operation>) -> Operation {
        self.0.insert(operation)
    }

    /// Inserts a deep copy of an operation.
    pub fn insert_clone(&mut self, operation: impl Into<Operation>, mapping: &mut Mapping) -> Operation {
        self.0.insert_clone(operation, mapping)
    }

    /// Erases an unused operation. Like the other steps that end a pattern, it gives `Some`.
    pub fn erase(&mut self, operation: impl Into<Operation>) -> Matched {
        let operation = operation.into();
        if let InsertionPoint::Before(anchor) | InsertionPoint::After(anchor) = self.insertion_point()
            && anchor == operation
            && let Some(block) = operation.parent_block(self)
        {
            self.set_insertion_point(operation.next(self).map_or(InsertionPoint::End(block), InsertionPoint::Before));
        }
        operation.erase(self);
        Some(())
    }

    /// Makes the users of an operation's results use `values`, and erases it.
    pub fn replace(&mut self, operation: impl Into<Operation>, values: &[Value]) -> Matched {
        let operation = operation.into();
        assert_eq!(operation.results(self).len(), values.len(), "one replacement for each result");
        for (index, &value) in values.iter().enumerate() {
            operation.results(self)[index].replace_all_uses_with(self, value);
        }
        self.erase(operation)
    }

    /// Replaces an operation with the results of another.
    pub fn replace_with(&mut self, operation: impl Into<Operation>, replacement: impl Into<Operation>) -> Matched {
        let values = SmallVec::<[Value; 2]>::from_slice(replacement.into().results(self));
        self.replace(operation, &values)
    }

    /// Moves a block's operations to a point, with `arguments` in place of its own, and erases the block.
    pub fn inline_block(&mut self, block: Block, point: InsertionPoint, arguments: &[Value]) {
        assert_eq!(block.arguments(self).len(), arguments.len(), "one value for each argument");
        for (index, &value) in arguments.iter().enumerate() {
            block.arguments(self)[index].replace_all_uses_with(self, value);
        }
        block.move_operations_to(self, point);
        block.erase(self);
    }

    /// Replaces an operation with the body of a single-block region, and its results with what that body yields.
    pub fn replace_with_region(
        &mut self,
        operation: impl Into<Operation>,
        region: Region,
        arguments: &[Value],
    ) -> Matched {
        let (operation, block) = (operation.into(), region.single_block(self)?);
        let terminator = block.terminator(self)?;
        self.inline_block(block, InsertionPoint::Before(operation), arguments);
        let values = terminator.operands(self).to_vec();
        self.erase(terminator);
        self.replace(operation, &values)
    }

    /// Creates an operation like this one but for its operands and result types, and moves the regions over to it.
    /// The old operation is left for the caller to replace.
    pub fn recreate(&mut self, operation: impl Into<Operation>, operands: &[Value], results: &[Type<'c>]) -> Operation {
        let operation = operation.into();
        let mut state = operation.to_state(self);
        state.set_operands(operands);
        state.set_result_types(results);
        for index in 0..operation.regions(self).len() {
            let region = self.create_region();
            operation.regions(self)[index].move_blocks_to(self, region, None);
            state.add_region(region);
        }
        self.create(&state)
    }

    /// The values for what an operation folded to, with constants created here. None, and nothing created, if the
    /// operation's dialect cannot create one or a type would change.
    #[doc(hidden)]
    pub fn materialize(&mut self, operation: Operation, folded: &Folded<'c>) -> Option<SmallVec<[Value; 2]>> {
        let (origin, location) = (operation.definition(self), operation.location(self));
        let mut values = SmallVec::<[Value; 2]>::new();
        for (index, result) in folded.results().iter().enumerate() {
            let ty = operation.results(self)[index].ty(self);
            let value = match *result {
                Folded::Value(value) => Some(value).filter(|value| value.ty(self) == ty),
                Folded::Constant(constant) => materialize_constant(self, origin, constant, ty, location),
                _ => None,
            };
            let Some(value) = value else {
                let created = values.iter().zip(folded.results()).filter(|it| matches!(it.1, Folded::Constant(_)));
                let created: Vec<_> = created.filter_map(|it| it.0.defining_operation(self)).collect();
                created.into_iter().for_each(|constant| _ = self.erase(constant));
                return None;
            };
            values.push(value);
        }
        Some(values)
    }

    /// Folds an operation of one result that was just built, and gives the value that stands for it.
    pub fn fold_result(&mut self, operation: impl Into<Operation>) -> Value {
        let operation = operation.into();
        let mut folded = operation.fold(self);
        if folded == Some(Folded::InPlace) {
            folded = operation.fold(self).filter(|folded| *folded != Folded::InPlace);
        }
        match folded.and_then(|folded| self.at(InsertionPoint::Before(operation)).materialize(operation, &folded)) {
            Some(values) => {
                self.replace(operation, &values);
                values[0]
            }
            None => operation.results(self)[0],
        }
    }
}

impl<'c> Create<'c> for Rewriter<'_, 'c> {
    fn create_plain(&mut self, plain: &crate::arena::PlainOperation<'c>) -> Operation {
        self.0.create_plain(plain)
    }

    fn arena(&mut self) -> &mut Arena<'c> {
        self
    }

    fn create(&mut self, state: &OperationState<'c>) -> Operation {
        self.0.create(state)
    }
}

impl<'c> Deref for Rewriter<'_, 'c> {
    type Target = Arena<'c>;

    #[inline]
    fn deref(&self) -> &Arena<'c> {
        &self.0
    }
}

impl DerefMut for Rewriter<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
