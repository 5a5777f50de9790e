//! Our own emitter for x86-64, for the functions that have [wide vectors](crate::translate::wide).
//!
//! It takes what Cranelift would take, and does the least that loop nests need:
//!
//! 1. [`optimize`] shares equal computations and moves them out of loops. It never moves a load, so a register tile
//!    stays as it was written.
//! 2. [`select`] picks instructions. It declines a function with anything that it has none for, and that function is
//!    translated again, with 128-bit vectors, for Cranelift.
//! 3. The `regalloc2` crate assigns registers.
//! 4. [`emit`] lays out the frame and the blocks, and the `iced-x86` crate writes the bytes.
//!
//! It follows the System V calling convention.

mod assembler;
mod emit;
mod machine;
mod optimize;
mod select;
mod thunks;

use std::fmt::Write;

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};
pub(super) use machine::MachineFunction;

pub(super) use thunks::assemble_thunk;

use crate::translate::wide::{WideFunction, WideVectors};

/// The widest vectors of this machine that have at most so many bits, if they have more than 128.
#[cfg(all(target_arch = "x86_64", not(windows)))]
pub(super) fn host_vectors(most_bits: u32) -> Option<WideVectors> {
    macro_rules! has {
        ($($feature:tt)*) => { $(std::is_x86_feature_detected!($feature))&&* };
    }
    if most_bits < 256 || !has!("avx2" "fma" "f16c" "bmi2") {
        None
    } else if most_bits >= 512 && has!("avx512f" "avx512dq" "avx512bw" "avx512vl") {
        Some(WideVectors { bits: 512, has_byte_products: has!("avx512vnni") })
    } else {
        Some(WideVectors { bits: 256, has_byte_products: false })
    }
}

#[cfg(not(all(target_arch = "x86_64", not(windows))))]
pub(super) fn host_vectors(_: u32) -> Option<WideVectors> {
    None
}

/// The function's instructions, if there are some for all that it does.
pub(super) fn lower(mut function: WideFunction, vectors: WideVectors, is_pic: bool) -> Option<MachineFunction> {
    let blocks = optimize::optimize(&mut function);
    select::select(&function, &blocks, vectors, is_pic)
}

/// Machine code as text, an instruction a line, after its offset.
pub(super) fn disassemble(code: &[u8]) -> String {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_branch_leading_zeros(false);
    let mut text = String::new();
    for instruction in Decoder::new(64, code, DecoderOptions::NONE) {
        _ = write!(text, "{:6X}  ", instruction.ip());
        formatter.format(&instruction, &mut text);
        text.push('\n');
    }
    text
}
