//! x86 instructions on virtual registers, and what the register allocator asks of them.

use std::ops::Range;

use cranelift_codegen::ir::SourceLoc;
use cranelift_module::ModuleRelocTarget;
use iced_x86::{Code, Mnemonic};
use regalloc2::{Block, Inst, InstRange, MachineEnv, Operand, OperandKind, PReg, PRegSet, RegClass, VReg};
use smallvec::SmallVec;

use crate::translate::wide::WideVectors;

pub(super) const GENERAL: RegClass = RegClass::Int;
pub(super) const VECTOR: RegClass = RegClass::Vector;
/// AVX-512's mask registers take the class that is left.
pub(super) const MASK: RegClass = RegClass::Float;

pub(super) const RAX: PReg = PReg::new(0, GENERAL);
pub(super) const RDX: PReg = PReg::new(2, GENERAL);
/// By their numbers in an instruction.
pub(super) const GENERAL_ARGUMENTS: [usize; 6] = [7, 6, 2, 1, 8, 9];
pub(super) const VECTOR_ARGUMENT_COUNT: usize = 8;
pub(super) const CALLEE_SAVED: [usize; 5] = [3, 12, 13, 14, 15];
const CALLER_SAVED: [usize; 9] = [0, 1, 2, 6, 7, 8, 9, 10, 11];

/// The unit in which the allocator counts spill slots.
pub(super) const SLOT_BYTES: usize = 8;

/// A virtual register, and how much of it an instruction names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Virtual {
    pub(super) id: VReg,
    pub(super) bytes: u32,
}

