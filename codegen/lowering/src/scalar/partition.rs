//! Splits an `llvm.alloca` by how it is used, so that `mem2reg` can promote the parts.
//!
//! `sroa` splits along the declared type, and gives up at a copy of a part or a load of two fields. Front ends emit both all
//! the time, and some declare only bytes. So here each run of overlapping loads and stores becomes a *part*. Copies and
//! fills are cut at the parts' edges. What only they touch is kept too, if it is both written and read.

use std::ops::Range;

use marlstone_ir::{ApInt, Arena, Operation, Type, Value, rewrite::require};
use marlstone_llvm::{self as llvm, AllocaOperation, DataLayout, Editor, GEPOperation, Transfer, TransferSource};

use super::aliases::Access;

const MOST_BYTES: u64 = 1024;
const MOST_PARTS: usize = 48;
/// Overlapping accesses make one integer, which may be this long.
const MOST_MERGED_BYTES: u64 = 32;

/// Says whether it has split one.
pub(super) fn partition_allocas(function: Operation, ir: &mut Arena) -> bool {
    let mut layout = DataLayout::at(function, ir);
    let entry = function.regions(ir)[0].entry_block(ir).expect("the function has a body");
    let allocas: Vec<AllocaOperation> = entry.operations(ir).filter_map(|operation| operation.cast(ir)).collect();
    let mut has_split = false;
    for alloca in allocas.into_iter().filter(|_| !layout.is_big_endian()).collect::<Vec<_>>() {
        has_split |= partition(alloca, &mut layout, ir).is_some();
    }
    has_split
}

/// Some bytes of the allocation, and the type that they are taken as.
#[derive(Clone)]
struct Piece<'c> {
    bytes: Range<u64>,
    ty: Type<'c>,
    bits: u32,
}

impl<'c> Piece<'c> {
    fn integer(bytes: Range<u64>, ir: &Arena<'c>) -> Self {
        let bits = 8 * (bytes.end - bytes.start) as u32;
        Self { bytes, ty: Type::integer(ir.context(), bits), bits }
    }
}

/// A number in a value, with the way to it through structures and arrays.
struct Leaf<'c> {
    position: Vec<i64>,
    piece: Piece<'c>,
}

fn leaves<'c>(ty: Type<'c>, offset: u64, layout: &mut DataLayout<'c>) -> Option<Vec<Leaf<'c>>> {
    let mut leaves = Vec::new();
    let mut pending = vec![(ty, offset, Vec::new())];
    for _ in 0..4 * MOST_PARTS {
        let Some((ty, offset, position)) = pending.pop() else { return Some(leaves) };
        let Some(count) = DataLayout::member_count(ty) else {
            let size = layout.size(ty).ok().filter(|size| (1..=8 * MOST_BYTES).contains(&size.bits))?;
            let has_pointer_lanes = ty.is_vector() && ty.element_type_or_self().is::<llvm::PointerType>();
            let piece = Piece { bytes: offset..offset + size.stored_bytes(), ty, bits: size.bits as u32 };
            leaves.push((!has_pointer_lanes).then_some(Leaf { position, piece })?);
            continue;
        };
        for index in (0..Some(count).filter(|&count| count <= MOST_PARTS as i64)?).rev() {
            let (member, start) = layout.member(ty, index).ok()?;
            pending.push((member, offset + start, [&position[..], &[index]].concat()));
        }
    }
    None
}

#[derive(Default)]
struct Uses<'c> {
    accesses: Vec<(Access, Vec<Leaf<'c>>)>,
    /// With the bytes of the allocation that each takes, and whether it writes them.
    transfers: Vec<(Transfer, Range<u64>, bool)>,
    /// Each before those that use it.
    paths: Vec<Operation>,
}

