//! The four `mma` products. The element of `A` and the sizes decide how many registers each fragment has.

use marlstone_ir::{Arena, Operation, Result, bail, definition::AttributeKind, ensure};

use super::fragments::{Register, Registers};
use crate::{MmaType::*, *};

/// The registers of one instruction.
struct Fragments {
    a: Registers,
    b: Registers,
    accumulators: &'static [Registers],
    /// The results, if they need not be what the accumulator is.
    results: Option<&'static [Registers]>,
}

const FOUR_F32: Registers = Register::F32.times(4);
const FLOAT_ACCUMULATORS: &[Registers] = &[Register::HalfPair.times(2), FOUR_F32];
const QUAD_PAIR_ACCUMULATORS: &[Registers] = &[Register::HalfPair.times(4), Register::F32.times(8)];

/// How many elements fit in a register of 32 bits.
fn elements_per_register(element: MmaType) -> Option<i64> {
    match element {
        Tf32 => Some(1),
        F16 | Bf16 => Some(2),
        S8 | U8 | E4m3 | E5m2 | E3m2 | E2m3 | E2m1 => Some(4),
        S4 | U4 => Some(8),
        B1 => Some(32),
        F32 | F64 | S32 => None,
    }
}

fn is_integer(element: MmaType) -> bool {
    matches!(element, S8 | U8 | S4 | U4 | B1)
}

fn eight_row_fragments(element: MmaType, depth: i64) -> Option<Fragments> {
    let (factor, accumulators): (_, &'static [Registers]) = match (element, depth) {
        (F16, 4) => (Register::HalfPair.times(2), QUAD_PAIR_ACCUMULATORS),
        (F64, 4) => (Register::F64.times(1), const { &[Register::F64.times(2)] }),
        (S8 | U8, 16) | (S4 | U4, 32) | (B1, 128) => (Register::I32.times(1), const { &[Register::I32.times(2)] }),
        _ => return None,
    };
    Some(Fragments { a: factor, b: factor, accumulators, results: Some(accumulators) })
}

fn sixteen_row_fragments(element: MmaType, depth: i64, is_sparse: bool) -> Option<Fragments> {
    // Four lanes share a column of `B`, so each register of it adds this much depth.
    let step = 4 * elements_per_register(element)?;
    let count = match (element, is_sparse) {
        (E4m3 | E5m2 | E3m2 | E2m3 | E2m1, true) => (depth == 64).then_some(2),
        (E4m3 | E5m2 | E3m2 | E2m3 | E2m1, false) | (B1, true) => None,
        (_, true) => [2, 4].into_iter().find(|count| count * step == depth),
        (_, false) => [1, 2].into_iter().find(|count| count * step == depth),
    }? as usize;
    let register = if element == F16 { Register::HalfPair } else { Register::I32 };
    let accumulators: &'static [Registers] = match element {
        Tf32 | Bf16 => &[FOUR_F32],
        _ if is_integer(element) => const { &[Register::I32.times(4)] },
        _ => FLOAT_ACCUMULATORS,
    };
    let a = register.times(if is_sparse { count } else { 2 * count });
    Some(Fragments { a, b: register.times(count), accumulators, results: None })
}

