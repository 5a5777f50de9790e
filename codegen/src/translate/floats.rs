//! Float primitives.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use marlstone_arith::FloatPredicate;

use super::{
    Translator,
    approximations::approximation,
    code::{Code, Reg},
    primitives::Float,
    representation::Scalar,
};

impl Float {
    pub(super) fn works_on_vectors(self, scalar: Scalar) -> bool {
        match self {
            Self::Library(name) => approximation(name, scalar).is_some(),
            _ => self != Self::IntegerPower,
        }
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn float(&mut self, primitive: Float, scalar: Scalar, operands: &[Reg]) -> Reg {
        let code = self.code;
        let [x, y, z] = [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)]);
        let is_nan = |x| code.fcmp(FloatCC::Unordered, x, x);
        let magnitude_is = |condition, bound| code.fcmp(condition, code.fabs(x), code.float(x, bound));
        let inexact = match primitive {
            Float::Add => code.fadd(x, y),
            Float::Subtract => code.fsub(x, y),
            Float::Multiply => code.fmul(x, y),
            Float::Divide => code.fdiv(x, y),
            Float::MultiplyAdd => code.multiply_add(x, y, z),
            Float::FusedMultiplyAdd => code.fma(x, y, z),
            Float::SquareRoot => code.sqrt(x),
            Float::InverseSquareRoot => code.fdiv(code.float(x, 1.0), code.sqrt(x)),
            Float::IntegerPower => {
                let power = self.square_and_multiply(code.float(x, 1.0), x, code.iabs(y), |x, y| code.fmul(x, y));
                code.select(
                    code.icmp(IntCC::SignedLessThan, y, code.word(0)),
                    code.fdiv(code.float(x, 1.0), power),
                    power,
                )
            }
            Float::Library(name) => match approximation(name, scalar) {
                Some(inline) => inline(code, x),
                None => {
                    let suffix = if scalar == Scalar::F64 { "" } else { "f" };
                    self.call_import(&format!("{name}{suffix}"), operands, Some(scalar.register()))[0]
                }
            },
            Float::Negate => return code.fneg(x),
            Float::Absolute => return code.fabs(x),
            Float::CopySign => return code.copy_sign(x, y),
            Float::Minimum => return code.minimum(x, y),
            Float::Maximum => return code.maximum(x, y),
            Float::MinimumNumber => return code.select(is_nan(y), x, code.lesser(x, y)),
            Float::MaximumNumber => return code.select(is_nan(y), x, code.greater(x, y)),
            Float::Clamp => return code.maximum(code.minimum(x, z), y),
            Float::Ceil => return code.ceil(x),
            Float::Floor => return code.floor(x),
            Float::Truncate => return code.trunc(x),
            Float::RoundEven => return code.nearest(x),
            Float::Compare(predicate) => return code.compare_floats(predicate, x, y),
            Float::IsNan => return is_nan(x),
            Float::IsFinite => return magnitude_is(FloatCC::LessThan, f64::INFINITY),
            Float::IsInfinite => return magnitude_is(FloatCC::Equal, f64::INFINITY),
            Float::IsNormal => {
                let least = match scalar {
                    Scalar::F16 => half::f16::MIN_POSITIVE.into(),
                    Scalar::F64 => f64::MIN_POSITIVE,
                    _ => f32::MIN_POSITIVE.into(),
                };
                return code.band(
                    magnitude_is(FloatCC::GreaterThanOrEqual, least),
                    magnitude_is(FloatCC::LessThan, f64::INFINITY),
                );
            }
        };
        code.wrap(scalar, inexact)
    }
}

impl Code<'_> {
    fn minimum(&self, x: Reg, y: Reg) -> Reg {
        if self.wide.is_some() { self.wide_minimum(x, y) } else { self.fmin(x, y) }
    }

    fn maximum(&self, x: Reg, y: Reg) -> Reg {
        if self.wide.is_some() { self.wide_maximum(x, y) } else { self.fmax(x, y) }
    }

    /// `y` if either is NaN. This is one instruction on x86, which a true minimum is not.
    pub(super) fn lesser(&self, x: Reg, y: Reg) -> Reg {
        if self.wide.is_some() { self.wide_lesser(x, y) } else { self.select(self.fcmp(FloatCC::LessThan, x, y), x, y) }
    }

    /// `y` if either is NaN.
    pub(super) fn greater(&self, x: Reg, y: Reg) -> Reg {
        if self.wide.is_some() {
            self.wide_greater(x, y)
        } else {
            self.select(self.fcmp(FloatCC::LessThan, y, x), x, y)
        }
    }

    /// With the products that a power of unknown size takes.
    pub(super) fn small_power(&self, mut square: Reg, power: i64) -> Reg {
        let mut product = None;
        for bit in 0..=power.ilog2() {
            if bit > 0 {
                square = self.fmul(square, square);
            }
            if power >> bit & 1 == 1 {
                product = Some(product.map_or(square, |product| self.fmul(product, square)));
            }
        }
        product.unwrap_or(square)
    }

    fn copy_sign(&self, magnitude: Reg, sign: Reg) -> Reg {
        self.bor(self.fabs(magnitude), self.band(sign, self.float(sign, -0.0)))
    }

    /// Uses only the conditions that every target has for vectors.
    fn compare_floats(&self, predicate: FloatPredicate, x: Reg, y: Reg) -> Reg {
        use FloatPredicate::*;
        let test = |condition| self.fcmp(condition, x, y);
        let holds = match predicate {
            AlwaysFalse | AlwaysTrue => self.integer(test(FloatCC::Equal), 0),
            OrderedEqual | UnorderedNotEqual => test(FloatCC::Equal),
            OrderedGreater | UnorderedLessOrEqual => test(FloatCC::GreaterThan),
            OrderedGreaterOrEqual | UnorderedLess => test(FloatCC::GreaterThanOrEqual),
            OrderedLess | UnorderedGreaterOrEqual => test(FloatCC::LessThan),
            OrderedLessOrEqual | UnorderedGreater => test(FloatCC::LessThanOrEqual),
            OrderedNotEqual | UnorderedEqual => self.bor(test(FloatCC::LessThan), test(FloatCC::GreaterThan)),
            Ordered | Unordered => test(FloatCC::Ordered),
        };
        let is_plain = matches!(
            predicate,
            AlwaysFalse
                | OrderedEqual
                | OrderedGreater
                | OrderedGreaterOrEqual
                | OrderedLess
                | OrderedLessOrEqual
                | OrderedNotEqual
                | Ordered
        );
        if is_plain { holds } else { self.not(holds) }
    }
}
