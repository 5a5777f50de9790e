//! What the verifier reads of every operation, straight from its record.

use super::{Arena, Block, Operation, Owner, table::Link};
use crate::OperationDefinition;

/// An operation's kind, types, inherent attributes and numbers of items.
#[derive(Clone, Copy)]
pub(crate) struct Signature {
    pub(crate) hash: u32,
    definition: &'static OperationDefinition,
    words: [u32; 13],
}

impl PartialEq for Signature {
    /// The derived comparison calls `memcmp`, which stalls on words that were just written.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let difference = self.words.iter().zip(&other.words).fold(0, |bits, (own, other)| bits | (own ^ other));
        difference == 0 && self.definition == other.definition
    }
}

/// A block, and an order label in it.
#[derive(Clone, Copy)]
pub(crate) struct Place(Option<Link<Block>>, u64);

impl Operation {
    /// `None` if there is too much to hold.
    #[inline(always)]
    pub(crate) fn signature(self, ir: &Arena) -> Option<Signature> {
        let data = &ir.operations[self];
        let counts = [data.operands.length, data.results.length, data.regions.length, data.successors.length];
        let (mut words, mut length) = ([0; 13], 0);
        let (slots, most) = (&ir.slots[data.slots()], counts.iter().fold(0, |most, count| most | count));
        if most > 255 || (counts[0] + counts[1]) as usize + slots.len() >= words.len() {
            return None;
        }
        let mut hash = std::ptr::from_ref(data.definition).addr() as u32;
        let mut add = |word: u32| {
            hash = (hash.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B1);
            words[length] = word;
            length += 1;
        };
        add(u32::from_le_bytes(counts.map(|count| count as u8)));
        ir.operands.targets(data.operands).iter().for_each(|&value| add(ir.values[value].ty.index()));
        ir.results[data.results].iter().for_each(|&value| add(ir.values[value].ty.index()));
        slots.iter().for_each(|&slot| add(slot));
        Some(Signature { hash, definition: data.definition, words })
    }

    #[inline]
    pub(crate) fn place(self, ir: &Arena) -> Place {
        Place(ir.operations[self].parent, ir.operations[self].order)
    }

    /// Whether each operand is defined earlier in its own block, or in the block of one of the places `around` it.
    #[inline(always)]
    pub(crate) fn follows_its_operands(self, ir: &Arena, around: &[Place]) -> bool {
        let own = self.place(ir);
        self.operands(ir).iter().all(|&operand| {
            let Place(block, order) = match ir.values[operand].owner {
                Owner::Operation(link) => Place(ir.operations[link].parent, ir.operations[link].order),
                Owner::Block(link) => Place(Some(link), 0),
            };
            let user = if own.0 == block { Some(&own) } else { around.iter().rfind(|place| place.0 == block) };
            user.is_some_and(|user| order < user.1)
        })
    }
}
