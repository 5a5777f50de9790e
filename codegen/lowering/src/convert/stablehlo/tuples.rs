//! Tuples as lists of their leaves.
//!
//! Tuples cross only the boundaries of functions and custom calls. Each boundary gets the leaves instead, and packs or
//! unpacks them on its inner side. Every `get_tuple_element` then reads a `tuple`, and both go.

use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{Arena, FunctionType, InsertionPoint, Operation, TupleType, Type, Value};
use marlstone_stablehlo::{CustomCallOperation, GetTupleElementOperation, TupleOperation};

use crate::{Emitter, build::collect, tidy::erase_if_unused};

fn leaf_types<'c>(types: impl IntoIterator<Item = Type<'c>>) -> Vec<Type<'c>> {
    let leaves = |ty: Type<'c>| ty.cast::<TupleType>().map_or_else(|| vec![ty], |it| leaf_types(it.types().to_vec()));
    types.into_iter().flat_map(leaves).collect()
}

fn unpack(e: &mut Emitter, value: Value, leaves: &mut Vec<Value>) {
    let Some(tuple) = value.ty(e).cast::<TupleType>() else { return leaves.push(value) };
    for index in 0..tuple.types().len() {
        let member =
            GetTupleElementOperation::builder(e.location).operand(value).index(index as i64).build(e).result(e);
        unpack(e, member, leaves);
    }
}

fn pack<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>, leaves: &mut dyn Iterator<Item = Value>) -> Value {
    let Some(tuple) = ty.cast::<TupleType>() else { return leaves.next().expect("a value for each leaf") };
    let members: Vec<Value> = tuple.types().iter().map(|member| pack(e, member, leaves)).collect();
    e.yielding::<TupleOperation>(&members, ty)
}

pub(super) fn flatten(root: Operation, ir: &mut Arena) {
    for operation in collect(root, ir, Some) {
        let is_boundary = operation.is::<CallOperation>(ir)
            || operation.is::<ReturnOperation>(ir)
            || operation.is::<CustomCallOperation>(ir);
        if let Some(function) = operation.cast::<FuncOperation>(ir) {
            flatten_signature(function, ir);
        } else if is_boundary
            && operation.operand_types(ir).chain(operation.result_types(ir)).any(|ty| ty.is::<TupleType>())
        {
            flatten_boundary(operation, ir);
        }
    }
    for access in collect(root, ir, |it| it.cast::<GetTupleElementOperation>(ir)) {
        if let Some(tuple) = access.operand(ir).defined_by::<TupleOperation>(ir) {
            let member = tuple.values(ir)[access.index(ir) as usize];
            let e = &mut Emitter::before(ir, access);
            let ty = access.result(e).ty(e);
            let member = if ty.is_tensor() { e.cast_to(member, ty) } else { member };
            access.replace_with(ir, &[member]);
        }
    }
    for tuple in collect(root, ir, |it| it.cast::<TupleOperation>(ir)).into_iter().rev() {
        erase_if_unused(*tuple, ir);
    }
}

fn drop_attribute_lists(operation: Operation, ir: &mut Arena) {
    operation.remove_attribute(ir, "arg_attrs");
    operation.remove_attribute(ir, "res_attrs");
}

fn flatten_signature(function: FuncOperation, ir: &mut Arena) {
    let ty = function.function_type(ir);
    let flat = FunctionType::new(ir.context(), leaf_types(ty.inputs().to_vec()), leaf_types(ty.results().to_vec()));
    if flat == ty {
        return;
    }
    function.set_function_type(ir, flat);
    drop_attribute_lists(*function, ir);
    let Some(entry) = function.body(ir).entry_block(ir) else { return };
    let location = function.location(ir);
    let packed = entry.arguments(ir).to_vec();
    let leaves: Vec<Value> = flat.inputs().iter().map(|leaf| entry.add_argument(ir, leaf, location)).collect();
    let first = entry.first_operation(ir).map_or(InsertionPoint::End(entry), InsertionPoint::Before);
    let e = &mut Emitter::new(ir, first, location);
    let mut leaves = leaves.into_iter();
    for argument in packed {
        let repacked = pack(e, argument.ty(e), &mut leaves);
        argument.replace_all_uses_with(e, repacked);
        entry.erase_argument(e, 0);
    }
}

fn flatten_boundary(operation: Operation, ir: &mut Arena) {
    let e = &mut Emitter::before(ir, operation);
    let mut operands = Vec::new();
    for operand in operation.operands(e).to_vec() {
        unpack(e, operand, &mut operands);
    }
    let types: Vec<Type> = operation.result_types(e).collect();
    let flat = e.rebuild(operation, |state| {
        state.set_operands(&operands);
        state.set_result_types(&leaf_types(types.clone()));
    });
    drop_attribute_lists(flat, e);
    let mut leaves = flat.results(e).to_vec().into_iter();
    let results: Vec<Value> = types.into_iter().map(|ty| pack(e, ty, &mut leaves)).collect();
    operation.replace_with(ir, &results);
}
