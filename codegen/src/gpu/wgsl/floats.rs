//! Arithmetic on floats. WGSL lets a device assume that there are no NaNs, so the library tests their bits.

use marlstone_arith::{ArithDialectOperation as Arith, FloatPredicate, RoundingMode};
use marlstone_ir::{Operation, Result, ensure_supported};
use marlstone_math::MathDialectOperation as Math;

use super::{Writer, longs::fits_word};
use crate::gpu::{number::Number, unsupported};

/// An operation on two floats of one type.
#[derive(Clone, Copy)]
pub(super) enum FloatOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Minimum,
    Maximum,
    MinimumNumber,
    MaximumNumber,
}

impl FloatOperator {
    fn of(operation: Arith) -> Option<Self> {
        Some(match operation {
            Arith::AddF(_) => Self::Add,
            Arith::SubF(_) => Self::Subtract,
            Arith::MulF(_) => Self::Multiply,
            Arith::DivF(_) => Self::Divide,
            Arith::RemF(_) => Self::Remainder,
            Arith::MinimumF(_) => Self::Minimum,
            Arith::MaximumF(_) => Self::Maximum,
            Arith::MinNumF(_) => Self::MinimumNumber,
            Arith::MaxNumF(_) => Self::MaximumNumber,
            _ => return None,
        })
    }
}

pub(super) fn float_operation(operator: FloatOperator, number: Number, x: &str, y: &str) -> String {
    let ty = number.wgsl();
    match (operator, number) {
        (FloatOperator::Add, Number::F16) => format!("add_f16({x}, {y})"),
        (FloatOperator::Subtract, Number::F16) => format!("sub_f16({x}, {y})"),
        (FloatOperator::Multiply, Number::F16) => format!("mul_f16({x}, {y})"),
        (FloatOperator::Add, Number::F64) => format!("add_Double({x}, {y})"),
        (FloatOperator::Subtract, Number::F64) => format!("subtract_Double({x}, {y})"),
        (FloatOperator::Multiply, Number::F64) => format!("multiply_Double({x}, {y})"),
        (FloatOperator::Divide, Number::F64) => format!("divide_Double({x}, {y})"),
        (FloatOperator::Add, _) => number.rounded(format!("{x} + {y}")),
        (FloatOperator::Subtract, _) => number.rounded(format!("{x} - {y}")),
        (FloatOperator::Multiply, _) => number.rounded(format!("{x} * {y}")),
        (FloatOperator::Divide, _) => number.rounded(format!("{x} / {y}")),
        (FloatOperator::Remainder, _) => format!("remf_{}({x}, {y})", own_type(number)),
        (FloatOperator::Minimum, _) => format!("minimumf_{ty}({x}, {y})"),
        (FloatOperator::Maximum, _) => format!("maximumf_{ty}({x}, {y})"),
        (FloatOperator::MinimumNumber, _) => format!("minnumf_{ty}({x}, {y})"),
        (FloatOperator::MaximumNumber, _) => format!("maxnumf_{ty}({x}, {y})"),
    }
}

pub(super) fn convert(value: &str, from: Number, to: Number) -> String {
    match (from, to) {
        (Number::F64, Number::F16 | Number::BF16) => to.rounded(format!("narrow_double({value}, true)")),
        (Number::F64, Number::F32) => format!("single_from_double({value})"),
        (Number::F64, _) => value.to_owned(),
        (_, Number::F64) => format!("double_from_single({value})"),
        _ => to.rounded(value.to_owned()),
    }
}

/// The device's type for a float, whose functions are not emulated.
fn own_type(number: Number) -> &'static str {
    if number == Number::F64 { "f64" } else { "f32" }
}

fn from_integer(value: &str, from: Number, to: Number, is_signed: bool) -> String {
    let exact = || format!("unround_long({}, {is_signed})", from.as_long(value, is_signed));
    match to {
        Number::F64 => format!("round_double({})", exact()),
        _ if from.is_long() => to.rounded(format!("round_single({}, {})", exact(), to != Number::F32)),
        _ => to.rounded(format!("f32({})", if is_signed { from.signed(value) } else { from.bits(value) })),
    }
}

