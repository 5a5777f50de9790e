//! What one thread computes, and how it steers its own execution.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

use crate::{RequiresChip, attributes::*, constraints::*, verify};

operations! {
    group nvvm_thread_operations;

    /// PTX text, with values for its placeholders.
    op InlinePtx = "nvvm.inline_ptx" {
        operands { read_only_args*: ANY_TYPE, read_write_args*: ANY_TYPE, predicate?: I1 }
        attributes { ptx_code as "ptxCode": Bytes }
        results { write_only_args*: ANY_TYPE }
        traits { OperandSegments }
        syntax: format(
            "$ptx_code (`ro` `(` $read_only_args^ `:` type($read_only_args) `)`)? (`rw` `(` $read_write_args^ `:` \
             type($read_write_args) `)`)? (`,` `predicate` `=` $predicate^)? attr-dict (`->` \
             type($write_only_args)^)?"
        ),
    }

    /// A fast reciprocal that takes subnormal numbers for zero.
    op RcpApproxFtzF32 = "nvvm.rcp.approx.ftz.f" {
        operands { arg: F32 }
        inferred results { res: F32 }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($res)"),
    }

    /// Picks four bytes out of one or two words.
    op Permute = "nvvm.prmt" {
        operands { lo: I32, hi?: I32, selector: I32 }
        attributes { mode: PermuteMode }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("$mode $selector `,` $lo (`,` $hi^)? attr-dict `:` type($res)"),
        verify: verify::permute,
    }

    /// Adds the products of four pairs of bytes to `c`.
    op DotAccumulate4Way = "nvvm.dot.accumulate.4way" {
        operands { a: FOUR_I8, b: FOUR_I8, c: I32 }
        attributes { a_type: DotSignedness, b_type: DotSignedness }
        inferred results { res: I32 }
        syntax: format("$a $a_type `,` $b $b_type `,` $c attr-dict `:` type($a) `,` type($b)"),
    }

    /// Adds to `c` the products of two 16-bit integers with the low or high two bytes of `b`.
    op DotAccumulate2Way = "nvvm.dot.accumulate.2way" {
        operands { a: TWO_I16, b: FOUR_I8, c: I32 }
        attributes { a_type: DotSignedness, b_type: DotSignedness, b_hi: Bool }
        inferred results { res: I32 }
        syntax: format("$a $a_type `,` $b $b_type `,` $c attr-dict `:` type($a) `,` type($b)"),
    }

    /// Pauses the thread for about that many nanoseconds.
    op Nanosleep = "nvvm.nanosleep" {
        operands { duration: I32 }
        syntax: format("attr-dict $duration"),
    }

    /// Counts an event, or a mask of events, for the profiler.
    op PMEvent = "nvvm.pmevent" {
        attributes { masked_event_id as "maskedEventId"?: I16, event_id as "eventId"?: I32 }
        syntax: format("attr-dict (`id` `=` $event_id^)? (`mask` `=` $masked_event_id^)?"),
        verify: verify::performance_event,
    }

    /// Gives registers of the warp back, or asks for more.
    op SetMaxRegister = "nvvm.setmaxregister" {
        attributes { reg_count as "regCount": I32, action: RegisterAction }
        syntax: format("$action $reg_count attr-dict"),
        verify: verify::register_limit,
    }

    /// Waits for the grids that this one depends on, or lets those that depend on it start.
    op Griddepcontrol = "nvvm.griddepcontrol" {
        attributes { kind: GridDependency }
        syntax: format("$kind attr-dict"),
    }

    /// Tries to take over a cluster that has not started. The answer arrives in shared memory.
    op ClusterLaunchControlTryCancel = "nvvm.clusterlaunchcontrol.try.cancel" {
        operands { smem_address: SHARED_POINTER, mbarrier: SHARED_POINTER }
        flags { multicast }
        implements { RequiresChip::AtLeast(100) }
        syntax: format("(`multicast` $multicast^ `,`)? $smem_address `,` $mbarrier attr-dict"),
    }

    /// Reads from such an answer whether a cluster was cancelled, or where its first block is.
    op ClusterLaunchControlQueryCancel = "nvvm.clusterlaunchcontrol.query.cancel" {
        operands { try_cancel_response: I128 }
        attributes { query_type: CancelQuery }
        results { res: one_of(&[I1, I32]) }
        implements { RequiresChip::AtLeast(100) }
        syntax: format("`query` `=` $query_type `,` $try_cancel_response attr-dict `:` type($res)"),
        verify: verify::cancel_query,
    }

    family {
        syntax: format("attr-dict"),
    } for {
        /// Ends the thread.
        op Exit = "nvvm.exit";
        /// Stops for the debugger.
        op Breakpoint = "nvvm.breakpoint";
    }
}
