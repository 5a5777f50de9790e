//! `memcpy`, `memmove`, `memset` and their inline forms, as one kind of operation.

use marlstone_ir::{ApInt, Arena, Create, IntegerAttribute, Operation, Value};

use crate::{Editor, LlvmDialectOperation};

/// Where the bytes of a [`Transfer`] come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferSource {
    /// From this address on.
    Memory(Value),
    /// Each is this byte.
    Byte(Value),
}

/// An operation that copies or fills bytes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Transfer {
    /// The intrinsic.
    pub operation: Operation,
    /// The address that it writes to.
    pub target: Value,
    /// What it writes.
    pub source: TransferSource,
    /// How many bytes, if that is constant.
    pub length: Option<u64>,
}

impl Transfer {
    /// None for any other operation, and for a volatile one.
    pub fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        use LlvmDialectOperation::*;
        let operands = operation.operands(ir);
        let source = match LlvmDialectOperation::of(operation, ir)? {
            Memcpy(it) if !it.is_volatile(ir) => TransferSource::Memory(operands[1]),
            Memmove(it) if !it.is_volatile(ir) => TransferSource::Memory(operands[1]),
            MemcpyInline(it) if !it.is_volatile(ir) => TransferSource::Memory(operands[1]),
            Memset(it) if !it.is_volatile(ir) => TransferSource::Byte(operands[1]),
            MemsetInline(it) if !it.is_volatile(ir) => TransferSource::Byte(operands[1]),
            _ => return None,
        };
        let length = operands.get(2).map_or_else(|| operation.attribute(ir, "len"), |length| length.constant(ir));
        let length = length.and_then(|length| length.cast::<IntegerAttribute>()?.value().to_u64());
        Some(Self { operation, target: operands[0], source, length })
    }

    /// Creates an operation of the same kind for other memory. It claims no alignment and no alias scope.
    pub fn emit_part(self, editor: &mut Editor, target: Value, source: Value, length: u64) {
        let mut state = marlstone_ir::OperationState::new(self.operation.definition(editor), editor.location);
        state.add_operands(&[target, source]);
        state.set_attribute("isVolatile", marlstone_ir::BoolAttribute::new(editor.context(), false));
        match self.operation.operands(editor).get(2) {
            Some(old) => {
                let width = old.ty(editor).bit_width().unwrap_or(64);
                state.add_operands(&[editor.integer(ApInt::from_u64(width, length))]);
            }
            None => {
                let ty = self.operation.attribute(editor, "len").and_then(|old| old.ty());
                state.set_attribute("len", IntegerAttribute::new(ty.expect("it is verified"), length.cast_signed()));
            }
        }
        editor.create(&state);
    }
}
