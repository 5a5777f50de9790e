//! The machine code of the [thunks](crate::translate::thunks).

use cranelift_module::ModuleRelocTarget;
use iced_x86::{Code, OpKind, Register};

use super::assembler::{Assembler, Operand};
use crate::{
    cpu::code::{Frame, MachineCode},
    translate::thunks::{RESULT_SLOT_BYTES, ResultRegister, Thunk},
};

/// No argument and no result is passed in this.
const SCRATCH: Operand = Operand::Register(Register::R11);
/// The arguments on the stack follow the caller's `rbp` and the return address.
const FIRST_ARGUMENT: usize = 16;

pub(in crate::cpu) fn assemble_thunk(thunk: &Thunk, is_pic: bool) -> MachineCode {
    let mut assembler = Assembler::new(false);
    let mut relocations = Vec::new();
    let mut frame_bytes = 0;
    let [rax, rcx, rdx, rsi, rdi] =
        [Register::RAX, Register::RCX, Register::RDX, Register::RSI, Register::RDI].map(Operand::Register);
    assembler.link_frame();
    match *thunk {
        Thunk::DivideWords => {
            for (target, source) in [(rcx, rdx), (rdx, rdi), (rax, rsi)] {
                assembler.exact(Code::Mov_r64_rm64, &[target, source][..]);
            }
            assembler.exact(Code::Div_rm64, &[rcx][..]);
        }
        Thunk::Outgoing { stack_bytes, ref results } => {
            frame_bytes = copy_arguments(&mut assembler, stack_bytes, 0);
            assembler.exact(
                Code::Mov_r32_imm32,
                &[Operand::Register(Register::EAX), Operand::Immediate(OpKind::Immediate32, 8)][..],
            );
            assembler.exact(Code::Call_rm64, &[at(Register::RBP, FIRST_ARGUMENT + stack_bytes + 8)][..]);
            assembler.exact(Code::Mov_r64_rm64, &[SCRATCH, at(Register::RBP, FIRST_ARGUMENT + stack_bytes)][..]);
            for (position, &register) in results.iter().enumerate() {
                store(&mut assembler, register, at(Register::R11, position * RESULT_SLOT_BYTES));
            }
        }
        Thunk::Incoming { body, stack_bytes, ref results } => {
            let buffer = stack_bytes + 8;
            frame_bytes = copy_arguments(&mut assembler, stack_bytes, 8 + results.len() * RESULT_SLOT_BYTES);
            assembler.exact(Code::Lea_r64_m, &[SCRATCH, at(Register::RSP, buffer)][..]);
            assembler.exact(Code::Mov_rm64_r64, &[at(Register::RSP, stack_bytes), SCRATCH][..]);
            relocations.push(assembler.load_symbol(SCRATCH, ModuleRelocTarget::user(0, body.as_u32()), is_pic));
            assembler.exact(Code::Call_rm64, &[SCRATCH][..]);
            // What is loaded last is on top of the x87's stack.
            for (position, &register) in results.iter().enumerate().rev() {
                load(&mut assembler, register, at(Register::RSP, buffer + position * RESULT_SLOT_BYTES));
            }
        }
    }
    assembler.exact(Code::Leaveq, &[][..]);
    assembler.exact(Code::Retnq, &[][..]);
    let bytes = assembler.into_bytes();
    MachineCode {
        code_length: bytes.len(),
        bytes,
        relocations,
        frame_bytes,
        frame: Frame::Linked(Vec::new()),
        lines: Vec::new(),
    }
}

fn at(base: Register, offset: usize) -> Operand {
    Operand::at(base, offset as i32)
}

/// Makes a frame that starts with a copy of the arguments on the stack, and has so many bytes more. Gives its length.
fn copy_arguments(assembler: &mut Assembler, stack_bytes: usize, more_bytes: usize) -> usize {
    let frame_bytes = (stack_bytes + more_bytes).next_multiple_of(16);
    let above = Operand::signed((frame_bytes - stack_bytes) as i32);
    assembler.exact(Code::Sub_rm64_imm32, &[Operand::Register(Register::RSP), above][..]);
    for offset in (0..stack_bytes).step_by(8).rev() {
        assembler.exact(Code::Push_rm64, &[at(Register::RBP, FIRST_ARGUMENT + offset)][..]);
    }
    frame_bytes
}

fn general(position: usize) -> Operand {
    Operand::Register([Register::RAX, Register::RDX, Register::RCX][position])
}

fn vector(position: usize) -> Operand {
    Operand::Register(Register::XMM0 + position as u32)
}

fn store(assembler: &mut Assembler, register: ResultRegister, place: Operand) {
    match register {
        ResultRegister::General(position) => assembler.exact(Code::Mov_rm64_r64, &[place, general(position)][..]),
        ResultRegister::Vector(position) => assembler.exact(Code::Movups_xmmm128_xmm, &[place, vector(position)][..]),
        ResultRegister::X87 { is_double } => {
            assembler.exact(if is_double { Code::Fstp_m64fp } else { Code::Fstp_m32fp }, &[place][..])
        }
    }
}

fn load(assembler: &mut Assembler, register: ResultRegister, place: Operand) {
    match register {
        ResultRegister::General(position) => assembler.exact(Code::Mov_r64_rm64, &[general(position), place][..]),
        ResultRegister::Vector(position) => assembler.exact(Code::Movups_xmm_xmmm128, &[vector(position), place][..]),
        ResultRegister::X87 { is_double } => {
            assembler.exact(if is_double { Code::Fld_m64fp } else { Code::Fld_m32fp }, &[place][..])
        }
    }
}
