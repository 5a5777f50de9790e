//! Patterns of `affine.linearize_index` and `affine.delinearize_index`.

use marlstone_arith::ConstantOperation;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{AffineExpr, AffineMapAttribute};
use marlstone_support::Mixed;
use marlstone_support::editing::{dynamics, interned, statics};

use crate::compose::Applied;
use crate::fold::BASIS;
use crate::operations::*;

/// A part of an index with its size. The outermost part may have none.
type Part = (Value, Option<Mixed>);

fn parts(operation: Operation, ir: &Arena) -> Vec<Part> {
    let (values, basis) = (operation.values_of(ir, "multi_index"), BASIS.get(operation, ir));
    let sizes = std::iter::repeat_n(None, values.len().saturating_sub(basis.len())).chain(basis.into_iter().map(Some));
    values.iter().copied().zip(sizes).collect()
}

fn sizes(parts: &[Part]) -> Vec<Option<Mixed>> {
    parts.iter().map(|part| part.1).collect()
}

fn split<'c>(rewriter: &mut Rewriter<'_, 'c>, whole: Value, sizes: &[Option<Mixed>], at: Location<'c>) -> Vec<Value> {
    let basis: Vec<_> = sizes.iter().copied().flatten().collect();
    let split = DelinearizeIndexOperation::builder(at).linear_index(whole).dynamic_basis(&dynamics(&basis));
    let types = vec![whole.ty(rewriter); sizes.len()];
    let split = split.static_basis(interned(rewriter, &statics(&basis))).multi_index(&types).build(rewriter);
    split.multi_index(rewriter).to_vec()
}

fn join(rewriter: &mut Rewriter, parts: &[Part], like: LinearizeIndexOperation) -> Value {
    let at = like.location(rewriter);
    if parts.is_empty() {
        return ConstantOperation::index(rewriter, 0, at);
    }
    let (values, basis): (Vec<_>, Vec<_>) =
        (parts.iter().map(|it| it.0).collect(), parts.iter().filter_map(|it| it.1).collect());
    let join = LinearizeIndexOperation::builder(at).multi_index(&values).dynamic_basis(&dynamics(&basis));
    let join = join.static_basis(interned(rewriter, &statics(&basis))).disjoint(like.disjoint(rewriter));
    join.build(rewriter).linear_index(rewriter)
}

fn product<'c>(rewriter: &mut Rewriter<'_, 'c>, sizes: &[Option<Mixed>], at: Location<'c>) -> Option<Mixed> {
    let (mut product, mut symbols) = (AffineExpr::constant(1), Vec::new());
    for size in sizes {
        product = match (*size)? {
            Mixed::Static(number) => product * number,
            Mixed::Dynamic(value) => {
                symbols.push(value);
                product * AffineExpr::symbol(symbols.len() - 1)
            }
        };
    }
    if let Some(number) = product.as_constant() {
        return Some(Mixed::Static(number));
    }
    let applied = Applied { results: vec![product], dimensions: vec![], symbols };
    let map = AffineMapAttribute::new(rewriter.context(), applied.map());
    let apply = ApplyOperation::builder(at).map(map).map_operands(&applied.symbols).build(rewriter);
    Some(Mixed::Dynamic(apply.result(rewriter)))
}

fn is_unit(part: &Part) -> bool {
    part.1 == Some(Mixed::Static(1))
}

pub(super) fn drop_unit_results(operation: DelinearizeIndexOperation, rewriter: &mut Rewriter) -> Matched {
    let (parts, at) = (parts(*operation, rewriter), operation.location(rewriter));
    require(parts.iter().any(is_unit))?;
    let (zero, whole) = (ConstantOperation::index(rewriter, 0, at), operation.linear_index(rewriter));
    let kept: Vec<_> = parts.iter().filter(|part| !is_unit(part)).map(|part| part.1).collect();
    let mut kept = if kept.is_empty() { vec![] } else { split(rewriter, whole, &kept, at) }.into_iter();
    let values: Vec<_> =
        parts.iter().map(|part| if is_unit(part) { zero } else { kept.next().unwrap_or(zero) }).collect();
    rewriter.replace(operation, &values)
}

/// The innermost parts that a split has in common with the disjoint join before it come back unchanged.
pub(super) fn cancel_tail(operation: DelinearizeIndexOperation, rewriter: &mut Rewriter) -> Matched {
    let source = operation.linear_index(rewriter).defined_by::<LinearizeIndexOperation>(rewriter)?;
    require(source.disjoint(rewriter))?;
    let (inputs, outputs) = (parts(*source, rewriter), parts(*operation, rewriter));
    let common = inputs.iter().rev().zip(outputs.iter().rev()).take_while(|(a, b)| a.1.is_some() && a.1 == b.1).count();
    let ((head, tail), rest) = (inputs.split_at(inputs.len() - common), &outputs[..outputs.len() - common]);
    require(common > 0 && (head.is_empty() || !rest.is_empty()))?;
    let (whole, at) = (join(rewriter, head, source), operation.location(rewriter));
    let mut values = if rest.is_empty() { vec![] } else { split(rewriter, whole, &sizes(rest), at) };
    values.extend(tail.iter().map(|part| part.0));
    rewriter.replace(operation, &values)
}

