//! Errors and warnings, as a context's handlers receive them.

use std::{cell::RefCell, marker::PhantomData, rc::Rc};

use marlstone::ir::{self, Severity};

use crate::{Context, Error, error::OrOutOfBounds, ir::Location, raw::MlirDiagnosticHandlerID, store::Store};

/// A message about the IR. It displays without its location.
#[derive(Debug)]
pub struct Diagnostic<'c> {
    store: &'static Store,
    native: ir::Diagnostic,
    context: PhantomData<&'c Context>,
}

impl<'c> Diagnostic<'c> {
    fn new(store: &'static Store, native: &ir::Diagnostic) -> Self {
        Self { store, native: native.clone(), context: PhantomData }
    }

    /// The file, line and column that it is about, or else the unknown location.
    pub fn location(&self) -> Location<'c> {
        let context = self.store.owner();
        match self.native.position() {
            Some(at) => Location::new(context, &at.file, at.line as usize, at.column as usize),
            None => Location::unknown(context),
        }
    }

    /// How serious it is.
    pub fn severity(&self) -> DiagnosticSeverity {
        match self.native.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Remark => DiagnosticSeverity::Remark,
            Severity::Note => DiagnosticSeverity::Note,
        }
    }

    /// How many notes it has.
    pub fn note_count(&self) -> usize {
        self.native.notes().len()
    }

    /// One of its notes.
    pub fn note(&self, index: usize) -> Result<Self, Error> {
        let note = self.native.notes().get(index);
        note.map(|note| Self::new(self.store, note)).or_out_of_bounds("diagnostic note", index, self)
    }
}

display!(Diagnostic<'_> => |this| this.native.message());

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticSeverity {
    /// The work failed.
    Error,
    /// More about another diagnostic.
    Note,
    /// Information about the work.
    Remark,
    /// The work went on, but probably not as meant.
    Warning,
}

impl TryFrom<u32> for DiagnosticSeverity {
    type Error = Error;

    /// Reads the numbering of MLIR's C API.
    fn try_from(number: u32) -> Result<Self, Error> {
        let severity = [Self::Error, Self::Warning, Self::Note, Self::Remark].get(number as usize).copied();
        severity.ok_or(Error::UnknownDiagnosticSeverity(number))
    }
}

/// Names a handler, to detach it.
#[derive(Clone, Copy, Debug)]
pub struct DiagnosticHandlerId(MlirDiagnosticHandlerID);

impl DiagnosticHandlerId {
    raw_methods!(MlirDiagnosticHandlerID: to_raw);

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// Any number is safe. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub const unsafe fn from_raw(raw: MlirDiagnosticHandlerID) -> Self {
        Self(raw)
    }
}

type Handler = Rc<RefCell<dyn FnMut(Diagnostic) -> bool>>;

#[derive(Default)]
pub(crate) struct Handlers {
    attached: Vec<(u64, Handler)>,
    last_id: u64,
}

impl Handlers {
    pub(crate) fn attach(&mut self, handler: impl FnMut(Diagnostic) -> bool + 'static) -> DiagnosticHandlerId {
        self.last_id += 1;
        self.attached.push((self.last_id, Rc::new(RefCell::new(handler))));
        DiagnosticHandlerId(self.last_id)
    }

    pub(crate) fn detach(&mut self, id: DiagnosticHandlerId) -> Option<Handler> {
        let index = self.attached.iter().position(|(known, _)| *known == id.0)?;
        Some(self.attached.remove(index).1)
    }
}

impl Store {
    /// The value, or `None` after telling the handlers why there is none.
    pub(crate) fn report<T>(&'static self, result: ir::Result<T>) -> Option<T> {
        result.inspect_err(|diagnostic| self.emit(diagnostic)).ok()
    }

    pub(crate) fn emit(&'static self, native: &ir::Diagnostic) {
        let handlers = if self.is_available() { self.settings().handlers.attached.clone() } else { Vec::new() };
        // A handler that causes a diagnostic itself is not asked about it.
        let takes = |handler: &Handler| handler.try_borrow_mut().is_ok_and(|mut it| it(Diagnostic::new(self, native)));
        if handlers.iter().rev().any(|(_, handler)| takes(handler)) {
            return;
        }
        match native.position() {
            Some(at) => {
                eprintln!("loc({:?}:{}:{}): {}: {}", at.file, at.line, at.column, native.severity(), native.message())
            }
            None => eprintln!("{}: {}", native.severity(), native.message()),
        }
    }
}
