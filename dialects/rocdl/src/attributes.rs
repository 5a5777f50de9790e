//! The target, and the mark of a kernel.

use marlstone_gpu::{CompilationTarget, LinkedFiles, OptimizationLevel, TargetName};
use marlstone_ir::{Arena, Attribute, Operation, Result, ensure};
use marlstone_llvm::LLVMFuncOperation;
use marlstone_parser::prelude::*;

/// The attribute that makes an `llvm.func` a kernel.
pub const KERNEL: &str = "rocdl.kernel";

kind! {
    /// A version of the format of code objects.
    pub AbiVersion: Str = "\"400\", \"500\" or \"600\"", |version| matches!(version, "400" | "500" | "600");
}

attributes! {
    /// An AMD chip to compile a `gpu.module` for, and how.
    attribute Target = "rocdl.target" {
        parameters {
            level as "O": OptimizationLevel = 2,
            triple: TargetName = "amdgcn-amd-amdhsa",
            chip: TargetName = "gfx900",
            features: Str = "",
            abi: AbiVersion = "600",
            flags?: Dictionary,
            link?: LinkedFiles,
        }
        implements { CompilationTarget }
        syntax: format("(`<` struct($O, $triple, $chip, $features, $abi, $flags, $link)^ `>`)?"),
    }
}

pub(crate) fn verify_discardable(operation: Operation, ir: &Arena, name: &str, _: Attribute) -> Result<()> {
    ensure!(name != KERNEL || operation.is::<LLVMFuncOperation>(ir), "is no llvm.func, so it cannot have `{name}`");
    Ok(())
}
