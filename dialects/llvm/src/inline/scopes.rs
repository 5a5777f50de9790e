//! What is promised of a callee's accesses holds for one call at a time. So each copy gets alias scopes of its own: for
//! those that the callee had, and for its `noalias` arguments. It also takes on the scopes and access groups of the call.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{ArrayAttribute, DistinctAttribute, StringAttribute, interfaces::Branch, rewrite::prelude::*};

use crate::*;

const IN_SCOPES: &str = "alias_scopes";
const OUTSIDE_SCOPES: &str = "noalias_scopes";

fn exclusive_positions(callee: LLVMFuncOperation, ir: &Arena) -> Vec<usize> {
    let attributes = callee.arg_attrs(ir).into_iter().flatten().enumerate();
    attributes
        .filter(|(_, it)| it.contains("llvm.noalias") && !it.contains("llvm.byval"))
        .map(|(position, _)| position)
        .collect()
}

/// Gives each pointer argument a name of its own, so that [`adapt`] can tell them apart although the caller's may be one.
pub(super) fn mark_arguments(call: Operation, callee: LLVMFuncOperation, arguments: &mut [Value], ir: &mut Arena) {
    if !exclusive_positions(callee, ir).is_empty() {
        for argument in arguments {
            let ty = argument.ty(ir);
            *argument = Editor::before(ir, call).compute::<SSACopyOperation>(&[*argument], ty);
        }
    }
}

pub(super) fn adapt(call: Operation, callee: LLVMFuncOperation, body: Region, arguments: &[Value], ir: &mut Arena) {
    let operations: Vec<Operation> = body.walk(ir).collect();
    renew_scopes(&operations, ir);
    let exclusive = exclusive_positions(callee, ir);
    if !exclusive.is_empty() {
        let domain = AliasScopeDomainAttribute::new(ir.context(), new_identity(ir), callee.symbol_name(ir));
        let mut scopes = Vec::new();
        for position in exclusive {
            let scope = AliasScopeAttribute::new(ir.context(), new_identity(ir), domain, None);
            NoAliasScopeDeclOperation::builder(call.location(ir)).scope(scope).build(&mut Rewriter::before(ir, call));
            scopes.push((arguments[position], *scope));
        }
        for &access in &operations {
            assign_scopes(access, &scopes, arguments, ir);
        }
        for mark in arguments {
            let mark = mark.defining_operation(ir).expect("each argument is marked");
            mark.replace_with(ir, &[mark.operands(ir)[0]]);
        }
    }
    for field in [IN_SCOPES, OUTSIDE_SCOPES, "access_groups"] {
        let inherited = listed(call, field, ir);
        operations.iter().for_each(|&access| append(access, field, &inherited, ir));
    }
}

fn new_identity<'c>(ir: &Arena<'c>) -> Attribute<'c> {
    *DistinctAttribute::new(Attribute::unit(ir.context()))
}

fn listed<'c>(operation: Operation, field: &str, ir: &Arena<'c>) -> Vec<Attribute<'c>> {
    operation.attribute(ir, field).and_then(|it| it.cast::<ArrayAttribute>()).into_iter().flatten().collect()
}

fn append<'c>(operation: Operation, field: &str, added: &[Attribute<'c>], ir: &mut Arena<'c>) {
    if !added.is_empty() && operation.definition(ir).attributes.iter().any(|declared| declared.name == field) {
        let all = listed(operation, field, ir).into_iter().chain(added.iter().copied());
        operation.set_attribute(ir, field, ArrayAttribute::new(ir.context(), all));
    }
}

