//! `Region::new()` and `Block::new(&[])` name no context. They start in a store of their thread, and move to a context
//! when they first meet something of it. Handles made before the move follow a forwarding entry.

use hashbrown::HashMap;
use marlstone::ir::{Arena, Block, Region};

use super::{Handle, Store};
use crate::Context;

#[derive(Default)]
pub(super) struct Forwards {
    pub(super) blocks: HashMap<Block, Handle<Block>>,
    pub(super) regions: HashMap<Region, Handle<Region>>,
}

pub(crate) fn unbound_store() -> &'static Store {
    thread_local!(static UNBOUND: Context = Context(Store::with_forwards(Some(Box::default()))));
    UNBOUND.with(|context| context.0)
}

/// Adds an entry. Before the table would grow, it forgets the items that are gone, so that it stays in proportion.
fn forward<I: Copy + Eq + std::hash::Hash>(
    table: &mut HashMap<I, Handle<I>>,
    from: I,
    to: Handle<I>,
    is_alive: fn(I, &Arena) -> bool,
) {
    if table.len() == table.capacity() {
        table.retain(|_, target| match target.store.state.try_borrow() {
            Ok(state) => state.as_ref().is_some_and(|state| is_alive(target.id, state.ir.borrow_dependent())),
            Err(_) => true,
        });
        table.reserve(table.len());
    }
    table.insert(from, to);
}

impl Store {
    pub(crate) fn is_unbound(&self) -> bool {
        self.forwards.is_some()
    }
}

impl Handle<Block> {
    /// The block in `store`. If it had no context it moves there, with the region that holds it.
    #[inline]
    pub(crate) fn bound_to(self, store: &'static Store) -> Self {
        if self.store == store { self } else { self.located().moved_to(store) }
    }

    fn moved_to(self, store: &'static Store) -> Self {
        let Some(forwards) = self.store.forwards.as_ref().filter(|_| self.store != store) else {
            store.expect(self.store);
            return self;
        };
        if let Some(region) = self.read(|_, block, ir| block.parent_region(ir)) {
            Handle { store: self.store, id: region }.bound_to(store);
            return self.located();
        }
        let moved = Self { store, id: store.edit(|_, ir| ir.create_block()) };
        self.edit(|_, block, ir| block.erase(ir));
        forward(&mut forwards.borrow_mut().blocks, self.id, moved, Block::is_alive);
        moved
    }
}

impl Handle<Region> {
    /// The region in `store`. If it had no context it moves there, with its blocks.
    pub(crate) fn bound_to(self, store: &'static Store) -> Self {
        let this = self.located();
        let Some(forwards) = this.store.forwards.as_ref().filter(|_| this.store != store) else {
            store.expect(this.store);
            return this;
        };
        let moved = Self { store, id: store.edit(|_, ir| ir.create_region()) };
        while let Some(block) = this.read(|_, region, ir| region.entry_block(ir)) {
            this.store.edit(|_, ir| block.detach(ir));
            let block = Handle { store: this.store, id: block }.moved_to(store);
            moved.edit(|_, region, ir| region.insert_block(ir, block.id, None));
        }
        this.edit(|_, region, ir| region.erase(ir));
        forward(&mut forwards.borrow_mut().regions, this.id, moved, Region::is_alive);
        moved
    }
}
