//! Puts the IR in the form that the analysis assumes.

use marlstone_ir::{Arena, Operation, Use};
use marlstone_support::{Placement, SharedOutput, SharedOutputs, TensorAccess};

use super::access::{access_of, is_combining, placement_of};
use crate::{SliceSpec, build::collect, tidy::erase_unreachable_blocks};

pub(super) fn prepare(root: Operation, ir: &mut Arena) {
    // Both phases rely on meeting each definition before its uses.
    erase_unreachable_blocks(root, ir);
    for operation in collect(root, ir, |operation| operation.interface::<SharedOutputs>(ir).map(|_| operation)) {
        for shared in SharedOutputs::of(operation, ir) {
            confine_to_own_slices(shared, ir);
        }
    }
}

/// An iteration may touch only those slices of a shared tensor that it fills, since the others are being written. Any
/// other use takes the loop's operand, which has the same elements. The analysis then keeps the two apart.
pub fn confine_to_own_slices(shared: SharedOutput, ir: &mut Arena) {
    super::attach_interfaces(ir.context());
    let fills = |operand: Use, ir: &Arena| {
        is_combining(operand.operation, ir) && matches!(access_of(operand, ir), TensorAccess::Insert { .. })
    };
    let insertions = shared.argument.uses(ir).filter(|&operand| fills(operand, ir));
    let own_slices: Vec<SliceSpec> = insertions.map(|operand| SliceSpec::of(operand.operation, ir)).collect();
    let takes_own_slice = |operand: Use, ir: &Arena| {
        let slice = operand.operation.results(ir).first().and_then(|&result| placement_of(result, ir));
        slice == Some(Placement::Slice(operand.index)) && own_slices.contains(&SliceSpec::of(operand.operation, ir))
    };
    let initial = shared.initial.value(ir);
    shared.argument.replace_uses_if(ir, initial, |operand, ir| !fills(operand, ir) && !takes_own_slice(operand, ir));
}
