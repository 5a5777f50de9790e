//! The uses of an allocation that need not outlive it.

use marlstone_ir::{Arena, Operation, Value, interfaces::SlotMarker};

/// Whether an operation is a [`SlotMarker`], and so is all that depends on it.
pub(crate) fn is_marker(operation: Operation, ir: &Arena) -> bool {
    let mut pending = vec![operation];
    while let Some(operation) = pending.pop() {
        if !operation.interface::<SlotMarker>(ir).is_some_and(|marker| (marker.applies)(operation, ir)) {
            return false;
        }
        pending.extend(operation.results(ir).iter().flat_map(|result| result.users(ir)));
    }
    true
}

/// Ends the uses of a pointer by markers.
pub(crate) fn retire_markers(pointer: Value, ir: &mut Arena) {
    let markers = pointer.users(ir).filter(|&user| is_marker(user, ir));
    let mut uses: Vec<(Operation, Value)> = markers.map(|marker| (marker, pointer)).collect();
    let mut visited = 0;
    while let Some(&(marker, _)) = uses.get(visited) {
        visited += 1;
        for &result in marker.results(ir) {
            uses.extend(result.users(ir).map(|user| (user, result)));
        }
    }
    for (marker, used) in uses.into_iter().rev() {
        if marker.is_alive(ir) {
            (marker.interface::<SlotMarker>(ir).expect("only markers are listed").retire)(marker, ir, used);
        }
    }
}
