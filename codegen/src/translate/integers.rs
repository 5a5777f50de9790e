//! Integer primitives, at any width up to 64.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_arith::IntegerPredicate;

use super::{Translator, code::Reg, primitives::Integer, representation::Scalar};

impl Integer {
    pub(super) fn works_on_vectors(self) -> bool {
        use Integer::*;
        matches!(self, Add | Subtract | Multiply | And | Or | Xor | Absolute | Minimum(_) | Maximum(_) | Compare(_))
    }

    pub(super) fn is_signed(self) -> bool {
        use Integer::*;
        match self {
            Minimum(it) | Maximum(it) | ShiftRight(it) | Divide(it) | DivideUp(it) | Remainder(it)
            | MultiplyHigh(it) => it,
            Compare(predicate) => condition(predicate) != condition(predicate).unsigned(),
            _ => matches!(self, Absolute | DivideDown | Power),
        }
    }
}

pub(super) fn condition(predicate: IntegerPredicate) -> IntCC {
    match predicate {
        IntegerPredicate::Equal => IntCC::Equal,
        IntegerPredicate::NotEqual => IntCC::NotEqual,
        IntegerPredicate::SignedLess => IntCC::SignedLessThan,
        IntegerPredicate::SignedLessOrEqual => IntCC::SignedLessThanOrEqual,
        IntegerPredicate::SignedGreater => IntCC::SignedGreaterThan,
        IntegerPredicate::SignedGreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
        IntegerPredicate::UnsignedLess => IntCC::UnsignedLessThan,
        IntegerPredicate::UnsignedLessOrEqual => IntCC::UnsignedLessThanOrEqual,
        IntegerPredicate::UnsignedGreater => IntCC::UnsignedGreaterThan,
        IntegerPredicate::UnsignedGreaterOrEqual => IntCC::UnsignedGreaterThanOrEqual,
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn integer(&mut self, primitive: Integer, scalar: Scalar, operands: &[Reg]) -> Reg {
        let code = self.code;
        let extended = |&x: &Reg| if primitive.is_signed() { code.signed(scalar, x) } else { x };
        let x = extended(&operands[0]);
        let y = operands.get(1).map_or(x, extended);
        let is_word = code.type_of(x) == I64;
        let width = || code.integer(x, scalar.width().into());
        let result = match primitive {
            Integer::Compare(predicate) => return code.icmp(condition(predicate), x, y),
            Integer::Carry => return code.icmp(IntCC::UnsignedLessThan, code.wrap(scalar, code.iadd(x, y)), x),
            Integer::Add if is_word => code.plus(x, y),
            Integer::Add => code.iadd(x, y),
            Integer::Subtract => code.isub(x, y),
            Integer::Multiply => match (code.constant_of(x), code.constant_of(y)) {
                // These take one cycle as an address computation.
                (None, Some(factor @ (3 | 5 | 9))) => code.iadd(x, code.shift_left(x, (factor - 1).ilog2())),
                _ if is_word => code.times(x, y),
                _ => code.imul(x, y),
            },
            Integer::And => code.band(x, y),
            Integer::Or => code.bor(x, y),
            Integer::Xor => code.bxor(x, y),
            Integer::Absolute => code.iabs(x),
            Integer::Minimum(true) => code.smin(x, y),
            Integer::Minimum(false) => code.umin(x, y),
            Integer::Maximum(true) => code.smax(x, y),
            Integer::Maximum(false) => code.umax(x, y),
            Integer::ShiftLeft => code.ishl(x, y),
            Integer::ShiftRight(true) => code.sshr(x, operands[1]),
            Integer::ShiftRight(false) => code.ushr(x, y),
            Integer::LeadingZeros => {
                code.isub(code.clz(x), code.integer(x, (scalar.storage().bits() - scalar.width()).into()))
            }
            Integer::TrailingZeros => code.umin(code.ctz(x), width()),
            Integer::CountOnes => code.popcnt(x),
            Integer::MultiplyHigh(is_signed) => {
                let [x, y] = [x, y].map(|it| code.resize(I64, it, is_signed));
                let mut high = if is_signed { code.smulhi(x, y) } else { code.umulhi(x, y) };
                if let width @ ..64 = scalar.width() {
                    high = code.bor(code.shift_left(high, 64 - width), code.shift_right(code.imul(x, y), width, false));
                }
                code.resize(scalar.register(), high, false)
            }
            Integer::Power => self.integer_power(x, y),
            Integer::Divide(_) | Integer::DivideUp(_) | Integer::DivideDown | Integer::Remainder(_) => {
                self.divide(primitive, x, y)
            }
        };
        code.wrap(scalar, result)
    }

    fn divide(&mut self, primitive: Integer, x: Reg, y: Reg) -> Reg {
        let (code, is_signed) = (self.code, primitive.is_signed());
        let constant = |value| code.integer(x, value);
        self.require(code.test(IntCC::NotEqual, y, constant(0)), "divides by zero", &[]);
        // The least integer over -1 would trap. Its quotient wraps instead.
        let negates = if is_signed { code.test(IntCC::Equal, y, constant(-1)) } else { code.truth(false) };
        let divisor = code.select(negates, constant(1), y);
        let remainder = || if is_signed { code.srem(x, divisor) } else { code.urem(x, divisor) };
        if let Integer::Remainder(_) = primitive {
            return remainder();
        }
        let quotient =
            if is_signed { code.select(negates, code.ineg(x), code.sdiv(x, divisor)) } else { code.udiv(x, y) };
        if let Integer::Divide(_) = primitive {
            return quotient;
        }
        let is_inexact = code.icmp(IntCC::NotEqual, code.imul(quotient, y), x);
        let is_negative =
            if is_signed { code.icmp(IntCC::SignedLessThan, code.bxor(x, y), constant(0)) } else { code.truth(false) };
        let (applies, step) =
            if primitive == Integer::DivideDown { (is_negative, -1) } else { (code.not(is_negative), 1) };
        code.select(code.both(is_inexact, applies), code.iadd(quotient, constant(step)), quotient)
    }

    /// A negative power is the reciprocal, rounded towards zero.
    fn integer_power(&mut self, base: Reg, exponent: Reg) -> Reg {
        let code = self.code;
        let constant = |value| code.integer(base, value);
        let is_negative = code.icmp(IntCC::SignedLessThan, exponent, constant(0));
        self.require(
            code.not(code.band(is_negative, code.icmp(IntCC::Equal, base, constant(0)))),
            "divides by zero",
            &[],
        );
        let power = self.square_and_multiply(constant(1), base, code.iabs(exponent), |x, y| code.imul(x, y));
        code.select(
            code.band(is_negative, code.icmp(IntCC::NotEqual, code.iabs(base), constant(1))),
            constant(0),
            power,
        )
    }

    pub(super) fn square_and_multiply(
        &self,
        one: Reg,
        base: Reg,
        exponent: Reg,
        multiply: impl Fn(Reg, Reg) -> Reg,
    ) -> Reg {
        let code = self.code;
        let (ty, counter) = (code.type_of(base), code.type_of(exponent));
        let (step, done) = (code.block(&[ty, ty, counter]), code.block(&[ty]));
        code.jump(step, &[one, base, exponent]);
        let state = code.enter(step);
        let (product, square, rest) = (state[0], state[1], state[2]);
        let product = code.select(code.mask(rest, 1), multiply(product, square), product);
        let rest = code.shift_right(rest, 1, false);
        code.branch(rest, (step, &[product, multiply(square, square), rest]), (done, &[product]));
        code.enter(done)[0]
    }
}
