//! Turns variables in memory into values, and folds what then shows.

use marlstone_ir::{Arena, MemRefType, Operation, Result};
use marlstone_llvm as llvm;
use marlstone_memref::AllocaOperation;
use marlstone_passes::{CANONICALIZE, CSE, MEM2REG};

use super::{aliases::Access, branches::thread_jumps, functions, is_llvm, partition::partition_allocas};
use crate::tidy::replace_uniform_arguments;

/// Each round can free a variable whose address another held, or a branch that another hid.
const MOST_ROUNDS: usize = 6;

/// `simplify-scalar-functions`.
pub(crate) fn simplify_scalar_functions(root: Operation, ir: &mut Arena) -> Result<()> {
    functions(root, ir).into_iter().try_for_each(|function| simplify(function, ir))
}

pub(super) fn simplify(function: Operation, ir: &mut Arena) -> Result<()> {
    if !is_llvm(function, ir) {
        return if has_variables(function, ir) { MEM2REG.run(function, ir) } else { Ok(()) };
    }
    let body = function.regions(ir)[0];
    for _ in 0..MOST_ROUNDS {
        MEM2REG.run(function, ir)?;
        if partition_allocas(function, ir) {
            MEM2REG.run(function, ir)?;
        }
        CANONICALIZE.run(function, ir)?;
        let mut has_changed = replace_uniform_arguments(body, ir);
        has_changed |= partition_allocas(function, ir);
        has_changed |= thread_jumps(body, ir);
        if !has_changed {
            break;
        }
    }
    function.walk(ir).collect::<Vec<_>>().into_iter().for_each(|operation| _ = call_by_name(operation, ir));
    CSE.run(function, ir)
}

/// Whether a function has memrefs of one element on the stack, and no access of those can be out of range.
fn has_variables(function: Operation, ir: &Arena) -> bool {
    let allocated = function.walk(ir).filter_map(|operation| Some(operation.cast::<AllocaOperation>(ir)?.memref(ir)));
    let variables = allocated.filter(|it| it.ty(ir).cast::<MemRefType>().and_then(|ty| ty.element_count()) == Some(1));
    let mut accesses =
        variables.flat_map(|variable| variable.users(ir)).filter_map(|user| Access::of(user, ir)).peekable();
    accesses.peek().is_some() && accesses.all(|access| access.coordinates.iter().all(|index| index.is_zero(ir)))
}

/// Makes a call through the address of a function a direct one, which can be inlined.
fn call_by_name(operation: Operation, ir: &mut Arena) -> Option<()> {
    let call = operation.cast::<llvm::CallOperation>(ir).filter(|call| call.callee(ir).is_none())?;
    let (address, arguments) = call.callee_operands(ir).split_first()?;
    let name = address.defined_by::<llvm::AddressOfOperation>(ir)?.global_name(ir);
    let callee =
        marlstone_ir::SymbolTables::new().resolve_name(ir, operation, name)?.cast::<llvm::LLVMFuncOperation>(ir)?;
    let ty = callee.function_type(ir);
    let fits = !ty.is_variadic()
        && call.var_callee_type(ir).is_none()
        && call.calling_convention(ir) == callee.calling_convention(ir)
        && arguments.iter().map(|argument| argument.ty(ir)).eq(ty.parameters())
        && operation.result_types(ir).eq(ty.returned());
    let arguments = fits.then(|| arguments.to_vec())?;
    call.set_operand_field(ir, 0, &arguments);
    call.set_callee(ir, Some(name));
    Some(())
}
