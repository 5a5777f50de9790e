//! How the values in a loop change from one iteration to the next.
//!
//! A value is *steady* if it changes by a constant, modulo its width. One that does not change is steady with the step 0.
//! Some are steady only on a *condition* that a [guard](super::guard) can establish: that a narrower value does not wrap
//! before it is extended, or that a load may be made ahead of the loop.

use hashbrown::HashMap;
use marlstone_arith::{ArithDialectOperation as Arith, IntegerPredicate};
use marlstone_ir::{Arena, Operation, Value, rewrite::require};
use marlstone_llvm::{self as llvm, DataLayout, GEPOperation};

use super::{constant_word, forms::Signedness, only_computes, word_bits};

/// With steps up to this, the distance that a guarded loop covers fits a word.
pub(super) const MOST_STEP: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Steady {
    pub(super) step: i64,
    pub(super) is_conditional: bool,
}

/// A value that a loop carries, and raises by a constant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Induction {
    pub(super) value: Value,
    pub(super) start: Value,
    pub(super) step: i64,
    /// Whether it stays in range, read as signed and as unsigned.
    pub(super) keeps: [bool; 2],
}

impl Induction {
    /// `next` is what the following iteration gets for `value`.
    pub(super) fn of<'c>(
        value: Value,
        start: Value,
        next: Value,
        layout: &mut DataLayout<'c>,
        ir: &Arena<'c>,
    ) -> Option<Self> {
        let operation = next.defining_operation(ir).filter(|it| it.operands(ir).first() == Some(&value))?;
        let (step, keeps) = if let Some(path) = operation.cast::<GEPOperation>(ir) {
            let offset = layout.offset(path, ir).ok().filter(|offset| offset.terms.is_empty())?;
            (offset.constant, [false, path.no_wrap_flags(ir).contains(llvm::NoWrapFlags::NUSW)])
        } else {
            let amount = constant_word(*operation.operands(ir).get(1)?, ir)?;
            let keeps = [Signedness::Signed, Signedness::Unsigned].map(|reading| reading.is_kept_by(operation, ir));
            let keeps = [keeps[0], keeps[1] && amount >= 0];
            match Arith::of(operation, ir)? {
                Arith::AddI(_) => (amount, keeps),
                Arith::SubI(_) => (amount.checked_neg()?, keeps),
                _ => return None,
            }
        };
        let fits = step != 0 && step.unsigned_abs() <= MOST_STEP && wrapped(step, word_bits(value.ty(ir))?) == step;
        fits.then_some(Self { value, start, step, keeps })
    }
}

/// A number in so many bits, read as signed.
fn wrapped(number: i64, bits: u32) -> i64 {
    number << (64 - bits) >> (64 - bits)
}

/// Something that must hold in every iteration, and does if it holds in the first and in the last.
#[derive(Clone, Copy, Debug)]
pub(super) enum Test {
    /// A condition that does not change has this value.
    Is(Value, bool),
    Compares(IntegerPredicate, Value, Value),
}

pub(super) struct Evolution {
    pub(super) inductions: Vec<Induction>,
    /// For each value that the loop defines. Those from outside do not change.
    motions: HashMap<Value, Option<Steady>>,
    /// The narrow values that an operation extends, and that are not known to stay in range.
    extensions: HashMap<Operation, Vec<(Value, Signedness)>>,
}

