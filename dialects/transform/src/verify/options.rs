//! Checks of the lists and choices that transforms take.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, BoolArray, Dictionary, I64, I64Array, Str};
use marlstone_ir::{Arena, ArrayAttribute, DYNAMIC, DictionaryAttribute, Operation, Result, ensure};
use marlstone_support::MixedList;

use crate::{HANDLE, PARAMETER, ParamOperandAttribute, ParamType, VALUE_HANDLE};

fn numbers(operation: Operation, ir: &Arena, name: &str) -> Vec<i64> {
    let list = operation.attribute(ir, name);
    let dense = list.and_then(I64Array::decode).map(<[i64]>::to_vec);
    dense.or_else(|| list.and_then(ArrayOf::<I64>::decode)).unwrap_or_default()
}

fn count_present(operation: Operation, ir: &Arena, names: &[&str]) -> usize {
    names.iter().filter(|name| operation.attribute(ir, name).is_some()).count()
}

fn is_permutation(list: &[i64]) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..list.len() as i64)
}

fn verify_permutation(operation: Operation, ir: &Arena, name: &str) -> Result<()> {
    ensure!(is_permutation(&numbers(operation, ir, name)), "needs a permutation for `{name}`");
    Ok(())
}

fn verify_choice(operation: Operation, ir: &Arena, name: &str, choices: &[&str]) -> Result<()> {
    let choice = operation.attribute(ir, name).and_then(Str::decode);
    ensure!(choice.is_none_or(|it| choices.contains(&it)), "needs one of {} for `{name}`", choices.join(", "));
    Ok(())
}

/// Gives the list's numbers, once it has an operand for each dynamic one.
fn mixed(operation: Operation, ir: &Arena, operands: &str, attribute: &str) -> Result<Vec<i64>> {
    let list = numbers(operation, ir, attribute);
    MixedList::new(&list, operation.values_of(ir, operands)).verify("sizes", list.len())?;
    Ok(list)
}

fn verify_scalable_flags(operation: Operation, ir: &Arena, count: usize) -> Result<()> {
    let flags = operation.attribute(ir, "scalable_sizes").and_then(BoolArray::decode).unwrap_or_default();
    ensure!(flags.len() == count, "has {count} sizes, but says of {} whether they are scalable", flags.len());
    Ok(())
}

fn verify_loop_results(operation: Operation, ir: &Arena, count: usize) -> Result<()> {
    let results = operation.values_of(ir, "loops").len();
    ensure!(results == count, "makes {count} loops, but has results for {results}");
    Ok(())
}

pub(crate) fn tile_using_for(operation: Operation, ir: &Arena) -> Result<()> {
    let sizes = mixed(operation, ir, "dynamic_sizes", "static_sizes")?;
    verify_scalable_flags(operation, ir, sizes.len())?;
    verify_loop_results(operation, ir, sizes.iter().filter(|&&size| size != 0).count())
}

pub(crate) fn tile_using_forall(operation: Operation, ir: &Arena) -> Result<()> {
    let mut given = 0;
    for name in ["num_threads", "tile_sizes"] {
        let is_listed = !mixed(operation, ir, name, &format!("static_{name}"))?.is_empty();
        given += usize::from(is_listed) + operation.values_of(ir, &format!("packed_{name}")).len();
    }
    ensure!(given == 1, "needs either numbers of threads or tile sizes");
    Ok(())
}

pub(crate) fn fuse(operation: Operation, ir: &Arena) -> Result<()> {
    let sizes = mixed(operation, ir, "tile_sizes", "static_tile_sizes")?;
    let order = mixed(operation, ir, "tile_interchange", "static_tile_interchange")?;
    for (position, &axis) in order.iter().enumerate().filter(|(_, axis)| **axis != DYNAMIC) {
        let is_valid = (0..sizes.len() as i64).contains(&axis) && !order[..position].contains(&axis);
        ensure!(is_valid, "needs an interchange that names each tiled loop at most once");
    }
    let tiled = sizes.iter().filter(|&&size| size != 0).count();
    verify_loop_results(operation, ir, if operation.attribute(ir, "use_forall").is_some() { 1 } else { tiled })
}

