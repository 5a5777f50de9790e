//! Transforms of functions, symbols and whole modules.

use marlstone_ir::pass::Pass;

/// The passes of this module.
pub static PASSES: &[&Pass] = &[];
