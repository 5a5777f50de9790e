//! Each math function at each type, outside its domain and at its extremes, against the same function in `f64`.

use marlstone::codegen::{Tensor, bf16, f16, gpu::Options};

use crate::{each_of, floats, run};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: &[(&str, Unary)] = &[
    ("math.absf", f64::abs),
    ("math.acos", f64::acos),
    ("math.acosh", |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
    ("math.asin", f64::asin),
    ("math.asinh", libm::asinh),
    ("math.atan", f64::atan),
    ("math.atanh", libm::atanh),
    ("math.cbrt", f64::cbrt),
    ("math.ceil", f64::ceil),
    ("math.cos", f64::cos),
    ("math.cosh", f64::cosh),
    ("math.erf", libm::erf),
    ("math.erfc", libm::erfc),
    ("math.exp", f64::exp),
    ("math.exp2", f64::exp2),
    ("math.expm1", f64::exp_m1),
    ("math.floor", f64::floor),
    ("math.log", f64::ln),
    ("math.log10", f64::log10),
    ("math.log1p", f64::ln_1p),
    ("math.log2", f64::log2),
    ("math.round", f64::round),
    ("math.roundeven", f64::round_ties_even),
    ("math.rsqrt", |x| x.sqrt().recip()),
    ("math.sin", f64::sin),
    ("math.sinh", f64::sinh),
    ("math.sqrt", f64::sqrt),
    ("math.tan", f64::tan),
    ("math.tanh", f64::tanh),
    ("math.trunc", f64::trunc),
];

const BINARY: &[(&str, Binary)] = &[
    ("math.atan2", f64::atan2),
    ("math.copysign", |x, y| x.copysign(y)),
    ("math.powf", f64::powf),
    ("arith.divf", |x, y| x / y),
    ("arith.remf", |x, y| x % y),
    ("arith.maximumf", |x, y| if x.is_nan() || y.is_nan() { f64::NAN } else { std::cmp::max_by(x, y, f64::total_cmp) }),
    ("arith.minnumf", |x, y| if x.is_nan() || y.is_nan() { x.min(y) } else { std::cmp::min_by(x, y, f64::total_cmp) }),
];

fn exact_results(x: f64, y: f64) -> Vec<f64> {
    let unary = UNARY.iter().map(|(_, function)| function(x));
    unary.chain(BINARY.iter().map(|(_, function)| function(x, y))).collect()
}

struct Format {
    name: &'static str,
    tensor: fn(&[f64]) -> Tensor,
    largest: f64,
    /// Below it, a device may flush an argument or a result to zero.
    least_normal: f64,
    epsilon: f64,
    /// As a fraction of the result.
    tolerance: f64,
}

fn tensor_of<T: marlstone::codegen::Element>(values: &[f64], convert: fn(f64) -> T) -> Tensor {
    Tensor::new(&[values.len()], &values.iter().copied().map(convert).collect::<Vec<_>>()).unwrap()
}

impl Format {
    fn round(&self, values: &[f64]) -> Vec<f64> {
        floats(&(self.tensor)(values)).unwrap()
    }

    /// Each with both signs.
    fn arguments(&self) -> Vec<f64> {
        let overflow = self.largest.ln();
        let mut magnitudes = vec![0.0, 1e-4, 0.3, 0.5, 0.75, 1.0, 1.5, 1.75, 2.0, 2.5, 3.0, 7.0, 9.25, 40.0, 1000.0];
        magnitudes.extend([self.least_normal, self.least_normal.sqrt(), self.epsilon, 1.0 - self.epsilon]);
        magnitudes.extend([1.0 + self.epsilon, 0.5 / self.epsilon + 0.5, 1.0 / self.epsilon + 1.0]);
        magnitudes.extend([overflow - 0.5, overflow + 0.5, overflow + 1.0, self.largest.log2() - 0.5]);
        magnitudes.extend([2.0 * self.largest.sqrt(), self.largest / 3.0, self.largest, f64::INFINITY]);
        magnitudes.push(self.least_normal / 4.0);
        let signed = magnitudes.into_iter().flat_map(|magnitude| [magnitude, -magnitude]);
        self.round(&signed.chain([f64::NAN]).collect::<Vec<_>>())
    }

    fn flush(&self, value: f64) -> f64 {
        if value.abs() < self.least_normal { 0.0_f64.copysign(value) } else { value }
    }

    fn accepts(&self, result: f64, exact: f64) -> bool {
        let rounded = self.round(&[exact])[0];
        if exact.is_nan() || result.is_nan() {
            return exact.is_nan() && result.is_nan();
        }
        // Just below the largest number, an error within the tolerance may overflow.
        let is_close = (result.clamp(-self.largest, self.largest) - exact).abs() <= self.tolerance * exact.abs();
        let is_flushed = exact.abs() < self.least_normal && exact != 0.0 && result.abs() <= self.least_normal;
        result.is_sign_negative() == exact.is_sign_negative()
            && (result == rounded || exact.is_finite() && is_close || is_flushed)
    }

    fn check(&self) {
        let arguments = self.arguments();
        let xs: Vec<f64> = arguments.iter().flat_map(|&x| vec![x; arguments.len()]).collect();
        let ys = arguments.repeat(arguments.len());
        let unary = UNARY.iter().map(|(name, _)| format!("{name} %x"));
        let operations: Vec<String> = unary.chain(BINARY.iter().map(|(name, _)| format!("{name} %x, %y"))).collect();
        let source = each_of(&format!("tensor<{}x{}>", xs.len(), self.name), &operations);
        let Some(results) = run(&source, &[(self.tensor)(&xs), (self.tensor)(&ys)], &Options::new()) else { return };
        let results: Vec<Vec<f64>> = results.unwrap().iter().map(|result| floats(result).unwrap()).collect();
        assert_eq!(results.len(), operations.len());

        let mut faults = Vec::new();
        for (position, (&x, &y)) in xs.iter().zip(&ys).enumerate() {
            let readings = [x, self.flush(x)].map(|x| [y, self.flush(y)].map(|y| exact_results(x, y))).concat();
            for (index, operation) in operations.iter().enumerate() {
                let result = results[index][position];
                if !readings.iter().any(|exact| self.accepts(result, exact[index])) {
                    let call = operation.replace("%x", &format!("{x:e}")).replace("%y", &format!("{y:e}"));
                    faults.push(format!("{call} is {result:e} instead of {:e}", readings[0][index]));
                }
            }
        }
        faults.sort();
        faults.dedup();
        assert!(faults.is_empty(), "at {}:\n{}", self.name, faults.join("\n"));
    }
}

#[test]
fn at_f16() {
    let epsilon = f16::EPSILON.into();
    let tensor = |values: &[f64]| tensor_of(values, f16::from_f64);
    let least_normal = f16::MIN_POSITIVE.into();
    Format { name: "f16", tensor, largest: f16::MAX.into(), least_normal, epsilon, tolerance: epsilon }.check();
}

#[test]
fn at_bf16() {
    let epsilon = bf16::EPSILON.into();
    let tensor = |values: &[f64]| tensor_of(values, bf16::from_f64);
    let least_normal = bf16::MIN_POSITIVE.into();
    Format { name: "bf16", tensor, largest: bf16::MAX.into(), least_normal, epsilon, tolerance: epsilon }.check();
}

#[test]
fn at_f32() {
    let epsilon = f32::EPSILON.into();
    let tensor = |values: &[f64]| tensor_of(values, |value| value as f32);
    let least_normal = f32::MIN_POSITIVE.into();
    Format { name: "f32", tensor, largest: f32::MAX.into(), least_normal, epsilon, tolerance: 2e-5 }.check();
}

#[test]
fn at_f64() {
    let tensor = |values: &[f64]| tensor_of(values, |value| value);
    let least_normal = f64::MIN_POSITIVE;
    Format { name: "f64", tensor, largest: f64::MAX, least_normal, epsilon: f64::EPSILON, tolerance: 1e-12 }.check();
}

#[test]
fn whole_powers() {
    let source = "func.func @main(%x: tensor<8xT>, %n: tensor<8xi32>) -> tensor<8xT> {
        %r = math.fpowi %x, %n : tensor<8xT>, tensor<8xi32>
        return %r : tensor<8xT>
    }";
    for ty in ["f16", "bf16", "f32", "f64"] {
        let inputs = [
            &format!("8x{ty}=nan,-0.0,-inf,-1,-1,-2,0.5,-2"),
            "8xi32=0,-3,-1,2147483647,-2147483648,2147483647,2147483647,-3",
        ];
        crate::assert_gives(&source.replace('T', ty), &inputs, &[&format!("8x{ty}=1,-inf,-0.0,-1,1,-inf,0,-0.125")]);
    }
}
