//! Matrix products. The lanes of a wave hold equal parts of each matrix.

use marlstone_ir::{Arena, Result, Type, Value, constraints::*, ensure};
use marlstone_support::vectors::vector_length;

use crate::{constraints::*, *};

/// The lanes of a wave on CDNA.
const WAVE_SIZE: i64 = 64;

/// What one lane holds of a matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fragment<'c> {
    element: Type<'c>,
    length: i64,
}

impl<'c> Fragment<'c> {
    fn of(value: Value, ir: &Arena<'c>) -> Self {
        let ty = value.ty(ir);
        Self { element: ty.element_type_or_self(), length: vector_length(ty).unwrap_or(1) }
    }

    fn has_small_floats(self) -> bool {
        self.element.is_float() && self.element.bit_width().is_some_and(|bits| bits <= 8)
    }

    fn verify_length(self, matrix: &str, expected: i64) -> Result<()> {
        ensure!(self.length == expected, "needs {expected} elements of {matrix} in each lane, but has {}", self.length);
        Ok(())
    }
}

/// Small floats may be mixed, and other elements may not.
fn can_multiply(a: Fragment, b: Fragment) -> Result<()> {
    let is_valid = a.element == b.element || a.has_small_floats() && b.has_small_floats();
    ensure!(is_valid, "cannot multiply {} by {}", a.element, b.element);
    Ok(())
}

pub(crate) fn mfma(product: MFMAOperation, ir: &Arena) -> Result<()> {
    let [mut a, b, c] = [product.source_a(ir), product.source_b(ir), product.dest_c(ir)].map(|it| Fragment::of(it, ir));
    can_multiply(a, b)?;
    b.verify_length("B", a.length)?;
    let is_same_type = product.source_a(ir).ty(ir) == product.source_b(ir).ty(ir);
    ensure!(is_same_type || a.has_small_floats(), "needs its factors to have one type");
    if a.element.is_integer() {
        // A wide integer stands for its bytes.
        a.length *= i64::from(a.element.bit_width().unwrap_or(8) / 8);
    }
    let rows = product.m(ir) * product.blocks(ir);
    a.verify_length("A", rows * product.k(ir) / WAVE_SIZE)?;
    c.verify_length("C", rows * product.n(ir) / WAVE_SIZE)?;

    let (group_bits, source_block) = (product.cbsz(ir) as u32, product.abid(ir) as u32);
    if F64.accepts(c.element) {
        ensure!(product.blgp(ir) == MfmaPermutation::None && group_bits == 0, "cannot permute lanes of f64");
    } else {
        let negates = product.negate_a(ir) || product.negate_b(ir) || product.negate_c(ir);
        ensure!(!negates, "can only negate matrices of f64");
    }
    ensure!(source_block.unbounded_shr(group_bits) == 0, "needs `abid` to be below 2 to the power of `cbsz`");
    Ok(())
}

pub(crate) fn sparse_mfma(product: SparseMFMAOperation, ir: &Arena) -> Result<()> {
    let [a, b, c] = [product.source_a(ir), product.source_b(ir), product.dest_c(ir)].map(|it| Fragment::of(it, ir));
    can_multiply(a, b)?;
    b.verify_length("B", 2 * a.length)?;
    let (indices, index_sets) = if a.element.bit_width() == Some(8) { (TWO_I16, 2) } else { (FOUR_I8, 4) };
    ensure!(indices.accepts(product.sparse_idx(ir).ty(ir)), "needs its indices for {} to be {indices}", a.element);
    let picks_a_set = product.cbsz(ir) != 0 || (0..index_sets).contains(&product.abid(ir));
    ensure!(picks_a_set, "needs `abid` to be below {index_sets} for {}", a.element);
    b.verify_length("B", product.m(ir) * product.k(ir) / WAVE_SIZE)?;
    c.verify_length("C", product.m(ir) * product.n(ir) / WAVE_SIZE)
}

pub(crate) fn wmma(product: WMMAOperation, ir: &Arena) -> Result<()> {
    let [a, b, c] = [product.source_a(ir), product.source_b(ir), product.dest_c(ir)].map(|it| Fragment::of(it, ir));
    b.verify_length("B", a.length)?;
    ensure!(a.element.is_float() == c.element.is_float(), "cannot add products of {} to {}", a.element, c.element);
    can_multiply(a, b)?;
    let has_integer_flags = product.clamp(ir) || product.unsigned_a(ir) || product.unsigned_b(ir);
    ensure!(!(has_integer_flags && a.element.is_float()), "cannot clamp floats, or take them as unsigned");
    Ok(())
}

pub(crate) fn scaled_wmma(product: ScaledWMMAOperation, ir: &Arena) -> Result<()> {
    let [a, b, c] = [product.source_a(ir), product.source_b(ir), product.dest_c(ir)].map(|it| Fragment::of(it, ir));
    let rows = product.m(ir);
    a.verify_length("A", 4 * rows)?;
    b.verify_length("B", 64)?;
    c.verify_length("C", rows / 2)?;
    ensure!(rows == 16 || product.a_first_scale_lane(ir) == 0, "needs `a_first_scale_lane` to be 0 for 32 rows");

    // Only f4 can have scales that are not powers of two, and two factors of f4 need the same sort.
    let [a_is_exact, b_is_exact] =
        [product.scale_a(ir), product.scale_b(ir)].map(|it| POWER_OF_TWO.accepts(Fragment::of(it, ir).element));
    let is_valid = match (F4.accepts(a.element), F4.accepts(b.element)) {
        (true, true) => a_is_exact == b_is_exact,
        (a_is_f4, b_is_f4) => (a_is_f4 || a_is_exact) && (b_is_f4 || b_is_exact),
    };
    ensure!(is_valid, "cannot use these sorts of scale for {} and {}", a.element, b.element);
    Ok(())
}
