//! Blocks and their arguments.

use std::{fmt::Display, marker::PhantomData};

use marlstone::{
    ir::{self, Arena, InsertionPoint, Traits},
    parser,
};

use super::{
    Location, Operation, OperationRef, RegionRef, Type, Value, ValueLike, operation::OperationRefMut, value::value_kind,
};
use crate::{
    Context, Error,
    error::OrOutOfBounds,
    raw::MlirBlock,
    store::{Scope, Wrapper, live_block, unbound_store},
};

/// Owns arguments and a list of operations until a region takes it over.
#[repr(transparent)]
pub struct Block<'c>(MlirBlock, PhantomData<&'c Context>);

/// A block that something else owns.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct BlockRef<'c, 'a>(MlirBlock, PhantomData<&'a Block<'c>>);

wrapper!(Block<'c>: ir::Block);
wrapper!(BlockRef<'c, 'a>: ir::Block);
borrows!(BlockRef => Block);
debug!(Block<'_>, BlockRef<'_, '_> => "Block(\n" ")");
display!(Block<'_>, BlockRef<'_, '_> => |this| this.0.read(|_, block, ir| {
    parser::print_block(block, ir).map_or_else(|| "<<UNLINKED BLOCK>>\n".to_owned(), |text| text.to_string())
}));

impl<'c> Block<'c> {
    /// An empty block. One without arguments joins the context of the first thing that it meets.
    pub fn new(arguments: &[(Type<'c>, Location<'c>)]) -> Self {
        let store = arguments.first().map_or_else(unbound_store, |(ty, _)| ty.handle().store);
        store.edit(|scope, ir| {
            let block = ir.create_block();
            arguments.iter().for_each(|&(ty, at)| _ = block.add_argument(ir, scope.get(ty), scope.get(at)));
            scope.lift(block)
        })
    }

    /// Takes it out of its region, if it is in one, and returns it as owned.
    ///
    /// # Safety
    /// Always safe: handles into the block stay checked. It is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub unsafe fn detach(&self) -> Option<Block<'c>> {
        self.0.edit(|scope, block, ir| {
            block.parent_region(ir)?;
            block.detach(ir);
            Some(scope.lift(block))
        })
    }

    raw_methods!(MlirBlock: borrowed_to_raw, into_raw);
}

impl BlockRef<'_, '_> {
    raw_methods!(MlirBlock: from_option_raw);
}

impl Drop for Block<'_> {
    fn drop(&mut self) {
        self.0.discard();
    }
}

impl<'c: 'a, 'a> BlockLike<'c, 'a> for Block<'c> {
    #[inline]
    fn to_raw(&self) -> MlirBlock {
        self.0
    }
}

impl<'c, 'a> BlockLike<'c, 'a> for BlockRef<'c, 'a> {
    #[inline]
    fn to_raw(&self) -> MlirBlock {
        self.0
    }
}

