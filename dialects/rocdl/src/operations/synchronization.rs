//! Barriers, waiting, and hints for the scheduler.

use marlstone_llvm::{AliasScope, TBAATag, constraints::*};
use marlstone_parser::prelude::*;

operations! {
    group rocdl_synchronization_operations;

    family {
        syntax: format("attr-dict"),
    } for {
        /// Waits for the waves of the workgroup, without ordering memory.
        op SBarrier = "rocdl.s.barrier";
        /// Waits for the waves of the workgroup, and orders their accesses.
        op Barrier = "rocdl.barrier";
    }

    family {
        operands { ptr: SHARED_POINTER }
        attributes { member_cnt as "memberCnt": I32 }
        syntax: format("$ptr `member_cnt` `=` $member_cnt attr-dict `:` type($ptr)"),
    } for {
        /// Sets how many waves a named barrier waits for.
        op BarrierInit = "rocdl.s.barrier.init";
        /// Arrives at a named barrier, and says how many waves it waits for.
        op BarrierSignalVar = "rocdl.s.barrier.signal.var";
    }

    /// Arrives at a barrier, without waiting.
    op BarrierSignal = "rocdl.s.barrier.signal" {
        attributes { id: I32 }
        syntax: format("`id` `=` $id attr-dict"),
    }

    /// Arrives at a barrier, and tells whether this wave was the first.
    op BarrierSignalIsfirst = "rocdl.s.barrier.signal.isfirst" {
        attributes { id: I32 }
        inferred results { res: I1 }
        syntax: format("`id` `=` $id attr-dict `->` type($res)"),
    }

    family {
        operands { ptr: SHARED_POINTER }
        syntax: format("$ptr attr-dict `:` type($ptr)"),
    } for {
        /// Makes the wave a member of a named barrier.
        op BarrierJoin = "rocdl.s.barrier.join";
        /// Wakes the sleeping members of a named barrier.
        op WakeupBarrier = "rocdl.s.wakeup.barrier";
    }

    family {
        attributes { id: I16 }
        syntax: format("`id` `=` $id attr-dict"),
    } for {
        /// Ends the wave's membership of a named barrier.
        op BarrierLeave = "rocdl.s.barrier.leave";
        /// Waits until all members have arrived at a barrier.
        op BarrierWait = "rocdl.s.barrier.wait";
    }

    /// The counts of a barrier, packed in a word.
    op GetBarrierState = "rocdl.s.get.barrier.state" {
        attributes { id: I32 }
        inferred results { res: I32 }
        syntax: format("`id` `=` $id attr-dict `->` type($res)"),
    }

    /// The counts of a named barrier, packed in a word.
    op GetNamedBarrierState = "rocdl.s.get.named.barrier.state" {
        operands { ptr: SHARED_POINTER }
        inferred results { res: I32 }
        syntax: format("$ptr attr-dict `:` type($ptr) `->` type($res)"),
    }

    /// Arrives at a barrier in local memory, and gives its earlier state.
    op DsAtomicBarrierArriveRtn = "rocdl.ds.atomic.barrier.arrive.rtn.b64" {
        operands { barrier_ptr: SHARED_POINTER, val: I64 }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        inferred results { res: I64 }
        implements { Effects(&[Effect::read("barrier_ptr"), Effect::write("barrier_ptr")]) }
        syntax: format("$barrier_ptr `,` $val attr-dict `:` type($barrier_ptr) `,` type($val) `->` type($res)"),
    }

    /// Arrives at a barrier in local memory once the asynchronous loads are done.
    op DsAtomicAsyncBarrierArrive = "rocdl.ds.atomic.async.barrier.arrive.b64" {
        operands { barrier_ptr: SHARED_POINTER }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        implements { Effects(&[Effect::write("barrier_ptr")]) }
        syntax: format("$barrier_ptr attr-dict `:` type($barrier_ptr)"),
    }

    /// Waits until the counters of pending accesses fall to the limits packed in `bitfield`.
    op SWaitcnt = "rocdl.s.waitcnt" {
        attributes { bitfield: I32 }
        syntax: format("attr-dict $bitfield"),
    }

    family {
        attributes { count: I16 }
        syntax: format("$count attr-dict"),
    } for {
        /// Waits until at most `count` accesses to local memory are pending.
        op WaitDscnt = "rocdl.s.wait.dscnt";
        /// Waits until at most `count` loads are pending.
        op WaitLoadcnt = "rocdl.s.wait.loadcnt";
        /// Waits until at most `count` stores are pending.
        op WaitStorecnt = "rocdl.s.wait.storecnt";
        /// Waits until at most `count` exports are pending.
        op WaitExpcnt = "rocdl.s.wait.expcnt";
        /// Waits until at most `count` asynchronous copies are pending.
        op WaitAsynccnt = "rocdl.s.wait.asynccnt";
        /// Waits until at most `count` tensor transfers are pending.
        op WaitTensorcnt = "rocdl.s.wait.tensorcnt";
    }

    /// Pauses the wave for about 64 cycles times `count`.
    op SSleep = "rocdl.s.sleep" {
        attributes { count: I32 }
        syntax: format("attr-dict $count"),
    }

    /// Idles for a few cycles.
    op SNop = "rocdl.s.nop" {
        attributes { count: I16 }
        syntax: format("attr-dict $count"),
    }

    /// Sets how urgent the wave is to the hardware's scheduler.
    op SetPrio = "rocdl.s.setprio" {
        attributes { priority: I16 }
        syntax: format("$priority attr-dict"),
    }

    /// Keeps the compiler from moving instructions across, but for the sorts in `mask`.
    op SchedBarrier = "rocdl.sched.barrier" {
        attributes { mask: I32 }
        syntax: format("$mask attr-dict"),
    }

    /// Asks the compiler to schedule `size` instructions of the sorts in `mask` together.
    op SchedGroupBarrier = "rocdl.sched.group.barrier" {
        attributes { mask: I32, size: I32, group_id as "groupId": I32 }
        syntax: format("$mask `,` $size `,` $group_id attr-dict"),
    }

    /// Picks one of the compiler's strategies for interleaving instructions.
    op IglpOpt = "rocdl.iglp.opt" {
        attributes { variant: I32 }
        syntax: format("$variant attr-dict"),
    }
}
