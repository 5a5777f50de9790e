//! Making the destination of a result explicit, or choosing a better one.

use marlstone_ir::analysis::Dominance;
use marlstone_ir::rewrite::{Matched, Rewriter, require};
use marlstone_ir::{Arena, Attribute, Mapping, Operation, Result, Value};
use marlstone_linalg::{AddOperation, FillOperation, Structured};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::editing::{ListField, indices_at};
use marlstone_support::{Interval, Mixed};
use marlstone_tensor::{self as tensor, ExtractSliceOperation, PadOperation};

use super::roles::contraction_body;
use super::tile::padded_sizes;
use crate::build::{self, check, refuse};
use crate::indices;

/// Fills a destination with what the body of a pad or generate yields at each index.
pub(super) fn fill_from_body(e: &mut Emitter, operation: Operation, destination: Value) -> Result<Operation> {
    if let Some(mut filler) = operation.cast(e).and_then(|pad| tensor::constant_padding(pad, e)) {
        if let Some(constant) = filler.defining_operation(e).filter(|&it| operation.contains(e, it)) {
            filler = build::result(e.insert_clone(constant, &mut Mapping::new()), e);
        }
        return build::fill(e, filler, destination);
    }
    let (block, rank) = (build::body(operation, e), build::shape(destination, e).len());
    let (maps, iterators) =
        (vec![marlstone_ir::AffineMap::identity(rank)], vec![marlstone_linalg::IteratorType::Parallel; rank]);
    Ok(e.generic([&[], &[destination]], maps, iterators, |e, _| {
        let counters: Vec<Value> = (0..rank).map(|axis| e.loop_index(axis)).collect();
        e.inline_copy(block, &counters)
    }))
}

/// Where the source of a pad lies in its result.
pub(super) fn padded_source(e: &mut Emitter, pad: PadOperation) -> Vec<Interval> {
    let (source, lows) = (pad.source(e), ListField("low", "static_low").get(*pad, e));
    lows.into_iter().zip(indices::sizes(e, source)).map(|(offset, size)| Interval { offset, size }).collect()
}

/// Rewrites a `tensor.from_elements`, `tensor.generate` or `tensor.pad` as operations that fill an empty tensor.
/// Gives the last of them.
pub fn rewrite_in_destination_style(operation: Operation, ir: &mut Arena) -> Result<Operation> {
    let makes_tensor = matches!(operation.name(ir), "tensor.from_elements" | "tensor.generate" | "tensor.pad");
    check(makes_tensor, operation, ir, "has no form with a destination")?;
    let e = &mut Emitter::before(ir, operation);
    let (operands, ty) = (operation.operands(e).to_vec(), build::result(operation, e).ty(e));
    let value = if let Some(pad) = operation.cast::<PadOperation>(e) {
        let sizes = padded_sizes(e, pad);
        let empty = e.empty(&sizes, ty.element_type_or_self());
        let amounts =
            [ListField("low", "static_low"), ListField("high", "static_high")].map(|list| list.resolved(operation, e));
        let written = if amounts.iter().flatten().all(|&amount| amount == Mixed::Static(0)) {
            let dynamic_sizes = marlstone_support::editing::dynamics(&sizes);
            let empty_type = empty.ty(e);
            let storage = build::create(
                e,
                marlstone_bufferization::AllocTensorOperation::definition(),
                &[&dynamic_sizes],
                &[empty_type],
                &[],
            );
            let storage = build::result(storage, e);
            build::result(build::copy(e, operands[0], storage)?, e)
        } else {
            let filled = build::result(fill_from_body(e, operation, empty)?, e);
            let part = padded_source(e, pad);
            e.insert_slice(operands[0], filled, &SliceSpec::of_intervals(&part))
        };
        build::cast(e, written, ty)
    } else if operation.is::<tensor::GenerateOperation>(e) {
        let empty = e.empty_of(ty, &operands);
        build::result(fill_from_body(e, operation, empty)?, e)
    } else {
        let mut value = e.empty_of(ty, &[]);
        for (position, &element) in operands.iter().enumerate() {
            let at: Vec<Value> =
                indices_at(position, ty.shape().unwrap_or_default()).into_iter().map(|it| e.index(it)).collect();
            value = e.insert_element(element, value, &at);
        }
        value
    };
    operation.replace_with(ir, &[value]);
    Ok(value.defining_operation(ir).expect("it was just made"))
}

/// Has a `linalg.copy` write the source of an insertion into its place. Gives the copy, which may have been there.
pub fn copy_into_slice(insertion: Operation, ir: &mut Arena) -> Result<Operation> {
    let anchor = match insertion.name(ir) {
        "tensor.insert_slice" => insertion,
        "tensor.parallel_insert_slice" => insertion.parent_operation(ir).unwrap_or(insertion),
        _ => return refuse(insertion, ir, "inserts no slice"),
    };
    let (source, whole) = (insertion.operands(ir)[0], insertion.operands(ir)[1]);
    if let Some(copy) = source.defined_by::<marlstone_linalg::CopyOperation>(ir) {
        return Ok(*copy);
    }
    let e = &mut Emitter::before(ir, anchor);
    let (slice, ty) = (SliceSpec::of(insertion, e), source.ty(e));
    let part = e.sliced(ExtractSliceOperation::definition(), &[whole], &slice, ty);
    let copy = build::copy(e, source, part)?;
    let copied = build::result(copy, ir);
    insertion.set_operand(ir, 0, copied);
    Ok(copy)
}

fn is_all_zero(value: Value, ir: &Arena) -> bool {
    let is_zero = |value: Value| value.is_zero(ir) || value.constant_float(ir).is_some_and(|it| it.is_zero());
    is_zero(value) || value.defined_by::<FillOperation>(ir).is_some_and(|fill| is_zero(fill.operands(ir)[0]))
}

