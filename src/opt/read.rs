//! Reading and verifying the input of `opt`.

use super::Options;
use crate::{
    editor,
    ir::{
        Arena, Diagnostic, Operation,
        builtin::ModuleOperation,
        pass::{HeadStart, PassManager},
    },
    parser::{self, Source},
};

/// Verified IR.
pub(super) enum Read<'p> {
    Untouched(Operation),
    /// The pipeline's first step has been `taken` on some of the operations in the module.
    Started {
        module: ModuleOperation,
        head_start: HeadStart<'p>,
        taken: Vec<Operation>,
    },
}

pub(super) fn read<'p>(
    ir: &mut Arena,
    source: Source,
    options: &Options,
    pipeline: &'p PassManager,
) -> Result<Read<'p>, Vec<Diagnostic>> {
    let Some(head_start) = HeadStart::of(pipeline).filter(|_| options.wants_only_the_output()) else {
        return read_untouched(ir, source, options).map(Read::Untouched);
    };
    let (module, taken) = parser::parse_and_treat_module(ir, source, &|items, ir| head_start.take(items, ir))
        .map_err(|first| all_errors(ir, source, options, first))?;
    if taken.is_empty() {
        verified(*module, ir, source, options).map(Read::Untouched)
    } else if module.verify(ir).is_ok() {
        Ok(Read::Started { module, head_start, taken })
    } else {
        // Only the ordinary way tells whether the input or a pass is to blame.
        read_untouched(ir, source, options).map(Read::Untouched)
    }
}

fn read_untouched(ir: &mut Arena, source: Source, options: &Options) -> Result<Operation, Vec<Diagnostic>> {
    let root = match options.no_implicit_module {
        true => parser::parse_operation(ir, source),
        false => parser::parse_module(ir, source).map(Operation::from),
    };
    verified(root.map_err(|first| all_errors(ir, source, options, first))?, ir, source, options)
}

fn verified(root: Operation, ir: &Arena, source: Source, options: &Options) -> Result<Operation, Vec<Diagnostic>> {
    if can_recover(source, options) {
        return root.verify(ir).map(|()| root).map_err(|first| all_errors(ir, source, options, first));
    }
    let faults = root.faults(ir);
    if faults.is_empty() { Ok(root) } else { Err(faults) }
}

fn all_errors(ir: &Arena, source: Source, options: &Options, first: Diagnostic) -> Vec<Diagnostic> {
    if can_recover(source, options) {
        editor::with_independent_errors(ir.context(), source, first)
    } else {
        vec![first]
    }
}

/// Whether to read on after a syntax error. Tests announce mlir-opt's errors, and it stops at the first.
fn can_recover(source: Source, options: &Options) -> bool {
    !(options.no_implicit_module || options.verify_diagnostics || source.is_bytecode())
}
