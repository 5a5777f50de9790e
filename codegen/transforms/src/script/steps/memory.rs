//! The steps on allocations, and bufferization.

use marlstone_bufferization::AllocTensorOperation;
use marlstone_ir::kinds::Str;
use marlstone_ir::pass::PassOptions;
use marlstone_ir::{Change, Operation};
use marlstone_lowering::{Emitter, OneShotBufferize};
use marlstone_transform::BoundaryLayout;

use super::general::rewrite_each;
use super::loops::view;
use super::{Entry, Failure, Outcome, ScriptStep, Table};
use crate::build;
use crate::structured::{self, Allocation};

pub(super) const STEPS: Table = &[
    ("bufferization.buffer_loop_hoisting", |step| run_pass(step, "buffer-loop-hoisting")),
    ("bufferization.eliminate_empty_tensors", |step| run_pass(step, "eliminate-empty-tensors")),
    ("bufferization.empty_tensor_to_alloc_tensor", allocate_empty),
    ("bufferization.one_shot_bufferize", bufferize),
    ("memref.alloca_to_global", |step| step.each(|step, it| Ok(structured::move_to_global(view(step, it)?, step)?))),
    ("memref.erase_dead_alloc_and_stores", erase_unread_buffers),
    ("memref.make_loop_independent", make_loop_independent),
    ("memref.multibuffer", multibuffer),
    ("structured.bufferize_to_allocation", bufferize_to_allocation),
    ("structured.promote_tensor", promote_tensor),
    ("tensor.make_loop_independent", make_loop_independent),
];

fn run_pass(step: &mut ScriptStep, name: &str) -> Outcome {
    let Ok(pass) = step.context().pass(name) else {
        return step.fail(format_args!("needs the pass {name}, which is not registered"));
    };
    rewrite_each(step, |target, ir| pass.run(target, ir))
}

fn erase_unread_buffers(step: &mut ScriptStep) -> Outcome {
    rewrite_each(step, |target, ir| {
        structured::erase_unread_buffers(target, ir);
        Ok(())
    })
}

fn promote_tensor(step: &mut ScriptStep) -> Outcome {
    for tensor in step.values(0) {
        let promoted = structured::promote_tensor(tensor, step.attribute("memory_space"), step)?;
        step.outputs[0].push(Entry::Value(promoted));
    }
    Ok(())
}

fn multibuffer(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        Ok([structured::multiply_buffer(view(step, target)?, step.number("factor"), step.flag("skip_analysis"), step)?])
    })
}

fn make_loop_independent(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| Ok([structured::make_loop_independent(target, step.position("num_loops"), step)?]))
}

fn allocate_empty(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let (sizes, ty) = (target.operands(step).to_vec(), build::result(target, step).ty(step));
        let allocation = build::create(
            &mut Emitter::before(step, target),
            AllocTensorOperation::definition(),
            &[&sizes],
            &[ty],
            &[],
        );
        let value = build::result(allocation, step);
        target.replace_with(step, &[value]);
        Ok([allocation])
    })
}

/// The options go by their names, so that the pass itself refuses those that it lacks.
fn bufferize(step: &mut ScriptStep) -> Outcome {
    let mut options = Vec::new();
    for name in ["allow_return_allocs_from_loops", "bufferize_function_boundaries"] {
        options.push((name, step.flag(name).to_string()));
    }
    let rare = ["allow_unknown_ops", "dump_alias_sets", "test_analysis_only", "print_conflicts"];
    options.extend(rare.into_iter().filter(|name| step.flag(name)).map(|name| (name, true.to_string())));
    options.extend((!step.flag("check_parallel_regions")).then(|| ("check_parallel_regions", false.to_string())));
    if let Some(layout) = step.get::<BoundaryLayout>("function_boundary_type_conversion") {
        let text = match layout {
            BoundaryLayout::Inferred => "infer-layout-map",
            BoundaryLayout::Identity => "identity-layout-map",
            BoundaryLayout::Dynamic => "fully-dynamic-layout-map",
        };
        options.push(("function_boundary_type_conversion", text.to_owned()));
    }
    let mut pass = PassOptions::from(OneShotBufferize::default());
    for (name, text) in options {
        pass = pass
            .with(&name.replace('_', "-"), &text)
            .map_err(|error| Failure::Definite(step.script.blame(step, error)))?;
    }
    let copies_by_linalg = step.get::<Str>("memcpy_op") == Some("linalg.copy");
    step.each(|step, target| {
        step.require(matches!(target.name(step), "builtin.module" | "func.func"), "needs a module or a function")?;
        let is_copy = |it: &Operation, step: &ScriptStep| it.is::<marlstone_memref::CopyOperation>(step);
        let own: hashbrown::HashSet<Operation> = target.walk(step).filter(|it| is_copy(it, step)).collect();
        pass.run(target, step).map_err(Failure::Silenceable)?;
        for copy in target
            .walk(step)
            .filter(|it| copies_by_linalg && is_copy(it, step) && !own.contains(it))
            .collect::<Vec<_>>()
        {
            let operands = copy.operands(step).to_vec();
            build::copy(&mut Emitter::before(step, copy), operands[0], operands[1])?;
            copy.erase(step);
        }
        Ok([target])
    })
}

fn bufferize_to_allocation(step: &mut ScriptStep) -> Outcome {
    let copy = match step.get::<Str>("memcpy_op") {
        Some("memref.copy") => structured::BufferCopy::Memref,
        Some("linalg.copy") => structured::BufferCopy::Linalg,
        _ => structured::BufferCopy::Materialize,
    };
    let is_on_stack = step.get::<Str>("alloc_op") == Some("memref.alloca");
    let allocation = Allocation { is_on_stack, memory_space: step.attribute("memory_space"), alignment: None };
    let (is_freed, keeps_operation) = (step.flag("emit_dealloc"), step.flag("bufferize_destination_only"));
    let options = structured::ResultBuffer { allocation, copy, is_freed, keeps_operation };
    step.each(|step, target| {
        let mut made = Vec::new();
        let record = |change, _: &marlstone_ir::Arena| {
            made.extend(if let Change::Inserted(operation) = change { Some(operation) } else { None })
        };
        let buffer = step.observe(|ir| structured::allocate_result(target, options, ir), record)?;
        step.outputs[0].push(Entry::Value(buffer));
        step.give(1, indexmap::IndexSet::<Operation>::from_iter(made));
        Ok([])
    })
}
