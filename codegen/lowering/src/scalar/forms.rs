//! Indices and addresses as sums of multiples of other values, so that two of them can be compared.
//!
//! A form equals its value modulo 2^64. A narrower integer has one form for each way to extend it, which sees through
//! arithmetic only where a flag says that this does not wrap.

use hashbrown::HashMap;
use marlstone_arith::{ArithDialectOperation as Arith, IntegerOverflow};
use marlstone_ir::{Arena, Operation, Value, definition::AttributeKind};
use marlstone_llvm::{DataLayout, GEPOperation};
use smallvec::SmallVec;

use super::{constant_word, word_bits};

/// A longer sum or a deeper expression counts as a value of its own, so that a chain of additions takes linear time.
const MOST_TERMS: usize = 8;
const MOST_DEPTH: usize = 24;

/// How the bits of an integer are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Signedness {
    Signed,
    Unsigned,
}

impl Signedness {
    /// Whether an operation's flags say that it does not wrap when it is read so.
    pub(super) fn is_kept_by(self, operation: Operation, ir: &Arena) -> bool {
        let flag =
            if self == Self::Signed { IntegerOverflow::NO_SIGNED_WRAP } else { IntegerOverflow::NO_UNSIGNED_WRAP };
        operation.attribute(ir, "overflowFlags").and_then(IntegerOverflow::decode).is_some_and(|it| it.contains(flag))
    }
}

/// The variable part of a form: sorted, and without zeros.
pub(super) type Terms = SmallVec<[((Value, Signedness), i64); 2]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Form {
    pub(super) terms: Terms,
    pub(super) constant: i64,
}

impl Form {
    fn plus_multiple(mut self, other: &Self, factor: i64) -> Self {
        self.constant = self.constant.wrapping_add(other.constant.wrapping_mul(factor));
        for &(variable, coefficient) in &other.terms {
            let added = coefficient.wrapping_mul(factor);
            match self.terms.binary_search_by_key(&variable, |&(variable, _)| variable) {
                Ok(position) => self.terms[position].1 = self.terms[position].1.wrapping_add(added),
                Err(position) => self.terms.insert(position, (variable, added)),
            }
        }
        self.terms.retain(|(_, coefficient)| *coefficient != 0);
        self
    }

    /// How far another lies beyond this one, if that is constant.
    pub(super) fn distance_to(&self, other: &Self) -> Option<i64> {
        (self.terms == other.terms).then(|| other.constant.wrapping_sub(self.constant))
    }
}

pub(super) struct Forms<'c> {
    pub(super) layout: DataLayout<'c>,
    known: HashMap<(Value, Signedness), Form>,
}

impl<'c> Forms<'c> {
    pub(super) fn new(function: Operation, ir: &Arena<'c>) -> Self {
        Self { layout: DataLayout::at(function, ir), known: HashMap::new() }
    }

    /// The form of an index or a pointer.
    pub(super) fn of(&mut self, value: Value, ir: &Arena<'c>) -> Form {
        self.extended(value, Signedness::Signed, MOST_DEPTH, ir)
    }

    fn extended(&mut self, value: Value, reading: Signedness, depth: usize, ir: &Arena<'c>) -> Form {
        let reading = if word_bits(value.ty(ir)) == Some(64) { Signedness::Signed } else { reading };
        if let Some(form) = self.known.get(&(value, reading)) {
            return form.clone();
        }
        let computed = depth.checked_sub(1).and_then(|depth| self.computed(value, reading, depth, ir));
        let form = computed.filter(|form| form.terms.len() <= MOST_TERMS);
        let form = form.unwrap_or_else(|| Form { terms: [((value, reading), 1)].into_iter().collect(), constant: 0 });
        self.known.insert((value, reading), form.clone());
        form
    }

    fn computed(&mut self, value: Value, reading: Signedness, depth: usize, ir: &Arena<'c>) -> Option<Form> {
        let bits = word_bits(value.ty(ir))?;
        let operation = value.defining_operation(ir)?;
        if let Some(number) = constant_word(value, ir) {
            let constant = if reading == Signedness::Signed { number } else { number & ((1 << bits) - 1) };
            return Some(Form { terms: Terms::new(), constant });
        }
        if let Some(path) = operation.cast::<GEPOperation>(ir) {
            let offset = self.layout.offset(path, ir).ok()?;
            let mut form = self.extended(path.base(ir), Signedness::Signed, depth, ir);
            form.constant = form.constant.wrapping_add(offset.constant);
            for (index, bytes) in offset.terms {
                form = form.plus_multiple(&self.extended(index, Signedness::Signed, depth, ir), bytes);
            }
            return Some(form);
        }

        let operands = operation.operands(ir);
        let is_exact = bits == 64 || reading.is_kept_by(operation, ir);
        let widens = || word_bits(operands[0].ty(ir)).is_some_and(|from| from <= bits);
        let mut operand = |position: usize, reading| self.extended(operands[position], reading, depth, ir);
        match Arith::of(operation, ir)? {
            Arith::AddI(_) if is_exact => Some(operand(0, reading).plus_multiple(&operand(1, reading), 1)),
            Arith::SubI(_) if is_exact => Some(operand(0, reading).plus_multiple(&operand(1, reading), -1)),
            Arith::MulI(_) if is_exact => {
                let mut factors = [operand(0, reading), operand(1, reading)];
                factors.sort_by_key(|factor| factor.terms.len());
                factors[0].terms.is_empty().then(|| Form::default().plus_multiple(&factors[1], factors[0].constant))
            }
            Arith::ShLI(_) if is_exact => {
                let amount = constant_word(operands[1], ir).filter(|amount| (0..bits.into()).contains(amount))?;
                Some(Form::default().plus_multiple(&operand(0, reading), 1 << amount))
            }
            Arith::ExtSI(_) | Arith::IndexCast(_) if reading == Signedness::Signed && widens() => {
                Some(operand(0, reading))
            }
            Arith::ExtUI(_) | Arith::IndexCastUI(_) if widens() => Some(operand(0, Signedness::Unsigned)),
            _ => None,
        }
    }
}
