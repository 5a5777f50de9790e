//! The vector dialect. A vector of several dimensions is an array of rows, and LLVM computes on one row at a time.

mod arithmetic;
mod lanes;
mod memory;
mod print;

use marlstone_ir::{Arena, Operation};
use marlstone_vector::VectorDialectOperation as Vector;

use super::Rules;
use crate::convert::scalarize::scalarize_where;

pub(super) fn add(rules: &mut Rules) {
    for add in [arithmetic::add, lanes::add, memory::add, print::add] {
        add(rules);
    }
}

/// Spells out, lane by lane, the operations that LLVM has nothing like.
pub(super) fn prepare(root: Operation, ir: &mut Arena) {
    crate::convert::vector::lower_masks(root, ir);
    scalarize_where(root, ir, |operation, ir| match Vector::of(operation, ir) {
        Some(Vector::Mask(_) | Vector::MultiReduction(_) | Vector::Scan(_)) => true,
        Some(Vector::Extract(_) | Vector::Insert(_)) => lanes::has_dynamic_row(operation, ir),
        _ => false,
    });
}
