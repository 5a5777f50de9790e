//! Which memory space a buffer is in, where it does not follow from another buffer.

use marlstone_bufferization::{AllocTensorOperation, ToTensorOperation};
use marlstone_ir::{Arena, Attribute, MemRefType, Operation, RankedTensorType, Result, Type, Value};

use super::{Borders, LayoutChoice, OneShotBufferize, has_tensors};
use crate::FuncGraph;

pub(super) fn encoding_of(tensor: Type<'_>) -> Option<Attribute<'_>> {
    tensor.cast::<RankedTensorType>()?.encoding()
}

/// For a new allocation that has no views yet.
pub(super) fn move_to_space<'c>(allocated: Value, space: Option<Attribute<'c>>, ir: &mut Arena<'c>) {
    if let Some(ty) = allocated.ty(ir).cast::<MemRefType>() {
        allocated.set_type(ir, ty.with_memory_space(space));
    }
}

impl OneShotBufferize {
    /// The memref that stands for a tensor of whose buffer nothing is known. Other types stay.
    pub(super) fn border_type<'c>(&self, layout: LayoutChoice, ty: Type<'c>) -> Type<'c> {
        let buffer = layout.buffer_type(ty);
        match (buffer.cast::<MemRefType>(), encoding_of(ty)) {
            (Some(memref), space @ Some(_)) if self.use_encoding_for_memory_space => {
                memref.with_memory_space(space).into()
            }
            _ => buffer,
        }
    }

    /// Finds the first buffer that the options give no space, or one that no memref can have.
    pub(super) fn check_spaces(&self, graph: &FuncGraph, borders: &Borders, ir: &Arena) -> Result<()> {
        for operation in graph.functions().iter().flat_map(|function| function.walk(ir)) {
            let is_converted = has_tensors(operation, ir) && !borders.kept.contains(&operation);
            if self.must_infer_memory_space && is_converted && lacks_space(operation, borders, ir) {
                return Err(operation.error(ir, "has a buffer whose memory space cannot be inferred"));
            }
            let types = operation.operand_types(ir).chain(operation.result_types(ir));
            if self.use_encoding_for_memory_space && is_converted {
                for buffer in types.filter(|ty| ty.is_tensor()).map(|ty| self.border_type(LayoutChoice::Identity, ty)) {
                    buffer.verify().map_err(|error| operation.blame(ir, error))?;
                }
            }
        }
        Ok(())
    }
}

/// Whether a converted operation makes a buffer from nothing, or takes one from code that is not converted.
fn lacks_space(operation: Operation, borders: &Borders, ir: &Arena) -> bool {
    let is_foreign = |&tensor: &Value| match tensor.defining_operation(ir) {
        Some(producer) => borders.kept.contains(&producer) && !producer.is::<ToTensorOperation>(ir),
        None => tensor.parent_block(ir).and_then(|block| block.parent_operation(ir)).is_some_and(|owner| {
            let is_function = owner.is::<marlstone_func::FuncOperation>(ir);
            borders.kept.contains(&owner) || is_function && !borders.converts_functions
        }),
    };
    let tensors: Vec<Value> = operation.operands(ir).iter().copied().filter(|it| it.ty(ir).is_tensor()).collect();
    let is_maker = match operation.cast::<AllocTensorOperation>(ir) {
        Some(allocation) => allocation.memory_space(ir).is_none(),
        None => operation.definition(ir).dialect_name() == "tensor" || operation.constant_value(ir).is_some(),
    };
    tensors.iter().any(is_foreign) || tensors.is_empty() && is_maker
}
