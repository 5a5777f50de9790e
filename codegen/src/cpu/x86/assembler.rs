//! From instructions on real registers to bytes.

use cranelift_codegen::binemit::Reloc;
use cranelift_module::{ModuleReloc, ModuleRelocTarget};
use hashbrown::HashMap;
use iced_x86::{Code, Encoder, EncodingKind, Instruction, Mnemonic, OpKind, Register};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Register(Register),
    Memory { base: Register, index: Register, scale: u32, displacement: i32 },
    Immediate(OpKind, u64),
}

impl Operand {
    pub(super) fn at(base: Register, displacement: i32) -> Self {
        Self::Memory { base, index: Register::None, scale: 1, displacement }
    }

    pub(super) fn signed(number: i32) -> Self {
        Self::Immediate(OpKind::Immediate32to64, i64::from(number).cast_unsigned())
    }

    /// All that decides which form of an instruction takes it.
    fn kind(self) -> (OpKind, usize, bool) {
        match self {
            Self::Register(register) => (OpKind::Register, register.size(), register.is_gpr()),
            Self::Memory { .. } => (OpKind::Memory, 0, false),
            Self::Immediate(kind, _) => (kind, 0, false),
        }
    }
}

/// An instruction that still lacks its opcode.
pub(super) struct Operands {
    pub(super) list: SmallVec<[Operand; 4]>,
    pub(super) mask: Register,
    pub(super) zeroes_other_lanes: bool,
}

impl From<&[Operand]> for Operands {
    fn from(list: &[Operand]) -> Self {
        Self { list: SmallVec::from_slice(list), mask: Register::None, zeroes_other_lanes: false }
    }
}

type Signature = (Mnemonic, SmallVec<[(OpKind, usize, bool); 4]>);

pub(super) struct Assembler {
    encoder: Encoder,
    pub(super) length: usize,
    /// With AVX-512 the EVEX form comes first, since only that reaches all registers.
    encodings: &'static [EncodingKind],
    forms: HashMap<Signature, Code>,
}

impl Assembler {
    pub(super) fn new(has_avx512: bool) -> Self {
        let encodings = &[EncodingKind::EVEX, EncodingKind::VEX][usize::from(!has_avx512)..];
        Self { encoder: Encoder::new(64), length: 0, encodings, forms: HashMap::new() }
    }

    pub(super) fn exact(&mut self, code: Code, operands: impl Into<Operands>) {
        self.push(&build(code, &operands.into(), self.length));
    }

    pub(super) fn named(&mut self, mnemonic: Mnemonic, operands: impl Into<Operands>) {
        let operands = operands.into();
        let signature = (mnemonic, operands.list.iter().map(|operand| operand.kind()).collect());
        let code = *self.forms.entry(signature).or_insert_with(|| find_form(mnemonic, &operands, self.encodings));
        self.exact(code, operands);
    }

    /// A jump whose last four bytes are its distance, to be filled in.
    pub(super) fn jump(&mut self, code: Code) {
        self.push(&Instruction::with_branch(code, 0).expect("it is a jump"));
    }

    /// Loads the address of a function or of data, and gives what the linker must fill in.
    pub(super) fn load_symbol(&mut self, register: Operand, name: ModuleRelocTarget, is_pic: bool) -> ModuleReloc {
        let (kind, field_bytes, addend) = if is_pic {
            self.exact(Code::Mov_r64_rm64, &[register, Operand::at(Register::RIP, 0)][..]);
            (Reloc::X86GOTPCRel4, 4, -4)
        } else {
            self.exact(Code::Mov_r64_imm64, &[register, Operand::Immediate(OpKind::Immediate64, 0)][..]);
            (Reloc::Abs8, 8, 0)
        };
        ModuleReloc { offset: (self.length - field_bytes) as u32, kind, name, addend }
    }

    /// Starts a frame that `rbp` points to.
    pub(super) fn link_frame(&mut self) {
        let [rbp, rsp] = [Register::RBP, Register::RSP].map(Operand::Register);
        self.exact(Code::Push_r64, &[rbp][..]);
        self.exact(Code::Mov_r64_rm64, &[rbp, rsp][..]);
    }

    fn push(&mut self, instruction: &Instruction) {
        match self.encoder.encode(instruction, self.length as u64) {
            Ok(length) => self.length += length,
            Err(fault) => unreachable!("selection made a {:?} that has no encoding: {fault}", instruction.code()),
        }
    }

    /// Where the displacement of the last instruction is, if that began at `start`.
    pub(super) fn displacement_offset(&self, start: usize) -> usize {
        start + self.encoder.get_constant_offsets().displacement_offset()
    }

    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        self.encoder.take_buffer()
    }
}

/// The encoder knows which operands each form takes, so the forms are simply tried.
fn find_form(mnemonic: Mnemonic, operands: &Operands, encodings: &[EncodingKind]) -> Code {
    let forms: Vec<Code> = Code::values().filter(|code| code.mnemonic() == mnemonic).collect();
    let fits = |&code: &Code| {
        let instruction = build(code, operands, 0);
        instruction.op_count() as usize == operands.list.len() && Encoder::new(64).encode(&instruction, 0).is_ok()
    };
    let in_order = encodings.iter().flat_map(|&kind| forms.iter().copied().filter(move |code| code.encoding() == kind));
    in_order.into_iter().find(fits).unwrap_or_else(|| unreachable!("selection made a {mnemonic:?} that has no form"))
}

fn build(code: Code, operands: &Operands, position: usize) -> Instruction {
    let mut instruction = Instruction::default();
    instruction.set_code(code);
    instruction.set_op_mask(operands.mask);
    instruction.set_zeroing_masking(operands.zeroes_other_lanes);
    for (number, &operand) in (0..).zip(&operands.list) {
        instruction.set_op_kind(number, operand.kind().0);
        match operand {
            Operand::Register(register) => instruction.set_op_register(number, register),
            Operand::Immediate(_, bits) => instruction.set_immediate_u64(number, bits),
            Operand::Memory { base, index, scale, displacement } => {
                // The encoder takes the place that a relative address leads to. Any near one does until it is patched.
                let displacement = if base == Register::RIP { position as i64 } else { displacement.into() };
                instruction.set_memory_base(base);
                instruction.set_memory_index(index);
                instruction.set_memory_index_scale(scale);
                instruction.set_memory_displacement64(displacement.cast_unsigned());
                instruction.set_memory_displ_size(u32::from(displacement != 0));
            }
        }
    }
    instruction
}
