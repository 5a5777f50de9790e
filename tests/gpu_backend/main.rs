//! The GPU back end. naga validates every shader; with an adapter, the results are compared too.

mod command_line;
mod control;
mod devices;
mod floats;
mod kernels;
mod layers;
mod limits;
mod math;
mod nests;
mod numbers;
mod stored;
mod wide_numbers;

use std::{io::Write, sync::LazyLock};

use marlstone::{
    codegen::{ElementType, Tensor, bf16, cpu, f16, gpu},
    ir::{Arena, Result},
    parser,
};

static HAS_ADAPTER: LazyLock<bool> = LazyLock::new(|| gpu::adapters().iter().any(gpu::Adapter::is_usable));

fn plan(source: &str) -> Result<gpu::Plan> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let plan = gpu::plan(parser::parse_module(&mut ir, source)?, &ir, &gpu::Options::new())?;
    for (_, text) in plan.shaders().chain(plan.native_shaders()) {
        let module = naga::front::wgsl::parse_str(&text).unwrap_or_else(|it| panic!("{}", it.emit_to_string(&text)));
        let mut validator =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::all());
        validator.validate(&module).unwrap_or_else(|it| panic!("{}", it.emit_to_string(&text)));
    }
    Ok(plan)
}

/// Validates the shaders and, if there is an adapter, calls `@main`.
fn run(source: &str, inputs: &[Tensor], options: &gpu::Options) -> Option<Result<Vec<Tensor>>> {
    plan(source).unwrap();
    if !*HAS_ADAPTER {
        assert!(std::env::var_os("CI").is_none(), "CI needs a usable GPU adapter");
        // The test harness would swallow `eprintln!`.
        let test = std::thread::current();
        let mut terminal = std::io::stderr().lock();
        writeln!(terminal, "SKIPPED running {}: there is no usable GPU adapter", test.name().unwrap()).unwrap();
        return None;
    }
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source).unwrap();
    Some(gpu::compile(module, &ir, options).and_then(|executable| executable.function("main")?.call(inputs)))
}

fn literals(texts: &[&str]) -> Vec<Tensor> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn assert_gives(source: &str, inputs: &[&str], expected: &[&str]) {
    assert_gives_with(source, inputs, &gpu::Options::new(), expected);
}

fn assert_gives_with(source: &str, inputs: &[&str], options: &gpu::Options, expected: &[&str]) {
    if let Some(results) = run(source, &literals(inputs), options) {
        assert_eq!(results.unwrap(), literals(expected), "{source}");
    }
}

fn assert_fails(source: &str, inputs: &[&str], options: &gpu::Options, message: &str) {
    if let Some(results) = run(source, &literals(inputs), options) {
        let error = results.unwrap_err();
        assert!(error.message().contains(message) && error.position().is_some(), "{error}");
    }
}

/// With a tolerance, floats may differ by that fraction. Without, all bits must agree.
fn assert_matches_cpu(source: &str, inputs: &[Tensor], options: &gpu::Options, tolerance: Option<f64>) {
    let Some(results) = run(source, inputs, options) else { return };
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let executable = cpu::compile(parser::parse_module(&mut ir, source).unwrap(), &ir, &cpu::Options::new()).unwrap();
    let expected = executable.function("main").unwrap().call(inputs).unwrap();
    if let Some(difference) = difference(&results.unwrap(), &expected, tolerance) {
        panic!("{difference}\n{source}");
    }
}

fn difference(results: &[Tensor], expected: &[Tensor], tolerance: Option<f64>) -> Option<String> {
    if results.len() != expected.len() {
        return Some(format!("{} results instead of {}", results.len(), expected.len()));
    }
    let agree = |result: &Tensor, expected: &Tensor| match (floats(result), floats(expected), tolerance) {
        (Some(xs), Some(ys), Some(tolerance)) => {
            let is_close = |(x, y): (f64, f64)| {
                x == y || x.is_nan() && y.is_nan() || y.is_finite() && (x - y).abs() <= tolerance * y.abs()
            };
            result.element_type() == expected.element_type()
                && result.shape() == expected.shape()
                && xs.into_iter().zip(ys).all(is_close)
        }
        _ => result == expected,
    };
    let index = results.iter().zip(expected).position(|(result, expected)| !agree(result, expected))?;
    Some(format!("result {index} is\n{}\ninstead of\n{}", results[index], expected[index]))
}

