//! The dialect's types and enumerations, and the sets of types that its operations take.

use marlstone_parser::prelude::*;

use crate::{SparseTensorEncoding, SparseTensorEncodingAttribute, syntax};

enumeration! {
    /// Which way coordinates are translated.
    #[non_exhaustive]
    pub enum Direction: bare_attribute("sparse_tensor.CrdTransDirection") {
        ToLevels as "dim_to_lvl", ToDimensions as "lvl_to_dim",
    }

    /// How to sort.
    #[non_exhaustive]
    pub enum SortAlgorithm: bare_attribute("sparse_tensor.SparseTensorSortAlgorithm") {
        HybridQuick as "hybrid_quick_sort", StableInsertion as "insertion_sort_stable", Quick as "quick_sort",
        Heap as "heap_sort",
    }

    /// A number that a storage specifier holds.
    #[non_exhaustive]
    pub enum SpecifierKind: bare_attribute("sparse_tensor.kind") {
        LevelSize as "lvl_sz", PositionCount as "pos_mem_sz", CoordinateCount as "crd_mem_sz",
        ValueCount as "val_mem_sz", Offset as "dim_offset", Stride as "dim_stride",
    }
}

types! {
    /// The stored coordinates of the levels from `start` up to but not including `end`.
    type IterationSpace = "sparse_tensor.iter_space" {
        parameters { encoding: SparseTensorEncoding, start: Index, end: Index }
        syntax: format("`<` $encoding `,` `lvls` `=` custom<Levels>($start, $end) `>`").with(&[syntax::TYPE_LEVELS]),
    }

    /// A position in an iteration space.
    type SparseIterator = "sparse_tensor.iterator" {
        parameters { encoding: SparseTensorEncoding, start: Index, end: Index }
        syntax: format("`<` $encoding `,` `lvls` `=` custom<Levels>($start, $end) `>`").with(&[syntax::TYPE_LEVELS]),
    }

    /// The sizes of a sparse tensor's levels and buffers.
    type StorageSpecifier = "sparse_tensor.storage_specifier" {
        parameters { encoding: SparseTensorEncoding }
        syntax: custom(syntax::parse_specifier, syntax::print_specifier),
    }
}

impl<'c> IterationSpaceType<'c> {
    /// The type of a position in it.
    pub fn iterator(self) -> SparseIteratorType<'c> {
        SparseIteratorType::new(self.context(), self.encoding(), self.start(), self.end())
    }
}

pub(crate) const SPARSE: TypeConstraint =
    satisfying("a sparse tensor", |ty| SparseTensorEncodingAttribute::of(ty).is_some());
pub(crate) const SLICE: TypeConstraint = satisfying("a slice of a sparse tensor", |ty| {
    SparseTensorEncodingAttribute::of(ty).is_some_and(|encoding| !encoding.slices().is_empty())
});
pub(crate) const SPACE: TypeConstraint = satisfying("an iteration space", |ty| ty.is::<IterationSpaceType>());
pub(crate) const ITERATOR: TypeConstraint = satisfying("a sparse iterator", |ty| ty.is::<SparseIteratorType>());
pub(crate) const SPECIFIER: TypeConstraint = satisfying("a storage specifier", |ty| ty.is::<StorageSpecifierType>());
pub(crate) const BUFFER: TypeConstraint = all_of(&[ANY_MEMREF, rank(1, usize::MAX)]);
pub(crate) const LENGTH: TypeConstraint =
    one_of(&[SIGNLESS_INTEGER_OR_INDEX, all_of(&[tensor_of(&SIGNLESS_INTEGER_OR_INDEX), rank(0, 0)])]);