impl<'c> Uses<'c> {
    /// None unless every use is at a constant offset inside the allocation.
    fn of(start: Value, length: u64, layout: &mut DataLayout<'c>, ir: &Arena<'c>) -> Option<Self> {
        let mut uses = Self::default();
        let mut pending = vec![(start, 0_u64)];
        while let Some((pointer, offset)) = pending.pop() {
            for user in pointer.users(ir) {
                if let Some(path) = user.cast::<GEPOperation>(ir) {
                    let step = layout.offset(path, ir).ok().filter(|step| step.terms.is_empty())?;
                    pending.push((path.res(ir), offset.checked_add_signed(step.constant).filter(|&it| it <= length)?));
                    uses.paths.push(user);
                } else if let Some(access) = Access::of(user, ir).filter(|access| access.value != pointer) {
                    let leaves = leaves(access.value.ty(ir), offset, layout)?;
                    require(leaves.iter().all(|leaf| leaf.piece.bytes.end <= length))?;
                    uses.accesses.push((access, leaves));
                } else {
                    let transfer = Transfer::of(user, ir)?;
                    let end = offset.checked_add(transfer.length?).filter(|&end| end <= length)?;
                    uses.transfers.push((transfer, offset..end, transfer.target == pointer));
                }
            }
        }
        // A copy within the allocation is met twice.
        let mut operations: Vec<Operation> = uses.transfers.iter().map(|(transfer, ..)| transfer.operation).collect();
        operations.sort_unstable();
        operations.windows(2).all(|pair| pair[0] != pair[1]).then_some(uses)
    }

    /// `declared` suggests types for what is only copied.
    fn parts(&self, length: u64, declared: &[Leaf<'c>], ir: &Arena<'c>) -> Option<Vec<Piece<'c>>> {
        let mut accessed: Vec<&Piece> =
            self.accesses.iter().flat_map(|(_, leaves)| leaves).map(|it| &it.piece).collect();
        accessed.sort_by_key(|piece| piece.bytes.start);
        let mut parts: Vec<Piece> = Vec::new();
        for piece in accessed {
            match parts.last_mut().filter(|last| piece.bytes.start < last.bytes.end) {
                Some(last) if last.bytes == piece.bytes && last.bits == piece.bits => {}
                Some(last) => {
                    let bytes = last.bytes.start..last.bytes.end.max(piece.bytes.end);
                    require(bytes.end - bytes.start <= MOST_MERGED_BYTES)?;
                    *last = Piece::integer(bytes, ir);
                }
                None => parts.push(piece.clone()),
            }
        }
        let is_transferred = |byte: u64, as_write: bool| {
            self.transfers.iter().any(|(_, bytes, is_write)| bytes.contains(&byte) && *is_write == as_write)
        };
        // A copy takes whole bytes.
        for part in parts.iter_mut().filter(|part| part.bits % 8 != 0 && !self.transfers.is_empty()) {
            *part = Piece::integer(part.bytes.clone(), ir);
        }

        let mut byte = 0;
        let accessed_count = parts.len();
        while byte < length && parts.len() <= MOST_PARTS {
            let is_loose = |byte: u64| {
                is_transferred(byte, true)
                    && is_transferred(byte, false)
                    && !parts[..accessed_count].iter().any(|part| part.bytes.contains(&byte))
            };
            let starts_here = |leaf: &&Leaf| leaf.piece.bytes.start == byte && leaf.piece.bits.is_multiple_of(16);
            let suggested = declared.iter().find(starts_here).filter(|leaf| leaf.piece.bytes.clone().all(is_loose));
            let word_end = (byte + 1).next_multiple_of(8).min(length);
            let next_leaf =
                declared.iter().filter(|it| it.piece.bits > 8).map(|it| it.piece.bytes.start).find(|&it| it > byte);
            let end = (byte..word_end.min(next_leaf.unwrap_or(length))).take_while(|&byte| is_loose(byte)).last();
            let part = suggested.map(|leaf| leaf.piece.clone()).or_else(|| Some(Piece::integer(byte..end? + 1, ir)));
            byte = part.as_ref().map_or(byte + 1, |part| part.bytes.end);
            parts.extend(part);
        }
        (parts.len() <= MOST_PARTS).then_some(parts)
    }
}

fn partition<'c>(alloca: AllocaOperation, layout: &mut DataLayout<'c>, ir: &mut Arena<'c>) -> Option<()> {
    let count = alloca.array_size(ir).constant_integer(ir)?.to_u64()?;
    let length = layout.size(alloca.elem_type(ir)).ok()?.stride.checked_mul(count).filter(|&it| it <= MOST_BYTES)?;
    let uses = Uses::of(alloca.res(ir), length, layout, ir)?;
    let declared = leaves(alloca.elem_type(ir), 0, layout).unwrap_or_default();
    let parts = uses.parts(length, &declared, ir)?;

    let pointer = alloca.res(ir).ty(ir);
    let editor = &mut Editor::before(ir, alloca);
    let one = editor.integer(ApInt::one(32));
    let slots: Vec<Slot> = parts
        .into_iter()
        .map(|part| Slot { address: editor.alloca(part.ty, one, pointer).res(editor), part })
        .collect();
    for (access, leaves) in &uses.accesses {
        split_access(access.operation, leaves, &slots, ir);
    }
    for (transfer, bytes, is_write) in uses.transfers {
        split_transfer(transfer.operation, bytes, is_write, &slots, ir);
    }
    uses.paths.into_iter().rev().chain([*alloca]).for_each(|operation| operation.erase(ir));
    Some(())
}

