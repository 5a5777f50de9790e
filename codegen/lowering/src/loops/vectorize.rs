//! A structured operation as loops on vectors.

use marlstone_ir::{Arena, Result, Traits, ensure};
use marlstone_support::Structured;

use super::{
    Combiner,
    emit::{self, first_carried_axis},
    lanes::Variations,
    nest::{Motion, Nest, cannot_fail},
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
    /// One vector under a mask takes the rest, in place of the scalar loop. The body must be unable to fail, and each
    /// operand must be adjacent in memory along the loop, or still.
    pub masks_rest: bool,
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
    nest.require_regular(ir)?;
    let &RegisterTile { axis, ref lanes, masks_rest, rows } = tile;
    ensure!(axis < nest.loops.len(), "it has {} loops, and no loop {axis}", nest.loops.len());
    Variations::new(nest, axis, ir)?;
    ensure!(!masks_rest || allows_masks(nest, axis, ir), "its body or its operands allow no mask along loop {axis}");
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

/// Whether lanes past the end of a loop can be computed, as long as they touch no memory.
pub(super) fn allows_masks(nest: &Nest, axis: usize, ir: &Arena) -> bool {
    let mut body = nest.operation.body(ir).operations(ir);
    body.all(|operation| operation.has(ir, Traits::Terminator) || cannot_fail(operation, ir))
        && nest.operands.iter().all(|operand| operand.motion(axis) != Motion::Scattered)
}
