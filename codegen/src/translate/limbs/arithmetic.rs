//! Sums, products, comparisons and shifts of limbs. Operands have equally many, and results wrap.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};

use crate::translate::code::{Code, Reg};

impl Code<'_> {
    pub(super) fn is_zero_limb(&self, limb: Reg) -> bool {
        self.constant_of(limb) == Some(0)
    }

    /// The number in the first `width` bits of some limbs, in `count` whole ones.
    pub(in crate::translate) fn extend_limbs(
        &self,
        limbs: &[Reg],
        width: u32,
        count: usize,
        is_signed: bool,
    ) -> Vec<Reg> {
        let mut limbs = limbs[..super::limb_count(width)].to_vec();
        let spare = width.wrapping_neg() % 64;
        let last = limbs.last_mut().expect("a number has a limb");
        *last = match self.constant_of(*last) {
            _ if spare == 0 => *last,
            Some(known) if is_signed => self.word(known << spare >> spare),
            Some(known) => self.word((known.cast_unsigned() << spare >> spare).cast_signed()),
            None => self.shift_right(self.shift_left(*last, spare), spare, is_signed),
        };
        let fill = if is_signed { self.sign_of(*last) } else { self.word(0) };
        limbs.resize(count, fill);
        limbs
    }

    fn sign_of(&self, limb: Reg) -> Reg {
        self.constant_of(limb).map_or_else(|| self.shift_right(limb, 63, true), |known| self.word(known >> 63))
    }

    pub(in crate::translate) fn is_negative(&self, limbs: &[Reg]) -> Reg {
        self.test(IntCC::SignedLessThan, limbs[limbs.len() - 1], self.word(0))
    }

    /// A sum of two words, and its carry as a word.
    fn add_words(&self, x: Reg, y: Reg) -> (Reg, Reg) {
        let sum = self.plus(x, y);
        let cannot_carry = self.is_zero_limb(x) || self.is_zero_limb(y);
        (sum, if cannot_carry { self.word(0) } else { self.uextend(I64, self.icmp(IntCC::UnsignedLessThan, sum, x)) })
    }

    pub(in crate::translate) fn add_limbs(&self, x: &[Reg], y: &[Reg]) -> Vec<Reg> {
        let mut carry = self.word(0);
        let add = |(&x, &y): (&Reg, &Reg)| {
            let (partial, first_carry) = self.add_words(x, y);
            let (sum, second_carry) = self.add_words(partial, carry);
            carry = self.plus(first_carry, second_carry);
            sum
        };
        x.iter().zip(y).map(add).collect()
    }

    pub(in crate::translate) fn subtract_limbs(&self, x: &[Reg], y: &[Reg]) -> Vec<Reg> {
        let subtract_words = |x: Reg, y: Reg| match self.is_zero_limb(y) {
            true => (x, y),
            false => (self.isub(x, y), self.uextend(I64, self.icmp(IntCC::UnsignedLessThan, x, y))),
        };
        let mut borrow = self.word(0);
        let subtract = |(&x, &y): (&Reg, &Reg)| {
            let (partial, first_borrow) = subtract_words(x, y);
            let (difference, second_borrow) = subtract_words(partial, borrow);
            borrow = self.plus(first_borrow, second_borrow);
            difference
        };
        x.iter().zip(y).map(subtract).collect()
    }

    pub(super) fn negate_limbs_if(&self, condition: Reg, limbs: &[Reg]) -> Vec<Reg> {
        if self.constant_of(condition) == Some(0) {
            return limbs.to_vec();
        }
        self.select_limbs(condition, &self.subtract_limbs(&vec![self.word(0); limbs.len()], limbs), limbs)
    }

    pub(in crate::translate) fn multiply_limbs(&self, x: &[Reg], y: &[Reg]) -> Vec<Reg> {
        let mut product = vec![self.word(0); x.len()];
        for (row, &factor) in x.iter().enumerate().filter(|&(_, &factor)| !self.is_zero_limb(factor)) {
            let mut carry = self.word(0);
            for (limb, &other) in product[row..].iter_mut().zip(y) {
                let high = if self.is_zero_limb(other) { other } else { self.umulhi(factor, other) };
                let (partial, first_carry) = self.add_words(*limb, self.times(factor, other));
                let (sum, second_carry) = self.add_words(partial, carry);
                carry = self.plus(self.plus(high, first_carry), second_carry);
                *limb = sum;
            }
        }
        product
    }

    pub(in crate::translate) fn are_equal(&self, x: &[Reg], y: &[Reg]) -> Reg {
        x.iter().zip(y).fold(self.truth(true), |all, (&x, &y)| self.both(all, self.test(IntCC::Equal, x, y)))
    }

    pub(in crate::translate) fn is_less(&self, x: &[Reg], y: &[Reg], is_signed: bool) -> Reg {
        let mut is_less = self.truth(false);
        for (position, (&own, &other)) in x.iter().zip(y).enumerate() {
            let has_sign = is_signed && position + 1 == x.len();
            let below = self.test(if has_sign { IntCC::SignedLessThan } else { IntCC::UnsignedLessThan }, own, other);
            is_less = self.either(below, self.both(self.test(IntCC::Equal, own, other), is_less));
        }
        is_less
    }

    pub(in crate::translate) fn select_limbs(&self, condition: Reg, x: &[Reg], y: &[Reg]) -> Vec<Reg> {
        x.iter().zip(y).map(|(&x, &y)| self.select(condition, x, y)).collect()
    }

    pub(in crate::translate) fn shift_limbs_left(&self, limbs: &[Reg], amount: Reg) -> Vec<Reg> {
        let reversed: Vec<Reg> = limbs.iter().rev().copied().collect();
        // A shift counts modulo 64, so the neighbour takes two, lest it stay put when the amount is 0.
        let join = |own, next| {
            self.bor(self.ishl(own, amount), self.ushr(self.shift_right(next, 1, false), self.bnot(amount)))
        };
        self.move_towards_first(reversed, amount, self.word(0), join).into_iter().rev().collect()
    }

    pub(in crate::translate) fn shift_limbs_right(&self, limbs: &[Reg], amount: Reg, is_signed: bool) -> Vec<Reg> {
        let fill = if is_signed { self.sign_of(limbs[limbs.len() - 1]) } else { self.word(0) };
        let join = |own, next| self.bor(self.ushr(own, amount), self.ishl(self.shift_left(next, 1), self.bnot(amount)));
        self.move_towards_first(limbs.to_vec(), amount, fill, join)
    }

    /// Moves whole limbs by the high bits of an amount, and then lets `join` make each from itself and the next.
    fn move_towards_first(
        &self,
        mut limbs: Vec<Reg>,
        amount: Reg,
        fill: Reg,
        join: impl Fn(Reg, Reg) -> Reg,
    ) -> Vec<Reg> {
        let known = self.constant_of(amount);
        let at = |limbs: &[Reg], position: usize| limbs.get(position).copied().unwrap_or(fill);
        let mut step = 1;
        while step < limbs.len() {
            let bit = 64 * step as u64;
            let moves =
                known.map_or_else(|| self.mask(amount, bit), |known| self.truth(known.cast_unsigned() & bit != 0));
            let moved: Vec<Reg> = (0..limbs.len()).map(|position| at(&limbs, position + step)).collect();
            limbs = self.select_limbs(moves, &moved, &limbs);
            step *= 2;
        }
        if known.is_some_and(|known| known % 64 == 0) {
            return limbs;
        }
        (0..limbs.len()).map(|position| join(limbs[position], at(&limbs, position + 1))).collect()
    }

    pub(super) fn leading_zeros(&self, limbs: &[Reg]) -> Reg {
        self.zeros_after(limbs.iter(), |limb| self.clz(limb))
    }

    pub(super) fn trailing_zeros(&self, limbs: &[Reg]) -> Reg {
        self.zeros_after(limbs.iter().rev(), |limb| self.ctz(limb))
    }

    /// The zeros at the end that `limbs` comes to last.
    fn zeros_after<'a>(&self, limbs: impl Iterator<Item = &'a Reg>, count: impl Fn(Reg) -> Reg) -> Reg {
        limbs.fold(self.word(0), |further, &limb| {
            self.select(self.test(IntCC::Equal, limb, self.word(0)), self.plus(further, self.word(64)), count(limb))
        })
    }
}
