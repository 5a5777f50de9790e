//! Rewrites of allocations and of the accesses to them.

use marlstone_ir::rewrite::{Matched, Rewriter, require};
use marlstone_ir::{
    Arena, FlatSymbolRefAttribute, InsertionPoint, MemRefType, Operation, Result, StridedLayoutAttribute,
    StringAttribute, SymbolTables, Type, TypeAttribute, Value,
};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref::{
    AllocOperation, AllocaOperation, DeallocOperation, ExtractStridedMetadataOperation, GetGlobalOperation,
    GlobalOperation, SubViewOperation,
};
use marlstone_scf::ForOperation;
use marlstone_support::Interval;
use marlstone_support::Mixed::{Dynamic, Static};
use marlstone_vector::Transfer;

use crate::build::{self, check, refuse};
use crate::indices::{self, apply, d, s};

/// Has a load, store or transfer index a subview from zero, so that the address is computed apart from the access.
pub(crate) fn extract_address(access: Operation, rewriter: &mut Rewriter) -> Matched {
    let position = match access.name(rewriter) {
        "memref.load" | "vector.transfer_read" => 0,
        "memref.store" | "vector.transfer_write" => 1,
        _ => return None,
    };
    let base = access.operands(rewriter)[position];
    let ty = base.ty(rewriter).cast::<MemRefType>().filter(|ty| ty.is_strided())?;
    let at = access.values_of(rewriter, "indices").to_vec();
    require(!at.iter().all(|index| index.is_zero(rewriter)))?;
    let anchor = access.parent_operation(rewriter).filter(|it| it.name(rewriter) == "vector.mask").unwrap_or(access);
    let e = &mut Emitter::before(rewriter, anchor);
    let mut part: Vec<Interval> =
        at.iter().map(|&index| Interval { offset: indices::resolved(Dynamic(index), e), size: Static(1) }).collect();
    if Transfer::of(access, e).is_some() {
        let mut types = vec![Type::index(e.context()); 2 + 2 * ty.rank()];
        types[0] = MemRefType::new(&[], ty.element_type(), None, ty.memory_space()).into();
        let metadata = e.plain(ExtractStridedMetadataOperation::definition(), &[base], &types);
        for (axis, interval) in part.iter_mut().enumerate() {
            let size =
                if ty.shape()[axis] < 0 { Dynamic(metadata.results(e)[2 + axis]) } else { Static(ty.shape()[axis]) };
            interval.size = apply(e, s(0) - s(1), &[], &[size, interval.offset]);
        }
    }
    let (view, zero) = (build::slice(e, base, &part), e.index(0));
    access.set_operand(e, position, view);
    (1..=at.len()).for_each(|index| access.set_operand(e, position + index, zero));
    Some(())
}

/// Moves a buffer that is freed in its own block to the stack. A `limit` admits only static sizes of fewer bytes.
pub(crate) fn move_to_stack(allocation: AllocOperation, limit: Option<i64>, rewriter: &mut Rewriter) -> Matched {
    let buffer = build::result(*allocation, rewriter);
    let ty = buffer.ty(rewriter).cast::<MemRefType>()?;
    if let Some(limit) = limit.filter(|&limit| limit != 0) {
        let width = i64::from(ty.element_type().bit_width().unwrap_or(64).div_ceil(8));
        require(ty.element_count()?.checked_mul(width)? < limit)?;
    }
    let is_release = |user: &Operation| {
        user.is::<DeallocOperation>(rewriter) && user.parent_block(rewriter) == allocation.parent_block(rewriter)
    };
    let release = buffer.users(rewriter).find(is_release)?;
    let e = &mut Emitter::before(rewriter, allocation);
    let fields = [0, 1].map(|field| allocation.operand_field(e, field).to_vec());
    let alignment = allocation.attribute(e, "alignment").map(|it| ("alignment", it));
    let on_stack =
        build::create(e, AllocaOperation::definition(), &[&fields[0], &fields[1]], &[ty.into()], alignment.as_slice());
    rewriter.erase(release)?;
    rewriter.replace_with(allocation, on_stack)
}

