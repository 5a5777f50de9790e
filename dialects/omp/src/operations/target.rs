//! Operations that run code on a device, and map memory to it.

use marlstone_parser::prelude::*;

use crate::{
    attributes::*,
    syntax::{self, *},
    types::*,
    verify,
};

operations! {
    group omp_target_operations;

    /// Describes the part of one dimension of an array that is mapped.
    op MapBounds = "omp.map.bounds" {
        operands {
            lower_bound?: INTEGER_OR_INDEX, upper_bound?: INTEGER_OR_INDEX, extent?: INTEGER_OR_INDEX,
            stride?: INTEGER_OR_INDEX, start_idx?: INTEGER_OR_INDEX,
        }
        attributes { stride_in_bytes: Bool = false }
        inferred results { result: BOUNDS }
        traits { OperandSegments, NoMemoryEffect }
        syntax: format(
            "oilist(`lower_bound` `(` $lower_bound `:` type($lower_bound) `)` \
             | `upper_bound` `(` $upper_bound `:` type($upper_bound) `)` | `extent` `(` $extent `:` type($extent) `)` \
             | `stride` `(` $stride `:` type($stride) `)` | `start_idx` `(` $start_idx `:` type($start_idx) `)`) \
             attr-dict"
        ),
        verify: verify::map_bounds,
    }

    /// Describes how a variable is mapped to the device.
    op MapInfo = "omp.map.info" {
        operands { var_ptr: POINTER_LIKE, var_ptr_ptr?: POINTER_LIKE, members*: POINTER_LIKE, bounds*: BOUNDS }
        attributes {
            var_type: AnyType, map_type: MapFlags, map_capture_type: Capture, members_index?: ArrayOf<ArrayOf<I64>>,
            mapper_id?: FlatSymbolRef, name?: Str, partial_map: Bool = false,
        }
        results { omp_ptr: POINTER_LIKE }
        traits { OperandSegments }
        implements { SymbolUses(verify::mapper) }
        syntax: format(
            "`var_ptr` `(` $var_ptr `:` type($var_ptr) `,` $var_type `)` `map_clauses` `(` custom<Map>($map_type) `)` \
             `capture` `(` custom<Case>($map_capture_type) `)` \
             oilist(`var_ptr_ptr` `(` $var_ptr_ptr `:` type($var_ptr_ptr) `)` | `mapper` `(` $mapper_id `)` \
             | `members` `(` $members `:` custom<MembersIndex>($members_index) `:` type($members) `)` \
             | `bounds` `(` $bounds `)`) `->` type($omp_ptr) attr-dict"
        ).with(&[MAP, CASE, MEMBERS_INDEX]),
        verify: verify::map_info,
    }

    /// Runs its region on a device.
    op Target = "omp.target" {
        operands {
            allocate_vars*: ANY_TYPE, allocator_vars*: ANY_TYPE, depend_vars*: POINTER_LIKE, device?: ANY_INTEGER,
            has_device_addr_vars*: POINTER_LIKE, host_eval_vars*: ANY_TYPE, if_expr?: I1,
            in_reduction_vars*: POINTER_LIKE, is_device_ptr_vars*: POINTER_LIKE, map_vars*: POINTER_LIKE,
            private_vars*: ANY_TYPE, thread_limit?: ANY_INTEGER,
        }
        attributes {
            depend_kinds?: ArrayOf<TaskDependence>, in_reduction_byref?: BoolArray,
            in_reduction_syms?: ArrayOf<SymbolRef>, private_syms?: ArrayOf<SymbolRef>, private_maps?: I64Array,
        }
        flags { bare, nowait, private_needs_barrier }
        regions { region: ANY_REGION }
        traits { OperandSegments, IsolatedFromAbove }
        rules { check(verify::clauses) }
        syntax: format(
            "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, \
             type($allocator_vars)) `)` | `ompx_bare` $bare \
             | `depend` `(` custom<Depend>($depend_vars, type($depend_vars), $depend_kinds) `)` \
             | `device` `(` $device `:` type($device) `)` | `if` `(` $if_expr `)` \
             | `is_device_ptr` `(` $is_device_ptr_vars `:` type($is_device_ptr_vars) `)` | `nowait` $nowait \
             | `thread_limit` `(` $thread_limit `:` type($thread_limit) `)`) \
             custom<Body>($region, $has_device_addr_vars, type($has_device_addr_vars), $host_eval_vars, \
             type($host_eval_vars), $in_reduction_vars, type($in_reduction_vars), $in_reduction_byref, \
             $in_reduction_syms, $map_vars, type($map_vars), $private_vars, type($private_vars), $private_syms, \
             $private_needs_barrier, $private_maps) attr-dict"
        ).with(&[ALLOCATE, DEPEND, BODY]),
        verify: verify::target,
        verify_regions: verify::target_regions,
    }

    /// Keeps variables mapped to a device while its region runs on the host.
    op TargetData = "omp.target_data" {
        operands {
            device?: ANY_INTEGER, if_expr?: I1, map_vars*: POINTER_LIKE, use_device_addr_vars*: POINTER_LIKE,
            use_device_ptr_vars*: POINTER_LIKE,
        }
        regions { region: ANY_REGION }
        traits { OperandSegments }
        rules { check(verify::clauses) }
        syntax: format(
            "oilist(`device` `(` $device `:` type($device) `)` | `if` `(` $if_expr `)` \
             | `map_entries` `(` $map_vars `:` type($map_vars) `)`) \
             custom<Body>($region, $use_device_addr_vars, type($use_device_addr_vars), $use_device_ptr_vars, \
             type($use_device_ptr_vars)) attr-dict"
        ).with(&[BODY]),
        verify: verify::target_data,
    }

    family {
        operands { depend_vars*: POINTER_LIKE, device?: ANY_INTEGER, if_expr?: I1, map_vars*: POINTER_LIKE }
        attributes { depend_kinds?: ArrayOf<TaskDependence> }
        flags { nowait }
        traits { OperandSegments }
        syntax: format(
            "oilist(`depend` `(` custom<Depend>($depend_vars, type($depend_vars), $depend_kinds) `)` \
             | `device` `(` $device `:` type($device) `)` | `if` `(` $if_expr `)` \
             | `map_entries` `(` $map_vars `:` type($map_vars) `)` | `nowait` $nowait) attr-dict"
        ).with(&[DEPEND]),
        verify: verify::data_motion,
    } for {
        /// Maps variables to a device.
        op TargetEnterData = "omp.target_enter_data";
        /// Ends the mapping of variables, and may copy them back.
        op TargetExitData = "omp.target_exit_data";
        /// Copies mapped variables to or from a device.
        op TargetUpdate = "omp.target_update";
    }

    /// Allocates a value or an array on a device, and gives its address.
    op TargetAllocmem = "omp.target_allocmem" {
        operands { device: ANY_INTEGER, typeparams*: INTEGER_OR_INDEX, shape*: INTEGER_OR_INDEX }
        attributes { in_type: AnyType, uniq_name?: Str, bindc_name?: Str }
        inferred results { result: I64 }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Allocate)]) }
        syntax: custom(syntax::parse_target_allocmem, syntax::print_target_allocmem),
    }

    /// Frees what `omp.target_allocmem` gave.
    op TargetFreemem = "omp.target_freemem" {
        operands { device: ANY_INTEGER, heapref: I64 }
        implements { Effects(&[Effect::free("device"), Effect::free("heapref")]) }
        syntax: format("$device `,` $heapref attr-dict `:` type($device) `,` type($heapref)"),
    }
}
