//! Sums of products.

use marlstone_arith as arith;
use marlstone_complex as complex;
use marlstone_ir::{AffineMap, Arena, Operation, Result, Value, bail, ensure};

use crate::structured::{Indexing, structure};
use crate::{ContractOperation, IteratorType, MatmulOperation, Structured};

pub(crate) fn contraction(operation: Operation, ir: &Arena) -> Result<()> {
    super::structured(operation, ir)?;
    let structured = Structured(operation);
    ensure!(structured.inputs(ir).len() == 2 && structured.outputs(ir).len() == 1, "needs two inputs and one output");
    ensure!(structured.iterator_types(ir).contains(&IteratorType::Reduction), "needs a loop to sum over");
    ensure!(
        structured.indexing_maps(ir).iter().all(AffineMap::is_projected_permutation),
        "needs each index to be a loop of its own"
    );
    ensure!(multiplies_and_adds(structured, ir).is_some(), "needs a body that adds the inputs' product to the output");
    Ok(())
}

/// Conversions, and any other harmless operation on one value, may stand anywhere between.
fn multiplies_and_adds(contraction: Structured, ir: &Arena) -> Option<()> {
    let source = |mut value: Value| {
        // Dominance is checked later, so only the length of the body bounds the chain.
        for _ in contraction.body(ir).operations(ir) {
            match value.defining_operation(ir) {
                Some(step) if step.operands(ir).len() == 1 && step.is_effect_free(ir) => value = step.operands(ir)[0],
                _ => break,
            }
        }
        value
    };
    let binary = |value: Value| {
        let operation = value.defining_operation(ir)?;
        let &[lhs, rhs] = operation.operands(ir) else { return None };
        Some((operation.definition(ir), [source(lhs), source(rhs)]))
    };
    let &[a, b, output] = contraction.body(ir).arguments(ir) else { return None };
    let (add, terms) = binary(source(*contraction.yielded_values(ir).first()?))?;
    let (multiply, factors) = binary(terms[1 - terms.iter().position(|&term| term == output)?])?;
    let rings = [
        (arith::AddFOperation::definition(), arith::MulFOperation::definition()),
        (arith::AddIOperation::definition(), arith::MulIOperation::definition()),
        (arith::OrIOperation::definition(), arith::AndIOperation::definition()),
        (complex::AddOperation::definition(), complex::MulOperation::definition()),
    ];
    (rings.contains(&(add, multiply)) && (factors == [a, b] || factors == [b, a])).then_some(())
}

/// The `indexing_maps` of a matrix product only transpose and broadcast its inputs.
pub(crate) fn matmul(operation: Operation, ir: &Arena) -> Result<()> {
    let structured = Structured(operation);
    let Indexing::Overridable(signature) = structure(operation, ir).0 else { return Ok(()) };
    let (maps, defaults) = (structured.indexing_maps(ir), signature.plain_maps());
    if maps == defaults {
        return Ok(());
    }
    ensure!(maps.len() == 3, "needs 3 indexing maps, but has {}", maps.len());
    let (is_batched, summed) = (!operation.is::<MatmulOperation>(ir), defaults[0].dimension_count() - 1);
    for (side, (map, default)) in maps.iter().zip(&defaults).take(2).enumerate() {
        let loops = map.dimension_positions().filter(|_| map.results().iter().all(|it| default.results().contains(it)));
        let Some(loops) = loops else { bail!("can index input {side} only with the results of {default}") };
        let is_allowed = match loops[..] {
            [] => false,
            [only] => only == summed,
            _ if !is_batched => true,
            [first, second] => second == summed && (first == 0 || side == 0) || side == 1 && loops == [summed, 2],
            [first, ..] => first == 0,
        };
        ensure!(is_allowed, "cannot transpose or broadcast input {side} as {map}");
    }
    ensure!(!is_batched || maps[2].results() == defaults[2].results(), "needs {} for its output", defaults[2]);
    Ok(())
}

/// Each loop is a batch, is kept from one input, or is summed over both.
pub(crate) fn contract(contract: ContractOperation, ir: &Arena) -> Result<()> {
    let maps = contract.indexing_maps(ir);
    let [lhs, rhs, output] = maps[..] else { bail!("needs 3 indexing maps, but has {}", maps.len()) };
    let [lhs, rhs, output] = [lhs, rhs, output].map(|map| map.map().used_dimensions());
    for (index, ((lhs, rhs), is_kept)) in lhs.into_iter().zip(rhs).zip(output).enumerate() {
        ensure!(lhs == rhs || is_kept, "uses loop {index} in only one input, so its output needs it too");
    }
    Ok(())
}
