//! How symbols are to be seen by a linker.

use marlstone_func::FuncOperation;
use marlstone_ir::{
    Attribute, IntegerAttribute, Operation, Type,
    pass::{Pass, PassOption},
};
use marlstone_llvm::LinkerVisibility;
use marlstone_lowering::build::collect;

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
