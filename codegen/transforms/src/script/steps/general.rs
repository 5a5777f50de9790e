//! The steps that know no dialect: reports, annotations and the general passes.

use std::io::Write;

use marlstone_ir::kinds::{Dictionary, Str};
use marlstone_ir::pass::PassOptions;
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, Diagnostic, DictionaryAttribute, InsertionPoint, Mapping, Operation, Severity,
    SourcePosition, StringAttribute, Traits,
};
use marlstone_parser::{PrintOptions, print_with};
use marlstone_transform::ParamOperandAttribute;

use super::{Entry, Failure, Outcome, ScriptStep, Table};

pub(super) const STEPS: Table = &[
    ("annotate", annotate),
    ("apply_cse", |step| rewrite_each(step, |target, ir| marlstone_passes::CSE.run(target, ir))),
    ("apply_dce", |step| rewrite_each(step, erase_dead_operations)),
    ("apply_licm", |step| rewrite_each(step, hoist_invariants)),
    ("apply_registered_pass", apply_registered_pass),
    ("debug.emit_param_as_remark", emit_parameter),
    ("debug.emit_remark_at", emit_remark),
    ("print", print),
    ("structured.replace", replace),
    ("verify", verify),
];

/// Rewrites the inside of each target, whose handle stays valid.
pub(super) fn rewrite_each(
    step: &mut ScriptStep,
    rewrite: impl Fn(Operation, &mut Arena) -> marlstone_ir::Result<()>,
) -> Outcome {
    step.each(|step, target| {
        step.check_outside(target)?;
        step.state.tracking(|ir| rewrite(target, ir))?;
        Ok([])
    })
}

fn erase_dead_operations(root: Operation, ir: &mut Arena) -> marlstone_ir::Result<()> {
    // Users come after what they use, so one backward sweep erases whole chains.
    for operation in root.walk_post_order(ir).collect::<Vec<_>>().into_iter().rev() {
        if operation != root && operation.is_alive(ir) && operation.is_dead(ir) {
            operation.erase(ir);
        }
    }
    Ok(())
}

fn hoist_invariants(target: Operation, ir: &mut Arena) -> marlstone_ir::Result<()> {
    crate::build::check(
        target.interface::<marlstone_ir::interfaces::LoopLike>(ir).is_some(),
        target,
        ir,
        "is no loop",
    )?;
    marlstone_passes::hoist_loop_invariants(target, ir);
    Ok(())
}

fn annotate(step: &mut ScriptStep) -> Outcome {
    let (targets, name) = (step.operations(0), step.get::<Str>("name").unwrap_or_default());
    let values = step.inputs.get(1).cloned().unwrap_or_else(|| vec![Entry::Attribute(Attribute::unit(step.context()))]);
    step.require(values.len() == 1 || values.len() == targets.len(), "needs one value, or one for each operation")?;
    for (target, value) in targets.into_iter().zip(values.iter().filter_map(|entry| entry.attribute()).cycle()) {
        target.set_attribute(step, name, value);
    }
    Ok(())
}

/// An option's value as it would stand on the command line.
fn option_text(step: &ScriptStep, value: Attribute) -> String {
    let joined =
        |values: Vec<Attribute>| values.into_iter().map(|it| option_text(step, it)).collect::<Vec<_>>().join(",");
    if let Some(operand) = value.cast::<ParamOperandAttribute>() {
        let entries = step.inputs[1..].get(operand.index().to_u64() as usize).into_iter().flatten();
        joined(
            entries
                .filter_map(|entry| entry.attribute())
                .filter(|it| it.cast::<ParamOperandAttribute>().is_none())
                .collect(),
        )
    } else if let Some(entries) = value.cast::<ArrayAttribute>() {
        joined(entries.iter().collect())
    } else if let Some(text) = value.cast::<StringAttribute>() {
        text.as_str().to_owned()
    } else {
        value.to_string().split(" : ").next().unwrap_or_default().to_owned()
    }
}

fn apply_registered_pass(step: &mut ScriptStep) -> Outcome {
    let definite = |error: Diagnostic| Failure::Definite(step.script.blame(step, error));
    let mut pass =
        PassOptions::new(step.context().pass(step.get::<Str>("pass_name").unwrap_or_default()).map_err(definite)?);
    for (name, value) in step.get::<Dictionary>("options").into_iter().flat_map(DictionaryAttribute::iter) {
        pass = pass.with(name.as_str(), &option_text(step, value)).map_err(definite)?;
    }
    step.each(|step, target| {
        step.check_outside(target)?;
        pass.run(target, step).map_err(Failure::Silenceable)?;
        Ok([target])
    })
}

