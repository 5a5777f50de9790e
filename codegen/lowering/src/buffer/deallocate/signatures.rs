//! `private-function-dynamic-ownership`: a private function tells its caller which results it must free.
//!
//! The signatures are widened before the analysis, with an `i1` at the end for each memref result. Each is false at first,
//! and the [`Inserter`](super::insert::Inserter) fills in the ownership that it finds.

use hashbrown::HashSet;
use marlstone_ir::{Arena, DictionaryAttribute, FunctionType, Operation, Type, Visibility};

use crate::{
    Emitter,
    buffer_aliases::is_buffer,
    directly_called,
    region_flow::{append_operands, exits},
};

/// Gives the functions and the calls that now have ownership flags.
pub(super) fn add_ownership_results(root: Operation, ir: &mut Arena) -> HashSet<Operation> {
    let context = ir.context();
    let mut widened = HashSet::new();
    for (function, calls) in directly_called(root, ir) {
        let ty = function.function_type(ir);
        let flags = vec![Type::i1(context); ty.results().iter().filter(|&result| is_buffer(result)).count()];
        if flags.is_empty() || function.visibility(ir) != Visibility::Private || function.body(ir).is_empty(ir) {
            continue;
        }
        let results: Vec<Type> = ty.results().iter().chain(flags.iter().copied()).collect();
        function.set_function_type(ir, FunctionType::new(context, ty.inputs().iter(), results));
        let blanks = vec![DictionaryAttribute::empty(context); flags.len()];
        let attributes = function.res_attrs(ir).map(|present| present.into_iter().chain(blanks).collect());
        function.set_res_attrs(ir, attributes);
        for exit in exits(*function, ir) {
            let never = Emitter::before(ir, exit).truth(false);
            append_operands(exit, &vec![never; flags.len()], ir);
        }
        widened.insert(*function);
        for call in calls {
            let new = Emitter::before(ir, call).rebuild(*call, |state| state.add_results(&flags));
            new.remove_attribute(ir, "res_attrs");
            let results = new.results(ir)[..ty.results().len()].to_vec();
            call.replace_with(ir, &results);
            widened.insert(new);
        }
    }
    widened
}

/// Where the flag of the memref at `position` is, among the results of a widened call or the operands of a return.
pub(super) fn flag_position<'c>(types: impl ExactSizeIterator<Item = Type<'c>>, position: usize) -> usize {
    types.len() - types.skip(position).filter(|&ty| is_buffer(ty)).count()
}
