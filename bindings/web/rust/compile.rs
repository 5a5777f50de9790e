//! Functions' types, and the WebAssembly back end.

use marlstone::{
    codegen::{ElementType, wasm},
    dialects::func::FuncOperation,
    ir::{self, Arena, Type, builtin::ModuleOperation},
    parser::{self, Source},
    weights::Weights,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{SOURCE_NAME, diagnostics::Thrown};

/// What each function with a body takes and returns, but for those of a `gpu.module`.
#[wasm_bindgen]
pub fn signatures(source: Vec<u8>) -> Result<String, Thrown> {
    let parameter = |ty: Type| {
        let sizes = ty.shape().map(|shape| shape.iter().map(|&size| u64::try_from(size).ok()).collect::<Vec<_>>());
        json!({
            "text": ty.to_string(),
            "type": ElementType::of(ty.element_type_or_self()).map(ElementType::name),
            "shape": if ty.is_shaped() { sizes } else { Some(Vec::new()) },
        })
    };
    with_module(source, None, |module, ir| {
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

/// The function that `run` calls when it is told none.
#[wasm_bindgen(js_name = defaultEntry)]
pub fn default_entry(source: Vec<u8>) -> Result<String, Thrown> {
    with_module(source, None, marlstone::codegen::default_entry)
}

/// The bytes of a WebAssembly module.
#[wasm_bindgen(js_name = emitWasm)]
pub fn emit_wasm(
    source: Vec<u8>,
    weights: Option<Vec<u8>>,
    entries: Vec<String>,
    has_relaxed_simd: bool,
    threads: u32,
) -> Result<Vec<u8>, Thrown> {
    let options = wasm_options(entries).threads(threads);
    let options = if has_relaxed_simd { options.relaxed_simd() } else { options };
    with_module(source, weights, |module, ir| wasm::compile(module, ir, &options))
}

/// The module after lowering for WebAssembly.
#[wasm_bindgen(js_name = emitMlir)]
pub fn emit_mlir(
    source: Vec<u8>,
    weights: Option<Vec<u8>>,
    entries: Vec<String>,
    each_step: bool,
) -> Result<String, Thrown> {
    with_module(source, weights, |module, ir| wasm::emit_mlir(module, ir, &wasm_options(entries), each_step))
}

fn wasm_options(entries: Vec<String>) -> wasm::Options {
    entries.into_iter().fold(wasm::Options::new(), wasm::Options::entry)
}

pub fn with_module<T>(
    source: Vec<u8>,
    weights: Option<Vec<u8>>,
    work: impl FnOnce(ModuleOperation, &Arena) -> ir::Result<T>,
) -> Result<T, Thrown> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, Source::from_bytes(SOURCE_NAME, &source.into())?)?;
    if let Some(weights) = weights {
        Weights::from_bytes(weights)?.supply(module, &ir)?;
    }
    Ok(work(module, &ir)?)
}
