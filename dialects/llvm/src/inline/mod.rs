//! What inlining an `llvm.call` takes besides a copy of the callee's body.

mod scopes;
mod stack;

use marlstone_ir::{
    ArrayAttribute, DialectAttribute, DictionaryAttribute, LocationKind, OperationView, StringAttribute,
    interfaces::{Inlinable, InlinableIf, InliningSteps},
    rewrite::prelude::*,
};

use crate::*;

pub(crate) static INLINING: &[Attachment] = &[
    Attachment(LLVMFuncOperation::definition(), &BY_BRANCHES),
    Attachment(CallOperation::definition(), &InliningSteps { allows, pass_arguments, adapt_body }),
    Attachment(VaStartOperation::definition(), &BOUND_TO_ITS_FUNCTION),
    Attachment(BlockTagOperation::definition(), &BOUND_TO_ITS_FUNCTION),
];

const BY_BRANCHES: Inlinable = Inlinable {
    branch: |ir, block, values, location| {
        _ = BrOperation::builder(location).dest_operands(values).dest(block).build(ir)
    },
};

const BOUND_TO_ITS_FUNCTION: InlinableIf = InlinableIf(|_, _, _| false);

/// A function with one of these among its `passthrough` attributes needs a frame, or a mode, of its own.
const FORBIDDING: [&str; 4] = ["noduplicate", "presplitcoroutine", "returns_twice", "strictfp"];

fn allows(_: Operation, callee: Operation, ir: &Arena) -> bool {
    let Some(callee) = callee.cast::<LLVMFuncOperation>(ir) else { return false };
    let passed_through = callee.attribute(ir, "passthrough").and_then(|it| it.cast::<ArrayAttribute>());
    let forbids =
        |attribute: Attribute| attribute.cast::<StringAttribute>().is_some_and(|it| FORBIDDING.contains(&it.as_str()));
    let can_be_passed = |attributes: DictionaryAttribute| {
        let copied = stack::copied_type(attributes);
        !attributes.contains("llvm.inalloca") && copied.is_none_or(|ty| DataLayout::at(callee, ir).size(ty).is_ok())
    };
    // The linker may put another body in the place of these.
    let is_replaceable = matches!(callee.linkage(ir), Linkage::Weak | Linkage::Linkonce | Linkage::ExternWeak);
    !is_replaceable
        && !callee.function_type(ir).is_variadic()
        && callee.personality(ir).is_none()
        && !passed_through.into_iter().flatten().any(forbids)
        && callee.arg_attrs(ir).into_iter().flatten().all(can_be_passed)
}

fn pass_arguments(call: Operation, callee: Operation, ir: &mut Arena) -> Vec<Value> {
    let callee = LLVMFuncOperation::wrap(callee);
    let mut arguments = CallOperation::wrap(call).callee_operands(ir).to_vec();
    for (argument, attributes) in arguments.iter_mut().zip(callee.arg_attrs(ir).into_iter().flatten()) {
        *argument = stack::pass_by_value(call, callee, *argument, attributes, ir);
    }
    scopes::mark_arguments(call, callee, &mut arguments, ir);
    arguments
}

fn adapt_body(call: Operation, callee: Operation, body: Region, arguments: &[Value], ir: &mut Arena) {
    stack::move_allocas(call, body, ir);
    scopes::adapt(call, LLVMFuncOperation::wrap(callee), body, arguments, ir);
    relocate_loops(call, body, ir);
}

/// With debug information, the places in a loop's annotation must lie in the function that has the loop.
fn relocate_loops(call: Operation, body: Region, ir: &mut Arena) -> Option<()> {
    let context = ir.context();
    let LocationKind::Fused { metadata, .. } = call.enclosing::<LLVMFuncOperation>(ir)?.location(ir).kind() else {
        return None;
    };
    let subprogram = metadata.filter(|metadata| metadata.is::<DISubprogramAttribute>())?;
    let site = call.location(ir);
    for branch in body.operations(ir).collect::<Vec<_>>() {
        let Some(old) = branch.attribute(ir, "loop_annotation").and_then(|it| it.cast::<DialectAttribute>()) else {
            continue;
        };
        let relocate = |parameter| match Location::from_attribute(parameter) {
            Some(place) => {
                Location::fused(context, [Location::call_site(place, site)], Some(subprogram)).to_attribute()
            }
            None => parameter,
        };
        let parameters = (0..old.definition().parameters.len()).map(|index| old.parameter(index).map(relocate));
        let new = DialectAttribute::new(context, old.definition(), &parameters.collect::<Vec<_>>());
        branch.set_attribute(ir, "loop_annotation", new);
    }
    Some(())
}
