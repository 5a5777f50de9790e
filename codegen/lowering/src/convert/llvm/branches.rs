//! The cf dialect.

use marlstone_cf as cf;
use marlstone_ir::{
    Create, DenseElementsAttribute, InsertionPoint, OperationState, OperationView, RankedTensorType, Type, Value,
};
use marlstone_llvm as llvm;

use super::{Llvm, Lowered, Rules, types};

pub(super) fn add(rules: &mut Rules) {
    rules.add(|e, _: cf::BranchOperation, operands| branch::<llvm::BrOperation>(e, operands));
    rules.add(|e, _: cf::CondBranchOperation, operands| branch::<llvm::CondBrOperation>(e, operands));
    rules.add(|e, _: cf::SwitchOperation, operands| branch::<llvm::SwitchOperation>(e, operands));
    rules.add(assertion);
}

/// The two dialects give their branches the same fields and attributes.
fn branch<V: OperationView>(e: &mut Llvm, operands: &[Value]) -> Lowered {
    let (source, mut state) = (e.source, OperationState::new(V::definition(), e.location));
    state.add_operands(operands);
    state.set_operand_segments(source.operand_segments(e));
    state.set_discardable_attributes(source.discardable_attributes(e));
    source.inherent_attributes(e).for_each(|(name, value)| state.set_attribute(name, value));
    for successor in source.successors(e).to_vec() {
        state.add_successor(successor);
        e.at(InsertionPoint::Start(successor), |e| {
            successor.arguments(e).to_vec().into_iter().for_each(|argument| retype(e, argument));
        });
    }
    e.create(&state);
    Some(Vec::new())
}

/// Converts a block's argument. Its users get a cast back to the old type.
fn retype(e: &mut Llvm, argument: Value) {
    let (old, new) = (argument.ty(e), e.type_for(argument));
    if old != new {
        argument.set_type(e, new);
        let restored = e.relabel(argument, old);
        argument.replace_uses_if(e, restored, |it, ir| Some(it.operation) != restored.defining_operation(ir));
    }
}

/// Prints the message and aborts.
fn assertion(e: &mut Llvm, assertion: cf::AssertOperation, operands: &[Value]) -> Lowered {
    let (context, block, table) = (e.context(), assertion.parent_block(e)?, assertion.nearest_symbol_table(e)?);
    e.may_branch()?;
    let text = [assertion.attribute(e, "msg")?.cast::<marlstone_ir::StringAttribute>()?.bytes(), &[0]].concat();
    let (shape, byte) = ([text.len() as i64], Type::i8(context));
    let (ty, name) = (types::nested_arrays(&shape, byte), e.unused_name(table, "assert_msg"));
    let text = DenseElementsAttribute::from_bytes(RankedTensorType::new(&shape, byte, None), text);
    e.declare(|e| {
        let global = e.global(&name, ty, llvm::Linkage::Private, Some(text.into()));
        global.set_attribute(e, "constant", marlstone_ir::Attribute::unit(context));
        *global
    });
    let ((block, onward), failure) = (block.split_at(e, *assertion), e.block(&[], None)?);
    e.at(InsertionPoint::End(block), |e| e.fork(operands[0], (onward, &[]), (failure, &[])));
    e.at(InsertionPoint::End(failure), |e| {
        let global = e.address_of(&name, types::pointer(context));
        let message = e.address(global, ty, &[Some(0)], &[]);
        e.call_library("puts", &[message], None);
        e.call_library("abort", &[], None);
        e.with::<llvm::UnreachableOperation>(&[], &[], &[]);
    });
    Some(Vec::new())
}
