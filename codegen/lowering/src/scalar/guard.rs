//! The code before a loop that finds out whether a faster copy of it may run.
//!
//! A guard computes what [steady](super::evolution) values are in the first iteration and in the last, and gathers one
//! condition. Nothing in it can fail, and a load in it runs only if the condition holds so far. So when the condition is
//! false, the original loop runs as if the guard had not been there.

use hashbrown::HashSet;
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{
    ApInt, IntegerAttribute, Mapping, OperationView, Type, Value,
    rewrite::{Rewriter, splat_constant},
};
use marlstone_llvm as llvm;

use super::{
    aliases::Access,
    evolution::{Evolution, Test},
    forms::Signedness,
    word_bits,
};
use crate::Emitter;

/// A longer loop is not guarded, so that no distance in it overflows.
const MOST_ITERATIONS: i64 = 1 << 40;

/// Arithmetic that folds as it is emitted, since nothing folds a checked function later.
impl<'c> Emitter<'_, 'c> {
    fn fold_new(&mut self, result: Value) -> Value {
        let operation = result.defining_operation(self).expect("it has just been created");
        Rewriter::before(self, operation).fold_result(operation)
    }

    pub(super) fn folded<V: OperationView>(&mut self, operands: &[Value]) -> Value {
        let result = self.apply::<V>(operands);
        self.fold_new(result)
    }

    /// A `V` of a word and a constant.
    pub(super) fn with_constant<V: OperationView>(&mut self, word: Value, constant: i64) -> Value {
        let constant = self.integer(word.ty(self), constant);
        self.folded::<V>(&[word, constant])
    }

    pub(super) fn test(&mut self, predicate: IntegerPredicate, left: Value, right: Value) -> Value {
        let result = self.compare(predicate, left, right);
        self.fold_new(result)
    }

    /// A word as another type of word, extended with zeros or cut.
    pub(super) fn resize_word(&mut self, word: Value, ty: Type<'c>) -> Value {
        let own = word.ty(self);
        let result = match () {
            () if own == ty => return word,
            () if own.is::<llvm::PointerType>() => {
                let address = self.yielding::<llvm::PtrToIntOperation>(&[word], Type::i64(self.context()));
                return self.resize_word(address, ty);
            }
            () if own.is_index() || ty.is_index() => self.yielding::<arith::IndexCastUIOperation>(&[word], ty),
            () if word_bits(own) < word_bits(ty) => self.yielding::<arith::ExtUIOperation>(&[word], ty),
            () => self.yielding::<arith::TruncIOperation>(&[word], ty),
        };
        self.fold_new(result)
    }

    /// A value for a path on which it is not looked at.
    pub(super) fn placeholder(&mut self, ty: Type<'c>) -> Value {
        let element = ty.element_type_or_self();
        match element
            .bit_width()
            .or(element.is_index().then_some(64))
            .and_then(|bits| splat_constant(ty, ApInt::zero(bits)))
        {
            Some(zero) => self.constant(zero),
            None => self.yielding::<llvm::ZeroOperation>(&[], ty),
        }
    }

    pub(super) fn as_index(&mut self, word: Value) -> Value {
        self.resize_word(word, Type::index(self.context()))
    }

    /// What a word or a pointer is after `count` steps, where that is an index.
    pub(super) fn advanced(&mut self, start: Value, count: Value, step: i64) -> Value {
        let distance = self.with_constant::<arith::MulIOperation>(count, step);
        let ty = start.ty(self);
        if !ty.is::<llvm::PointerType>() {
            let distance = self.resize_word(distance, ty);
            return self.folded::<arith::AddIOperation>(&[start, distance]);
        }
        let bytes = self.resize_word(distance, Type::i64(self.context()));
        let path = llvm::GEPOperation::builder(self.location).base(start).elem_type(Type::i8(self.context())).res(ty);
        let path =
            path.dynamic_indices(&[bytes]).raw_constant_indices(&[llvm::GEPOperation::DYNAMIC_INDEX]).build(self);
        self.fold_new(path.res(self))
    }
}

pub(super) struct Guard<'e> {
    evolution: &'e Evolution,
    /// What each value is in the first iteration.
    firsts: Mapping,
    /// The number of the last iteration, once that is known.
    last_iteration: Option<Value>,
    in_range: HashSet<(Value, Signedness)>,
    pub(super) condition: Value,
}

impl<'e> Guard<'e> {
    pub(super) fn new(emitter: &mut Emitter, evolution: &'e Evolution) -> Self {
        let mut firsts = Mapping::new();
        evolution.inductions.iter().for_each(|induction| firsts.insert(induction.value, induction.start));
        Self { evolution, firsts, last_iteration: None, in_range: HashSet::new(), condition: emitter.truth(true) }
    }

    pub(super) fn require(&mut self, emitter: &mut Emitter, condition: Value) {
        self.condition = emitter.folded::<arith::AndIOperation>(&[self.condition, condition]);
    }

    pub(super) fn require_that(
        &mut self,
        emitter: &mut Emitter,
        predicate: IntegerPredicate,
        left: Value,
        right: Value,
    ) {
        let holds = emitter.test(predicate, left, right);
        self.require(emitter, holds);
    }

