//! `tensor.pad` as an insertion into a tensor of the padding.

use marlstone_arith::AddIOperation;
use marlstone_ir::{Arena, DYNAMIC, InsertionPoint, Operation, Result, Value};
use marlstone_linalg::{FillOperation, build_body};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::{Mixed, editing::ListField};
use marlstone_tensor::{EmptyOperation, GenerateOperation, PadOperation, constant_padding};

use super::emit;

/// `convert-tensor-to-linalg`.
pub(super) fn decompose_all(root: Operation, ir: &mut Arena) -> Result<()> {
    let pads: Vec<PadOperation> = root.walk_post_order(ir).filter_map(|operation| operation.cast(ir)).collect();
    pads.into_iter().try_for_each(|pad| decompose_pad(pad, ir).map(drop))
}

/// Replaces a pad by a `tensor.insert_slice` into a `linalg.fill`, or into a `tensor.generate` if the padding varies.
/// Gives the insertion's result.
pub fn decompose_pad(pad: PadOperation, ir: &mut Arena) -> Result<Value> {
    let e = &mut Emitter::before(ir, pad);
    let source = pad.source(e);
    let ty = pad.result(e).ty(e);
    let low: Vec<Mixed> = ListField("low", "static_low").resolved(*pad, e);
    let high: Vec<Mixed> = pad.high_padding(e).iter().collect();
    let mut dynamic_sizes = Vec::new();
    for (axis, _) in ty.shape().unwrap_or_default().iter().enumerate().filter(|(_, size)| **size == DYNAMIC) {
        let size = emit::size(e, source, axis);
        let mut total = e.value(size);
        for padding in [low[axis], high[axis]] {
            let padding = e.value(padding);
            total = emit::apply_folded::<AddIOperation>(e, &[total, padding]);
        }
        dynamic_sizes.push(total);
    }
    let empty = e.yielding::<EmptyOperation>(&dynamic_sizes, ty);
    let background = match constant_padding(pad, e) {
        Some(padding) => {
            if let Some(inner) = padding.defining_operation(e).filter(|&constant| pad.contains(e, constant)) {
                inner.move_to(e, InsertionPoint::Before(*pad));
            }
            let fill = FillOperation::builder(e.location).inputs(&[padding]).outputs(&[empty]);
            let fill = fill.result_tensors(&[ty]).build(e);
            build_body(fill, e)?;
            fill.results(e)[0]
        }
        None => {
            let generate = GenerateOperation::builder(e.location).dynamic_extents(&dynamic_sizes).result(ty).build(e);
            let body = generate.body(e);
            pad.region(e).move_blocks_to(e, body, None);
            generate.result(e)
        }
    };
    let slice = SliceSpec::contiguous(low, emit::sizes(e, source));
    let padded = e.insert_slice(source, background, &slice);
    pad.replace_with(ir, &[padded]);
    Ok(padded)
}