impl Evolution {
    /// `carried` are all values that go round the loop. `load` says of an operation whose operands do not change whether it
    /// is a load whose result does not either, and if so, whether that is on a condition.
    pub(super) fn new<'c>(
        carried: &[Value],
        inductions: Vec<Induction>,
        operations: &[Operation],
        load: impl Fn(Operation) -> Option<bool>,
        layout: &mut DataLayout<'c>,
        ir: &Arena<'c>,
    ) -> Self {
        let mut motions: HashMap<Value, Option<Steady>> = carried.iter().map(|&value| (value, None)).collect();
        motions.extend(inductions.iter().map(|it| (it.value, Some(Steady { step: it.step, is_conditional: false }))));
        let mut evolution = Self { inductions, motions, extensions: HashMap::new() };
        for &operation in operations {
            let operands: Option<Vec<Steady>> = operation.operands(ir).iter().map(|&it| evolution.of(it)).collect();
            let motion = operands.and_then(|operands| {
                let (step, adds_condition) = match operands.iter().all(|operand| operand.step == 0) {
                    true if only_computes(operation, ir) => (0, false),
                    true => (0, load(operation)?),
                    false => evolution.moving(operation, &operands, layout, ir)?,
                };
                Some(Steady { step, is_conditional: adds_condition || operands.iter().any(|it| it.is_conditional) })
            });
            evolution.motions.extend(operation.results(ir).iter().map(|&result| (result, motion)));
        }
        evolution
    }

    pub(super) fn of(&self, value: Value) -> Option<Steady> {
        self.motions.get(&value).copied().unwrap_or(Some(Steady { step: 0, is_conditional: false }))
    }

    pub(super) fn step_of(&self, value: Value) -> Option<i64> {
        self.of(value).map(|steady| steady.step)
    }

    pub(super) fn is_inside(&self, value: Value) -> bool {
        self.motions.contains_key(&value)
    }

    pub(super) fn extensions_of(&self, operation: Operation) -> &[(Value, Signedness)] {
        self.extensions.get(&operation).map_or(&[], Vec::as_slice)
    }

    /// The step of an operation's result, and whether it extends what may wrap.
    fn moving<'c>(
        &mut self,
        operation: Operation,
        operands: &[Steady],
        layout: &mut DataLayout<'c>,
        ir: &Arena<'c>,
    ) -> Option<(i64, bool)> {
        let &[result] = operation.results(ir) else { return None };
        let bits = word_bits(result.ty(ir))?;
        let values = operation.operands(ir);
        let mut extended = Vec::new();
        let step = if let Some(path) = operation.cast::<GEPOperation>(ir) {
            let mut step = operands[0].step;
            for (index, bytes) in layout.offset(path, ir).ok()?.terms {
                step = step.checked_add(self.step_of(index)?.checked_mul(bytes)?)?;
                extended.push((index, Signedness::Signed));
            }
            step
        } else if operation.is::<llvm::PtrToIntOperation>(ir) {
            operands[0].step
        } else {
            let constant = |position: usize| constant_word(values[position], ir);
            match Arith::of(operation, ir)? {
                Arith::AddI(_) => operands[0].step + operands[1].step,
                Arith::SubI(_) => operands[0].step - operands[1].step,
                Arith::MulI(_) => (operands[0].step + operands[1].step).checked_mul(constant(1).or(constant(0))?)?,
                Arith::ShLI(_) => {
                    operands[0].step << constant(1).filter(|amount| (0..bits.min(32).into()).contains(amount))?
                }
                Arith::TruncI(_) => operands[0].step,
                kind @ (Arith::ExtSI(_) | Arith::IndexCast(_) | Arith::ExtUI(_) | Arith::IndexCastUI(_)) => {
                    let is_signed = matches!(kind, Arith::ExtSI(_) | Arith::IndexCast(_));
                    extended.push((values[0], if is_signed { Signedness::Signed } else { Signedness::Unsigned }));
                    operands[0].step
                }
                _ => return None,
            }
        };
        extended
            .retain(|&(value, reading)| word_bits(value.ty(ir)) < Some(bits) && !self.cannot_wrap(value, reading, ir));
        let step = Some(wrapped(step, bits)).filter(|step| (1..=MOST_STEP).contains(&step.unsigned_abs()))?;
        let adds_condition = !extended.is_empty();
        self.extensions.insert(operation, extended);
        Some((step, adds_condition))
    }

    /// Whether a steady value is known to stay in the range of its type.
    pub(super) fn cannot_wrap(&self, value: Value, reading: Signedness, ir: &Arena) -> bool {
        let mut pending = vec![(value, reading)];
        for _ in 0..16 {
            let Some((value, reading)) = pending.pop() else { return true };
            if self.step_of(value) == Some(0) {
                continue;
            }
            let Some(operation) = value.defining_operation(ir) else {
                let induction = self.inductions.iter().find(|induction| induction.value == value);
                if induction.is_some_and(|induction| induction.keeps[reading as usize]) {
                    continue;
                }
                return false;
            };
            let operands = operation.operands(ir);
            match Arith::of(operation, ir) {
                Some(Arith::AddI(_) | Arith::SubI(_)) if reading.is_kept_by(operation, ir) => {
                    pending.extend(operands.iter().map(|&operand| (operand, reading)));
                }
                Some(Arith::ExtSI(_)) if reading == Signedness::Signed => pending.push((operands[0], reading)),
                Some(Arith::ExtUI(_)) => pending.push((operands[0], Signedness::Unsigned)),
                None if operation.is::<llvm::PtrToIntOperation>(ir) && word_bits(value.ty(ir)) == Some(64) => {
                    pending.push((operands[0], reading));
                }
                _ => return false,
            }
        }
        false
    }

    /// What makes sure that a condition has one value in every iteration.
    pub(super) fn tests_for(&self, condition: Value, holds: bool, ir: &Arena) -> Option<Vec<Test>> {
        let mut tests = Vec::new();
        let mut pending = vec![(condition, holds)];
        while let Some((condition, holds)) = pending.pop() {
            require(tests.len() + pending.len() < 16)?;
            if self.step_of(condition) == Some(0) {
                tests.push(Test::Is(condition, holds));
                continue;
            }
            match Arith::of(condition.defining_operation(ir)?, ir)? {
                Arith::AndI(both) if holds => pending.extend([(both.rhs(ir), holds), (both.lhs(ir), holds)]),
                Arith::OrI(either) if !holds => pending.extend([(either.rhs(ir), holds), (either.lhs(ir), holds)]),
                Arith::XOrI(negation) if negation.rhs(ir).is_one(ir) => pending.push((negation.lhs(ir), !holds)),
                Arith::CmpI(comparison) => {
                    let predicate = if holds { comparison.predicate(ir) } else { comparison.predicate(ir).inverse() };
                    self.of(comparison.lhs(ir)).and(self.of(comparison.rhs(ir)))?;
                    require(predicate != IntegerPredicate::Equal)?;
                    tests.push(Test::Compares(predicate, comparison.lhs(ir), comparison.rhs(ir)));
                }
                _ => return None,
            }
        }
        Some(tests)
    }
}
