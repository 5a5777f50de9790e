//! The functions of mlir-runner's libraries, for modules in the llvm dialect. They print to standard output.

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    io::{self, Write},
    time::SystemTime,
};

use super::{
    descriptors::{Ranked, Unranked},
    printing,
};
use crate::ElementType;

/// Writes out what the C library holds back, so that it comes before whatever Rust prints next.
pub(in crate::cpu) fn flush_c_output() {
    unsafe extern "C" {
        fn fflush(stream: *mut c_void) -> c_int;
    }
    // SAFETY: a null pointer stands for all streams.
    unsafe { fflush(std::ptr::null_mut()) };
}

/// As in C, a failure to print goes unnoticed.
fn print(text: impl AsRef<[u8]>) {
    flush_c_output();
    let mut output = io::stdout().lock();
    _ = output.write_all(text.as_ref()).and_then(|()| output.flush());
}

/// # Safety
/// It must describe live memory with such elements.
unsafe fn print_memref(memref: &Unranked, element: ElementType, is_unranked: bool) {
    // SAFETY: the caller has promised the same.
    let array = unsafe { memref.array(element) };
    let mut text = Vec::new();
    // SAFETY: likewise.
    if let Ok(copy) = unsafe { array.gather() } {
        _ = printing::memref(&mut text, &array, &copy, is_unranked);
    }
    print(text);
}

macro_rules! functions {
    ($name:expr; $($own:ident($($parameter:ident: $ty:ty),*) $(-> $result:ty)? $body:block)*) => {
        match $name {
            $(stringify!($own) => {
                unsafe extern "C" fn function($($parameter: $ty),*) $(-> $result)? $body
                Some(function as *const u8)
            })*
            _ => None,
        }
    };
}

pub(super) fn symbol(name: &str) -> Option<*const u8> {
    let scalar = functions! { name;
        printI64(number: i64) { print(number.to_string()) }
        printU64(number: u64) { print(number.to_string()) }
        printF32(number: f32) { print(printing::general(number.into())) }
        printF64(number: f64) { print(printing::general(number)) }
        printF16(bits: u16) { print(printing::general(half::f16::from_bits(bits).into())) }
        printBF16(bits: u16) { print(printing::general(half::bf16::from_bits(bits).into())) }
        printOpen() { print("( ") }
        printClose() { print(" )") }
        printComma() { print(", ") }
        printNewline() { print("\n") }
        // SAFETY: the program's author has vouched for its pointers.
        printString(text: *const c_char) { print(unsafe { CStr::from_ptr(text) }.to_bytes()) }
        printFlops(flops: f64) { _ = writeln!(io::stderr(), "{:.6} GFLOPS", flops / 1e9) }
        rtclock() -> f64 { SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() }
    };
    scalar.or_else(|| memref_printer(name))
}

/// `printMemrefF32` and its kin take a rank and a descriptor. With `_mlir_ciface_` before, they take the address of those two,
/// or with a rank in their name, as in `printMemref2dF32`, the descriptor alone.
fn memref_printer(name: &str) -> Option<*const u8> {
    let unwrapped = name.strip_prefix("_mlir_ciface_");
    let suffix = unwrapped.unwrap_or(name).strip_prefix("printMemref")?;
    let (rank, element) = match suffix.as_bytes() {
        [rank @ b'0'..=b'4', b'd', ..] => (Some(usize::from(rank - b'0')), &suffix[2..]),
        _ => (None, suffix),
    };
    macro_rules! by_element {
        ($($suffix:literal => $element:ident,)*) => {
            match element {
                $($suffix => {
                    unsafe extern "C" fn plain(rank: usize, descriptor: *const Ranked) {
                        // SAFETY: the program's author has vouched for its pointers.
                        unsafe { print_memref(&Unranked { rank, descriptor }, ElementType::$element, true) }
                    }
                    unsafe extern "C" fn wrapped(memref: &Unranked) {
                        // SAFETY: the program's author has vouched for its pointers.
                        unsafe { print_memref(memref, ElementType::$element, true) }
                    }
                    unsafe extern "C" fn ranked<const RANK: usize>(descriptor: *const Ranked) {
                        // SAFETY: the program's author has vouched for its pointers.
                        unsafe { print_memref(&Unranked { rank: RANK, descriptor }, ElementType::$element, false) }
                    }
                    match (unwrapped, rank) {
                        (None, None) => Some(plain as *const u8),
                        (Some(_), None) => Some(wrapped as *const u8),
                        (Some(_), Some(rank)) => {
                            Some([ranked::<0>, ranked::<1>, ranked::<2>, ranked::<3>, ranked::<4>][rank] as *const u8)
                        }
                        (None, Some(_)) => None,
                    }
                })*
                _ => None,
            }
        };
    }
    by_element! {
        "I8" => I8, "I16" => I16, "I32" => I32, "I64" => I64, "Ind" => U64, "F16" => F16, "BF16" => BF16, "F32" => F32,
        "F64" => F64, "C32" => ComplexF32, "C64" => ComplexF64,
    }
}
