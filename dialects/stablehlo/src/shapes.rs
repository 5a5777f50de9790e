//! Sizes with bounds, and which types may stand for each other.

use marlstone_ir::{DYNAMIC, RankedTensorType, Result, TupleType, Type, ensure};
use marlstone_quant::UniformQuantizedType;
use marlstone_support::extent;

use crate::BoundsAttribute;

/// One dimension of a tensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimension {
    /// Its size, or [`DYNAMIC`].
    pub size: i64,
    /// The most that a dynamic size may be, or [`DYNAMIC`].
    pub bound: i64,
}

impl From<i64> for Dimension {
    fn from(size: i64) -> Self {
        Self { size, bound: DYNAMIC }
    }
}

impl Dimension {
    /// Whether the two may be equal when the program runs.
    pub fn is_compatible_with(self, other: Self) -> bool {
        let is_within =
            |one: Self, other: Self| one.size == DYNAMIC || other.bound == DYNAMIC || one.size <= other.bound;
        extent::are_compatible(self.size, other.size) && is_within(self, other) && is_within(other, self)
    }

    /// What is known of a size that is both of two compatible ones.
    pub fn refined_by(self, other: Self) -> Self {
        if self.size != DYNAMIC || other.size != DYNAMIC {
            return self.size.max(other.size).into();
        }
        let bound = [self.bound, other.bound].into_iter().filter(|&bound| bound != DYNAMIC).min();
        Self { size: DYNAMIC, bound: bound.unwrap_or(DYNAMIC) }
    }

    /// The most that the size may be, or [`DYNAMIC`].
    pub fn limit(self) -> i64 {
        if self.size == DYNAMIC { self.bound } else { self.size }
    }

    /// Applies a rising function to the size, or to its bound.
    pub(crate) fn map(self, function: impl Fn(i64) -> i64) -> Self {
        let apply = |size| if size == DYNAMIC { DYNAMIC } else { function(size) };
        Self { size: apply(self.size), bound: apply(self.bound) }
    }
}

/// For each dimension of a tensor type, its bound or [`DYNAMIC`]. Empty if it has no bounds.
pub fn bounds_of(ty: Type<'_>) -> &[i64] {
    let encoding = ty.cast::<RankedTensorType>().and_then(RankedTensorType::encoding);
    encoding.and_then(|encoding| encoding.cast::<BoundsAttribute>()).map_or(&[], BoundsAttribute::bounds)
}

/// The dimensions of a ranked type.
pub fn dimensions_of(ty: Type) -> Vec<Dimension> {
    let bounds = bounds_of(ty);
    let dimension =
        |(index, &size): (usize, &i64)| Dimension { size, bound: bounds.get(index).copied().unwrap_or(DYNAMIC) };
    sizes_of(ty).iter().enumerate().map(dimension).collect()
}

/// The sizes of a ranked type. There are none for any other.
pub fn sizes_of(ty: Type<'_>) -> &[i64] {
    ty.shape().unwrap_or_default()
}

/// The tensor type with these dimensions.
///
/// # Errors
/// If a size is negative.
pub fn tensor<'c>(dimensions: impl IntoIterator<Item = impl Into<Dimension>>, element: Type<'c>) -> Result<Type<'c>> {
    let dimensions: Vec<Dimension> = dimensions.into_iter().map(Into::into).collect();
    let sizes: Vec<i64> = dimensions.iter().map(|dimension| dimension.size).collect();
    for &size in &sizes {
        ensure!(size >= 0 || size == DYNAMIC, "would give a dimension of size {size}");
    }
    let bounds: Vec<i64> = dimensions.iter().map(|dimension| dimension.bound).collect();
    let has_bounds = bounds.iter().any(|&bound| bound != DYNAMIC);
    let encoding = has_bounds.then(|| BoundsAttribute::new(element.context(), &bounds).into());
    Ok(RankedTensorType::new(&sizes, element, encoding).into())
}

