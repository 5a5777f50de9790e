//! Memory that holds one value, and so can become that value.

use crate::{Arena, Create, Interface, Location, Operation, Type, Value};

/// An allocation whose first result may be replaced by the values stored in it.
pub struct PromotableAllocation {
    /// The type of the one value that it holds; none if it holds more.
    pub element_type: for<'c> fn(Operation, &Arena<'c>) -> Option<Type<'c>>,
    /// Creates what a load gives before any store.
    pub initial_value: for<'c> fn(&mut dyn Create<'c>, Type<'c>, Location<'c>) -> Value,
}

impl Interface for PromotableAllocation {}

/// What an operation does to a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotAccess {
    /// Its one result is the slot's value.
    Load,
    /// It puts this value in the slot.
    Store(Value),
}

/// What the operation does to the slot that the given operand points to; none if it is more than a plain access.
pub struct PromotableAccess(pub fn(Operation, &Arena, Value) -> Option<SlotAccess>);

impl Interface for PromotableAccess {}
