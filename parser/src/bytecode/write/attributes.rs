//! The builtin attributes and locations.

use marlstone_ir::{
    ArrayAttribute, Attribute, DenseArrayAttribute, DenseElementsAttribute, DenseResourceAttribute,
    DenseStringElementsAttribute, DictionaryAttribute, DistinctAttribute, FloatAttribute, IntegerAttribute, Location,
    LocationKind, SparseElementsAttribute, StringAttribute, SymbolRefAttribute, TypeAttribute,
};

use super::{Writer, index_in};
use crate::bytecode::format::attribute_code as code;

impl<'c> Writer<'c> {
    /// Writes nothing and gives false for one that is stored as text.
    pub(super) fn builtin_attribute(&mut self, attribute: Attribute<'c>) -> bool {
        if let Some(string) = attribute.cast::<StringAttribute>() {
            let ty = attribute.ty().filter(|ty| !ty.is_none());
            self.unsigned(if ty.is_some() { code::TYPED_STRING } else { code::STRING });
            self.string(string.bytes());
            ty.into_iter().for_each(|ty| self.ty(ty));
        } else if let Some(integer) = attribute.cast::<IntegerAttribute>() {
            self.unsigned(code::INTEGER);
            self.ty(integer.ty());
            self.bits(integer.value());
        } else if let Some(float) = attribute.cast::<FloatAttribute>() {
            self.unsigned(code::FLOAT);
            self.ty(float.ty());
            self.bits(&float.value().to_ap_int());
        } else if let Some(array) = attribute.cast::<ArrayAttribute>() {
            self.unsigned(code::ARRAY);
            self.list(array, Self::attribute);
        } else if let Some(dictionary) = attribute.cast::<DictionaryAttribute>() {
            self.unsigned(code::DICTIONARY);
            self.list(dictionary.iter(), |writer, (name, value)| {
                writer.attribute(*name);
                writer.attribute(value);
            });
        } else if let Some(symbol) = attribute.cast::<SymbolRefAttribute>() {
            let is_flat = attribute.is_flat_symbol_ref();
            self.unsigned(if is_flat { code::FLAT_SYMBOL_REF } else { code::SYMBOL_REF });
            self.attribute(*symbol.root());
            if !is_flat {
                self.list(symbol.nested(), |writer, name| writer.attribute(*SymbolRefAttribute::flat(name)));
            }
        } else if let Some(holder) = attribute.cast::<TypeAttribute>() {
            self.unsigned(code::TYPE);
            self.ty(holder.value());
        } else if let Some(distinct) = attribute.cast::<DistinctAttribute>() {
            self.unsigned(code::DISTINCT);
            self.attribute(distinct.referenced());
        } else if attribute.is_unit() {
            self.unsigned(code::UNIT);
        } else {
            return self.elements(attribute);
        }
        true
    }

    fn elements(&mut self, attribute: Attribute<'c>) -> bool {
        if let Some(array) = attribute.cast::<DenseArrayAttribute>() {
            let mut bytes = Vec::new();
            array.bits().for_each(|bits| bits.append_le_bytes(&mut bytes));
            self.unsigned(code::DENSE_ARRAY);
            self.ty(array.element_type());
            self.buffer.count(array.len());
            self.buffer.sized(&bytes);
        } else if let Some(dense) = attribute.cast::<DenseElementsAttribute>() {
            self.unsigned(code::DENSE_ELEMENTS);
            self.ty(*dense.ty());
            if dense.is_splat() && dense.element_type().bit_width() == Some(1) {
                self.buffer.sized(&[if dense.bytes() == [0] { 0 } else { 0xFF }]);
            } else {
                self.buffer.sized(&dense.hex_bytes());
            }
        } else if let Some(resource) = attribute.cast::<DenseResourceAttribute>() {
            self.unsigned(code::DENSE_RESOURCE);
            self.ty(*resource.ty());
            self.buffer.unsigned(index_in(&mut self.resources, resource.key()));
        } else if let Some(dense) = attribute.cast::<DenseStringElementsAttribute>() {
            self.unsigned(code::DENSE_STRINGS);
            self.ty(*dense.ty());
            self.unsigned(dense.is_splat().into());
            dense.strings().for_each(|string| self.string(string));
        } else if let Some(sparse) = attribute.cast::<SparseElementsAttribute>() {
            self.unsigned(code::SPARSE_ELEMENTS);
            self.ty(*sparse.ty());
            self.attribute(*sparse.indices());
            self.attribute(*sparse.values());
        } else {
            return false;
        }
        true
    }

    pub(super) fn builtin_location(&mut self, location: Location<'c>) {
        match location.kind() {
            LocationKind::File { file, start: (line, column), end } if end == (line, column) => {
                self.unsigned(code::FILE_POSITION);
                self.attribute(*file);
                self.unsigned(line.into());
                self.unsigned(column.into());
            }
            LocationKind::File { file, start: (line, column), end: (last_line, last_column) } => {
                self.unsigned(code::FILE_RANGE);
                self.attribute(*file);
                self.list([line, column, last_line, last_column].map(u64::from), Self::unsigned);
            }
            LocationKind::Name { name, child } => {
                self.unsigned(code::NAME);
                self.attribute(*name);
                self.location(child);
            }
            LocationKind::CallSite { callee, caller } => {
                self.unsigned(code::CALL_SITE);
                self.location(callee);
                self.location(caller);
            }
            LocationKind::Fused { locations, metadata } => {
                self.unsigned(if metadata.is_some() { code::FUSED_WITH_METADATA } else { code::FUSED });
                self.list(locations, Self::location);
                metadata.into_iter().for_each(|metadata| self.attribute(metadata));
            }
            _ => self.unsigned(code::UNKNOWN_LOCATION),
        }
    }
}