/// Where several innermost results together span the last part of a disjoint join, they are split from it alone.
pub(super) fn split_last_part(operation: DelinearizeIndexOperation, rewriter: &mut Rewriter) -> Matched {
    let source = operation.linear_index(rewriter).defined_by::<LinearizeIndexOperation>(rewriter)?;
    require(source.disjoint(rewriter))?;
    let (inputs, outputs) = (parts(*source, rewriter), sizes(&parts(*operation, rewriter)));
    let (&(last, Some(Mixed::Static(target))), head) = inputs.split_last()? else { return None };
    let (mut span, mut cut) = (1_i64, outputs.len());
    while span < target {
        cut = cut.checked_sub(1)?;
        let Some(Mixed::Static(size)) = outputs[cut] else { return None };
        span = span.checked_mul(size)?;
    }
    require(span == target && outputs.len() - cut >= 2 && cut > 0 && !head.is_empty())?;
    let (whole, at) = (join(rewriter, head, source), operation.location(rewriter));
    let values = [split(rewriter, whole, &outputs[..cut], at), split(rewriter, last, &outputs[cut..], at)].concat();
    rewriter.replace(operation, &values)
}

pub(super) fn drop_unit_parts(operation: LinearizeIndexOperation, rewriter: &mut Rewriter) -> Matched {
    let mut parts = parts(*operation, rewriter);
    let count = parts.len();
    parts.retain(|part| !(is_unit(part) && (operation.disjoint(rewriter) || part.0.is_zero(rewriter))));
    require(parts.len() < count)?;
    let value = join(rewriter, &parts, operation);
    rewriter.replace(operation, &[value])
}

pub(super) fn drop_leading_zero(operation: LinearizeIndexOperation, rewriter: &mut Rewriter) -> Matched {
    let parts = parts(*operation, rewriter);
    require(parts.first()?.0.is_zero(rewriter))?;
    let value = join(rewriter, &parts[1..], operation);
    rewriter.replace(operation, &[value])
}

/// A run of parts that one split gave, in order and with the same sizes, need not have been split.
pub(super) fn cancel_runs(operation: LinearizeIndexOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut inputs, at) = (parts(*operation, rewriter), operation.location(rewriter));
    // A join may have such a size, and a split may not.
    require(!inputs.iter().any(|part| matches!(part.1, Some(Mixed::Static(..=0)))))?;
    let (start, source, first, length) = (0..inputs.len()).find_map(|start| {
        let source = inputs[start].0.defined_by::<DelinearizeIndexOperation>(rewriter)?;
        let (outputs, first) = (parts(*source, rewriter), inputs[start].0.index(rewriter));
        let is_outermost = first == 0 && (start == 0 || operation.disjoint(rewriter) && outputs[0].1.is_none());
        require(is_outermost || inputs[start].1 == outputs[first].1)?;
        let length = 1 + inputs[start + 1..].iter().zip(&outputs[first + 1..]).take_while(|(a, b)| a == b).count();
        (length > 1).then_some((start, source, first, length))
    })?;
    let (outputs, whole) = (parts(*source, rewriter), source.linear_index(rewriter));
    let (joined, mut size) = (sizes(&inputs[start..start + length]), None);
    let mut merged = whole;
    if length < outputs.len() {
        let rewriter = &mut rewriter.at(InsertionPoint::Before(*source));
        let mut basis = sizes(&outputs);
        let mut run: Vec<_> = basis.drain(first..first + length).collect();
        // An operand of the join may not be defined yet where the split stands.
        if !matches!(joined[0], Some(Mixed::Dynamic(_))) {
            run[0] = joined[0];
        }
        basis.insert(first, product(rewriter, &run, at));
        if run == joined {
            size = basis[first];
        }
        let mut values = split(rewriter, whole, &basis, at);
        merged = values[first];
        values.splice(first..=first, split(rewriter, merged, &run, at));
        rewriter.replace(source, &values);
        inputs = parts(*operation, rewriter);
    }
    let size = size.or_else(|| product(rewriter, &joined, at));
    inputs.splice(start..start + length, [(merged, size)]);
    let value = join(rewriter, &inputs, operation);
    rewriter.replace(operation, &[value])
}
