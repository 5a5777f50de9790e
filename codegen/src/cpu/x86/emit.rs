//! Lays out a function's frame, code and constants.
//!
//! From high addresses to low, the frame has the caller's `rbp`, which `rbp` points to; the registers that must be kept;
//! the spill slots; and the stack slots, which `rsp` points to. Both kinds of slot start on a cache line.

use cranelift_codegen::ir::SourceLoc;
use cranelift_module::ModuleReloc;
use iced_x86::{Code, Mnemonic, OpKind, Register};
use marlstone_ir::Result;
use regalloc2::{Allocation, Block, Edit, InstOrEdit, Output, PReg, RegallocOptions};

use super::{
    assembler::{Assembler, Operand, Operands},
    machine::*,
};
use crate::{
    cpu::code::{Frame, MachineCode},
    translate::internal,
};

const LINE_BYTES: usize = 64;
const PAGE_BYTES: usize = 4096;

impl MachineFunction {
    pub(in crate::cpu) fn compile(&self) -> Result<MachineCode> {
        let options = RegallocOptions { validate_ssa: cfg!(debug_assertions), ..RegallocOptions::default() };
        let allocation = regalloc2::run(self, &self.environment(), &options).map_err(internal)?;
        Ok(Layout::new(self, &allocation).emit())
    }
}

/// Four bytes of code that are to hold a distance.
struct Patch<Target> {
    field: usize,
    /// The end of its instruction, from which the distance counts.
    origin: usize,
    target: Target,
}

struct Layout<'a> {
    function: &'a MachineFunction,
    allocation: &'a Output,
    assembler: Assembler,
    saved: Vec<Register>,
    spill_start: usize,
    /// For each block, the one where a jump to it really leads. A block that only jumps on is left out.
    destinations: Vec<Block>,
    jumps: Vec<Patch<Block>>,
    constant_uses: Vec<Patch<usize>>,
    relocations: Vec<ModuleReloc>,
}

impl<'a> Layout<'a> {
    fn new(function: &'a MachineFunction, allocation: &'a Output) -> Self {
        let moved = allocation.edits.iter().map(|&(_, Edit::Move { to, .. })| to);
        let used: Vec<PReg> = allocation.allocs.iter().copied().chain(moved).filter_map(Allocation::as_reg).collect();
        let saved = CALLEE_SAVED.map(|number| PReg::new(number, GENERAL)).into_iter().filter(|it| used.contains(it));

        let only_jumps = |block: Block| {
            let mut contents = allocation.block_insts_and_edits(function, block);
            let is_jump = |it| matches!(it, InstOrEdit::Inst(it) if matches!(function.instructions[it.index()].opcode, Opcode::Jump));
            contents.next().is_some_and(is_jump)
        };
        let destination = |block: Block| match function.blocks[block.index()].successors.first() {
            Some(&next) if only_jumps(block) && !only_jumps(next) => next,
            _ => block,
        };
        Self {
            function,
            allocation,
            assembler: Assembler::new(function.vectors.bits == 512),
            saved: saved.map(|register| real(register, 8)).collect(),
            spill_start: function.slot_bytes.next_multiple_of(LINE_BYTES),
            destinations: (0..function.blocks.len()).map(Block::new).map(destination).collect(),
            jumps: Vec::new(),
            constant_uses: Vec::new(),
            relocations: Vec::new(),
        }
    }

