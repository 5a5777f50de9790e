//! A structure or a short array as a slot for each member. Uses are matched to members by their offsets, whatever types
//! they name.

use marlstone_ir::{
    OperationView,
    interfaces::{MemberAccess, MemberSlots, SplittableAllocation},
    rewrite::prelude::*,
};

use super::promote::{is_dense, is_plain};
use crate::*;

/// A longer array is not split.
const MOST_ELEMENTS: i64 = 16;

pub(crate) static SPLITTING: &[Attachment] = &[
    Attachment(AllocaOperation::definition(), &ONE_AGGREGATE),
    Attachment(GEPOperation::definition(), &INTO_MEMBER),
    Attachment(LoadOperation::definition(), &OF_FIRST_MEMBER),
    Attachment(StoreOperation::definition(), &OF_FIRST_MEMBER),
    Attachment(MemcpyOperation::definition(), &OF_EACH_MEMBER),
    Attachment(MemcpyInlineOperation::definition(), &OF_EACH_MEMBER),
    Attachment(MemmoveOperation::definition(), &OF_EACH_MEMBER),
    Attachment(MemsetOperation::definition(), &OF_EACH_MEMBER),
    Attachment(MemsetInlineOperation::definition(), &OF_EACH_MEMBER),
];

const ONE_AGGREGATE: SplittableAllocation = SplittableAllocation {
    applies: |alloca, ir| {
        let ty = AllocaOperation::wrap(alloca).elem_type(ir);
        let most = if ty.is::<LlvmArrayType>() { MOST_ELEMENTS } else { i64::MAX };
        alloca.operands(ir)[0].is_one(ir)
            && DataLayout::member_count(ty).is_some_and(|count| count <= most)
            && DataLayout::at(alloca, ir).size(ty).is_ok()
    },
    allocate_member: |alloca, builder, number| {
        let ir = builder.arena();
        let ty = Aggregate::of(alloca, ir).member(number).ty;
        let member = AllocaOperation::builder(alloca.location(ir)).array_size(alloca.operands(ir)[0]).elem_type(ty);
        member.res(alloca.results(ir)[0].ty(ir)).build(builder).res(builder.arena())
    },
};

/// An allocation that [`ONE_AGGREGATE`] applies to.
struct Aggregate<'c> {
    pointer: Value,
    ty: Type<'c>,
    layout: DataLayout<'c>,
}

struct Member<'c> {
    ty: Type<'c>,
    offset: u64,
    bytes: u64,
}

impl<'c> Aggregate<'c> {
    fn of(alloca: Operation, ir: &Arena<'c>) -> Self {
        let alloca = AllocaOperation::wrap(alloca);
        Self { pointer: alloca.res(ir), ty: alloca.elem_type(ir), layout: DataLayout::at(alloca, ir) }
    }

    fn member_count(&self) -> usize {
        DataLayout::member_count(self.ty).unwrap_or(0) as usize
    }

    fn member(&mut self, number: usize) -> Member<'c> {
        let (ty, offset) = self.layout.member(self.ty, number as i64).expect("the whole has a size");
        Member { ty, offset, bytes: self.layout.size(ty).expect("the whole has a size").stored_bytes() }
    }

    /// The member that a `getelementptr` leads into, and how far.
    fn target_of(&mut self, path: Operation, ir: &Arena<'c>) -> Option<(usize, u64)> {
        let offset = self.constant_offset(GEPOperation::wrap(path), ir)?;
        (0..self.member_count()).find_map(|number| {
            let member = self.member(number);
            offset.checked_sub(member.offset).filter(|&inside| inside < member.bytes).map(|inside| (number, inside))
        })
    }

    fn constant_offset(&mut self, path: GEPOperation, ir: &Arena<'c>) -> Option<u64> {
        let offset = self.layout.offset(path, ir).ok().filter(|offset| offset.terms.is_empty())?;
        offset.constant.try_into().ok()
    }

    /// The bytes from a pointer on that a load, a store or a transfer touches.
    fn reach(&mut self, access: Operation, pointer: Value, ir: &Arena<'c>) -> Option<u64> {
        let value = match LlvmDialectOperation::of(access, ir)? {
            LlvmDialectOperation::Load(load) => load.res(ir),
            LlvmDialectOperation::Store(store) if store.value(ir) != pointer => store.value(ir),
            _ => return Transfer::of(access, ir)?.length,
        };
        Some(self.layout.size(value.ty(ir)).ok()?.stored_bytes())
    }

    /// Whether all that comes of a pointer stays in so many bytes after it.
    fn stays_within(&mut self, pointer: Value, bytes: u64, ir: &Arena<'c>) -> bool {
        let mut pending = vec![(pointer, bytes)];
        while let Some((pointer, bytes)) = pending.pop() {
            for user in pointer.users(ir) {
                if let Some(path) = user.cast::<GEPOperation>(ir) {
                    let Some(offset) = self.constant_offset(path, ir).filter(|&offset| offset < bytes) else {
                        return false;
                    };
                    pending.push((path.res(ir), bytes - offset));
                } else if !marks_lifetime(user, ir) && self.reach(user, pointer, ir).is_none_or(|reach| reach > bytes) {
                    return false;
                }
            }
        }
        true
    }
}

