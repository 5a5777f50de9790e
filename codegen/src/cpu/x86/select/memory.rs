//! Where values are: in registers, among the constants, or at an address.

use cranelift_codegen::ir::{
    ExternalName, GlobalValueData, InstructionData, Opcode as Operation, Type, Value,
    types::{I8, I16, I32, I64},
};
use cranelift_module::ModuleRelocTarget;
use iced_x86::{Code, Mnemonic::*};

use super::{Address, Argument, Argument::*, Effect, Intrinsic, Opcode, Others, Selector, Virtual};

/// A larger frame is left to Cranelift, which probes it in a loop.
const MOST_SLOT_BYTES: usize = 1 << 20;

impl Selector<'_> {
    pub(super) fn place_slots(&mut self) -> Option<()> {
        for (slot, data) in &self.function.sized_stack_slots {
            let size = data.size as usize;
            let start = self.machine.slot_bytes.next_multiple_of(if size >= 64 { 64 } else { 16 });
            self.slots[slot] = start as i32;
            self.machine.slot_bytes = Some(start + size).filter(|&end| end <= MOST_SLOT_BYTES)?;
        }
        Some(())
    }

    /// Whether each user makes the value anew, so that it never holds a register for long.
    pub(super) fn is_rematerialized(&self, value: Value) -> bool {
        use Operation::*;
        self.definition(value).is_some_and(|data| match data.opcode() {
            Iconst | F32const | F64const | Vconst | StackAddr => true,
            _ => self.symbol(data).is_some(),
        })
    }

    fn symbol(&self, data: InstructionData) -> Option<ModuleRelocTarget> {
        let name = match data {
            InstructionData::FuncAddr { func_ref, .. } => &self.function.dfg.ext_funcs[func_ref].name,
            InstructionData::UnaryGlobalValue { opcode: Operation::SymbolValue, global_value } => {
                match &self.function.global_values[global_value] {
                    GlobalValueData::Symbol { name, offset, .. } if offset.bits() == 0 => name,
                    _ => return None,
                }
            }
            _ => return None,
        };
        let ExternalName::User(name) = *name else { return None };
        let name = &self.function.params.user_named_funcs()[name];
        Some(ModuleRelocTarget::user(name.namespace, name.index))
    }

    /// A constant integer, zero-extended.
    pub(super) fn integer_constant(&self, value: Value) -> Option<i64> {
        match self.definition(value)? {
            InstructionData::UnaryImm { imm, .. } => Some(imm.bits()),
            _ => None,
        }
    }

    /// The bytes of a constant float or vector.
    pub(super) fn constant_bytes(&self, value: Value) -> Option<Vec<u8>> {
        match self.definition(value)? {
            InstructionData::UnaryIeee32 { imm, .. } => Some(imm.bits().to_le_bytes().repeat(4)),
            InstructionData::UnaryIeee64 { imm, .. } => Some(imm.bits().to_le_bytes().repeat(2)),
            InstructionData::UnaryConst { constant_handle, .. } => {
                Some(self.function.dfg.constants.get(constant_handle).as_slice().to_vec())
            }
            _ => None,
        }
    }

    fn constant(&mut self, bytes: Vec<u8>) -> Argument {
        let pool = &mut self.machine.constants;
        let offset = self.constants.entry(bytes).or_insert_with_key(|bytes| {
            let start = pool.len().next_multiple_of(bytes.len());
            pool.resize(start, 0);
            pool.extend(bytes);
            start as u32
        });
        Memory(Address::Constant(*offset))
    }

    /// A constant with these bits in each lane of a register.
    pub(super) fn lanes_of(&mut self, ty: Type, bits: u64) -> Argument {
        let lane = &bits.to_le_bytes()[..ty.lane_bits() as usize / 8];
        self.constant(lane.repeat(ty.bytes().max(16) as usize / lane.len()))
    }

    pub(super) fn register(&mut self, value: Value) -> Virtual {
        let ty = self.type_of(value);
        if let Some(register) = self.registers[value] {
            return if ty.is_int() { register } else { register.sized(ty.bytes()) };
        }
        if let Some(bytes) = self.constant_bytes(value) {
            let constant = self.constant(bytes);
            return self.compute(Vmovups, ty, &[constant]);
        }
        match self.definition(value).expect("a parameter has a register") {
            InstructionData::UnaryImm { imm, .. } => self.word(imm.bits()),
            InstructionData::StackAddr { .. } => {
                let address = self.address(value, 0);
                self.compute(Code::Lea_r64_m, ty, &[address])
            }
            data => {
                let symbol = self.symbol(data).expect("a value is defined before its use");
                self.compute(Opcode::Symbol(symbol), ty, &[])
            }
        }
    }

    /// This leaves the flags as they are.
    pub(super) fn word(&mut self, number: i64) -> Virtual {
        match i32::try_from(number) {
            Ok(small) => self.compute(Code::Mov_rm64_imm32, I64, &[Signed(small)]),
            Err(_) => self.compute(Code::Mov_r64_imm64, I64, &[Word(number.cast_unsigned())]),
        }
    }

    pub(super) fn read(&mut self, value: Value) -> Argument {
        Read(self.register(value))
    }

    /// A float or a vector as an instruction's last source, which may be in memory.
    pub(super) fn source(&mut self, value: Value) -> Argument {
        if let Some(bytes) = self.constant_bytes(value) {
            return self.constant(bytes);
        }
        let is_foldable = self.type_of(value).is_vector() && self.use_counts[value] == 1;
        is_foldable.then(|| self.place_of(value)).flatten().unwrap_or_else(|| self.read(value))
    }

    /// Where a loaded value still is.
    pub(super) fn place_of(&mut self, value: Value) -> Option<Argument> {
        let InstructionData::Load { arg, offset, .. } = self.definition(value)? else { return None };
        self.current_loads.contains(&value).then(|| self.address(arg, offset.into()))
    }

    /// Folds in a sum that this block computes. One from outside may have been moved out of a loop.
    fn address(&mut self, pointer: Value, displacement: i32) -> Argument {
        let home = self.function.dfg.value_def(pointer).inst().and_then(|it| self.function.layout.inst_block(it));
        match self.definition(pointer) {
            Some(InstructionData::StackAddr { stack_slot, offset, .. }) => {
                Memory(Address::Slot(self.slots[stack_slot] + i32::from(offset) + displacement))
            }
            Some(InstructionData::Binary { opcode: Operation::Iadd, args: [base, term] })
                if home == Some(self.block) =>
            {
                let (index, scale) = self.scaled(term);
                let index = Some((self.register(index), scale));
                Memory(Address::Computed { base: self.register(base), index, displacement })
            }
            _ => Memory(Address::Computed { base: self.register(pointer), index: None, displacement }),
        }
    }

    /// A word as another times a scale that an address can have.
    fn scaled(&self, word: Value) -> (Value, u32) {
        match self.definition(word) {
            Some(InstructionData::Binary { opcode: Operation::Imul, args: [index, factor] })
                if let Some(scale @ (2 | 4 | 8)) = self.integer_constant(factor) =>
            {
                (index, scale as u32)
            }
            _ => (word, 1),
        }
    }

    pub(super) fn load(&mut self, result: Value, pointer: Value, offset: i32) -> Option<Virtual> {
        self.current_loads.insert(result);
        let address = self.address(pointer, offset);
        self.load_from(self.type_of(result), address)
    }

    pub(super) fn load_from(&mut self, ty: Type, address: Argument) -> Option<Virtual> {
        Some(match ty {
            I8 => self.compute_half(Code::Movzx_r32_rm8, &[address]),
            I16 => self.compute_half(Code::Movzx_r32_rm16, &[address]),
            I32 => self.compute_half(Code::Mov_r32_rm32, &[address]),
            I64 => self.compute(Code::Mov_r64_rm64, ty, &[address]),
            _ => self.compute(vector_move(ty)?, ty, &[address]),
        })
    }

    pub(super) fn store(&mut self, value: Value, pointer: Value, offset: i32) -> Option<()> {
        let ty = self.type_of(value);
        let opcode = match ty {
            I8 => Code::Mov_rm8_r8.into(),
            I16 => Code::Mov_rm16_r16.into(),
            I32 => Code::Mov_rm32_r32.into(),
            I64 => Code::Mov_rm64_r64.into(),
            _ => Opcode::from(vector_move(ty)?),
        };
        let arguments = [self.address(pointer, offset), Read(self.register(value).sized(ty.bytes()))];
        self.push(opcode, &arguments, Effect::Visible);
        self.current_loads.clear();
        Some(())
    }

    pub(super) fn masked_load(&mut self, ty: Type, pointer: Value, mask: Value) -> Option<Virtual> {
        let opcode = self.masked_move(ty)?;
        let address = self.address(pointer, 0);
        let sources = if self.is_avx512() {
            [Lanes(self.mask(mask), Others::Zeroed), address]
        } else {
            [self.read(mask), address]
        };
        Some(self.compute(opcode, ty, &sources))
    }

    /// The intrinsics without a result.
    pub(super) fn memory_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<()> {
        let address = self.address(arguments[0], 0);
        if let Intrinsic::Prefetch { is_near } = intrinsic {
            self.push(if is_near { Code::Prefetcht0_m8 } else { Code::Prefetcht1_m8 }, &[address], Effect::Visible);
            return Some(());
        }
        let &[_, mask, vector] = arguments else { return None };
        let opcode = self.masked_move(self.type_of(vector))?;
        let mask = if self.is_avx512() { Lanes(self.mask(mask), Others::Kept) } else { self.read(mask) };
        let arguments = [address, mask, self.read(vector)];
        self.push(opcode, &arguments, Effect::Visible);
        self.current_loads.clear();
        Some(())
    }

    fn masked_move(&self, ty: Type) -> Option<iced_x86::Mnemonic> {
        Some(match (ty.lane_bits(), self.is_avx512()) {
            (8, true) => Vmovdqu8,
            (16, true) => Vmovdqu16,
            (32, true) => Vmovups,
            (64, true) => Vmovupd,
            (32, false) => Vmaskmovps,
            (64, false) => Vmaskmovpd,
            _ => return None,
        })
    }
}

/// What moves just so many bytes between memory and a vector register.
fn vector_move(ty: Type) -> Option<iced_x86::Mnemonic> {
    match ty.bytes() {
        _ if ty.is_int() => None,
        4 => Some(Vmovss),
        8 => Some(Vmovsd),
        16 | 32 | 64 => Some(Vmovups),
        _ => None,
    }
}
