//! Which structured operations are sums of products, such as matrix products and convolutions.
//!
//! The body is read backwards from what it yields, so it does not matter how it is spelled, in which order operands
//! come, or what else it computes and drops.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Value};
use marlstone_linalg::Structured;
use marlstone_math::FmaOperation;

/// A structured operation whose one output gains `left * right` in each iteration, on floats or integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Product {
    /// The factor that comes first among the operands.
    pub left: Factor,
    /// The other. It may be the same operand.
    pub right: Factor,
    /// The output gains `-(left * right)` instead.
    pub is_negated: bool,
}

/// The element of an input, as a [`Product`] takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Factor {
    /// The input's position among the operands.
    pub operand: usize,
    /// How it gets the output's element type.
    pub extension: Extension,
}

/// How a [`Factor`] is widened before it is multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// It has the output's element type.
    None,
    /// By `arith.extf`.
    Float,
    /// By `arith.extsi`.
    Signed,
    /// By `arith.extui`.
    Unsigned,
}

/// What one loop is to a [`Product`], by the operands whose indices use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProductLoop {
    /// Both factors and the output.
    Batch,
    /// The left factor and the output.
    Row,
    /// The right factor and the output.
    Column,
    /// Both factors.
    Depth,
    /// At most one of the three.
    Other,
}

impl Product {
    /// The product that an operation computes, if it does that and nothing else.
    pub fn of(operation: Structured, ir: &Arena) -> Option<Self> {
        let &[result] = operation.yielded_values(ir) else { return None };
        let (product, addend) = Self::summed_in(operation, result, ir)?;
        (Some(&addend) == operation.body(ir).arguments(ir).last()).then_some(product)
    }

    /// The role of each loop of the operation that it was found in.
    pub fn loops(self, operation: Structured, ir: &Arena) -> Vec<ProductLoop> {
        let maps = operation.indexing_maps(ir);
        let left = maps[self.left.operand].used_dimensions();
        let right = maps[self.right.operand].used_dimensions();
        let output = maps[maps.len() - 1].used_dimensions();
        let role = |axis: usize| match (left[axis], right[axis], output[axis]) {
            (true, true, true) => ProductLoop::Batch,
            (true, false, true) => ProductLoop::Row,
            (false, true, true) => ProductLoop::Column,
            (true, true, false) => ProductLoop::Depth,
            _ => ProductLoop::Other,
        };
        (0..output.len()).map(role).collect()
    }

    /// The product that a value of the body is the sum of, and what it is added to.
    pub(crate) fn summed_in(operation: Structured, result: Value, ir: &Arena) -> Option<(Self, Value)> {
        if result.ty(ir).is_vector() || !operation.body(ir).operations(ir).all(|nested| nested.is_effect_free(ir)) {
            return None;
        }
        let sum = result.defining_operation(ir)?;
        let of_term = |term: Value, is_subtracted: bool| {
            let (term, is_negated) = without_negations(term, ir);
            let multiplication = term.defining_operation(ir)?;
            match Arith::of(multiplication, ir)? {
                Arith::MulF(_) | Arith::MulI(_) => {
                    Self::of_factors(operation, multiplication.operands(ir), is_negated != is_subtracted, ir)
                }
                _ => None,
            }
        };
        match (Arith::of(sum, ir), sum.operands(ir)) {
            (Some(Arith::AddF(_) | Arith::AddI(_)), &[first, second]) => match of_term(second, false) {
                Some(product) => Some((product, first)),
                None => Some((of_term(first, false)?, second)),
            },
            (Some(Arith::SubF(_) | Arith::SubI(_)), &[addend, term]) => Some((of_term(term, true)?, addend)),
            (_, &[first, second, addend]) if sum.is::<FmaOperation>(ir) => {
                Some((Self::of_factors(operation, &[first, second], false, ir)?, addend))
            }
            _ => None,
        }
    }

    fn of_factors(operation: Structured, values: &[Value], is_negated: bool, ir: &Arena) -> Option<Self> {
        let (first, is_first_negated) = without_negations(values[0], ir);
        let (second, is_second_negated) = without_negations(values[1], ir);
        let mut factors = [Factor::of(operation, first, ir)?, Factor::of(operation, second, ir)?];
        factors.sort_by_key(|factor| factor.operand);
        Some(Self {
            left: factors[0],
            right: factors[1],
            is_negated: is_negated ^ is_first_negated ^ is_second_negated,
        })
    }
}

impl Factor {
    fn of(operation: Structured, value: Value, ir: &Arena) -> Option<Self> {
        let (element, extension) = match value.defining_operation(ir) {
            None => (value, Extension::None),
            Some(conversion) => {
                let extension = match Arith::of(conversion, ir)? {
                    Arith::ExtF(_) => Extension::Float,
                    Arith::ExtSI(_) => Extension::Signed,
                    Arith::ExtUI(_) => Extension::Unsigned,
                    _ => return None,
                };
                (conversion.operands(ir)[0], extension)
            }
        };
        let elements = &operation.body(ir).arguments(ir)[..operation.inputs(ir).len()];
        Some(Self { operand: elements.iter().position(|&candidate| candidate == element)?, extension })
    }
}

/// What a value is, or is the negation of; and whether it is the negation.
fn without_negations(mut value: Value, ir: &Arena) -> (Value, bool) {
    let mut is_negated = false;
    while let Some(negation) = value.defined_by::<marlstone_arith::NegFOperation>(ir) {
        value = negation.operands(ir)[0];
        is_negated = !is_negated;
    }
    (value, is_negated)
}
