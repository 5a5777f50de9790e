//! A structured operation as loops on vectors.

use marlstone_ir::{Arena, Result, Traits, Type, ensure};
use marlstone_linalg::IndexOperation;
use marlstone_support::Structured;

use super::{
    Combiner,
    emit::{self, first_carried_axis},
    nest::{Motion, Nest},
};

/// The most iterations that a register tile may have, since its code is unrolled.
const MOST_ITERATIONS: i64 = 1 << 12;

/// The iterations that the innermost code computes at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterTile {
    /// The loop that the lanes of a vector run along.
    pub axis: usize,
    /// The lanes of the main loop, and then those of each loop that takes what the one before left over. Each divides the
    /// one before it. A scalar loop takes the rest. A vector may be several registers long.
    pub lanes: Vec<i64>,
    /// A second loop, of which several iterations are computed together.
    pub rows: Option<Rows>,
}

/// The second dimension of a [`RegisterTile`].
///
/// An input that is the same in all rows is loaded once, and one whose elements are adjacent from row to row is loaded
/// that way and transposed in registers. With reduced loops inside, each row has its own accumulators, which makes the
/// kernel of a matrix product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    /// A loop whose iterations are independent.
    pub axis: usize,
    /// How many are computed together. What is left over is computed one by one.
    pub count: i64,
}

/// Replaces an operation on memrefs by its loops, in their order, with a tile in registers.
///
/// The lanes may run along an independent loop in which every output is adjacent in memory, or along one of the reduced
/// loops that come last. Such a reduction is reassociated: each lane has a partial result.
pub fn vectorize(operation: Structured, tile: &RegisterTile, ir: &mut Arena) -> Result<()> {
    let nest = Nest::new(operation, ir)?;
    require_fit(&nest, tile, ir)?;
    emit::replace_by_loops(&nest, Some(tile), ir);
    Ok(())
}

/// Succeeds if a nest can be computed in such tiles.
pub(super) fn require_fit(nest: &Nest, tile: &RegisterTile, ir: &Arena) -> Result<()> {
    require_vector_form(nest, ir)?;
    let &RegisterTile { axis, ref lanes, rows } = tile;
    ensure!(axis < nest.loops.len(), "it has {} loops, and no loop {axis}", nest.loops.len());
    if nest.is_independent(axis) {
        let is_adjacent = nest.outputs().iter().all(|output| output.motion(axis) == Motion::Adjacent);
        ensure!(is_adjacent, "its outputs are not adjacent in memory along loop {axis}");
    } else {
        ensure!(axis >= first_carried_axis(nest), "a parallel loop lies inside the reduction of loop {axis}");
        ensure!(
            Combiner::of_all(nest.operation, ir).is_some(),
            "its body does not fold each output by one associative operation"
        );
    }

    let are_nested = lanes.iter().all(|&count| count > 1) && lanes.is_sorted_by(|long, short| long % short == 0);
    ensure!(!lanes.is_empty() && are_nested, "each of the lanes {lanes:?} must be above 1, and divide the one before");
    let mut iterations = lanes[0];
    if let Some(rows) = rows {
        let is_independent = rows.axis != axis && rows.axis < nest.loops.len() && nest.is_independent(rows.axis);
        ensure!(is_independent && rows.count > 0, "loop {} cannot give a tile {} rows", rows.axis, rows.count);
        iterations = iterations.saturating_mul(rows.count);
    }
    ensure!(iterations <= MOST_ITERATIONS, "a tile of {iterations} iterations is larger than {MOST_ITERATIONS}");
    Ok(())
}

/// Succeeds if the body means the same on vectors, lane by lane, and the iterations may be reordered.
pub(super) fn require_vector_form(nest: &Nest, ir: &Arena) -> Result<()> {
    nest.require_regular(ir)?;
    let require_number = |ty: Type| {
        ensure!(ty.is_signless_integer() || ty.is_float() || ty.is_index(), "there are no vectors of {ty}");
        Ok(())
    };
    let body = nest.operation.body(ir);
    body.argument_types(ir).try_for_each(require_number)?;
    for operation in body.operations(ir).filter(|operation| !operation.has(ir, Traits::Terminator)) {
        let has_vector_form = operation.has(ir, Traits::Elementwise)
            || operation.has(ir, Traits::ConstantLike)
            || operation.is::<IndexOperation>(ir);
        ensure!(has_vector_form, "its body has '{}', which has no vector form", operation.name(ir));
        operation.operand_types(ir).chain(operation.result_types(ir)).try_for_each(require_number)?;
    }
    Ok(())
}
