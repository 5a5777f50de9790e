//! Which encodings are valid, and for which tensors.

use marlstone_ir::{AffineMap, AffineOperator, Attribute, FloatAttribute, IntegerAttribute, Result, Type, ensure};

use crate::*;

/// The size of the blocks that each dimension is cut into, or 0, if the map does only that and does it somewhere.
fn block_sizes(map: &AffineMap) -> Option<Vec<i64>> {
    let (mut sizes, mut has_block) = (vec![None; map.dimension_count()], false);
    for level in map.results() {
        if let Some((dimension, size)) = level.with_constant(AffineOperator::Modulo) {
            if sizes[dimension.as_dimension()?] != Some(size) {
                return None;
            }
            has_block = true;
        } else {
            let (dimension, size) = level.with_constant(AffineOperator::FloorDivide).unwrap_or((level, 0));
            if size < 0 || sizes[dimension.as_dimension()?].replace(size).is_some() {
                return None;
            }
        }
    }
    has_block.then(|| sizes.into_iter().flatten().collect())
}

fn level_order(levels: &[LevelType]) -> Result<()> {
    for (index, &level) in levels.iter().enumerate() {
        let above = levels[..index].last();
        let takes_properties = level.has_positions() || level.is_singleton();
        ensure!(takes_properties || level == level.format.into(), "a level cannot be {level}");
        ensure!(level.is_singleton() || !level.is_soa, "only a singleton level can be `soa`");
        match level.format {
            LevelFormat::Singleton => ensure!(
                above
                    .is_some_and(|above| above.has_positions() || above.is_singleton() && above.is_soa == level.is_soa),
                "a singleton level follows a compressed one, or a singleton that is stored alike"
            ),
            LevelFormat::Batch => {
                ensure!(above.is_none_or(|above| above.format == level.format), "batch levels come first")
            }
            LevelFormat::Structured(..) => ensure!(
                index + 1 == levels.len() && levels[..index].iter().all(|above| above.format == LevelFormat::Dense),
                "a structured level comes last, after only dense ones"
            ),
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn encoding(encoding: SparseTensorEncodingAttribute) -> Result<()> {
    let (levels, map) = (encoding.levels(), encoding.dimensions_to_levels());
    for width in [encoding.position_width(), encoding.coordinate_width()] {
        ensure!(matches!(width, 0 | 8 | 16 | 32 | 64), "a width is 0, 8, 16, 32 or 64, not {width}");
    }
    for value in encoding.explicit_value().into_iter().chain(encoding.implicit_value()) {
        ensure!(
            value.ty().is_some_and(|ty| ty.is_integer_index_or_float() || ty.is_complex()),
            "{value} is not a number"
        );
    }
    ensure!(!levels.is_empty() && levels.len() == map.result_count(), "an encoding has levels, and a type for each");
    level_order(&levels)?;
    let (rank, blocks) = (map.dimension_count(), block_sizes(&map));
    if let Some(LevelFormat::Structured(_, size)) =
        levels.last().map(|level| level.format).filter(|_| rank != levels.len())
    {
        let fits = blocks.iter().flatten().all(|&block| block == 0 || block == i64::from(size));
        ensure!(blocks.is_some() && fits, "a structured level needs blocks of {size}");
    }
    let is_invertible = map.symbol_count() > 0 || map.is_permutation() || blocks.is_some();
    ensure!(is_invertible && rank <= levels.len(), "the dimensions cannot be worked out from the levels");
    let slices = encoding.slices().len();
    ensure!(slices == 0 || slices == rank && rank == levels.len(), "a slice has one level for each dimension");
    Ok(())
}

pub(crate) fn encoded_tensor(encoding: Attribute, shape: &[i64], element: Type) -> Result<()> {
    let Some(encoding) = encoding.cast::<SparseTensorEncodingAttribute>() else { return Ok(()) };
    let rank = encoding.dimensions_to_levels().dimension_count();
    ensure!(shape.len() == rank && rank > 0, "the encoding has {rank} dimensions, but the tensor has {}", shape.len());
    for value in encoding.explicit_value().into_iter().chain(encoding.implicit_value()) {
        ensure!(
            value.ty().map(Type::id) == Some(element.id()),
            "the encoding's value {value} is not of type {element}"
        );
    }
    let is_nonzero = encoding.implicit_value().is_some_and(|value| {
        value.cast::<IntegerAttribute>().is_some_and(|integer| !integer.value().is_zero())
            || value.cast::<FloatAttribute>().is_some_and(|float| !float.value().is_zero())
    });
    ensure!(!is_nonzero, "the elements that are not stored must be zero");
    Ok(())
}
