//! Checks of sequences, and of the operations that run them.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, SymbolRef};
use marlstone_ir::{Arena, Attribute, Operation, Result, SymbolRefAttribute, SymbolTables, Traits, Type, bail, ensure};
use marlstone_support::{function, verify_types_match};

use crate::*;

pub(crate) fn attribute(operation: Operation, ir: &Arena, name: &str, value: Attribute) -> Result<()> {
    match name {
        WITH_NAMED_SEQUENCE => ensure!(operation.has(ir, Traits::SymbolTable), "has `{name}`, but no symbol table"),
        TARGET_TAG => ensure!(value.is_string(), "needs a string for `{name}`"),
        CONSUMED | READONLY | "transform.silence_tracking_failures" => {
            ensure!(value.is_unit(), "needs a unit attribute for `{name}`");
        }
        _ => bail!("has the unknown attribute `{name}`"),
    }
    Ok(())
}

fn yielded_types<'c>(body: marlstone_ir::Region, ir: &Arena<'c>) -> Vec<Type<'c>> {
    body.operations(ir).next_back().map(|end| end.operand_types(ir).collect()).unwrap_or_default()
}

fn verify_yields(operation: Operation, ir: &Arena) -> Result<()> {
    operation.regions(ir).iter().try_for_each(|&body| {
        verify_types_match("result", operation.result_types(ir), "its body", yielded_types(body, ir).into_iter())
    })
}

/// The body holds only steps, and no handle in it is consumed twice.
fn verify_steps(operation: Operation, ir: &Arena) -> Result<()> {
    let body = operation.regions(ir)[0];
    for step in body.operations(ir).filter(|step| !step.has(ir, Traits::Terminator)) {
        let is_step = matches!(Role::of(step, ir), Some(Role::Transform | Role::Match)) || !step.is_registered(ir);
        ensure!(is_step, "holds {}, which is no transform", step.name(ir));
    }
    for handle in body.arguments(ir).iter().chain(body.operations(ir).flat_map(|step| step.results(ir))) {
        ensure!(handle.uses(ir).filter(|&used| consumes(used, ir)).count() < 2, "has a handle that is consumed twice");
    }
    Ok(())
}

fn verify_root(operation: Operation, ir: &Arena) -> Result<()> {
    for &body in operation.regions(ir) {
        let arguments = body.arguments(ir);
        let has_root = arguments.first().is_some_and(|root| HANDLE.accepts(root.ty(ir)));
        ensure!(has_root, "needs a handle to operations as its first block argument");
        for (argument, operand) in arguments.iter().zip(operation.operand_types(ir)) {
            ensure!(argument.ty(ir) == operand, "passes {operand} for a block argument of type {}", argument.ty(ir));
        }
        let count = operation.operands(ir).len();
        ensure!(count == 0 || count == arguments.len(), "needs an operand for each block argument");
    }
    let is_nested = operation
        .ancestors(ir)
        .any(|it| it != operation && (it.is::<SequenceOperation>(ir) || it.is::<WithPdlPatternsOperation>(ir)));
    ensure!(!is_nested || !operation.operands(ir).is_empty(), "is nested, so it needs operands");
    Ok(())
}

pub(crate) fn sequence(operation: Operation, ir: &Arena) -> Result<()> {
    verify_root(operation, ir)?;
    verify_steps(operation, ir)?;
    verify_yields(operation, ir)
}

pub(crate) fn alternatives(operation: Operation, ir: &Arena) -> Result<()> {
    verify_root(operation, ir)?;
    verify_yields(operation, ir)
}

pub(crate) fn foreach(operation: Operation, ir: &Arena) -> Result<()> {
    let arguments = marlstone_support::types_of(operation.regions(ir)[0].arguments(ir), ir);
    verify_types_match("block argument", arguments, "its list of operands", operation.operand_types(ir))?;
    verify_yields(operation, ir)
}

