//! Integers of more than 64 bits, as limbs of 64, the least first.
//!
//! The spare bits of the last limb may hold anything, so whatever reads them extends the number first. Limbs that are known
//! to be zero, as those of an extended word are, cost no instructions.

mod arithmetic;
mod division;
mod floats;

use cranelift_codegen::ir::condcodes::IntCC;
use marlstone_ir::{ApInt, Result, Type, Value, bail_unsupported};

use super::{
    Translator,
    code::Reg,
    integers::condition,
    primitives::{Integer, Primitive},
    representation::{Numbers, Scalar},
};

/// The width of an integer that needs limbs.
pub(super) fn limbed_width(ty: Type) -> Option<u32> {
    ty.bit_width().filter(|&width| width > 64 && ty.is_integer())
}

pub(super) fn limbs_of(number: &ApInt) -> Vec<u64> {
    (0..number.width()).step_by(64).map(|start| number.shift_right(start, false).low_bits()).collect()
}

pub(super) fn limb_count(width: u32) -> usize {
    width.div_ceil(64) as usize
}

impl Translator<'_, '_, '_> {
    /// An integer of any width, extended or cut to so many whole limbs.
    pub(super) fn limbs(&mut self, value: Value, count: usize, is_signed: bool) -> Result<Vec<Reg>> {
        let (ty, parts) = (value.ty(self.ir), self.parts(value)?);
        Ok(match limbed_width(ty) {
            Some(width) => self.code.extend_limbs(&parts, width, count, is_signed),
            None => {
                let word = self.code.convert(Scalar::of(ty)?, Scalar::Integer(64), parts[0], is_signed);
                self.code.extend_limbs(&[word], 64, count, is_signed)
            }
        })
    }

    /// The registers of an integer of any width, from enough limbs.
    pub(super) fn narrowed(&self, limbs: &[Reg], ty: Type) -> Result<Vec<Reg>> {
        let Numbers { scalar, count, .. } = Numbers::of(ty)?;
        Ok(limbs[..count].iter().map(|&limb| self.code.convert(Scalar::Integer(64), scalar, limb, false)).collect())
    }

    /// A primitive of which an operand or the result has limbs.
    pub(super) fn on_limbs(&mut self, primitive: Primitive, operands: &[Value], result: Type) -> Result<Vec<Reg>> {
        let source = operands[0].ty(self.ir);
        let count = Numbers::of(source)?.count.max(Numbers::of(result)?.count);
        let limbs = match primitive {
            Primitive::Convert(is_signed) if result.is_float() => {
                let limbs = self.limbs(operands[0], count, is_signed)?;
                return Ok(vec![self.code.limbs_to_float(&limbs, is_signed, Scalar::of(result)?)]);
            }
            Primitive::Convert(_) if source.is_float() => self.code.float_to_limbs(self.scalar(operands[0])?, count),
            Primitive::Convert(is_signed) => self.limbs(operands[0], count, is_signed)?,
            Primitive::Bitcast if source == result => self.parts(operands[0])?.to_vec(),
            Primitive::Integer(integer) => self.compute_limbs(integer, operands, source.bit_width().unwrap_or(64))?,
            _ => bail_unsupported!("cannot be compiled for integers of more than 64 bits"),
        };
        self.narrowed(&limbs, result)
    }

    fn compute_limbs(&mut self, primitive: Integer, operands: &[Value], width: u32) -> Result<Vec<Reg>> {
        use Integer::*;
        let (code, is_signed) = (self.code, primitive.is_signed());
        let count = limb_count(match primitive {
            MultiplyHigh(_) => 2 * width,
            Carry => width + 1,
            _ => width,
        });
        let x = self.limbs(operands[0], count, is_signed)?;
        let y = self.limbs(operands[operands.len() - 1], count, is_signed)?;
        let each = |combine: &dyn Fn(Reg, Reg) -> Reg| x.iter().zip(&y).map(|(&x, &y)| combine(x, y)).collect();
        let word = |word: Reg| code.extend_limbs(&[word], 64, count, false);
        let flag = |holds: Reg| vec![code.convert(Scalar::Integer(1), Scalar::Integer(64), holds, false)];
        Ok(match primitive {
            Add => code.add_limbs(&x, &y),
            Subtract => code.subtract_limbs(&x, &y),
            Multiply => code.multiply_limbs(&x, &y),
            And => each(&|x, y| code.band(x, y)),
            Or => each(&|x, y| code.bor(x, y)),
            Xor => each(&|x, y| code.bxor(x, y)),
            Absolute => code.negate_limbs_if(code.is_negative(&x), &x),
            Minimum(_) => code.select_limbs(code.is_less(&x, &y, is_signed), &x, &y),
            Maximum(_) => code.select_limbs(code.is_less(&x, &y, is_signed), &y, &x),
            Compare(predicate) => flag(match condition(predicate).unsigned() {
                IntCC::Equal => code.are_equal(&x, &y),
                IntCC::NotEqual => code.not(code.are_equal(&x, &y)),
                IntCC::UnsignedLessThan => code.is_less(&x, &y, is_signed),
                IntCC::UnsignedGreaterThan => code.is_less(&y, &x, is_signed),
                IntCC::UnsignedLessThanOrEqual => code.not(code.is_less(&y, &x, is_signed)),
                _ => code.not(code.is_less(&x, &y, is_signed)),
            }),
            ShiftLeft => code.shift_limbs_left(&x, y[0]),
            ShiftRight(_) => code.shift_limbs_right(&x, y[0], is_signed),
            MultiplyHigh(_) => code.shift_limbs_right(&code.multiply_limbs(&x, &y), code.word(width.into()), false),
            Carry => code.shift_limbs_right(&code.add_limbs(&x, &y), code.word(width.into()), false),
            LeadingZeros => word(code.plus(code.leading_zeros(&x), code.word(i64::from(width) - 64 * count as i64))),
            TrailingZeros => word(code.umin(code.trailing_zeros(&x), code.word(width.into()))),
            CountOnes => word(x.iter().fold(code.word(0), |ones, &limb| code.plus(ones, code.popcnt(limb)))),
            Divide(_) | DivideUp(_) | DivideDown | Remainder(_) => self.round_quotient(primitive, &x, &y)?,
            Power => bail_unsupported!("cannot be compiled for integers of more than 64 bits"),
        })
    }

    /// The position of the first case that an integer equals, or else their number.
    pub(super) fn position_among(&mut self, flag: Value, cases: &[ApInt]) -> Result<Reg> {
        let code = self.code;
        let limbs = self.limbs(flag, Numbers::of(flag.ty(self.ir))?.count, false)?;
        let mut position = code.word(cases.len() as i64);
        for (number, case) in cases.iter().enumerate().rev() {
            let case: Vec<Reg> = limbs_of(case).into_iter().map(|limb| code.word(limb.cast_signed())).collect();
            position = code.select(code.are_equal(&limbs, &case), code.word(number as i64), position);
        }
        Ok(position)
    }
}
