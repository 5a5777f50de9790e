//! Giving a transfer that may leave its memref a fast path for when it does not.
//!
//! The transfer becomes one that stays in bounds. It works on the memref itself if the vector fits there, and else on a
//! buffer of the vector's size, which a slow path fills before a read, or empties after a write.

use marlstone_arith::{AndIOperation, IntegerPredicate, XOrIOperation};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{
    DYNAMIC, InsertionPoint, IntegerAttribute, Mapping, MemRefType, Operation, StridedLayoutAttribute, Traits, Type,
    Value,
};
use marlstone_lowering::Emitter;
use marlstone_memref as memref;
use marlstone_scf::{IfOperation, YieldOperation};
use marlstone_support::Interval;
use marlstone_support::Mixed::{Dynamic, Static};
use marlstone_transform::TransferSplit;
use marlstone_vector::{Transfer, TransferReadOperation, TypeCastOperation};

use super::{fixed, is_masked};
use crate::build;
use crate::indices::{self, apply, d};

/// Splits each unmasked transfer of a memref of the vector's rank, outside any `scf.if`.
pub fn add_transfer_splitting_patterns(patterns: &mut PatternSet, strategy: TransferSplit) {
    if strategy != TransferSplit::None {
        patterns.add_for_any(move |operation, rewriter| split(operation, strategy, rewriter));
    }
}

/// A type that both can be cast to.
fn common_type<'c>(first: MemRefType<'c>, second: MemRefType<'c>) -> Option<Type<'c>> {
    let merge = |lhs: &[i64], rhs: &[i64]| {
        lhs.iter().zip(rhs).map(|(&lhs, &rhs)| if lhs == rhs { lhs } else { DYNAMIC }).collect::<Vec<_>>()
    };
    let ((strides, offset), (other_strides, other_offset)) =
        (first.strides_and_offset()?, second.strides_and_offset()?);
    let layout = StridedLayoutAttribute::new(
        first.context(),
        merge(&[offset], &[other_offset])[0],
        &merge(&strides, &other_strides),
    );
    let layout = (!first.has_identity_layout()).then_some(layout.into());
    Some(
        MemRefType::new(&merge(first.shape(), second.shape()), first.element_type(), layout, first.memory_space())
            .into(),
    )
}

/// The part of the memref that the vector overlaps, and the same part of the buffer.
fn overlap(e: &mut Emitter, base: Value, at: &[Value], buffer: Value) -> [Value; 2] {
    let mut part = Vec::new();
    for (axis, &index) in at.iter().enumerate() {
        let (size, lanes) = (indices::size(e, base, axis), build::shape(buffer, e)[axis]);
        let length = indices::least_of(e, &[d(0) - d(1), lanes.into()], &[size, Dynamic(index)], &[]);
        part.push(Interval { offset: Dynamic(index), size: indices::max(e, length, Static(0)) });
    }
    let sizes: Vec<_> = part.iter().map(|interval| interval.size).collect();
    [build::slice(e, base, &part), build::slice(e, buffer, &build::from_zero(&sizes))]
}

fn split(operation: Operation, strategy: TransferSplit, rewriter: &mut Rewriter) -> Matched {
    let transfer = Transfer::of(operation, rewriter).filter(|it| it.in_bounds.contains(&false) && it.mask.is_none())?;
    let (ty, memory) = (fixed(transfer.vector, rewriter)?, transfer.base.ty(rewriter).cast::<MemRefType>()?);
    require(
        transfer.permutation_map.is_identity()
            && ty.element_type() == memory.element_type()
            && !is_masked(operation, rewriter),
    )?;
    require(!operation.parent_operation(rewriter)?.is::<IfOperation>(rewriter))?;
    let (base, at, in_bounds) = (transfer.base, transfer.indices.to_vec(), transfer.in_bounds);
    let all_in_bounds = ArrayOf::<Bool>::encode(rewriter.context(), vec![true; at.len()]);
    if strategy == TransferSplit::ForceInBounds {
        operation.set_attribute(rewriter, "in_bounds", all_in_bounds);
        return Some(());
    }
    let buffer_type = MemRefType::new(ty.shape(), ty.element_type(), None, memory.memory_space());
    let common = common_type(memory, buffer_type)?;
    let scope = operation
        .ancestors(rewriter)
        .skip(1)
        .find(|it| it.has(rewriter, Traits::AutomaticAllocationScope) && !it.name(rewriter).ends_with(".for"))?;
    let (start, location) = (InsertionPoint::Start(build::body(scope, rewriter)), operation.location(rewriter));
    let alignment = [("alignment", IntegerAttribute::new(Type::integer(rewriter.context(), 64), 32).into())];
    let buffer = build::create(
        &mut Emitter::new(rewriter, start, location),
        memref::AllocaOperation::definition(),
        &[],
        &[buffer_type.into()],
        &alignment,
    );

    let e = &mut Emitter::before(rewriter, operation);
    let buffer = build::result(buffer, e);
    let mut fits = None;
    for axis in (0..at.len()).filter(|&axis| !in_bounds[axis]) {
        let ends = [apply(e, d(0) + ty.shape()[axis], &[Dynamic(at[axis])], &[]), indices::size(e, base, axis)];
        let [end, size] = ends.map(|it| e.value(it));
        let is_inside = e.compare(IntegerPredicate::SignedLessOrEqual, end, size);
        fits = Some(fits.map_or(is_inside, |earlier| e.apply::<AndIOperation>(&[earlier, is_inside])));
    }
    let (fits, read) = (fits?, operation.cast::<TransferReadOperation>(e));
    let whole_type = MemRefType::new(&[], ty, None, memory.memory_space());
    let types = [vec![common], vec![Type::index(e.context()); at.len()]].concat();
    let choice = build::create(e, IfOperation::definition(), &[&[fits]], &types, &[]);
    let (fast, slow) = (choice.regions(e)[0], choice.regions(e)[1]);
    e.fill_region::<YieldOperation>(fast, &[], |e, _| [&[build::cast(e, base, common)], &at[..]].concat());
    e.fill_region::<YieldOperation>(slow, &[], |e, _| {
        if let (Some(read), TransferSplit::LinalgCopy) = (read, strategy) {
            let padding = read.padding(e);
            build::fill(e, padding, buffer).expect("the padding has the buffer's element type");
            let [source, target] = overlap(e, base, &at, buffer);
            e.copy(source, target);
        } else if read.is_some() {
            let value = build::result(e.insert_clone(operation, &mut Mapping::new()), e);
            let whole = e.yielding::<TypeCastOperation>(&[buffer], whole_type);
            e.store(value, whole, &[]);
        }
        [vec![build::cast(e, buffer, common)], vec![e.index(0); at.len()]].concat()
    });
    if read.is_none() {
        let e = &mut build::after(e, operation);
        let truth = e.truth(true);
        let overflows = e.apply::<XOrIOperation>(&[fits, truth]);
        e.when(overflows, |e| {
            if strategy == TransferSplit::LinalgCopy {
                let [target, source] = overlap(e, base, &at, buffer);
                e.copy(source, target);
            } else {
                let whole = e.yielding::<TypeCastOperation>(&[buffer], whole_type);
                let value = e.load(whole, &[]);
                e.insert_clone(operation, &mut Mapping::new()).set_operand(e, 0, value);
            }
        });
    }
    for (position, value) in choice.results(e).to_vec().into_iter().enumerate() {
        operation.set_operand(e, position + usize::from(read.is_none()), value);
    }
    operation.set_attribute(e, "in_bounds", all_in_bounds);
    Some(())
}
