//! Rewrites the operations that make a tensor from nothing as updates of a `tensor.empty`.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{AffineMap, Arena, DYNAMIC, DenseElementsAttribute, Operation, RankedTensorType, Type, Value};
use marlstone_linalg::{self as linalg, IteratorType};
use marlstone_support::{Mixed, MixedList, shape_of};
use marlstone_tensor::{self as tensor, TensorDialectOperation};

use crate::{
    Emitter, SliceSpec,
    build::{collect, signless_type},
};

/// Rewrites `tensor.pad`, `generate`, `splat`, `concat`, `from_elements`, `gather`, `scatter`, `bitcast` and splat constants, and linalg's
/// `softmax`, `pack` and `unpack`, as `linalg.generic` and insertions. Fusion and bufferization know only those.
pub(crate) fn decompose_tensor_operations(root: Operation, ir: &mut Arena) {
    decompose_where(root, ir, |_, _| true);
}

pub(crate) fn decompose_where(root: Operation, ir: &mut Arena, is_chosen: impl Fn(Operation, &Arena) -> bool) {
    for operation in collect(root, ir, |operation| is_chosen(operation, ir).then_some(operation)) {
        let is_softmax = operation.is::<linalg::SoftmaxOperation>(ir);
        if !is_softmax && !operation.results(ir).first().is_some_and(|result| result.ty(ir).is::<RankedTensorType>()) {
            continue;
        }
        if let Some(replacement) = decompose(&mut Emitter::before(ir, operation), operation) {
            let count = operation.results(ir).len();
            operation.replace_with(ir, &[replacement][..count]);
        }
    }
}

fn decompose(e: &mut Emitter, operation: Operation) -> Option<Value> {
    if let Some(softmax) = operation.cast(e) {
        return Some(decompose_softmax(e, softmax));
    }
    let (ty, operands) = (operation.results(e)[0].ty(e), operation.operands(e).to_vec());
    if let Some(constant) = operation.cast::<arith::ConstantOperation>(e) {
        let element = constant.attribute(e, "value")?.cast::<DenseElementsAttribute>()?.splat_value();
        let element = element.filter(|element| {
            element.ty().is_some_and(|ty| ty.is_signless_integer() || ty.is_float() || ty.is_index())
        })?;
        let (element, output) = (e.constant(element), e.empty_of(ty, &[]));
        return Some(fill(e, element, output));
    }
    if let Some(mask) = operation.cast(e) {
        return unmask_write(e, mask);
    }
    if let Some(pack) = operation.cast(e) {
        return Some(decompose_pack(e, pack));
    }
    if let Some(unpack) = operation.cast(e) {
        return Some(decompose_unpack(e, unpack));
    }
    Some(match TensorDialectOperation::of(operation, e)? {
        TensorDialectOperation::Pad(pad) => decompose_pad(e, pad),
        TensorDialectOperation::Concat(concat) => decompose_concat(e, concat),
        TensorDialectOperation::Gather(gather) => decompose_gather(e, gather),
        TensorDialectOperation::Scatter(scatter) => decompose_scatter(e, scatter),
        TensorDialectOperation::Splat(_) => {
            let output = e.empty_of(ty, &operands[1..]);
            fill(e, operands[0], output)
        }
        TensorDialectOperation::Generate(generate) => {
            let (body, output) = (generate.body(e).entry_block(e)?, e.empty_of(ty, &operands));
            e.tabulate(output, |e, indices| e.inline_copy(body, indices)[0])
        }
        TensorDialectOperation::FromElements(_) => {
            let (shape, mut filled) = (ty.shape()?, e.empty_of(ty, &[]));
            for (element, position) in operands.into_iter().zip(0..) {
                let index = |axis: usize| e.index(position / shape[axis + 1..].iter().product::<i64>() % shape[axis]);
                let indices: Vec<Value> = (0..shape.len()).map(index).collect();
                filled = e.yielding::<tensor::InsertOperation>(&[&[element, filled], &indices[..]].concat(), ty);
            }
            filled
        }
        TensorDialectOperation::Bitcast(_) => {
            let (from, to) = (operands[0].ty(e), ty.element_type_or_self());
            from.shape()?;
            let sizes = e.sizes(operands[0]);
            let sizes = e.sizes_for(ty, &sizes);
            let output = e.empty(&sizes, to);
            e.pointwise(&operands, output, |e, elements| {
                let bits = e.relabel(elements[0], signless_type(from.element_type_or_self()));
                let bits = e.yielding::<arith::BitcastOperation>(&[bits], signless_type(to));
                e.relabel(bits, to)
            })
        }
        _ => return None,
    })
}

