//! Showing the IR around passes.

use std::{fs, path::PathBuf};

use marlstone::parser::{self, PrintOptions};

use crate::{ir::operation::OperationPrintingFlags, raw::MlirOperation};

/// When and where a manager prints the IR.
#[derive(Debug, Default)]
pub struct PassIrPrintingOptions {
    /// Before each pass.
    pub before_all: bool,
    /// After each pass.
    pub after_all: bool,
    /// The whole module, not just the pass's operation.
    pub module_scope: bool,
    /// After a pass, only if the text has changed.
    pub on_change: bool,
    /// After a pass, only if it has failed.
    pub on_failure: bool,
    /// How to print.
    pub flags: OperationPrintingFlags,
    /// A folder for numbered files, or empty for standard error.
    pub tree_printing_path: PathBuf,
}

#[derive(Default)]
pub(super) struct Printing {
    options: PassIrPrintingOptions,
    file_count: usize,
}

impl From<&PassIrPrintingOptions> for Printing {
    fn from(options: &PassIrPrintingOptions) -> Self {
        let (flags, tree_printing_path) = (OperationPrintingFlags(options.flags.0), options.tree_printing_path.clone());
        Self { options: PassIrPrintingOptions { flags, tree_printing_path, ..*options }, file_count: 0 }
    }
}

impl Printing {
    /// Gives the text to compare with afterwards, if that is needed.
    pub(super) fn before(&mut self, pass: &str, root: MlirOperation) -> Option<String> {
        if self.options.before_all {
            self.show(&format!("Before {pass}"), &self.text(root));
        }
        (self.options.after_all && self.options.on_change).then(|| self.text(root))
    }

    pub(super) fn after(&mut self, pass: &str, root: MlirOperation, before: Option<String>, has_succeeded: bool) {
        if !self.options.after_all || self.options.on_failure && has_succeeded {
            return;
        }
        let text = self.text(root);
        if !has_succeeded {
            self.show(&format!("After {pass} Failed"), &text);
        } else if before.is_none_or(|before| before != text) {
            self.show(&format!("After {pass}"), &text);
        }
    }

    fn text(&self, root: MlirOperation) -> String {
        root.read(|_, root, ir| {
            let shown = root.ancestors(ir).last().filter(|_| self.options.module_scope).unwrap_or(root);
            let mut options: PrintOptions = self.options.flags.0;
            if shown.parent_block(ir).is_some() {
                options = options.local_scope(true);
            }
            parser::print_with(shown, ir, options).to_string()
        })
    }

    fn show(&mut self, title: &str, text: &str) {
        let (dump, folder) =
            (format!("// -----// IR Dump {title} //----- //\n{text}\n"), &self.options.tree_printing_path);
        if folder.as_os_str().is_empty() {
            return eprintln!("{dump}");
        }
        let name = title.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        let path = folder.join(format!("{}_{name}.mlir", self.file_count));
        self.file_count += 1;
        if let Err(error) = fs::create_dir_all(folder).and_then(|()| fs::write(&path, dump)) {
            eprintln!("cannot write {}: {error}", path.display());
        }
    }
}
