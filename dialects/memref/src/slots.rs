//! Small allocations on the stack, for `sroa` and `mem2reg`.

use marlstone_ir::{
    MemRefType,
    interfaces::{MemberAccess, PromotableAccess, PromotableAllocation, SlotAccess, SplittableAllocation},
    rewrite::prelude::*,
};
use marlstone_ub::PoisonOperation;

use crate::operations::*;

/// An allocation of more elements is not split.
const MOST_MEMBERS: i64 = 16;

pub(crate) static SLOTS: &[Attachment] = &[
    Attachment(AllocaOperation::definition(), &ONE_ELEMENT),
    Attachment(AllocaOperation::definition(), &FEW_ELEMENTS),
    Attachment(LoadOperation::definition(), &PromotableAccess(|_, _, _| Some(SlotAccess::Load))),
    Attachment(
        StoreOperation::definition(),
        &PromotableAccess(|store, ir, _| Some(SlotAccess::Store(store.operands(ir)[0]))),
    ),
    Attachment(LoadOperation::definition(), &CONSTANT_INDICES),
    Attachment(StoreOperation::definition(), &CONSTANT_INDICES),
];

const ONE_ELEMENT: PromotableAllocation = PromotableAllocation {
    element_type: |alloca, ir| {
        let ty = alloca.results(ir)[0].ty(ir);
        ty.shape()?.iter().all(|&size| size == 1).then(|| ty.element_type_or_self())
    },
    initial_value: |ir, ty, location| PoisonOperation::builder(location).result(ty).build(ir).result(ir.arena()),
};

const FEW_ELEMENTS: SplittableAllocation = SplittableAllocation {
    applies: |alloca, ir| {
        let ty = alloca.results(ir)[0].ty(ir).cast::<MemRefType>().filter(|ty| ty.has_identity_layout());
        ty.and_then(|ty| ty.element_count()).is_some_and(|count| (2..=MOST_MEMBERS).contains(&count))
    },
    allocate_member: |alloca, builder, _| {
        let ir = builder.arena();
        let whole = alloca.results(ir)[0].ty(ir);
        let ty = MemRefType::new(&[], whole.element_type_or_self(), None, whole.memory_space());
        let member = AllocaOperation::builder(alloca.location(ir)).dynamic_sizes(&[]).symbol_operands(&[]).memref(ty);
        member.build(builder).memref(builder.arena())
    },
};

const CONSTANT_INDICES: MemberAccess = MemberAccess {
    needed_members: |access, ir, alloca| Some(vec![element_number(access, alloca, ir)?]),
    redirect: |access, ir, alloca, members| {
        let member = members[&element_number(access, alloca, ir).expect("it has named its member")];
        let stored = &access.operands(ir)[..usize::from(access.is::<StoreOperation>(ir))];
        access.set_operands(ir, &[stored, &[member]].concat());
    },
};

/// The element that a load or store takes, in row-major order, if its indices are constant and in range.
fn element_number(access: Operation, alloca: Operation, ir: &Arena) -> Option<usize> {
    let memref = alloca.results(ir)[0];
    require(access.values_of(ir, "memref") == [memref])?;
    let mut number = 0;
    for (index, &size) in access.values_of(ir, "indices").iter().zip(memref.ty(ir).shape()?) {
        number = number * size + index.constant_i64(ir).filter(|index| (0..size).contains(index))?;
    }
    Some(number as usize)
}
