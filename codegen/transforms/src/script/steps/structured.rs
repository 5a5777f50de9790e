//! The steps that change the form or the operands of a structured operation.

use marlstone_ir::kinds::{AnyAttribute, ArrayOf, Bool, I64, Str};
use marlstone_ir::rewrite::PatternSet;
use marlstone_ir::{Attribute, Operation, StringAttribute, Traits};
use marlstone_linalg::{GenericOperation, PackOperation, Structured};
use marlstone_lowering::{Emitter, generalize, loops};
use marlstone_parser::Parser;
use marlstone_support::Mixed::{self, Static};
use marlstone_transform::Factor;

use super::general::rewrite_each;
use super::loops::view;
use super::{Outcome, Step, Table};
use crate::structured::indices::{self, apply, s};
use crate::structured::{self, Allocation, ContractionLoops, CopyBack, Filler, Padding, Promotion, vectors};

pub(super) const STEPS: Table = &[
    ("structured.convert_conv2d_to_img2col", |step| step.each(|step, it| Ok(structured::convolution_to_product(step.structured(it)?, step)?))),
    ("structured.convert_to_loops", convert_to_loops),
    ("structured.decompose_interface", decompose_softmax),
    ("structured.flatten_elementwise", |step| step.each(|step, it| Ok([structured::flatten_elementwise(step.structured(it)?, step)?]))),
    ("structured.generalize", |step| step.each(|step, it| Ok([as_generic(step, it)?]))),
    ("structured.hoist_pad", hoist_pad),
    ("structured.hoist_pad.build_packing_loop_nest", build_packing_nest),
    ("structured.hoist_redundant_vector_transfers", hoist_transfers),
    ("structured.insert_slice_to_copy", |step| step.each(|step, it| Ok([structured::copy_into_slice(it, step)?]))),
    ("structured.interchange", interchange),
    ("structured.linalg_copy_to_memref", copy_to_memref),
    ("structured.lower_pack", lower_pack),
    ("structured.lower_unpack", lower_unpack),
    ("structured.pack", pack),
    ("structured.pack_greedily", pack_greedily),
    ("structured.pack_transpose", pack_transpose),
    ("structured.pad", pad),
    ("structured.pad_tiling_interface", pad_loops),
    ("structured.promote", promote),
    ("structured.rewrite_in_destination_passing_style", |step| step.each(|step, it| Ok([structured::rewrite_in_destination_style(it, step)?]))),
    ("structured.specialize", specialize),
    ("structured.transpose_conv2d", |step| step.each(|step, it| Ok([structured::transpose_filter(step.structured(it)?, step)?]))),
    ("structured.transpose_matmul", transpose_matmul),
    ("structured.vectorize", vectorize),
    ("structured.vectorize_children_and_apply_patterns", vectorize_children),
];

fn as_generic(step: &mut Step, target: Operation) -> Outcome<Operation> {
    Ok(if target.is::<GenericOperation>(step) { target } else { *generalize(step.structured(target)?, step) })
}

fn specialize(step: &mut Step) -> Outcome {
    step.each(|step, target| {
        let Some(generic) = step.structured(target)?.cast::<GenericOperation>(step) else { return Ok([target]) };
        crate::linalg::specialize(generic, step).map_or_else(|| step.decline("finds no named operation that fits"), |named| Ok([named]))
    })
}

