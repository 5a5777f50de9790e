//! The way from programs on memrefs to LLVM IR.

use marlstone_ir::{Arena, Mapping, Operation, Result, builtin::ModuleOperation, pass::Pass};
use marlstone_passes::RECONCILE_UNREALIZED_CASTS;

use crate::passes::*;

static TO_LLVM: &[&Pass] = &[
    &LOWER_BY_INTERFACE,
    &CONVERT_LINALG_TO_LOOPS,
    &SCF_FORALL_TO_PARALLEL,
    &EXPAND_STRIDED_METADATA,
    &LOWER_AFFINE,
    &CONVERT_SCF_TO_CF,
    &CONVERT_TO_LLVM,
    &RECONCILE_UNREALIZED_CASTS,
];

/// A module as the text of LLVM IR, unoptimised and without checks. What is not in the llvm dialect is first converted as
/// mlir-opt would do it, on a copy. Tensors and the vector dialect are refused.
pub fn emit_llvm(module: ModuleOperation, ir: &Arena) -> Result<String> {
    if module.walk(ir).skip(1).all(|it| it.definition(ir).dialect_name() == marlstone_llvm::DIALECT.name) {
        return marlstone_llvm::export(module, ir);
    }
    module.verify(ir)?;
    refuse_tensors(module, ir)?;
    let mut own = Arena::new(ir.context());
    let copy = Operation::clone_into(*module, ir, &mut own, &mut Mapping::new());
    TO_LLVM.iter().try_for_each(|pass| pass.run(copy, &mut own))?;
    marlstone_llvm::export(copy.cast(&own).expect("a copy has the same kind"), &own)
}

/// No conversion would touch them, and the exporter could then only blame their function.
fn refuse_tensors(module: ModuleOperation, ir: &Arena) -> Result<()> {
    let has_tensor = |operation: &Operation| {
        operation.operands(ir).iter().chain(operation.results(ir)).any(|value| value.ty(ir).is_tensor())
    };
    let message = "works on tensors, which LLVM IR lacks; bufferize the program first";
    module.walk(ir).find(has_tensor).map_or(Ok(()), |user| Err(user.unsupported(ir, message)))
}
