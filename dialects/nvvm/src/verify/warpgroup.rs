//! The product by a group of four warps.

use marlstone_ir::{Arena, Result, bail, ensure};
use marlstone_llvm::StructType;

use crate::{WgmmaType::*, *};

pub(crate) fn warpgroup_product(product: WgmmaMmaAsyncOperation, ir: &Arena) -> Result<()> {
    let (a, b, d) = (product.type_a(ir), product.type_b(ir), product.type_d(ir));
    let depth = match (a, b, d) {
        (Tf32, Tf32, F32) => 8,
        (F16, F16, F16 | F32) | (Bf16, Bf16, F16 | F32) => 16,
        (E4m3 | E5m2, E4m3 | E5m2, F16 | F32) | (S8 | U8, S8 | U8, S32) => 32,
        (B1, B1, S32) => 256,
        _ => bail!("cannot add products of {a} and {b} to {d}"),
    };
    let shape = product.shape(ir);
    let n = shape.n();
    ensure!(shape.m() == 64 && shape.k() == depth, "needs m = 64 and k = {depth} for {a}");
    let step = if d == S32 && n > 32 { 16 } else { 8 };
    ensure!((8..=256).contains(&n) && n % step == 0, "has no instruction for {a} with n = {n}");

    let is_transposed = product.layout_a(ir) == MmaLayout::Col || product.layout_b(ir) == MmaLayout::Row;
    ensure!(!is_transposed || matches!(a, F16 | Bf16), "needs A by rows and B by columns for {a}");
    let is_negated = [product.scale_a(ir), product.scale_b(ir)].contains(&WgmmaScaleIn::Neg);
    ensure!(!is_negated || d != S32, "cannot negate a factor of integers");
    ensure!(d == S32 || product.satfinite(ir) != Some(IntegerOverflow::Satfinite), "can only saturate s32");

    // The 128 threads share 64 rows, and a register holds two f16s.
    let count = if d == F16 { n / 4 } else { n / 2 } as usize;
    let registers =
        product.res(ir).ty(ir).cast().and_then(StructType::fields).map(|it| it.to_vec()).unwrap_or_default();
    ensure!(registers.len() == count, "needs {count} registers in its accumulator, but has {}", registers.len());
    ensure!(registers.iter().all(|&ty| ty == registers[0]), "needs the registers of its accumulator to have one type");
    Ok(())
}
