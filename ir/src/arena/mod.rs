//! Storage for operations, values, blocks and regions. Handles are `Copy`, and their methods take the arena.

mod absorb;
mod attributes;
mod block;
mod builder;
mod builder_state;
mod clone;
mod equivalence;
mod external;
mod journal;
mod layout;
mod lifetime;
mod operation;
mod pool;
mod ranges;
mod region;
mod reports;
mod signature;
mod splitting;
mod state;
mod table;
mod transplant;
mod uses;
mod value;
mod walk;

use std::{
    collections::BTreeMap,
    fmt,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

pub use absorb::Relocation;
pub use builder::{Builder, Create};
pub use builder_state::{BuilderState, PlainOperation};
pub use clone::Mapping;
pub use external::{ExternalResource, ResourceValue};
pub use journal::Change;
use journal::Journal;
pub use layout::InsertionPoint;
use pool::{Pool, Span};
#[doc(hidden)]
pub use ranges::OperationRange;
use reports::Reports;
pub(crate) use signature::{Place, Signature};
use smallvec::SmallVec;
pub use state::OperationState;
use table::{Handle, Link, RawHandle, Table};
use uses::Uses;
pub use value::{Use, ValueOwner};
pub use walk::Walk;

use crate::{AttributeId, Context, LocationId, OperationDefinition, TypeId, analysis::AnalysisCache};

/// Holds any number of operation trees, attached or detached.
///
/// # Panics
/// Using a handle after its item is erased, or with another arena, panics. It never reaches another item.
pub struct Arena<'c> {
    context: &'c Context,
    operations: Table<Operation, OperationData>,
    values: Table<Value, ValueData>,
    blocks: Table<Block, BlockData>,
    regions: Table<Region, RegionData>,
    operands: Uses<Value>,
    successors: Uses<Block>,
    results: Pool<Value>,
    owned_regions: Pool<Region>,
    /// For each operation: its inherent attributes (0 for none), then its operand and result segment sizes.
    slots: Pool<u32>,
    journal: Journal,
    reports: Reports,
    external_resources: BTreeMap<Operation, Vec<ExternalResource>>,
    pub(crate) analyses: AnalysisCache,
}

struct OperationData {
    definition: &'static OperationDefinition,
    /// Rises along the block, with gaps for insertions.
    order: u64,
    location: LocationId,
    parent: Option<Link<Block>>,
    previous: Option<Link<Operation>>,
    next: Option<Link<Operation>>,
    operands: Span,
    results: Span,
    regions: Span,
    successors: Span,
    first_slot: u32,
    discardable: Option<AttributeId>,
}

struct ValueData {
    ty: TypeId,
    owner: Owner,
    index: u32,
}

#[derive(Clone, Copy)]
enum Owner {
    Operation(Link<Operation>),
    Block(Link<Block>),
}

#[derive(Default)]
struct BlockData {
    parent: Option<Link<Region>>,
    previous: Option<Link<Block>>,
    next: Option<Link<Block>>,
    first: Option<Link<Operation>>,
    last: Option<Link<Operation>>,
    arguments: SmallVec<[Value; 2]>,
    argument_locations: SmallVec<[LocationId; 2]>,
}

#[derive(Default)]
struct RegionData {
    parent: Option<Link<Operation>>,
    /// Its position among the parent's regions.
    index: u32,
    first: Option<Link<Block>>,
    last: Option<Link<Block>>,
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident $noun:literal in $table:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(RawHandle);

        impl Handle for $name {
            const NOUN: &'static str = $noun;

            #[inline]
            fn from_raw(raw: RawHandle) -> Self {
                Self(raw)
            }

            #[inline]
            fn raw(self) -> RawHandle {
                self.0
            }
        }

        impl $name {
            /// Whether it belongs to this arena and is not erased.
            #[inline]
            pub fn is_alive(self, ir: &Arena) -> bool {
                ir.$table.contains(self)
            }

            /// A small number for dense side tables. An erased item's number is given out again.
            #[inline]
            pub fn slot(self) -> usize {
                table::position(self.0.number)
            }

            /// More than every [`slot`](Self::slot) in the arena.
            pub fn slot_count(ir: &Arena) -> usize {
                ir.$table.capacity()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                write!(formatter, "{}{}", $noun, self.slot())
            }
        }
    )*};
}

handles! {
    /// An operation of any kind. [`cast`](Self::cast) gives a typed view.
    Operation "operation" in operations;
    /// A result or a block argument.
    Value "value" in values;
    /// Arguments and a list of operations.
    Block "block" in blocks;
    /// A list of blocks.
    Region "region" in regions;
}

impl<'c> Arena<'c> {
    /// An empty arena. It allocates nothing yet.
    pub fn new(context: &'c Context) -> Self {
        let stamp = new_stamp();
        Self {
            context,
            operations: Table::new(stamp),
            values: Table::new(stamp),
            blocks: Table::new(stamp),
            regions: Table::new(stamp),
            operands: Uses::default(),
            successors: Uses::default(),
            results: Pool::default(),
            owned_regions: Pool::default(),
            slots: Pool::default(),
            journal: Journal::default(),
            reports: Reports::default(),
            external_resources: BTreeMap::new(),
            analyses: AnalysisCache::default(),
        }
    }

    /// Makes it as good as new, but keeps its memory.
    pub(crate) fn clear(&mut self) {
        let stamp = new_stamp();
        self.operations.clear(stamp);
        self.values.clear(stamp);
        self.blocks.clear(stamp);
        self.regions.clear(stamp);
        self.operands.clear();
        self.successors.clear();
        self.results.clear();
        self.owned_regions.clear();
        self.slots.clear();
    }

    /// Rises with every change to the IR.
    #[doc(hidden)]
    pub fn revision(&self) -> u64 {
        let tables = self.operations.writes() + self.values.writes() + self.blocks.writes() + self.regions.writes();
        let uses = self.operands.writes() + self.successors.writes();
        tables + uses + self.results.writes() + self.owned_regions.writes() + self.slots.writes()
    }

    /// The context that its types and attributes come from.
    #[inline]
    pub fn context(&self) -> &'c Context {
        self.context
    }
}

/// A step of about 2^32 over the golden ratio keeps arenas' stamps far apart.
fn new_stamp() -> u32 {
    static NEXT_STAMP: AtomicU32 = AtomicU32::new(0);
    NEXT_STAMP.fetch_add(0x9E37_79BA, Relaxed)
}

impl fmt::Debug for Arena<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Arena").field("operations", &self.operations.capacity()).finish_non_exhaustive()
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
#[test]
fn hot_records_stay_small() {
    assert_eq!((size_of::<OperationData>(), size_of::<ValueData>()), (80, 16));
    assert_eq!(size_of::<Option<Operation>>(), 8);
}
