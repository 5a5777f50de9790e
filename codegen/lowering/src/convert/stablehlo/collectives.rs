//! Operations between devices, where there is just one.

use marlstone_ir::{Operation, Result, Value, ensure_supported};
use marlstone_stablehlo::{CollectivePermuteOperation, shapes::have_compatible_shapes};

use super::{reductions::converted, scalars};
use crate::Emitter;

pub(super) fn own_number(e: &mut Emitter, operation: Operation) -> Value {
    let zero = scalars::number(e, 0, e.element_of(operation.results(e)[0]));
    e.filled(&[], zero)
}

/// A device that nothing is sent to gets zeros.
pub(super) fn permute(e: &mut Emitter, permute: CollectivePermuteOperation) -> Value {
    let operand = permute.operand(e);
    let devices: Vec<i64> = permute.source_target_pairs(e).i64s().into_iter().flatten().collect();
    if devices.chunks(2).any(|pair| pair == [0, 0]) {
        return operand;
    }
    let sizes = e.sizes(operand);
    let zero = scalars::number(e, 0, e.element_of(operand));
    e.filled(&sizes, zero)
}

/// Gathering, reducing or exchanging among one gives back what was put in.
pub(super) fn alone(e: &mut Emitter, operation: Operation) -> Result<Vec<Value>> {
    let mut results = Vec::new();
    for (operand, result) in operation.operands(e).to_vec().into_iter().zip(operation.results(e).to_vec()) {
        let (from, to) = (operand.ty(e), result.ty(e));
        ensure_supported!(have_compatible_shapes(from, to), "needs several devices to make {to} from {from}");
        results.push(converted(e, operand, to.element_type_or_self()));
    }
    Ok(results)
}
