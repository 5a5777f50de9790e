//! Arithmetic on integers.

use marlstone_ir::{Operation, Result, ensure};

use super::Writer;
use crate::gpu::{
    number::Number,
    operator::{Operator, resizing},
    planner::unsupported,
};

impl Writer<'_, '_> {
    /// Any operation from scalars to scalars.
    pub(super) fn arithmetic(&mut self, operation: Operation, name: &str) -> Result<()> {
        let ir = self.ir;
        let (values, results) = (operation.operands(ir), operation.results(ir));
        let operands = self.names(values)?;
        let (Some(&last), Some(&result)) = (values.last(), results.first()) else { return Err(unsupported()) };
        if let ("select", [condition, yes, no]) = (name, &operands[..]) {
            self.number(last)?;
            return self.define_result(result, &format!("select({no}, {yes}, {condition})"));
        }
        let (from, to, x) = (self.number(values[0])?, self.number(result)?, &operands[0]);
        let expressions = match (name, Operator::of(operation, ir), resizing(operation, ir)) {
            (_, Some(operator), _) => vec![self.integer_operation(operator, from, x, &operands[1])],
            (_, _, Some(is_signed)) => vec![resize(x, from, to, is_signed)],
            ("bitcast", ..) => vec![to.with_bits(&from.bits(x))],
            ("unrealized_conversion_cast", ..) if from == to && (values.len(), results.len()) == (1, 1) => operands,
            ("create", ..) => vec![format!("vec2({x}, {})", operands[1])],
            ("re", ..) => vec![format!("{x}.x")],
            ("im", ..) => vec![format!("{x}.y")],
            _ if operation.name(ir).starts_with("complex.") => return Err(unsupported()),
            _ if from.is_integer() && to.is_integer() => self.integer_function(name, from, &operands)?,
            _ => self.float_operation(operation, name, [from, to], &operands)?,
        };
        results.iter().zip(expressions).try_for_each(|(&result, expression)| self.define_result(result, &expression))
    }

    /// Applies the binary operation that a reduction or an atomic update names.
    pub(super) fn combine(&mut self, name: &str, number: Number, x: &str, y: &str) -> Result<String> {
        let expression = match Operator::named(name).filter(|_| number.is_integer()) {
            Some(operator) => self.integer_operation(operator, number, x, y),
            None => super::floats::binary(name, number, x, y).ok_or_else(unsupported)?,
        };
        Ok(self.define(number.wgsl(), &expression))
    }

