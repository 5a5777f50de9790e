//! Spelling out `affine.linearize_index` and `affine.delinearize_index`.

use marlstone_affine::{DelinearizeIndexOperation, LinearizeIndexOperation};
use marlstone_ir::rewrite::{PatternSet, Rewriter};
use marlstone_ir::{AffineExpr, Arena, Operation, Result, Value};
use marlstone_lowering::{Emitter, expand_delinearize, expand_linearize, tidy};
use marlstone_support::Mixed;

use crate::affine_bounds::{applied, apply_folded};

fn expand(
    root: Operation,
    ir: &mut Arena,
    linearize: fn(&mut Emitter, LinearizeIndexOperation) -> Vec<Value>,
    delinearize: fn(&mut Emitter, DelinearizeIndexOperation) -> Vec<Value>,
) {
    let mut patterns = PatternSet::new();
    patterns.add(move |operation: LinearizeIndexOperation, rewriter: &mut Rewriter| {
        let values = linearize(&mut Emitter::before(rewriter, operation), operation);
        rewriter.replace(operation, &values)
    });
    patterns.add(move |operation: DelinearizeIndexOperation, rewriter: &mut Rewriter| {
        let values = delinearize(&mut Emitter::before(rewriter, operation), operation);
        rewriter.replace(operation, &values)
    });
    tidy(root, ir, &patterns);
}

/// `affine-expand-index-ops`.
pub(super) fn expand_to_arith(root: Operation, ir: &mut Arena) -> Result<()> {
    expand(root, ir, expand_linearize, expand_delinearize);
    Ok(())
}

/// `affine-expand-index-ops-as-affine`.
pub(super) fn expand_to_maps(root: Operation, ir: &mut Arena) -> Result<()> {
    expand(root, ir, linearize_by_map, delinearize_by_maps);
    Ok(())
}

fn fold(e: &mut Emitter, expression: AffineExpr, symbols: &[Value]) -> Value {
    let result = apply_folded(e, applied(expression, &[], symbols));
    e.value(result)
}

/// The stride of each of `count` indices but the last. The basis may leave out the outermost size.
fn strides(e: &mut Emitter, basis: &[Mixed], count: usize) -> Vec<Value> {
    let mut stride = e.index(1);
    let mut strides = Vec::new();
    for &size in basis.iter().rev().take(count.saturating_sub(1)) {
        let size = e.value(size);
        stride = fold(e, AffineExpr::symbol(0) * AffineExpr::symbol(1), &[size, stride]);
        strides.push(stride);
    }
    strides.reverse();
    strides
}

fn linearize_by_map(e: &mut Emitter, operation: LinearizeIndexOperation) -> Vec<Value> {
    let indices = operation.multi_index(e).to_vec();
    let basis: Vec<Mixed> = operation.basis(e).iter().collect();
    let mut strides = strides(e, &basis, indices.len());
    strides.push(e.index(1));
    let symbols: Vec<Value> = strides.into_iter().zip(&indices).flat_map(|(stride, &index)| [stride, index]).collect();
    let terms = (0..indices.len()).map(|axis| AffineExpr::symbol(2 * axis) * AffineExpr::symbol(2 * axis + 1));
    vec![fold(e, terms.fold(0.into(), |sum: AffineExpr, term| sum + term), &symbols)]
}

fn delinearize_by_maps(e: &mut Emitter, operation: DelinearizeIndexOperation) -> Vec<Value> {
    let basis: Vec<Mixed> = operation.basis(e).iter().collect();
    let count = operation.multi_index(e).len();
    let (dividend, divisor) = (AffineExpr::dimension(0), AffineExpr::dimension(1));
    let mut rest = operation.linear_index(e);
    let mut indices = Vec::new();
    for stride in strides(e, &basis, count) {
        let [quotient, remainder] = [dividend.floor_div(&divisor), dividend.modulo(&divisor)].map(|expression| {
            let result = apply_folded(e, applied(expression, &[rest, stride], &[]));
            e.value(result)
        });
        indices.push(quotient);
        rest = remainder;
    }
    indices.push(rest);
    indices.truncate(count);
    indices
}
