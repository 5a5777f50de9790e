//! `marlstone opt`

use std::path::PathBuf;

use clap::ArgMatches;

use super::{Failure, files, report};
use crate::{ir::Context, opt};

/// Read, verify, transform and print MLIR, as mlir-opt does
#[derive(clap::Parser)]
#[command(
    args_override_self = true,
    after_help = "Examples:
  marlstone opt in.mlir --canonicalize --cse -o out.mlir
  marlstone opt in.mlir --pass-pipeline='builtin.module(func.func(cse),symbol-dce)'
  marlstone opt --mlir-print-op-generic < in.mlir"
)]
pub(super) struct Arguments {
    /// The MLIR text to read; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Where to write; a failure leaves the file as it was
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    options: opt::Options,
}

pub(super) fn execute(context: &Context, mut arguments: Arguments, matches: &ArgMatches) -> Result<(), Failure> {
    arguments.options.passes = opt::flags::chosen_passes(context, matches);
    if let Some(listing) = arguments.options.listing(context) {
        return files::print(&listing);
    }
    let input = files::Input::read(&arguments.file)?;
    let (mut outcome, last) = opt::run_until_printing(context, input.source(), &arguments.options);
    report::complain(&outcome.log);
    input.report(&outcome.diagnostics);
    drop(input);
    outcome.output.extend(last.into_iter().flat_map(|it| it.print(&arguments.options)));
    if outcome.succeeded() || files::is_standard_stream(&arguments.output) {
        files::write(&arguments.output, &outcome.output)?;
    }
    if outcome.succeeded() { Ok(()) } else { Err(Failure::Reported) }
}
