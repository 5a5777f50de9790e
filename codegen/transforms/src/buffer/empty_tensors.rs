//! Which buffer a `tensor.empty` is to have. Its elements have no values, so any tensor of its shape may stand for it.

use marlstone_bufferization::{AllocTensorOperation, MaterializeInDestinationOperation};
use marlstone_ir::{Arena, Dominance, Operation, Use, Value};
use marlstone_lowering::{Emitter, SliceSpec, build::collect};
use marlstone_support::DestinationStyle;
use marlstone_tensor::{EmptyOperation, ExtractSliceOperation, InsertSliceOperation, ParallelInsertSliceOperation};

/// Asks for a new buffer for each `tensor.empty`.
pub fn empty_tensors_to_allocations(root: Operation, ir: &mut Arena) {
    for empty in collect(root, ir, |it| it.cast::<EmptyOperation>(ir)) {
        let (sizes, ty) = (empty.dynamic_sizes(ir).to_vec(), empty.result(ir).ty(ir));
        let e = &mut Emitter::before(ir, empty);
        let allocation = AllocTensorOperation::builder(e.location).dynamic_sizes(&sizes).result(ty).build(e).result(e);
        empty.replace_with(ir, &[allocation]);
    }
}

/// Where a tensor starts as a `tensor.empty` and is then inserted into another, starts it as that part of the other.
pub fn eliminate_empty_tensors(root: Operation, ir: &mut Arena) {
    let is_insertion = |it: &Operation| {
        it.is::<InsertSliceOperation>(ir)
            || it.is::<ParallelInsertSliceOperation>(ir)
            || it.cast::<MaterializeInDestinationOperation>(ir).is_some_and(|it| it.dest(ir).ty(ir).is_tensor())
    };
    for insertion in collect(root, ir, |it| Some(it).filter(is_insertion)) {
        start_in_place(insertion, ir);
    }
}

/// The operand through which a chain of updates starts from a `tensor.empty`.
fn empty_start(mut tensor: Value, ir: &Arena) -> Option<(EmptyOperation, Use)> {
    loop {
        let destination = DestinationStyle::tied_operand(tensor, ir)?;
        tensor = destination.operation.operands(ir)[destination.index];
        if let Some(empty) = tensor.defined_by(ir) {
            return Some((empty, destination));
        }
    }
}

fn start_in_place(insertion: Operation, ir: &mut Arena) -> Option<()> {
    let operands = insertion.operands(ir).to_vec();
    let (empty, first_use) = empty_start(operands[0], ir)?;
    let mut dominance = Dominance::new();
    let mut is_ready = |place: &Operation| operands[1..].iter().all(|&it| dominance.value_dominates(ir, it, *place));
    let place = [*empty, first_use.operation].into_iter().find(&mut is_ready)?;
    let ty = empty.result(ir).ty(ir);
    let part = if insertion.is::<MaterializeInDestinationOperation>(ir) {
        Some(operands[1]).filter(|whole| whole.ty(ir) == ty)?
    } else {
        let slice = SliceSpec::of(insertion, ir);
        Emitter::before(ir, place).sliced(ExtractSliceOperation::definition(), &[operands[1]], &slice, ty)
    };
    first_use.operation.set_operand(ir, first_use.index, part);
    if !empty.is_used(ir) {
        empty.erase(ir);
    }
    Some(())
}
