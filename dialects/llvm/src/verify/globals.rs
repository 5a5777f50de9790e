//! Symbols, and the operations that name them.

use hashbrown::HashSet;
use marlstone_ir::{
    Arena, ArrayAttribute, FlatSymbolRefAttribute, Operation, Region, Result, SymbolRefAttribute, SymbolTables, Traits,
    Type, Value, bail,
    definition::AttributeKind,
    ensure,
    kinds::{ArrayOf, FlatSymbolRef},
};
use marlstone_support::{function, verify_types_match};

use super::{is_zero, string_fits};
use crate::{constraints::TYPE, *};

pub(crate) fn at_module_level(operation: Operation, ir: &Arena) -> Result<()> {
    let is_module =
        |parent: Operation| parent.has(ir, Traits::SymbolTable) && parent.has(ir, Traits::IsolatedFromAbove);
    ensure!(operation.parent_operation(ir).is_none_or(is_module), "must stand directly in a module");
    Ok(())
}

fn holdable(ty: Type) -> Result<()> {
    let is_special = ty.is::<VoidType>() || ty.is::<LlvmTokenType>() || ty.is::<MetadataType>() || ty.is::<LabelType>();
    ensure!(TYPE.accepts(ty) && !is_special, "cannot have the type {ty}");
    Ok(())
}

/// Checks the `comdat` of a global or a function.
pub(crate) fn selector(symbol: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(name) = symbol.attribute(ir, "comdat").and_then(|name| name.cast::<SymbolRefAttribute>()) else {
        return Ok(());
    };
    let is_selector = symbols.resolve(ir, symbol, name).is_some_and(|it| it.is::<ComdatSelectorOperation>(ir));
    ensure!(is_selector, "names {name}, which is not an llvm.comdat_selector");
    Ok(())
}

pub(crate) fn comdat_regions(comdat: ComdatOperation, ir: &Arena) -> Result<()> {
    match comdat.body(ir).operations(ir).find(|nested| !nested.is::<ComdatSelectorOperation>(ir)) {
        Some(other) => Err(other.error(ir, "cannot stand in an llvm.comdat, which holds only selectors")),
        None => Ok(()),
    }
}

pub(crate) fn global(global: GlobalOperation, ir: &Arena) -> Result<()> {
    let (ty, value, linkage) = (global.global_type(ir), global.value(ir), global.linkage(ir));
    holdable(ty)?;
    at_module_level(*global, ir)?;
    value.and_then(|value| value.cast()).map_or(Ok(()), |string| string_fits(string, ty))?;
    if let Some(target) = ty.cast::<TargetExtensionType>() {
        ensure!(
            target.can_be_global() && value.is_none(),
            "can hold a target's own type only if that has a zero, and with no value"
        );
    }
    ensure!(linkage != Linkage::Common || value.is_none_or(is_zero), "is `common`, so its value must be zero");
    ensure!(linkage != Linkage::Appending || ty.is::<LlvmArrayType>(), "is `appending`, so it must be an array");
    ensure!(
        global.alignment(ir).is_none_or(|bytes| bytes.count_ones() == 1),
        "needs an alignment that is a power of two"
    );
    Ok(())
}

fn initial_value(initializer: Region, ir: &Arena) -> Option<Value> {
    initializer.operations(ir).next_back()?.cast::<ReturnOperation>(ir)?.arg(ir)
}

fn is_effect_free(initializer: Region, ir: &Arena) -> Result<()> {
    match initializer.operations(ir).find(|nested| !nested.is_effect_free(ir)) {
        Some(nested) => Err(nested.error(ir, "has side effects, so it cannot stand in an initializer")),
        None => Ok(()),
    }
}

pub(crate) fn global_regions(global: GlobalOperation, ir: &Arena) -> Result<()> {
    let (initializer, ty) = (global.initializer(ir), global.global_type(ir));
    if initializer.is_empty(ir) {
        return Ok(());
    }
    ensure!(
        initial_value(initializer, ir).is_some_and(|value| value.ty(ir) == ty),
        "needs its initializer to return {ty}"
    );
    is_effect_free(initializer, ir)?;
    ensure!(global.value(ir).is_none(), "cannot have both a value and an initializer");
    Ok(())
}

