//! What the dialect's attributes must satisfy.

use marlstone_ir::{Arena, Attribute, DYNAMIC, FloatFormat, Operation, Result, Type, ensure};

use crate::{BoundsAttribute, DotAlgorithmAttribute, ResultAccuracyAttribute, ResultAccuracyMode};

pub(crate) fn bounds(encoding: Attribute, shape: &[i64], _: Type) -> Result<()> {
    let bounds = encoding.cast::<BoundsAttribute>().map_or(&[][..], BoundsAttribute::bounds);
    ensure!(bounds.len() == shape.len(), "a tensor of rank {} cannot have {} bounds", shape.len(), bounds.len());
    for (dimension, (&bound, &size)) in bounds.iter().zip(shape).enumerate() {
        ensure!(bound == DYNAMIC || size == DYNAMIC, "dimension {dimension} is static, so its bound must be `?`");
    }
    Ok(())
}

pub(crate) fn dot_algorithm(algorithm: DotAlgorithmAttribute) -> Result<()> {
    use FloatFormat::{BF16, F16, F32, F64, TF32};
    let operations = algorithm.num_primitive_operations();
    let components = [algorithm.lhs_component_count(), algorithm.rhs_component_count()];
    ensure!(operations > 0 && components.iter().all(|&count| count > 0), "an algorithm's counts must be positive");
    let operands = [algorithm.lhs_precision_type(), algorithm.rhs_precision_type()];
    let accumulator = algorithm.accumulation_type().float_format();
    let is_on_bytes = operands.iter().all(|ty| ty.is_float() && ty.bit_width() == Some(8))
        && accumulator == Some(F32)
        && operations == 1;
    let is_listed = matches!(
        (operands[0].float_format(), accumulator, operations),
        (Some(F16), Some(F16 | F32), 1)
            | (Some(BF16), Some(BF16), 1)
            | (Some(BF16), Some(F32), 1 | 3 | 6 | 9)
            | (Some(TF32), Some(F32), 1 | 3)
            | (Some(F32), Some(F32), 1)
            | (Some(F64), Some(F64), 1)
    );
    let is_exact = is_listed && operands[0] == operands[1] && !algorithm.allow_imprecise_accumulation();
    ensure!(
        components == [1, 1] && (is_on_bytes || is_exact),
        "no hardware is known to compute a product by this algorithm"
    );
    Ok(())
}

pub(crate) fn result_accuracy(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(accuracy) = operation.attribute(ir, "result_accuracy").and_then(|it| it.cast::<ResultAccuracyAttribute>())
    else {
        return Ok(());
    };
    let tolerances = [accuracy.atol(), accuracy.rtol(), accuracy.ulps() as f64];
    ensure!(tolerances.iter().all(|&tolerance| tolerance >= 0.0), "cannot have a negative tolerance");
    let has_tolerance = tolerances.iter().any(|&tolerance| tolerance != 0.0);
    let is_by_tolerance = accuracy.mode() == ResultAccuracyMode::Tolerance;
    ensure!(has_tolerance == is_by_tolerance, "needs a tolerance exactly if its accuracy's mode is TOLERANCE");
    Ok(())
}
