//! Fusion of one elementwise `linalg.generic` into another, by mlir-opt's policy: whenever the producer has one use.
//!
//! The back ends' `linalg-fuse-producers` also weighs whether arithmetic would be repeated.

use marlstone_affine::ApplyOperation;
use marlstone_ir::rewrite::{GreedyOptions, PatternSet, apply_greedily_with, prelude::*};
use marlstone_ir::{AffineMap, AffineMapAttribute, Result};
use marlstone_linalg::{GenericOperation, IndexOperation};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{
    Access, accesses, body_operations, can_move_body, emit_generic, inline_body, is_well_formed,
};
use marlstone_support::Structured;
use marlstone_tensor::{CollapseShapeOperation, ExpandShapeOperation};

use super::constants::{add_constant_folding_patterns, inline_filled_inputs, inline_splat_input};
use super::operands::{add_unused_operand_patterns, forget_overwritten_outputs};
use super::split_loops::add_loop_splitting_patterns;

/// `linalg-fuse-elementwise-ops`.
pub(super) fn fuse_all(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut patterns = PatternSet::new();
    add_elementwise_fusion_patterns(&mut patterns);
    add_loop_splitting_patterns(&mut patterns);
    for root in [
        ApplyOperation::definition(),
        GenericOperation::definition(),
        ExpandShapeOperation::definition(),
        CollapseShapeOperation::definition(),
    ] {
        patterns.add_canonicalization_of(ir.context(), root);
    }
    let on_every_nest =
        ir.context().dialect_interface::<marlstone_ir::rewrite::Canonicalize>(&marlstone_linalg::DIALECT);
    for &pattern in on_every_nest.into_iter().flat_map(|list| list.0) {
        patterns.add_for_any(pattern);
    }
    add_constant_folding_patterns(&mut patterns);
    apply_greedily_with(root, ir, &patterns, GreedyOptions::new().top_down(true));
    Ok(())
}

/// Adds the patterns that fuse producers of one use, fills and splat constants into a `linalg.generic`.
pub fn add_elementwise_fusion_patterns(patterns: &mut PatternSet) {
    patterns.add(fuse_sole_use).add(inline_filled_inputs).add(inline_splat_input).add(forget_overwritten_outputs);
    add_unused_operand_patterns(patterns);
}

fn fuse_sole_use(consumer: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    (0..consumer.inputs(rewriter).len()).find_map(|position| {
        let producer = consumer.inputs(rewriter)[position].defining_operation(rewriter)?;
        require(producer.results(rewriter).iter().flat_map(|result| result.uses(rewriter)).nth(1).is_none())?;
        fuse_elementwise(consumer, position, rewriter).map(drop)
    })
}

/// Replaces `consumer` by a nest that also computes its input at `position`, and gives that nest. `None` unless an
/// elementwise `linalg.generic` on tensors makes the input. The producer stays for its other users.
pub fn fuse_elementwise(consumer: GenericOperation, position: usize, ir: &mut Arena) -> Option<Operation> {
    let fused_input = *consumer.inputs(ir).get(position)?;
    let producer = Structured(*fused_input.defined_by::<GenericOperation>(ir)?);
    let consumer = Structured(*consumer);
    require(producer.is_on_tensors(ir) && producer.is_parallel(ir) && can_move_body(producer, ir))?;
    let mut inputs = accesses(consumer, ir);
    let outputs = inputs.split_off(consumer.inputs(ir).len());
    let own = accesses(producer, ir);
    let own_input_count = producer.inputs(ir).len();
    let result = fused_input.index(ir);
    let written = &own[own_input_count + result].map;
    require(written.is_permutation())?;
    let loops = written.inverse_permutation()?.compose(&inputs[position].map);

    let in_fused_loops = |&it: &usize| Access { operand: own[it].operand, map: own[it].map.compose(&loops) };

    // An output that the producer reads stays an output, so each iteration needs an element of its own there.
    let own_inputs: Vec<usize> = (0..own_input_count).collect();
    let mut own_outputs: Vec<usize> =
        (own_input_count..own.len()).filter(|&it| producer.reads_operand(ir, it)).collect();
    require(own_outputs.iter().all(|it| in_fused_loops(it).map.is_permutation() && consumer.is_on_tensors(ir)))?;
    inputs.splice(position..=position, own_inputs.iter().map(in_fused_loops));
    let with_outputs =
        |kept: &[usize]| kept.iter().map(in_fused_loops).chain(outputs.iter().cloned()).collect::<Vec<_>>();
    if !is_well_formed(inputs.iter().chain(&with_outputs(&own_outputs)), ir) {
        // Only the producer's output tells the sizes of some loops.
        require(own_outputs.is_empty())?;
        require(consumer.is_on_tensors(ir) && consumer.is_parallel(ir))?;
        own_outputs.push(own_input_count + result);
    }
    let outputs = with_outputs(&own_outputs);
    require(is_well_formed(inputs.iter().chain(&outputs), ir))?;

    let iterators = consumer.iterator_types(ir);
    let e = &mut Emitter::before(ir, consumer);
    let results = emit_generic(e, &inputs, &outputs, iterators, |e, elements| {
        let mut arguments = elements.to_vec();
        let old_elements: Vec<Value> = arguments.drain(inputs.len()..inputs.len() + own_outputs.len()).collect();
        let mut mapping = Mapping::new();
        for (&operand, &element) in
            own_inputs.iter().zip(&elements[position..]).chain(own_outputs.iter().zip(&old_elements))
        {
            mapping.insert(producer.body(e).arguments(e)[operand], element);
        }
        let counters = producer_counters(e, producer, &loops);
        let computed = inline_body(e, producer, mapping, |_, axis| counters[axis]);
        arguments.splice(position..position + own_inputs.len(), [computed[result]]);
        let body = consumer.body(e);
        let kept = own_outputs.iter().map(|output| computed[output - own_input_count]);
        kept.chain(e.inline_copy(body, &arguments)).collect()
    });
    let fused = consumer.previous(ir);
    consumer.replace_with(ir, &results[own_outputs.len()..]);
    if !producer.is_used(ir) {
        producer.erase(ir);
    }
    fused
}

/// The counters of the producer's loops, if it asks for any, from those of the fused nest.
fn producer_counters(e: &mut Emitter, producer: Structured, loops: &AffineMap) -> Vec<Value> {
    let asked = body_operations(producer, e).into_iter().filter_map(|it| it.cast::<IndexOperation>(e));
    let asked: Vec<usize> = asked.map(|index| index.dim(e) as usize).collect();
    if asked.is_empty() {
        return Vec::new();
    }
    let fused: Vec<Value> = (0..loops.dimension_count()).map(|axis| e.loop_index(axis)).collect();
    let mut counters = vec![e.index(0); loops.result_count()];
    for axis in asked {
        let map = AffineMapAttribute::new(e.context(), loops.with_results([loops.results()[axis].clone()]));
        counters[axis] = ApplyOperation::builder(e.location).map_operands(&fused).map(map).build(e).result(e);
    }
    counters
}
