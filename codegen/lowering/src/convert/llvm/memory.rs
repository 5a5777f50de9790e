//! The memref operations that allocate, free and access memory.

use marlstone_arith::AtomicRmwKind;
use marlstone_ir::{
    Attribute, DenseElementsAttribute, InsertionPoint, IntegerAttribute, Mapping, MemRefType, Operation, Type, Value,
    Visibility,
};
use marlstone_llvm::{self as llvm, AtomicOrdering, AtomicUpdate, Linkage};
use marlstone_memref as memref;

use super::{
    Llvm, Lowered, Rules,
    descriptor::{ALIGNED, ALLOCATED, OFFSET, SIZES},
    types,
};

/// In place of a pointer to free, so that freeing a global is seen at once.
const NOT_ALLOCATED: i64 = 0xdead_beef;

/// As that of `malloc`.
const LEAST_ALIGNMENT: u64 = 16;

pub(super) fn add(rules: &mut Rules) {
    rules.add(allocate);
    rules.add(allocate_in_frame);
    rules.add(scope);
    rules.add(|e, it: memref::DeallocOperation, operands| {
        let pointer = e.pointer_of(it.memref(e), operands[0], ALLOCATED)?;
        let pointer = e.in_space(pointer, types::pointer(e.context()));
        e.call_library(
            if e.options.uses_generic_functions { "_mlir_memref_to_llvm_free" } else { "free" },
            &[pointer],
            None,
        );
        Some(Vec::new())
    });
    rules.add(global);
    rules.add(get_global);
    rules.add(|e, it: memref::LoadOperation, operands| {
        let address = e.element_address(it.memref(e), operands[0], &operands[1..])?;
        let value = e.load(e.type_for(it.result(e)), address);
        keep_hints(e, value.defining_operation(e)?, it.nontemporal(e));
        Some(vec![value])
    });
    rules.add(|e, it: memref::StoreOperation, operands| {
        let address = e.element_address(it.memref(e), operands[1], &operands[2..])?;
        let store = e.store(operands[0], address);
        keep_hints(e, store, it.nontemporal(e));
        Some(Vec::new())
    });
    rules.add(prefetch);
    rules.add(copy);
    rules.add(update_atomically);
    rules.add(update_until_undisturbed);
}

fn keep_hints(e: &mut Llvm, access: Operation, is_nontemporal: bool) {
    let hints = [
        ("alignment", e.source.attribute(e, "alignment")),
        ("nontemporal", is_nontemporal.then(|| Attribute::unit(e.context()))),
    ];
    hints
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .for_each(|(name, value)| access.set_attribute(e, name, value));
}

fn row_major<'c>(e: &Llvm<'_, 'c>, memref: Value) -> Option<MemRefType<'c>> {
    memref.ty(e).cast::<MemRefType>().filter(|ty| ty.has_identity_layout())
}

