//! The command line. A program with dialects or passes of its own registers them and calls [`main`] or [`opt_main`].

#[cfg(any(feature = "cpu", feature = "wasm", feature = "wgpu"))]
mod compile;
#[cfg(feature = "wgpu")]
mod devices;
mod excerpt;
mod files;
mod foreign;
#[cfg(any(feature = "cpu", feature = "wgpu"))]
mod inputs;
mod lsp;
mod ops;
mod opt;
#[cfg(any(feature = "cpu", feature = "wasm", feature = "wgpu"))]
mod program;
mod report;
#[cfg(any(feature = "cpu", feature = "wgpu"))]
mod run;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};
use report::Failure;

use crate::{ir::Context, opt::flags};

const EXAMPLES: &str = "Examples:
  marlstone opt in.mlir --canonicalize --cse -o out.mlir
  marlstone run model.mlir --input x.npy --output y.npy
  marlstone run model.mlir --target gpu --input 2x2xf32=1,2,3,4
  marlstone compile model.mlir --emit object -o model.o
  marlstone ops arith.addi
  source <(marlstone completions bash)";

/// MLIR in pure Rust, with no LLVM
#[derive(Parser)]
#[command(name = "marlstone", version, after_help = EXAMPLES)]
enum Command {
    /// Read, verify, transform and print MLIR, as mlir-opt does
    Opt(Box<opt::Arguments>),
    /// Compile a module and call one of its functions
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    Run(run::Arguments),
    /// Compile a module and write the result
    #[cfg(any(feature = "cpu", feature = "wasm", feature = "wgpu"))]
    Compile(compile::Arguments),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(lsp::Arguments),
    /// List the GPU adapters, the preferred one first
    #[cfg(feature = "wgpu")]
    Devices,
    /// List the registered operations, or describe one
    Ops(ops::Arguments),
    /// Print a script that completes these commands and flags in a shell
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

/// Runs the whole `marlstone` command on the process's arguments.
///
/// Under the name `mlir-opt`, with or without a version after it, the program is [`opt_main`].
pub fn main(context: &Context) -> ExitCode {
    let program = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    if program.file_stem().and_then(|name| name.to_str()).is_some_and(|name| name.starts_with("mlir-opt")) {
        return opt_main(context);
    }
    let command = |passes| Command::command().mut_subcommand("opt", |command| flags::with_passes(command, passes));
    let matches = flags::read(context, &arguments(), command).unwrap_or_else(|error| error.exit());
    report::finish(match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Opt(arguments) => {
            opt::execute(context, *arguments, matches.subcommand_matches("opt").unwrap_or(&matches))
        }
        #[cfg(any(feature = "cpu", feature = "wgpu"))]
        Command::Run(arguments) => run::execute(context, &arguments),
        #[cfg(any(feature = "cpu", feature = "wasm", feature = "wgpu"))]
        Command::Compile(arguments) => compile::execute(context, &arguments),
        #[cfg(feature = "wgpu")]
        Command::Devices => devices::execute(),
        Command::Lsp(arguments) => lsp::execute(context, &arguments),
        Command::Ops(arguments) => ops::execute(context, &arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(flags::all_passes(context)), "marlstone", &mut script);
            files::write("-".as_ref(), &[script])
        }
    })
}

/// Runs `marlstone opt` on the process's arguments, for a tool that does only that.
pub fn opt_main(context: &Context) -> ExitCode {
    let command = |passes| flags::with_passes(opt::Arguments::command(), passes);
    let matches = flags::read(context, &arguments(), command).unwrap_or_else(|error| error.exit());
    let arguments = opt::Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    report::finish(opt::execute(context, arguments, &matches))
}

fn arguments() -> Vec<OsString> {
    std::env::args_os().map(flags::with_two_dashes).collect()
}
