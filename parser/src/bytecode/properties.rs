//! The order in which an operation's inherent attributes and segment sizes are stored.

use marlstone_ir::{Context, OperationDefinition, Traits};

use super::{Encoding, NativeProperty, format::since};
use crate::inherent::{OPERAND_SEGMENTS, RESULT_SEGMENTS};

#[derive(Clone, Copy)]
pub(super) enum Property {
    Required {
        slot: usize,
    },
    /// One that may be absent, or has a default.
    Optional {
        slot: usize,
    },
    Native {
        slot: usize,
        native: &'static NativeProperty,
    },
    /// Segment sizes as an `array<i32>`.
    SegmentAttribute(Segments),
    /// Segment sizes in place.
    SegmentSizes(Segments),
}

#[derive(Clone, Copy)]
pub(super) enum Segments {
    Operands,
    Results,
}

impl Segments {
    pub(super) fn of(definition: &OperationDefinition) -> impl Iterator<Item = Self> {
        let operands = definition.traits.contains(Traits::OperandSegments).then_some(Self::Operands);
        let results = definition.traits.contains(Traits::ResultSegments).then_some(Self::Results);
        operands.into_iter().chain(results)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Operands => OPERAND_SEGMENTS,
            Self::Results => RESULT_SEGMENTS,
        }
    }
}

/// First come the attributes, sorted by name, and then whatever is stored in place.
pub(super) fn layout(context: &Context, definition: &OperationDefinition, version: u64) -> Vec<Property> {
    let natives = Encoding::of(context, definition.dialect_name()).map_or(&[][..], |it| it.native_properties);
    let mut named = Vec::new();
    let mut in_place = Vec::new();
    for (slot, field) in definition.attributes.iter().enumerate() {
        if let Some(native) = natives.iter().find(|native| native.describes(definition, field.name)) {
            in_place.push(Property::Native { slot, native });
        } else if field.is_optional || field.default.is_some() {
            named.push((field.name, Property::Optional { slot }));
        } else {
            named.push((field.name, Property::Required { slot }));
        }
    }
    for segments in Segments::of(definition) {
        if version >= since::NATIVE_SEGMENT_SIZES {
            in_place.push(Property::SegmentSizes(segments));
        } else {
            named.push((segments.name(), Property::SegmentAttribute(segments)));
        }
    }
    named.sort_by_key(|&(name, _)| name);
    named.into_iter().map(|(_, property)| property).chain(in_place).collect()
}
