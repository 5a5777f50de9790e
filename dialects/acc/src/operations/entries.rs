//! The part of a data clause that comes before its construct, and gives the variable's address on the device.

use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::*, types::*, verify};

/// The current device and the runtime's reference counts.
pub(super) const READS_RUNTIME: Effect = Effect::anywhere(EffectKind::Read);
pub(super) const WRITES_RUNTIME: Effect = Effect::anywhere(EffectKind::Write);
const READS_HOST: Effect = Effect::read("var");
const WRITES_DEVICE: Effect = Effect::write("acc_var");

/// Declares operations that differ in the clause that they stand for by default, and in their effects.
macro_rules! entries {
    ($($(#[doc = $doc:literal])* $name:ident = $text:literal, $clause:ident, [$($effect:ident),*];)*) => {
        operations! {
            group acc_entry_operations;
            $(
                $(#[doc = $doc])*
                op $name = $text {
                    operands {
                        var: POINTER_LIKE, var_ptr_ptr?: POINTER_LIKE, bounds*: BOUNDS,
                        async_operands*: INTEGER_OR_INDEX,
                    }
                    attributes {
                        var_type as "varType": AnyType,
                        async_devices as "asyncOperandsDeviceType"?: ArrayOf<DeviceType>,
                        async_only as "asyncOnly"?: ArrayOf<DeviceType>,
                        data_clause as "dataClause": DataClause = DataClause::$clause,
                        structured: Bool = true,
                        implicit: Bool = false,
                        modifiers: DataClauseModifier = DataClauseModifier::NONE,
                        name?: Str,
                        recipe?: SymbolRef,
                    }
                    results { acc_var: POINTER_LIKE }
                    traits { OperandSegments }
                    implements { Effects(&[READS_RUNTIME $(, $effect)*]), SymbolUses(verify::recipe_symbol) }
                    syntax: format(
                        "custom<Variable>($var, type($var), $var_type) \
                         oilist(`varPtrPtr` `(` $var_ptr_ptr `:` type($var_ptr_ptr) `)` | `bounds` `(` $bounds `)` \
                         | `async` `` custom<OptionalPerDevice>($async_operands, type($async_operands), \
                         $async_devices, \
                         $async_only) | `recipe` `(` $recipe `)`) `->` type($acc_var) attr-dict"
                    ).with(&[VARIABLE, OPTIONAL_PER_DEVICE]),
                    verify: verify::data_clause,
                }
            )*
        }
    };
}

entries! {
    /// Gives each gang or iteration its own, undefined, copy of a variable.
    Private = "acc.private", Private, [WRITES_DEVICE];
    /// Gives each gang its own copy of a variable, with the host's value.
    Firstprivate = "acc.firstprivate", Firstprivate, [READS_HOST, WRITES_DEVICE];
    /// Brings to the device the value that private copies start with.
    FirstprivateMap = "acc.firstprivate_map", Firstprivate, [READS_HOST, WRITES_DEVICE];
    /// Gives private partial results, which are combined into the variable at the end.
    Reduction = "acc.reduction", Reduction, [READS_HOST, WRITES_DEVICE];
    /// States that a pointer already holds an address on the device.
    DevicePtr = "acc.deviceptr", DevicePtr, [];
    /// Finds data that must already be on the device.
    Present = "acc.present", Present, [WRITES_RUNTIME];
    /// Allocates data on the device and fills it from the host, unless it is there.
    Copyin = "acc.copyin", Copyin, [WRITES_RUNTIME, READS_HOST, WRITES_DEVICE];
    /// Allocates data on the device, unless it is there.
    Create = "acc.create", Create, [WRITES_RUNTIME, WRITES_DEVICE];
    /// Finds data on the device, or gives the host's address if it is not there.
    NoCreate = "acc.nocreate", NoCreate, [WRITES_RUNTIME];
    /// Makes the device's copy of a pointer point to the device's copy of its target.
    Attach = "acc.attach", Attach, [WRITES_RUNTIME, READS_HOST];
    /// Finds the device's address for an operation that ends the data's life or copies it back.
    GetDevicePtr = "acc.getdeviceptr", GetDevicePtr, [];
    /// Copies data from the host to the device.
    UpdateDevice = "acc.update_device", UpdateDevice, [READS_HOST, WRITES_DEVICE];
    /// Gives the device's address for use in an `acc.host_data`.
    UseDevice = "acc.use_device", UseDevice, [];
    /// Allocates a declared variable on the device only.
    DeclareDeviceResident = "acc.declare_device_resident", DeviceResident, [WRITES_RUNTIME, READS_HOST];
    /// Gives the device a link to a global, whose data is brought when a clause asks for it.
    DeclareLink = "acc.declare_link", Link, [WRITES_RUNTIME, READS_HOST];
    /// Asks for data to be kept in the fastest memory during a loop.
    Cache = "acc.cache", Cache, [];
}
