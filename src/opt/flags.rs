//! Reads flags as mlir-opt does: with one dash or two, and with one for each pass.

use std::{
    collections::{BTreeSet, HashSet},
    ffi::OsString,
};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, builder::BoolishValueParser};

use super::Options;
use crate::ir::{Context, Diagnostic, Result};

/// The name of each pass of mlir-opt 22, one a line.
const UPSTREAM_PASSES: &str = include_str!("upstream_passes.txt");

pub(super) fn is_upstream_pass(name: &str) -> bool {
    UPSTREAM_PASSES.lines().any(|known| known == name)
}

impl Options {
    /// Reads the flags of `marlstone opt`, such as `["--cse", "--mlir-print-op-generic"]`. They name no files.
    pub fn from_flags(context: &Context, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self> {
        let refusal = |error: clap::Error| {
            let text = error.to_string();
            let paragraphs = text.split("\n\n").take_while(|paragraph| !paragraph.starts_with("Usage:"));
            let message = paragraphs.map(str::trim).collect::<Vec<_>>().join("; ");
            Diagnostic::error(message.trim_start_matches("error: "))
        };
        let command = Command::new("opt").no_binary_name(true).args_override_self(true).disable_help_flag(true);
        let flags: Vec<OsString> = flags.into_iter().map(|flag| with_two_dashes(flag.into())).collect();
        let command = Self::augment_args(command);
        let matches = read(context, &flags, |passes| with_passes(command.clone(), passes)).map_err(refusal)?;
        Ok(Self { passes: chosen_passes(context, &matches), ..Self::from_arg_matches(&matches).map_err(refusal)? })
    }
}

pub(crate) fn with_two_dashes(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', first, second, ..] if first.is_ascii_lowercase() && (second.is_ascii_lowercase() || *second == b'-') => {
            [OsString::from("-"), argument].into_iter().collect()
        }
        _ => argument,
    }
}

/// Parses with the command that `describe` makes around some passes' flags.
///
/// There are hundreds of passes, so the first attempt has only those that are named. Help and suggestions need them all.
pub(crate) fn read(
    context: &Context,
    arguments: &[OsString],
    describe: impl Fn(Vec<Arg>) -> Command,
) -> Result<ArgMatches, clap::Error> {
    let flags = arguments.iter().filter_map(|argument| argument.to_str()?.strip_prefix("--")?.split('=').next());
    let named: HashSet<&str> = flags.collect();
    // Those that are lacking get a flag too, so that the error can say what they are.
    let names: BTreeSet<&'static str> = (context.passes().map(|pass| pass.name()).chain(UPSTREAM_PASSES.lines()))
        .filter(|name| named.contains(name))
        .collect();
    let attempt = describe(names.iter().map(|name| pass_flag(name)).collect()).try_get_matches_from(arguments);
    attempt.or_else(|_| {
        let lacking = names.into_iter().filter(|name| context.pass(name).is_err());
        let passes = all_passes(context).into_iter().chain(lacking.map(|name| pass_flag(name).hide(true)));
        describe(passes.collect()).try_get_matches_from(arguments)
    })
}

/// A flag for each of the context's passes.
pub(crate) fn all_passes(context: &Context) -> Vec<Arg> {
    context.passes().map(|pass| pass_flag(pass.name()).help(pass.summary()).help_heading("Passes")).collect()
}

/// Adds the flags of passes, but for those whose name is taken.
pub(crate) fn with_passes(command: Command, passes: Vec<Arg>) -> Command {
    passes.into_iter().fold(command.mut_args(with_truth_value), |command, pass| {
        let is_taken = command.get_arguments().any(|known| known.get_long() == pass.get_long());
        if is_taken { command } else { command.arg(pass) }
    })
}

fn pass_flag(name: &'static str) -> Arg {
    let flag = Arg::new(name).long(name).value_name("OPTIONS").action(ArgAction::Append);
    flag.num_args(0..=1).require_equals(true).default_missing_value("")
}

/// Lets a plain flag take `=true` or `=false`.
fn with_truth_value(flag: Arg) -> Arg {
    if !matches!(flag.get_action(), ArgAction::SetTrue) {
        return flag;
    }
    let flag = flag.action(ArgAction::Set).value_parser(BoolishValueParser::new()).value_name("BOOL");
    let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
    flag.required(false).default_value("false").hide_default_value(true).hide_possible_values(true)
}

/// The passes whose flags were given, in the order of the command line.
pub(crate) fn chosen_passes(context: &Context, matches: &ArgMatches) -> Vec<(String, String)> {
    let mut chosen = std::collections::BTreeMap::new();
    let is_pass = |name: &&str| context.passes().any(|pass| pass.name() == *name) || is_upstream_pass(name);
    for name in matches.ids().map(|id| id.as_str()).filter(is_pass) {
        if let Ok(Some(settings)) = matches.try_get_many::<String>(name) {
            let positions = matches.indices_of(name).into_iter().flatten();
            chosen.extend(positions.zip(settings.map(|settings| (name.to_owned(), settings.clone()))));
        }
    }
    chosen.into_values().collect()
}
