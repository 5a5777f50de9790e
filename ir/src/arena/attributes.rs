//! An operation's attributes: inherent ones in slots, and the rest in a dictionary.

use super::{Arena, Change, Operation};
use crate::{
    Attribute, AttributeId, Context, DictionaryAttribute, builtin::PROPERTIES_SLOT, definition::AttributeField,
};

#[inline]
pub(super) fn from_slot(context: &Context, bits: u32) -> Option<Attribute<'_>> {
    AttributeId::from_bits(bits).map(|id| Attribute::from_id(context, id))
}

/// A field that is always present stores its default as an empty slot. Creating and printing the usual operation then
/// interns nothing, and equal operations still have equal slots.
#[inline]
pub(super) fn to_slot(field: &AttributeField, value: Option<Attribute>) -> u32 {
    let is_implied =
        |value: &Attribute| !field.is_optional && field.default.is_some_and(|it| it(value.context()) == *value);
    value.filter(|value| !is_implied(value)).map_or(0, |value| value.id().to_bits())
}

impl Operation {
    /// What is stored in a slot. A field that holds its default may be stored as `None`.
    #[inline]
    #[doc(hidden)]
    pub fn stored_property<'c>(self, ir: &Arena<'c>, slot: usize) -> Option<Attribute<'c>> {
        let data = &ir.operations[self];
        assert!(slot < data.definition.attributes.len(), "the operation has no such attribute");
        from_slot(ir.context, ir.slots.at(data.first_slot as usize + slot))
    }

    /// The inherent attribute in a slot, as the generic form shows it.
    #[inline]
    #[doc(hidden)]
    pub fn property<'c>(self, ir: &Arena<'c>, slot: usize) -> Option<Attribute<'c>> {
        match self.definition(ir).attributes[slot].is_optional {
            true => self.stored_property(ir, slot),
            false => self.property_or_default(ir, slot),
        }
    }

    /// The inherent attribute in a slot, or what its absence means.
    #[doc(hidden)]
    #[inline]
    pub fn property_or_default<'c>(self, ir: &Arena<'c>, slot: usize) -> Option<Attribute<'c>> {
        self.stored_property(ir, slot).or_else(|| Some(self.definition(ir).attributes[slot].default?(ir.context)))
    }

    /// The inherent attribute in a slot, unless it is the default.
    #[inline]
    #[doc(hidden)]
    pub fn property_unless_default<'c>(self, ir: &Arena<'c>, slot: usize) -> Option<Attribute<'c>> {
        let value = self.stored_property(ir, slot)?;
        self.definition(ir).attributes[slot].default.is_none_or(|default| default(ir.context) != value).then_some(value)
    }

    /// Fills or empties a slot.
    #[doc(hidden)]
    pub fn set_property<'c>(self, ir: &mut Arena<'c>, slot: usize, value: Option<Attribute<'c>>) {
        let data = &ir.operations[self];
        ir.slots[data.slots()][slot] = to_slot(&data.definition.attributes[slot], value);
        ir.journal.record(Change::Modified(self));
    }

    /// What an unregistered operation holds between `<` and `>`.
    #[doc(hidden)]
    pub fn opaque_properties<'c>(self, ir: &Arena<'c>) -> Option<Attribute<'c>> {
        if self.is_registered(ir) { None } else { self.property(ir, PROPERTIES_SLOT) }
    }

    /// The inherent attributes that are present, by MLIR name, in slot order.
    pub fn inherent_attributes<'c>(self, ir: &Arena<'c>) -> impl Iterator<Item = (&'static str, Attribute<'c>)> {
        let fields = if self.is_registered(ir) { self.definition(ir).attributes } else { &[] };
        fields.iter().enumerate().filter_map(move |(slot, field)| Some((field.name, self.property(ir, slot)?)))
    }

    /// The attributes that its definition does not name.
    #[inline]
    pub fn discardable_attributes<'c>(self, ir: &Arena<'c>) -> DictionaryAttribute<'c> {
        let stored = ir.operations[self].discardable.and_then(|id| Attribute::from_id(ir.context, id).cast());
        stored.unwrap_or_else(|| DictionaryAttribute::empty(ir.context))
    }

    /// Whether it has any attribute that its definition does not name.
    #[inline]
    pub fn has_discardable_attributes(self, ir: &Arena) -> bool {
        ir.operations[self].discardable.is_some()
    }

    /// Replaces the attributes that its definition does not name.
    pub fn set_discardable_attributes<'c>(self, ir: &mut Arena<'c>, attributes: DictionaryAttribute<'c>) {
        ir.operations[self].discardable = (!attributes.is_empty()).then(|| attributes.id());
        ir.journal.record(Change::Modified(self));
    }

    /// An inherent or discardable attribute, by its MLIR name.
    pub fn attribute<'c>(self, ir: &Arena<'c>, name: &str) -> Option<Attribute<'c>> {
        match self.definition(ir).attribute_slot(name) {
            Some(slot) => self.property(ir, slot),
            None if self.has_discardable_attributes(ir) => self.discardable_attributes(ir).get(name),
            None => None,
        }
    }

    /// Sets an attribute: inherent if the definition has one of that name, and else discardable.
    pub fn set_attribute<'c>(self, ir: &mut Arena<'c>, name: &str, value: impl Into<Attribute<'c>>) {
        match self.definition(ir).attribute_slot(name) {
            Some(slot) => self.set_property(ir, slot, Some(value.into())),
            None => {
                let attributes = self.discardable_attributes(ir).with(name, value.into());
                self.set_discardable_attributes(ir, attributes);
            }
        }
    }

    /// Removes an inherent or discardable attribute, if it is there.
    pub fn remove_attribute(self, ir: &mut Arena, name: &str) {
        match self.definition(ir).attribute_slot(name) {
            Some(slot) => self.set_property(ir, slot, None),
            None => self.set_discardable_attributes(ir, self.discardable_attributes(ir).without(name)),
        }
    }
}