/// The elements of a tensor of real floats.
fn floats(tensor: &Tensor) -> Option<Vec<f64>> {
    Some(match tensor.element_type() {
        ElementType::F16 => tensor.as_slice::<f16>().unwrap().iter().map(|&it| it.into()).collect(),
        ElementType::BF16 => tensor.as_slice::<bf16>().unwrap().iter().map(|&it| it.into()).collect(),
        ElementType::F32 => tensor.as_slice::<f32>().unwrap().iter().map(|&it| it.into()).collect(),
        ElementType::F64 => tensor.as_slice::<f64>().unwrap().to_vec(),
        _ => return None,
    })
}

#[test]
fn a_tolerance_hides_nothing_but_small_errors() {
    let expected = literals(&["2x2xf32=1,2,3,inf"]);
    let differs = |results: &[&str]| difference(&literals(results), &expected, Some(0.01)).is_some();
    assert!(!differs(&["2x2xf32=1.001,2,3,inf"]));
    for wrong in ["2x2xf32=1.1,2,3,inf", "2x2xf32=1,2,3,1e38", "4xf32=1,2,3,inf", "1x2xf32=1,2", "2x2xf64=1,2,3,inf"] {
        assert!(differs(&[wrong]), "{wrong}");
    }
    assert!(differs(&[]));
    assert!(differs(&["2x2xf32=1,2,3,inf", "f32=0"]));
}

/// A function of `%x` and `%y` with a result for each operation.
fn each_of(ty: &str, operations: &[String]) -> String {
    let lines: String = operations.iter().enumerate().map(|(index, it)| format!("%r{index} = {it} : {ty}\n")).collect();
    let names = (0..operations.len()).map(|index| format!("%r{index}")).collect::<Vec<_>>().join(", ");
    let types = vec![ty; operations.len()].join(", ");
    format!("func.func @main(%x: {ty}, %y: {ty}) -> ({types}) {{\n{lines}return {names} : {types}\n}}")
}

/// The text of each of its shaders, of which it has some.
fn shaders(source: &str) -> Vec<String> {
    let shaders: Vec<String> = plan(source).unwrap().shaders().map(|(_, text)| text).collect();
    assert!(!shaders.is_empty());
    shaders
}

/// Small whole numbers, whose sums are exact in any order.
fn whole_numbers(shape: &[usize]) -> Tensor {
    let mut random = fastrand::Rng::with_seed(shape.iter().sum::<usize>() as u64);
    Tensor::new(shape, &(0..shape.iter().product()).map(|_| f32::from(random.i8(-4..=4))).collect::<Vec<_>>()).unwrap()
}

#[test]
fn calls_share_globals_and_change_their_arguments() {
    let source = "memref.global @total : memref<2xf32> = dense<[1.0, 2.0]>
    func.func @main(%x: memref<2xf32>) {
        %total = memref.get_global @total : memref<2xf32>
        linalg.add ins(%total, %x : memref<2xf32>, memref<2xf32>) outs(%total : memref<2xf32>)
        memref.copy %total, %x : memref<2xf32> to memref<2xf32>
        return
    }";
    let (mut x, options) = ("2xf32=10".parse::<Tensor>().unwrap(), gpu::Options::new());
    let Some(_) = run(source, &literals(&["2xf32=0"]), &options) else { return };
    let device = pollster::block_on(gpu::Device::open(&options)).unwrap();
    let executable = pollster::block_on(gpu::Executable::load(plan(source).unwrap(), &device)).unwrap();
    let function = executable.function("main").unwrap();
    let call = function.call_async([&mut x]);
    std::thread::scope(|scope| scope.spawn(|| pollster::block_on(call)).join().unwrap()).unwrap();
    assert_eq!(x, "2xf32=11,12".parse().unwrap());
    function.call([&mut x]).unwrap();
    assert_eq!(x, "2xf32=22,24".parse().unwrap());
}
