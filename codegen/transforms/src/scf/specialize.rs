//! Giving a loop whose upper bounds are minima a copy for the case that each is its constant.

use marlstone_affine::MinOperation;
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Arena, Mapping, Operation, Result, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_scf as scf;

use crate::loop_like::all_of;

/// `scf-for-loop-specialization`.
pub(super) fn specialize_fors(root: Operation, ir: &mut Arena) -> Result<()> {
    all_of::<scf::ForOperation>(root, ir).into_iter().for_each(|r#loop| specialize(*r#loop, ir));
    Ok(())
}

/// `scf-parallel-loop-specialization`.
pub(super) fn specialize_parallel_loops(root: Operation, ir: &mut Arena) -> Result<()> {
    all_of::<scf::ParallelOperation>(root, ir).into_iter().for_each(|r#loop| specialize(*r#loop, ir));
    Ok(())
}

fn specialize(r#loop: Operation, ir: &mut Arena) {
    let bounds = r#loop.values_of(ir, "upper_bound").to_vec();
    let least_constant = |bound: &Value| {
        let candidates = bound.defined_by::<MinOperation>(ir)?.map(ir).map().results();
        candidates.iter().filter_map(|candidate| candidate.as_constant()).min()
    };
    let Some(constants) = bounds.iter().map(least_constant).collect::<Option<Vec<i64>>>() else { return };
    let e = &mut Emitter::before(ir, r#loop);
    let mut mapping = Mapping::new();
    let mut condition = None;
    for (bound, constant) in bounds.into_iter().zip(constants) {
        let constant = e.index(constant);
        let is_reached = e.compare(IntegerPredicate::Equal, bound, constant);
        condition = Some(condition.map_or(is_reached, |all| e.apply::<arith::AndIOperation>(&[all, is_reached])));
        mapping.insert(bound, constant);
    }
    let Some(condition) = condition else { return };
    let types: Vec<Type> = r#loop.result_types(e).collect();
    let results = e.choose(condition, &types, |e, is_special| {
        let mut mapping = if is_special { mapping.clone() } else { Mapping::new() };
        e.insert_clone(r#loop, &mut mapping).results(e).to_vec()
    });
    r#loop.replace_with(ir, &results);
}
