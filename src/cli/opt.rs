//! `marlstone opt`

use std::path::PathBuf;

use super::{Failure, files};
use crate::{ir::Context, opt};

/// Read, verify, transform and print MLIR, as mlir-opt does
#[derive(clap::Parser)]
#[command(args_override_self = true)]
pub(super) struct Arguments {
    /// The MLIR text to read; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Where to write; a failure leaves the file as it was
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// List the registered dialects and stop
    #[arg(long)]
    show_dialects: bool,
    #[command(flatten)]
    options: opt::Options,
}

pub(super) fn execute(context: &Context, arguments: &Arguments) -> Result<(), Failure> {
    if arguments.show_dialects {
        let mut names: Vec<_> = context.dialects().map(|dialect| dialect.name).collect();
        names.sort_unstable();
        return files::print(&format!("Available Dialects: {}\n", names.join(",")));
    }
    let input = files::Input::read(&arguments.file)?;
    let outcome = opt::run(context, input.source(), &arguments.options);
    input.report(&outcome.diagnostics);
    if outcome.succeeded() || files::is_standard_stream(&arguments.output) {
        files::write(&arguments.output, &outcome.output)?;
    }
    if outcome.succeeded() { Ok(()) } else { Err(Failure::Reported) }
}
