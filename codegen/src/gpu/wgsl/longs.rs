//! Arithmetic on integers of 33 to 64 bits, which are two words on every adapter. Where the operands and the result are
//! known to fit one word, it is done on that.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Operation, Result, Value, rewrite::require};
use marlstone_math::MathDialectOperation as Math;

use super::Writer;
use crate::gpu::{
    number::Number,
    operator::{Operator, resizing},
    unsupported,
};

/// How many definitions are followed in search of a range.
const MOST_DEPTH: u32 = 6;

impl Writer<'_, '_> {
    pub(super) fn long_operation(&mut self, operator: Operator, number: Number, x: &str, y: &str) -> String {
        use Operator::*;
        let [left, right] = [x, y].map(|value| number.signed(value));
        if operator.divides() {
            self.check(&format!("!is_zero_long({y})"), "divides by zero");
        }
        if operator.has_signed_quotient() {
            let least = number.unsigned_literal(1 << (number.width() - 1));
            self.check(&format!("any({x} != {least}) | !is_zero_long(~{right})"), "has a quotient that overflows");
        }
        let bits = match operator {
            Equal => return format!("all({x} == {y})"),
            NotEqual => return format!("any({x} != {y})"),
            LessSigned => return format!("less_signed_long({left}, {right})"),
            LessUnsigned => return format!("less_long({x}, {y})"),
            AtMostSigned => return format!("!less_signed_long({right}, {left})"),
            AtMostUnsigned => return format!("!less_long({y}, {x})"),
            GreaterSigned => return format!("less_signed_long({right}, {left})"),
            GreaterUnsigned => return format!("less_long({y}, {x})"),
            AtLeastSigned => return format!("!less_signed_long({left}, {right})"),
            AtLeastUnsigned => return format!("!less_long({x}, {y})"),
            And => return format!("{x} & {y}"),
            Or => return format!("{x} | {y}"),
            Xor => return format!("{x} ^ {y}"),
            MinUnsigned => return format!("select({y}, {x}, less_long({x}, {y}))"),
            MaxUnsigned => return format!("select({x}, {y}, less_long({x}, {y}))"),
            MinSigned => return format!("select({y}, {x}, less_signed_long({left}, {right}))"),
            MaxSigned => return format!("select({x}, {y}, less_signed_long({left}, {right}))"),
            Add => format!("add_long({x}, {y})"),
            Subtract => format!("subtract_long({x}, {y})"),
            Multiply => format!("multiply_long({x}, {y})"),
            DivideUnsigned => format!("divide_long({x}, {y}).xy"),
            RemainderUnsigned => format!("divide_long({x}, {y}).zw"),
            CeilDivideUnsigned => format!("ceil_divide_long({x}, {y})"),
            DivideSigned => format!("divide_signed_long({left}, {right}, 0)"),
            FloorDivideSigned => format!("divide_signed_long({left}, {right}, -1)"),
            CeilDivideSigned => format!("divide_signed_long({left}, {right}, 1)"),
            RemainderSigned => format!("remainder_signed_long({left}, {right})"),
            ShiftLeft => format!("shift_left_long({x}, amount_of_long({y}))"),
            ShiftRightUnsigned => format!("shift_right_long({x}, amount_of_long({y}))"),
            ShiftRightSigned => format!("shift_right_signed_long({left}, amount_of_long({y}))"),
        };
        number.with_bits(&bits)
    }

    /// The same on the low words of two i64s, if that is proven to be enough.
    pub(super) fn narrowed_operation(
        &mut self,
        operation: Operation,
        operator: Operator,
        x: &str,
        y: &str,
    ) -> Option<String> {
        use Operator::*;
        let ir = self.ir;
        require(operation.operands(ir).iter().all(|&operand| fits_word(operand, ir)))?;
        let is_comparison =
            matches!(operator, Equal | NotEqual | LessSigned | AtMostSigned | GreaterSigned | AtLeastSigned);
        if !is_comparison && !fits_word(operation.results(ir)[0], ir) {
            return None;
        }
        let word = self.integer_operation(operator, Number::WORD, &format!("{x}.x"), &format!("{y}.x"));
        Some(if is_comparison { word } else { format!("extend_long({word})") })
    }