fn allocate(e: &mut Llvm, old: memref::AllocOperation, operands: &[Value]) -> Lowered {
    let (context, result) = (e.context(), old.memref(e));
    let (ty, element, word) = (row_major(e, result)?, e.element_of(result)?, e.word_type());
    let (pointer, extent) = (types::data_pointer(ty.into())?, e.extent(ty.shape(), operands));
    let mut bytes = e.size_of(element, Some(extent.count));
    let is_scalar = ty.element_type().bit_width().is_some() || ty.element_type().is_index();
    let given = old.attribute(e, "alignment").and_then(|it| it.cast::<IntegerAttribute>());
    if e.options.uses_aligned_alloc {
        let allocated = allocate_aligned(e, bytes, given.map(|it| it.to_i64()), ty.element_type());
        let allocated = e.in_space(allocated, pointer);
        return Some(vec![e.descriptor(result, [allocated; 2], &extent)]);
    }
    let alignment = given.map(|it| e.word(it.to_i64())).or_else(|| (!is_scalar).then(|| e.size_of(element, None)));
    if let Some(alignment) = alignment {
        bytes = e.apply::<llvm::AddOperation>(&[bytes, alignment]);
    }
    let function = if e.options.uses_generic_functions { "_mlir_memref_to_llvm_alloc" } else { "malloc" };
    let allocated = e.call_library(function, &[bytes], Some(types::pointer(context))).results(e)[0];
    let allocated = e.in_space(allocated, pointer);
    let aligned = alignment.map_or(allocated, |alignment| {
        let (start, one) = (e.yielding::<llvm::PtrToIntOperation>(&[allocated], word), e.word(1));
        let slack = e.apply::<llvm::SubOperation>(&[alignment, one]);
        let latest = e.apply::<llvm::AddOperation>(&[start, slack]);
        let excess = e.apply::<llvm::URemOperation>(&[latest, alignment]);
        let rounded = e.apply::<llvm::SubOperation>(&[latest, excess]);
        if e.options.types.index_width == 64 {
            return e.yielding::<llvm::IntToPtrOperation>(&[rounded], pointer);
        }
        // A narrow index may hold only the low bits of an address.
        let padding = e.apply::<llvm::SubOperation>(&[rounded, start]);
        e.advance(allocated, Type::i8(context), padding)
    });
    Some(vec![e.descriptor(result, [allocated, aligned], &extent)])
}

/// C asks for a power of two, and for a size that is a multiple of it.
fn allocate_aligned(e: &mut Llvm, bytes: Value, alignment: Option<i64>, element: Type) -> Value {
    let lanes = element.shape().and_then(|shape| shape.last().copied()).unwrap_or(1);
    let row_bits = i64::from(element.element_type_or_self().bit_width().unwrap_or(64)).saturating_mul(lanes);
    let natural = (row_bits as u64).div_ceil(8).clamp(LEAST_ALIGNMENT, 1 << 30).next_power_of_two() as i64;
    let alignment = alignment.unwrap_or(natural).max(1);
    let [slack, kept_bits, alignment] = [alignment - 1, -alignment, alignment].map(|number| e.word(number));
    let latest = e.apply::<llvm::AddOperation>(&[bytes, slack]);
    let bytes = e.apply::<llvm::AndOperation>(&[latest, kept_bits]);
    let function =
        if e.options.uses_generic_functions { "_mlir_memref_to_llvm_aligned_alloc" } else { "aligned_alloc" };
    let pointer = types::pointer(e.context());
    e.call_library(function, &[alignment, bytes], Some(pointer)).results(e)[0]
}

fn allocate_in_frame(e: &mut Llvm, old: memref::AllocaOperation, operands: &[Value]) -> Lowered {
    let (ty, element) = (row_major(e, old.memref(e))?, e.element_of(old.memref(e))?);
    let (pointer, extent) = (types::data_pointer(ty.into())?, e.extent(ty.shape(), operands));
    let room = e.alloca(element, extent.count);
    room.set_type(e, pointer);
    keep_hints(e, room.defining_operation(e)?, false);
    Some(vec![e.descriptor(old.memref(e), [room; 2], &extent)])
}

fn scope(e: &mut Llvm, old: memref::AllocaScopeOperation, _: &[Value]) -> Lowered {
    let body = old.body_region(e).single_block(e)?;
    let (end, pointer) = (body.terminator(e)?, types::pointer(e.context()));
    let mark = e.yielding::<llvm::StackSaveOperation>(&[], pointer);
    body.move_operations_to(e, InsertionPoint::Before(*old));
    let results = end.operands(e).to_vec();
    end.erase(e);
    e.with::<llvm::StackRestoreOperation>(&[mark], &[], &[]);
    Some(results)
}