fn interchange(step: &mut Step) -> Outcome {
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

fn convert_to_loops(step: &mut Step) -> Outcome {
    step.each(|step, target| {
        let (operation, next) = (step.structured(target)?, target.next(step));
        step.require(operation.is_on_buffers(step), "needs an operation on memrefs")?;
        let (block, depth) = (target.parent_block(step), operation.iterator_types(step).len());
        loops::lower_to_loops(operation, step)?;
        let outermost = next.map_or_else(|| block?.last_operation(step), |next| next.previous(step));
        let nest: Vec<Operation> = outermost.iter().flat_map(|it| it.walk(step)).filter(|it| it.name(step) == "scf.for").take(depth).collect();
        step.give(0, nest);
        Ok([])
    })
}

fn copy_to_memref(step: &mut Step) -> Outcome {
    step.each(|step, target| {
        let operands = view::<marlstone_linalg::CopyOperation>(step, target)?.operands(step).to_vec();
        let [source, destination] = [0, 1].map(|position| operands[position].ty(step));
        let is_plain = source.is::<marlstone_ir::MemRefType>() && destination.is::<marlstone_ir::MemRefType>() && source.element_type_or_self() == destination.element_type_or_self();
        step.require(is_plain, "needs a copy between memrefs of one element type")?;
        let copy = Emitter::before(step, target).plain(marlstone_memref::CopyOperation::definition(), &operands, &[]);
        target.erase(step);
        Ok([copy])
    })
}

fn transpose_matmul(step: &mut Step) -> Outcome {
    let position = usize::from(step.get::<Factor>("inputToTranspose") == Some(Factor::Rhs));
    step.each(|step, target| Ok([structured::transpose_factor(step.structured(target)?, position, step)?]))
}

fn lower_pack(step: &mut Step) -> Outcome {
    step.each(|step, target| {
        let made = structured::lower_pack(view(step, target)?, step.flag("lowerPadLikeWithInsertSlice"), step)?;
        made.into_iter().enumerate().for_each(|(result, operation)| step.give(result, [operation]));
        Ok([])
    })
}

fn lower_unpack(step: &mut Step) -> Outcome {
    step.each(|step, target| {
        let made = structured::lower_unpack(view(step, target)?, step.flag("lowerUnpadLikeWithExtractSlice"), step)?;
        (4 - made.len()..).zip(made).for_each(|(result, operation)| step.give(result, [operation]));
        Ok([])
    })
}

fn pack(step: &mut Step) -> Outcome {
    step.require(step.inputs[0].len() <= 1, "needs at most one operation")?;
    step.each(|step, target| {
        let sizes = step.sizes("packed_sizes", "static_packed_sizes", target)?;
        Ok([crate::linalg::pack(step.structured(target)?, &sizes, step)?.nest])
    })
}

/// Moves the loops of a matrix product innermost, and packs those. An operation without one is passed on as it is.
fn pack_greedily(step: &mut Step) -> Outcome {
    let (places, multiples) = (step.positions("matmul_inner_dims_order"), step.numbers("matmul_padded_sizes_next_multiple_of"));
    step.each(|step, target| {
        let sizes = step.sizes("matmul_packed_sizes", "static_matmul_packed_sizes", target)?;
        step.require(sizes.len() == 3 && places.len() == 3, "needs three sizes and their order")?;
        let Some(operation) = Structured::of(target, step) else { return Ok([]) };
        let found = ContractionLoops::of(operation, step).and_then(|it| Some([*it.rows.last()?, *it.columns.last()?, *it.reduced.last()?]));
        let Some(product) = found.filter(|_| operation.is_on_tensors(step)) else {
            step.give(0, [target]);
            return Ok([]);
        };
        let mut order: Vec<usize> = (0..operation.iterator_types(step).len()).filter(|axis| !product.contains(axis)).collect();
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

fn pack_transpose(step: &mut Step) -> Outcome {
    if step.inputs[0].is_empty() {
        return Ok(());
    }
    let (target, user) = (step.single(0)?, step.single(1)?);
    let written = target.cast::<marlstone_linalg::UnpackOperation>(step).and_then(|it| marlstone_support::DestinationStyle::tied_operand(it.source(step), step));
    let pack = target.cast::<PackOperation>(step).or_else(|| written.and_then(|it| it.operation.operands(step)[it.index].defined_by(step)));
    let Some(pack) = pack.filter(|pack| pack.results(step)[0].users(step).eq([user])) else {
        return step.decline("needs a pack that only the structured operation uses, or the unpack of its result");
    };
    let made = structured::transpose_packed(pack, [&step.numbers("outer_perm"), &step.numbers("inner_perm")], step)?;
    made.into_iter().enumerate().for_each(|(result, operation)| step.give(result, [operation]));
    Ok(())
}

fn fillers<'c>(step: &Step<'_, '_, 'c>, target: Operation) -> Outcome<Vec<Filler<'c>>> {
    let values = step.get::<ArrayOf<AnyAttribute>>("padding_values").unwrap_or_default();
    let filler = |(value, ty): (Attribute<'c>, marlstone_ir::Type<'c>)| match value.cast::<StringAttribute>() {
        Some(text) => Ok(Filler::Constant(Parser::new(step.context(), text.as_str(), "padding value").parse_attribute_of_type(Some(ty.element_type_or_self()))?)),
        None if value.cast::<marlstone_ub::PoisonAttribute>().is_some() => Ok(Filler::Poison),
        None => Ok(Filler::Constant(value)),
    };
    values.into_iter().zip(target.operand_types(step)).map(filler).collect()
}

fn constant_sizes(step: &Step, field: &str, attribute: &str, target: Operation) -> Outcome<Vec<i64>> {
    let sizes: Option<Vec<i64>> = step.sizes(field, attribute, target)?.iter().map(|size| size.constant(step)).collect();
    sizes.map_or_else(|| step.decline("needs constant sizes"), Ok)
}

fn pad(step: &mut Step) -> Outcome {
    if step.get::<ArrayOf<ArrayOf<I64>>>("transpose_paddings").is_some_and(|orders| !orders.iter().all(|it| it.is_sorted())) {
        return step.lacks("`transpose_paddings`");
    }
    step.each(|step, target| {
        let operation = step.structured(target)?;
        let multiples = constant_sizes(step, "pad_to_multiple_of", "static_pad_to_multiple_of", target)?;
        let padding = Padding {
            loops: step.positions("padding_dimensions").into_iter().zip(multiples.into_iter().chain(std::iter::repeat(1))).collect(),
            fillers: fillers(step, target)?,
            forced: step.numbers("nofold_flags").iter().map(|&flag| flag != 0).collect(),
            keeps_sizes_dynamic: step.flag("use_prescribed_tensor_shapes"),
            copy_back: match step.get::<Str>("copy_back_op") {
                Some("none") => CopyBack::None,
                Some("linalg.copy") => CopyBack::Copy,
                _ => CopyBack::Materialize,
            },
        };
        let padded = structured::pad(operation, &padding, step)?;
        step.give(1, padded.pads);
        step.give(2, padded.copies);
        Ok([padded.operation])
    })
}

fn pad_loops(step: &mut Step) -> Outcome {
    step.each(|step, target| {
        let (sizes, fillers) = (step.sizes("padding_sizes", "static_padding_sizes", target)?, fillers(step, target)?);
        let padded = structured::pad_loops(step.structured(target)?, &sizes, step.flag("pad_to_multiple_of"), &fillers, step)?;
        step.give(1, padded.pads);
        Ok([padded.operation])
    })
}

fn hoist_pad(step: &mut Step) -> Outcome {
    let (count, order) = (step.position("num_loops"), step.numbers("transpose"));
    step.each(|step, target| Ok([structured::hoist_pad(view(step, target)?, count, &order, step)?.pad]))
}

fn build_packing_nest(step: &mut Step) -> Outcome {
    let (pad, outermost) = (view(step, step.single(0)?)?, view(step, step.single(1)?)?);
    let nest = structured::build_packing_nest(pad, outermost, &step.numbers("transpose"), step)?;
    step.give(0, [nest.outermost]);
    Ok(())
}

fn decompose_softmax(step: &mut Step) -> Outcome {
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

fn promote(step: &mut Step) -> Outcome {
    if step.attribute("mapping").is_some() {
        return step.lacks("`mapping`");
    }
    let allocation = Allocation { is_on_stack: step.flag("use_alloca"), memory_space: step.attribute("memory_space"), alignment: step.get::<I64>("alignment") };
    step.require(allocation.alignment.is_none_or(|it| it > 0 && it.count_ones() == 1), "needs an alignment that is a power of two")?;
    step.each(|step, target| {
        let mut uses_whole_buffer = step.get::<ArrayOf<Bool>>("use_full_tile_buffers").unwrap_or_default();
        uses_whole_buffer.resize(target.operands(step).len(), step.flag("use_full_tiles_by_default"));
        let promotion = Promotion { operands: step.positions("operands_to_promote"), uses_whole_buffer, keeps_sizes: step.flag("use_original_subview_size"), allocation };
        structured::promote(step.structured(target)?, &promotion, step)?;
        Ok([target])
    })
}

fn hoist_transfers(step: &mut Step) -> Outcome {
    let needs_an_iteration = step.flag("verify_non_zero_trip");
    rewrite_each(step, |target, ir| {
        vectors::hoist_transfers(target, needs_an_iteration, ir);
        Ok(())
    })?;
    step.outputs[0] = step.inputs[0].clone();
    Ok(())
}

fn refuse_flags(step: &Step, names: &[&str]) -> Outcome {
    names.iter().find(|name| step.flag(name)).map_or(Ok(()), |name| step.lacks(format_args!("`{name}`")))
}

fn vectorize(step: &mut Step) -> Outcome {
    refuse_flags(step, &["vectorize_nd_extract", "assume_dynamic_dims_match_vec_sizes", "create_named_contraction"])?;
    if step.get::<marlstone_ir::kinds::BoolArray>("scalable_sizes").is_some_and(|flags| flags.contains(&true)) {
        return step.lacks("scalable sizes");
    }
    step.each(|step, target| {
        let sizes = constant_sizes(step, "vector_sizes", "static_vector_sizes", target)?;
        vectors::vectorize(step.structured(target)?, &sizes, step)?;
        Ok([])
    })
}

fn vectorize_children(step: &mut Step) -> Outcome {
    refuse_flags(step, &["fold_type_extensions_into_contract", "vectorize_nd_extract", "flatten_1d_depthwise_conv"])?;
    step.require(step.operations(0).iter().all(|it| it.has(step, Traits::IsolatedFromAbove)), "needs a target that is isolated from above")?;
    let orders = !step.flag("disable_transfer_permutation_map_lowering_patterns");
    let (contracts, folds_pads) = (!step.flag("disable_multi_reduction_to_contract_patterns"), step.flag("vectorize_padding"));
    rewrite_each(step, |target, ir| {
        let mut patterns = PatternSet::new();
        if orders {
            vectors::add_permutation_patterns(&mut patterns);
        }
        if contracts {
            vectors::add_reduction_to_contraction_patterns(&mut patterns);
        }
        if folds_pads {
            vectors::add_padded_read_patterns(&mut patterns);
        }
        crate::tensor::add_subset_into_transfer_patterns(&mut patterns);
        vectors::vectorize_nested(target, &mut patterns, ir);
        Ok(())
    })?;
    step.outputs[0] = step.inputs[0].clone();
    Ok(())
}