/// What owned and borrowed blocks offer.
pub trait BlockLike<'c, 'a>: Display + 'a {
    /// Its [stand-in handle](crate::raw).
    fn to_raw(&self) -> MlirBlock;

    /// One of its arguments.
    fn argument(&self, index: usize) -> Result<BlockArgument<'c, 'a>, Error> {
        let argument = self.to_raw().find(|block, ir| block.arguments(ir).get(index).copied());
        argument.or_out_of_bounds("block argument", index, self)
    }

    /// How many arguments it has.
    fn argument_count(&self) -> usize {
        self.to_raw().read(|_, block, ir| block.arguments(ir).len())
    }

    /// Its first operation.
    fn first_operation(&self) -> Option<OperationRef<'c, 'a>> {
        self.to_raw().find(ir::Block::first_operation)
    }

    /// Its first operation, to change.
    fn first_operation_mut(&self) -> Option<OperationRefMut<'c, 'a>> {
        self.to_raw().find(ir::Block::first_operation)
    }

    /// Its last operation, if that is a terminator.
    fn terminator(&self) -> Option<OperationRef<'c, 'a>> {
        self.to_raw().find(terminator)
    }

    /// Its terminator, to change.
    fn terminator_mut(&self) -> Option<OperationRefMut<'c, 'a>> {
        self.to_raw().find(terminator)
    }

    /// The region that holds it.
    fn parent_region(&self) -> Option<RegionRef<'c, 'a>> {
        self.to_raw().find(ir::Block::parent_region)
    }

    /// The operation that holds it.
    fn parent_operation(&self) -> Option<OperationRef<'c, 'a>> {
        self.to_raw().find(ir::Block::parent_operation)
    }

    /// The block after it.
    fn next_in_region(&self) -> Option<BlockRef<'c, 'a>> {
        self.to_raw().find(ir::Block::next)
    }

    /// Appends an argument.
    fn add_argument(&self, r#type: Type<'c>, location: Location<'c>) -> Value<'c, 'a> {
        self.insert_argument(self.argument_count(), r#type, location)
    }

    /// Adds an argument before the one at `index`.
    fn insert_argument(&self, index: usize, r#type: Type<'c>, location: Location<'c>) -> Value<'c, 'a> {
        self.to_raw().bound_to(r#type.handle().store).edit(|scope, block, ir| {
            assert!(index <= block.arguments(ir).len(), "the block has fewer than {index} arguments");
            scope.lift(block.insert_argument(ir, index, scope.get(r#type), scope.get(location)))
        })
    }

    /// Removes an argument.
    ///
    /// # Safety
    /// Always safe: a later use of the argument panics. It is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    unsafe fn erase_argument(&self, index: usize) {
        self.to_raw().edit(|scope, block, ir| {
            scope.store.abandon(block.arguments(ir)[index], ir);
            block.erase_argument(ir, index);
        });
    }

    /// Puts an operation at the end.
    #[inline]
    fn append_operation(&self, operation: Operation<'c>) -> OperationRef<'c, 'a> {
        insert(self.to_raw(), operation, |_, block, _| InsertionPoint::End(block))
    }

    /// Puts an operation after the first `position` ones.
    fn insert_operation(&self, position: usize, operation: Operation<'c>) -> OperationRef<'c, 'a> {
        insert(self.to_raw(), operation, |_, block, ir| {
            let points = block.operations(ir).map(InsertionPoint::Before);
            let point = points.chain([InsertionPoint::End(block)]).nth(position);
            point.unwrap_or_else(|| panic!("the block has fewer than {position} operations"))
        })
    }

    /// Puts `other` after `one`, which must be in this block.
    fn insert_operation_after(&self, one: OperationRef<'c, 'a>, other: Operation<'c>) -> OperationRef<'c, 'a> {
        insert(self.to_raw(), other, |scope, block, ir| InsertionPoint::After(anchor(scope.get(one), block, ir)))
    }

    /// Puts `other` before `one`, which must be in this block.
    fn insert_operation_before(&self, one: OperationRef<'c, 'a>, other: Operation<'c>) -> OperationRef<'c, 'a> {
        insert(self.to_raw(), other, |scope, block, ir| InsertionPoint::Before(anchor(scope.get(one), block, ir)))
    }

    /// How many successors its last operation has.
    fn successor_count(&self) -> usize {
        self.to_raw().read(|_, block, ir| block.successors(ir).len())
    }

    /// One of the blocks that it may branch to.
    fn successor(&self, index: usize) -> Result<BlockRef<'c, 'a>, Error> {
        let successor =
            self.to_raw().read(|it, block, ir| Some(it.lift(live_block(it, *block.successors(ir).get(index)?))));
        successor.or_out_of_bounds("block successor", index, self)
    }

    /// How many branches lead to it.
    fn predecessor_count(&self) -> usize {
        self.to_raw().read(|_, block, ir| block.predecessors(ir).count())
    }

    /// The block of one of the branches to it, newest first.
    fn predecessor(&self, index: usize) -> Result<BlockRef<'c, 'a>, Error> {
        let predecessor = self.to_raw().find(|block, ir| block.predecessors(ir).nth(index));
        predecessor.or_out_of_bounds("block predecessor", index, self)
    }
}

fn terminator(block: ir::Block, ir: &Arena) -> Option<ir::Operation> {
    block.last_operation(ir).filter(|last| last.has(ir, Traits::Terminator))
}

fn anchor(operation: ir::Operation, block: ir::Block, ir: &Arena) -> ir::Operation {
    assert!(operation.parent_block(ir) == Some(block), "the anchor is in another block");
    operation
}

#[inline]
fn insert<'c, 'a>(
    block: MlirBlock,
    operation: Operation<'c>,
    point: impl FnOnce(Scope, ir::Block, &Arena) -> InsertionPoint,
) -> OperationRef<'c, 'a> {
    let operation = operation.into_raw();
    let block = block.bound_to(operation.store).id;
    operation.edit(|scope, operation, ir| operation.move_to(ir, point(scope, block, ir)));
    OperationRef::wrap(operation)
}

value_kind! {
    /// A value that a block defines.
    BlockArgument if is_block_argument else BlockArgumentExpected
}

impl<'c> BlockArgument<'c, '_> {
    /// Its position among its block's arguments.
    pub fn argument_number(&self) -> usize {
        self.0.read(|_, value, ir| value.index(ir))
    }

    /// Its block.
    pub fn owner(&self) -> BlockRef<'c, '_> {
        self.0.find(ir::Value::parent_block).expect("an argument has a block")
    }

    /// Changes its type, and nothing else.
    pub fn set_type(&self, r#type: Type) {
        ValueLike::set_type(self, Type::wrap(r#type.handle()));
    }
}
