//! Operations that run inside a kernel.

use marlstone_ir::{Arena, MemRefType, Result, Type, Value, VectorType, bail, definition::AttributeKind, ensure};
use marlstone_support::{types_of, verify_types_match};

use crate::*;

fn reduction_fits(reduction: Reduction, ty: Type) -> Result<()> {
    let fits = match reduction {
        Reduction::Add | Reduction::Mul => true,
        Reduction::MinNumF | Reduction::MaxNumF | Reduction::MinimumF | Reduction::MaximumF => ty.is_float(),
        _ => ty.is_integer(),
    };
    ensure!(fits, "cannot reduce {ty} with `{reduction}`");
    Ok(())
}

pub(crate) fn all_reduce_regions(reduce: AllReduceOperation, ir: &Arena) -> Result<()> {
    let (body, ty) = (reduce.body(ir), reduce.result(ir).ty(ir));
    ensure!(body.is_empty(ir) == reduce.op(ir).is_some(), "needs either a named reduction or a body");
    if let Some(reduction) = reduce.op(ir) {
        return reduction_fits(reduction, ty);
    }
    verify_types_match("block argument", types_of(body.arguments(ir), ir), "its type", [ty, ty].into_iter())?;
    let mut exits = body.blocks(ir).filter_map(|block| block.last_operation(ir)?.cast::<YieldOperation>(ir)).peekable();
    ensure!(exits.peek().is_some(), "needs a gpu.yield in its body");
    exits.try_for_each(|exit| verify_types_match("yielded value", exit.operand_types(ir), "its type", [ty].into_iter()))
}

pub(crate) fn subgroup_reduce(reduce: SubgroupReduceOperation, ir: &Arena) -> Result<()> {
    reduction_fits(reduce.op(ir), reduce.result(ir).ty(ir).element_type_or_self())?;
    let (size, stride) = (reduce.cluster_size(ir), reduce.cluster_stride(ir));
    ensure!(size.is_some() || stride == 1, "has a cluster stride but no cluster size");
    let are_powers = [size.unwrap_or(1), stride].iter().all(|&count| (count as u32).is_power_of_two());
    ensure!(are_powers, "needs the size and stride of a cluster to be powers of two");
    Ok(())
}

pub(crate) fn subgroup_broadcast(broadcast: SubgroupBroadcastOperation, ir: &Arena) -> Result<()> {
    let is_specific = broadcast.broadcast_type(ir) == BroadcastType::SpecificLane;
    ensure!(is_specific == broadcast.lane(ir).is_some(), "takes a lane exactly when it is `specific_lane`");
    Ok(())
}

pub(crate) fn rotate(rotation: RotateOperation, ir: &Arena) -> Result<()> {
    ensure!(rotation.offset(ir) < rotation.width(ir), "needs an offset below its width");
    Ok(())
}

pub(crate) fn dynamic_shared_memory(memory: DynamicSharedMemoryOperation, ir: &Arena) -> Result<()> {
    let ty = memory.result_memref(ir).ty(ir);
    ensure!(
        ty.memory_space().and_then(AddressSpace::decode) == Some(AddressSpace::Workgroup) && !ty.has_static_shape(),
        "gives memref<?xi8, #gpu.address_space<workgroup>>, not {ty}"
    );
    Ok(())
}

fn rows_are_contiguous(memref: Value, ir: &Arena) -> Result<()> {
    let strides = memref.ty(ir).cast().and_then(MemRefType::strides_and_offset);
    ensure!(strides.is_some_and(|(strides, _)| matches!(strides.last(), None | Some(1))), "needs a last stride of 1");
    Ok(())
}

fn matrix<'c>(value: Value, ir: &Arena<'c>) -> Result<MmaMatrixType<'c>> {
    let Some(matrix) = value.ty(ir).cast() else { bail!("needs a matrix, not {}", value.ty(ir)) };
    Ok(matrix)
}

pub(crate) fn subgroup_mma_load_matrix(load: SubgroupMmaLoadMatrixOperation, ir: &Arena) -> Result<()> {
    rows_are_contiguous(load.src_memref(ir), ir)
}

pub(crate) fn subgroup_mma_store_matrix(store: SubgroupMmaStoreMatrixOperation, ir: &Arena) -> Result<()> {
    ensure!(matrix(store.src(ir), ir)?.operand() == "COp", r#"can only store a "COp""#);
    rows_are_contiguous(store.dst_memref(ir), ir)
}

pub(crate) fn subgroup_mma_compute(product: SubgroupMmaComputeOperation, ir: &Arena) -> Result<()> {
    let matrices = [matrix(product.op_a(ir), ir)?, matrix(product.op_b(ir), ir)?, matrix(product.op_c(ir), ir)?];
    ensure!(matrices.map(MmaMatrixType::operand) == ["AOp", "BOp", "COp"], r#"takes an "AOp", a "BOp" and a "COp""#);
    let fits = matches!(matrices.map(MmaMatrixType::shape), [&[m, k], &[depth, n], sum] if k == depth && sum == [m, n]);
    ensure!(fits, "needs matrices of MxK, KxN and MxN elements");
    Ok(())
}

/// Each lane holds `part` of `whole`, or all of it.
fn distribution(whole: Type, part: Type, lanes: i64) -> Result<()> {
    let ratio = || {
        let (whole, part) = (whole.cast::<VectorType>()?, part.cast::<VectorType>()?);
        let mut sizes = whole.shape().iter().zip(part.shape());
        if whole.rank() != part.rank() || whole.element_type() != part.element_type() {
            return None;
        }
        sizes.try_fold(1_i64, |ratio, (whole, part)| ratio.checked_mul(whole / part).filter(|_| whole % part == 0))
    };
    ensure!(whole == part || ratio() == Some(lanes), "cannot spread {whole} over {lanes} lanes as {part}");
    Ok(())
}

pub(crate) fn warp_execute_on_lane0(warp: WarpExecuteOnLane0Operation, ir: &Arena) -> Result<()> {
    let body = warp.warp_region(ir);
    let yielded = body.operations(ir).next_back().map_or(&[][..], |exit| exit.operands(ir));
    for (noun, inner, outer) in
        [("block arguments", body.arguments(ir), warp.args(ir)), ("yielded values", yielded, warp.results(ir))]
    {
        ensure!(inner.len() == outer.len(), "needs {} {noun}, but has {}", outer.len(), inner.len());
        types_of(inner, ir)
            .zip(types_of(outer, ir))
            .try_for_each(|(whole, part)| distribution(whole, part, warp.warp_size(ir)))?;
    }
    Ok(())
}
