//! Groups of neighbouring dimensions that a reshape merges or splits.

use marlstone_ir::kinds::{ArrayOf, I64};
use marlstone_ir::{DYNAMIC, Result, ensure};

use crate::MixedList;

/// The kind of `[[0, 1], [2]]`: for each collapsed dimension, the expanded ones that make it up.
pub type Reassociation = ArrayOf<ArrayOf<I64>>;

/// The groups list the dimensions of `expanded` in order, and their sizes multiply to those of `collapsed`.
/// A collapsed dimension must be dynamic exactly if one in its group is.
#[doc(hidden)]
pub fn verify_reassociation(groups: &[Vec<i64>], collapsed: &[i64], expanded: &[i64]) -> Result<()> {
    ensure!(collapsed.len() <= expanded.len(), "needs the collapsed type to have no more dimensions than the other");
    ensure!(
        groups.len() == collapsed.len(),
        "needs {} groups of dimensions, but has {}",
        collapsed.len(),
        groups.len()
    );
    if collapsed.is_empty() {
        ensure!(expanded.iter().all(|&size| size == 1), "can reshape a scalar only to or from dimensions of size 1");
        return Ok(());
    }
    ensure!(
        groups.iter().flatten().copied().eq(0..expanded.len() as i64),
        "needs its groups to list each of the {} expanded dimensions in order",
        expanded.len()
    );
    for (index, (sizes, &size)) in split_into_groups(groups, expanded).zip(collapsed).enumerate() {
        ensure!(
            sizes.contains(&DYNAMIC) == (size == DYNAMIC),
            "needs collapsed dimension {index} to be dynamic exactly if one in its group is"
        );
        let product = sizes.iter().fold(1_i64, |product, &size| product.wrapping_mul(size));
        ensure!(
            size == DYNAMIC || size == product,
            "has {product} elements in group {index}, but {size} once collapsed"
        );
    }
    Ok(())
}

/// Cuts a list with an item for each expanded dimension into one piece a group.
#[doc(hidden)]
pub fn split_into_groups<'a, T>(groups: &[Vec<i64>], mut items: &'a [T]) -> impl Iterator<Item = &'a [T]> {
    groups.iter().map_while(move |group| items.split_off(..group.len()))
}

/// An expansion's `output_shape` agrees with the static sizes of its result.
#[doc(hidden)]
pub fn verify_output_shape(output_shape: MixedList, shape: &[i64]) -> Result<()> {
    output_shape.verify("output sizes", shape.len())?;
    for (index, (&given, &size)) in output_shape.statics.iter().zip(shape).enumerate() {
        ensure!(size == DYNAMIC || given == size, "needs output size {index} to be {size}, as in its result");
    }
    Ok(())
}
