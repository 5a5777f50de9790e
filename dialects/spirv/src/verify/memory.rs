//! Variables, pointers and accesses.

use marlstone_ir::definition::{AttributeKind, Enumeration};
use marlstone_ir::{Arena, Operation, Result, SymbolTables, Type, Value, bail, ensure};

use super::{constant_integer, is_constant, type_as};
use crate::syntax::{ACCESS, Access, SOURCE_ACCESS};
use crate::{constraints::*, *};

const COOPERATIVE_ACCESS: Access = Access { flags: "memory_operand", alignment: "alignment" };

fn verify_ordering(operation: Operation, ir: &Arena, attribute: &str) -> Result<()> {
    let semantics = operation.attribute(ir, attribute).and_then(MemorySemantics::decode).unwrap_or_default();
    let orderings = MemorySemantics::ACQUIRE
        | MemorySemantics::RELEASE
        | MemorySemantics::ACQUIRE_RELEASE
        | MemorySemantics::SEQUENTIALLY_CONSISTENT;
    let chosen = semantics & orderings;
    ensure!(chosen.to_bits().count_ones() <= 1, "takes at most one ordering, not {chosen}");
    Ok(())
}

pub(crate) fn semantics(atomic: Operation, ir: &Arena) -> Result<()> {
    verify_ordering(atomic, ir, "semantics")
}

pub(crate) fn barrier(barrier: Operation, ir: &Arena) -> Result<()> {
    verify_ordering(barrier, ir, "memory_semantics")
}

/// Returns the flags.
fn verify_alignment(operation: Operation, ir: &Arena, access: Access) -> Result<MemoryAccess> {
    let flags = operation.attribute(ir, access.flags).and_then(MemoryAccess::decode).unwrap_or_default();
    let has_alignment = operation.attribute(ir, access.alignment).is_some();
    ensure!(
        flags.contains(MemoryAccess::ALIGNED) == has_alignment,
        "has `{}` exactly when it is Aligned",
        access.alignment
    );
    Ok(flags)
}

pub(crate) fn access(operation: Operation, ir: &Arena) -> Result<()> {
    verify_alignment(operation, ir, ACCESS).map(drop)
}

pub(crate) fn copy(copy: CopyMemoryOperation, ir: &Arena) -> Result<()> {
    let (target, source) = (copy.target(ir).ty(ir), copy.source(ir).ty(ir));
    ensure!(pointee(target) == pointee(source), "cannot copy from {source} to {target}");
    verify_alignment(*copy, ir, ACCESS)?;
    verify_alignment(*copy, ir, SOURCE_ACCESS).map(drop)
}

fn verify_cooperative_access(operation: Operation, ir: &Arena, forbidden: MemoryAccess) -> Result<()> {
    let pointer: PointerType = type_as(operation.operands(ir)[0], ir)?;
    let pointee = pointer.pointee();
    ensure!(SCALAR.accepts(pointee) || pointee.is_vector(), "needs a pointer to scalars or vectors, not to {pointee}");
    if operation.attribute(ir, COOPERATIVE_ACCESS.flags).is_some() {
        ensure!(!verify_alignment(operation, ir, COOPERATIVE_ACCESS)?.contains(forbidden), "cannot be {forbidden}");
    }
    Ok(())
}

pub(crate) fn cooperative_load(load: Operation, ir: &Arena) -> Result<()> {
    verify_cooperative_access(load, ir, MemoryAccess::MAKE_POINTER_AVAILABLE)
}

pub(crate) fn cooperative_store(store: Operation, ir: &Arena) -> Result<()> {
    verify_cooperative_access(store, ir, MemoryAccess::MAKE_POINTER_VISIBLE)
}

pub(crate) fn access_chain(chain: Operation, ir: &Arena) -> Result<()> {
    let base: PointerType = type_as(chain.operands(ir)[0], ir)?;
    let mut ty = base.pointee();
    for &index in chain.values_of(ir, "indices") {
        let position = constant_integer(index, ir);
        ensure!(position.is_some() || !STRUCT.accepts(ty), "needs a constant to choose a member of {ty}");
        let Some(part) = part_type(ty, position.unwrap_or_default()) else { bail!("has an index for no part of {ty}") };
        ty = part;
    }
    let expected = PointerType::new(ir.context(), ty, base.storage_class());
    let result = chain.results(ir)[0].ty(ir);
    ensure!(result == *expected, "gives {expected}, not {result}");
    Ok(())
}

fn verify_address(cast: Operation, ir: &Arena, pointer: Value, address: Value) -> Result<()> {
    ensure!(address.ty(ir).is_signless_integer(), "needs a signless address, not {}", address.ty(ir));
    let Some(module) = cast.enclosing::<ModuleOperation>(ir) else { return Ok(()) };
    let is_physical = match module.addressing_model(ir) {
        AddressingModel::Logical => false,
        AddressingModel::PhysicalStorageBuffer64 => is_physical_buffer(pointer.ty(ir)),
        _ => true,
    };
    ensure!(is_physical, "needs a pointer that is physical in its module's addressing model");
    Ok(())
}

