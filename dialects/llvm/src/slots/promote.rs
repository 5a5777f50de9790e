//! A slot as a value. Loads and stores of other types become casts, and copies become loads and stores.

use marlstone_ir::{
    IntegerAttribute, OperationView, VectorType,
    interfaces::{IndirectAccess, PromotableAccess, PromotableAllocation, SlotAccess, SlotMarker},
    rewrite::prelude::*,
};

use crate::*;

pub(crate) static PROMOTION: &[Attachment] = &[
    Attachment(AllocaOperation::definition(), &IN_ENTRY_BLOCK),
    Attachment(
        LoadOperation::definition(),
        &PromotableAccess(|it, ir, _| is_plain(it, ir).then_some(SlotAccess::Load)),
    ),
    Attachment(StoreOperation::definition(), &PromotableAccess(plain_store)),
    Attachment(LoadOperation::definition(), &PARTIAL_LOAD),
    Attachment(StoreOperation::definition(), &PARTIAL_STORE),
    Attachment(MemcpyOperation::definition(), &WHOLE_TRANSFER),
    Attachment(MemcpyInlineOperation::definition(), &WHOLE_TRANSFER),
    Attachment(MemmoveOperation::definition(), &WHOLE_TRANSFER),
    Attachment(MemsetOperation::definition(), &WHOLE_TRANSFER),
    Attachment(MemsetInlineOperation::definition(), &WHOLE_TRANSFER),
    Attachment(LifetimeStartOperation::definition(), &ERASED),
    Attachment(LifetimeEndOperation::definition(), &ERASED),
    Attachment(InvariantStartOperation::definition(), &ERASED),
    Attachment(InvariantEndOperation::definition(), &ERASED),
    Attachment(LaunderInvariantGroupOperation::definition(), &ERASED),
    Attachment(StripInvariantGroupOperation::definition(), &ERASED),
    Attachment(BitcastOperation::definition(), &ERASED),
    Attachment(AddrSpaceCastOperation::definition(), &ERASED),
    Attachment(GEPOperation::definition(), &SlotMarker { applies: has_only_zeros, ..ERASED }),
    Attachment(DbgDeclareOperation::definition(), &SlotMarker { retire: describe_stores, ..ERASED }),
    Attachment(DbgValueOperation::definition(), &SlotMarker { retire: describe_as_undefined, ..ERASED }),
];

const IN_ENTRY_BLOCK: PromotableAllocation = PromotableAllocation {
    element_type: |alloca, ir| {
        alloca.parent_block(ir)?.is_entry(ir).then(|| AllocaOperation::wrap(alloca).elem_type(ir))
    },
    initial_value: |ir, ty, location| UndefOperation::builder(location).res(ty).build(ir).res(ir.arena()),
};

const ERASED: SlotMarker = SlotMarker { applies: |_, _| true, retire: |marker, ir, _| marker.erase(ir) };

pub(super) fn is_plain(access: Operation, ir: &Arena) -> bool {
    access.attribute(ir, "volatile_").is_none()
}

fn plain_store(store: Operation, ir: &Arena, _: Value) -> Option<SlotAccess> {
    is_plain(store, ir).then(|| SlotAccess::Store(store.operands(ir)[0]))
}

fn has_only_zeros(path: Operation, ir: &Arena) -> bool {
    GEPOperation::wrap(path).raw_constant_indices(ir).iter().all(|&index| index == 0)
}

/// The variable no longer has an address, so the debugger is told of each value that it takes.
fn describe_stores(declaration: Operation, ir: &mut Arena, pointer: Value) {
    let stores: Vec<StoreOperation> = pointer.users(ir).filter_map(|user| user.cast(ir)).collect();
    for store in stores {
        let mut state = marlstone_ir::OperationState::new(DbgValueOperation::definition(), declaration.location(ir));
        state.add_operands(&[store.value(ir)]);
        declaration.inherent_attributes(ir).for_each(|(name, value)| state.set_attribute(name, value));
        Rewriter::before(ir, store).create(&state);
    }
    declaration.erase(ir);
}

fn describe_as_undefined(description: Operation, ir: &mut Arena, pointer: Value) {
    let ty = pointer.ty(ir);
    let undefined = Editor::before(ir, description).compute::<UndefOperation>(&[], ty);
    description.set_operand(ir, 0, undefined);
}

/// An access of the first bytes of a slot.
struct PrefixAccess {
    slot_bits: u32,
    bits: u32,
    /// Where the part starts in the slot's value, from its least significant bit.
    shift: u32,
}

