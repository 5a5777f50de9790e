//! Operations of any dialect that say for themselves what they lower to.

use marlstone_ir::{Arena, Builder, Operation, Result, Value, ensure};
use marlstone_support::LowersTo;

use crate::build::collect;

/// How often an operation may lower to others that lower in turn. More would be a cycle.
const MOST_ROUNDS: usize = 64;

/// `lower-by-interface`: replaces each operation that has [`LowersTo`] by what that emits.
pub(crate) fn lower_by_interface(root: Operation, ir: &mut Arena) -> Result<()> {
    for round in 0.. {
        let lowerings = collect(root, ir, |operation| Some((operation, operation.interface::<LowersTo>(ir)?)));
        let Some(&(first, _)) = lowerings.iter().find(|(operation, _)| *operation != root) else { break };
        if round == MOST_ROUNDS {
            return Err(first.error(ir, format_args!("is still to be lowered after {MOST_ROUNDS} rounds of lowering")));
        }
        for (operation, LowersTo(lower)) in lowerings.into_iter().filter(|(operation, _)| *operation != root) {
            let results = lower(operation, &mut Builder::before(ir, operation));
            results.and_then(|results| replace(operation, &results, ir)).map_err(|error| operation.blame(ir, error))?;
        }
    }
    Ok(())
}

fn replace(operation: Operation, results: &[Value], ir: &mut Arena) -> Result<()> {
    let fits = results.iter().map(|result| result.ty(ir)).eq(operation.result_types(ir));
    ensure!(fits, "was lowered to values whose types are not those of its results");
    operation.replace_with(ir, results);
    Ok(())
}
