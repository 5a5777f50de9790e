//! From an operation's name, attributes and properties to the start of its state.

use marlstone_ir::{
    Attribute, Context, DictionaryAttribute, Location, OperationDefinition, OperationState, Result, StringAttribute,
    Traits, bail, bail_unsupported, ensure, ensure_supported,
};
use smallvec::{SmallVec, smallvec};

use super::{Cursor, Reader, sections::FileDialect};
use crate::{
    bytecode::{
        Encoding, PortableOperation, Translation,
        properties::{self, Property, Segments},
    },
    inherent::set_inherent,
};

/// An entry of the file's table of operation names.
pub(super) struct OperationName<'b> {
    pub(super) dialect: FileDialect<'b>,
    pub(super) name: &'b str,
    /// If the writer did not know the operation, its properties are one attribute.
    pub(super) was_registered: bool,
}

/// What an [`OperationName`] means here.
pub(super) enum Kind<'c> {
    Registered { definition: &'static OperationDefinition, layout: Option<Vec<Property>> },
    Unregistered { name: StringAttribute<'c>, was_registered: bool },
    Portable(&'static dyn Translation),
}

/// What a file says of an operation before its results.
#[derive(Clone, Copy)]
pub(super) struct Head<'b, 'c> {
    pub(super) location: Location<'c>,
    pub(super) attributes: Option<DictionaryAttribute<'c>>,
    pub(super) properties: Option<Cursor<'b>>,
    pub(super) parent: Option<&'static OperationDefinition>,
}

impl<'c> Kind<'c> {
    pub(super) fn of(context: &'c Context, entry: &OperationName, version: u64) -> Result<Self> {
        let &OperationName { dialect, name, was_registered } = entry;
        let full_name = if name.is_empty() { dialect.name.to_owned() } else { format!("{}.{name}", dialect.name) };
        ensure!(!full_name.is_empty(), "an operation has no name");
        if let Some(portable) = dialect.portable {
            let Some(translation) = (portable.operation)(name) else {
                bail_unsupported!("there is no operation `{full_name}`")
            };
            return Ok(Self::Portable(translation));
        }
        if let Some(definition) = context.operation_definition(&full_name) {
            let layout = was_registered.then(|| properties::layout(context, definition, version));
            return Ok(Self::Registered { definition, layout });
        }
        ensure!(
            context.allows_unregistered_dialects() || context.dialect(dialect.name).is_some(),
            "the dialect `{}` is not registered; --allow-unregistered-dialect keeps its operations",
            dialect.name
        );
        Ok(Self::Unregistered { name: StringAttribute::new(context, full_name), was_registered })
    }
}

impl<'b, 'c> Reader<'b, 'c> {
    /// Makes `state` that of a new operation, with its attributes.
    #[inline]
    pub(super) fn start_operation(
        &mut self,
        kind: &Kind<'c>,
        head: Head<'b, 'c>,
        state: &mut OperationState<'c>,
    ) -> Result<()> {
        match kind {
            Kind::Registered { definition, layout } => {
                state.reset(definition, head.location);
                if let Some(bytes) = head.properties {
                    self.within(bytes, |reader| match layout {
                        Some(layout) => reader.read_properties(layout, state),
                        None => add_attributes(state, reader.attribute_as()?, false),
                    })
                    .map_err(|error| error.about(format_args!("in the properties of '{}',", definition.name)))?;
                }
                let has_native_properties = head.properties.is_some() && layout.is_some();
                head.attributes.map_or(Ok(()), |attributes| add_attributes(state, attributes, has_native_properties))
            }
            &Kind::Unregistered { name, was_registered } => {
                self.entries.spend(name.bytes().len())?;
                *state = OperationState::named(name.as_str(), head.location);
                if let Some(bytes) = head.properties {
                    ensure_supported!(
                        !was_registered,
                        "the properties of {name} can be read only by a tool that knows it; \
                         write the file with --emit-bytecode-version=4, or as text in generic form"
                    );
                    state.set_opaque_properties(self.within(bytes, Self::attribute)?);
                }
                if let Some(attributes) = head.attributes {
                    state.set_discardable_attributes(attributes);
                }
                Ok(())
            }
            &Kind::Portable(translation) => {
                *state = self.translate(translation, head)?;
                Ok(())
            }
        }
    }

    fn read_properties(&mut self, layout: &[Property], state: &mut OperationState<'c>) -> Result<()> {
        for &property in layout {
            match property {
                Property::Required { slot } => state.set_property(slot, Some(self.attribute()?)),
                // The writer's version of the dialect may not have had the last attributes yet.
                Property::Optional { .. } if self.cursor.is_empty() => {}
                Property::Optional { slot } => state.set_property(slot, self.optional_attribute()?),
                Property::Native { slot, native } => state.set_property(slot, (native.read)(self)?),
                Property::SegmentAttribute(segments) => _ = set_inherent(state, segments.name(), self.attribute()?)?,
                Property::SegmentSizes(Segments::Operands) => {
                    state.set_operand_segments(&self.segment_sizes(state.definition().operands.len())?);
                }
                Property::SegmentSizes(Segments::Results) => {
                    state.set_result_segments(&self.segment_sizes(state.definition().results.len())?);
                }
            }
        }
        Ok(())
    }

    /// Either the sizes in order, or only those that are not 0, each with its position in its lowest bits.
    fn segment_sizes(&mut self, count: usize) -> Result<SmallVec<[u32; 8]>> {
        let mut sizes = smallvec![0; count];
        let (stored, is_sparse) = self.flagged()?;
        let position_bits = if is_sparse && stored > 0 { self.unsigned()? } else { 0 };
        ensure!(stored <= count as u64 && position_bits <= 8, "an operation has too many segment sizes");
        for index in 0..stored {
            let number = self.unsigned()?;
            let position = if is_sparse { number & ((1 << position_bits) - 1) } else { index };
            match (sizes.get_mut(position as usize), i32::try_from(number >> position_bits)) {
                (Some(place), Ok(size)) => *place = size.unsigned_abs(),
                _ => bail!("a segment size is out of range"),
            }
        }
        Ok(sizes)
    }

    fn translate(&mut self, translation: &dyn Translation, head: Head<'b, 'c>) -> Result<OperationState<'c>> {
        let names = translation.attribute_names();
        let mut discardable = head.attributes.unwrap_or_else(|| DictionaryAttribute::empty(self.context));
        let mut attributes = SmallVec::<[Attribute; 8]>::new();
        if let Some(bytes) = head.properties {
            attributes = self.within(bytes, |reader| names.iter().map(|_| reader.attribute()).collect())?;
        } else if !names.is_empty() {
            for name in names {
                let Some(value) = discardable.get(name) else { bail!("an operation lacks its attribute `{name}`") };
                attributes.push(value);
            }
            let others = discardable.iter().filter(|(name, _)| !names.contains(&name.as_str()));
            discardable = DictionaryAttribute::new(self.context, others);
        }
        let Head { location, parent, .. } = head;
        translation.translate(&PortableOperation { attributes: &attributes, discardable, location, parent })
    }
}

/// Before there were properties, inherent attributes were stored among the others. Where the native properties had a
/// place of their own, an entry that is named like one is discardable.
fn add_attributes<'c>(
    state: &mut OperationState<'c>,
    attributes: DictionaryAttribute<'c>,
    has_native_properties: bool,
) -> Result<()> {
    let definition = state.definition();
    let has_segments = definition.traits.intersects(Traits::OperandSegments | Traits::ResultSegments);
    if definition.attributes.is_empty() && !has_segments {
        state.set_discardable_attributes(attributes);
        return Ok(());
    }
    let mut discardable = SmallVec::<[_; 4]>::new();
    for (name, value) in attributes.iter() {
        let is_namesake = has_native_properties && Encoding::has_native_property(state, name.as_str());
        if is_namesake || !set_inherent(state, name.as_str(), value)? {
            discardable.push((name, value));
        }
    }
    let is_unchanged = discardable.len() == attributes.len();
    state.set_discardable_attributes(match is_unchanged {
        true => attributes,
        false => DictionaryAttribute::new(state.context(), discardable),
    });
    Ok(())
}