impl PrefixAccess {
    fn of<'c>(access: Operation, part: Type<'c>, slot: Type<'c>, ir: &Arena<'c>) -> Option<Self> {
        let mut layout = DataLayout::at(access, ir);
        let mut bits_of = |ty: Type<'c>| {
            let has_pointer_lanes = ty.is::<VectorType>() && ty.element_type_or_self().is::<PointerType>();
            require(DataLayout::member_count(ty).is_none() && !has_pointer_lanes)?;
            u32::try_from(layout.size(ty).ok()?.bits).ok().filter(|&bits| bits <= IntegerAttribute::MAX_WIDTH)
        };
        let (slot_bits, bits) = (bits_of(slot)?, bits_of(part)?);
        let are_pointers = slot.is::<PointerType>() && part.is::<PointerType>();
        require(is_plain(access, ir) && (bits == slot_bits || bits < slot_bits && !are_pointers))?;
        let unused_bytes = slot_bits.div_ceil(8) - bits.div_ceil(8);
        Some(Self { slot_bits, bits, shift: if layout.is_big_endian() { 8 * unused_bytes } else { 0 } })
    }
}

const PARTIAL_LOAD: IndirectAccess = IndirectAccess {
    applies: |load, ir, _, slot| PrefixAccess::of(load, load.results(ir)[0].ty(ir), slot, ir).is_some(),
    make_plain: |load, ir, pointer, slot| {
        let ty = load.results(ir)[0].ty(ir);
        let part = PrefixAccess::of(load, ty, slot, ir).expect("it applies");
        let editor = &mut Editor::before(ir, load);
        let whole = editor.load(slot, pointer, None);
        let value = editor.extract_bits((whole, part.slot_bits), part.shift, (ty, part.bits));
        editor.replace(load, &[value]);
    },
};

const PARTIAL_STORE: IndirectAccess = IndirectAccess {
    applies: |store, ir, pointer, slot| {
        let value = store.operands(ir)[0];
        value != pointer && PrefixAccess::of(store, value.ty(ir), slot, ir).is_some()
    },
    make_plain: |store, ir, pointer, slot| {
        let value = store.operands(ir)[0];
        let part = PrefixAccess::of(store, value.ty(ir), slot, ir).expect("it applies");
        let editor = &mut Editor::before(ir, store);
        let whole = if part.bits == part.slot_bits {
            editor.reinterpret(value, slot, part.bits)
        } else {
            let old = editor.load(slot, pointer, None);
            editor.insert_bits((old, part.slot_bits), part.shift, (value, part.bits))
        };
        store.set_operand(ir, 0, whole);
    },
};

/// Whether each bit of a type's memory belongs to its value, so that a load and a store copy all that a `memcpy` would.
pub(super) fn is_dense<'c>(ty: Type<'c>, layout: &mut DataLayout<'c>) -> bool {
    let mut seen = hashbrown::HashSet::new();
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        let Ok(size) = layout.size(ty) else { return false };
        let members: Vec<Type> = match (ty.cast::<LlvmArrayType>(), ty.cast().and_then(StructType::fields)) {
            (Some(array), _) => vec![array.element_type()],
            (_, Some(fields)) => fields.iter().collect(),
            _ if size.bits % 8 == 0 => continue,
            _ => return false,
        };
        let member_bits: u64 = members.iter().map(|&member| layout.size(member).map_or(0, |size| size.bits)).sum();
        let copies = ty.cast::<LlvmArrayType>().map_or(1, |array| array.length().cast_unsigned());
        if member_bits * copies != size.bits {
            return false;
        }
        pending.extend(members.into_iter().filter(|&member| seen.insert(member)));
    }
    true
}

const WHOLE_TRANSFER: IndirectAccess = IndirectAccess {
    applies: |operation, ir, _, slot| {
        let mut layout = DataLayout::at(operation, ir);
        let (Some(transfer), Ok(size)) = (Transfer::of(operation, ir), layout.size(slot)) else { return false };
        let has_value = match transfer.source {
            TransferSource::Byte(_) => {
                slot.bit_width().is_some_and(|bits| (1..=IntegerAttribute::MAX_WIDTH).contains(&bits))
            }
            TransferSource::Memory(source) => source != transfer.target,
        };
        has_value && transfer.length == Some(size.stored_bytes()) && is_dense(slot, &mut layout)
    },
    make_plain: |operation, ir, _, slot| {
        let transfer = Transfer::of(operation, ir).expect("it applies");
        // The other memory may have any alignment, which the instructions for whole vectors would not bear.
        let alignment = DataLayout::at(operation, ir).size(slot).is_ok_and(|size| size.alignment > 8).then_some(1);
        let editor = &mut Editor::before(ir, operation);
        let value = match transfer.source {
            TransferSource::Memory(source) => editor.load(slot, source, alignment),
            TransferSource::Byte(byte) => {
                let bits = slot.bit_width().expect("it applies");
                let number = editor.repeat_byte(byte, bits);
                editor.reinterpret(number, slot, bits)
            }
        };
        editor.store(value, transfer.target, alignment);
        editor.erase(operation);
    },
};