fn global(e: &mut Llvm, old: memref::GlobalOperation, _: &[Value]) -> Lowered {
    let memref = old.attribute(e, "type")?.cast::<marlstone_ir::TypeAttribute>()?.value();
    let memref = memref.cast::<MemRefType>().filter(|ty| ty.has_identity_layout())?;
    let ty = types::nested_arrays(memref.shape(), e.options.types.lowered(memref.element_type())?);
    let space = types::data_pointer(memref.into())?.cast::<llvm::PointerType>()?.address_space();
    let initial = old.initial_value(e);
    let is_blank = initial.is_some_and(Attribute::is_unit);
    let value = match initial.and_then(|it| it.cast::<DenseElementsAttribute>()) {
        Some(scalar) if memref.rank() == 0 => scalar.get(0),
        _ => initial.filter(|_| !is_blank),
    };
    let is_visible = old.visibility(e) == Visibility::Public;
    let new = e.global(old.sym_name(e), ty, if is_visible { Linkage::External } else { Linkage::Private }, value);
    new.set_addr_space(e, space as _);
    for name in ["constant", "alignment"] {
        old.attribute(e, name).into_iter().for_each(|value| new.set_attribute(e, name, value));
    }
    if is_blank {
        let (initializer, location) = (new.initializer(e), e.location);
        let block = initializer.add_block(e, &[], location);
        e.at(InsertionPoint::End(block), |e| {
            let anything = e.yielding::<llvm::UndefOperation>(&[], ty);
            e.with::<llvm::ReturnOperation>(&[anything], &[], &[]);
        });
    }
    e.record(*new);
    Some(Vec::new())
}

fn get_global(e: &mut Llvm, old: memref::GetGlobalOperation, _: &[Value]) -> Lowered {
    let (ty, element) = (row_major(e, old.result(e))?, e.element_of(old.result(e))?);
    let (pointer, extent) = (types::data_pointer(ty.into())?, e.extent(ty.shape(), &[]));
    // Nothing uses the size, but mlir-opt prints it.
    e.size_of(element, Some(extent.count));
    let global = e.address_of(old.global(e), pointer);
    let first = e.address(global, types::nested_arrays(ty.shape(), element), &vec![Some(0); ty.rank() + 1], &[]);
    let marker = e.word(NOT_ALLOCATED);
    let marker = e.yielding::<llvm::IntToPtrOperation>(&[marker], pointer);
    Some(vec![e.descriptor(old.result(e), [marker, first], &extent)])
}

fn prefetch(e: &mut Llvm, old: memref::PrefetchOperation, operands: &[Value]) -> Lowered {
    let address = e.element_address(old.memref(e), operands[0], &operands[1..])?;
    let new = llvm::PrefetchOperation::builder(e.location).addr(address).hint(old.locality_hint(e));
    new.rw(old.is_write(e).into()).cache(old.is_data_cache(e).into()).build(&mut **e);
    Some(Vec::new())
}

fn copy(e: &mut Llvm, old: memref::CopyOperation, operands: &[Value]) -> Lowered {
    let (sides, element) = ([old.source(e), old.target(e)], e.element_of(old.source(e))?);
    let ranks = sides.map(|side| side.ty(e).shape().map(<[i64]>::len));
    if sides.iter().all(|side| side.ty(e).cast().is_some_and(is_contiguous)) {
        let mut count = e.word(1);
        for axis in 0..ranks[0]? as i64 {
            let size = e.extract(operands[0], &[SIZES, axis]);
            count = e.apply::<llvm::MulOperation>(&[count, size]);
        }
        let each = e.size_of(element, None);
        let bytes = e.apply::<llvm::MulOperation>(&[count, each]);
        let [source, target] = [0, 1].map(|side| {
            let (base, offset) = (e.extract(operands[side], &[ALIGNED]), e.extract(operands[side], &[OFFSET]));
            e.advance(base, element, offset)
        });
        e.copy_bytes(target, source, bytes);
        return Some(Vec::new());
    }
    let pointer = types::pointer(e.context());
    let mark = e.yielding::<llvm::StackSaveOperation>(&[], pointer);
    let unranked = [0, 1].map(|side| ranks[side].map_or(operands[side], |rank| e.erase_rank(operands[side], rank)));
    let ([source, target], each) = (unranked.map(|it| e.spill(it)), e.size_of(element, None));
    e.call_library("memrefCopy", &[each, source, target], None);
    e.with::<llvm::StackRestoreOperation>(&[mark], &[], &[]);
    Some(Vec::new())
}

