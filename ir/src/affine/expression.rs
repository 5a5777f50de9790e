//! The expression tree, and the queries and substitutions over it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::arithmetic::{greatest_common_divisor, known_divisor};

/// An integer expression over dimensions and symbols. Cloning one shares its tree.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// An integer.
    Constant(i64),
    /// The dimension at a position: `d0`, `d1`, ...
    Dimension(usize),
    /// The symbol at a position: `s0`, `s1`, ...
    Symbol(usize),
    /// An operator applied to two expressions.
    Binary(Arc<BinaryExpr>),
}

/// The operator of a [`BinaryExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`. A subtraction is an addition of a product with -1.
    Add,
    /// `*`
    Multiply,
    /// `mod`, whose result is never negative.
    Modulo,
    /// `floordiv`
    FloorDivide,
    /// `ceildiv`
    CeilDivide,
}

/// An inner node of an expression. It caches what simplification asks of a subtree, so that building stays linear.
pub struct BinaryExpr {
    operator: AffineOperator,
    lhs: AffineExpr,
    rhs: AffineExpr,
    fingerprint: u64,
    known_divisor: i64,
    size: u32,
    has_dimension: bool,
    is_pure_affine: bool,
}

impl BinaryExpr {
    /// The operator.
    pub fn operator(&self) -> AffineOperator {
        self.operator
    }

    /// The left operand.
    pub fn lhs(&self) -> &AffineExpr {
        &self.lhs
    }

    /// The right operand.
    pub fn rhs(&self) -> &AffineExpr {
        &self.rhs
    }

    fn detach_children(&mut self, orphans: &mut SmallVec<[Arc<BinaryExpr>; 8]>) {
        for child in [&mut self.lhs, &mut self.rhs] {
            if let AffineExpr::Binary(node) = std::mem::replace(child, AffineExpr::Constant(0)) {
                orphans.push(node);
            }
        }
    }
}

impl Drop for BinaryExpr {
    fn drop(&mut self) {
        let mut orphans = SmallVec::new();
        self.detach_children(&mut orphans);
        while let Some(orphan) = orphans.pop() {
            if let Some(mut node) = Arc::into_inner(orphan) {
                node.detach_children(&mut orphans);
            }
        }
    }
}

impl PartialEq for BinaryExpr {
    fn eq(&self, other: &Self) -> bool {
        let mut pending: SmallVec<[(&Self, &Self); 8]> = smallvec![(self, other)];
        while let Some((left, right)) = pending.pop() {
            if std::ptr::eq(left, right) {
                continue;
            }
            if left.fingerprint != right.fingerprint || left.operator != right.operator {
                return false;
            }
            for pair in [(&left.lhs, &right.lhs), (&left.rhs, &right.rhs)] {
                match pair {
                    (AffineExpr::Binary(left), AffineExpr::Binary(right)) => pending.push((left, right)),
                    (left, right) if left != right => return false,
                    _ => {}
                }
            }
        }
        true
    }
}

impl Eq for BinaryExpr {}

impl Hash for BinaryExpr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::Constant(value)
    }
}

impl From<&AffineExpr> for AffineExpr {
    fn from(expression: &AffineExpr) -> Self {
        expression.clone()
    }
}

impl AffineExpr {
    /// An integer.
    pub const fn constant(value: i64) -> Self {
        Self::Constant(value)
    }

    /// The dimension at `position`.
    pub const fn dimension(position: usize) -> Self {
        Self::Dimension(position)
    }

    /// The symbol at `position`.
    pub const fn symbol(position: usize) -> Self {
        Self::Symbol(position)
    }

