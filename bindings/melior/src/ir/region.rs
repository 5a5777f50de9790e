use std::marker::PhantomData;

use marlstone::ir::{self, Arena};

use super::{Block, BlockRef};
use crate::{
    raw::MlirRegion,
    store::{Wrapper, unbound_store},
};

/// Owns a list of blocks until an operation takes it over.
#[derive(Debug)]
#[repr(transparent)]
pub struct Region<'c>(MlirRegion, PhantomData<Block<'c>>);

/// A region that something else owns.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct RegionRef<'c, 'a>(MlirRegion, PhantomData<&'a Region<'c>>);

wrapper!(Region<'c>: ir::Region);
wrapper!(RegionRef<'c, 'a>: ir::Region);
borrows!(RegionRef => Region);

impl Region<'_> {
    /// An empty region. It joins the context of the first thing that it meets.
    pub fn new() -> Self {
        unbound_store().edit(|scope, ir| scope.lift(ir.create_region()))
    }

    raw_methods!(MlirRegion: into_raw);
}

impl RegionRef<'_, '_> {
    raw_methods!(MlirRegion: from_option_raw);
}

impl Default for Region<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Region<'_> {
    fn drop(&mut self) {
        self.0.discard();
    }
}

impl<'c: 'a, 'a> RegionLike<'c, 'a> for Region<'c> {
    fn to_raw(&self) -> MlirRegion {
        self.0
    }
}

impl<'c: 'a, 'a> RegionLike<'c, 'a> for RegionRef<'c, 'a> {
    fn to_raw(&self) -> MlirRegion {
        self.0
    }
}

/// What owned and borrowed regions offer.
pub trait RegionLike<'c, 'a>: 'a {
    /// Its [stand-in handle](crate::raw).
    fn to_raw(&self) -> MlirRegion;

    /// Its entry block.
    fn first_block(&self) -> Option<BlockRef<'c, 'a>> {
        self.to_raw().find(ir::Region::entry_block)
    }

    /// Puts `other` after `one`, which must be in this region.
    fn insert_block_after(&self, one: BlockRef<'c, 'a>, other: Block<'c>) -> BlockRef<'c, 'a> {
        insert(self.to_raw(), other, Some(one), ir::Block::next)
    }

    /// Puts `other` before `one`, which must be in this region.
    fn insert_block_before(&self, one: BlockRef<'c, 'a>, other: Block<'c>) -> BlockRef<'c, 'a> {
        insert(self.to_raw(), other, Some(one), |one, _| Some(one))
    }

    /// Puts a block at the end.
    fn append_block(&self, block: Block<'c>) -> BlockRef<'c, 'a> {
        insert(self.to_raw(), block, None, |_, _| None)
    }
}

fn insert<'c, 'a>(
    region: MlirRegion,
    block: Block<'c>,
    anchor: Option<BlockRef>,
    follower: fn(ir::Block, &Arena) -> Option<ir::Block>,
) -> BlockRef<'c, 'a> {
    let store = Some(region.located().store).filter(|it| !it.is_unbound()).unwrap_or(block.to_raw().located().store);
    let (region, block) = (region.bound_to(store), block.into_raw().bound_to(store));
    region.edit(|scope, region, ir| {
        let anchor = anchor.map(|anchor| scope.get(anchor));
        assert!(anchor.is_none_or(|it| it.parent_region(ir) == Some(region)), "the anchor is in another region");
        region.insert_block(ir, block.id, anchor.and_then(|anchor| follower(anchor, ir)));
    });
    BlockRef::wrap(block)
}