pub(crate) fn alias(alias: AliasOperation, ir: &Arena) -> Result<()> {
    holdable(alias.alias_type(ir))?;
    let linkage = alias.linkage(ir);
    ensure!(!matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak), "cannot be `{linkage}`");
    Ok(())
}

fn aliased_pointer<'c>(alias: AliasOperation, ir: &Arena<'c>) -> Option<PointerType<'c>> {
    initial_value(alias.initializer(ir), ir)?.ty(ir).cast()
}

pub(crate) fn alias_regions(alias: AliasOperation, ir: &Arena) -> Result<()> {
    ensure!(aliased_pointer(alias, ir).is_some(), "needs its initializer to return a pointer");
    is_effect_free(alias.initializer(ir), ir)
}

pub(crate) fn llvm_func(function: LLVMFuncOperation, ir: &Arena) -> Result<()> {
    let (ty, linkage) = (function.function_type(ir), function.linkage(ir));
    let parameters = ty.parameters();
    function::verify_attribute_lists(*function, ir, parameters.len(), usize::from(ty.returned().is_some()))?;
    ensure!(linkage != Linkage::Common, "cannot be `common`");
    let Some(entry) = function.body(ir).entry_block(ir) else {
        ensure!(matches!(linkage, Linkage::External | Linkage::ExternWeak), "has no body, so it cannot be `{linkage}`");
        return Ok(());
    };
    verify_types_match("block argument", entry.argument_types(ir), "its type", parameters.into_iter())?;
    ensure!(entry.argument_types(ir).all(is_compatible), "can only take types that LLVM has");
    ensure!(!(function.no_inline(ir) && function.always_inline(ir)), "cannot be both `no_inline` and `always_inline`");
    ensure!(function.no_inline(ir) || !function.optimize_none(ir), "is `optimize_none`, so it must be `no_inline`");
    let (mut exception, mut tags) = (None, HashSet::new());
    for nested in function.body(ir).walk(ir) {
        if let Some(tag) =
            nested.cast::<BlockTagOperation>(ir).map(|tag| tag.tag(ir).id()).filter(|&tag| !tags.insert(tag))
        {
            return Err(nested.error(ir, format_args!("repeats the tag {tag} within one function")));
        }
        let raised = || nested.cast::<ResumeOperation>(ir).map(|resume| resume.value(ir));
        if let Some(ty) =
            nested.cast::<LandingpadOperation>(ir).map(|pad| pad.res(ir)).or_else(raised).map(|it| it.ty(ir))
        {
            ensure!(*exception.get_or_insert(ty) == ty, "needs all its exceptions to have one type");
        }
    }
    Ok(())
}

pub(crate) fn address_of(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(address) = operation.cast::<AddressOfOperation>(ir) else { return Ok(()) };
    let name = address.global_name(ir);
    let space = match symbols.resolve_name(ir, operation, name) {
        Some(symbol) if let Some(global) = symbol.cast::<GlobalOperation>(ir) => Some(global.addr_space(ir)),
        Some(symbol) if let Some(alias) = symbol.cast(ir) => aliased_pointer(alias, ir).map(PointerType::address_space),
        Some(symbol) if symbol.is::<LLVMFuncOperation>(ir) || symbol.is::<IFuncOperation>(ir) => None,
        _ => bail!("names @{name}, which is not a global, alias or function of the llvm dialect"),
    };
    let expected = space.map(|space| *PointerType::new(ir.context(), space));
    ensure!(
        expected.is_none_or(|ty| ty == address.res(ir).ty(ir)),
        "needs a pointer into the address space of @{name}"
    );
    Ok(())
}

