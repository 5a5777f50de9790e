//! Constants, addresses, memory and calls. Arithmetic is handed on.

use cranelift_codegen::ir::{
    ExternalName, FuncRef, GlobalValueData, Inst, InstructionData as Data, Opcode, Type, Value,
    types::{F32, F64, I8, I16, I32, I64},
};
use cranelift_module::{DataId, FuncId};
use marlstone_ir::Result;
use wasm_encoder::{Ieee32, Ieee64, Instruction, Instruction::*, MemArg};

use super::{Encoder, scalars::Operand};
use crate::wasm::memory::{PAGE, at};

impl Encoder<'_> {
    /// Pushes an instruction's results.
    pub(super) fn instruction(&mut self, instruction: Inst) -> Result<()> {
        let dfg = self.dfg;
        let (arguments, results) = (dfg.inst_args(instruction), dfg.inst_results(instruction));
        let ty = results.first().map_or(I64, |&result| dfg.value_type(result));
        match dfg.insts[instruction] {
            Data::UnaryImm { imm, .. } if ty == I64 => self.emit([I64Const(imm.bits())]),
            Data::UnaryImm { imm, .. } => self.emit([I32Const(imm.bits() as i32)]),
            Data::UnaryIeee32 { imm, .. } => self.emit([F32Const(Ieee32::new(imm.bits()))]),
            Data::UnaryIeee64 { imm, .. } => self.emit([F64Const(Ieee64::new(imm.bits()))]),
            Data::UnaryConst { constant_handle, .. } => {
                let bytes = dfg.constants.get(constant_handle).as_slice().try_into();
                self.vector_constant(bytes.map_err(|_| self.unsupported(instruction))?);
            }
            Data::UnaryGlobalValue { global_value, .. } => {
                let GlobalValueData::Symbol { name, offset, .. } = &self.function.global_values[global_value] else {
                    return Err(self.unsupported(instruction));
                };
                let address = self.linker.memory.address_of(DataId::from_u32(self.number_of(name)));
                self.emit([I64Const(address as i64 + offset.bits())]);
            }
            Data::FuncAddr { func_ref, .. } => {
                let address = self.linker.address_of(self.callee(func_ref));
                self.emit([I64Const(address)]);
            }
            Data::StackAddr { stack_slot, offset, .. } => {
                let offset = self.slot_offsets[stack_slot] as i64 + i64::from(offset);
                self.emit([LocalGet(self.frame), I64Const(offset), I64Add]);
            }
            Data::NullAry { opcode: Opcode::GetStackPointer } => self.emit([LocalGet(self.frame)]),
            Data::Load { opcode: Opcode::Load, arg, offset, .. } => {
                let access = self.address(arg, offset.into())?;
                self.emit([load(ty, access)]);
            }
            Data::Store { opcode: Opcode::Store, args: [value, address], offset, .. } => {
                let access = self.address(address, offset.into())?;
                self.get(value)?;
                self.emit([store(dfg.value_type(value), access)]);
            }
            Data::AtomicCas { args: [address, expected, new], .. } if self.linker.threads > 1 => {
                let access = MemArg { align: ty.bytes().ilog2(), ..self.address(address, 0)? };
                self.get_all(&[expected, new])?;
                self.emit([compare_and_exchange(ty, access)]);
            }
            Data::AtomicCas { args: [address, expected, new], .. } => {
                let (old, access) = (self.local(results[0])?, self.address(address, 0)?);
                self.emit([load(ty, access), LocalTee(old)]);
                self.address(address, 0)?;
                self.get_all(&[new, results[0], results[0], expected])?;
                self.emit([if ty == I64 { I64Eq } else { I32Eq }, Select, store(ty, access)]);
            }
            Data::Call { opcode: Opcode::Call, func_ref, .. } => self.call(func_ref, arguments)?,
            Data::CallIndirect { opcode: Opcode::CallIndirect, sig_ref, .. } => {
                if let Some(Data::FuncAddr { func_ref, .. }) =
                    dfg.value_def(arguments[0]).inst().map(|it| dfg.insts[it])
                    && dfg.signatures[dfg.ext_funcs[func_ref].signature] == dfg.signatures[sig_ref]
                {
                    return self.call(func_ref, &arguments[1..]);
                }
                self.get_all(&arguments[1..])?;
                self.get(arguments[0])?;
                let type_index = self.linker.type_of(&dfg.signatures[sig_ref])?;
                self.emit([I32WrapI64, CallIndirect { type_index, table_index: 0 }]);
            }
            Data::Ternary { opcode: Opcode::Select, args: [condition, x, y] } => {
                self.get_all(&[x, y])?;
                self.get_condition(condition)?;
                self.emit([Select]);
            }
            _ if arguments.iter().chain(results).any(|&it| dfg.value_type(it).is_vector()) => {
                self.vector(instruction)?
            }
            _ => self.scalar(instruction, &arguments.iter().copied().map(Operand::whole).collect::<Vec<_>>())?,
        }
        Ok(())
    }

    pub(super) fn vector_constant(&mut self, bytes: [u8; 16]) {
        if bytes == [0; 16] {
            return self.emit([V128Const(0)]);
        }
        let address = self.linker.memory.address_of_vector(bytes);
        self.emit([I32Const(0), V128Load(at(address))]);
    }

    /// Pushes what an access needs.
    fn address(&mut self, address: Value, offset: i32) -> Result<MemArg> {
        self.get(address)?;
        self.emit([I32WrapI64]);
        // An access's own offset does not wrap, so the address without it must not be negative. No array lies in the
        // first page.
        if let Some(offset) = u64::try_from(offset).ok().filter(|&offset| offset <= PAGE) {
            return Ok(at(offset));
        }
        self.emit([I32Const(offset), I32Add]);
        Ok(at(0))
    }

    fn call(&mut self, callee: FuncRef, arguments: &[Value]) -> Result<()> {
        self.get_all(arguments)?;
        self.emit([Call(self.linker.index_of(self.callee(callee)))]);
        Ok(())
    }

    fn callee(&self, callee: FuncRef) -> FuncId {
        FuncId::from_u32(self.number_of(&self.dfg.ext_funcs[callee].name))
    }

    fn number_of(&self, name: &ExternalName) -> u32 {
        let ExternalName::User(name) = *name else { unreachable!("the module names all that it declares by number") };
        self.function.params.user_named_funcs()[name].index
    }
}

fn load(ty: Type, access: MemArg) -> Instruction<'static> {
    match ty {
        I8 => I32Load8U(access),
        I16 => I32Load16U(access),
        I32 => I32Load(access),
        I64 => I64Load(access),
        F32 => F32Load(access),
        F64 => F64Load(access),
        _ => V128Load(access),
    }
}

fn compare_and_exchange(ty: Type, access: MemArg) -> Instruction<'static> {
    match ty {
        I8 => I32AtomicRmw8CmpxchgU(access),
        I16 => I32AtomicRmw16CmpxchgU(access),
        I32 => I32AtomicRmwCmpxchg(access),
        _ => I64AtomicRmwCmpxchg(access),
    }
}

fn store(ty: Type, access: MemArg) -> Instruction<'static> {
    match ty {
        I8 => I32Store8(access),
        I16 => I32Store16(access),
        I32 => I32Store(access),
        I64 => I64Store(access),
        F32 => F32Store(access),
        F64 => F64Store(access),
        _ => V128Store(access),
    }
}
