//! The steps that tile, fuse and split.

use marlstone_arith::MulIOperation;
use marlstone_ir::kinds::BoolArray;
use marlstone_ir::{DYNAMIC, Operation, Type};
use marlstone_lowering::Emitter;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_transform::PARAMETER;
use marlstone_vector::VectorScaleOperation;

use super::{Outcome, ScriptStep, Table};
use crate::structured::{self, LoopKind, ReductionSplit, TiledNest, Tiling};

pub(super) const STEPS: Table = &[
    ("structured.continuous_tile_sizes", continuous_tile_sizes),
    ("structured.fuse", fuse),
    ("structured.fuse_into_containing_op", fuse_into_containing),
    ("structured.gpu.map_copy_to_threads", map_copy_to_threads),
    ("structured.multitile_sizes", multitile_sizes),
    ("structured.scalarize", scalarize),
    ("structured.split", split),
    ("structured.split_reduction", split_reduction),
    ("structured.tile_reduction_using_for", |step| tile_reduction(step, false)),
    ("structured.tile_reduction_using_forall", |step| tile_reduction(step, true)),
    ("structured.tile_using_for", tile_using_for),
    ("structured.tile_using_forall", tile_using_forall),
];

/// Gives the tile, and then each loop as a result of its own.
fn give_nest(step: &mut ScriptStep, nest: TiledNest) -> Outcome<[Operation; 0]> {
    step.give(0, [nest.operation]);
    nest.loops.into_iter().enumerate().for_each(|(depth, nested)| step.give(depth + 1, [nested]));
    Ok([])
}

fn tile_using_for(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let mut sizes = step.sizes("dynamic_sizes", "static_sizes", target)?;
        let scalable = step.get::<BoolArray>("scalable_sizes").unwrap_or_default();
        for (size, _) in sizes.iter_mut().zip(scalable).filter(|(_, is_scalable)| **is_scalable) {
            let e = &mut Emitter::before(step, target);
            let (base, index) = (e.value(*size), Type::index(e.context()));
            let scale = e.yielding::<VectorScaleOperation>(&[], index);
            *size = Dynamic(e.apply::<MulIOperation>(&[base, scale]));
        }
        let tiling = Tiling { sizes, interchange: step.positions("interchange"), ..Tiling::default() };
        let nest = structured::tile(target, &tiling, step)?;
        give_nest(step, nest)
    })
}

fn tile_using_forall(step: &mut ScriptStep) -> Outcome {
    let has_threads = !step.numbers("static_num_threads").is_empty() || !step.field("packed_num_threads").is_empty();
    let (name, kind) = if has_threads { ("num_threads", LoopKind::Threads) } else { ("tile_sizes", LoopKind::Forall) };
    step.each(|step, target| {
        let sizes = match step.field(&format!("packed_{name}")).first() {
            Some(packed) => packed.iter().map(|&entry| step.size_of(entry, target)).collect::<Outcome<_>>()?,
            None => step.sizes(name, &format!("static_{name}"), target)?,
        };
        let tiling = Tiling { sizes, kind, mapping: step.attribute("mapping"), ..Tiling::default() };
        let nest = structured::tile(target, &tiling, step)?;
        nest.loops.iter().for_each(|&forall| structured::normalize_forall(forall, step));
        give_nest(step, nest)
    })
}

fn fuse(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let order = step.sizes("tile_interchange", "static_tile_interchange", target)?;
        let tiling = Tiling {
            sizes: step.sizes("tile_sizes", "static_tile_sizes", target)?,
            interchange: order
                .iter()
                .map(|axis| axis.constant(step).and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX))
                .collect(),
            kind: if step.flag("use_forall") { LoopKind::Forall } else { LoopKind::For },
            mapping: None,
        };
        let nest = structured::tile_and_fuse(target, &tiling, step.flag("apply_cleanup"), step)?;
        give_nest(step, nest)
    })
}

fn fuse_into_containing(step: &mut ScriptStep) -> Outcome {
    let container = step.single(1)?;
    step.give(1, [container]);
    let fused = structured::fuse_into(&step.operations(0), container, step)?;
    step.give(0, fused);
    Ok(())
}

fn map_copy_to_threads(step: &mut ScriptStep) -> Outcome {
    let (threads, alignment) = (step.number("total_num_threads"), step.number("desired_bit_alignment"));
    step.each(|step, target| {
        let nest = structured::map_copy_to_threads(target, threads, alignment, step)?;
        Ok([nest.loops[0], nest.operation])
    })
}

fn scalarize(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let ranges = step.structured(target)?.static_loop_ranges(step);
        let sizes = ranges.iter().map(|&range| Static((range == DYNAMIC).into())).collect();
        Ok([structured::tile(target, &Tiling { sizes, ..Tiling::default() }, step)?.operation])
    })
}

