//! The parts of arrays, matrices, structures, tensors and vectors.

use marlstone_ir::{DYNAMIC, Type, TypeAttribute, VectorType};

use crate::{StructType, constraints::COMPOSITE, types::*};

/// How many parts a composite has, if its type tells.
pub fn part_count(composite: Type) -> Option<i64> {
    if let Some(array) = composite.cast::<FixedArrayType>() {
        Some(array.length())
    } else if let Some(matrix) = composite.cast::<MatrixType>() {
        Some(matrix.columns())
    } else if let Some(structure) = composite.cast::<StructType>() {
        Some(structure.member_types().len() as i64)
    } else if let Some(tensor) = composite.cast::<TensorArmType>() {
        let is_static = tensor.shape().first().is_some_and(|&size| size != DYNAMIC);
        is_static.then(|| tensor.shape().iter().fold(1, |count: i64, &size| count.saturating_mul(size)))
    } else {
        composite.cast::<VectorType>()?.element_count()
    }
}

/// The type of a composite's part. Only a structure looks at the index.
pub fn part_type(composite: Type<'_>, index: i64) -> Option<Type<'_>> {
    if let Some(array) = composite.cast::<FixedArrayType>() {
        Some(array.element_type())
    } else if let Some(array) = composite.cast::<RuntimeArrayType>() {
        Some(array.element_type())
    } else if let Some(matrix) = composite.cast::<MatrixType>() {
        Some(matrix.column_type())
    } else if let Some(structure) = composite.cast::<StructType>() {
        structure.member_types().get(usize::try_from(index).ok()?)?.cast().map(TypeAttribute::value)
    } else if let Some(tensor) = composite.cast::<TensorArmType>() {
        Some(tensor.element_type())
    } else {
        COMPOSITE.accepts(composite).then(|| scalar_of(composite))
    }
}