impl Virtual {
    pub(super) fn sized(self, bytes: u32) -> Self {
        Self { bytes, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Address {
    Computed {
        base: Virtual,
        /// With its scale.
        index: Option<(Virtual, u32)>,
        displacement: i32,
    },
    /// An offset among the function's constants.
    Constant(u32),
    /// An offset among its stack slots.
    Slot(i32),
    /// An offset among the arguments that come on the stack.
    Parameter(i32),
}

/// What an instruction names, in Intel's order.
#[derive(Clone, Copy, Debug)]
pub(super) enum Argument {
    Read(Virtual),
    Write(Virtual),
    /// One register that is read as the first and written as the second.
    Update(Virtual, Virtual),
    Memory(Address),
    Byte(u8),
    /// An immediate that is extended to 64 bits.
    Signed(i32),
    Word(u64),
    /// The mask register that says which lanes are written, and whether the others become zero.
    Lanes(Virtual, Others),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Others {
    Kept,
    Zeroed,
}

#[derive(Clone, Debug)]
pub(super) enum Opcode {
    Exact(Code),
    /// Whichever form of a VEX or EVEX instruction takes these arguments.
    Named(Mnemonic),
    /// Defines the registers in which the function's arguments come.
    Enter,
    /// Loads the address of a function or of data.
    Symbol(ModuleRelocTarget),
    Call,
    Jump,
    /// To the first successor if the condition of this jump instruction holds, and else to the second.
    Branch(Code),
    Return,
    Trap,
}

/// Why an instruction stays even if nothing reads its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    /// The next instruction reads its flags.
    Flags,
    Visible,
}

#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub(super) opcode: Opcode,
    pub(super) arguments: SmallVec<[Argument; 4]>,
    /// The registers of the arguments in their order, and then those that the instruction does not name.
    pub(super) operands: SmallVec<[Operand; 4]>,
    pub(super) effect: Effect,
    pub(super) location: SourceLoc,
}

impl Instruction {
    pub(super) fn new(opcode: Opcode, arguments: &[Argument], effect: Effect) -> Self {
        let mut operands = SmallVec::new();
        for argument in arguments {
            match *argument {
                Argument::Read(register) | Argument::Lanes(register, _) => operands.push(Operand::reg_use(register.id)),
                Argument::Write(register) => operands.push(Operand::reg_def(register.id)),
                Argument::Update(old, new) => {
                    operands.extend([Operand::reg_use(old.id), Operand::reg_reuse_def(new.id, operands.len())]);
                }
                Argument::Memory(Address::Computed { base, index, .. }) => {
                    operands.push(Operand::reg_use(base.id));
                    operands.extend(index.map(|(index, _)| Operand::reg_use(index.id)));
                }
                Argument::Memory(_) | Argument::Byte(_) | Argument::Signed(_) | Argument::Word(_) => {}
            }
        }
        Self { opcode, arguments: SmallVec::from_slice(arguments), operands, effect, location: SourceLoc::default() }
    }

    fn registers(&self, kind: OperandKind) -> impl Iterator<Item = VReg> {
        self.operands.iter().filter(move |operand| operand.kind() == kind).map(|operand| operand.vreg())
    }
}

/// Only a block that ends in a jump passes values on.
#[derive(Default)]
pub(super) struct MachineBlock {
    pub(super) instructions: Range<usize>,
    pub(super) parameters: Vec<VReg>,
    pub(super) passed: Vec<VReg>,
    pub(super) successors: SmallVec<[Block; 2]>,
    pub(super) predecessors: SmallVec<[Block; 2]>,
    pub(super) is_cold: bool,
}

/// A function whose instructions are chosen.
pub(in crate::cpu) struct MachineFunction {
    pub(super) vectors: WideVectors,
    pub(super) is_pic: bool,
    /// In the order of the code, which has a register's definition before its uses.
    pub(super) blocks: Vec<MachineBlock>,
    pub(super) instructions: Vec<Instruction>,
    pub(super) register_count: usize,
    pub(super) constants: Vec<u8>,
    pub(super) slot_bytes: usize,
}

impl MachineFunction {
    /// Selection emits each value in every form that a user might want, and folds others into their users. This drops
    /// the forms that nobody took.
    pub(super) fn drop_dead_code(&mut self) {
        let mut is_read = vec![false; self.register_count];
        let mut is_live = vec![false; self.instructions.len()];
        for block in self.blocks.iter().rev() {
            block.passed.iter().for_each(|register| is_read[register.vreg()] = true);
            for position in block.instructions.clone().rev() {
                let instruction = &self.instructions[position];
                is_live[position] = instruction.effect == Effect::Visible
                    || instruction.effect == Effect::Flags && is_live[position + 1]
                    || instruction.registers(OperandKind::Def).any(|register| is_read[register.vreg()]);
                if is_live[position] {
                    instruction.registers(OperandKind::Use).for_each(|register| is_read[register.vreg()] = true);
                }
            }
        }
        let mut kept = 0;
        for block in &mut self.blocks {
            let count = is_live[block.instructions.clone()].iter().filter(|&&is_live| is_live).count();
            block.instructions = kept..kept + count;
            kept += count;
        }
        let mut is_live = is_live.into_iter();
        self.instructions.retain(|_| is_live.next() == Some(true));
    }

    fn caller_saved(&self) -> PRegSet {
        let is_avx512 = self.vectors.bits == 512;
        let general = CALLER_SAVED.map(|number| PReg::new(number, GENERAL));
        let vectors = (0..if is_avx512 { 32 } else { 16 }).map(|number| PReg::new(number, VECTOR));
        // The number 0 stands for no mask.
        let masks = (1..8).map(|number| PReg::new(number, MASK));
        general.into_iter().chain(vectors).chain(masks).fold(PRegSet::empty(), PRegSet::with)
    }

    pub(super) fn environment(&self) -> MachineEnv {
        let of_class = |class: RegClass| {
            self.caller_saved().into_iter().filter(|it| it.class() == class).fold(PRegSet::empty(), PRegSet::with)
        };
        let callee_saved =
            CALLEE_SAVED.map(|it| PReg::new(it, GENERAL)).into_iter().fold(PRegSet::empty(), PRegSet::with);
        MachineEnv {
            preferred_regs_by_class: [GENERAL, MASK, VECTOR].map(of_class),
            non_preferred_regs_by_class: [callee_saved, PRegSet::empty(), PRegSet::empty()],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        }
    }
}

impl regalloc2::Function for MachineFunction {
    fn num_insts(&self) -> usize {
        self.instructions.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let Range { start, end } = self.blocks[block.index()].instructions;
        InstRange::new(Inst::new(start), Inst::new(end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].parameters
    }

    fn is_ret(&self, instruction: Inst) -> bool {
        matches!(self.instructions[instruction.index()].opcode, Opcode::Return | Opcode::Trap)
    }

    fn is_branch(&self, instruction: Inst) -> bool {
        matches!(self.instructions[instruction.index()].opcode, Opcode::Jump | Opcode::Branch(_))
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].passed
    }

    fn inst_operands(&self, instruction: Inst) -> &[Operand] {
        &self.instructions[instruction.index()].operands
    }

    fn inst_clobbers(&self, instruction: Inst) -> PRegSet {
        let Instruction { opcode: Opcode::Call, operands, .. } = &self.instructions[instruction.index()] else {
            return PRegSet::empty();
        };
        let mut clobbers = self.caller_saved();
        for result in operands.iter().filter(|operand| operand.kind() == OperandKind::Def) {
            clobbers.remove(PReg::new(0, result.class()));
        }
        clobbers
    }

    fn num_vregs(&self) -> usize {
        self.register_count
    }

    fn spillslot_size(&self, class: RegClass) -> usize {
        if class == VECTOR { self.vectors.bits as usize / 8 / SLOT_BYTES } else { 1 }
    }

    fn is_block_cold(&self, block: Block) -> bool {
        self.blocks[block.index()].is_cold
    }
}
