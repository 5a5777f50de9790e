//! Buffers, and transfers to and from local memory.

use marlstone_gpu::{has_contiguous_rows, is_in_global_memory, numbered_space, verify_in_workgroup_memory};
use marlstone_ir::{
    Arena, DYNAMIC, MemRefType, Operation, OperationState, Result, StridedLayoutAttribute, Type, Value, bail,
    constraints::{I16, I32},
    definition::{AttributeKind, Field},
    ensure,
    kinds::I64Array,
};
use marlstone_support::{MixedList, vectors::vector_length, verify_index_count, verify_same_element_type};

use crate::*;

/// LLVM's number for [`AddressSpace::FatRawBuffer`].
const FAT_POINTER_SPACE: i64 = 7;

/// The operands of a field that several kinds of operation have, each in another place.
fn operands<'a>(operation: Operation, name: &str, ir: &'a Arena) -> &'a [Value] {
    match operation.definition(ir).field(name) {
        Some(Field::Operand(field)) => operation.operand_field(ir, field.into()),
        _ => unreachable!("this verifier is declared only for operations with `{name}`"),
    }
}

fn in_global_memory(memref: Type) -> Result<()> {
    ensure!(is_in_global_memory(memref), "needs {memref} to be in global memory");
    Ok(())
}

pub(crate) fn fat_buffer_type<'c>(cast: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let Some(source) = cast.operands().first().and_then(|source| source.ty(ir).cast::<MemRefType>()) else {
        bail!("needs a ranked memref");
    };
    let mut result = source.with_memory_space(Some(AddressSpace::encode(ir.context(), AddressSpace::FatRawBuffer)));
    if cast.attribute("resetOffset").is_some() && !source.has_identity_layout() {
        let Some(layout) = source.layout().and_then(|layout| layout.cast::<StridedLayoutAttribute>()) else {
            bail!("cannot reset the offset of {source}, whose layout is not `strided`");
        };
        let identity = source.with_layout(None).strides_and_offset().map(|(strides, _)| strides);
        let is_known = source.rank() <= 1 || !source.shape().contains(&DYNAMIC);
        let is_identity = is_known && identity.is_some_and(|strides| strides == layout.strides());
        result =
            result.with_layout((!is_identity).then(|| *StridedLayoutAttribute::new(ir.context(), 0, layout.strides())));
    }
    Ok(vec![*result])
}

pub(crate) fn raw_buffer(access: Operation, ir: &Arena) -> Result<()> {
    let buffer = operands(access, "memref", ir)[0].ty(ir);
    in_global_memory(buffer)?;
    verify_index_count(buffer, operands(access, "indices", ir))
}

pub(crate) fn gather(gather: GatherToLDSOperation, ir: &Arena) -> Result<()> {
    let (source, target) = (gather.src(ir).ty(ir), gather.dst(ir).ty(ir));
    let has_single_column = target.shape().is_some_and(|shape| shape.last() == Some(&1));
    ensure!(has_single_column || has_contiguous_rows(target), "needs the last stride of {target} to be 1");
    verify_same_element_type(source, target)?;

    let moved = gather.transfer_type(ir);
    let element = if moved.is_vector() { moved.element_type_or_self() } else { moved };
    let bits = element.bit_width().map(|bits| vector_length(moved).unwrap_or(1).saturating_mul(bits.into()));
    ensure!(matches!(bits, Some(8 | 16 | 32 | 96 | 128)), "moves 8, 16, 32, 96 or 128 bits at once, not {moved}");

    let is_buffer = source.memory_space().and_then(AddressSpace::decode) == Some(AddressSpace::FatRawBuffer)
        || numbered_space(source) == Some(FAT_POINTER_SPACE);
    ensure!(is_buffer || is_in_global_memory(source), "needs {source} to be in global memory or a fat buffer");
    verify_in_workgroup_memory(target)
}

pub(crate) fn transpose_load(load: TransposeLoadOperation, ir: &Arena) -> Result<()> {
    verify_in_workgroup_memory(load.src(ir).ty(ir))?;
    let result = load.result(ir).ty(ir);
    match (result.element_type_or_self().bit_width(), vector_length(result)) {
        (Some(4 | 6), Some(16)) | (Some(8), Some(8)) | (Some(16), Some(4)) => Ok(()),
        _ => bail!("gives 16 elements of 4 or 6 bits, 8 of 8 bits or 4 of 16 bits, not {result}"),
    }
}

fn transferable(element: Type) -> Result<()> {
    ensure!(
        matches!(element.bit_width(), Some(8 | 16 | 32 | 64)),
        "elements have 1, 2, 4 or 8 bytes, unlike {element}"
    );
    Ok(())
}

pub(crate) fn gather_base_type(base: GatherBaseType) -> Result<()> {
    transferable(base.element_type())?;
    let index = base.index_type();
    ensure!(I16.accepts(index) || I32.accepts(index), "the indices of a gather are i16 or i32, not {index}");
    Ok(())
}

pub(crate) fn transfer_base(base: Operation, ir: &Arena) -> Result<()> {
    let local = operands(base, "lds", ir)[0].ty(ir);
    verify_in_workgroup_memory(local)?;
    in_global_memory(operands(base, "global", ir)[0].ty(ir))?;
    transferable(local.element_type_or_self())
}

fn descriptor(descriptor: Operation, most_dimensions: usize, ir: &Arena) -> Result<()> {
    let [sizes, strides, tile] = ["global_static_sizes", "global_static_strides", "shared_static_sizes"]
        .map(|name| descriptor.attribute(ir, name).and_then(I64Array::decode).unwrap_or_default());
    ensure!(strides.last() == Some(&1), "needs its last stride to be 1");
    ensure!(sizes.len() <= most_dimensions, "can have at most {most_dimensions} dimensions");
    let lists = [("global_dynamic_sizes", sizes), ("global_dynamic_strides", strides), ("shared_dynamic_sizes", tile)];
    for (name, entries) in lists {
        MixedList::new(entries, operands(descriptor, name, ir)).verify("sizes or strides", sizes.len())?;
    }
    for barrier in operands(descriptor, "atomic_barrier_address", ir) {
        verify_in_workgroup_memory(barrier.ty(ir))?;
    }
    let has = |name| !operands(descriptor, name, ir).is_empty();
    ensure!(has("workgroup_mask") || !has("early_timeout"), "needs a mask of workgroups to have an early timeout");
    Ok(())
}

pub(crate) fn tile_descriptor(tile: MakeDmaDescriptorOperation, ir: &Arena) -> Result<()> {
    descriptor(*tile, 5, ir)?;
    tile.base(ir).ty(ir).cast().map(TileBaseType::element_type).map_or(Ok(()), transferable)
}

pub(crate) fn gather_descriptor(gather: MakeGatherDmaDescriptorOperation, ir: &Arena) -> Result<()> {
    let index = gather.indices(ir).ty(ir).element_type_or_self();
    let expected = gather.base(ir).ty(ir).cast().map(GatherBaseType::index_type);
    ensure!(expected == Some(index), "needs indices of the type that its base names, not {index}");
    descriptor(*gather, 2, ir)
}
