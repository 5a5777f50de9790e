//! The operations that only move elements.

use marlstone_ir::{AffineMap, Operation, Result, Type, Value, definition::AttributeKind, kinds::I32Array};
use marlstone_linalg::IteratorType;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_tensor as tensor;
use marlstone_tosa::TosaDialectOperation as Tosa;

use super::{axis_of, constant_shape, only_element, scalars};
use crate::{Emitter, SliceSpec, build::Padding};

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
            let element = e.relabel(element, e.element_of(input));
            padded(e, input, &padding, element)
        }
        Tosa::Reshape(_) => {
            let (shape, count) = (constant_shape(e, operands[1])?, e.product(&sizes));
            let rest = Static(shape.iter().filter(|&&size| size >= 0).product());
            let sizes: Vec<Mixed> =
                shape.iter().map(|&size| if size >= 0 { Static(size) } else { e.divide(count, rest) }).collect();
            e.reshape_to(input, &sizes)
        }
        Tosa::Slice(_) => {
            let starts: Vec<Mixed> = constant_shape(e, operands[1])?.into_iter().map(Static).collect();
            for ((size, wanted), &start) in sizes.iter_mut().zip(constant_shape(e, operands[2])?).zip(&starts) {
                *size = if wanted >= 0 { Static(wanted) } else { e.subtract(*size, start) };
            }
            e.extract_slice(input, &SliceSpec::contiguous(starts, sizes))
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
            let sizes: Vec<Mixed> = apart.chunks(2).map(|pair| e.product(pair)).collect();
            e.reshape_to(copies, &sizes)
        }
        Tosa::Reverse(_) if sizes.is_empty() => input,
        Tosa::Reverse(_) => {
            let (last, output) = (e.subtract(sizes[axis], Static(1)), e.empty(&sizes, e.element_of(input)));
            e.tabulate(output, |e, indices| {
                let (mirrored, mut indices) = (e.subtract(last, Dynamic(indices[axis])), indices.to_vec());
                indices[axis] = e.value(mirrored);
                e.load(input, &indices)
            })
        }
        Tosa::Gather(_) => {
            sizes[1] = e.size(operands[1], 1);
            let output = e.empty(&sizes, e.element_of(input));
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
            let (source, target) = (e.extract_slice(rows, &row(batch, position)), row_at(e, indices, batch, position));
            vec![e.insert_slice(source, values[0], &row(batch, target))]
        })
    })[0]
}

/// A tensor of these sizes whose elements come from where a map points.
pub(super) fn copied(e: &mut Emitter, input: Value, source: AffineMap, sizes: &[Mixed]) -> Value {
    let (output, maps) = (e.empty(sizes, e.element_of(input)), vec![source, AffineMap::identity(sizes.len())]);
    e.generic([&[input], &[output]], maps, vec![IteratorType::Parallel; sizes.len()], |_, it| vec![it[0]]).results(e)[0]
}

/// `padding` has the amounts before and after each dimension, in turn.
pub(super) fn padded(e: &mut Emitter, input: Value, padding: &[i64], element: Value) -> Value {
    let edges = |ends: &[i64]| Padding { low: Static(ends[0]), high: Static(ends[1]), ..Padding::NONE };
    e.pad(input, element, &padding.chunks(2).map(edges).collect::<Vec<_>>())
}
