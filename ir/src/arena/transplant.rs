//! Copying what uses nothing from outside to another arena, record by record. The pass manager does this for every
//! function that it runs in parallel, so it takes one pass and builds no [`OperationState`](super::OperationState).

use super::{Arena, Block, Mapping, Operation, OperationData, OperationRange, Region, Value, table::Handle};

impl Operation {
    /// Makes its attributes, location and regions copies of those of `original`, which is of the same kind, is isolated
    /// from above and lives in another arena of the same context.
    pub(crate) fn overwrite_with<'c>(
        self,
        ir: &mut Arena<'c>,
        original: Self,
        source: &Arena<'c>,
        scratch: &mut Mapping,
    ) {
        let (data, slots) = (&source.operations[original], ir.operations[self].slots());
        ir.slots[slots].copy_from_slice(&source.slots[data.slots()]);
        (ir.operations[self].discardable, ir.operations[self].location) = (data.discardable, data.location);

        let mut transplant = Transplant::new(source, ir, scratch);
        for (index, &region) in original.regions(source).iter().enumerate() {
            let copy = self.regions(transplant.target)[index];
            transplant.target.clear_isolated(copy);
            transplant.region(region, copy);
        }
        transplant.finish();
    }
}

impl Block {
    /// Moves its operations to a new block of `target` and empties `source`, so that what was erased there takes no
    /// room. They must use no value or block from outside, nor this block and its arguments.
    #[doc(hidden)]
    pub fn salvage<'c>(self, source: &mut Arena<'c>, target: &mut Arena<'c>, scratch: &mut Mapping) -> Self {
        let copy = target.create_block();
        let mut transplant = Transplant::new(source, target, scratch);
        transplant.operations(self, copy);
        transplant.finish();
        source.clear();
        copy
    }
}

struct Transplant<'a, 'c> {
    source: &'a Arena<'c>,
    target: &'a mut Arena<'c>,
    mapping: &'a mut Mapping,
    /// Operations that come before the definition of an operand, with their copies.
    early_users: Vec<(Operation, Operation)>,
    operands: Vec<Value>,
}

impl<'a, 'c> Transplant<'a, 'c> {
    fn new(source: &'a Arena<'c>, target: &'a mut Arena<'c>, mapping: &'a mut Mapping) -> Self {
        mapping.clear();
        Self { source, target, mapping, early_users: Vec::new(), operands: Vec::new() }
    }

    fn finish(self) {
        for (user, copy) in self.early_users {
            let operands: Vec<Value> = user.operands(self.source).iter().map(|&it| self.mapping.value(it)).collect();
            copy.set_operands(self.target, &operands);
        }
    }

    fn region(&mut self, original: Region, copy: Region) {
        let source = self.source;
        for block in original.blocks(source) {
            let new = self.target.create_block();
            copy.insert_block(self.target, new, None);
            self.mapping.insert_block(block, new);
            for &argument in block.arguments(source) {
                self.mapping
                    .insert(argument, new.add_argument(self.target, argument.ty(source), argument.location(source)));
            }
        }
        for block in original.blocks(source) {
            self.operations(block, self.mapping.block(block));
        }
    }

    fn operations(&mut self, block: Block, new: Block) {
        let source = self.source;
        for operation in OperationRange::new(block.first_operation(source), None).operations(source) {
            let is_plain = operation.regions(source).is_empty() && operation.successors(source).is_empty();
            let copy = if is_plain { self.operation(operation) } else { self.with_regions_and_successors(operation) };
            new.append(self.target, copy);
        }
    }

    #[inline(always)]
    fn operation(&mut self, original: Operation) -> Operation {
        let (source, target) = (self.source, &mut *self.target);
        let data = &source.operations[original];
        let first_slot = target.slots.store(&source.slots[data.slots()]).start;
        let copy = target.operations.insert(OperationData {
            discardable: data.discardable,
            ..OperationData::new(data.definition, data.location, first_slot)
        });
        self.operands.clear();
        for &operand in source.operands.targets(data.operands) {
            let Some(mapped) = self.mapping.get(operand) else {
                self.early_users.push((original, copy));
                break;
            };
            self.operands.push(mapped);
        }
        let (link, originals) = (copy.link(), &source.results[data.results]);
        let results = target.create_results(link, originals.iter().map(|&result| source.values[result].ty));
        originals.iter().zip(&target.results[results]).for_each(|(&result, &new)| self.mapping.insert(result, new));
        let data = &mut target.operations[link];
        (data.operands, data.results) = (target.operands.store(link, &self.operands), results);
        copy
    }

    /// The regions come first, as in the reader, so that passes meet a value's uses in the same order.
    #[inline(never)]
    fn with_regions_and_successors(&mut self, original: Operation) -> Operation {
        let source = self.source;
        let regions: Vec<Region> = original.regions(source).iter().map(|_| self.target.create_region()).collect();
        original.regions(source).iter().zip(&regions).for_each(|(&region, &new)| self.region(region, new));
        let successors: Vec<Block> = original.successors(source).iter().map(|&it| self.mapping.block(it)).collect();
        let copy = self.operation(original);
        self.target.connect(copy.link(), &regions, &successors);
        copy
    }
}
