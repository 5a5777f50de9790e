//! The general passes. They know no dialect, and work on any whose operations have the traits and interfaces.

#![forbid(unsafe_code)]

mod canonicalize;
mod casts;
mod cse;
mod inline;
mod loop_invariants;
mod mem2reg;
mod merge_blocks;
mod sccp;
mod slot_markers;
mod sroa;
mod symbol_dce;

pub use canonicalize::{CANONICALIZE, Canonicalizer, RegionSimplification};
pub use casts::RECONCILE_UNREALIZED_CASTS;
pub use cse::CSE;
pub use inline::{INLINE, inline_call};
pub use loop_invariants::{LOOP_INVARIANT_CODE_MOTION, hoist_loop_invariants};
use marlstone_ir::pass::Pass;
pub use mem2reg::MEM2REG;
pub use sccp::SCCP;
pub use sroa::SROA;
pub use symbol_dce::SYMBOL_DCE;

/// All of them, for [`Context::register_passes`](marlstone_ir::Context::register_passes).
pub static ALL: &[&Pass] = &[
    &CANONICALIZE,
    &CSE,
    &INLINE,
    &LOOP_INVARIANT_CODE_MOTION,
    &MEM2REG,
    &RECONCILE_UNREALIZED_CASTS,
    &SCCP,
    &SROA,
    &SYMBOL_DCE,
];
