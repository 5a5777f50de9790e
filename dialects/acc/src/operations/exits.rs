//! The part of a data clause that comes after its construct, and copies or releases the data.

use marlstone_parser::prelude::*;

use super::entries::{READS_RUNTIME, WRITES_RUNTIME};
use crate::{attributes::*, syntax::*, types::*, verify};

/// Declares operations that differ in the clause that they stand for by default. Those that copy back also have the
/// host's variable, and the text for it.
macro_rules! exits {
    ($(
        $(#[doc = $doc:literal])*
        $name:ident = $text:literal, $clause:ident $(, $var:ident: $var_type:ident, $host:literal)?;
    )*) => {
        operations! {
            group acc_exit_operations;
            $(
                $(#[doc = $doc])*
                op $name = $text {
                    operands {
                        acc_var: POINTER_LIKE, $($var: POINTER_LIKE,)? bounds*: BOUNDS,
                        async_operands*: INTEGER_OR_INDEX,
                    }
                    attributes {
                        $($var_type as "varType": AnyType,)?
                        async_devices as "asyncOperandsDeviceType"?: ArrayOf<DeviceType>,
                        async_only as "asyncOnly"?: ArrayOf<DeviceType>,
                        data_clause as "dataClause": DataClause = DataClause::$clause,
                        structured: Bool = true,
                        implicit: Bool = false,
                        modifiers: DataClauseModifier = DataClauseModifier::NONE,
                        name?: Str,
                    }
                    traits { OperandSegments }
                    implements { Effects(&[READS_RUNTIME, WRITES_RUNTIME]) }
                    syntax: format(concat!(
                        "custom<DeviceVariable>($acc_var, type($acc_var)) (`bounds` `(` $bounds^ `)`)? \
                         (`async` `` custom<OptionalPerDevice>($async_operands, type($async_operands), $async_devices, \
                         $async_only)^)? ",
                        $($host,)?
                        " attr-dict"
                    )).with(&[DEVICE_VARIABLE, VARIABLE, OPTIONAL_PER_DEVICE]),
                    verify: verify::data_clause,
                }
            )*
        }
    };
}

exits! {
    /// Copies data back to the host and releases it, unless another construct still holds it.
    Copyout = "acc.copyout", Copyout, var: var_type, "`to` custom<Variable>($var, type($var), $var_type)";
    /// Copies data from the device to the host.
    UpdateHost = "acc.update_host", UpdateHost, var: var_type, "`to` custom<Variable>($var, type($var), $var_type)";
    /// Releases data on the device, unless another construct still holds it.
    Delete = "acc.delete", Delete;
    /// Undoes an `acc.attach`.
    Detach = "acc.detach", Detach;
}
