//! What the host and the shaders both compute: integer arithmetic and branches.

use marlstone_arith::CmpIOperation;
use marlstone_ir::{ApInt, Arena, DenseElementsAttribute, Operation};
use serde::Serialize;

macro_rules! operators {
    ($($variant:ident = $names:pat,)*) => {
        /// An operation on two integers of one width.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum Operator {
            $($variant,)*
        }

        impl Operator {
            /// By its name in `arith` or `index`, or as a predicate, a reduction or an atomic update.
            pub(super) fn named(name: &str) -> Option<Self> {
                match name {
                    $($names => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

operators! {
    Add = "addi" | "add",
    Subtract = "subi" | "sub",
    Multiply = "muli" | "mul",
    DivideSigned = "divsi" | "divs",
    DivideUnsigned = "divui" | "divu",
    CeilDivideSigned = "ceildivsi" | "ceildivs",
    CeilDivideUnsigned = "ceildivui" | "ceildivu",
    FloorDivideSigned = "floordivsi" | "floordivs",
    RemainderSigned = "remsi" | "rems",
    RemainderUnsigned = "remui" | "remu",
    MinSigned = "minsi" | "mins",
    MinUnsigned = "minui" | "minu",
    MaxSigned = "maxsi" | "maxs",
    MaxUnsigned = "maxui" | "maxu",
    And = "andi" | "and",
    Or = "ori" | "or",
    Xor = "xori" | "xor",
    ShiftLeft = "shli" | "shl",
    ShiftRightSigned = "shrsi" | "shrs",
    ShiftRightUnsigned = "shrui" | "shru",
    Equal = "eq",
    NotEqual = "ne",
    LessSigned = "slt",
    LessUnsigned = "ult",
    AtMostSigned = "sle",
    AtMostUnsigned = "ule",
    GreaterSigned = "sgt",
    GreaterUnsigned = "ugt",
    AtLeastSigned = "sge",
    AtLeastUnsigned = "uge",
}

impl Operator {
    pub(super) fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        if let Some(comparison) = operation.cast::<CmpIOperation>(ir) {
            return Self::named(&comparison.predicate(ir).to_string());
        }
        if let Some(comparison) = operation.cast::<marlstone_index::CmpOperation>(ir) {
            return Self::named(&comparison.pred(ir).to_string());
        }
        operation
            .name(ir)
            .split_once('.')
            .filter(|it| matches!(it.0, "arith" | "index"))
            .and_then(|it| Self::named(it.1))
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
    match operation.name(ir) {
        "arith.extsi" | "arith.index_cast" | "index.casts" => Some(true),
        "arith.extui" | "arith.index_castui" | "arith.trunci" | "index.castu" => Some(false),
        _ => None,
    }
}

/// Where an operation goes on, by the bits of its first operand: to which successor or, for `scf`, which region.
pub(super) struct Choice {
    pub(super) cases: Vec<(u128, usize)>,
    pub(super) default: usize,
}

impl Choice {
    pub(super) fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        let (cases, default) = match operation.name(ir) {
            "cf.br" | "scf.execute_region" | "memref.alloca_scope" => (Vec::new(), 0),
            "cf.cond_br" | "scf.if" => (vec![(1, 0)], 1),
            "cf.switch" => {
                let values = operation.attribute(ir, "case_values").and_then(|it| it.cast::<DenseElementsAttribute>());
                (values.into_iter().flat_map(|it| it.bits()).map(|it| it.low_bits_128()).zip(1..).collect(), 0)
            }
            "scf.index_switch" => {
                let values = operation.cast::<marlstone_scf::IndexSwitchOperation>(ir)?.cases(ir);
                (values.iter().map(|&it| (it as u64).into()).zip(1..).collect(), 0)
            }
            _ => return None,
        };
        Some(Self { cases, default })
    }
}
