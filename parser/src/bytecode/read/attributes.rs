//! The builtin attributes, but for locations.

use marlstone_ir::{
    ApInt, ArrayAttribute, Attribute, DenseArrayAttribute, DenseElementsAttribute, DenseResourceAttribute,
    DenseStringElementsAttribute, DictionaryAttribute, DistinctAttribute, ElementsAttribute, FlatSymbolRefAttribute,
    Result, ShapedType, SparseElementsAttribute, StringAttribute, SymbolRefAttribute, TypeAttribute, bail,
    bail_unsupported, ensure,
};

use super::{Reader, item};
use crate::bytecode::format::attribute_code as code;

impl<'c> Reader<'_, 'c> {
    pub(super) fn builtin_attribute(&mut self, code: u64) -> Result<Attribute<'c>> {
        let context = self.context;
        Ok(match code {
            code::ARRAY => *ArrayAttribute::new(context, self.list(Self::attribute)?),
            code::DICTIONARY => self.dictionary()?,
            code::STRING => *StringAttribute::new(context, self.string()?),
            code::TYPED_STRING => *StringAttribute::with_type(self.string()?, self.ty()?),
            code::FLAT_SYMBOL_REF => *SymbolRefAttribute::flat(self.attribute_as()?),
            code::SYMBOL_REF => {
                let root = self.attribute_as()?;
                let nested = self.list(Self::attribute_as::<FlatSymbolRefAttribute>)?;
                *SymbolRefAttribute::new(root, nested.into_iter().map(FlatSymbolRefAttribute::name))
            }
            code::TYPE => *TypeAttribute::new(self.ty()?),
            code::UNIT => Attribute::unit(context),
            code::INTEGER => self.ty().and_then(|ty| self.integer(ty))?,
            code::FLOAT => self.ty().and_then(|ty| self.float(ty))?,
            code::DENSE_RESOURCE => {
                let ty = self.shaped_type()?;
                let index = self.unsigned()?;
                let &(_, key) = item(&self.resources, index, "resource")?;
                *DenseResourceAttribute::new(ty, key)
            }
            code::DENSE_ARRAY => self.dense_array()?,
            code::DENSE_ELEMENTS => self.ty().and_then(|ty| self.dense_elements(ty))?,
            code::DENSE_STRINGS => self.dense_strings()?,
            code::SPARSE_ELEMENTS => self.sparse_elements()?,
            code::DISTINCT => *DistinctAttribute::new(self.attribute()?),
            _ => bail_unsupported!("no builtin attribute has the code {code}"),
        })
    }

    /// A count, and that many pairs of a string attribute and a value.
    pub fn dictionary(&mut self) -> Result<Attribute<'c>> {
        let entries = self.list(|reader| Ok((reader.attribute_as()?, reader.attribute()?)))?;
        let count = entries.len();
        let dictionary = DictionaryAttribute::new(self.context, entries);
        ensure!(dictionary.len() == count, "a dictionary has one name twice");
        Ok(*dictionary)
    }

    fn shaped_type(&mut self) -> Result<ShapedType<'c>> {
        Ok(self.ty()?.try_into()?)
    }

    fn dense_array(&mut self) -> Result<Attribute<'c>> {
        let element = self.ty()?;
        let count = usize::try_from(self.unsigned()?).unwrap_or(usize::MAX);
        let bytes = self.cursor.sized()?.rest();
        let Some(width) = element.bit_width() else { bail!("a dense array cannot hold elements of type {element}") };
        let size = width.div_ceil(8) as usize;
        ensure!(size.checked_mul(count) == Some(bytes.len()), "{} bytes do not hold {count} of {element}", bytes.len());
        // Elements of no bits take none of the file.
        self.reserve(count)?;
        let elements = (0..count).map(|index| ApInt::from_le_bytes(width, &bytes[index * size..][..size]));
        Ok(*DenseArrayAttribute::new(element, elements))
    }

    fn dense_strings(&mut self) -> Result<Attribute<'c>> {
        let ty = self.shaped_type()?;
        let is_splat = self.unsigned()? != 0;
        let count = if is_splat { 1 } else { ty.element_count().map_or(u64::MAX, i64::unsigned_abs) };
        let mut strings = Vec::new();
        for _ in 0..self.cursor.check_count(count)? {
            strings.push(self.string()?);
        }
        Ok(*DenseStringElementsAttribute::new(ty, strings))
    }

    fn sparse_elements(&mut self) -> Result<Attribute<'c>> {
        let ty = self.shaped_type()?;
        let indices: DenseElementsAttribute = self.attribute_as()?;
        let values: ElementsAttribute = self.attribute_as()?;
        // Verifying looks at every index, and many entries may share them.
        self.entries.spend(indices.bytes().len())?;
        Ok(*SparseElementsAttribute::new(ty, indices, values))
    }
}
