//! What Cranelift cannot express on x86-64, as small functions that the CPU back end assembles by hand.

use cranelift_module::FuncId;

/// Whether the host follows the System V convention of x86-64, which the thunks are written for.
pub(super) const HAS_THUNKS: bool = cfg!(all(target_arch = "x86_64", unix));

/// A register in which LLVM returns a part of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ResultRegister {
    /// `rax`, `rdx` or `rcx`, by its position among those.
    General(usize),
    Vector(usize),
    /// The next of the x87 stack, from its top.
    X87 {
        is_double: bool,
    },
}

/// A buffer has this many bytes for each part of a result.
pub(crate) const RESULT_SLOT_BYTES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Thunk {
    /// Passes on its arguments, of which so many bytes are on the stack. Two more words there are the address of a buffer and
    /// that of the function to call. It says in `al` that all vector registers may be in use, as a variadic function needs, and
    /// stores the `results` in the buffer.
    Outgoing { stack_bytes: usize, results: Vec<ResultRegister> },
    /// Calls `body` with its own arguments, and the address of a buffer in one more word. It returns the `results` from there.
    Incoming { body: FuncId, stack_bytes: usize, results: Vec<ResultRegister> },
    /// The quotient of a high and a low word by a word that is greater than the high one.
    DivideWords,
}
