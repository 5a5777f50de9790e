//! The verifier. A [`sweep`] finds out quickly whether all is well. If not, the same checks run [`in_order`].

mod fields;
mod in_order;
mod inference;
mod relations;
mod signatures;
mod structure;
mod sweep;
mod traits;

pub use traits::{broadcast_shapes, have_compatible_shapes};

use self::in_order::Checker;
use crate::{Arena, Block, Diagnostic, Operation, Result};

const MOST_FAULTS: usize = 100;

impl Operation {
    /// Checks it and all that it contains, and reports the fault that mlir-opt would find first.
    ///
    /// Every operation is first checked for the fields that its typed view reads, so an operation's own verifier may
    /// use the view of any other.
    pub fn verify(self, ir: &Arena) -> Result<()> {
        let first = |some| Checker::new(ir, 1, true).faults_in(self).pop().unwrap_or(some);
        sweep::verify(self, ir).map(drop).map_err(first)
    }

    /// Reports any one fault, or gives the operations inside that refer to the symbols around it.
    pub(crate) fn verify_and_list_outward_users(self, ir: &Arena) -> Result<Vec<Self>> {
        sweep::verify(self, ir)
    }

    /// The fault that [`Self::verify`] reports, and those in other functions that do not follow from it: 100 at most.
    pub fn faults(self, ir: &Arena) -> Vec<Diagnostic> {
        self.faults_by(Checker::new(ir, MOST_FAULTS, true), ir)
    }

    /// As [`Self::faults`], for a module from which symbols are known to be missing.
    #[doc(hidden)]
    pub fn faults_but_for_symbol_uses(self, ir: &Arena) -> Vec<Diagnostic> {
        self.faults_by(Checker::new(ir, MOST_FAULTS, false), ir)
    }

    fn faults_by(self, checker: Checker, ir: &Arena) -> Vec<Diagnostic> {
        if sweep::verify(self, ir).is_ok() { Vec::new() } else { checker.faults_in(self) }
    }
}

fn blocks<'a>(operation: Operation, ir: &'a Arena) -> impl Iterator<Item = Block> + 'a {
    operation.regions(ir).iter().flat_map(|region| region.blocks(ir))
}
