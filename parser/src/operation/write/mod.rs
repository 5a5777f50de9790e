//! Writing operations exactly as mlir-opt does.

mod attributes;
mod generic;
mod names;
mod naming;
mod regions;
mod values;

use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use marlstone_ir::{
    Arena, Block, Operation, Traits,
    display::{DisplayOptions, Mention, Printer},
    interfaces::FitsSyntax,
};
use names::Names;
use naming::{Namer, Scratch};
pub use regions::RegionStyle;

use super::syntax::{Compiled, Form};
use crate::aliases;

/// How to print. The default is mlir-opt's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrintOptions {
    pub(crate) generic: bool,
    pub(crate) debug_info: bool,
    pub(crate) local_scope: bool,
    pub(crate) elide_elements_above: Option<usize>,
    pub(crate) assume_verified: bool,
}

impl PrintOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every operation in generic form.
    #[must_use]
    pub fn generic(self, is_on: bool) -> Self {
        Self { generic: is_on, ..self }
    }

    /// With locations.
    #[must_use]
    pub fn debug_info(self, is_on: bool) -> Self {
        Self { debug_info: is_on, ..self }
    }

    /// Without aliases or resources, and with values named from the nearest isolated operation.
    #[must_use]
    pub fn local_scope(self, is_on: bool) -> Self {
        Self { local_scope: is_on, ..self }
    }

    /// Constants of more elements, unless they are splats, are left out.
    #[must_use]
    pub fn elide_elements_above(self, limit: impl Into<Option<usize>>) -> Self {
        Self { elide_elements_above: limit.into(), ..self }
    }

    /// Skips the verification that chooses the generic form for invalid IR. Custom syntax may panic on such IR.
    #[must_use]
    pub fn assume_verified(self, is_on: bool) -> Self {
        Self { assume_verified: is_on, ..self }
    }
}

/// Printed text. It is kept in pieces, so that a large file is never copied; `to_string` joins them.
#[derive(Clone, Debug, Default)]
pub struct Printed(Vec<Vec<u8>>);

impl Printed {
    /// The pieces, in order.
    pub fn into_chunks(self) -> Vec<Vec<u8>> {
        self.0
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|chunk| formatter.write_str(&String::from_utf8_lossy(chunk)))
    }
}

/// An operation as text: in custom form if it verifies, and else in generic form.
pub fn print(operation: impl Into<Operation>, ir: &Arena) -> Printed {
    print_with(operation, ir, PrintOptions::default())
}

/// As [`print()`], with options. Only an operation outside any block gets aliases, resources and a final newline.
pub fn print_with(operation: impl Into<Operation>, ir: &Arena, options: PrintOptions) -> Printed {
    let operation = operation.into();
    print_within(operation, ir, options, true, |printer| printer.statement(operation))
}

/// A block's header and operations, named as in the text of the whole tree. `None` if no operation holds it.
pub fn print_block(block: Block, ir: &Arena) -> Option<Printed> {
    Some(print_within(block.parent_operation(ir)?, ir, PrintOptions::default(), false, |printer| printer.block(block)))
}

fn print_within(
    operation: Operation,
    ir: &Arena,
    mut options: PrintOptions,
    is_whole: bool,
    print: impl FnOnce(&mut OperationPrinter),
) -> Printed {
    let is_file = is_whole && operation.parent_block(ir).is_none() && !options.local_scope;
    let is_boundary = |it: &Operation| {
        it.parent_operation(ir).is_none() || options.local_scope && it.has(ir, Traits::IsolatedFromAbove)
    };
    let scope = operation.ancestors(ir).find(is_boundary).unwrap_or(operation);
    options.generic = options.generic || !options.assume_verified && scope.verify(ir).is_err();

    let display = DisplayOptions { elide_elements_above: options.elide_elements_above, aliases: is_file };
    let names = Names::new(ir);
    let (mut spellings, mut scratch) = (String::new(), Scratch::default());
    Namer::new(ir, options.generic, &names, &mut spellings, &mut scratch)
        .name_tree(scope, is_whole && scope == operation);
    let mut printer = OperationPrinter {
        printer: new_printer(ir, display),
        ir,
        names: &names,
        spellings: Arc::new(spellings),
        scratch,
        options,
        indent: 0,
        default_dialect: "builtin",
        finished: Vec::new(),
        may_fork: ir.context().is_threaded(),
        is_forked: false,
    };
    print(&mut printer);
    if is_file {
        printer.text("\n");
    }
    printer.finished.push(printer.printer.into_parts());
    let external = if is_file { operation.external_resources(ir) } else { &[] };
    Printed(aliases::resolve_with_resources(ir.context(), display, printer.finished, external))
}

#[inline]
fn fits_syntax(operation: Operation, ir: &Arena) -> bool {
    let is_plain = !operation.has_discardable_attributes(ir) && operation.regions(ir).is_empty();
    is_plain || operation.interface(ir).is_none_or(|FitsSyntax(fits)| fits(operation, ir))
}