/// Whether its elements follow each other in row-major order, from any offset.
fn is_contiguous(ty: MemRefType) -> bool {
    let Some((strides, _)) = ty.strides_and_offset() else { return false };
    let step = |expected: i64, (&size, stride): (&i64, i64)| {
        (size >= 0 && (size == 1 || stride == expected)).then(|| expected.checked_mul(size))?
    };
    ty.has_identity_layout() || ty.shape().iter().zip(strides).rev().try_fold(1, step).is_some()
}

fn update_atomically(e: &mut Llvm, old: memref::AtomicRmwOperation, operands: &[Value]) -> Lowered {
    let update = match old.kind(e) {
        AtomicRmwKind::AddF => AtomicUpdate::Fadd,
        AtomicRmwKind::AddI => AtomicUpdate::Add,
        AtomicRmwKind::Assign => AtomicUpdate::Xchg,
        AtomicRmwKind::MaximumF => AtomicUpdate::Fmaximum,
        AtomicRmwKind::MinimumF => AtomicUpdate::Fminimum,
        AtomicRmwKind::MaxNumF => AtomicUpdate::Fmax,
        AtomicRmwKind::MinNumF => AtomicUpdate::Fmin,
        AtomicRmwKind::MaxS => AtomicUpdate::Max,
        AtomicRmwKind::MaxU => AtomicUpdate::Umax,
        AtomicRmwKind::MinS => AtomicUpdate::Min,
        AtomicRmwKind::MinU => AtomicUpdate::Umin,
        AtomicRmwKind::OrI => AtomicUpdate::Or,
        AtomicRmwKind::AndI => AtomicUpdate::And,
        AtomicRmwKind::XOrI => AtomicUpdate::Xor,
        _ => return None,
    };
    let address = e.element_address(old.memref(e), operands[1], &operands[2..])?;
    let new = llvm::AtomicRMWOperation::builder(e.location).bin_op(update).ptr(address).val(operands[0]);
    Some(vec![new.ordering(AtomicOrdering::AcqRel).build(&mut **e).res(e)])
}

/// A loop around a compare-and-exchange, which takes only integers.
fn update_until_undisturbed(e: &mut Llvm, old: memref::GenericAtomicRmwOperation, operands: &[Value]) -> Lowered {
    let (ty, body, block) = (e.row_type(), old.atomic_body(e).single_block(e)?, old.parent_block(e)?);
    let (bits, end) = (Type::integer(e.context(), ty.bit_width()?), body.terminator(e)?);
    e.may_branch()?;
    let address = e.element_address(old.memref(e), operands[0], &operands[1..])?;
    let first = e.load(bits, address);
    let (block, onward) = block.split_at(e, *old);
    let attempt = e.block(&[bits], Some(onward))?;
    e.at(InsertionPoint::End(block), |e| e.jump(attempt, &[first]));
    e.at(InsertionPoint::End(attempt), |e| {
        let (expected, mut mapping) = (attempt.arguments(e)[0], Mapping::new());
        let current = e.bitcast(expected, ty);
        mapping.insert_all(body.arguments(e), &[current]);
        for operation in body.operations(e).filter(|&it| it != end).collect::<Vec<_>>() {
            let copy = operation.clone_with(e, &mut mapping);
            attempt.append(e, copy);
        }
        let new = mapping.value(end.operands(e)[0]);
        let new = e.bitcast(new, bits);
        let exchange = llvm::AtomicCmpXchgOperation::builder(e.location).ptr(address).cmp(expected).val(new);
        let exchange = exchange.success_ordering(AtomicOrdering::AcqRel).failure_ordering(AtomicOrdering::Monotonic);
        let outcome = exchange.build(&mut **e).res(e);
        let (found, has_succeeded) = (e.extract(outcome, &[0]), e.extract(outcome, &[1]));
        let result = e.bitcast(found, ty);
        e.fork(has_succeeded, (onward, &[]), (attempt, &[found]));
        Some(vec![result])
    })
}