    pub(super) fn unsimplified(operator: AffineOperator, lhs: Self, rhs: Self) -> Self {
        let mix = |state: u64, word: u64| (state.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let is_pure_affine = lhs.is_pure_affine()
            && rhs.is_pure_affine()
            && match operator {
                AffineOperator::Add => true,
                AffineOperator::Multiply => lhs.as_constant().is_some() || rhs.as_constant().is_some(),
                _ => rhs.as_constant().is_some(),
            };
        Self::Binary(Arc::new(BinaryExpr {
            operator,
            fingerprint: mix(mix(mix(1, operator as u64), lhs.fingerprint()), rhs.fingerprint()),
            known_divisor: known_divisor(operator, &lhs, &rhs),
            size: lhs.size().saturating_add(rhs.size()).saturating_add(1),
            has_dimension: !lhs.is_symbolic_or_constant() || !rhs.is_symbolic_or_constant(),
            is_pure_affine,
            lhs,
            rhs,
        }))
    }

    /// How many operators its text has. Parts may be shared, so that can be far more than were built.
    #[doc(hidden)]
    pub fn size(&self) -> u32 {
        if let Self::Binary(node) = self { node.size } else { 0 }
    }

    fn fingerprint(&self) -> u64 {
        match self {
            Self::Constant(value) => value.cast_unsigned().rotate_left(2),
            Self::Dimension(position) => (*position as u64) << 2 | 1,
            Self::Symbol(position) => (*position as u64) << 2 | 2,
            Self::Binary(node) => node.fingerprint,
        }
    }

    /// The value, if this is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }

    /// The position, if this is a dimension.
    pub fn as_dimension(&self) -> Option<usize> {
        if let Self::Dimension(position) = self { Some(*position) } else { None }
    }

    /// The position, if this is a symbol.
    pub fn as_symbol(&self) -> Option<usize> {
        if let Self::Symbol(position) = self { Some(*position) } else { None }
    }

    /// The operator and both operands, unless this is a leaf.
    pub fn as_binary(&self) -> Option<(AffineOperator, &Self, &Self)> {
        if let Self::Binary(node) = self { Some((node.operator, &node.lhs, &node.rhs)) } else { None }
    }

    /// Both operands, if this applies `operator`.
    #[doc(hidden)]
    pub fn operands_of(&self, operator: AffineOperator) -> Option<(&Self, &Self)> {
        self.as_binary().filter(|(found, ..)| *found == operator).map(|(_, lhs, rhs)| (lhs, rhs))
    }

    /// The left operand and the constant, if this has the form `lhs operator constant`.
    #[doc(hidden)]
    pub fn with_constant(&self, operator: AffineOperator) -> Option<(&Self, i64)> {
        let (lhs, rhs) = self.operands_of(operator)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// Whether no dimension occurs.
    pub fn is_symbolic_or_constant(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Symbol(_) => true,
            Self::Dimension(_) => false,
            Self::Binary(node) => !node.has_dimension,
        }
    }

    /// Whether every multiplication, division and modulo is by a constant.
    pub fn is_pure_affine(&self) -> bool {
        if let Self::Binary(node) = self { node.is_pure_affine } else { true }
    }

    /// The largest number that the expression's form shows it to be a multiple of.
    pub fn largest_known_divisor(&self) -> i64 {
        match self {
            Self::Constant(value) => value.wrapping_abs(),
            Self::Dimension(_) | Self::Symbol(_) => 1,
            Self::Binary(node) => node.known_divisor,
        }
    }

    /// Whether the expression's form shows it to be a multiple of `factor`.
    pub fn is_multiple_of(&self, factor: i64) -> bool {
        let divisor = match self.as_binary() {
            None | Some((AffineOperator::Multiply, ..)) => self.largest_known_divisor(),
            Some((_, lhs, rhs)) => greatest_common_divisor(lhs.largest_known_divisor(), rhs.largest_known_divisor()),
        };
        divisor.unsigned_abs().is_multiple_of(factor.unsigned_abs())
    }

    /// Every subexpression, operands before their operator and left before right.
    pub fn post_order(&self) -> impl Iterator<Item = &Self> {
        let mut pending: SmallVec<[(&Self, bool); 16]> = smallvec![(self, false)];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    (expression @ Self::Binary(node), false) => {
                        pending.extend([(expression, true), (&node.rhs, false), (&node.lhs, false)]);
                    }
                    (expression, _) => return Some(expression),
                }
            }
        })
    }

    /// Computes a value from the leaves up. `visit` gets each subexpression and, unless it is a leaf, the values of
    /// its operands. It stops the walk by returning `None`.
    pub fn try_fold<T>(&self, mut visit: impl FnMut(&Self, Option<(T, T)>) -> Option<T>) -> Option<T> {
        let mut values: SmallVec<[T; 8]> = SmallVec::new();
        for expression in self.post_order() {
            let operands = match expression {
                Self::Binary(_) => values.pop().zip(values.pop()).map(|(rhs, lhs)| (lhs, rhs)),
                _ => None,
            };
            values.push(visit(expression, operands)?);
        }
        values.pop()
    }

    /// Whether the dimension at `position` occurs.
    pub fn uses_dimension(&self, position: usize) -> bool {
        self.post_order().any(|expression| expression.as_dimension() == Some(position))
    }

    /// Whether the symbol at `position` occurs.
    pub fn uses_symbol(&self, position: usize) -> bool {
        self.post_order().any(|expression| expression.as_symbol() == Some(position))
    }

    /// The expression's value. `None` if a variable has no value, a divisor is zero or a modulus is not positive.
    /// Sums and products wrap.
    pub fn evaluate(&self, dimensions: &[i64], symbols: &[i64]) -> Option<i64> {
        self.try_fold(|expression, operands| match expression {
            Self::Constant(value) => Some(*value),
            Self::Dimension(position) => dimensions.get(*position).copied(),
            Self::Symbol(position) => symbols.get(*position).copied(),
            Self::Binary(node) => operands.and_then(|(lhs, rhs)| node.operator.evaluate(lhs, rhs)),
        })
    }

    /// Substitutes each subexpression for which `replacement` gives another, outermost first, and simplifies.
    #[must_use]
    pub fn replace(&self, mut replacement: impl FnMut(&Self) -> Option<Self>) -> Self {
        let mut pending: SmallVec<[(&Self, bool); 16]> = smallvec![(self, false)];
        let mut done: SmallVec<[Self; 8]> = SmallVec::new();
        while let Some((expression, operands_are_done)) = pending.pop() {
            match expression {
                Self::Binary(node) if operands_are_done => {
                    let Some((rhs, lhs)) = done.pop().zip(done.pop()) else { break };
                    let unchanged = lhs.is_same_node(&node.lhs) && rhs.is_same_node(&node.rhs);
                    done.push(if unchanged { expression.clone() } else { Self::binary(node.operator, lhs, rhs) });
                }
                _ => match (replacement(expression), expression) {
                    (Some(replaced), _) => done.push(replaced),
                    (None, Self::Binary(node)) => {
                        pending.extend([(expression, true), (&node.rhs, false), (&node.lhs, false)]);
                    }
                    (None, leaf) => done.push(leaf.clone()),
                },
            }
        }
        done.pop().unwrap_or_else(|| self.clone())
    }

    fn is_same_node(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Binary(left), Self::Binary(right)) => Arc::ptr_eq(left, right),
            _ => self == other,
        }
    }

    /// Substitutes dimensions and symbols by position. Those past the end of their list stay.
    #[must_use]
    pub fn replace_variables(&self, dimensions: &[Self], symbols: &[Self]) -> Self {
        self.replace(|expression| match expression {
            Self::Dimension(position) => dimensions.get(*position).cloned(),
            Self::Symbol(position) => symbols.get(*position).cloned(),
            _ => None,
        })
    }

    /// Adds `shift` to the position of each dimension from `start` on.
    #[must_use]
    pub fn shift_dimensions(&self, shift: usize, start: usize) -> Self {
        self.replace(|leaf| leaf.as_dimension().filter(|&at| at >= start).map(|at| Self::Dimension(at + shift)))
    }

    /// Adds `shift` to the position of each symbol from `start` on.
    #[must_use]
    pub fn shift_symbols(&self, shift: usize, start: usize) -> Self {
        self.replace(|leaf| leaf.as_symbol().filter(|&at| at >= start).map(|at| Self::Symbol(at + shift)))
    }
}
