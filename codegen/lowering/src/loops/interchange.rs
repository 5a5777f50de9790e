//! Another order for the loops of a structured operation.

use marlstone_ir::{AffineExpr, AffineMap, Arena, Builder, Result, bail};
use marlstone_linalg::{GenericOperation, IndexOperation, IteratorType, YieldOperation};
use marlstone_support::Structured;

use crate::Emitter;

/// Replaces an operation, on tensors or memrefs, by a `linalg.generic` whose loop `i` is the old loop `order[i]`.
///
/// The caller answers for the order in which reductions and side effects then happen.
pub fn interchange(operation: Structured, order: &[usize], ir: &mut Arena) -> Result<Structured> {
    let old_iterators = operation.iterator_types(ir);
    let new_axes: Option<Vec<usize>> =
        (0..old_iterators.len()).map(|old| order.iter().position(|&axis| axis == old)).collect();
    let Some(new_axes) = new_axes.filter(|axes| axes.len() == order.len()) else {
        bail!("{order:?} is no order of its {} loops", old_iterators.len())
    };

    for counter in counters_of(operation, ir) {
        let axis = new_axes[counter.dim(ir) as usize];
        counter.set_dim(ir, axis as i64);
    }
    let counters: Vec<AffineExpr> = new_axes.into_iter().map(AffineExpr::dimension).collect();
    let rename =
        |map: &AffineMap| map.with_results(map.results().iter().map(|it| it.replace_variables(&counters, &[])));
    let maps = operation.indexing_maps(ir).iter().map(rename).collect();
    let iterators = order.iter().map(|&axis| old_iterators[axis]).collect();
    Ok(replace_by_generic(operation, maps, iterators, ir))
}

/// The operations by which its body reads the loop counters.
pub(crate) fn counters_of(operation: Structured, ir: &Arena) -> Vec<IndexOperation> {
    operation.body(ir).operations(ir).filter_map(|nested| nested.cast(ir)).collect()
}

/// Moves an operation's operands, body and uses to a new `linalg.generic`.
pub(super) fn replace_by_generic(
    operation: Structured,
    maps: Vec<AffineMap>,
    iterators: Vec<IteratorType>,
    ir: &mut Arena,
) -> Structured {
    let inputs = operation.inputs(ir).to_vec();
    let outputs = operation.outputs(ir).to_vec();
    let location = operation.location(ir);
    let builder = &mut Builder::before(ir, operation);
    let (generic, empty_body) = GenericOperation::define(builder, location, &inputs, &outputs, maps, iterators);
    empty_body.erase(ir);

    let terminator = operation.body(ir).last_operation(ir).expect("a verified body has a terminator");
    if !terminator.is::<YieldOperation>(ir) {
        let yielded = terminator.operands(ir).to_vec();
        Emitter::before(ir, terminator).plain(YieldOperation::definition(), &yielded, &[]);
        terminator.erase(ir);
    }
    operation.regions(ir)[0].move_blocks_to(ir, generic.regions(ir)[0], None);
    let results = generic.results(ir).to_vec();
    operation.replace_with(ir, &results);
    Structured::of(generic, ir).expect("linalg.generic is structured")
}
