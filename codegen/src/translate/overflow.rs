//! Arithmetic on sizes and offsets that must not wrap.

use cranelift_codegen::ir::{InstBuilder, condcodes::IntCC};

use super::{
    Translator,
    code::{Code, Reg},
};

/// Computes with words, wrapping, and remembers whether any step did wrap.
pub(super) struct Checked<'t, 'f> {
    code: &'t Code<'f>,
    overflows: Reg,
}

impl<'t, 'f> Checked<'t, 'f> {
    pub(super) fn new(code: &'t Code<'f>) -> Self {
        Self { code, overflows: code.truth(false) }
    }

    pub(super) fn product(&mut self, x: Reg, y: Reg) -> Reg {
        let code = self.code;
        let (product, overflows) = match (code.constant_of(x), code.constant_of(y)) {
            (Some(0 | 1), _) | (_, Some(0 | 1)) => return code.times(x, y),
            (Some(known_x), Some(known_y)) => (code.times(x, y), code.truth(known_x.checked_mul(known_y).is_none())),
            _ => code.builder().ins().smul_overflow(x, y),
        };
        self.overflows = code.either(self.overflows, overflows);
        product
    }

    pub(super) fn sum(&mut self, x: Reg, y: Reg) -> Reg {
        let code = self.code;
        let (sum, overflows) = match (code.constant_of(x), code.constant_of(y)) {
            (Some(0), _) | (_, Some(0)) => return code.plus(x, y),
            (Some(known_x), Some(known_y)) => (code.plus(x, y), code.truth(known_x.checked_add(known_y).is_none())),
            _ => code.builder().ins().sadd_overflow(x, y),
        };
        self.overflows = code.either(self.overflows, overflows);
        sum
    }
}

impl Code<'_> {
    /// Whether none of the sizes is zero.
    pub(super) fn is_filled(&self, sizes: &[Reg]) -> Reg {
        let mut is_filled = self.truth(true);
        for &size in sizes {
            is_filled = self.both(is_filled, self.test(IntCC::NotEqual, size, self.word(0)));
        }
        is_filled
    }
}

impl Translator<'_, '_, '_> {
    /// Fails if the arithmetic wrapped, unless it was for an array with these sizes that has no elements. Such an array
    /// may have sides of any length, and its offset and strides reach nothing.
    pub(super) fn require_exact(&mut self, checked: Checked, sizes: &[Reg]) {
        let code = self.code;
        if code.constant_of(checked.overflows) != Some(0) {
            let fails = code.both(checked.overflows, code.is_filled(sizes));
            self.require(code.not(fails), "has a size or offset that overflows 64 bits", &[]);
        }
    }

    /// The product of sizes that are not negative.
    pub(super) fn element_count(&mut self, sizes: &[Reg]) -> Reg {
        let mut checked = Checked::new(self.code);
        let count = sizes.iter().fold(self.code.word(1), |count, &size| checked.product(count, size));
        self.require_exact(checked, sizes);
        count
    }
}
