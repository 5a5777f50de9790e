//! The callee's frame becomes part of the caller's: its allocations, and its copies of the arguments that are `byval`.

use marlstone_ir::{ApInt, DictionaryAttribute, IntegerAttribute, SymbolTables, TypeAttribute, rewrite::prelude::*};

use crate::*;

pub(super) fn copied_type(attributes: DictionaryAttribute<'_>) -> Option<Type<'_>> {
    Some(attributes.get("llvm.byval")?.cast::<TypeAttribute>()?.value())
}

fn claimed_alignment(attributes: DictionaryAttribute) -> u64 {
    attributes.get("llvm.align").and_then(|it| it.cast::<IntegerAttribute>()).map_or(1, IntegerAttribute::to_u64)
}

/// The entry block of the region whose allocations a call's would join.
fn frame_of(call: Operation, ir: &Arena) -> Block {
    let is_frame = |holder: Operation| {
        holder.might_have(ir, Traits::IsolatedFromAbove) || holder.might_have(ir, Traits::AutomaticAllocationScope)
    };
    let outermost = call.ancestors(ir).find(|it| it.parent_operation(ir).is_none_or(is_frame)).unwrap_or(call);
    outermost.parent_region(ir).and_then(|region| region.entry_block(ir)).expect("a call lies in a block")
}

/// What the callee gets for an argument: a copy, if it is `byval` and the callee could tell the difference.
pub(super) fn pass_by_value<'c>(
    call: Operation,
    callee: LLVMFuncOperation,
    argument: Value,
    attributes: DictionaryAttribute<'c>,
    ir: &mut Arena<'c>,
) -> Value {
    let Some(ty) = copied_type(attributes) else { return argument };
    let size = DataLayout::at(callee, ir).size(ty).expect("only such a call is allowed");
    let wanted = claimed_alignment(attributes);
    let only_reads =
        callee.memory_effects(ir).is_some_and(|it| matches!(it.arg_mem(), MemoryAccess::None | MemoryAccess::Read));
    if only_reads && (wanted <= size.alignment || align_to(argument, wanted, ir)) {
        return argument;
    }

    let (location, pointer) = (argument.location(ir), argument.ty(ir));
    let start = InsertionPoint::Start(frame_of(call, ir));
    let editor = &mut Editor::new(ir, start, location);
    let one = editor.integer(ApInt::one(64));
    let copy = editor.alloca(ty, one, pointer);
    copy.set_alignment(editor, Some(wanted.max(size.alignment).cast_signed()));
    let copy = copy.res(editor);
    editor.set_insertion_point(InsertionPoint::Before(call));
    let length = editor.integer(ApInt::from_u64(64, size.stored_bytes()));
    MemcpyOperation::builder(location).dst(copy).src(argument).len(length).is_volatile(false).build(&mut **editor);
    copy
}

/// Whether a pointer is known to have an alignment. An allocation is given it, unless the stack would have to be realigned.
fn align_to(pointer: Value, wanted: u64, ir: &mut Arena) -> bool {
    let known = if let Some(alloca) = pointer.defined_by::<AllocaOperation>(ir) {
        let own = alloca.alignment(ir).map_or(1, i64::cast_unsigned);
        let natural = DataLayout::at(alloca, ir).stack_alignment();
        if own < wanted && natural.is_none_or(|natural| wanted <= natural || natural < own) {
            alloca.set_alignment(ir, Some(wanted.cast_signed()));
        }
        alloca.alignment(ir).map(i64::cast_unsigned)
    } else if let Some(address) = pointer.defined_by::<AddressOfOperation>(ir) {
        let global = SymbolTables::new().resolve_name(ir, *address, address.global_name(ir));
        global.and_then(|it| it.cast::<GlobalOperation>(ir)?.alignment(ir)).map(i64::cast_unsigned)
    } else {
        let entry = pointer.parent_block(ir).filter(|it| it.is_entry(ir) && pointer.defining_operation(ir).is_none());
        let function = entry.and_then(|it| it.parent_operation(ir)?.cast::<LLVMFuncOperation>(ir));
        function.and_then(|it| it.arg_attrs(ir)?.get(pointer.index(ir)).copied()).map(claimed_alignment)
    };
    known.is_some_and(|known| known >= wanted)
}

/// Allocations of a constant size in the callee's entry block go to the caller's, with marks of when they live. The stack
/// is restored after any others, lest a loop around the call exhaust it.
pub(super) fn move_allocas(call: Operation, body: Region, ir: &mut Arena) {
    let frame = frame_of(call, ir);
    let Some(entry) = body.entry_block(ir) else { return };
    let allocas = body.operations(ir).filter_map(|operation| operation.cast::<AllocaOperation>(ir));
    let (fixed, others): (Vec<_>, Vec<_>) =
        allocas.partition(|it| it.parent_block(ir) == Some(entry) && it.array_size(ir).constant_integer(ir).is_some());
    let returns: Vec<Operation> = body.operations(ir).filter(|it| it.has(ir, Traits::ReturnLike)).collect();

    let runs_once = call.parent_block(ir) == Some(frame);
    if others.iter().any(|it| !runs_once || it.array_size(ir).constant_integer(ir).is_none()) {
        let pointer = *PointerType::new(ir.context(), 0);
        let location = call.location(ir);
        let top = Editor::new(ir, InsertionPoint::Start(entry), location).compute::<StackSaveOperation>(&[], pointer);
        for &exit in &returns {
            Editor::before(ir, exit).plain::<StackRestoreOperation>(&[top], &[]);
        }
    }
    let first = frame.first_operation(ir).expect("a block has a terminator");
    for alloca in fixed {
        let pointer = alloca.res(ir);
        if !pointer.users(ir).any(|user| user.is::<LifetimeStartOperation>(ir)) {
            Editor::before(ir, alloca).plain::<LifetimeStartOperation>(&[pointer], &[]);
            for &exit in &returns {
                Editor::before(ir, exit).plain::<LifetimeEndOperation>(&[pointer], &[]);
            }
        }
        let count = alloca.array_size(ir).defining_operation(ir).expect("it is a constant");
        let count = Rewriter::before(ir, first).insert_clone(count, &mut Mapping::new()).results(ir)[0];
        alloca.set_operand(ir, 0, count);
        alloca.move_to(ir, InsertionPoint::Before(first));
    }
}