fn position_of(step: &ScriptStep, entry: Entry) -> Option<SourcePosition> {
    let holder = |value: marlstone_ir::Value| {
        value.defining_operation(step).or_else(|| value.parent_block(step)?.parent_operation(step))
    };
    entry.operation().or_else(|| holder(entry.value()?))?.position(step)
}

fn emit_remark(step: &mut ScriptStep) -> Outcome {
    let message = step.get::<Str>("message").unwrap_or_default();
    for &entry in &step.inputs[0] {
        step.report(Diagnostic::new(Severity::Remark, message).at(position_of(step, entry)));
    }
    Ok(())
}

fn emit_parameter(step: &mut ScriptStep) -> Outcome {
    let values: Vec<String> =
        step.inputs[0].iter().filter_map(|entry| entry.attribute()).map(|it| it.to_string()).collect();
    let message = step.get::<Str>("message").map(|it| format!("{it} ")).unwrap_or_default() + &values.join(", ");
    for anchor in step.inputs.get(1).cloned().unwrap_or_else(|| vec![Entry::Operation(step.script)]) {
        step.report(Diagnostic::new(Severity::Remark, &message).at(position_of(step, anchor)));
    }
    Ok(())
}

fn print(step: &mut ScriptStep) -> Outcome {
    let name = step.get::<Str>("name").map(|it| format!("{it} ")).unwrap_or_default();
    let (scope, targets) = match step.inputs.is_empty() {
        true => ("top-level ", Vec::from_iter(step.script.ancestors(step).last())),
        false => ("", step.operations(0)),
    };
    let options =
        PrintOptions::new().local_scope(step.flag("use_local_scope")).assume_verified(step.flag("assume_verified"));
    let mut text = format!("[[[ IR printer: {name}{scope}]]]\n");
    for target in targets {
        let skips_regions = step.flag("skip_regions");
        // The aliases and resources around a whole file would come from the regions.
        let is_whole_file = target.parent_operation(step).is_none();
        let options = if skips_regions && is_whole_file { options.local_scope(true) } else { options };
        let printed = print_with(target, step, options).to_string();
        text += if skips_regions { without_regions(&printed) } else { printed }.trim_end();
        text.push('\n');
    }
    std::io::stdout().write_all(text.as_bytes()).or_else(|error| step.fail(format_args!("cannot print: {error}")))
}

/// Puts `{...}` for each region in an operation's text. A region opens at the end of a line, and closes on the next line
/// that has the same indentation and starts with a brace.
fn without_regions(printed: &str) -> String {
    let mut text = String::new();
    let mut open: Option<&str> = None;
    for line in printed.lines() {
        let content = line.trim_start();
        let indentation = &line[..line.len() - content.len()];
        match open {
            None => text += line,
            Some(outer) if outer == indentation && content.starts_with('}') => text += content,
            Some(_) => continue,
        }
        open = line.ends_with('{').then_some(indentation);
        text += if open.is_some() { "..." } else { "\n" };
    }
    text
}

fn replace(step: &mut ScriptStep) -> Outcome {
    let Some(model) = step.script.regions(step)[0].operations(step).next() else {
        return step.fail("holds no operation");
    };
    step.each(|step, target| {
        step.check_outside(target)?;
        // A match over the whole module also finds the replacement itself.
        if step.script.contains(step, target) {
            return Ok([]);
        }
        let is_closed = target.operands(step).is_empty()
            && (target.regions(step).is_empty() || target.has(step, Traits::IsolatedFromAbove));
        if !is_closed || !target.result_types(step).eq(model.result_types(step)) {
            return step.fail("needs a target that uses no value and has the replacement's result types");
        }
        let copy = model.clone_with(step, &mut Mapping::new());
        copy.move_to(step, InsertionPoint::Before(target));
        let results = copy.results(step).to_vec();
        target.replace_with(step, &results);
        step.give(0, [copy]);
        Ok([])
    })
}

fn verify(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| target.verify(step).map(|()| []).map_err(Failure::Definite))
}
