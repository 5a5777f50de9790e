//! What the declarations cannot say.

use marlstone_ir::{Arena, ArrayAttribute, Operation, OperationState, Region, Result, Type, Value, bail, ensure};
use marlstone_support::{types_of, verify_types_match};

use crate::*;

fn yielded<'a>(region: Region, ir: &'a Arena) -> &'a [Value] {
    region.operations(ir).next_back().map_or(&[], |last| last.operands(ir))
}

pub(crate) fn check(owner: Operation, ir: &Arena) -> Result<()> {
    for &region in owner.regions(ir) {
        verify_types_match("yielded value", types_of(yielded(region, ir), ir), "its type", owner.result_types(ir))?;
    }
    Ok(())
}

pub(crate) fn solver(solver: Operation, ir: &Arena) -> Result<()> {
    let arguments = types_of(solver.regions(ir)[0].arguments(ir), ir);
    verify_types_match("block argument", arguments, "its type", solver.operand_types(ir))?;
    check(solver, ir)
}

pub(crate) fn application(application: ApplyFuncOperation, ir: &Arena) -> Result<()> {
    let Some(function) = application.func(ir).ty(ir).cast::<FuncType>() else { return Ok(()) };
    verify_types_match(
        "argument",
        types_of(application.args(ir), ir),
        "the function",
        function.domain_types().into_iter(),
    )
}

pub(crate) fn comparison(comparison: Operation, ir: &Arena) -> Result<()> {
    ensure!(comparison.operands(ir).len() >= 2, "needs at least two operands");
    Ok(())
}

pub(crate) fn quantifier(quantifier: Operation, ir: &Arena) -> Result<()> {
    let Some((&body, patterns)) = quantifier.regions(ir).split_first() else { return Ok(()) };
    ensure!(
        patterns.is_empty() || quantifier.attribute(ir, "noPattern").is_none(),
        "has patterns despite `no_pattern`"
    );
    let variables = body.arguments(ir);
    if let Some(names) = quantifier.attribute(ir, "boundVarNames").and_then(|names| names.cast::<ArrayAttribute>()) {
        ensure!(names.len() == variables.len(), "has {} names for {} variables", names.len(), variables.len());
    }
    verify_sorts(types_of(variables, ir), VALUE_SORT)?;
    ensure!(matches!(yielded(body, ir), [formula] if BOOLEAN.accepts(formula.ty(ir))), "must yield one !smt.bool");
    for &pattern in patterns {
        verify_types_match(
            "pattern argument",
            types_of(pattern.arguments(ir), ir),
            "its body",
            types_of(variables, ir),
        )?;
        ensure!(!yielded(pattern, ir).is_empty(), "needs each pattern to yield a value");
        let mut regions = vec![pattern];
        while let Some(region) = regions.pop() {
            for nested in region.operations(ir) {
                let name = nested.name(ir);
                let is_term = name.starts_with("smt.") && !matches!(name, "smt.forall" | "smt.exists");
                ensure!(is_term, "cannot have {name} in a pattern");
                regions.extend(nested.regions(ir));
            }
        }
    }
    Ok(())
}

pub(crate) fn concatenated_type<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let &[high, low] = state.operands() else { bail!("needs two operands") };
    let Some(total) = width(high.ty(ir))?.checked_add(width(low.ty(ir))?) else { bail!("would be too wide") };
    Ok(vec![*BitVectorType::new(state.context(), total)])
}

pub(crate) fn extract(extract: BvExtractOperation, ir: &Arena) -> Result<()> {
    let spare = width(extract.input(ir).ty(ir))? - width(extract.result(ir).ty(ir))?;
    ensure!((0..=spare).contains(&extract.low_bit(ir)), "takes bits that its input does not have");
    Ok(())
}

pub(crate) fn repeat(repeat: BvRepeatOperation, ir: &Arena) -> Result<()> {
    let each = width(repeat.input(ir).ty(ir))?;
    ensure!(width(repeat.result(ir).ty(ir))? % each == 0, "must give a multiple of {each} bits");
    Ok(())
}