pub(crate) fn pointer_to_integer(cast: ConvertPtrToUOperation, ir: &Arena) -> Result<()> {
    verify_address(*cast, ir, cast.pointer(ir), cast.result(ir))
}

pub(crate) fn integer_to_pointer(cast: ConvertUToPtrOperation, ir: &Arena) -> Result<()> {
    verify_address(*cast, ir, cast.result(ir), cast.operand(ir))
}

fn verify_generic_cast(ir: &Arena, specific: Value, generic: Value) -> Result<()> {
    use StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};

    let specific: PointerType = type_as(specific, ir)?;
    let generic: PointerType = type_as(generic, ir)?;
    let class = specific.storage_class();
    ensure!(matches!(class, Workgroup | CrossWorkgroup | Function), "has no generic pointer for {class} memory");
    let expected = PointerType::new(ir.context(), specific.pointee(), Generic);
    ensure!(generic == expected, "needs {expected} as its generic pointer, not {generic}");
    Ok(())
}

pub(crate) fn to_generic(cast: Operation, ir: &Arena) -> Result<()> {
    verify_generic_cast(ir, cast.operands(ir)[0], cast.results(ir)[0])
}

pub(crate) fn from_generic(cast: Operation, ir: &Arena) -> Result<()> {
    verify_generic_cast(ir, cast.results(ir)[0], cast.operands(ir)[0])
}

pub(crate) fn mesh_tasks(emit: EXTEmitMeshTasksOperation, ir: &Arena) -> Result<()> {
    let Some(payload) = emit.payload(ir) else { return Ok(()) };
    let class = type_as::<PointerType>(payload, ir)?.storage_class();
    ensure!(class == StorageClass::TaskPayloadWorkgroupEXT, "cannot have its payload in {class} memory");
    Ok(())
}

pub(super) fn is_physical_buffer(ty: Type) -> bool {
    ty.cast::<PointerType>().is_some_and(|pointer| pointer.storage_class() == StorageClass::PhysicalStorageBuffer)
}

/// An array's element, or any other type itself.
pub(super) fn without_array(ty: Type<'_>) -> Type<'_> {
    ty.cast().map_or(ty, FixedArrayType::element_type)
}

pub(crate) fn variable(variable: VariableOperation, ir: &Arena) -> Result<()> {
    let pointer: PointerType = type_as(variable.pointer(ir), ir)?;
    let classes = [variable.storage_class(ir), pointer.storage_class()];
    ensure!(classes == [StorageClass::Function; 2], "must be in Function memory");
    if let Some(initializer) = variable.initializer(ir) {
        let is_address = initializer.defined_by::<AddressOfOperation>(ir).is_some();
        ensure!(is_address || is_constant(initializer, ir), "starts as a constant or the address of a global");
    }
    let has = |name| variable.attribute(ir, name).is_some();
    if let Some(name) = ["descriptor_set", "binding", "built_in"].into_iter().find(|&name| has(name)) {
        bail!("cannot have `{name}`, which is for global variables");
    }
    if is_physical_buffer(without_array(pointer.pointee())) {
        let is_decorated = has("aliased_pointer") != has("restrict_pointer");
        ensure!(is_decorated, "holds a physical pointer, so it needs either `aliased_pointer` or `restrict_pointer`");
    }
    Ok(())
}

pub(crate) fn global(global: GlobalVariableOperation, ir: &Arena) -> Result<()> {
    let Some(pointer) = global.r#type(ir).cast::<PointerType>() else { bail!("needs a pointer type") };
    let class = pointer.storage_class();
    ensure!(!matches!(class, StorageClass::Generic | StorageClass::Function), "cannot be in {class} memory");
    Ok(())
}

pub(crate) fn global_initializer(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(name) = user.cast::<GlobalVariableOperation>(ir).and_then(|it| it.initializer(ir)) else { return Ok(()) };
    let is_constant = |it: Operation| it.is::<SpecConstantOperation>(ir) || it.is::<SpecConstantCompositeOperation>(ir);
    let initializer = symbols.resolve_name(ir, user, name);
    ensure!(initializer.is_some_and(is_constant), "starts as @{name}, which is no specialization constant");
    Ok(())
}

pub(crate) fn address_of(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(address) = user.cast::<AddressOfOperation>(ir) else { return Ok(()) };
    let (name, ty) = (address.variable(ir), address.pointer(ir).ty(ir));
    let global = symbols.resolve_name(ir, user, name).and_then(|symbol| symbol.cast::<GlobalVariableOperation>(ir));
    ensure!(global.is_some_and(|it| it.r#type(ir) == ty), "needs @{name} to be a global variable of type {ty}");
    Ok(())
}
