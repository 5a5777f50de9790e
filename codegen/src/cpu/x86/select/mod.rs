//! Picks x86 instructions for each of Cranelift's.
//!
//! An integer lies in a general register, zero-extended to 64 bits. A float or a vector lies at the start of a vector
//! register. A constant is in no register: each user loads it, or reads it from memory. With AVX-512, a vector of
//! conditions is emitted twice, in a mask register and as lanes.
//!
//! An instruction may look through its arguments, to fold a comparison, a sum or a load into itself. What is then left
//! unused is dropped at the end.
//!
//! The methods give `None` for whatever they have no instruction for.

mod conditions;
mod control;
mod conversions;
mod integers;
mod lanes;
mod memory;
mod vectors;

use cranelift_codegen::{
    entity::SecondaryMap,
    ir::{self as clif, Function, Inst, InstructionData, Opcode as Operation, StackSlot, Type, Value},
};
use hashbrown::{HashMap, HashSet};
use iced_x86::{Code, Mnemonic};
use regalloc2::{RegClass, VReg};

use super::machine::{Argument::*, *};
use crate::translate::wide::{Intrinsic, WideFunction, WideVectors};

/// The most virtual registers that the allocator can number, with room to spare for one instruction.
const MOST_REGISTERS: usize = VReg::MAX - 4096;

/// `blocks` are those to emit, in order.
pub(super) fn select(
    wide: &WideFunction,
    blocks: &[clif::Block],
    vectors: WideVectors,
    is_pic: bool,
) -> Option<MachineFunction> {
    let function = &wide.function;
    let machine = MachineFunction {
        vectors,
        is_pic,
        blocks: Vec::new(),
        instructions: Vec::new(),
        register_count: 0,
        constants: Vec::new(),
        slot_bytes: 0,
    };
    let mut selector = Selector {
        function,
        intrinsics: &wide.intrinsics,
        machine,
        registers: SecondaryMap::new(),
        masks: SecondaryMap::new(),
        use_counts: SecondaryMap::new(),
        current_loads: HashSet::new(),
        constants: HashMap::new(),
        slots: SecondaryMap::new(),
        block: blocks[0],
        location: function.params.base_srcloc(),
    };
    for instruction in blocks.iter().flat_map(|&block| function.layout.block_insts(block)) {
        function.dfg.inst_values(instruction).for_each(|value| selector.use_counts[value] += 1);
    }
    selector.place_slots()?;
    selector.blocks(blocks)?;
    selector.machine.drop_dead_code();
    Some(selector.machine)
}

struct Selector<'a> {
    function: &'a Function,
    intrinsics: &'a HashMap<clif::FuncRef, Intrinsic>,
    machine: MachineFunction,
    registers: SecondaryMap<Value, Option<Virtual>>,
    /// The conditions that are in a mask register too.
    masks: SecondaryMap<Value, Option<Virtual>>,
    use_counts: SecondaryMap<Value, u32>,
    /// The loaded values that memory still holds.
    current_loads: HashSet<Value>,
    /// The offset of each.
    constants: HashMap<Vec<u8>, u32>,
    slots: SecondaryMap<StackSlot, i32>,
    block: clif::Block,
    /// That of the instruction that is being selected for.
    location: clif::SourceLoc,
}

impl From<Code> for Opcode {
    fn from(code: Code) -> Self {
        Self::Exact(code)
    }
}

impl From<Mnemonic> for Opcode {
    fn from(mnemonic: Mnemonic) -> Self {
        Self::Named(mnemonic)
    }
}

