//! Every math function outside its domain and at its extremes, at each type: on the CPU, in WebAssembly, and folded.

use marlstone::{
    codegen::{ElementType, Tensor, bf16, f16},
    ir::{Arena, DenseElementsAttribute, FloatAttribute},
    parser, passes,
};

use super::Twins;

/// Where Rust's own formula would overflow, the function is ln 2|x|.
fn far(x: f64, near: fn(f64) -> f64) -> f64 {
    if x.abs() > 1e9 { (x.abs().ln() + std::f64::consts::LN_2).copysign(x) } else { near(x) }
}

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

/// With the system's C library as the reference, but for the two that Rust does not take from it.
const UNARY: &[(&str, Unary)] = &[
    ("absf", f64::abs),
    ("acos", f64::acos),
    ("acosh", |x| if x < 1.0 { f64::NAN } else { far(x, |x| (x - 1.0 + ((x - 1.0) * (x + 1.0)).sqrt()).ln_1p()) }),
    ("asin", f64::asin),
    ("asinh", |x| far(x, f64::asinh)),
    ("atan", f64::atan),
    ("atanh", |x| ((x.abs().ln_1p() - (-x.abs()).ln_1p()) / 2.0).copysign(x)),
    ("cbrt", f64::cbrt),
    ("ceil", f64::ceil),
    ("cos", f64::cos),
    ("cosh", f64::cosh),
    ("erf", libm::erf),
    ("erfc", libm::erfc),
    ("exp", f64::exp),
    ("exp2", f64::exp2),
    ("expm1", f64::exp_m1),
    ("floor", f64::floor),
    ("log", f64::ln),
    ("log10", f64::log10),
    ("log1p", f64::ln_1p),
    ("log2", f64::log2),
    ("round", f64::round),
    ("roundeven", f64::round_ties_even),
    ("rsqrt", |x| 1.0 / x.sqrt()),
    ("sin", f64::sin),
    ("sinh", f64::sinh),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
    ("tanh", f64::tanh),
    ("trunc", f64::trunc),
];
const BINARY: &[(&str, Binary)] = &[("atan2", f64::atan2), ("powf", f64::powf)];

