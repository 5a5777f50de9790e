//! Index values and sizes as linear forms.

use hashbrown::HashMap;
use marlstone_arith::{ArithDialectOperation as Arith, IntegerPredicate};
use marlstone_ir::{Arena, DYNAMIC, Operation, Value};
use marlstone_memref::DimOperation;
use marlstone_support::{Mixed, MixedList, constant_integer, shape_of};

use super::linear::{Linear, System};

/// A longer sum becomes a variable of its own, so that a chain of additions takes linear time.
const MOST_TERMS: usize = 12;
/// How many parts of a conjunction are looked at.
const MOST_CONDITIONS: usize = 512;

pub(super) struct Values<'a> {
    ir: &'a Arena<'a>,
    pub(super) system: System,
    /// Each equals its value modulo 2^64.
    forms: HashMap<Value, Linear>,
    /// The variables that are values, read as signed.
    opaque: HashMap<Value, Linear>,
    /// By memref and dimension. Each equals its size.
    sizes: HashMap<(Value, usize), Linear>,
}

impl<'a> Values<'a> {
    pub(super) fn new(ir: &'a Arena<'a>) -> Self {
        Self { ir, system: System::default(), forms: HashMap::new(), opaque: HashMap::new(), sizes: HashMap::new() }
    }

    fn variable_between(&mut self, least: i64, most: i64) -> Linear {
        let variable = self.system.variable();
        self.system.define(&Linear::constant(least), &variable);
        self.system.define(&variable, &Linear::constant(most));
        variable
    }

    fn opaque(&mut self, value: Value) -> Linear {
        if let Some(variable) = self.opaque.get(&value) {
            return variable.clone();
        }
        let variable = self.variable_between(i64::MIN, i64::MAX);
        self.opaque.insert(value, variable.clone());
        variable
    }

    /// What an index equals, modulo 2^64.
    pub(super) fn form(&mut self, value: Value) -> Linear {
        match self.forms.get(&value) {
            Some(form) => form.clone(),
            None => constant_integer(value, self.ir).map_or_else(|| self.opaque(value), Linear::constant),
        }
    }

    /// What an index equals as a signed number, here and wherever this place dominates.
    pub(super) fn exact(&mut self, value: Value) -> Linear {
        let form = self.form(value);
        let cannot_wrap = self.system.proves(&Linear::constant(i64::MIN), &form)
            && self.system.proves(&form, &Linear::constant(i64::MAX));
        if cannot_wrap { form } else { self.opaque(value) }
    }

    pub(super) fn form_of_mixed(&mut self, item: Mixed) -> Linear {
        match item {
            Mixed::Static(number) => Linear::constant(number),
            Mixed::Dynamic(value) => self.form(value),
        }
    }

    pub(super) fn exact_of_mixed(&mut self, item: Mixed) -> Linear {
        match item {
            Mixed::Static(number) => Linear::constant(number),
            Mixed::Dynamic(value) => self.exact(value),
        }
    }

    /// The size of a dimension of a ranked memref.
    pub(super) fn size(&mut self, memref: Value, dimension: usize) -> Linear {
        if let Some(&size) = shape_of(memref, self.ir).get(dimension).filter(|&&size| size != DYNAMIC) {
            return Linear::constant(size);
        }
        if let Some(size) = self.sizes.get(&(memref, dimension)) {
            return size.clone();
        }
        let size = self.variable_between(0, i64::MAX);
        self.sizes.insert((memref, dimension), size.clone());
        size
    }

    /// A memref has just been made with these sizes, which that operation refuses if they are negative.
    pub(super) fn learn_sizes(&mut self, memref: Value, sizes: Vec<Linear>) {
        let zero = Linear::constant(0);
        for (dimension, size) in sizes.into_iter().enumerate() {
            if !self.system.proves(&zero, &size) {
                self.system.assume(&zero, &size);
            }
            self.sizes.insert((memref, dimension), size);
        }
    }