fn fill(e: &mut Emitter, element: Value, output: Value) -> Value {
    e.pointwise(&[element], output, |_, elements| elements[0])
}

fn decompose_pad(e: &mut Emitter, pad: tensor::PadOperation) -> Value {
    let source = pad.source(e);
    let low = list(pad.low_padding(e));
    let high = list(pad.high_padding(e));
    let mut sizes = e.sizes(source);
    for (axis, size) in sizes.iter_mut().enumerate() {
        let padding = e.add(low[axis], high[axis]);
        *size = e.add(*size, padding);
    }
    let output = checked_empty(e, pad.result(e).ty(e), &sizes);
    let body = pad.region(e).entry_block(e).expect("a verified pad has a body");
    let filled = if body.arguments(e).iter().any(|index| index.is_used(e)) {
        e.tabulate(output, |e, indices| e.inline_copy(body, indices)[0])
    } else {
        let element = e.inline_copy(body, &[])[0];
        fill(e, element, output)
    };
    insert_at(e, source, filled, low)
}

fn decompose_concat(e: &mut Emitter, concat: tensor::ConcatOperation) -> Value {
    let inputs = concat.inputs(e).to_vec();
    let axis = concat.dim(e) as usize;
    let mut sizes = e.sizes(inputs[0]);
    let mut starts = vec![Mixed::Static(0)];
    for &input in &inputs[1..] {
        starts.push(sizes[axis]);
        for (dimension, size) in e.sizes(input).into_iter().enumerate() {
            if dimension == axis {
                sizes[axis] = e.add(sizes[axis], size);
            } else {
                require_equal(e, sizes[dimension], size);
            }
        }
    }
    let mut joined = checked_empty(e, concat.result(e).ty(e), &sizes);
    for (input, start) in inputs.into_iter().zip(starts) {
        let mut offsets = vec![Mixed::Static(0); sizes.len()];
        offsets[axis] = start;
        joined = insert_at(e, input, joined, offsets);
    }
    joined
}

fn require_equal(e: &mut Emitter, one: Mixed, other: Mixed) {
    if one != other {
        let one = e.value(one);
        let other = e.value(other);
        let agree = e.compare(IntegerPredicate::Equal, one, other);
        e.assert(agree, "the sizes of the operands and the result do not agree");
    }
}

/// An empty tensor of type `ty`, which must have these sizes.
fn checked_empty<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>, sizes: &[Mixed]) -> Value {
    for (&fixed, &size) in ty.shape().unwrap_or_default().iter().zip(sizes) {
        if fixed != DYNAMIC {
            require_equal(e, Mixed::Static(fixed), size);
        }
    }
    let sizes = e.sizes_for(ty, sizes);
    e.empty(&sizes, ty.element_type_or_self())
}

/// Inserts a whole tensor into another.
fn insert_at(e: &mut Emitter, part: Value, whole: Value, mut offsets: Vec<Mixed>) -> Value {
    let sizes = e.sizes(part);
    if sizes.contains(&Mixed::Static(0)) {
        return whole;
    }
    // A static slice must lie inside, even if it turns out to be empty. A dynamic one is checked when the program runs.
    for ((offset, &size), &extent) in offsets.iter_mut().zip(&sizes).zip(shape_of(whole, e)) {
        let least_size = size.constant(e).unwrap_or(1);
        if let Mixed::Static(start) = *offset
            && (start < 0 || extent != DYNAMIC && start.saturating_add(least_size) > extent)
        {
            *offset = Mixed::Dynamic(e.index(start));
        }
    }
    e.insert_slice(part, whole, &SliceSpec::contiguous(offsets, sizes))
}

