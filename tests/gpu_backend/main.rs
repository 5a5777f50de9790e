//! The GPU back end. naga validates every shader; with an adapter, the results are compared too.

mod kernels;
mod nests;
mod stored;

use std::{io::Write, sync::LazyLock};

use marlstone::{
    codegen::{ElementType, Tensor, cpu, gpu},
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
    if let Some(results) = run(source, &literals(inputs), &gpu::Options::new()) {
        assert_eq!(results.unwrap(), literals(expected));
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
    let (results, expected) = (results.unwrap(), executable.function("main").unwrap().call(inputs).unwrap());
    let Some(tolerance) = tolerance else { return assert_eq!(results, expected, "{source}") };
    let numbers = |tensor: &Tensor| match tensor.element_type() {
        ElementType::F32 => tensor.as_slice::<f32>().unwrap().iter().map(|&it| it.into()).collect(),
        _ => tensor.as_slice::<f64>().unwrap().to_vec(),
    };
    for (index, (result, expected)) in results.iter().zip(&expected).enumerate() {
        let is_close = |(x, y): (f64, f64)| {
            x == y || x.is_nan() && y.is_nan() || y.is_finite() && (x - y).abs() <= tolerance * y.abs() + 1e-37
        };
        assert!(
            numbers(result).into_iter().zip(numbers(expected)).all(is_close),
            "result {index}:\n{result}\n{expected}\n{source}"
        );
    }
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
