//! Attributes as text.

use super::{Mentioned, Printer};
use crate::attributes::AttributeData;
use crate::definition::Instance;
use crate::number::{ApFloat, ApInt};
use crate::{
    ArrayAttribute, Attribute, AttributeId, DenseArrayAttribute, DialectAttribute, DictionaryAttribute,
    ElementsAttribute, FloatAttribute, Location, StringAttribute, Type,
};

/// When ` : type` is left off a typed attribute.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Elision {
    Never,
    /// Where the parser would assume that type: `i64`, and `f64` for a decimal literal.
    Default,
    Always,
}

impl<'c> Printer<'c> {
    /// Writes an attribute, with its type if it has one.
    pub fn attribute(&mut self, attribute: impl Into<Attribute<'c>>) {
        self.attribute_or_alias(attribute.into(), Elision::Never);
    }

    /// Writes an attribute whose type the reader will know.
    pub fn attribute_without_type(&mut self, attribute: impl Into<Attribute<'c>>) {
        self.attribute_or_alias(attribute.into(), Elision::Always);
    }

    /// Writes an attribute as an array's element is written: without the type `i64` or `f64`.
    pub(crate) fn attribute_without_default_type(&mut self, attribute: impl Into<Attribute<'c>>) {
        self.attribute_or_alias(attribute.into(), Elision::Default);
    }

    /// Writes `name = value`, or just the name for a unit value.
    pub fn named_attribute(&mut self, name: &[u8], value: impl Into<Attribute<'c>>) {
        let value = value.into();
        self.keyword_or_string(name);
        if value.id() != AttributeId::UNIT {
            self.text(" = ");
            self.attribute(value);
        }
    }

    /// Writes an integer of any width in decimal.
    pub fn wide_integer(&mut self, value: &ApInt, is_signed: bool) {
        value.append_decimal(is_signed, &mut self.bytes);
    }

    /// Writes a float in decimal, or its bits in hexadecimal where no decimal literal would read back the same.
    pub fn float(&mut self, value: ApFloat) {
        value.append_literal(&mut self.bytes);
    }

    fn attribute_or_alias(&mut self, attribute: Attribute<'c>, elision: Elision) {
        let item = match Location::from_attribute(attribute) {
            Some(location) => Mentioned::Location(location.id()),
            None => Mentioned::Attribute(attribute.id()),
        };
        if !self.mention_alias(item) {
            self.attribute_in_full(attribute, elision);
        }
    }

    pub(super) fn attribute_in_full(&mut self, attribute: Attribute<'c>, elision: Elision) {
        self.nesting += 1;
        let has_default_type = self.attribute_value(attribute);
        let omits_type = elision == Elision::Always || elision == Elision::Default && has_default_type;
        if !omits_type && let Some(ty) = attribute.ty().filter(|ty| !ty.is_none() && !attribute.is_bool()) {
            self.text(" : ");
            self.ty(ty);
        }
        self.nesting -= 1;
    }

    /// Returns whether the text alone implies the attribute's type. Arms stay small, since this frame recurs.
    fn attribute_value(&mut self, attribute: Attribute<'c>) -> bool {
        match attribute.data() {
            AttributeData::Integer { ty, value } => return self.integer_value(attribute.type_at(*ty), value),
            AttributeData::Float { .. } => return self.float_value(FloatAttribute(attribute)),
            AttributeData::Unit => self.text("unit"),
            AttributeData::String { text, .. } => self.quoted(text.bytes()),
            AttributeData::Type(ty) => self.ty(attribute.type_at(*ty)),
            AttributeData::Array(_) => self.array(ArrayAttribute(attribute)),
            AttributeData::Dictionary(_) => self.dictionary(DictionaryAttribute(attribute)),
            AttributeData::SymbolRef(path) => self.symbol_path(path),
            AttributeData::DenseArray { .. } => self.dense_array(DenseArrayAttribute(attribute)),
            AttributeData::DenseElements { .. }
            | AttributeData::DenseStrings { .. }
            | AttributeData::DenseResource { .. }
            | AttributeData::Sparse { .. } => self.elements(ElementsAttribute(attribute)),
            AttributeData::StridedLayout { offset, strides } => self.strided_layout(*offset, strides),
            AttributeData::AffineMap(map) => self.angled("affine_map", map),
            AttributeData::IntegerSet(set) => self.angled("affine_set", set),
            AttributeData::Distinct { referenced, .. } => self.distinct(attribute, attribute.attribute_at(*referenced)),
            AttributeData::Opaque { dialect, body, .. } => {
                self.dialect_symbol("#", dialect, |printer| printer.raw_bytes(body));
            }
            AttributeData::Dialect { .. } => self.instance("#", Instance::Attribute(DialectAttribute(attribute))),
            AttributeData::Location(_) => {
                if let Some(location) = Location::from_attribute(attribute) {
                    self.location_without_alias(location);
                }
            }
        }
        false
    }

    fn integer_value(&mut self, ty: Type<'c>, value: &ApInt) -> bool {
        if ty.is_bool() {
            self.text(if value.is_zero() { "false" } else { "true" });
        } else {
            self.wide_integer(value, !ty.is_unsigned_integer());
        }
        ty == Type::i64(self.context)
    }

    fn float_value(&mut self, float: FloatAttribute<'c>) -> bool {
        let start = self.len();
        self.float(float.value());
        float.ty() == Type::f64(self.context) && !self.bytes[start..].starts_with(b"0x")
    }

    fn array(&mut self, array: ArrayAttribute<'c>) {
        self.text("[");
        self.comma_separated(array, Self::attribute_without_default_type);
        self.text("]");
    }

    fn dictionary(&mut self, dictionary: DictionaryAttribute<'c>) {
        self.text("{");
        self.comma_separated(dictionary.iter(), |printer, (name, value)| printer.named_attribute(name.bytes(), value));
        self.text("}");
    }

    fn symbol_path(&mut self, path: &[AttributeId]) {
        for (index, &name) in path.iter().enumerate() {
            if index > 0 {
                self.text("::");
            }
            self.symbol_name(StringAttribute(Attribute::from_id(self.context, name)).bytes());
        }
    }

    fn strided_layout(&mut self, offset: i64, strides: &[i64]) {
        self.text("strided<[");
        self.comma_separated(strides.iter().copied(), Self::dimension);
        self.text("]");
        if offset != 0 {
            self.text(", offset: ");
            self.dimension(offset);
        }
        self.text(">");
    }

    fn angled(&mut self, keyword: &str, body: impl std::fmt::Display) {
        self.display(format_args!("{keyword}<{body}>"));
    }

    fn distinct(&mut self, distinct: Attribute<'c>, referenced: Attribute<'c>) {
        self.text("distinct[");
        self.distinct_number(distinct.id());
        self.text("]<");
        if !referenced.is_unit() {
            self.attribute(referenced);
        }
        self.text(">");
    }
}
