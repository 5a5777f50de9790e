//! The sdy dialect, which means nothing on one device.

use marlstone_ir::{Arena, Operation, Result, Value, ensure_supported};
use marlstone_sdy::{ManualComputationOperation, SdyDialectOperation as Sdy};

use crate::{Emitter, build::collect};

pub(super) fn remove(root: Operation, ir: &mut Arena) -> Result<()> {
    for source in collect(root, ir, |it| Sdy::of(it, ir).filter(|it| !matches!(it, Sdy::Return(_)))) {
        let operation = Operation::from(source);
        let results = match source {
            Sdy::ManualComputation(computation) => {
                inline(computation, ir).map_err(|error| operation.blame(ir, error))?
            }
            Sdy::ShardingConstraint(_) | Sdy::Reshard(_) => operation.operands(ir).to_vec(),
            _ => Vec::new(),
        };
        operation.replace_with(ir, &results);
    }
    Ok(())
}

/// The one device's part is the whole.
fn inline(computation: ManualComputationOperation, ir: &mut Arena) -> Result<Vec<Value>> {
    let body = computation.body(ir).entry_block(ir).expect("a verified region has a block");
    let returned = body.last_operation(ir).expect("a verified region has a terminator");
    let wholes = computation.operand_types(ir).chain(computation.result_types(ir));
    let parts = body.arguments(ir).iter().map(|argument| argument.ty(ir)).chain(returned.operand_types(ir));
    for (whole, part) in wholes.zip(parts) {
        ensure_supported!(
            whole == part,
            "needs several devices, each with {part} of {whole}. Export it for one device"
        );
    }
    let operands = computation.tensors(ir).to_vec();
    Ok(Emitter::before(ir, computation).inline_copy(body, &operands))
}
