//! The text of expressions, maps and sets.

use std::fmt::{self, Debug, Display, Formatter, Write};

use smallvec::{SmallVec, smallvec};

use super::{AffineExpr, AffineMap, AffineOperator, IntegerSet};

/// A dimension or a symbol, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum AffineVariable {
    /// `d0`, `d1`, ...
    Dimension(usize),
    /// `s0`, `s1`, ...
    Symbol(usize),
}

impl Display for AffineVariable {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dimension(position) => write!(out, "d{position}"),
            Self::Symbol(position) => write!(out, "s{position}"),
        }
    }
}

/// Text that is still to be written.
#[derive(Clone, Copy)]
enum Piece<'e> {
    Text(&'static str),
    Number(i64),
    Bare(&'e AffineExpr),
    /// In parentheses, unless it is a leaf.
    Grouped(&'e AffineExpr),
}

fn pieces<'e>(operator: AffineOperator, lhs: &'e AffineExpr, rhs: &'e AffineExpr) -> SmallVec<[Piece<'e>; 5]> {
    use Piece::{Bare, Grouped, Number, Text};
    let spelling = match operator {
        AffineOperator::Add => {
            return match (rhs.with_constant(AffineOperator::Multiply), rhs.as_constant()) {
                (Some((term, -1)), _) if term.operands_of(AffineOperator::Add).is_some() => {
                    smallvec![Bare(lhs), Text(" - "), Grouped(term)]
                }
                (Some((term, -1)), _) => smallvec![Bare(lhs), Text(" - "), Bare(term)],
                (Some((term, times @ ..-1)), _) => {
                    smallvec![Bare(lhs), Text(" - "), Grouped(term), Text(" * "), Number(times.wrapping_neg())]
                }
                (_, Some(value @ ..0)) => smallvec![Bare(lhs), Text(" - "), Number(value.wrapping_neg())],
                _ => smallvec![Bare(lhs), Text(" + "), Bare(rhs)],
            };
        }
        AffineOperator::Multiply if rhs.as_constant() == Some(-1) => return smallvec![Text("-"), Grouped(lhs)],
        AffineOperator::Multiply => " * ",
        AffineOperator::Modulo => " mod ",
        AffineOperator::FloorDivide => " floordiv ",
        AffineOperator::CeilDivide => " ceildiv ",
    };
    smallvec![Grouped(lhs), Text(spelling), Grouped(rhs)]
}

impl AffineExpr {
    /// Writes the expression, leaving each dimension and symbol to `name`.
    #[doc(hidden)]
    pub fn write_with_names<W: Write + ?Sized>(
        &self,
        out: &mut W,
        mut name: impl FnMut(&mut W, AffineVariable) -> fmt::Result,
    ) -> fmt::Result {
        let mut pending: SmallVec<[Piece<'_>; 16]> = smallvec![Piece::Bare(self)];
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Text(text) => out.write_str(text)?,
                Piece::Number(value) => write!(out, "{value}")?,
                Piece::Grouped(expression @ Self::Binary(_)) => {
                    pending.extend([Piece::Text(")"), Piece::Bare(expression), Piece::Text("(")]);
                }
                Piece::Bare(expression) | Piece::Grouped(expression) => match expression {
                    Self::Constant(value) => write!(out, "{value}")?,
                    Self::Dimension(position) => name(out, AffineVariable::Dimension(*position))?,
                    Self::Symbol(position) => name(out, AffineVariable::Symbol(*position))?,
                    Self::Binary(node) => {
                        pending.extend(pieces(node.operator(), node.lhs(), node.rhs()).into_iter().rev());
                    }
                },
            }
        }
        Ok(())
    }
}

impl Display for AffineExpr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.write_with_names(out, |out, variable| write!(out, "{variable}"))
    }
}

fn write_list(out: &mut Formatter<'_>, brackets: [char; 2], items: impl Iterator<Item: Display>) -> fmt::Result {
    out.write_char(brackets[0])?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    out.write_char(brackets[1])
}

fn write_variables(out: &mut Formatter<'_>, dimension_count: usize, symbol_count: usize) -> fmt::Result {
    write_list(out, ['(', ')'], (0..dimension_count).map(AffineVariable::Dimension))?;
    if symbol_count > 0 {
        write_list(out, ['[', ']'], (0..symbol_count).map(AffineVariable::Symbol))?;
    }
    Ok(())
}

impl Display for AffineMap {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_variables(out, self.dimension_count(), self.symbol_count())?;
        out.write_str(" -> ")?;
        write_list(out, ['(', ')'], self.results().iter())
    }
}

impl Display for super::AffineConstraint {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {} 0", self.expression, if self.is_equality { "==" } else { ">=" })
    }
}

impl Display for IntegerSet {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_variables(out, self.dimension_count(), self.symbol_count())?;
        out.write_str(" : ")?;
        write_list(out, ['(', ')'], self.constraints().iter())
    }
}

macro_rules! debug_as_display {
    ($($name:ty),*) => {$(
        impl Debug for $name {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, out)
            }
        }
    )*};
}

debug_as_display!(AffineExpr, AffineMap, IntegerSet);
