//! An operation's inherent attributes and segment sizes.

use marlstone_ir::{Arena, Attribute, DenseArrayAttribute, DictionaryAttribute, Operation, Result, StringAttribute};

use super::{Writer, index_in};
use crate::bytecode::properties::{Property, Segments};

impl<'c> Writer<'c> {
    /// Gives their index in the file's table, if the operation has any.
    pub(super) fn properties(
        &mut self,
        operation: Operation,
        layout: &[Property],
        ir: &Arena<'c>,
    ) -> Result<Option<u64>> {
        if let Some(opaque) = operation.opaque_properties(ir) {
            let buffer = self.apart(|writer| writer.attribute(opaque));
            return Ok(Some(index_in(&mut self.properties, buffer.bytes)));
        }
        if layout.is_empty() {
            return Ok(None);
        }
        let outer = std::mem::take(&mut self.buffer);
        for &property in layout {
            match property {
                Property::Required { slot } => {
                    let name = operation.definition(ir).attributes[slot].name;
                    let missing = || operation.error(ir, format_args!("needs the attribute `{name}`"));
                    self.attribute(operation.property(ir, slot).ok_or_else(missing)?);
                }
                Property::Optional { slot } => self.optional_attribute(operation.property(ir, slot)),
                Property::Native { slot, native } => (native.write)(operation.property(ir, slot), self),
                Property::SegmentAttribute(segments) => self.attribute(segment_attribute(operation, segments, ir)),
                Property::SegmentSizes(segments) => {
                    let sizes = segment_sizes(operation, segments, ir);
                    self.flagged(sizes.len() as u64, false);
                    sizes.iter().for_each(|&size| self.unsigned(size.into()));
                }
            }
        }
        let buffer = std::mem::replace(&mut self.buffer, outer);
        Ok(Some(index_in(&mut self.properties, buffer.bytes)))
    }
}

/// All attributes in one dictionary, as it was before there were properties.
pub(super) fn merged_attributes<'c>(
    operation: Operation,
    layout: &[Property],
    ir: &Arena<'c>,
) -> Result<DictionaryAttribute<'c>> {
    if operation.opaque_properties(ir).is_some() {
        return Err(operation.error(ir, "has properties and is not registered, so it needs bytecode version 5 or 6"));
    }
    let context = ir.context();
    let mut entries: Vec<_> = operation.discardable_attributes(ir).iter().collect();
    let name_of = |slot: usize| operation.definition(ir).attributes[slot].name;
    for &property in layout {
        let (name, value) = match property {
            Property::Required { slot } | Property::Optional { slot } => (name_of(slot), operation.property(ir, slot)),
            Property::Native { native, .. } if operation.discardable_attributes(ir).contains(native.name) => {
                let name = native.name;
                let message =
                    format_args!("has a property and an attribute `{name}`, so it needs bytecode version 5 or 6");
                return Err(operation.error(ir, message));
            }
            // MLIR drops these, and keeps ours as discardable attributes.
            Property::Native { slot, .. } => (name_of(slot), operation.property_unless_default(ir, slot)),
            Property::SegmentAttribute(segments) | Property::SegmentSizes(segments) => {
                (segments.name(), Some(segment_attribute(operation, segments, ir)))
            }
        };
        entries.extend(value.map(|value| (StringAttribute::new(context, name), value)));
    }
    Ok(DictionaryAttribute::new(context, entries))
}

fn segment_sizes<'a>(operation: Operation, segments: Segments, ir: &'a Arena) -> &'a [u32] {
    match segments {
        Segments::Operands => operation.operand_segments(ir),
        Segments::Results => operation.result_segments(ir),
    }
}

fn segment_attribute<'c>(operation: Operation, segments: Segments, ir: &Arena<'c>) -> Attribute<'c> {
    let sizes: Vec<i32> = segment_sizes(operation, segments, ir).iter().map(|&size| size as i32).collect();
    *DenseArrayAttribute::i32s(ir.context(), &sizes)
}
