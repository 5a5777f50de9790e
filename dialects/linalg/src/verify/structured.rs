//! What every structured operation and its body must satisfy.

use marlstone_ir::{AffineMap, Arena, Attribute, DYNAMIC, Operation, Result, bail, ensure};
use marlstone_support::{DestinationStyle, types_of, verify_types_match};

use crate::structured::{MEMOIZED_MAPS, element_of, indexed_shape, range_sources};
use crate::{FillOperation, IndexOperation, Structured, YieldOperation};

pub(crate) fn structured(operation: Operation, ir: &Arena) -> Result<()> {
    let structured = Structured(operation);
    DestinationStyle::verify(operation, ir)?;
    ensure!(
        structured.is_on_tensors(ir) || structured.is_on_buffers(ir) || operation.operands(ir).is_empty(),
        "needs to work either on tensors or on memrefs"
    );
    let (maps, loop_count) = (structured.indexing_maps(ir), structured.iterator_types(ir).len());
    let operand_count = operation.operands(ir).len();
    ensure!(maps.len() == operand_count, "has {} indexing maps for {operand_count} operands", maps.len());
    for (index, (map, ty)) in maps.iter().zip(operation.operand_types(ir)).enumerate() {
        ensure!(!ty.is_shaped() || ty.shape().is_some(), "needs ranked operands, not {ty}");
        ensure!(map.symbol_count() == 0, "cannot have symbols in indexing map {index}");
        ensure!(map.dimension_count() == loop_count, "has {loop_count} loops, unlike indexing map {index}, {map}");
        ensure!(map.result_count() == indexed_shape(ty).len(), "cannot index {ty} with {map}");
    }
    loops_fit_operands(operation, ir, &maps, loop_count)?;
    let Some(body) = operation.regions(ir)[0].entry_block(ir) else { bail!("needs a body") };
    let elements = operation.operand_types(ir).map(element_of);
    verify_types_match("block argument", body.argument_types(ir), "its list of operands", elements)
}

/// Each loop has a range and, where all are known, its first and last iterations stay within the operands.
fn loops_fit_operands(operation: Operation, ir: &Arena, maps: &[AffineMap], loop_count: usize) -> Result<()> {
    let shapes: Vec<_> = operation.operand_types(ir).map(indexed_shape).collect();
    let mut last = Vec::with_capacity(loop_count);
    for (index, source) in range_sources(maps, loop_count).into_iter().enumerate() {
        let Some((operand, dimension)) = source else {
            bail!("has no range for loop {index}, which must index some dimension on its own");
        };
        last.push(shapes[operand][dimension]);
    }
    if last.contains(&DYNAMIC) {
        return Ok(());
    }
    last.iter_mut().for_each(|range| *range -= 1);
    let first = vec![0; loop_count];
    for (operand, (map, shape)) in maps.iter().zip(shapes).enumerate() {
        for (dimension, (index, &size)) in map.results().iter().zip(shape).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let Some((start, end)) = index.evaluate(&first, &[]).zip(index.evaluate(&last, &[])) else {
                bail!("cannot compute the index {index} of operand {operand}");
            };
            ensure!(start.min(end) >= 0, "has a negative index in dimension {dimension} of operand {operand}");
            let reach = start.max(end).saturating_add(1);
            ensure!(
                if index.as_dimension().is_some() { reach == size } else { reach <= size },
                "runs over {reach} elements in dimension {dimension} of operand {operand}, which has {size}"
            );
        }
    }
    Ok(())
}

pub(crate) fn fill(fill: FillOperation, ir: &Arena) -> Result<()> {
    let ([value], [output]) = (fill.inputs(ir), fill.outputs(ir)) else { bail!("needs one input and one output") };
    let (value, output) = (value.ty(ir), output.ty(ir));
    ensure!(element_of(value) == value, "needs a scalar to fill with, not {value}");
    ensure!(value == output.element_type_or_self(), "cannot fill {output} with {value}");
    Ok(())
}

fn enclosing(operation: Operation, ir: &Arena) -> Result<Structured> {
    match operation.parent_operation(ir).and_then(|parent| Structured::of(parent, ir)) {
        Some(parent) => Ok(parent),
        None => bail!("must stand directly in a structured linalg operation"),
    }
}

pub(crate) fn index(index: IndexOperation, ir: &Arena) -> Result<()> {
    let loop_count = enclosing(*index, ir)?.iterator_types(ir).len();
    ensure!(index.dim(ir) < loop_count as i64, "names loop {}, but there are only {loop_count}", index.dim(ir));
    Ok(())
}

pub(crate) fn yielded(terminator: YieldOperation, ir: &Arena) -> Result<()> {
    let elements = types_of(enclosing(*terminator, ir)?.outputs(ir), ir).map(element_of);
    verify_types_match("operand", terminator.operand_types(ir), "the list of outputs", elements)
}

pub(crate) fn attribute(_: Operation, _: &Arena, name: &str, _: Attribute) -> Result<()> {
    ensure!(name == MEMOIZED_MAPS.name, "cannot have the attribute `{name}`");
    Ok(())
}
