//! The rules of the atomic operations, which `omp` and `acc` declare alike. The shared location is the operand `x`.

use marlstone_ir::{Arena, Operation, Result, Type, Value, ensure};

/// What a pointer points to, if its type tells: a memref's does, and an `!llvm.ptr` does not.
pub fn pointee(pointer: Type<'_>) -> Option<Type<'_>> {
    pointer.is_shaped().then(|| pointer.element_type_or_self())
}

fn location(access: Operation, ir: &Arena) -> Value {
    access.values_of(ir, "x")[0]
}

fn verify_holds(access: Operation, ir: &Arena, value: Value) -> Result<()> {
    let pointer = location(access, ir).ty(ir);
    let ty = value.ty(ir);
    ensure!(pointee(pointer).is_none_or(|held| held == ty), "cannot keep {ty} in {pointer}");
    Ok(())
}

/// A read copies to another location.
pub fn verify_read(read: Operation, ir: &Arena) -> Result<()> {
    ensure!(read.values_of(ir, "x") != read.values_of(ir, "v"), "reads and writes the same location");
    Ok(())
}

/// A write's value fits the location.
pub fn verify_write(write: Operation, ir: &Arena) -> Result<()> {
    verify_holds(write, ir, write.values_of(ir, "expr")[0])
}

/// An update's region takes the old value.
pub fn verify_update(update: Operation, ir: &Arena) -> Result<()> {
    let arguments = update.regions(ir)[0].arguments(ir);
    ensure!(arguments.len() == 1, "needs a region whose one argument is the old value");
    verify_holds(update, ir, arguments[0])
}

/// An update's region yields the new value.
pub fn verify_update_region(update: Operation, ir: &Arena) -> Result<()> {
    let region = update.regions(ir)[0];
    let ty = region.arguments(ir)[0].ty(ir);
    let exit = region.operations(ir).next_back();
    ensure!(exit.is_some_and(|exit| exit.operand_types(ir).eq([ty])), "must yield one {ty}, the new value");
    Ok(())
}

/// A capture pairs a read with an update or a later write of the same location.
pub fn verify_capture_region(capture: Operation, ir: &Arena) -> Result<()> {
    let operations: Vec<Operation> = capture.regions(ir)[0].operations(ir).collect();
    ensure!(operations.len() == 3, "needs two atomic operations and a terminator in its region");
    let (first, second) = (operations[0], operations[1]);
    let prefix = capture.name(ir).trim_end_matches("capture");
    let action = |access: Operation| access.name(ir).strip_prefix(prefix).unwrap_or_default();
    if !matches!((action(first), action(second)), ("update", "read") | ("read", "update" | "write")) {
        return Err(first.error(ir, "must be a read before an update or a write, or an update before a read"));
    }
    if location(first, ir) != location(second, ir) {
        return Err(first.error(ir, "must access the same location as the other operation of the capture"));
    }
    Ok(())
}
