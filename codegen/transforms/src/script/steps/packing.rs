//! The steps that pack operands, and expand packs.

use marlstone_linalg::{PackOperation, Structured};
use marlstone_lowering::{Emitter, loops};
use marlstone_support::Mixed::{self, Static};

use super::loops::view;
use super::{Outcome, ScriptStep, Table};
use crate::indices::{self, apply, s};
use crate::structured::{self, ContractionLoops};

pub(super) const STEPS: Table = &[
    ("structured.lower_pack", lower_pack),
    ("structured.lower_unpack", lower_unpack),
    ("structured.pack", pack),
    ("structured.pack_greedily", pack_greedily),
    ("structured.pack_transpose", pack_transpose),
];

fn lower_pack(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let made = structured::lower_pack(view(step, target)?, step.flag("lowerPadLikeWithInsertSlice"), step)?;
        made.into_iter().enumerate().for_each(|(result, operation)| step.give(result, [operation]));
        Ok([])
    })
}

fn lower_unpack(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let made = structured::lower_unpack(view(step, target)?, step.flag("lowerUnpadLikeWithExtractSlice"), step)?;
        (4 - made.len()..).zip(made).for_each(|(result, operation)| step.give(result, [operation]));
        Ok([])
    })
}

fn pack(step: &mut ScriptStep) -> Outcome {
    step.require(step.inputs[0].len() <= 1, "needs at most one operation")?;
    step.each(|step, target| {
        let sizes = step.sizes("packed_sizes", "static_packed_sizes", target)?;
        Ok([crate::linalg::pack(step.structured(target)?, &sizes, step)?.nest])
    })
}

/// Moves the loops of a matrix product innermost, and packs those. An operation without one is passed on as it is.
fn pack_greedily(step: &mut ScriptStep) -> Outcome {
    let (places, multiples) =
        (step.positions("matmul_inner_dims_order"), step.numbers("matmul_padded_sizes_next_multiple_of"));
    step.each(|step, target| {
        let sizes = step.sizes("matmul_packed_sizes", "static_matmul_packed_sizes", target)?;
        step.require(sizes.len() == 3 && places.len() == 3, "needs three sizes and their order")?;
        let Some(operation) = Structured::of(target, step) else { return Ok([]) };
        let found = ContractionLoops::of(operation, step)
            .and_then(|it| Some([*it.rows.last()?, *it.columns.last()?, *it.reduced.last()?]));
        let Some(product) = found.filter(|_| operation.is_on_tensors(step)) else {
            step.give(0, [target]);
            return Ok([]);
        };
        let mut order: Vec<usize> =
            (0..operation.iterator_types(step).len()).filter(|axis| !product.contains(axis)).collect();
        let first = order.len();
        order.extend(product);
        let mut packed: Vec<Mixed> = vec![Static(0); order.len()];
        for (role, &place) in places.iter().enumerate() {
            order[first + place] = product[role];
            packed[first + place] = match multiples.get(role) {
                Some(&multiple) if multiple > 0 => {
                    let (operand, axis) = operation.loop_ranges(step)[product[role]];
                    let e = &mut Emitter::before(step, target);
                    let length = indices::size(e, operand, axis);
                    apply(e, s(0).ceil_div(multiple) * multiple, &[], &[length])
                }
                _ => sizes[role],
            };
        }
        let reordered = loops::interchange(operation, &order, step)?;
        let nest = crate::linalg::pack(reordered, &packed, step)?.nest;
        step.give(0, [nest]);
        Ok([])
    })
}

fn pack_transpose(step: &mut ScriptStep) -> Outcome {
    if step.inputs[0].is_empty() {
        return Ok(());
    }
    let (target, user) = (step.single(0)?, step.single(1)?);
    let written = target
        .cast::<marlstone_linalg::UnpackOperation>(step)
        .and_then(|it| marlstone_support::DestinationStyle::tied_operand(it.source(step), step));
    let pack = target
        .cast::<PackOperation>(step)
        .or_else(|| written.and_then(|it| it.operation.operands(step)[it.index].defined_by(step)));
    let Some(pack) = pack.filter(|pack| pack.results(step)[0].users(step).eq([user])) else {
        return step.decline("needs a pack that only the structured operation uses, or the unpack of its result");
    };
    let made = structured::transpose_packed(pack, [&step.numbers("outer_perm"), &step.numbers("inner_perm")], step)?;
    made.into_iter().enumerate().for_each(|(result, operation)| step.give(result, [operation]));
    Ok(())
}
