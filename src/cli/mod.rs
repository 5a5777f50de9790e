//! The command line. A program with dialects of its own registers them and calls [`main`] or [`opt_main`].

#[cfg(feature = "cpu")]
mod compile;
mod files;
mod ops;
mod opt;
mod report;
#[cfg(feature = "cpu")]
mod run;

use std::{ffi::OsString, process::ExitCode};

use clap::Parser;
use report::Failure;

use crate::ir::Context;

/// MLIR in pure Rust, with no LLVM
#[derive(Parser)]
#[command(name = "marlstone", version)]
enum Command {
    /// Read, verify, transform and print MLIR, as mlir-opt does
    Opt(opt::Arguments),
    /// Compile a module and call one of its functions
    #[cfg(feature = "cpu")]
    Run(run::Arguments),
    /// Compile a module and write the result
    #[cfg(feature = "cpu")]
    Compile(compile::Arguments),
    /// List the registered operations, or describe one
    Ops(ops::Arguments),
}

/// Runs the whole `marlstone` command on the process's arguments.
pub fn main(context: &Context) -> ExitCode {
    report::finish(match Command::parse_from(arguments()) {
        Command::Opt(arguments) => opt::execute(context, &arguments),
        #[cfg(feature = "cpu")]
        Command::Run(arguments) => run::execute(context, &arguments),
        #[cfg(feature = "cpu")]
        Command::Compile(arguments) => compile::execute(context, &arguments),
        Command::Ops(arguments) => ops::execute(context, &arguments),
    })
}

/// Runs `marlstone opt` on the process's arguments, for a tool that does only that.
pub fn opt_main(context: &Context) -> ExitCode {
    report::finish(opt::execute(context, &opt::Arguments::parse_from(arguments())))
}

/// mlir-opt's long flags may have one dash.
fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os().map(|argument| match argument.as_encoded_bytes() {
        [b'-', first, second, ..] if first.is_ascii_lowercase() && (second.is_ascii_lowercase() || *second == b'-') => {
            [OsString::from("-"), argument].into_iter().collect()
        }
        _ => argument,
    })
}
