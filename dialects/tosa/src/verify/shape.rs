//! Operations on shapes.

use marlstone_ir::{Arena, Operation, Result, Value, ensure};

use super::*;
use crate::{ConcatShapeOperation, ConstShapeOperation, DimOperation, SliceShapeOperation, types::shape_rank};

/// Each shape comes from an operation of this dialect that computes shapes, so that it can be folded.
pub(crate) fn resolvable(operation: Operation, ir: &Arena) -> Result<()> {
    for shape in operation.operands(ir).iter().filter(|operand| shape_rank(operand.ty(ir)).is_some()) {
        let is_computed = shape.defining_operation(ir).is_some_and(|it| it.definition(ir).dialect_name() == "tosa");
        ensure!(is_computed, "needs its shapes to be known at compile time");
    }
    Ok(())
}

fn rank(shape: Value, ir: &Arena) -> i64 {
    shape_rank(shape.ty(ir)).unwrap_or(0)
}

fn gives_rank(expected: i64, shape: Value, ir: &Arena) -> Result<()> {
    ensure!(rank(shape, ir) == expected, "gives !tosa.shape<{expected}>, not {}", shape.ty(ir));
    Ok(())
}

pub(crate) fn const_shape(constant: ConstShapeOperation, ir: &Arena) -> Result<()> {
    let (values, output) = (constant.values(ir), constant.output(ir));
    ensure!(values.ty().rank() == Some(1), "needs a flat list of sizes");
    // An empty shape may be written with one entry, which is ignored.
    if values.len() == 1 && rank(output, ir) == 0 { Ok(()) } else { gives_rank(values.len() as i64, output, ir) }
}

pub(crate) fn dim(query: DimOperation, ir: &Arena) -> Result<()> {
    gives_rank(1, query.output(ir), ir)?;
    shape(query.input1(ir), ir).map_or(Ok(()), |_| axis_of(query.axis(ir), query.input1(ir), ir).map(drop))
}

pub(crate) fn concat_shape(concat: ConcatShapeOperation, ir: &Arena) -> Result<()> {
    gives_rank(concat.input(ir).iter().map(|&part| rank(part, ir)).sum(), concat.output(ir), ir)
}

pub(crate) fn slice_shape(slice: SliceShapeOperation, ir: &Arena) -> Result<()> {
    let [start, count] = [slice.start(ir), slice.size(ir)].map(|value| constant_elements(value, ir)?.i64s()?.next());
    ensure!(start.is_none_or(|start| start >= 0), "cannot start before the first size");
    let Some(count) = count else { return Ok(()) };
    ensure!(count > 0, "must take at least one size");
    gives_rank(count, slice.output(ir), ir)?;
    ensure!(start.is_none_or(|start| start + count <= rank(slice.input(ir), ir)), "reaches past the last size");
    Ok(())
}
