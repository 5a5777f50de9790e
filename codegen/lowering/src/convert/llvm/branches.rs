//! The cf dialect.

use marlstone_cf as cf;
use marlstone_ir::{Create, InsertionPoint, OperationState, OperationView, Value};
use marlstone_llvm as llvm;

use super::{Llvm, Lowered, Rules};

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
    let block = assertion.nearest_symbol_table(e).and(assertion.parent_block(e))?;
    e.may_branch()?;
    let text = assertion.attribute(e, "msg")?.cast::<marlstone_ir::StringAttribute>()?.bytes();
    let ((block, onward), failure) = (block.split_at(e, *assertion), e.block(&[], None)?);
    e.at(InsertionPoint::End(block), |e| e.fork(operands[0], (onward, &[]), (failure, &[])));
    e.at(InsertionPoint::End(failure), |e| {
        let message = e.text("assert_msg", text).expect("there is a symbol table");
        e.call_library("puts", &[message], None);
        e.call_library("abort", &[], None);
        e.with::<llvm::UnreachableOperation>(&[], &[], &[]);
    });
    Some(Vec::new())
}
