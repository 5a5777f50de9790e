//! Starting a pipeline on functions while the rest of their module is still being read.
//!
//! A function that was just read is in cache, and in an arena that its thread may change, so this is the cheapest time to
//! transform it. The module is then verified only once, in its transformed state. That must still find each fault of
//! the original, so a function is verified by itself first, and must keep all that is checked from outside: its own
//! attributes, and each kind of reference that it makes to a symbol.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::{PassManager, Step};
use crate::{Arena, Block, Operation, Result, Traits, builtin::ModuleOperation, interfaces::SymbolUses};

/// A pipeline for modules whose first step is a nested pipeline of [local](super::Pass::local) passes.
#[derive(Clone, Copy, Debug)]
pub struct HeadStart<'p> {
    first: &'p PassManager,
    rest: &'p [Step],
}

impl<'p> HeadStart<'p> {
    /// `None` if the pipeline starts in another way.
    pub fn of(pipeline: &'p PassManager) -> Option<Self> {
        let [Step::Nested(first), rest @ ..] = pipeline.steps() else { return None };
        let is_for_modules = ["any", ModuleOperation::definition().name].contains(&pipeline.anchor());
        (is_for_modules && first.is_local()).then_some(Self { first, rest })
    }

    /// Takes the first step on a block of unverified operations, which belong in a module without attributes.
    ///
    /// If the answer is false, the block is spoilt. The ordinary way must be taken, which also reports what there is to
    /// report, in the right order.
    pub fn take(self, items: Block, ir: &mut Arena) -> bool {
        let roots: Vec<Operation> = items.operations(ir).filter(|&item| self.first.is_for(item, ir)).collect();
        let is_unnoticed = roots.into_iter().all(|root| self.transform_unnoticed(root, ir));
        is_unnoticed && ir.take_diagnostics().is_empty() && !ir.take_missed_symbol()
    }

    fn transform_unnoticed(self, root: Operation, ir: &mut Arena) -> bool {
        let Ok(users) = root.verify_and_list_outward_users(ir) else { return false };
        let (own, references) = (fingerprint(root, ir), fingerprints(users, ir));
        if !root.has(ir, Traits::IsolatedFromAbove) || self.first.run(root, ir).is_err() {
            return false;
        }
        let remaining = || fingerprints(root.walk(ir).filter(|it| it.interface::<SymbolUses>(ir).is_some()), ir);
        fingerprint(root, ir) == own && (references.is_empty() || references.is_subset(&remaining()))
    }

    /// Runs the pipeline on a verified module, but for its first step on the operations that have taken it.
    pub fn finish(self, module: ModuleOperation, ir: &mut Arena, taken: &[Operation]) -> Result<()> {
        let taken: HashSet<&Operation> = taken.iter().collect();
        let roots = module.body(ir).operations(ir).filter(|item| self.first.is_for(*item, ir) && !taken.contains(item));
        self.first.run_on_each(&Vec::from_iter(roots), ir, &mut None)?;
        self.rest.iter().try_for_each(|step| step.run(*module, ir, &mut None))
    }
}

fn fingerprints(operations: impl IntoIterator<Item = Operation>, ir: &Arena) -> HashSet<u64> {
    operations.into_iter().map(|operation| fingerprint(operation, ir)).collect()
}

/// Its kind, attributes and types.
fn fingerprint(operation: Operation, ir: &Arena) -> u64 {
    let mut state = FixedState::default().build_hasher();
    operation.hash_signature(ir, &mut state);
    operation.operands(ir).iter().for_each(|operand| operand.ty(ir).id().hash(&mut state));
    state.finish()
}
