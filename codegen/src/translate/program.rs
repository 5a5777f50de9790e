//! A module on its way through the pipeline and the translator.

use std::{collections::HashMap, fmt::Write};

use cranelift_module::{FuncId, Module};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, FunctionType, Operation, Result, builtin::ModuleOperation};
use marlstone_lowering::{CallGraph, Pipeline};

use super::{Translated, Unit, imports::HostFunction};
use crate::pipeline::{Buffered, Lowered, schedule};

/// What the code will run on top of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Host {
    /// This crate's runtime.
    Runtime,
    /// The C library alone.
    C,
    /// A WebAssembly engine: one thread, no matrix kernels and no fused multiply-add.
    Wasm,
}

/// What to translate, and for what.
pub(crate) struct Target<'t> {
    pub(crate) host: Host,
    /// All public functions if empty.
    pub(crate) entries: &'t [String],
    pub(crate) is_checked: bool,
    pub(crate) has_threads: bool,
    pub(crate) host_functions: Option<&'t HashMap<String, HostFunction>>,
}

/// A lowered copy of a module.
pub(crate) struct Program<'c, 't> {
    pub(crate) ir: Arena<'c>,
    module: ModuleOperation,
    /// With the types that the source gave them.
    pub(crate) entries: Vec<(FuncOperation, FunctionType<'c>)>,
    lowered: Lowered,
    target: Target<'t>,
}

impl<'c, 't> Program<'c, 't> {
    pub(crate) fn lower(source: ModuleOperation, source_ir: &Arena<'c>, target: Target<'t>) -> Result<Self> {
        Self::lower_observed(source, source_ir, target, &mut |_, _, _| {})
    }

    fn lower_observed(
        source: ModuleOperation,
        source_ir: &Arena<'c>,
        target: Target<'t>,
        observe: &mut dyn FnMut(&str, Operation, &Arena),
    ) -> Result<Self> {
        let pipeline = Pipeline::new(&marlstone_lowering::Target::CPU);
        let mut buffered = Buffered::new(source, source_ir, target.entries, &pipeline, observe)?;
        buffered.lower_loops(&pipeline, observe)?;
        let Buffered { mut ir, module, entries } = buffered;
        let lowered = schedule(*module, &mut ir, target.host == Host::Runtime);
        observe("schedule-loops", *module, &ir);
        // Translation relies on valid IR for the safety of what it emits.
        module.verify(&ir).map_err(|fault| fault.about("after lowering:"))?;
        Ok(Self { ir, module, entries, lowered, target })
    }

    /// The module as the translator gets it, or with `each_step`, after every step of the pipeline.
    pub(crate) fn print(
        source: ModuleOperation,
        ir: &Arena<'c>,
        target: Target<'t>,
        each_step: bool,
    ) -> Result<String> {
        let mut text = String::new();
        let program = Self::lower_observed(source, ir, target, &mut |step, module, ir| {
            if each_step {
                _ = write!(text, "// ----- after {step}\n{}", marlstone_parser::print(module, ir));
            }
        })?;
        Ok(if each_step { text } else { marlstone_parser::print(program.module, &program.ir).to_string() })
    }

    /// Also gives the function of each entry.
    pub(crate) fn translate(&self, module: &mut dyn Module) -> Result<(Vec<FuncId>, Translated)> {
        let is_hook = |it: &Operation| matches!(it.name(&self.ir), "llvm.mlir.global_ctors" | "llvm.mlir.global_dtors");
        if let Some(hook) = self.module.regions(&self.ir)[0].operations(&self.ir).find(is_hook) {
            return Err(hook.error(&self.ir, "cannot be compiled: nothing runs when code is loaded or unloaded"));
        }
        let mut unit = Unit::new(module, &self.target, &self.lowered);
        if self.target.host == Host::C {
            unit.add_llvm_symbols(&self.ir, self.module)?;
        }
        let ids =
            self.entries.iter().map(|&(function, _)| unit.add_entry(&self.ir, function)).collect::<Result<_>>()?;
        Ok((ids, unit.translate(&self.ir)?))
    }

    pub(crate) fn is_recursive(&self) -> bool {
        let graph = CallGraph::new(*self.module, &self.ir);
        graph.functions().iter().any(|&function| graph.is_reentered(function))
    }
}
