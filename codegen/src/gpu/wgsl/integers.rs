//! Arithmetic on integers of up to 32 bits, and conversions between any two widths.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Operation, Result, ensure_supported};
use marlstone_math::MathDialectOperation as Math;

use super::Writer;
use crate::gpu::{number::Number, operator::Operator, unsupported};

impl Writer<'_, '_> {
    pub(super) fn integer_operation(&mut self, operator: Operator, number: Number, x: &str, y: &str) -> String {
        use Operator::*;
        if number.is_long() {
            return self.long_operation(operator, number, x, y);
        }
        let left = number.bits(x);
        let right = number.bits(y);
        let signed_left = number.signed(x);
        let signed_right = number.signed(y);
        // An index stands for 64 bits, so a result that needs more than 32 is a fault.
        let is_checked_index = number == Number::Index && !self.is_narrow();
        if operator.divides() && !self.is_narrow() {
            self.check(&format!("{right} != {}", number.unsigned_literal(0)), "divides by zero");
        }
        if operator.has_signed_quotient() && !self.is_narrow() {
            let width = number.width().min(32);
            let least = number.unsigned_literal(1 << (width - 1));
            let minus_one = number.unsigned_literal(u64::MAX >> (64 - width));
            self.check(&format!("({left} != {least}) | ({right} != {minus_one})"), "has a quotient that overflows");
        }
        if is_checked_index
            && matches!(operator, DivideUnsigned | CeilDivideUnsigned | RemainderUnsigned | ShiftRightUnsigned)
        {
            line!(self, "index_from_unsigned({x} | {y});");
        }
        let from_signed = |expression: String| format!("bitcast<u32>({expression})");
        let bits = match operator {
            Equal => return format!("{x} == {y}"),
            NotEqual => return format!("{x} != {y}"),
            LessSigned => return format!("({signed_left} < {signed_right})"),
            LessUnsigned => return format!("({left} < {right})"),
            AtMostSigned => return format!("{signed_left} <= {signed_right}"),
            AtMostUnsigned => return format!("{left} <= {right}"),
            GreaterSigned => return format!("({signed_left} > {signed_right})"),
            GreaterUnsigned => return format!("({left} > {right})"),
            AtLeastSigned => return format!("{signed_left} >= {signed_right}"),
            AtLeastUnsigned => return format!("{left} >= {right}"),
            And => return format!("{x} & {y}"),
            Or => return format!("{x} | {y}"),
            Add if is_checked_index => format!("index_add({x}, {y})"),
            Subtract if is_checked_index => format!("index_subtract({x}, {y})"),
            Multiply if is_checked_index => format!("index_multiply({x}, {y})"),
            ShiftLeft if is_checked_index => format!("index_shift({x}, {y})"),
            Add => format!("{left} + {right}"),
            Subtract => format!("{left} - {right}"),
            Multiply => format!("{left} * {right}"),
            Xor => format!("{left} ^ {right}"),
            DivideUnsigned => format!("{left} / {right}"),
            RemainderUnsigned => format!("{left} % {right}"),
            CeilDivideUnsigned => format!("ceil_divide_u32({left}, {right})"),
            DivideSigned | RemainderSigned | FloorDivideSigned | CeilDivideSigned => {
                let function = match operator {
                    DivideSigned => "divide",
                    RemainderSigned => "remainder",
                    FloorDivideSigned => "floor_divide",
                    _ => "ceil_divide",
                };
                from_signed(format!("{function}_i32({signed_left}, {signed_right})"))
            }
            MinUnsigned => format!("min({left}, {right})"),
            MaxUnsigned => format!("max({left}, {right})"),
            MinSigned => from_signed(format!("min({signed_left}, {signed_right})")),
            MaxSigned => from_signed(format!("max({signed_left}, {signed_right})")),
            ShiftLeft => format!("shift_left_u32({left}, {right})"),
            ShiftRightUnsigned => format!("shift_right_u32({left}, {right})"),
            ShiftRightSigned => from_signed(format!("{signed_left} >> min({right}, 31u)")),
        };
        number.with_bits(&bits)
    }

    /// An operation on integers that is no [`Operator`].
    pub(super) fn integer_function(
        &mut self,
        operation: Operation,
        number: Number,
        operands: &[String],
    ) -> Result<Vec<String>> {
        ensure_supported!(number != Number::Index, "is not supported for `index` on the GPU");
        let x = &operands[0];
        let y = &operands[operands.len() - 1];
        if number.is_long() {
            return self.long_function(operation, number, x, y);
        }
        let width = number.width();
        let spare = 32 - width;
        let left = number.bits(x);
        let right = number.bits(y);
        let extended = |value: &str| format!("bitcast<u32>({})", number.signed(value));
        let whole_product = |function: &str, left: &str, right: &str| {
            let low = format!("{left} * {right}");
            let high = format!("{function}_u32({left}, {right})");
            let high = if spare == 0 { high } else { format!("({high} << {spare}u) | (({low}) >> {width}u)") };
            vec![low, high]
        };
        let results = match (Math::of(operation, self.ir), Arith::of(operation, self.ir)) {
            (Some(Math::AbsI(_)), _) => vec![format!("bitcast<u32>(abs({}))", number.signed(x))],
            (Some(Math::CtPop(_)), _) => vec![format!("countOneBits({left})")],
            (Some(Math::CountLeadingZeros(_)), _) => vec![format!("countLeadingZeros({left}) - {spare}u")],
            (Some(Math::CountTrailingZeros(_)), _) => vec![format!("min(countTrailingZeros({left}), {width}u)")],
            (Some(Math::IPowI(_)), _) => vec![format!("power_u32({}, {})", extended(x), extended(y))],
            (_, Some(Arith::MulSIExtended(_))) => whole_product("signed_high_product", &extended(x), &extended(y)),
            (_, Some(Arith::MulUIExtended(_))) => whole_product("high_product", &left, &right),
            (_, Some(Arith::AddUIExtended(_))) => {
                let sum = self.code.define(number.wgsl(), &number.with_bits(&format!("{left} + {right}")));
                let carry = format!("({} < {left})", number.bits(&sum));
                return Ok(vec![sum, carry]);
            }
            _ => return Err(unsupported()),
        };
        Ok(results.iter().map(|bits| number.with_bits(bits)).collect())
    }
}

pub(super) fn resize(value: &str, from: Number, to: Number, is_signed: bool) -> String {
    let is_signed = is_signed || from == Number::Index;
    let long = from.as_long(value, is_signed);
    let bits = match to {
        Number::Index if from.is_long() => format!("index_from_words({long}.x, {long}.y)"),
        Number::Index if !is_signed => format!("index_from_unsigned({})", from.bits(value)),
        _ if to.is_long() => long,
        _ if from.is_long() => format!("{value}.x"),
        _ if is_signed && to.width() > from.width() => format!("bitcast<u32>({})", from.signed(value)),
        _ => from.bits(value),
    };
    to.with_bits(&bits)
}
