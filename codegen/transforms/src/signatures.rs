//! Changing what a function takes and returns, together with its calls.

use hashbrown::{HashMap, HashSet};
use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{Arena, FunctionType, Operation, SymbolTables, Value};
use marlstone_lowering::Emitter;

/// The functions that nothing names but `func.call`, with those calls, in the module's order.
pub(crate) fn directly_called(root: Operation, ir: &Arena) -> Vec<(FuncOperation, Vec<CallOperation>)> {
    let mut symbols = SymbolTables::new();
    let mut calls = HashMap::<Operation, Vec<CallOperation>>::new();
    let mut named_otherwise = HashSet::new();
    for user in root.walk(ir) {
        for symbol in symbols.referenced_by(ir, user) {
            match user.cast(ir) {
                Some(call) => calls.entry(symbol).or_default().push(call),
                None => _ = named_otherwise.insert(symbol),
            }
        }
    }
    // The callers of the root itself are out of sight.
    let inner = root.walk(ir).filter(|it| *it != root && !named_otherwise.contains(it));
    inner.filter_map(|it| Some((it.cast(ir)?, calls.remove(&it).unwrap_or_default()))).collect()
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