pub(crate) fn named_sequence(operation: Operation, ir: &Arena) -> Result<()> {
    function::verify(operation, ir)?;
    let table = operation.parent_operation(ir).and_then(|parent| parent.nearest_symbol_table(ir));
    let is_allowed = table.is_none_or(|table| table.attribute(ir, WITH_NAMED_SEQUENCE).is_some());
    ensure!(is_allowed, "needs `{WITH_NAMED_SEQUENCE}` on the module around it");
    ensure!(operation.ancestors(ir).all(|it| Role::of(it, ir).is_none() || it == operation), "stands in a transform");
    let body = operation.regions(ir)[0];
    verify_marks(operation, ir, body.is_empty(ir))?;
    if body.is_empty(ir) {
        return Ok(());
    }
    let is_ended = body.operations(ir).next_back().is_some_and(|end| end.is::<YieldOperation>(ir));
    ensure!(is_ended, "must end in transform.yield");
    let results = (function::CALLABLE.result_types)(operation, ir);
    verify_types_match("yielded value", yielded_types(body, ir).into_iter(), "its type", results.into_iter())
}

/// Whether an argument is consumed must be said of a sequence that is called, or that has no body.
fn verify_marks(sequence: Operation, ir: &Arena, are_required: bool) -> Result<()> {
    for position in 0..(function::CALLABLE.argument_types)(sequence, ir).len() {
        let [consumed, readonly] = [CONSUMED, READONLY].map(|mark| is_marked(sequence, ir, position, mark));
        ensure!(!(consumed && readonly), "marks argument {position} as both consumed and read-only");
        ensure!(consumed || readonly || !are_required, "needs `{CONSUMED}` or `{READONLY}` on argument {position}");
        let is_used_up = sequence.regions(ir)[0].arguments(ir).get(position).is_some_and(|&it| is_consumed(it, ir));
        ensure!(!(readonly && is_used_up), "consumes argument {position}, which is marked as read-only");
    }
    Ok(())
}

struct Callee<'c> {
    sequence: Operation,
    arguments: Vec<Type<'c>>,
    results: Vec<Type<'c>>,
}

fn callee<'c>(
    user: Operation,
    ir: &Arena<'c>,
    symbols: &mut SymbolTables,
    name: SymbolRefAttribute,
) -> Result<Callee<'c>> {
    let Some(sequence) = symbols.resolve(ir, user, name).filter(|it| it.is::<NamedSequenceOperation>(ir)) else {
        bail!("names {name}, which is no named sequence");
    };
    verify_marks(sequence, ir, true)?;
    let arguments = (function::CALLABLE.argument_types)(sequence, ir);
    Ok(Callee { sequence, arguments, results: (function::CALLABLE.result_types)(sequence, ir) })
}

/// Both list operations, values or attributes at each position.
fn verify_alike<'c>(what: &str, given: impl IntoIterator<Item = Type<'c>>, wanted: &[Type<'c>]) -> Result<()> {
    let sort = |ty: Type| (HANDLE.accepts(ty), PARAMETER.accepts(ty));
    ensure!(given.into_iter().map(sort).eq(wanted.iter().map(|&ty| sort(ty))), "has {what} that do not fit");
    Ok(())
}

pub(crate) fn include_symbols(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(name) = operation.attribute(ir, "target").and_then(SymbolRef::decode) else { return Ok(()) };
    let callee = callee(operation, ir, symbols, name)?;
    verify_types_match("operand", operation.operand_types(ir), "its callee", callee.arguments.into_iter())?;
    verify_alike("results", operation.result_types(ir), &callee.results)
}

fn verify_matcher(matcher: &Callee, user: Operation, ir: &Arena) -> Result<()> {
    let operands: Vec<Type> = user.operand_types(ir).collect();
    let sort = |ty: &Type| (HANDLE.accepts(*ty), PARAMETER.accepts(*ty));
    ensure!(
        operands.iter().map(sort).eq(matcher.arguments.iter().map(sort)),
        "has operands that its matcher does not take"
    );
    let consumes = (0..operands.len()).any(|position| is_marked(matcher.sequence, ir, position, CONSUMED));
    ensure!(!consumes, "has a matcher that consumes an argument");
    Ok(())
}