/// Whether two shaped types may have the same sizes when the program runs.
pub fn have_compatible_shapes(one: Type, other: Type) -> bool {
    let (Some(first), Some(second)) = (one.shape(), other.shape()) else { return true };
    first.len() == second.len()
        && dimensions_of(one).into_iter().zip(dimensions_of(other)).all(|(one, other)| one.is_compatible_with(other))
}

/// Whether two element types are equal but for the scales and zero points of quantization.
pub fn are_compatible_elements(one: Type, other: Type) -> bool {
    match (one.cast::<UniformQuantizedType>(), other.cast::<UniformQuantizedType>()) {
        (Some(one), Some(other)) => {
            one.storage() == other.storage()
                && (one.minimum(), one.maximum()) == (other.minimum(), other.maximum())
                && one.expressed() == other.expressed()
                && one.axis().is_some() == other.axis().is_some()
        }
        _ => one == other,
    }
}

/// Whether one type may stand where StableHLO expects the other.
pub fn are_compatible(one: Type, other: Type) -> bool {
    if one == other {
        return true;
    }
    if let (Some(one), Some(other)) = (one.cast::<TupleType>(), other.cast::<TupleType>()) {
        return are_all_compatible(one.types().iter(), other.types().iter());
    }
    one.is_shaped()
        && other.is_shaped()
        && have_compatible_shapes(one, other)
        && are_compatible_elements(one.element_type_or_self(), other.element_type_or_self())
}

/// Whether two lists of types are equally long, and [compatible](are_compatible) one by one.
pub fn are_all_compatible<'c>(
    one: impl IntoIterator<Item = Type<'c>>,
    other: impl IntoIterator<Item = Type<'c>>,
) -> bool {
    let mut other = other.into_iter();
    one.into_iter().all(|ty| other.next().is_some_and(|counterpart| are_compatible(ty, counterpart)))
        && other.next().is_none()
}

/// The type with all that is known of some tensors of one shape, and with the elements of the first.
///
/// # Errors
/// If their shapes are not compatible.
pub fn most_specific<'c>(types: &[Type<'c>]) -> Result<Type<'c>> {
    let mut known = types[0];
    for &ty in &types[1..] {
        ensure!(have_compatible_shapes(known, ty), "needs {known} and {ty} to have the same shape");
        if known.shape().is_none() {
            known = ty.with_element_type(known.element_type_or_self());
        } else if ty != known && ty.shape().is_some() {
            let refined =
                dimensions_of(known).into_iter().zip(dimensions_of(ty)).map(|(one, other)| one.refined_by(other));
            known = tensor(refined, known.element_type_or_self())?;
        }
    }
    Ok(known)
}

/// The positions that a list names in a tensor of some rank.
///
/// # Errors
/// If one is out of range, or named twice. `name` is the list's.
pub fn distinct_dimensions(name: &str, list: &[i64], rank: usize) -> Result<Vec<usize>> {
    let mut is_named = vec![false; rank];
    for &dimension in list {
        let position = one_dimension(name, dimension, rank)?;
        ensure!(!std::mem::replace(&mut is_named[position], true), "names dimension {dimension} twice in {name}");
    }
    Ok(list.iter().map(|&dimension| dimension as usize).collect())
}

/// The position that a number names in a tensor of some rank.
///
/// # Errors
/// If it is out of range. `name` is the number's.
pub fn one_dimension(name: &str, dimension: i64, rank: usize) -> Result<usize> {
    ensure!((0..rank as i64).contains(&dimension), "names dimension {dimension} in {name}, where the rank is {rank}");
    Ok(dimension as usize)
}

/// The number of elements, if the shape is static. It saturates.
pub(crate) fn element_count(sizes: &[i64]) -> Option<i64> {
    sizes.iter().try_fold(1_i64, |count, &size| (size != DYNAMIC).then(|| count.saturating_mul(size)))
}