pub(crate) fn vectorize(operation: Operation, ir: &Arena) -> Result<()> {
    verify_scalable_flags(operation, ir, mixed(operation, ir, "vector_sizes", "static_vector_sizes")?.len())
}

pub(crate) fn interchange(operation: Operation, ir: &Arena) -> Result<()> {
    verify_permutation(operation, ir, "iterator_interchange")
}

pub(crate) fn hoist_pad(operation: Operation, ir: &Arena) -> Result<()> {
    verify_permutation(operation, ir, "transpose")
}

pub(crate) fn pad(operation: Operation, ir: &Arena) -> Result<()> {
    ensure!(
        numbers(operation, ir, "nofold_flags").iter().all(|flag| matches!(flag, 0 | 1)),
        "needs 0 or 1 in `nofold_flags`"
    );
    let dimensions = numbers(operation, ir, "padding_dimensions");
    ensure!(dimensions.iter().all(|&it| it >= 0), "has a negative entry in `padding_dimensions`");
    let multiples = mixed(operation, ir, "pad_to_multiple_of", "static_pad_to_multiple_of")?;
    ensure!(multiples.is_empty() || multiples.len() == dimensions.len(), "needs a multiple for each padded dimension");
    let orders = operation.attribute(ir, "transpose_paddings").and_then(ArrayOf::<ArrayOf<I64>>::decode);
    ensure!(orders.iter().flatten().all(|order| is_permutation(order)), "needs permutations in `transpose_paddings`");
    verify_choice(operation, ir, "copy_back_op", &["bufferization.materialize_in_destination", "linalg.copy", "none"])
}

pub(crate) fn split(operation: Operation, ir: &Arena) -> Result<()> {
    let is_dynamic = operation.attribute(ir, "static_chunk_sizes").and_then(I64::decode) == Some(DYNAMIC);
    ensure!(is_dynamic == (operation.operands(ir).len() == 2), "needs either a static or a dynamic size");
    Ok(())
}

pub(crate) fn pack_greedily(operation: Operation, ir: &Arena) -> Result<()> {
    verify_permutation(operation, ir, "matmul_inner_dims_order")?;
    let sizes = mixed(operation, ir, "matmul_packed_sizes", "static_matmul_packed_sizes")?;
    let multiples = numbers(operation, ir, "matmul_padded_sizes_next_multiple_of");
    let are_exclusive = sizes.iter().zip(&multiples).all(|(&size, &multiple)| size == 0 || multiple == 0);
    ensure!(are_exclusive, "has both a packed size and a multiple for one dimension");
    Ok(())
}

pub(crate) fn pack_transpose(operation: Operation, ir: &Arena) -> Result<()> {
    let names = ["inner_perm", "outer_perm"];
    ensure!(
        names.iter().any(|name| !numbers(operation, ir, name).is_empty()),
        "needs an inner or an outer permutation"
    );
    names.iter().try_for_each(|name| verify_permutation(operation, ir, name))
}

pub(crate) fn bufferize_to_allocation(operation: Operation, ir: &Arena) -> Result<()> {
    verify_choice(
        operation,
        ir,
        "memcpy_op",
        &["bufferization.materialize_in_destination", "memref.copy", "linalg.copy"],
    )?;
    verify_choice(operation, ir, "alloc_op", &["memref.alloc", "memref.alloca"])
}

pub(crate) fn one_shot_bufferize(operation: Operation, ir: &Arena) -> Result<()> {
    verify_choice(operation, ir, "memcpy_op", &["memref.copy", "linalg.copy"])
}

pub(crate) fn computed_sizes(operation: Operation, ir: &Arena) -> Result<()> {
    let first = operation.results(ir)[0].ty(ir);
    ensure!(operation.result_types(ir).all(|ty| ty == first), "needs results of one type");
    Ok(())
}

pub(crate) fn simplify_bounded_affine_ops(operation: Operation, ir: &Arena) -> Result<()> {
    let count = operation.values_of(ir, "bounded_values").len();
    let are_bounded = ["lower_bounds", "upper_bounds"].iter().all(|name| numbers(operation, ir, name).len() == count);
    ensure!(are_bounded, "needs two bounds for each value");
    Ok(())
}