fn renew_scopes<'c>(operations: &[Operation], ir: &mut Arena<'c>) {
    let context = ir.context();
    let mut identities: HashMap<Attribute<'c>, Attribute<'c>> = HashMap::new();
    let mut renew = |scope: Attribute<'c>| {
        let Some(old) = scope.cast::<AliasScopeAttribute>() else { return scope };
        let mut identity_for =
            |old| *identities.entry(old).or_insert_with(|| *DistinctAttribute::new(Attribute::unit(context)));
        let description: Option<StringAttribute> = old.domain().description();
        let domain = AliasScopeDomainAttribute::new(context, identity_for(*old.domain()), description);
        *AliasScopeAttribute::new(context, identity_for(scope), domain, old.description())
    };
    for &operation in operations {
        for field in [IN_SCOPES, OUTSIDE_SCOPES] {
            let scopes = listed(operation, field, ir);
            if !scopes.is_empty() {
                operation.set_attribute(ir, field, ArrayAttribute::new(context, scopes.into_iter().map(&mut renew)));
            }
        }
        if let Some(declaration) = operation.cast::<NoAliasScopeDeclOperation>(ir) {
            operation.set_attribute(ir, "scope", renew(*declaration.scope(ir)));
        }
    }
}

/// An access lies outside the scope of each argument that it is not based on. It lies inside the others', if it is based on
/// nothing else.
fn assign_scopes<'c>(access: Operation, scopes: &[(Value, Attribute<'c>)], arguments: &[Value], ir: &mut Arena<'c>) {
    let pointers = match LlvmDialectOperation::of(access, ir) {
        Some(LlvmDialectOperation::Store(store)) => vec![store.addr(ir)],
        Some(LlvmDialectOperation::AtomicRMW(_) | LlvmDialectOperation::AtomicCmpXchg(_)) => {
            vec![access.operands(ir)[0]]
        }
        _ => access.operands(ir).iter().copied().filter(|it| it.ty(ir).is::<PointerType>()).collect(),
    };
    let is_access = access.definition(ir).attributes.iter().any(|declared| declared.name == IN_SCOPES);
    let Some(origins) = is_access.then(|| origins_of(pointers, ir)).flatten() else { return };
    let is_exclusive = |origin: &Value| scopes.iter().any(|(argument, _)| argument == origin);
    let is_other_object = |origin: &Value| {
        arguments.contains(origin)
            || origin.constant(ir).is_some()
            || origin.defined_by::<AllocaOperation>(ir).is_some()
    };
    // A pointer that was loaded or returned may be based on anything.
    if !origins.iter().all(is_other_object) {
        return;
    }
    let (inside, outside): (Vec<_>, Vec<_>) = scopes.iter().partition(|(argument, _)| origins.contains(argument));
    let scopes_of =
        |pairs: Vec<&(Value, Attribute<'c>)>| pairs.into_iter().map(|&(_, scope)| scope).collect::<Vec<_>>();
    append(access, OUTSIDE_SCOPES, &scopes_of(outside), ir);
    if origins.iter().all(is_exclusive) && !access.is::<CallOperation>(ir) {
        append(access, IN_SCOPES, &scopes_of(inside), ir);
    }
}

/// The values that some pointers are computed from, through choices and branches.
fn origins_of(mut pending: Vec<Value>, ir: &Arena) -> Option<HashSet<Value>> {
    use LlvmDialectOperation::*;
    let mut seen = HashSet::new();
    let mut origins = HashSet::new();
    while let Some(pointer) = pending.pop() {
        if !seen.insert(pointer) {
            continue;
        }
        let Some(definition) = pointer.defining_operation(ir) else {
            let block = pointer.parent_block(ir).filter(|block| !block.is_entry(ir))?;
            for edge in block.uses(ir) {
                edge.operation.interface::<Branch>(ir)?;
                pending.push(*edge.operation.successor_operands(ir, edge.index)?.get(pointer.index(ir))?);
            }
            continue;
        };
        match LlvmDialectOperation::of(definition, ir) {
            Some(GEP(_) | AddrSpaceCast(_)) => pending.push(definition.operands(ir)[0]),
            Some(Select(_)) => pending.extend(&definition.operands(ir)[1..]),
            _ => _ = origins.insert(pointer),
        }
    }
    Some(origins)
}