/// The stores into a buffer, its views and its release, users first, if nothing else uses it.
fn unread_uses(buffer: Value, ir: &Arena) -> Option<Vec<Operation>> {
    let mut found = Vec::new();
    let mut pending = vec![buffer];
    while let Some(value) = pending.pop() {
        for used in value.uses(ir) {
            let is_masked = used.operation.parent_operation(ir).is_some_and(|it| it.name(ir) == "vector.mask");
            match (used.operation.name(ir), used.index) {
                ("memref.store" | "vector.store" | "vector.transfer_write" | "memref.copy", 1)
                | ("memref.dealloc", 0)
                    if !is_masked => {}
                ("memref.subview" | "memref.cast" | "memref.expand_shape" | "memref.collapse_shape", 0) => {
                    pending.push(build::result(used.operation, ir))
                }
                ("memref.load" | "vector.load" | "vector.transfer_read", 0) if !used.operation.is_used(ir) => {}
                _ => return None,
            }
            found.push(used.operation);
        }
    }
    Some(found)
}

/// The vector that the last write before a read has stored at the same place, with no effect in between.
fn stored_vector(read: Operation, ir: &Arena) -> Option<Value> {
    let reading = Transfer::of(read, ir).filter(|it| it.mask.is_none() && !it.in_bounds.contains(&false))?;
    let mut earlier = std::iter::successors(read.previous(ir), |it| it.previous(ir));
    let write = earlier.find(|it| !it.is_effect_free(ir) && it.name(ir) != "vector.transfer_read")?;
    let writing = Transfer::of(write, ir).filter(|it| it.mask.is_none())?;
    let is_same = (writing.base, writing.indices, writing.permutation_map)
        == (reading.base, reading.indices, reading.permutation_map);
    (is_same && writing.vector.ty(ir) == reading.vector.ty(ir)).then_some(writing.vector)
}

/// Forwards stored vectors to the reads that follow, and then erases each buffer that is never read.
pub fn erase_unread_buffers(root: Operation, ir: &mut Arena) {
    for read in root.walk(ir).filter(|it| it.name(ir) == "vector.transfer_read").collect::<Vec<_>>() {
        if let Some(vector) = stored_vector(read, ir).filter(|_| !read.operands(ir)[0].ty(ir).is_tensor()) {
            read.replace_with(ir, &[vector]);
        }
    }
    let is_allocation = |it: &Operation| *it != root && (it.is::<AllocOperation>(ir) || it.is::<AllocaOperation>(ir));
    for allocation in root.walk(ir).filter(is_allocation).collect::<Vec<_>>() {
        if let Some(users) = unread_uses(build::result(allocation, ir), ir) {
            Operation::erase_all(ir, &[users, vec![allocation]].concat());
        }
    }
}

