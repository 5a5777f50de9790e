//! Which outputs of a structured operation are folds by one associative operation.
//!
//! The partial results of such a fold can be kept apart, in lanes, threads or invocations, and be combined at the end.
//! Each starts from [`Combiner::start`] and is updated by the body as it is written. Float sums and products count as
//! associative, since linalg leaves the order of a reduction open.

use marlstone_arith::{self as arith, ArithDialectOperation as Arith, IntegerPredicate};
use marlstone_ir::{Arena, Operation, Type, Value};
use marlstone_linalg::Structured;
use marlstone_math::FmaOperation;
use marlstone_vector::CombiningKind;

use crate::Emitter;

/// An operation that is associative and commutative, named as in arith.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the arith operation of its name")]
pub enum Combiner {
    AddF,
    MulF,
    MinimumF,
    MaximumF,
    MinNumF,
    MaxNumF,
    AddI,
    MulI,
    AndI,
    OrI,
    XOrI,
    MinSI,
    MaxSI,
    MinUI,
    MaxUI,
}

impl Combiner {
    /// What folds values into one output, if its old element reaches the new one by steps of one kind and is used for
    /// nothing else. So `(old + x) - y` and `fma(x, y, old)` are sums, and `old * 0.5 + x` is no fold.
    pub fn of(operation: Structured, output: usize, ir: &Arena) -> Option<Self> {
        let old = operation.body(ir).arguments(ir)[operation.inputs(ir).len() + output];
        let new = operation.yielded_values(ir)[output];
        Self::between(old, new, ir).filter(|_| live_users(new, ir).len() == 1)
    }

    /// Likewise from one value of a body to another, which may have any uses.
    pub(super) fn between(mut partial: Value, last: Value, ir: &Arena) -> Option<Self> {
        let body = partial.parent_block(ir).filter(|_| !partial.ty(ir).is_vector())?;
        let mut combiner = None;
        while partial != last {
            let (kind, user) = match *live_users(partial, ir) {
                [user] => (Self::of_step(user, partial, ir)?, user),
                [first, second] => Self::of_choice(first, second, ir).or_else(|| Self::of_choice(second, first, ir))?,
                _ => return None,
            };
            if user.parent_block(ir) != Some(body) || *combiner.get_or_insert(kind) != kind {
                return None;
            }
            partial = user.results(ir)[0];
        }
        combiner
    }

    /// What a kind of the vector dialect does to elements of a type.
    pub fn of_kind(kind: CombiningKind, element: Type) -> Self {
        match kind {
            CombiningKind::Mul if element.is_float() => Self::MulF,
            CombiningKind::Mul => Self::MulI,
            CombiningKind::MinUI => Self::MinUI,
            CombiningKind::MinSI => Self::MinSI,
            CombiningKind::MinNumF => Self::MinNumF,
            CombiningKind::MaxUI => Self::MaxUI,
            CombiningKind::MaxSI => Self::MaxSI,
            CombiningKind::MaxNumF => Self::MaxNumF,
            CombiningKind::And => Self::AndI,
            CombiningKind::Or => Self::OrI,
            CombiningKind::Xor => Self::XOrI,
            CombiningKind::MinimumF => Self::MinimumF,
            CombiningKind::MaximumF => Self::MaximumF,
            _ if element.is_float() => Self::AddF,
            _ => Self::AddI,
        }
    }

    /// One for each output, if all have one.
    pub fn of_all(operation: Structured, ir: &Arena) -> Option<Vec<Self>> {
        (0..operation.outputs(ir).len()).map(|output| Self::of(operation, output, ir)).collect()
    }

    /// What an operation that uses `partial` once does to it.
    pub(crate) fn of_step(user: Operation, partial: Value, ir: &Arena) -> Option<Self> {
        if user.is::<FmaOperation>(ir) {
            return (user.operands(ir)[2] == partial).then_some(Self::AddF);
        }
        Some(match Arith::of(user, ir)? {
            Arith::AddF(_) => Self::AddF,
            Arith::SubF(difference) if difference.lhs(ir) == partial => Self::AddF,
            Arith::MulF(_) => Self::MulF,
            Arith::MinimumF(_) => Self::MinimumF,
            Arith::MaximumF(_) => Self::MaximumF,
            Arith::MinNumF(_) => Self::MinNumF,
            Arith::MaxNumF(_) => Self::MaxNumF,
            Arith::AddI(_) => Self::AddI,
            Arith::SubI(difference) if difference.lhs(ir) == partial => Self::AddI,
            Arith::MulI(_) => Self::MulI,
            Arith::AndI(_) => Self::AndI,
            Arith::OrI(_) => Self::OrI,
            Arith::XOrI(_) => Self::XOrI,
            Arith::MinSI(_) => Self::MinSI,
            Arith::MaxSI(_) => Self::MaxSI,
            Arith::MinUI(_) => Self::MinUI,
            Arith::MaxUI(_) => Self::MaxUI,
            _ => return None,
        })
    }

