//! A document's answers, in the protocol's JSON.

use std::ops::Range;

use serde_json::{Value, json};

use super::positions::{Lines, Position};
use crate::{
    editor::{self, CompletionKind, Document, Highlight, OutlineEntry, Problem},
    ir::{Context, Diagnostic, Result, Traits},
};

/// The protocol's nearest name for each highlight. A token's type is sent as a position in this list.
const TOKEN_TYPES: [(Highlight, &str); 9] = [
    (Highlight::Operation, "keyword"),
    (Highlight::Value, "variable"),
    (Highlight::Block, "enumMember"),
    (Highlight::Symbol, "function"),
    (Highlight::Type, "type"),
    (Highlight::Attribute, "macro"),
    (Highlight::Number, "number"),
    (Highlight::String, "string"),
    (Highlight::Comment, "comment"),
];

pub(super) fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    let legend = json!({ "tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] });
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
        "completionProvider": { "triggerCharacters": ["%", "^", "@", "#", "!", "."] },
        "documentSymbolProvider": true,
        "semanticTokensProvider": { "legend": legend, "full": true, "range": true },
    })
}

pub(super) fn for_method(method: &str) -> Option<fn(&Answerer, &Value) -> Result<Value>> {
    Some(match method.strip_prefix("textDocument/")? {
        "hover" => |answerer, params| answerer.hover(params),
        "definition" => |answerer, params| answerer.definition(params),
        "references" => |answerer, params| answerer.references(params),
        "rename" => |answerer, params| answerer.rename(params),
        "completion" => |answerer, params| answerer.completion(params),
        "documentSymbol" => |answerer, _| Ok(answerer.outline(&answerer.document.outline())),
        "semanticTokens/full" | "semanticTokens/range" => |answerer, params| Ok(answerer.semantic_tokens(params)),
        _ => return None,
    })
}

pub(super) struct Answerer<'a> {
    context: &'a Context,
    document: &'a Document<'a>,
    uri: &'a str,
    lines: Lines<'a>,
}

impl<'a> Answerer<'a> {
    pub(super) fn new(context: &'a Context, document: &'a Document, uri: &'a str) -> Self {
        Self { context, document, uri, lines: Lines::new(document.text()) }
    }

    fn offset(&self, params: &Value) -> Result<usize> {
        self.lines.offset(&params["position"]).ok_or_else(|| Diagnostic::error("the request has no position"))
    }

    fn location(&self, range: &Range<usize>) -> Value {
        json!({ "uri": self.uri, "range": self.lines.range(range) })
    }

    pub(super) fn diagnostics(&self) -> Value {
        const ERROR: u8 = 1;
        let related = |note: &Problem| json!({ "location": self.location(&note.range), "message": note.message });
        let diagnostic = |problem: &Problem| {
            let origin = problem.origin.as_ref().map(|origin| format!(" (from {origin})")).unwrap_or_default();
            json!({
                "range": self.lines.range(&problem.range),
                "severity": ERROR,
                "source": "marlstone",
                "message": format!("{}{origin}", problem.message),
                "relatedInformation": Value::from_iter(problem.notes.iter().map(related)),
            })
        };
        self.document.problems().iter().map(diagnostic).collect()
    }

    fn hover(&self, params: &Value) -> Result<Value> {
        let Some(hover) = self.document.hover(self.offset(params)?) else { return Ok(Value::Null) };
        // The code is one line that starts with no backtick, so it cannot close its fence.
        let documentation = hover.documentation.replace("\n  ", "\n- ");
        let markdown = format!("```mlir\n{}\n```\n{documentation}", hover.code.replace(['\n', '\r'], " "));
        Ok(json!({ "contents": { "kind": "markdown", "value": markdown }, "range": self.lines.range(&hover.range) }))
    }

    fn definition(&self, params: &Value) -> Result<Value> {
        Ok(self.document.definition(self.offset(params)?).map_or(Value::Null, |range| self.location(&range)))
    }

    fn references(&self, params: &Value) -> Result<Value> {
        let offset = self.offset(params)?;
        let left_out = self.document.definition(offset).filter(|_| params["context"]["includeDeclaration"] == false);
        let mentions = self.document.references(offset).into_iter().filter(|range| Some(range) != left_out.as_ref());
        Ok(mentions.map(|range| self.location(&range)).collect())
    }

    fn rename(&self, params: &Value) -> Result<Value> {
        let edits = self.document.rename(self.offset(params)?, params["newName"].as_str().unwrap_or_default())?;
        let edits = edits.iter().map(|edit| json!({ "range": self.lines.range(&edit.range), "newText": edit.text }));
        Ok(json!({ "changes": { self.uri: Value::from_iter(edits) } }))
    }

    fn completion(&self, params: &Value) -> Result<Value> {
        let completions = self.document.completions(self.offset(params)?);
        let range = self.lines.range(&completions.range);
        let items = completions.items.iter().enumerate().map(|(rank, item)| {
            // The protocol's Keyword, Variable, EnumMember, Function, Struct and Constant.
            let kind = match item.kind {
                CompletionKind::Operation => 14,
                CompletionKind::Value => 6,
                CompletionKind::Block => 20,
                CompletionKind::Symbol => 3,
                CompletionKind::Type => 22,
                CompletionKind::Attribute => 21,
            };
            json!({
                "label": item.label,
                "kind": kind,
                "detail": item.detail,
                "sortText": format!("{rank:04}"),
                "textEdit": { "range": range, "newText": item.label },
            })
        });
        Ok(json!({ "isIncomplete": completions.is_incomplete, "items": Value::from_iter(items) }))
    }

    fn outline(&self, entries: &[OutlineEntry]) -> Value {
        const MODULE: u8 = 2;
        const FUNCTION: u8 = 12;
        const VARIABLE: u8 = 13;
        let symbol = |entry: &OutlineEntry| {
            let kind = match entry.kind {
                Some(kind) if kind.traits.contains(Traits::SymbolTable) => MODULE,
                Some(kind) if !kind.traits.contains(Traits::IsolatedFromAbove) => VARIABLE,
                _ => FUNCTION,
            };
            json!({
                "name": entry.label,
                "detail": entry.kind.map_or("", |kind| kind.name),
                "kind": kind,
                "range": self.lines.range(&entry.range),
                "selectionRange": self.lines.range(&entry.name_range),
                "children": self.outline(&entry.children),
            })
        };
        entries.iter().map(symbol).collect()
    }

    /// Five numbers a token. Its line, and on the same line its column, count from those of the token before.
    fn semantic_tokens(&self, params: &Value) -> Value {
        let text = self.document.text();
        let range = self.lines.offsets(&params["range"]).unwrap_or(0..text.len());
        let mut data = Vec::new();
        let mut previous = Position::default();
        for (range, highlight) in editor::highlights(self.context, text, range) {
            let (start, end) = (self.lines.position(range.start), self.lines.position(range.end));
            let column = start.character - if start.line == previous.line { previous.character } else { 0 };
            let token_type = TOKEN_TYPES.iter().position(|(known, _)| *known == highlight).unwrap_or_default();
            let length = end.character.saturating_sub(start.character);
            data.extend([start.line - previous.line, column, length, token_type, 0].map(Value::from));
            previous = start;
        }
        Value::from_iter([("data", Value::Array(data))])
    }
}