    pub(super) fn learn_allocation(&mut self, memref: Value, dynamic_sizes: &[Value]) {
        let sizes = MixedList::new(shape_of(memref, self.ir), dynamic_sizes);
        let sizes = sizes.iter().map(|size| self.exact_of_mixed(size)).collect();
        self.learn_sizes(memref, sizes);
    }

    pub(super) fn learn_cast(&mut self, source: Value, result: Value) {
        if let (Some(shape), Some(_)) = (source.ty(self.ir).shape(), result.ty(self.ir).shape()) {
            let sizes = (0..shape.len()).map(|dimension| self.size(source, dimension)).collect();
            self.learn_sizes(result, sizes);
        }
    }

    pub(super) fn learn_dimension(&mut self, operation: DimOperation) {
        let ir = self.ir;
        let rank = shape_of(operation.source(ir), ir).len() as i64;
        if let Some(dimension) = constant_integer(operation.index(ir), ir).filter(|it| (0..rank).contains(it)) {
            let size = self.size(operation.source(ir), dimension as usize);
            self.forms.insert(operation.result(ir), size);
        }
    }

    /// With a constant step, a counter is its lower bound plus a number of steps.
    pub(super) fn learn_counter(
        &mut self,
        counter: Value,
        lower: &Linear,
        upper: &Linear,
        step: &Linear,
    ) -> Option<Linear> {
        let last = upper.clone().offset(-1)?;
        let step = step.as_constant().filter(|&step| step > 0).unwrap_or(1);
        let form = lower.plus(&self.system.variable().times(step)?)?;
        self.system.define(lower, &form);
        self.system.define(&form, &last);
        self.forms.insert(counter, form.clone());
        Some(form)
    }

    pub(super) fn learn_arithmetic(&mut self, operation: Operation) {
        let ir = self.ir;
        if let (&[left, right], &[result]) = (operation.operands(ir), operation.results(ir))
            && result.ty(ir).is_index()
            && let Some(kind) = Arith::of(operation, ir)
            && let Some(form) = self.result_of(kind, left, right).filter(|form| form.term_count() <= MOST_TERMS)
        {
            self.forms.insert(result, form);
        }
    }

    fn result_of(&mut self, kind: Arith, left: Value, right: Value) -> Option<Linear> {
        let constant = constant_integer(right, self.ir).map(i128::from);
        match kind {
            Arith::AddI(_) => self.form(left).plus(&self.form(right)),
            Arith::SubI(_) => self.form(left).minus(&self.form(right)),
            Arith::MulI(_) => match constant {
                Some(factor) => self.form(left).times(factor),
                None => self.form(right).times(self.form(left).as_constant()?),
            },
            Arith::MinSI(_) => self.extreme(left, right, 1),
            Arith::MaxSI(_) => self.extreme(left, right, -1),
            Arith::AndI(_) => {
                let multiple = constant.map(|mask| -mask).filter(|&it| it > 0 && it.count_ones() == 1)?;
                let dividend = self.exact(left);
                self.quotient(&dividend, multiple)?.times(multiple)
            }
            Arith::DivUI(_) | Arith::RemUI(_) if constant.is_none() => {
                self.by_unknown_divisor(left, right, matches!(kind, Arith::RemUI(_)))
            }
            Arith::CeilDivUI(_) => {
                let divisor = constant.filter(|&divisor| divisor > 0)?;
                let dividend = Some(self.exact(left)).filter(|it| self.system.proves(&Linear::constant(0), it))?;
                self.quotient(&dividend.offset(divisor - 1)?, divisor)
            }
            Arith::DivSI(_) | Arith::DivUI(_) | Arith::RemSI(_) | Arith::RemUI(_) => {
                let divisor = constant.filter(|&divisor| divisor > 0)?;
                let dividend = Some(self.exact(left)).filter(|it| self.system.proves(&Linear::constant(0), it))?;
                let quotient = self.quotient(&dividend, divisor)?;
                if matches!(kind, Arith::DivSI(_) | Arith::DivUI(_)) {
                    Some(quotient)
                } else {
                    dividend.minus(&quotient.times(divisor)?)
                }
            }
            _ => None,
        }
    }

