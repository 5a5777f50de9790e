//! What `marlstone compile` shows of the way to a GPU.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use marlstone::{ir::Arena, parser};

const COMMAND: &str = env!("CARGO_BIN_EXE_marlstone");

/// It has something for each mapping.
const PROGRAM: &str = "func.func @main(%a: tensor<?x64xf32>, %b: tensor<64x512xf32>, %c: tensor<?x512xf32>, %i: index)
    -> (tensor<?x512xf32>, tensor<512x64xf32>, tensor<64x512xf32>, f32) {
    %product = linalg.matmul ins(%a, %b : tensor<?x64xf32>, tensor<64x512xf32>) outs(%c : tensor<?x512xf32>) -> tensor<?x512xf32>
    %empty = tensor.empty() : tensor<512x64xf32>
    %turned = linalg.transpose ins(%b : tensor<64x512xf32>) outs(%empty : tensor<512x64xf32>) permutation = [1, 0]
    %doubled = arith.addf %b, %b : tensor<64x512xf32>
    %zeros = arith.constant dense<0.0> : tensor<64xf32>
    %sums = linalg.reduce { arith.addf } ins(%b : tensor<64x512xf32>) outs(%zeros : tensor<64xf32>) dimensions = [1]
    %sum = tensor.extract %sums[%i] : tensor<64xf32>
    return %product, %turned, %doubled, %sum : tensor<?x512xf32>, tensor<512x64xf32>, tensor<64x512xf32>, f32
}";

fn output_for(command: &mut Command, input: &str) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn printed(arguments: &[&str], input: &str) -> String {
    let output = output_for(Command::new(COMMAND).args(arguments), input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_step_is_a_pass_whose_result_reads_back() {
    let passes = printed(&["opt", "--list-passes"], "");
    let text = printed(&["compile", "-", "--emit", "mlir", "--target", "gpu", "--each-step"], PROGRAM);
    let steps: Vec<_> = text.split("// ----- after ").skip(1).map(|step| step.split_once('\n').unwrap()).collect();
    let context = marlstone::context();
    for (name, module) in &steps {
        assert!(passes.split_whitespace().any(|flag| flag.strip_prefix("--") == Some(name)), "{name}");
        let mut ir = Arena::new(&context);
        parser::parse_module(&mut ir, module).unwrap().verify(&ir).unwrap();
    }
    let (_, last) = steps.last().unwrap();
    for kernel in ["contract", "reduce", "transpose", "map", "serial"] {
        assert!(last.contains(&format!("function(@{kernel})")), "{kernel} in {last}");
    }
    assert!(!last.contains("linalg."), "{last}");
    assert!(printed(&["compile", "-", "--emit", "wgsl", "--each-step"], PROGRAM).starts_with(&text));
}

#[test]
fn the_lowered_module_gives_the_same_results() {
    let lowered = printed(&["compile", "-", "--emit", "mlir", "--target", "gpu"], PROGRAM);
    assert_eq!(crate::shaders(&lowered).len(), crate::shaders(PROGRAM).len());
    let mut inputs = Vec::from([[20, 64], [64, 512], [20, 512]].map(|shape| crate::whole_numbers(&shape)));
    inputs.push("index=5".parse().unwrap());
    let results = |source| crate::run(source, &inputs, &Default::default()).map(Result::unwrap);
    assert_eq!(results(&lowered), results(PROGRAM));
}

#[cfg(target_os = "linux")]
#[test]
fn a_global_that_memory_cannot_hold_is_an_error() {
    let source = "memref.global @large : memref<500000000xf32> = dense<1.0>
    func.func @main() -> memref<500000000xf32> {
        %large = memref.get_global @large : memref<500000000xf32>
        return %large : memref<500000000xf32>
    }";
    let script = r#"ulimit -v 1500000 && exec "$0" compile - --emit wgsl"#;
    let output = output_for(Command::new("sh").args(["-c", script, COMMAND]), source);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains(":1:1: error: "), "{message}");
}
