//! The operations that only move elements.

use marlstone_ir::{
    AffineMap, Operation, RankedTensorType, Result, Type, Value, definition::AttributeKind, kinds::I32Array,
};
use marlstone_linalg::IteratorType;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_tensor as tensor;
use marlstone_tosa::TosaDialectOperation as Tosa;

use super::{axis_of, constant_shape, divide, element_of, filled, only_element, scalars, subtract};
use crate::{Emitter, SliceSpec, build::split};

pub(super) fn rearrange(e: &mut Emitter, operation: Tosa) -> Result<Value> {
    let generic = Operation::from(operation);
    let (operands, axis) = (generic.operands(e).to_vec(), axis_of(e, generic));
    let (input, mut sizes) = (operands[0], e.sizes(operands[0]));
    Ok(match operation {
        Tosa::Concat(_) => {
            let ty = generic.results(e)[0].ty(e);
            tensor::ConcatOperation::builder(e.location)
                .inputs(&operands)
                .dim(axis as i64)
                .result(ty)
                .build(e)
                .result(e)
        }
        Tosa::Pad(_) => {
            let (padding, element) = (constant_shape(e, operands[1])?, only_element(e, operands[2]));
            let element = e.relabel(element, element_of(e, input));
            padded(e, input, &padding, element)
        }
        Tosa::Reshape(_) => {
            let (shape, count) = (constant_shape(e, operands[1])?, product(e, &sizes));
            let rest = Static(shape.iter().filter(|&&size| size >= 0).product());
            let sizes: Vec<Mixed> =
                shape.iter().map(|&size| if size >= 0 { Static(size) } else { divide(e, count, rest) }).collect();
            reshaped(e, input, &sizes)
        }
        Tosa::Slice(_) => {
            let starts: Vec<Mixed> = constant_shape(e, operands[1])?.into_iter().map(Static).collect();
            for ((size, wanted), &start) in sizes.iter_mut().zip(constant_shape(e, operands[2])?).zip(&starts) {
                *size = if wanted >= 0 { Static(wanted) } else { subtract(e, *size, start) };
            }
            extract(e, input, SliceSpec::contiguous(starts, sizes))
        }
        Tosa::Transpose(_) => {
            let order = generic.attribute(e, "perms").and_then(I32Array::decode).unwrap_or_default();
            let order: Vec<usize> = order.iter().map(|&axis| axis as usize).collect();
            let source = (0..order.len()).flat_map(|axis| order.iter().position(|&it| it == axis));
            copied(
                e,
                input,
                AffineMap::projection(order.len(), source),
                &order.iter().map(|&axis| sizes[axis]).collect::<Vec<_>>(),
            )
        }
        Tosa::Tile(_) => {
            let counts = constant_shape(e, operands[1])?.into_iter().map(Static);
            let apart: Vec<Mixed> = counts.zip(&sizes).flat_map(|(count, &size)| [count, size]).collect();
            let copies = copied(e, input, AffineMap::projection(apart.len(), (1..apart.len()).step_by(2)), &apart);
            let sizes: Vec<Mixed> = apart.chunks(2).map(|pair| product(e, pair)).collect();
            reshaped(e, copies, &sizes)
        }
        Tosa::Reverse(_) if sizes.is_empty() => input,
        Tosa::Reverse(_) => {
            let (last, output) = (subtract(e, sizes[axis], Static(1)), e.empty(&sizes, element_of(e, input)));
            e.tabulate(output, |e, indices| {
                let (mirrored, mut indices) = (subtract(e, last, Dynamic(indices[axis])), indices.to_vec());
                indices[axis] = e.value(mirrored);
                e.load(input, &indices)
            })
        }
        Tosa::Gather(_) => {
            sizes[1] = e.size(operands[1], 1);
            let output = e.empty(&sizes, element_of(e, input));
            e.tabulate(output, |e, at| {
                let row = row_at(e, operands[1], at[0], at[1]);
                e.load(input, &[at[0], row, at[2]])
            })
        }
        _ => scatter(e, input, operands[1], operands[2]),
    })
}

fn row_at(e: &mut Emitter, indices: Value, batch: Value, position: Value) -> Value {
    let row = e.load(indices, &[batch, position]);
    scalars::resize(e, row, Type::index(e.context()), true)
}

