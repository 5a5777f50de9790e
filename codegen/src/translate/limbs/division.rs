//! Long division, a limb at a time.
//!
//! Both numbers are shifted until the divisor's top bit is set. Then the top two limbs of the running remainder, divided by
//! the divisor's top limb, overestimate the next digit by at most two, as Knuth shows.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_ir::Result;

use crate::translate::{
    Host, Translator,
    code::Reg,
    primitives::Integer,
    thunks::{HAS_THUNKS, Thunk},
};

impl Translator<'_, '_, '_> {
    /// A quotient or a remainder, rounded as the primitive says.
    pub(in crate::translate) fn round_quotient(
        &mut self,
        primitive: Integer,
        x: &[Reg],
        y: &[Reg],
    ) -> Result<Vec<Reg>> {
        let code = self.code;
        let zero = vec![code.word(0); x.len()];
        self.require(code.not(code.are_equal(y, &zero)), "divides by zero", &[]);
        let signs = [x, y].map(|it| if primitive.is_signed() { code.is_negative(it) } else { code.truth(false) });
        let (quotient, remainder) =
            self.divide_limbs(&code.negate_limbs_if(signs[0], x), &code.negate_limbs_if(signs[1], y))?;
        let is_negative = code.either(code.both(signs[0], code.not(signs[1])), code.both(signs[1], code.not(signs[0])));
        let rounds_outwards = match primitive {
            Integer::Remainder(_) => return Ok(code.negate_limbs_if(signs[0], &remainder)),
            Integer::Divide(_) => return Ok(code.negate_limbs_if(is_negative, &quotient)),
            Integer::DivideDown => is_negative,
            _ => code.not(is_negative),
        };
        let step = code.both(rounds_outwards, code.not(code.are_equal(&remainder, &zero)));
        let step = code.extend_limbs(&[code.uextend(I64, step)], 64, x.len(), false);
        Ok(code.negate_limbs_if(is_negative, &code.add_limbs(&quotient, &step)))
    }

    /// The quotient and the remainder of unsigned numbers.
    fn divide_limbs(&mut self, x: &[Reg], y: &[Reg]) -> Result<(Vec<Reg>, Vec<Reg>)> {
        let code = self.code;
        let significant =
            |limbs: &[Reg]| limbs.iter().rposition(|&limb| !code.is_zero_limb(limb)).map_or(1, |last| last + 1);
        let (digits, length) = (significant(x), significant(y));
        let shift = code.leading_zeros(&y[..length]);
        let divisor = code.shift_limbs_left(&y[..length], shift);
        let dividend = code.shift_limbs_left(&code.extend_limbs(x, 64 * digits as u32, digits + length, false), shift);

        // Each digit of the quotient takes the place of the limb that was brought down for it.
        let room = code.stack_words(&dividend[..digits]);
        let (step, done) = (code.block(&vec![I64; 1 + length]), code.block(&vec![I64; length]));
        code.jump(step, &[&[code.plus(room, code.word(8 * (digits as i64 - 1)))], &dividend[digits..]].concat());
        let state = code.enter(step);
        let window = [&[code.load(I64, state[0], 0)], &state[1..]].concat();
        let (digit, remainder) = self.next_digit(&window, &divisor)?;
        code.store(digit, state[0], 0);
        let onward = [&[code.plus(state[0], code.word(-8))], &remainder[..]].concat();
        code.branch(code.icmp(IntCC::Equal, state[0], room), (done, &remainder), (step, &onward));

        let mut remainder = code.shift_limbs_right(&code.enter(done), shift, false);
        let mut quotient: Vec<Reg> = (0..digits as i32).map(|digit| code.load(I64, room, 8 * digit)).collect();
        remainder.resize(x.len(), code.word(0));
        quotient.resize(x.len(), code.word(0));
        Ok((quotient, remainder))
    }

    /// How often a divisor goes into a number that is one limb longer, and what is left.
    fn next_digit(&mut self, window: &[Reg], divisor: &[Reg]) -> Result<(Reg, Vec<Reg>)> {
        let (code, length) = (self.code, divisor.len());
        let (high, low, top) = (window[length], window[length - 1], divisor[length - 1]);
        // One more limb is for the sign.
        let [estimate, correct, add_back] = [0, length + 3, 0].map(|count| code.block(&vec![I64; count]));
        let done = code.block(&vec![I64; 1 + length]);
        let is_short =
            code.both(code.icmp(IntCC::Equal, high, code.word(0)), code.icmp(IntCC::UnsignedLessThan, low, top));
        code.branch(is_short, (done, &[&[code.word(0)], &window[..length]].concat()), (estimate, &[]));

        code.enter(estimate);
        let fits = code.icmp(IntCC::UnsignedLessThan, high, top);
        let guess = self.divide_words(code.select(fits, high, code.word(0)), low, top)?;
        let guess = code.select(fits, guess, code.word(-1));
        let [window, divisor, factor] =
            [window, divisor, &[guess]].map(|it| code.extend_limbs(it, 64 * it.len() as u32, length + 2, false));
        code.jump(
            correct,
            &[&[guess], &code.subtract_limbs(&window, &code.multiply_limbs(&factor, &divisor))[..]].concat(),
        );

        let state = code.enter(correct);
        code.branch(code.is_negative(&state[1..]), (add_back, &[]), (done, &state[..=length]));
        code.enter(add_back);
        code.jump(
            correct,
            &[&[code.plus(state[0], code.word(-1))], &code.add_limbs(&state[1..], &divisor)[..]].concat(),
        );
        let state = code.enter(done);
        Ok((state[0], state[1..].to_vec()))
    }

    /// The quotient of two words by one that is greater than the high one.
    fn divide_words(&mut self, high: Reg, low: Reg, divisor: Reg) -> Result<Reg> {
        let code = self.code;
        if HAS_THUNKS && self.unit.settings.host != Host::Wasm {
            let thunk = self.unit.thunk(Thunk::DivideWords)?;
            let address = self.address_of(thunk);
            return Ok(self.call_address(address, self.unit.signature(&[I64; 3], Some(I64)), &[high, low, divisor])[0]);
        }
        // A bit at a time: the dividend leaves the low word as the quotient enters it.
        let (step, done) = (code.block(&[I64; 3]), code.block(&[I64]));
        code.jump(step, &[high, low, code.word(64)]);
        let [high, low, left] = code.enter(step)[..] else { unreachable!("the block has three parameters") };
        let doubled = code.bor(code.shift_left(high, 1), code.shift_right(low, 63, false));
        let goes_in =
            code.either(code.is_negative(&[high]), code.icmp(IntCC::UnsignedGreaterThanOrEqual, doubled, divisor));
        let high = code.select(goes_in, code.isub(doubled, divisor), doubled);
        let low = code.bor(code.shift_left(low, 1), code.uextend(I64, goes_in));
        let left = code.plus(left, code.word(-1));
        code.branch(code.icmp(IntCC::NotEqual, left, code.word(0)), (step, &[high, low, left]), (done, &[low]));
        Ok(code.enter(done)[0])
    }
}
