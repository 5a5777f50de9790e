//! Functions and calls. As in LLVM, an aggregate is passed as its members, and a result of more than two registers
//! goes through a leading pointer.

use cranelift_codegen::{
    binemit::Reloc,
    ir::{
        self as clif, AbiParam, Signature,
        types::{I8, I16, I64},
    },
};
use cranelift_module::{FuncId, ModuleReloc, ModuleRelocTarget};
use marlstone_ir::{Diagnostic, Result, Type, bail, ensure, ensure_supported};
use marlstone_llvm::{AllocaOperation, CallOperation, LLVMFuncOperation, LlvmFunctionType};

use super::{is_llvm, layout::Sizes, leaves};
use crate::translate::{Translator, Unit, code::Reg, internal, register_types};

const MOST_RETURNED: usize = if cfg!(windows) { 1 } else { 2 };

/// The registers that a result comes back in; `None` if it goes through memory.
fn returned(result: Option<Type>) -> Result<Option<Vec<clif::Type>>> {
    Ok(Some(register_types(result, None)?).filter(|registers| registers.len() <= MOST_RETURNED))
}

impl Unit<'_> {
    fn signature_of<'c>(
        &self,
        parameters: impl IntoIterator<Item = Type<'c>>,
        result: Option<Type>,
    ) -> Result<Signature> {
        let (mut signature, results) = (self.module.make_signature(), returned(result)?);
        let passed = |ty| if matches!(ty, I8 | I16) { AbiParam::new(ty).uext() } else { AbiParam::new(ty) };
        signature
            .params
            .extend(results.is_none().then_some(I64).into_iter().chain(register_types(parameters, None)?).map(passed));
        signature.returns.extend(results.into_iter().flatten().map(passed));
        Ok(signature)
    }

    pub(super) fn llvm_signature(&self, ty: LlvmFunctionType) -> Result<Signature> {
        self.signature_of(ty.parameters(), ty.returned())
    }

    /// On x86-64, a variadic function wants a bound on the vector registers in `al`, which Cranelift cannot set.
    /// This stub is `mov al, 8` and a jump to `callee`: relative, or through `r11`.
    fn variadic_stub(&mut self, callee: FuncId) -> Result<FuncId> {
        const SET_BOUND: [u8; 2] = [0xb0, 8];
        let (jump, kind, offset, addend): (&[u8], _, _, _) = match self.module.isa().flags().is_pic() {
            true => (&[0xe9, 0, 0, 0, 0], Reloc::X86CallPLTRel4, 3, -4),
            false => (&[0x49, 0xbb, 0, 0, 0, 0, 0, 0, 0, 0, 0x41, 0xff, 0xe3], Reloc::Abs8, 4, 0),
        };
        let stub = self.module.declare_anonymous_function(&self.module.make_signature()).map_err(internal)?;
        let relocation = ModuleReloc { offset, kind, name: ModuleRelocTarget::user(0, callee.as_u32()), addend };
        self.module.define_function_bytes(stub, 16, &[&SET_BOUND, jump].concat(), &[relocation]).map_err(internal)?;
        Ok(stub)
    }
}