pub(crate) fn apply_registered_pass(operation: Operation, ir: &Arena) -> Result<()> {
    let options = operation.attribute(ir, "options").and_then(Dictionary::decode);
    let mut pending: Vec<_> = options.into_iter().flat_map(DictionaryAttribute::iter).map(|(_, value)| value).collect();
    let mut indices = Vec::new();
    while let Some(value) = pending.pop() {
        pending.extend(value.cast::<ArrayAttribute>().into_iter().flatten());
        indices.extend(value.cast::<ParamOperandAttribute>().map(|it| it.index().to_i64()));
    }
    let count = operation.values_of(ir, "dynamic_options").len();
    ensure!(indices.len() == count && is_permutation(&indices), "must use each parameter in exactly one option");
    Ok(())
}

pub(crate) fn split_handle(operation: Operation, ir: &Arena) -> Result<()> {
    let overflow = operation.attribute(ir, "overflow_result").and_then(I64::decode);
    let count = operation.results(ir).len() as i64;
    ensure!(overflow.is_none_or(|it| (0..count).contains(&it)), "needs the index of a result for `overflow_result`");
    let whole = operation.operands(ir)[0].ty(ir);
    let is_alike =
        |part| [HANDLE, VALUE_HANDLE, PARAMETER].iter().any(|sort| sort.accepts(whole) && sort.accepts(part));
    ensure!(operation.result_types(ir).all(is_alike), "needs results that list what its operand lists");
    Ok(())
}

pub(crate) fn num_associations(operation: Operation, ir: &Arena) -> Result<()> {
    let element = operation.results(ir)[0].ty(ir).cast::<ParamType>().map(|ty| ty.element());
    ensure!(element.is_none_or(|it| it.bit_width() == Some(64)), "gives an i64");
    Ok(())
}

fn verify_positions(operation: Operation, ir: &Arena, name: &str) -> Result<()> {
    let list = numbers(operation, ir, name);
    ensure!(count_present(operation, ir, &["is_all", "is_inverted"]) < 2, "cannot leave out all positions");
    ensure!(list.is_empty() == operation.attribute(ir, "is_all").is_some(), "needs either `all` or some positions");
    ensure!(list.windows(2).all(|pair| pair[0] != pair[1]), "repeats a position");
    Ok(())
}

pub(crate) fn positions(operation: Operation, ir: &Arena) -> Result<()> {
    verify_positions(operation, ir, "raw_position_list")
}

fn verify_exclusive(operation: Operation, ir: &Arena, names: &[&str]) -> Result<()> {
    ensure!(count_present(operation, ir, names) < 2, "can have only one of {}", names.join(", "));
    Ok(())
}

pub(crate) fn match_body(operation: Operation, ir: &Arena) -> Result<()> {
    let names = operation.attribute(ir, "contraction").and_then(ArrayOf::<Str>::decode);
    ensure!(names.is_none_or(|names| names.len() == 2), "needs two names in `contraction`");
    verify_exclusive(operation, ir, &["reduction_position", "passthrough", "elementwise", "contraction"])
}

pub(crate) fn match_dimension(operation: Operation, ir: &Arena) -> Result<()> {
    verify_exclusive(operation, ir, &["parallel", "reduction"])?;
    verify_positions(operation, ir, "raw_dim_list")
}

pub(crate) fn match_operand(operation: Operation, ir: &Arena) -> Result<()> {
    verify_exclusive(operation, ir, &["permutation", "projected_permutation"])?;
    let is_single = operation.results(ir).is_empty() || numbers(operation, ir, "raw_position_list").len() < 2;
    ensure!(is_single, "cannot give several operands in one result");
    positions(operation, ir)
}

pub(crate) fn match_result(operation: Operation, ir: &Arena) -> Result<()> {
    verify_exclusive(operation, ir, &["any", "single"])?;
    let gives_user = count_present(operation, ir, &["any", "single"]) == 1;
    ensure!(
        gives_user == HANDLE.accepts(operation.results(ir)[0].ty(ir)),
        "gives a user exactly with `any` or `single`"
    );
    Ok(())
}
