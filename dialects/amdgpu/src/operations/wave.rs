//! Exchanges between the lanes of a wave, and waiting.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group amdgpu_wave_operations;

    /// The value of another lane, by a fixed pattern. A lane that is masked out keeps `old`.
    op DPP = "amdgpu.dpp" {
        operands { old: ANY_TYPE, src: ANY_TYPE }
        attributes {
            kind: DppPermutation,
            perm_argument as "permArgument"?: PermutationArgument,
            row_mask: I32 = 0xf,
            bank_mask: I32 = 0xf,
            bound_ctrl: Bool = false,
        }
        inferred results { result: ANY_TYPE }
        traits { Pure, SameTypeOperands }
        rules { same_type(&["result", "old", "src"]) }
        syntax: format("$old $src $kind (`(` $perm_argument^ `)`)? attr-dict `:` type($result)"),
        verify: verify::lane_permutation,
    }

    /// The value of the lane whose id is this lane's after `and`, `or` and `xor` with masks.
    op SwizzleBitMode = "amdgpu.swizzle_bitmode" {
        operands { src: LANE_VALUE }
        attributes { and_mask: I32, or_mask: I32, xor_mask: I32 }
        inferred results { result: LANE_VALUE }
        traits { Pure }
        rules { same_type(&["result", "src"]) }
        syntax: format("$src $and_mask $or_mask $xor_mask attr-dict `:` type($result)"),
    }

    /// Exchanges values between neighbouring rows of 16 or 32 lanes.
    op PermlaneSwap = "amdgpu.permlane_swap" {
        operands { src: LANE_VALUE }
        attributes { row_length: I32, fetch_inactive: Bool = false, bound_ctrl: Bool = false }
        inferred results { result: LANE_VALUE }
        traits { Pure }
        rules { same_type(&["result", "src"]) }
        syntax: format("$src $row_length attr-dict `:` type($result)"),
        verify: verify::row_swap,
    }

    /// Waits for the workgroup and for its accesses to local memory, but not for global ones.
    op LDSBarrier = "amdgpu.lds_barrier" {
        syntax: format("attr-dict"),
    }

    /// Keeps the compiler from moving instructions across, but for the allowed sorts.
    op SchedBarrier = "amdgpu.sched_barrier" {
        attributes { opts: SchedulingFreedom }
        syntax: format("`allow` `=` $opts attr-dict"),
    }

    /// Waits until at most the given numbers of accesses of each sort are pending.
    op MemoryCounterWait = "amdgpu.memory_counter_wait" {
        attributes { load?: I32, store?: I32, ds?: I32, exp?: I32, tensor?: I32 }
        syntax: format(
            "oilist(`load` `(` $load `)` | `store` `(` $store `)` | `ds` `(` $ds `)` | `exp` `(` $exp `)` | `tensor` \
             `(` $tensor `)`) attr-dict"
        ),
    }
}
