//! Hints, debug information, coroutines and traps.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, syntax::*, verify};

operations! {
    group llvm_program_intrinsics;

    /// An integer with a note for other tools.
    op Annotation = "llvm.intr.annotation" {
        operands { integer: SIGNLESS_INTEGER, annotation: POINTER, file_name: POINTER, line: I32 }
        inferred results { res: SIGNLESS_INTEGER }
        rules { same_type(&["res", "integer"]), same_type(&["annotation", "file_name"]) }
    }

    /// Promises that a condition holds.
    op Assume = "llvm.intr.assume" {
        operands { cond: I1, op_bundle_operands*: TYPE }
        attributes { op_bundle_sizes: I32Array, op_bundle_tags?: Array }
        syntax: custom(parse_assume, print_assume),
        verify: verify::bundles,
    }

    family {
        results { res: TYPE }
        syntax: format("attr-dict `:` type($res)"),
    } for {
        /// The alignment of a coroutine's frame.
        op CoroAlign = "llvm.intr.coro.align";
        /// The size of a coroutine's frame.
        op CoroSize = "llvm.intr.coro.size";
    }

    /// Sets up a coroutine's frame, and gives its handle.
    op CoroBegin = "llvm.intr.coro.begin" {
        operands { token: TOKEN, mem: POINTER }
        results { res: TYPE }
        syntax: format("$token `,` $mem attr-dict `:` functional-type(operands, results)"),
    }

    /// A coroutine no longer uses its frame.
    op CoroEnd = "llvm.intr.coro.end" {
        operands { handle: POINTER, unwind: I1, retvals: TOKEN }
        results { res: TYPE }
        syntax: format("$handle `,` $unwind `,` $retvals attr-dict `:` functional-type(operands, results)"),
    }

    /// The memory of a frame to release, if any.
    op CoroFree = "llvm.intr.coro.free" {
        operands { id: TOKEN, handle: POINTER }
        results { res: TYPE }
        syntax: format("$id `,` $handle attr-dict `:` functional-type(operands, results)"),
    }

    /// Identifies a coroutine.
    op CoroId = "llvm.intr.coro.id" {
        operands { align: I32, promise: POINTER, coroaddr: POINTER, fnaddrs: POINTER }
        results { res: TYPE }
        syntax: format(
            "$align `,` $promise `,` $coroaddr `,` $fnaddrs attr-dict `:` functional-type(operands, results)"
        ),
    }

    /// Gets from a coroutine's handle to its promise, or back.
    op CoroPromise = "llvm.intr.coro.promise" {
        operands { handle: POINTER, align: I32, from: I1 }
        results { res: POINTER }
        syntax: format("$handle `,` $align `,` $from attr-dict `:` functional-type(operands, results)"),
    }

    /// Continues a suspended coroutine.
    op CoroResume = "llvm.intr.coro.resume" {
        operands { handle: POINTER }
        syntax: format("$handle attr-dict `:` qualified(type($handle))"),
    }

    /// Prepares a coroutine to be suspended.
    op CoroSave = "llvm.intr.coro.save" {
        operands { handle: POINTER }
        results { res: TYPE }
        syntax: format("$handle attr-dict `:` functional-type(operands, results)"),
    }

    /// Suspends a coroutine, and tells how it went on.
    op CoroSuspend = "llvm.intr.coro.suspend" {
        operands { save: TOKEN, is_final: I1 }
        results { res: TYPE }
        syntax: format("$save `,` $is_final attr-dict `:` type($res)"),
    }

    /// A variable of the source lives at an address.
    op DbgDeclare = "llvm.intr.dbg.declare" {
        operands { addr: POINTER }
        attributes {
            var_info as "varInfo": DILocalVariable,
            location_expr as "locationExpr": Expression = Vec::new(),
        }
        syntax: format(
            "qualified($var_info) (qualified($location_expr)^)? `=` $addr `:` qualified(type($addr)) attr-dict"
        ),
    }

    /// A label of the source stands here.
    op DbgLabel = "llvm.intr.dbg.label" {
        attributes { label: DILabel }
        syntax: format("$label attr-dict"),
    }

    /// A variable of the source has a value from here.
    op DbgValue = "llvm.intr.dbg.value" {
        operands { value: TYPE }
        attributes {
            var_info as "varInfo": DILocalVariable,
            location_expr as "locationExpr": Expression = Vec::new(),
        }
        syntax: format(
            "qualified($var_info) (qualified($location_expr)^)? `=` $value `:` qualified(type($value)) attr-dict"
        ),
    }

    family {
        syntax: format("attr-dict"),
    } for {
        /// Stops in the debugger.
        op DebugTrap = "llvm.intr.debugtrap";
        /// Stops the program.
        op Trap = "llvm.intr.trap";
    }

    /// The number that a landing pad gives for a type of exception.
    op EhTypeidFor = "llvm.intr.eh.typeid.for" {
        operands { type_info: POINTER }
        results { res: TYPE }
        syntax: format("$type_info attr-dict `:` functional-type(operands, results)"),
    }

    /// A value, with the one that it most likely has.
    op Expect = "llvm.intr.expect" {
        operands { val: SIGNLESS_INTEGER, expected: SIGNLESS_INTEGER }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$val `,` $expected attr-dict `:` type($val)"),
    }

    /// A value, with one that it has at a given probability.
    op ExpectWithProbability = "llvm.intr.expect.with.probability" {
        operands { val: SIGNLESS_INTEGER, expected: SIGNLESS_INTEGER }
        attributes { prob: F64 }
        inferred results { res: TYPE }
        traits { Pure }
        rules { same_type(&["val", "expected", "res"]) }
        syntax: format("$val `,` $expected `,` $prob attr-dict `:` type($val)"),
    }

    /// Whether the optimiser has found a value to be constant.
    op IsConstant = "llvm.intr.is.constant" {
        operands { val: TYPE }
        inferred results { res: I1 }
        traits { Pure }
    }

    /// A pointer with a note for other tools.
    op PtrAnnotation = "llvm.intr.ptr.annotation" {
        operands { ptr: POINTER, annotation: POINTER, file_name: POINTER, line: I32, attr: POINTER }
        inferred results { res: POINTER }
        rules { same_type(&["res", "ptr"]), same_type(&["annotation", "file_name", "attr"]) }
    }

    /// The same value under a new name.
    op SSACopy = "llvm.intr.ssa.copy" {
        operands { operand: ANY_TYPE }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand attr-dict `:` type($operand)"),
    }

    /// Stops the program with a code for the undefined behaviour found.
    op UBSanTrap = "llvm.intr.ubsantrap" {
        attributes { failure_kind as "failureKind": I8 }
        syntax: format("custom<FailureKind>($failure_kind) attr-dict").with(&[FAILURE_KIND]),
    }

    /// Puts a note for other tools on a variable.
    op VarAnnotation = "llvm.intr.var.annotation" {
        operands { val: POINTER, annotation: POINTER, file_name: POINTER, line: I32, attr: POINTER }
        rules { same_type(&["annotation", "file_name", "attr"]) }
    }
}
