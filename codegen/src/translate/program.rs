//! A module on its way through the pipeline and the translator.

use std::{
    collections::{HashMap, HashSet},
    fmt::Write,
    sync::Arc,
};

use cranelift_module::Module;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Attribute, Blob, Diagnostic, Result, builtin::ModuleOperation, pass::PassOptions};
use marlstone_lowering::{
    Donation, FuncGraph, OptimizationLevel, Pipeline, RETURNS_ALLOCATIONS, Stage, Target, loops::Bounds,
};

use super::{GlobalImage, Resources, Translated, Unit, imports::HostFunction, unit::WideEmitter, wide::WideVectors};
use crate::{
    Signature, Tensor,
    pipeline::{Buffered, Observe},
};

/// What the code will run on top of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Host {
    /// This crate's runtime.
    Runtime,
    /// The C library alone.
    C,
    /// A WebAssembly engine.
    Wasm,
}

/// What to translate, and for what.
pub(crate) struct Settings<'t> {
    pub(crate) host: Host,
    pub(crate) target: Target,
    pub(crate) wide: Option<WideVectors>,
    /// All public functions if empty.
    pub(crate) entries: &'t [String],
    /// Those that the user asks for, by function.
    pub(crate) donations: &'t [(String, Donation)],
    /// The user's own steps of the pipeline.
    pub(crate) passes: &'t [(Stage, PassOptions)],
    pub(crate) level: OptimizationLevel,
    pub(crate) is_checked: bool,
    /// The user has loaded shared libraries, and vouches for all that is done with pointers.
    pub(crate) has_libraries: bool,
    /// Each call of a kernel is timed.
    pub(crate) is_profiled: bool,
    pub(crate) host_functions: Option<&'t HashMap<String, HostFunction>>,
}

impl Settings<'_> {
    /// Whether a function without a body is to be looked for in the shared libraries.
    pub(super) fn is_from_library(&self, name: &str) -> bool {
        let is_built_in = name.starts_with("printMemref") || name == "rtclock";
        self.has_libraries && !is_built_in && !self.host_functions.is_some_and(|all| all.contains_key(name))
    }
}

/// A lowered copy of a module.
pub(crate) struct Program<'c, 't> {
    ir: Arena<'c>,
    module: ModuleOperation,
    entries: Vec<FuncOperation>,
    /// For each entry. An object file needs none, so a failure counts only when they are asked for.
    signatures: Result<Vec<Signature>>,
    settings: Settings<'t>,
    resources: Resources,
    /// It neither writes to its globals nor outlives the context.
    borrows_constants: bool,
    written_globals: HashSet<&'c str>,
}

/// Replaces the calls of the functions that compute constants by resources.
pub(crate) type Fold<'f, 'c> = &'f mut dyn FnMut(ModuleOperation, &mut Arena<'c>);

impl<'c, 't> Program<'c, 't> {
    /// The pipeline's warnings and remarks are reported to `source_ir`.
    pub(crate) fn lower(source: ModuleOperation, source_ir: &Arena<'c>, settings: Settings<'t>) -> Result<Self> {
        Self::lower_folding(source, source_ir, settings, &mut |_, _| {})
    }

    pub(crate) fn lower_folding(
        source: ModuleOperation,
        source_ir: &Arena<'c>,
        settings: Settings<'t>,
        fold: Fold<'_, 'c>,
    ) -> Result<Self> {
        Self::lower_observed(source, source_ir, settings, fold, &mut |_, _, _| {})
    }

    /// For a function that the pipeline has made of operations on constants. It is to be run at once.
    pub(crate) fn lower_constants(
        source: ModuleOperation,
        source_ir: &Arena<'c>,
        settings: Settings<'t>,
    ) -> Result<Self> {
        let buffered = Buffered::copy_of(source, source_ir, settings.entries)?;
        let pipeline = Pipeline::at_level(&settings.target, settings.level);
        let program = Self::lower_tensors(buffered, &pipeline, source_ir, settings, &mut |_, _, _| {})?;
        Ok(Self { borrows_constants: true, ..program })
    }

    fn lower_observed(
        source: ModuleOperation,
        source_ir: &Arena<'c>,
        settings: Settings<'t>,
        fold: Fold<'_, 'c>,
        observe: Observe,
    ) -> Result<Self> {
        let mut pipeline = Pipeline::at_level(&settings.target, settings.level);
        for (stage, pass) in settings.passes {
            pipeline.add(*stage, pass.clone());
        }
        let mut buffered = Buffered::copy_of(source, source_ir, settings.entries)?;
        if settings.host == Host::Runtime {
            mark_host_functions(buffered.module, &settings, &mut buffered.ir);
        }
        super::llvm::prepare(buffered.module, &mut buffered.ir)?;
        buffered.optimize_tensors(&pipeline, observe)?;
        if settings.host == Host::Runtime {
            buffered.find_donations(settings.donations)?;
            buffered.store_to_donors(observe)?;
        }
        if settings.host == Host::Wasm {
            buffered.store_constants(observe)?;
        }
        fold(buffered.module, &mut buffered.ir);
        Self::lower_tensors(buffered, &pipeline, source_ir, settings, observe)
    }

