//! `reduce` and `map`.

use marlstone_ir::{Region, Type, Value};
use marlstone_stablehlo::{MapOperation, ReduceOperation};
use marlstone_support::Mixed;

use super::{
    nest::{Access, nest, others},
    regions::{self, only_element},
    scalars,
};
use crate::Emitter;

/// The tensor with another element type.
pub(super) fn converted<'c>(e: &mut Emitter<'_, 'c>, tensor: Value, element: Type<'c>) -> Value {
    if e.element_of(tensor) == element {
        return tensor;
    }
    let sizes = e.sizes(tensor);
    let output = e.empty(&sizes, element);
    e.pointwise(&[tensor], output, |e, elements| scalars::convert(e, elements[0], element))
}

/// The scalars that totals start as, in the types that the region takes them in.
pub(super) fn starts(e: &mut Emitter, init_values: &[Value], combine: Region) -> Vec<Value> {
    let parameters = combine.arguments(e).to_vec();
    let start = |(&init, parameter): (&Value, Value)| {
        let init = only_element(e, init);
        scalars::convert(e, init, e.element_of(parameter))
    };
    init_values.iter().zip(parameters).map(start).collect()
}

/// Folds the first of `inputs` into `totals`, one for each. Further inputs only give loops their sizes.
pub(super) fn fold(
    e: &mut Emitter,
    loop_count: usize,
    inputs: &[Access],
    totals: &[Access],
    combine: Region,
) -> Vec<Value> {
    nest(e, loop_count, inputs, totals, |e, elements| {
        let (elements, so_far) = elements.split_at(inputs.len());
        regions::apply(e, combine, &[so_far, &elements[..totals.len()]].concat())
    })
}

pub(super) fn reduce(e: &mut Emitter, reduce: ReduceOperation) -> Vec<Value> {
    let inputs: Vec<Access> = reduce.inputs(e).iter().map(|&input| Access::whole(e, input)).collect();
    let rank = inputs[0].indices.len();
    let kept = others(rank, &[reduce.dimensions(e)]);
    let sizes: Vec<Mixed> = kept.iter().map(|&axis| e.size(inputs[0].tensor, axis)).collect();
    let init_values = reduce.init_values(e).to_vec();
    let starts = starts(e, &init_values, reduce.body(e));
    let totals: Vec<Access> =
        starts.into_iter().map(|start| Access::along(e.filled(&sizes, start), kept.clone())).collect();
    fold(e, rank, &inputs, &totals, reduce.body(e))
}

pub(super) fn map(e: &mut Emitter, map: MapOperation) -> Value {
    let inputs = map.inputs(e).to_vec();
    let sizes = e.sizes(inputs[0]);
    let output = e.empty(&sizes, e.element_of(map.result(e)));
    e.pointwise(&inputs, output, |e, elements| regions::apply(e, map.computation(e), elements)[0])
}
