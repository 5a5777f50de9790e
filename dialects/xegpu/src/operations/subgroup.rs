//! Operations that compute and synchronize.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group xegpu_subgroup_operations;

    /// Gives `lhs * rhs + acc`, computed by the systolic array.
    op Dpas = "xegpu.dpas" {
        operands { lhs: FACTOR, rhs: FACTOR, acc?: ACCUMULATOR }
        attributes { layout_a?: Distribution, layout_b?: Distribution, layout_cd?: Distribution }
        results { result: ACCUMULATOR }
        traits { Pure }
        rules { same_element_type(&["lhs", "rhs"]) }
        syntax: format(
            "$lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs) (`,` type($acc)^)? `->` type($result)"
        ),
        verify: verify::dpas,
    }

    /// Spreads a vector over the subgroups or lanes in another way.
    op ConvertLayout = "xegpu.convert_layout" {
        operands { source: LAID_OUT }
        attributes { input_layout: Distribution, target_layout: Distribution }
        inferred results { result: LAID_OUT }
        traits { Pure }
        rules { same_type(&["source", "result"]) }
        syntax: format("$source prop-dict attr-dict `:` type($source)"),
        verify: verify::convert_layout,
    }

    /// Orders the accesses to one kind of memory, as seen within a scope.
    op Fence = "xegpu.fence" {
        attributes { memory_kind: MemorySpace, fence_scope: FenceScope }
        syntax: format("`memory_kind` `=` `` $memory_kind `,` `fence_scope` `=` `` $fence_scope attr-dict"),
    }

    /// Reserves a number of named barriers.
    op AllocateBarriers = "xegpu.alloc_nbarrier" {
        attributes { nbarrier_num: I64 }
        syntax: format("$nbarrier_num attr-dict"),
    }

    /// Gives the named barrier with an id, for a number of threads.
    op InitBarrier = "xegpu.init_nbarrier" {
        operands { nbarrier_id: I8, participant_thread_num: I8 }
        inferred results { result: BARRIER }
        syntax: format(
            "$nbarrier_id `,` $participant_thread_num \
             attr-dict `:` type($nbarrier_id) `,` type($participant_thread_num) `->` type($result)"
        ),
    }

    family {
        operands { nbarrier: BARRIER }
        syntax: format("$nbarrier attr-dict `:` type($nbarrier)"),
    } for {
        /// Tells a named barrier that this thread has reached it, and goes on.
        op BarrierArrive = "xegpu.nbarrier_arrive";
        /// Waits until all of a named barrier's threads have reached it.
        op BarrierWait = "xegpu.nbarrier_wait";
    }
}