/// The indices into the whole tensor for an element of the gathered or scattered pieces.
fn indexed_place(e: &mut Emitter, whole: Value, indices: Value, axes: &[i64], at: &[Value]) -> Vec<Value> {
    let [rank, index_rank] = [whole, indices].map(|it| it.ty(e).shape().unwrap_or_default().len());
    let (batch, within) = at.split_at(index_rank - 1);
    let keeps_unit_dimensions = within.len() == rank;
    let mut within = within.iter().copied();
    let index = |axis: usize| {
        let Some(column) = axes.iter().position(|&it| it as usize == axis) else { return within.next() };
        _ = keeps_unit_dimensions.then(|| within.next());
        let column = e.index(column as i64);
        let index = e.load(indices, &[batch, &[column]].concat());
        Some(if index.ty(e).is_index() {
            index
        } else {
            e.yielding::<arith::IndexCastOperation>(&[index], column.ty(e))
        })
    };
    (0..rank).filter_map(index).collect()
}

fn decompose_gather(e: &mut Emitter, gather: tensor::GatherOperation) -> Value {
    let (source, indices, axes, ty) =
        (gather.source(e), gather.indices(e), gather.gather_dims(e), gather.result(e).ty(e));
    let (mut sizes, whole) = (e.sizes(indices), e.sizes(source));
    sizes.pop();
    let keeps_unit_dimensions = ty.shape().is_some_and(|shape| shape.len() == sizes.len() + whole.len());
    let size = |(size, axis)| {
        if axes.contains(&axis) { keeps_unit_dimensions.then_some(Mixed::Static(1)) } else { Some(size) }
    };
    sizes.extend(whole.into_iter().zip(0..).filter_map(size));
    let output = e.empty(&sizes, ty.element_type_or_self());
    e.tabulate(output, |e, at| {
        let place = indexed_place(e, source, indices, axes, at);
        e.load(source, &place)
    })
}

fn decompose_scatter(e: &mut Emitter, scatter: tensor::ScatterOperation) -> Value {
    fn nest(e: &mut Emitter, scatter: tensor::ScatterOperation, sizes: &[Mixed], at: &[Value], whole: Value) -> Value {
        let Some((&size, inner)) = sizes.split_first() else {
            let (element, place) = (
                e.load(scatter.source(e), at),
                indexed_place(e, whole, scatter.indices(e), scatter.scatter_dims(e), at),
            );
            return e.yielding::<tensor::InsertOperation>(&[&[element, whole], &place[..]].concat(), whole.ty(e));
        };
        e.for_loop([Mixed::Static(0), size, Mixed::Static(1)], &[whole], |e, counter, whole| {
            vec![nest(e, scatter, inner, &[at, &[counter]].concat(), whole[0])]
        })[0]
    }
    let sizes = e.sizes(scatter.source(e));
    nest(e, scatter, &sizes, &[], scatter.dest(e))
}

/// A `vector.transfer_write` can take its mask as an operand, and then needs no region around it.
fn unmask_write(e: &mut Emitter, mask: marlstone_vector::MaskOperation) -> Option<Value> {
    let write = mask.regions(e)[0].operations(e).next()?.cast::<marlstone_vector::TransferWriteOperation>(e)?;
    let lanes = mask.operands(e)[0];
    write.set_mask(e, Some(lanes));
    Some(e.insert(write).results(e)[0])
}

