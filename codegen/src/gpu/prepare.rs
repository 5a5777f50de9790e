//! Rewrites operations on memory as the few that the planner and the shaders know.

use marlstone_func::FuncOperation;
use marlstone_gpu::{MemcpyOperation, MemsetOperation, WaitOperation};
use marlstone_ir::{Arena, InsertionPoint, MemRefType, Operation, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_memref::{CopyOperation, GetGlobalOperation};

use crate::ElementType;

pub(super) fn prepare(root: Operation, ir: &mut Arena) {
    for operation in root.walk_post_order(ir).collect::<Vec<_>>() {
        if let Some(copy) = operation.cast::<CopyOperation>(ir) {
            transfer(operation, copy.source(ir), copy.target(ir), ir);
        } else if let Some(copy) = operation.cast::<MemcpyOperation>(ir) {
            transfer(operation, copy.src(ir), copy.dst(ir), ir);
        } else if let Some(fill) = operation.cast::<MemsetOperation>(ir) {
            transfer(operation, fill.value(ir), fill.dst(ir), ir);
        } else if operation.is::<GetGlobalOperation>(ir) {
            hoist(operation, ir);
        }
    }
}

/// Whole words that the host moves stay a `memref.copy`. All else becomes a `linalg.generic`.
fn transfer(operation: Operation, source: Value, target: Value, ir: &mut Arena) {
    if target.ty(ir).shape().is_none() || source.ty(ir).is_shaped() && source.ty(ir).shape().is_none() {
        return;
    }
    let is_words = |ty: Type| {
        let element = ty.cast::<MemRefType>().filter(|it| it.has_identity_layout()).map(|it| it.element_type());
        element.and_then(ElementType::of).is_some_and(|element| element.size() >= 4)
    };
    let is_kernel =
        |it: Operation| matches!(it.name(ir), "scf.parallel" | "linalg.generic" | "gpu.launch" | "gpu.module");
    let is_plain = is_words(source.ty(ir)) && is_words(target.ty(ir)) && !operation.ancestors(ir).any(is_kernel);
    let tokens: Vec<Type> = operation.result_types(ir).collect();
    let mut emitter = Emitter::before(ir, operation);
    if is_plain {
        emitter.copy(source, target);
    } else {
        emitter.pointwise(&[source], target, |_, elements| elements[0]);
    }
    let done = (!tokens.is_empty()).then(|| emitter.plain(WaitOperation::definition(), &[], &tokens));
    let tokens = done.map(|it| it.results(ir).to_vec()).unwrap_or_default();
    operation.replace_with(ir, &tokens);
}

/// Only the host can find a global, so it does so before any loop that may become a shader.
fn hoist(get: Operation, ir: &mut Arena) {
    let Some(function) = get.enclosing::<FuncOperation>(ir) else { return };
    let outermost = get.ancestors(ir).find(|it| it.parent_operation(ir) == Some(*function));
    if let Some(outermost) = outermost.filter(|&it| it != get) {
        get.move_to(ir, InsertionPoint::Before(outermost));
    }
}
