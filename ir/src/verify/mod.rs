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

use crate::{Arena, Block, Operation, Result};

impl Operation {
    /// Checks it and all that it contains, and reports the fault that mlir-opt would find first.
    ///
    /// Every operation is first checked for the fields that its typed view reads, so an operation's own verifier may
    /// use the view of any other.
    pub fn verify(self, ir: &Arena) -> Result<()> {
        sweep::verify(self, ir).or_else(|fault| in_order::verify(self, ir).and(Err(fault)))
    }
}

fn blocks<'a>(operation: Operation, ir: &'a Arena) -> impl Iterator<Item = Block> + 'a {
    operation.regions(ir).iter().flat_map(|region| region.blocks(ir))
}
