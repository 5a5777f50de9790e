//! The filters of depthwise convolutions.

use marlstone_ir::{Arena, Operation};
use marlstone_support::Structured;

use crate::{
    Emitter,
    build::collect,
    loops::{Panels, Reduction},
    tensor::{
        layouts::transposed,
        nest::{accesses, emit_like, is_plain_tensor, rewritable},
    },
};

/// Puts the channels last in each filter whose input and result have them last.
pub(super) fn arrange_filters(root: Operation, ir: &mut Arena) {
    for nest in collect(root, ir, |operation| rewritable(operation, ir)) {
        arrange(nest, ir);
    }
}

fn arrange(nest: Structured, ir: &mut Arena) -> Option<()> {
    let reduction = Reduction::of(nest, ir).filter(Reduction::slides)?;
    let channels = reduction.result_map().results().last()?;
    let mut inputs = accesses(nest, ir);
    let outputs = inputs.split_off(nest.inputs(ir).len());
    let mut filters = Vec::new();
    for &position in &reduction.step.operands {
        let map = &reduction.maps[position];
        let dimension =
            map.results().iter().position(|index| index == channels).filter(|it| it + 1 < map.result_count());
        let is_filter = map.is_projected_permutation() && is_plain_tensor(inputs[position].operand, ir);
        if Panels::of(map).is_some() || dimension.is_some() && !is_filter {
            return None;
        }
        filters.extend(dimension.map(|dimension| (position, dimension)));
    }
    filters.first()?;

    let e = &mut Emitter::before(ir, nest);
    for (position, channel_dimension) in filters {
        let filter = &mut inputs[position];
        let mut order: Vec<usize> = (0..filter.map.result_count()).collect();
        order[channel_dimension..].rotate_left(1);
        filter.operand = transposed(e, filter.operand, &order);
        filter.map = filter.map.with_results(order.iter().map(|&dimension| filter.map.results()[dimension].clone()));
    }
    let results = emit_like(e, nest, &inputs, &outputs);
    nest.replace_with(ir, &results);
    Some(())
}
