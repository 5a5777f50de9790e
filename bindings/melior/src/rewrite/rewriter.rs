use std::{
    cell::{Cell, RefCell},
    marker::PhantomData,
};

use marlstone::ir::{self, Arena, Change, InsertionPoint, Mapping, ValueOwner};

use crate::{
    Context, ContextRef, Error,
    ir::{BlockRef, Location, Operation, OperationRef, RegionRef, Type, Value},
    raw::MlirRewriterBase,
    store::{Scope, Wrapper},
};

/// A rewriter's state.
#[derive(Default)]
pub struct Cursor {
    /// Always `Before` an operation or at the `End` of a block, so that insertions keep their order.
    point: Cell<Option<InsertionPoint>>,
    /// What has changed, while a driver watches.
    changes: RefCell<Option<Vec<Change>>>,
}

/// Owns a rewriter, for changes outside any pattern.
pub struct IrRewriter<'c>(MlirRewriterBase, PhantomData<&'c Context>);

impl<'c> IrRewriter<'c> {
    /// A rewriter with no insertion point.
    pub fn new(context: &'c Context) -> Self {
        Self(context.0.keep(Cursor::default()), PhantomData)
    }

    /// A rewriter that inserts before the operation, if that is in a block.
    pub fn from_op(op: OperationRef<'c, '_>) -> Self {
        let rewriter = Self::new(op.handle().store.owner());
        rewriter.as_rewriter_base().set_insertion_point_before(op);
        rewriter
    }

    /// Its methods.
    pub fn as_rewriter_base(&self) -> RewriterBase<'c, '_> {
        RewriterBase(self.0, PhantomData)
    }
}

impl Drop for IrRewriter<'_> {
    fn drop(&mut self) {
        self.0.release();
    }
}

/// Changes IR at an insertion point, and tells a driver what it changed.
#[derive(Clone, Copy)]
pub struct RewriterBase<'c, 'a>(pub(super) MlirRewriterBase, pub(super) PhantomData<(&'c Context, &'a ())>);