fn to_integer(value: &str, from: Number, to: Number, is_signed: bool) -> String {
    let long = format!("truncate_to_long(unround_{}({value}))", if from == Number::F64 { "double" } else { "single" });
    to.with_bits(&match from {
        _ if to.is_long() => long,
        Number::F64 => format!("{long}.x"),
        _ if is_signed => format!("bitcast<u32>(i32({value}))"),
        _ => format!("u32({value})"),
    })
}

impl Writer<'_, '_> {
    /// An operation that takes or gives floats, from the type of its first operand to that of its first result.
    pub(super) fn float_function(
        &self,
        operation: Operation,
        from: Number,
        to: Number,
        operands: &[String],
    ) -> Result<Vec<String>> {
        let ty = own_type(from);
        match (Arith::of(operation, self.ir), Math::of(operation, self.ir)) {
            (Some(arith), _) => Ok(vec![self.arith_expression(arith, from, to, operands)?]),
            (_, Some(Math::Sincos(_))) => {
                Ok(["sin", "cos"].map(|name| to.rounded(format!("{name}_{ty}({})", operands[0]))).into())
            }
            (_, Some(math)) => Ok(vec![self.math_expression(math, from, operands)?]),
            _ => Err(unsupported()),
        }
    }

    fn arith_expression(&self, operation: Arith, from: Number, to: Number, operands: &[String]) -> Result<String> {
        let x = &operands[0];
        if let Some(operator) = FloatOperator::of(operation) {
            return Ok(float_operation(operator, from, x, &operands[1]));
        }
        Ok(match operation {
            Arith::CmpF(comparison) => compare(comparison.predicate(self.ir), from, x, &operands[1]),
            Arith::NegF(_) if from == Number::F64 => format!("negate_Double({x})"),
            Arith::NegF(_) => format!("-{x}"),
            Arith::ExtF(_) => convert(x, from, to),
            Arith::TruncF(narrowing) => {
                let is_nearest = narrowing.roundingmode(self.ir).is_none_or(|it| it == RoundingMode::ToNearestEven);
                ensure_supported!(is_nearest, "can only round to nearest on the GPU");
                convert(x, from, to)
            }
            Arith::SIToFP(conversion) if fits_word(conversion.operands(self.ir)[0], self.ir) => {
                from_integer(&format!("{x}.x"), Number::WORD, to, true)
            }
            Arith::SIToFP(_) => from_integer(x, from, to, true),
            Arith::UIToFP(_) => from_integer(x, from, to, false),
            Arith::FPToSI(_) => to_integer(x, from, to, true),
            Arith::FPToUI(_) => to_integer(x, from, to, false),
            _ => return Err(unsupported()),
        })
    }

    fn math_expression(&self, operation: Math, number: Number, operands: &[String]) -> Result<String> {
        let ty = number.wgsl();
        let x = &operands[0];
        let own = own_type(number);
        let arguments = operands.join(", ");
        Ok(match operation {
            Math::IsNaN(_) => format!("isnan_{ty}({x})"),
            Math::IsInf(_) => format!("isinf_{ty}({x})"),
            Math::IsFinite(_) => format!("isfinite_{ty}({x})"),
            Math::IsNormal(_) if number == Number::F16 => format!("isfinite_f32({x}) & (abs({x}) >= 0x1p-14f)"),
            Math::IsNormal(_) => format!("isnormal_{ty}({x})"),
            Math::AbsF(_) if number == Number::F64 => format!("abs_Double({x})"),
            Math::Floor(_) if number == Number::F64 => format!("floor_Double({x})"),
            Math::Ceil(_) if number == Number::F64 => format!("ceil_Double({x})"),
            Math::Trunc(_) if number == Number::F64 => format!("trunc_Double({x})"),
            Math::RoundEven(_) if number == Number::F64 => format!("roundeven_Double({x})"),
            Math::Round(_) => number.rounded(format!("round_{ty}({x})")),
            Math::Sqrt(_) => number.rounded(format!("sqrt_{ty}({x})")),
            Math::Rsqrt(_) => number.rounded(format!("rsqrt_{ty}({x})")),
            Math::AbsF(_) => format!("abs({x})"),
            Math::CopySign(_) => format!("copysign_{ty}({arguments})"),
            Math::Floor(_) => format!("copysign_{ty}(floor({x}), {x})"),
            Math::Ceil(_) => format!("copysign_{ty}(ceil({x}), {x})"),
            Math::Trunc(_) => format!("copysign_{ty}(trunc({x}), {x})"),
            Math::RoundEven(_) => format!("copysign_{ty}(round({x}), {x})"),
            Math::ClampF(_) => format!("maximumf_{ty}(minimumf_{ty}({x}, {}), {})", operands[2], operands[1]),
            Math::Fma(_) => number.rounded(format!("{own}(fma({arguments}))")),
            Math::FPowI(power) => {
                let power = self.number(power.operands(self.ir)[1])?;
                let float = from_integer(&operands[1], power, if own == "f64" { number } else { Number::F32 }, true);
                let is_odd = format!("({}.x & 1u) != 0u", power.as_long(&operands[1], false));
                number.rounded(format!("fpowi_{own}({x}, {float}, {is_odd})"))
            }
            _ => number.rounded(format!("{}_{own}({arguments})", library_function(operation).ok_or_else(unsupported)?)),
        })
    }
}

