//! Barriers in shared memory. `mbar_id` picks one of a group.

use marlstone_parser::prelude::*;

use crate::{constraints::*, syntax::SHORT_TYPES};

operations! {
    group nvgpu_mbarrier_operations;

    /// Reserves a group of barriers.
    op MBarrierCreate = "nvgpu.mbarrier.create" {
        results { barriers: BARRIER_GROUP }
        syntax: format("attr-dict `->` custom<Barriers>(type($barriers))").with(SHORT_TYPES),
    }

    /// The address of a barrier, as an integer.
    op MBarrierGet = "nvgpu.mbarrier.get" {
        operands { barriers: BARRIER_GROUP, mbar_id: INDEX }
        results { mbarrier_pointer: one_of(&[I32, I64]) }
        syntax: format(
            "$barriers `[` $mbar_id `]` attr-dict `:` custom<Barriers>(type($barriers)) `->` type($mbarrier_pointer)"
        ).with(SHORT_TYPES),
    }

    /// Sets up a barrier for `count` arrivals in each phase.
    op MBarrierInit = "nvgpu.mbarrier.init" {
        operands { barriers: BARRIER_GROUP, count: INDEX, mbar_id: INDEX, predicate?: I1 }
        syntax: format(
            "$barriers `[` $mbar_id `]` `,` $count (`,` `predicate` `=` $predicate^)? attr-dict `:` \
             custom<Barriers>(type($barriers))"
        ).with(SHORT_TYPES),
    }

    /// Whether the phase of a token is over, without blocking.
    op MBarrierTestWait = "nvgpu.mbarrier.test.wait" {
        operands { barriers: BARRIER_GROUP, token: BARRIER_TOKEN, mbar_id: INDEX }
        inferred results { wait_complete: I1 }
        syntax: format(
            "$barriers `[` $mbar_id `]` `,` $token attr-dict `:` custom<Barriers>(type($barriers)) `,` type($token)"
        ).with(SHORT_TYPES),
    }

    /// Arrives, and gives a token for the phase.
    op MBarrierArrive = "nvgpu.mbarrier.arrive" {
        operands { barriers: BARRIER_GROUP, mbar_id: INDEX }
        inferred results { token: BARRIER_TOKEN }
        syntax: format(
            "$barriers `[` $mbar_id `]` attr-dict `:` custom<Barriers>(type($barriers)) `->` type($token)"
        ).with(SHORT_TYPES),
    }

    /// Arrives `count` times, with the promise that this does not end the phase.
    op MBarrierArriveNoComplete = "nvgpu.mbarrier.arrive.nocomplete" {
        operands { barriers: BARRIER_GROUP, mbar_id: INDEX, count: INDEX }
        inferred results { token: BARRIER_TOKEN }
        syntax: format(
            "$barriers `[` $mbar_id `]` `,` $count attr-dict `:` custom<Barriers>(type($barriers)) `->` type($token)"
        ).with(SHORT_TYPES),
    }

    /// Announces bytes to wait for, and arrives.
    op MBarrierArriveExpectTx = "nvgpu.mbarrier.arrive.expect_tx" {
        operands { barriers: BARRIER_GROUP, txcount: INDEX, mbar_id: INDEX, predicate?: I1 }
        syntax: format(
            "$barriers `[` $mbar_id `]` `,` $txcount (`,` `predicate` `=` $predicate^)? attr-dict `:` \
             custom<Barriers>(type($barriers))"
        ).with(SHORT_TYPES),
    }

    /// Waits until the phase of a given parity is over.
    op MBarrierTryWaitParity = "nvgpu.mbarrier.try_wait.parity" {
        operands { barriers: BARRIER_GROUP, phase_parity: I1, ticks: INDEX, mbar_id: INDEX }
        syntax: format(
            "$barriers `[` $mbar_id `]` `,` $phase_parity `,` $ticks attr-dict `:` custom<Barriers>(type($barriers))"
        ).with(SHORT_TYPES),
    }
}