    /// Requires that the loop has at least so many iterations, and not too many. Gives their number, bounded so that
    /// [`Bounds`](crate::loops::Bounds) can compute with it.
    pub(super) fn count(&mut self, emitter: &mut Emitter, count: Value, least: i64) -> Value {
        let bounded = emitter.with_constant::<arith::MinSIOperation>(count, MOST_ITERATIONS);
        let least = emitter.index(least);
        self.require_that(emitter, IntegerPredicate::SignedLessOrEqual, least, bounded);
        self.require_that(emitter, IntegerPredicate::Equal, bounded, count);
        self.last_iteration = Some(emitter.with_constant::<arith::SubIOperation>(bounded, 1));
        bounded
    }

    pub(super) fn last_iteration(&self) -> Value {
        self.last_iteration.expect("the count is given first")
    }

    /// What a steady value is in the first iteration. This also requires whatever its being steady depends on.
    pub(super) fn first(&mut self, emitter: &mut Emitter, value: Value) -> Value {
        if let Some(first) = self.firsts.get(value).or((!self.evolution.is_inside(value)).then_some(value)) {
            return first;
        }
        let operation = value.defining_operation(emitter).expect("only an induction is steady and has no operation");
        for operand in operation.operands(emitter).to_vec() {
            self.first(emitter, operand);
        }
        for &(narrow, reading) in self.evolution.extensions_of(operation) {
            self.require_in_range(emitter, narrow, reading);
        }
        let is_load = Access::of(operation, emitter).is_some();
        if is_load && !self.condition.is_one(emitter) {
            let ty = value.ty(emitter);
            let loaded = emitter.choose(self.condition, &[ty], |emitter, holds| match holds {
                true => emitter.insert_clone(operation, &mut self.firsts).results(emitter).to_vec(),
                false => vec![emitter.placeholder(ty)],
            });
            self.firsts.insert(value, loaded[0]);
        } else {
            let copy = emitter.insert_clone(operation, &mut self.firsts);
            if let &[result] = copy.results(emitter) {
                self.firsts.insert(value, emitter.fold_new(result));
            }
        }
        self.firsts.value(value)
    }

    /// Says what a value is in the first iteration, which the caller has emitted.
    pub(super) fn define(&mut self, value: Value, first: Value) {
        self.firsts.insert(value, first);
    }

    fn last(&mut self, emitter: &mut Emitter, value: Value) -> Value {
        let first = self.first(emitter, value);
        emitter.advanced(first, self.last_iteration(), self.evolution.step_of(value).expect("it is steady"))
    }

    /// Requires that a steady integer does not wrap.
    fn require_in_range(&mut self, emitter: &mut Emitter, value: Value, reading: Signedness) {
        if self.evolution.cannot_wrap(value, reading, emitter) || !self.in_range.insert((value, reading)) {
            return;
        }
        let step = self.evolution.step_of(value).expect("it is steady");
        let first = self.first(emitter, value);
        let ty = first.ty(emitter);
        let bits = word_bits(ty).expect("only a word moves");
        let limit = match (reading, step > 0) {
            (Signedness::Signed, true) => ApInt::signed_max(bits),
            (Signedness::Signed, false) => ApInt::signed_min(bits),
            (Signedness::Unsigned, true) => ApInt::all_ones(bits),
            (Signedness::Unsigned, false) => ApInt::zero(bits),
        };
        let limit = emitter.constant(IntegerAttribute::from_bits(ty, limit));
        let room = emitter.folded::<arith::SubIOperation>(&if step > 0 { [limit, first] } else { [first, limit] });
        let room = emitter.as_index(room);
        let distance = emitter.with_constant::<arith::MulIOperation>(self.last_iteration(), step.abs());
        self.require_that(emitter, IntegerPredicate::UnsignedLessOrEqual, distance, room);
    }

    pub(super) fn require_throughout(&mut self, emitter: &mut Emitter, test: Test) {
        let (predicate, left, right) = match test {
            Test::Compares(predicate, left, right) => (predicate, left, right),
            Test::Is(condition, holds) => {
                let condition = self.first(emitter, condition);
                let holds = emitter.with_constant::<arith::XOrIOperation>(condition, (!holds).into());
                return self.require(emitter, holds);
            }
        };
        // Two values that do not wrap differ by a linear function, which has its extremes at the ends.
        for operand in [left, right] {
            self.require_in_range(emitter, operand, reading_of(predicate));
        }
        let firsts = [left, right].map(|operand| self.first(emitter, operand));
        let lasts = [left, right].map(|operand| self.last(emitter, operand));
        let mut at_both_ends = |predicate| {
            let ends = [firsts, lasts].map(|[left, right]| emitter.test(predicate, left, right));
            emitter.folded::<arith::AndIOperation>(&ends)
        };
        let holds = if predicate == IntegerPredicate::NotEqual {
            let orders = [IntegerPredicate::UnsignedLess, IntegerPredicate::UnsignedGreater].map(at_both_ends);
            emitter.folded::<arith::OrIOperation>(&orders)
        } else {
            at_both_ends(predicate)
        };
        self.require(emitter, holds);
    }
}

pub(super) fn reading_of(predicate: IntegerPredicate) -> Signedness {
    use IntegerPredicate::*;
    match predicate {
        SignedLess | SignedLessOrEqual | SignedGreater | SignedGreaterOrEqual => Signedness::Signed,
        _ => Signedness::Unsigned,
    }
}
