//! Runs one piece of ordinary Burn code twice, on burn-flex and into a graph, and compares the outputs.

use std::{
    io::Write,
    process::{Command, Stdio},
    sync::LazyLock,
};

use burn_capture::CaptureBackend;
use burn_tensor::{BackendPrimitive, Bool, DType, Device, Float, Int, Tensor, TensorData, kind::Basic};
use marlstone_burn::{Graph, Options, Recorder, Target, marlstone::codegen::gpu};

pub type Case = fn(&mut Run);
type Handle = <Float as BackendPrimitive<CaptureBackend>>::Primitive;

/// Makes a test of each case, and lists them for the check of coverage.
macro_rules! cases {
    ($($name:ident),* $(,)?) => {
        pub const CASES: &[crate::harness::Case] = &[$($name),*];

        mod agrees {
            $(#[test]
            fn $name() {
                crate::harness::check(super::$name);
            })*
        }
    };
}
pub(crate) use cases;

/// burn-flex, with the capture device's default integers.
pub fn flex() -> Device {
    static DEVICE: LazyLock<Device> = LazyLock::new(|| {
        let mut device = Device::flex();
        device.configure(burn_tensor::IntDType::I64).unwrap();
        device
    });
    DEVICE.clone()
}

/// Gives both runs the same seeded random inputs.
pub struct Run<'r> {
    recorder: Option<&'r mut Recorder>,
    random: fastrand::Rng,
    pub device: Device,
    inputs: Vec<TensorData>,
    /// With the line that asked for each.
    outputs: Vec<(u32, TensorData)>,
}

impl<'r> Run<'r> {
    fn new(recorder: Option<&'r mut Recorder>) -> Self {
        let device = recorder.as_ref().map_or_else(flex, |recorder| recorder.device().clone());
        Self { recorder, random: fastrand::Rng::with_seed(7), device, inputs: Vec::new(), outputs: Vec::new() }
    }

    pub fn input<const D: usize, K>(&mut self, data: impl Into<TensorData>) -> Tensor<D, K>
    where
        K: Basic + BackendPrimitive<CaptureBackend, Primitive = Handle>,
    {
        let data = data.into();
        self.inputs.push(data.clone());
        match &mut self.recorder {
            Some(recorder) => recorder.input(data),
            None => Tensor::from_data(data.clone(), (&self.device, data.dtype())),
        }
    }

    pub fn draw<T: burn_tensor::Element>(
        &mut self,
        shape: &[usize],
        mut draw: impl FnMut(&mut fastrand::Rng) -> T,
    ) -> TensorData {
        TensorData::new((0..shape.iter().product()).map(|_| draw(&mut self.random)).collect(), shape.to_vec())
    }

    /// Between -2 and 2.
    pub fn floats<const D: usize>(&mut self, shape: [usize; D]) -> Tensor<D> {
        self.floats_of(shape, DType::F32)
    }

    pub fn floats_of<const D: usize>(&mut self, shape: [usize; D], dtype: DType) -> Tensor<D> {
        let data = self.draw(&shape, |random| random.f64() * 4.0 - 2.0);
        self.input(data.convert_dtype(dtype))
    }

