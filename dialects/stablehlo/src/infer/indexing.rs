//! The results of slices and gathers.

use marlstone_ir::{Arena, DYNAMIC, OperationState, Result, Type, ensure, kinds::I64Array};
use marlstone_support::extent;

use super::{Inferred, attribute, constant_integers, operand, operand_types, same_elements};
use crate::{
    GatherDimensionNumbers,
    shapes::{Dimension, dimensions_of, distinct_dimensions, one_dimension, sizes_of, tensor},
};

pub(crate) fn slice<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let starts = attribute::<I64Array>(state, "start_indices")?;
    let limits = attribute::<I64Array>(state, "limit_indices")?;
    let strides = attribute::<I64Array>(state, "strides")?;
    let rank = sizes_of(ty).len();
    ensure!(
        [starts, limits, strides].iter().all(|list| list.len() == rank),
        "needs a range for each of {rank} dimensions"
    );
    let mut sizes = Vec::new();
    for (axis, dimension) in dimensions_of(ty).into_iter().enumerate() {
        let (start, limit, stride) = (starts[axis], limits[axis], strides[axis]);
        ensure!(0 <= start && start <= limit, "cannot run from {start} to {limit} in dimension {axis}");
        let most = dimension.limit();
        ensure!(most == DYNAMIC || limit <= most, "runs to {limit} in dimension {axis}, whose size is {most}");
        ensure!(stride > 0, "needs a positive stride in dimension {axis}");
        sizes.push((limit - start).unsigned_abs().div_ceil(stride.unsigned_abs()) as i64);
    }
    Ok(vec![tensor(sizes, ty.element_type_or_self())?])
}

fn start_indices(indices: &[Type], rank: usize) -> Result<()> {
    ensure!(indices.len() == rank, "needs {rank} start indices, but has {}", indices.len());
    ensure!(
        indices.iter().all(|ty| ty.element_type_or_self() == indices[0].element_type_or_self()),
        "needs start indices of one type"
    );
    Ok(())
}

/// Checks that each size of a part lies within that of the whole.
fn fits_in(part: &[i64], whole: &[i64]) -> Result<()> {
    ensure!(part.len() == whole.len(), "needs a slice of rank {}, not {}", whole.len(), part.len());
    for (axis, (&part, &whole)) in part.iter().zip(whole).enumerate() {
        let fits = part == DYNAMIC || part >= 0 && (whole == DYNAMIC || part <= whole);
        ensure!(fits, "has a slice of size {part} in dimension {axis}, whose size is {}", extent::display(whole));
    }
    Ok(())
}

pub(crate) fn dynamic_slice<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let sizes = attribute::<I64Array>(state, "slice_sizes")?;
    start_indices(&operand_types(state, ir)?[1..], sizes_of(ty).len())?;
    ensure!(!sizes.contains(&DYNAMIC), "needs static slice sizes");
    fits_in(sizes, sizes_of(ty))?;
    Ok(vec![tensor(sizes.iter().copied(), ty.element_type_or_self())?])
}

pub(crate) fn dynamic_update_slice<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let update = operand(state, 1, ir)?;
    same_elements(ty, update)?;
    fits_in(sizes_of(update), sizes_of(ty))?;
    start_indices(&operand_types(state, ir)?[2..], sizes_of(ty).len())?;
    Ok(vec![ty])
}

/// What a gather and a scatter have in common: slices of an operand, each at an index vector. The slices stand together
/// in the gather's result, or in the scatter's updates.
pub(crate) struct IndexedSlices<'a> {
    /// The dimensions of the slices' tensor that run within a slice.
    pub(crate) window: (&'static str, &'a [i64]),
    /// The operand's dimensions in which a slice has one element, and no dimension.
    pub(crate) collapsed: (&'static str, &'a [i64]),
    pub(crate) operand_batching: (&'static str, &'a [i64]),
    pub(crate) index_batching: (&'static str, &'a [i64]),
    /// For each component of an index vector, the operand's dimension.
    pub(crate) index_map: (&'static str, &'a [i64]),
    pub(crate) index_vector_dimension: i64,
}

