//! What a dialect supplies to have its own binary form.

use marlstone_ir::{
    Arena, Attribute, Context, DictionaryAttribute, Interface, Location, Operation, OperationDefinition,
    OperationState, Result, Type, bail, bail_unsupported,
    definition::{AttributeKind, Enumeration},
};

use super::{Reader, Record, Writer};

/// A dialect's binary form, which goes in its `implements { .. }`. Each type and attribute starts with a code.
///
/// Whatever it does not cover is stored as text, so a dialect needs one only to read files in which another tool used it.
#[derive(Clone, Copy)]
pub struct Encoding {
    /// The attributes that are stored as their parameters, one after another.
    pub attributes: &'static [Record],
    /// The types that are stored so.
    pub types: &'static [Record],
    /// Reads what follows a code that none of [`Self::attributes`] has.
    pub read_attribute: for<'c> fn(u64, &mut Reader<'_, 'c>) -> Result<Attribute<'c>>,
    /// Reads what follows a code that none of [`Self::types`] has.
    pub read_type: for<'c> fn(u64, &mut Reader<'_, 'c>) -> Result<Type<'c>>,
    /// The inherent attributes that its operations store in place, and not as the index of an attribute.
    pub native_properties: &'static [NativeProperty],
    /// Whether all of this is only read. Types and attributes are then written as text, and inherent attributes by name.
    /// Such a file is larger, but a tool can read it with another version of the dialect, or with none.
    pub is_read_only: bool,
}

impl Encoding {
    /// Covers nothing. Write `..Encoding::NONE` for the fields that a dialect has no use for.
    pub const NONE: Self = Self {
        attributes: &[],
        types: &[],
        read_attribute: |code, _| bail_unsupported!("no attribute of its dialect has the code {code}"),
        read_type: |code, _| bail_unsupported!("no type of its dialect has the code {code}"),
        native_properties: &[],
        is_read_only: false,
    };

    /// As [`Self::NONE`], for a dialect that is no part of MLIR, so that mlir-opt can pass it through.
    pub const READ_ONLY: Self = Self { is_read_only: true, ..Self::NONE };

    pub(super) fn of(context: &Context, dialect: &str) -> Option<&'static Self> {
        context.dialect_interface(context.dialect(dialect)?)
    }

    /// Whether the operation has a [`NativeProperty`] of this name.
    pub(crate) fn has_native_property(state: &OperationState, name: &str) -> bool {
        let definition = state.definition();
        definition.attribute_slot(name).is_some()
            && Self::of(state.context(), definition.dialect_name()).is_some_and(|encoding| {
                encoding.native_properties.iter().any(|native| native.describes(definition, name))
            })
    }
}

impl Interface for Encoding {}

/// An inherent attribute that MLIR holds as a plain value. An attribute dictionary cannot set it: an entry of its name
/// there is a discardable attribute.
pub struct NativeProperty {
    pub(super) name: &'static str,
    operation: Option<&'static str>,
    pub(super) read: ReadProperty,
    pub(super) write: WriteProperty,
}

type ReadProperty = for<'c> fn(&mut Reader<'_, 'c>) -> Result<Option<Attribute<'c>>>;
type WriteProperty = for<'c> fn(Option<Attribute<'c>>, &mut Writer<'c>);

impl NativeProperty {
    /// The property of this name in every operation of the dialect. If `read` gives `None`, it is absent.
    pub const fn new(name: &'static str, read: ReadProperty, write: WriteProperty) -> Self {
        Self { name, operation: None, read, write }
    }

    /// One that is stored as the bits of an enumeration.
    pub const fn enumeration<Kind, Cases: Enumeration>(name: &'static str) -> Self
    where
        Kind: for<'v> AttributeKind<Value<'v> = Cases>,
    {
        Self::new(
            name,
            |reader| {
                let bits = reader.unsigned()?;
                let Some(value) = Cases::from_bits(bits) else { bail!("{bits} is not {}", Kind::RULE.summary) };
                Ok(Some(Kind::encode(reader.context(), value)))
            },
            |value, writer| writer.unsigned(value.and_then(Kind::decode).map_or(0, Cases::to_bits)),
        )
    }

    /// Limits it to one operation, where others have a different property of the same name.
    #[must_use]
    pub const fn only_in(self, operation: &'static str) -> Self {
        Self { operation: Some(operation), ..self }
    }

    pub(super) fn describes(&self, operation: &OperationDefinition, name: &str) -> bool {
        self.name == name && self.operation.is_none_or(|only| only == operation.name)
    }
}

/// A dialect that exists only in files, and is read as the dialect that implements this. VHLO is one.
pub struct PortableDialect {
    /// Its name in files.
    pub name: &'static str,
    /// Reads its types and attributes as those that they stand for.
    pub encoding: Encoding,
    /// Finds an operation by its name without the dialect's.
    pub operation: fn(&str) -> Option<&'static dyn Translation>,
    /// Given the name of the tool that wrote a file, a sentence that says so if it is newer than this reader. The file is
    /// read all the same, and the sentence becomes a warning, or the start of the error.
    pub describe_if_newer: fn(&str) -> Option<String>,
    /// Runs on each top-level operation of a file that uses the dialect, once all is read.
    pub finish: fn(Operation, &mut Arena),
}

impl Interface for PortableDialect {}

/// One kind of operation of a [`PortableDialect`].
pub trait Translation: Sync {
    /// The names of its attributes in the order in which files store them. It always has all of them.
    fn attribute_names(&self) -> &'static [&'static str];

    /// The operation that it stands for, with its attributes. The reader adds operands, results and regions.
    fn translate<'c>(&self, operation: &PortableOperation<'_, 'c>) -> Result<OperationState<'c>>;
}

/// An operation of a [`PortableDialect`], as a file has it.
#[non_exhaustive]
pub struct PortableOperation<'a, 'c> {
    /// A value for each of [`Translation::attribute_names`].
    pub attributes: &'a [Attribute<'c>],
    /// Its other attributes.
    pub discardable: DictionaryAttribute<'c>,
    /// Where it comes from.
    pub location: Location<'c>,
    /// What the operation around it was read as.
    pub parent: Option<&'static OperationDefinition>,
}
