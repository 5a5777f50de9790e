//! The flags that `marlstone opt` shares with mlir-opt.

use crate::{ir::Context, parser::PrintOptions};

/// The flags of `marlstone opt`, but for its files.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Options {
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
}

impl Options {
    pub(super) fn configure(&self, context: &Context) {
        if self.allow_unregistered_dialect {
            context.set_allows_unregistered_dialects(true);
        }
        if self.mlir_disable_threading {
            context.set_threaded(false);
        }
    }

    pub(super) fn printing(&self) -> PrintOptions {
        let mut printing = PrintOptions::default();
        printing.generic = self.mlir_print_op_generic;
        printing.local_scope = self.mlir_print_local_scope;
        printing.debug_info = self.mlir_print_debuginfo;
        printing.elide_elements_above = self.mlir_elide_elementsattrs_if_larger;
        printing.assume_verified = true;
        printing
    }
}
