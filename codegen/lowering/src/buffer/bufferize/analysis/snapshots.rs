//! A tensor that shows a memref has the elements that the memref had at that moment. It can stay in that memory only if
//! nothing changes the memory while the tensor, or any alias of it, is still to be read.

use marlstone_ir::{
    Arena, Operation, SymbolTables, Value,
    interfaces::{Call, EffectKind},
};
use marlstone_memref as memref;
use marlstone_support::{TensorAccess, ViewLike};

use super::{Analysis, conflicts::Conflict, timeline::Time};
use crate::{buffer::aliases::is_buffer, region_flow::value_of};

/// Where a memref's memory is, as far as that tells two of them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Memory {
    /// Allocated by this function.
    Allocation(Operation),
    Global(memref::GlobalOperation),
    Argument,
    Unknown,
}

impl Memory {
    fn of(memref: Value, function: Operation, symbols: &mut SymbolTables, ir: &Arena) -> Self {
        let root = ViewLike::root_of(memref, ir);
        let Some(operation) = root.defining_operation(ir) else {
            let is_argument = root.parent_block(ir) == function.regions(ir)[0].entry_block(ir);
            return if is_argument { Self::Argument } else { Self::Unknown };
        };
        if let Some(get) = operation.cast::<memref::GetGlobalOperation>(ir) {
            let global = symbols.resolve_name(ir, operation, get.global(ir)).and_then(|global| global.cast(ir));
            return global.map_or(Self::Unknown, Self::Global);
        }
        let effects = operation.own_effects(ir).unwrap_or_default();
        if effects.contains(&(EffectKind::Allocate, Some(root))) { Self::Allocation(operation) } else { Self::Unknown }
    }

    fn may_overlap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Allocation(_), _) | (_, Self::Allocation(_)) | (Self::Global(_), Self::Global(_)) => self == other,
            _ => true,
        }
    }
}

struct MemoryWrite {
    time: Time,
    writer: Operation,
    memory: Memory,
}

impl Analysis<'_> {
    /// This comes last, since only then is each alias set complete. The copy is read-only too, so no decision changes.
    pub(super) fn take_snapshots(&mut self) {
        if self.memory_views.is_empty() {
            return;
        }
        let ir = self.ir;
        let mut symbols = SymbolTables::new();
        let writes = self.memory_writes(&mut symbols);
        for (tensor, operand) in std::mem::take(&mut self.memory_views) {
            let memory = Memory::of(value_of(operand, ir), *self.function, &mut symbols, ir);
            if matches!(memory, Memory::Global(global) if global.constant(ir)) {
                continue;
            }
            let shown = self.timeline.span(operand.operation).end;
            let last_read = self.aliases.set(tensor).last_read;
            let later = &writes[writes.partition_point(|write| write.time < shown)..];
            let mut meanwhile = later.iter().take_while(|write| write.time <= last_read);
            if let Some(write) = meanwhile.find(|write| write.memory.may_overlap(memory)) {
                self.put_out_of_place(operand, TensorAccess::Read, Conflict::MemoryChanges(write.writer));
            }
        }
    }

    /// Everything in the function that may change or free a memref, in order.
    fn memory_writes(&self, symbols: &mut SymbolTables) -> Vec<MemoryWrite> {
        let ir = self.ir;
        let mut writes = Vec::new();
        for writer in self.function.body(ir).walk(ir) {
            let time = self.timeline.span(writer).start;
            let sees_memory = writer.operand_types(ir).any(is_buffer) || writer.interface::<Call>(ir).is_some();
            let unknown = || vec![(EffectKind::Write, None)];
            for (kind, target) in writer.own_effects(ir).unwrap_or_else(unknown) {
                if matches!(kind, EffectKind::Write | EffectKind::Free) && sees_memory {
                    let memory = target.map_or(Memory::Unknown, |it| Memory::of(it, *self.function, symbols, ir));
                    writes.push(MemoryWrite { time, writer, memory });
                }
            }
        }
        writes.sort_by_key(|write| write.time);
        writes
    }
}
