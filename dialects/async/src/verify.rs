//! What the declarations cannot say.

use marlstone_ir::{Arena, Operation, Result, SymbolTables, Type, ensure};
use marlstone_support::function::{self, CALLABLE};
use marlstone_support::verify_types_match;

use crate::*;

pub(crate) fn execute(execute: ExecuteOperation, ir: &Arena) -> Result<()> {
    let body = execute.body_region(ir);
    let payloads = execute.body_operands(ir).iter().map(|operand| payload(operand.ty(ir)));
    let arguments = body.arguments(ir).iter().map(|argument| Some(argument.ty(ir)));
    ensure!(payloads.eq(arguments), "needs a block argument for the payload of each operand");
    let Some(terminator) = body.operations(ir).next_back() else { return Ok(()) };
    let expected: Vec<Type> = execute.body_results(ir).iter().filter_map(|result| payload(result.ty(ir))).collect();
    verify_types_match("yielded value", terminator.operand_types(ir), "its type", expected.into_iter())
}

pub(crate) fn func(func: Operation, ir: &Arena) -> Result<()> {
    let results = (CALLABLE.result_types)(func, ir);
    ensure!(!results.is_empty(), "needs a result");
    for (position, ty) in results.into_iter().enumerate() {
        ensure!(VALUE_OR_TOKEN.accepts(ty), "cannot return {ty}, which is neither a token nor a value");
        ensure!(position == 0 || VALUE.accepts(ty), "can return a token only as its first result");
    }
    function::verify(func, ir)
}

pub(crate) fn callee(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(call) = user.cast::<CallOperation>(ir) else { return Ok(()) };
    let name = call.callee(ir);
    let callee = symbols.resolve_name(ir, user, name);
    ensure!(callee.is_some_and(|it| it.is::<FuncOperation>(ir)), "names @{name}, which is not an async.func");
    function::verify_call(user, ir, symbols)
}

pub(crate) fn returned_values(terminator: Operation, ir: &Arena) -> Result<()> {
    let Some(function) = terminator.parent_operation(ir) else { return Ok(()) };
    let expected: Vec<Type> = (CALLABLE.result_types)(function, ir).into_iter().filter_map(payload).collect();
    verify_types_match("operand", terminator.operand_types(ir), "the function's type", expected.into_iter())
}

pub(crate) fn awaited(wait: AwaitOperation, ir: &Arena) -> Result<()> {
    let awaited = wait.operand(ir).ty(ir);
    let result = wait.result(ir).map(|result| result.ty(ir));
    ensure!(result == payload(awaited), "must give just the payload of {awaited}");
    Ok(())
}
