//! The ways to transpose a matrix, and LLVM's matrix intrinsics.
//!
//! The intrinsics take a matrix as one row, column after column. The rows of a vector, one after another, are therefore
//! its transpose to them.

use marlstone_ir::{IntegerAttribute, OperationView, Type, Value, VectorType};
use marlstone_llvm as llvm;
use marlstone_vector::TransposeOperation;

use super::{
    Transposition,
    lanes::{Lane, rearrange},
};
use crate::{
    convert::llvm::{Llvm, Lowered, Rules},
    lanes::{integers, shape_of},
};

pub(super) fn add(rules: &mut Rules) {
    rules.add(transpose);
}

fn transpose(e: &mut Llvm, old: TransposeOperation, operands: &[Value]) -> Lowered {
    let style = e.options.transposition;
    if style == Transposition::ByLanes || integers(*old, e, "permutation") != [1, 0] {
        return rearrange(e, old, operands);
    }
    e.has_few_lanes()?;
    let &[rows, columns] = shape_of(old.operands(e)[0], e) else { return None };
    let result = old.results(e)[0];
    let mut lanes = e.lanes_of(operands[0]);
    if style == Transposition::Interleaving && [rows, columns] == [16, 16] {
        for _ in 0..4 {
            lanes = interleave_halves(e, &lanes, 16);
        }
        return Some(vec![e.with_lanes(result, &lanes)]);
    }
    let flat = e.row(&lanes);
    let transposed = if style == Transposition::Intrinsic {
        let sizes = [("rows", columns), ("columns", rows)];
        intrinsic::<llvm::MatrixTransposeOperation>(e, &[flat], rows * columns, &sizes)
    } else {
        let source_of = |lane: i64| Lane::InRow(flat, (lane % rows * columns + lane / rows) as i32);
        e.row(&(0..rows * columns).map(source_of).collect::<Vec<_>>())
    };
    let lanes = e.lanes_of(transposed);
    Some(vec![e.with_lanes(result, &lanes)])
}

/// A perfect shuffle, which rotates the bits of each lane's number by one. Each new row comes from two old ones.
fn interleave_halves(e: &mut Llvm, lanes: &[Lane], row_length: usize) -> Vec<Lane> {
    let (first, second) = lanes.split_at(lanes.len() / 2);
    let interleaved: Vec<Lane> = first.iter().zip(second).flat_map(|(&one, &other)| [one, other]).collect();
    let mut moved = Vec::new();
    for lanes in interleaved.chunks(row_length) {
        let row = e.row(lanes);
        moved.extend(e.lanes_of(row));
    }
    moved
}

/// The product of two matrices that are flattened by rows, flattened in the same way.
pub(super) fn multiply(e: &mut Llvm, [left, right]: [Value; 2], rows: i64, terms: i64, columns: i64) -> Value {
    let sizes = [("lhs_rows", columns), ("lhs_columns", terms), ("rhs_columns", rows)];
    intrinsic::<llvm::MatrixMultiplyOperation>(e, &[right, left], rows * columns, &sizes)
}

fn intrinsic<V: OperationView>(e: &mut Llvm, operands: &[Value], lanes: i64, sizes: &[(&str, i64)]) -> Value {
    let ty = *VectorType::new(&[lanes], operands[0].ty(e).element_type_or_self());
    let size_type = Type::integer(e.context(), 32);
    let sizes: Vec<_> = sizes.iter().map(|&(name, size)| (name, *IntegerAttribute::new(size_type, size))).collect();
    e.with::<V>(operands, &[ty], &sizes).results(e)[0]
}
