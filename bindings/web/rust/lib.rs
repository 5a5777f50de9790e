//! The WebAssembly half of the npm package. `src/` wraps these exports in the API that users see.
//!
//! Records cross as JSON, and a failure is thrown as the JSON of its diagnostics.

#[cfg(feature = "back-ends")]
mod compile;
mod diagnostics;
#[cfg(feature = "back-ends")]
mod editor;
#[cfg(feature = "back-ends")]
mod gpu;
#[cfg(not(feature = "back-ends"))]
mod text_context;

use std::time::Duration;

use diagnostics::Thrown;
#[cfg(feature = "back-ends")]
use marlstone::context;
use marlstone::{
    dialects::irdl,
    ir::{self, Context},
    opt,
    parser::Source,
};
use serde_json::{Value, json};
#[cfg(not(feature = "back-ends"))]
use text_context::context;
use wasm_bindgen::prelude::*;

/// What locations call the text, as `marlstone opt` does when it reads no file.
const SOURCE_NAME: &str = "<stdin>";
/// What they call the definitions of dialects.
const IRDL_NAME: &str = "<irdl>";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(raw_module = "#panic")]
extern "C" {
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// A panic ends in a trap, which has no words of its own.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// A context that also has the dialects which some text or bytecode defines in IRDL.
fn context_with(definitions: Option<Vec<u8>>) -> ir::Result<Context> {
    let context = context();
    if let Some(definitions) = definitions {
        irdl::load_source(&context, Source::from_bytes(IRDL_NAME, &definitions.into())?)?;
    }
    Ok(context)
}

/// What `marlstone opt` gave.
#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    /// What it would print.
    pub output: Vec<u8>,
    /// The JSON of its diagnostics, log and steps, and of whether the output is bytecode.
    pub report: String,
}

/// Runs `marlstone opt`. Only wrong flags and wrong definitions throw.
#[wasm_bindgen]
pub fn opt(source: Vec<u8>, flags: Vec<String>, irdl: Option<Vec<u8>>, records_steps: bool) -> Result<Outcome, Thrown> {
    let context = context_with(irdl)?;
    let mut options = opt::Options::from_flags(&context, flags)?;
    options.records_steps = records_steps;
    options.clock = Some(|| Duration::from_secs_f64(now() / 1000.0));
    let outcome = opt::run(&context, Source::from_bytes(SOURCE_NAME, &source.into())?, &options);
    let steps = outcome.steps.iter().map(|it| json!({ "pass": it.pass, "before": it.before, "after": it.after }));
    let report = json!({
        "diagnostics": diagnostics::describe(&outcome.diagnostics),
        "log": outcome.log,
        "isBytecode": options.emit_bytecode,
        "steps": Value::from_iter(steps),
    });
    Ok(Outcome { output: outcome.output.concat(), report: report.to_string() })
}

/// The name and summary of each pass.
#[wasm_bindgen]
pub fn passes() -> String {
    let context = context();
    Value::from_iter(context.passes().map(|pass| json!({ "name": pass.name(), "summary": pass.summary() }))).to_string()
}
