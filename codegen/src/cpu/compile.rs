//! Drives a module through the pipeline, translation and Cranelift.

use std::sync::Arc;

use cranelift_codegen::{
    control::ControlPlane,
    ir::Function,
    isa::OwnedTargetIsa,
    settings::{self, Configurable},
};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, ModuleReloc, default_libcall_names};
use cranelift_object::{ObjectBuilder, ObjectModule};
use marlstone_ir::{Arena, Result, builtin::ModuleOperation};
use rayon::prelude::*;

use super::{
    Executable, Options,
    executable::Machine,
    frames::Frames,
    linker::Linker,
    llvm_entries,
    runtime::{Runtime, Workers},
};
use crate::{
    signature::Entry,
    translate::{Host, Program, Translated, internal},
};

/// Verifies and compiles a module, which stays as it is. What cannot be compiled is an error with its name and location.
pub fn compile(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Executable> {
    let (program, linker) = (lower(module, ir, options)?, Arc::<Linker>::default());
    let mut machine = Machine::new(jit(linker.clone())?);
    let (ids, Translated { functions, checks, hooks }) = program.translate(machine.module())?;
    let frame_bytes = define(machine.module(), functions, options)?;
    linker.check(machine.module().declarations())?;
    machine.module().finalize_definitions().map_err(internal)?;

    let mut entries = Vec::new();
    for (signature, id) in program.signatures()?.into_iter().zip(ids) {
        entries.push(Entry { signature, code: machine.module().get_finalized_function(id).expose_provenance() });
    }
    let runtime = Runtime { checks, hooks, workers: Workers::new(options.thread_count()), cache: Default::default() };
    Ok(Executable::new(machine, runtime, entries, frame_bytes, program.is_recursive()))
}

/// The module as it is just before Cranelift, or with `each_step`, after every step of the pipeline.
pub fn emit_mlir(module: ModuleOperation, ir: &Arena, options: &Options, each_step: bool) -> Result<String> {
    Program::print(module, ir, options.settings(Host::Runtime), each_step)
}

/// The Cranelift IR of each function, before Cranelift optimises it.
pub fn emit_clif(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<String> {
    let (_, translated) = lower(module, ir, options)?.translate(Machine::new(jit(Arc::default())?).module())?;
    Ok(translated.functions.iter().map(|(_, function)| format!("{function}\n")).collect())
}

/// An object file for the host that exports `_mlir_ciface_NAME` for each entry, and the llvm dialect's symbols under
/// their own names. It needs only the C library and its
/// math library. It runs on one thread, and a failed check prints its message and aborts.
pub fn emit_object(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Vec<u8>> {
    let program = Program::lower(module, ir, options.settings(Host::C))?;
    let mut object =
        ObjectModule::new(ObjectBuilder::new(host_isa(true)?, "marlstone", default_libcall_names()).map_err(internal)?);
    let (_, translated) = program.translate(&mut object)?;
    define(&mut object, translated.functions, options)?;
    object.finish().emit().map_err(internal)
}

fn lower<'c, 't>(module: ModuleOperation, ir: &Arena<'c>, options: &'t Options) -> Result<Program<'c, 't>> {
    let settings = options.settings(Host::Runtime);
    let Some((module, mut copy)) = llvm_entries::wrapped(module, ir, settings.entries)? else {
        return Program::lower(module, ir, settings);
    };
    copy.collect_remarks(ir.wants_remarks());
    let program = Program::lower(module, &copy, settings);
    copy.take_diagnostics().into_iter().for_each(|diagnostic| ir.report(diagnostic));
    program
}

fn host_isa(is_pic: bool) -> Result<OwnedTargetIsa> {
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("is_pic", if is_pic { "true" } else { "false" }),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).map_err(internal)?;
    }
    cranelift_native::builder().map_err(internal)?.finish(settings::Flags::new(flags)).map_err(internal)
}

pub(super) fn jit(linker: Arc<Linker>) -> Result<JITModule> {
    let mut builder = JITBuilder::with_isa(host_isa(false)?, default_libcall_names());
    builder.symbol_lookup_fn(Box::new(move |name| linker.find(name)));
    Ok(JITModule::new(builder))
}

/// Compiles the functions side by side, and gives the stack that a call needs if it does not recurse.
pub(super) fn define(module: &mut dyn Module, functions: Vec<(FuncId, Function)>, options: &Options) -> Result<usize> {
    let isa = module.isa();
    let compile = |(id, function)| {
        let mut context = cranelift_codegen::Context::for_function(function);
        context
            .compile(isa, &mut ControlPlane::default())
            .map_err(|fault| internal(format_args!("{:?}", fault.inner)))?;
        Ok((id, context))
    };
    let compiled: Result<Vec<_>> = match options.thread_count() > 1 && functions.len() > 2 {
        true => functions.into_par_iter().with_max_len(1).map(compile).collect(),
        false => functions.into_iter().map(compile).collect(),
    };
    let mut frames = Frames::default();
    for (id, context) in compiled? {
        let buffer = &context.compiled_code().expect("it was just compiled").buffer;
        let relocations: Vec<_> =
            buffer.relocs().iter().map(|it| ModuleReloc::from_mach_reloc(it, &context.func, id)).collect();
        module
            .define_function_bytes(id, u64::from(buffer.alignment).max(64), buffer.data(), &relocations)
            .map_err(internal)?;
        frames.add(id, buffer.frame_layout().map_or(0, |layout| layout.frame_to_fp_offset as usize), &relocations);
    }
    Ok(frames.deepest_stack())
}
