//! A tensor that shows a memref has the elements that the memref had at that moment. It can stay in that memory only if
//! nothing changes the memory while the tensor, or any alias of it, is still to be read.

use marlstone_ir::SymbolTables;
use marlstone_support::TensorAccess;

use super::{Analysis, conflicts::Conflict, memory::Memory};

impl Analysis<'_> {
    /// This comes last, since only then is each alias set complete. The copy is as writable as the tensor was taken to be,
    /// so no decision changes.
    pub(super) fn take_snapshots(&mut self) {
        let ir = self.ir;
        let mut symbols = SymbolTables::new();
        let mut writes = std::mem::take(&mut self.memory_accesses);
        writes.retain(|access| access.is_write);
        for (tensor, operand) in std::mem::take(&mut self.memory_views) {
            let memory = Memory::of(operand.value(ir), self.function, &mut symbols, ir);
            if memory.is_constant(ir) {
                continue;
            }
            let shown = self.timeline.span(operand.operation).end;
            let last_read = self.aliases.set(tensor).last_read;
            let later = &writes[writes.partition_point(|write| write.time < shown)..];
            let mut meanwhile = later.iter().take_while(|write| write.time <= last_read);
            let change = meanwhile
                .find(|write| write.memory.may_overlap(memory) && !self.stores_in_place(write.operation, tensor));
            if let Some(write) = change {
                self.put_out_of_place(operand, TensorAccess::Read, Conflict::MemoryChanges(write.operation));
            }
        }
    }
}