    pub(super) fn integer_operation(&mut self, operator: Operator, number: Number, x: &str, y: &str) -> String {
        use Operator::*;
        let (left, right, signed_left, signed_right) =
            (number.bits(x), number.bits(y), number.signed(x), number.signed(y));
        let (unsigned, is_index) = (number.unsigned_type(), number == Number::Index);
        let [zero, one, last_bit] = [0, 1, (number.register_width() - 1).into()].map(|it| number.unsigned_literal(it));
        if matches!(operator, DivideSigned | DivideUnsigned | CeilDivideSigned | CeilDivideUnsigned)
            || matches!(operator, FloorDivideSigned | RemainderSigned | RemainderUnsigned)
        {
            self.check(&format!("{right} != {zero}"), "divides by zero");
        }
        if matches!(operator, DivideSigned | CeilDivideSigned | FloorDivideSigned) {
            let width = number.width().min(number.register_width());
            let [least, minus_one] = [1 << (width - 1), u64::MAX >> (64 - width)].map(|it| number.unsigned_literal(it));
            self.check(&format!("({left} != {least}) | ({right} != {minus_one})"), "has a quotient that overflows");
        }
        if is_index && matches!(operator, DivideUnsigned | CeilDivideUnsigned | RemainderUnsigned | ShiftRightUnsigned)
        {
            line!(self, "index_from_unsigned({x} | {y});");
        }
        let from_signed = |expression: String| format!("bitcast<{unsigned}>({expression})");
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
            Add if is_index => format!("index_add({x}, {y})"),
            Subtract if is_index => format!("index_subtract({x}, {y})"),
            Multiply if is_index => format!("index_multiply({x}, {y})"),
            ShiftLeft if is_index => format!("index_shift({x}, {y})"),
            Add => format!("{left} + {right}"),
            Subtract => format!("{left} - {right}"),
            Multiply => format!("{left} * {right}"),
            Xor => format!("{left} ^ {right}"),
            DivideUnsigned => format!("{left} / max({right}, {one})"),
            RemainderUnsigned => format!("{left} % max({right}, {one})"),
            CeilDivideUnsigned => format!("ceil_divide_{unsigned}({left}, {right})"),
            DivideSigned | RemainderSigned | FloorDivideSigned | CeilDivideSigned => {
                let function = match operator {
                    DivideSigned => "divide",
                    RemainderSigned => "remainder",
                    FloorDivideSigned => "floor_divide",
                    _ => "ceil_divide",
                };
                from_signed(format!("{function}_{}({signed_left}, {signed_right})", number.signed_type()))
            }
            MinUnsigned => format!("min({left}, {right})"),
            MaxUnsigned => format!("max({left}, {right})"),
            MinSigned => from_signed(format!("min({signed_left}, {signed_right})")),
            MaxSigned => from_signed(format!("max({signed_left}, {signed_right})")),
            ShiftLeft => format!("shift_left_{unsigned}({left}, {right})"),
            ShiftRightUnsigned => format!("shift_right_{unsigned}({left}, {right})"),
            ShiftRightSigned => from_signed(format!("{signed_left} >> u32(min({right}, {last_bit}))")),
        };
        number.with_bits(&bits)
    }

    fn integer_function(&mut self, name: &str, number: Number, operands: &[String]) -> Result<Vec<String>> {
        ensure!(number != Number::Index, "is not supported for `index` on the GPU");
        let (x, y) = (&operands[0], &operands[operands.len() - 1]);
        let (ty, width, spare) = (number.unsigned_type(), number.width(), number.register_width() - number.width());
        let (left, right) = (number.bits(x), number.bits(y));
        let extended = |value: &str| format!("bitcast<{ty}>({})", number.signed(value));
        let results = match name {
            "absi" => vec![format!("bitcast<{ty}>(abs({}))", number.signed(x))],
            "ctpop" => vec![format!("{ty}(count_ones_{ty}({left}))")],
            "ctlz" => vec![format!("{ty}(leading_zeros_{ty}({left}) - {spare}u)")],
            "cttz" => vec![format!("{ty}(min(trailing_zeros_{ty}({left}), {width}u))")],
            "ipowi" => vec![format!("power_{ty}({}, {})", extended(x), extended(y))],
            "addui_extended" => {
                let sum = self.define(number.wgsl(), &number.with_bits(&format!("{left} + {right}")));
                let carry = format!("({} < {left})", number.bits(&sum));
                return Ok(vec![sum, carry]);
            }
            "mulsi_extended" | "mului_extended" => {
                let (function, left, right) = match name {
                    "mulsi_extended" => ("signed_high_product", extended(x), extended(y)),
                    _ => ("high_product", left, right),
                };
                let (low, high) = (format!("{left} * {right}"), format!("{function}_{ty}({left}, {right})"));
                let high = if spare == 0 { high } else { format!("({high} << {spare}u) | (({low}) >> {width}u)") };
                vec![low, high]
            }
            _ => return Err(unsupported()),
        };
        Ok(results.iter().map(|bits| number.with_bits(bits)).collect())
    }
}

pub(super) fn resize(value: &str, from: Number, to: Number, is_signed: bool) -> String {
    let is_signed = is_signed || from == Number::Index;
    let bits = match (from.register_width(), to) {
        (64, Number::Index) => {
            let bits = if is_signed { format!("bitcast<u64>({})", from.signed(value)) } else { value.to_owned() };
            format!("index_from_words(u32({bits}), u32({bits} >> 32u))")
        }
        (_, Number::Index) if !is_signed => format!("index_from_unsigned({})", from.bits(value)),
        _ if is_signed && to.width() > from.width().min(from.register_width()) => {
            format!("bitcast<{}>({}({}))", to.unsigned_type(), to.signed_type(), from.signed(value))
        }
        _ => format!("{}({value})", to.unsigned_type()),
    };
    to.with_bits(&bits)
}