/// For a product whose first three fields are its fragments. Gives the element of `A`.
fn fragments(product: Operation, shape: MmaShapeAttribute, is_sparse: bool, ir: &Arena) -> Result<MmaType> {
    let [element, _] = factor_elements(product, ir)?;
    let (m, n, k) = (shape.m(), shape.n(), shape.k());
    let expected = match (m, n) {
        (8, 8) if !(is_sparse && element == B1) => eight_row_fragments(element, k),
        (16, 8) => sixteen_row_fragments(element, k, is_sparse),
        _ => None,
    };
    let Some(expected) = expected else { bail!("has no instruction for {element} with the sizes {m}x{n}x{k}") };
    expected.a.verify_operands("A", product.operand_field(ir, 0), ir)?;
    expected.b.verify_operands("B", product.operand_field(ir, 1), ir)?;
    let Some(accumulator) = expected.accumulators.iter().find(|it| it.are(product.operand_field(ir, 2), ir)) else {
        let choices: Vec<_> = expected.accumulators.iter().map(Registers::to_string).collect();
        bail!("needs {} for C", choices.join(" or "));
    };
    let result = product.results(ir)[0].ty(ir);
    if !expected.results.unwrap_or_default().iter().any(|other| other.verify_structure(result).is_ok()) {
        accumulator.verify_structure(result)?;
    }
    let can_overflow = is_integer(element) && element != B1;
    let is_specified = product.attribute(ir, "intOverflowBehavior").is_some();
    ensure!(is_specified || !can_overflow, "needs `intOverflowBehavior` for {element}");
    Ok(element)
}

fn factor_elements(product: Operation, ir: &Arena) -> Result<[MmaType; 2]> {
    let element = |name| match product.attribute(ir, name).and_then(MmaType::decode) {
        Some(element) => Ok(element),
        None => bail!("needs `{name}`, as its registers do not tell their element"),
    };
    Ok([element("multiplicandAPtxType")?, element("multiplicandBPtxType")?])
}

pub(crate) fn dense_product(product: MmaOperation, ir: &Arena) -> Result<()> {
    let element = fragments(*product, product.shape(ir), false, ir)?;
    ensure!(element != B1 || product.b1_op(ir).is_some(), "needs `b1Op` for single bits");
    let has_any_layout = element == F16 && product.shape(ir).m() == 8;
    let has_usual_layout = product.layout_a(ir) == MmaLayout::Row && product.layout_b(ir) == MmaLayout::Col;
    ensure!(has_any_layout || has_usual_layout, "needs A by rows and B by columns, but for f16 with the sizes 8x8x4");
    Ok(())
}

pub(crate) fn sparse_product(product: MmaSpOperation, ir: &Arena) -> Result<()> {
    fragments(*product, product.shape(ir), true, ir).map(drop)
}

/// `byte_depth` is the depth of the product if each element takes a byte. With 4-bit elements it is twice that.
fn scales(product: Operation, shape: MmaShapeAttribute, byte_depth: i64, ir: &Arena) -> Result<()> {
    use {BlockScaleFormat::*, BlockScaleKind::*, ScaleVectorSize::*};
    ensure!((0..3).all(|field| !product.operand_field(ir, field).is_empty()), "needs registers for A, B and C");
    let kind = product.attribute(ir, "kind").and_then(BlockScaleKind::decode);
    let count = product.attribute(ir, "scaleVecSize").and_then(ScaleVectorSize::decode);
    let format = product.attribute(ir, "blockScaleFormat").and_then(BlockScaleFormat::decode);
    let depth = match (kind, count, format) {
        (Some(Mxf8f6f4), Some(X1), Some(Ue8m0)) => byte_depth,
        (Some(Mxf4 | Mxf4nvf4), Some(X2), Some(Ue8m0)) | (Some(Mxf4nvf4), Some(X4), Some(Ue4m3)) => {
            ensure!(factor_elements(product, ir)? == [E2m1; 2], "needs factors of e2m1 for its kind");
            2 * byte_depth
        }
        _ => bail!("has no instruction for this `kind` with this number and format of scales"),
    };
    ensure!([shape.m(), shape.n(), shape.k()] == [16, 8, depth], "needs the sizes 16x8x{depth} for its kind");
    Ok(())
}

pub(crate) fn scaled_product(product: MmaBlockScaleOperation, ir: &Arena) -> Result<()> {
    scales(*product, product.shape(ir), 32, ir)
}

pub(crate) fn sparse_scaled_product(product: MmaSpBlockScaleOperation, ir: &Arena) -> Result<()> {
    ensure!(product.ordered_metadata(ir), "needs `orderedMetadata`");
    scales(*product, product.shape(ir), 64, ir)
}
