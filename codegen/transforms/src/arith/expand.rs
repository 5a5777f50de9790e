//! Spells out the arithmetic that targets seldom have.

use marlstone_arith::{self as arith, ArithDialectOperation as Arith, FastMath, FloatPredicate, IntegerPredicate};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{FloatFormat, OperationView, Result};
use marlstone_lowering::Emitter;

use super::lanes::{bits_of, cast, compare_floats, element_width, is_ranked, select, splat, with_number};
use super::small_floats;

/// `arith-expand`: rounding divisions, minima, maxima and scaled conversions become simpler operations.
#[derive(Clone, Debug, Default)]
pub struct ArithExpand {
    /// Whether conversions between `bf16` and `f32` become arithmetic on bits.
    pub include_bf16: bool,
    /// Whether those of `f8E8M0FNU` do.
    pub include_f8e8m0: bool,
    /// Whether those of `f4E2M1FN` do.
    pub include_f4e2m1: bool,
}

impl Transform for ArithExpand {
    const NAME: &str = "arith-expand";
    const SUMMARY: &str = "Spell out rounding divisions, minima, maxima and conversions of small floats";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("include-bf16", "Spell out conversions of bf16", |it| &mut it.include_bf16),
        TypedOption::new("include-f8e8m0", "Spell out conversions of f8E8M0FNU", |it| &mut it.include_f8e8m0),
        TypedOption::new("include-f4e2m1", "Spell out conversions of f4E2M1FN", |it| &mut it.include_f4e2m1),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        // Scaled conversions go first, because they leave plain ones.
        for operation in root.walk(ir).collect::<Vec<_>>() {
            expand_scaling(operation, ir);
        }
        for operation in root.walk(ir).collect::<Vec<_>>() {
            self.expand(operation, ir)?;
        }
        Ok(())
    }
}

impl ArithExpand {
    /// Adds its rewrites as a pattern.
    pub fn add_patterns(&self, patterns: &mut PatternSet) {
        let options = self.clone();
        patterns.add_for_any(move |operation, rewriter| {
            expand_scaling(operation, rewriter).or_else(|| options.expand(operation, rewriter).ok()?)
        });
    }

    fn expand(&self, operation: Operation, ir: &mut Arena) -> Result<Matched> {
        let Some(kind) = Arith::of(operation, ir) else { return Ok(None) };
        let e = &mut Emitter::before(ir, operation);
        let expanded = match kind {
            Arith::CeilDivSI(_) | Arith::CeilDivUI(_) | Arith::FloorDivSI(_) => {
                let quotient = expand_division(e, operation);
                Some(quotient.ok_or_else(|| operation.unsupported(e, "cannot be expanded on unranked tensors"))?)
            }
            Arith::MaxSI(_) => Some(pick_integer(e, operation, IntegerPredicate::SignedGreater)),
            Arith::MaxUI(_) => Some(pick_integer(e, operation, IntegerPredicate::UnsignedGreater)),
            Arith::MinSI(_) => Some(pick_integer(e, operation, IntegerPredicate::SignedLess)),
            Arith::MinUI(_) => Some(pick_integer(e, operation, IntegerPredicate::UnsignedLess)),
            Arith::MaxNumF(_) => Some(pick_number(e, operation, FloatPredicate::UnorderedGreater)),
            Arith::MinNumF(_) => Some(pick_number(e, operation, FloatPredicate::UnorderedLess)),
            Arith::MaximumF(_) => {
                Some(pick_float::<arith::AndIOperation>(e, operation, FloatPredicate::UnorderedGreater))
            }
            Arith::MinimumF(_) => Some(pick_float::<arith::OrIOperation>(e, operation, FloatPredicate::UnorderedLess)),
            Arith::ScalingExtF(_) | Arith::ScalingTruncF(_) => {
                return Err(operation.unsupported(
                    e,
                    "can be expanded only with a wide side of at least 16 bits, and such a scale or one of f8E8M0FNU",
                ));
            }
            Arith::ExtF(_) | Arith::TruncF(_) => small_floats::expand_conversion(e, operation, self)?,
            _ => None,
        };
        Ok(expanded.map(|value| operation.replace_with(ir, &[value])))
    }
}

fn both_operands(operation: Operation, ir: &Arena) -> (Value, Value) {
    (operation.operands(ir)[0], operation.operands(ir)[1])
}

