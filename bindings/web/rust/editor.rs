//! What the playground's editor asks about a text. It is no part of the package's API. Offsets count bytes.

use marlstone::{
    editor::{self, Document, OutlineEntry},
    parser::{self, Token},
};
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

use crate::context_with;

/// Definitions with an error are left out, so that the other dialects are still described.
fn with_document(text: String, irdl: Option<Vec<u8>>, ask: impl FnOnce(&Document) -> Value) -> String {
    let context = context_with(irdl).unwrap_or_else(|_| marlstone::context());
    ask(&Document::new(&context, text)).to_string()
}

/// A description of the name or operation at an offset, or `null`.
#[wasm_bindgen]
pub fn hover(text: String, irdl: Option<Vec<u8>>, offset: usize) -> String {
    with_document(text, irdl, |document| {
        document.hover(offset).map_or(Value::Null, |hover| {
            json!({
                "from": hover.range.start,
                "to": hover.range.end,
                "code": hover.code,
                "documentation": hover.documentation,
            })
        })
    })
}

/// What could finish the word that ends at an offset.
#[wasm_bindgen]
pub fn completions(text: String, irdl: Option<Vec<u8>>, offset: usize) -> String {
    with_document(text, irdl, |document| {
        let completions = document.completions(offset);
        let items = completions.items.iter().map(|item| json!({ "label": item.label, "detail": item.detail }));
        json!({ "from": completions.range.start, "items": Value::from_iter(items) })
    })
}

/// The start and end of what a diagnostic at a byte of a line is about.
#[wasm_bindgen]
pub fn extent(line: &str, offset: usize) -> Vec<usize> {
    let range = editor::extent(line, offset);
    vec![range.start, range.end]
}

/// For each function, a list that starts with the names of its arguments.
#[wasm_bindgen(js_name = argumentNames)]
pub fn argument_names(text: String) -> String {
    with_document(text, None, |document| {
        let mut names = Map::new();
        collect_argument_names(&document.outline(), document.text(), &mut names);
        names.into()
    })
}

fn collect_argument_names(entries: &[OutlineEntry], text: &str, names: &mut Map<String, Value>) {
    for entry in entries {
        if entry.kind.is_some_and(|kind| kind.name == "func.func") {
            let name = parser::symbol_name_in(&text[entry.name_range.clone()]);
            let arguments = leading_typed_values(&text[entry.range.clone()]);
            names.entry(String::from_utf8_lossy(&name)).or_insert(arguments);
        }
        collect_argument_names(&entry.children, text, names);
    }
}

/// A function has neither operands nor results, so in both of its forms the first values are its arguments.
fn leading_typed_values(function: &str) -> Value {
    let values = parser::tokens(function).filter(|(token, _)| *token == Token::ValueIdentifier);
    let typed = values.take_while(|(_, range)| function[range.end..].trim_start().starts_with(':'));
    typed.map(|(_, range)| &function[range]).collect()
}
