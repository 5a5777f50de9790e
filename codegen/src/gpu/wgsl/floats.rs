//! Arithmetic on floats. WGSL lets a device assume that there are no NaNs, so the library tests their bits.

use marlstone_arith::{CmpFOperation, RoundingMode, TruncFOperation};
use marlstone_ir::{Operation, Result, ensure};

use super::{Writer, library};
use crate::gpu::{number::Number, planner::unsupported};

impl Writer<'_, '_> {
    pub(super) fn float_operation(
        &mut self,
        operation: Operation,
        name: &str,
        [from, to]: [Number; 2],
        operands: &[String],
    ) -> Result<Vec<String>> {
        let (ir, ty, x) = (self.ir, from.wgsl(), &operands[0]);
        if let Some(comparison) = operation.cast::<CmpFOperation>(ir) {
            return Ok(vec![compare(&comparison.predicate(ir).to_string(), ty, x, &operands[1])]);
        }
        let mode = operation.cast::<TruncFOperation>(ir).and_then(|it| it.roundingmode(ir));
        ensure!(mode.is_none_or(|it| it == RoundingMode::ToNearestEven), "can only round to nearest on the GPU");
        let rounded = |expression: String| to.rounded(expression);
        Ok(vec![match (name, operands) {
            ("extf" | "truncf", [_]) => convert(x, from, to),
            ("sitofp", _) => rounded(format!("{}({})", to.wgsl(), from.signed(x))),
            ("uitofp", _) => rounded(format!("{}({})", to.wgsl(), from.bits(x))),
            ("fptosi", _) => to.with_bits(&format!("bitcast<{}>({}({x}))", to.unsigned_type(), to.signed_type())),
            ("fptoui", _) => to.with_bits(&format!("{}({x})", to.unsigned_type())),
            ("isnormal", _) if from == Number::F16 => format!("isfinite_f32({x}) & (abs({x}) >= 0x1p-14f)"),
            ("isnan" | "isinf" | "isfinite" | "isnormal", _) => format!("{name}_{ty}({x})"),
            ("negf", _) => format!("-{x}"),
            ("absf", _) => format!("abs({x})"),
            ("floor" | "ceil" | "trunc", _) => format!("copysign_{ty}({name}({x}), {x})"),
            ("roundeven", _) => format!("copysign_{ty}(round({x}), {x})"),
            ("fma", [_, y, z]) => rounded(format!("fma({x}, {y}, {z})")),
            ("clampf", [_, low, high]) => format!("maximumf_{ty}(minimumf_{ty}({x}, {high}), {low})"),
            ("fpowi", [_, power]) => {
                let power = self.number(operation.operands(ir)[1])?.signed(power);
                rounded(format!("fpowi_{ty}({x}, {ty}({power}), ({power} & 1) != 0)"))
            }
            ("sincos", _) => return Ok(["sin", "cos"].map(|name| rounded(format!("{name}_{ty}({x})"))).into()),
            (_, [_, y]) => binary(name, from, x, y).ok_or_else(unsupported)?,
            (_, [_]) if library::defines(&format!("{name}_{ty}")) => rounded(format!("{name}_{ty}({x})")),
            _ => return Err(unsupported()),
        }])
    }
}

pub(super) fn binary(name: &str, number: Number, x: &str, y: &str) -> Option<String> {
    if let (Number::F16, "addf" | "add" | "subf" | "mulf" | "mul") = (number, name) {
        return Some(format!("{}_f16({x}, {y})", &name[..3]));
    }
    let function = format!("{name}_{}", number.wgsl());
    Some(number.rounded(match name {
        "addf" | "add" => format!("{x} + {y}"),
        "subf" => format!("{x} - {y}"),
        "mulf" | "mul" => format!("{x} * {y}"),
        "divf" => format!("{x} / {y}"),
        _ => library::defines(&function).then(|| format!("{function}({x}, {y})"))?,
    }))
}

pub(super) fn convert(value: &str, from: Number, to: Number) -> String {
    match (from, to) {
        (Number::F64, Number::F16 | Number::BF16) => to.rounded(format!("round_to_odd({value})")),
        _ => to.rounded(format!("{}({value})", to.wgsl())),
    }
}

fn compare(predicate: &str, ty: &str, x: &str, y: &str) -> String {
    let unordered = format!("(isnan_{ty}({x}) | isnan_{ty}({y}))");
    let symbol = match &predicate[1..] {
        "eq" => "==",
        "ne" => "!=",
        "lt" => "<",
        "le" => "<=",
        "gt" => ">",
        "ge" => ">=",
        _ if predicate == "ord" => return format!("!{unordered}"),
        _ if predicate == "uno" => return unordered,
        _ => return predicate.to_owned(),
    };
    if predicate.starts_with('o') {
        format!("({x} {symbol} {y}) & !{unordered}")
    } else {
        format!("({x} {symbol} {y}) | {unordered}")
    }
}
