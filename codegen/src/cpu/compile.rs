//! Drives a module through the pipeline, translation and the code generators.

use std::sync::{Arc, Mutex};

use cranelift_codegen::{
    isa::OwnedTargetIsa,
    settings::{self, Configurable},
};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use marlstone_ir::{Arena, Result, builtin::ModuleOperation};
use marlstone_lowering::OptimizationLevel;

use super::{
    Executable, Options,
    code::Functions,
    constants::Detached,
    executable::Compiled,
    globals::Globals,
    linker::Linker,
    llvm_entries,
    machine::Machine,
    runtime::{Runtime, Workers},
    state::InitialState,
};
use crate::{
    signature::Entry,
    translate::{Fold, Host, Program, Resources, Translated, internal},
};

/// Verifies and compiles a module, which stays as it is. What cannot be compiled is an error with its name and location.
pub fn compile(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Executable> {
    let (program, generated) =
        lower_and(module, ir, options, Host::Runtime, |program| Generated::new(program, options))?;
    generated.link(program, options)
}

/// A program's code, which still lacks its globals.
pub(super) struct Generated {
    machine: Machine,
    linker: Arc<Linker>,
    translated: Translated,
    frame_bytes: usize,
}

impl Generated {
    pub(super) fn new(program: &Program, options: &Options) -> Result<Self> {
        let linker = options.linker()?;
        let mut machine = Machine::new(jit(linker.clone(), options)?);
        let (functions, translated) = Functions::translate(program, machine.module())?;
        let frame_bytes = functions.define(machine.module(), options.thread_count())?.stack_bytes;
        Ok(Self { machine, linker, translated, frame_bytes })
    }

    pub(super) fn link(self, mut program: Program, options: &Options) -> Result<Executable> {
        let Self { mut machine, linker, translated, frame_bytes } = self;
        let Translated { entries: ids, checks, hooks, kernels, globals, state, constructors, destructors, .. } =
            translated;
        let initial_state = if program.has_llvm() { None } else { Some(InitialState::new(&state, &program)?) };
        let globals = Globals::place(&globals, &mut program, &linker)?;
        linker.check(machine.module().declarations())?;
        machine.module().finalize_definitions().map_err(internal)?;

        let mut entries = Vec::new();
        for (signature, id) in program.signatures()?.into_iter().zip(ids) {
            entries.push(Entry { signature, code: machine.module().get_finalized_function(id).expose_provenance() });
        }
        let workers = Workers::new(options.thread_count());
        let calls_c = program.may_call_c();
        let runtime = Runtime { calls_c, checks, hooks, profiler: kernels.into(), workers, cache: Default::default() };
        // SAFETY: only a module that may have the llvm dialect has constructors, and the user has vouched for that.
        unsafe { machine.construct(&constructors, &destructors) };
        Executable::new(Compiled {
            _machine: Mutex::new(machine),
            _globals: globals,
            initial_state,
            runtime,
            entries,
            frame_bytes,
            is_recursive: program.is_recursive(),
            scratch: Mutex::default(),
        })
    }
}

/// The module as it is just before code is generated, or with `each_step`, after every step of the pipeline.
pub fn emit_mlir(module: ModuleOperation, ir: &Arena, options: &Options, each_step: bool) -> Result<String> {
    Program::print(module, ir, options.settings(Host::Runtime), each_step)
}

/// The Cranelift IR of each function, before it is optimised.
pub fn emit_clif(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<String> {
    let program = lower(module, ir, options, Host::Runtime)?;
    let mut listings = Vec::new();
    let translated =
        program.translate(Machine::new(jit(Arc::default(), options)?).module(), &mut |id, wide, vectors| {
            let listing = format!("{}\n", wide.function);
            super::x86::lower(wide, vectors, false).map(|_| listings.push((id, listing))).is_some()
        })?;
    listings.extend(translated.functions.iter().map(|(id, function)| (*id, format!("{function}\n"))));
    listings.sort_by_key(|&(id, _)| id);
    Ok(listings.into_iter().map(|(_, listing)| listing).collect())
}

/// The machine instructions of each function, to be read and not to be assembled.
pub fn emit_assembly(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<String> {
    let program = lower(module, ir, options, Host::Runtime)?;
    let mut machine = Machine::new(jit(Arc::default(), options)?);
    Functions::translate(&program, machine.module())?.0.assembly(machine.module())
}

pub(super) fn lower<'c, 't>(
    module: ModuleOperation,
    ir: &Arena<'c>,
    options: &'t Options,
    host: Host,
) -> Result<Program<'c, 't>> {
    lower_and(module, ir, options, host, |_| Ok(())).map(|(program, ())| program)
}

/// Lowers a module, and does some work on the result. Its constants are computed meanwhile, and it has them only afterwards.
fn lower_and<'c, 't, T>(
    module: ModuleOperation,
    ir: &Arena<'c>,
    options: &'t Options,
    host: Host,
    work: impl Fn(&Program) -> Result<T>,
) -> Result<(Program<'c, 't>, T)> {
    let mut resources = Ok(Resources::new());
    let lower = |start: &mut dyn FnMut(Detached<'c>)| -> Result<_> {
        let fold = &mut |module, ir: &mut Arena<'c>| Detached::from(module, ir).into_iter().for_each(&mut *start);
        let program = lower_folding(module, ir, options, host, fold)?;
        work(&program).map(|outcome| (program, outcome))
    };
    let (mut program, outcome) = if options.thread_count() > 1 {
        let mut slot = Some(&mut resources);
        rayon::in_place_scope(|scope| {
            lower(&mut |constants| {
                let resources = slot.take().expect("a module is folded once");
                scope.spawn(move |_| *resources = constants.evaluate(options));
            })
        })
    } else {
        lower(&mut |constants| resources = constants.evaluate(options))
    }?;
    let Ok(resources) = resources else {
        // What cannot be computed now stays in the program, so that its fault is reported as any other is.
        let program = lower_folding(module, ir, options, host, &mut |_, _| {})?;
        return work(&program).map(|outcome| (program, outcome));
    };
    program.supply(resources);
    Ok((program, outcome))
}

fn lower_folding<'c, 't>(
    module: ModuleOperation,
    ir: &Arena<'c>,
    options: &'t Options,
    host: Host,
    fold: Fold<'_, 'c>,
) -> Result<Program<'c, 't>> {
    let settings = options.settings(host);
    let wrapped = if host == Host::Runtime { llvm_entries::wrapped(module, ir, settings.entries)? } else { None };
    let Some((module, mut copy)) = wrapped else {
        return Program::lower_folding(module, ir, settings, fold);
    };
    copy.collect_remarks(ir.wants_remarks());
    let program = Program::lower_folding(module, &copy, settings, fold);
    copy.take_diagnostics().into_iter().for_each(|diagnostic| ir.report(diagnostic));
    program
}

pub(super) fn host_isa(is_for_object: bool, options: &Options) -> Result<OwnedTargetIsa> {
    let mut flags = settings::builder();
    let for_object = if is_for_object { "true" } else { "false" };
    let is_hurried = options.level() == OptimizationLevel::None;
    for (name, value) in [
        ("opt_level", if is_hurried { "none" } else { "speed" }),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("is_pic", for_object),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", for_object),
        (
            "tls_model",
            if cfg!(windows) {
                "coff"
            } else if cfg!(target_vendor = "apple") {
                "macho"
            } else {
                "elf_gd"
            },
        ),
    ] {
        flags.set(name, value).map_err(internal)?;
    }
    cranelift_native::builder().map_err(internal)?.finish(settings::Flags::new(flags)).map_err(internal)
}

pub(super) fn jit(linker: Arc<Linker>, options: &Options) -> Result<JITModule> {
    let mut builder = JITBuilder::with_isa(host_isa(false, options)?, default_libcall_names());
    builder.symbol_lookup_fn(Box::new(move |name| linker.find(name)));
    Ok(JITModule::new(builder))
}