fn split(step: &mut ScriptStep) -> Outcome {
    let (targets, axis) = (step.operations(0), step.position("dimension"));
    let length = |step: &ScriptStep, position: usize, target| match step.inputs.get(1) {
        Some(entries) => step.size_of(entries[position], target),
        None => Ok(Static(step.number("static_chunk_sizes"))),
    };
    let count = step.inputs.get(1).map_or(targets.len(), Vec::len);
    if step.flag("multiway") {
        let mut rest = Some(step.single(0)?);
        for position in 0..count {
            let Some(target) = rest else { break };
            let first;
            (first, rest) = structured::split(target, axis, length(step, position, target)?, step)?;
            step.give(0, [first]);
        }
        step.give(0, rest);
        return Ok(());
    }
    if count != targets.len() {
        return step.fail("needs a size for each target");
    }
    let mut seconds = Vec::new();
    for (position, &target) in targets.iter().enumerate() {
        step.require(target.is_alive(step), "has destroyed one of its operations while it changed another")?;
        let (first, second) = structured::split(target, axis, length(step, position, target)?, step)?;
        step.give(0, [first]);
        seconds.extend(second);
    }
    step.require(seconds.is_empty() || seconds.len() == count, "leaves a second part for only some targets")?;
    step.give(0, seconds);
    Ok(())
}

/// Gives a size as a number, or as the operation that computes it, whichever the result's type asks for.
fn give_size(step: &mut ScriptStep, result: usize, size: Mixed, target: Operation) -> Outcome {
    if PARAMETER.accepts(step.script.results(step)[result].ty(step)) {
        let Static(number) = size else { return step.decline("cannot give a dynamic size as a parameter") };
        step.give_numbers(result, [number]);
    } else {
        let producer = Emitter::before(step, target).value(size).defining_operation(step);
        step.give(result, producer);
    }
    Ok(())
}

fn multitile_sizes(step: &mut ScriptStep) -> Outcome {
    let (axis, wanted, divisor) = (step.position("dimension"), step.number("target_size"), step.number("divisor"));
    step.each(|step, target| {
        let sizes = structured::two_tile_sizes(target, axis, wanted, divisor, step)?;
        sizes.into_iter().enumerate().try_for_each(|(result, size)| give_size(step, result, size, target))?;
        Ok([])
    })
}

fn continuous_tile_sizes(step: &mut ScriptStep) -> Outcome {
    let target = step.single(0)?;
    for (size, covered) in
        structured::falling_tile_sizes(target, step.position("dimension"), step.number("target_size"), step)?
    {
        give_size(step, 0, Static(size), target)?;
        give_size(step, 1, covered, target)?;
    }
    Ok(())
}

fn split_reduction(step: &mut ScriptStep) -> Outcome {
    let scales = step.flag("use_scaling_algorithm");
    let apply = if scales { structured::split_reduction_by_scaling } else { structured::split_reduction };
    let split = ReductionSplit {
        factor: step.number("split_factor"),
        position: step.position("insert_split_dimension"),
        is_interleaved: step.flag("inner_parallel"),
        allocates: step.flag("use_alloc"),
    };
    step.each(|step, target| {
        let parts = apply(step.structured(target)?, split, step)?;
        let storage = parts.fills[0].operands(step)[1].defining_operation(step).unwrap_or(parts.fills[0]);
        Ok([storage, parts.fills[0], parts.partial, parts.merges[0]])
    })
}

fn tile_reduction(step: &mut ScriptStep, is_parallel: bool) -> Outcome {
    let threads = if is_parallel { step.numbers("num_threads") } else { Vec::new() };
    let (kind, sizes) = match (is_parallel, step.numbers("tile_sizes")) {
        (false, sizes) => (LoopKind::For, sizes),
        (true, sizes) if threads.is_empty() => (LoopKind::Forall, sizes),
        // As in MLIR, the number of threads decides where both are given.
        (true, _) => (LoopKind::Threads, threads),
    };
    let mapping = if is_parallel { step.attribute("mapping") } else { None };
    let tiling = Tiling { sizes: sizes.into_iter().map(Static).collect(), kind, mapping, ..Tiling::default() };
    step.each(|step, target| {
        let parts =
            structured::tile_reduction(step.structured(target)?, &tiling, &step.positions("reduction_dims"), step)?;
        let fill_count = step.outputs.len() - 3;
        parts.fills.iter().enumerate().for_each(|(output, &fill)| {
            step.give(output.min(fill_count.saturating_sub(1)), (fill_count > 0).then_some(fill))
        });
        step.give(fill_count, [parts.partial]);
        step.give(fill_count + 1, parts.merges);
        step.give(fill_count + 2, [parts.loops[0]]);
        Ok([])
    })
}
