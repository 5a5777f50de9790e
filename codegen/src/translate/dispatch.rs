//! Which method translates which operation.

use marlstone_arith::SelectOperation;
use marlstone_complex::ComplexDialectOperation;
use marlstone_func::FuncDialectOperation;
use marlstone_ir::{
    Diagnostic, Operation, Result, Traits, builtin::UnrealizedConversionCastOperation, ensure_supported,
};
use marlstone_memref::MemRefDialectOperation;
use marlstone_scf::ScfDialectOperation;
use marlstone_vector::VectorDialectOperation;

use super::{Translator, representation::Numbers};

pub(super) fn unsupported() -> Diagnostic {
    Diagnostic::unsupported("cannot be compiled for the CPU")
}

impl Translator<'_, '_, '_> {
    pub(super) fn operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        if operation.has(ir, Traits::ConstantLike) {
            Ok(())
        } else if super::is_llvm(operation, ir) {
            self.llvm_operation(operation)
        } else if self.elementwise(operation)? {
            Ok(())
        } else if let Some(operation) = MemRefDialectOperation::of(operation, ir) {
            self.memref_operation(operation)
        } else if let Some(operation) = VectorDialectOperation::of(operation, ir) {
            self.vector_operation(operation, None)
        } else if let Some(operation) = ScfDialectOperation::of(operation, ir) {
            self.scf_operation(operation)
        } else if operation.is::<SelectOperation>(ir) {
            self.select(operation)
        } else if let Some(FuncDialectOperation::Call(call)) = FuncDialectOperation::of(operation, ir) {
            self.call(call)
        } else if let Some(call) = operation.cast(ir) {
            self.call_indirectly(call)
        } else if let Some(operation) = ComplexDialectOperation::of(operation, ir) {
            self.complex_operation(operation)
        } else if let Some(assertion) = operation.cast::<marlstone_cf::AssertOperation>(ir) {
            let fails = self.code.not(self.scalar(assertion.arg(ir))?);
            self.code.leave_if(fails, || self.fail(&format!("failed: {}", assertion.msg(ir)), &[]));
            Ok(())
        } else if operation.is::<marlstone_index::SizeOfOperation>(ir) {
            self.bind(operation.results(ir)[0], &[self.code.word(64)]);
            Ok(())
        } else if operation.is::<UnrealizedConversionCastOperation>(ir) {
            self.change_signedness(operation)
        } else {
            Err(unsupported())
        }
    }

    pub(super) fn scf_operation(&mut self, operation: ScfDialectOperation) -> Result<()> {
        if self.is_worth_outlining(operation) {
            return self.call_outlined(operation.into());
        }
        match operation {
            ScfDialectOperation::For(it) => self.for_loop(it),
            ScfDialectOperation::While(it) => self.while_loop(it),
            ScfDialectOperation::Parallel(it) => self.parallel_loop(it),
            ScfDialectOperation::If(it) => self.conditional(it),
            ScfDialectOperation::IndexSwitch(it) => self.index_switch(it),
            ScfDialectOperation::ExecuteRegion(it) => self.scope(*it),
            _ => Err(unsupported()),
        }
    }

    fn memref_operation(&mut self, operation: MemRefDialectOperation) -> Result<()> {
        use MemRefDialectOperation::*;
        let ir = self.ir;
        match operation {
            Load(it) => self.load(it),
            Store(it) => self.store(it),
            AtomicRmw(it) => self.atomic_update(it),
            GenericAtomicRmw(it) => self.generic_atomic_update(it),
            Alloc(it) => self.allocation(it),
            Alloca(it) => self.alloca(it),
            Realloc(it) => self.reallocate(it),
            Dealloc(it) => self.free(it.memref(ir)),
            Copy(it) => self.copy(it),
            GetGlobal(it) => self.get_global(it),
            AllocaScope(it) => self.scope(*it),
            Dim(it) => self.dimension(it),
            Rank(it) => self.rank(it.memref(ir)).map(|rank| self.bind(it.result(ir), &[rank])),
            ExtractStridedMetadata(it) => self.metadata(it),
            ExtractAlignedPointerAsIndex(it) => {
                self.memref(it.source(ir)).map(|view| self.bind(it.aligned_pointer(ir), &[view.base]))
            }
            DistinctObjects(it) => {
                self.all_parts(it.operands(ir)).and_then(|parts| self.bind_all(it.results(ir), &parts))
            }
            Prefetch(it) => self.prefetch(it),
            AssumeAlignment(_) | Cast(_) | CollapseShape(_) | ExpandShape(_) | MemorySpaceCast(_)
            | ReinterpretCast(_) | Reshape(_) | SubView(_) | Transpose(_) | View(_) => self.view(operation),
            _ => Err(unsupported()),
        }
    }

    /// The pipeline has expanded all that computes.
    fn complex_operation(&mut self, operation: ComplexDialectOperation) -> Result<()> {
        let generic = Operation::from(operation);
        let parts = self.all_parts(generic.operands(self.ir))?;
        let parts = match operation {
            ComplexDialectOperation::Create(_) => &parts[..],
            ComplexDialectOperation::Re(_) => &parts[..1],
            ComplexDialectOperation::Im(_) => &parts[1..],
            ComplexDialectOperation::Bitcast(_) => {
                return self.bitcast(generic.operands(self.ir)[0], generic.results(self.ir)[0]);
            }
            _ => return Err(unsupported()),
        };
        self.bind_all(generic.results(self.ir), parts)
    }

    /// Lowerings leave such casts between signless integers and signed or unsigned ones.
    fn change_signedness(&mut self, cast: Operation) -> Result<()> {
        let ir = self.ir;
        let (&[from], &[to]) = (cast.operands(ir), cast.results(ir)) else { return Err(unsupported()) };
        let [from_type, to_type] = [from.ty(ir), to.ty(ir)];
        let [from_element, to_element] = [from_type, to_type].map(|ty| ty.element_type_or_self());
        let is_relabelling = from_type.with_element_type(to_element) == to_type
            && Numbers::of(from_element)? == Numbers::of(to_element)?;
        ensure_supported!(is_relabelling, "cannot turn {from_type} into {to_type}");
        self.parts(from).map(|parts| self.bind(to, &parts))
    }
}
