//! A tensor that is loaded from a memref, changed and stored back may be changed in that memory.
//!
//! That is how a cache in a global, or in a donated argument, is updated without two copies of all of it. The memory must be
//! overwritten whole by the next operation that can see it, so that nothing observes the writes before. From that store on,
//! the tensor and its aliases are read-only.

use marlstone_bufferization::{MaterializeInDestinationOperation, ToTensorOperation};
use marlstone_ir::{Operation, SymbolTables, Value};
use marlstone_tensor::{CollapseShapeOperation, ExpandShapeOperation};

use super::{Analysis, memory::Memory};
use crate::buffer::bufferize::buffers::is_same_buffer;

impl Analysis<'_> {
    /// Pairs each such store with the tensor that was loaded.
    pub(super) fn find_updates(&mut self) {
        let ir = self.ir;
        let mut symbols = SymbolTables::new();
        let loads = self.function.body(ir).walk(ir).filter_map(|operation| operation.cast::<ToTensorOperation>(ir));
        let loads = loads.map(|load| (load, Memory::of(load.buffer(ir), self.function, &mut symbols, ir)));
        let loads: Vec<(ToTensorOperation, Memory)> = loads.filter(|(_, memory)| !memory.is_constant(ir)).collect();
        if loads.is_empty() {
            return;
        }
        self.memory_accesses = self.memory_accesses();
        for &(load, memory) in &loads {
            let is_sole = loads.iter().all(|&(other, shown)| other == load || !shown.may_overlap(memory));
            if !is_sole || !matches!(memory, Memory::Global(_) | Memory::Restricted(_)) {
                continue;
            }
            let loaded = self.timeline.span(*load).start;
            let later = &self.memory_accesses[self.memory_accesses.partition_point(|access| access.time <= loaded)..];
            let next = later.iter().find(|access| access.memory.may_overlap(memory));
            if let Some(store) = next.and_then(|access| access.operation.cast::<MaterializeInDestinationOperation>(ir))
                && store.parent_block(ir) == load.parent_block(ir)
                && is_same_buffer(store.dest(ir), load.buffer(ir), ir)
            {
                self.updates.insert(*store, load.result(ir));
            }
        }
    }

    pub(super) fn is_updated(&self, loaded: Value) -> bool {
        self.updates.values().any(|&updated| updated == loaded)
    }

    /// Whether an operation stores the elements that are already in the memory of `loaded`, and so changes nothing.
    pub(super) fn stores_in_place(&self, store: Operation, loaded: Value) -> bool {
        let ir = self.ir;
        if self.updates.get(&store) != Some(&loaded) || self.aliases.set(loaded).is_exposed {
            return false;
        }
        let is_reshape = |it: &Operation| it.is::<CollapseShapeOperation>(ir) || it.is::<ExpandShapeOperation>(ir);
        let mut source = self.aliases.first_equivalent(store.operands(ir)[0]);
        while let Some(reshape) = source.defining_operation(ir).filter(is_reshape) {
            source = self.aliases.first_equivalent(reshape.operands(ir)[0]);
        }
        source == loaded
    }
}
