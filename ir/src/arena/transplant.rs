//! Copying an isolated operation's contents to another arena, record by record. The pass manager does this twice for
//! every function that it runs in parallel, so it takes one pass and builds no [`OperationState`](super::OperationState).

use super::{Arena, Block, Mapping, Operation, OperationData, Region, Share, Value, table::Handle};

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

        scratch.clear();
        let mut transplant =
            Transplant { source, target: ir, mapping: scratch, early_users: Vec::new(), operands: Vec::new() };
        for (index, &region) in original.regions(source).iter().enumerate() {
            let copy = self.regions(transplant.target)[index];
            transplant.target.clear_isolated(copy);
            transplant.region(region, copy);
        }
        for (user, copy) in transplant.early_users {
            let operands: Vec<Value> = user.operands(source).iter().map(|&operand| scratch.value(operand)).collect();
            copy.set_operands(ir, &operands);
        }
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

impl Transplant<'_, '_> {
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
            let new = self.mapping.block(block);
            for operation in Share::new(block.first_operation(source), None).operations(source) {
                let copy = self.operation(operation);
                new.append(self.target, copy);
                if !(operation.regions(source).is_empty() && operation.successors(source).is_empty()) {
                    self.regions_and_successors(operation, copy);
                }
            }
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

    #[inline(never)]
    fn regions_and_successors(&mut self, original: Operation, copy: Operation) {
        let source = self.source;
        let successors: Vec<Block> = original.successors(source).iter().map(|&it| self.mapping.block(it)).collect();
        let regions: Vec<Region> = original.regions(source).iter().map(|_| self.target.create_region()).collect();
        self.target.connect(copy.link(), &regions, &successors);
        original.regions(source).iter().zip(regions).for_each(|(&region, new)| self.region(region, new));
    }
}
