//! Operations with regions, and iteration spaces.

use std::{collections::HashSet, iter};

use marlstone_ir::{Arena, Region, Result, Type, Value, bail, ensure};
use marlstone_support::{types_of, verify_types_match};

use super::{encoding_of, shape};
use crate::*;

fn yielded<'a>(region: Region, ir: &'a Arena) -> Result<&'a [Value]> {
    let last = region.entry_block(ir).and_then(|block| block.last_operation(ir)?.cast::<YieldOperation>(ir));
    let Some(last) = last else { bail!("needs sparse_tensor.yield to end its region") };
    Ok(last.operands(ir))
}

/// Unless it is empty, the region maps the one list of types to the other.
fn maps<'c>(region: Region, inputs: &[Type<'c>], outputs: &[Type<'c>], ir: &Arena<'c>) -> Result<()> {
    if region.is_empty(ir) {
        return Ok(());
    }
    verify_types_match("block argument", types_of(region.arguments(ir), ir), "its type", inputs.iter().copied())?;
    verify_types_match("yielded value", types_of(yielded(region, ir)?, ir), "its type", outputs.iter().copied())
}

pub(crate) fn binary(binary: BinaryOperation, ir: &Arena) -> Result<()> {
    let [left, right, output] = [binary.x(ir), binary.y(ir), binary.output(ir)].map(|value| value.ty(ir));
    maps(binary.overlap_region(ir), &[left, right], &[output], ir)?;
    for (region, is_identity, ty) in [
        (binary.left_region(ir), binary.left_identity(ir), left),
        (binary.right_region(ir), binary.right_identity(ir), right),
    ] {
        maps(region, &[ty], &[output], ir)?;
        ensure!(!is_identity || !region.is_empty(ir) || ty == output, "cannot pass {ty} on as {output}");
    }
    Ok(())
}

pub(crate) fn unary(unary: UnaryOperation, ir: &Arena) -> Result<()> {
    let (absent, output) = (unary.absent_region(ir), unary.output(ir).ty(ir));
    maps(unary.present_region(ir), &[unary.x(ir).ty(ir)], &[output], ir)?;
    maps(absent, &[], &[output], ir)?;
    let Ok(&[value]) = yielded(absent, ir) else { return Ok(()) };
    let is_constant = value.defining_operation(ir).is_some_and(|it| it.has(ir, marlstone_ir::Traits::ConstantLike));
    let is_local = value.parent_region(ir) == Some(absent) || value.parent_block(ir) == unary.parent_block(ir);
    ensure!(is_constant || !is_local, "needs `absent` to yield the same value for every element");
    Ok(())
}

pub(crate) fn reduce(reduce: ReduceOperation, ir: &Arena) -> Result<()> {
    let ty = reduce.x(ir).ty(ir);
    maps(reduce.region(ir), &[ty, ty], &[ty], ir)
}

pub(crate) fn select(select: SelectOperation, ir: &Arena) -> Result<()> {
    maps(select.region(ir), &[select.x(ir).ty(ir)], &[Type::i1(ir.context())], ir)
}

fn carried<'c>(initial: &[Value], results: &[Value], ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    verify_types_match("result", types_of(results, ir), "its initial values", types_of(initial, ir))?;
    Ok(types_of(results, ir).collect())
}

pub(crate) fn foreach(each: ForeachOperation, ir: &Arena) -> Result<()> {
    let (tensor, carried) = (each.tensor(ir), carried(each.init_args(ir), each.results(ir), ir)?);
    let rank = shape(tensor, ir).len();
    let levels = encoding_of(tensor, ir).map_or(rank, |encoding| encoding.levels().len());
    ensure!(
        each.order(ir).is_none_or(|order| order.map().dimension_count() == levels),
        "needs an order of {levels} levels"
    );
    let mut arguments: Vec<Type> = iter::repeat_n(Type::index(ir.context()), rank).collect();
    arguments.push(tensor.ty(ir).element_type_or_self());
    maps(each.region(ir), &[arguments, carried.clone()].concat(), &carried, ir)
}

pub(crate) fn extract_iter_space(extraction: ExtractIterSpaceOperation, ir: &Arena) -> Result<()> {
    let (encoding, start, end) =
        (encoding_of(extraction.tensor(ir), ir)?, extraction.lo_lvl(ir), extraction.hi_lvl(ir));
    ensure!((0..end).contains(&start), "needs at least one level");
    let expected = IterationSpaceType::new(ir.context(), encoding, start, end);
    ensure!(extraction.extracted_space(ir).ty(ir) == *expected, "gives the space of its own tensor and levels");
    let parent = extraction.parent_iter(ir).and_then(|parent| parent.ty(ir).cast::<SparseIteratorType>());
    ensure!(parent.is_some() == (start > 0), "takes an iterator exactly when it starts below the first level");
    ensure!(
        parent.is_none_or(|it| it.encoding() == encoding && it.end() == start),
        "needs an iterator over the levels just above"
    );
    Ok(())
}

pub(crate) fn extract_val(extraction: ExtractValOperation, ir: &Arena) -> Result<()> {
    let encoding = encoding_of(extraction.tensor(ir), ir)?;
    let is_last =
        |it: SparseIteratorType| it.encoding().id() == encoding.id() && it.end() == encoding.levels().len() as i64;
    ensure!(
        extraction.iterator(ir).ty(ir).cast().is_some_and(is_last),
        "needs an iterator over its tensor's last level"
    );
    Ok(())
}

/// The block takes the carried values, the coordinates in `used`, and an iterator for each space in `case`.
fn loop_body<'c>(
    body: Region,
    spaces: &[Value],
    case: i64,
    used: i64,
    carried: &[Type<'c>],
    ir: &Arena<'c>,
) -> Result<()> {
    let spaces: Vec<IterationSpaceType> = types_of(spaces, ir).filter_map(Type::cast).collect();
    let fits = |bits: i64, count: i64| i64::from(i64::BITS - bits.leading_zeros()) <= count;
    ensure!(
        spaces.iter().all(|space| fits(used, space.end() - space.start())),
        "asks for a coordinate that its space lacks"
    );
    ensure!(fits(case, spaces.len() as i64), "has a case for a space that it lacks");
    let mut arguments = carried.to_vec();
    arguments.extend(iter::repeat_n(Type::index(ir.context()), used.count_ones() as usize));
    arguments
        .extend((0..64).zip(spaces).filter(|(place, _)| case >> place & 1 == 1).map(|(_, space)| *space.iterator()));
    maps(body, &arguments, carried, ir)
}

pub(crate) fn iterate_regions(iterate: IterateOperation, ir: &Arena) -> Result<()> {
    let carried = carried(iterate.init_args(ir), iterate.results(ir), ir)?;
    loop_body(iterate.region(ir), &[iterate.iter_space(ir)], 1, iterate.crd_used_lvls(ir), &carried, ir)
}

pub(crate) fn co_iterate_regions(iterate: CoIterateOperation, ir: &Arena) -> Result<()> {
    let (carried, cases) = (carried(iterate.init_args(ir), iterate.results(ir), ir)?, iterate.cases(ir));
    let bodies = iterate.case_regions(ir);
    ensure!(
        cases.iter().collect::<HashSet<_>>().len() == bodies.len() && cases.len() == bodies.len(),
        "needs a different case for each region"
    );
    (bodies.iter().zip(cases)).try_for_each(|(&body, case)| {
        loop_body(body, iterate.iter_spaces(ir), case, iterate.crd_used_lvls(ir), &carried, ir)
    })
}
