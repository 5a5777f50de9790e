//! Diagnostics as exceptions.

use marlstone::ir::{Diagnostic, DiagnosticKind};
use pyo3::{PyErr, import_exception};

import_exception!(marlstone._errors, Error);
import_exception!(marlstone._errors, UnsupportedError);

pub fn raised(error: Diagnostic) -> PyErr {
    let position = error.position().map(|position| (position.file.clone(), position.line, position.column));
    let notes: Vec<String> = error.notes().iter().map(Diagnostic::to_string).collect();
    let arguments = (error.message().to_owned(), position, notes);
    match error.kind() {
        DiagnosticKind::Unsupported => UnsupportedError::new_err(arguments),
        _ => Error::new_err(arguments),
    }
}
