//! From one element type to another.

use marlstone_arith as arith;
use marlstone_ir::OperationView;

use super::{Element, Scalar};

impl Scalar<'_> {
    fn cast<V: OperationView>(self, target: Element) -> Self {
        self.body.emit(target, &|e| {
            let ty = target.ty(e.context());
            e.yielding::<V>(&[self.value], ty)
        })
    }

    /// The bits of a float, as a signed integer.
    #[must_use]
    pub fn bits(self) -> Self {
        self.cast::<arith::BitcastOperation>(Element::signed(self.element.bits()))
    }

    /// The same bits under another type of the same width.
    #[must_use]
    pub fn reinterpret(self, target: Element) -> Self {
        if self.element.is_float() || target.is_float() {
            self.cast::<arith::BitcastOperation>(target)
        } else {
            self.to(target)
        }
    }

    /// Converts as Rust's `as` does: integers wrap, and a float saturates an integer, with 0 for NaN.
    #[must_use]
    pub fn to(self, target: Element) -> Self {
        use Element::{Float, Index, Integer};
        let is_unsigned = self.element.is_unsigned();
        let widening = target.bits().cmp(&self.element.bits());
        match (self.element, target) {
            _ if self.element == target => self,
            (Float(_), Float(_)) if widening.is_gt() => self.cast::<arith::ExtFOperation>(target),
            (Float(_), Float(_)) if widening.is_lt() => self.cast::<arith::TruncFOperation>(target),
            (Float(_), Float(_)) => self.to(Element::F32).to(target),
            (Float(_), Index) | (Index, Float(_)) => self.to(Element::signed(64)).to(target),
            (Float(_), Integer { .. }) => self.to(self.element.working()).saturate(target),
            (_, Float(_)) if is_unsigned => self.cast::<arith::UIToFPOperation>(target),
            (_, Float(_)) => self.cast::<arith::SIToFPOperation>(target),
            (_, Index) if is_unsigned => self.cast::<arith::IndexCastUIOperation>(target),
            (_, Index) | (Index, _) => self.cast::<arith::IndexCastOperation>(target),
            _ if widening.is_eq() => Self { element: target, ..self },
            _ if widening.is_lt() => self.cast::<arith::TruncIOperation>(target),
            _ if is_unsigned => self.cast::<arith::ExtUIOperation>(target),
            _ => self.cast::<arith::ExtSIOperation>(target),
        }
    }

    /// arith leaves a conversion out of range undefined.
    fn saturate(self, target: Element) -> Self {
        let (least, greatest) = target.range();
        let inside = match target.is_unsigned() {
            true => self.cast::<arith::FPToUIOperation>(target),
            false => self.cast::<arith::FPToSIOperation>(target),
        };
        let low = self.le(least as f64).select(least as i64, self.is_nan().select(0, inside));
        self.ge((greatest + 1) as f64).select(greatest as i64, low)
    }
}
