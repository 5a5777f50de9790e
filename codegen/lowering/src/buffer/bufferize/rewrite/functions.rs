//! Signatures, returns and calls. A result that is an argument's own buffer is dropped from all three.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, FunctionType, Operation, Result, Type, Use, Value};

use super::{
    Rewrite,
    control_flow::{conform_operand, restore},
    not_bufferizable,
};
use crate::{Emitter, buffer::bufferize::buffers::buffer_type, region_flow::exits};

impl Rewrite<'_> {
    /// The argument that replaces one of a function's results.
    fn returned(&self, function: FuncOperation, result: usize) -> Option<usize> {
        self.decisions.summaries.get(&function).and_then(|summary| summary.returned[result])
    }

    /// Of a list with an item for each of a function's results, the items of those that stay.
    fn kept<T>(&self, function: FuncOperation, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let kept = items.into_iter().enumerate().filter(|&(position, _)| self.returned(function, position).is_none());
        kept.map(|(_, item)| item).collect()
    }

    pub(super) fn function(&mut self, function: FuncOperation, ir: &mut Arena) -> Result<()> {
        let ty = function.function_type(ir);
        let results: Vec<Type> = ty.results().iter().map(buffer_type).collect();
        let inputs = ty.inputs().iter().map(buffer_type);
        function.set_function_type(ir, FunctionType::new(ir.context(), inputs, self.kept(function, results.clone())));
        let attributes = function.res_attrs(ir).map(|all| self.kept(function, all));
        function.set_res_attrs(ir, attributes);
        self.regions(*function, ir)?;
        if ty.results().iter().any(Type::is_tensor) {
            for exit in exits(*function, ir) {
                self.finish_return(&mut Emitter::before(ir, exit), function, exit, &results);
            }
        }
        Ok(())
    }

    fn finish_return<'c>(&self, e: &mut Emitter<'_, 'c>, function: FuncOperation, exit: Operation, types: &[Type<'c>]) {
        for (index, &ty) in types.iter().enumerate().take(exit.operands(e).len()) {
            match self.returned(function, index) {
                None => conform_operand(e, Use { operation: exit, index }, ty),
                Some(argument) if self.decisions.summaries[&function].accesses[argument].writes() => {
                    restore(e, exit.operands(e)[index], function.body(e).arguments(e)[argument]);
                }
                Some(_) => {}
            }
        }
        let kept = self.kept(function, exit.operands(e).to_vec());
        exit.set_operands(e, &kept);
    }

    pub(super) fn call(&self, e: &mut Emitter, call: CallOperation) -> Result<Vec<Value>> {
        let callee = self.graph.callee(*call).ok_or_else(not_bufferizable)?;
        // With recursion the callee may still have its old type.
        for (index, ty) in callee.function_type(e).inputs().iter().enumerate() {
            conform_operand(e, Use { operation: *call, index }, buffer_type(ty));
        }
        let types = self.kept(callee, call.result_types(e).map(buffer_type));
        let rebuilt = e.rebuild(*call, |state| state.set_result_types(&types));
        if types.len() < call.results(e).len() {
            rebuilt.remove_attribute(e, "res_attrs");
        }
        let mut kept = rebuilt.results(e).iter().copied();
        let replacement = |position| match self.returned(callee, position) {
            Some(argument) => Some(call.operands(e)[argument]),
            None => kept.next(),
        };
        Ok((0..call.results(e).len()).filter_map(replacement).collect())
    }
}
