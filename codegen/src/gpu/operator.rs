//! What the host and the shaders both compute: integer arithmetic and branches.

use marlstone_arith::{ArithDialectOperation as Arith, IntegerPredicate};
use marlstone_cf::CfDialectOperation as Cf;
use marlstone_index::{IndexDialectOperation as Index, IndexPredicate};
use marlstone_ir::{ApInt, Arena, DenseElementsAttribute, Operation};
use marlstone_memref::AllocaScopeOperation;
use marlstone_scf::ScfDialectOperation as Scf;
use serde::Serialize;

/// An operation on two integers of one width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    DivideSigned,
    DivideUnsigned,
    CeilDivideSigned,
    CeilDivideUnsigned,
    FloorDivideSigned,
    RemainderSigned,
    RemainderUnsigned,
    MinSigned,
    MinUnsigned,
    MaxSigned,
    MaxUnsigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRightSigned,
    ShiftRightUnsigned,
    Equal,
    NotEqual,
    LessSigned,
    LessUnsigned,
    AtMostSigned,
    AtMostUnsigned,
    GreaterSigned,
    GreaterUnsigned,
    AtLeastSigned,
    AtLeastUnsigned,
}

impl Operator {
    /// What an operation of `arith` or `index` computes.
    pub(super) fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        match Arith::of(operation, ir) {
            Some(operation) => Self::of_arith(operation, ir),
            None => Self::of_index(Index::of(operation, ir)?, ir),
        }
    }

    fn of_arith(operation: Arith, ir: &Arena) -> Option<Self> {
        Some(match operation {
            Arith::AddI(_) => Self::Add,
            Arith::SubI(_) => Self::Subtract,
            Arith::MulI(_) => Self::Multiply,
            Arith::DivSI(_) => Self::DivideSigned,
            Arith::DivUI(_) => Self::DivideUnsigned,
            Arith::CeilDivSI(_) => Self::CeilDivideSigned,
            Arith::CeilDivUI(_) => Self::CeilDivideUnsigned,
            Arith::FloorDivSI(_) => Self::FloorDivideSigned,
            Arith::RemSI(_) => Self::RemainderSigned,
            Arith::RemUI(_) => Self::RemainderUnsigned,
            Arith::MinSI(_) => Self::MinSigned,
            Arith::MinUI(_) => Self::MinUnsigned,
            Arith::MaxSI(_) => Self::MaxSigned,
            Arith::MaxUI(_) => Self::MaxUnsigned,
            Arith::AndI(_) => Self::And,
            Arith::OrI(_) => Self::Or,
            Arith::XOrI(_) => Self::Xor,
            Arith::ShLI(_) => Self::ShiftLeft,
            Arith::ShRSI(_) => Self::ShiftRightSigned,
            Arith::ShRUI(_) => Self::ShiftRightUnsigned,
            Arith::CmpI(comparison) => match comparison.predicate(ir) {
                IntegerPredicate::Equal => Self::Equal,
                IntegerPredicate::NotEqual => Self::NotEqual,
                IntegerPredicate::SignedLess => Self::LessSigned,
                IntegerPredicate::UnsignedLess => Self::LessUnsigned,
                IntegerPredicate::SignedLessOrEqual => Self::AtMostSigned,
                IntegerPredicate::UnsignedLessOrEqual => Self::AtMostUnsigned,
                IntegerPredicate::SignedGreater => Self::GreaterSigned,
                IntegerPredicate::UnsignedGreater => Self::GreaterUnsigned,
                IntegerPredicate::SignedGreaterOrEqual => Self::AtLeastSigned,
                IntegerPredicate::UnsignedGreaterOrEqual => Self::AtLeastUnsigned,
            },
            _ => return None,
        })
    }

    fn of_index(operation: Index, ir: &Arena) -> Option<Self> {
        Some(match operation {
            Index::Add(_) => Self::Add,
            Index::Sub(_) => Self::Subtract,
            Index::Mul(_) => Self::Multiply,
            Index::DivS(_) => Self::DivideSigned,
            Index::DivU(_) => Self::DivideUnsigned,
            Index::CeilDivS(_) => Self::CeilDivideSigned,
            Index::CeilDivU(_) => Self::CeilDivideUnsigned,
            Index::FloorDivS(_) => Self::FloorDivideSigned,
            Index::RemS(_) => Self::RemainderSigned,
            Index::RemU(_) => Self::RemainderUnsigned,
            Index::MinS(_) => Self::MinSigned,
            Index::MinU(_) => Self::MinUnsigned,
            Index::MaxS(_) => Self::MaxSigned,
            Index::MaxU(_) => Self::MaxUnsigned,
            Index::And(_) => Self::And,
            Index::Or(_) => Self::Or,
            Index::XOr(_) => Self::Xor,
            Index::Shl(_) => Self::ShiftLeft,
            Index::ShrS(_) => Self::ShiftRightSigned,
            Index::ShrU(_) => Self::ShiftRightUnsigned,
            Index::Cmp(comparison) => match comparison.pred(ir) {
                IndexPredicate::Equal => Self::Equal,
                IndexPredicate::NotEqual => Self::NotEqual,
                IndexPredicate::SignedLess => Self::LessSigned,
                IndexPredicate::UnsignedLess => Self::LessUnsigned,
                IndexPredicate::SignedLessOrEqual => Self::AtMostSigned,
                IndexPredicate::UnsignedLessOrEqual => Self::AtMostUnsigned,
                IndexPredicate::SignedGreater => Self::GreaterSigned,
                IndexPredicate::UnsignedGreater => Self::GreaterUnsigned,
                IndexPredicate::SignedGreaterOrEqual => Self::AtLeastSigned,
                IndexPredicate::UnsignedGreaterOrEqual => Self::AtLeastUnsigned,
            },
            _ => return None,
        })
    }

    pub(super) fn divides(self) -> bool {
        self.has_signed_quotient()
            || matches!(
                self,
                Self::DivideUnsigned | Self::CeilDivideUnsigned | Self::RemainderSigned | Self::RemainderUnsigned
            )
    }

    /// Whether it overflows for the least number and -1.
    pub(super) fn has_signed_quotient(self) -> bool {
        matches!(self, Self::DivideSigned | Self::CeilDivideSigned | Self::FloorDivideSigned)
    }

    /// The result's bits, or `None` for a division by zero or one that overflows.
    pub(super) fn evaluate(self, width: u32, left: u64, right: u64) -> Option<u64> {
        let [x, y] = [left, right].map(|bits| ApInt::from_u64(width, bits));
        let [signed_left, signed_right] = [&x, &y].map(|it| it.wrapping_to_i64(true));
        let shift = right.min(width.into()) as u32;
        let bits = match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::DivideSigned => x.checked_div(&y, true)?.low_bits(),
            Self::DivideUnsigned => left.checked_div(right)?,
            Self::CeilDivideSigned => x.checked_ceil_div(&y, true)?.low_bits(),
            Self::CeilDivideUnsigned => x.checked_ceil_div(&y, false)?.low_bits(),
            Self::FloorDivideSigned => x.checked_floor_div(&y, true)?.low_bits(),
            Self::RemainderSigned => (right != 0).then(|| signed_left.wrapping_rem(signed_right))? as u64,
            Self::RemainderUnsigned => left.checked_rem(right)?,
            Self::MinSigned => signed_left.min(signed_right) as u64,
            Self::MinUnsigned => left.min(right),
            Self::MaxSigned => signed_left.max(signed_right) as u64,
            Self::MaxUnsigned => left.max(right),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left.unbounded_shl(shift),
            Self::ShiftRightSigned => signed_left.unbounded_shr(shift) as u64,
            Self::ShiftRightUnsigned => left.unbounded_shr(shift),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::LessSigned => (signed_left < signed_right).into(),
            Self::LessUnsigned => (left < right).into(),
            Self::AtMostSigned => (signed_left <= signed_right).into(),
            Self::AtMostUnsigned => (left <= right).into(),
            Self::GreaterSigned => (signed_left > signed_right).into(),
            Self::GreaterUnsigned => (left > right).into(),
            Self::AtLeastSigned => (signed_left >= signed_right).into(),
            Self::AtLeastUnsigned => (left >= right).into(),
        };
        Some(bits & u64::MAX >> (64 - width))
    }
}

