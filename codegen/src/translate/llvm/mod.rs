//! The llvm dialect. Its functions follow the C convention and know nothing of the runtime's call state.
//!
//! A pointer is an `i64`. An aggregate is the registers of its members, and an integer of more than 64 bits is limbs.

mod calls;
mod frame;
mod images;
mod intrinsics;
mod layout;
mod memory;
mod symbols;
mod values;
mod wide;

use cranelift_codegen::ir::{InstBuilder, TrapCode};
pub(super) use layout::{is_compound, leaves};
use marlstone_ir::{Arena, Operation, Result, ensure_supported};
use marlstone_llvm::LlvmDialectOperation;
pub(super) use symbols::Symbols;

use super::{Host, Translator, dispatch::unsupported};

pub(crate) fn is_llvm(operation: Operation, ir: &Arena) -> bool {
    operation.definition(ir).dialect_name() == marlstone_llvm::DIALECT.name
}

impl Translator<'_, '_, '_> {
    /// Nothing can check what a raw pointer reaches.
    pub(super) fn allow_llvm(&self) -> Result<()> {
        let settings = self.unit.settings;
        ensure_supported!(settings.host != Host::Wasm, "cannot be compiled to WebAssembly");
        ensure_supported!(
            settings.host == Host::C || !settings.is_checked,
            "belongs to the llvm dialect, whose pointers cannot be checked; compile it unchecked (--unchecked)"
        );
        Ok(())
    }

    pub(super) fn llvm_operation(&mut self, operation: Operation) -> Result<()> {
        use LlvmDialectOperation::*;
        self.allow_llvm()?;
        if self.wide_operation(operation)? || self.elementwise(operation)? {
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
            | LaunderInvariantGroup(_)
            | StripInvariantGroup(_) => self.all_parts(&operands[..1])?,
            Bitcast(it) => self.reinterpret(it.arg(ir), it.res(ir).ty(ir))?,
            ExtractValue(it) => self.extract_member(it)?,
            InsertValue(it) => self.insert_member(it)?,
            ExtractElement(_) | InsertElement(_) | ShuffleVector(_) => self.rearrange_lanes(operation)?,
            Call(it) => self.llvm_call(it)?,
            Alloca(it) => vec![self.llvm_alloca(it)?],
            StackSave(_) => vec![self.save_frame()?],
            StackRestore(_) => return self.scalar(operands[0]).and_then(|mark| self.restore_frame(mark)),
            GEP(it) => vec![self.member_address(it)?],
            Load(it) => self.scalar(it.addr(ir)).and_then(|address| self.load_value(it.res(ir).ty(ir), address))?,
            Store(it) => return self.scalar(it.addr(ir)).and_then(|address| self.store_value(it.value(ir), address)),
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
            intrinsic => self.intrinsic(intrinsic)?,
        };
        self.bind_all(operation.results(ir), &parts)
    }

    pub(super) fn llvm_unreachable(&mut self) {
        self.call_import("abort", &[], None);
        self.code.builder().ins().trap(TrapCode::unwrap_user(1));
    }
}
