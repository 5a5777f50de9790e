//! Expanding the operations of the gpu dialect that hardware does not have.

use marlstone_arith::{
    AddIOperation, AndIOperation, BitcastOperation, ExtUIOperation, IntegerPredicate, MulIOperation, OrIOperation,
    ShLIOperation, ShRUIOperation, TruncIOperation,
};
use marlstone_gpu::{
    self as gpu, AddressSpace, AllReduceOperation, BarrierOperation, GPUFuncOperation, GlobalIdOperation, Reduction,
    ShuffleOperation,
};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{AnyType, I64};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Arena, FunctionType, MemRefType, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_lowering::loops::Combiner;
use marlstone_vector::CombiningKind;

use super::processors::{MAX_THREADS, ids};
use crate::build;

/// Expands global ids, shuffles of 64 bits, and the uniform all-reductions of a `gpu.func`.
pub fn add_gpu_expansion_patterns(patterns: &mut PatternSet) {
    patterns.add(expand_global_id).add(split_shuffle).add(expand_all_reduction);
}

fn expand_global_id(id: GlobalIdOperation, rewriter: &mut Rewriter) -> Matched {
    let axis = [("dimension", id.attribute(rewriter, "dimension")?)];
    let index = Type::index(rewriter.context());
    let e = &mut Emitter::before(rewriter, id);
    let factors = [gpu::BlockIdOperation::definition(), gpu::BlockDimOperation::definition()]
        .map(|definition| build::result(build::create(e, definition, &[], &[index], &axis), e));
    let first = e.apply::<MulIOperation>(&factors);
    let thread = build::result(build::create(e, gpu::ThreadIdOperation::definition(), &[], &[index], &axis), e);
    let value = e.apply::<AddIOperation>(&[thread, first]);
    rewriter.replace(id, &[value])
}

fn split_shuffle(shuffle: ShuffleOperation, rewriter: &mut Rewriter) -> Matched {
    let value = shuffle.value(rewriter);
    let ty = Some(value.ty(rewriter)).filter(|ty| ty.is_integer_or_float() && ty.bit_width() == Some(64))?;
    let [word, half] = [64, 32].map(|width| Type::integer(ty.context(), width));
    require(ty.is_float() || ty == word)?;
    let e = &mut Emitter::before(rewriter, shuffle);
    let bits = if ty.is_float() { e.yielding::<BitcastOperation>(&[value], word) } else { value };
    let low = e.yielding::<TruncIOperation>(&[bits], half);
    let distance = e.integer(word, 32);
    let high = e.apply::<ShRUIOperation>(&[bits, distance]);
    let high = e.yielding::<TruncIOperation>(&[high], half);
    let shuffles = [low, high].map(|part| {
        let copy = e.insert_clone(shuffle, &mut marlstone_ir::Mapping::new());
        copy.set_operand(e, 0, part);
        build::result(copy, e).set_type(e, half);
        copy
    });
    let [low, high] = shuffles.map(|it| {
        let part = build::result(it, e);
        e.yielding::<ExtUIOperation>(&[part], word)
    });
    let high = e.apply::<ShLIOperation>(&[high, distance]);
    let bits = e.apply::<OrIOperation>(&[high, low]);
    let value = if ty.is_float() { e.yielding::<BitcastOperation>(&[bits], ty) } else { bits };
    let are_valid = shuffles.map(|it| it.results(e)[1]);
    let is_valid = e.apply::<AndIOperation>(&are_valid);
    rewriter.replace(shuffle, &[value, is_valid])
}

