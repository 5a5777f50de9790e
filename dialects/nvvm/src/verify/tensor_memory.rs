//! Accesses to tensor memory, and the products that accumulate there.

use marlstone_ir::{Arena, Operation, Result, Type, Value, definition::AttributeKind, ensure};
use marlstone_support::vectors::vector_length;

use crate::{constraints::TENSOR_POINTER, *};

pub(crate) fn tensor_memory_copy(copy: Tcgen05CpOperation, ir: &Arena) -> Result<()> {
    let (shape, multicast) = (copy.shape(ir), copy.multicast(ir));
    // A shape of 64 or 32 lanes is repeated until it fills all 128.
    let filling = match multicast {
        Tcgen05Multicast::None => None,
        Tcgen05Multicast::Warps02And13 | Tcgen05Multicast::Warps01And23 => Some(Tcgen05CopyShape::Shape64x128b),
        Tcgen05Multicast::Warpx4 => Some(Tcgen05CopyShape::Shape32x128b),
    };
    let is_partial = matches!(shape, Tcgen05CopyShape::Shape64x128b | Tcgen05CopyShape::Shape32x128b);
    ensure!(filling == is_partial.then_some(shape), "cannot copy {shape} with the multicast {multicast}");
    Ok(())
}

fn access(shape: Tcgen05AccessShape, registers: Type, offset: Option<Value>) -> Result<()> {
    ensure!(shape != Tcgen05AccessShape::Shape16x32bx2 || offset.is_some(), "needs an offset for {shape}");
    let least = match shape {
        Tcgen05AccessShape::Shape16x128b => 2,
        Tcgen05AccessShape::Shape16x256b => 4,
        _ => 1,
    };
    ensure!(vector_length(registers).unwrap_or(1) >= least, "needs at least {least} registers for {shape}");
    Ok(())
}

pub(crate) fn tensor_memory_load(load: Tcgen05LdOperation, ir: &Arena) -> Result<()> {
    let (shape, offset) = (load.shape(ir), load.offset(ir));
    ensure!(shape == Tcgen05AccessShape::Shape16x32bx2 || offset.is_none(), "cannot have an offset for {shape}");
    access(shape, load.res(ir).ty(ir), offset)
}

pub(crate) fn tensor_memory_store(store: Tcgen05StOperation, ir: &Arena) -> Result<()> {
    access(store.shape(ir), store.val(ir).ty(ir), store.offset(ir))
}

/// For the dense product and the sparse one. In both, `A` is the second operand and the mask of lanes is the last.
pub(crate) fn tensor_core_product(product: Operation, ir: &Arena) -> Result<()> {
    if let Some(words) = product.operand_types(ir).last().and_then(vector_length) {
        let group = product.attribute(ir, "ctaGroup").and_then(CtaGroup::decode);
        let expected = if group == Some(CtaGroup::Cta2) { 8 } else { 4 };
        ensure!(words == expected, "needs {expected} words in its mask of lanes, but has {words}");
    }
    if product.attribute(ir, "aShift").is_some() {
        ensure!(TENSOR_POINTER.accepts(product.operands(ir)[1].ty(ir)), "can shift `A` only in tensor memory");
        let collector = product.attribute(ir, "collectorOp").and_then(Tcgen05CollectorUse::decode);
        let keeps_factor = matches!(collector, Some(Tcgen05CollectorUse::Fill | Tcgen05CollectorUse::Use));
        ensure!(!keeps_factor, "cannot both shift `A` and keep it in the collector");
    }
    Ok(())
}

pub(crate) fn block_scale(product: Operation, ir: &Arena) -> Result<()> {
    let has_choice = product.attribute(ir, "kind").and_then(BlockScaleKind::decode) == Some(BlockScaleKind::Mxf4nvf4);
    match product.attribute(ir, "blockScale").and_then(Tcgen05BlockScale::decode) {
        Some(Tcgen05BlockScale::Default) => ensure!(!has_choice, "needs a `blockScale` for the kind mxf4nvf4"),
        Some(Tcgen05BlockScale::Block16) => ensure!(has_choice, "needs the kind mxf4nvf4 for block16"),
        _ => {}
    }
    Ok(())
}
