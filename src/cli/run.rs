//! `marlstone run`

use std::{path::PathBuf, time::Instant};

use super::{Failure, files, inputs, program::ProgramFile};
use crate::{
    codegen::{self, Tensor},
    ir::{Arena, Context, builtin::ModuleOperation},
    weights,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  marlstone run model.mlir --input x.npy --output y.npy
  marlstone run model.mlir --entry softmax --target gpu --input 2x3xf32=1,2,3,4,5,6")]
pub(super) struct Arguments {
    /// The MLIR text or bytecode to run; `-` is standard input
    file: PathBuf,
    /// The function to call [default: main, or else the only public function]
    #[arg(long)]
    entry: Option<String>,
    /// Where to run
    #[arg(long, value_enum, default_value = if cfg!(feature = "cpu") { "cpu" } else { "gpu" })]
    target: Target,
    /// The next argument: a .npy file, or a literal such as 2x2xf32=1,2,3,4; or the next few, from a .npz file
    #[arg(long = "input", value_name = "X.npy|LITERAL")]
    inputs: Vec<PathBuf>,
    /// A safetensors file with the tensors that the program only names
    #[arg(long, value_name = "W.safetensors")]
    weights: Option<PathBuf>,
    /// Where to save the next result; those left over are printed
    #[arg(long = "output", value_name = "Y.npy")]
    outputs: Vec<PathBuf>,
    /// Call it N more times, and print the compile time and the median run time as JSON
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    bench: Option<u32>,
    /// Print each kernel's time, rate and source location to standard error; with --bench, of the later calls
    #[arg(long)]
    profile: bool,
    /// Look for undefined functions in these libraries, and allow the llvm dialect
    #[cfg(feature = "cpu")]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    shared_libs: Vec<PathBuf>,
    /// Say what was fused, updated in place and vectorised, or why not
    #[arg(long)]
    remarks: bool,
    #[cfg(feature = "cpu")]
    #[command(flatten)]
    cpu: super::compile::CpuFlags,
    #[cfg(feature = "wgpu")]
    #[command(flatten)]
    gpu: super::devices::GpuFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Target {
    #[cfg(feature = "cpu")]
    Cpu,
    #[cfg(feature = "wgpu")]
    Gpu,
}

pub(super) fn execute(context: &Context, arguments: &Arguments) -> Result<(), Failure> {
    let mut program = ProgramFile::read(context, &arguments.file)?;
    let mut tensors = Vec::new();
    for path in &arguments.inputs {
        tensors.extend(inputs::read(path)?);
    }

    let start = Instant::now();
    let mut ir = Arena::new(context);
    ir.collect_remarks(arguments.remarks);
    let module = program.load(&mut ir, arguments.weights.as_deref())?;
    let entry = match &arguments.entry {
        Some(entry) => entry.clone(),
        None => program.check_step(module, &ir, codegen::default_entry(module, &ir))?,
    };
    match arguments.target {
        #[cfg(feature = "cpu")]
        Target::Cpu => {
            let options = with_libraries(arguments.cpu.options().entry(&entry), &arguments.shared_libs);
            let options = if arguments.profile { options.profile() } else { options };
            let executable = codegen::cpu::compile(module, &ir, &options);
            let executable = program.check_compilation(module, &ir, executable)?;
            release(module, ir, &mut program);
            let function = program.check(executable.function(&entry))?;
            let run = |is_first| match is_first {
                true => program.check(function.call(&tensors)),
                false => program.check(function.call_printing_to(&tensors, &mut std::io::sink())),
            };
            call(arguments, function.signature(), start, run, || executable.take_profile().to_string())
        }
        #[cfg(feature = "wgpu")]
        Target::Gpu => {
            let options = arguments.gpu.options().entry(&entry);
            let options = if arguments.profile { options.profile() } else { options };
            let executable = codegen::gpu::compile(module, &ir, &options);
            let executable = program.check_compilation(module, &ir, executable)?;
            release(module, ir, &mut program);
            let function = program.check(executable.function(&entry))?;
            let run = |_| program.check(function.call(&tensors));
            call(arguments, function.signature(), start, run, || executable.take_profile().to_string())
        }
    }
}

/// Frees what a compiled program does not need.
fn release(module: ModuleOperation, ir: Arena, program: &mut ProgramFile) {
    weights::release(*module, &ir);
    program.forget_if_large();
}

#[cfg(feature = "cpu")]
#[expect(unsafe_code, reason = "this is where the user takes responsibility for other code")]
fn with_libraries(options: codegen::cpu::Options, paths: &[PathBuf]) -> codegen::cpu::Options {
    // SAFETY: naming a library is the user's word for it, as linking it would be.
    paths.iter().fold(options, |options, path| unsafe { options.library(path) })
}

/// Calls a function that has just been compiled. `function` is told whether the call is the first.
fn call(
    arguments: &Arguments,
    signature: &codegen::Signature,
    start: Instant,
    function: impl Fn(bool) -> Result<Vec<Tensor>, Failure>,
    take_profile: impl Fn() -> String,
) -> Result<(), Failure> {
    let compile_seconds = start.elapsed().as_secs_f64();
    let report_profile = || {
        if arguments.profile {
            super::report::complain(&take_profile());
        }
    };
    let wanted = arguments.outputs.len();
    let returned = signature.results().len();
    if wanted > returned {
        let entry = signature.name();
        return Err(Failure::Message(format!("there are {wanted} outputs, but @{entry} returns {returned}")));
    }
    let results = function(true)?;
    for (result, path) in results.iter().zip(&arguments.outputs) {
        files::write(path, &[&result.view().npy_header()[..], result.view().bytes()])?;
    }
    results.into_iter().skip(wanted).try_for_each(|result| files::print_line(&result))?;

    let Some(count) = arguments.bench else {
        report_profile();
        return Ok(());
    };
    // The first call also pays for fresh pages, threads and pipelines.
    take_profile();
    let time = |_| {
        let start = Instant::now();
        function(false).map(|_| start.elapsed())
    };
    let mut times = (0..count).map(time).collect::<Result<Vec<_>, _>>()?;
    report_profile();
    times.sort_unstable();
    let run_seconds = (times[(times.len() - 1) / 2] + times[times.len() / 2]).as_secs_f64() / 2.0;
    files::print(&format!("{{\"compile_s\": {compile_seconds}, \"run_s\": {run_seconds}}}\n"))
}
