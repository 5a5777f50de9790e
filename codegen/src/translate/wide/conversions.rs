//! Conversions of wide vectors. Where the lanes double in width, a register becomes two.

use cranelift_codegen::ir::{
    Type,
    condcodes::IntCC,
    types::{F32, F64, I64},
};

use super::with_lanes_of;
use crate::translate::{
    code::{Code, Reg},
    representation::{Numbers, Parts, Scalar},
};

impl Code<'_> {
    /// Converts by value, where the hardware can.
    pub(super) fn wide_convert(&self, from: Numbers, to: Numbers, parts: &[Reg], is_signed: bool) -> Option<Parts> {
        use Scalar::Integer;
        // Only signed conversions are used, which do for an unsigned number that leaves the lane's last bit free.
        let has_conversion = |width: u32, float: Scalar| {
            let needs_long_lanes = width > 32 || float == Scalar::F64;
            (is_signed || width < 32 || (33..64).contains(&width)) && (self.is_avx512() || !needs_long_lanes)
        };
        let is_possible = match (from.scalar, to.scalar) {
            (Integer(_), Integer(_)) => true,
            (Integer(width), float) | (float, Integer(width)) => has_conversion(width, float),
            (Scalar::F64, narrower) => !narrower.is_narrow_float(),
            _ => true,
        };
        let convert = |x| self.convert_lanes(from.scalar, to, x, is_signed);
        (is_possible && to.lanes > 1).then(|| self.regrouped(parts, to.lanes as u32, convert))
    }

    fn convert_lanes(&self, from: Scalar, to: Numbers, x: Reg, is_signed: bool) -> Reg {
        let own = self.type_of(x);
        let ty = with_lanes_of(to.register().lane_type(), own);
        let converted = match from {
            Scalar::Integer(width) => {
                let number = match (width, is_signed) {
                    (1, false) => self.mask(x, 1),
                    (1, true) | (_, false) => x,
                    (_, true) => self.signed(from, x),
                };
                if ty.lane_type().is_int() {
                    self.resize(ty, number, is_signed)
                } else {
                    self.fcvt_from_sint(ty, number)
                }
            }
            _ if ty.lane_type().is_float() => self.resize_floats(ty, x),
            _ if ty.lane_type() == I64 || from == Scalar::F64 => {
                let long = self.resize_floats(with_lanes_of(F64, own), x);
                self.resize(ty, self.wide_truncate(with_lanes_of(I64, own), long, to.scalar.width(), is_signed), true)
            }
            _ => self.wide_truncate(ty, x, to.scalar.width(), is_signed),
        };
        match to.scalar {
            Scalar::Integer(1) => self.icmp(IntCC::NotEqual, self.mask(converted, 1), self.bits(ty, 0)),
            scalar => self.wrap(scalar, converted),
        }
    }

    fn resize_floats(&self, ty: Type, x: Reg) -> Reg {
        match ty.lane_type() {
            _ if ty == self.type_of(x) => x,
            F32 => self.fdemote(ty, x),
            _ => self.fpromote(ty, x),
        }
    }

    /// The same conditions, as masks for registers of a type.
    pub(in crate::translate) fn masks_for(&self, ty: Type, masks: &[Reg]) -> Parts {
        let resize = |mask| self.resize(with_lanes_of(ty.lane_type().as_int(), self.type_of(mask)), mask, true);
        self.regrouped(masks, ty.lane_count(), resize)
    }

    /// Converts each register, and leaves registers of so many lanes.
    fn regrouped(&self, parts: &[Reg], lanes: u32, convert: impl Fn(Reg) -> Reg) -> Parts {
        match self.type_of(parts[0]).lane_count().cmp(&lanes) {
            std::cmp::Ordering::Equal => parts.iter().copied().map(convert).collect(),
            std::cmp::Ordering::Greater => parts.iter().flat_map(|&part| self.halves(part)).map(convert).collect(),
            std::cmp::Ordering::Less => {
                parts.chunks(2).map(|pair| self.concatenate(&[convert(pair[0]), convert(pair[1])])).collect()
            }
        }
    }
}