    fn lower_tensors(
        mut buffered: Buffered<'c>,
        pipeline: &Pipeline,
        source_ir: &Arena<'c>,
        settings: Settings<'t>,
        observe: Observe,
    ) -> Result<Self> {
        buffered.bufferize(pipeline, observe)?;
        // Once nests are in functions of their own, it no longer shows which arguments they only read.
        let signatures = buffered.signatures();
        let written_globals = super::globals::written_globals(*buffered.module, &buffered.ir);
        buffered.lower_loops(pipeline, observe)?;

        let Buffered { ir, module, entries, .. } = buffered;
        ir.take_diagnostics().into_iter().for_each(|diagnostic| source_ir.report(diagnostic));
        // Translation relies on valid IR for the safety of what it emits.
        module.verify(&ir).map_err(|fault| fault.about("after lowering:"))?;
        let entries = entries.into_iter().map(|(function, _)| function).collect();
        Ok(Self {
            ir,
            module,
            entries,
            signatures,
            settings,
            resources: Resources::new(),
            borrows_constants: false,
            written_globals,
        })
    }

    /// Gives it the contents of the resources that a [`Fold`] has named.
    pub(crate) fn supply(&mut self, resources: Resources) {
        self.resources = resources;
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
        let program = Self::lower_observed(source, ir, settings, &mut |_, _| {}, &mut |step, module, ir| {
            if each_step {
                _ = write!(text, "// ----- after {step}\n{}", marlstone_parser::print(module, ir));
            }
        })?;
        Ok(if each_step { text } else { marlstone_parser::print(program.module, &program.ir).to_string() })
    }

    pub(crate) fn translate(&self, module: &mut dyn Module, emitter: WideEmitter) -> Result<Translated> {
        let bounds = Bounds::new(*self.module, &self.ir);
        let mut unit = Unit::new(module, &self.settings, &bounds, &self.resources);
        if self.settings.host == Host::C {
            unit.add_llvm_symbols(&self.ir, self.module)?;
        }
        if self.settings.host == Host::Runtime && !self.has_llvm() {
            unit.written_globals = Some(&self.written_globals);
        }
        unit.add_structors(&self.ir, self.module)?;
        unit.output.entries =
            self.entries.iter().map(|&function| unit.add_entry(&self.ir, function)).collect::<Result<_>>()?;
        if self.settings.host == Host::Runtime {
            unit.find_result_allocations(&self.ir, self.module, &self.entries);
        }
        unit.translate(&self.ir, emitter)
    }

    /// The address of a global's contents in the context, if the code may use them there.
    pub(crate) fn borrowed_contents(&self, image: &GlobalImage) -> Option<*const u8> {
        image.address_in_context(&self.ir).filter(|_| self.borrows_constants)
    }

    /// A global's resource, if the code only reads it, and so may use it where it lies.
    pub(crate) fn shared_contents(&self, image: &GlobalImage) -> Option<Arc<Blob>> {
        image.blob(&self.ir).filter(|_| !self.written_globals.contains(image.global.sym_name(&self.ir)))
    }

    /// A global's contents, if they were computed.
    pub(crate) fn take_contents(&mut self, image: &GlobalImage) -> Option<Tensor> {
        self.resources.remove(image.resource_key(&self.ir)?)
    }

    pub(crate) fn starts_as_zeros(&self, image: &GlobalImage) -> bool {
        image.starts_as_zeros(&self.ir)
    }

    /// The memory must be all zeros.
    pub(crate) fn write_contents(&self, image: &GlobalImage, memory: &mut [u8]) -> Result<()> {
        image.write(memory, &self.resources, &self.ir)
    }

    pub(crate) fn blame(&self, image: &GlobalImage, fault: Diagnostic) -> Diagnostic {
        image.global.blame(&self.ir, fault)
    }

    pub(crate) fn may_call_c(&self) -> bool {
        self.settings.has_libraries || self.has_llvm()
    }

    pub(crate) fn has_llvm(&self) -> bool {
        self.module.walk(&self.ir).any(|it| it.symbol_name(&self.ir).is_some() && super::is_llvm(it, &self.ir))
    }

    pub(crate) fn is_recursive(&self) -> bool {
        let graph = FuncGraph::new(*self.module, &self.ir);
        graph.functions().iter().any(|&function| graph.is_reentered(function))
    }
}

/// This crate's runtime copies what a host function returns into new allocations, so the program is to free those.
fn mark_host_functions(module: ModuleOperation, settings: &Settings, ir: &mut Arena) {
    let functions = module.walk(ir).filter_map(|operation| operation.cast::<FuncOperation>(ir));
    let is_hosted = |it: &FuncOperation| it.body(ir).is_empty(ir) && !settings.is_from_library(it.sym_name(ir));
    for function in functions.filter(is_hosted).collect::<Vec<_>>() {
        function.set_attribute(ir, RETURNS_ALLOCATIONS, Attribute::unit(ir.context()));
    }
}
