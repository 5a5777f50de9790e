//! A vector as the list of its lanes, in row-major order. What a lane is, a value or a register, is up to the caller.

use marlstone_ir::{
    AffineMapAttribute, Arena, Operation, Value,
    definition::AttributeKind,
    kinds::{ArrayOf, I64, I64Array},
};
use marlstone_vector::VectorDialectOperation;

/// That of a vector, and nothing for a scalar.
pub fn shape_of<'c>(value: Value, ir: &Arena<'c>) -> &'c [i64] {
    value.ty(ir).shape().unwrap_or_default()
}

/// Every index into a shape, in row-major order.
pub fn indices(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> + '_ {
    let index_at = move |position: i64| {
        (0..shape.len()).map(|axis| position / shape[axis + 1..].iter().product::<i64>() % shape[axis]).collect()
    };
    (0..shape.iter().product()).map(index_at)
}

/// How many lanes come before the one at an index.
pub fn position(shape: &[i64], index: impl IntoIterator<Item = i64>) -> usize {
    shape.iter().zip(index).fold(0, |position, (&size, index)| position * size + index) as usize
}

/// An attribute that lists integers, densely or not.
pub fn integers(operation: Operation, ir: &Arena, name: &str) -> Vec<i64> {
    let decode =
        |attribute| I64Array::decode(attribute).map(<[_]>::to_vec).or_else(|| ArrayOf::<I64>::decode(attribute));
    operation.attribute(ir, name).and_then(decode).unwrap_or_default()
}

/// For each dimension of a transfer's vector, that of the memory which it runs along. With none it is broadcast.
pub fn transfer_axes(transfer: Operation, ir: &Arena) -> Vec<Option<usize>> {
    let map = transfer.attribute(ir, "permutation_map").and_then(|map| map.cast::<AffineMapAttribute>());
    map.iter().flat_map(|map| map.map().results()).map(|index| index.as_dimension()).collect()
}

/// The lane of a transfer's mask for an index. A mask has the memory's order of dimensions, without those that are broadcast.
pub fn mask_position(axes: &[Option<usize>], shape: &[i64], index: &[i64]) -> usize {
    let mut masked: Vec<usize> = (0..axes.len()).filter(|&axis| axes[axis].is_some()).collect();
    masked.sort_by_key(|&axis| axes[axis]);
    let shape: Vec<i64> = masked.iter().map(|&axis| shape[axis]).collect();
    position(&shape, masked.iter().map(|&axis| index[axis]))
}

/// The lanes of each result of an operation that only moves lanes, to places that its attributes fix. `operands` has those of
/// each operand.
pub fn rearranged<T: Copy>(operation: VectorDialectOperation, operands: &[Vec<T>], ir: &Arena) -> Option<Vec<Vec<T>>> {
    use VectorDialectOperation::*;
    let generic = Operation::from(operation);
    let source = operands.first()?;
    let from = shape_of(generic.operands(ir)[0], ir);
    let to = shape_of(*generic.results(ir).first()?, ir);
    let pick = |index_of: &dyn Fn(&[i64]) -> Vec<i64>| {
        indices(to).map(|index| source[position(from, index_of(&index))]).collect()
    };
    let list = |name| integers(generic, ir, name);
    Some(vec![match operation {
        ShapeCast(_) => source.clone(),
        FromElements(_) => operands.concat(),
        ToElements(_) => return Some(source.iter().map(|&lane| vec![lane]).collect()),
        Broadcast(_) => {
            pick(&|index| index[to.len() - from.len()..].iter().zip(from).map(|(index, size)| index % size).collect())
        }
        Transpose(_) => {
            let order = list("permutation");
            let axes = || (0..).take(to.len()).flat_map(|axis| order.iter().position(|&it| it == axis));
            pick(&|index| axes().map(|axis| index[axis]).collect())
        }
        ExtractStridedSlice(_) => {
            let offsets = list("offsets");
            pick(&|index| index.iter().enumerate().map(|(axis, it)| it + offsets.get(axis).unwrap_or(&0)).collect())
        }
        InsertStridedSlice(_) => {
            let mut whole = operands[1].clone();
            let offsets = list("offsets");
            for (index, &lane) in indices(from).zip(source) {
                let padded = std::iter::repeat_n(0, to.len() - from.len()).chain(index);
                whole[position(to, padded.zip(&offsets).map(|(index, offset)| index + offset))] = lane;
            }
            whole
        }
        Shuffle(_) => {
            let both = operands.concat();
            let row = to[1..].iter().product::<i64>() as usize;
            // A negative entry asks for poison, which any row is.
            list("mask").into_iter().flat_map(|entry| &both[entry.max(0) as usize * row..][..row]).copied().collect()
        }
        Interleave(_) => source.iter().zip(&operands[1]).flat_map(|(&even, &odd)| [even, odd]).collect(),
        Deinterleave(_) => {
            return Some([0, 1].map(|first| source[first..].iter().copied().step_by(2).collect()).into());
        }
        _ => return None,
    }])
}