fn marks_lifetime(operation: Operation, ir: &Arena) -> bool {
    use LlvmDialectOperation::*;
    match LlvmDialectOperation::of(operation, ir) {
        Some(InvariantStart(start)) => start.res(ir).users(ir).all(|user| user.is::<InvariantEndOperation>(ir)),
        other => matches!(other, Some(LifetimeStart(_) | LifetimeEnd(_) | InvariantEnd(_))),
    }
}

const INTO_MEMBER: MemberAccess = MemberAccess {
    needed_members: |path, ir, alloca| {
        let mut aggregate = Aggregate::of(alloca, ir);
        let (number, inside) = aggregate.target_of(path, ir).filter(|&(_, inside)| i32::try_from(inside).is_ok())?;
        let room = aggregate.member(number).bytes - inside;
        aggregate.stays_within(path.results(ir)[0], room, ir).then(|| vec![number])
    },
    redirect: |path, ir, alloca, members| {
        let (number, inside) = Aggregate::of(alloca, ir).target_of(path, ir).expect("it has named its member");
        let starts = path.results(ir)[0].users(ir).filter(|&user| marks_lifetime(user, ir));
        let ends = |start: Operation| start.results(ir).iter().flat_map(|handle| handle.users(ir));
        let mut markers: Vec<Operation> = starts.flat_map(|start| ends(start).chain([start])).collect();
        markers.sort_unstable();
        markers.dedup();
        Operation::erase_all(ir, &markers);
        let flags = GEPOperation::wrap(path).no_wrap_flags(ir);
        let byte = Type::i8(ir.context());
        let address = Editor::before(ir, path).member_address(members[&number], byte, &[inside as i32], flags);
        path.replace_with(ir, &[address]);
    },
};

const OF_FIRST_MEMBER: MemberAccess = MemberAccess {
    needed_members: |access, ir, alloca| {
        let mut aggregate = Aggregate::of(alloca, ir);
        require(is_plain(access, ir) && aggregate.member_count() > 0)?;
        (aggregate.reach(access, aggregate.pointer, ir)? <= aggregate.member(0).bytes).then(|| vec![0])
    },
    redirect: |access, ir, _, members| access.set_operand(ir, access.operands(ir).len() - 1, members[&0]),
};

const OF_EACH_MEMBER: MemberAccess = MemberAccess { needed_members: transferred_members, redirect: split_transfer };

/// Only what is read needs to exist.
fn transferred_members(operation: Operation, ir: &Arena, alloca: Operation) -> Option<Vec<usize>> {
    let mut aggregate = Aggregate::of(alloca, ir);
    let transfer = Transfer::of(operation, ir)?;
    let bytes = aggregate.layout.size(aggregate.ty).ok()?.stored_bytes();
    let TransferSource::Memory(source) = transfer.source else { return (transfer.length? <= bytes).then(Vec::new) };
    require(transfer.length? == bytes)?;
    if source != aggregate.pointer {
        return Some(Vec::new());
    }
    // The padding of one member of a union may hold another, which a copy in and a copy out must keep.
    let is_filled = source.users(ir).any(|user| Transfer::of(user, ir).is_some_and(|it| it.target == source));
    require(!is_filled || is_dense(aggregate.ty, &mut aggregate.layout))?;
    Some((0..aggregate.member_count()).collect())
}

fn split_transfer(operation: Operation, ir: &mut Arena, alloca: Operation, members: &MemberSlots) {
    let mut aggregate = Aggregate::of(alloca, ir);
    let transfer = Transfer::of(operation, ir).expect("it has named its members");
    let editor = &mut Editor::before(ir, operation);
    for (&number, &slot) in members {
        let member = aggregate.member(number);
        let length = transfer.length.unwrap_or(0).saturating_sub(member.offset).min(member.bytes);
        if length == 0 {
            continue;
        }
        let mut part_of = |whole: Value| match whole == aggregate.pointer {
            true => slot,
            false => editor.member_address(whole, aggregate.ty, &[0, number as i32], NoWrapFlags::NONE),
        };
        let target = part_of(transfer.target);
        let source = match transfer.source {
            TransferSource::Memory(source) => part_of(source),
            TransferSource::Byte(byte) => byte,
        };
        transfer.emit_part(editor, target, source, length);
    }
    editor.erase(operation);
}
