//! Transforms of scf loops.

use marlstone_ir::pass::Pass;

/// The passes of this module.
pub static PASSES: &[&Pass] = &[];
