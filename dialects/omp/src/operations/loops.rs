//! Loops. An `omp.loop_nest` holds the iterations, and the wrappers around it say who runs them.

use marlstone_parser::prelude::*;

use crate::{
    attributes::*,
    names,
    syntax::{self, *},
    types::*,
    verify,
};

operations! {
    group omp_loop_operations;

    /// Runs its region for each point of a rectangular space.
    op LoopNest = "omp.loop_nest" {
        operands {
            loop_lower_bounds*: INTEGER_OR_INDEX, loop_upper_bounds*: INTEGER_OR_INDEX, loop_steps*: INTEGER_OR_INDEX,
        }
        attributes { collapse_num_loops?: Positive<I64> = 1, tile_sizes?: I64Array }
        flags { loop_inclusive }
        regions { region: ANY_REGION }
        traits { RecursiveEffects }
        syntax: custom(syntax::parse_loop_nest, syntax::print_loop_nest),
        verify: verify::loop_nest,
    }

    /// Deals out the iterations to the team's threads.
    op Wsloop = "omp.wsloop" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, linear_vars*: ANY_TYPE, linear_step_vars*: I32,
            private_vars*: ANY_TYPE, reduction_vars*: POINTER_LIKE, schedule_chunk?: ANY_TYPE,
        }
        attributes {
            linear_var_types?: Array, order?: OrderKind, order_mod?: OrderModifier, ordered?: NonNegative<I64>,
            private_syms?: ArrayOf<SymbolRef>, reduction_mod?: Reduction, reduction_byref?: BoolArray,
            reduction_syms?: ArrayOf<SymbolRef>, schedule_kind?: ScheduleKind, schedule_mod?: ScheduleModifier,
        }
        flags { nowait, private_needs_barrier, schedule_simd }
        regions { region: ANY_REGION }
        traits { OperandSegments, NoTerminator, RecursiveEffects, SingleBlock }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::reduction_symbols) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` \
             | `linear` `(` custom<Linear>($linear_vars, type($linear_vars), $linear_step_vars) `)` \
             | `nowait` $nowait | `order` `(` custom<Order>($order, $order_mod) `)` | `ordered` `(` $ordered `)` \
             | `schedule` `(` custom<Schedule>($schedule_kind, $schedule_mod, $schedule_simd, $schedule_chunk, \
             type($schedule_chunk)) `)`) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
             $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict"
        ).with(&[ALLOCATE, LINEAR, ORDER, SCHEDULE, BODY]),
        verify: verify::wsloop,
        verify_regions: verify::loop_wrapper,
    }

    /// Runs several iterations at once in vector lanes.
    op Simd = "omp.simd" {
        operands {
            aligned_vars*: POINTER_LIKE, if_expr?: I1, linear_vars*: ANY_TYPE, linear_step_vars*: I32,
            nontemporal_vars*: POINTER_LIKE, private_vars*: ANY_TYPE, reduction_vars*: POINTER_LIKE,
        }
        attributes {
            alignments?: ArrayOf<I64>, linear_var_types?: Array, order?: OrderKind, order_mod?: OrderModifier,
            private_syms?: ArrayOf<SymbolRef>, reduction_mod?: Reduction, reduction_byref?: BoolArray,
            reduction_syms?: ArrayOf<SymbolRef>, safelen?: Positive<I64>, simdlen?: Positive<I64>,
        }
        flags { private_needs_barrier }
        regions { region: ANY_REGION }
        traits { OperandSegments, NoTerminator, RecursiveEffects, SingleBlock }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::simd_symbols) }
        syntax: format(
            "oilist(`aligned` `(` custom<Aligned>($aligned_vars, type($aligned_vars), $alignments) `)` \
             | `if` `(` $if_expr `)` \
             | `linear` `(` custom<Linear>($linear_vars, type($linear_vars), $linear_step_vars) `)` \
             | `nontemporal` `(` $nontemporal_vars `:` type($nontemporal_vars) `)` \
             | `order` `(` custom<Order>($order, $order_mod) `)` | `safelen` `(` $safelen `)` \
             | `simdlen` `(` $simdlen `)`) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
             $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict"
        ).with(&[ALIGNED, LINEAR, ORDER, BODY]),
        verify: verify::simd,
        verify_regions: verify::loop_wrapper,
    }

    /// Deals out the iterations to the teams.
    op Distribute = "omp.distribute" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, dist_schedule_chunk_size?: INTEGER_OR_INDEX,
            private_vars*: ANY_TYPE,
        }
        attributes { order?: OrderKind, order_mod?: OrderModifier, private_syms?: ArrayOf<SymbolRef> }
        flags { dist_schedule_static, private_needs_barrier }
        regions { region: ANY_REGION }
        traits { OperandSegments, NoTerminator, RecursiveEffects, SingleBlock }
        rules { check(verify::clauses) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` | `dist_schedule_static` $dist_schedule_static \
             | `dist_schedule_chunk_size` `(` $dist_schedule_chunk_size `:` type($dist_schedule_chunk_size) `)` \
             | `order` `(` custom<Order>($order, $order_mod) `)`) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier) \
             attr-dict"
        ).with(&[ALLOCATE, ORDER, BODY]),
        verify: verify::distribute,
        verify_regions: verify::loop_wrapper,
    }

    /// Deals out the iterations as units of the enclosing `omp.workshare`.
    op WorkshareLoopWrapper = "omp.workshare.loop_wrapper" {
        regions { region: ANY_REGION }
        traits { NoTerminator, RecursiveEffects, SingleBlock }
        syntax: format("$region attr-dict"),
        verify: verify::workshare_loop_wrapper,
        verify_regions: verify::loop_wrapper,
    }

    /// Lets the iterations run in any order, on the threads that `bind` names.
    op Loop = "omp.loop" {
        operands { private_vars*: ANY_TYPE, reduction_vars*: POINTER_LIKE }
        attributes {
            bind_kind?: BindKind, private_syms?: ArrayOf<SymbolRef>, order?: OrderKind, order_mod?: OrderModifier,
            reduction_mod?: Reduction, reduction_byref?: BoolArray, reduction_syms?: ArrayOf<SymbolRef>,
        }
        flags { private_needs_barrier }
        regions { region: ANY_REGION }
        traits { OperandSegments, NoTerminator, SingleBlock }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::reduction_symbols) }
        syntax: format(
            "oilist(`bind` `(` custom<Case>($bind_kind) `)` | `order` `(` custom<Order>($order, $order_mod) `)`) \
             custom<Body>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
             $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict"
        ).with(&[CASE, ORDER, BODY]),
        verify_regions: verify::loop_wrapper,
    }

    /// Splits a loop's body into the part that feeds a running reduction and the part that reads it.
    op Scan = "omp.scan" {
        operands { inclusive_vars*: ANY_TYPE, exclusive_vars*: ANY_TYPE }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "oilist(`inclusive` `(` $inclusive_vars `:` type($inclusive_vars) `)` \
             | `exclusive` `(` $exclusive_vars `:` type($exclusive_vars) `)`) attr-dict"
        ),
        verify: verify::scan,
    }

    /// Gives a handle, by which one operation makes a loop and another transforms it.
    op NewCli = "omp.new_cli" {
        inferred results { result: LOOP_HANDLE }
        implements { ResultNames::with(names::loop_handle) }
        syntax: format("attr-dict"),
        verify: verify::new_cli,
    }

    /// Runs its region for each number from zero up to `trip_count`.
    op CanonicalLoop = "omp.canonical_loop" {
        operands { trip_count: INTEGER_OR_INDEX, cli?: LOOP_HANDLE }
        regions { region: ANY_REGION }
        implements { ArgumentNames(names::induction_variable) }
        syntax: custom(syntax::parse_canonical_loop, syntax::print_canonical_loop),
        verify: verify::canonical_loop,
    }

    /// Splits each of a nest of loops into a loop over tiles and a loop within a tile.
    op Tile = "omp.tile" {
        operands { generatees*: LOOP_HANDLE, applyees*: LOOP_HANDLE, sizes*: INTEGER_OR_INDEX }
        traits { OperandSegments }
        syntax: format(
            "custom<LoopHandles>($generatees, $applyees) oilist(`sizes` `(` $sizes `:` type($sizes) `)`) attr-dict"
        ).with(&[LOOP_HANDLES]),
        verify: verify::tile,
    }

    /// Unrolls a loop as far as the compiler sees fit.
    op UnrollHeuristic = "omp.unroll_heuristic" {
        operands { applyee: LOOP_HANDLE }
        syntax: format("`(` $applyee `)` attr-dict"),
    }
}
