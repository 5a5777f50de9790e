//! Patterns about freeing buffers.

use marlstone_arith::{ConstantOperation, OrIOperation};
use marlstone_ir::BoolAttribute;
use marlstone_ir::interfaces::EffectKind;
use marlstone_ir::rewrite::prelude::*;
use marlstone_memref as memref;

use crate::operations::*;

/// The buffers, each with its condition.
fn entries(dealloc: DeallocOperation, ir: &Arena) -> Vec<(Value, Value)> {
    dealloc.memrefs(ir).iter().copied().zip(dealloc.conditions(ir).iter().copied()).collect()
}

fn update(dealloc: DeallocOperation, ir: &mut Arena, new: Vec<(Value, Value)>) -> Matched {
    require(new != entries(dealloc, ir))?;
    let (buffers, conditions): (Vec<_>, Vec<_>) = new.into_iter().unzip();
    dealloc.set_memrefs(ir, &buffers);
    dealloc.set_conditions(ir, &conditions);
    Some(())
}

pub(super) fn merge_repeats(dealloc: DeallocOperation, rewriter: &mut Rewriter) -> Matched {
    let mut merged = Vec::<(Value, Value)>::new();
    for (buffer, condition) in entries(dealloc, rewriter) {
        match merged.iter_mut().find(|entry| entry.0 == buffer) {
            Some(entry) if entry.1 == condition => {}
            Some(entry) => {
                let either = OrIOperation::builder(dealloc.location(rewriter)).lhs(entry.1).rhs(condition);
                entry.1 = either.build(rewriter).result(rewriter);
            }
            None => merged.push((buffer, condition)),
        }
    }
    update(dealloc, rewriter, merged)
}

pub(super) fn retain_once(dealloc: DeallocOperation, rewriter: &mut Rewriter) -> Matched {
    let (retained, mut distinct) = (dealloc.retained(rewriter), Vec::new());
    let place = |&buffer: &Value| {
        distinct.iter().position(|&it| it == buffer).unwrap_or_else(|| {
            distinct.push(buffer);
            distinct.len() - 1
        })
    };
    let places: Vec<_> = retained.iter().map(place).collect();
    require(distinct.len() < retained.len())?;
    let new = DeallocOperation::builder(dealloc.location(rewriter)).memrefs(dealloc.memrefs(rewriter));
    let new = new.conditions(dealloc.conditions(rewriter)).retained(&distinct).build(rewriter);
    let results: Vec<_> = places.into_iter().map(|at| new.updated_conditions(rewriter)[at]).collect();
    rewriter.replace(dealloc, &results)
}

pub(super) fn erase_empty(dealloc: DeallocOperation, rewriter: &mut Rewriter) -> Matched {
    require(dealloc.memrefs(rewriter).is_empty())?;
    let at = dealloc.location(rewriter);
    let no = ConstantOperation::create(rewriter, BoolAttribute::new(at.context(), false), at);
    rewriter.replace(dealloc, &vec![no; dealloc.retained(rewriter).len()])
}

/// The operation that allocates a buffer, if it does nothing else.
fn allocation(buffer: Value, ir: &Arena) -> Option<Operation> {
    buffer
        .defining_operation(ir)
        .filter(|it| it.own_effects(ir).is_some_and(|it| it == [(EffectKind::Allocate, Some(buffer))]))
}

/// Drops the buffers that are never freed here, and those that are allocated only to be freed.
pub(super) fn drop_needless(dealloc: DeallocOperation, rewriter: &mut Rewriter) -> Matched {
    let mut kept = entries(dealloc, rewriter);
    kept.retain(|&(buffer, condition)| {
        let is_unused = buffer.single_use(rewriter).is_some() && allocation(buffer, rewriter).is_some();
        !is_unused && !condition.is_zero(rewriter)
    });
    update(dealloc, rewriter, kept)
}

pub(super) fn skip_metadata(dealloc: DeallocOperation, rewriter: &mut Rewriter) -> Matched {
    let mut new = entries(dealloc, rewriter);
    for (buffer, _) in &mut new {
        let source =
            buffer.defined_by::<memref::ExtractStridedMetadataOperation>(rewriter).map(|it| it.source(rewriter));
        let is_new = |&source: &Value| {
            let effects = source.defining_operation(rewriter).and_then(|it| it.own_effects(rewriter));
            effects.is_some_and(|it| it.contains(&(EffectKind::Allocate, Some(source))))
        };
        *buffer = source.filter(is_new).unwrap_or(*buffer);
    }
    update(dealloc, rewriter, new)
}

fn frees(operation: Operation, buffer: Option<Value>, ir: &Arena) -> bool {
    let is_free =
        |effect: &(EffectKind, Option<Value>)| effect.0 == EffectKind::Free && (buffer.is_none() || effect.1 == buffer);
    operation.own_effects(ir).is_some_and(|effects| effects.iter().any(is_free))
}

/// A clone is not needed if it or its source is freed in the same block before anything else is.
pub(super) fn drop_clone(clone: CloneOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, copy) = (clone.input(rewriter), clone.output(rewriter));
    if !copy.is_used(rewriter) {
        return rewriter.erase(clone);
    }
    let (from, to) = (source.ty(rewriter), copy.ty(rewriter));
    require(from == to || from.cast().zip(to.cast()).is_some_and(|(from, to)| super::keeps_layout(from, to)))?;
    let viewed = |value: &Value| {
        let view = value
            .defining_operation(rewriter)
            .filter(|it| it.name(rewriter).starts_with("memref.") && it.is_effect_free(rewriter))?;
        view.operands(rewriter).first().copied().filter(|it| it != value && it.ty(rewriter).is_memref())
    };
    let origin = std::iter::successors(Some(source), viewed).take(64).last()?;
    let [of_copy, of_origin] = [copy, origin]
        .map(|buffer| buffer.users(rewriter).filter(|&it| frees(it, Some(buffer), rewriter)).collect::<Vec<_>>());
    require(of_copy.len() <= 1 && of_origin.len() <= 1)?;
    let is_local = |it: &Operation| it.parent_block(rewriter) == clone.parent_block(rewriter);
    let [of_copy, of_origin] = [of_copy, of_origin].map(|list| list.into_iter().find(is_local));
    require(of_copy.is_none() || of_origin.is_none())?;
    let redundant = of_copy.or(of_origin)?;
    let mut later = std::iter::successors(clone.next(rewriter), |it| it.next(rewriter));
    require(later.find(|&it| frees(it, None, rewriter)) == Some(redundant) && redundant.results(rewriter).is_empty())?;
    let value = super::cast(rewriter, source, to);
    rewriter.erase(redundant);
    rewriter.replace(clone, &[value])
}