fn expand_division(e: &mut Emitter, division: Operation) -> Option<Value> {
    let (dividend, divisor) = both_operands(division, e);
    require(is_ranked(dividend.ty(e)))?;
    if division.is::<arith::CeilDivUIOperation>(e) {
        let zero = splat(e, dividend, 0);
        let is_zero = e.compare(IntegerPredicate::Equal, dividend, zero);
        let lowered = with_number::<arith::SubIOperation>(e, dividend, 1);
        let quotient = e.apply::<arith::DivUIOperation>(&[lowered, divisor]);
        let raised = with_number::<arith::AddIOperation>(e, quotient, 1);
        return Some(select(e, is_zero, zero, raised));
    }
    // Truncation went the wrong way if it was inexact and the quotient has the sign that this rounding moves from zero.
    let rounds_up = division.is::<arith::CeilDivSIOperation>(e);
    // The constants stand where mlir-opt puts them.
    let early = rounds_up.then(|| [0, 1].map(|number| splat(e, dividend, number)));
    let quotient = e.apply::<arith::DivSIOperation>(&[dividend, divisor]);
    let product = e.apply::<arith::MulIOperation>(&[quotient, divisor]);
    let is_inexact = e.compare(IntegerPredicate::NotEqual, dividend, product);
    let zero = early.map_or_else(|| splat(e, dividend, 0), |[zero, _]| zero);
    let dividend_sign = e.compare(IntegerPredicate::SignedLess, dividend, zero);
    let divisor_sign = e.compare(IntegerPredicate::SignedLess, divisor, zero);
    let signs = if rounds_up { IntegerPredicate::Equal } else { IntegerPredicate::NotEqual };
    let has_that_sign = e.compare(signs, dividend_sign, divisor_sign);
    let needs_step = e.apply::<arith::AndIOperation>(&[is_inexact, has_that_sign]);
    let step = early.map_or_else(|| splat(e, dividend, -1), |[_, one]| one);
    let stepped = e.apply::<arith::AddIOperation>(&[quotient, step]);
    Some(select(e, needs_step, stepped, quotient))
}

fn pick_integer(e: &mut Emitter, operation: Operation, prefers_left: IntegerPredicate) -> Value {
    let (lhs, rhs) = both_operands(operation, e);
    let is_left = e.compare(prefers_left, lhs, rhs);
    select(e, is_left, lhs, rhs)
}

/// Gives the preferred operand, but `rhs` whenever `tested` is a NaN.
fn pick_unless_nan(e: &mut Emitter, lhs: Value, rhs: Value, prefers_left: FloatPredicate, tested: Value) -> Value {
    let is_left = compare_floats(e, prefers_left, lhs, rhs);
    let picked = select(e, is_left, lhs, rhs);
    let is_nan = compare_floats(e, FloatPredicate::Unordered, tested, tested);
    select(e, is_nan, rhs, picked)
}

/// A NaN loses to a number.
fn pick_number(e: &mut Emitter, operation: Operation, prefers_left: FloatPredicate) -> Value {
    let (lhs, rhs) = both_operands(operation, e);
    pick_unless_nan(e, lhs, rhs, prefers_left, lhs)
}

/// A NaN wins. Zeros of both signs compare as equal, so `Tie` combines the bits of equal operands.
fn pick_float<Tie: OperationView>(e: &mut Emitter, operation: Operation, prefers_left: FloatPredicate) -> Value {
    let (lhs, rhs) = both_operands(operation, e);
    let picked = pick_unless_nan(e, lhs, rhs, prefers_left, rhs);
    let flags = operation.attribute(e, "fastmath").and_then(FastMath::decode).unwrap_or(FastMath::NONE);
    let is_nonzero = |value: Value| value.constant_float(e).is_some_and(|number| !number.is_zero());
    if flags.contains(FastMath::NO_SIGNED_ZEROS) || is_nonzero(lhs) || is_nonzero(rhs) {
        return picked;
    }
    let bits = [bits_of(e, lhs), bits_of(e, rhs)];
    let combined = e.apply::<Tie>(&bits);
    let element = lhs.ty(e).element_type_or_self();
    let combined = cast::<arith::BitcastOperation>(e, combined, element);
    let is_tie = compare_floats(e, FloatPredicate::OrderedEqual, lhs, rhs);
    select(e, is_tie, combined, picked)
}

/// A scaled conversion multiplies or divides by the power of two in its scale.
fn expand_scaling(operation: Operation, ir: &mut Arena) -> Matched {
    let widens = operation.is::<arith::ScalingExtFOperation>(ir);
    require(widens || operation.is::<arith::ScalingTruncFOperation>(ir))?;
    let e = &mut Emitter::before(ir, operation);
    let (input, mut scale) = both_operands(operation, e);
    let power = Type::float(e.context(), FloatFormat::from_name("f8E8M0FNU")?);
    let target = operation.results(e)[0].ty(e).element_type_or_self();
    let inherit = |e: &mut Emitter, value: Value, name: &str| {
        if let (Some(step), Some(attribute)) = (value.defining_operation(e), operation.attribute(e, name)) {
            step.set_attribute(e, name, attribute);
        }
    };
    let wide = if widens { target } else { input.ty(e).element_type_or_self() };
    require(element_width(wide) > 8)?;
    if scale.ty(e).element_type_or_self() != power {
        require(element_width(scale.ty(e)) >= 16)?;
        scale = cast::<arith::TruncFOperation>(e, scale, power);
        inherit(e, scale, "fastmath");
    }
    let scale = cast::<arith::ExtFOperation>(e, scale, wide);
    let mut steps = vec![scale];
    let result = if widens {
        let input = cast::<arith::ExtFOperation>(e, input, wide);
        steps.push(input);
        e.apply::<arith::MulFOperation>(&[input, scale])
    } else {
        let quotient = e.apply::<arith::DivFOperation>(&[input, scale]);
        steps.push(quotient);
        let narrow = cast::<arith::TruncFOperation>(e, quotient, target);
        inherit(e, narrow, "roundingmode");
        narrow
    };
    steps.into_iter().chain([result]).for_each(|step| inherit(e, step, "fastmath"));
    operation.replace_with(ir, &[result]);
    Some(())
}
