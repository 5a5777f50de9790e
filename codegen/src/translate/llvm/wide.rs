//! Integers of more than 64 bits, as limbs of 64, the least first.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_ir::{Operation, Result, Type, Value, bail_unsupported};
use marlstone_llvm::{IntegerPredicate, LlvmDialectOperation};

use super::{layout::wide_width, leaves};
use crate::translate::{
    Translator,
    code::{Code, Reg},
    primitives::primitives_of,
    representation::{Numbers, Scalar},
};

impl Translator<'_, '_, '_> {
    /// Translates the operation if it computes with a wide integer, and says whether it does.
    pub(super) fn wide_operation(&mut self, operation: Operation) -> Result<bool> {
        use LlvmDialectOperation::*;
        let (ir, code, operands) = (self.ir, self.code, operation.operands(self.ir));
        let view = LlvmDialectOperation::of(operation, ir);
        let computes = matches!(view, Some(ICmp(_))) || primitives_of(operation.definition(ir)).is_some();
        let width = operation.operand_types(ir).chain(operation.result_types(ir)).filter_map(wide_width).max();
        let Some((view, width)) = view.zip(width).filter(|_| computes) else { return Ok(false) };
        let is_signed = match view {
            ICmp(it) => it.predicate(ir).to_string().starts_with('s'),
            _ => matches!(view, SExt(_) | AShr(_) | SDiv(_) | SRem(_) | SMin(_) | SMax(_)),
        };
        let count = width.div_ceil(64) as usize;
        let x = self.limbs(operands[0], count, is_signed)?;
        let y = self.limbs(operands[operands.len() - 1], count, is_signed)?;
        let each =
            |combine: fn(&Code<'_>, Reg, Reg) -> Reg| x.iter().zip(&y).map(|(&x, &y)| combine(code, x, y)).collect();
        let limbs: Vec<Reg> = match view {
            Trunc(_) | ZExt(_) | SExt(_) | PtrToInt(_) | IntToPtr(_) => x,
            And(_) => each(|code, x, y| code.band(x, y)),
            Or(_) => each(|code, x, y| code.bor(x, y)),
            XOr(_) => each(|code, x, y| code.bxor(x, y)),
            Add(_) => code.add_limbs(&x, &y, code.word(0)).0,
            Sub(_) => code.subtract_limbs(&x, &y).0,
            Mul(_) => code.multiply_limbs(&x, &y),
            Shl(_) => code.shift_limbs(x, y[0], None),
            LShr(_) | AShr(_) => code.shift_limbs(x, y[0], Some(is_signed)),
            UDiv(_) | SDiv(_) => code.divide_limbs(&x, &y, is_signed).0,
            URem(_) | SRem(_) => code.divide_limbs(&x, &y, is_signed).1,
            SMin(_) | UMin(_) => code.select_limbs(code.is_less(&x, &y, is_signed), &x, &y),
            SMax(_) | UMax(_) => code.select_limbs(code.is_less(&x, &y, is_signed), &y, &x),
            ICmp(it) => {
                use IntegerPredicate::*;
                let (below, above) = (code.is_less(&x, &y, is_signed), code.is_less(&y, &x, is_signed));
                let holds = match it.predicate(ir) {
                    Eq | Ne => code.bor(below, above),
                    Slt | Ult | Sge | Uge => below,
                    _ => above,
                };
                vec![if matches!(it.predicate(ir), Eq | Sge | Uge | Sle | Ule) { code.not(holds) } else { holds }]
            }
            _ => bail_unsupported!("cannot be compiled for integers of more than 64 bits"),
        };
        let result = operation.results(ir)[0];
        let parts = self.narrowed(&limbs, result.ty(ir))?;
        self.bind(result, &parts);
        Ok(true)
    }

    /// An integer of any width, extended to so many whole limbs.
    fn limbs(&mut self, value: Value, count: usize, is_signed: bool) -> Result<Vec<Reg>> {
        let (code, parts) = (self.code, self.parts(value)?);
        let extend = |((numbers, _), part): ((Numbers, i32), Reg)| {
            code.convert(numbers.scalar, Scalar::Integer(64), part, is_signed)
        };
        let mut limbs: Vec<Reg> = leaves(value.ty(self.ir))?.into_iter().zip(parts).map(extend).collect();
        let fill = if is_signed { code.shift_right(limbs[limbs.len() - 1], 63, true) } else { code.word(0) };
        limbs.resize(count, fill);
        Ok(limbs)
    }

    fn narrowed(&self, limbs: &[Reg], ty: Type) -> Result<Vec<Reg>> {
        let narrow = |((numbers, _), &limb): ((Numbers, i32), &Reg)| {
            self.code.convert(Scalar::Integer(64), numbers.scalar, limb, false)
        };
        Ok(leaves(ty)?.into_iter().zip(limbs).map(narrow).collect())
    }
}

