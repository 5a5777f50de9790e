//! What operations do to memory.

use crate::{Arena, Interface, Operation, Traits, Value};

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

impl Interface for Effects {}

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
        if self.has(ir, Traits::NoMemoryEffect) {
            return Some(Vec::new());
        }
        if let Some(Effects(declared)) = self.interface(ir) {
            let mut effects = Vec::new();
            for &Effect { kind, field } in *declared {
                match field {
                    Some(field) => effects.extend(self.values_of(ir, field).iter().map(|&value| (kind, Some(value)))),
                    None => effects.push((kind, None)),
                }
            }
            return Some(effects);
        }
        let computed = self.interface::<EffectsOf>(ir).map(|effects| effects.0(self, ir));
        computed.or_else(|| self.has(ir, Traits::RecursiveEffects).then(Vec::new))
    }

    /// Whether its effects, and those of nested operations where they count, are all known and pass the test.
    pub fn all_effects(self, ir: &Arena, mut test: impl FnMut(Self, OperationEffect) -> bool) -> bool {
        let mut walk = self.walk(ir);
        while let Some(operation) = walk.next() {
            if !operation.own_effects(ir).is_some_and(|effects| effects.into_iter().all(|it| test(operation, it))) {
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
