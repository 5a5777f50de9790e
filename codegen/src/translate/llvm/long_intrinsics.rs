//! The intrinsics on integers, by way of their [limbs](crate::translate::limbs), which serves any width.

use cranelift_codegen::ir::{InstBuilder, types::I64};
use marlstone_ir::{ApInt, Operation, Result};
use marlstone_llvm::LlvmDialectOperation;

use super::leaves;
use crate::translate::{
    Translator,
    code::Reg,
    dispatch::unsupported,
    limbs::{limb_count, limbs_of},
    primitives::Integer,
};

impl Translator<'_, '_, '_> {
    pub(super) fn intrinsic_on_limbs(&mut self, intrinsic: LlvmDialectOperation, width: u32) -> Result<Vec<Reg>> {
        use LlvmDialectOperation::*;
        let (ir, code, operation) = (self.ir, self.code, Operation::from(intrinsic));
        let is_signed = matches!(
            intrinsic,
            SAddWithOverflow(_)
                | SSubWithOverflow(_)
                | SMulWithOverflow(_)
                | SAddSat(_)
                | SSubSat(_)
                | SSHLSat(_)
                | SCmp(_)
        );
        // Twice the width holds every true result, so that one which does not fit shows.
        let count = limb_count(2 * width + 1);
        let operands =
            operation.operands(ir).iter().map(|&it| self.limbs(it, count, is_signed)).collect::<Result<Vec<_>>>()?;
        let (x, y) = (&operands[0], &operands[operands.len().min(2) - 1]);
        let constant = |number: ApInt| -> Vec<Reg> {
            limbs_of(&number.resize(64 * count as u32, false))
                .into_iter()
                .map(|limb| code.word(limb.cast_signed()))
                .collect()
        };
        let bits = |count: u32| code.word(count.into());
        let exact = match intrinsic {
            SAddWithOverflow(_) | UAddWithOverflow(_) | SAddSat(_) | UAddSat(_) => code.add_limbs(x, y),
            SSubWithOverflow(_) | USubWithOverflow(_) | SSubSat(_) | USubSat(_) => code.subtract_limbs(x, y),
            SMulWithOverflow(_) | UMulWithOverflow(_) => code.multiply_limbs(x, y),
            SSHLSat(_) | USHLSat(_) => code.shift_limbs_left(x, y[0]),
            SCmp(_) | UCmp(_) => {
                let [above, below] = [[y, x], [x, y]].map(|[x, y]| code.uextend(I64, code.is_less(x, y, true)));
                code.extend_limbs(&[code.isub(above, below)], 64, count, true)
            }
            ByteSwap(_) | BitReverse(_) => {
                let turn = |&limb: &Reg| match intrinsic {
                    ByteSwap(_) => code.builder().ins().bswap(limb),
                    _ => code.builder().ins().bitrev(limb),
                };
                let turned: Vec<Reg> = x[..limb_count(width)].iter().rev().map(turn).collect();
                code.shift_limbs_right(&turned, bits(width.wrapping_neg() % 64), false)
            }
            Fshl(_) | Fshr(_) => {
                let modulus = constant(ApInt::from_u64(64, width.into()));
                let amount = self.round_quotient(Integer::Remainder(false), &operands[2], &modulus)?[0];
                let joined = code.add_limbs(&code.shift_limbs_left(x, bits(width)), y);
                code.shift_limbs_right(
                    &joined,
                    if matches!(intrinsic, Fshl(_)) { code.isub(bits(width), amount) } else { amount },
                    false,
                )
            }
            _ => return Err(unsupported()),
        };

        let overflows = || code.not(code.are_equal(&exact, &code.extend_limbs(&exact, width, count, is_signed)));
        let ty = operation.results(ir)[0].ty(ir);
        match (intrinsic, &leaves(ty)?[..]) {
            (SAddSat(_) | UAddSat(_) | SSubSat(_) | USubSat(_) | SSHLSat(_) | USHLSat(_), _) => {
                let [least, most] = match is_signed {
                    true => [ApInt::signed_min(width), ApInt::signed_max(width)],
                    false => [ApInt::zero(width), ApInt::all_ones(width)],
                };
                let bound = code.select_limbs(code.is_negative(&exact), &constant(least), &constant(most));
                self.narrowed(&code.select_limbs(overflows(), &bound, &exact), ty)
            }
            (_, [number, flag]) if number.ty.bit_width() == Some(width) && flag.ty.is_bool() => {
                Ok([self.narrowed(&exact, number.ty)?, vec![overflows()]].concat())
            }
            (_, [number]) if number.ty.bit_width().is_some_and(|bits| bits <= width.max(64)) => {
                self.narrowed(&exact, ty)
            }
            _ => Err(unsupported()),
        }
    }
}
