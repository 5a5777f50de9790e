//! What a function does to memrefs, for the decisions about the tensors that show them.

use hashbrown::HashSet;
use marlstone_bufferization::ToTensorOperation;
use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, Operation, SymbolTables, Value,
    interfaces::{Call, EffectKind},
};
use marlstone_memref as memref;
use marlstone_support::ViewLike;

use super::{Analysis, timeline::Time};
use crate::{FuncGraph, buffer_aliases::is_buffer};

/// Where a memref's memory is, as far as that tells two of them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    /// Allocated by this function.
    Allocation(Operation),
    Global(memref::GlobalOperation),
    /// An argument that a `to_tensor restrict writable` promises to share its memory with nothing else.
    Restricted(Value),
    Argument,
    Unknown,
}

impl Memory {
    pub(super) fn of(memref: Value, function: FuncOperation, symbols: &mut SymbolTables, ir: &Arena) -> Self {
        let root = ViewLike::root_of(memref, ir);
        let Some(operation) = root.defining_operation(ir) else {
            if root.parent_block(ir) != function.body(ir).entry_block(ir) {
                return Self::Unknown;
            }
            let mut views = root.users(ir).filter_map(|user| user.cast::<ToTensorOperation>(ir));
            let is_restricted = views.any(|view| view.restrict(ir) && view.writable(ir));
            return if is_restricted { Self::Restricted(root) } else { Self::Argument };
        };
        if let Some(get) = operation.cast::<memref::GetGlobalOperation>(ir) {
            let global = symbols.resolve_name(ir, operation, get.global(ir)).and_then(|global| global.cast(ir));
            return global.map_or(Self::Unknown, Self::Global);
        }
        let effects = operation.own_effects(ir).unwrap_or_default();
        if effects.contains(&(EffectKind::Allocate, Some(root))) { Self::Allocation(operation) } else { Self::Unknown }
    }

    pub(super) fn is_constant(self, ir: &Arena) -> bool {
        matches!(self, Self::Global(global) if global.constant(ir))
    }

    pub(super) fn may_overlap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Argument, Self::Argument | Self::Global(_)) | (Self::Global(_), Self::Argument) => true,
            _ => self == other,
        }
    }
}

/// An operation that may read, change or free a memref.
pub(super) struct MemoryAccess {
    pub(super) time: Time,
    pub(super) operation: Operation,
    pub(super) memory: Memory,
    pub(super) is_write: bool,
}

/// The functions that have no memref, and call none that has.
pub(in crate::buffer::bufferize) fn functions_without_memrefs(graph: &FuncGraph, ir: &Arena) -> HashSet<FuncOperation> {
    let mut found = HashSet::new();
    for &function in graph.functions() {
        let is_harmless = |operation: Operation| {
            let calls_another = operation.interface::<Call>(ir).is_some()
                && !graph.callee(operation).is_some_and(|callee| found.contains(&callee));
            !calls_another && !operation.operand_types(ir).any(is_buffer)
        };
        if !function.body(ir).is_empty(ir) && function.body(ir).walk(ir).all(is_harmless) {
            found.insert(function);
        }
    }
    found
}

impl Analysis<'_> {
    /// All of the function's, in order.
    pub(super) fn memory_accesses(&self) -> Vec<MemoryAccess> {
        let ir = self.ir;
        let mut symbols = SymbolTables::new();
        let mut accesses = Vec::new();
        for operation in self.function.body(ir).walk(ir).filter(|&operation| self.sees_memory(operation)) {
            let time = self.timeline.span(operation).start;
            for (kind, target) in operation.own_effects(ir).unwrap_or_else(|| vec![(EffectKind::Write, None)]) {
                let memory = target.map_or(Memory::Unknown, |it| Memory::of(it, self.function, &mut symbols, ir));
                let is_write = matches!(kind, EffectKind::Write | EffectKind::Free);
                accesses.push(MemoryAccess { time, operation, memory, is_write });
            }
        }
        accesses.sort_by_key(|access| access.time);
        accesses
    }

    fn sees_memory(&self, operation: Operation) -> bool {
        if operation.interface::<Call>(self.ir).is_none() {
            return operation.operand_types(self.ir).any(is_buffer);
        }
        !self.graph.callee(operation).is_some_and(|callee| self.decisions.without_memrefs.contains(&callee))
    }
}
