//! Memory that holds one value, and so can become that value; and memory that can be split into such slots.

use std::collections::BTreeMap;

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

/// An access that can be spelled with plain loads and stores, such as a copy, or a load of a part. Each function takes the
/// operation, the pointer to the slot and the type of the slot's value.
pub struct IndirectAccess {
    /// Whether this access of this slot can.
    pub applies: for<'c> fn(Operation, &Arena<'c>, Value, Type<'c>) -> bool,
    /// Replaces it by operations whose [`PromotableAccess`] takes the slot's whole value.
    pub make_plain: for<'c> fn(Operation, &mut Arena<'c>, Value, Type<'c>),
}

impl Interface for IndirectAccess {}

/// An operation that only says something of a slot, such as where its life starts, or gives its address another name. It
/// goes with the slot, if all that uses its results is such a marker too.
pub struct SlotMarker {
    /// Whether this one is no more than that.
    pub applies: fn(Operation, &Arena) -> bool,
    /// Ends its use of the given pointer, whose loads and stores are still there. Most are simply erased.
    pub retire: fn(Operation, &mut Arena, Value),
}

impl Interface for SlotMarker {}

/// An allocation whose first result may be replaced by one allocation for each member.
pub struct SplittableAllocation {
    /// Whether this one has members.
    pub applies: fn(Operation, &Arena) -> bool,
    /// Creates the allocation for the member of this number.
    pub allocate_member: for<'c> fn(Operation, &mut dyn Create<'c>, usize) -> Value,
}

impl Interface for SplittableAllocation {}

/// The allocation of each member that is used, by its number.
pub type MemberSlots = BTreeMap<usize, Value>;

/// A use of a [`SplittableAllocation`]. Each function takes the user and the allocation.
pub struct MemberAccess {
    /// The members that must exist for it; none if it, or what comes of it, may reach from one member into another.
    pub needed_members: fn(Operation, &Arena, Operation) -> Option<Vec<usize>>,
    /// Makes it use the members' own allocations.
    pub redirect: fn(Operation, &mut Arena, Operation, &MemberSlots),
}

impl Interface for MemberAccess {}
