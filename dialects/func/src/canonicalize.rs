//! What the general passes need of the dialect.

use marlstone_ir::{
    FlatSymbolRefAttribute, FunctionType,
    interfaces::Inlinable,
    rewrite::{MaterializeConstant, prelude::*},
};

use crate::operations::*;

pub(crate) static PATTERNS: &[Attachment] = patterns! { CallIndirectOperation => [call_directly] };

pub(crate) const INLINABLE: Inlinable = Inlinable {
    branch: |ir, block, values, location| {
        marlstone_cf::BranchOperation::builder(location).dest_operands(values).dest(block).build(ir);
    },
};

pub(crate) const MATERIALIZE_CONSTANT: MaterializeConstant = MaterializeConstant(|ir, value, ty, location| {
    let name = value.cast::<FlatSymbolRefAttribute>().filter(|_| ty.is::<FunctionType>())?;
    let mut state = marlstone_ir::OperationState::new(ConstantOperation::definition(), location);
    state.set_attribute("value", name);
    state.add_results(&[ty]);
    Some(ir.create(&state).results(ir.arena())[0])
});

fn call_directly(call: CallIndirectOperation, rewriter: &mut Rewriter) -> Matched {
    let callee = call.callee(rewriter).constant(rewriter)?.cast::<FlatSymbolRefAttribute>()?;
    let mut state = marlstone_ir::OperationState::new(CallOperation::definition(), call.location(rewriter));
    state.set_attribute("callee", callee);
    state.add_operands(call.callee_operands(rewriter));
    state.add_results(&call.result_types(rewriter).collect::<Vec<_>>());
    let direct = rewriter.create(&state);
    rewriter.replace_with(call, direct)
}
