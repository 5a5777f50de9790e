//! Removes what would keep tensors from being fused, or make them be copied, though it computes nothing that is needed.

use hashbrown::HashSet;
use marlstone_ir::{
    Arena, DYNAMIC, Mapping, Operation, Traits, Type, Value,
    interfaces::RegionBranch,
    rewrite::{Rewriter, forward_invariant_inputs, remove_unused_inputs},
};
use marlstone_support::{Structured, shape_of};
use marlstone_tensor as tensor;

use super::{
    nest::{Access, accesses, body_operations, emit_generic, is_well_formed, rewritable},
    sizes::nested_operations,
};
use crate::{Emitter, build::collect};

/// `simplify-tensor-operations`: erases unused tensors, drops the results and inputs that a structured operation has no
/// use for, lets it see through casts, and stops loops from carrying tensors that never change.
pub(crate) fn simplify_tensor_operations(root: Operation, ir: &mut Arena) {
    for function in collect(root, ir, |operation| Some(operation).filter(|it| it.has(ir, Traits::IsolatedFromAbove))) {
        // Users come before what they use, so that one sweep finds all that is dead.
        let mut pending = nested_operations(function, ir);
        while let Some(operation) = pending.pop() {
            if !operation.is_alive(ir) || operation.has(ir, Traits::IsolatedFromAbove) {
                continue;
            }
            pending.extend(nested_operations(operation, ir));
            simplify(operation, ir);
        }
    }
}

fn simplify(operation: Operation, ir: &mut Arena) {
    let has_tensors = operation.operand_types(ir).chain(operation.result_types(ir)).any(Type::is_tensor);
    // Other unused operations may fail, as a division does, and the program's author may count on that.
    if (has_tensors || operation.has(ir, Traits::Pure)) && operation.is_dead(ir) {
        operation.erase(ir);
    } else if let Some(cast) = operation.cast::<tensor::CastOperation>(ir) {
        if cast.source(ir).ty(ir) == cast.dest(ir).ty(ir) {
            operation.replace_with(ir, &[cast.source(ir)]);
        }
    } else if let Some(structured) = rewritable(operation, ir) {
        see_through_casts(structured, ir);
        drop_unused_operands(structured, ir);
    } else if has_tensors
        && operation.interface::<RegionBranch>(ir).is_some()
        && !operation.has(ir, Traits::OperandSegments)
    {
        let rewriter = &mut Rewriter::before(ir, operation);
        forward_invariant_inputs(operation, rewriter);
        remove_unused_inputs(operation, rewriter);
    }
}

/// A cast to a static size is a check. It can go only if an output has that size too, since the operation then checks it.
fn see_through_casts(structured: Structured, ir: &mut Arena) {
    let input_count = structured.inputs(ir).len();
    for index in 0..input_count {
        while let Some(cast) = structured.inputs(ir)[index].defined_by::<tensor::CastOperation>(ir) {
            let source = cast.source(ir);
            let Some(source_shape) = source.ty(ir).shape() else { break };
            let mut accesses = accesses(structured, ir);
            let is_fixed_by_output = |axis: usize| {
                let mut dimensions =
                    accesses[input_count..].iter().flat_map(|it| it.map.results().iter().zip(shape_of(it.operand, ir)));
                dimensions.any(|(index, &size)| index.as_dimension() == Some(axis) && size != DYNAMIC)
            };
            let keeps_checks = (0..source_shape.len()).all(|dimension| {
                let is_checked =
                    source_shape[dimension] == DYNAMIC && shape_of(cast.dest(ir), ir)[dimension] != DYNAMIC;
                !is_checked || accesses[index].map.results()[dimension].as_dimension().is_some_and(is_fixed_by_output)
            });
            accesses[index].operand = source;
            if !keeps_checks || !is_well_formed(accesses.iter(), ir) {
                break;
            }
            structured.set_operand(ir, index, source);
        }
    }
}

