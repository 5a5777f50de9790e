//! The intrinsics that are more than one primitive.

use cranelift_codegen::ir::{InstBuilder, condcodes::IntCC, types::I64};
use marlstone_arith::IntegerPredicate;
use marlstone_ir::{IntegerAttribute, Operation, Result};
use marlstone_llvm::{LlvmDialectOperation, RoundingMode};

use crate::translate::{
    Translator,
    code::Reg,
    dispatch::unsupported,
    primitives::{Float, Integer},
    representation::{Numbers, Scalar},
};

impl Translator<'_, '_, '_> {
    /// Goes lane by lane. One with two results gives a structure of them.
    pub(super) fn intrinsic(&mut self, intrinsic: LlvmDialectOperation) -> Result<Vec<Reg>> {
        let (ir, operation) = (self.ir, Operation::from(intrinsic));
        let ([first, ..], [result]) = (operation.operands(ir), operation.results(ir)) else {
            return Err(unsupported());
        };
        let shifts = matches!(intrinsic, LlvmDialectOperation::SSHLSat(_) | LlvmDialectOperation::USHLSat(_));
        if let Some(width) =
            first.ty(ir).bit_width().filter(|&width| first.ty(ir).is_integer() && (width > 64 || shifts))
        {
            return self.intrinsic_on_limbs(intrinsic, width);
        }
        let from = Numbers::of(first.ty(ir))?;
        let outputs =
            super::leaves(result.ty(ir))?.iter().map(|leaf| Numbers::of(leaf.ty)).collect::<Result<Vec<_>>>()?;
        let inputs = operation.operands(ir).iter().map(|&it| self.lanes(it)).collect::<Result<Vec<_>>>()?;
        let to = outputs.first().filter(|it| it.count == from.count).ok_or_else(unsupported)?.scalar;
        let mut lanes = Vec::new();
        for lane in 0..from.count {
            let operands: Vec<Reg> = inputs.iter().map(|it| it[lane % it.len()]).collect();
            lanes.push(self.intrinsic_lane(intrinsic, [from.scalar, to], &operands)?);
        }
        let mut parts = Vec::new();
        for (index, numbers) in outputs.into_iter().enumerate() {
            let own: Option<Vec<Reg>> = lanes.iter().map(|it: &Vec<Reg>| it.get(index).copied()).collect();
            let fits =
                |own: &Vec<Reg>| own.len() == numbers.count && self.code.type_of(own[0]) == numbers.scalar.register();
            parts.extend(self.code.pack(numbers, &own.filter(fits).ok_or_else(unsupported)?));
        }
        Ok(parts)
    }

    fn intrinsic_lane(
        &mut self,
        intrinsic: LlvmDialectOperation,
        [from, to]: [Scalar; 2],
        operands: &[Reg],
    ) -> Result<Vec<Reg>> {
        use LlvmDialectOperation::*;
        let (ir, code, x) = (self.ir, self.code, operands[0]);
        let is_signed = matches!(
            intrinsic,
            SAddWithOverflow(_) | SSubWithOverflow(_) | SMulWithOverflow(_) | SAddSat(_) | SSubSat(_) | SCmp(_)
        );
        Ok(vec![match intrinsic {
            SAddWithOverflow(_) | UAddWithOverflow(_) => {
                return Ok(self.overflowing(Integer::Add, is_signed, from, operands).into());
            }
            SSubWithOverflow(_) | USubWithOverflow(_) => {
                return Ok(self.overflowing(Integer::Subtract, is_signed, from, operands).into());
            }
            SMulWithOverflow(_) | UMulWithOverflow(_) => {
                return Ok(self.overflowing(Integer::Multiply, is_signed, from, operands).into());
            }
            SAddSat(_) | UAddSat(_) => self.saturating(Integer::Add, is_signed, from, operands),
            SSubSat(_) | USubSat(_) => self.saturating(Integer::Subtract, is_signed, from, operands),
            SCmp(_) | UCmp(_) => {
                let less = if is_signed { IntegerPredicate::SignedLess } else { IntegerPredicate::UnsignedLess };
                let [above, below] =
                    [[operands[1], x], [x, operands[1]]].map(|it| self.integer(Integer::Compare(less), from, &it));
                code.convert(Scalar::Integer(8), to, code.isub(above, below), true)
            }
            ByteSwap(_) | BitReverse(_) => {
                let word = code.resize(I64, x, false);
                let turned = match intrinsic {
                    ByteSwap(_) => code.builder().ins().bswap(word),
                    _ => code.builder().ins().bitrev(word),
                };
                code.resize(from.register(), code.shift_right(turned, 64 - from.width(), false), false)
            }
            Fshl(_) | Fshr(_) => {
                if operands[0] == operands[1] && !from.has_spare_bits() {
                    let mut builder = code.builder();
                    let is_left = matches!(intrinsic, Fshl(_));
                    return Ok(vec![if is_left {
                        builder.ins().rotl(x, operands[2])
                    } else {
                        builder.ins().rotr(x, operands[2])
                    }]);
                }
                let [high, low, amount] = [0, 1, 2].map(|index| code.resize(I64, operands[index], false));
                let width = code.word(from.width().into());
                let amount = code.urem(amount, width);
                let (rest, is_left) = (code.isub(width, amount), matches!(intrinsic, Fshl(_)));
                let (up, down, unmoved) = if is_left { (amount, rest, high) } else { (rest, amount, low) };
                let joined = code.select(amount, code.bor(code.ishl(high, up), code.ushr(low, down)), unmoved);
                code.convert(Scalar::Integer(64), from, joined, false)
            }
            Sincos(_) => return Ok(["sin", "cos"].map(|name| self.float(Float::Library(name), from, operands)).into()),
            Exp10(_) => self.float(Float::Library("pow"), from, &[code.float(x, 10.0), x]),
            Lround(_) | Llround(_) => code.convert(from, to, self.float(Float::Library("round"), from, operands), true),
            Lrint(_) | Llrint(_) => code.convert(from, to, code.nearest(x), true),
            ConstrainedFPTruncIntr(it) if it.roundingmode(ir) == RoundingMode::Tonearest => {
                code.convert(from, to, x, false)
            }
            IsFPClass(it) => {
                let classes =
                    it.attribute(ir, "bit").and_then(|it| it.cast::<IntegerAttribute>()).ok_or_else(unsupported)?;
                code.convert(
                    Scalar::Integer(64),
                    to,
                    code.ushr(code.word(classes.to_i64()), self.class_of(from, x)),
                    false,
                )
            }
            _ => return Err(unsupported()),
        }])
    }

    /// The wrapped result, and whether it differs from the true one.
    fn overflowing(&mut self, primitive: Integer, is_signed: bool, scalar: Scalar, operands: &[Reg]) -> [Reg; 2] {
        if !scalar.has_spare_bits() {
            let (mut builder, x, y) = (self.code.builder(), operands[0], operands[1]);
            return match (primitive, is_signed) {
                (Integer::Add, true) => builder.ins().sadd_overflow(x, y),
                (Integer::Add, false) => builder.ins().uadd_overflow(x, y),
                (Integer::Subtract, true) => builder.ins().ssub_overflow(x, y),
                (Integer::Subtract, false) => builder.ins().usub_overflow(x, y),
                (_, true) => builder.ins().smul_overflow(x, y),
                (_, false) => builder.ins().umul_overflow(x, y),
            }
            .into();
        }
        let (code, result) = (self.code, self.integer(primitive, scalar, operands));
        let [x, y, wrapped] =
            [operands[0], operands[1], result].map(|it| if is_signed { code.signed(scalar, it) } else { it });
        let is_negative = |it| code.icmp(IntCC::SignedLessThan, it, code.integer(it, 0));
        let overflows = match (primitive, is_signed) {
            (Integer::Add, false) => code.icmp(IntCC::UnsignedLessThan, wrapped, x),
            (Integer::Subtract, false) => code.icmp(IntCC::UnsignedLessThan, x, y),
            (Integer::Add, true) => is_negative(code.band(code.bxor(x, wrapped), code.bxor(y, wrapped))),
            (Integer::Subtract, true) => is_negative(code.band(code.bxor(x, y), code.bxor(x, wrapped))),
            _ => {
                let high = self.integer(Integer::MultiplyHigh(is_signed), scalar, operands);
                let sign = code.wrap(scalar, code.shift_right(wrapped, scalar.storage().bits() - 1, true));
                code.icmp(IntCC::NotEqual, high, if is_signed { sign } else { code.integer(high, 0) })
            }
        };
        [result, overflows]
    }

    fn saturating(&mut self, primitive: Integer, is_signed: bool, scalar: Scalar, operands: &[Reg]) -> Reg {
        let (code, [result, overflows]) = (self.code, self.overflowing(primitive, is_signed, scalar, operands));
        let all_ones = u64::MAX >> (64 - scalar.width());
        let bound = match is_signed {
            // The most, or one more, which is the least, if the first operand is negative.
            true => code.iadd(
                code.integer(result, (all_ones / 2) as i64),
                code.shift_right(operands[0], scalar.width() - 1, false),
            ),
            false => code.integer(result, if primitive == Integer::Add { all_ones as i64 } else { 0 }),
        };
        code.select(overflows, bound, result)
    }

    /// 0 and 1 for signalling and quiet NaNs, then from -∞ at 2, by normal, subnormal and zero, to +∞ at 9.
    fn class_of(&self, scalar: Scalar, x: Reg) -> Reg {
        let (code, width) = (self.code, scalar.width());
        let digits = match scalar {
            Scalar::F16 => 10,
            Scalar::BF16 => 7,
            Scalar::F32 => 23,
            _ => 52,
        };
        let (bits, most) = (code.resize(I64, code.bits_of(scalar, x), false), u64::MAX >> (65 - width));
        let (magnitude, infinity) = (code.mask(bits, most), most >> digits << digits);
        let reaches = |bound: u64| {
            code.uextend(I64, code.icmp(IntCC::UnsignedGreaterThanOrEqual, magnitude, code.word(bound as i64)))
        };
        let rank = code.iadd(code.iadd(reaches(1), reaches(1 << digits)), reaches(infinity));
        let is_negative = code.shift_right(bits, width - 1, false);
        let ordered = code.select(is_negative, code.isub(code.word(5), rank), code.iadd(code.word(6), rank));
        code.select(reaches(infinity + 1), reaches(infinity | 1 << (digits - 1)), ordered)
    }
}
