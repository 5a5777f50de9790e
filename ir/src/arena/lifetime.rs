//! Creating and erasing.

use smallvec::SmallVec;

use super::{
    Arena, Block, BlockData, Change, Operation, OperationData, OperationState, Owner, PlainOperation, Region,
    RegionData, Value, ValueData,
    pool::Span,
    table::{Handle, Link},
};
use crate::TypeId;

impl<'c> Arena<'c> {
    /// A detached region with no block.
    pub fn create_region(&mut self) -> Region {
        self.regions.insert(RegionData::default())
    }

    /// A detached, empty block.
    pub fn create_block(&mut self) -> Block {
        self.blocks.insert(BlockData::default())
    }

    /// A detached operation, which takes over the state's regions.
    ///
    /// # Panics
    /// If a region already belongs to an operation.
    pub fn create_operation(&mut self, state: &OperationState<'c>) -> Operation {
        let definition = state.definition;
        assert!(std::ptr::eq(state.context(), self.context), "the location comes from another context");
        let (operands, successors) = (&*state.operands.items, &*state.successors.items);
        self.check_alive(operands, successors);

        let first_slot = match definition.operand_segment_count() + definition.result_segment_count() {
            0 => self.slots.store(&state.properties).start,
            _ => self.store_with_segments(state),
        };
        let operation = self.operations.insert(OperationData {
            discardable: state.discardable.map(|attributes| attributes.id()),
            ..OperationData::new(definition, state.location.id(), first_slot)
        });
        let link = operation.link();
        let results = self.create_results(link, state.results.items.iter().map(|ty| ty.id()));
        let data = &mut self.operations[link];
        (data.operands, data.results) = (self.operands.store(link, operands), results);
        if !(successors.is_empty() && state.regions.items.is_empty()) {
            self.connect(link, &state.regions.items, successors);
        }
        operation
    }

    #[inline(never)]
    fn store_with_segments(&mut self, state: &OperationState) -> u32 {
        let mut slots = SmallVec::<[u32; 16]>::from_slice(&state.properties);
        for (sizes, count) in [
            (&state.operands.sizes, state.definition.operand_segment_count()),
            (&state.results.sizes, state.definition.result_segment_count()),
        ] {
            (0..count).for_each(|field| slots.push(sizes.get(field).copied().unwrap_or(0)));
        }
        self.slots.store(&slots).start
    }

    #[inline(always)]
    pub(super) fn create_results(
        &mut self,
        owner: Link<Operation>,
        mut types: impl ExactSizeIterator<Item = TypeId>,
    ) -> Span {
        let mut create = |ty, index| self.values.insert(ValueData { ty, owner: Owner::Operation(owner), index });
        match types.len() {
            0 => Span::default(),
            1 => self.results.store(types.next().map(|ty| create(ty, 0)).as_slice()),
            _ => self.results.store(&types.zip(0..).map(|(ty, index)| create(ty, index)).collect::<Vec<_>>()),
        }
    }

    #[inline(never)]
    pub(super) fn connect(&mut self, operation: Link<Operation>, regions: &[Region], successors: &[Block]) {
        for (&region, index) in regions.iter().zip(0..) {
            self.regions[region].index = index;
            let parent = self.regions[region].parent.replace(operation);
            assert!(parent.is_none(), "a region can belong to one operation only");
        }
        let data = &mut self.operations[operation];
        (data.regions, data.successors) =
            (self.owned_regions.store(regions), self.successors.store(operation, successors));
    }

    /// The commonest operations have a few operands, default attributes and one result of an operand's type. They
    /// need no state and no inference. `None` for any other.
    #[inline]
    pub(super) fn create_arithmetic(&mut self, plain: &PlainOperation<'c>) -> Option<Operation> {
        let model = plain.definition.result_plan().copied_operand()?;
        match (plain.operands, plain.definition.operands.len()) {
            ([Some(a), None, None], 1) => Some(self.create_with_one_result(plain, [a], model)),
            ([Some(a), Some(b), None], 2) => Some(self.create_with_one_result(plain, [a, b], model)),
            ([Some(a), Some(b), Some(c)], 3) => Some(self.create_with_one_result(plain, [a, b, c], model)),
            _ => None,
        }
    }

    #[inline]
    fn create_with_one_result<const N: usize>(
        &mut self,
        plain: &PlainOperation<'c>,
        operands: [Value; N],
        model: usize,
    ) -> Operation {
        assert!(std::ptr::eq(plain.location.context(), self.context), "the location comes from another context");
        let ty = operands.map(|operand| self.values[operand].ty)[model];
        let first_slot = self.slots.store_copies(0, plain.definition.attributes.len()).start;
        let operation = self.operations.insert(OperationData::new(plain.definition, plain.location.id(), first_slot));
        let link = operation.link();
        let result = self.values.insert(ValueData { ty, owner: Owner::Operation(link), index: 0 });
        let data = &mut self.operations[link];
        data.operands = self.operands.store(link, &operands);
        data.results = self.results.store(&[result]);
        operation
    }

    /// Panics on a stale handle, which would corrupt the use list of the slot's next tenant.
    #[inline]
    pub(super) fn check_alive(&self, values: &[Value], blocks: &[Block]) {
        values.iter().for_each(|&value| _ = &self.values[value]);
        blocks.iter().for_each(|&block| _ = &self.blocks[block]);
    }