/// A function's name, its operands and its exact results.
type Case = (&'static str, Vec<Vec<f64>>, Vec<f64>);

#[derive(Clone, Copy)]
struct Format {
    element: ElementType,
    round: Unary,
    epsilon: f64,
    least: f64,
    most: f64,
}

fn formats() -> [Format; 4] {
    let format = |element, round, epsilon, least, most| Format { element, round, epsilon, least, most };
    [
        format(ElementType::F16, |x| f16::from_f64(x).to_f64(), 2_f64.powi(-10), 2_f64.powi(-24), 65504.0),
        format(ElementType::BF16, |x| bf16::from_f64(x).to_f64(), 2_f64.powi(-7), 2_f64.powi(-133), bf16::MAX.to_f64()),
        format(ElementType::F32, |x| (x as f32).into(), f32::EPSILON.into(), 2_f64.powi(-149), f32::MAX.into()),
        format(ElementType::F64, |x| x, f64::EPSILON, f64::from_bits(1), f64::MAX),
    ]
}

impl Format {
    fn samples(self, stride: usize) -> Vec<f64> {
        let edges = [0.0, 1.0, f64::INFINITY, self.least, self.most, 0.5, 3.0, 1.0 - self.epsilon, 1.0 + self.epsilon];
        let others =
            [1e-20, 2.5, 11.0, 88.5, 89.25, 103.0, 127.5, 709.5, 710.25, 745.0, 1023.5, 1074.0, 4000.0, 3e7, 1e30];
        let sizes = edges.into_iter().chain(others.into_iter().step_by(stride)).map(self.round);
        sizes.flat_map(|size| [size, -size]).chain([f64::NAN]).collect()
    }

    fn tensor(self, numbers: &[f64]) -> Tensor {
        let texts: Vec<String> = numbers.iter().map(|number| format!("{number:?}")).collect();
        format!("{}x{}={}", numbers.len(), self.element, texts.join(",")).parse().unwrap()
    }

    fn numbers(self, tensor: &Tensor) -> Vec<f64> {
        let text = tensor.to_string();
        text.split_once('=').unwrap().1.split(',').map(|number| (self.round)(number.parse().unwrap())).collect()
    }

    /// Zeros, infinities and NaN must be exact.
    fn assert_close(self, actual: &[f64], exact: &[f64], operands: &[Vec<f64>], subject: &str) {
        assert_eq!(actual.len(), exact.len(), "{subject}");
        // The error of the inline polynomials shows only in an f32.
        let ulps = if self.element.size() == 2 { 1.0 } else { 6.0 };
        for (position, (&actual, &exact)) in actual.iter().zip(exact).enumerate() {
            let nearest = (self.round)(exact);
            let is_right = if nearest.is_nan() {
                actual.is_nan()
            } else if exact == 0.0 || nearest.is_infinite() {
                actual.to_bits() == nearest.to_bits()
            } else {
                (actual - exact).abs() <= ulps * (self.epsilon * exact.abs()).max(self.least)
            };
            let at: Vec<f64> = operands.iter().map(|operand| operand[position]).collect();
            assert!(is_right, "{subject} on {} at {at:?} is {actual:e}, not {exact:e}", self.element);
        }
    }

    fn cases(self) -> Vec<Case> {
        let mut cases = Vec::new();
        let all = self.samples(1);
        for &(name, exact) in UNARY {
            cases.push((name, vec![all.clone()], all.iter().map(|&x| exact(x)).collect()));
        }
        let some = self.samples(7);
        let (xs, ys): (Vec<f64>, Vec<f64>) = some.iter().flat_map(|&x| some.iter().map(move |&y| (x, y))).unzip();
        for &(name, exact) in BINARY {
            cases.push((name, vec![xs.clone(), ys.clone()], xs.iter().zip(&ys).map(|(&x, &y)| exact(x, y)).collect()));
        }
        cases
    }
}

#[test]
fn on_the_cpu_and_in_webassembly() {
    for format in formats() {
        let cases = format.cases();
        let mut source = String::new();
        for (name, operands, _) in &cases {
            let (parameters, uses) = if operands.len() == 1 { ("%x: T", "%x") } else { ("%x: T, %y: T", "%x, %y") };
            source +=
                &format!("func.func @{name}({parameters}) -> T {{\n%r = math.{name} {uses} : T\nreturn %r : T\n}}\n");
        }
        let mut twins = Twins::new(&source.replace('T', &format!("tensor<?x{}>", format.element)));
        for (name, operands, exact) in &cases {
            let inputs: Vec<Tensor> = operands.iter().map(|operand| format.tensor(operand)).collect();
            let native = twins.native.function(name).unwrap().call(&inputs).unwrap();
            format.assert_close(&format.numbers(&native[0]), exact, operands, &format!("the CPU's {name}"));
            let guest = twins.guest.call(name, &inputs).unwrap();
            format.assert_close(&format.numbers(&guest[0]), exact, operands, &format!("WebAssembly's {name}"));
        }
    }
}

/// A fold may decline, but the most common ones must not.
#[test]
fn when_folded() {
    let context = marlstone::context();
    for format in formats() {
        for (name, operands, exact) in format.cases() {
            let ty = format!("tensor<1x{}>", format.element);
            let mut source = String::new();
            for position in 0..exact.len() {
                source += &format!("func.func @f{position}() -> {ty} {{\n");
                for (index, operand) in operands.iter().enumerate() {
                    let bytes = format.tensor(&operand[position..=position]);
                    let digits: String = bytes.view().bytes().iter().map(|byte| format!("{byte:02X}")).collect();
                    source += &format!("%{index} = arith.constant dense<\"0x{digits}\"> : {ty}\n");
                }
                let uses = ["%0", "%0, %1"][operands.len() - 1];
                source += &format!("%r = math.{name} {uses} : {ty}\nreturn %r : {ty}\n}}\n");
            }
            let mut ir = Arena::new(&context);
            let module = parser::parse_module(&mut ir, source.as_str()).unwrap();
            passes::CANONICALIZE.run(module, &mut ir).unwrap();

            let folded = |function: marlstone::ir::Operation| {
                let result = function.regions(&ir)[0].operations(&ir).next_back()?.operands(&ir)[0];
                let constant = result.defining_operation(&ir)?.attribute(&ir, "value")?;
                Some(
                    constant
                        .cast::<DenseElementsAttribute>()?
                        .splat_value()?
                        .cast::<FloatAttribute>()?
                        .value()
                        .to_f64(),
                )
            };
            let results: Vec<Option<f64>> = module.regions(&ir)[0].operations(&ir).map(folded).collect();
            let must_fold = format.element.size() >= 4 && ["acosh", "exp", "powf"].contains(&name);
            assert!(!must_fold || results.iter().all(Option::is_some), "{name} on {} does not fold", format.element);
            let actual: Vec<f64> = results.iter().zip(&exact).map(|(it, &x)| it.unwrap_or((format.round)(x))).collect();
            format.assert_close(&actual, &exact, &operands, &format!("the folded {name}"));
        }
    }
}