/// Gives a buffer that is used in one loop `factor` copies, which the iterations take in turn. Unless `is_trusted`,
/// each iteration must start by copying over all of it. Gives the new allocation.
pub fn multiply_buffer(allocation: AllocOperation, factor: i64, is_trusted: bool, ir: &mut Arena) -> Result<Operation> {
    let buffer = build::result(*allocation, ir);
    let ty = buffer.ty(ir).cast::<MemRefType>().filter(|ty| ty.has_identity_layout() && ty.element_count().is_some());
    let Some(ty) = ty else { return refuse(allocation, ir, "needs a static shape and no layout") };
    let (releases, users): (Vec<Operation>, Vec<Operation>) =
        buffer.users(ir).partition(|user| user.is::<DeallocOperation>(ir));
    let around = users.first().and_then(|user| {
        user.ancestors(ir).skip(1).find(|it| {
            (it.is::<ForOperation>(ir) || it.name(ir) == "affine.for")
                && users.iter().all(|&user| it.contains(ir, user))
        })
    });
    let Some(around) = around.filter(|it| !it.contains(ir, *allocation)) else {
        return refuse(allocation, ir, "is not used in one loop only");
    };
    let block = build::body(around, ir);
    let first = block.operations(ir).find(|it| users.iter().any(|&user| it.contains(ir, user)));
    let overwrites = first.is_some_and(|it| it.name(ir) == "memref.copy" && it.operands(ir)[0] != buffer);
    check(is_trusted || overwrites, allocation, ir, "may carry data from one iteration to the next")?;
    let takes_any_layout = |user: &Operation| {
        let name = user.name(ir);
        !user.is_registered(ir)
            || Transfer::of(*user, ir).is_some()
            || name.starts_with("linalg.")
            || name.ends_with(".load")
            || name.ends_with(".store")
            || name == "memref.copy"
    };
    check(users.iter().all(takes_any_layout), allocation, ir, "has a user that depends on its layout")?;
    let counter = block.arguments(ir)[0];
    let affine_range = || {
        let affine = around.cast::<marlstone_affine::ForOperation>(ir)?;
        Some([Static(affine.lower_bound_map(ir).map().single_constant()?), Static(0), Static(affine.step(ir))])
    };
    let Some([lower, _, step]) =
        indices::counter_range(counter, ir).or_else(affine_range).filter(|_| counter.ty(ir).is_index())
    else {
        return refuse(allocation, ir, "is used in a loop without a simple counter");
    };

    let shape = [&[factor], ty.shape()].concat();
    let larger = MemRefType::new(&shape, ty.element_type(), None, ty.memory_space());
    let e = &mut Emitter::new(ir, InsertionPoint::Start(block), allocation.location(ir));
    let turn = apply(e, (d(0) - d(1)).floor_div(d(2)).modulo(factor), &[Dynamic(counter), lower, step], &[]);
    let mut part = build::from_zero(&shape.iter().map(|&size| Static(size)).collect::<Vec<_>>());
    part[0] = Interval { offset: turn, size: Static(1) };
    let strides = ty.strides_and_offset().map(|it| it.0).unwrap_or_default();
    let offset = if turn == Static(0) { 0 } else { marlstone_ir::DYNAMIC };
    let view_type = ty.with_layout(Some(StridedLayoutAttribute::new(e.context(), offset, &strides).into()));
    buffer.set_type(e, larger);
    let view = e.sliced(SubViewOperation::definition(), &[buffer], &SliceSpec::of_intervals(&part), view_type.into());
    buffer.replace_uses_if(ir, view, |used, _| users.contains(&used.operation) && !releases.contains(&used.operation));
    Ok(*allocation)
}

/// Replaces a stack allocation of static shape by a private global, which every call then shares. Gives the
/// `memref.get_global` and the global.
pub fn move_to_global(allocation: AllocaOperation, ir: &mut Arena) -> Result<[Operation; 2]> {
    let ty = build::result(*allocation, ir).ty(ir);
    let Some(table) = allocation.nearest_symbol_table(ir).filter(|_| allocation.operands(ir).is_empty()) else {
        return refuse(allocation, ir, "needs a static type, and a module around it");
    };
    let (context, location) = (ir.context(), allocation.location(ir));
    let name = StringAttribute::new(context, SymbolTables::new().unused_name(ir, table, "alloca"));
    let mut attributes = vec![
        ("sym_name", name.into()),
        ("sym_visibility", StringAttribute::new(context, "private").into()),
        ("type", TypeAttribute::new(ty).into()),
    ];
    attributes.extend(allocation.attribute(ir, "alignment").map(|it| ("alignment", it)));
    let start = InsertionPoint::Start(build::body(table, ir));
    let global =
        build::create(&mut Emitter::new(ir, start, location), GlobalOperation::definition(), &[], &[], &attributes);
    let reference = [("name", FlatSymbolRefAttribute::from_name(name).into())];
    let access =
        build::create(&mut Emitter::before(ir, allocation), GetGlobalOperation::definition(), &[], &[ty], &reference);
    let value = build::result(access, ir);
    allocation.replace_with(ir, &[value]);
    Ok([access, global])
}