    /// Erases whole trees and blocks at once, so that they may refer to each other in any order.
    pub(super) fn erase_all(&mut self, operations: &[Operation], blocks: &[Block]) {
        let mut blocks = SmallVec::<[Block; 2]>::from_slice(blocks);
        for &operation in operations {
            operation.regions(self).iter().for_each(|region| blocks.extend(region.blocks(self)));
            self.release_uses(operation);
        }
        for &block in &blocks {
            assert!(block.predecessors(self).next().is_none(), "an erased block is still branched to");
            for argument in std::mem::take(&mut self.blocks[block]).arguments {
                self.erase_value(argument);
            }
            self.blocks.remove(block);
        }
        operations.iter().for_each(|&operation| self.release_record(operation));
    }

    #[inline(always)]
    fn release_uses(&mut self, operation: Operation) {
        let data = &mut self.operations[operation];
        if self.journal.is_open() {
            self.operands.targets(data.operands).iter().for_each(|&value| self.journal.record(Change::Released(value)));
            self.journal.record(Change::Erased(operation));
        }
        self.operands.release(std::mem::take(&mut data.operands));
        if data.successors.length > 0 {
            self.successors.release(std::mem::take(&mut data.successors));
        }
    }

    #[inline(always)]
    fn release_record(&mut self, operation: Operation) {
        let data = &self.operations[operation];
        let (results, regions, slots) = (data.results, data.regions, data.slots());
        results.range().for_each(|position| self.erase_value(self.results.at(position)));
        regions.range().for_each(|position| self.regions.remove(self.owned_regions.at(position)));
        self.results.release(results);
        self.owned_regions.release(regions);
        self.slots.release(slots);
        self.operations.remove(operation);
    }

    #[inline]
    pub(super) fn erase_value(&mut self, value: Value) {
        assert!(self.operands.of(value).next().is_none(), "an erased value is still in use");
        self.values.remove(value);
    }

    /// Empties a region that uses nothing from outside. All of its users die with their targets, so this takes one pass.
    pub(super) fn clear_isolated(&mut self, region: Region) {
        if self.journal.is_open() {
            return region.clear(self);
        }
        while let Some(block) = region.entry_block(self) {
            let mut next = block.first_operation(self);
            while let Some(operation) = next {
                next = operation.next(self);
                let OperationData { operands, successors, results, regions, .. } = self.operations[operation];
                regions.range().for_each(|position| self.clear_isolated(self.owned_regions.at(position)));
                results.range().for_each(|position| self.operands.forget(self.results.at(position)));
                self.operands.abandon(operands);
                self.successors.abandon(successors);
                self.release_record(operation);
            }
            block.detach(self);
            for argument in std::mem::take(&mut self.blocks[block]).arguments {
                self.operands.forget(argument);
                self.values.remove(argument);
            }
            self.successors.forget(block);
            self.blocks.remove(block);
        }
    }

    fn erase_blocks(&mut self, blocks: &[Block]) {
        let mut operations = Vec::new();
        blocks.iter().for_each(|block| block.gather(self, true, &mut operations));
        blocks.iter().for_each(|block| block.detach(self));
        self.erase_all(&operations, blocks);
    }
}

impl Operation {
    /// Destroys it and all that it contains.
    ///
    /// # Panics
    /// If something outside it still uses one of its values.
    pub fn erase(self, ir: &mut Arena) {
        self.detach(ir);
        if self.regions(ir).is_empty() {
            ir.release_uses(self);
            return ir.release_record(self);
        }
        let tree: SmallVec<[Self; 4]> = self.walk(ir).collect();
        ir.erase_all(&tree, &[]);
    }

    /// Destroys operations that may use each other's results. None may contain another.
    pub fn erase_all(ir: &mut Arena, operations: &[Self]) {
        operations.iter().for_each(|operation| operation.detach(ir));
        let trees: Vec<Self> = operations.iter().flat_map(|operation| operation.walk(ir)).collect();
        ir.erase_all(&trees, &[]);
    }

    /// Makes the users of its results use `values` instead, and erases it.
    pub fn replace_with(self, ir: &mut Arena, values: &[Value]) {
        assert_eq!(self.results(ir).len(), values.len(), "one replacement for each result");
        for (index, &value) in values.iter().enumerate() {
            self.results(ir)[index].replace_all_uses_with(ir, value);
        }
        self.erase(ir);
    }
}

impl Block {
    /// Destroys it and all that it contains.
    ///
    /// # Panics
    /// If something outside it still branches to it or uses one of its values.
    pub fn erase(self, ir: &mut Arena) {
        ir.erase_blocks(&[self]);
    }

    /// Destroys blocks that may refer to each other.
    pub fn erase_all(ir: &mut Arena, blocks: &[Self]) {
        ir.erase_blocks(blocks);
    }
}

impl Region {
    /// Destroys its blocks.
    pub fn clear(self, ir: &mut Arena) {
        let blocks: Vec<Block> = self.blocks(ir).collect();
        ir.erase_blocks(&blocks);
    }

    /// Destroys a region that belongs to no operation.
    pub fn erase(self, ir: &mut Arena) {
        assert!(self.parent_operation(ir).is_none(), "only a detached region can be erased");
        self.clear(ir);
        ir.regions.remove(self);
    }
}
