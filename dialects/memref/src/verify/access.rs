//! Verifies operations that read or write elements.

use marlstone_arith::AtomicRmwKind;
use marlstone_ir::{Arena, Operation, Result, Value, bail, ensure};
use marlstone_support::{verify_index_count, verify_types_match};

use crate::infer::ranked;
use crate::{AtomicRmwOperation, AtomicYieldOperation, DmaStartOperation, DmaWaitOperation, GenericAtomicRmwOperation};

pub(crate) fn indices(access: Operation, ir: &Arena) -> Result<()> {
    verify_index_count(access.values_of(ir, "memref")[0].ty(ir), access.values_of(ir, "indices"))
}

pub(crate) fn atomic_rmw(update: AtomicRmwOperation, ir: &Arena) -> Result<()> {
    use AtomicRmwKind::*;
    verify_index_count(update.memref(ir).ty(ir), update.indices(ir))?;
    let (kind, ty) = (update.kind(ir), update.value(ir).ty(ir));
    let suits_type = match kind {
        AddF | MulF | MaximumF | MinimumF => ty.is_float(),
        AddI | MulI | MaxS | MaxU | MinS | MinU | AndI | OrI | XOrI => ty.is_integer(),
        // MLIR takes `maxnumf` and `minnumf` on integers too.
        Assign | MaxNumF | MinNumF => true,
        _ => false,
    };
    ensure!(suits_type, "cannot apply `{kind}` to {ty}");
    Ok(())
}

pub(crate) fn generic_atomic_rmw(update: GenericAtomicRmwOperation, ir: &Arena) -> Result<()> {
    let body = update.atomic_body(ir);
    let arguments = body.arguments(ir).iter().map(|argument| argument.ty(ir));
    verify_types_match("block argument", arguments, "its result", update.result_types(ir))?;
    let mut nested = body.operations(ir).flat_map(|operation| operation.walk_post_order(ir));
    match nested.find(|operation| !operation.is_effect_free(ir)) {
        Some(operation) => Err(operation.error(ir, "has effects, so it cannot be part of an atomic update")),
        None => Ok(()),
    }
}

pub(crate) fn atomic_yield(terminator: AtomicYieldOperation, ir: &Arena) -> Result<()> {
    let Some(update) = terminator.parent_operation(ir) else { return Ok(()) };
    verify_types_match("operand", terminator.operand_types(ir), "the update", update.result_types(ir))
}

/// The operands of a `memref.dma_start`, told apart by the ranks of the memrefs among them.
pub(crate) struct DmaOperands<'a> {
    pub(crate) source: (Value, &'a [Value]),
    pub(crate) target: (Value, &'a [Value]),
    pub(crate) element_count: Value,
    pub(crate) tag: (Value, &'a [Value]),
    pub(crate) stride: &'a [Value],
}

impl<'a> DmaOperands<'a> {
    pub(crate) fn of(start: DmaStartOperation, ir: &'a Arena) -> Result<Self> {
        let take_indices = |rest: &mut &'a [Value], count| match rest.split_off(..count) {
            Some(indices) if indices.iter().all(|index| index.ty(ir).is_index()) => Ok(indices),
            _ => bail!("needs an index for each dimension, for the length, and for each part of a stride"),
        };
        let take_element = |rest: &mut &'a [Value]| {
            let Some(&memref) = rest.split_off_first() else { bail!("needs a source, a target and a tag") };
            Ok((memref, take_indices(rest, ranked(memref, ir)?.rank())?))
        };
        let rest = &mut start.operands(ir);
        let (source, target) = (take_element(rest)?, take_element(rest)?);
        let (element_count, tag) = (take_indices(rest, 1)?[0], take_element(rest)?);
        ensure!(matches!(rest.len(), 0 | 2), "needs both a stride and its length, or neither");
        Ok(Self { source, target, element_count, tag, stride: take_indices(rest, rest.len())? })
    }
}

pub(crate) fn dma_start(start: DmaStartOperation, ir: &Arena) -> Result<()> {
    DmaOperands::of(start, ir).map(drop)
}

pub(crate) fn dma_wait(wait: DmaWaitOperation, ir: &Arena) -> Result<()> {
    verify_index_count(wait.tag_memref(ir).ty(ir), wait.tag_indices(ir))
}