fn scatter(e: &mut Emitter, values: Value, indices: Value, rows: Value) -> Value {
    let sizes = e.sizes(rows);
    let row = |batch, position| {
        SliceSpec::contiguous(vec![Dynamic(batch), Dynamic(position), Static(0)], vec![Static(1), Static(1), sizes[2]])
    };
    e.for_loop([Static(0), sizes[0], Static(1)], &[values], |e, batch, values| {
        e.for_loop([Static(0), sizes[1], Static(1)], values, |e, position, values| {
            let (source, target) = (extract(e, rows, row(batch, position)), row_at(e, indices, batch, position));
            vec![e.insert_slice(source, values[0], &row(batch, target))]
        })
    })[0]
}

fn product(e: &mut Emitter, sizes: &[Mixed]) -> Mixed {
    sizes.iter().fold(Static(1), |product, &size| e.multiply(product, size))
}

fn tensor_type<'c>(e: &Emitter<'_, 'c>, sizes: &[Mixed], like: Value) -> Type<'c> {
    RankedTensorType::new(&split(sizes).0, element_of(e, like), None).into()
}

fn extract(e: &mut Emitter, input: Value, slice: SliceSpec) -> Value {
    let ty = tensor_type(e, &slice.0[1], input);
    e.sliced(tensor::ExtractSliceOperation::definition(), &[input], &slice, ty)
}

/// A tensor of these sizes whose elements come from where a map points.
fn copied(e: &mut Emitter, input: Value, source: AffineMap, sizes: &[Mixed]) -> Value {
    let (output, maps) = (e.empty(sizes, element_of(e, input)), vec![source, AffineMap::identity(sizes.len())]);
    e.generic([&[input], &[output]], maps, vec![IteratorType::Parallel; sizes.len()], |_, it| vec![it[0]]).results(e)[0]
}

/// `padding` has the amounts before and after each dimension, in turn.
pub(super) fn padded(e: &mut Emitter, input: Value, padding: &[i64], element: Value) -> Value {
    if padding.iter().all(|&amount| amount == 0) {
        return input;
    }
    let inner = e.sizes(input);
    let sizes: Vec<Mixed> =
        inner.iter().zip(padding.chunks(2)).map(|(&size, ends)| e.add(size, Static(ends[0] + ends[1]))).collect();
    let whole = filled(e, &sizes, element);
    e.insert_slice(
        input,
        whole,
        &SliceSpec::contiguous(padding.iter().step_by(2).copied().map(Static).collect(), inner),
    )
}

/// The same elements in another shape, by way of one dimension.
pub(super) fn reshaped(e: &mut Emitter, mut value: Value, sizes: &[Mixed]) -> Value {
    let all = |rank: usize| if rank == 0 { Vec::new() } else { vec![(0..rank as i64).collect::<Vec<_>>()] };
    let expand = |e: &mut Emitter, source, groups, sizes: &[Mixed]| {
        let ((shape, dynamic), ty) = (split(sizes), tensor_type(e, sizes, source));
        let builder =
            tensor::ExpandShapeOperation::builder(e.location).src(source).reassociation(groups).output_shape(&dynamic);
        let shape = marlstone_ir::DenseArrayAttribute::i64s(e.context(), &shape).as_i64s().unwrap_or_default();
        builder.static_output_shape(shape).result(ty).build(e).result(e)
    };
    let collapse = |e: &mut Emitter, source, groups, sizes: &[Mixed]| {
        let ty = tensor_type(e, sizes, source);
        tensor::CollapseShapeOperation::builder(e.location)
            .src(source)
            .reassociation(groups)
            .result(ty)
            .build(e)
            .result(e)
    };
    let own = e.sizes(value);
    let (own_count, count) = (product(e, &own), product(e, sizes));
    value = match own.len() {
        0 => expand(e, value, all(0), &[Static(1)]),
        1 => value,
        rank => collapse(e, value, all(rank), &[own_count]),
    };
    value = super::cast_to(e, value, tensor_type(e, &[count], value));
    match sizes.len() {
        0 => collapse(e, value, all(0), &[]),
        1 => value,
        rank => expand(e, value, all(rank), sizes),
    }
}
