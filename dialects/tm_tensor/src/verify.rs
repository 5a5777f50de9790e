//! What the declarations cannot state.

use marlstone_ir::{Arena, Operation, Result, Type, Value, bail, ensure};
use marlstone_support::extent;

use crate::{AttentionOperation, ScanOperation, ScatterOperation, SortOperation, TopKOperation};

fn shape<'c>(tensor: Value, ir: &Arena<'c>) -> &'c [i64] {
    tensor.ty(ir).shape().unwrap_or_default()
}

fn element<'c>(tensor: Value, ir: &Arena<'c>) -> Type<'c> {
    tensor.ty(ir).element_type_or_self()
}

fn agree(one: &[i64], other: &[i64]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(&one, &other)| extent::are_compatible(one, other))
}

fn axis(dimension: i64, rank: usize) -> Result<usize> {
    match usize::try_from(dimension) {
        Ok(axis) if axis < rank => Ok(axis),
        _ => bail!("names dimension {dimension}, where the rank is {rank}"),
    }
}

fn results_are_outputs(operation: Operation, outputs: &[Value], ir: &Arena) -> Result<()> {
    let is_same = operation.result_types(ir).eq(outputs.iter().map(|output| output.ty(ir)));
    ensure!(is_same, "needs a result of the type of each output");
    Ok(())
}

/// Checks that the region takes two of each of these types, and gives one value.
fn region_takes_pairs<'c>(operation: Operation, types: &[Type<'c>], yielded: Type<'c>, ir: &Arena<'c>) -> Result<()> {
    let region = operation.regions(ir)[0];
    let takes_pairs =
        region.arguments(ir).iter().map(|argument| argument.ty(ir)).eq(types.iter().flat_map(|&ty| [ty, ty]));
    ensure!(takes_pairs, "needs its region to take two elements of each tensor");
    let terminator = region.entry_block(ir).and_then(|block| block.last_operation(ir));
    ensure!(terminator.is_some_and(|it| it.operand_types(ir).eq([yielded])), "needs its region to give one {yielded}");
    Ok(())
}

pub(crate) fn scan(scan: ScanOperation, ir: &Arena) -> Result<()> {
    let (&[input], &[totals, accumulator]) = (scan.inputs(ir), scan.outputs(ir)) else {
        bail!("needs one input and two outputs");
    };
    let mut reduced = shape(input, ir).to_vec();
    reduced.remove(axis(scan.dimension(ir), reduced.len())?);
    ensure!(agree(shape(input, ir), shape(totals, ir)), "needs its first output in the shape of its input");
    ensure!(
        agree(&reduced, shape(accumulator, ir)),
        "needs its second output in that shape, less the scanned dimension"
    );
    let ty = element(input, ir);
    ensure!(element(totals, ir) == ty && element(accumulator, ir) == ty, "needs its outputs to hold {ty}");
    region_takes_pairs(*scan, &[ty], ty, ir)?;
    results_are_outputs(*scan, scan.outputs(ir), ir)
}

pub(crate) fn scatter(scatter: ScatterOperation, ir: &Arena) -> Result<()> {
    let (&[updates, indices], &[original]) = (scatter.inputs(ir), scatter.outputs(ir)) else {
        bail!("needs two inputs and one output");
    };
    let (&[count, depth], true) = (shape(indices, ir), element(indices, ir).is_signless_integer()) else {
        bail!("needs its indices as a matrix of signless integers");
    };
    let map = scatter.dimension_map(ir);
    ensure!(depth == map.len() as i64, "needs a column of indices for each entry of its dimension map");
    let rank = shape(original, ir).len();
    for (position, &dimension) in map.iter().enumerate() {
        axis(dimension, rank)?;
        ensure!(!map[..position].contains(&dimension), "maps to dimension {dimension} twice");
    }
    let Some((_, slice)) = shape(updates, ir).split_first().filter(|(rows, _)| extent::are_compatible(**rows, count))
    else {
        bail!("needs an update for each row of indices");
    };
    ensure!(slice.len() <= rank, "has updates of a higher rank than its output");
    let is_addressed = (0..(rank - slice.len()) as i64).all(|dimension| map.contains(&dimension));
    ensure!(is_addressed, "needs an index for each dimension that its updates lack");
    let ty = element(original, ir);
    ensure!(element(updates, ir) == ty, "needs its updates to hold {ty}");
    region_takes_pairs(*scatter, &[ty], ty, ir)?;
    results_are_outputs(*scatter, scatter.outputs(ir), ir)
}

