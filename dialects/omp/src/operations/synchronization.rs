//! Operations that order the threads, or stop them.

use marlstone_parser::prelude::*;
use marlstone_support::atomic;

use crate::{TerminatorOperation, YieldOperation, attributes::*, syntax::*, types::*, verify};

operations! {
    group omp_synchronization_operations;

    /// Waits until all of the team's threads are here.
    op Barrier = "omp.barrier" {
        syntax: format("attr-dict"),
    }

    /// Makes the thread's view of some variables, or of all, agree with memory.
    op Flush = "omp.flush" {
        operands { var_list*: ANY_TYPE }
        syntax: format("(`(` $var_list^ `:` type($var_list) `)`)? attr-dict"),
    }

    /// Names a lock for `omp.critical`.
    op CriticalDeclare = "omp.critical.declare" {
        attributes { sym_name: SymbolName, hint?: I64 = 0 }
        traits { Symbol }
        syntax: format("$sym_name oilist(`hint` `(` custom<Hint>($hint) `)`) attr-dict").with(&[HINT]),
        verify: verify::hint,
    }

    /// Runs its region on one thread at a time.
    op Critical = "omp.critical" {
        attributes { name?: FlatSymbolRef }
        regions { region: ANY_REGION }
        implements { SymbolUses(verify::critical) }
        syntax: format("(`(` $name^ `)`)? $region attr-dict"),
    }

    /// Waits for other iterations of a loop, or tells them that this one has come this far.
    op Ordered = "omp.ordered" {
        operands { doacross_depend_vars*: ANY_TYPE }
        attributes { doacross_depend_type?: Doacross, doacross_num_loops?: NonNegative<I64> }
        syntax: format(
            "(`depend_type` `` $doacross_depend_type^)? (`depend_vec` `(` $doacross_depend_vars^ `:` \
             type($doacross_depend_vars) `)`)? attr-dict"
        ),
        verify: verify::ordered,
    }

    /// Runs its region in the order of the loop's iterations.
    op OrderedRegion = "omp.ordered.region" {
        flags { par_level_simd }
        regions { region: ANY_REGION }
        syntax: format("oilist(`par_level_simd` $par_level_simd) $region attr-dict"),
        verify: verify::ordered_region,
    }

    /// Copies `x` to `v`, reading it in one step.
    op AtomicRead = "omp.atomic.read" {
        operands { x: POINTER_LIKE, v: POINTER_LIKE }
        attributes { element_type: AnyType, hint?: I64 = 0, memory_order?: MemoryOrderKind }
        rules { check(verify::atomic) }
        syntax: format(
            "$v `=` $x oilist(`hint` `(` custom<Hint>($hint) `)` \
             | `memory_order` `(` custom<Case>($memory_order) `)`) `:` type($v) `,` type($x) `,` $element_type \
             attr-dict"
        ).with(&[HINT, CASE]),
        verify: atomic::verify_read,
    }

    /// Stores a value to `x` in one step.
    op AtomicWrite = "omp.atomic.write" {
        operands { x: POINTER_LIKE, expr: ANY_TYPE }
        attributes { hint?: I64 = 0, memory_order?: MemoryOrderKind }
        rules { check(verify::atomic) }
        syntax: format(
            "$x `=` $expr oilist(`hint` `(` custom<Hint>($hint) `)` \
             | `memory_order` `(` custom<Case>($memory_order) `)`) `:` type($x) `,` type($expr) attr-dict"
        ).with(&[HINT, CASE]),
        verify: atomic::verify_write,
    }

    /// Replaces the value at `x` by what its region makes of it, in one step.
    op AtomicUpdate = "omp.atomic.update" {
        operands { x: POINTER_LIKE }
        attributes { atomic_control?: AtomicControl, hint?: I64 = 0, memory_order?: MemoryOrderKind }
        regions { region: SINGLE_BLOCK }
        traits { RecursiveEffects, SingleBlock }
        rules { terminated_by(YieldOperation::definition), check(verify::atomic) }
        implements { Effects(&[Effect::read("x"), Effect::write("x")]) }
        syntax: format(
            "oilist(`hint` `(` custom<Hint>($hint) `)` \
             | `memory_order` `(` custom<Case>($memory_order) `)`) $x `:` type($x) $region attr-dict"
        ).with(&[HINT, CASE]),
        verify: atomic::verify_update,
        verify_regions: atomic::verify_update_region,
    }

    /// Runs a read and a change of one location as one step.
    op AtomicCapture = "omp.atomic.capture" {
        attributes { hint?: I64 = 0, memory_order?: MemoryOrderKind }
        regions { region: SINGLE_BLOCK }
        traits { RecursiveEffects, SingleBlock }
        rules { terminated_by(TerminatorOperation::definition) }
        syntax: format(
            "oilist(`hint` `(` custom<Hint>($hint) `)` | `memory_order` `(` custom<Case>($memory_order) `)`) $region \
             attr-dict"
        ).with(&[HINT, CASE]),
        verify: verify::hint,
        verify_regions: verify::atomic_capture_regions,
    }

    /// Asks the threads to leave the innermost construct of a kind.
    op Cancel = "omp.cancel" {
        operands { if_expr?: I1 }
        attributes { cancel_directive: CancelledConstruct }
        syntax: format(
            "`cancellation_construct_type` `(` custom<Case>($cancel_directive) `)` oilist(`if` `(` $if_expr `)`) \
             attr-dict"
        ).with(&[CASE]),
        verify: verify::cancellation,
    }

    /// Leaves the innermost construct of a kind, if it has been cancelled.
    op CancellationPoint = "omp.cancellation_point" {
        attributes { cancel_directive: CancelledConstruct }
        syntax: format("`cancellation_construct_type` `(` custom<Case>($cancel_directive) `)` attr-dict").with(&[CASE]),
        verify: verify::cancellation,
    }
}
