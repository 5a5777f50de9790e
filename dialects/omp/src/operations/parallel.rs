//! Teams of threads, and the ways to share work among them.

use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::*, types::*, verify};

operations! {
    group omp_parallel_operations;

    /// Runs its region on every thread of a new team.
    op Parallel = "omp.parallel" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, if_expr?: I1, num_threads?: INTEGER_OR_INDEX,
            private_vars*: ANY_TYPE, reduction_vars*: POINTER_LIKE,
        }
        attributes {
            private_syms?: ArrayOf<SymbolRef>, proc_bind_kind?: ProcBindKind, reduction_mod?: Reduction,
            reduction_byref?: BoolArray, reduction_syms?: ArrayOf<SymbolRef>,
        }
        flags { private_needs_barrier }
        regions { region: ANY_REGION }
        traits { OperandSegments, AutomaticAllocationScope, RecursiveEffects }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::parallel_symbols) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` | `if` `(` $if_expr `)` \
             | `num_threads` `(` $num_threads `:` type($num_threads) `)` \
             | `proc_bind` `(` custom<Case>($proc_bind_kind) `)`) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
             $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict"
        ).with(&[ALLOCATE, CASE, BODY]),
        verify_regions: verify::parallel_regions,
    }

    /// Runs its region on the first thread of each of several new teams.
    op Teams = "omp.teams" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, if_expr?: I1, num_teams_lower?: ANY_INTEGER,
            num_teams_upper?: ANY_INTEGER, private_vars*: ANY_TYPE, reduction_vars*: POINTER_LIKE,
            thread_limit?: ANY_INTEGER,
        }
        attributes {
            private_syms?: ArrayOf<SymbolRef>, reduction_mod?: Reduction, reduction_byref?: BoolArray,
            reduction_syms?: ArrayOf<SymbolRef>,
        }
        flags { private_needs_barrier }
        regions { region: ANY_REGION }
        traits { OperandSegments, RecursiveEffects }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::reduction_symbols) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` | `if` `(` $if_expr `)` \
             | `num_teams` `(` ($num_teams_lower^ `:` type($num_teams_lower))? `to` $num_teams_upper `:` \
             type($num_teams_upper) `)` | `thread_limit` `(` $thread_limit `:` type($thread_limit) `)`) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
             $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict"
        ).with(&[ALLOCATE, BODY]),
        verify: verify::teams,
    }

    /// Deals out the `omp.section`s in its region to the team's threads.
    op Sections = "omp.sections" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, private_vars*: ANY_TYPE, reduction_vars*: POINTER_LIKE,
        }
        attributes {
            private_syms?: ArrayOf<SymbolRef>, reduction_mod?: Reduction, reduction_byref?: BoolArray,
            reduction_syms?: ArrayOf<SymbolRef>,
        }
        flags { nowait, private_needs_barrier }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::reduction_symbols) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` | `nowait` $nowait) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
             $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict"
        ).with(&[ALLOCATE, BODY]),
        verify_regions: verify::sections_regions,
    }

    /// Runs its region on one thread of the team.
    op Single = "omp.single" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, copyprivate_vars*: POINTER_LIKE,
            private_vars*: ANY_TYPE,
        }
        attributes { copyprivate_syms?: ArrayOf<SymbolRef>, private_syms?: ArrayOf<SymbolRef> }
        flags { nowait, private_needs_barrier }
        regions { region: ANY_REGION }
        traits { OperandSegments }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::copy_functions) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` \
             | `copyprivate` `(` custom<Copyprivate>($copyprivate_vars, type($copyprivate_vars), $copyprivate_syms) \
             `)` | `nowait` $nowait) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier) \
             attr-dict"
        ).with(&[ALLOCATE, COPYPRIVATE, BODY]),
    }

    /// One piece of an `omp.sections`, which takes the same block arguments.
    op Section = "omp.section" {
        regions { region: ANY_REGION }
        rules { parent(&["omp.sections"]) }
        syntax: format("$region attr-dict"),
    }

    /// Splits the work in its region into units for the team's threads.
    op Workshare = "omp.workshare" {
        flags { nowait }
        regions { region: ANY_REGION }
        traits { RecursiveEffects }
        syntax: format("oilist(`nowait` $nowait) $region attr-dict"),
    }

    /// Splits the work in its region into units for the teams.
    op Workdistribute = "omp.workdistribute" {
        regions { region: ANY_REGION }
        syntax: format("$region attr-dict"),
        verify: verify::workdistribute,
    }

    /// Runs its region on the team's first thread only.
    op Master = "omp.master" {
        regions { region: ANY_REGION }
        syntax: format("$region attr-dict"),
    }

    /// Runs its region on the thread with a given number only.
    op Masked = "omp.masked" {
        operands { filtered_thread_id?: INTEGER_OR_INDEX }
        regions { region: ANY_REGION }
        syntax: format("oilist(`filter` `(` $filtered_thread_id `:` type($filtered_thread_id) `)`) $region attr-dict"),
    }

    /// Leaves the region of a construct.
    op Terminator = "omp.terminator" {
        traits { Terminator, Pure }
        syntax: format("attr-dict"),
    }

    /// Leaves a loop's body, an update or a recipe, with values.
    op Yield = "omp.yield" {
        operands { results*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["omp.atomic.update", "omp.declare_reduction", "omp.loop_nest", "omp.private"]) }
        syntax: format("(`(` $results^ `:` type($results) `)`)? attr-dict"),
    }
}
