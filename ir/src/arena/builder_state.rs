//! What a typed builder has been told so far.

use super::{Arena, Block, Create, Operation, OperationState, Region, Value};
use crate::{Location, OperationDefinition, Result, Type, definition::AttributeKind};

/// Builders are passed by value, so this stays small: a few operands, and a whole state only once anything else is set.
#[doc(hidden)]
pub struct BuilderState<'c> {
    plain: PlainOperation<'c>,
    rest: Option<Box<OperationState<'c>>>,
}

/// An operation that is given nothing but its first few operands.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct PlainOperation<'c> {
    pub(super) definition: &'static OperationDefinition,
    pub(super) location: Location<'c>,
    pub(super) operands: [Option<Value>; 3],
}

impl<'c> PlainOperation<'c> {
    /// Creates it by way of a state that holds the other fields.
    pub(super) fn create_with(&self, state: &mut OperationState<'c>, ir: &mut (impl Create<'c> + ?Sized)) -> Operation {
        // The verifier infers the results again, and reports this error.
        _ = self.complete(state, ir.arena());
        ir.create(state)
    }

    fn complete(&self, state: &mut OperationState<'c>, ir: &mut Arena<'c>) -> Result<()> {
        for (field, operand) in self.operands.iter().enumerate().filter(|(_, operand)| operand.is_some()) {
            state.set_operand_field(field, operand.as_slice());
        }
        state.complete(ir)
    }

    #[inline(never)]
    pub(super) fn create_from_state(&self, ir: &mut (impl Create<'c> + ?Sized)) -> Operation {
        self.create_with(&mut OperationState::new(self.definition, self.location), ir)
    }
}

#[inline(never)]
fn boxed_state<'c>(definition: &'static OperationDefinition, location: Location<'c>) -> Box<OperationState<'c>> {
    Box::new(OperationState::new(definition, location))
}

#[inline(never)]
fn create_with_rest<'c>(
    plain: &PlainOperation<'c>,
    rest: &mut OperationState<'c>,
    ir: &mut dyn Create<'c>,
) -> Operation {
    plain.create_with(rest, ir)
}

impl<'c> BuilderState<'c> {
    #[inline]
    pub fn new(definition: &'static OperationDefinition, location: Location<'c>) -> Self {
        Self { plain: PlainOperation { definition, location, operands: [None; 3] }, rest: None }
    }

    #[inline]
    fn rest(&mut self) -> &mut OperationState<'c> {
        let PlainOperation { definition, location, .. } = self.plain;
        self.rest.get_or_insert_with(|| boxed_state(definition, location))
    }

    #[inline(always)]
    pub fn set_operand_field(&mut self, field: usize, operands: &[Value]) {
        match (self.plain.operands.get_mut(field), operands) {
            (Some(slot), &[operand]) => *slot = Some(operand),
            (slot, _) => {
                slot.map(Option::take);
                self.rest().set_operand_field(field, operands);
            }
        }
    }

    #[inline]
    pub fn set_result_field(&mut self, field: usize, types: &[Type<'c>]) {
        self.rest().set_result_field(field, types);
    }

    #[inline]
    pub fn set_region_field(&mut self, field: usize, regions: &[Region]) {
        self.rest().set_region_field(field, regions);
    }

    #[inline]
    pub fn set_successor_field(&mut self, field: usize, blocks: &[Block]) {
        self.rest().set_successor_field(field, blocks);
    }

    #[inline]
    pub fn encode<'v, K: AttributeKind>(&mut self, slot: usize, value: Option<K::Value<'v>>)
    where
        'c: 'v,
    {
        self.rest().encode::<K>(slot, value);
    }

    #[inline]
    pub fn set_flag(&mut self, slot: usize, is_set: bool) {
        self.rest().set_flag(slot, is_set);
    }

    /// Supplies what the builder did not ask for, and creates the operation.
    #[inline]
    pub fn build(self, ir: &mut dyn Create<'c>) -> Operation {
        match self.rest {
            None => ir.create_plain(&self.plain),
            Some(mut rest) => create_with_rest(&self.plain, &mut rest, ir),
        }
    }

    pub fn try_build(mut self, ir: &mut dyn Create<'c>) -> Result<Operation> {
        let plain = self.plain;
        let state = self.rest();
        let located = |error: crate::Diagnostic| {
            error.about(format_args!("'{}'", plain.definition.name)).at(plain.location.position())
        };
        plain.complete(state, ir.arena()).map_err(located)?;
        Ok(ir.create(state))
    }
}
