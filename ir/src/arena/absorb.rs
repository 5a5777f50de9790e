//! Merging arenas, so that threads can each build in their own.

use super::{
    Arena, Block, Operation, Owner, Region, Value,
    table::{Handle, Link},
};

/// How far each kind of handle has moved. It turns a handle of an absorbed arena into one of the absorbing arena.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Relocation {
    operations: u32,
    values: u32,
    blocks: u32,
    regions: u32,
}

impl Relocation {
    /// An operation's new handle.
    pub fn operation(self, operation: Operation) -> Operation {
        operation.shifted(self.operations)
    }

    /// A value's new handle.
    pub fn value(self, value: Value) -> Value {
        value.shifted(self.values)
    }

    /// A block's new handle.
    pub fn block(self, block: Block) -> Block {
        block.shifted(self.blocks)
    }

    /// A region's new handle.
    pub fn region(self, region: Region) -> Region {
        region.shifted(self.regions)
    }
}

fn shift<H, const N: usize>(links: [&mut Option<Link<H>>; N], distance: u32) {
    links.into_iter().flatten().for_each(|link| link.shift(distance));
}

impl<'c> Arena<'c> {
    /// Takes over all that another arena of the same context holds, which is much faster than cloning it.
    #[doc(hidden)]
    pub fn absorb(&mut self, other: &mut Arena<'c>) -> Relocation {
        assert!(std::ptr::eq(self.context, other.context), "the arenas have different contexts");
        let moved = Relocation {
            operations: self.operations.capacity() as u32,
            values: self.values.capacity() as u32,
            blocks: self.blocks.capacity() as u32,
            regions: self.regions.capacity() as u32,
        };
        let pools = [
            self.operands.capacity(),
            self.successors.capacity(),
            self.results.capacity(),
            self.owned_regions.capacity(),
            self.slots.capacity(),
        ];
        let [operands, successors, results, regions, slots] = pools.map(|length| length as u32);
        self.operations.absorb(&mut other.operations, |data| {
            shift([&mut data.parent], moved.blocks);
            shift([&mut data.previous, &mut data.next], moved.operations);
            data.operands.start += operands;
            data.successors.start += successors;
            data.results.start += results;
            data.regions.start += regions;
            data.first_slot += slots;
        });
        self.operands.absorb(&mut other.operands, moved.values, moved.operations);
        self.successors.absorb(&mut other.successors, moved.blocks, moved.operations);
        self.results.absorb(&mut other.results, |value| moved.value(value));
        self.owned_regions.absorb(&mut other.owned_regions, |region| moved.region(region));
        self.slots.absorb(&mut other.slots, |word| word);
        self.values.absorb(&mut other.values, |data| match &mut data.owner {
            Owner::Operation(link) => link.shift(moved.operations),
            Owner::Block(link) => link.shift(moved.blocks),
        });
        self.blocks.absorb(&mut other.blocks, |data| {
            shift([&mut data.parent], moved.regions);
            shift([&mut data.previous, &mut data.next], moved.blocks);
            shift([&mut data.first, &mut data.last], moved.operations);
            data.arguments.iter_mut().for_each(|argument| *argument = moved.value(*argument));
        });
        self.regions.absorb(&mut other.regions, |data| {
            shift([&mut data.parent], moved.operations);
            shift([&mut data.first, &mut data.last], moved.blocks);
        });
        other.clear();
        moved
    }
}
