//! Conversions between limbs and floats.

use cranelift_codegen::ir::{
    condcodes::IntCC,
    types::{F64, I64},
};

use crate::translate::{
    code::{Code, Reg},
    representation::Scalar,
};

const FRACTION_BITS: u32 = 52;
const BIAS: i64 = 1023;

impl Code<'_> {
    /// The top 64 bits are converted, with a last bit that says whether any below them is set. So it rounds once.
    pub(super) fn limbs_to_float(&self, limbs: &[Reg], is_signed: bool, to: Scalar) -> Reg {
        let is_negative = if is_signed { self.is_negative(limbs) } else { self.truth(false) };
        let magnitude = self.negate_limbs_if(is_negative, limbs);
        let zeros = self.leading_zeros(&magnitude);
        let mut lower = self.shift_limbs_left(&magnitude, zeros);
        let top = lower.pop().expect("a number has a limb");
        let is_inexact = self.not(self.are_equal(&lower, &vec![self.word(0); lower.len()]));
        let rounded = self.fcvt_from_uint(to.register(), self.bor(top, self.uextend(I64, is_inexact)));

        let exponent = self.smin(self.isub(self.word(64 * lower.len() as i64), zeros), self.word(BIAS));
        let scale = self.bitcast(F64, self.shift_left(self.plus(exponent, self.word(BIAS)), FRACTION_BITS));
        let double = if to == Scalar::F64 { rounded } else { self.fpromote(F64, rounded) };
        let scaled = self.fmul(double, scale);
        self.convert(Scalar::F64, to, self.select(is_negative, self.fneg(scaled), scaled), true)
    }

    /// Rounds towards zero. What does not fit is poison.
    pub(super) fn float_to_limbs(&self, float: Reg, count: usize) -> Vec<Reg> {
        let bits = self.to_bits(if self.type_of(float) == F64 { float } else { self.fpromote(F64, float) });
        let digits = self.bor(self.mask(bits, (1 << FRACTION_BITS) - 1), self.word(1 << FRACTION_BITS));
        let biased = self.mask(self.shift_right(bits, FRACTION_BITS, false), 0x7FF);
        let exponent = self.plus(biased, self.word(-BIAS - i64::from(FRACTION_BITS)));
        let whole = self.ushr(digits, self.smin(self.smax(self.ineg(exponent), self.word(0)), self.word(63)));
        let magnitude =
            self.shift_limbs_left(&self.extend_limbs(&[whole], 64, count, false), self.smax(exponent, self.word(0)));
        self.negate_limbs_if(self.icmp(IntCC::SignedLessThan, bits, self.word(0)), &magnitude)
    }
}
