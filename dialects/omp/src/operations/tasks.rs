//! Work that may run later, on any thread of the team.

use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::*, types::*, verify};

operations! {
    group omp_task_operations;

    /// Makes a task of its region.
    op Task = "omp.task" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, depend_vars*: POINTER_LIKE, final_expr?: I1,
            if_expr?: I1,
            in_reduction_vars*: POINTER_LIKE, priority?: ANY_INTEGER, private_vars*: ANY_TYPE,
            event_handle?: POINTER_LIKE,
        }
        attributes {
            depend_kinds?: ArrayOf<TaskDependence>, in_reduction_byref?: BoolArray,
            in_reduction_syms?: ArrayOf<SymbolRef>, private_syms?: ArrayOf<SymbolRef>,
        }
        flags { mergeable, private_needs_barrier, untied }
        regions { region: ANY_REGION }
        traits { OperandSegments, AutomaticAllocationScope }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::reduction_symbols) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` \
             | `depend` `(` custom<Depend>($depend_vars, type($depend_vars), $depend_kinds) `)` \
             | `final` `(` $final_expr `)` | `if` `(` $if_expr `)` | `mergeable` $mergeable \
             | `priority` `(` $priority `:` type($priority) `)` | `untied` $untied \
             | `detach` `(` $event_handle `:` type($event_handle) `)`) \
             custom<Body>($region, $in_reduction_vars, type($in_reduction_vars), $in_reduction_byref, \
             $in_reduction_syms, $private_vars, type($private_vars), $private_syms, $private_needs_barrier) attr-dict"
        ).with(&[ALLOCATE, DEPEND, BODY]),
        verify: verify::dependences,
    }

    /// Makes tasks of the iterations of the loop that it wraps.
    op Taskloop = "omp.taskloop" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, final_expr?: I1, grainsize?: INTEGER_OR_INDEX,
            if_expr?: I1,
            in_reduction_vars*: POINTER_LIKE, num_tasks?: INTEGER_OR_INDEX, priority?: ANY_INTEGER,
            private_vars*: ANY_TYPE, reduction_vars*: POINTER_LIKE,
        }
        attributes {
            grainsize_mod?: GrainsizeType, in_reduction_byref?: BoolArray, in_reduction_syms?: ArrayOf<SymbolRef>,
            num_tasks_mod?: NumTasksType, private_syms?: ArrayOf<SymbolRef>, reduction_mod?: Reduction,
            reduction_byref?: BoolArray, reduction_syms?: ArrayOf<SymbolRef>,
        }
        flags { mergeable, nogroup, private_needs_barrier, untied }
        regions { region: ANY_REGION }
        traits { OperandSegments, AutomaticAllocationScope, NoTerminator, RecursiveEffects, SingleBlock }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::reduction_symbols) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` | `final` `(` $final_expr `)` \
             | `grainsize` `(` custom<Granularity>($grainsize_mod, $grainsize, type($grainsize)) `)` \
             | `if` `(` $if_expr `)` | `mergeable` $mergeable | `nogroup` $nogroup \
             | `num_tasks` `(` custom<Granularity>($num_tasks_mod, $num_tasks, type($num_tasks)) `)` \
             | `priority` `(` $priority `:` type($priority) `)` | `untied` $untied) \
             custom<Body>($region, $in_reduction_vars, type($in_reduction_vars), $in_reduction_byref, \
             $in_reduction_syms, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
             $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict"
        ).with(&[ALLOCATE, GRANULARITY, BODY]),
        verify: verify::taskloop,
        verify_regions: verify::loop_wrapper,
    }

    /// Runs its region, and then waits for all tasks that came of it.
    op Taskgroup = "omp.taskgroup" {
        operands { allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, task_reduction_vars*: POINTER_LIKE }
        attributes { task_reduction_byref?: BoolArray, task_reduction_syms?: ArrayOf<SymbolRef> }
        regions { region: ANY_REGION }
        traits { OperandSegments, AutomaticAllocationScope }
        rules { check(verify::clauses) }
        implements { SymbolUses(verify::reduction_symbols) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)`) \
             custom<Body>($region, $task_reduction_vars, type($task_reduction_vars), $task_reduction_byref, \
             $task_reduction_syms) attr-dict"
        ).with(&[ALLOCATE, BODY]),
    }

    /// Waits for the tasks that the current one has made.
    op Taskwait = "omp.taskwait" {
        operands { depend_vars*: POINTER_LIKE }
        attributes { depend_kinds?: ArrayOf<TaskDependence> }
        flags { nowait }
        syntax: format(
            "oilist(`depend` `(` custom<Depend>($depend_vars, type($depend_vars), $depend_kinds) `)` \
             | `nowait` $nowait) attr-dict"
        ).with(&[DEPEND]),
        verify: verify::dependences,
    }

    /// Lets the thread turn to another task.
    op Taskyield = "omp.taskyield" {
        syntax: format("attr-dict"),
    }
}