    /// An integer minimum or maximum that is spelled as a comparison and a choice. For floats that spelling is not
    /// associative, because of NaN.
    pub(crate) fn of_choice(comparison: Operation, choice: Operation, ir: &Arena) -> Option<(Self, Operation)> {
        use IntegerPredicate::*;
        let comparison = comparison.cast::<arith::CmpIOperation>(ir)?;
        let &[condition, if_true, if_false] = choice.cast::<arith::SelectOperation>(ir)?.operands(ir) else {
            return None;
        };
        if condition != comparison.result(ir) || live_users(condition, ir).len() != 1 {
            return None;
        }
        let (picks_left, picks_right) = match comparison.predicate(ir) {
            SignedLess | SignedLessOrEqual => (Self::MinSI, Self::MaxSI),
            SignedGreater | SignedGreaterOrEqual => (Self::MaxSI, Self::MinSI),
            UnsignedLess | UnsignedLessOrEqual => (Self::MinUI, Self::MaxUI),
            UnsignedGreater | UnsignedGreaterOrEqual => (Self::MaxUI, Self::MinUI),
            Equal | NotEqual => return None,
        };
        match comparison.operands(ir) {
            compared if compared == [if_true, if_false] => Some((picks_left, choice)),
            compared if compared == [if_false, if_true] => Some((picks_right, choice)),
            _ => None,
        }
    }

    /// What a partial result starts from, if the whole starts from the scalar `initial`.
    pub fn start(self, emitter: &mut Emitter, initial: Value) -> Value {
        let ty = initial.ty(emitter);
        match self {
            Self::AddF => emitter.float(ty, -0.0),
            Self::MulF => emitter.float(ty, 1.0),
            Self::AddI | Self::XOrI => emitter.integer(ty, 0),
            Self::MulI => emitter.integer(ty, 1),
            // With the others, folding a value in twice changes nothing.
            _ => initial,
        }
    }

    /// Combines two partial results, which may be vectors.
    pub fn combine(self, emitter: &mut Emitter, left: Value, right: Value) -> Value {
        let operands = &[left, right];
        match self {
            Self::AddF => emitter.apply::<arith::AddFOperation>(operands),
            Self::MulF => emitter.apply::<arith::MulFOperation>(operands),
            Self::MinimumF => emitter.apply::<arith::MinimumFOperation>(operands),
            Self::MaximumF => emitter.apply::<arith::MaximumFOperation>(operands),
            Self::MinNumF => emitter.apply::<arith::MinNumFOperation>(operands),
            Self::MaxNumF => emitter.apply::<arith::MaxNumFOperation>(operands),
            Self::AddI => emitter.apply::<arith::AddIOperation>(operands),
            Self::MulI => emitter.apply::<arith::MulIOperation>(operands),
            Self::AndI => emitter.apply::<arith::AndIOperation>(operands),
            Self::OrI => emitter.apply::<arith::OrIOperation>(operands),
            Self::XOrI => emitter.apply::<arith::XOrIOperation>(operands),
            Self::MinSI => emitter.apply::<arith::MinSIOperation>(operands),
            Self::MaxSI => emitter.apply::<arith::MaxSIOperation>(operands),
            Self::MinUI => emitter.apply::<arith::MinUIOperation>(operands),
            Self::MaxUI => emitter.apply::<arith::MaxUIOperation>(operands),
        }
    }
}

/// The operation of each use, but for those that compute something that nothing reads.
fn live_users(value: Value, ir: &Arena) -> Vec<Operation> {
    let is_dead = |user: Operation| !user.results(ir).is_empty() && !user.is_used(ir) && user.is_speculatable(ir);
    value.users(ir).filter(|&user| !(is_dead(user) && user.is_effect_free(ir))).collect()
}
