//! The float operations that x86 has no single instruction for.

use cranelift_codegen::ir::{InstBuilder, Type, condcodes::FloatCC, types::F32};

use super::Intrinsic;
use crate::translate::code::{Code, Reg};

impl Code<'_> {
    pub(in crate::translate) fn wide_lesser(&self, x: Reg, y: Reg) -> Reg {
        self.intrinsic(Intrinsic::Lesser, self.type_of(x), &[x, y])
    }

    pub(in crate::translate) fn wide_greater(&self, x: Reg, y: Reg) -> Reg {
        self.intrinsic(Intrinsic::Greater, self.type_of(x), &[x, y])
    }

    /// `x` times 2 to a whole power, where that is an instruction.
    pub(in crate::translate) fn scale(&self, x: Reg, power: Reg) -> Option<Reg> {
        self.is_avx512().then(|| self.intrinsic(Intrinsic::Scale, self.type_of(x), &[x, power]))
    }

    /// IEEE 754's minimum: NaN if either is, and with -0 below +0.
    pub(in crate::translate) fn wide_minimum(&self, x: Reg, y: Reg) -> Reg {
        match self.bound_among(x, y) {
            Some(bound) if bound.number != 0.0 => self.lesser(bound.register, bound.other),
            // The two orders differ only in the sign of a zero, or in that one of them is NaN. Both survive the union.
            _ => self.bor(self.lesser(x, y), self.lesser(y, x)),
        }
    }

    /// IEEE 754's maximum.
    pub(in crate::translate) fn wide_maximum(&self, x: Reg, y: Reg) -> Reg {
        match self.bound_among(x, y) {
            Some(bound) if bound.number != 0.0 => self.greater(bound.register, bound.other),
            // The sum of -0 and +0 is +0.
            Some(bound) if bound.number.is_sign_positive() => {
                self.fadd(self.greater(bound.register, bound.other), bound.register)
            }
            _ => {
                let one_way = self.greater(x, y);
                let other_way = self.greater(y, x);
                // Where zeros of both signs meet this is -0 less -0, and otherwise the maximum less +0.
                self.fsub(self.bor(one_way, other_way), self.bxor(one_way, other_way))
            }
        }
    }

    fn bound_among(&self, x: Reg, y: Reg) -> Option<Bound> {
        let bound = |register: Reg, other: Reg| {
            let bits = self.uniform_bits(register)?;
            let is_single = self.type_of(register).lane_type() == F32;
            let number = if is_single { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) };
            (!number.is_nan()).then_some(Bound { register, number, other })
        };
        bound(y, x).or_else(|| bound(x, y))
    }

    /// Converts to lanes of type `ty`, for an integer of `width` bits. As in Cranelift's code, the result saturates at 32
    /// bits if that is enough, and else at 64. An unsigned one must leave the lane's last bit free.
    pub(in crate::translate) fn wide_truncate(&self, ty: Type, x: Reg, width: u32, is_signed: bool) -> Reg {
        let x = if is_signed { x } else { self.greater(x, self.float(x, 0.0)) };
        let integer = self.saturate(ty, x);
        if width > 32 || ty.lane_bits() == 32 {
            return integer;
        }
        let (least, most) =
            if is_signed || width < 32 { (i32::MIN.into(), i32::MAX.into()) } else { (0, u32::MAX.into()) };
        self.smin(self.smax(integer, self.integer(integer, least)), self.integer(integer, most))
    }

    /// The nearest signed integer towards zero, and 0 for NaN. The instruction gives the least integer for whatever does
    /// not fit.
    fn saturate(&self, ty: Type, x: Reg) -> Reg {
        let truncated = self.builder().ins().fcvt_to_sint(ty, x);
        let magnitude_bits = ty.lane_bits() - 1;
        let too_large = self.fcmp(FloatCC::GreaterThanOrEqual, x, self.float(x, 2_f64.powi(magnitude_bits as i32)));
        let number = self.select(self.fcmp(FloatCC::Ordered, x, x), truncated, self.bits(ty, 0));
        self.select(too_large, self.bits(ty, (1 << magnitude_bits) - 1), number)
    }
}

/// The operand of a minimum or maximum that is a constant and not NaN.
struct Bound {
    register: Reg,
    number: f64,
    other: Reg,
}
