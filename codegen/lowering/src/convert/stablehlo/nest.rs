//! `linalg.generic` from the indices that each operand is read at.

use marlstone_ir::{AffineExpr, AffineMap, Value};
use marlstone_linalg::IteratorType;

use crate::{Emitter, build::axes};

/// A tensor, and its indices in terms of the loops' counters.
#[derive(Clone)]
pub(super) struct Access {
    pub tensor: Value,
    pub indices: Vec<AffineExpr>,
}

impl Access {
    /// Each dimension runs along one loop.
    pub fn along(tensor: Value, loops: impl IntoIterator<Item = usize>) -> Self {
        Self { tensor, indices: axes(loops) }
    }

    /// The dimensions run along the first loops.
    pub fn whole(e: &Emitter, tensor: Value) -> Self {
        Self::along(tensor, 0..e.rank_of(tensor))
    }
}

/// The loops that the outputs do not run along are reductions. `body` gets an element of each input and then of each output.
pub(super) fn nest<'a, 'c>(
    e: &mut Emitter<'a, 'c>,
    loop_count: usize,
    inputs: &[Access],
    outputs: &[Access],
    body: impl FnOnce(&mut Emitter<'a, 'c>, &[Value]) -> Vec<Value>,
) -> Vec<Value> {
    let tensors = |accesses: &[Access]| accesses.iter().map(|access| access.tensor).collect::<Vec<_>>();
    let maps = inputs.iter().chain(outputs).map(|access| AffineMap::new(loop_count, 0, access.indices.clone()));
    let kind = |counter: usize| {
        let is_parallel = outputs[0].indices.contains(&AffineExpr::dimension(counter));
        if is_parallel { IteratorType::Parallel } else { IteratorType::Reduction }
    };
    let kinds = (0..loop_count).map(kind).collect();
    let generic = e.generic([&tensors(inputs), &tensors(outputs)], maps.collect(), kinds, body);
    generic.results(e).to_vec()
}

/// Computes each element of `output` from an element of each input.
pub(super) fn compute<'a, 'c>(
    e: &mut Emitter<'a, 'c>,
    inputs: &[Access],
    output: Value,
    body: impl FnOnce(&mut Emitter<'a, 'c>, &[Value]) -> Value,
) -> Value {
    let output = Access::whole(e, output);
    nest(e, output.indices.len(), inputs, &[output], |e, elements| vec![body(e, &elements[..inputs.len()])])[0]
}

/// Dimensions as an attribute lists them. The verifier has seen that none is negative.
pub(super) fn positions(dimensions: &[i64]) -> Vec<usize> {
    dimensions.iter().map(|&dimension| dimension as usize).collect()
}

/// The dimensions of a tensor of this rank that are in none of the lists.
pub(super) fn others(rank: usize, lists: &[&[i64]]) -> Vec<usize> {
    (0..rank).filter(|&axis| lists.iter().all(|list| !list.contains(&(axis as i64)))).collect()
}
