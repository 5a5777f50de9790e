//! The steps that change the form of a structured operation.

use marlstone_ir::Operation;
use marlstone_ir::kinds::{ArrayOf, Bool, I64};
use marlstone_linalg::{GenericOperation, Structured};
use marlstone_lowering::{Emitter, generalize, loops};
use marlstone_transform::Factor;

use super::general::rewrite_each;
use super::loops::view;
use super::{Outcome, ScriptStep, Table};
use crate::structured::{self, Allocation, Promotion};

pub(super) const STEPS: Table = &[
    ("structured.decompose_winograd_op", |step| step.each(|step, it| Ok([structured::decompose_winograd(it, step)?]))),
    ("structured.winograd_conv2d", convolve_by_winograd),
    ("structured.convert_conv2d_to_img2col", |step| {
        step.each(|step, it| Ok(structured::convolution_to_product(step.structured(it)?, step)?))
    }),
    ("structured.convert_to_loops", convert_to_loops),
    ("structured.decompose", |step| {
        step.each(|step, it| Ok([structured::drop_unit_window(step.structured(it)?, step)?]))
    }),
    ("structured.decompose_interface", decompose_softmax),
    ("structured.eliminate_empty_tensors", reuse_ignored_outputs),
    ("structured.flatten_elementwise", |step| {
        step.each(|step, it| Ok([structured::flatten_elementwise(step.structured(it)?, step)?]))
    }),
    ("structured.generalize", |step| step.each(|step, it| Ok([as_generic(step, it)?]))),
    ("structured.insert_slice_to_copy", |step| step.each(|step, it| Ok([structured::copy_into_slice(it, step)?]))),
    ("structured.interchange", interchange),
    ("structured.linalg_copy_to_memref", copy_to_memref),
    ("structured.promote", promote),
    ("structured.rewrite_in_destination_passing_style", |step| {
        step.each(|step, it| Ok([structured::rewrite_in_destination_style(it, step)?]))
    }),
    ("structured.specialize", specialize),
    ("structured.transpose_conv2d", |step| {
        step.each(|step, it| Ok([structured::transpose_filter(step.structured(it)?, step)?]))
    }),
    ("structured.transpose_matmul", transpose_matmul),
];

fn as_generic(step: &mut ScriptStep, target: Operation) -> Outcome<Operation> {
    Ok(if target.is::<GenericOperation>(step) { target } else { *generalize(step.structured(target)?, step) })
}

fn reuse_ignored_outputs(step: &mut ScriptStep) -> Outcome {
    rewrite_each(step, |target, ir| {
        structured::reuse_ignored_outputs(target, ir);
        Ok(())
    })
}

fn specialize(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let Some(generic) = step.structured(target)?.cast::<GenericOperation>(step) else { return Ok([target]) };
        crate::linalg::specialize(generic, step)
            .map_or_else(|| step.decline("finds no named operation that fits"), |named| Ok([named]))
    })
}

fn interchange(step: &mut ScriptStep) -> Outcome {
    let order = step.positions("iterator_interchange");
    step.each(|step, target| {
        let operation = Structured(*view::<GenericOperation>(step, target)?);
        if order.is_empty() {
            return Ok([target]);
        }
        step.require(order.len() == operation.iterator_types(step).len(), "needs an entry for each loop")?;
        Ok([*loops::interchange(operation, &order, step)?])
    })
}

fn convert_to_loops(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let (operation, next) = (step.structured(target)?, target.next(step));
        step.require(operation.is_on_buffers(step), "needs an operation on memrefs")?;
        let (block, depth) = (target.parent_block(step), operation.iterator_types(step).len());
        loops::lower_to_loops(operation, step)?;
        let outermost = next.map_or_else(|| block?.last_operation(step), |next| next.previous(step));
        let nest: Vec<Operation> =
            outermost.iter().flat_map(|it| it.walk(step)).filter(|it| it.name(step) == "scf.for").take(depth).collect();
        step.give(0, nest);
        Ok([])
    })
}

fn copy_to_memref(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let operands = view::<marlstone_linalg::CopyOperation>(step, target)?.operands(step).to_vec();
        let [source, destination] = [0, 1].map(|position| operands[position].ty(step));
        let is_plain = source.is_memref()
            && destination.is_memref()
            && source.element_type_or_self() == destination.element_type_or_self();
        step.require(is_plain, "needs a copy between memrefs of one element type")?;
        let copy = Emitter::before(step, target).plain(marlstone_memref::CopyOperation::definition(), &operands, &[]);
        target.erase(step);
        Ok([copy])
    })
}

fn transpose_matmul(step: &mut ScriptStep) -> Outcome {
    let position = usize::from(step.get::<Factor>("inputToTranspose") == Some(Factor::Rhs));
    step.each(|step, target| Ok([structured::transpose_factor(step.structured(target)?, position, step)?]))
}

fn decompose_softmax(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let softmax = view(step, target)?;
        step.require(target.results(step).len() == 1, "needs a softmax on tensors")?;
        let value = marlstone_lowering::decompose_softmax(&mut Emitter::before(step, target), softmax);
        target.replace_with(step, &[value]);
        let last = value.defining_operation(step);
        step.give(0, last);
        Ok([])
    })
}

fn promote(step: &mut ScriptStep) -> Outcome {
    let mapping = step.get::<ArrayOf<marlstone_ir::kinds::AnyAttribute>>("mapping");
    let space = match mapping.as_deref() {
        Some([entry]) => entry.cast::<marlstone_gpu::MemorySpaceMappingAttribute>().map(|it| it.address_space()),
        _ => None,
    };
    step.require(space.is_some() || mapping.is_none(), "needs one #gpu.memory_space as its mapping")?;
    let allocation = Allocation {
        is_on_stack: step.flag("use_alloca"),
        memory_space: step.attribute("memory_space"),
        alignment: step.get::<I64>("alignment"),
    };
    step.require(
        allocation.alignment.is_none_or(|it| it > 0 && it.count_ones() == 1),
        "needs an alignment that is a power of two",
    )?;
    step.each(|step, target| {
        let mut uses_whole_buffer = step.get::<ArrayOf<Bool>>("use_full_tile_buffers").unwrap_or_default();
        uses_whole_buffer.resize(target.operands(step).len(), step.flag("use_full_tiles_by_default"));
        let promotion = Promotion {
            operands: step.positions("operands_to_promote"),
            uses_whole_buffer,
            keeps_sizes: step.flag("use_original_subview_size"),
            allocation,
        };
        match space {
            Some(space) => structured::promote_on_device(step.structured(target)?, &promotion, space, step)?,
            None => structured::promote(step.structured(target)?, &promotion, step)?,
        }
        Ok([target])
    })
}

fn convolve_by_winograd(step: &mut ScriptStep) -> Outcome {
    let Some(size) = step.get::<marlstone_linalg::WinogradSize>("fmr") else { return step.fail("needs `fmr`") };
    step.each(|step, target| Ok([structured::convolve_by_winograd(step.structured(target)?, size, step)?]))
}