/// `contraction(into zero) + x` is `contraction(into x)`. On floats, this changes the order of the sum.
pub(crate) fn fold_add_into_destination(add: AddOperation, rewriter: &mut Rewriter) -> Matched {
    let inputs = add.operands(rewriter)[..2].to_vec();
    require(add.results(rewriter).len() == 1)?;
    let (contraction, other) =
        [(inputs[0], inputs[1]), (inputs[1], inputs[0])].into_iter().find_map(|(product, other)| {
            let contraction = Structured::of(product.defining_operation(rewriter)?, rewriter)?;
            let [_, sum] = contraction_body(contraction, rewriter)?;
            let old = *contraction.body(rewriter).arguments(rewriter).last()?;
            let is_plain_sum = matches!(sum.name(rewriter), "arith.addf" | "arith.addi")
                && sum.operands(rewriter).contains(&old)
                && sum.results(rewriter) == contraction.yielded_values(rewriter);
            let is_ordered =
                contraction.indexing_maps(rewriter)[2].dimension_positions().is_some_and(|axes| axes.is_sorted());
            let is_free =
                product.single_use(rewriter).is_some() && is_all_zero(contraction.outputs(rewriter)[0], rewriter);
            let has_one_type =
                [other, build::result(*add, rewriter)].iter().all(|it| it.ty(rewriter) == product.ty(rewriter));
            let is_earlier = Dominance::new().value_dominates(rewriter, other, *contraction);
            (is_plain_sum && is_ordered && is_free && has_one_type && is_earlier).then_some((contraction, other))
        })?;
    contraction.set_operand(rewriter, 2, other);
    let value = build::result(*contraction, rewriter);
    rewriter.replace(add, &[value])
}

/// Sets a unit attribute.
pub(super) fn mark(operation: Operation, name: &str, ir: &mut Arena) {
    let unit = Attribute::unit(ir.context());
    operation.set_attribute(ir, name, unit);
}

/// Turns a concatenation into insertions into an empty tensor.
pub(crate) fn decompose_concatenation(concat: tensor::ConcatOperation, rewriter: &mut Rewriter) -> Matched {
    let e = &mut Emitter::before(rewriter, concat);
    let (inputs, axis, ty) = (concat.inputs(e).to_vec(), concat.dim(e) as usize, build::result(*concat, e).ty(e));
    let mut parts: Vec<Vec<Interval>> =
        inputs.iter().map(|&input| build::from_zero(&indices::sizes(e, input))).collect();
    let mut sizes: Vec<Mixed> = parts[0].iter().map(|interval| interval.size).collect();
    for part in &mut parts[1..] {
        part[axis].offset = sizes[axis];
        sizes[axis] = indices::apply(e, indices::s(0) + indices::s(1), &[], &[sizes[axis], part[axis].size]);
    }
    let empty = e.empty(&sizes, ty.element_type_or_self());
    let joined = inputs
        .iter()
        .zip(&parts)
        .fold(empty, |whole, (&input, part)| e.insert_slice(input, whole, &SliceSpec::of_intervals(part)));
    let value = build::cast(e, joined, ty);
    rewriter.replace(concat, &[value])
}

/// Where an elementwise operation ignores an output, has one of its inputs be computed in that output, and not in an
/// empty tensor. The operation then updates that input in place.
pub fn reuse_ignored_outputs(root: Operation, ir: &mut Arena) {
    for operation in root.walk_post_order(ir).filter_map(|it| Structured::of(it, ir)).collect::<Vec<_>>() {
        if operation.is::<marlstone_linalg::GenericOperation>(ir)
            && operation.is_parallel(ir)
            && operation.is_on_tensors(ir)
        {
            (0..operation.inputs(ir).len()).for_each(|input| _ = reuse_ignored_output(operation, input, ir));
        }
    }
}

fn reuse_ignored_output(operation: Structured, input: usize, ir: &mut Arena) -> Matched {
    let (operands, maps) = (operation.operands(ir).to_vec(), operation.indexing_maps(ir));
    let mut origin = operands[input];
    while let Some(tied) = marlstone_support::DestinationStyle::tied_operand(origin, ir) {
        origin = tied.operation.operands(ir)[tied.index];
    }
    let empty = origin
        .defined_by::<tensor::EmptyOperation>(ir)
        .filter(|_| origin != operands[input] && origin.ty(ir).has_static_shape())?;
    let output = (operation.inputs(ir).len()..operands.len()).find(|&output| {
        let fits =
            maps[output] == maps[input] && maps[input].is_permutation() && operands[output].ty(ir) == origin.ty(ir);
        fits && !operation.reads_operand(ir, output) && Dominance::new().value_dominates(ir, operands[output], *empty)
    })?;
    origin.replace_all_uses_with(ir, operands[output]);
    operation.set_operand(ir, output, operands[input]);
    operation.set_operand(ir, input, origin);
    let elements = operation.body(ir).arguments(ir).to_vec();
    elements[input].replace_all_uses_with(ir, elements[output]);
    Some(())
}

/// A pack or unpack of an empty tensor is its destination, unless it pads.
pub(crate) fn fold_relayout_of_empty(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    require(matches!(operation.name(rewriter), "linalg.pack" | "linalg.unpack"))?;
    require(operation.name(rewriter) == "linalg.unpack" || operation.values_of(rewriter, "padding_value").is_empty())?;
    let operands = operation.operands(rewriter).to_vec();
    operands[0].defined_by::<tensor::EmptyOperation>(rewriter)?;
    rewriter.replace(operation, &[operands[1]])
}
