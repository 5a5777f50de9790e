//! Keeping a part of a tensor apart from the whole while a loop updates only that part.

use marlstone_ir::{Arena, InsertionPoint, Operation, Value};
use marlstone_lowering::SliceSpec;
use marlstone_scf::ForOperation;
use marlstone_vector::Transfer;

use super::vectors::carry;
use crate::build;

/// Whether the second operation writes exactly what the first reads.
fn are_pair(read: Operation, write: Operation, ir: &Arena) -> bool {
    let is_same_part = match (read.name(ir), write.name(ir)) {
        ("tensor.extract_slice", "tensor.insert_slice") => SliceSpec::of(read, ir).0 == SliceSpec::of(write, ir).0,
        ("vector.transfer_read", "vector.transfer_write") => {
            Transfer::of(read, ir).zip(Transfer::of(write, ir)).is_some_and(|(read, write)| {
                let is_whole = |it: &Transfer| it.mask.is_none() && !it.in_bounds.contains(&false);
                is_whole(&read)
                    && is_whole(&write)
                    && (read.indices, read.permutation_map) == (write.indices, write.permutation_map)
            })
        }
        _ => false,
    };
    is_same_part && build::result(read, ir).ty(ir) == write.operands(ir)[0].ty(ir)
}

/// The read and the write that are all that a loop does with one of its carried values.
fn pair_of(around: Operation, position: usize, ir: &Arena) -> Option<[Operation; 2]> {
    let block = build::body(around, ir);
    let (carried, yielded) = (block.arguments(ir)[position + 1], block.terminator(ir)?.operands(ir)[position]);
    let write = yielded
        .defining_operation(ir)
        .filter(|it| yielded.single_use(ir).is_some() && it.operands(ir).get(1) == Some(&carried))?;
    let read = carried.users(ir).find(|&user| user != write).filter(|_| carried.uses(ir).count() == 2)?;
    let is_invariant = |values: &[Value]| values.iter().all(|&it| !build::is_inside(it, around, ir));
    let are_direct = [read, write].iter().all(|it| it.parent_block(ir) == Some(block));
    (are_direct && are_pair(read, write, ir) && is_invariant(&read.operands(ir)[1..])).then_some([read, write])
}

/// Where each iteration reads a part of a carried tensor and writes that part back, the loop carries the part instead.
/// Gives the loop, which is a new one if anything was hoisted.
pub fn hoist_subsets(original: ForOperation, ir: &mut Arena) -> Operation {
    let (mut around, mut position) = (*original, 0);
    while position < around.results(ir).len() {
        if let Some([read, write]) = pair_of(around, position, ir) {
            let (initial, part, updated) =
                (around.operands(ir)[3 + position], build::result(read, ir), write.operands(ir)[0]);
            let (written, carried) = (build::result(write, ir), write.operands(ir)[1]);
            written.replace_all_uses_with(ir, carried);
            read.set_operand(ir, 0, initial);
            read.move_to(ir, InsertionPoint::Before(around));
            write.set_operand(ir, 1, initial);
            write.move_to(ir, InsertionPoint::After(around));
            let last = carry(around, part, updated, ir);
            around = last.defining_operation(ir).expect("it is the loop's result");
            let whole = around.results(ir)[position];
            whole.replace_all_uses_with(ir, written);
            write.set_operand(ir, 0, last);
            write.set_operand(ir, 1, whole);
        }
        position += 1;
    }
    around
}
