//! The scalar code and the loops that a program spells out, as a language's front end emits them.
//!
//! There are two kinds of such functions, and the same passes serve both:
//!
//! - An `llvm.func` means what it means to LLVM, so what is undefined may be assumed not to happen. Its arithmetic and its
//!   branches are first [raised](raise) to arith and cf. Its pointers, loads, stores and calls stay as they are.
//! - A `func.func` is checked when it runs, and one that fails must report its first bad operation. So nothing that can fail
//!   is moved, or dropped for being unused. That rules out `canonicalize` and `cse`.
//!
//! Three analyses lie under the passes: [`forms`] of integers, [`aliases`] between accesses, and the [`evolution`] of
//! values in a loop. What they cannot prove of a loop, a [`guard`] tests before it runs.

mod aliases;
mod branches;
mod conditionals;
mod divisions;
mod evolution;
mod forms;
mod forward;
mod guard;
mod inline;
mod partition;
mod raise;
mod recover;
mod recursion;
mod simplify;
mod specialize;
mod strength;
mod unroll;

pub(crate) use divisions::expand_constant_divisions;
pub(crate) use forward::forward_stores;
pub(crate) use inline::inline_scalar_functions;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, ArrayAttribute, Operation, StringAttribute, Type, Value, interfaces::LoopLike};
use marlstone_llvm::{self as llvm, LLVMFuncOperation};
pub(crate) use raise::raise_to_arith;
pub(crate) use recover::recover_loops;
pub(crate) use recursion::eliminate_tail_recursion;
pub(crate) use simplify::simplify_scalar_functions;
pub(crate) use specialize::specialize_loops;
pub(crate) use strength::reduce_strength;
pub(crate) use unroll::unroll_short_loops;

use crate::loops::cannot_fail;

/// The functions of the C library that return twice, which a program need not say of them.
const RETURNING_TWICE: [&str; 6] = ["setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "getcontext"];

/// The functions with a body that may be optimised.
fn functions(root: Operation, ir: &Arena) -> Vec<Operation> {
    let mut functions = Vec::new();
    let mut returning_twice = RETURNING_TWICE.to_vec();
    let mut walk = root.walk(ir);
    while let Some(operation) = walk.next() {
        if operation.is::<FuncOperation>(ir) || operation.is::<LLVMFuncOperation>(ir) {
            walk.skip_nested();
            if !operation.regions(ir)[0].is_empty(ir) && operation.attribute(ir, "optimize_none").is_none() {
                functions.push(operation);
            }
            let passed = operation.attribute(ir, "passthrough").and_then(|it| it.cast::<ArrayAttribute>());
            if passed.into_iter().flatten().any(|it| it.cast().map(StringAttribute::bytes) == Some(b"returns_twice")) {
                returning_twice.extend(operation.symbol_name(ir).map(StringAttribute::as_str));
            }
        }
    }
    // After a second return, registers and spill slots hold whatever came later. Variables in memory are still there.
    let returns_twice = |operation: Operation| {
        let callee = operation.cast::<llvm::CallOperation>(ir).and_then(|call| call.callee(ir));
        callee.is_some_and(|callee| returning_twice.contains(&callee))
    };
    functions.retain(|&function| !is_llvm(function, ir) || !function.walk(ir).any(returns_twice));
    functions
}

/// Those that have a loop or a branch.
fn functions_with_control_flow(root: Operation, ir: &Arena) -> Vec<Operation> {
    let is_control = |operation: Operation| {
        !operation.successors(ir).is_empty()
            || !operation.regions(ir).is_empty()
                && operation.interface::<LoopLike>(ir).is_some()
                && !operation.is::<marlstone_scf::ParallelOperation>(ir)
    };
    functions(root, ir).into_iter().filter(|function| function.walk(ir).any(is_control)).collect()
}

fn is_llvm(function: Operation, ir: &Arena) -> bool {
    function.is::<LLVMFuncOperation>(ir)
}

/// Whether an operation may be moved anywhere or dropped. A view of a memref may not, since it is checked.
fn only_computes(operation: Operation, ir: &Arena) -> bool {
    operation.regions(ir).is_empty()
        && !operation.results(ir).is_empty()
        && cannot_fail(operation, ir)
        && !operation.result_types(ir).any(|ty| ty.is_shaped() && !ty.is_vector())
}

/// Erases what only computes and is not used.
fn erase_dead_computations(function: Operation, ir: &mut Arena) {
    for operation in function.walk(ir).collect::<Vec<_>>().into_iter().rev() {
        if !operation.is_used(ir) && only_computes(operation, ir) {
            operation.erase(ir);
        }
    }
}

/// The bits of an integer, an index or a pointer that fits a register.
fn word_bits(ty: Type) -> Option<u32> {
    let is_word = ty.is_index() || ty.is::<llvm::PointerType>();
    if is_word { Some(64) } else { ty.bit_width().filter(|bits| ty.is_signless_integer() && (1..=64).contains(bits)) }
}

/// A constant that is such a word, read as signed.
fn constant_word(value: Value, ir: &Arena) -> Option<i64> {
    word_bits(value.ty(ir))?;
    value.defined_by::<marlstone_arith::ConstantOperation>(ir)?;
    value.constant_i64(ir)
}