impl IndexedSlices<'_> {
    /// Gives the dimensions of the indices, but for that of the vectors.
    pub(crate) fn verify(&self, operand: Type, indices: Type) -> Result<Vec<Dimension>> {
        let rank = sizes_of(operand).len();
        let mut batch = dimensions_of(indices);
        let index_rank = batch.len();
        let named = self.window.1.len() + self.collapsed.1.len() + self.operand_batching.1.len();
        ensure!(named == rank, "accounts for {named} dimensions of an operand of rank {rank}");
        let vector = one_dimension("index_vector_dim", self.index_vector_dimension, index_rank + 1)?;
        let length = if vector < index_rank { batch.remove(vector).size } else { 1 };
        let (name, index_map) = self.index_map;
        ensure!(
            extent::are_compatible(length, index_map.len() as i64),
            "has index vectors of length {length}, unlike {name}"
        );
        for (name, list) in [self.window, self.collapsed, self.operand_batching] {
            ensure!(list.is_sorted(), "needs {name} in rising order");
        }
        distinct_dimensions(self.window.0, self.window.1, batch.len() + self.window.1.len())?;
        for (name, list) in [self.collapsed, self.index_map] {
            let together = format!("{name} and {}", self.operand_batching.0);
            distinct_dimensions(&together, &[list, self.operand_batching.1].concat(), rank)?;
        }
        let (name, index_batching) = self.index_batching;
        let index_batching = distinct_dimensions(name, index_batching, index_rank)?;
        ensure!(!index_batching.contains(&vector), "cannot have index_vector_dim in {name}");
        ensure!(
            index_batching.len() == self.operand_batching.1.len(),
            "needs as many {name} as {}",
            self.operand_batching.0
        );
        for (&own, index) in self.operand_batching.1.iter().zip(index_batching) {
            let is_same = extent::are_compatible(sizes_of(operand)[own as usize], sizes_of(indices)[index]);
            ensure!(is_same, "batches dimension {own} of {operand} with one of another size in {indices}");
        }
        Ok(batch)
    }

    /// The operand's dimensions that the window's stand for.
    pub(crate) fn window_sources(&self, rank: usize) -> impl Iterator<Item = usize> {
        let is_hidden =
            |axis: &usize| [self.collapsed.1, self.operand_batching.1].iter().any(|it| it.contains(&(*axis as i64)));
        (0..rank).filter(move |axis| !is_hidden(axis))
    }
}

fn gathered<'c>(state: &OperationState<'c>, slice_sizes: &[i64], ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let numbers = attribute::<GatherDimensionNumbers>(state, "dimension_numbers")?;
    let slices = IndexedSlices {
        window: ("offset_dims", numbers.offset_dims()),
        collapsed: ("collapsed_slice_dims", numbers.collapsed_slice_dims()),
        operand_batching: ("operand_batching_dims", numbers.operand_batching_dims()),
        index_batching: ("start_indices_batching_dims", numbers.start_indices_batching_dims()),
        index_map: ("start_index_map", numbers.start_index_map()),
        index_vector_dimension: numbers.index_vector_dim(),
    };
    let mut dimensions = slices.verify(ty, operand(state, 1, ir)?)?;
    fits_in(slice_sizes, sizes_of(ty))?;
    for &axis in numbers.collapsed_slice_dims().iter().chain(numbers.operand_batching_dims()) {
        ensure!(
            slice_sizes[axis as usize] <= 1,
            "leaves out dimension {axis}, so its slices can have only one element there"
        );
    }
    for (&position, source) in numbers.offset_dims().iter().zip(slices.window_sources(slice_sizes.len())) {
        dimensions.insert(position as usize, slice_sizes[source].into());
    }
    Ok(vec![tensor(dimensions, ty.element_type_or_self())?])
}

pub(crate) fn gather<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let sizes = attribute::<I64Array>(state, "slice_sizes")?;
    ensure!(!sizes.contains(&DYNAMIC), "needs static slice sizes");
    gathered(state, sizes, ir)
}

pub(crate) fn dynamic_gather<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let rank = sizes_of(operand(state, 0, ir)?).len();
    ensure!(sizes_of(operand(state, 2, ir)?) == [rank as i64], "needs a slice size for each of {rank} dimensions");
    gathered(state, &constant_integers(state.operands()[2], ir).unwrap_or_else(|| vec![DYNAMIC; rank]), ir)
}
