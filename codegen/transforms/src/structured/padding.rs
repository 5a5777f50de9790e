//! Padding the operands of an operation, so that it works on sizes of the caller's choice.

use marlstone_bufferization::MaterializeInDestinationOperation;
use marlstone_ir::{Arena, Attribute, DYNAMIC, Operation, Result, Value};
use marlstone_linalg::Structured;
use marlstone_lowering::Emitter;
use marlstone_support::Mixed::{self, Static};
use marlstone_support::editing::statics;
use marlstone_support::element_of;
use marlstone_ub::PoisonOperation;

use super::tile::Tiler;
use crate::build::{self, check, refuse};
use crate::indices::{self, apply, d, s};

/// What an operand is padded with. It must leave the kept part of the results unchanged, which is the caller's to know.
#[derive(Clone, Copy, Debug)]
pub enum Filler<'c> {
    /// The zero of the element type.
    Zero,
    /// An undefined value.
    Poison,
    /// A constant of the element type.
    Constant(Attribute<'c>),
}

/// How a padded result gets back into the tensor that the operation was to update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyBack {
    /// By `bufferization.materialize_in_destination`.
    Materialize,
    /// By `linalg.copy`.
    Copy,
    /// It does not.
    None,
}

/// What [`pad`] does.
#[derive(Clone, Debug)]
pub struct Padding<'c> {
    /// The loops to pad, each with a number that its size is rounded up to a multiple of.
    pub loops: Vec<(usize, i64)>,
    /// For each operand, its filler. The rest get zero.
    pub fillers: Vec<Filler<'c>>,
    /// For each operand, whether it gets a pad, marked `nofold`, even if it needs none.
    pub forced: Vec<bool>,
    /// Whether a dynamic size is rounded up as it is, and not from a static bound.
    pub keeps_sizes_dynamic: bool,
    /// How the results get back.
    pub copy_back: CopyBack,
}

/// What padding made.
#[derive(Clone, Debug)]
pub struct Padded {
    /// The operation on padded operands.
    pub operation: Operation,
    /// The pads.
    pub pads: Vec<Operation>,
    /// The copies of the results.
    pub copies: Vec<Operation>,
}

fn filler_of<'c>(operation: Structured, position: usize, fillers: &[Filler<'c>], ir: &Arena<'c>) -> Result<Filler<'c>> {
    let (operand, filler) = (operation.operands(ir)[position], fillers.get(position).copied().unwrap_or(Filler::Zero));
    let fits = match filler {
        Filler::Zero => build::has_zero(operand, ir),
        Filler::Poison => true,
        Filler::Constant(value) => value.ty() == Some(element_of(operand.ty(ir))),
    };
    if fits {
        Ok(filler)
    } else {
        refuse(operation, ir, format_args!("needs a padding value of operand {position}'s element type"))
    }
}

/// Pads at the end of each dimension that has a wanted size.
fn pad_to<'c>(e: &mut Emitter<'_, 'c>, operand: Value, wanted: &[Option<Mixed>], filler: Filler<'c>) -> Operation {
    let element = build::element(operand, e);
    let filler = match filler {
        Filler::Zero => e.zero(element),
        Filler::Poison => e.yielding::<PoisonOperation>(&[], element),
        Filler::Constant(value) => e.constant(value),
    };
    let mut shape = build::shape(operand, e).to_vec();
    let mut highs = vec![Static(0); shape.len()];
    for (axis, size) in wanted.iter().enumerate().filter_map(|(axis, size)| Some((axis, (*size)?))) {
        let present = indices::size(e, operand, axis);
        highs[axis] = apply(e, d(0) - d(1), &[size, present], &[]);
        shape[axis] = statics(&[size])[0];
    }
    let ty = build::tensor_like(operand, &shape, e);
    build::pad(e, operand, [&vec![Static(0); shape.len()], &highs], filler, ty)
}