impl Code<'_> {
    fn carries(&self, sum: Reg, term: Reg) -> Reg {
        self.uextend(I64, self.icmp(IntCC::UnsignedLessThan, sum, term))
    }

    /// With the carry out.
    fn add_limbs(&self, x: &[Reg], y: &[Reg], mut carry: Reg) -> (Vec<Reg>, Reg) {
        let add = |(&x, &y): (&Reg, &Reg)| {
            let partial = self.iadd(x, y);
            let sum = self.iadd(partial, carry);
            carry = self.bor(self.carries(partial, x), self.carries(sum, partial));
            sum
        };
        (x.iter().zip(y).map(add).collect(), carry)
    }

    /// With 1 if nothing was borrowed.
    fn subtract_limbs(&self, x: &[Reg], y: &[Reg]) -> (Vec<Reg>, Reg) {
        self.add_limbs(x, &y.iter().map(|&limb| self.bnot(limb)).collect::<Vec<_>>(), self.word(1))
    }

    fn is_less(&self, x: &[Reg], y: &[Reg], is_signed: bool) -> Reg {
        x.iter().zip(y).enumerate().fold(self.truth(false), |below, (index, (&x_limb, &y_limb))| {
            let less = if is_signed && index + 1 == x.len() { IntCC::SignedLessThan } else { IntCC::UnsignedLessThan };
            self.select(self.icmp(IntCC::Equal, x_limb, y_limb), below, self.icmp(less, x_limb, y_limb))
        })
    }

    fn select_limbs(&self, condition: Reg, x: &[Reg], y: &[Reg]) -> Vec<Reg> {
        x.iter().zip(y).map(|(&x, &y)| self.select(condition, x, y)).collect()
    }

    fn multiply_limbs(&self, x: &[Reg], y: &[Reg]) -> Vec<Reg> {
        let mut product = vec![self.word(0); x.len()];
        for (row, &factor) in x.iter().enumerate() {
            let mut carry = self.word(0);
            for (limb, &other) in product[row..].iter_mut().zip(y) {
                let partial = self.iadd(*limb, self.imul(factor, other));
                let sum = self.iadd(partial, carry);
                carry = self.iadd(
                    self.umulhi(factor, other),
                    self.iadd(self.carries(partial, *limb), self.carries(sum, partial)),
                );
                *limb = sum;
            }
        }
        product
    }

    /// To the left, or with whether it is signed, to the right.
    fn shift_limbs(&self, mut limbs: Vec<Reg>, amount: Reg, right: Option<bool>) -> Vec<Reg> {
        let fill = if right == Some(true) { self.shift_right(limbs[limbs.len() - 1], 63, true) } else { self.word(0) };
        // From here on, bits move towards the first limb.
        if right.is_none() {
            limbs.reverse();
        }
        let from = |limbs: &[Reg], index: usize| limbs.get(index).copied().unwrap_or(fill);
        for step in (0..).map(|power| 1 << power).take_while(|&step| step < limbs.len()).collect::<Vec<usize>>() {
            let moved: Vec<Reg> = (0..limbs.len()).map(|index| from(&limbs, index + step)).collect();
            limbs = self.select_limbs(self.mask(amount, 64 * step as u64), &moved, &limbs);
        }
        // A shift counts modulo 64, so the neighbour takes two, lest it stay put when the amount is 0.
        let rest = self.bnot(amount);
        let join = |index: usize| match (right, limbs[index], from(&limbs, index + 1)) {
            (None, own, next) => self.bor(self.ishl(own, amount), self.ushr(self.shift_right(next, 1, false), rest)),
            (_, own, next) => self.bor(self.ushr(own, amount), self.ishl(self.shift_left(next, 1), rest)),
        };
        let indices = 0..limbs.len();
        if right.is_none() { indices.rev().map(join).collect() } else { indices.map(join).collect() }
    }

    /// The quotient and the remainder, a bit at a time.
    fn divide_limbs(&self, x: &[Reg], y: &[Reg], is_signed: bool) -> (Vec<Reg>, Vec<Reg>) {
        let (count, zero) = (x.len(), vec![self.word(0); x.len()]);
        let sign = |limbs: &[Reg]| if is_signed { self.shift_right(limbs[count - 1], 63, false) } else { zero[0] };
        let negated_if =
            |condition, limbs: &[Reg]| self.select_limbs(condition, &self.subtract_limbs(&zero, limbs).0, limbs);
        let (signs, [dividend, divisor]) = ([x, y].map(sign), [x, y].map(|it| negated_if(sign(it), it)));

        // The dividend leaves the low half of `pair` for the remainder above it, as the quotient enters.
        let (step, done) = (self.block(&vec![I64; 2 * count + 1]), self.block(&vec![I64; 2 * count]));
        self.jump(step, &[&[self.word(64 * count as i64)], &dividend[..], &zero].concat());
        let state = self.enter(step);
        let (left, (mut pair, overflow)) =
            (self.isub(state[0], self.word(1)), self.add_limbs(&state[1..], &state[1..], zero[0]));
        let (less, has_room) = self.subtract_limbs(&pair[count..], &divisor);
        let goes_in = self.bor(has_room, overflow);
        let remainder = self.select_limbs(goes_in, &less, &pair[count..]);
        pair.splice(count.., remainder);
        pair[0] = self.bor(pair[0], goes_in);
        self.branch(left, (step, &[&[left], &pair[..]].concat()), (done, &pair));
        let pair = self.enter(done);
        (negated_if(self.bxor(signs[0], signs[1]), &pair[..count]), negated_if(signs[0], &pair[count..]))
    }
}
