//! The steps that run other steps.

use marlstone_ir::kinds::{ArrayOf, SymbolRef};
use marlstone_ir::{InsertionPoint, Mapping, Operation, SymbolTables, Traits};
use marlstone_transform::{FailureMode, Role, named_by};

use super::{Entry, Failure, Outcome, ScriptStep, Table};
use crate::build::body;
use crate::script::interpreter::Lists;

pub(super) const STEPS: Table = &[
    ("alternatives", alternatives),
    ("collect_matching", collect_matching),
    ("foreach", foreach),
    ("foreach_match", foreach_match),
    ("include", include),
    ("sequence", sequence),
    ("tune.alternatives", chosen_alternative),
];

pub(super) fn suppresses(step: &ScriptStep) -> bool {
    step.get::<FailureMode>("failure_propagation_mode") == Some(FailureMode::Suppress)
}

fn append<'c>(outputs: &mut [Vec<Entry<'c>>], yielded: Lists<'c>) {
    outputs.iter_mut().zip(yielded).for_each(|(output, entries)| output.extend(entries));
}

fn sequence(step: &mut ScriptStep) -> Outcome {
    let (block, suppresses) = (body(step.script, step), suppresses(step));
    let yielded = step.state.run_block(block, step.inputs.clone(), suppresses)?;
    append(&mut step.outputs, yielded);
    Ok(())
}

fn include(step: &mut ScriptStep) -> Outcome {
    let Some(callee) = named_by(step.script, step, "target") else { return step.fail("names no sequence") };
    let suppresses = suppresses(step);
    let yielded = step.state.call(callee, step.inputs.clone(), suppresses)?;
    append(&mut step.outputs, yielded);
    Ok(())
}

fn foreach(step: &mut ScriptStep) -> Outcome {
    let count = step.inputs.iter().map(Vec::len).min().unwrap_or(0);
    let are_equal = step.inputs.iter().all(|entries| entries.len() == count);
    step.require(are_equal || step.flag("with_zip_shortest"), "needs handles of one length")?;
    let block = body(step.script, step);
    for position in 0..count {
        let arguments = step.inputs.iter().map(|entries| vec![entries[position]]).collect();
        let yielded = step.state.run_block(block, arguments, false)?;
        append(&mut step.outputs, yielded);
    }
    Ok(())
}

/// Each region works on copies of the scope, which take the place of the originals if it succeeds.
fn alternatives(step: &mut ScriptStep) -> Outcome {
    if step.inputs.is_empty() {
        return step.fail("needs a scope, since it cannot copy the module that holds it");
    }
    let originals = step.operations(0);
    for &original in &originals {
        step.check_outside(original)?;
        if !original.has(step, Traits::IsolatedFromAbove) {
            return step.fail("needs a scope that is isolated from above");
        }
    }
    for region in step.script.regions(step).to_vec() {
        let Some(block) = region.entry_block(step) else { continue };
        let copies: Vec<Operation> = originals.iter().map(|it| it.clone_with(step, &mut Mapping::new())).collect();
        let outcome = step.state.run_block(block, vec![copies.iter().map(|&it| Entry::Operation(it)).collect()], false);
        if outcome.is_ok() && copies.iter().all(|copy| copy.is_alive(step)) {
            for (&original, &copy) in originals.iter().zip(&copies) {
                copy.move_to(step, InsertionPoint::Before(original));
                let results = copy.results(step).to_vec();
                original.replace_with(step, &results);
            }
            append(&mut step.outputs, outcome?);
            return Ok(());
        }
        let alive: Vec<Operation> = copies.into_iter().filter(|copy| copy.is_alive(step)).collect();
        Operation::erase_all(step, &alive);
        if let Err(failure @ Failure::Definite(_)) = outcome {
            return Err(failure);
        }
    }
    step.decline("has no alternative that succeeds")
}

fn chosen_alternative(step: &mut ScriptStep) -> Outcome {
    let fixed = step.attribute("selected_region_attr").map(Entry::Attribute);
    let chosen =
        fixed.or_else(|| step.inputs.first().filter(|it| it.len() == 1).map(|it| it[0])).and_then(Entry::number);
    let region = chosen.and_then(|it| step.script.regions(step).get(usize::try_from(it).ok()?).copied());
    let Some(block) = region.and_then(|region| region.entry_block(step)) else {
        return step.fail("has no chosen region");
    };
    let yielded = step.state.run_block(block, Vec::new(), false)?;
    append(&mut step.outputs, yielded);
    Ok(())
}

/// What a matcher yields for an operation, unless it declines.
fn try_matcher<'c>(
    step: &mut ScriptStep<'_, '_, 'c>,
    matcher: Operation,
    candidate: Operation,
) -> Outcome<Option<Lists<'c>>> {
    let mut steps = matcher.regions(step)[0].operations(step).filter(|it| !it.has(step, Traits::Terminator));
    if let Some(other) = steps.find(|&it| Role::of(it, step) != Some(Role::Match)) {
        return Err(Failure::Definite(other.error(step, "may change the payload, so it cannot stand in a matcher")));
    }
    drop(steps);
    let arguments = [&[vec![Entry::Operation(candidate)]], &step.inputs[1..]].concat();
    match step.state.call(matcher, arguments, false) {
        Ok(yielded) => Ok(Some(yielded)),
        Err(Failure::Silenceable(_)) => Ok(None),
        Err(failure) => Err(failure),
    }
}

fn collect_matching(step: &mut ScriptStep) -> Outcome {
    let Some(matcher) = named_by(step.script, step, "matcher") else { return step.fail("names no sequence") };
    let candidates: Vec<Operation> = step.operations(0).iter().flat_map(|root| root.walk_post_order(step)).collect();
    for candidate in candidates {
        let Some(yielded) = try_matcher(step, matcher, candidate)? else { continue };
        step.require(
            yielded.iter().all(|entries| entries.len() == 1),
            "needs a matcher that yields one entry for each result",
        )?;
        append(&mut step.outputs, yielded);
    }
    Ok(())
}

fn foreach_match(step: &mut ScriptStep) -> Outcome {
    let mut symbols = SymbolTables::new();
    let [matchers, actions] = ["matchers", "actions"].map(|list| {
        let names = step.get::<ArrayOf<SymbolRef>>(list).unwrap_or_default();
        names.into_iter().filter_map(|name| symbols.resolve(step, step.script, name)).collect::<Vec<_>>()
    });
    let (roots, includes_roots) = (step.operations(0), step.flag("restrict_root"));
    let candidates: Vec<Operation> = roots
        .iter()
        .flat_map(|&root| root.walk_post_order(step).filter(move |&it| includes_roots || it != root))
        .collect();
    let mut outcome = Ok(());
    for candidate in candidates {
        for (&matcher, &action) in matchers.iter().zip(&actions) {
            if !candidate.is_alive(step) {
                break;
            }
            let Some(arguments) = try_matcher(step, matcher, candidate)? else { continue };
            match step.state.call(action, arguments, false) {
                Ok(yielded) if step.flag("flatten_results") || yielded.iter().all(|entries| entries.len() == 1) => {
                    append(&mut step.outputs[1..], yielded);
                }
                Ok(_) => return step.fail("needs `flatten_results` for an action that does not yield one entry each"),
                Err(failure @ Failure::Silenceable(_)) => outcome = outcome.and(Err(failure)),
                Err(failure) => return Err(failure),
            }
            break;
        }
    }
    step.give(0, roots);
    outcome
}
