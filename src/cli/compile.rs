//! `marlstone compile`

use std::path::PathBuf;

use super::{
    Failure,
    files::{self, Input},
};
use crate::{
    codegen::cpu,
    ir::{Arena, Context},
    parser,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The MLIR text to compile; `-` is standard input
    file: PathBuf,
    /// What to write
    #[arg(long, value_enum)]
    emit: Product,
    /// Where to write; a failure leaves the file as it was
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Compile only this function and what it calls, instead of every public one
    #[arg(long = "entry", value_name = "ENTRY")]
    entries: Vec<String>,
    /// With `--emit mlir`, write the module after each step of the pipeline
    #[arg(long)]
    each_step: bool,
    #[command(flatten)]
    cpu: CpuFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Product {
    /// The module after lowering
    Mlir,
    /// Cranelift IR
    Clif,
    /// An object file for this machine, with MLIR's C interface
    Object,
}

#[derive(clap::Args)]
pub(super) struct CpuFlags {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Leave out the checks of indices, shapes and divisors; a faulty program may then crash
    #[arg(long)]
    unchecked: bool,
}

impl CpuFlags {
    #[expect(unsafe_code, reason = "this is where the user takes responsibility for generated code")]
    pub(super) fn options(&self) -> cpu::Options {
        let options = cpu::Options::new().threads(self.threads.map_or(0, usize::from));
        // SAFETY: the flag is the user's word that no check would fail.
        if self.unchecked { unsafe { options.unchecked() } } else { options }
    }
}

pub(super) fn execute(context: &Context, arguments: &Arguments) -> Result<(), Failure> {
    let (input, mut ir) = (Input::read(&arguments.file)?, Arena::new(context));
    let module = input.check(parser::parse_module(&mut ir, input.source()))?;
    let options = arguments.entries.iter().fold(arguments.cpu.options(), cpu::Options::entry);
    let product = match arguments.emit {
        Product::Mlir => cpu::emit_mlir(module, &ir, &options, arguments.each_step).map(String::into_bytes),
        Product::Clif => cpu::emit_clif(module, &ir, &options).map(String::into_bytes),
        Product::Object => cpu::emit_object(module, &ir, &options),
    };
    files::write(&arguments.output, &[input.check(product)?])
}
