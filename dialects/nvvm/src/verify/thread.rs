//! Registers, and what one thread or warp computes.

use marlstone_ir::{Arena, Operation, Result, Type, bail, constraints::*, ensure};
use marlstone_llvm::{ConstantRangeAttribute, StructType};

use crate::*;

pub(crate) fn register_range(register: Operation, ir: &Arena) -> Result<()> {
    let Some(range) = register.attribute(ir, "range").and_then(|range| range.cast::<ConstantRangeAttribute>()) else {
        return Ok(());
    };
    // LLVM spells the empty range and the full one with equal bounds.
    let bound = range.lower().value();
    let is_valid = range.lower() != range.upper() || bound.is_zero() || bound.is_all_ones();
    ensure!(is_valid, "has a range with equal bounds, which must then be all zeros or all ones");
    Ok(())
}

pub(crate) fn permute(permute: PermuteOperation, ir: &Arena) -> Result<()> {
    let mode = permute.mode(ir);
    let words = if matches!(mode, PermuteMode::Default | PermuteMode::F4e | PermuteMode::B4e) { 2 } else { 1 };
    ensure!(permute.hi(ir).is_some() == (words == 2), "picks from {words} word(s) in the mode {mode}");
    Ok(())
}

pub(crate) fn performance_event(event: PMEventOperation, ir: &Arena) -> Result<()> {
    let id = event.event_id(ir);
    ensure!(id.is_some() != event.masked_event_id(ir).is_some(), "needs exactly one of `id` and `mask`");
    ensure!(id.is_none_or(|id| (0..16).contains(&id)), "needs an `id` from 0 to 15");
    Ok(())
}

pub(crate) fn register_limit(limit: SetMaxRegisterOperation, ir: &Arena) -> Result<()> {
    let count = limit.reg_count(ir);
    ensure!(count % 8 == 0 && (24..=256).contains(&count), "needs a multiple of 8 from 24 to 256, not {count}");
    Ok(())
}

fn gives(expected: TypeConstraint, result: Type) -> Result<()> {
    ensure!(expected.accepts(result), "gives {expected}, not {result}");
    Ok(())
}

fn gives_with_flag(value: Type, result: Type) -> Result<()> {
    let fields = result.cast().and_then(StructType::fields);
    let is_valid = fields.is_some_and(|fields| fields.iter().eq([value, Type::i1(value.context())]));
    ensure!(is_valid, "gives a structure of {value} and i1, not {result}");
    Ok(())
}

pub(crate) fn cancel_query(query: ClusterLaunchControlQueryCancelOperation, ir: &Arena) -> Result<()> {
    gives(if query.query_type(ir) == CancelQuery::IsCanceled { I1 } else { I32 }, query.res(ir).ty(ir))
}

pub(crate) fn reduction(reduction: ReduxOperation, ir: &Arena) -> Result<()> {
    let (kind, ty) = (reduction.kind(ir), reduction.val(ir).ty(ir));
    if !ty.is_float() && (reduction.abs(ir) || reduction.nan(ir)) {
        bail!("can have `abs` and `nan` only on f32");
    }
    ensure!(matches!(kind, Reduction::Fmin | Reduction::Fmax) == ty.is_float(), "cannot combine {ty} by {kind}");
    Ok(())
}

pub(crate) fn shuffle(shuffle: ShflOperation, ir: &Arena) -> Result<()> {
    let (value, result) = (shuffle.val(ir).ty(ir), shuffle.res(ir).ty(ir));
    if shuffle.return_value_and_is_valid(ir) {
        return gives_with_flag(value, result);
    }
    ensure!(value == result, "gives {value} without `return_value_and_is_valid`, not {result}");
    Ok(())
}

pub(crate) fn vote(vote: VoteSyncOperation, ir: &Arena) -> Result<()> {
    gives(if vote.kind(ir) == VoteKind::Ballot { I32 } else { I1 }, vote.res(ir).ty(ir))
}

pub(crate) fn match_lanes(matching: MatchSyncOperation, ir: &Arena) -> Result<()> {
    let result = matching.res(ir).ty(ir);
    match matching.kind(ir) {
        MatchKind::Any => gives(I32, result),
        MatchKind::All => gives_with_flag(Type::i32(ir.context()), result),
    }
}
