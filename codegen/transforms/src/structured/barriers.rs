//! Erasing each `gpu.barrier` that orders nothing: no access between it and the barrier before conflicts with one between it
//! and the barrier after.

use marlstone_gpu::{BarrierOperation, GPUFuncOperation, LaunchOperation};
use marlstone_ir::interfaces::{EffectKind, OperationEffect};
use marlstone_ir::rewrite::{Matched, Rewriter, require};
use marlstone_ir::{Arena, Operation, Traits, Value};

pub(crate) fn erase_needless_barrier(barrier: BarrierOperation, rewriter: &mut Rewriter) -> Matched {
    let [before, after] = [true, false].map(|looks_back| effects_beside(*barrier, looks_back, rewriter));
    let is_needless = match (before, after) {
        (Some(before), Some(after)) => {
            !before.iter().any(|&it| after.iter().any(|&other| conflict(it, other, rewriter)))
        }
        (Some(known), None) | (None, Some(known)) => known.is_empty(),
        (None, None) => false,
    };
    require(is_needless)?;
    rewriter.erase(barrier)
}

/// What may happen on one side of an operation, up to the nearest barrier or the end of the kernel. `None` if unknown.
fn effects_beside(mut anchor: Operation, looks_back: bool, ir: &Arena) -> Option<Vec<OperationEffect>> {
    let mut effects = Vec::new();
    loop {
        let mut neighbours: Vec<Operation> = anchor.parent_block(ir)?.operations(ir).collect();
        if looks_back {
            neighbours.reverse();
        }
        for neighbour in neighbours.into_iter().skip_while(|&it| it != anchor).skip(1) {
            if neighbour.is::<BarrierOperation>(ir) {
                return Some(effects);
            }
            add_effects(neighbour, &mut effects, ir)?;
        }
        anchor = anchor.parent_operation(ir)?;
        require(anchor.regions(ir).iter().all(|region| region.blocks(ir).count() <= 1))?;
        if anchor.is::<LaunchOperation>(ir) || anchor.is::<GPUFuncOperation>(ir) && is_kernel(anchor, ir) {
            return Some(effects);
        }
        require(anchor.has(ir, Traits::RecursiveEffects))?;
        // Any other operation with regions may run them again.
        if !matches!(anchor.name(ir), "scf.if" | "affine.if") {
            add_effects(anchor, &mut effects, ir)?;
        }
    }
}

fn is_kernel(function: Operation, ir: &Arena) -> bool {
    function.attribute(ir, marlstone_gpu::KERNEL).is_some()
}

fn add_effects(operation: Operation, effects: &mut Vec<OperationEffect>, ir: &Arena) -> Option<()> {
    for nested in operation.walk(ir).filter(|it| !it.is::<BarrierOperation>(ir)) {
        effects.extend(nested.own_effects(ir)?.into_iter().filter(|(kind, _)| *kind != EffectKind::Allocate));
    }
    Some(())
}

fn conflict((first, here): OperationEffect, (second, there): OperationEffect, ir: &Arena) -> bool {
    let are_apart = here.zip(there).is_some_and(|(here, there)| {
        let (here, there) = (viewed(here, ir), viewed(there, ir));
        let is_older = |it: Value| is_allocation(it, ir) || is_argument(it, ir);
        here != there && (is_allocation(here, ir) && is_older(there) || is_allocation(there, ir) && is_older(here))
    });
    !(are_apart || first == EffectKind::Read && second == EffectKind::Read)
}

/// The memref that a chain of views starts from.
fn viewed(mut memref: Value, ir: &Arena) -> Value {
    while let Some(view) = memref.defining_operation(ir).filter(|it| it.is_effect_free(ir) && it.regions(ir).is_empty())
    {
        let mut sources = view.operands(ir).iter().filter(|it| it.ty(ir).is_memref());
        let (Some(&source), None) = (sources.next(), sources.next()) else { break };
        memref = source;
    }
    memref
}

fn is_allocation(memref: Value, ir: &Arena) -> bool {
    let effects = memref.defining_operation(ir).and_then(|it| it.own_effects(ir));
    effects.is_some_and(|effects| effects.contains(&(EffectKind::Allocate, Some(memref))))
}

fn is_argument(memref: Value, ir: &Arena) -> bool {
    let holder = memref.parent_block(ir).and_then(|block| block.parent_operation(ir));
    holder.is_some_and(|it| {
        matches!(it.name(ir), "func.func" | "gpu.func") && it.regions(ir)[0].arguments(ir).contains(&memref)
    })
}