fn kind_of(reduction: Reduction) -> Option<CombiningKind> {
    Some(match reduction {
        Reduction::Add => CombiningKind::Add,
        Reduction::Mul => CombiningKind::Mul,
        Reduction::MinUI => CombiningKind::MinUI,
        Reduction::MinSI => CombiningKind::MinSI,
        Reduction::MinNumF => CombiningKind::MinNumF,
        Reduction::MaxUI => CombiningKind::MaxUI,
        Reduction::MaxSI => CombiningKind::MaxSI,
        Reduction::MaxNumF => CombiningKind::MaxNumF,
        Reduction::And => CombiningKind::And,
        Reduction::Or => CombiningKind::Or,
        Reduction::Xor => CombiningKind::Xor,
        Reduction::MinimumF => CombiningKind::MinimumF,
        Reduction::MaximumF => CombiningKind::MaximumF,
        _ => return None,
    })
}

/// Gives a function one more buffer in the workgroup's memory, with an element for each thread.
fn add_workgroup_buffer<'c>(function: GPUFuncOperation, element: Type<'c>, ir: &mut Arena<'c>) -> Option<Value> {
    let signature = AnyType::decode(function.attribute(ir, "function_type")?)?.cast::<FunctionType>()?;
    let count = function.attribute(ir, gpu::WORKGROUP_ATTRIBUTIONS).and_then(I64::decode).unwrap_or(0);
    let (context, location) = (ir.context(), function.location(ir));
    let ty =
        MemRefType::new(&[MAX_THREADS], element, None, Some(AddressSpace::encode(context, AddressSpace::Workgroup)));
    function.set_attribute(ir, gpu::WORKGROUP_ATTRIBUTIONS, I64::encode(context, count + 1));
    Some(build::body(*function, ir).insert_argument(ir, signature.inputs().len() + count as usize, ty.into(), location))
}

/// The threads halve the number of terms in the workgroup's memory until one is left. This holds for subgroups of any size.
fn expand_all_reduction(reduction: AllReduceOperation, rewriter: &mut Rewriter) -> Matched {
    let function = reduction.ancestors(rewriter).find_map(|it| it.cast::<GPUFuncOperation>(rewriter))?;
    let (value, region, kind) = (reduction.value(rewriter), reduction.body(rewriter), reduction.op(rewriter));
    require(reduction.uniform(rewriter) && region.blocks(rewriter).count() <= 1)?;
    let kind = match kind {
        Some(kind) => Some(kind_of(kind)?),
        None => None,
    };
    let element = value.ty(rewriter);
    let buffer = add_workgroup_buffer(function, element, rewriter)?;
    let e = &mut Emitter::before(rewriter, reduction);
    let [x, y, z] = ids(e, gpu::ThreadIdOperation::definition());
    let [width, height, depth] = ids(e, gpu::BlockDimOperation::definition());
    let (mut thread, mut count) = (z, depth);
    for (id, size) in [(y, height), (x, width)] {
        let first = e.multiply(thread, size);
        (thread, count) = (e.add(first, id), e.multiply(count, size));
    }
    let (thread, count) = (e.value(thread), e.value(count));
    e.store(value, buffer, &[thread]);
    e.plain(BarrierOperation::definition(), &[], &[]);
    for level in (0..MAX_THREADS.ilog2()).rev() {
        let distance = e.index(1 << level);
        let partner = e.apply::<AddIOperation>(&[thread, distance]);
        let conditions =
            [(thread, distance), (partner, count)].map(|(at, end)| e.compare(IntegerPredicate::UnsignedLess, at, end));
        let has_partner = e.apply::<AndIOperation>(&conditions);
        e.when(has_partner, |e| {
            let terms = [thread, partner].map(|at| e.load(buffer, &[at]));
            let total = match kind {
                Some(kind) => Combiner::of_kind(kind, element).combine(e, terms[0], terms[1]),
                None => {
                    let body = build::body(*reduction, e);
                    e.inline_copy(body, &terms)[0]
                }
            };
            e.store(total, buffer, &[thread]);
        });
        e.plain(BarrierOperation::definition(), &[], &[]);
    }
    let first = e.index(0);
    let total = e.load(buffer, &[first]);
    // In a loop, the next store must wait until all have the total.
    e.plain(BarrierOperation::definition(), &[], &[]);
    rewriter.replace(reduction, &[total])
}