impl Selector<'_> {
    fn instruction(&mut self, instruction: Inst) -> Option<()> {
        let data = self.function.dfg.insts[instruction];
        self.location = self.function.srcloc(instruction);
        let arguments = self.function.dfg.inst_args(instruction);
        let results = self.function.dfg.inst_results(instruction);
        if self.machine.register_count > MOST_REGISTERS {
            return None;
        }
        let register = match data {
            InstructionData::Store { offset, .. } => return self.store(arguments[0], arguments[1], offset.into()),
            InstructionData::Call { func_ref, .. } if let Some(&intrinsic) = self.intrinsics.get(&func_ref) => {
                if results.is_empty() {
                    return self.memory_intrinsic(intrinsic, arguments);
                }
                self.intrinsic(intrinsic, self.type_of(results[0]), arguments)?
            }
            InstructionData::CallIndirect { .. } => return self.call(arguments[0], &arguments[1..], results),
            _ if matches!(data.opcode(), Operation::SaddOverflow | Operation::SmulOverflow) => {
                return self.with_overflow(data.opcode(), arguments, results);
            }
            _ if results.len() != 1 => return None,
            _ if self.is_rematerialized(results[0]) => return Some(()),
            InstructionData::Load { arg, offset, .. } => self.load(results[0], arg, offset.into())?,
            _ => self.computation(data, arguments, results[0])?,
        };
        self.registers[results[0]] = Some(register);
        Some(())
    }

    fn computation(&mut self, data: InstructionData, arguments: &[Value], result: Value) -> Option<Virtual> {
        use Operation::*;
        let ty = self.type_of(result);
        match data {
            InstructionData::IntCompare { cond, args, .. } => self.compare_integers(cond, args, result),
            InstructionData::FloatCompare { cond, args, .. } => self.compare_floats(cond, args, result),
            InstructionData::BinaryImm8 { opcode: Extractlane, arg, imm } => self.extract_lane(arg, imm),
            InstructionData::TernaryImm8 { opcode: Insertlane, args, imm } => self.insert_lane(args, imm),
            _ => match data.opcode() {
                GetStackPointer => Some(self.compute(Code::Lea_r64_m, ty, &[Memory(Address::Slot(0))])),
                Select | Bitselect => self.choose(arguments[0], arguments[1], arguments[2]),
                Splat => self.splat(ty, arguments[0]),
                ScalarToVector if ty.lane_bits() >= 32 => Some(self.in_vector_register(arguments[0])),
                Bitcast => Some(self.bitcast(arguments[0], result)),
                Uextend | Sextend | Ireduce | Fpromote | Fdemote | FcvtFromSint | FcvtToSint => {
                    self.convert(data.opcode(), arguments[0], ty)
                }
                opcode if ty.is_int() && ty.bits() <= 64 => self.integer(opcode, ty, arguments),
                _ if ty.is_int() || ty.lane_bits() < 32 => None,
                opcode => {
                    self.combine_masks(opcode, arguments, result);
                    self.vector(opcode, ty, arguments)
                }
            },
        }
    }

    fn type_of(&self, value: Value) -> Type {
        self.function.dfg.value_type(value)
    }

    fn definition(&self, value: Value) -> Option<InstructionData> {
        self.function.dfg.value_def(value).inst().map(|instruction| self.function.dfg.insts[instruction])
    }

    fn is_avx512(&self) -> bool {
        self.machine.vectors.bits == 512
    }

    fn new_register(&mut self, class: RegClass, bytes: u32) -> Virtual {
        self.machine.register_count += 1;
        Virtual { id: VReg::new(self.machine.register_count - 1, class), bytes }
    }

    fn register_for(&mut self, ty: Type) -> Virtual {
        if ty.is_int() { self.new_register(GENERAL, 8) } else { self.new_register(VECTOR, ty.bytes()) }
    }

    fn push(&mut self, opcode: impl Into<Opcode>, arguments: &[Argument], effect: Effect) -> &mut Instruction {
        let instruction = Instruction { location: self.location, ..Instruction::new(opcode.into(), arguments, effect) };
        self.machine.instructions.push_mut(instruction)
    }

    /// Emits an instruction that writes a new register, which comes first.
    fn write(&mut self, opcode: impl Into<Opcode>, result: Virtual, sources: &[Argument]) -> Virtual {
        self.push(opcode, &[&[Write(result)], sources].concat(), Effect::None);
        result
    }

    fn compute(&mut self, opcode: impl Into<Opcode>, ty: Type, sources: &[Argument]) -> Virtual {
        let result = self.register_for(ty);
        self.write(opcode, result, sources)
    }

    /// Emits an instruction that writes 32 bits of a general register, which clears the others.
    fn compute_half(&mut self, opcode: impl Into<Opcode>, sources: &[Argument]) -> Virtual {
        let result = self.new_register(GENERAL, 4);
        self.write(opcode, result, sources).sized(8)
    }

    /// Emits an instruction that overwrites its first source.
    fn update(&mut self, opcode: impl Into<Opcode>, old: Virtual, sources: &[Argument]) -> Virtual {
        let new = self.new_register(old.id.class(), old.bytes);
        self.push(opcode, &[&[Update(old, new)], sources].concat(), Effect::None);
        new
    }
}
