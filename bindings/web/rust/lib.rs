//! The WebAssembly half of the npm package. `src/` wraps these exports in the API that users see.
//!
//! Records cross as JSON, and a failure is thrown as the JSON of its diagnostics.

mod diagnostics;
mod gpu;

use std::time::Duration;

use diagnostics::Thrown;
use marlstone::{
    codegen::{ElementType, wasm},
    dialects::func::FuncOperation,
    ir::{self, Arena, Type, builtin::ModuleOperation},
    opt,
    parser::{self, Source},
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// What locations call the text, as `marlstone opt` does when it reads no file.
const SOURCE_NAME: &str = "<stdin>";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(raw_module = "../src/panic.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// A panic ends in a trap, which has no words of its own.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// What `marlstone opt` gave.
#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    /// What it would print.
    pub output: String,
    /// The JSON of its diagnostics, log and steps.
    pub report: String,
}

/// Runs `marlstone opt`. Only wrong flags throw.
#[wasm_bindgen]
pub fn opt(source: &str, flags: Vec<String>, records_steps: bool) -> Result<Outcome, Thrown> {
    let context = marlstone::context();
    let mut options = opt::Options::from_flags(&context, flags)?;
    options.records_steps = records_steps;
    options.clock = Some(|| Duration::from_secs_f64(now() / 1000.0));
    let outcome = opt::run(&context, Source::file(SOURCE_NAME, source), &options);
    let steps = outcome.steps.iter().map(|it| json!({ "pass": it.pass, "before": it.before, "after": it.after }));
    let report = json!({
        "diagnostics": diagnostics::describe(&outcome.diagnostics),
        "log": outcome.log,
        "steps": Value::from_iter(steps),
    });
    Ok(Outcome { output: String::from_utf8_lossy(&outcome.output.concat()).into_owned(), report: report.to_string() })
}

/// The name and summary of each pass.
#[wasm_bindgen]
pub fn passes() -> String {
    let context = marlstone::context();
    Value::from_iter(context.passes().map(|pass| json!({ "name": pass.name(), "summary": pass.summary() }))).to_string()
}

/// What each function with a body takes and returns, but for those of a `gpu.module`.
#[wasm_bindgen]
pub fn signatures(source: &str) -> Result<String, Thrown> {
    let parameter = |ty: Type| {
        let sizes = ty.shape().map(|shape| shape.iter().map(|&size| u64::try_from(size).ok()).collect::<Vec<_>>());
        json!({
            "text": ty.to_string(),
            "type": ElementType::of(ty.element_type_or_self()).map(ElementType::name),
            "shape": if ty.is_shaped() { sizes } else { Some(Vec::new()) },
        })
    };
    with_module(source, |module, ir| {
        module.verify(ir)?;
        let is_entry = |function: &FuncOperation| {
            !function.body(ir).is_empty(ir)
                && function.parent_operation(ir).is_some_and(|it| it.is::<ModuleOperation>(ir))
        };
        let describe = |function: FuncOperation| {
            let ty = function.function_type(ir);
            json!({
                "name": function.sym_name(ir),
                "arguments": Value::from_iter(ty.inputs().iter().map(parameter)),
                "results": Value::from_iter(ty.results().iter().map(parameter)),
            })
        };
        Ok(Value::from_iter(module.walk(ir).filter_map(|it| it.cast(ir)).filter(is_entry).map(describe)).to_string())
    })
}

/// The bytes of a WebAssembly module.
#[wasm_bindgen(js_name = emitWasm)]
pub fn emit_wasm(source: &str, entries: Vec<String>) -> Result<Vec<u8>, Thrown> {
    with_module(source, |module, ir| wasm::compile(module, ir, &wasm_options(entries)))
}

/// The module after lowering for WebAssembly.
#[wasm_bindgen(js_name = emitMlir)]
pub fn emit_mlir(source: &str, entries: Vec<String>, each_step: bool) -> Result<String, Thrown> {
    with_module(source, |module, ir| wasm::emit_mlir(module, ir, &wasm_options(entries), each_step))
}

fn wasm_options(entries: Vec<String>) -> wasm::Options {
    entries.into_iter().fold(wasm::Options::new(), wasm::Options::entry)
}

fn with_module<T>(source: &str, work: impl FnOnce(ModuleOperation, &Arena) -> ir::Result<T>) -> Result<T, Thrown> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, Source::file(SOURCE_NAME, source))?;
    Ok(work(module, &ir)?)
}