pub(crate) fn collect_matching_symbols(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(name) = operation.attribute(ir, "matcher").and_then(SymbolRef::decode) else { return Ok(()) };
    let matcher = callee(operation, ir, symbols, name)?;
    verify_matcher(&matcher, operation, ir)?;
    verify_alike("results", operation.result_types(ir), &matcher.results)
}

fn symbol_list<'c>(operation: Operation, ir: &Arena<'c>, name: &str) -> Vec<SymbolRefAttribute<'c>> {
    operation.attribute(ir, name).and_then(ArrayOf::<SymbolRef>::decode).unwrap_or_default()
}

pub(crate) fn foreach_match(operation: Operation, ir: &Arena) -> Result<()> {
    let count = symbol_list(operation, ir, "matchers").len();
    ensure!(
        count > 0 && count == symbol_list(operation, ir, "actions").len(),
        "needs pairs of a matcher and an action"
    );
    Ok(())
}

pub(crate) fn foreach_match_symbols(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    for (matcher, action) in
        symbol_list(operation, ir, "matchers").into_iter().zip(symbol_list(operation, ir, "actions"))
    {
        let matcher = callee(operation, ir, symbols, matcher)?;
        let action = callee(operation, ir, symbols, action)?;
        verify_matcher(&matcher, operation, ir)?;
        verify_alike("a matcher's results and an action's arguments", matcher.results, &action.arguments)?;
        verify_alike("results", operation.result_types(ir).skip(1), &action.results)?;
    }
    Ok(())
}

fn verify_roles(operation: Operation, ir: &Arena, region: usize, role: Role) -> Result<()> {
    for child in operation.regions(ir).get(region).into_iter().flat_map(|region| region.operations(ir)) {
        ensure!(Role::of(child, ir) == Some(role) || !child.is_registered(ir), "cannot hold {} there", child.name(ir));
    }
    Ok(())
}

pub(crate) fn apply_patterns(operation: Operation, ir: &Arena) -> Result<()> {
    verify_roles(operation, ir, 0, Role::Patterns)
}

pub(crate) fn apply_conversion_patterns(operation: Operation, ir: &Arena) -> Result<()> {
    ensure!(operation.regions(ir).len() <= 2, "has more than one type converter");
    verify_roles(operation, ir, 0, Role::Conversion)?;
    verify_roles(operation, ir, 1, Role::TypeConverter)
}

pub(crate) fn cast_and_call(operation: Operation, ir: &Arena) -> Result<()> {
    let has_name = operation.attribute(ir, "function_name").is_some();
    ensure!(
        has_name == operation.values_of(ir, "function").is_empty(),
        "needs either a function's name or a handle to it"
    );
    verify_roles(operation, ir, 0, Role::TypeConverter)
}

pub(crate) fn match_structured(operation: Operation, ir: &Arena) -> Result<()> {
    let body = operation.regions(ir)[0];
    ensure!(matches!(body.arguments(ir), [it] if HANDLE.accepts(it.ty(ir))), "needs one handle as its block argument");
    for step in body.operations(ir).filter(|step| !step.has(ir, Traits::Terminator)) {
        ensure!(Role::of(step, ir) == Some(Role::Match), "holds {}, which is no matcher", step.name(ir));
    }
    Ok(())
}

pub(crate) fn replace(operation: Operation, ir: &Arena) -> Result<()> {
    let held: Vec<Operation> = operation.regions(ir)[0].operations(ir).collect();
    let [replacement] = held[..] else { bail!("needs exactly one operation in its region") };
    ensure!(replacement.operands(ir).is_empty(), "needs a replacement without operands");
    let is_isolated = replacement.regions(ir).is_empty() || replacement.has(ir, Traits::IsolatedFromAbove);
    ensure!(is_isolated, "needs a replacement that is isolated from above");
    Ok(())
}