impl<'c, 'a> RewriterBase<'c, 'a> {
    /// Wraps a [stand-in handle](crate::raw).
    ///
    /// # Safety
    /// Any handle is safe, since each use checks it. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub unsafe fn from_raw(raw: MlirRewriterBase) -> Self {
        Self(raw, PhantomData)
    }

    pub(super) fn watch(self, work: impl FnOnce()) -> Vec<Change> {
        let cursor = self.0.get();
        cursor.changes.replace(Some(Vec::new()));
        work();
        cursor.changes.take().unwrap_or_default()
    }

    pub(super) fn edit<T>(self, work: impl for<'n> FnOnce(Scope<'n>, &mut Arena<'n>) -> T) -> T {
        let cursor = self.0.get();
        self.0.store.edit(|scope, ir| match &mut *cursor.changes.borrow_mut() {
            Some(changes) => ir.observe(|ir| work(scope, ir), |change, _| changes.push(change)),
            None => work(scope, ir),
        })
    }

    fn point(self) -> Option<InsertionPoint> {
        self.0.get().point.get()
    }

    fn go_to(self, point: impl FnOnce(Scope, &Arena) -> InsertionPoint) {
        let point = self.0.store.read(|scope, ir| match point(scope, ir) {
            InsertionPoint::Before(anchor) | InsertionPoint::After(anchor) if anchor.parent_block(ir).is_none() => None,
            point => {
                Some(point.next_operation(ir).map_or(InsertionPoint::End(point.block(ir)), InsertionPoint::Before))
            }
        });
        self.0.get().point.set(point);
    }

    /// The native block, which joins this context if it has none.
    fn bind(self, block: BlockRef) -> ir::Block {
        block.handle().bound_to(self.0.store).id
    }

    /// Puts a new operation at the insertion point, if there is one.
    fn place<'b>(self, make: impl for<'n> FnOnce(Scope<'n>, &mut Arena<'n>) -> ir::Operation) -> OperationRef<'c, 'b> {
        let point = self.point();
        self.edit(|scope, ir| {
            let operation = make(scope, ir);
            point.into_iter().for_each(|point| operation.move_to(ir, point));
            scope.lift(operation)
        })
    }

    /// Its context.
    pub fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.0.store)
    }

    /// From now on, new operations stay detached.
    pub fn clear_insertion_point(&self) {
        self.0.get().point.set(None);
    }

    /// Inserts just before an operation.
    pub fn set_insertion_point_before(&self, op: OperationRef) {
        self.go_to(|scope, _| InsertionPoint::Before(scope.get(op)));
    }

    /// Inserts just after an operation.
    pub fn set_insertion_point_after(&self, op: OperationRef) {
        self.go_to(|scope, _| InsertionPoint::After(scope.get(op)));
    }

    /// Inserts at the first place where the value can be used.
    pub fn set_insertion_point_after_value(&self, value: Value) {
        self.go_to(|scope, ir| match scope.get(value).owner(ir) {
            ValueOwner::Operation(operation) => InsertionPoint::After(operation),
            ValueOwner::Block(block) => InsertionPoint::Start(block),
        });
    }

    /// Inserts before a block's first operation.
    pub fn set_insertion_point_to_start(&self, block: BlockRef) {
        let block = self.bind(block);
        self.go_to(|_, _| InsertionPoint::Start(block));
    }

    /// Inserts after a block's last operation.
    pub fn set_insertion_point_to_end(&self, block: BlockRef) {
        let block = self.bind(block);
        self.go_to(|_, _| InsertionPoint::End(block));
    }

    /// The block of the insertion point. It panics if there is none.
    pub fn insertion_block(&self) -> BlockRef<'c, '_> {
        let point = self.point().expect("the rewriter has an insertion point");
        self.0.store.read(|scope, ir| scope.lift(point.block(ir)))
    }

    /// The same as [`Self::insertion_block`].
    pub fn block(&self) -> BlockRef<'c, '_> {
        self.insertion_block()
    }

    /// The operation that follows the insertion point.
    pub fn operation_after_insertion(&self) -> Option<OperationRef<'c, '_>> {
        let point = self.point()?;
        self.0.store.read(|scope, ir| Some(scope.lift(point.next_operation(ir)?)))
    }

    /// Puts an operation at the insertion point.
    pub fn insert(&self, op: Operation<'c>) -> OperationRef<'c, '_> {
        let operation = op.into_raw().id_in(self.0.store);
        self.place(|_, _| operation)
    }

    /// Inserts a deep copy.
    pub fn clone_op<'b>(&self, op: OperationRef<'c, 'b>) -> OperationRef<'c, 'b> {
        self.place(|scope, ir| scope.get(op).clone_with(ir, &mut Mapping::new()))
    }

    /// Inserts a copy whose regions are empty.
    pub fn clone_op_without_regions<'b>(&self, op: OperationRef<'c, 'b>) -> OperationRef<'c, 'b> {
        self.place(|scope, ir| {
            let mut state = scope.get(op).to_state(ir);
            (0..scope.get(op).regions(ir).len()).for_each(|_| state.add_region(ir.create_region()));
            ir.create_operation(&state)
        })
    }

    /// Copies a region's blocks to just before a block.
    pub fn clone_region_before(&self, region: RegionRef, before: BlockRef) {
        let (region, before) = (region.handle().bound_to(self.0.store).id, self.bind(before));
        self.edit(|_, ir| {
            let copy = ir.create_region();
            region.clone_blocks_to(ir, copy, &mut Mapping::new());
            copy.move_blocks_to(ir, region_of(before, ir), Some(before));
            copy.erase(ir);
        });
    }

    /// Moves a region's blocks to just before a block.
    pub fn inline_region_before(&self, region: RegionRef, before: BlockRef) {
        let (region, before) = (region.handle().bound_to(self.0.store).id, self.bind(before));
        self.edit(|_, ir| region.move_blocks_to(ir, region_of(before, ir), Some(before)));
    }

    /// Adds a block before another, and goes to its end.
    pub fn create_block_before(&self, before: BlockRef, arguments: &[(Type<'c>, Location<'c>)]) -> BlockRef<'c, '_> {
        let before = self.bind(before);
        let block: BlockRef = self.edit(|scope, ir| {
            let block = ir.create_block();
            arguments.iter().for_each(|&(ty, at)| _ = block.add_argument(ir, scope.get(ty), scope.get(at)));
            region_of(before, ir).insert_block(ir, block, Some(before));
            scope.lift(block)
        });
        self.set_insertion_point_to_end(block);
        block
    }

    /// Moves a block's operations to just before `op`, with `values` for its arguments, and erases the block.
    pub fn inline_block_before(&self, source: BlockRef, op: OperationRef, values: &[Value]) {
        self.inline(source, InsertionPoint::Before(op.handle().id_in(self.0.store)), values);
    }

    /// As [`Self::inline_block_before`], to the end of another block.
    pub fn merge_blocks(&self, source: BlockRef, destination: BlockRef, values: &[Value]) {
        self.inline(source, InsertionPoint::End(self.bind(destination)), values);
    }

    fn inline(self, source: BlockRef, point: InsertionPoint, values: &[Value]) {
        let source = self.bind(source);
        if self.point() == Some(InsertionPoint::End(source)) {
            self.go_to(|_, _| point);
        }
        self.edit(|scope, ir| {
            redirect(source.arguments(ir).to_vec(), scope.all(values), ir, |_, _| true);
            source.move_operations_to(ir, point);
            scope.store.erase_block(source, ir);
        });
    }

    /// Makes the users of its results use `values`, and erases the operation.
    pub fn replace_op_with_values(&self, op: OperationRef, values: &[Value]) {
        self.replace_all_op_uses_with_values(op, values);
        self.erase_op(op);
    }

    /// Makes the users of its results use those of `new_op`, and erases the operation.
    pub fn replace_op_with_operation(&self, op: OperationRef, new_op: OperationRef) {
        self.replace_all_op_uses_with_operation(op, new_op);
        self.erase_op(op);
    }

    /// Destroys an operation. Whatever still uses its results no longer verifies.
    pub fn erase_op(&self, op: OperationRef) {
        if self.point() == Some(InsertionPoint::Before(op.handle().id_in(self.0.store))) {
            self.set_insertion_point_after(op);
        }
        self.edit(|scope, ir| scope.store.erase_operation(scope.get(op), ir));
    }

    /// Destroys a block and its operations.
    pub fn erase_block(&self, block: BlockRef) {
        let block = self.bind(block);
        self.edit(|scope, ir| scope.store.erase_block(block, ir));
    }

    /// Puts an operation just before another.
    pub fn move_op_before(&self, op: OperationRef, existing_op: OperationRef) {
        self.edit(|scope, ir| scope.get(op).move_to(ir, InsertionPoint::Before(scope.get(existing_op))));
    }

    /// Puts an operation just after another.
    pub fn move_op_after(&self, op: OperationRef, existing_op: OperationRef) {
        self.edit(|scope, ir| scope.get(op).move_to(ir, InsertionPoint::After(scope.get(existing_op))));
    }

    /// Puts a block just before another.
    pub fn move_block_before(&self, block: BlockRef, existing_block: BlockRef) {
        let (block, before) = (self.bind(block), self.bind(existing_block));
        self.edit(|_, ir| region_of(before, ir).insert_block(ir, block, Some(before)));
    }

    /// Announces a change in place. As in MLIR, nothing is recorded until it is finalized.
    pub fn start_op_modification(&self, op: OperationRef) {
        self.0.store.expect(op.handle().store);
    }

    /// Tells the driver that the operation has changed in place.
    pub fn finalize_op_modification(&self, op: OperationRef) {
        let change = Change::Modified(op.handle().id_in(self.0.store));
        self.0.get().changes.borrow_mut().iter_mut().for_each(|changes| changes.push(change));
    }

    /// Withdraws [`Self::start_op_modification`]. As in MLIR, it undoes nothing.
    pub fn cancel_op_modification(&self, op: OperationRef) {
        self.0.store.expect(op.handle().store);
    }

    /// Makes every use of `from` use `to`.
    pub fn replace_all_uses_with(&self, from: Value, to: Value) {
        self.edit(|scope, ir| scope.get(from).replace_all_uses_with(ir, scope.get(to)));
    }

    /// As [`Self::replace_all_uses_with`], but for the uses by one operation.
    pub fn replace_all_uses_except(&self, from: Value, to: Value, excepted_user: OperationRef) {
        self.edit(|it, ir| it.get(from).replace_uses_if(ir, it.get(to), |by, _| by.operation != it.get(excepted_user)));
    }

    /// As [`Self::replace_all_uses_with`], pair by pair.
    pub fn replace_all_value_range_uses_with(&self, from: &[Value], to: &[Value]) -> Result<(), Error> {
        if from.len() != to.len() {
            return Err(Error::ValueCountMismatch { from: from.len(), to: to.len() });
        }
        self.edit(|scope, ir| redirect(scope.all(from), scope.all(to), ir, |_, _| true));
        Ok(())
    }

    /// Makes the users of its results use these values.
    pub fn replace_all_op_uses_with_values(&self, from: OperationRef, to: &[Value]) {
        self.edit(|scope, ir| redirect(results(scope, from, ir), scope.all(to), ir, |_, _| true));
    }

    /// Makes the users of its results use another operation's.
    pub fn replace_all_op_uses_with_operation(&self, from: OperationRef, to: OperationRef) {
        self.edit(|scope, ir| redirect(results(scope, from, ir), results(scope, to, ir), ir, |_, _| true));
    }

    /// As [`Self::replace_all_op_uses_with_values`], for the users that are nested in the block's operation.
    pub fn replace_op_uses_within_block(&self, op: OperationRef, values: &[Value], block: BlockRef) {
        let block = self.bind(block);
        self.edit(|scope, ir| {
            let owner = block.parent_operation(ir);
            let is_within = |usage: ir::Use, ir: &Arena| match owner {
                Some(owner) => usage.operation != owner && owner.contains(ir, usage.operation),
                None => usage.operation.ancestors(ir).any(|around| around.parent_block(ir) == Some(block)),
            };
            redirect(results(scope, op, ir), scope.all(values), ir, is_within);
        });
    }
}

fn region_of(block: ir::Block, ir: &Arena) -> ir::Region {
    block.parent_region(ir).expect("the block to insert before is in a region")
}

fn results(scope: Scope, operation: OperationRef, ir: &Arena) -> Vec<ir::Value> {
    scope.get(operation).results(ir).to_vec()
}

fn redirect(from: Vec<ir::Value>, to: Vec<ir::Value>, ir: &mut Arena, is_chosen: impl Fn(ir::Use, &Arena) -> bool) {
    assert_eq!(from.len(), to.len(), "one replacement for each value");
    from.into_iter().zip(to).for_each(|(from, to)| from.replace_uses_if(ir, to, &is_chosen));
}
