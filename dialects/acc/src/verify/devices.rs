//! The arrays that say which device each item of a clause is for.

use std::collections::HashSet;

use marlstone_ir::{Arena, Operation, Result, definition::AttributeKind, ensure, kinds::*};

use crate::DeviceType;

pub(super) fn devices(operation: Operation, ir: &Arena, name: &str) -> Vec<DeviceType> {
    operation.attribute(ir, name).and_then(ArrayOf::<DeviceType>::decode).unwrap_or_default()
}

pub(super) fn distinct_devices(operation: Operation, ir: &Arena, name: &str) -> Result<()> {
    let mut seen = HashSet::new();
    for device in devices(operation, ir, name) {
        ensure!(seen.insert(device), "has `{device}` twice in `{name}`");
    }
    Ok(())
}

/// Each operand of `field` has a device in the attribute `{stem}DeviceType`.
pub(super) fn per_device(operation: Operation, ir: &Arena, field: &str, stem: &str) -> Result<()> {
    let count = operation.values_of(ir, field).len();
    ensure!(
        count == 0 || count == devices(operation, ir, &format!("{stem}DeviceType")).len(),
        "needs a device for each of `{stem}`"
    );
    Ok(())
}

/// The attribute `{stem}Segments` splits `field` into groups of at most `limit`, which each have a device.
pub(super) fn groups_per_device(operation: Operation, ir: &Arena, field: &str, stem: &str, limit: i32) -> Result<()> {
    let lengths = operation.attribute(ir, &format!("{stem}Segments")).and_then(I32Array::decode).unwrap_or_default();
    ensure!(
        lengths.iter().all(|length| (0..=limit).contains(length)),
        "takes at most {limit} of `{stem}` for a device"
    );
    let total: i64 = lengths.iter().map(|&length| i64::from(length)).sum();
    ensure!(total == operation.values_of(ir, field).len() as i64, "has segments that do not add up to `{stem}`");
    let count = devices(operation, ir, &format!("{stem}DeviceType")).len();
    ensure!(count == lengths.len(), "needs a device for each segment of `{stem}`");
    Ok(())
}

/// No device has both the bare keyword and operands, in `async` or in `wait`.
pub(super) fn bare_or_operands(operation: Operation, ir: &Arena) -> Result<()> {
    for (bare, with_operands) in [("asyncOnly", "asyncOperandsDeviceType"), ("waitOnly", "waitOperandsDeviceType")] {
        let bare_devices: HashSet<DeviceType> = devices(operation, ir, bare).into_iter().collect();
        for device in devices(operation, ir, with_operands) {
            ensure!(!bare_devices.contains(&device), "has both `{bare}` and operands for `{device}`");
        }
    }
    Ok(())
}

pub(super) fn queues_per_device(operation: Operation, ir: &Arena) -> Result<()> {
    per_device(operation, ir, "async_operands", "asyncOperands")?;
    groups_per_device(operation, ir, "wait_operands", "waitOperands", i32::MAX)?;
    bare_or_operands(operation, ir)
}
