//! Directives that the host runs, to manage the device and the data on it.

use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::*, types::*, verify};

operations! {
    group acc_directive_operations;

    /// Keeps data on the device while its region runs.
    op Data = "acc.data" {
        operands {
            if_cond?: I1, async_operands*: INTEGER_OR_INDEX, wait_operands*: INTEGER_OR_INDEX,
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
        regions { region: ANY_REGION }
        traits { OperandSegments, RecursiveEffects }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`if` `(` $if_cond `)` \
             | `async` `` custom<OptionalPerDevice>($async_operands, type($async_operands), \
             $async_operands_device_type, $async_only) \
             | `dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)` \
             | `wait` `` custom<Wait>($wait_operands, type($wait_operands), $wait_operands_device_type, \
             $wait_operands_segments, $has_wait_devnum, $wait_only)) $region attr-dict-with-keyword"
        ).with(&[OPTIONAL_PER_DEVICE, WAIT]),
        verify: verify::data,
    }

    /// Lets its region, which runs on the host, use the device's addresses.
    op HostData = "acc.host_data" {
        operands { if_cond?: I1, data_clause_operands*: POINTER_LIKE }
        flags { if_present as "ifPresent" }
        regions { region: ANY_REGION }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`if` `(` $if_cond `)` \
             | `dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)`) $region \
             attr-dict-with-keyword"
        ),
        verify: verify::host_data,
    }

    /// Starts the life of data on the device.
    op EnterData = "acc.enter_data" {
        operands {
            if_cond?: I1, async_operand?: INTEGER_OR_INDEX, wait_devnum?: INTEGER_OR_INDEX,
            wait_operands*: INTEGER_OR_INDEX, data_clause_operands*: POINTER_LIKE,
        }
        flags { is_async as "async", wait }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`if` `(` $if_cond `)` \
             | `async` `` custom<OperandsOrFlag>($async_operand, type($async_operand), $is_async) \
             | `wait_devnum` `(` $wait_devnum `:` type($wait_devnum) `)` \
             | `wait` `` custom<OperandsOrFlag>($wait_operands, type($wait_operands), $wait) \
             | `dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)`) attr-dict-with-keyword"
        ).with(&[OPERANDS_OR_FLAG]),
        verify: verify::unstructured_data,
    }

    /// Ends the life of data on the device.
    op ExitData = "acc.exit_data" {
        operands {
            if_cond?: I1, async_operand?: INTEGER_OR_INDEX, wait_devnum?: INTEGER_OR_INDEX,
            wait_operands*: INTEGER_OR_INDEX, data_clause_operands*: POINTER_LIKE,
        }
        flags { is_async as "async", wait, finalize }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`if` `(` $if_cond `)` \
             | `async` `` custom<OperandsOrFlag>($async_operand, type($async_operand), $is_async) \
             | `wait_devnum` `(` $wait_devnum `:` type($wait_devnum) `)` \
             | `wait` `` custom<OperandsOrFlag>($wait_operands, type($wait_operands), $wait) \
             | `dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)`) attr-dict-with-keyword"
        ).with(&[OPERANDS_OR_FLAG]),
        verify: verify::unstructured_data,
    }

    /// Copies data between the host and the device.
    op Update = "acc.update" {
        operands {
            if_cond?: I1, async_operands*: INTEGER_OR_INDEX, wait_operands*: INTEGER_OR_INDEX,
            data_clause_operands*: POINTER_LIKE,
        }
        attributes {
            async_operands_device_type as "asyncOperandsDeviceType"?: ArrayOf<DeviceType>,
            async_only as "asyncOnly"?: ArrayOf<DeviceType>,
            wait_operands_segments as "waitOperandsSegments"?: I32Array,
            wait_operands_device_type as "waitOperandsDeviceType"?: ArrayOf<DeviceType>,
            has_wait_devnum as "hasWaitDevnum"?: ArrayOf<Bool>, wait_only as "waitOnly"?: ArrayOf<DeviceType>,
        }
        flags { if_present as "ifPresent" }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`if` `(` $if_cond `)` \
             | `async` `` custom<OptionalPerDevice>($async_operands, type($async_operands), \
             $async_operands_device_type, $async_only) \
             | `wait` `` custom<Wait>($wait_operands, type($wait_operands), $wait_operands_device_type, \
             $wait_operands_segments, $has_wait_devnum, $wait_only) \
             | `dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)`) attr-dict-with-keyword"
        ).with(&[OPTIONAL_PER_DEVICE, WAIT]),
        verify: verify::update,
    }

    /// Keeps data on the device for the body of a function.
    op Declare = "acc.declare" {
        operands { data_clause_operands*: POINTER_LIKE }
        regions { region: ANY_REGION }
        traits { RecursiveEffects }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "`dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)` $region \
             attr-dict-with-keyword"
        ),
        verify: verify::declare,
    }

    /// Starts the life of declared data, which an `acc.declare_exit` may end.
    op DeclareEnter = "acc.declare_enter" {
        operands { data_clause_operands*: POINTER_LIKE }
        inferred results { token: DECLARE_TOKEN }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)`) \
             attr-dict-with-keyword"
        ),
        verify: verify::declare,
    }

    /// Ends the life of declared data.
    op DeclareExit = "acc.declare_exit" {
        operands { token?: DECLARE_TOKEN, data_clause_operands*: POINTER_LIKE }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Write), Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "oilist(`token` `(` $token `)` \
             | `dataOperands` `(` $data_clause_operands `:` type($data_clause_operands) `)`) attr-dict-with-keyword"
        ),
        verify: verify::declare,
    }

    family {
        operands { device_num?: INTEGER_OR_INDEX, if_cond?: I1 }
        attributes { device_types?: ArrayOf<DeviceType> }
        traits { OperandSegments }
        syntax: format(
            "oilist(`device_num` `(` $device_num `:` type($device_num) `)` | `if` `(` $if_cond `)`) \
             attr-dict-with-keyword"
        ),
        verify: verify::on_host,
    } for {
        /// Starts the runtime for some kinds of device.
        op Init = "acc.init";
        /// Disconnects from some kinds of device.
        op Shutdown = "acc.shutdown";
    }

    /// Chooses the current device or the default queue.
    op Set = "acc.set" {
        operands { default_async?: INTEGER_OR_INDEX, device_num?: INTEGER_OR_INDEX, if_cond?: I1 }
        attributes { device_type?: DeviceType }
        traits { OperandSegments }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "oilist(`default_async` `(` $default_async `:` type($default_async) `)` \
             | `device_num` `(` $device_num `:` type($device_num) `)` | `if` `(` $if_cond `)`) attr-dict-with-keyword"
        ),
        verify: verify::set,
    }

    /// Waits for some queues, or for all.
    op Wait = "acc.wait" {
        operands {
            wait_operands*: INTEGER_OR_INDEX, async_operand?: INTEGER_OR_INDEX, wait_devnum?: INTEGER_OR_INDEX,
            if_cond?: I1,
        }
        flags { is_async as "async" }
        traits { OperandSegments }
        syntax: format(
            "(`(` $wait_operands^ `:` type($wait_operands) `)`)? \
             oilist(`async` `` custom<OperandsOrFlag>($async_operand, type($async_operand), $is_async) \
             | `wait_devnum` `(` $wait_devnum `:` type($wait_devnum) `)` | `if` `(` $if_cond `)`) \
             attr-dict-with-keyword"
        ).with(&[OPERANDS_OR_FLAG]),
        verify: verify::queues,
    }
}
