//! Operations whose dimensions the user chooses.

use marlstone_ir::{Arena, Result, Value, bail, ensure, shapes_are_compatible};
use marlstone_support::{shape_of, types_of, verify_types_match};

use super::are_distinct_dimensions;
use crate::{BroadcastOperation, MapOperation, ReduceOperation, SoftmaxOperation, TransposeOperation};

pub(crate) fn map(map: MapOperation, ir: &Arena) -> Result<()> {
    takes_elements(map.mapper(ir).arguments(ir), map.operands(ir), ir)?;
    have_shape(map.inputs(ir), shape_of(map.init(ir), ir), ir, "inputs to have the shape of its output")
}

pub(crate) fn reduce(reduce: ReduceOperation, ir: &Arena) -> Result<()> {
    let Some(&first) = reduce.inputs(ir).first() else { bail!("needs an input") };
    let shape = shape_of(first, ir);
    have_shape(reduce.inputs(ir), shape, ir, "inputs to have one shape")?;
    let reduced = without(shape, reduce.dimensions(ir))?;
    have_shape(reduce.inits(ir), &reduced, ir, "outputs to have the dimensions that are not reduced")?;
    takes_elements(reduce.combiner(ir).arguments(ir), reduce.operands(ir), ir)
}

pub(crate) fn broadcast(broadcast: BroadcastOperation, ir: &Arena) -> Result<()> {
    let kept = without(shape_of(broadcast.init(ir), ir), broadcast.dimensions(ir))?;
    have_shape(&[broadcast.input(ir)], &kept, ir, "input to have the dimensions that are not added")
}

pub(crate) fn transpose(transpose: TransposeOperation, ir: &Arena) -> Result<()> {
    let (shape, permutation) = (shape_of(transpose.input(ir), ir), transpose.permutation(ir));
    ensure!(
        permutation.len() == shape.len() && are_distinct_dimensions(permutation, shape.len()),
        "needs a permutation of {} dimensions, not {permutation:?}",
        shape.len()
    );
    let permuted: Vec<_> = permutation.iter().map(|&source| shape[source as usize]).collect();
    have_shape(&[transpose.init(ir)], &permuted, ir, "output to have the permuted shape of its input")
}

pub(crate) fn softmax(softmax: SoftmaxOperation, ir: &Arena) -> Result<()> {
    let (shape, dimension) = (shape_of(softmax.input(ir), ir), softmax.dimension(ir));
    ensure!(
        shapes_are_compatible(shape, shape_of(softmax.output(ir), ir)),
        "needs an output in the shape of its input"
    );
    ensure!(are_distinct_dimensions(&[dimension], shape.len()), "names dimension {dimension}, which its input lacks");
    Ok(())
}

fn without(shape: &[i64], dimensions: &[i64]) -> Result<Vec<i64>> {
    let rank = shape.len();
    ensure!(are_distinct_dimensions(dimensions, rank), "needs distinct dimensions below {rank}, not {dimensions:?}");
    Ok((0..).zip(shape).filter(|(index, _)| !dimensions.contains(index)).map(|(_, &size)| size).collect())
}

fn have_shape(values: &[Value], shape: &[i64], ir: &Arena, demand: &str) -> Result<()> {
    for ty in types_of(values, ir) {
        ensure!(ty.shape() == Some(shape), "needs its {demand}, unlike {ty}");
    }
    Ok(())
}

/// Checked before the body is, so that a wrong argument is not blamed on what uses it.
fn takes_elements(arguments: &[Value], operands: &[Value], ir: &Arena) -> Result<()> {
    let elements = types_of(operands, ir).map(|ty| ty.element_type_or_self());
    verify_types_match("block argument", types_of(arguments, ir), "its list of operands", elements)
}
