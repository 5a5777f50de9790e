//! Programs on tensors give what their model gives, whichever passes come first, and free all that they do not return.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use marlstone::{
    codegen::{Tensor, cpu},
    ir::{Arena, Context, Result},
    parser,
};

use crate::{
    tensor_model::{Machine, Matrix, Program},
    tensor_programs::{generate, text},
};

pub const ON_TENSORS: [&str; 9] = [
    "",
    "convert-elementwise-to-linalg,convert-tensor-to-linalg,linalg-generalize-named-ops,linalg-fold-unit-extent-dims,\
     linalg-inline-scalar-operands,linalg-fuse-elementwise-ops,linalg-specialize-generic-ops",
    "fold-tensor-subset-ops,reify-result-shapes,resolve-shaped-type-result-dims,scf-forall-to-for,scf-for-loop-peeling",
    "convert-elementwise-to-linalg,one-shot-bufferize",
    "one-shot-bufferize{allow-return-allocs-from-loops dialect-filter=tensor,scf}",
    "convert-elementwise-to-linalg,eliminate-empty-tensors,empty-tensor-to-alloc-tensor,\
     one-shot-bufferize{allow-return-allocs-from-loops bufferize-function-boundaries},drop-equivalent-buffer-results,\
     buffer-hoisting,buffer-loop-hoisting,promote-buffers-to-stack",
    "remove-dead-values,duplicate-function-elimination,control-flow-sink",
    "canonicalize,cse,loop-invariant-code-motion",
    "convert-elementwise-to-linalg,linalg-generalize-named-ops,linalg-fuse-producers,reuse-spent-operands",
];

/// These leave the calls in, which the back ends would inline.
pub const TO_BUFFERS: [&str; 2] = [
    "convert-elementwise-to-linalg,bufferize-module,lower-affine,buffer-deallocation-pipeline",
    "convert-elementwise-to-linalg,lower-affine,bufferize-module,scf-forall-to-parallel,convert-scf-to-cf,\
     buffer-deallocation-pipeline,buffer-deallocation-pipeline",
];

fn transformed(context: &Context, source: &str, passes: &str) -> Result<String> {
    let mut ir = Arena::new(context);
    let module = parser::parse_module(&mut ir, source)?;
    module.verify(&ir)?;
    parser::parse_pass_pipeline(context, &format!("builtin.module({passes})"))?.run(module, &mut ir)?;
    module.verify(&ir)?;
    Ok(parser::print(module, &ir).to_string())
}

/// Reports each allocation and each free to the host, and spoils what is freed so that a later use shows.
fn with_accounting(source: &str) -> String {
    let mut lines = Vec::new();
    for (number, line) in source.lines().enumerate() {
        if let Some((_, freed)) = line.split_once("memref.dealloc ") {
            lines.push(format!("%spoilt{number} = arith.constant 999 : i32"));
            lines.push(format!("linalg.fill ins(%spoilt{number} : i32) outs({freed})"));
            lines.push("func.call @freed() : () -> ()".to_owned());
        } else if line.contains("memref.alloc(") {
            lines.push("func.call @allocated() : () -> ()".to_owned());
        }
        lines.push(line.to_owned());
        if line.starts_with("module {") {
            lines.push("func.func private @allocated()\nfunc.func private @freed()".to_owned());
        }
    }
    lines.join("\n")
}

/// Gives the number of allocations that each call left behind.
fn check(context: &Context, program: &Program, source: &str, subject: &str) -> Result<Vec<i64>> {
    let live = Arc::new(AtomicI64::new(0));
    let mut options = cpu::Options::new().threads(2);
    for (name, change) in [("allocated", 1), ("freed", -1)] {
        let live = live.clone();
        options = options.host_function(name, move |_| {
            live.fetch_add(change, Ordering::Relaxed);
            Ok(Vec::new())
        });
    }
    let mut ir = Arena::new(context);
    let executable = cpu::compile(parser::parse_module(&mut ir, source)?, &ir, &options)?;
    let matrices: [Matrix; 2] =
        [3, -7].map(|step| std::array::from_fn(|i| std::array::from_fn(|j| step * (5 * i + j) as i32 + 1)));
    let mut machine = Machine::new(program);
    let mut left_behind = Vec::new();
    for flags in [[false, false], [false, true], [true, false], [true, true]] {
        let mut inputs = Vec::from(flags.map(Tensor::scalar));
        for matrix in &matrices {
            inputs.push(Tensor::new(&[4, 4], matrix.as_flattened())?);
        }
        let results = executable.function("main")?.call(&inputs)?;
        for (position, expected) in machine.call(flags, &matrices).iter().enumerate() {
            let actual = results[position].as_slice::<i32>()?;
            assert_eq!(actual, expected.as_flattened(), "{subject}, flags {flags:?}, result {position}:\n{source}");
        }
        assert_eq!(inputs[2].as_slice::<i32>()?, matrices[0].as_flattened(), "{subject} changed its input");
        left_behind.push(live.swap(0, Ordering::Relaxed));
    }
    Ok(left_behind)
}

#[test]
fn passes_keep_results_and_free_all_else() {
    let context = marlstone::context();
    for seed in crate::seeds(0..16) {
        let program = generate(seed);
        let source = text(&program, if seed % 2 == 0 { "4" } else { "?" });
        for passes in ON_TENSORS.into_iter().chain(TO_BUFFERS) {
            let subject = format!("seed {seed}, '{passes}'");
            let after =
                transformed(&context, &source, passes).unwrap_or_else(|error| panic!("{subject}: {error}\n{source}"));
            let after = with_accounting(&after);
            let left_behind = check(&context, &program, &after, &subject)
                .unwrap_or_else(|error| panic!("{subject}: {error}\n{after}"));
            if TO_BUFFERS.contains(&passes) {
                assert_eq!(left_behind, [4; 4], "{subject} must leave just its four results:\n{after}");
            }
        }
    }
}
