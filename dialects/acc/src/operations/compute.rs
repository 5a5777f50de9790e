//! Regions that run on the device, and the loops in them.

use marlstone_parser::prelude::*;
use marlstone_support::atomic;

use crate::{attributes::*, syntax::*, types::*, verify};

operations! {
    group acc_compute_operations;

    family {
        operands {
            async_operands*: INTEGER_OR_INDEX, wait_operands*: INTEGER_OR_INDEX, num_gangs*: INTEGER_OR_INDEX,
            num_workers*: INTEGER_OR_INDEX, vector_length*: INTEGER_OR_INDEX, if_cond?: I1, self_cond?: I1,
            reduction_operands*: POINTER_LIKE, private_operands*: POINTER_LIKE, firstprivate_operands*: POINTER_LIKE,
            data_clause_operands*: POINTER_LIKE,
        }
        attributes {
            async_operands_device_type as "asyncOperandsDeviceType"?: ArrayOf<DeviceType>,
            async_only as "asyncOnly"?: ArrayOf<DeviceType>,
            wait_operands_segments as "waitOperandsSegments"?: I32Array,
            wait_operands_device_type as "waitOperandsDeviceType"?: ArrayOf<DeviceType>,
            has_wait_devnum as "hasWaitDevnum"?: ArrayOf<Bool>, wait_only as "waitOnly"?: ArrayOf<DeviceType>,
            num_gangs_segments as "numGangsSegments"?: I32Array,
            num_gangs_device_type as "numGangsDeviceType"?: ArrayOf<DeviceType>,
            num_workers_device_type as "numWorkersDeviceType"?: ArrayOf<DeviceType>,
            vector_length_device_type as "vectorLengthDeviceType"?: ArrayOf<DeviceType>,
            default_attr as "defaultAttr"?: DefaultValue,
        }
        flags { self_attr as "selfAttr", combined }
        regions { region: ANY_REGION }
        traits { OperandSegments, AutomaticAllocationScope, RecursiveEffects }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "(`combined` `(` `loop` `)` $combined^)? \
             oilist(`dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)` \
             | `async` `` custom<OptionalPerDevice>($async_operands, type($async_operands), \
             $async_operands_device_type, $async_only) \
             | `firstprivate` `(` $firstprivate_operands `:` type($firstprivate_operands) `)` \
             | `num_gangs` `(` custom<GroupsPerDevice>($num_gangs, type($num_gangs), $num_gangs_device_type, \
             $num_gangs_segments) `)` \
             | `num_workers` `(` custom<PerDevice>($num_workers, type($num_workers), $num_workers_device_type) `)` \
             | `private` `(` $private_operands `:` type($private_operands) `)` \
             | `vector_length` `(` custom<PerDevice>($vector_length, type($vector_length), \
             $vector_length_device_type) `)` \
             | `wait` `` custom<Wait>($wait_operands, type($wait_operands), $wait_operands_device_type, \
             $wait_operands_segments, $has_wait_devnum, $wait_only) | `self` `(` $self_cond `)` \
             | `if` `(` $if_cond `)` | `reduction` `(` $reduction_operands `:` type($reduction_operands) `)`) $region \
             attr-dict-with-keyword"
        ).with(&[OPTIONAL_PER_DEVICE, GROUPS_PER_DEVICE, PER_DEVICE, WAIT]),
        verify: verify::compute,
        verify_regions: verify::yields_results,
    } for {
        /// Runs its region on the device, in every gang.
        op Parallel = "acc.parallel";
        /// Lets the compiler split its region into kernels for the device.
        op Kernels = "acc.kernels";
    }

    /// Runs its region on one thread of the device.
    op Serial = "acc.serial" {
        operands {
            async_operands*: INTEGER_OR_INDEX, wait_operands*: INTEGER_OR_INDEX, if_cond?: I1, self_cond?: I1,
            reduction_operands*: POINTER_LIKE, private_operands*: POINTER_LIKE, firstprivate_operands*: POINTER_LIKE,
            data_clause_operands*: POINTER_LIKE,
        }
        attributes {
            async_operands_device_type as "asyncOperandsDeviceType"?: ArrayOf<DeviceType>,
            async_only as "asyncOnly"?: ArrayOf<DeviceType>,
            wait_operands_segments as "waitOperandsSegments"?: I32Array,
            wait_operands_device_type as "waitOperandsDeviceType"?: ArrayOf<DeviceType>,
            has_wait_devnum as "hasWaitDevnum"?: ArrayOf<Bool>, wait_only as "waitOnly"?: ArrayOf<DeviceType>,
            default_attr as "defaultAttr"?: DefaultValue,
        }
        flags { self_attr as "selfAttr", combined }
        regions { region: ANY_REGION }
        traits { OperandSegments, AutomaticAllocationScope, RecursiveEffects }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "(`combined` `(` `loop` `)` $combined^)? \
             oilist(`dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)` \
             | `async` `` custom<OptionalPerDevice>($async_operands, type($async_operands), \
             $async_operands_device_type, $async_only) \
             | `firstprivate` `(` $firstprivate_operands `:` type($firstprivate_operands) `)` \
             | `private` `(` $private_operands `:` type($private_operands) `)` \
             | `wait` `` custom<Wait>($wait_operands, type($wait_operands), $wait_operands_device_type, \
             $wait_operands_segments, $has_wait_devnum, $wait_only) | `self` `(` $self_cond `)` \
             | `if` `(` $if_cond `)` | `reduction` `(` $reduction_operands `:` type($reduction_operands) `)`) $region \
             attr-dict-with-keyword"
        ).with(&[OPTIONAL_PER_DEVICE, WAIT]),
        verify: verify::compute,
        verify_regions: verify::yields_results,
    }

    /// Holds the data and queues of a kernel that has been taken out of its construct.
    op KernelEnvironment = "acc.kernel_environment" {
        operands {
            data_clause_operands*: ANY_TYPE, async_operands*: INTEGER_OR_INDEX, wait_operands*: INTEGER_OR_INDEX,
        }
        attributes {
            async_operands_device_type as "asyncOperandsDeviceType"?: ArrayOf<DeviceType>,
            async_only as "asyncOnly"?: ArrayOf<DeviceType>,
            wait_operands_segments as "waitOperandsSegments"?: I32Array,
            wait_operands_device_type as "waitOperandsDeviceType"?: ArrayOf<DeviceType>,
            has_wait_devnum as "hasWaitDevnum"?: ArrayOf<Bool>, wait_only as "waitOnly"?: ArrayOf<DeviceType>,
        }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, RecursiveEffects, SingleBlock, NoTerminator }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)` \
             | `async` `` custom<OptionalPerDevice>($async_operands, type($async_operands), \
             $async_operands_device_type, $async_only) \
             | `wait` `` custom<Wait>($wait_operands, type($wait_operands), $wait_operands_device_type, \
             $wait_operands_segments, $has_wait_devnum, $wait_only)) $region attr-dict"
        ).with(&[OPTIONAL_PER_DEVICE, WAIT]),
    }

    /// A loop, or a nest of them, with the levels of parallelism that it may use.
    op Loop = "acc.loop" {
        operands {
            lowerbound*: INTEGER_OR_INDEX, upperbound*: INTEGER_OR_INDEX, step*: INTEGER_OR_INDEX,
            gang_operands*: INTEGER_OR_INDEX, worker_num_operands*: INTEGER_OR_INDEX,
            vector_operands*: INTEGER_OR_INDEX, tile_operands*: INTEGER_OR_INDEX, cache_operands*: POINTER_LIKE,
            private_operands*: POINTER_LIKE, firstprivate_operands*: POINTER_LIKE, reduction_operands*: ANY_TYPE,
        }
        attributes {
            inclusive_upperbound as "inclusiveUpperbound"?: BoolArray, collapse?: ArrayOf<I64>,
            collapse_device_type as "collapseDeviceType"?: ArrayOf<DeviceType>,
            gang_operands_arg_type as "gangOperandsArgType"?: ArrayOf<GangArgument>,
            gang_operands_segments as "gangOperandsSegments"?: I32Array,
            gang_operands_device_type as "gangOperandsDeviceType"?: ArrayOf<DeviceType>,
            worker_num_operands_device_type as "workerNumOperandsDeviceType"?: ArrayOf<DeviceType>,
            vector_operands_device_type as "vectorOperandsDeviceType"?: ArrayOf<DeviceType>, seq?: ArrayOf<DeviceType>,
            independent?: ArrayOf<DeviceType>, auto as "auto_"?: ArrayOf<DeviceType>, gang?: ArrayOf<DeviceType>,
            worker?: ArrayOf<DeviceType>, vector?: ArrayOf<DeviceType>,
            tile_operands_segments as "tileOperandsSegments"?: I32Array,
            tile_operands_device_type as "tileOperandsDeviceType"?: ArrayOf<DeviceType>, combined?: CombinedConstruct,
        }
        flags { unstructured }
        results { results*: ANY_TYPE }
        regions { region: ANY_REGION }
        traits { OperandSegments, AutomaticAllocationScope, RecursiveEffects }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "(`combined` `(` custom<Combined>($combined)^ `)`)? \
             oilist(`gang` `` custom<Gang>($gang_operands, type($gang_operands), $gang_operands_arg_type, \
             $gang_operands_device_type, $gang_operands_segments, $gang) \
             | `worker` `` custom<OptionalPerDevice>($worker_num_operands, type($worker_num_operands), \
             $worker_num_operands_device_type, $worker) \
             | `vector` `` custom<OptionalPerDevice>($vector_operands, type($vector_operands), \
             $vector_operands_device_type, $vector) | `private` `(` $private_operands `:` type($private_operands) `)` \
             | `firstprivate` `(` $firstprivate_operands `:` type($firstprivate_operands) `)` \
             | `tile` `(` custom<GroupsPerDevice>($tile_operands, type($tile_operands), $tile_operands_device_type, \
             $tile_operands_segments) `)` | `reduction` `(` $reduction_operands `:` type($reduction_operands) `)` \
             | `cache` `(` $cache_operands `:` type($cache_operands) `)`) \
             custom<LoopControl>($region, $lowerbound, type($lowerbound), $upperbound, type($upperbound), $step, \
             type($step)) (`(` type($results)^ `)`)? attr-dict-with-keyword"
        ).with(&[COMBINED, GANG, OPTIONAL_PER_DEVICE, GROUPS_PER_DEVICE, LOOP_CONTROL]),
        verify: verify::loop_clauses,
        verify_regions: verify::yields_results,
    }

    /// Leaves a region that gives no values.
    op Terminator = "acc.terminator" {
        traits { Pure, Terminator }
        syntax: format("attr-dict"),
    }

    /// Leaves a compute region, a loop's body, an update or a recipe.
    op Yield = "acc.yield" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules {
            parent(&["acc.firstprivate.recipe", "acc.loop", "acc.parallel", "acc.private.recipe",
            "acc.reduction.recipe", "acc.serial", "acc.atomic.update"]),
        }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
    }

    /// Copies `x` to `v`, reading it in one step.
    op AtomicRead = "acc.atomic.read" {
        operands { x: POINTER_LIKE, v: POINTER_LIKE, if_cond?: I1 }
        attributes { element_type: AnyType }
        syntax: format("oilist(`if` `(` $if_cond `)`) $v `=` $x `:` type($v) `,` type($x) `,` $element_type attr-dict"),
        verify: atomic::verify_read,
    }

    /// Stores a value to `x` in one step.
    op AtomicWrite = "acc.atomic.write" {
        operands { x: POINTER_LIKE, expr: ANY_TYPE, if_cond?: I1 }
        syntax: format("oilist(`if` `(` $if_cond `)`) $x `=` $expr `:` type($x) `,` type($expr) attr-dict"),
        verify: atomic::verify_write,
    }

    /// Replaces the value at `x` by what its region makes of it, in one step.
    op AtomicUpdate = "acc.atomic.update" {
        operands { x: POINTER_LIKE, if_cond?: I1 }
        regions { region: SINGLE_BLOCK }
        traits { SingleBlock, RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        implements { Effects(&[Effect::read("x"), Effect::write("x")]) }
        syntax: format("oilist(`if` `(` $if_cond `)`) $x `:` type($x) $region attr-dict"),
        verify: atomic::verify_update,
        verify_regions: atomic::verify_update_region,
    }

    /// Runs a read and a change of one location as one step.
    op AtomicCapture = "acc.atomic.capture" {
        operands { if_cond?: I1 }
        regions { region: SINGLE_BLOCK }
        traits { SingleBlock, RecursiveEffects }
        rules { terminated_by(TerminatorOperation::definition) }
        syntax: format("oilist(`if` `(` $if_cond `)`) $region attr-dict"),
        verify_regions: atomic::verify_capture_region,
    }
}
