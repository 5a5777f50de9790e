//! Recognising the reductions among the values that an `affine.for` carries.

use marlstone_affine::ForOperation;
use marlstone_arith::AtomicRmwKind;
use marlstone_ir::{Arena, Operation, Value};

use crate::loop_like::terminator_of;

/// A carried value that is only ever combined with one term, and then yielded.
pub(super) struct Reduction {
    pub kind: AtomicRmwKind,
    pub combiner: Operation,
    pub term: Value,
}

/// One for each carried value, if all are reductions of scalars.
pub(super) fn reductions_of(r#loop: ForOperation, ir: &Arena) -> Option<Vec<Reduction>> {
    let yielded = terminator_of(r#loop, ir).operands(ir);
    let reduction = |(&partial, &next): (&Value, &Value)| {
        let only_use = partial.single_use(ir)?;
        let combiner = only_use.operation;
        let kind = kind_of(combiner.name(ir))?;
        let is_yielded = combiner.results(ir) == [next] && next.single_use(ir).is_some();
        let term = combiner.operands(ir)[1 - only_use.index];
        (is_yielded && !next.ty(ir).is_shaped()).then_some(Reduction { kind, combiner, term })
    };
    r#loop.carried_values(ir).iter().zip(yielded).map(reduction).collect()
}

fn kind_of(name: &str) -> Option<AtomicRmwKind> {
    Some(match name {
        "arith.addf" => AtomicRmwKind::AddF,
        "arith.mulf" => AtomicRmwKind::MulF,
        "arith.addi" => AtomicRmwKind::AddI,
        "arith.muli" => AtomicRmwKind::MulI,
        "arith.andi" => AtomicRmwKind::AndI,
        "arith.ori" => AtomicRmwKind::OrI,
        "arith.xori" => AtomicRmwKind::XOrI,
        "arith.minimumf" => AtomicRmwKind::MinimumF,
        "arith.maximumf" => AtomicRmwKind::MaximumF,
        "arith.minnumf" => AtomicRmwKind::MinNumF,
        "arith.maxnumf" => AtomicRmwKind::MaxNumF,
        "arith.minsi" => AtomicRmwKind::MinS,
        "arith.maxsi" => AtomicRmwKind::MaxS,
        "arith.minui" => AtomicRmwKind::MinU,
        "arith.maxui" => AtomicRmwKind::MaxU,
        _ => return None,
    })
}
