//! Operations that are a nest of loops over their operands, as `linalg.generic` is.

use std::ops::Deref;

use marlstone_ir::{AffineMap, Arena, Block, Interface, Operation, Type, Value, constraints::ANY_BASE_MEMREF};

marlstone_ir::enumeration! {
    /// How the iterations of one loop depend on each other.
    pub enum IteratorType: attribute("linalg.iterator_type") { Parallel as "parallel", Reduction as "reduction" }
}

/// What makes an operation [`Structured`], so that it is fused, bufferized, tiled and vectorised as linalg's are.
///
/// Its first operand field holds the inputs, and its second the outputs, which it also names in
/// [`DestinationStyle`](crate::DestinationStyle). Its one region is the body of the loops.
pub struct LoopNest {
    /// The kind of each loop, outermost first.
    pub iterator_types: fn(Operation, &Arena) -> Vec<IteratorType>,
    /// For each operand, the map from the loop counters to its indices.
    pub indexing_maps: fn(Operation, &Arena) -> Vec<AffineMap>,
}

impl Interface for LoopNest {}

/// A nest of loops in which each iteration takes one element of each operand, where that operand's indexing map points,
/// and passes them to a body, which yields an element for each output.
///
/// Its methods describe an operation that verifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Structured(#[doc(hidden)] pub Operation);

impl Deref for Structured {
    type Target = Operation;

    fn deref(&self) -> &Operation {
        &self.0
    }
}

impl From<Structured> for Operation {
    fn from(structured: Structured) -> Self {
        structured.0
    }
}

impl Structured {
    /// The view of an operation, if it is a structured one.
    pub fn of(operation: impl Into<Operation>, ir: &Arena) -> Option<Self> {
        let operation = operation.into();
        operation.interface::<LoopNest>(ir).map(|_| Self(operation))
    }

    fn nest(self, ir: &Arena) -> &'static LoopNest {
        self.interface(ir).expect("`Structured::of` found it")
    }

    /// The operands that it only reads. They come first.
    pub fn inputs<'a>(self, ir: &'a Arena) -> &'a [Value] {
        self.0.operand_field(ir, 0)
    }

    /// The operands that it updates.
    pub fn outputs<'a>(self, ir: &'a Arena) -> &'a [Value] {
        self.0.operand_field(ir, 1)
    }

    /// The block that has an argument for each operand, and whose terminator takes an element for each output.
    ///
    /// # Panics
    ///
    /// If the operation has no body yet, as a named linalg operation has none before `build_body`.
    pub fn body(self, ir: &Arena) -> Block {
        self.regions(ir)[0].entry_block(ir).expect("a structured operation has a body")
    }

    /// The new element of each output.
    pub fn yielded_values<'a>(self, ir: &'a Arena) -> &'a [Value] {
        self.body(ir).last_operation(ir).map_or(&[], |terminator| terminator.operands(ir))
    }

    /// Whether the body uses the element of the operand at `index`.
    pub fn reads_operand(self, ir: &Arena, index: usize) -> bool {
        self.regions(ir)[0].arguments(ir).get(index).is_some_and(|element| element.is_used(ir))
    }

    /// Whether it works on tensors, and on no memref.
    pub fn is_on_tensors(self, ir: &Arena) -> bool {
        self.operand_types(ir).any(Type::is_tensor) && !self.operand_types(ir).any(is_buffer)
    }

    /// Whether it works on memrefs, and on no tensor.
    pub fn is_on_buffers(self, ir: &Arena) -> bool {
        self.operand_types(ir).any(is_buffer) && !self.operand_types(ir).any(Type::is_tensor)
    }

    /// The kind of each loop, outermost first.
    pub fn iterator_types(self, ir: &Arena) -> Vec<IteratorType> {
        (self.nest(ir).iterator_types)(self.0, ir)
    }

    /// For each operand, the map from the loop counters to its indices.
    pub fn indexing_maps(self, ir: &Arena) -> Vec<AffineMap> {
        (self.nest(ir).indexing_maps)(self.0, ir)
    }

    /// Whether all of its loops are parallel.
    pub fn is_parallel(self, ir: &Arena) -> bool {
        self.iterator_types(ir).iter().all(|&iterator| iterator == IteratorType::Parallel)
    }

    /// For each loop, the first operand and dimension whose size is the loop's range.
    pub fn loop_ranges(self, ir: &Arena) -> Vec<(Value, usize)> {
        let sources = range_sources(&self.indexing_maps(ir), self.iterator_types(ir).len());
        sources.into_iter().flatten().map(|(operand, dimension)| (self.operands(ir)[operand], dimension)).collect()
    }

    /// The sizes of the [`loop_ranges`](Self::loop_ranges), which may be [`DYNAMIC`](marlstone_ir::DYNAMIC).
    pub fn static_loop_ranges(self, ir: &Arena) -> Vec<i64> {
        self.loop_ranges(ir).iter().map(|&(operand, dimension)| indexed_shape(operand.ty(ir))[dimension]).collect()
    }
}

/// For each loop, the positions of the first operand and dimension that it alone indexes.
#[doc(hidden)]
pub fn range_sources(maps: &[AffineMap], loop_count: usize) -> Vec<Option<(usize, usize)>> {
    let mut sources = vec![None; loop_count];
    for (operand, map) in maps.iter().enumerate() {
        for (dimension, result) in map.results().iter().enumerate() {
            if let Some(source) = result.as_dimension().and_then(|position| sources.get_mut(position)) {
                source.get_or_insert((operand, dimension));
            }
        }
    }
    sources
}

fn is_buffer(ty: Type) -> bool {
    ANY_BASE_MEMREF.accepts(ty)
}

/// The dimensions that the loops index. A vector is a single element.
#[doc(hidden)]
pub fn indexed_shape(ty: Type<'_>) -> &[i64] {
    ty.shape().filter(|_| !ty.is_vector()).unwrap_or_default()
}

/// What the body gets of an operand.
#[doc(hidden)]
pub fn element_of(ty: Type<'_>) -> Type<'_> {
    if ty.shape().is_some() && !ty.is_vector() { ty.element_type_or_self() } else { ty }
}
