//! Atomic accesses and barriers.

use marlstone_parser::prelude::*;

use crate::{constraints::*, enumerations::*, verify};

operations! {
    group spirv_atomic_operations;

    family {
        operands { pointer: POINTER, value: INTEGER }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        inferred results { result: INTEGER }
        rules { derived("value", "pointer", pointee), derived("result", "pointer", pointee) }
        syntax: format("$memory_scope $semantics operands attr-dict `:` type($pointer)"),
        verify: verify::semantics,
    } for {
        /// Ands a value into memory, and gives what it held.
        op AtomicAnd = "spirv.AtomicAnd";
        /// Adds an integer to memory, and gives what it held.
        op AtomicIAdd = "spirv.AtomicIAdd";
        /// Subtracts an integer from memory, and gives what it held.
        op AtomicISub = "spirv.AtomicISub";
        /// Ors a value into memory, and gives what it held.
        op AtomicOr = "spirv.AtomicOr";
        /// Keeps the signed maximum in memory, and gives what it held.
        op AtomicSMax = "spirv.AtomicSMax";
        /// Keeps the signed minimum in memory, and gives what it held.
        op AtomicSMin = "spirv.AtomicSMin";
        /// Keeps the unsigned maximum in memory, and gives what it held.
        op AtomicUMax = "spirv.AtomicUMax";
        /// Keeps the unsigned minimum in memory, and gives what it held.
        op AtomicUMin = "spirv.AtomicUMin";
        /// Xors a value into memory, and gives what it held.
        op AtomicXor = "spirv.AtomicXor";
    }

    family {
        operands { pointer: POINTER, value: INTEGER, comparator: INTEGER }
        attributes { memory_scope: Scope, equal_semantics: MemorySemantics, unequal_semantics: MemorySemantics }
        inferred results { result: INTEGER }
        rules {
            derived("result", "pointer", pointee),
            derived("value", "pointer", pointee),
            derived("comparator", "pointer", pointee),
        }
        syntax: format("$memory_scope $equal_semantics $unequal_semantics operands attr-dict `:` type($pointer)"),
    } for {
        /// Stores `value` if memory holds `comparator`, and gives what it held.
        op AtomicCompareExchange = "spirv.AtomicCompareExchange";
        /// An older name for `spirv.AtomicCompareExchange`.
        op AtomicCompareExchangeWeak = "spirv.AtomicCompareExchangeWeak";
    }

    /// Stores a value and gives the one that it replaced.
    op AtomicExchange = "spirv.AtomicExchange" {
        operands { pointer: POINTER, value: NUMBER }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        inferred results { result: NUMBER }
        rules { derived("value", "pointer", pointee), derived("result", "pointer", pointee) }
        syntax: format("$memory_scope $semantics operands attr-dict `:` type($pointer)"),
    }

    /// Adds a float to memory, and gives what it held.
    op EXTAtomicFAdd = "spirv.EXT.AtomicFAdd" {
        operands { pointer: POINTER, value: FLOAT }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        inferred results { result: FLOAT }
        rules { derived("result", "pointer", pointee), derived("value", "pointer", pointee) }
        syntax: format("$memory_scope $semantics operands attr-dict `:` type($pointer)"),
        verify: verify::semantics,
    }

    family {
        operands { pointer: POINTER }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        inferred results { result: INTEGER }
        rules { derived("result", "pointer", pointee) }
        syntax: format("$memory_scope $semantics operands attr-dict `:` type($pointer)"),
        verify: verify::semantics,
    } for {
        /// Subtracts one from memory, and gives what it held.
        op AtomicIDecrement = "spirv.AtomicIDecrement";
        /// Adds one to memory, and gives what it held.
        op AtomicIIncrement = "spirv.AtomicIIncrement";
    }

    /// Waits until every invocation in a scope has arrived.
    op ControlBarrier = "spirv.ControlBarrier" {
        attributes { execution_scope: Scope, memory_scope: Scope, memory_semantics: MemorySemantics }
        syntax: format("$execution_scope `,` $memory_scope `,` $memory_semantics attr-dict"),
        verify: verify::barrier,
    }

    /// Orders the accesses before it and after it.
    op MemoryBarrier = "spirv.MemoryBarrier" {
        attributes { memory_scope: Scope, memory_semantics: MemorySemantics }
        syntax: format("$memory_scope `,` $memory_semantics attr-dict"),
        verify: verify::barrier,
    }

    family {
        attributes { execution_scope: Scope, memory_scope: Scope, memory_semantics: MemorySemantics }
        syntax: format("$execution_scope $memory_scope $memory_semantics attr-dict"),
    } for {
        /// The first half of a barrier: announces arrival and goes on.
        op INTELControlBarrierArrive = "spirv.INTEL.ControlBarrierArrive";
        /// The second half of a barrier: waits for the others to arrive.
        op INTELControlBarrierWait = "spirv.INTEL.ControlBarrierWait";
    }
}
