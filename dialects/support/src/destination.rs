//! Operations that are told where their results go.

use marlstone_ir::{Arena, Interface, Operation, OperationDefinition, Result, Use, Value, ensure};

use crate::{types_of, verify_types_match};

/// An operation that updates some of its operands. It changes a memref in place, and for a tensor gives a result of the
/// same type, which bufferization can keep in the same memory.
pub struct DestinationStyle {
    /// The operand field with the destinations.
    pub destinations: &'static str,
}

impl Interface for DestinationStyle {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        operation.require_operand(self.destinations)
    }
}

impl DestinationStyle {
    /// The operands that an operation updates. There are none unless it has this interface.
    pub fn destinations_of<'a>(operation: Operation, ir: &'a Arena) -> &'a [Value] {
        operation.interface::<Self>(ir).map_or(&[], |style| operation.values_of(ir, style.destinations))
    }

    /// The operand of which `result` is the updated version.
    pub fn tied_operand(result: Value, ir: &Arena) -> Option<Use> {
        let operation = result.defining_operation(ir)?;
        let index = Self::positions(operation, ir)?.nth(result.index(ir))?;
        Some(Use { operation, index })
    }

    /// The result that is the updated version of an operand.
    pub fn tied_result(operand: Use, ir: &Arena) -> Option<Value> {
        let position = Self::positions(operand.operation, ir)?.position(|index| index == operand.index)?;
        operand.operation.results(ir).get(position).copied()
    }

    /// Where the destinations stand among the operands, if the operation has this interface.
    pub fn positions(operation: Operation, ir: &Arena) -> Option<std::ops::Range<usize>> {
        let name = operation.interface::<Self>(ir)?.destinations;
        let field = operation.definition(ir).operands.iter().position(|field| field.name == name)?;
        Some(operation.operand_field_range(ir, field))
    }

    /// Each destination is a memref, or a tensor with a result of its type.
    pub fn verify(operation: Operation, ir: &Arena) -> Result<()> {
        let destinations = types_of(Self::destinations_of(operation, ir), ir);
        for ty in destinations.clone() {
            ensure!(
                ty.is_tensor() || !ty.is_vector() && ty.is_shaped(),
                "can write to a tensor or memref, not to {ty}"
            );
        }
        let tensors: Vec<_> = destinations.filter(|ty| ty.is_tensor()).collect();
        verify_types_match("result", operation.result_types(ir), "its list of destinations", tensors.into_iter())
    }
}