fn new_printer<'c>(ir: &Arena<'c>, options: DisplayOptions) -> Printer<'c> {
    let mut printer = Printer::new(ir.context(), options);
    printer.defer_distinct_numbers();
    printer
}

/// Writes the custom form of one operation. It derefs to the [`Printer`] of text, types and attributes.
/// No method writes a space before its text unless it says so.
pub struct OperationPrinter<'a, 'c> {
    printer: Printer<'c>,
    ir: &'a Arena<'c>,
    names: &'a Names,
    /// The text of the long names, which threads share until one adds to it.
    spellings: Arc<String>,
    scratch: Scratch,
    options: PrintOptions,
    indent: usize,
    default_dialect: &'static str,
    /// The text before that of `printer`.
    finished: Vec<(Vec<u8>, Vec<Mention>)>,
    /// Whether a large block may be shared among threads.
    may_fork: bool,
    is_forked: bool,
}

/// A little text that is written often.
#[derive(Clone, Copy)]
pub(super) struct Short([u8; Self::CAPACITY], u8);

impl Short {
    pub(super) const CAPACITY: usize = 16;

    pub(super) fn new(text: &str) -> Self {
        Self(std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0)), text.len() as u8)
    }
}

impl<'a, 'c> OperationPrinter<'a, 'c> {
    /// The arena being printed.
    #[inline]
    pub fn ir(&self) -> &'a Arena<'c> {
        self.ir
    }

    /// Starts a new line at the current indentation.
    pub fn newline(&mut self) {
        self.text("\n");
        self.indentation();
    }

    /// Runs `print` with new lines indented one level more.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 2;
        print(self);
        self.indent -= 2;
    }

    /// Writes each item, with `, ` between them.
    #[inline]
    pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    #[inline]
    fn indentation(&mut self) {
        const SPACES: [u8; 16] = [b' '; 16];
        (0..self.indent / SPACES.len()).for_each(|_| self.printer.raw_bytes(&SPACES));
        self.printer.padded(&SPACES, self.indent % SPACES.len());
    }

    #[inline(always)]
    pub(super) fn short(&mut self, text: &Short) {
        self.printer.padded(&text.0, text.1.into());
    }

    /// One operation with its result names and location.
    #[inline]
    fn statement(&mut self, operation: Operation) {
        let location = self.options.debug_info.then(|| operation.location(self.ir));
        if let Some(location) = location {
            self.announce_location(location);
        }
        self.result_names(operation);
        self.operation(operation);
        if let Some(location) = location {
            self.text(" ");
            self.operation_location(location);
        }
    }

    /// As [`Self::operation`], for one that stands inside another's syntax. As in MLIR, its location is not written there,
    /// but still gets an alias.
    pub fn embedded_operation(&mut self, operation: Operation) {
        if self.options.debug_info {
            let location = operation.location(self.ir);
            self.announce_location(location);
        }
        self.operation(operation);
    }

    /// Writes an operation from its name on, without result names or location.
    pub fn operation(&mut self, operation: Operation) {
        if self.names.is_deferred(operation, self.ir) {
            return self.name_and_print(operation);
        }
        if self.options.generic || !fits_syntax(operation, self.ir) {
            return self.generic_form(operation);
        }
        let kind = Compiled::of(operation.definition(self.ir));
        match &kind.form {
            Form::Generic => self.generic_form(operation),
            Form::Declarative(program) => {
                self.custom_name(kind);
                program.print(operation, self);
            }
            Form::Custom(_, print) => {
                self.custom_name(kind);
                print(operation, self);
            }
        }
    }

    /// Naming a function as it is printed spreads that work over the threads, and finds the function in cache.
    #[inline(never)]
    fn name_and_print(&mut self, operation: Operation) {
        let outer_length = self.spellings.len();
        let spellings = Arc::make_mut(&mut self.spellings);
        Namer::new(self.ir, false, self.names, spellings, &mut self.scratch).name_tree(operation, true);
        self.operation(operation);
        Arc::make_mut(&mut self.spellings).truncate(outer_length);
    }

    #[inline(always)]
    fn custom_name(&mut self, kind: &Compiled) {
        let short_name = kind.short_name.filter(|&(dialect, _)| dialect == self.default_dialect);
        self.text(short_name.map_or(kind.definition.name, |(_, rest)| rest));
    }
}

impl<'c> Deref for OperationPrinter<'_, 'c> {
    type Target = Printer<'c>;

    #[inline]
    fn deref(&self) -> &Printer<'c> {
        &self.printer
    }
}

impl DerefMut for OperationPrinter<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}

impl std::fmt::Write for OperationPrinter<'_, '_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.text(text);
        Ok(())
    }
}
