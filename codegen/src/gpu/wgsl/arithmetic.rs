//! Operations from scalars to scalars.

use marlstone_arith::{ArithDialectOperation as Arith, SelectOperation};
use marlstone_complex::ComplexDialectOperation as Complex;
use marlstone_ir::{Arena, Operation, Result, Use, builtin::UnrealizedConversionCastOperation};

use super::{
    Writer,
    floats::{FloatOperator, float_operation},
    integers::resize,
};
use crate::gpu::{
    number::Number,
    operator::{Operator, resizing},
    unsupported,
};

/// What a reduction, an atomic update or an operation on matrices does with two numbers.
#[derive(Clone, Copy)]
pub(super) enum Binary {
    Integer(Operator),
    Float(FloatOperator),
}

impl Writer<'_, '_> {
    pub(super) fn arithmetic(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        if let Some(select) = operation.cast(ir) {
            return self.select(select);
        }
        let results = operation.results(ir);
        if let Some(answer) = comparison_with_wide_index(operation, ir) {
            // An index from the host is checked to fit when the shader takes it.
            for &operand in operation.operands(ir).iter().filter(|operand| operand.constant_i64(ir).is_none()) {
                self.held(operand)?;
            }
            return self.define(results[0], &answer.to_string());
        }
        let (Some(&first), Some(&result)) = (operation.operands(ir).first(), results.first()) else {
            return Err(unsupported());
        };
        let from = self.number(first)?;
        let to = self.number(result)?;
        let operands = self.operands_of(operation)?;
        let x = &operands[0];
        let expressions = if let Some(operator) = Operator::of(operation, ir) {
            let narrowed = self.narrowed_operation(operation, operator, x, &operands[1]);
            vec![narrowed.unwrap_or_else(|| self.integer_operation(operator, from, x, &operands[1]))]
        } else if let Some(is_signed) = resizing(operation, ir) {
            vec![resize(x, from, to, is_signed)]
        } else if let Some(Arith::Bitcast(_)) = Arith::of(operation, ir) {
            vec![to.with_bits(&from.bits(x))]
        } else if let Some(complex) = Complex::of(operation, ir) {
            // The pipeline has expanded all that computes.
            vec![match complex {
                Complex::Create(_) => format!("{}({x}, {})", to.wgsl(), operands[1]),
                Complex::Re(_) => format!("{x}.x"),
                Complex::Im(_) => format!("{x}.y"),
                Complex::Bitcast(_) => to.with_bits(&from.bits(x)),
                _ => return Err(unsupported()),
            }]
        } else if operation.is::<UnrealizedConversionCastOperation>(ir) {
            // Lowerings leave such casts between signless integers and signed or unsigned ones.
            if from != to || operands.len() != 1 || results.len() != 1 {
                return Err(unsupported());
            }
            operands
        } else if from.is_integer() && to.is_integer() {
            self.integer_function(operation, from, &operands)?
        } else {
            self.float_function(operation, from, to, &operands)?
        };
        self.define_all(results, &expressions)
    }

    /// The operands, of which those that a driver must not see through pass an exclusive or with zero.
    fn operands_of(&mut self, operation: Operation) -> Result<Vec<String>> {
        let mut operands = Vec::new();
        for (index, &operand) in operation.operands(self.ir).iter().enumerate() {
            let mut name = self.name(operand)?;
            if self.analyses.opaque.contains(&Use { operation, index }) {
                // No side of a grid needs its top bit. Each operand has its own zero, or `x - x` would still cancel.
                let zero = format!("parameters.grid_{} >> 31u", ["x", "y", "z"][index % 3]);
                let ty = self.number(operand)?.wgsl();
                name = self.code.define(ty, &format!("opaque_{ty}({name}, {zero})"));
            }
            operands.push(name);
        }
        Ok(operands)
    }

    fn select(&mut self, select: SelectOperation) -> Result<()> {
        let ir = self.ir;
        let result = select.result(ir);
        let condition = self.name(select.condition(ir))?;
        let yes = self.name(select.true_value(ir))?;
        let no = self.name(select.false_value(ir))?;
        if self.number(result).is_ok() {
            return self.define(result, &format!("select({no}, {yes}, {condition})"));
        }
        // WGSL's `select` takes no arrays.
        let variable = self.code.variable(&self.type_name(result)?);
        line!(self, "if {condition} {{ {variable} = {yes}; }} else {{ {variable} = {no}; }}");
        self.define(result, &variable)
    }

    pub(super) fn combine(&mut self, binary: Binary, number: Number, x: &str, y: &str) -> Result<String> {
        let expression = match (binary, number.is_integer()) {
            (Binary::Integer(operator), true) => self.integer_operation(operator, number, x, y),
            (Binary::Float(operator), false) => float_operation(operator, number, x, y),
            _ => return Err(unsupported()),
        };
        Ok(self.code.define(number.wgsl(), &expression))
    }
}

/// The answer of a signed comparison with a constant beyond 32 bits, which is the same for every index of a shader.
fn comparison_with_wide_index(operation: Operation, ir: &Arena) -> Option<bool> {
    use Operator::{AtLeastSigned, AtMostSigned, Equal, GreaterSigned, LessSigned, NotEqual};
    let operator = Operator::of(operation, ir)?;
    let &[left, right] = operation.operands(ir) else { return None };
    let [x, y] = [left, right].map(|operand| operand.constant_i64(ir).unwrap_or(0));
    let is_signed = matches!(operator, Equal | NotEqual | LessSigned | AtMostSigned | GreaterSigned | AtLeastSigned);
    let is_wide = i32::try_from(x).is_err() || i32::try_from(y).is_err();
    if !left.ty(ir).is_index() || !is_signed || !is_wide {
        return None;
    }
    Some(operator.evaluate(64, x as u64, y as u64)? == 1)
}
