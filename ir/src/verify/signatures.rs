//! The checks that depend on an operation's signature alone. Programs repeat few signatures many times.

use super::{fields, relations, structure, traits};
use crate::{Arena, Operation, Result, arena::Signature, interfaces::SymbolUses};

bitflags::bitflags! {
    /// The checks that remain for an operation whose signature is right.
    #[derive(Clone, Copy)]
    pub(super) struct Remaining: u8 {
        const Structure = 1;
        const OwnVerifier = 2;
        const SymbolUses = 4;
    }
}

/// Signatures that were right, each in the one place that its hash picks.
pub(super) struct Signatures {
    known: Vec<Option<(Signature, Remaining)>>,
    misses: usize,
}

const MOST: usize = 1024;

impl Signatures {
    pub(super) fn new() -> Self {
        Self { known: vec![None; 16], misses: 0 }
    }

    #[inline(always)]
    pub(super) fn verify(&mut self, operation: Operation, ir: &Arena) -> Result<Remaining> {
        let Some(signature) = operation.signature(ir) else { return verify_signature(operation, ir) };
        match &self.known[self.position(&signature)] {
            Some((known, remaining)) if *known == signature => Ok(*remaining),
            _ => self.learn(operation, ir, &signature),
        }
    }

    #[inline]
    fn position(&self, signature: &Signature) -> usize {
        (signature.hash >> 20) as usize & (self.known.len() - 1)
    }

    /// The table starts small, since most of what is verified is.
    #[inline(never)]
    fn learn(&mut self, operation: Operation, ir: &Arena, signature: &Signature) -> Result<Remaining> {
        let remaining = verify_signature(operation, ir)?;
        self.misses += 1;
        if self.misses > self.known.len() && self.known.len() < MOST {
            self.known = vec![None; 8 * self.known.len()];
        }
        let position = self.position(signature);
        self.known[position] = Some((*signature, remaining));
        Ok(remaining)
    }
}

#[inline(never)]
fn verify_signature(operation: Operation, ir: &Arena) -> Result<Remaining> {
    let definition = operation.definition(ir);
    if definition.is_registered() {
        fields::verify_layout(operation, ir)?;
        fields::verify_value_types(operation, ir)?;
        traits::verify_type_traits(operation, ir)?;
        relations::verify_type_rules(operation, ir)?;
    } else {
        structure::verify_unregistered(operation, ir)?;
    }
    let (has_regions, branches) = (!operation.regions(ir).is_empty(), !operation.successors(ir).is_empty());
    let mut remaining = Remaining::empty();
    remaining.set(
        Remaining::Structure,
        has_regions
            || branches
            || definition.traits.intersects(traits::STRUCTURAL_TRAITS)
            || definition.verify_regions.is_some(),
    );
    let has_own_code = definition.verify.is_some() || definition.infer.is_some();
    remaining.set(Remaining::OwnVerifier, branches || has_own_code || relations::has_other_rules(definition));
    remaining.set(Remaining::SymbolUses, operation.interface::<SymbolUses>(ir).is_some());
    Ok(remaining)
}