pub(crate) fn sort(sort: SortOperation, ir: &Arena) -> Result<()> {
    let outputs = sort.outputs(ir);
    ensure!(sort.inputs(ir).is_empty() && !outputs.is_empty(), "needs outputs, and no inputs");
    let first = shape(outputs[0], ir);
    axis(sort.dimension(ir), first.len())?;
    ensure!(outputs.iter().all(|&output| agree(shape(output, ir), first)), "needs its outputs to have one shape");
    let types: Vec<Type> = outputs.iter().map(|&output| element(output, ir)).collect();
    region_takes_pairs(*sort, &types, Type::i1(ir.context()), ir)?;
    results_are_outputs(*sort, outputs, ir)
}

pub(crate) fn top_k(top: TopKOperation, ir: &Arena) -> Result<()> {
    let (&[input, ref given @ ..], &[values, indices]) = (top.inputs(ir), top.outputs(ir)) else {
        bail!("needs an input and two outputs");
    };
    ensure!(given.len() <= 1, "takes two inputs at most");
    ensure!(given.iter().all(|&given| agree(shape(given, ir), shape(input, ir))), "needs its inputs to have one shape");
    let mut kept = shape(input, ir).to_vec();
    let axis = axis(top.dimension(ir), kept.len())?;
    kept[axis] = marlstone_ir::DYNAMIC;
    ensure!(
        agree(shape(values, ir), shape(indices, ir)) && agree(shape(values, ir), &kept),
        "needs its outputs in one shape, which differs from its input's only in dimension {axis}"
    );
    let ty = element(input, ir);
    ensure!(element(values, ir) == ty, "needs its first output to hold {ty}");
    let index = element(indices, ir);
    ensure!(
        index.is_signless_integer() && given.iter().all(|&given| element(given, ir) == index),
        "needs its indices as signless integers of one type"
    );
    region_takes_pairs(*top, &[ty], Type::i1(ir.context()), ir)?;
    results_are_outputs(*top, top.outputs(ir), ir)
}

pub(crate) fn attention(attention: AttentionOperation, ir: &Arena) -> Result<()> {
    let (&[query, key, value, ref mask @ ..], &[output]) = (attention.inputs(ir), attention.outputs(ir)) else {
        bail!("needs a query, a key and a value as inputs, and one output");
    };
    let (Some((batch, &[queries, depth])), Some((_, &[keys, width]))) =
        (shape(query, ir).split_last_chunk(), shape(value, ir).split_last_chunk())
    else {
        bail!("needs matrices, or batches of them");
    };
    ensure!(mask.len() <= 1, "takes one mask at most");
    let expected = [(key, [keys, depth]), (value, [keys, width]), (output, [queries, width])];
    for (tensor, matrix) in expected.into_iter().chain(mask.iter().map(|&mask| (mask, [queries, keys]))) {
        ensure!(
            agree(shape(tensor, ir), &[batch, &matrix].concat()),
            "has {}, which does not fit its query",
            tensor.ty(ir)
        );
    }
    let is_float = |tensor: Value| element(tensor, ir).is_float();
    ensure!([query, key, value, output].into_iter().all(is_float), "needs floats");
    ensure!(mask.iter().all(|&mask| is_float(mask) || element(mask, ir).is_bool()), "needs a mask of floats or truths");
    results_are_outputs(*attention, attention.outputs(ir), ir)
}