    /// An operation that is no [`Operator`].
    pub(super) fn long_function(
        &mut self,
        operation: Operation,
        number: Number,
        x: &str,
        y: &str,
    ) -> Result<Vec<String>> {
        let width = number.width();
        let spare = 64 - width;
        let [left, right] = [x, y].map(|value| number.signed(value));
        let whole_product = |function: &str, left: &str, right: &str| {
            let low = format!("multiply_long({left}, {right})");
            let high =
                format!("shift_left_long({function}({left}, {right}), {spare}u) | shift_right_long({low}, {width}u)");
            vec![low, high]
        };
        let results = match (Math::of(operation, self.ir), Arith::of(operation, self.ir)) {
            (Some(Math::AbsI(_)), _) => vec![format!("abs_long({left})")],
            (Some(Math::CtPop(_)), _) => vec![format!("Long(count_ones_long({x}), 0u)")],
            (Some(Math::CountLeadingZeros(_)), _) => vec![format!("Long(leading_zeros_long({x}) - {spare}u, 0u)")],
            (Some(Math::CountTrailingZeros(_)), _) => {
                vec![format!("Long(min(trailing_zeros_long({x}), {width}u), 0u)")]
            }
            (Some(Math::IPowI(_)), _) => vec![format!("power_long({left}, {right})")],
            (_, Some(Arith::MulSIExtended(_))) => whole_product("signed_high_product_long", &left, &right),
            (_, Some(Arith::MulUIExtended(_))) => whole_product("high_product_long", x, y),
            (_, Some(Arith::AddUIExtended(_))) => {
                let sum = self.code.define(number.wgsl(), &number.with_bits(&format!("add_long({x}, {y})")));
                let carry = format!("less_long({sum}, {x})");
                return Ok(vec![sum, carry]);
            }
            _ => return Err(unsupported()),
        };
        Ok(results.iter().map(|bits| number.with_bits(bits)).collect())
    }
}

/// Whether a value is an i64 that is the sign extension of its low word.
pub(super) fn fits_word(value: Value, ir: &Arena) -> bool {
    let is_word = |bound: i128| i32::try_from(bound).is_ok();
    Number::of(value.ty(ir)).is_ok_and(|number| number == Number::Integer(64))
        && range_of(value, MOST_DEPTH, ir).is_some_and(|ends| ends.into_iter().all(is_word))
}

/// The least and the greatest that an i64 can be, as a signed number.
fn range_of(value: Value, depth: u32, ir: &Arena) -> Option<[i128; 2]> {
    if let Some(constant) = value.constant_i64(ir) {
        return Some([constant.into(); 2]);
    }
    let operation = value.defining_operation(ir)?;
    let operands = operation.operands(ir);
    if let Some(is_signed) = resizing(operation, ir) {
        let source = Number::of(operands[0].ty(ir)).ok().filter(|source| !source.is_long())?;
        let count = 1_i128 << source.width().min(32);
        return Some(if is_signed || source == Number::Index { [-count / 2, count / 2 - 1] } else { [0, count - 1] });
    }
    let &[.., left, right] = operands else { return None };
    let [x, y] = [range_of(left, depth.checked_sub(1)?, ir)?, range_of(right, depth - 1, ir)?];
    let corners = |combine: fn(i128, i128) -> i128| {
        let all = x.into_iter().flat_map(|x| y.map(|y| combine(x, y)));
        Some([all.clone().min()?, all.max()?])
    };
    let range = match Operator::of(operation, ir) {
        Some(Operator::Add) => corners(|x, y| x + y),
        Some(Operator::Subtract) => corners(|x, y| x - y),
        Some(Operator::Multiply) => corners(|x, y| x * y),
        Some(Operator::MinSigned) => corners(i128::min),
        Some(Operator::MaxSigned) => corners(i128::max),
        Some(Operator::DivideSigned) if y[0] > 0 => corners(|x, y| x / y),
        Some(Operator::RemainderSigned) if y[0] > 0 => Some([1 - y[1], y[1] - 1]),
        None if matches!(Arith::of(operation, ir), Some(Arith::Select(_))) => Some([x[0].min(y[0]), x[1].max(y[1])]),
        _ => None,
    };
    // Beyond these it would have wrapped.
    range.filter(|ends| ends.iter().all(|&end| i64::try_from(end).is_ok()))
}