    /// A remainder is below its divisor, and a quotient is no more than its dividend.
    fn by_unknown_divisor(&mut self, dividend: Value, divisor: Value, is_remainder: bool) -> Option<Linear> {
        let zero = Linear::constant(0);
        let dividend = self.exact(dividend);
        let below_divisor = self.exact(divisor).offset(-1)?;
        if !self.system.proves(&zero, &dividend) || !self.system.proves(&zero, &below_divisor) {
            return None;
        }
        let result = self.system.variable();
        self.system.define(&zero, &result);
        self.system.define(&result, if is_remainder { &below_divisor } else { &dividend });
        Some(result)
    }

    /// Rounded down.
    fn quotient(&mut self, dividend: &Linear, divisor: i128) -> Option<Linear> {
        let quotient = self.system.variable();
        let multiple = quotient.times(divisor)?;
        self.system.define(&multiple, dividend);
        self.system.define(dividend, &multiple.offset(divisor - 1)?);
        Some(quotient)
    }

    /// The lesser of two values, or with the sign -1 the greater, which is the negated lesser of their negations.
    fn extreme(&mut self, left: Value, right: Value, sign: i128) -> Option<Linear> {
        let left = self.exact(left).times(sign)?;
        let right = self.exact(right).times(sign)?;
        // It is one of the two, so whatever is below both is below it.
        let candidates = [left.clone(), right.clone(), Linear::constant(1), Linear::constant(0)];
        let floor = candidates.into_iter().find(|it| self.system.proves(it, &left) && self.system.proves(it, &right));
        let least = if sign > 0 { i64::MIN } else { -i64::MAX };

        let lesser = self.system.variable();
        self.system.define(&lesser, &left);
        self.system.define(&lesser, &right);
        self.system.define(&floor.unwrap_or(Linear::constant(least)), &lesser);
        lesser.times(sign)
    }

    /// Takes it that a condition is true, until the system retracts that.
    pub(super) fn assume(&mut self, condition: Value) {
        let ir = self.ir;
        let mut pending = vec![condition];
        for _ in 0..MOST_CONDITIONS {
            let Some(condition) = pending.pop() else { return };
            match condition.defining_operation(ir).and_then(|operation| Arith::of(operation, ir)) {
                Some(Arith::AndI(both)) => pending.extend([both.rhs(ir), both.lhs(ir)]),
                Some(Arith::CmpI(test)) if test.lhs(ir).ty(ir).is_index() => {
                    self.assume_comparison(test.predicate(ir), test.lhs(ir), test.rhs(ir));
                }
                _ => {}
            }
        }
    }

    fn assume_comparison(&mut self, predicate: IntegerPredicate, left: Value, right: Value) {
        use IntegerPredicate::*;
        let (lesser, greater) = match predicate {
            NotEqual => return,
            Equal | SignedLess | SignedLessOrEqual | UnsignedLess | UnsignedLessOrEqual => (left, right),
            SignedGreater | SignedGreaterOrEqual | UnsignedGreater | UnsignedGreaterOrEqual => (right, left),
        };
        let lesser = self.exact(lesser);
        let greater = self.exact(greater);
        if matches!(predicate, UnsignedLess | UnsignedLessOrEqual | UnsignedGreater | UnsignedGreaterOrEqual) {
            // Read as unsigned, a negative number is above all others.
            if !self.system.proves(&Linear::constant(0), &greater) {
                return;
            }
            self.system.assume(&Linear::constant(0), &lesser);
        }
        if predicate == Equal {
            self.system.assume(&greater, &lesser);
        }
        let is_strict = matches!(predicate, SignedLess | UnsignedLess | SignedGreater | UnsignedGreater);
        if let Some(lesser) = lesser.offset(is_strict.into()) {
            self.system.assume(&lesser, &greater);
        }
    }
}
