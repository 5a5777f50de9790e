//! What the macros' expansions call. None of it is public API.

pub use pastey::paste;

use super::AttributeKind;
pub use super::operation::{Derived, plain_name};
pub use crate::arena::{BuilderState, PlainOperation};
use crate::{Arena, Attribute, Context, Operation};

/// The attribute in a slot, or the field's default.
#[inline]
pub fn decode<'c, K: AttributeKind>(operation: Operation, ir: &Arena<'c>, slot: usize) -> Option<K::Value<'c>> {
    K::decode(operation.property_or_default(ir, slot)?)
}

/// As [`decode`], for a field that verified IR always has.
#[inline]
pub fn decode_present<'c, K: AttributeKind>(operation: Operation, ir: &Arena<'c>, slot: usize) -> K::Value<'c> {
    decode::<K>(operation, ir, slot).unwrap_or_else(|| unreadable(operation, ir, slot))
}

#[cold]
fn unreadable(operation: Operation, ir: &Arena, slot: usize) -> ! {
    let field = operation.definition(ir).attributes[slot];
    panic!("`{}` of `{}` is not {}: verify the IR first", field.name, operation.name(ir), field.rule.summary)
}

/// The context keeps a copy of a value, so a name or a list need not live as long as it does.
#[inline]
pub fn interned<'c: 'v, 'v, K: AttributeKind>(context: &'c Context, value: K::Value<'v>) -> Attribute<'c> {
    Attribute::from_id(context, K::encode(context, value).id())
}

/// Fills or empties a slot.
#[inline]
pub fn encode<'c: 'v, 'v, K: AttributeKind>(
    operation: Operation,
    ir: &mut Arena<'c>,
    slot: usize,
    value: Option<K::Value<'v>>,
) {
    let attribute = value.map(|value| interned::<K>(ir.context(), value));
    operation.set_property(ir, slot, attribute);
}

/// Whether a slot is filled.
pub fn flag(operation: Operation, ir: &Arena, slot: usize) -> bool {
    operation.property(ir, slot).is_some()
}

/// Puts `unit` in a slot, or empties it.
pub fn set_flag(operation: Operation, ir: &mut Arena, slot: usize, is_set: bool) {
    let unit = is_set.then(|| Attribute::unit(ir.context()));
    operation.set_property(ir, slot, unit);
}