pub(crate) fn dso_local_equivalent(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(name) = operation.cast::<DSOLocalEquivalentOperation>(ir).map(|it| it.function_name(ir)) else {
        return Ok(());
    };
    match symbols.resolve_name(ir, operation, name) {
        Some(symbol) if let Some(function) = symbol.cast::<LLVMFuncOperation>(ir) => {
            ensure!(function.linkage(ir) != Linkage::ExternWeak, "names @{name}, which is `extern_weak`");
        }
        Some(symbol) if let Some(alias) = symbol.cast::<AliasOperation>(ir) => {
            let mut addresses = alias.initializer(ir).walk(ir).filter_map(|it| it.cast::<AddressOfOperation>(ir));
            let is_data = |target: Operation| target.is::<GlobalOperation>(ir);
            let names_data = addresses.any(|it| symbols.resolve_name(ir, *it, it.global_name(ir)).is_some_and(is_data));
            ensure!(!names_data, "names @{name}, which is not an alias of a function");
        }
        _ => bail!("names @{name}, which is not an llvm.func or an alias"),
    }
    Ok(())
}

fn function_named(name: &str, user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<LLVMFuncOperation> {
    let function = symbols.resolve_name(ir, user, name).and_then(|symbol| symbol.cast::<LLVMFuncOperation>(ir));
    let Some(function) = function.filter(|function| !function.body(ir).is_empty(ir)) else {
        bail!("names @{name}, which is not an llvm.func with a body");
    };
    Ok(function)
}

pub(crate) fn block_address(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(address) = operation.cast::<BlockAddressOperation>(ir).map(|it| it.block_addr(ir)) else { return Ok(()) };
    let body = function_named(address.function(), operation, ir, symbols)?.body(ir);
    let has_tag = body.walk(ir).filter_map(|it| it.cast::<BlockTagOperation>(ir)).any(|it| it.tag(ir) == address.tag());
    ensure!(has_tag, "names the tag {}, which @{} lacks", address.tag().id(), address.function());
    Ok(())
}

/// Checks the constructors or destructors of a module.
pub(crate) fn structors(list: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let names = list.property(ir, 0).and_then(ArrayOf::<FlatSymbolRef>::decode).unwrap_or_default();
    let array = |name| list.attribute(ir, name).and_then(|array| array.cast::<ArrayAttribute>());
    let (Some(priorities), Some(data)) = (array("priorities"), array("data")) else { return Ok(()) };
    ensure!(
        priorities.len() == names.len() && data.len() == names.len(),
        "needs a priority and data for each function"
    );
    let are_addresses = data.iter().all(|it| it.is::<FlatSymbolRefAttribute>() || it.is::<ZeroValueAttribute>());
    ensure!(are_addresses, "needs each entry of `data` to be a symbol or #llvm.zero");
    names.into_iter().try_for_each(|name| function_named(name, list, ir, symbols).map(drop))
}

pub(crate) fn i_func(function: IFuncOperation, ir: &Arena) -> Result<()> {
    use Linkage::{Appending, AvailableExternally, Common, ExternWeak};
    let linkage = function.linkage(ir);
    ensure!(!matches!(linkage, Appending | AvailableExternally | Common | ExternWeak), "cannot be `{linkage}`");
    Ok(())
}

pub(crate) fn resolver(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(function) = operation.cast::<IFuncOperation>(ir) else { return Ok(()) };
    let (mut name, mut seen) = (function.resolver(ir), HashSet::new());
    while let Some(alias) = symbols.resolve_name(ir, operation, name).and_then(|it| it.cast::<AliasOperation>(ir))
        && seen.insert(alias)
    {
        let address = initial_value(alias.initializer(ir), ir).and_then(|it| it.defined_by::<AddressOfOperation>(ir));
        let Some(address) = address else { return Ok(()) };
        name = address.global_name(ir);
    }
    let resolver = function_named(name, operation, ir, symbols)?;
    ensure!(resolver.linkage(ir) != Linkage::AvailableExternally, "needs a resolver that is defined here");
    ensure!(resolver.function_type(ir).result().is::<PointerType>(), "needs a resolver that returns a pointer");
    let expected = PointerType::new(ir.context(), function.address_space(ir));
    ensure!(function.resolver_type(ir) == *expected, "needs {expected} as its resolver's type");
    Ok(())
}
