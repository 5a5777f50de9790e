//! What the comparison predicates mean.

use std::cmp::Ordering;

use marlstone_ir::ApInt;

use crate::{FloatPredicate, IntegerPredicate};

impl IntegerPredicate {
    /// Whether it holds for two integers.
    pub fn holds(self, lhs: &ApInt, rhs: &ApInt) -> bool {
        let (signed, unsigned) = (lhs.compare(rhs, true), lhs.compare(rhs, false));
        match self {
            Self::Equal => signed.is_eq(),
            Self::NotEqual => signed.is_ne(),
            Self::SignedLess => signed.is_lt(),
            Self::SignedLessOrEqual => signed.is_le(),
            Self::SignedGreater => signed.is_gt(),
            Self::SignedGreaterOrEqual => signed.is_ge(),
            Self::UnsignedLess => unsigned.is_lt(),
            Self::UnsignedLessOrEqual => unsigned.is_le(),
            Self::UnsignedGreater => unsigned.is_gt(),
            Self::UnsignedGreaterOrEqual => unsigned.is_ge(),
        }
    }

    /// The predicate that holds exactly when this one does not.
    pub fn inverse(self) -> Self {
        self.partner_in(&[
            (Self::Equal, Self::NotEqual),
            (Self::SignedLess, Self::SignedGreaterOrEqual),
            (Self::SignedGreater, Self::SignedLessOrEqual),
            (Self::UnsignedLess, Self::UnsignedGreaterOrEqual),
            (Self::UnsignedGreater, Self::UnsignedLessOrEqual),
        ])
    }

    /// The predicate that gives the same answer with the operands exchanged.
    pub fn swapped(self) -> Self {
        self.partner_in(&[
            (Self::SignedLess, Self::SignedGreater),
            (Self::SignedLessOrEqual, Self::SignedGreaterOrEqual),
            (Self::UnsignedLess, Self::UnsignedGreater),
            (Self::UnsignedLessOrEqual, Self::UnsignedGreaterOrEqual),
        ])
    }

    fn partner_in(self, pairs: &[(Self, Self)]) -> Self {
        pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == self).map_or(self, |pair| pair.1)
    }
}

impl FloatPredicate {
    /// Whether it holds for two floats that are ordered so. `None` means that one is a NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else {
            return matches!(
                self,
                Self::UnorderedEqual
                    | Self::UnorderedGreater
                    | Self::UnorderedGreaterOrEqual
                    | Self::UnorderedLess
                    | Self::UnorderedLessOrEqual
                    | Self::UnorderedNotEqual
                    | Self::Unordered
                    | Self::AlwaysTrue
            );
        };
        match self {
            Self::AlwaysFalse | Self::Unordered => false,
            Self::AlwaysTrue | Self::Ordered => true,
            Self::OrderedEqual | Self::UnorderedEqual => order.is_eq(),
            Self::OrderedNotEqual | Self::UnorderedNotEqual => order.is_ne(),
            Self::OrderedGreater | Self::UnorderedGreater => order.is_gt(),
            Self::OrderedGreaterOrEqual | Self::UnorderedGreaterOrEqual => order.is_ge(),
            Self::OrderedLess | Self::UnorderedLess => order.is_lt(),
            Self::OrderedLessOrEqual | Self::UnorderedLessOrEqual => order.is_le(),
        }
    }
}