    fn emit(mut self) -> MachineCode {
        let frame_bytes = self.prologue();
        let blocks = (0..self.function.blocks.len()).map(Block::new);
        let blocks: Vec<Block> = blocks.filter(|&block| self.destinations[block.index()] == block).collect();
        let mut lines: Vec<(u32, SourceLoc)> = Vec::new();
        let mut starts = vec![0; self.function.blocks.len()];
        for (position, &block) in blocks.iter().enumerate() {
            starts[block.index()] = self.assembler.length;
            for step in self.allocation.block_insts_and_edits(self.function, block) {
                match step {
                    InstOrEdit::Edit(&Edit::Move { from, to }) => self.copy(from, to),
                    InstOrEdit::Inst(it) => {
                        let instruction = &self.function.instructions[it.index()];
                        if !instruction.location.is_default()
                            && lines.last().is_none_or(|&(_, last)| last != instruction.location)
                        {
                            lines.push((self.assembler.length as u32, instruction.location));
                        }
                        self.instruction(instruction, self.allocation.inst_allocs(it));
                        self.leave(&instruction.opcode, block, blocks.get(position + 1).copied());
                    }
                }
            }
        }

        let mut bytes = self.assembler.into_bytes();
        let code_length = bytes.len();
        bytes.resize(code_length.next_multiple_of(LINE_BYTES), 0);
        let constants_start = bytes.len();
        bytes.extend(&self.function.constants);
        let jumps = self.jumps.iter().map(|it| (it.field, it.origin, starts[it.target.index()]));
        let constants = self.constant_uses.iter().map(|it| (it.field, it.origin, constants_start + it.target));
        for (field, origin, target) in jumps.chain(constants) {
            bytes[field..][..4].copy_from_slice(&(target as i32 - origin as i32).to_le_bytes());
        }
        // DWARF numbers the registers that must be kept as the instructions do.
        let frame = Frame::Linked(self.saved.iter().map(|register| register.number() as u16).collect());
        MachineCode { bytes, code_length, relocations: self.relocations, frame_bytes, frame, lines }
    }

    /// Gives the most bytes that the frame takes.
    fn prologue(&mut self) -> usize {
        let [rsp, rax] = [Register::RSP, Register::RAX].map(Operand::Register);
        let assembler = &mut self.assembler;
        assembler.link_frame();
        for &register in &self.saved {
            assembler.exact(Code::Push_r64, &[Operand::Register(register)][..]);
        }
        let slot_bytes = self.spill_start + self.allocation.num_spillslots * SLOT_BYTES;
        // Each page is touched in turn, so that a large frame cannot step over the guard page.
        for _ in 0..slot_bytes / PAGE_BYTES {
            assembler.exact(Code::Sub_rm64_imm32, &[rsp, Operand::signed(PAGE_BYTES as i32)][..]);
            assembler.exact(Code::Mov_rm64_r64, &[Operand::at(Register::RSP, 0), rax][..]);
        }
        assembler.exact(Code::Sub_rm64_imm32, &[rsp, Operand::signed((slot_bytes % PAGE_BYTES) as i32)][..]);
        assembler.exact(Code::And_rm64_imm32, &[rsp, Operand::signed(-(LINE_BYTES as i32))][..]);
        8 * self.saved.len() + slot_bytes + LINE_BYTES
    }

    fn epilogue(&mut self) {
        let saved_start = Operand::at(Register::RBP, -8 * self.saved.len() as i32);
        self.assembler.exact(Code::Lea_r64_m, &[Operand::Register(Register::RSP), saved_start][..]);
        for &register in self.saved.iter().rev().chain([&Register::RBP]) {
            self.assembler.exact(Code::Pop_r64, &[Operand::Register(register)][..]);
        }
        self.leave_wide_state();
        self.assembler.exact(Code::Retnq, &[][..]);
    }

    /// Other code may use SSE, which is slow while the upper halves of the registers hold anything.
    fn leave_wide_state(&mut self) {
        self.assembler.exact(Code::VEX_Vzeroupper, &[][..]);
    }

    fn copy(&mut self, from: Allocation, to: Allocation) {
        let class = from.as_reg().or(to.as_reg()).expect("no move is from memory to memory").class();
        let bytes = if class == VECTOR { self.function.vectors.bits / 8 } else { 8 };
        let operands = [to, from].map(|place| match place.as_stack() {
            Some(slot) => Operand::at(Register::RSP, (self.spill_start + slot.index() * SLOT_BYTES) as i32),
            None => Operand::Register(real(place.as_reg().expect("it is not on the stack"), bytes)),
        });
        match class {
            VECTOR => self.assembler.named(Mnemonic::Vmovups, &operands[..]),
            MASK => self.assembler.named(Mnemonic::Kmovw, &operands[..]),
            GENERAL if to.is_reg() => self.assembler.exact(Code::Mov_r64_rm64, &operands[..]),
            GENERAL => self.assembler.exact(Code::Mov_rm64_r64, &operands[..]),
        }
    }

