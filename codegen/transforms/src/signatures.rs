//! Declaring functions, and changing what a function takes and returns, together with its calls.

use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{Arena, FunctionType, InsertionPoint, Operation, Result, SymbolTables, Value};
use marlstone_lowering::Emitter;
pub(crate) use marlstone_lowering::directly_called;

/// Makes sure that the module around `user` has a function of this name and type. Gives the declaration if it is new.
pub(crate) fn declare_function<'c>(
    name: &'c str,
    ty: FunctionType<'c>,
    user: Operation,
    symbols: &mut SymbolTables,
    ir: &mut Arena<'c>,
) -> Result<Option<FuncOperation>> {
    if let Some(present) = symbols.resolve_name(ir, user, name) {
        let fits = present.cast::<FuncOperation>(ir).is_some_and(|function| function.function_type(ir) == ty);
        return if fits {
            Ok(None)
        } else {
            Err(user.error(ir, format_args!("needs @{name}, which is something else here")))
        };
    }
    let start = user.nearest_symbol_table(ir).and_then(|table| table.regions(ir)[0].entry_block(ir));
    let start = start.ok_or_else(|| user.error(ir, "is in no module, so its function cannot be declared"))?;
    let location = user.location(ir);
    let e = &mut Emitter::new(ir, InsertionPoint::Start(start), location);
    let body = e.create_region();
    let function =
        FuncOperation::builder(location).sym_name(name).function_type(ty).sym_visibility("private").body(body).build(e);
    symbols.record(ir, *function);
    Ok(Some(function))
}

pub(crate) fn returns_of(function: FuncOperation, ir: &Arena) -> Vec<ReturnOperation> {
    function.body(ir).blocks(ir).filter_map(|block| block.terminator(ir)?.cast(ir)).collect()
}

fn kept<T>(items: impl IntoIterator<Item = T>, is_dropped: &[bool]) -> Vec<T> {
    items.into_iter().zip(is_dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(item, _)| item).collect()
}

/// Takes results off a function's type and its returns.
pub(crate) fn drop_results(function: FuncOperation, is_dropped: &[bool], ir: &mut Arena) {
    let ty = function.function_type(ir);
    let ty = FunctionType::new(ir.context(), ty.inputs().iter(), kept(ty.results().iter(), is_dropped));
    function.set_function_type(ir, ty);
    let attributes = function.res_attrs(ir).map(|all| kept(all, is_dropped));
    function.set_res_attrs(ir, attributes.filter(|all| all.iter().any(|it| !it.is_empty())));
    for exit in returns_of(function, ir) {
        let operands = kept(exit.operands(ir).to_vec(), is_dropped);
        exit.set_operands(ir, &operands);
    }
}

/// Takes unused arguments off a function and its calls.
pub(crate) fn drop_arguments(function: FuncOperation, calls: &[CallOperation], is_dropped: &[bool], ir: &mut Arena) {
    let ty = function.function_type(ir);
    let ty = FunctionType::new(ir.context(), kept(ty.inputs().iter(), is_dropped), ty.results().iter());
    function.set_function_type(ir, ty);
    let attributes = function.arg_attrs(ir).map(|all| kept(all, is_dropped));
    function.set_arg_attrs(ir, attributes.filter(|all| all.iter().any(|it| !it.is_empty())));
    if let Some(entry) = function.body(ir).entry_block(ir) {
        (0..is_dropped.len()).rev().filter(|&it| is_dropped[it]).for_each(|index| entry.erase_argument(ir, index));
    }
    for call in calls {
        let operands = kept(call.operands(ir).to_vec(), is_dropped);
        call.set_operands(ir, &operands);
        call.remove_attribute(ir, "arg_attrs");
    }
}

/// Replaces a call by one without some results. `stand_in` gives what the users of each of those get, if it has users.
pub(crate) fn drop_call_results<'c>(
    call: CallOperation,
    is_dropped: &[bool],
    ir: &mut Arena<'c>,
    mut stand_in: impl FnMut(&mut Emitter<'_, 'c>, usize) -> Value,
) {
    let e = &mut Emitter::before(ir, call);
    let types = kept(call.result_types(e), is_dropped);
    let new = e.rebuild(*call, |state| state.set_result_types(&types));
    new.remove_attribute(e, "res_attrs");
    let mut results = new.results(e).to_vec().into_iter();
    for (index, old) in call.results(e).to_vec().into_iter().enumerate() {
        let replacement = if is_dropped[index] { old.is_used(e).then(|| stand_in(e, index)) } else { results.next() };
        replacement.into_iter().for_each(|value| old.replace_all_uses_with(e, value));
    }
    call.erase(ir);
}
