//! `marlstone opt`

use std::{io::IsTerminal, path::PathBuf};

use clap::ArgMatches;

use super::{Failure, files, report};
use crate::{ir::Context, opt};

/// Read, verify, transform and print MLIR, as mlir-opt does
#[derive(clap::Parser)]
#[command(
    version,
    args_override_self = true,
    after_help = "Examples:
  marlstone opt in.mlir --canonicalize --cse -o out.mlir
  marlstone opt in.mlir --pass-pipeline='builtin.module(func.func(cse),symbol-dce)'
  marlstone opt in.mlir --emit-bytecode -o out.mlirbc
  marlstone opt --mlir-print-op-generic < in.mlir"
)]
pub(super) struct Arguments {
    /// The MLIR text or bytecode to read; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Where to write; a failure leaves the file as it was
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Move the constants of 1 KiB or more into a safetensors file, for `--weights`
    #[arg(long, value_name = "W.safetensors", conflicts_with = "split_input_file")]
    export_weights: Option<PathBuf>,
    /// Register the dialects that this file defines in IRDL
    #[cfg(feature = "irdl")]
    #[arg(long, value_name = "FILE")]
    irdl_file: Option<PathBuf>,
    #[command(flatten)]
    options: opt::Options,
}

pub(super) fn execute(context: &Context, mut arguments: Arguments, matches: &ArgMatches) -> Result<(), Failure> {
    arguments.options.passes = opt::flags::chosen_passes(context, matches);
    #[cfg(feature = "irdl")]
    if let Some(path) = &arguments.irdl_file {
        arguments.options.configure(context);
        files::load_dialects(context, path)?;
    }
    if let Some(listing) = arguments.options.listing(context) {
        return files::print(&listing);
    }
    if arguments.options.emit_bytecode
        && files::is_standard_stream(&arguments.output)
        && std::io::stdout().is_terminal()
    {
        return Err(Failure::Message("bytecode is not for a terminal; name a file with -o, or use a pipe".to_owned()));
    }
    if let Some(weights) = &arguments.export_weights {
        let is_taken = |other: &PathBuf| files::resolved(other).ok() == files::resolved(weights).ok();
        if [&arguments.file, &arguments.output].into_iter().any(is_taken) {
            return Err(Failure::Message("the weights need a file of their own".to_owned()));
        }
        arguments.options.exports_weights = true;
    }
    let input = files::Input::read(&arguments.file)?;
    let is_large = input.source().size() > 1 << 20;
    if is_large && !arguments.options.mlir_disable_threading {
        join_the_thread_pool();
    }
    let (mut outcome, last) = opt::run_until_printing(context, input.source(), &arguments.options);
    report::complain(&outcome.log);
    input.report(&outcome.diagnostics);
    drop(input);
    outcome.output.extend(last.iter().flat_map(|it| it.print(&arguments.options)));
    let succeeded = outcome.succeeded();
    if succeeded || files::is_standard_stream(&arguments.output) {
        std::thread::scope(|scope| {
            // Freeing large IR takes about as long as writing its text. If no thread starts, it is freed here.
            if is_large && context.is_threaded() {
                _ = std::thread::Builder::new().spawn_scoped(scope, || drop(last));
            }
            let weights = arguments.export_weights.as_ref().zip(outcome.weights.filter(|_| succeeded));
            let weights = weights.map(|(path, contents)| files::PendingFile::new(path, [contents])).transpose()?;
            let output = files::PendingFile::new(&arguments.output, outcome.output)?;
            weights.into_iter().chain([output]).try_for_each(files::PendingFile::commit)
        })?;
    }
    if succeeded { Ok(()) } else { Err(Failure::Reported) }
}

/// Otherwise this thread sleeps whenever the pool works, and the system takes milliseconds to give its core to a worker.
fn join_the_thread_pool() {
    // A program that has set up the pool already keeps it.
    _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
}
