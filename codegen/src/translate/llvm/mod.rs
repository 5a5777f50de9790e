//! The llvm dialect. Its functions follow the C convention and know nothing of the runtime's call state.
//!
//! A pointer is an `i64`. An aggregate is the registers of its members.

mod calls;
mod convention;
mod frame;
mod images;
mod intrinsics;
mod layout;
mod long_intrinsics;
mod memory;
mod pieces;
mod symbols;
mod values;
mod vectors;

use cranelift_codegen::ir::{InstBuilder, TrapCode};
pub(super) use layout::{is_compound, leaves};
use marlstone_ir::{Arena, Operation, Result, builtin::ModuleOperation, ensure_supported};
use marlstone_llvm::{LLVMFuncOperation, LlvmDialectOperation};
pub(crate) use symbols::Structor;
pub(super) use symbols::Symbols;

use super::{Host, Settings, Translator, dispatch::unsupported};

pub(crate) fn is_llvm(operation: Operation, ir: &Arena) -> bool {
    operation.definition(ir).dialect_name() == marlstone_llvm::DIALECT.name
}

/// Readies a module for the pipeline. That brings other dialects into an `llvm.func`, but only such operations as need no
/// call state. It must also lay out memory as the host does, whatever machine the module names.
pub(super) fn prepare(module: ModuleOperation, ir: &mut Arena) -> Result<()> {
    let mut walk = module.walk(ir);
    while let Some(operation) = walk.next() {
        if operation.is::<LLVMFuncOperation>(ir)
            && let Some(other) = operation.walk(ir).find(|&it| !is_llvm(it, ir))
        {
            return Err(
                other.unsupported(ir, "cannot be compiled inside an llvm.func; convert it to the llvm dialect first")
            );
        }
        if !operation.is::<ModuleOperation>(ir) {
            walk.skip_nested();
        }
    }
    module.remove_attribute(ir, "dlti.dl_spec");
    Ok(())
}

/// Whether an operation can stand in a function with [wide vectors](super::wide).
pub(super) fn suits_wide_vectors(operation: Operation, ir: &Arena) -> bool {
    use LlvmDialectOperation::*;
    let mut types = operation.operand_types(ir).chain(operation.result_types(ir));
    match LlvmDialectOperation::of(operation, ir) {
        Some(Load(_) | Store(_) | MaskedLoad(_) | MaskedStore(_)) => !types.any(is_compound),
        Some(GEP(_) | PtrToInt(_) | IntToPtr(_) | AddressOf(_) | Zero(_) | Undef(_) | Poison(_)) => {
            !types.any(|ty| is_compound(ty) || ty.is_vector())
        }
        _ => false,
    }
}

impl Settings<'_> {
    /// Nothing can check what a raw pointer reaches.
    fn allow_llvm(&self) -> Result<()> {
        ensure_supported!(self.host != Host::Wasm, "cannot be compiled to WebAssembly");
        ensure_supported!(
            self.host == Host::C || !self.is_checked || self.has_libraries,
            "belongs to the llvm dialect, whose pointers cannot be checked; compile it unchecked (--unchecked)"
        );
        Ok(())
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn allow_llvm(&self) -> Result<()> {
        self.unit.settings.allow_llvm()
    }

    pub(super) fn llvm_operation(&mut self, operation: Operation) -> Result<()> {
        use LlvmDialectOperation::*;
        self.allow_llvm()?;
        if self.elementwise(operation)? {
            return Ok(());
        }
        let (ir, operands) = (self.ir, operation.operands(self.ir));
        let parts = match LlvmDialectOperation::of(operation, ir).ok_or_else(unsupported)? {
            Select(_) => return self.select(operation),
            Freeze(_)
            | AddrSpaceCast(_)
            | Expect(_)
            | ExpectWithProbability(_)
            | SSACopy(_)
            | ThreadlocalAddress(_)
            | LaunderInvariantGroup(_)
            | StripInvariantGroup(_) => self.all_parts(&operands[..1])?,
            Bitcast(it) => self.reinterpret(it.arg(ir), it.res(ir).ty(ir))?,
            ExtractValue(it) => self.extract_member(it)?,
            InsertValue(it) => self.insert_member(it)?,
            ExtractElement(_) | InsertElement(_) | ShuffleVector(_) => self.rearrange_lanes(operation)?,
            Call(it) => self.llvm_call(it)?,
            Alloca(it) => vec![self.llvm_alloca(it)?],
            StackSave(_) => vec![self.save_frame()],
            StackRestore(_) => return self.scalar(operands[0]).map(|mark| self.restore_frame(mark)),
            GEP(it) => vec![self.member_address(it)?],
            Load(it) => self.scalar(it.addr(ir)).and_then(|address| self.load_value(it.res(ir).ty(ir), address))?,
            Store(it) => return self.scalar(it.addr(ir)).and_then(|address| self.store_value(it.value(ir), address)),
            MaskedLoad(_) | MaskedGather(_) => {
                self.access_lanes(operands[0], operands[1], operands.get(2).copied(), operation.results(ir)[0])?
            }
            MaskedStore(_) | MaskedScatter(_) => {
                return self.access_lanes(operands[1], operands[2], Some(operands[0]), operands[0]).map(drop);
            }
            IsConstant(_) => vec![self.code.truth(false)],
            AtomicRMW(it) => vec![self.llvm_atomic_update(it)?],
            AtomicCmpXchg(it) => self.compare_and_exchange(it)?,
            Memcpy(_) | Memmove(_) | MemcpyInline(_) => return self.fill_or_move("memmove", operation),
            Memset(_) | MemsetInline(_) => return self.fill_or_move("memset", operation),
            Fence(_) => {
                self.code.builder().ins().fence();
                return Ok(());
            }
            Trap(_) | DebugTrap(_) | UBSanTrap(_) => {
                self.call_import("abort", &[], None);
                return Ok(());
            }
            // Hints, and notes for a debugger.
            Assume(_) | LifetimeStart(_) | LifetimeEnd(_) | Prefetch(_) | NoAliasScopeDecl(_) | DbgDeclare(_)
            | DbgValue(_) | DbgLabel(_) => return Ok(()),
            other if let Some(primitive) = vectors::reduction_of(other) => {
                vec![self.reduce_lanes(operation, primitive)?]
            }
            intrinsic => self.intrinsic(intrinsic)?,
        };
        self.bind_all(operation.results(ir), &parts)
    }

    pub(super) fn llvm_unreachable(&mut self) {
        self.call_import("abort", &[], None);
        self.code.builder().ins().trap(TrapCode::unwrap_user(1));
    }
}