impl Translator<'_, '_, '_> {
    pub(in crate::translate) fn llvm_function(
        &mut self,
        function: LLVMFuncOperation,
        parameters: &[Reg],
    ) -> Result<()> {
        let (ir, code, ty) = (self.ir, self.code, function.function_type(self.ir));
        if let Some(other) = function.body(ir).walk(ir).find(|&it| !is_llvm(it, ir)) {
            return Err(
                other.unsupported(ir, "cannot be compiled inside an llvm.func; convert it to the llvm dialect first")
            );
        }
        let is_copied = |it: marlstone_ir::DictionaryAttribute| it.contains("llvm.byval");
        ensure_supported!(
            !function.arg_attrs(ir).into_iter().flatten().any(is_copied),
            "takes an argument `byval`, which the CPU back end does not support"
        );
        let (room, mut parameters) = parameters.split_at(returned(ty.returned())?.is_none().into());
        let mut arguments = Vec::new();
        for (numbers, _) in ty.parameters().into_iter().map(leaves).collect::<Result<Vec<_>>>()?.concat() {
            let own = parameters.split_off(..numbers.part_count()).unwrap_or_default();
            // A caller need not clear the bits above an odd width.
            arguments.extend(
                own.iter().map(|&it| if numbers.scalar.has_spare_bits() { code.wrap(numbers.scalar, it) } else { it }),
            );
        }
        let allocates = function.body(ir).walk(ir).any(|it| it.is::<AllocaOperation>(ir));
        self.begin_frame();
        self.region(function.body(ir), &arguments, &|this, values| {
            let results = this.all_parts(values)?;
            if allocates {
                this.restore_frame(code.word(0))?;
            }
            room.iter().zip(values).try_for_each(|(&room, &value)| this.store_value(value, room))?;
            code.finish(if room.is_empty() { &results } else { &[] });
            Ok(())
        })
    }

    /// The way in that takes a list of the arguments' addresses, and then the result's.
    pub(in crate::translate) fn packed_entry(&mut self, function: LLVMFuncOperation, list: Reg) -> Result<()> {
        let (code, ty) = (self.code, function.function_type(self.ir));
        let (parameters, mut arguments) = (ty.parameters(), Vec::new());
        let slot = |index: usize| code.load(I64, list, 8 * index as i32);
        for (index, &parameter) in parameters.iter().enumerate() {
            arguments.extend(self.load_value(parameter, slot(index))?);
        }
        let id = self.unit.llvm_function(self.ir, function)?;
        let (address, signature) = (self.address_of(id), self.unit.llvm_signature(ty)?);
        let results = self.call_as_c(address, signature, arguments, ty.returned())?;
        ty.returned().map_or(Ok(()), |result| self.store_parts(result, &results, slot(parameters.len())))?;
        code.finish(&[]);
        Ok(())
    }

    pub(super) fn llvm_call(&mut self, call: CallOperation) -> Result<Vec<Reg>> {
        let (ir, mut operands) = (self.ir, call.callee_operands(self.ir));
        let (result, is_variadic) = (call.result(ir).map(|it| it.ty(ir)), call.var_callee_type(ir).is_some());
        let needs_stub = is_variadic && cfg!(all(target_arch = "x86_64", unix));
        ensure!(
            !is_variadic
                || needs_stub && call.callee(ir).is_some()
                || cfg!(all(target_arch = "aarch64", target_os = "linux")),
            "is variadic, which needs a named function on x86-64 Unix, or Arm Linux"
        );
        let address = if let Some(name) = call.callee(ir) {
            let callee = self.unit.symbols.resolve_name(ir, *call, name).and_then(|it| it.cast(ir));
            let Some(callee) = callee else { bail!("names @{name}, which is no llvm.func") };
            let id = self.unit.llvm_function(ir, callee)?;
            let id = if needs_stub { self.unit.variadic_stub(id)? } else { id };
            self.address_of(id)
        } else {
            self.scalar(*operands.split_off_first().ok_or_else(|| Diagnostic::error("has no callee"))?)?
        };
        let signature = self.unit.signature_of(operands.iter().map(|it| it.ty(ir)), result)?;
        let arguments = self.all_parts(operands)?;
        self.call_as_c(address, signature, arguments, result)
    }

    fn call_as_c(
        &self,
        address: Reg,
        signature: Signature,
        mut arguments: Vec<Reg>,
        result: Option<Type>,
    ) -> Result<Vec<Reg>> {
        let Some(result) = result else { return Ok(self.call_address(address, signature, &arguments)) };
        if returned(Some(result))?.is_none() {
            let room = self.code.stack_room(Sizes::default().of(result)?.bytes as usize);
            arguments.insert(0, room);
            self.call_address(address, signature, &arguments);
            return self.load_value(result, room);
        }
        let scalars = leaves(result)?.into_iter().flat_map(|(it, _)| std::iter::repeat_n(it.scalar, it.part_count()));
        let results = self.call_address(address, signature, &arguments).into_iter().zip(scalars);
        Ok(results.map(|(it, scalar)| if scalar.has_spare_bits() { self.code.wrap(scalar, it) } else { it }).collect())
    }
}