/// The allocation of one part.
struct Slot<'c> {
    address: Value,
    part: Piece<'c>,
}

impl<'c> Slot<'c> {
    fn shift_of(&self, piece: &Piece) -> u32 {
        8 * (piece.bytes.start - self.part.bytes.start) as u32
    }

    fn read(&self, editor: &mut Editor<'_, 'c>, piece: &Piece<'c>) -> Value {
        let whole = editor.load(self.part.ty, self.address, None);
        editor.extract_bits((whole, self.part.bits), self.shift_of(piece), (piece.ty, piece.bits))
    }

    fn write(&self, editor: &mut Editor<'_, 'c>, piece: &Piece<'c>, value: Value) {
        let whole = if piece.bits == self.part.bits {
            editor.reinterpret(value, self.part.ty, piece.bits)
        } else {
            let old = editor.load(self.part.ty, self.address, None);
            editor.insert_bits((old, self.part.bits), self.shift_of(piece), (value, piece.bits))
        };
        editor.store(whole, self.address, None);
    }
}

fn split_access<'c>(access: Operation, leaves: &[Leaf<'c>], slots: &[Slot<'c>], ir: &mut Arena<'c>) {
    // An earlier access may have given this one its value.
    let Access { value, is_store, .. } = Access::of(access, ir).expect("it was listed as one");
    let editor = &mut Editor::before(ir, access);
    let (location, ty) = (editor.location, value.ty(editor));
    let is_aggregate = DataLayout::member_count(ty).is_some();
    let mut loaded = (!is_store && is_aggregate).then(|| editor.compute::<llvm::UndefOperation>(&[], ty));
    for Leaf { position, piece } in leaves {
        let slot =
            slots.iter().find(|slot| slot.part.bytes.contains(&piece.bytes.start)).expect("each leaf has a part");
        if is_store {
            let extraction =
                llvm::ExtractValueOperation::builder(location).container(value).position(position).res(piece.ty);
            let member = if is_aggregate { extraction.build(&mut **editor).res(editor) } else { value };
            slot.write(editor, piece, member);
        } else {
            let member = slot.read(editor, piece);
            loaded = Some(loaded.map_or(member, |container| {
                let insertion = llvm::InsertValueOperation::builder(location).container(container).value(member);
                insertion.position(position).build(&mut **editor).res(editor)
            }));
        }
    }
    editor.replace(access, loaded.as_slice());
}

fn split_transfer<'c>(operation: Operation, bytes: Range<u64>, is_write: bool, slots: &[Slot<'c>], ir: &mut Arena<'c>) {
    let transfer = Transfer::of(operation, ir).expect("it was listed as one");
    let editor = &mut Editor::before(ir, operation);
    for slot in slots {
        let shared = bytes.start.max(slot.part.bytes.start)..bytes.end.min(slot.part.bytes.end);
        if shared.is_empty() {
            continue;
        }
        let offset = (shared.start - bytes.start) as i32;
        let piece = if shared == slot.part.bytes { slot.part.clone() } else { Piece::integer(shared, editor) };
        let value = match transfer.source {
            TransferSource::Byte(byte) => {
                let number = editor.repeat_byte(byte, piece.bits);
                editor.reinterpret(number, piece.ty, piece.bits)
            }
            TransferSource::Memory(source) if is_write => {
                let address = editor.advance(source, offset);
                editor.load(piece.ty, address, Some(1))
            }
            TransferSource::Memory(_) => slot.read(editor, &piece),
        };
        if is_write {
            slot.write(editor, &piece, value);
        } else {
            let address = editor.advance(transfer.target, offset);
            editor.store(value, address, Some(1));
        }
    }
    editor.erase(operation);
}