/// Emits the operation on padded operands, and gives it with the parts of its results that the original computes.
fn compute_padded(e: &mut Emitter, tiler: Tiler, operands: &[Value]) -> (Operation, Vec<Value>) {
    let (domain, maps) = (tiler.domain(e), Structured(tiler.operation).indexing_maps(e));
    let mut kept = Vec::new();
    for position in tiler.destination_positions(e) {
        let output = tiler.operation.operands(e)[position];
        let size = |(axis, index): (usize, &marlstone_ir::AffineExpr)| match index.as_dimension() {
            Some(position) if build::shape(output, e)[axis] == DYNAMIC => domain[position],
            _ => indices::size(e, output, axis),
        };
        kept.push(maps[position].results().iter().enumerate().map(size).collect::<Vec<_>>());
    }
    let padded = build::copy_onto(e, tiler.operation, operands);
    let mut values = Vec::new();
    for (position, sizes) in kept.iter().enumerate() {
        let (whole, ty) = (padded.results(e)[position], tiler.operation.results(e)[position].ty(e));
        let part = build::slice(e, whole, &build::from_zero(sizes));
        values.push(build::cast(e, part, ty));
    }
    (padded, values)
}

fn round_up(size: i64, multiple: i64) -> Option<i64> {
    size.checked_add(multiple - 1).map(|it| it / multiple * multiple)
}

/// Pads chosen loops of an operation on tensors to static bounds of their sizes.
pub fn pad<'c>(operation: Structured, padding: &Padding<'c>, ir: &mut Arena<'c>) -> Result<Padded> {
    let tiler = Tiler::of(*operation, ir)?;
    check(operation.is_on_tensors(ir), operation, ir, "does not work on tensors")?;
    check(
        padding.loops.iter().all(|&(_, multiple)| multiple > 0),
        operation,
        ir,
        "can only be padded to positive multiples",
    )?;
    let (mut operands, maps) = (operation.operands(ir).to_vec(), operation.indexing_maps(ir));
    // Every operand must agree on the padded size of a loop, so each loop takes the least bound that any operand gives.
    let mut lengths: Vec<Option<(Option<i64>, i64)>> = vec![None; operation.iterator_types(ir).len()];
    for &(axis, multiple) in &padding.loops {
        check(axis < lengths.len(), operation, ir, "lacks a loop that is to be padded")?;
        let mut bounds = Vec::new();
        for (&operand, map) in operands.iter().zip(&maps) {
            for (position, index) in map.results().iter().enumerate().filter(|(_, index)| index.uses_dimension(axis)) {
                check(
                    index.as_dimension().is_some(),
                    operation,
                    ir,
                    "computes an index from a loop that is to be padded",
                )?;
                bounds.extend(indices::size_bound(operand, position, ir));
            }
        }
        let is_dynamic = padding.keeps_sizes_dynamic && operation.static_loop_ranges(ir)[axis] == DYNAMIC;
        let bound = bounds.into_iter().min().and_then(|bound| round_up(bound, multiple)).filter(|_| !is_dynamic);
        check(bound.is_some() || is_dynamic, operation, ir, "has a loop whose size has no known bound")?;
        lengths[axis] = Some((bound, multiple));
    }
    let mut plans = Vec::new();
    for (position, map) in maps.iter().enumerate().filter(|&(position, _)| operands[position].ty(ir).is_tensor()) {
        let wanted: Vec<_> = map.results().iter().map(|index| lengths[index.as_dimension()?]).collect();
        let is_forced = padding.forced.get(position) == Some(&true);
        let mut present = wanted.iter().zip(build::shape(operands[position], ir));
        if is_forced || present.any(|(wanted, &size)| wanted.is_some_and(|(bound, _)| bound != Some(size))) {
            plans.push((position, wanted, is_forced, filler_of(operation, position, &padding.fillers, ir)?));
        }
    }

    let e = &mut Emitter::before(ir, operation);
    let mut pads = Vec::new();
    for (position, wanted, is_forced, filler) in plans {
        let operand = operands[position];
        let mut size = |(axis, wanted): (usize, Option<(Option<i64>, i64)>)| match wanted? {
            (Some(bound), _) => Some(Static(bound)),
            (None, multiple) => {
                let present = indices::size(e, operand, axis);
                Some(apply(e, s(0).ceil_div(multiple) * multiple, &[], &[present]))
            }
        };
        let sizes: Vec<_> = wanted.into_iter().enumerate().map(&mut size).collect();
        let pad = pad_to(e, operand, &sizes, filler);
        if is_forced {
            let unit = Attribute::unit(e.context());
            pad.set_attribute(e, "nofold", unit);
        }
        operands[position] = build::result(pad, e);
        pads.push(pad);
    }
    let (padded, mut values) = compute_padded(e, tiler, &operands);
    let mut copies = Vec::new();
    for (value, output) in values.iter_mut().zip(operation.outputs(e).to_vec()) {
        let ty = output.ty(e);
        let copy = match padding.copy_back {
            CopyBack::Materialize => {
                build::create(e, MaterializeInDestinationOperation::definition(), &[&[*value], &[output]], &[ty], &[])
            }
            CopyBack::Copy => build::copy(e, *value, output)?,
            CopyBack::None => continue,
        };
        *value = build::result(copy, e);
        copies.push(copy);
    }
    operation.replace_with(ir, &values);
    Ok(Padded { operation: padded, pads, copies })
}

