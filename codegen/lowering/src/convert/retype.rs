//! Replacing types in place, for conversions in which one type simply stands for another.

use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, FunctionType, Operation, Type, Value};

/// Gives each value and each function's signature the types that stand for their own.
pub(super) fn replace_types(root: Operation, ir: &mut Arena, replacement: fn(Type<'_>) -> Type<'_>) {
    for operation in root.walk(ir).collect::<Vec<_>>() {
        let mut values: Vec<Value> = operation.results(ir).to_vec();
        for region in operation.regions(ir) {
            values.extend(region.blocks(ir).flat_map(|block| block.arguments(ir)));
        }
        for value in values {
            let ty = replacement(value.ty(ir));
            if ty != value.ty(ir) {
                value.set_type(ir, ty);
            }
        }
        if let Some(function) = operation.cast::<FuncOperation>(ir) {
            let ty = function.function_type(ir);
            let ty = FunctionType::new(
                ir.context(),
                ty.inputs().iter().map(replacement),
                ty.results().iter().map(replacement),
            );
            function.set_function_type(ir, ty);
        }
    }
}
