//! `marlstone compile`

use std::path::PathBuf;

use super::{Failure, files, program::ProgramFile};
#[cfg(feature = "cpu")]
use crate::lowering::OptimizationLevel;
use crate::{
    codegen,
    ir::{Arena, Context},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  marlstone compile model.mlir --emit object -o model.o
  marlstone compile model.mlir --emit wgsl -o shaders
  marlstone compile model.mlir --emit mlir --target gpu --each-step")]
pub(super) struct Arguments {
    /// The MLIR text or bytecode to compile; `-` is standard input
    file: PathBuf,
    /// What to write
    #[arg(long, value_enum)]
    emit: Product,
    /// Where to write; a failure leaves the file as it was
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// A safetensors file with the tensors that the program only names
    #[arg(long, value_name = "W.safetensors")]
    weights: Option<PathBuf>,
    /// Compile only this function and what it calls, instead of every public one
    #[arg(long = "entry", value_name = "ENTRY")]
    entries: Vec<String>,
    /// With `--emit mlir`, what to lower it for
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    #[arg(long, value_enum, default_value = if cfg!(feature = "cpu") { "cpu" } else { "gpu" })]
    target: super::run::Target,
    /// With `--emit mlir`, write the module after each step of the pipeline; with `--emit wgsl`, print it
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    #[arg(long)]
    each_step: bool,
    /// Say what was fused, updated in place and vectorised, or why not
    #[arg(long)]
    remarks: bool,
    /// With `--emit wasm`, use the multiply-add of relaxed SIMD, which not every engine has
    #[cfg(feature = "wasm")]
    #[arg(long)]
    relaxed_simd: bool,
    #[cfg(feature = "cpu")]
    #[command(flatten)]
    cpu: CpuFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Product {
    /// The module after lowering
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    Mlir,
    /// Cranelift IR
    #[cfg(feature = "cpu")]
    Clif,
    /// Machine instructions, to read
    #[cfg(feature = "cpu")]
    Asm,
    /// An object file for this machine, with MLIR's C interface
    #[cfg(feature = "cpu")]
    Object,
    /// LLVM IR, for clang or llc
    Llvm,
    /// A WebAssembly module with SIMD
    #[cfg(feature = "wasm")]
    Wasm,
    /// A directory with a WGSL file for each kernel, and plan.json
    #[cfg(feature = "wgpu")]
    Wgsl,
}

#[cfg(feature = "cpu")]
#[derive(clap::Args)]
pub(super) struct CpuFlags {
    /// How many threads to use [default: one for each core, but one in WebAssembly]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Use no wider vectors: 256 stops at AVX2, and 128 leaves all code to Cranelift [default: the machine's widest]
    #[arg(long, value_name = "BITS", value_parser = vector_bits())]
    vector_bits: Option<u32>,
    /// 0 compiles scalar code as it is written, 1 promotes and inlines, 2 and 3 also vectorise its loops [default: 2]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=3))]
    optimization_level: Option<u8>,
    /// Leave out the checks of indices, shapes and divisors, and allow the llvm dialect; a faulty program may then crash
    #[arg(long)]
    unchecked: bool,
}

#[cfg(feature = "cpu")]
impl CpuFlags {
    #[expect(unsafe_code, reason = "this is where the user takes responsibility for generated code")]
    pub(super) fn options(&self) -> codegen::cpu::Options {
        let options = codegen::cpu::Options::new().threads(self.threads.map_or(0, usize::from));
        let options = self.vector_bits.into_iter().fold(options, codegen::cpu::Options::vector_bits);
        let level = self.optimization_level.map(|number| OptimizationLevel::from_number(number.into()));
        let options = options.optimization_level(level.unwrap_or_default());
        // SAFETY: the flag is the user's word that no check would fail.
        if self.unchecked { unsafe { options.unchecked() } } else { options }
    }
}

#[cfg(feature = "cpu")]
fn vector_bits() -> impl clap::builder::TypedValueParser<Value = u32> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(["128", "256", "512"]).try_map(|bits| bits.parse::<u32>())
}

pub(super) fn execute(context: &Context, arguments: &Arguments) -> Result<(), Failure> {
    let mut program = ProgramFile::read(context, &arguments.file)?;
    let mut ir = Arena::new(context);
    ir.collect_remarks(arguments.remarks);
    let module = program.load(&mut ir, arguments.weights.as_deref())?;
    #[cfg(feature = "cpu")]
    let options = arguments.entries.iter().fold(arguments.cpu.options(), codegen::cpu::Options::entry);
    #[cfg(feature = "wgpu")]
    let gpu_options = arguments.entries.iter().fold(codegen::gpu::Options::new(), codegen::gpu::Options::entry);
    let write = |product| {
        let bytes: Vec<u8> = program.check_compilation(module, &ir, product)?;
        files::write(&arguments.output, [bytes])
    };
    match arguments.emit {
        #[cfg(any(feature = "cpu", feature = "wgpu"))]
        Product::Mlir => {
            let text = match arguments.target {
                #[cfg(feature = "cpu")]
                super::run::Target::Cpu => codegen::cpu::emit_mlir(module, &ir, &options, arguments.each_step),
                #[cfg(feature = "wgpu")]
                super::run::Target::Gpu => codegen::gpu::emit_mlir(module, &ir, &gpu_options, arguments.each_step),
            };
            write(text.map(String::into_bytes))
        }
        #[cfg(feature = "cpu")]
        Product::Clif => write(codegen::cpu::emit_clif(module, &ir, &options).map(String::into_bytes)),
        #[cfg(feature = "cpu")]
        Product::Asm => write(codegen::cpu::emit_assembly(module, &ir, &options).map(String::into_bytes)),
        #[cfg(feature = "cpu")]
        Product::Object => write(codegen::cpu::emit_object(module, &ir, &options)),
        Product::Llvm => write(crate::lowering::emit_llvm(module, &ir).map(String::into_bytes)),
        #[cfg(feature = "wasm")]
        Product::Wasm => {
            let options = arguments.entries.iter().fold(codegen::wasm::Options::new(), codegen::wasm::Options::entry);
            #[cfg(feature = "cpu")]
            let options = if arguments.cpu.unchecked { options.unchecked() } else { options };
            #[cfg(feature = "cpu")]
            let options = options.threads(arguments.cpu.threads.map_or(1, u32::from));
            let options = if arguments.relaxed_simd { options.relaxed_simd() } else { options };
            write(codegen::wasm::compile(module, &ir, &options))
        }
        #[cfg(feature = "wgpu")]
        Product::Wgsl => {
            if arguments.each_step {
                files::print(&program.check_step(
                    module,
                    &ir,
                    codegen::gpu::emit_mlir(module, &ir, &gpu_options, true),
                )?)?;
                // Planning reports the same again.
                ir.take_diagnostics();
            }
            let plan = codegen::gpu::plan(module, &ir, &gpu_options);
            write_plan(&program.check_compilation(module, &ir, plan)?, &arguments.output)
        }
    }
}

/// Writes the files into a directory, the plan last, or one after the other to standard output.
#[cfg(feature = "wgpu")]
fn write_plan(plan: &codegen::gpu::Plan, directory: &std::path::Path) -> Result<(), Failure> {
    let shaders = plan.shaders().map(|(name, text)| (format!("{name}.wgsl"), text));
    let mut products = shaders.chain([("plan.json".to_owned(), plan.to_json())]);
    if files::is_standard_stream(directory) {
        return products.try_for_each(|(name, text)| files::print(&format!("// ----- {name}\n{text}")));
    }
    std::fs::create_dir_all(directory)
        .map_err(|error| Failure::Message(format!("cannot make the directory {}: {error}", directory.display())))?;
    products.try_for_each(|(name, text)| files::write(&directory.join(name), &[text]))
}
