//! Each sample program gives the same results before and after its pipelines, and each pipeline changes it.

use marlstone::{
    codegen::{Tensor, cpu},
    ir::{Arena, Context, Result},
    parser,
};

use crate::sample_programs::SAMPLES;

/// The text after the passes, and the result for each input.
#[expect(unsafe_code, reason = "the llvm dialect is unchecked")]
fn outcome(context: &Context, source: &str, passes: &str) -> Result<(String, Vec<i64>)> {
    let mut ir = Arena::new(context);
    let module = parser::parse_module(&mut ir, source)?;
    module.verify(&ir)?;
    parser::parse_pass_pipeline(context, &format!("builtin.module({passes})"))?.run(module, &mut ir)?;
    module.verify(&ir)?;
    let mut options = cpu::Options::new().entry("main");
    if passes.contains("-to-llvm") {
        // SAFETY: the same program has passed all checks on the same inputs before it was converted.
        options = unsafe { options.unchecked() };
    }
    let executable = cpu::compile(module, &ir, &options)?;
    let mut results = Vec::new();
    for input in [0_i64, 2, 5, 8, 13] {
        let returned = executable.function("main")?.call([&Tensor::scalar(input)])?;
        results.push(returned[0].as_slice::<i64>()?[0]);
    }
    Ok((parser::print(module, &ir).to_string(), results))
}

#[test]
fn passes_change_samples_and_keep_results() {
    let context = marlstone::context();
    for sample in SAMPLES {
        let source = sample.source;
        let run = |passes: &str| {
            outcome(&context, source, passes).unwrap_or_else(|error| panic!("'{passes}': {error}\n{source}"))
        };
        let (before, expected) = run("");
        for &passes in sample.pipelines {
            let (after, actual) = run(passes);
            assert_ne!(after, before, "'{passes}' found nothing to do");
            assert_eq!(actual, expected, "'{passes}':\n{after}");
        }
    }
}
