//! Barriers in shared memory, which count arrivals and transferred bytes in phases.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group nvvm_mbarrier_operations;

    /// Sets up a barrier for `count` arrivals in each phase.
    op MBarrierInit = "nvvm.mbarrier.init" {
        operands { addr: BLOCK_ADDRESS, count: I32, predicate?: I1 }
        syntax: format("$addr `,` $count (`,` `predicate` `=` $predicate^)? attr-dict `:` type(operands)"),
    }

    /// Retires a barrier, so that its memory can hold something else.
    op MBarrierInval = "nvvm.mbarrier.inval" {
        operands { addr: BLOCK_ADDRESS }
        syntax: format("$addr attr-dict `:` type(operands)"),
    }

    family {
        operands { addr: SHARED_ADDRESS, txcount: I32 }
        attributes { scope: MemoryScope = MemoryScope::Cta }
        syntax: format("$addr `,` $txcount attr-dict `:` type(operands)"),
        verify: verify::mbarrier,
    } for {
        /// Raises the number of bytes that the phase waits for.
        op MBarrierExpectTx = "nvvm.mbarrier.expect_tx";
        /// Counts bytes as transferred.
        op MBarrierCompleteTx = "nvvm.mbarrier.complete_tx";
    }

    family {
        operands { addr: BARRIER_ADDRESS, count?: I32 }
        attributes { scope: MemoryScope = MemoryScope::Cta, relaxed: Bool = false }
        results { res?: I64 }
        syntax: format("$addr (`,` $count^)? attr-dict `:` type($addr) (`->` type($res)^)?"),
        verify: verify::mbarrier,
    } for {
        /// Arrives, and may give the barrier's state to wait on.
        op MBarrierArrive = "nvvm.mbarrier.arrive";
        /// Arrives, and takes no part in later phases.
        op MBarrierArriveDrop = "nvvm.mbarrier.arrive_drop";
    }

    family {
        operands { addr: BLOCK_ADDRESS, count: I32 }
        inferred results { res: I64 }
        syntax: format("$addr `,` $count attr-dict `:` type(operands) `->` type($res)"),
    } for {
        /// Arrives, with the promise that this does not end the phase.
        op MBarrierArriveNocomplete = "nvvm.mbarrier.arrive.nocomplete";
        /// Arrives for the last time, with the promise that this does not end the phase.
        op MBarrierArriveDropNocomplete = "nvvm.mbarrier.arrive_drop.nocomplete";
    }

    /// Announces bytes to wait for, and arrives.
    op MBarrierArriveExpectTx = "nvvm.mbarrier.arrive.expect_tx" {
        operands { addr: BARRIER_ADDRESS, txcount: I32, predicate?: I1 }
        attributes { scope: MemoryScope = MemoryScope::Cta, relaxed: Bool = false }
        results { res?: I64 }
        syntax: format(
            "$addr `,` $txcount (`,` `predicate` `=` $predicate^)? attr-dict `:` type(operands) (`->` type($res)^)?"
        ),
        verify: verify::predicated_arrival,
    }

    /// Announces bytes to wait for, and arrives for the last time.
    op MBarrierArriveDropExpectTx = "nvvm.mbarrier.arrive_drop.expect_tx" {
        operands { addr: BARRIER_ADDRESS, txcount: I32 }
        attributes { scope: MemoryScope = MemoryScope::Cta, relaxed: Bool = false }
        results { res?: I64 }
        syntax: format("$addr `,` $txcount attr-dict `:` type(operands) (`->` type($res)^)?"),
        verify: verify::mbarrier,
    }

    /// Whether a phase is over, without blocking.
    op MBarrierTestWait = "nvvm.mbarrier.test.wait" {
        operands { addr: BLOCK_ADDRESS, state_or_phase: one_of(&[I64, I32]) }
        attributes { scope: MemoryScope = MemoryScope::Cta, relaxed: Bool = false }
        inferred results { res: I1 }
        syntax: format("$addr `,` $state_or_phase attr-dict `:` type(operands) `->` type($res)"),
        verify: verify::mbarrier,
    }

    /// Whether a phase is over, after blocking for a limited time.
    op MBarrierTryWait = "nvvm.mbarrier.try_wait" {
        operands { addr: BLOCK_ADDRESS, state_or_phase: one_of(&[I64, I32]), ticks?: I32 }
        attributes { scope: MemoryScope = MemoryScope::Cta, relaxed: Bool = false }
        inferred results { res: I1 }
        syntax: format("$addr `,` $state_or_phase (`,` $ticks^)? attr-dict `:` type(operands) `->` type($res)"),
        verify: verify::mbarrier,
    }

    /// Loops until the phase of a given parity is over.
    op MBarrierTryWaitParity = "nvvm.mbarrier.try_wait.parity" {
        operands { addr: BLOCK_ADDRESS, phase: I32, ticks: I32 }
        syntax: format("$addr `,` $phase `,` $ticks attr-dict `:` type(operands)"),
    }
}
