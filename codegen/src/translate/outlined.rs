//! Loops with long vectors, in a function that [our own emitter](super::wide) cannot take as a whole.
//!
//! Such a loop becomes a function of its own, which gets what it uses and gives its results through memory. The outermost
//! loop that suits is taken, so that the call is made as seldom as can be.

use cranelift_codegen::ir::InstBuilder;
use marlstone_ir::{Operation, Result, Value};
use marlstone_scf::ScfDialectOperation;

use super::{Translator, code::Reg, llvm, loops::captures_of, wide};

impl Translator<'_, '_, '_> {
    pub(super) fn is_worth_outlining(&self, operation: ScfDialectOperation) -> bool {
        let (ir, root) = (self.ir, Operation::from(operation));
        let cannot_move = |nested: Operation| {
            nested.is::<marlstone_memref::AllocaOperation>(ir)
                || nested.is::<marlstone_scf::ParallelOperation>(ir)
                || nested.operand_types(ir).any(llvm::is_compound)
        };
        self.outlines_vectors
            && matches!(operation, ScfDialectOperation::For(_) | ScfDialectOperation::ExecuteRegion(_))
            && wide::suits(root, ir)
            && !root.walk(ir).any(cannot_move)
    }

    pub(super) fn call_outlined(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        let captures = captures_of(operation, ir);
        let (given, results) = (self.room_for(&captures)?, self.room_for(operation.results(ir))?);
        self.spill(&captures, given)?;
        let id = self.unit.outlined(ir, operation, captures)?;
        let reference = self.reference_to(id);
        let call = self.code.builder().ins().call(reference, &[self.call, results, given]);
        let has_failed = self.code.builder().inst_results(call)[0];
        if !self.is_foreign {
            self.propagate(has_failed);
        }
        let registers = self.reload(operation.result_types(ir), results)?;
        self.bind_all(operation.results(ir), &registers)
    }

    /// The body of such a function.
    pub(super) fn outlined(&mut self, operation: Operation, captures: &[Value], given: Reg) -> Result<()> {
        let ir = self.ir;
        let registers = self.reload(captures.iter().map(|capture| capture.ty(ir)), given)?;
        self.bind_all(captures, &registers)?;
        self.operation(operation)?;
        self.spill(operation.results(ir), self.results)?;
        self.code.finish(&[self.code.truth(false)]);
        Ok(())
    }
}
