//! Scatters, and slices by computed bounds.

use marlstone_ir::{Arena, DYNAMIC, Result, Type, ensure};
use marlstone_support::{extent, types_of};

use super::{reductions::combiner, results_fit};
use crate::{
    RealDynamicSliceOperation, ScatterOperation,
    infer::indexing::IndexedSlices,
    shapes::{most_specific, sizes_of},
};

pub(crate) fn real_dynamic_slice(slice: RealDynamicSliceOperation, ir: &Arena) -> Result<()> {
    let rank = sizes_of(slice.operand(ir).ty(ir)).len();
    let lists: Vec<Type> = slice.operand_types(ir).skip(1).collect();
    ensure!(lists.iter().all(|&list| list == lists[0]), "needs its starts, limits and strides to have one type");
    ensure!(extent::are_compatible(sizes_of(lists[0])[0], rank as i64), "needs a range for each of {rank} dimensions");
    Ok(())
}

pub(crate) fn scatter(scatter: ScatterOperation, ir: &Arena) -> Result<()> {
    let inputs: Vec<Type> = types_of(scatter.inputs(ir), ir).collect();
    let updates: Vec<Type> = types_of(scatter.updates(ir), ir).collect();
    ensure!(!inputs.is_empty(), "needs at least one input");
    let input = most_specific(&inputs)?;
    let update = most_specific(&updates)?;
    let numbers = scatter.scatter_dimension_numbers(ir);
    let slices = IndexedSlices {
        window: ("update_window_dims", numbers.update_window_dims()),
        collapsed: ("inserted_window_dims", numbers.inserted_window_dims()),
        operand_batching: ("input_batching_dims", numbers.input_batching_dims()),
        index_batching: ("scatter_indices_batching_dims", numbers.scatter_indices_batching_dims()),
        index_map: ("scatter_dims_to_operand_dims", numbers.scatter_dims_to_operand_dims()),
        index_vector_dimension: numbers.index_vector_dim(),
    };
    let batch = slices.verify(input, scatter.scatter_indices(ir).ty(ir))?;
    let window = numbers.update_window_dims();
    let rank = batch.len() + window.len();
    ensure!(sizes_of(update).len() == rank, "needs updates of rank {rank}, not {update}");
    for (&own, source) in window.iter().zip(slices.window_sources(sizes_of(input).len())) {
        let (size, most) = (sizes_of(update)[own as usize], sizes_of(input)[source]);
        ensure!(
            most == DYNAMIC || size <= most,
            "has updates of size {size} for dimension {source}, whose size is {most}"
        );
    }
    for (own, indices) in (0..rank).filter(|&axis| !window.contains(&(axis as i64))).zip(batch) {
        let size = sizes_of(update)[own];
        ensure!(
            extent::are_compatible(size, indices.size),
            "has {size} updates along dimension {own}, for {} indices",
            indices.size
        );
    }
    let scalars: Vec<Type> = inputs.iter().map(|ty| super::reductions::scalar(ty.element_type_or_self())).collect();
    let elements = combiner(scatter.update_computation(ir), &updates, &scalars, &[], ir)?;
    let results: Vec<Type> = inputs.iter().zip(elements).map(|(ty, element)| ty.with_element_type(element)).collect();
    results_fit(*scatter, &results, ir)
}
