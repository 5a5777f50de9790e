//! The flags that `marlstone opt` shares with mlir-opt.

use std::time::Duration;

use super::describe_passes;
use crate::{
    ir::Context,
    parser::{PrintOptions, bytecode::NEWEST_VERSION},
};

/// The flags of `marlstone opt`, but for its files.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Options {
    /// List the registered dialects and stop
    #[arg(long)]
    pub show_dialects: bool,
    /// List the passes with their options and stop
    #[arg(long)]
    pub list_passes: bool,
    /// Keep operations, types and attributes of unknown dialects
    #[arg(long)]
    pub allow_unregistered_dialect: bool,
    /// Take the one top-level operation as it is, without a module around it
    #[arg(long)]
    pub no_implicit_module: bool,
    /// Process the parts between `// -----` lines one by one
    #[arg(long)]
    pub split_input_file: bool,
    /// Succeed if the diagnostics are those that `expected-error {{..}}` comments announce
    #[arg(long)]
    pub verify_diagnostics: bool,
    /// Report what the passes decided, and why
    #[arg(long)]
    pub remarks: bool,
    /// Work on one thread
    #[arg(long)]
    pub mlir_disable_threading: bool,
    /// Print every operation in generic form
    #[arg(long)]
    pub mlir_print_op_generic: bool,
    /// Print without aliases
    #[arg(long)]
    pub mlir_print_local_scope: bool,
    /// Print locations
    #[arg(long)]
    pub mlir_print_debuginfo: bool,
    /// Leave out constants of more than N elements
    #[arg(long, value_name = "N")]
    pub mlir_elide_elementsattrs_if_larger: Option<usize>,
    /// Write MLIR bytecode in place of text
    #[arg(long, conflicts_with = "split_input_file")]
    pub emit_bytecode: bool,
    /// Write an older version of bytecode than 6
    #[arg(long, value_name = "N", requires = "emit_bytecode", value_parser = clap::value_parser!(u64).range(..=NEWEST_VERSION))]
    pub emit_bytecode_version: Option<u64>,
    /// Run nested passes, such as 'builtin.module(func.func(cse,canonicalize{top-down=false}))'
    #[arg(short = 'p', long, value_name = "PIPELINE")]
    pub pass_pipeline: Option<String>,
    /// The passes that were named by their own flags, in order, each with the text of its options.
    #[arg(skip)]
    pub passes: Vec<(String, String)>,
    /// Verify after every pass, not only after the last
    #[arg(long)]
    pub verify_each: bool,
    /// Print the IR before these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',')]
    pub mlir_print_ir_before: Vec<String>,
    /// Print the IR after these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',')]
    pub mlir_print_ir_after: Vec<String>,
    /// Print the IR before every pass
    #[arg(long)]
    pub mlir_print_ir_before_all: bool,
    /// Print the IR after every pass
    #[arg(long)]
    pub mlir_print_ir_after_all: bool,
    /// Print the IR after a pass only if the pass changed it
    #[arg(long)]
    pub mlir_print_ir_after_change: bool,
    /// Print the IR after a pass that fails
    #[arg(long)]
    pub mlir_print_ir_after_failure: bool,
    /// Print the whole module, also around a pass that runs on one function
    #[arg(long)]
    pub mlir_print_ir_module_scope: bool,
    /// Check that the input reads back the same from its text, its generic form and its bytecode
    #[arg(long)]
    pub verify_roundtrip: bool,
    /// Print the pipeline before it runs
    #[arg(long)]
    pub dump_pass_pipeline: bool,
    /// Report the time that each pass takes on one thread
    #[arg(long)]
    pub mlir_timing: bool,
    /// The time since some fixed moment, for a platform where the standard library has no clock.
    #[arg(skip)]
    pub clock: Option<fn() -> Duration>,
    /// Whether to fill [`Outcome::steps`](super::Outcome::steps).
    #[arg(skip)]
    pub records_steps: bool,
    #[cfg(feature = "cli")]
    #[arg(skip)]
    pub(crate) exports_weights: bool,
}

impl Options {
    /// What `--list-passes` or `--show-dialects` prints in place of a result.
    pub fn listing(&self, context: &Context) -> Option<String> {
        if self.list_passes {
            return Some(describe_passes(context));
        }
        self.show_dialects.then(|| {
            let mut names: Vec<_> = context.dialects().map(|dialect| dialect.name).collect();
            names.sort_unstable();
            format!("Available Dialects: {}\n", names.join(","))
        })
    }

    pub(crate) fn configure(&self, context: &Context) {
        if self.allow_unregistered_dialect {
            context.set_allows_unregistered_dialects(true);
        }
        if self.mlir_disable_threading {
            context.set_threaded(false);
        }
    }

    /// Whether something is to happen before or after each pass.
    pub(super) fn watches_passes(&self) -> bool {
        let prints_some = !self.mlir_print_ir_before.is_empty() || !self.mlir_print_ir_after.is_empty();
        let prints_any =
            self.mlir_print_ir_before_all || self.mlir_print_ir_after_all || self.mlir_print_ir_after_failure;
        prints_some || prints_any || self.records_steps || self.verify_each || self.mlir_timing
    }

    /// Whether it reads a module in the usual way, and reports nothing on the way to the output.
    pub(super) fn wants_only_the_output(&self) -> bool {
        let reports = self.remarks || self.dump_pass_pipeline || self.watches_passes();
        !(reports || self.verify_roundtrip || self.no_implicit_module)
    }

    pub(super) fn printing(&self) -> PrintOptions {
        PrintOptions::new()
            .generic(self.mlir_print_op_generic)
            .local_scope(self.mlir_print_local_scope)
            .debug_info(self.mlir_print_debuginfo)
            .elide_elements_above(self.mlir_elide_elementsattrs_if_larger)
            .assume_verified(true)
    }
}
