//! What may stand in an `emitc.expression`.
//!
//! The body is written as one C expression, in which an operation appears once for each use. One with a side effect
//! must therefore be reached only once from the value that is yielded.

use std::collections::HashSet;

use marlstone_ir::{Arena, Operation, Result, Type, bail, ensure};
use marlstone_ir::{definition::AttributeKind, kinds::Str};

use crate::*;

/// Whether evaluating the operation can have a side effect, or `None` if it is no C expression.
fn has_side_effects(operation: Operation, ir: &Arena) -> Option<bool> {
    // C++ may overload an operator for any other type.
    let is_fundamental = |ty: Type| SCALAR.accepts(ty) && !OPAQUE.accepts(ty);
    Some(match operation.name(ir).strip_prefix("emitc.")? {
        "add"
        | "sub"
        | "mul"
        | "div"
        | "rem"
        | "cmp"
        | "unary_minus"
        | "unary_plus"
        | "bitwise_and"
        | "bitwise_or"
        | "bitwise_xor"
        | "bitwise_not"
        | "bitwise_left_shift"
        | "bitwise_right_shift"
        | "logical_and"
        | "logical_or"
        | "logical_not" => !operation.operand_types(ir).all(is_fundamental),
        "constant" => !operation.result_types(ir).all(is_fundamental),
        "apply" => operation.attribute(ir, "applicableOperator").and_then(Str::decode) == Some("*"),
        "address_of" | "call" | "cast" | "conditional" => false,
        "call_opaque" | "load" => true,
        _ => return None,
    })
}

pub(crate) fn verify(expression: ExpressionOperation, ir: &Arena) -> Result<()> {
    let body = expression.region(ir);
    let last = body.operations(ir).next_back().filter(|last| last.is::<YieldOperation>(ir));
    let Some(&yielded) = last.and_then(|last| last.operands(ir).first()) else { bail!("must yield a value") };
    let Some(root) = yielded.defining_operation(ir).filter(|root| root.parent_region(ir) == Some(body)) else {
        bail!("must yield a value that it computes");
    };
    let expected = expression.result(ir).ty(ir);
    ensure!(yielded.ty(ir) == expected, "yields {}, but its result is {expected}", yielded.ty(ir));
    for operation in body.operations(ir).filter(|&operation| Some(operation) != last) {
        let name = operation.name(ir);
        ensure!(has_side_effects(operation, ir).is_some(), "cannot hold {name}, which is no C expression");
        ensure!(operation.results(ir).len() == 1, "needs one result from {name}");
        ensure!(operation.is_used(ir), "holds an unused {name}");
    }

    // An operation is expanded on its first and second visit, which reaches everything under a shared one twice.
    let (mut seen_once, mut seen_twice) = (HashSet::new(), HashSet::new());
    let mut pending = vec![root];
    while let Some(operation) = pending.pop() {
        if !seen_once.insert(operation) {
            if !seen_twice.insert(operation) {
                continue;
            }
            let has_effect = has_side_effects(operation, ir) == Some(true);
            ensure!(!has_effect, "would repeat the side effect of {}", operation.name(ir));
        }
        pending.extend(operation.operands(ir).iter().filter_map(|operand| operand.defining_operation(ir)));
    }
    Ok(())
}
