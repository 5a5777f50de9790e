//! Which of a loop's carried values are folds by one associative operation, so that each lane can have a partial result.

use hashbrown::HashSet;
use marlstone_arith::{CmpIOperation, FastMath, SelectOperation};
use marlstone_ir::{Arena, Operation, Use, Value, definition::AttributeKind, rewrite::require};
use marlstone_scf::{IfOperation, YieldOperation};

use crate::loops::Combiner;

/// What folds other values into `first` until it reaches the use `end`, if it is used for nothing else on the way. A step
/// may be left out under a condition. `operations` are in the order of the text.
pub(super) fn combiner_of(first: Value, end: Use, operations: &[Operation], ir: &Arena) -> Option<Combiner> {
    let mut partials = HashSet::from([first]);
    let mut choices = HashSet::new();
    let mut combiner = None;
    for &operation in operations.iter().filter(|&&operation| operation != end.operation) {
        let operands = operation.operands(ir);
        let used: Vec<Value> = operands.iter().copied().filter(|operand| partials.contains(operand)).collect();
        if operation.is::<YieldOperation>(ir) {
            follow_conditional(operation, &mut partials, ir)?;
            continue;
        }
        let (kind, step) = match used[..] {
            [] => continue,
            _ if choices.contains(&operation) => continue,
            [_, _] if operation.is::<SelectOperation>(ir) && !partials.contains(&operands[0]) => {
                partials.insert(operation.results(ir)[0]);
                continue;
            }
            [_] if operation.is::<CmpIOperation>(ir) => {
                let choice = Combiner::of_choice(operation, operation.results(ir)[0].single_use(ir)?.operation, ir)?;
                choices.insert(choice.1);
                choice
            }
            [partial] => (Combiner::of_step(operation, partial, ir)?, operation),
            _ => return None,
        };
        let flags = step.attribute(ir, "fastmath").and_then(FastMath::decode);
        let is_exact = !matches!(kind, Combiner::AddF | Combiner::MulF);
        require(*combiner.get_or_insert(kind) == kind && (is_exact || flags?.contains(FastMath::REASSOCIATE)))?;
        partials.insert(step.results(ir)[0]);
    }
    let mut ends = end.operation.operands(ir).iter().enumerate();
    combiner.filter(|_| ends.all(|(index, operand)| partials.contains(operand) == (index == end.index)))
}

/// A result of a conditional is partial if both arms yield one. Nothing else may be yielded one.
fn follow_conditional(yielding: Operation, partials: &mut HashSet<Value>, ir: &Arena) -> Option<()> {
    let are_partial = |end: Operation, partials: &HashSet<Value>| -> Vec<bool> {
        end.operands(ir).iter().map(|operand| partials.contains(operand)).collect()
    };
    let own = are_partial(yielding, partials);
    let Some(conditional) = yielding.parent_operation(ir)?.cast::<IfOperation>(ir) else {
        return (!own.contains(&true)).then_some(());
    };
    if yielding.parent_region(ir) == Some(conditional.else_region(ir)) {
        let then = conditional.then_region(ir).entry_block(ir)?.last_operation(ir)?;
        require(are_partial(then, partials) == own)?;
        partials.extend(
            conditional.results(ir).iter().zip(own).filter(|&(_, is_partial)| is_partial).map(|(&result, _)| result),
        );
    }
    Some(())
}
