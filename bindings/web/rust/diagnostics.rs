//! Diagnostics as JSON.

use marlstone::ir::Diagnostic;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

/// An error on its way to JavaScript.
pub struct Thrown(Diagnostic);

impl From<Diagnostic> for Thrown {
    fn from(error: Diagnostic) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        describe(&[thrown.0]).to_string().into()
    }
}

pub fn describe(diagnostics: &[Diagnostic]) -> Value {
    let one = |diagnostic: &Diagnostic| {
        let mut described = json!({
            "severity": diagnostic.severity().to_string(),
            "message": diagnostic.message(),
            "notes": describe(diagnostic.notes()),
        });
        if let Some(position) = diagnostic.position() {
            described["file"] = json!(position.file);
            described["line"] = json!(position.line);
            described["column"] = json!(position.column);
        }
        described
    };
    diagnostics.iter().map(one).collect()
}
