//! Matrix products, and the loads and stores of their operands.

use marlstone_gpu::verify_in_workgroup_memory;
use marlstone_ir::{Arena, FloatFormat, Operation, Result, Type, Value, bail, constraints::*, ensure};

use super::copies::{element_bits, tensor_map};
use crate::*;

const WARP_SIZE: i128 = 32;
/// The rows of a tile of `A` and the columns of a tile of `B`.
const TILE_SIDE: i128 = 8;

fn rows_and_columns(matrix: Type) -> Result<[i64; 2]> {
    let Some(&[rows, columns]) = matrix.shape() else { bail!("needs {matrix} to have rank 2") };
    Ok([rows, columns])
}

pub(crate) fn load_matrix(load: LdMatrixOperation, ir: &Arena) -> Result<()> {
    verify_in_workgroup_memory(load.src_memref(ir).ty(ir))?;
    let result = load.res(ir).ty(ir);
    let bits = element_bits(result)?;
    ensure!((1..=32).contains(&bits), "needs elements of at most 32 bits");
    ensure!(bits == 16 || !load.transpose(ir), "can only transpose elements of 16 bits");
    let (tiles, columns) = (load.num_tiles(ir), 32 / bits);
    ensure!(rows_and_columns(result)? == [tiles, columns], "gives a vector of the shape {tiles}x{columns}");
    Ok(())
}

/// For a product whose first three operands are its matrices. `A` holds one in `sparsity` of its elements.
fn warp_product(product: Operation, sizes: &[i64], sparsity: i128, ir: &Arena) -> Result<()> {
    let &[m, n, k] = sizes else { bail!("needs three sizes in `mmaShape`") };
    let [m, n, k] = [m, n, k].map(i128::from);
    let element = product.operands(ir)[0].ty(ir).element_type_or_self();
    let (tile_depth, per_register) = if F64.accepts(element) && sparsity == 1 {
        (4, 1)
    } else {
        let is_nibble = element.is_integer() && element.bit_width() == Some(4);
        let is_byte = element.is_integer() && element.bit_width() == Some(8);
        let is_float = [F32, F16, BF16].iter().any(|float| float.accepts(element));
        ensure!(is_nibble || is_byte || is_float, "has no instruction for {element}");
        let bits = i128::from(element_bits(element)?);
        (128 / bits, 32 / bits)
    };
    ensure!(F32.accepts(element) || product.attribute(ir, "tf32Enabled").is_none(), "needs f32 for `tf32Enabled`");

    let (m_tiles, n_tiles, k_tiles) = (m / TILE_SIDE, n / TILE_SIDE, k / tile_depth);
    let matrices = [
        ("A", m * k / sparsity, [m_tiles * k_tiles / sparsity, per_register]),
        ("B", k * n, [k_tiles * n_tiles, per_register]),
        ("C", m * n, [m_tiles * n_tiles, 2]),
    ];
    for ((name, count, [rows, columns]), ty) in matrices.into_iter().zip(product.operand_types(ir)) {
        let shape = rows_and_columns(ty)?.map(i128::from);
        ensure!(shape == [rows, columns], "needs the shape {rows}x{columns} for {name}, not that of {ty}");
        ensure!(rows * columns * WARP_SIZE == count, "has sizes that do not divide {name} into whole tiles");
    }
    Ok(())
}

pub(crate) fn dense_product(product: MmaSyncOperation, ir: &Arena) -> Result<()> {
    warp_product(*product, &product.mma_shape(ir), 1, ir)
}

pub(crate) fn sparse_product(product: MmaSparseSyncOperation, ir: &Arena) -> Result<()> {
    ensure!(matches!(product.sparsity_selector(ir), 0 | 1), "needs a `sparsitySelector` of 0 or 1");
    warp_product(*product, &product.mma_shape(ir), 2, ir)
}

