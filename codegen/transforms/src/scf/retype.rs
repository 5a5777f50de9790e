//! Loops and choices that stay as they are, but pass on values of the llvm dialect's types.

use marlstone_ir::{Arena, InsertionPoint, Operation, Result, Value, pass::PassOptions};
use marlstone_lowering::{Emitter, LlvmTypes, build::collect};
use marlstone_passes::RECONCILE_UNREALIZED_CASTS;

/// Whether [`convert_types`] converts an operation.
pub(crate) fn is_structural(operation: Operation, ir: &Arena) -> bool {
    match operation.name(ir) {
        "scf.for" | "scf.if" | "scf.index_switch" | "scf.while" | "scf.condition" => true,
        "scf.yield" => operation.parent_operation(ir).is_some_and(|parent| is_structural(parent, ir)),
        _ => false,
    }
}

/// A type for which LLVM has nothing stays. Casts stand where a converted value meets another operation.
pub(crate) fn convert_types(root: Operation, types: LlvmTypes, ir: &mut Arena) -> Result<()> {
    for operation in collect(root, ir, |it| Some(it).filter(|&it| it != root && is_structural(it, ir))) {
        // A switch takes nothing but an index.
        let first = usize::from(operation.name(ir) == "scf.index_switch");
        for position in first..operation.operands(ir).len() {
            let operand = operation.operands(ir)[position];
            if let Some(ty) = types.lowered(operand.ty(ir)) {
                let converted = Emitter::before(ir, operation).relabel(operand, ty);
                operation.set_operand(ir, position, converted);
            }
        }
        for region in operation.regions(ir).to_vec() {
            let Some(entry) = region.entry_block(ir) else { continue };
            let arguments = entry.arguments(ir).to_vec();
            let location = operation.location(ir);
            convert_values(&mut Emitter::new(ir, InsertionPoint::Start(entry), location), &arguments, types);
        }
        let results = operation.results(ir).to_vec();
        let location = operation.location(ir);
        convert_values(&mut Emitter::new(ir, InsertionPoint::After(operation), location), &results, types);
    }
    PassOptions::new(&RECONCILE_UNREALIZED_CASTS).run(root, ir)
}

/// Gives each value its new type, and its users a cast back.
fn convert_values(e: &mut Emitter, values: &[Value], types: LlvmTypes) {
    for &value in values {
        let old = value.ty(e);
        let Some(new) = types.lowered(old).filter(|&new| new != old) else { continue };
        value.set_type(e, new);
        let back = e.relabel(value, old);
        value.replace_uses_if(e, back, |user, ir| Some(user.operation) != back.defining_operation(ir));
    }
}