/// A softmax as `linalg.generic`s. It subtracts each row's greatest element first, so that no exponential overflows.
pub fn decompose_softmax(e: &mut Emitter, softmax: linalg::SoftmaxOperation) -> Value {
    let (input, output, axis) = (softmax.input(e), softmax.output(e), softmax.dimension(e) as usize);
    let mut sizes = e.sizes(input);
    let rank = sizes.len();
    sizes.remove(axis);
    let (whole, row) =
        (AffineMap::identity(rank), AffineMap::projection(rank, (0..rank).filter(|&other| other != axis)));
    let result = |e: &Emitter, generic: Operation, output| generic.results(e).first().copied().unwrap_or(output);
    let reduce = |e: &mut Emitter, source, start, combine: fn(&mut Emitter, &[Value]) -> Value| {
        let element = input.ty(e).element_type_or_self();
        let (start, rows) = (
            e.float(element, start),
            if output.ty(e).is_tensor() { e.empty(&sizes, element) } else { e.allocate(&sizes, element) },
        );
        let rows = fill(e, start, rows);
        let iterators =
            (0..rank).map(|other| if other == axis { IteratorType::Reduction } else { IteratorType::Parallel });
        let generic =
            e.generic([&[source], &[rows]], vec![whole.clone(), row.clone()], iterators.collect(), |e, it| {
                vec![combine(e, it)]
            });
        result(e, generic, rows)
    };
    let by_row = |e: &mut Emitter, inputs: [Value; 2], output, compute: fn(&mut Emitter, &[Value]) -> Value| {
        let maps = vec![whole.clone(), row.clone(), whole.clone()];
        let generic = e.generic([&inputs, &[output]], maps, vec![IteratorType::Parallel; rank], |e, it| {
            vec![compute(e, &it[..2])]
        });
        result(e, generic, output)
    };
    let greatest = reduce(e, input, f64::NEG_INFINITY, |e, it| e.apply::<arith::MaxNumFOperation>(it));
    let powers = by_row(e, [input, greatest], output, |e, it| {
        let difference = e.apply::<arith::SubFOperation>(it);
        e.apply::<marlstone_math::ExpOperation>(&[difference])
    });
    let total = reduce(e, powers, 0.0, |e, it| e.apply::<arith::AddFOperation>(it));
    by_row(e, [powers, total], powers, |e, it| e.apply::<arith::DivFOperation>(it))
}

/// For each outer dimension of the packed tensor, the dimension of the plain one that it counts.
fn outer_order(permutation: &[i64], rank: usize) -> Vec<usize> {
    if permutation.is_empty() { (0..rank).collect() } else { permutation.iter().map(|&axis| axis as usize).collect() }
}

fn tiles(e: &mut Emitter, axes: &[i64], sizes: Vec<Mixed>) -> Vec<(usize, Value)> {
    axes.iter().map(|&axis| axis as usize).zip(e.values(&sizes)).collect()
}

fn decompose_pack(e: &mut Emitter, pack: linalg::PackOperation) -> Value {
    let (source, padding, tile_sizes) = (pack.source(e), pack.padding_value(e), list(pack.tile_sizes(e)));
    let (sizes, tiles) = (e.sizes(source), tiles(e, pack.inner_dims_pos(e), tile_sizes));
    let order = outer_order(pack.outer_dims_perm(e), sizes.len());
    e.tabulate(pack.dest(e), |e, packed| {
        let mut plain = packed[..order.len()].to_vec();
        order.iter().zip(packed).for_each(|(&axis, &index)| plain[axis] = index);
        let mut is_inside = e.truth(true);
        for (&(axis, tile), &within) in tiles.iter().zip(&packed[order.len()..]) {
            let (start, size) = (e.apply::<arith::MulIOperation>(&[plain[axis], tile]), e.value(sizes[axis]));
            plain[axis] = e.apply::<arith::AddIOperation>(&[start, within]);
            let fits = e.compare(IntegerPredicate::SignedLess, plain[axis], size);
            is_inside = e.apply::<arith::AndIOperation>(&[is_inside, fits]);
        }
        match padding {
            Some(padding) => e.choose(is_inside, &[padding.ty(e)], |e, holds| {
                vec![if holds { e.load(source, &plain) } else { padding }]
            })[0],
            None => e.load(source, &plain),
        }
    })
}

fn decompose_unpack(e: &mut Emitter, unpack: linalg::UnpackOperation) -> Value {
    let (source, tile_sizes) = (unpack.source(e), list(unpack.tile_sizes(e)));
    let (tiles, permutation) = (tiles(e, unpack.inner_dims_pos(e), tile_sizes), unpack.outer_dims_perm(e));
    e.tabulate(unpack.dest(e), |e, plain| {
        let (mut outer, mut inner) = (plain.to_vec(), Vec::new());
        for &(axis, tile) in &tiles {
            outer[axis] = e.apply::<arith::DivUIOperation>(&[plain[axis], tile]);
            inner.push(e.apply::<arith::RemUIOperation>(&[plain[axis], tile]));
        }
        let indices: Vec<Value> =
            outer_order(permutation, plain.len()).into_iter().map(|axis| outer[axis]).chain(inner).collect();
        e.load(source, &indices)
    })
}

fn list(items: MixedList) -> Vec<Mixed> {
    items.iter().collect()
}
