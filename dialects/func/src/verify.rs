//! What the declarations cannot say.

use marlstone_ir::{Arena, Diagnostic, FunctionType, Operation, Result, SymbolTables, Value, ensure};
use marlstone_support::verify_types_match;

use crate::{CallIndirectOperation, CallOperation, ConstantOperation, FuncOperation};

fn signature_of<'c>(
    name: &str,
    user: Operation,
    ir: &Arena<'c>,
    symbols: &mut SymbolTables,
) -> Result<FunctionType<'c>> {
    let function = symbols.resolve_name(ir, user, name).and_then(|symbol| symbol.cast::<FuncOperation>(ir));
    let signature = function.map(|function| function.function_type(ir));
    signature.ok_or_else(|| Diagnostic::error(format_args!("names @{name}, which is not a func.func")))
}

fn fits_signature<'c>(call: Operation, arguments: &[Value], signature: FunctionType<'c>, ir: &Arena<'c>) -> Result<()> {
    let arguments = arguments.iter().map(|argument| argument.ty(ir));
    verify_types_match("argument", arguments, "the callee", signature.inputs().iter())?;
    verify_types_match("result", call.result_types(ir), "the callee", signature.results().iter())
}

pub(crate) fn callee(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(call) = operation.cast::<CallOperation>(ir) else { return Ok(()) };
    fits_signature(operation, call.operands(ir), signature_of(call.callee(ir), operation, ir, symbols)?, ir)
}

pub(crate) fn call_indirect(call: CallIndirectOperation, ir: &Arena) -> Result<()> {
    let Some(signature) = call.callee(ir).ty(ir).cast() else { return Ok(()) };
    fits_signature(*call, call.callee_operands(ir), signature, ir)
}

pub(crate) fn constant(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(constant) = operation.cast::<ConstantOperation>(ir) else { return Ok(()) };
    let (name, ty) = (constant.value(ir), constant.result(ir).ty(ir));
    let signature = signature_of(name, operation, ir, symbols)?;
    ensure!(ty == *signature, "gives {ty}, but @{name} is {signature}");
    Ok(())
}
