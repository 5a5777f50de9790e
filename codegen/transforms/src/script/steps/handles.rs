//! The steps that make handles and parameters from others.

use indexmap::IndexSet;
use marlstone_ir::kinds::{I64, Str};
use marlstone_ir::{Operation, Traits, TypeAttribute, Value};

use super::{Entry, Outcome, ScriptStep, Table};
use crate::script::interpreter::fits;

pub(super) const STEPS: Table = &[
    ("cast", cast),
    ("get_consumers_of_result", get_consumers),
    ("get_defining_op", get_defining_operation),
    ("get_operand", |step| get_values(step, |operation, step| operation.operands(step).to_vec())),
    ("get_parent_op", get_parent),
    ("get_producer_of_operand", get_producer),
    ("get_result", |step| get_values(step, |operation, step| operation.results(step).to_vec())),
    ("get_type", get_type),
    ("merge_handles", merge),
    ("num_associations", count),
    ("param.constant", constant),
    ("replicate", replicate),
    ("select", select),
    ("split_handle", split),
    ("tune.knob", knob),
];

fn cast(step: &mut ScriptStep) -> Outcome {
    let ty = step.script.results(step)[0].ty(step);
    step.require(
        step.inputs[0].iter().all(|&entry| fits(entry, ty, step)),
        format_args!("has a payload that does not fit {ty}"),
    )?;
    step.outputs = step.inputs.clone();
    Ok(())
}

fn get_consumers(step: &mut ScriptStep) -> Outcome {
    if step.inputs[0].is_empty() {
        return Ok(());
    }
    let Some(&result) = step.single(0)?.results(step).get(step.position("result_number")) else {
        return step.fail("names a result that the operation lacks");
    };
    let users: Vec<Operation> = result.users(step).collect();
    step.give(0, users);
    Ok(())
}

fn get_defining_operation(step: &mut ScriptStep) -> Outcome {
    let producers: Option<Vec<Operation>> = step.values(0).iter().map(|value| value.defining_operation(step)).collect();
    let Some(producers) = producers else { return step.decline("is given a block argument") };
    step.give(0, producers);
    Ok(())
}

fn get_producer(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let operand = target.operands(step).get(step.position("operand_number"));
        match operand.and_then(|operand| operand.defining_operation(step)) {
            Some(producer) => Ok([producer]),
            None => step.decline("finds no operation that defines that operand"),
        }
    })
}

/// The positions below `count` that a list such as `0, -1`, `except(0)` or `all` names.
pub(super) fn chosen_positions(step: &ScriptStep, list: &str, count: usize) -> Outcome<Vec<usize>> {
    let mut listed = Vec::new();
    for number in step.numbers(list) {
        let position = usize::try_from(if number < 0 { number + count as i64 } else { number }).unwrap_or(count);
        step.require(
            position < count && !listed.contains(&position),
            format_args!("has the position {number} out of range, or twice"),
        )?;
        listed.push(position);
    }
    let is_inverted = step.flag("is_all") || step.flag("is_inverted");
    Ok(if is_inverted { (0..count).filter(|position| !listed.contains(position)).collect() } else { listed })
}

fn get_values(step: &mut ScriptStep, all: fn(Operation, &ScriptStep) -> Vec<Value>) -> Outcome {
    for target in step.operations(0) {
        let values = all(target, step);
        let positions = chosen_positions(step, "raw_position_list", values.len())?;
        step.outputs[0].extend(positions.into_iter().map(|position| Entry::Value(values[position])));
    }
    Ok(())
}

fn get_parent(step: &mut ScriptStep) -> Outcome {
    let (name, is_isolated) = (step.get::<Str>("op_name"), step.flag("isolated_from_above"));
    let mut parents = Vec::new();
    for target in step.operations(0) {
        let ancestors = std::iter::successors(target.parent_operation(step), |it| it.parent_operation(step));
        let mut fitting = ancestors.filter(|it| {
            name.is_none_or(|name| it.name(step) == name) && (!is_isolated || it.has(step, Traits::IsolatedFromAbove))
        });
        match fitting.nth(step.position("nth_parent") - 1) {
            Some(parent) => parents.push(parent),
            None => return step.require(step.flag("allow_empty_results"), "finds no such parent"),
        }
    }
    if step.flag("deduplicate") {
        parents = IndexSet::<Operation>::from_iter(parents).into_iter().collect();
    }
    step.give(0, parents);
    Ok(())
}

fn get_type(step: &mut ScriptStep) -> Outcome {
    for value in step.values(0) {
        let ty = if step.flag("elemental") { value.ty(step).element_type_or_self() } else { value.ty(step) };
        step.outputs[0].push(Entry::Attribute(TypeAttribute::new(ty).into()));
    }
    Ok(())
}

fn merge(step: &mut ScriptStep) -> Outcome {
    let all = step.inputs.concat();
    step.outputs[0] =
        if step.flag("deduplicate") { IndexSet::<Entry>::from_iter(all).into_iter().collect() } else { all };
    Ok(())
}

fn count(step: &mut ScriptStep) -> Outcome {
    step.give_numbers(0, [step.inputs[0].len() as i64]);
    Ok(())
}

fn constant(step: &mut ScriptStep) -> Outcome {
    step.outputs[0] = Vec::from_iter(step.attribute("value").map(Entry::Attribute));
    Ok(())
}

fn knob(step: &mut ScriptStep) -> Outcome {
    let Some(selected) = step.attribute("selected") else { return step.fail("has no selected value") };
    step.outputs[0].push(Entry::Attribute(selected));
    Ok(())
}

fn replicate(step: &mut ScriptStep) -> Outcome {
    let count = step.inputs[0].len();
    step.outputs.iter_mut().zip(&step.inputs[1..]).for_each(|(output, entries)| *output = entries.repeat(count));
    Ok(())
}

fn select(step: &mut ScriptStep) -> Outcome {
    let mut chosen = step.operations(0);
    chosen.retain(|operation| Some(operation.name(step)) == step.get::<Str>("op_name"));
    step.give(0, chosen);
    Ok(())
}

fn split(step: &mut ScriptStep) -> Outcome {
    let (listed, wanted) = (step.inputs[0].len(), step.outputs.len());
    let overflow = step.get::<I64>("overflow_result").map(|it| it as usize);
    let may_be_short = !step.flag("fail_on_payload_too_small") || listed == 0 && step.flag("pass_through_empty_handle");
    let is_right = listed == wanted || if listed > wanted { overflow.is_some() } else { may_be_short };
    step.require(is_right, format_args!("needs {wanted} entries in its handle, but has {listed}"))?;
    for (position, &entry) in step.inputs[0].iter().enumerate() {
        step.outputs[overflow.filter(|_| position >= wanted).unwrap_or(position)].push(entry);
    }
    Ok(())
}
