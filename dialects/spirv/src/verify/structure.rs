//! Modules, functions, graphs, and the dialect's attributes on other operations.

use std::collections::HashSet;

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{Arena, Attribute, FunctionType, Operation, Result, SymbolTables, Type, bail, ensure};
use marlstone_support::function::{self, SignatureVerifier};
use marlstone_support::verify_types_match;

use super::memory::{is_physical_buffer, without_array};
use crate::{constraints::*, *};

pub(crate) fn discardable_attribute(_: Operation, _: &Arena, name: &str, value: Attribute) -> Result<()> {
    match name {
        ENTRY_POINT_ABI => verify_kind::<EntryPointAbi>(name, value),
        TARGET_ENVIRONMENT => verify_kind::<TargetEnvironment>(name, value),
        _ => bail!("has `{name}`, which SPIR-V does not define for operations"),
    }
}

fn verify_kind<K: AttributeKind>(name: &str, value: Attribute) -> Result<()> {
    ensure!(K::decode(value).is_some(), "needs `{name}` to be {}", K::RULE.summary);
    Ok(())
}

pub(crate) const SIGNATURES: SignatureVerifier = SignatureVerifier {
    argument: |_, _, ty, name, value| verify_interface(ty, name, value),
    result: |ty, name, value| {
        ensure!(TENSOR.accepts(ty), "has `{name}` on a result that is not a graph's tensor");
        verify_interface(ty, name, value)
    },
};

fn verify_interface(ty: Type, name: &str, value: Attribute) -> Result<()> {
    match name {
        DECORATION => verify_kind::<Decoration>(name, value),
        INTERFACE_VARIABLE_ABI => {
            let has_class = InterfaceVariableAbi::decode(value).is_some_and(|abi| abi.storage_class().is_some());
            let is_scalar = ty.is_integer() || ty.is_float() || ty.is_index();
            ensure!(is_scalar || !has_class, "cannot give a storage class to {ty}, which is no scalar");
            verify_kind::<InterfaceVariableAbi>(name, value)
        }
        _ => bail!("has `{name}`, which SPIR-V does not define for arguments"),
    }
}

/// Unlike a `func.func`, one without a body may be public.
fn verify_signature<'c>(callable: Operation, ir: &Arena<'c>, ty: FunctionType<'c>) -> Result<()> {
    function::verify_attribute_lists(callable, ir, ty.inputs().len(), ty.results().len())?;
    let Some(entry) = callable.regions(ir)[0].entry_block(ir) else { return Ok(()) };
    verify_types_match("block argument", entry.argument_types(ir), "its type", ty.inputs().iter())
}

pub(crate) fn function(function: FuncOperation, ir: &Arena) -> Result<()> {
    let ty = function.function_type(ir);
    ensure!(ty.results().len() <= 1, "has at most one result");
    verify_signature(*function, ir, ty)?;
    for (index, input) in ty.inputs().iter().enumerate() {
        let attributes = function::attributes_at(*function, ir, "arg_attrs", index);
        verify_aliasing(input, attributes.and_then(|attributes| Decoration::decode(attributes.get(DECORATION)?)))?;
    }
    for nested in function.walk(ir).filter(|it| it.is::<ReturnOperation>(ir) || it.is::<ReturnValueOperation>(ir)) {
        verify_types_match("operand", nested.operand_types(ir), "the function's type", ty.results().iter())
            .map_err(|error| nested.blame(ir, error))?;
    }
    Ok(())
}

/// An argument that leads to a physical buffer says whether anything else does.
fn verify_aliasing(argument: Type, decoration: Option<Decoration>) -> Result<()> {
    let Some(pointee) = pointee(argument) else { return Ok(()) };
    let (pointer, choices) = if POINTER.accepts(pointee) {
        (pointee, [Decoration::AliasedPointer, Decoration::RestrictPointer])
    } else if pointee.is::<FixedArrayType>() {
        (without_array(pointee), [Decoration::Aliased, Decoration::Restrict])
    } else {
        (argument, [Decoration::Aliased, Decoration::Restrict])
    };
    let is_decorated = decoration.is_some_and(|decoration| choices.contains(&decoration));
    let [aliased, restricted] = choices;
    ensure!(is_decorated || !is_physical_buffer(pointer), "needs {aliased} or {restricted} on its {argument}");
    Ok(())
}

pub(crate) fn graph(graph: GraphARMOperation, ir: &Arena) -> Result<()> {
    let ty = graph.function_type(ir);
    ensure!(!ty.results().is_empty(), "needs at least one result");
    ensure!(ty.inputs().iter().chain(ty.results()).all(|ty| TENSOR.accepts(ty)), "takes and gives only {TENSOR}");
    verify_signature(*graph, ir, ty)
}

pub(crate) fn graph_outputs(outputs: Operation, ir: &Arena) -> Result<()> {
    function::verify_return(outputs, ir)
}

fn verify_own_dialect(operation: Operation, ir: &Arena) -> Result<()> {
    if operation.name(ir).starts_with("spirv.") {
        return Ok(());
    }
    Err(operation.error(ir, "cannot stand in a 'spirv.module', which holds only SPIR-V"))
}

pub(crate) fn module(module: ModuleOperation, ir: &Arena) -> Result<()> {
    let mut symbols = SymbolTables::new();
    let mut entry_points = HashSet::new();
    for operation in module.body(ir).operations(ir) {
        verify_own_dialect(operation, ir)?;
        if let Some(entry_point) = operation.cast::<EntryPointOperation>(ir) {
            verify_entry_point(entry_point, ir, &mut symbols).map_err(|error| operation.blame(ir, error))?;
            if !entry_points.insert((entry_point.r#fn(ir), entry_point.execution_model(ir))) {
                return Err(operation.error(ir, "repeats an earlier entry point"));
            }
        } else if let Some(function) = operation.cast::<FuncOperation>(ir) {
            let linkage = function.linkage_attributes(ir).map(LinkageAttributesAttribute::linkage_type);
            if function.body(ir).is_empty(ir) && linkage != Some(LinkageType::Import) {
                return Err(operation.error(ir, "has no body, so it needs the linkage Import"));
            }
            function.body(ir).operations(ir).try_for_each(|nested| verify_own_dialect(nested, ir))?;
        }
    }
    Ok(())
}

fn verify_entry_point(entry_point: EntryPointOperation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let name = entry_point.r#fn(ir);
    let function = symbols.resolve_name(ir, *entry_point, name);
    ensure!(function.is_some_and(|it| it.is::<FuncOperation>(ir)), "names @{name}, which is no 'spirv.func'");
    for name in entry_point.interface(ir) {
        let variable = symbols.resolve(ir, *entry_point, name);
        ensure!(variable.is_some_and(|it| it.is::<GlobalVariableOperation>(ir)), "uses {name}, which is no global");
    }
    Ok(())
}
