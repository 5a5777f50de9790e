//! The `ub` dialect: undefined values and behaviour.

#![forbid(unsafe_code)]

mod operations;

use marlstone_ir::rewrite::MaterializeConstant;
pub use operations::*;

const MATERIALIZE_POISON: MaterializeConstant = MaterializeConstant(|ir, value, ty, location| {
    value.is::<PoisonAttribute>().then(|| PoisonOperation::builder(location).result(ty).build(ir).result(ir.arena()))
});

marlstone_ir::dialect! {
    /// Undefined values and behaviour.
    Ub = "ub" {
        operations { ub_operations }
        attributes { PoisonAttribute }
        implements { MATERIALIZE_POISON }
    }
}
