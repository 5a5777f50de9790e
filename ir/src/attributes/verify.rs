//! Which attributes are valid.

use super::{Attribute, AttributeData, DenseElementsAttribute, DialectAttribute, SparseElementsAttribute};
use crate::definition::Instance;
use crate::uniqued::verify_depth;
use crate::{Context, Result, ShapedType, bail, ensure};

impl Attribute<'_> {
    /// Checks this attribute's own rules. The types and attributes inside it are taken to be valid.
    pub fn verify(self) -> Result<()> {
        verify_depth(self.entry().depth)?;
        match self.data() {
            AttributeData::Integer { ty, value } => {
                let (ty, width) = (self.type_at(*ty), value.width());
                ensure!(ty.is_integer_or_index(), "an integer attribute needs an integer type or index, not {ty}");
                ensure!(ty.storage_bit_width() == Some(width), "a value of {width} bits is not of type {ty}");
            }
            AttributeData::Float { ty, .. } => {
                let ty = self.type_at(*ty);
                ensure!(ty.is_float(), "a float attribute needs a float type, not {ty}");
            }
            AttributeData::Dictionary(entries) => {
                let has_empty_name = entries
                    .first()
                    .is_some_and(|&(name, _)| super::StringAttribute(self.attribute_at(name)).is_empty());
                ensure!(!has_empty_name, "an attribute's name cannot be empty");
            }
            AttributeData::DenseArray { element, .. } => {
                let element = self.type_at(*element);
                ensure!(
                    element.is_bool() || element.bit_width().is_some_and(|width| width % 8 == 0),
                    "a dense array holds i1, or integers or floats of whole bytes, not {element}"
                );
            }
            AttributeData::DenseElements { .. } => verify_dense(DenseElementsAttribute(self))?,
            AttributeData::DenseStrings { ty, strings } => {
                let (ty, count) = (ShapedType(self.type_at(*ty)), strings.len());
                verify_static(ty)?;
                ensure!(count == 1 || ty.element_count() == Some(count as i64), "{count} strings do not fill {ty}");
            }
            AttributeData::Sparse { .. } => verify_sparse(SparseElementsAttribute(self))?,
            AttributeData::Opaque { dialect, .. } => verify_opaque_dialect(self.context(), dialect)?,
            AttributeData::Dialect { .. } => Instance::Attribute(DialectAttribute(self)).verify()?,
            _ => {}
        }
        Ok(())
    }
}

/// Checks the dialect of an opaque type or attribute.
pub(crate) fn verify_opaque_dialect(context: &Context, dialect: &str) -> Result<()> {
    let is_name = dialect.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && dialect.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
    ensure!(is_name, "`{dialect}` is not a valid name for a dialect");
    ensure!(
        context.allows_unregistered_dialects() || context.dialect(dialect).is_some(),
        "the dialect `{dialect}` is not registered; --allow-unregistered-dialect keeps its types and attributes as text"
    );
    Ok(())
}

fn verify_static(ty: ShapedType) -> Result<()> {
    ensure!(ty.has_static_shape(), "a constant needs a static shape, not {ty}");
    Ok(())
}

fn verify_dense(dense: DenseElementsAttribute) -> Result<()> {
    let (ty, length) = (dense.ty(), dense.bytes().len());
    verify_static(ty)?;
    let Some(size) = DenseElementsAttribute::element_size(ty.element_type()) else {
        bail!("the elements of {ty} are not numbers")
    };
    ensure!(
        dense.is_splat() || size.checked_mul(dense.len()) == Some(length),
        "{length} bytes do not hold the elements of {ty}"
    );
    Ok(())
}

fn verify_sparse(sparse: SparseElementsAttribute) -> Result<()> {
    let (ty, indices, values) = (sparse.ty(), sparse.indices(), sparse.values());
    verify_static(ty)?;
    let shape = ty.shape().unwrap_or_default();
    let (true, Some(&[count])) = (values.is_dense_elements(), values.ty().shape()) else {
        bail!("a sparse constant's values must be dense and of rank 1, not of type {}", values.ty())
    };
    let fits = match indices.ty().shape() {
        Some(&[rows, columns]) => rows == count && columns == shape.len() as i64,
        Some(&[rows]) => rows == count && shape.len() == 1,
        _ => false,
    };
    let (true, Some(coordinates)) = (fits, indices.i64s()) else {
        bail!("indices of type {} do not place {count} values in {ty}", indices.ty())
    };
    let stored = if indices.is_splat() { shape.len() } else { usize::MAX };
    for (position, (coordinate, &size)) in coordinates.zip(shape.iter().cycle()).take(stored).enumerate() {
        ensure!((0..size).contains(&coordinate), "sparse index {} lies outside {ty}", position / shape.len());
    }
    Ok(())
}
