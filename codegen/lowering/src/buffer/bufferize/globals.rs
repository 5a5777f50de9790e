//! `ml_program` globals as memref globals. A load is a tensor in that memory, and a store copies to it.

use marlstone_bufferization::{MaterializeInDestinationOperation, ToTensorOperation};
use marlstone_ir::{
    Arena, Attribute, DenseElementsAttribute, DialectAttribute, MemRefType, Operation, RankedTensorType, Result,
    SymbolRefAttribute, Type, Value,
};
use marlstone_memref as memref;
use marlstone_ml_program::{GlobalOperation, MlProgramDialectOperation as MlProgram};

use crate::{Emitter, build::collect};

pub(super) fn convert_globals(root: Operation, ir: &mut Arena) -> Result<()> {
    for operation in collect(root, ir, |operation| MlProgram::of(operation, ir)) {
        let generic = Operation::from(operation);
        let e = &mut Emitter::before(ir, generic);
        let results = match operation {
            MlProgram::Global(global) => {
                define(e, global)?;
                Vec::new()
            }
            MlProgram::GlobalLoad(_) | MlProgram::GlobalLoadConst(_) => vec![load(e, generic)?],
            MlProgram::GlobalStore(_) => {
                store(e, generic)?;
                Vec::new()
            }
            MlProgram::GlobalLoadGraph(_) | MlProgram::GlobalStoreGraph(_) => {
                return Err(generic.unsupported(e, "is ordered by tokens, so it cannot be bufferized"));
            }
            _ => continue,
        };
        generic.replace_with(ir, &results);
    }
    Ok(())
}

/// The memref that holds a tensor of static shape, or a number.
fn storage_type<'c>(operation: Operation, ty: Type<'c>, ir: &Arena) -> Result<Type<'c>> {
    let is_number = ty.is_integer() || ty.is_index() || ty.is_float();
    let is_static_tensor = ty.is_tensor() && ty.has_static_shape();
    if !is_number && !is_static_tensor {
        let message = format_args!("needs a number or a tensor of static shape to be bufferized, not {ty}");
        return Err(operation.unsupported(ir, message));
    }
    Ok(MemRefType::new(ty.shape().unwrap_or_default(), ty.element_type_or_self(), None, None).into())
}

fn define(e: &mut Emitter, global: GlobalOperation) -> Result<()> {
    let ty = global.r#type(e);
    let storage = storage_type(*global, ty, e)?;
    let initial: Option<Attribute> = match global.value(e) {
        None => Some(Attribute::unit(e.context())),
        // `#ml_program.extern`: a memref global without a value is defined elsewhere too.
        Some(value) if value.is::<DialectAttribute>() => None,
        Some(value) if value.ty() != Some(ty) => {
            return Err(global.error(e, format_args!("needs a value of its own type, {ty}, to be bufferized")));
        }
        Some(value) if ty.is_tensor() => Some(value),
        Some(number) => {
            Some(DenseElementsAttribute::from_attributes(RankedTensorType::new(&[], ty, None), [number])?.into())
        }
    };
    let is_constant = !global.is_mutable(e);
    let builder = memref::GlobalOperation::builder(e.location).sym_name("").r#type(storage).constant(is_constant);
    let converted = builder.build(e);
    converted.set_initial_value(e, initial);
    for name in ["sym_name", "sym_visibility"] {
        if let Some(value) = global.attribute(e, name) {
            converted.set_attribute(e, name, value);
        }
    }
    Ok(())
}

fn memory<'c>(e: &mut Emitter<'_, 'c>, access: Operation, ty: Type<'c>) -> Result<Value> {
    let storage = storage_type(access, ty, e)?;
    let reference = access.attribute(e, "global").and_then(|name| name.cast::<SymbolRefAttribute>());
    let Some(reference) = reference.filter(|reference| reference.nested().len() == 0) else {
        return Err(access.unsupported(e, "names a global of another module, so it cannot be bufferized"));
    };
    let name = reference.leaf().as_str();
    Ok(memref::GetGlobalOperation::builder(e.location).global(name).result(storage).build(e).result(e))
}

fn load(e: &mut Emitter, load: Operation) -> Result<Value> {
    let ty = load.results(e)[0].ty(e);
    let memory = memory(e, load, ty)?;
    Ok(if ty.is_tensor() { e.yielding::<ToTensorOperation>(&[memory], ty) } else { e.load(memory, &[]) })
}

fn store(e: &mut Emitter, store: Operation) -> Result<()> {
    let value = store.operands(e)[0];
    let memory = memory(e, store, value.ty(e))?;
    if value.ty(e).is_tensor() {
        MaterializeInDestinationOperation::builder(e.location).source(value).dest(memory).writable(true).build(e);
    } else {
        e.store(value, memory, &[]);
    }
    Ok(())
}
