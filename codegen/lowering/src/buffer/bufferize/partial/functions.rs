//! Signatures, returns and calls.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, DictionaryAttribute, FunctionType, MemRefType, Result, Type, Use, Value,
};
use marlstone_memref::CastOperation;

use super::{
    LayoutChoice,
    rewrite::{Rewrite, retype},
};
use crate::{
    Emitter,
    buffer::bufferize::{
        access::argument_attribute,
        rewrite::{conform_operand, not_bufferizable},
    },
    region_flow::exits,
};

/// What only the conversion reads.
const HINTS: [&str; 3] = ["bufferization.writable", "bufferization.buffer_layout", "bufferization.access"];

impl Rewrite<'_> {
    fn parameter_types<'c>(&self, function: FuncOperation, ir: &Arena<'c>) -> Vec<Type<'c>> {
        let convert = |(index, ty): (usize, Type<'c>)| {
            let converted = self.options.border_type(self.options.function_boundary_type_conversion, ty);
            let layout =
                argument_attribute(function, index, "bufferization.buffer_layout", ir).filter(|_| ty.is_tensor());
            converted
                .cast::<MemRefType>()
                .zip(layout)
                .map_or(converted, |(it, layout)| it.with_layout(Some(layout)).into())
        };
        function.function_type(ir).inputs().iter().enumerate().map(convert).collect()
    }

    fn result_types<'c>(&self, function: FuncOperation, ir: &Arena<'c>) -> Vec<Type<'c>> {
        let layout = self.options.function_boundary_type_conversion;
        function.function_type(ir).results().iter().map(|ty| self.options.border_type(layout, ty)).collect()
    }

    pub(super) fn function(&mut self, function: FuncOperation, ir: &mut Arena) -> Result<()> {
        if !self.borders.converts_functions {
            return self.regions(*function, ir);
        }
        let old = function.function_type(ir);
        let (inputs, mut results) = (self.parameter_types(function, ir), self.result_types(function, ir));
        function.set_function_type(ir, FunctionType::new(ir.context(), inputs.clone(), results.clone()));
        drop_hints(function, ir);
        for (argument, &ty) in function.body(ir).arguments(ir).to_vec().into_iter().zip(&inputs) {
            retype(argument, ty, ir);
        }
        self.regions(*function, ir)?;
        let returns = exits(*function, ir);
        for &exit in &returns {
            self.take_buffers(exit, exit, ir);
            for (index, &ty) in results.iter().enumerate().take(exit.operands(ir).len()) {
                conform_operand(&mut Emitter::before(ir, exit), Use { operation: exit, index }, ty);
            }
        }
        if self.options.function_boundary_type_conversion != LayoutChoice::Inferred || self.graph.is_reentered(function)
        {
            return Ok(());
        }
        for index in (0..results.len()).filter(|&index| old.results().get(index).is_some_and(Type::is_tensor)) {
            let uncast = |buffer: Value| buffer.defined_by::<CastOperation>(ir).map_or(buffer, |cast| cast.source(ir));
            let returned: Vec<Value> =
                returns.iter().filter_map(|it| it.operands(ir).get(index).copied()).map(uncast).collect();
            if returned.len() == returns.len()
                && let Some(ty) = returned.first().map(|first| first.ty(ir))
                && returned.iter().all(|buffer| buffer.ty(ir) == ty)
            {
                results[index] = ty;
                returns.iter().zip(returned).for_each(|(exit, buffer)| exit.set_operand(ir, index, buffer));
            }
        }
        function.set_function_type(ir, FunctionType::new(ir.context(), inputs, results));
        Ok(())
    }

    /// With recursion the callee may still have its old type.
    pub(super) fn call<'c>(&self, e: &mut Emitter<'_, 'c>, call: CallOperation) -> Result<Vec<Value>> {
        let callee = self.graph.callee(*call).ok_or_else(not_bufferizable)?;
        for (index, ty) in self.parameter_types(callee, e).into_iter().enumerate() {
            conform_operand(e, Use { operation: *call, index }, ty);
        }
        let types = self.result_types(callee, e);
        let results = e.rebuild(*call, |state| state.set_result_types(&types)).results(e).to_vec();
        let tensors: Vec<Type> = call.result_types(e).collect();
        // An inferred type may say less or more of the sizes than the tensor's.
        let with_shape = |(result, tensor): (Value, Type<'c>)| match (result.ty(e).cast::<MemRefType>(), tensor.shape())
        {
            (Some(ty), Some(shape)) if ty.shape() != shape => e.yielding::<CastOperation>(
                &[result],
                MemRefType::new(shape, ty.element_type(), ty.layout(), ty.memory_space()),
            ),
            _ if result.ty(e).shape() != tensor.shape() => {
                e.yielding::<CastOperation>(&[result], LayoutChoice::Dynamic.buffer_type(tensor))
            }
            _ => result,
        };
        Ok(results.into_iter().zip(tensors).map(with_shape).collect())
    }
}

fn drop_hints(function: FuncOperation, ir: &mut Arena) {
    let Some(all) = function.attribute(ir, "arg_attrs").and_then(|it| it.cast::<ArrayAttribute>()) else { return };
    let dictionaries = all.iter().filter_map(|it| it.cast::<DictionaryAttribute>());
    let rest: Vec<DictionaryAttribute> =
        dictionaries.map(|it| HINTS.iter().fold(it, |it, hint| it.without(hint))).collect();
    if rest.iter().all(|it| it.is_empty()) {
        function.remove_attribute(ir, "arg_attrs");
    } else {
        let rest = ArrayAttribute::new(ir.context(), rest.into_iter().map(Attribute::from).collect::<Vec<_>>());
        function.set_attribute(ir, "arg_attrs", rest);
    }
}
