//! An operation's attribute dictionary.

use marlstone_ir::{Attribute, DenseArrayAttribute, DictionaryAttribute, Operation};
use smallvec::SmallVec;

use super::OperationPrinter;
use crate::inherent::{OPERAND_SEGMENTS, RESULT_SEGMENTS};

pub(in crate::operation) type Entries<'c> = SmallVec<[(&'c [u8], Attribute<'c>); 4]>;

impl<'c> OperationPrinter<'_, 'c> {
    /// Writes ` {name = value, ..}` with the operation's inherent and discardable attributes, or nothing if there is
    /// none. Segment sizes count as attributes: leave them out by naming `operandSegmentSizes`.
    pub fn attributes_except(&mut self, operation: impl Into<Operation>, elided: &[&str]) {
        self.all_but(" {", operation.into(), elided);
    }

    /// As [`Self::attributes_except`], after the keyword `attributes`.
    pub fn attributes_with_keyword_except(&mut self, operation: impl Into<Operation>, elided: &[&str]) {
        self.all_but(" attributes {", operation.into(), elided);
    }

    /// Writes ` {name = value, ..}`, or nothing for an empty dictionary.
    pub fn optional_dictionary(&mut self, dictionary: DictionaryAttribute<'c>) {
        let entries: Entries = dictionary.iter().map(|(name, value)| (name.bytes(), value)).collect();
        self.dictionary(" {", &entries);
    }

    fn all_but(&mut self, opening: &str, operation: Operation, elided: &[&str]) {
        let fields = operation.definition(self.ir).attributes;
        let is_shown = |name: &[u8]| elided.iter().all(|elided| elided.as_bytes() != name);
        let shows_slot = |slot: usize| is_shown(fields[slot].name.as_bytes());
        let entries = self.attribute_entries(operation, !elided.contains(&OPERAND_SEGMENTS), shows_slot, is_shown);
        self.dictionary(opening, &entries);
    }

    /// The inherent attributes, sorted by name.
    pub(super) fn property_entries(&self, operation: Operation) -> Entries<'c> {
        let mut entries = Entries::new();
        self.add_properties(&mut entries, operation, |_| true);
        self.add_segments(&mut entries, operation, |_| true);
        entries.sort_unstable_by_key(|entry| entry.0);
        entries
    }

    /// The chosen attributes, sorted by name. Inherent ones are chosen by slot, and the others by name.
    #[inline]
    pub(in crate::operation) fn attribute_entries(
        &self,
        operation: Operation,
        with_segments: bool,
        shows_slot: impl Fn(usize) -> bool,
        shows_name: impl Fn(&[u8]) -> bool,
    ) -> Entries<'c> {
        let mut entries = Entries::new();
        self.add_properties(&mut entries, operation, shows_slot);
        if with_segments {
            self.add_segments(&mut entries, operation, &shows_name);
        }
        if operation.has_discardable_attributes(self.ir) {
            let all = operation.discardable_attributes(self.ir).iter().map(|(name, value)| (name.bytes(), value));
            entries.extend(all.filter(|entry| shows_name(entry.0)));
        }
        entries.sort_by_key(|entry| entry.0);
        entries
    }

    #[inline]
    fn add_properties(&self, entries: &mut Entries<'c>, operation: Operation, is_shown: impl Fn(usize) -> bool) {
        let definition = operation.definition(self.ir);
        for (slot, field) in definition.attributes.iter().enumerate().filter(|_| definition.is_registered()) {
            if let Some(value) = operation.property(self.ir, slot).filter(|_| is_shown(slot)) {
                entries.push((field.name.as_bytes(), value));
            }
        }
    }

    #[inline]
    fn add_segments(&self, entries: &mut Entries<'c>, operation: Operation, is_shown: impl Fn(&[u8]) -> bool) {
        let ir = self.ir;
        let segments =
            [(OPERAND_SEGMENTS, operation.operand_segments(ir)), (RESULT_SEGMENTS, operation.result_segments(ir))];
        for (name, sizes) in segments.into_iter().filter(|(name, sizes)| !sizes.is_empty() && is_shown(name.as_bytes()))
        {
            let sizes: SmallVec<[i32; 8]> = sizes.iter().map(|&size| size as i32).collect();
            entries.push((name.as_bytes(), DenseArrayAttribute::i32s(ir.context(), &sizes).into()));
        }
    }

    pub(in crate::operation) fn dictionary(&mut self, opening: &str, entries: &[(&[u8], Attribute<'c>)]) {
        if !entries.is_empty() {
            self.text(opening);
            self.comma_separated(entries, |printer, &(name, value)| printer.named_attribute(name, value));
            self.text("}");
        }
    }
}
