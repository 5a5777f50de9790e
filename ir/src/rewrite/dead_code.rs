//! Which operations may be dropped.

use crate::{Arena, Operation, Traits, interfaces::EffectKind};

impl Operation {
    /// Whether nothing but the uses of its results keeps it: it at most reads memory or allocates its results.
    #[inline]
    pub fn is_removable(self, ir: &Arena) -> bool {
        if self.might_have(ir, Traits::Terminator) || self.has(ir, Traits::Symbol) {
            return false;
        }
        self.has(ir, Traits::NoMemoryEffect)
            || self.all_effects(ir, |owner, (kind, value)| {
                kind == EffectKind::Read || value.is_some_and(|value| value.defining_operation(ir) == Some(owner))
            })
    }

    /// Whether it is [removable](Self::is_removable) and unused.
    #[inline]
    pub fn is_dead(self, ir: &Arena) -> bool {
        !self.is_used(ir) && self.is_removable(ir)
    }
}
