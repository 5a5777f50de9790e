//! `convert-linalg-to-std`: an operation on memrefs becomes a call of a function that a library must define.

use marlstone_func::CallOperation;
use marlstone_ir::{
    Arena, Attribute, DYNAMIC, FunctionType, InsertionPoint, IntegerAttribute, MemRefType, Operation, Result,
    StridedLayoutAttribute, StringAttribute, SymbolTables, Type, Value,
};
use marlstone_linalg::{LinalgDialectOperation as Linalg, Structured};
use marlstone_lowering::{Emitter, build::collect};

use crate::signatures::declare_function;

pub(super) fn convert_to_library_calls(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut symbols = SymbolTables::new();
    let on_memrefs = |it: &Operation| Structured::of(*it, ir).is_some() && !it.operand_types(ir).any(Type::is_tensor);
    for operation in collect(root, ir, |it| Some(it).filter(on_memrefs)).into_iter().rev() {
        let Some(name) = function_name(operation, ir) else { continue };
        let name = StringAttribute::new(ir.context(), &name).as_str();
        let types: Vec<Type> = operation.operand_types(ir).map(with_any_strides).collect();
        let signature = FunctionType::new(ir.context(), types.iter().copied(), []);
        let holder = operation.ancestors(ir).find(|it| it.symbol_name(ir).is_some()).unwrap_or(operation);
        if let Some(new) = declare_function(name, signature, operation, &mut symbols, ir)? {
            new.set_attribute(ir, "llvm.emit_c_interface", Attribute::unit(ir.context()));
            if holder.parent_block(ir) == new.parent_block(ir) {
                new.move_to(ir, InsertionPoint::Before(holder));
            }
        }
        let operands = operation.operands(ir).to_vec();
        let e = &mut Emitter::before(ir, operation);
        let arguments: Vec<Value> = operands.into_iter().zip(types).map(|(it, ty)| e.cast_memref(it, ty)).collect();
        CallOperation::builder(e.location).callee(name).operands(&arguments).results(&[]).build(e);
        operation.erase(ir);
    }
    Ok(())
}

fn with_any_strides(ty: Type<'_>) -> Type<'_> {
    let Some(memref) = ty.cast::<MemRefType>().filter(|it| it.is_strided()) else { return ty };
    let layout = StridedLayoutAttribute::new(ty.context(), DYNAMIC, &vec![DYNAMIC; memref.rank()]);
    memref.with_layout(Some(layout.into())).into()
}

/// `None` for an operation whose name does not say what it computes.
fn function_name(operation: Operation, ir: &Arena) -> Option<String> {
    use Linalg::*;
    match Linalg::of(operation, ir)? {
        Generic(_) => Some(operation.attribute(ir, "library_call")?.cast::<StringAttribute>()?.as_str().to_owned()),
        Broadcast(_) | Contract(_) | Elementwise(_) | Map(_) | Reduce(_) | Transpose(_) => None,
        _ => {
            let operands: Vec<String> = operation.operand_types(ir).map(mangled).collect::<Option<_>>()?;
            Some(format!("{}_{}", operation.name(ir).replace('.', "_"), operands.join("_")))
        }
    }
}

fn mangled(ty: Type) -> Option<String> {
    let Some(shape) = ty.shape() else { return (ty.is_integer_or_float() || ty.is_index()).then(|| ty.to_string()) };
    let element = mangled(ty.element_type_or_self())?;
    let sizes = shape.iter().map(|&size| if size == DYNAMIC { "s".to_owned() } else { size.to_string() });
    if ty.is_vector() {
        return Some(format!("vector{}{element}", sizes.collect::<Vec<_>>().join("x")));
    }
    let space = match ty.memory_space() {
        Some(space) => format!("as{}", space.cast::<IntegerAttribute>()?.to_i64()),
        None => String::new(),
    };
    Some(format!("view{}{element}{space}", sizes.map(|size| size + "x").collect::<String>()))
}
