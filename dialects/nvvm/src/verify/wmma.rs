//! The loads, stores and products of `wmma`, and the loads and stores of small matrices.

use marlstone_ir::{Arena, Result, Value, bail, ensure};
use marlstone_llvm::constraints::GLOBAL_POINTER;

use super::fragments::{Register, Registers};
use crate::{constraints::BLOCK_ADDRESS, *};

/// The registers of a fragment in a product with the sizes `[m, n, k]`, if there are instructions for it.
fn registers(fragment: Fragment, element: MmaType, sizes: [i64; 3]) -> Result<Registers> {
    use Fragment::{A, B, C};
    let [m, n, k] = sizes;
    let has_depth_16 = matches!(sizes, [16, 16, 16] | [32, 8, 16] | [8, 32, 16]);
    Ok(match (fragment, element, sizes) {
        (A | B, MmaType::F16, _) if has_depth_16 => Register::HalfPair.times(8),
        (A, MmaType::S8 | MmaType::U8, _) if has_depth_16 => Register::I32.times(m as usize / 8),
        (B, MmaType::S8 | MmaType::U8, _) if has_depth_16 => Register::I32.times(n as usize / 8),
        (C, MmaType::F16, _) if has_depth_16 => Register::HalfPair.times(4),
        (C, MmaType::S32, _) if has_depth_16 => Register::I32.times(8),
        (C, MmaType::F32, _) if has_depth_16 || sizes == [16, 16, 8] => Register::F32.times(8),
        (A | B, MmaType::Tf32, [16, 16, 8]) => Register::I32.times(4),
        (A | B, MmaType::F64, [8, 8, 4]) => Register::F64.times(1),
        (C, MmaType::F64, [8, 8, 4]) => Register::F64.times(2),
        _ => bail!("has no fragment {fragment} of {element} for the sizes {m}x{n}x{k}"),
    })
}

fn matrix_address(pointer: Value, ir: &Arena) -> Result<()> {
    let ty = pointer.ty(ir);
    ensure!(BLOCK_ADDRESS.accepts(ty) || GLOBAL_POINTER.accepts(ty), "needs a generic, global or shared pointer");
    Ok(())
}

pub(crate) fn wmma_load(load: WMMALoadOperation, ir: &Arena) -> Result<()> {
    matrix_address(load.ptr(ir), ir)?;
    registers(load.frag(ir), load.eltype(ir), [load.m(ir), load.n(ir), load.k(ir)])?
        .verify_loaded(Register::F64, load.res(ir).ty(ir))
}

pub(crate) fn wmma_store(store: WMMAStoreOperation, ir: &Arena) -> Result<()> {
    matrix_address(store.ptr(ir), ir)?;
    let stored = registers(Fragment::C, store.eltype(ir), [store.m(ir), store.n(ir), store.k(ir)])?;
    stored.verify_operands("the fragment", store.args(ir), ir)
}

pub(crate) fn wmma_product(product: WMMAMmaOperation, ir: &Arena) -> Result<()> {
    use MmaType::*;
    // Despite its name, `eltypeB` is the element of the accumulator.
    let (factor, accumulator) = (product.eltype_a(ir), product.eltype_b(ir));
    let is_valid = matches!((factor, accumulator), (F16, F16 | F32) | (Tf32, F32) | (S8 | U8, S32) | (F64, F64));
    ensure!(is_valid, "cannot add products of {factor} to {accumulator}");
    let sizes = [product.m(ir), product.n(ir), product.k(ir)];
    let a = registers(Fragment::A, factor, sizes)?;
    let b = registers(Fragment::B, factor, sizes)?;
    let c = registers(Fragment::C, accumulator, sizes)?;

    let (operands, count) = (product.args(ir), a.count + b.count + c.count);
    ensure!(operands.len() == count, "needs {count} operands, but has {}", operands.len());
    a.verify_operands("A", &operands[..a.count], ir)?;
    b.verify_operands("B", &operands[a.count..][..b.count], ir)?;
    c.verify_operands("C", &operands[a.count + b.count..], ir)?;
    c.verify_structure(product.res(ir).ty(ir))
}

pub(crate) fn load_matrices(load: LdMatrixOperation, ir: &Arena) -> Result<()> {
    use MatrixElement::{B8, B16};
    let (m, n) = (load.shape(ir).m(), load.shape(ir).n());
    let (layout, element) = (load.layout(ir), load.elt_type(ir));
    let registers_each = match (m, n, layout) {
        (8, 8, _) if element == B16 => 1,
        (8, 16, MmaLayout::Row) if !matches!(element, B8 | B16) => 1,
        (16, 16, MmaLayout::Col) if element != B16 => 2,
        _ => bail!("cannot load {m}x{n} matrices of {element} with the layout {layout}"),
    };
    let count = load.num(ir) * registers_each;
    ensure!(matches!(count, 1 | 2 | 4), "must fill 1, 2 or 4 registers, not {count}");
    Register::I32.times(count as usize).verify_loaded(Register::I32, load.res(ir).ty(ir))
}

pub(crate) fn store_matrices(store: StMatrixOperation, ir: &Arena) -> Result<()> {
    ensure!(matches!(store.sources(ir).len(), 1 | 2 | 4), "must store 1, 2 or 4 registers");
    match (store.shape(ir).m(), store.shape(ir).n(), store.elt_type(ir), store.layout(ir)) {
        (8, 8, MatrixElement::B16, _) | (16, 8, MatrixElement::B8, MmaLayout::Col) => Ok(()),
        (m, n, element, layout) => bail!("cannot store {m}x{n} matrices of {element} with the layout {layout}"),
    }
}
