//! Operations that move elements without changing them.

use marlstone_ir::{Arena, Operation, Result, ensure};

use super::*;
use crate::{
    ConcatOperation, GatherOperation, PadOperation, ReshapeOperation, ReverseOperation, ScatterOperation,
    SliceOperation, TileOperation, TransposeOperation, constant_shape, types::shape_rank,
};

/// The result holds exactly the element type of the first operand.
pub(super) fn inferred_elements(operation: Operation, ir: &Arena) -> Result<()> {
    let (from, to) = (element(operation.operands(ir)[0], ir), element(operation.results(ir)[0], ir));
    ensure!(from == to, "cannot turn {from} into {to}");
    Ok(())
}

/// A `!tosa.shape` has `per_axis` entries for each axis of `tensor`.
fn entries_per_axis(list: Value, per_axis: usize, tensor: Value, ir: &Arena) -> Result<()> {
    let Some(expected) = shape(tensor, ir).map(|sizes| sizes.len() * per_axis) else { return Ok(()) };
    ensure!(shape_rank(list.ty(ir)) == Some(expected as i64), "needs !tosa.shape<{expected}>, not {}", list.ty(ir));
    Ok(())
}

fn product(sizes: impl IntoIterator<Item = i64>) -> i64 {
    sizes.into_iter().fold(1, i64::wrapping_mul)
}

fn element_count(value: Value, ir: &Arena) -> Option<i64> {
    shape(value, ir).filter(|sizes| !sizes.contains(&DYNAMIC)).map(|sizes| product(sizes.iter().copied()))
}

pub(crate) fn concat(concat: ConcatOperation, ir: &Arena) -> Result<()> {
    let (inputs, output) = (concat.input1(ir), concat.output(ir));
    ensure!(!inputs.is_empty(), "needs an input");
    inputs.iter().try_for_each(|&input| same_elements(input, output, ir))?;
    inferred_elements(*concat, ir)?;
    let Some((model, sizes)) = inputs.iter().find_map(|&input| Some((input, shape(input, ir)?))) else { return Ok(()) };
    let axis = axis_of(concat.axis(ir), model, ir)?;
    inputs.iter().chain([&output]).try_for_each(|&value| same_ranks(model, value, ir))?;
    for other in (0..sizes.len()).filter(|&other| other != axis) {
        common_size("size off its axis", inputs.iter().chain([&output]).map(|&value| size(value, other, ir)))?;
    }
    let total = inputs.iter().try_fold(0_i64, |total, &input| total.checked_add(size(input, axis, ir)?));
    common_size("total size along its axis", [total, size(output, axis, ir)]).map(drop)
}

pub(crate) fn pad(pad: PadOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (pad.input1(ir), pad.output(ir));
    same_elements(input, output, ir)?;
    same_elements(pad.pad_const(ir), output, ir)?;
    same_ranks(input, output, ir)?;
    let (Some(amounts), Some(_), Some(_)) = (constant_shape(pad.padding(ir), ir), shape(input, ir), shape(output, ir))
    else {
        return Ok(());
    };
    entries_per_axis(pad.padding(ir), 2, input, ir)?;
    for (axis, amounts) in amounts.chunks_exact(2).enumerate() {
        ensure!(amounts.iter().all(|&amount| amount >= -1), "cannot pad axis {axis} by a negative amount");
        let padded = size(input, axis, ir).map(|size| size.wrapping_add(amounts[0]).wrapping_add(amounts[1]));
        common_size("padded size", [padded, size(output, axis, ir)])?;
    }
    Ok(())
}

pub(crate) fn slice(slice: SliceOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (slice.input1(ir), slice.output(ir));
    same_elements(input, output, ir)?;
    same_ranks(input, output, ir)?;
    entries_per_axis(slice.start(ir), 1, input, ir)?;
    entries_per_axis(slice.size(ir), 1, input, ir)
}

