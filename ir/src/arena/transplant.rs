//! Copying an isolated operation's contents to another arena, record by record. The pass manager does this twice for
//! every function that it runs in parallel, so it takes one pass and builds no [`OperationState`](super::OperationState).

use smallvec::SmallVec;

use super::{
    Arena, Block, Mapping, Operation, OperationData, Owner, Region, Value, ValueData, pool::Span, table::Handle,
};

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
        let mut transplant = Transplant { source, target: ir, mapping: scratch, early_users: Vec::new() };
        for (index, &region) in original.regions(source).iter().enumerate() {
            let copy = self.regions(transplant.target)[index];
            copy.clear(transplant.target);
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
            for operation in block.operations(source) {
                let copy = self.operation(operation);
                new.append(self.target, copy);
            }
        }
    }

    fn operation(&mut self, original: Operation) -> Operation {
        let (source, target) = (self.source, &mut *self.target);
        let data = &source.operations[original];
        let copy = target.operations.insert(OperationData {
            parent: None,
            previous: None,
            next: None,
            operands: Span::default(),
            results: Span::default(),
            regions: Span::default(),
            successors: Span::default(),
            first_slot: target.slots.store(&source.slots[data.slots()]).start,
            ..*data
        });
        let (link, mut values) = (copy.link(), SmallVec::<[Value; 4]>::new());
        for &operand in source.operands.targets(data.operands) {
            let Some(mapped) = self.mapping.get(operand) else {
                self.early_users.push((original, copy));
                break;
            };
            values.push(mapped);
        }
        target.operations[link].operands = target.operands.store(link, &values);
        values.clear();
        for &result in &source.results[data.results] {
            let new = target.values.insert(ValueData { owner: Owner::Operation(link), ..source.values[result] });
            self.mapping.insert(result, new);
            values.push(new);
        }
        target.operations[link].results = target.results.store(&values);
        if data.successors.length > 0 {
            let successors: Vec<Block> = original.successors(source).iter().map(|&it| self.mapping.block(it)).collect();
            target.operations[link].successors = target.successors.store(link, &successors);
        }
        if data.regions.length > 0 {
            let regions: Vec<Region> = (0..data.regions.length).map(|_| target.create_region()).collect();
            for (&region, index) in regions.iter().zip(0..) {
                let data = &mut target.regions[region];
                (data.parent, data.index) = (Some(link), index);
            }
            target.operations[link].regions = target.owned_regions.store(&regions);
            original.regions(source).iter().zip(regions).for_each(|(&region, new)| self.region(region, new));
        }
        copy
    }
}
