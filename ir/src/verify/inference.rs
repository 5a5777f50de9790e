//! Holds an operation's results to what its `infer` gives.

use crate::{Arena, Operation, Result, Type, definition::InferFn, ensure, interfaces::RefinesInferredResults};

pub(super) fn verify_inferred_results(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(infer) = operation.definition(ir).infer else { return Ok(()) };
    if operation.interface::<RefinesInferredResults>(ir).is_some() {
        return Ok(());
    }
    let inferred = run(infer, operation, ir)?;
    ensure!(
        operation.result_types(ir).eq(inferred.iter().copied()),
        "gives ({}), not ({})",
        listed(inferred.iter().copied()),
        listed(operation.result_types(ir))
    );
    Ok(())
}

/// A builder gives `none` to the results that it cannot infer. The reason tells more than that type does.
pub(super) fn explain_missing_results(operation: Operation, ir: &Arena) -> Result<()> {
    match operation.definition(ir).infer {
        Some(infer) if operation.result_types(ir).any(|ty| ty == Type::none(ir.context())) => {
            run(infer, operation, ir).map(drop)
        }
        _ => Ok(()),
    }
}

/// `infer` sees what a builder would show it.
fn run<'c>(infer: InferFn, operation: Operation, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let mut state = operation.to_state(ir);
    state.set_result_types(&[]);
    operation.regions(ir).iter().for_each(|&region| state.add_region(region));
    infer(&state, ir)
}

fn listed<'c>(types: impl Iterator<Item = Type<'c>>) -> String {
    types.map(|ty| ty.to_string()).collect::<Vec<_>>().join(", ")
}