pub(crate) fn tile(tile: TileOperation, ir: &Arena) -> Result<()> {
    let (input, output, multiples) = (tile.input1(ir), tile.output(ir), tile.multiples(ir));
    same_elements(input, output, ir)?;
    same_ranks(input, output, ir)?;
    entries_per_axis(multiples, 1, input, ir)?;
    entries_per_axis(multiples, 1, output, ir)?;
    let counts = constant_shape(multiples, ir).unwrap_or_default();
    ensure!(
        counts.iter().all(|&count| count > 0 || count == -1),
        "needs each multiple to be positive, or -1 for unknown"
    );
    Ok(())
}

pub(crate) fn reshape(reshape: ReshapeOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (reshape.input1(ir), reshape.output(ir));
    inferred_elements(*reshape, ir)?;
    let Some(sizes) = constant_shape(reshape.shape(ir), ir) else { return Ok(()) };
    let open_count = sizes.iter().filter(|&&size| size == -1).count();
    ensure!(open_count <= 1, "can work out only one size");
    if shape(output, ir).is_none() {
        return Ok(());
    }
    entries_per_axis(reshape.shape(ir), 1, output, ir)?;
    for (axis, &wanted) in sizes.iter().enumerate().filter(|&(_, &size)| size != -1 && size != DYNAMIC) {
        ensure!(wanted >= 0, "cannot have the size {wanted}");
        common_size("new size", [Some(wanted), size(output, axis, ir)])?;
    }
    let Some(count) = element_count(input, ir) else { return Ok(()) };
    common_size("number of elements", [Some(count), element_count(output, ir)])?;
    let fixed = product(sizes.iter().copied().filter(|&size| size > 0));
    let fits = if sizes.iter().all(|&size| size > 0) { fixed == count } else { fixed <= count };
    ensure!(fits, "cannot arrange {count} elements as {sizes:?}");
    Ok(())
}

pub(crate) fn reverse(reverse: ReverseOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (reverse.input1(ir), reverse.output(ir));
    same_elements(input, output, ir)?;
    same_ranks(input, output, ir)?;
    [input, output].into_iter().try_for_each(|value| axis_of(reverse.axis(ir), value, ir).map(drop))
}

pub(crate) fn transpose(transpose: TransposeOperation, ir: &Arena) -> Result<()> {
    let (input, output, order) = (transpose.input1(ir), transpose.output(ir), transpose.perms(ir));
    let rank = |value| shape(value, ir).map(|sizes| sizes.len() as i64);
    common_size("rank", [Some(order.len() as i64), rank(input), rank(output)])?;
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    ensure!(sorted.into_iter().eq(0..order.len() as i32), "needs `perms` to name each axis once");
    (order.iter().enumerate()).try_for_each(|(to, &from)| {
        common_size("size for a moved axis", [size(input, from as usize, ir), size(output, to, ir)]).map(drop)
    })
}

/// Checks a lookup of `entries` in `table`, and gives the numbers of rows and of indices.
fn indexed(tables: &[Value], indices: Value, entries: Value, ir: &Arena) -> Result<(Option<i64>, Option<i64>)> {
    let along = |axis| tables.iter().map(move |&table| size(table, axis, ir));
    common_size("batch size", along(0).chain([size(indices, 0, ir), size(entries, 0, ir)]))?;
    common_size("number of channels", along(2).chain([size(entries, 2, ir)]))?;
    Ok((
        common_size("number of rows", along(1))?,
        common_size("number of indices", [size(indices, 1, ir), size(entries, 1, ir)])?,
    ))
}

pub(crate) fn gather(gather: GatherOperation, ir: &Arena) -> Result<()> {
    same_elements(gather.values(ir), gather.output(ir), ir)?;
    indexed(&[gather.values(ir)], gather.indices(ir), gather.output(ir), ir).map(drop)
}

pub(crate) fn scatter(scatter: ScatterOperation, ir: &Arena) -> Result<()> {
    let (table, input, output) = (scatter.values_in(ir), scatter.input(ir), scatter.values_out(ir));
    same_elements(table, output, ir)?;
    same_elements(input, output, ir)?;
    if let (Some(rows), Some(count)) = indexed(&[table, output], scatter.indices(ir), input, ir)? {
        ensure!(rows >= count, "cannot write {count} distinct rows among {rows}");
    }
    Ok(())
}
