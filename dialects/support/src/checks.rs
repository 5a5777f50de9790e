//! Checks that the verifiers of several dialects make.

use marlstone_ir::{Result, Type, Value, ensure};

use crate::extent;

/// There is one index for each dimension of `ty`, if it is ranked.
pub fn verify_index_count(ty: Type, indices: &[Value]) -> Result<()> {
    let rank = ty.shape().map_or(indices.len(), <[i64]>::len);
    ensure!(indices.len() == rank, "needs {rank} indices for {ty}, but has {}", indices.len());
    Ok(())
}

/// There is one size for each dynamic dimension of `ty`.
pub fn verify_dynamic_size_count(ty: Type, sizes: &[Value]) -> Result<()> {
    let expected = extent::dynamic_count(ty.shape().unwrap_or_default());
    ensure!(sizes.len() == expected, "needs {expected} dynamic sizes for {ty}, but has {}", sizes.len());
    Ok(())
}

/// Both types have one element type.
pub fn verify_same_element_type(first: Type, second: Type) -> Result<()> {
    ensure!(
        first.element_type_or_self() == second.element_type_or_self(),
        "needs {first} and {second} to have the same element type"
    );
    Ok(())
}

/// Two lists of types are equal. `noun` names an item of `found`, and `source` what gave `expected`.
pub fn verify_types_match<'c>(
    noun: &str,
    found: impl ExactSizeIterator<Item = Type<'c>>,
    source: impl std::fmt::Display,
    expected: impl ExactSizeIterator<Item = Type<'c>>,
) -> Result<()> {
    ensure!(found.len() == expected.len(), "has {} {noun}s, but {source} calls for {}", found.len(), expected.len());
    for (index, (found, expected)) in found.zip(expected).enumerate() {
        ensure!(found == expected, "has {found} as {noun} {index}, but {source} calls for {expected}");
    }
    Ok(())
}

/// There are no weights, or one for each successor and not all zero.
pub fn verify_branch_weights(weights: &[i32], successor_count: usize) -> Result<()> {
    if !weights.is_empty() {
        ensure!(weights.len() == successor_count, "has {} weights for {successor_count} successors", weights.len());
        ensure!(weights.iter().any(|&weight| weight != 0), "needs a weight that is not zero");
    }
    Ok(())
}
