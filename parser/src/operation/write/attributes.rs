//! An operation's attribute dictionary.

use marlstone_ir::{Attribute, DenseArrayAttribute, DictionaryAttribute, Operation};
use smallvec::SmallVec;

use super::OperationPrinter;
use crate::operation::{OPERAND_SEGMENTS, RESULT_SEGMENTS};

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
        let mut entries = self.attribute_entries(operation, !elided.contains(&OPERAND_SEGMENTS));
        entries.retain(|entry| elided.iter().all(|name| name.as_bytes() != entry.0));
        self.dictionary(opening, &entries);
    }

    /// The inherent attributes, sorted by name.
    pub(super) fn property_entries(&self, operation: Operation, with_segments: bool) -> Entries<'c> {
        let ir = self.ir;
        let mut entries: Entries =
            operation.inherent_attributes(ir).map(|(name, value)| (name.as_bytes(), value)).collect();
        let segments =
            [(OPERAND_SEGMENTS, operation.operand_segments(ir)), (RESULT_SEGMENTS, operation.result_segments(ir))];
        for (name, sizes) in segments.into_iter().filter(|(_, sizes)| with_segments && !sizes.is_empty()) {
            let sizes: SmallVec<[i32; 8]> = sizes.iter().map(|&size| size as i32).collect();
            entries.push((name.as_bytes(), DenseArrayAttribute::i32s(ir.context(), &sizes).into()));
        }
        entries.sort_unstable_by_key(|entry| entry.0);
        entries
    }

    /// All attributes, sorted by name.
    pub(in crate::operation) fn attribute_entries(&self, operation: Operation, with_segments: bool) -> Entries<'c> {
        let mut entries = self.property_entries(operation, with_segments);
        if operation.has_discardable_attributes(self.ir) {
            entries.extend(operation.discardable_attributes(self.ir).iter().map(|(name, value)| (name.bytes(), value)));
            entries.sort_by_key(|entry| entry.0);
        }
        entries
    }

    pub(in crate::operation) fn dictionary(&mut self, opening: &str, entries: &[(&[u8], Attribute<'c>)]) {
        if !entries.is_empty() {
            self.text(opening);
            self.comma_separated(entries, |printer, &(name, value)| printer.named_attribute(name, value));
            self.text("}");
        }
    }
}
