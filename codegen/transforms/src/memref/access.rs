//! What the loads and stores of several dialects have in common.

use marlstone_ir::{Arena, MemRefType, Operation, OperationDefinition, Value, VectorType};
use marlstone_lowering::Emitter;
use marlstone_memref as memref;
use marlstone_support::editing::set_values;
use marlstone_support::{Mixed, constant_integer};
use marlstone_vector as vector;

/// The plain loads and stores, of elements and of vectors.
pub(super) static LOADS_AND_STORES: [&OperationDefinition; 6] = [
    memref::LoadOperation::definition(),
    memref::StoreOperation::definition(),
    vector::LoadOperation::definition(),
    vector::StoreOperation::definition(),
    vector::MaskedLoadOperation::definition(),
    vector::MaskedStoreOperation::definition(),
];

/// An operation with one memref operand and its `indices`.
pub(super) struct MemoryAccess<'c> {
    pub operation: Operation,
    pub memref: Value,
    pub ty: MemRefType<'c>,
    /// The vector that it moves, if that spans several elements of the memref.
    pub vector: Option<VectorType<'c>>,
    position: usize,
}

impl<'c> MemoryAccess<'c> {
    pub fn of(operation: Operation, ir: &Arena<'c>) -> Option<Self> {
        // The value of a store may be a memref too, and comes first.
        let position = operation.operands(ir).iter().rposition(|operand| operand.ty(ir).is_memref())?;
        let memref = operation.operands(ir)[position];
        let ty = memref.ty(ir).cast::<MemRefType>()?;
        let moved = operation.results(ir).first().or(operation.values_of(ir, "value_to_store").first());
        let vector = moved.map(|value| value.ty(ir)).filter(|&moved| moved != ty.element_type());
        Some(Self { operation, memref, ty, vector: vector.and_then(|vector| vector.cast()), position })
    }

    pub fn indices(&self, ir: &Arena) -> Vec<Mixed> {
        self.operation.values_of(ir, "indices").iter().copied().map(Mixed::Dynamic).collect()
    }

    /// The dimensions along which it takes more than one element, counted from the last.
    pub fn spanned_dimensions(&self) -> Vec<usize> {
        let Some(vector) = self.vector else { return Vec::new() };
        let is_long = |axis: usize| vector.shape()[axis] != 1 || vector.scalable_dimensions().get(axis) == Some(&true);
        (0..vector.rank()).filter(|&axis| is_long(axis)).map(|axis| vector.rank() - 1 - axis).collect()
    }

    /// Whether it is a `vector.load` or `vector.store`, whose memref must have at least the rank of the vector.
    pub fn needs_vector_rank(&self, ir: &Arena) -> bool {
        self.operation.is::<vector::LoadOperation>(ir) || self.operation.is::<vector::StoreOperation>(ir)
    }

    /// Makes it address another memref.
    pub fn redirect(&self, e: &mut Emitter, memref: Value, indices: &[Mixed]) {
        let indices = e.values(indices);
        self.operation.set_operand(e, self.position, memref);
        set_values(self.operation, e, "indices", &indices);
    }
}

/// The offset, sizes and strides of a strided memref: numbers where they are known, else from its metadata.
pub(super) struct Metadata {
    pub offset: Mixed,
    pub sizes: Vec<Mixed>,
    pub strides: Vec<Mixed>,
}

impl Metadata {
    pub fn extract(e: &mut Emitter, source: Value) -> Option<Self> {
        let ty = source.ty(e).cast::<MemRefType>()?;
        let (strides, offset) = ty.strides_and_offset()?;
        let extract = memref::ExtractStridedMetadataOperation::builder(e.location).source(source).build(e);
        let resolve = |known: i64, value: Value| match constant_integer(value, e) {
            _ if known != marlstone_ir::DYNAMIC => Mixed::Static(known),
            Some(number) => Mixed::Static(number),
            None => Mixed::Dynamic(value),
        };
        let resolve_all =
            |known: &[i64], values: &[Value]| known.iter().zip(values).map(|(&n, &v)| resolve(n, v)).collect();
        Some(Self {
            offset: resolve(offset, extract.offset(e)),
            sizes: resolve_all(ty.shape(), extract.sizes(e)),
            strides: resolve_all(&strides, extract.strides(e)),
        })
    }
}
