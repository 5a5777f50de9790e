//! Deep copies, within an arena or from one to another.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Arena, Block, Operation, OperationState, Region, Value, state::Fields};
use crate::Type;

/// What stands for which value or block in a copy.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: HashMap<Value, Value>,
    blocks: HashMap<Block, Block>,
}

impl Mapping {
    /// An empty mapping.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets all pairs.
    pub fn clear(&mut self) {
        self.values.clear();
        self.blocks.clear();
    }

    /// Lets `to` stand for `from`.
    #[inline]
    pub fn insert(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// Maps values pair by pair.
    pub fn insert_all(&mut self, from: &[Value], to: &[Value]) {
        self.values.extend(from.iter().copied().zip(to.iter().copied()));
    }

    /// What stands for a value, if anything does.
    #[inline]
    pub fn get(&self, value: Value) -> Option<Value> {
        self.values.get(&value).copied()
    }

    /// What stands for a value: itself, unless it is mapped.
    pub fn value(&self, value: Value) -> Value {
        self.get(value).unwrap_or(value)
    }

    /// Lets `to` stand for `from`.
    pub fn insert_block(&mut self, from: Block, to: Block) {
        self.blocks.insert(from, to);
    }

    /// What stands for a block: itself, unless it is mapped.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Operation {
    /// Its parts but for its regions, to change and create again.
    pub fn to_state<'c>(self, ir: &Arena<'c>) -> OperationState<'c> {
        let data = &ir.operations[self];
        let mut state = OperationState::new(data.definition, self.location(ir));
        state.operands = Fields { items: self.operands(ir).into(), sizes: self.operand_segments(ir).into() };
        state.results = Fields { items: self.result_types(ir).collect(), sizes: self.result_segments(ir).into() };
        state.successors.items = self.successors(ir).into();
        state.properties = ir.slots[data.slots()][..data.definition.attributes.len()].into();
        state.set_discardable_attributes(self.discardable_attributes(ir));
        state
    }

    /// A detached deep copy that uses mapped values and blocks in place of the originals. The mapping gains every
    /// value and block of the copy.
    pub fn clone_with(self, ir: &mut Arena, mapping: &mut Mapping) -> Self {
        Copier::new(None, ir, mapping).finish(|copier| copier.operation(self))
    }

    /// A detached deep copy in another arena of the same context.
    ///
    /// # Panics
    /// If it uses a value from outside that the mapping lacks.
    pub fn clone_into<'c>(self, source: &Arena<'c>, target: &mut Arena<'c>, mapping: &mut Mapping) -> Self {
        Copier::new(Some(source), target, mapping).finish(|copier| copier.operation(self))
    }
}

impl Region {
    /// Appends copies of its blocks to `target`. Block arguments that are already mapped are left out.
    pub fn clone_blocks_to(self, ir: &mut Arena, target: Self, mapping: &mut Mapping) {
        assert_ne!(self, target, "a region cannot be copied into itself");
        Copier::new(None, ir, mapping).finish(|copier| copier.blocks(self, target, true));
    }
}

/// Copies the structure first and the operands last, since a use may come before its definition.
struct Copier<'a, 'c> {
    source: Option<&'a Arena<'c>>,
    target: &'a mut Arena<'c>,
    mapping: &'a mut Mapping,
    unfilled: Vec<(Block, Block)>,
    copies: SmallVec<[(Operation, Operation); 4]>,
}

impl<'a, 'c> Copier<'a, 'c> {
    fn new(source: Option<&'a Arena<'c>>, target: &'a mut Arena<'c>, mapping: &'a mut Mapping) -> Self {
        Self { source, target, mapping, unfilled: Vec::new(), copies: SmallVec::new() }
    }

    fn source(&self) -> &Arena<'c> {
        self.source.unwrap_or(self.target)
    }

    fn operation(&mut self, original: Operation) -> Operation {
        let mut state = original.to_state(self.source());
        state.operands.items.clear();
        state.successors.items.iter_mut().for_each(|block| *block = self.mapping.block(*block));
        for index in 0..original.regions(self.source()).len() {
            let region = self.target.create_region();
            self.blocks(original.regions(self.source())[index], region, false);
            state.add_region(region);
        }
        let copy = self.target.create_operation(&state);
        self.mapping.insert_all(original.results(self.source.unwrap_or(self.target)), copy.results(self.target));
        self.copies.push((original, copy));
        copy
    }

    fn blocks(&mut self, original: Region, target: Region, skips_mapped_arguments: bool) {
        let mut current = original.entry_block(self.source());
        while let Some(block) = current {
            let copy = self.target.create_block();
            target.insert_block(self.target, copy, None);
            for index in 0..block.arguments(self.source()).len() {
                let argument = block.arguments(self.source())[index];
                if !(skips_mapped_arguments && self.mapping.get(argument).is_some()) {
                    let (ty, location): (Type, _) = (argument.ty(self.source()), argument.location(self.source()));
                    self.mapping.insert(argument, copy.add_argument(self.target, ty, location));
                }
            }
            self.mapping.insert_block(block, copy);
            self.unfilled.push((block, copy));
            current = block.next(self.source());
        }
    }

    fn finish<T>(mut self, start: impl FnOnce(&mut Self) -> T) -> T {
        let result = start(&mut self);
        while let Some((block, copy)) = self.unfilled.pop() {
            let mut current = block.first_operation(self.source());
            while let Some(original) = current {
                let operation = self.operation(original);
                copy.append(self.target, operation);
                current = original.next(self.source());
            }
        }
        for (original, copy) in std::mem::take(&mut self.copies) {
            let operands = original.operands(self.source()).iter().map(|&operand| self.mapping.value(operand));
            let operands: SmallVec<[Value; 4]> = operands.collect();
            copy.set_operands(self.target, &operands);
        }
        result
    }
}
