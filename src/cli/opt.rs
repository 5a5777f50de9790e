//! `marlstone opt`

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::{Failure, files, report};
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
    /// List the passes with their options and stop
    #[arg(long)]
    list_passes: bool,
    #[command(flatten)]
    options: opt::Options,
}

/// Adds a flag for each of the context's passes.
pub(super) fn with_pass_flags(command: Command, context: &Context) -> Command {
    context.passes().fold(command, |command, pass| {
        if command.get_arguments().any(|known| known.get_long() == Some(pass.name())) {
            return command;
        }
        let flag = Arg::new(pass.name()).long(pass.name()).help(pass.summary()).help_heading("Passes");
        let flag = flag.value_name("OPTIONS").num_args(0..=1).require_equals(true).default_missing_value("");
        command.arg(flag.action(ArgAction::Append))
    })
}

/// The passes whose flags were given, in the order of the command line.
fn chosen_passes(context: &Context, matches: &ArgMatches) -> Vec<(String, String)> {
    let mut chosen = std::collections::BTreeMap::new();
    for name in context.passes().map(|pass| pass.name()) {
        if let Ok(Some(settings)) = matches.try_get_many::<String>(name) {
            let positions = matches.indices_of(name).into_iter().flatten();
            chosen.extend(positions.zip(settings.map(|settings| (name.to_owned(), settings.clone()))));
        }
    }
    chosen.into_values().collect()
}

pub(super) fn execute(context: &Context, mut arguments: Arguments, matches: &ArgMatches) -> Result<(), Failure> {
    arguments.options.passes = chosen_passes(context, matches);
    if arguments.list_passes {
        return files::print(&opt::describe_passes(context));
    }
    if arguments.show_dialects {
        let mut names: Vec<_> = context.dialects().map(|dialect| dialect.name).collect();
        names.sort_unstable();
        return files::print(&format!("Available Dialects: {}\n", names.join(",")));
    }
    let input = files::Input::read(&arguments.file)?;
    let outcome = opt::run(context, input.source(), &arguments.options);
    report::complain(&outcome.log);
    input.report(&outcome.diagnostics);
    if outcome.succeeded() || files::is_standard_stream(&arguments.output) {
        files::write(&arguments.output, &outcome.output)?;
    }
    if outcome.succeeded() { Ok(()) } else { Err(Failure::Reported) }
}
