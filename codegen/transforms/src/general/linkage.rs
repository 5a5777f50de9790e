//! How symbols are to be seen by a linker.

use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, Attribute, InsertionPoint, IntegerAttribute, Operation, Result, StringAttribute, SymbolRefAttribute,
    SymbolTables, Type,
    pass::{Pass, PassOption},
};
use marlstone_llvm::{self as llvm, ComdatKind, Linkage, LinkerVisibility};
use marlstone_lowering::{Emitter, build::collect};

use crate::build::create;

pub(super) static LLVM_REQUEST_C_WRAPPERS: Pass = Pass::new(
    "llvm-request-c-wrappers",
    "Give every function a _mlir_ciface_ twin when it is converted",
    |root, ir| {
        let unit = Attribute::unit(ir.context());
        for function in collect(root, ir, |it| it.cast::<FuncOperation>(ir)) {
            function.set_attribute(ir, "llvm.emit_c_interface", unit);
        }
        Ok(())
    },
);

pub(super) static LLVM_ADD_COMDATS: Pass =
    Pass::new("llvm-add-comdats", "Give each linkonce function a comdat, so that a linker keeps one copy", add_comdats)
        .on("builtin.module");

fn add_comdats(module: Operation, ir: &mut Arena) -> Result<()> {
    const GROUP: &str = "__llvm_comdat";
    let Some(body) = module.regions(ir)[0].entry_block(ir) else { return Ok(()) };
    let needs_one = |function: &llvm::LLVMFuncOperation| {
        matches!(function.linkage(ir), Linkage::Linkonce | Linkage::LinkonceOdr) && function.comdat(ir).is_none()
    };
    let functions: Vec<llvm::LLVMFuncOperation> =
        body.operations(ir).filter_map(|it| it.cast(ir)).filter(needs_one).collect();
    if functions.is_empty() {
        return Ok(());
    }
    let (context, location) = (ir.context(), module.location(ir));
    let group = match SymbolTables::new().get(ir, module, GROUP) {
        Some(present) if present.is::<llvm::ComdatOperation>(ir) => present,
        Some(other) => return Err(other.error(ir, "has the name that llvm-add-comdats needs for its llvm.comdat")),
        None => {
            let e = &mut Emitter::new(ir, InsertionPoint::Start(body), location);
            let name = [("sym_name", StringAttribute::new(context, GROUP).into())];
            let new = create(e, llvm::ComdatOperation::definition(), &[], &[], &name);
            new.regions(ir)[0].add_block(ir, &[], location);
            new
        }
    };
    let selectors = group.regions(ir)[0].entry_block(ir).expect("a comdat has one block");
    let mut symbols = SymbolTables::new();
    for function in functions {
        let name = function.symbol_name(ir).expect("a function has a name");
        if symbols.get(ir, group, name.bytes()).is_none() {
            let e = &mut Emitter::new(ir, InsertionPoint::Start(selectors), location);
            llvm::ComdatSelectorOperation::builder(location).sym_name(name.as_str()).comdat(ComdatKind::Any).build(e);
        }
        function.set_attribute(ir, "comdat", SymbolRefAttribute::new(StringAttribute::new(context, GROUP), [name]));
    }
    Ok(())
}

pub(super) static LLVM_USE_DEFAULT_VISIBILITY: Pass = Pass::with_options(
    "llvm-use-default-visibility",
    "Give another visibility to the llvm symbols that have the default one",
    &[PassOption::choice("visibility", &["default", "hidden", "protected"], "The visibility")],
    |root, ir, options| {
        let visibility = match options.text("visibility") {
            "hidden" => LinkerVisibility::Hidden,
            "protected" => LinkerVisibility::Protected,
            _ => LinkerVisibility::Default,
        };
        let value = IntegerAttribute::new(Type::i64(ir.context()), visibility as i64);
        let is_symbol = |it: &Operation| it.definition(ir).attributes.iter().any(|field| field.name == "visibility_");
        for symbol in collect(root, ir, |it| Some(it).filter(is_symbol)) {
            let present = symbol.attribute(ir, "visibility_").and_then(|it| it.cast::<IntegerAttribute>());
            if present.is_none_or(|it| it.to_i64() == LinkerVisibility::Default as i64) {
                symbol.set_attribute(ir, "visibility_", value);
            }
        }
        Ok(())
    },
);