/// Pads each loop whose entry is not zero to that size, or with `to_multiples` to a multiple of it.
pub fn pad_loops<'c>(
    operation: Structured,
    sizes: &[Mixed],
    to_multiples: bool,
    fillers: &[Filler<'c>],
    ir: &mut Arena<'c>,
) -> Result<Padded> {
    let tiler = Tiler::of(*operation, ir)?;
    check(operation.is_on_tensors(ir), operation, ir, "does not work on tensors")?;
    let ranges = operation.static_loop_ranges(ir);
    check(sizes.len() <= ranges.len(), operation, ir, "has fewer loops than there are sizes")?;
    let axes: Vec<usize> = (0..sizes.len()).filter(|&axis| sizes[axis].constant(ir) != Some(0)).collect();
    for &axis in &axes {
        tiler.check_cut(axis, ir)?;
        let least = if to_multiples { 1 } else { ranges[axis].max(1) };
        check(
            sizes[axis].constant(ir).is_none_or(|size| size >= least),
            operation,
            ir,
            "would be padded by a negative amount",
        )?;
    }
    let (mut operands, maps) = (operation.operands(ir).to_vec(), operation.indexing_maps(ir));
    let is_padded = |index: &marlstone_ir::AffineExpr| axes.iter().any(|&axis| index.uses_dimension(axis));
    let positions = (0..operands.len()).filter(|&position| maps[position].results().iter().any(is_padded));
    let plans: Vec<_> = positions
        .map(|position| Ok((position, filler_of(operation, position, fillers, ir)?)))
        .collect::<Result<_>>()?;

    let e = &mut Emitter::before(ir, operation);
    let mut lengths = tiler.domain(e);
    for &axis in &axes {
        let bound = indices::upper_bound(lengths[axis], e).filter(|_| lengths[axis].constant(e).is_none());
        let takes_one_step = bound.zip(sizes[axis].constant(e)).is_some_and(|(bound, size)| bound <= size);
        lengths[axis] = if to_multiples && !takes_one_step {
            apply(e, s(0).ceil_div(s(1)) * s(1), &[], &[lengths[axis], sizes[axis]])
        } else {
            sizes[axis]
        };
    }
    let lasts: Vec<_> = (0..lengths.len()).map(|axis| d(axis) - 1).collect();
    let mut pads = Vec::new();
    for (position, filler) in plans {
        let operand = operands[position];
        let mut wanted = Vec::new();
        for (axis, index) in maps[position].results().iter().enumerate() {
            let size = is_padded(index).then(|| apply(e, index.replace_variables(&lasts, &[]) + 1, &lengths, &[]));
            // An operand may be longer than the loops reach.
            wanted.push(size.filter(|size| size.constant(e).is_none_or(|size| size >= build::shape(operand, e)[axis])));
        }
        let pad = pad_to(e, operand, &wanted, filler);
        operands[position] = build::result(pad, e);
        pads.push(pad);
    }
    let (padded, values) = compute_padded(e, tiler, &operands);
    operation.replace_with(ir, &values);
    Ok(Padded { operation: padded, pads, copies: Vec::new() })
}
