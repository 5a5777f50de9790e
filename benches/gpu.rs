//! Device time and throughput of a 4096³ matrix product, and of the kernels in a directory.
//!
//! `cargo bench --bench gpu -- [DIRECTORY]`. Each kernel is a folder with `program.mlir`, and a `case.json` that gives
//! its `flops` or `bytes` and its tolerances. A kernel's results must be the CPU's. With `--check`, nothing is timed.
//! With `--pytorch`, the `python3` on the path times the same kernels in PyTorch.

use std::{error::Error, fs, process::Command};

use marlstone::{
    codegen::{Parameter, Tensor, cpu, gpu},
    ir::Arena,
    parser,
};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
const MATMUL: &str = "!matrix = tensor<4096x4096xf32>
func.func @main(%a: !matrix, %b: !matrix) -> !matrix {
    %zeros = arith.constant dense<0.0> : !matrix
    %c = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
    return %c : !matrix
}";

fn main() -> Result<()> {
    let is_timed = !std::env::args().any(|argument| argument == "--check");
    let adapter = gpu::adapters().into_iter().next().ok_or("there is no GPU adapter")?;
    println!("{adapter}");
    if adapter.is_software() {
        println!("This adapter runs on the CPU: its times are not GPU figures.");
    }
    let directories: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if directories.is_empty() && !is_timed {
        return Err("--check needs a directory of kernels".into());
    }
    for directory in directories {
        let mut folders = fs::read_dir(&directory)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        if folders.is_empty() {
            return Err(format!("{directory} holds no kernel").into());
        }
        folders.sort();
        for folder in folders {
            let case = serde_json::from_slice(&fs::read(folder.join("case.json"))?)?;
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            measure(&name, &fs::read_to_string(folder.join("program.mlir"))?, &case, is_timed)?;
        }
    }
    if is_timed {
        measure("matmul_4096", MATMUL, &json!({"flops": 2_u64 << 36, "rtol": 1e-4, "atol": 1e-3}), true)?;
    }
    Ok(())
}

fn measure(name: &str, source: &str, case: &Value, is_timed: bool) -> Result<()> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source)?;
    let executable = gpu::compile(module, &ir, &gpu::Options::new())?;
    let (function, mut random) = (executable.function("main")?, fastrand::Rng::with_seed(0));
    let input = |parameter: &Parameter| {
        let shape: Option<Vec<usize>> = parameter.shape().and_then(|sizes| sizes.into_iter().collect());
        let shape = shape.ok_or_else(|| format!("{name} takes {parameter}, whose shape is not static"))?;
        Ok(Tensor::new(&shape, &(0..shape.iter().product()).map(|_| random.f32() - 0.5).collect::<Vec<_>>())?)
    };
    let inputs = function.signature().arguments().iter().map(input).collect::<Result<Vec<_>>>()?;

    let expected = cpu::compile(module, &ir, &cpu::Options::new())?.function("main")?.call(&inputs)?;
    compare(&function.call(&inputs)?, &expected, case).map_err(|difference| format!("{name} {difference}"))?;
    if !is_timed {
        println!("{name:24} agrees with the CPU");
        return Ok(());
    }
    let mut times = (0..RUNS).map(|_| Ok(function.call_timed(&inputs)?.1)).collect::<Result<Vec<_>>>()?;
    times.sort();
    let seconds = times[RUNS / 2].as_secs_f64();
    let rate = |(key, unit): (&str, &str)| Some(format!("{:10.1} {unit}", case[key].as_f64()? / seconds / 1e9));
    let rates: String = [("flops", "GFLOP/s"), ("bytes", "GB/s")].into_iter().filter_map(rate).collect();
    let has_peer = std::env::args().any(|argument| argument == "--pytorch");
    let peer = if has_peer { beside_pytorch(name, &inputs, seconds)? } else { String::new() };
    println!("{name:24} {:10.3} ms {rates}{peer}", seconds * 1e3);
    Ok(())
}

fn compare(results: &[Tensor], expected: &[Tensor], case: &Value) -> Result<()> {
    let [relative, absolute] = ["rtol", "atol"].map(|key| case[key].as_f64().unwrap_or_default() as f32);
    let [shapes, expected_shapes] = [results, expected].map(|it| it.iter().map(Tensor::shape).collect::<Vec<_>>());
    if shapes != expected_shapes {
        return Err(format!("gives the shapes {shapes:?} where the CPU gives {expected_shapes:?}").into());
    }
    if shapes.iter().all(|shape| shape.contains(&0)) {
        return Err("gives no element to compare".into());
    }
    for (result, expected) in results.iter().zip(expected) {
        for (&x, &y) in result.as_slice::<f32>()?.iter().zip(expected.as_slice::<f32>()?) {
            let is_close = x == y || y.is_finite() && (x - y).abs() <= absolute + relative * y.abs();
            if !is_close {
                return Err(format!("gives {x} where the CPU gives {y}").into());
            }
        }
    }
    Ok(())
}

fn beside_pytorch(name: &str, inputs: &[Tensor], seconds: f64) -> Result<String> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/pytorch_kernels.py");
    let shapes = json!(inputs.iter().map(Tensor::shape).collect::<Vec<_>>()).to_string();
    let output = Command::new("python3").args([script, name, &shapes]).output()?;
    if !output.status.success() {
        return Err(format!("PyTorch failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let answer = String::from_utf8(output.stdout)?;
    let Some((time, device)) = answer.trim().split_once(' ') else { return Ok(String::new()) };
    Ok(format!("; {:.0}% of PyTorch's speed on {device}", 100.0 * time.parse::<f64>()? / seconds))
}
