//! Types and attributes that are stored as a code and then their parameters, described by a table.

use marlstone_ir::{
    ArrayAttribute, Attribute, BoolAttribute, Context, DenseArrayAttribute, FloatAttribute, IntegerAttribute,
    IntegerType, Result, StringAttribute, Type, TypeAttribute, bail,
    definition::{Instance, ParameterDefinition, ParametricDefinition, Spelling},
    ensure,
};

use super::{Reader, Writer};

/// The binary form of one kind of type or attribute.
pub struct Record {
    code: u64,
    pub(super) definition: &'static ParametricDefinition,
    fields: &'static [Field],
}

/// How one parameter is stored.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Field {
    /// An integer or a case of an enumeration, without a sign. 0 stands for an optional one that is absent.
    Unsigned,
    /// An integer with a sign.
    Signed,
    /// An integer without a sign, with a bit that says whether it is there.
    OptionalUnsigned,
    /// One byte.
    Bool,
    /// The bits of an `f64`.
    F64,
    /// A string.
    String,
    /// A type.
    Type,
    /// An attribute.
    Attribute,
    /// An attribute, with a bit that says whether it is there.
    OptionalAttribute,
    /// An `array<i64>`.
    SignedList,
    /// An array of `ui64`s, after a byte that says whether there are any.
    OptionalUnsignedList,
    /// An array of attributes.
    AttributeList,
    /// An array of [`Self::OptionalAttribute`]s that are all there, after a byte that says whether there are any.
    OptionalAttributeList,
    /// An array of types.
    TypeList,
    /// An attribute, after a byte that says whether it is there.
    AttributeAfterBool,
    /// An attribute, after a number that says whether it is there.
    AttributeAfterCount,
}

impl Record {
    /// There is a field for each parameter, in their order. An instance that has a parameter beyond them is stored as text.
    pub const fn new(code: u64, definition: &'static ParametricDefinition, fields: &'static [Field]) -> Self {
        Self { code, definition, fields }
    }

    pub(super) fn find(records: &[Self], code: u64) -> Option<&Self> {
        records.iter().find(|record| record.code == code)
    }

    pub(super) fn read_parameters<'c>(&self, reader: &mut Reader<'_, 'c>) -> Result<Vec<Option<Attribute<'c>>>> {
        let mut parameters = Vec::new();
        for (field, parameter) in self.fields.iter().zip(self.definition.parameters) {
            parameters.push(field.read(parameter, reader)?);
        }
        parameters.resize(self.definition.parameters.len(), None);
        Ok(parameters)
    }

    pub(super) fn covers(&self, instance: Instance) -> bool {
        let mut beyond = self.fields.len()..self.definition.parameters.len();
        instance.definition() == self.definition && beyond.all(|index| instance.parameter(index).is_none())
    }

    pub(super) fn write<'c>(&self, instance: Instance<'c>, writer: &mut Writer<'c>) {
        writer.unsigned(self.code);
        for (index, field) in self.fields.iter().enumerate() {
            field.write(instance.parameter(index), writer);
        }
    }
}

impl Field {
    fn read<'c>(self, parameter: &ParameterDefinition, reader: &mut Reader<'_, 'c>) -> Result<Option<Attribute<'c>>> {
        let context = reader.context();
        let is_present = match self {
            Self::AttributeAfterBool | Self::OptionalAttributeList | Self::OptionalUnsignedList => reader.bool()?,
            Self::AttributeAfterCount => reader.unsigned()? != 0,
            _ => true,
        };
        let array = |elements: Vec<Attribute<'c>>| Some(*ArrayAttribute::new(context, elements));
        Ok(match self {
            Self::OptionalAttributeList | Self::OptionalUnsignedList if !is_present => array(Vec::new()),
            _ if !is_present => None,
            Self::Unsigned => match reader.unsigned()? {
                0 if parameter.optional => None,
                value => Some(integer(context, parameter, value as i64)?),
            },
            Self::Signed => Some(integer(context, parameter, reader.signed()?)?),
            Self::OptionalUnsigned => match reader.flagged()? {
                (value, true) => Some(integer(context, parameter, value as i64)?),
                (_, false) => None,
            },
            Self::Bool => Some(*BoolAttribute::new(context, reader.bool()?)),
            Self::F64 => Some(reader.float(Type::f64(context))?),
            Self::String => Some(*StringAttribute::new(context, reader.string()?)),
            Self::Type => Some(type_attribute(reader)?),
            Self::Attribute | Self::AttributeAfterBool | Self::AttributeAfterCount => Some(reader.attribute()?),
            Self::OptionalAttribute => reader.optional_attribute()?,
            Self::SignedList => Some(*DenseArrayAttribute::i64s(context, &reader.list(Reader::signed)?)),
            Self::OptionalUnsignedList => array(reader.list(unsigned_attribute)?),
            Self::AttributeList => array(reader.list(Reader::attribute)?),
            Self::OptionalAttributeList => array(reader.list(present_attribute)?),
            Self::TypeList => array(reader.list(type_attribute)?),
        })
    }