/// The stem of the [library](super::library)'s function for an operation.
fn library_function(operation: Math) -> Option<&'static str> {
    Some(match operation {
        Math::Acos(_) => "acos",
        Math::Acosh(_) => "acosh",
        Math::Asin(_) => "asin",
        Math::Asinh(_) => "asinh",
        Math::Atan(_) => "atan",
        Math::Atan2(_) => "atan2",
        Math::Atanh(_) => "atanh",
        Math::Cbrt(_) => "cbrt",
        Math::Cos(_) => "cos",
        Math::Cosh(_) => "cosh",
        Math::Erf(_) => "erf",
        Math::Erfc(_) => "erfc",
        Math::Exp(_) => "exp",
        Math::Exp2(_) => "exp2",
        Math::ExpM1(_) => "expm1",
        Math::Log(_) => "log",
        Math::Log10(_) => "log10",
        Math::Log1p(_) => "log1p",
        Math::Log2(_) => "log2",
        Math::PowF(_) => "powf",
        Math::Sin(_) => "sin",
        Math::Sinh(_) => "sinh",
        Math::Tan(_) => "tan",
        Math::Tanh(_) => "tanh",
        _ => return None,
    })
}

fn compare(predicate: FloatPredicate, number: Number, x: &str, y: &str) -> String {
    let ty = number.wgsl();
    let holds = |symbol: &str| match (number, symbol) {
        (Number::F64, "<") => format!("less_Double({x}, {y})"),
        (Number::F64, ">") => format!("less_Double({y}, {x})"),
        (Number::F64, "<=") => format!("!less_Double({y}, {x})"),
        (Number::F64, ">=") => format!("!less_Double({x}, {y})"),
        (Number::F64, _) => format!("((less_Double({x}, {y}) | less_Double({y}, {x})) {symbol} false)"),
        _ => format!("({x} {symbol} {y})"),
    };
    let has_nan = format!("(isnan_{ty}({x}) | isnan_{ty}({y}))");
    let ordered = |symbol| format!("{} & !{has_nan}", holds(symbol));
    let unordered = |symbol| format!("{} | {has_nan}", holds(symbol));
    match predicate {
        FloatPredicate::AlwaysFalse => "false".to_owned(),
        FloatPredicate::AlwaysTrue => "true".to_owned(),
        FloatPredicate::Ordered => format!("!{has_nan}"),
        FloatPredicate::Unordered => has_nan.clone(),
        FloatPredicate::OrderedEqual => ordered("=="),
        FloatPredicate::OrderedNotEqual => ordered("!="),
        FloatPredicate::OrderedLess => ordered("<"),
        FloatPredicate::OrderedLessOrEqual => ordered("<="),
        FloatPredicate::OrderedGreater => ordered(">"),
        FloatPredicate::OrderedGreaterOrEqual => ordered(">="),
        FloatPredicate::UnorderedEqual => unordered("=="),
        FloatPredicate::UnorderedNotEqual => unordered("!="),
        FloatPredicate::UnorderedLess => unordered("<"),
        FloatPredicate::UnorderedLessOrEqual => unordered("<="),
        FloatPredicate::UnorderedGreater => unordered(">"),
        FloatPredicate::UnorderedGreaterOrEqual => unordered(">="),
    }
}
