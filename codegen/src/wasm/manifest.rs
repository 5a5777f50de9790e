//! The custom section that tells a host how to call the module, and what its checks and hooks mean.

use marlstone_ir::{DYNAMIC, SourcePosition};
use serde_json::{Value, json};

use crate::{
    Parameter,
    signature::{Form, Signature},
    translate::{
        Translated,
        imports::{Check, Hook, HookKind, IntegerStyle},
    },
};

pub(super) const SECTION: &str = "marlstone";

/// What a host must know of a module with threads.
pub(super) struct Shared {
    pub(super) threads: u32,
    /// The least size of its memory.
    pub(super) pages: u64,
}

/// The version is that of the whole interface: the exports, the imports, the layout of values and this section. A module
/// has the oldest that describes it.
pub(super) fn manifest<'s>(
    entries: impl Iterator<Item = &'s Signature>,
    translated: &Translated,
    shared: Option<Shared>,
) -> String {
    let mut manifest = json!({
        "version": if shared.is_some() { 2 } else { 1 },
        "functions": Value::from_iter(entries.map(function)),
        "checks": Value::from_iter(translated.checks.iter().map(check)),
        "hooks": Value::from_iter(translated.hooks.iter().map(hook)),
    });
    if let Some(Shared { threads, pages }) = shared {
        manifest["threads"] = json!(threads);
        manifest["pages"] = json!(pages);
    }
    manifest.to_string()
}

fn function(signature: &Signature) -> Value {
    json!({
        "name": signature.name,
        "position": position(&signature.position),
        "arguments": parameters(&signature.arguments),
        "results": parameters(&signature.results),
        "writes": signature.is_written,
    })
}

fn check(check: &Check) -> Value {
    let message = format!("'{}' {}", check.operation, check.reason);
    json!({ "message": message, "hasNumbers": check.has_numbers, "position": position(&check.position) })
}

fn hook(hook: &Hook) -> Value {
    let mut described = match &hook.kind {
        HookKind::Print(style, ending) => {
            let integers = match style {
                IntegerStyle::AsStored => json!("stored"),
                IntegerStyle::Unsigned => json!("unsigned"),
                IntegerStyle::Signed(width) => json!(width),
            };
            json!({ "kind": "print", "integers": integers, "ending": String::from_utf8_lossy(ending) })
        }
        HookKind::PrintMemRef => json!({ "kind": "printMemref" }),
        HookKind::Clock => json!({ "kind": "clock" }),
        HookKind::Host(name, _) => json!({ "kind": "function", "name": name }),
    };
    described["arguments"] = parameters(&hook.arguments);
    described["results"] = parameters(&hook.results);
    described["position"] = position(&hook.position);
    described
}

fn parameters(parameters: &[Parameter]) -> Value {
    let fixed = |&word: &i64| (word != DYNAMIC).then_some(word);
    let describe = |parameter: &Parameter| {
        let mut described =
            json!({ "text": parameter.text, "type": parameter.element.name(), "shape": parameter.shape() });
        described["form"] = json!(match &parameter.form {
            Form::Numbers => "numbers",
            Form::Unranked => "unranked",
            Form::Ranked { offset, strides } => {
                described["offset"] = json!(fixed(offset));
                described["strides"] = strides.iter().map(fixed).collect();
                "ranked"
            }
        });
        if let Some(width) = parameter.odd_width {
            described["width"] = json!(width);
        }
        described
    };
    parameters.iter().map(describe).collect()
}

fn position(position: &Option<SourcePosition>) -> Value {
    json!(position.as_ref().map(|it| json!({ "file": it.file, "line": it.line, "column": it.column })))
}
