//! Programs on scalars give the same results on the JIT before and after each general pass.

use marlstone::{
    codegen::{Tensor, cpu},
    ir::{Arena, Context, Result},
    parser,
};

pub const PIPELINES: [&str; 12] = [
    "canonicalize",
    "canonicalize{top-down=false}",
    "convert-scf-to-cf,canonicalize{region-simplify=aggressive}",
    "cse",
    "inline",
    "sccp",
    "loop-invariant-code-motion",
    "mem2reg",
    "arith-expand",
    "int-range-optimizations,arith-unsigned-when-equivalent",
    "remove-dead-values,control-flow-sink,duplicate-function-elimination,strip-debuginfo",
    "inline,convert-scf-to-cf,mem2reg,sccp,canonicalize,cse,symbol-dce",
];

const INPUTS: [(i64, i64, f64); 6] = [
    (0, 0, 0.0),
    (1, -1, -0.0),
    (i64::MIN, i64::MAX, f64::NAN),
    (-64, 127, f64::NEG_INFINITY),
    (5, 5, 1.5),
    (77, -3, -3e9),
];

/// The bits of every result for each input. All NaNs count as one.
fn results(context: &Context, source: &str, passes: &str) -> Result<Vec<u64>> {
    let mut ir = Arena::new(context);
    let module = parser::parse_module(&mut ir, source)?;
    module.verify(&ir)?;
    parser::parse_pass_pipeline(context, &format!("builtin.module({passes})"))?.run(module, &mut ir)?;
    module.verify(&ir)?;
    let executable = cpu::compile(module, &ir, &cpu::Options::new())?;
    let mut bits = Vec::new();
    for (a, b, x) in INPUTS {
        for result in executable.function("main")?.call([&Tensor::scalar(a), &Tensor::scalar(b), &Tensor::scalar(x)])? {
            bits.push(match result.as_slice::<f64>() {
                Ok(float) => if float[0].is_nan() { f64::NAN } else { float[0] }.to_bits(),
                Err(_) => result.as_slice::<i64>()?[0].cast_unsigned(),
            });
        }
    }
    Ok(bits)
}

#[test]
fn passes_keep_results() {
    let context = marlstone::context();
    for seed in crate::seeds(0..12) {
        let source = crate::scalar_programs::program(seed);
        let run = |passes| {
            results(&context, &source, passes)
                .unwrap_or_else(|error| panic!("seed {seed}, '{passes}': {error}\n{source}"))
        };
        let expected = run("");
        for passes in PIPELINES {
            assert_eq!(run(passes), expected, "seed {seed}, '{passes}':\n{source}");
        }
    }
}
