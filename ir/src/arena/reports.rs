//! Warnings and remarks, which a transform leaves in the arena for whoever runs it.

use std::{
    fmt,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{Arena, Operation};
use crate::{Diagnostic, Severity};

#[derive(Default)]
pub(super) struct Reports {
    /// Behind a lock, so that an analysis, which only reads the arena, can report too.
    diagnostics: Mutex<Vec<Diagnostic>>,
    wants_remarks: bool,
    has_missed_symbol: AtomicBool,
}

impl Arena<'_> {
    /// Whether to keep remarks from now on. Off at first. Warnings are always kept.
    pub fn collect_remarks(&mut self, collect: bool) {
        self.reports.wants_remarks = collect;
    }

    /// Whether remarks are kept. Ask before doing work that only a remark needs.
    #[inline]
    pub fn wants_remarks(&self) -> bool {
        self.reports.wants_remarks
    }

    /// Keeps a finished diagnostic, such as one with notes. A remark is kept only if remarks are wanted.
    pub fn report(&self, diagnostic: Diagnostic) {
        if diagnostic.severity() != Severity::Remark || self.wants_remarks() {
            self.reports.diagnostics.lock().unwrap_or_else(PoisonError::into_inner).push(diagnostic);
        }
    }

    /// Removes and gives what was reported, oldest first. A pipeline that runs on functions in parallel reports as if
    /// it had taken them one after another.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.reports.diagnostics.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Notes that a reference led nowhere, and gives `None`.
    #[cold]
    pub(crate) fn miss_symbol(&self) -> Option<Operation> {
        self.reports.has_missed_symbol.store(true, Relaxed);
        None
    }

    /// Whether a reference has led nowhere since this was last asked. A fold may read a constant global, so a function
    /// that was transformed apart from its module must then be transformed in it.
    pub(crate) fn take_missed_symbol(&mut self) -> bool {
        std::mem::take(self.reports.has_missed_symbol.get_mut())
    }
}

impl Operation {
    /// Leaves a warning at its location. The message follows its name.
    #[cold]
    pub fn warn(self, ir: &Arena, message: impl fmt::Display) {
        ir.report(self.blame(ir, Diagnostic::new(Severity::Warning, message)));
    }

    /// Leaves a remark at its location: what was decided, or why not. The message follows its name, and is formatted
    /// only if [remarks are wanted](Arena::collect_remarks).
    #[inline]
    pub fn remark(self, ir: &Arena, message: impl fmt::Display) {
        if ir.wants_remarks() {
            ir.report(self.blame(ir, Diagnostic::new(Severity::Remark, message)));
        }
    }
}