/// What a body must compute for the results that are used.
struct Needs {
    values: HashSet<Value>,
    operations: HashSet<Operation>,
    /// For each output. One whose result is unused may still carry a value from one iteration to the next.
    outputs: Vec<bool>,
}

impl Needs {
    fn of(structured: Structured, ir: &Arena) -> Self {
        let operations = body_operations(structured, ir);
        let old_elements = &structured.body(ir).arguments(ir)[structured.inputs(ir).len()..];
        let outputs = structured.results(ir).iter().map(|result| result.is_used(ir)).collect();
        let mut needs = Self { values: HashSet::new(), operations: HashSet::new(), outputs };
        loop {
            let yielded = structured.yielded_values(ir).iter().zip(&needs.outputs);
            needs.values.extend(yielded.filter(|&(_, &is_needed)| is_needed).map(|(&value, _)| value));
            for &operation in operations.iter().rev() {
                let is_needed = operation.results(ir).iter().any(|result| needs.values.contains(result));
                if (is_needed || !operation.is_removable(ir)) && needs.operations.insert(operation) {
                    needs.values.extend(operation.walk(ir).flat_map(|user| user.operands(ir)));
                }
            }
            let is_missed = |&output: &usize| !needs.outputs[output] && needs.values.contains(&old_elements[output]);
            match (0..old_elements.len()).find(is_missed) {
                Some(output) => needs.outputs[output] = true,
                None => return needs,
            }
        }
    }
}

fn drop_unused_operands(structured: Structured, ir: &mut Arena) {
    let input_count = structured.inputs(ir).len();
    let elements = structured.body(ir).arguments(ir).to_vec();
    let is_plainly_needed = structured.results(ir).iter().all(|result| result.is_used(ir))
        && elements[..input_count].iter().all(|element| element.is_used(ir));
    if is_plainly_needed {
        return;
    }
    let needs = Needs::of(structured, ir);
    let all = accesses(structured, ir);
    let mut is_kept: Vec<bool> =
        (0..all.len()).map(|index| index < input_count || needs.outputs[index - input_count]).collect();
    let holds =
        |is_kept: &[bool]| is_well_formed((0..all.len()).filter(|&index| is_kept[index]).map(|index| &all[index]), ir);
    if !needs.outputs.contains(&true) || !holds(&is_kept) {
        return;
    }
    for input in (0..input_count).filter(|&input| !needs.values.contains(&elements[input])) {
        is_kept[input] = false;
        is_kept[input] = !holds(&is_kept);
    }
    let kept: Vec<usize> = (0..all.len()).filter(|&index| is_kept[index]).collect();
    if kept.len() < all.len() {
        keep_only(structured, &kept, &needs, ir);
    }
}

fn keep_only(structured: Structured, kept: &[usize], needs: &Needs, ir: &mut Arena) {
    let input_count = structured.inputs(ir).len();
    let all = accesses(structured, ir);
    let operands: Vec<Access> = kept.iter().map(|&index| all[index].clone()).collect();
    let kept_inputs = kept.partition_point(|&index| index < input_count);
    let kept_outputs: Vec<usize> = kept[kept_inputs..].iter().map(|index| index - input_count).collect();
    let (inputs, outputs) = operands.split_at(kept_inputs);
    let iterators = structured.iterator_types(ir);
    let results = emit_generic(&mut Emitter::before(ir, structured), inputs, outputs, iterators, |e, elements| {
        let mut mapping = Mapping::new();
        for (&index, &element) in kept.iter().zip(elements) {
            mapping.insert(structured.body(e).arguments(e)[index], element);
        }
        for operation in body_operations(structured, e).into_iter().filter(|it| needs.operations.contains(it)) {
            e.insert_clone(operation, &mut mapping);
        }
        kept_outputs.iter().map(|&output| mapping.value(structured.yielded_values(e)[output])).collect()
    });
    for (&output, result) in kept_outputs.iter().zip(results) {
        structured.results(ir)[output].replace_all_uses_with(ir, result);
    }
    structured.erase(ir);
}