    /// With ties, halves, zeros, infinities and NaN.
    pub fn awkward<const D: usize>(&mut self, shape: [usize; D]) -> Tensor<D> {
        const VALUES: [f32; 14] =
            [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -2.5, 3.0, -3.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
        let data = self.draw(&shape, |random| VALUES[random.usize(..VALUES.len())]);
        self.input(data)
    }

    pub fn ints<const D: usize>(&mut self, shape: [usize; D], range: std::ops::Range<i64>) -> Tensor<D, Int> {
        self.ints_of(shape, range, DType::I64)
    }

    pub fn ints_of<const D: usize>(
        &mut self,
        shape: [usize; D],
        range: std::ops::Range<i64>,
        dtype: DType,
    ) -> Tensor<D, Int> {
        let data = self.draw(&shape, |random| random.i64(range.clone()));
        self.input(data.convert_dtype(dtype))
    }

    pub fn bools<const D: usize>(&mut self, shape: [usize; D]) -> Tensor<D, Bool> {
        let data = self.draw(&shape, fastrand::Rng::bool);
        self.input(data)
    }

    #[track_caller]
    pub fn out<const D: usize, K>(&mut self, tensor: Tensor<D, K>)
    where
        K: Basic + BackendPrimitive<CaptureBackend, Primitive = Handle>,
    {
        match &mut self.recorder {
            Some(recorder) => recorder.output(tensor),
            None => self.outputs.push((std::panic::Location::caller().line(), tensor.into_data())),
        }
    }

    #[track_caller]
    pub fn both<const D: usize, K>(&mut self, (values, indices): (Tensor<D, K>, Tensor<D, Int>))
    where
        K: Basic + BackendPrimitive<CaptureBackend, Primitive = Handle>,
    {
        self.out(values);
        self.out(indices);
    }
}

pub fn record(case: impl FnOnce(&mut Run)) -> Graph {
    marlstone_burn::capture(|recorder| case(&mut Run::new(Some(recorder)))).unwrap()
}

pub fn check(case: impl Fn(&mut Run)) {
    check_on(&targets(), &Options::new(), case);
}

pub fn check_on(targets: &[Target], options: &Options, case: impl Fn(&mut Run)) {
    let mut reference = Run::new(None);
    case(&mut reference);
    check_graph(&record(case), targets, options, &reference.inputs, &reference.outputs);
}

pub fn check_graph(
    graph: &Graph,
    targets: &[Target],
    options: &Options,
    inputs: &[TensorData],
    expected: &[(u32, TensorData)],
) {
    assert!(!expected.is_empty());
    check_text(&marlstone_burn::to_mlir(graph, options).unwrap());
    let uses_f64 = inputs.iter().any(|input| input.dtype() == DType::F64);
    let mut faults = Vec::new();
    for target in targets {
        let name = if matches!(target, Target::Cpu(_)) { "CPU" } else { "GPU" };
        let program = match marlstone_burn::compile(graph, target, options) {
            Err(error) if error.to_string().contains("(SHADER_F64)") && uses_f64 => {
                skip("the adapter has no f64");
                continue;
            }
            program => program.unwrap(),
        };
        let outputs = program.run(inputs).unwrap();
        assert_eq!(outputs.len(), expected.len());
        for (index, (actual, (line, expected))) in outputs.iter().zip(expected).enumerate() {
            faults.extend(
                difference(actual, expected).map(|fault| format!("{name}, output {index}, line {line}: {fault}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn difference(actual: &TensorData, expected: &TensorData) -> Option<String> {
    let is_same_type = actual.dtype() == expected.dtype() || actual.dtype().is_bool() && expected.dtype().is_bool();
    if !is_same_type || actual.shape() != expected.shape() {
        return Some(format!(
            "{:?} {}, not {:?} {}",
            actual.dtype(),
            actual.shape(),
            expected.dtype(),
            expected.shape()
        ));
    }
    let tolerance = match actual.dtype() {
        DType::F64 => 1e-11,
        DType::F32 => 5e-5,
        DType::F16 => 8e-3,
        DType::BF16 => 6e-2,
        DType::Bool(_) => 0.0,
        _ if actual.as_bytes() == expected.as_bytes() => return None,
        _ => return Some(format!("{actual}, not {expected}")),
    };
    let agree = |&(x, y): &(f64, f64)| {
        x == y || x.is_nan() && y.is_nan() || y.is_finite() && (x - y).abs() <= tolerance * y.abs().max(1.0)
    };
    let (index, (x, y)) = actual.iter::<f64>().zip(expected.iter::<f64>()).enumerate().find(|it| !agree(&it.1))?;
    Some(format!("element {index} is {x}, not {y}"))
}

/// The text uses only the promised dialects, and mlir-opt reads it if `MLIR_OPT` names one.
fn check_text(text: &str) {
    use marlstone_burn::marlstone::{self, ir::Arena, parser};
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    for operation in parser::parse_module(&mut ir, text).unwrap().walk(&ir).skip(1) {
        let name = operation.name(&ir);
        assert!(["func.", "linalg.", "tensor.", "arith.", "math."].iter().any(|it| name.starts_with(it)), "{name}");
    }
    let Ok(oracle) = std::env::var("MLIR_OPT") else { return };
    let mut child = Command::new(oracle).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success(), "mlir-opt refuses the module");
}

fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI must run everything, but {reason}");
    // The test harness would swallow `eprintln!`.
    let test = std::thread::current();
    writeln!(std::io::stderr().lock(), "SKIPPED running {} on a GPU: {reason}", test.name().unwrap()).unwrap();
}

pub fn has_adapter() -> bool {
    static HAS_ADAPTER: LazyLock<bool> = LazyLock::new(|| gpu::adapters().first().is_some_and(gpu::Adapter::is_usable));
    if !*HAS_ADAPTER {
        skip("there is no usable adapter");
    }
    *HAS_ADAPTER
}

pub fn targets() -> Vec<Target> {
    [Target::cpu()].into_iter().chain(has_adapter().then(Target::gpu)).collect()
}
