//! Which values matter.

use hashbrown::HashSet;

use super::{
    Analysis,
    dataflow::{BackwardAnalysis, solve_backward},
};
use crate::{Arena, Operation, Use, Value};

/// The values on which an effect, a choice of path or a result that leaves the root may depend.
///
/// This sees more than a count of uses does: a value that only feeds itself around a loop is dead, and so is an argument
/// that a private function ignores.
#[derive(Debug)]
pub struct Liveness {
    live: HashSet<Value>,
}

impl Liveness {
    /// Whether a value that is defined in the root matters.
    pub fn is_live(&self, value: Value) -> bool {
        self.live.contains(&value)
    }
}

impl Analysis for Liveness {
    fn compute(root: Operation, ir: &Arena) -> Self {
        Self { live: solve_backward(root, ir, &Needs).map(|(value, ())| value).collect() }
    }
}

/// Its one fact is that a value is live.
struct Needs;

impl BackwardAnalysis for Needs {
    type Fact = ();

    fn join(&self, (): &(), (): &()) {}

    fn demand(&self, operand: Use, results: &[Option<&()>], ir: &Arena) -> Option<()> {
        let is_needed = results.iter().any(Option::is_some) || !operand.operation.is_removable(ir);
        is_needed.then_some(())
    }
}