    /// The value is of the parameter's kind, since the instance is valid.
    fn write<'c>(self, value: Option<Attribute<'c>>, writer: &mut Writer<'c>) {
        let elements = value.and_then(Attribute::cast::<ArrayAttribute>).into_iter().flatten();
        let elements: Vec<Attribute> = elements.collect();
        match self {
            Self::Unsigned => writer.unsigned(value.map_or(0, bits_of)),
            Self::Signed => writer.signed(value.and_then(Attribute::cast).map_or(0, IntegerAttribute::to_i64)),
            Self::OptionalUnsigned => writer.flagged(value.map_or(0, bits_of), value.is_some()),
            Self::Bool => writer.bool(value.is_some_and(|value| bits_of(value) != 0)),
            Self::F64 => {
                let float = value.and_then(Attribute::cast::<FloatAttribute>);
                writer.signed(float.map_or(0, |float| float.value().to_bits() as i64));
            }
            Self::String => writer.string(value.and_then(Attribute::cast).map_or(&[], StringAttribute::bytes)),
            Self::Type => value.into_iter().for_each(|value| write_type(writer, value)),
            Self::Attribute => value.into_iter().for_each(|value| writer.attribute(value)),
            Self::OptionalAttribute => writer.optional_attribute(value),
            Self::SignedList => {
                let numbers = value.and_then(Attribute::cast).and_then(DenseArrayAttribute::as_i64s);
                writer.signed_list(numbers.unwrap_or_default());
            }
            Self::OptionalUnsignedList | Self::OptionalAttributeList if elements.is_empty() => writer.bool(false),
            Self::OptionalUnsignedList => {
                writer.bool(true);
                writer.list(elements, |writer, element| writer.unsigned(bits_of(element)));
            }
            Self::OptionalAttributeList => {
                writer.bool(true);
                writer.list(elements, |writer, element| writer.optional_attribute(Some(element)));
            }
            Self::AttributeList => writer.list(elements, Writer::attribute),
            Self::TypeList => writer.list(elements, write_type),
            Self::AttributeAfterBool => {
                writer.bool(value.is_some());
                Self::Attribute.write(value, writer);
            }
            Self::AttributeAfterCount => writer.list(value, Writer::attribute),
        }
    }
}

/// An integer of the type that the parameter's kind asks for.
fn integer<'c>(context: &'c Context, parameter: &ParameterDefinition, value: i64) -> Result<Attribute<'c>> {
    let ty = match parameter.rule.spelling {
        Spelling::WithoutType(ty) => ty(context),
        Spelling::Enumeration(cases) => Type::integer(context, cases.width),
        _ => Type::i64(context),
    };
    let integer = IntegerAttribute::new(ty, value);
    ensure!(integer.to_i64() == value || integer.to_u64() == value as u64, "`{}` cannot be {value}", parameter.name);
    Ok(*integer)
}

fn bits_of(integer: Attribute) -> u64 {
    integer.cast().map_or(0, IntegerAttribute::to_u64)
}

fn type_attribute<'c>(reader: &mut Reader<'_, 'c>) -> Result<Attribute<'c>> {
    Ok(*TypeAttribute::new(reader.ty()?))
}

fn unsigned_attribute<'c>(reader: &mut Reader<'_, 'c>) -> Result<Attribute<'c>> {
    Ok(*IntegerAttribute::new(IntegerType::unsigned(reader.context(), 64), reader.unsigned()? as i64))
}

fn present_attribute<'c>(reader: &mut Reader<'_, 'c>) -> Result<Attribute<'c>> {
    let Some(attribute) = reader.optional_attribute()? else { bail!("a list has a gap") };
    Ok(attribute)
}

fn write_type<'c>(writer: &mut Writer<'c>, holder: Attribute<'c>) {
    if let Some(holder) = holder.cast::<TypeAttribute>() {
        writer.ty(holder.value());
    }
}
