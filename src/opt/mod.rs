//! `marlstone opt` without its I/O: a source and flags in, output and diagnostics out.

mod expectations;
pub(crate) mod flags;
mod options;
mod passes;
mod read;

pub use options::Options;
pub use passes::describe_passes;
use read::{Read, read};

use crate::{
    editor,
    ir::{Arena, Context, Diagnostic, Operation, Result, Severity, pass::PassManager},
    parser::{self, PrintOptions, Source, bytecode},
};

/// What a run printed and reported.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// The output, in pieces. With `--split-input-file` it holds the parts that succeeded.
    pub output: Vec<Vec<u8>>,
    /// Errors, warnings and remarks, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// What `--mlir-print-ir-*` and `--mlir-timing` report.
    pub log: String,
    /// Each run of a pass, if [`Options::records_steps`] is set.
    pub steps: Vec<Step>,
    /// The contents of the file for `--export-weights`.
    #[cfg(feature = "cli")]
    pub(crate) weights: Option<Vec<u8>>,
}

/// One run of a pass on one operation.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step {
    /// The pass's name.
    pub pass: &'static str,
    /// The operation as the pass found it.
    pub before: String,
    /// The operation as the pass left it.
    pub after: String,
}

impl Outcome {
    /// Whether there was no error.
    pub fn succeeded(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error)
    }
}

/// Reads, verifies, transforms and prints a source. The options' settings are applied to the context.
pub fn run(context: &Context, source: Source, options: &Options) -> Outcome {
    let (mut outcome, last) = run_until_printing(context, source, options);
    outcome.output.extend(last.into_iter().flat_map(|it| it.print(options)));
    outcome
}

/// IR that has been through the passes.
pub(crate) struct Transformed<'c>(Arena<'c>, Operation);

impl Transformed<'_> {
    pub(crate) fn print(&self, options: &Options) -> Vec<Vec<u8>> {
        let mut chunks = parser::print_with(self.1, &self.0, options.printing()).into_chunks();
        chunks.push(b"\n".into());
        chunks
    }
}

/// Leaves the last part of the output unprinted, so that the source's memory can be freed first.
pub(crate) fn run_until_printing<'c>(
    context: &'c Context,
    source: Source,
    options: &Options,
) -> (Outcome, Option<Transformed<'c>>) {
    if let Some(listing) = options.listing(context) {
        return (Outcome { output: vec![listing.into()], ..Outcome::default() }, None);
    }
    options.configure(context);
    let pipeline = match passes::pipeline(context, options) {
        Ok(pipeline) => pipeline,
        Err(error) => return (Outcome { diagnostics: vec![error], ..Outcome::default() }, None),
    };
    let parts = if options.split_input_file { source.split() } else { vec![source] };
    let (mut outcome, mut last) = (Outcome::default(), None::<Transformed>);
    for (index, part) in parts.into_iter().enumerate() {
        if index > 0 {
            outcome.output.extend(last.take().into_iter().flat_map(|it| it.print(options)));
            outcome.output.push(format!("{}\n", Source::SPLIT_MARKER).into());
        }
        let mut ir = Arena::new(context);
        ir.collect_remarks(options.remarks);
        let processed = process(&mut ir, part, options, &pipeline, &mut outcome);
        let mut diagnostics = ir.take_diagnostics();
        match processed {
            Ok(root) if options.emit_bytecode => {
                let version = options.emit_bytecode_version.unwrap_or(bytecode::NEWEST_VERSION);
                match bytecode::write_version(root, &ir, version) {
                    Ok(file) => outcome.output.push(file),
                    Err(error) => diagnostics.push(error),
                }
            }
            Ok(root) => last = Some(Transformed(ir, root)),
            Err(errors) => diagnostics.extend(errors),
        }
        outcome.diagnostics.extend(match options.verify_diagnostics {
            true => expectations::check(part, &diagnostics),
            false => diagnostics,
        });
    }
    (outcome, last)
}

fn process(
    ir: &mut Arena,
    source: Source,
    options: &Options,
    pipeline: &PassManager,
    outcome: &mut Outcome,
) -> Result<Operation, Vec<Diagnostic>> {
    let context = ir.context();
    let blame = |error| vec![editor::with_place_in_text(context, source, error)];
    let root = match read(ir, source, options, pipeline)? {
        Read::Untouched(root) => {
            if options.verify_roundtrip {
                verify_round_trips(root, ir).map_err(blame)?;
            }
            passes::run(pipeline, root, ir, options, outcome).map_err(blame)?;
            root
        }
        Read::Started { module, head_start, taken } => {
            passes::verifying_changes(*module, ir, |ir| head_start.finish(module, ir, &taken)).map_err(blame)?;
            *module
        }
    };
    #[cfg(feature = "cli")]
    if options.exports_weights {
        outcome.weights = Some(crate::weights::export(root, ir).map_err(blame)?);
    }
    Ok(root)
}

fn verify_round_trips(root: Operation, ir: &Arena) -> Result<()> {
    let print = |root, ir: &Arena, is_generic| {
        parser::print_with(root, ir, PrintOptions::new().generic(is_generic)).to_string()
    };
    let expected = print(root, ir, true);
    let forms = [
        ("text", print(root, ir, false).into_bytes()),
        ("generic form", expected.clone().into_bytes()),
        ("bytecode", bytecode::write_version(root, ir, bytecode::NEWEST_VERSION)?),
    ];
    for (form, bytes) in forms {
        let mut again = Arena::new(ir.context());
        let read = parser::parse_operation(&mut again, Source::from_bytes(form, &bytes.into())?)?;
        if print(read, &again, true) != expected {
            return Err(root.error(ir, format_args!("does not read back the same from its {form}")));
        }
    }
    Ok(())
}
