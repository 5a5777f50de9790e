//! Complex arithmetic as real arithmetic.

mod functions;
mod real;

use functions::Complex;
use marlstone_arith::{self as arith, FloatPredicate};
use marlstone_complex::{self as complex, ComplexDialectOperation};
use marlstone_ir::{Arena, ComplexType, FloatFormat, Operation, Type, Value};
use real::{Formula, Real};

use crate::{Emitter, build::collect};

/// What the option `complex-range` means.
pub(crate) const RANGE_SUMMARY: &str = "Whether a division avoids overflow (improved), or uses the plain formula";

/// How `complex.div` is computed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Division {
    /// No intermediate result overflows where the quotient does not.
    #[default]
    Scaled,
    /// By the conjugate of the divisor, over its squared magnitude.
    Algebraic,
}

impl Division {
    pub(crate) fn for_range(complex_range: &str) -> Self {
        if complex_range == "improved" { Self::Scaled } else { Self::Algebraic }
    }
}

/// `convert-complex-to-standard`: leaves only `complex.create`, `re`, `im`, `constant` and `bitcast`.
///
/// The formulas avoid needless overflow and cancellation, and are not those of mlir-opt to the operation.
pub(crate) fn convert_complex_to_standard(root: Operation, ir: &mut Arena, division: Division) {
    use ComplexDialectOperation::*;
    let computes = |it: &ComplexDialectOperation| !matches!(it, Create(_) | Re(_) | Im(_) | Constant(_) | Bitcast(_));
    for operation in collect(root, ir, |it| ComplexDialectOperation::of(it, ir).filter(computes)) {
        let generic = Operation::from(operation);
        let operands = generic.operands(ir).to_vec();
        let Some(whole) = operands[0].ty(ir).cast::<ComplexType>() else { continue };
        let part = whole.element_type();
        // The intermediate results of most formulas need more range than a 16-bit float has.
        let is_one_step = matches!(operation, Add(_) | Sub(_) | Neg(_) | Conj(_) | Equal(_) | NotEqual(_));
        let is_widened = !is_one_step && part.bit_width().is_some_and(|width| width < 32);
        let working = if is_widened { Type::float(ir.context(), FloatFormat::F32) } else { part };
        let formula = Formula::new(Emitter::before(ir, generic), working);
        if let Some(result) = (Lowering { formula: &formula, whole, division }).lower(operation, &operands) {
            generic.replace_with(ir, &[result]);
        }
    }
}

struct Lowering<'f, 'a, 'c> {
    formula: &'f Formula<'a, 'c>,
    /// The type of the operands.
    whole: ComplexType<'c>,
    division: Division,
}

impl<'f, 'a, 'c> Lowering<'f, 'a, 'c> {
    fn lower(&self, operation: ComplexDialectOperation, operands: &[Value]) -> Option<Value> {
        use ComplexDialectOperation::*;
        let z = self.split(operands[0]);
        let second = || self.split(operands[1]);
        let result = match operation {
            Abs(_) => return Some(self.narrow(z.magnitude())),
            Angle(_) => return Some(self.narrow(z.angle())),
            Equal(_) => {
                let w = second();
                let same = FloatPredicate::OrderedEqual;
                return Some(z.re.test(same, w.re).and(z.im.test(same, w.im)).value);
            }
            NotEqual(_) => {
                let w = second();
                let differ = FloatPredicate::UnorderedNotEqual;
                return Some(z.re.test(differ, w.re).or(z.im.test(differ, w.im)).value);
            }
            Add(_) => z + second(),
            Sub(_) => z - second(),
            Mul(_) => z * second(),
            Div(_) if self.division == Division::Algebraic => z.divided_algebraically(second()),
            Div(_) => z / second(),
            Neg(_) => Complex { re: -z.re, im: -z.im },
            Conj(_) => Complex { re: z.re, im: -z.im },
            Exp(_) => z.exp(),
            Expm1(_) => z.expm1(),
            Log(_) => z.log(),
            Log1p(_) => z.log1p(),
            Sqrt(_) => z.sqrt(),
            Rsqrt(_) => Complex::from(z.re.constant(1.0)) / z.sqrt(),
            Sign(_) => z.sign(),
            Sin(_) => z.times_i().sinh().over_i(),
            Cos(_) => z.times_i().cosh(),
            Tan(_) => z.times_i().tanh().over_i(),
            Tanh(_) => z.tanh(),
            Pow(_) => z.pow(second()),
            Powi(_) => z.pow(self.formula.convert::<arith::SIToFPOperation>(operands[1]).into()),
            Atan2(_) => z.atan2(second()),
            _ => return None,
        };
        let parts = [self.narrow(result.re), self.narrow(result.im)];
        Some(self.formula.emitter().yielding::<complex::CreateOperation>(&parts, self.whole))
    }

    fn split(&self, value: Value) -> Complex<'f, 'a, 'c> {
        let part = self.whole.element_type();
        let re = self.formula.emitter().yielding::<complex::ReOperation>(&[value], part);
        let im = self.formula.emitter().yielding::<complex::ImOperation>(&[value], part);
        Complex { re: self.widen(re), im: self.widen(im) }
    }

    fn widen(&self, part: Value) -> Real<'f, 'a, 'c> {
        if self.formula.ty == self.whole.element_type() {
            self.formula.real(part)
        } else {
            self.formula.convert::<arith::ExtFOperation>(part)
        }
    }

    fn narrow(&self, real: Real) -> Value {
        let part = self.whole.element_type();
        if self.formula.ty == part {
            real.value
        } else {
            self.formula.emitter().yielding::<arith::TruncFOperation>(&[real.value], part)
        }
    }
}
