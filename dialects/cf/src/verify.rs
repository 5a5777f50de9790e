//! What the declarations cannot say.

use marlstone_ir::{Arena, Result, ensure};

use crate::{CondBranchOperation, SwitchOperation};

pub(crate) fn weights(branch: CondBranchOperation, ir: &Arena) -> Result<()> {
    marlstone_support::verify_branch_weights(branch.branch_weights(ir).unwrap_or_default(), 2)
}

pub(crate) fn switch(switch: SwitchOperation, ir: &Arena) -> Result<()> {
    let (segments, block_count) = (switch.case_operand_segments(ir), switch.case_destinations(ir).len());
    let (listed, present) =
        (segments.iter().map(|&count| count as usize).sum::<usize>(), switch.case_operands(ir).len());
    ensure!(listed == present, "has {present} case operands, but `case_operand_segments` adds up to {listed}");
    ensure!(segments.len() >= block_count, "needs an entry of `case_operand_segments` for each of {block_count} cases");
    let values = switch.case_values(ir);
    let value_count = values.map_or(0, |values| values.len());
    ensure!(value_count == block_count, "has {value_count} case values for {block_count} blocks");
    if let Some(values) = values {
        let (flag, case) = (switch.flag(ir).ty(ir), values.element_type());
        ensure!(flag == case, "compares {flag} with cases of type {case}");
    }
    Ok(())
}
