//! Simplifies the scalar code in structured operations, which fusion has put together from several.

use marlstone_arith as arith;
use marlstone_ir::{Arena, FloatAttribute, Operation, Traits, Value, rewrite::Rewriter};
use marlstone_support::Structured;

use super::nest::{body_operations, rewritable};
use crate::{Emitter, build::collect};

/// `linalg-simplify-bodies`: uses constant operands as constants, folds, and compares floats without widening them.
pub(crate) fn simplify_bodies(root: Operation, ir: &mut Arena) {
    for nest in collect(root, ir, |operation| rewritable(operation, ir)) {
        inline_constants(nest, ir);
        for operation in body_operations(nest, ir) {
            if let Some(comparison) = operation.cast(ir) {
                narrow_comparison(comparison, ir);
            }
            if operation.has(ir, Traits::Elementwise)
                && operation.results(ir).len() == 1
                && !is_float_function(operation, ir)
            {
                Rewriter::before(ir, operation).fold_result(operation);
            }
        }
        for operation in body_operations(nest, ir).into_iter().rev() {
            if operation.has(ir, Traits::Pure) && !operation.is_used(ir) {
                operation.erase(ir);
            }
        }
    }
}

/// A fold might round such a function otherwise than the back end does.
fn is_float_function(operation: Operation, ir: &Arena) -> bool {
    operation.definition(ir).dialect_name() != arith::DIALECT.name
}

fn inline_constants(nest: Structured, ir: &mut Arena) {
    for position in 0..nest.inputs(ir).len() {
        let operand = nest.inputs(ir)[position];
        if !operand.ty(ir).is_shaped() && operand.defined_by::<arith::ConstantOperation>(ir).is_some() {
            nest.body(ir).arguments(ir)[position].replace_all_uses_with(ir, operand);
        }
    }
}

/// PyTorch compares with a double. If the narrow type has that number too, the comparison can be made there.
fn narrow_comparison(comparison: arith::CmpFOperation, ir: &mut Arena) -> Option<()> {
    let narrow: Value = comparison.lhs(ir).defined_by::<arith::ExtFOperation>(ir)?.operands(ir)[0];
    let constant = comparison.rhs(ir).defined_by::<arith::ConstantOperation>(ir)?.attribute(ir, "value")?;
    let number = constant.cast::<FloatAttribute>().filter(|it| it.ty().bit_width() <= Some(64))?.value().to_f64();
    let narrowed = Some(FloatAttribute::new(narrow.ty(ir), number)).filter(|it| it.value().to_f64() == number)?;
    let bound = Emitter::before(ir, comparison).constant(narrowed);
    comparison.set_operand(ir, 0, narrow);
    comparison.set_operand(ir, 1, bound);
    Some(())
}
