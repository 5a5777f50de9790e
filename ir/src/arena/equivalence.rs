//! Structural equality.

use std::hash::{Hash, Hasher};

use super::{Arena, Mapping, Operation, Region};

impl Operation {
    /// Whether both have one kind, the same attributes and the same result types.
    #[doc(hidden)]
    pub fn has_same_signature(self, ir: &Arena, other: Self, other_ir: &Arena) -> bool {
        let (this, that) = (&ir.operations[self], &other_ir.operations[other]);
        this.definition == that.definition
            && this.discardable == that.discardable
            && ir.slots[this.slots()] == other_ir.slots[that.slots()]
            && self.result_types(ir).map(|ty| ty.id()).eq(other.result_types(other_ir).map(|ty| ty.id()))
    }

    /// Hashes what [`Self::has_same_signature`] compares.
    #[doc(hidden)]
    pub fn hash_signature(self, ir: &Arena, state: &mut impl Hasher) {
        let data = &ir.operations[self];
        (data.definition, data.discardable, &ir.slots[data.slots()]).hash(state);
        self.result_types(ir).for_each(|ty| ty.id().hash(state));
    }

    /// Whether the two trees are the same but for locations and for the identity of what they define. A value from
    /// outside must be the very same in both. The arenas may differ if they share a context.
    pub fn is_equivalent(self, ir: &Arena, other: Self, other_ir: &Arena) -> bool {
        let mut mapping = Mapping::new();
        let pairs = || self.walk(ir).zip(other.walk(other_ir));
        let is_same_shape = pairs().all(|(this, that)| {
            mapping.insert_all(this.results(ir), that.results(other_ir));
            let (these, those) = (this.regions(ir), that.regions(other_ir));
            this.has_same_signature(ir, that, other_ir)
                && these.len() == those.len()
                && these.iter().zip(those).all(|(&this, &that)| pair_blocks(this, ir, that, other_ir, &mut mapping))
        });
        is_same_shape
            && pairs().all(|(this, that)| {
                let operands = this.operands(ir).iter().map(|&operand| mapping.value(operand));
                let successors = this.successors(ir).iter().map(|&block| mapping.block(block));
                operands.eq(that.operands(other_ir).iter().copied())
                    && successors.eq(that.successors(other_ir).iter().copied())
            })
    }
}

fn pair_blocks(region: Region, ir: &Arena, other: Region, other_ir: &Arena, mapping: &mut Mapping) -> bool {
    region.blocks(ir).count() == other.blocks(other_ir).count()
        && region.blocks(ir).zip(other.blocks(other_ir)).all(|(this, that)| {
            mapping.insert_block(this, that);
            mapping.insert_all(this.arguments(ir), that.arguments(other_ir));
            this.argument_types(ir).map(|ty| ty.id()).eq(that.argument_types(other_ir).map(|ty| ty.id()))
                && this.operations(ir).count() == that.operations(other_ir).count()
        })
}
