#[path = "../../tests/wasm/host.rs"]
#[allow(dead_code, reason = "the back end's own tests use the rest")]
mod host;

use marlstone::{
    codegen::{Tensor, cpu, gpu, wasm},
    ir::{Arena, Result, builtin::ModuleOperation, pass::PassObserver},
    lowering::{Pipeline, Stage, Target},
    parser,
};

const VIGNETTE: &str = include_str!("vignette.mlir");

fn with_module<T>(source: &str, work: impl FnOnce(ModuleOperation, &mut Arena) -> Result<T>) -> Result<T> {
    let context = crate::context();
    let mut ir = Arena::new(&context);
    work(parser::parse_module(&mut ir, source)?, &mut ir)
}

fn compile(source: &str) -> Result<Vec<u8>> {
    with_module(source, |module, ir| wasm::compile(module, ir, &wasm::Options::new()))
}

fn inputs() -> [Tensor; 2] {
    ["2x3xf32=0,0.25,0.5,0.75,1,0", "3xf32=1,2,4"].map(|literal| literal.parse().unwrap())
}

/// `1 - pixel * weight + pixel`, flipped.
fn expected() -> Vec<Tensor> {
    vec!["3x2xf32=1,1,0.75,0,-0.5,1".parse().unwrap()]
}

fn after_passes(passes: &str) -> Result<String> {
    with_module(VIGNETTE, |module, ir| {
        parser::parse_pass_pipeline(ir.context(), &format!("builtin.module({passes})"))?.run(module, ir)?;
        module.verify(ir)?;
        Ok(parser::print(module, ir).to_string())
    })
}

struct Unobserved;

impl PassObserver for Unobserved {}

#[test]
fn the_pipeline_makes_one_nest_and_no_copy() -> Result<()> {
    let text = with_module(VIGNETTE, |module, ir| {
        let pipeline = Pipeline::new(&Target::CPU);
        for stage in [Stage::Conversion, Stage::Tensors, Stage::Buffers] {
            pipeline.run_stage(stage, *module, ir, &mut Unobserved)?;
        }
        module.verify(ir)?;
        Ok(parser::print(module, ir).to_string())
    })?;
    let counts =
        ["linalg.generic", "memref.alloc", "memref.transpose", "memref.copy"].map(|it| text.matches(it).count());
    assert_eq!(counts, [1, 1, 1, 0], "{text}");
    Ok(())
}

#[test]
fn its_loop_nest_is_fused_and_bufferized_under_its_own_name() -> Result<()> {
    let lowered = "lower-by-interface,convert-elementwise-to-linalg,trace-tensor-sizes";
    let fused = after_passes(&format!("{lowered},linalg-fuse-producers"))?;
    assert_eq!(["linalg.generic", "image.shade"].map(|name| fused.matches(name).count()), [1, 0], "{fused}");
    let bufferized = after_passes(&format!("{lowered},one-shot-bufferize"))?;
    assert!(bufferized.contains("image.shade") && !bufferized.contains("tensor"), "{bufferized}");
    Ok(())
}

#[test]
fn it_runs_on_the_cpu() -> Result<()> {
    let executable = with_module(VIGNETTE, |module, ir| cpu::compile(module, ir, &cpu::Options::new()))?;
    assert_eq!(executable.function("main")?.call(inputs())?, expected());
    Ok(())
}

#[test]
fn it_runs_as_webassembly() {
    assert_eq!(host::Guest::new(VIGNETTE).call("main", &inputs()), Ok(expected()));
}

#[test]
fn it_runs_on_a_gpu() -> Result<()> {
    with_module(VIGNETTE, |module, ir| gpu::plan(module, ir, &gpu::Options::new()))?;
    if !gpu::adapters().iter().any(gpu::Adapter::is_usable) {
        assert!(std::env::var_os("CI").is_none(), "CI needs an adapter");
        eprintln!("SKIPPED: there is no adapter");
        return Ok(());
    }
    let executable = with_module(VIGNETTE, |module, ir| gpu::compile(module, ir, &gpu::Options::new()))?;
    assert_eq!(executable.function("main")?.call(inputs())?, expected());
    Ok(())
}