    fn instruction(&mut self, instruction: &Instruction, places: &[Allocation]) {
        let operands = operands_of(instruction, places);
        let start = self.assembler.length;
        match &instruction.opcode {
            &Opcode::Exact(code) => self.assembler.exact(code, operands),
            &Opcode::Named(mnemonic) => self.assembler.named(mnemonic, operands),
            Opcode::Symbol(symbol) => {
                self.relocations.push(self.assembler.load_symbol(
                    operands.list[0],
                    symbol.clone(),
                    self.function.is_pic,
                ));
            }
            Opcode::Call => {
                self.leave_wide_state();
                self.assembler.exact(Code::Call_rm64, operands);
            }
            Opcode::Return => self.epilogue(),
            Opcode::Trap => self.assembler.exact(Code::Ud2, operands),
            Opcode::Enter | Opcode::Jump | Opcode::Branch(_) => {}
        }
        for argument in &instruction.arguments {
            if let &Argument::Memory(Address::Constant(offset)) = argument {
                let field = self.assembler.displacement_offset(start);
                self.constant_uses.push(Patch { field, origin: self.assembler.length, target: offset as usize });
            }
        }
    }

    /// Emits the jumps of an instruction that ends a block, but for one to the block that follows.
    fn leave(&mut self, opcode: &Opcode, block: Block, following: Option<Block>) {
        let successor =
            |number: usize| self.destinations[self.function.blocks[block.index()].successors[number].index()];
        let last = match *opcode {
            Opcode::Jump => successor(0),
            Opcode::Branch(code) => {
                let [taken, other] = [successor(0), successor(1)];
                if Some(taken) == following {
                    return self.jump(code.negate_condition_code(), other);
                }
                self.jump(code, taken);
                other
            }
            _ => return,
        };
        if Some(last) != following {
            self.jump(Code::Jmp_rel32_64, last);
        }
    }

    fn jump(&mut self, code: Code, target: Block) {
        self.assembler.jump(code);
        self.jumps.push(Patch { field: self.assembler.length - 4, origin: self.assembler.length, target });
    }
}

fn operands_of(instruction: &Instruction, places: &[Allocation]) -> Operands {
    let mut places = places.iter().map(|place| place.as_reg().expect("every operand asks for a register"));
    let mut take = |register: Virtual| real(places.next().expect("each register has a place"), register.bytes);
    let mut operands = Operands::from(&[][..]);
    for &argument in &instruction.arguments {
        let operand = match argument {
            Argument::Read(register) | Argument::Write(register) => Operand::Register(take(register)),
            Argument::Update(old, new) => {
                take(old);
                Operand::Register(take(new))
            }
            Argument::Memory(Address::Computed { base, index, displacement }) => {
                let base = take(base);
                let (index, scale) = index.map_or((Register::None, 1), |(index, scale)| (take(index), scale));
                Operand::Memory { base, index, scale, displacement }
            }
            Argument::Memory(Address::Constant(_)) => Operand::at(Register::RIP, 0),
            Argument::Memory(Address::Slot(offset)) => Operand::at(Register::RSP, offset),
            // The caller's `rbp` and the return address come first.
            Argument::Memory(Address::Parameter(offset)) => Operand::at(Register::RBP, 16 + offset),
            Argument::Byte(byte) => Operand::Immediate(OpKind::Immediate8, byte.into()),
            Argument::Signed(number) => Operand::signed(number),
            Argument::Word(bits) => Operand::Immediate(OpKind::Immediate64, bits),
            Argument::Lanes(mask, others) => {
                operands.mask = take(mask);
                operands.zeroes_other_lanes = others == Others::Zeroed;
                continue;
            }
        };
        operands.list.push(operand);
    }
    operands
}

/// The name of so many bytes of a register.
fn real(register: PReg, bytes: u32) -> Register {
    let number = register.hw_enc() as u32;
    match (register.class(), bytes) {
        // The four registers of high bytes lie between those of low ones.
        (GENERAL, 1) if number >= 4 => Register::SPL + (number - 4),
        (GENERAL, 1) => Register::AL + number,
        (GENERAL, 2) => Register::AX + number,
        (GENERAL, 4) => Register::EAX + number,
        (GENERAL, _) => Register::RAX + number,
        (VECTOR, ..=16) => Register::XMM0 + number,
        (VECTOR, 32) => Register::YMM0 + number,
        (VECTOR, _) => Register::ZMM0 + number,
        (MASK, _) => Register::K0 + number,
    }
}
