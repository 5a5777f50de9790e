//! A module on its way through the pipeline and the translator.

use std::{collections::HashMap, fmt::Write};

use cranelift_module::{FuncId, Module};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Attribute, Operation, Result, builtin::ModuleOperation, pass::PassOptions};
use marlstone_llvm::{GlobalCtorsOperation, GlobalDtorsOperation};
use marlstone_lowering::{FuncGraph, Pipeline, RETURNS_ALLOCATIONS, Stage, Target, loops::Bounds};

use super::{Translated, Unit, imports::HostFunction};
use crate::{
    Signature,
    pipeline::{Buffered, Observe},
};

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
pub(crate) struct Settings<'t> {
    pub(crate) host: Host,
    pub(crate) target: Target,
    /// All public functions if empty.
    pub(crate) entries: &'t [String],
    /// The user's own steps of the pipeline.
    pub(crate) passes: &'t [(Stage, PassOptions)],
    pub(crate) is_checked: bool,
    pub(crate) host_functions: Option<&'t HashMap<String, HostFunction>>,
}

/// A lowered copy of a module.
pub(crate) struct Program<'c, 't> {
    ir: Arena<'c>,
    module: ModuleOperation,
    entries: Vec<FuncOperation>,
    /// For each entry. An object file needs none, so a failure counts only when they are asked for.
    signatures: Result<Vec<Signature>>,
    settings: Settings<'t>,
}

impl<'c, 't> Program<'c, 't> {
    /// The pipeline's warnings and remarks are reported to `source_ir`.
    pub(crate) fn lower(source: ModuleOperation, source_ir: &Arena<'c>, settings: Settings<'t>) -> Result<Self> {
        Self::lower_observed(source, source_ir, settings, &mut |_, _, _| {})
    }

    fn lower_observed(
        source: ModuleOperation,
        source_ir: &Arena<'c>,
        settings: Settings<'t>,
        observe: Observe,
    ) -> Result<Self> {
        let mut pipeline = Pipeline::new(&settings.target);
        for (stage, pass) in settings.passes {
            pipeline.add(*stage, pass.clone());
        }
        let mut buffered = Buffered::copy_of(source, source_ir, settings.entries)?;
        if settings.host == Host::Runtime {
            mark_host_functions(buffered.module, &mut buffered.ir);
        }
        buffered.lower_to_buffers(&pipeline, observe)?;
        // Once nests are in functions of their own, it no longer shows which arguments they only read.
        let signature = |&(function, declared): &_| Signature::new(function, declared, &buffered.ir);
        let signatures = buffered.entries.iter().map(signature).collect();
        buffered.lower_loops(&pipeline, observe)?;

        let Buffered { ir, module, entries } = buffered;
        ir.take_diagnostics().into_iter().for_each(|diagnostic| source_ir.report(diagnostic));
        // Translation relies on valid IR for the safety of what it emits.
        module.verify(&ir).map_err(|fault| fault.about("after lowering:"))?;
        let entries = entries.into_iter().map(|(function, _)| function).collect();
        Ok(Self { ir, module, entries, signatures, settings })
    }

    /// That of each entry.
    pub(crate) fn signatures(&self) -> Result<Vec<Signature>> {
        self.signatures.clone()
    }

    /// The module as the translator gets it, or with `each_step`, after every step of the pipeline.
    pub(crate) fn print(
        source: ModuleOperation,
        ir: &Arena<'c>,
        settings: Settings<'t>,
        each_step: bool,
    ) -> Result<String> {
        let mut text = String::new();
        let program = Self::lower_observed(source, ir, settings, &mut |step, module, ir| {
            if each_step {
                _ = write!(text, "// ----- after {step}\n{}", marlstone_parser::print(module, ir));
            }
        })?;
        Ok(if each_step { text } else { marlstone_parser::print(program.module, &program.ir).to_string() })
    }

    /// Also gives the function of each entry.
    pub(crate) fn translate(&self, module: &mut dyn Module) -> Result<(Vec<FuncId>, Translated)> {
        let is_hook =
            |it: &Operation| it.is::<GlobalCtorsOperation>(&self.ir) || it.is::<GlobalDtorsOperation>(&self.ir);
        if let Some(hook) = self.module.regions(&self.ir)[0].operations(&self.ir).find(is_hook) {
            return Err(hook.unsupported(&self.ir, "cannot be compiled: nothing runs when code is loaded or unloaded"));
        }
        let bounds = Bounds::new(*self.module, &self.ir);
        let mut unit = Unit::new(module, &self.settings, &bounds);
        if self.settings.host == Host::C {
            unit.add_llvm_symbols(&self.ir, self.module)?;
        }
        let ids = self.entries.iter().map(|&function| unit.add_entry(&self.ir, function)).collect::<Result<_>>()?;
        Ok((ids, unit.translate(&self.ir)?))
    }

    pub(crate) fn is_recursive(&self) -> bool {
        let graph = FuncGraph::new(*self.module, &self.ir);
        graph.functions().iter().any(|&function| graph.is_reentered(function))
    }
}

/// This crate's runtime copies what a host function returns into new allocations, so the program is to free those.
fn mark_host_functions(module: ModuleOperation, ir: &mut Arena) {
    let functions = module.walk(ir).filter_map(|operation| operation.cast::<FuncOperation>(ir));
    for function in functions.filter(|function| function.body(ir).is_empty(ir)).collect::<Vec<_>>() {
        function.set_attribute(ir, RETURNS_ALLOCATIONS, Attribute::unit(ir.context()));
    }
}