/// For a cast between integers: whether it extends the sign.
pub(super) fn resizing(operation: Operation, ir: &Arena) -> Option<bool> {
    match (Arith::of(operation, ir), Index::of(operation, ir)) {
        (Some(Arith::ExtSI(_) | Arith::IndexCast(_)), _) | (_, Some(Index::CastS(_))) => Some(true),
        (Some(Arith::ExtUI(_) | Arith::IndexCastUI(_) | Arith::TruncI(_)), _) | (_, Some(Index::CastU(_))) => {
            Some(false)
        }
        _ => None,
    }
}

/// Where an operation goes on, by the bits of its first operand: to which successor or, for `scf`, which region.
pub(super) struct Choice {
    pub(super) cases: Vec<Case>,
    pub(super) default: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) bits: u128,
    pub(super) target: usize,
}

impl Choice {
    pub(super) fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        if operation.is::<AllocaScopeOperation>(ir) {
            return Some(Self::switch([]));
        }
        match (Cf::of(operation, ir), Scf::of(operation, ir)) {
            (Some(Cf::Branch(_)), _) | (_, Some(Scf::ExecuteRegion(_))) => Some(Self::switch([])),
            (Some(Cf::CondBranch(_)), _) | (_, Some(Scf::If(_))) => {
                Some(Self { cases: vec![Case { bits: 1, target: 0 }], default: 1 })
            }
            (Some(Cf::Switch(_)), _) => {
                let values = operation.attribute(ir, "case_values").and_then(|it| it.cast::<DenseElementsAttribute>());
                Some(Self::switch(values.into_iter().flat_map(|it| it.bits()).map(|it| it.low_bits_128())))
            }
            (_, Some(Scf::IndexSwitch(switch))) => {
                Some(Self::switch(switch.cases(ir).iter().map(|&value| (value as u64).into())))
            }
            _ => None,
        }
    }

    /// The default is the first target, and the cases follow it.
    fn switch(values: impl IntoIterator<Item = u128>) -> Self {
        let cases = values.into_iter().zip(1..).map(|(bits, target)| Case { bits, target });
        Self { cases: cases.collect(), default: 0 }
    }
}