pub(crate) fn generate_descriptor(generation: WarpgroupGenerateDescriptorOperation, ir: &Arena) -> Result<()> {
    let swizzle = tensor_map(generation.tensor_map(ir), ir)?.swizzle();
    ensure!(swizzle == TensorMapSwizzle::Swizzle128b, "needs swizzle_128b, not {swizzle}");
    Ok(())
}

/// The memref or vector that a descriptor or an accumulator stands for.
fn matrix_of<'c>(value: Value, ir: &Arena<'c>) -> Type<'c> {
    let ty = value.ty(ir);
    let factor = ty.cast().map(MatrixDescriptorType::tensor);
    factor.or_else(|| ty.cast().map(AccumulatorType::fragmented)).unwrap_or(ty)
}

fn warpgroup_columns(columns: i64, element: Type) -> Result<()> {
    use FloatFormat::{BF16, F8E4M3FN, F8E5M2, F16, F32, TF32};
    let step = match (element.float_format(), element.bit_width()) {
        (Some(F16 | BF16 | F32 | TF32 | F8E4M3FN | F8E5M2), _) => 8,
        (None, Some(1 | 8)) if columns <= 32 => 8,
        (None, Some(1 | 8)) => 16,
        _ => bail!("has no instruction for {element}"),
    };
    ensure!((8..=256).contains(&columns) && columns % step == 0, "has no instruction for {columns} columns");
    Ok(())
}

pub(crate) fn warpgroup_product(product: WarpgroupMmaOperation, ir: &Arena) -> Result<()> {
    use FloatFormat::{BF16, F8E4M3FN, F8E5M2, F16, F32, TF32};
    ensure!(!product.transpose_a(ir) || product.transpose_b(ir), "cannot transpose A alone");
    let [a, b, c] =
        [product.descriptor_a(ir), product.descriptor_b(ir), product.matrix_c(ir)].map(|it| matrix_of(it, ir));
    ensure!(c == matrix_of(product.matrix_d(ir), ir), "needs its result to have the type of its accumulator");
    let ([m, k], [depth, n]) = (rows_and_columns(a)?, rows_and_columns(b)?);
    ensure!(k == depth && rows_and_columns(c)? == [m, n], "needs the sizes of {a}, {b} and {c} to fit a product");

    let [a, b, c] = [a, b, c].map(Type::element_type_or_self);
    let is_valid = matches!(
        [a, b, c].map(Type::float_format),
        [Some(F16), Some(F16), Some(F16 | F32)]
            | [Some(BF16), Some(BF16), Some(F16 | F32)]
            | [Some(TF32), Some(TF32), Some(F32)]
            | [Some(F8E4M3FN | F8E5M2), Some(F8E4M3FN | F8E5M2), Some(F32)]
    );
    ensure!(is_valid, "cannot add products of {a} and {b} to {c}");
    warpgroup_columns(n, a)
}

pub(crate) fn store_accumulator(store: WarpgroupMmaStoreOperation, ir: &Arena) -> Result<()> {
    let (matrix, target) = (matrix_of(store.matrix_d(ir), ir), store.dst_memref(ir).ty(ir));
    ensure!(F32.accepts(matrix.element_type_or_self()), "can only store f32");
    let sizes = rows_and_columns(matrix)?;
    ensure!(
        target.shape().is_some_and(|shape| shape.starts_with(&sizes)),
        "needs {target} to have the sizes of {matrix}"
    );
    Ok(())
}

pub(crate) fn new_accumulator(creation: WarpgroupMmaInitAccumulatorOperation, ir: &Arena) -> Result<()> {
    let matrix = matrix_of(creation.matrix_c(ir), ir);
    let [rows, columns] = rows_and_columns(matrix)?;
    ensure!(rows % 64 == 0, "needs a multiple of 64 rows, not {rows}");
    warpgroup_columns(columns, matrix.element_type_or_self())
}

pub(crate) fn reciprocal(reciprocal: RcpOperation, ir: &Arena) -> Result<()> {
    ensure!(
        reciprocal.rounding(ir) == RcpRounding::Approx && reciprocal.ftz(ir),
        "needs the rounding approx, and `ftz`"
    );
    Ok(())
}
