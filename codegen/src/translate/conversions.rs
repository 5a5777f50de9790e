//! Conversions between number types. Cranelift has none for 16-bit floats, so those are spelled out in integers.

use cranelift_codegen::ir::{
    condcodes::{FloatCC, IntCC},
    types::{F32, F32X4, F64, I32, I32X4, I64},
};

use super::{
    code::{Code, Reg},
    representation::{Numbers, Parts, Scalar},
};

const SIGN: u64 = 1 << 31;
const INFINITY: i64 = 0x7F80_0000;

impl Code<'_> {
    /// The f32 for the bits of a 16-bit float, which come in a 32-bit lane.
    pub(super) fn widen(&self, scalar: Scalar, bits: Reg) -> Reg {
        let shifted = self.shift_left(bits, 16);
        if scalar == Scalar::BF16 {
            return self.to_single(shifted);
        }
        // Scaling by the difference of the biases also normalises a subnormal.
        let magnitude = self.shift_left(self.mask(bits, 0x7FFF), 13);
        let unscaled = self.to_single(magnitude);
        let finite = self.to_bits(self.fmul(unscaled, self.float(unscaled, 2_f64.powi(112))));
        let is_special = self.icmp(IntCC::SignedGreaterThan, magnitude, self.integer(bits, (0x7C00 << 13) - 1));
        let special = self.bor(magnitude, self.integer(bits, INFINITY));
        self.to_single(self.bor(self.select(is_special, special, finite), self.mask(shifted, SIGN)))
    }

    /// The bits of the 16-bit float nearest to an f32, ties to even, in a 32-bit lane.
    pub(super) fn narrow(&self, scalar: Scalar, x: Reg) -> Reg {
        let bits = self.to_bits(x);
        let constant = |value| self.integer(bits, value);
        let magnitude = self.mask(bits, SIGN - 1);
        let exceeds = |bound| self.icmp(IntCC::SignedGreaterThan, magnitude, constant(bound));
        let rounded = |value: Reg, dropped: u32| {
            let odd = self.mask(self.shift_right(value, dropped, false), 1);
            self.shift_right(self.iadd(self.iadd(value, constant((1 << (dropped - 1)) - 1)), odd), dropped, false)
        };
        // A NaN keeps what fits of its payload, and is quieted only if nothing would be left.
        let nan = |dropped: u32, infinity: i64, quiet: i64| {
            let kept = self.mask(self.shift_right(magnitude, dropped, false), 0x7FFF);
            self.select(self.icmp(IntCC::Equal, kept, constant(infinity)), constant(infinity | quiet), kept)
        };
        let (number, nan) = if scalar == Scalar::BF16 {
            (rounded(magnitude, 16), nan(16, 0x7F80, 0x40))
        } else {
            let normal = self.smin(rounded(self.isub(magnitude, constant(112 << 23)), 13), constant(0x7C00));
            // Adding one half lets the hardware round at the position of a subnormal's last bit.
            let subnormal = self.isub(self.to_bits(self.fadd(self.fabs(x), self.float(x, 0.5))), constant(0x3F00_0000));
            (self.select(exceeds((113 << 23) - 1), normal, subnormal), nan(13, 0x7C00, 0x200))
        };
        self.bor(self.select(exceeds(INFINITY), nan, number), self.shift_right(self.mask(bits, SIGN), 16, false))
    }

    /// The same string of bits in `count` words of another width, lowest bits first. Zeros follow the given ones, whose
    /// spare bits must be clear. Those of the results are not.
    pub(super) fn regroup_bits(&self, words: &[Reg], from_width: u32, to_width: u32, count: usize) -> Vec<Reg> {
        let (from_width, to_width) = (from_width as usize, to_width as usize);
        let regrouped = |index: usize| {
            let start = index * to_width;
            let piece = |word: usize| match (word * from_width).checked_sub(start) {
                Some(gap) => self.shift_left(words[word], gap as u32),
                None => self.shift_right(words[word], (start - word * from_width) as u32, false),
            };
            let pieces = (start / from_width..(start + to_width).div_ceil(from_width).min(words.len())).map(piece);
            pieces.reduce(|bits, piece| self.bor(bits, piece)).unwrap_or_else(|| self.word(0))
        };
        (0..count).map(regrouped).collect()
    }

    /// Converts by value. It takes a scalar, or a vector where [`Self::convert_packed`] calls it.
    pub(super) fn convert(&self, from: Scalar, to: Scalar, x: Reg, is_signed: bool) -> Reg {
        let is_packed = self.type_of(x).is_vector();
        let extended = || if is_signed { self.signed(from, x) } else { x };
        let converted = match (from, to) {
            (Scalar::Integer(_), Scalar::Integer(_)) if is_packed => x,
            (Scalar::Integer(_), Scalar::Integer(_)) => self.resize(to.register(), extended(), is_signed),
            (Scalar::Integer(_), _) => {
                let (ty, x) =
                    if is_packed { (F32X4, x) } else { (to.register(), self.resize(I64, extended(), is_signed)) };
                // A signed conversion is one instruction, and does if the last bit is free.
                let is_small = from.width() < self.type_of(x).lane_bits();
                if is_signed || is_small { self.fcvt_from_sint(ty, x) } else { self.fcvt_from_uint(ty, x) }
            }
            (_, Scalar::Integer(width)) if self.wide.is_some() && (is_signed || width < 64) => {
                self.resize(to.register(), self.wide_truncate(I64, x, width, is_signed), false)
            }
            // A number that does not fit is poison, but gives the same bits in a vector as in a scalar.
            (_, Scalar::Integer(width)) => {
                let ty = match width {
                    _ if is_packed => I32X4,
                    ..=32 => I32,
                    _ => I64,
                };
                let wide = match is_signed {
                    true => self.fcvt_to_sint_sat(ty, x),
                    false if width < ty.lane_bits() => self.fcvt_to_sint_sat(ty, self.greater(x, self.float(x, 0.0))),
                    false => self.fcvt_to_uint_sat(ty, x),
                };
                if is_packed { wide } else { self.resize(to.register(), wide, false) }
            }
            (Scalar::F64, Scalar::F64) => x,
            (Scalar::F64, Scalar::F32) => self.fdemote(F32, x),
            (Scalar::F64, _) => self.demote_to_odd(x),
            (_, Scalar::F64) => self.fpromote(F64, x),
            _ => x,
        };
        self.wrap(to, converted)
    }

    /// An inexact result gets an odd last bit, so that rounding it again is the same as rounding once.
    fn demote_to_odd(&self, x: Reg) -> Reg {
        let nearest = self.fdemote(F32, x);
        let (given, rounded) = (self.fabs(x), self.fabs(self.fpromote(F64, nearest)));
        let flag = |condition| self.uextend(I32, self.fcmp(condition, rounded, given));
        let (is_above, is_below) = (flag(FloatCC::GreaterThan), flag(FloatCC::LessThan));
        self.to_single(self.bor(self.isub(self.to_bits(nearest), is_above), self.bor(is_above, is_below)))
    }

    /// Converts whole registers, where the hardware can.
    pub(super) fn convert_packed(&self, from: Numbers, to: Numbers, parts: &[Reg], is_signed: bool) -> Option<Parts> {
        let is_integer = |numbers: Numbers| matches!(numbers.scalar, Scalar::Integer(_));
        let is_direct = from.lanes == to.lanes && (from.lanes == 4 || is_integer(from) == is_integer(to));
        let widens = is_integer(from) && from.lanes > to.lanes && to.scalar != Scalar::F64;
        if to.lanes == 1 || !(is_direct || widens) {
            return None;
        }
        let halves = |&part: &Reg| match is_signed {
            true => [self.swiden_low(part), self.swiden_high(part)],
            false => [self.uwiden_low(part), self.uwiden_high(part)],
        };
        let mut parts = Parts::from(parts);
        while parts.len() < to.part_count() {
            parts = parts.iter().flat_map(halves).collect();
        }
        Some(parts.iter().map(|&part| self.convert(from.scalar, to.scalar, part, is_signed)).collect())
    }

    /// A number's bits, as an integer that is as wide as its register.
    pub(super) fn bits_of(&self, scalar: Scalar, x: Reg) -> Reg {
        if scalar.is_narrow_float() { self.narrow(scalar, x) } else { self.to_bits(x) }
    }

    /// The scalar with these bits. They may come in an integer of any size.
    pub(super) fn with_bits(&self, scalar: Scalar, bits: Reg) -> Reg {
        let bits = self.resize(scalar.register().as_int(), bits, false);
        match scalar {
            Scalar::F16 | Scalar::BF16 => self.widen(scalar, self.mask(bits, 0xFFFF)),
            _ => self.wrap(scalar, self.bitcast(scalar.register(), bits)),
        }
    }
}
