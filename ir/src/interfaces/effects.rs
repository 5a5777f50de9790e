//! What operations do to memory.

use crate::{Arena, Interface, Operation, OperationDefinition, Result, Traits, Value};

/// A way to touch memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    /// Makes new memory.
    Allocate,
    /// Releases memory.
    Free,
    /// Observes memory.
    Read,
    /// Changes memory, or anything else that can be observed.
    Write,
}

/// One entry of [`Effects`].
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    kind: EffectKind,
    field: Option<&'static str>,
}

impl Effect {
    /// Allocates the memory of a result field.
    pub const fn allocate(field: &'static str) -> Self {
        Self { kind: EffectKind::Allocate, field: Some(field) }
    }

    /// Frees the memory of an operand field.
    pub const fn free(field: &'static str) -> Self {
        Self { kind: EffectKind::Free, field: Some(field) }
    }

    /// Reads the memory of an operand field.
    pub const fn read(field: &'static str) -> Self {
        Self { kind: EffectKind::Read, field: Some(field) }
    }

    /// Writes the memory of an operand field.
    pub const fn write(field: &'static str) -> Self {
        Self { kind: EffectKind::Write, field: Some(field) }
    }

    /// An effect on memory that no value names.
    pub const fn anywhere(kind: EffectKind) -> Self {
        Self { kind, field: None }
    }
}

/// All the effects of an operation. With neither this, [`EffectsOf`] nor a trait that tells, it may do anything.
pub struct Effects(pub &'static [Effect]);

impl Interface for Effects {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        self.0.iter().filter_map(|effect| effect.field).try_for_each(|field| operation.require_value(field))
    }
}

/// As [`Effects`], where they depend on the operands or attributes.
pub struct EffectsOf(pub fn(Operation, &Arena) -> Vec<OperationEffect>);

impl Interface for EffectsOf {}

/// For an operation that is [`Traits::Speculatable`] only with some operands or attributes.
pub struct SpeculatableIf(pub fn(Operation, &Arena) -> bool);

impl Interface for SpeculatableIf {}

/// An effect of one operation, and the value whose memory it touches if that is known.
pub type OperationEffect = (EffectKind, Option<Value>);

impl Operation {
    /// Its effects, leaving out those of nested operations. `None` means that it may do anything.
    pub fn own_effects(self, ir: &Arena) -> Option<Vec<OperationEffect>> {
        let mut effects = Vec::new();
        let keep = |effect| {
            effects.push(effect);
            true
        };
        self.all_own_effects(ir, keep).then_some(effects)
    }

    /// False if they are unknown.
    fn all_own_effects(self, ir: &Arena, mut test: impl FnMut(OperationEffect) -> bool) -> bool {
        if self.has(ir, Traits::NoMemoryEffect) {
            return true;
        }
        if let Some(Effects(declared)) = self.interface(ir) {
            return declared.iter().all(|&Effect { kind, field }| match field {
                Some(field) => self.values_of(ir, field).iter().all(|&value| test((kind, Some(value)))),
                None => test((kind, None)),
            });
        }
        match self.interface(ir) {
            Some(EffectsOf(compute)) => compute(self, ir).into_iter().all(test),
            None => self.has(ir, Traits::RecursiveEffects),
        }
    }

    /// Whether its effects, and those of nested operations where they count, are all known and pass the test.
    pub fn all_effects(self, ir: &Arena, mut test: impl FnMut(Self, OperationEffect) -> bool) -> bool {
        let mut walk = self.walk(ir);
        while let Some(operation) = walk.next() {
            if !operation.all_own_effects(ir, |effect| test(operation, effect)) {
                return false;
            }
            if !operation.has(ir, Traits::RecursiveEffects) {
                walk.skip_nested();
            }
        }
        true
    }

    /// Whether it may run where it would not have. One with [`Traits::RecursivelySpeculatable`] may if its
    /// [`SpeculatableIf`] holds, where it has one, and all that it contains may too.
    pub fn is_speculatable(self, ir: &Arena) -> bool {
        let mut walk = self.walk(ir);
        while let Some(operation) = walk.next() {
            let is_recursive = operation.has(ir, Traits::RecursivelySpeculatable);
            let allowed = match operation.interface(ir) {
                Some(SpeculatableIf(holds)) => holds(operation, ir),
                None => is_recursive || operation.has(ir, Traits::Speculatable),
            };
            if !allowed {
                return false;
            }
            if !is_recursive {
                walk.skip_nested();
            }
        }
        true
    }

    /// Whether it is known to touch no memory.
    pub fn is_effect_free(self, ir: &Arena) -> bool {
        self.has(ir, Traits::NoMemoryEffect) || self.all_effects(ir, |_, _| false)
    }
}
