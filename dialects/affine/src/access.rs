//! The memory that an operation addresses.

use marlstone_ir::{AffineMapAttribute, Arena, Interface, Operation, Value};

use crate::Application;

/// An element of a memref, as a load, store, prefetch or DMA names it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Access<'a> {
    /// The memref.
    pub memref: Value,
    /// Its indices, one for each result of the map.
    pub indices: Application<'a>,
}

/// For a DMA: the attributes with the maps of its accesses. Each has a memref and then the map's inputs as operands.
pub(crate) struct DmaMaps(pub &'static [&'static str]);

impl Interface for DmaMaps {}

impl<'a> Access<'a> {
    /// The element that an affine load, store or prefetch addresses.
    pub fn of(operation: impl Into<Operation>, ir: &'a Arena) -> Option<Self> {
        let operation = operation.into();
        let map = operation.attribute(ir, "map")?.cast::<AffineMapAttribute>()?.map();
        let &memref = operation.values_of(ir, "memref").first()?;
        let access = Self { memref, indices: Application::new(map, operation.values_of(ir, "indices")) };
        (operation.definition(ir).dialect_name() == "affine").then_some(access)
    }

    /// The source, destination and tag of an `affine.dma_start`, or the tag of an `affine.dma_wait`, and the operands
    /// after them. `None` for other operations, and where a map or an operand is missing.
    pub fn of_dma(operation: impl Into<Operation>, ir: &'a Arena) -> Option<(Vec<Self>, &'a [Value])> {
        let operation = operation.into();
        let mut rest = operation.operands(ir);
        let next = |name: &&str| {
            let map = operation.attribute(ir, name)?.cast::<AffineMapAttribute>()?.map();
            let memref = *rest.split_off_first()?;
            Some(Self { memref, indices: Application::new(map, rest.split_off(..map.input_count())?) })
        };
        let accesses = operation.interface::<DmaMaps>(ir)?.0.iter().map(next).collect::<Option<_>>()?;
        Some((accesses, rest))
    }
}
