//! Tensors and memrefs: their sizes, elements and slices.

use marlstone_ir::{
    Arena, Create, DYNAMIC, DenseArrayAttribute, MemRefType, Operation, OperationDefinition, OperationState,
    RankedTensorType, Type, Value,
};
use marlstone_memref as memref;
use marlstone_support::{Interval, Mixed, MixedList, Slice};
use marlstone_tensor as tensor;

use super::Emitter;

/// The offsets, sizes and strides of a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SliceSpec(pub [Vec<Mixed>; 3]);

impl SliceSpec {
    /// A slice with unit strides.
    pub fn contiguous(offsets: Vec<Mixed>, sizes: Vec<Mixed>) -> Self {
        let strides = vec![Mixed::Static(1); sizes.len()];
        Self([offsets, sizes, strides])
    }

    /// A slice with unit strides, of one interval in each dimension.
    pub fn of_intervals(intervals: &[Interval]) -> Self {
        let offsets = intervals.iter().map(|interval| interval.offset).collect();
        Self::contiguous(offsets, intervals.iter().map(|interval| interval.size).collect())
    }

    /// That of an operation that takes or inserts a slice.
    pub fn of(operation: Operation, ir: &Arena) -> Self {
        let Slice { offsets, sizes, strides } = Slice::of(operation, ir);
        Self([offsets, sizes, strides].map(|list| list.iter().collect()))
    }
}

/// A shape with [`DYNAMIC`] for each value, and the values.
pub(crate) fn split(items: &[Mixed]) -> (Vec<i64>, Vec<Value>) {
    let number = |item: &Mixed| if let Mixed::Static(number) = *item { number } else { DYNAMIC };
    let value = |item: &Mixed| if let Mixed::Dynamic(value) = *item { Some(value) } else { None };
    (items.iter().map(number).collect(), items.iter().filter_map(value).collect())
}

impl<'c> Emitter<'_, 'c> {
    /// The size of one dimension of a ranked tensor or memref.
    pub fn size(&mut self, shaped: Value, axis: usize) -> Mixed {
        let ty = shaped.ty(self);
        if let Some(&size) = ty.shape().and_then(|shape| shape.get(axis)).filter(|&&size| size != DYNAMIC) {
            return Mixed::Static(size);
        }
        let operands = [shaped, self.index(axis as i64)];
        Mixed::Dynamic(match ty.is_tensor() {
            true => self.apply::<tensor::DimOperation>(&operands),
            false => self.apply::<memref::DimOperation>(&operands),
        })
    }

    /// The sizes of all dimensions.
    pub fn sizes(&mut self, shaped: Value) -> Vec<Mixed> {
        (0..shaped.ty(self).shape().unwrap_or_default().len()).map(|axis| self.size(shaped, axis)).collect()
    }

    /// The sizes as a type has them: its own where it fixes them, and else these.
    pub fn sizes_for(&mut self, ty: Type<'c>, sizes: &[Mixed]) -> Vec<Mixed> {
        let fixed = ty.shape().unwrap_or_default().iter();
        fixed
            .zip(sizes)
            .map(
                |(&fixed, &size)| {
                    if fixed == DYNAMIC { Mixed::Dynamic(self.value(size)) } else { Mixed::Static(fixed) }
                },
            )
            .collect()
    }

    /// A `tensor.empty`.
    pub fn empty(&mut self, sizes: &[Mixed], element: Type<'c>) -> Value {
        let (shape, dynamic) = split(sizes);
        self.yielding::<tensor::EmptyOperation>(&dynamic, RankedTensorType::new(&shape, element, None))
    }

    /// A `tensor.empty` of a result's type, from its dynamic sizes.
    pub fn empty_of(&mut self, ty: Type<'c>, dynamic_sizes: &[Value]) -> Value {
        let sizes: Vec<Mixed> = MixedList::new(ty.shape().unwrap_or_default(), dynamic_sizes).iter().collect();
        self.empty(&sizes, ty.element_type_or_self())
    }

    /// A `memref.alloc`.
    pub fn allocate(&mut self, sizes: &[Mixed], element: Type<'c>) -> Value {
        let (shape, dynamic) = split(sizes);
        let allocation = memref::AllocOperation::builder(self.location).dynamic_sizes(&dynamic);
        allocation.memref(MemRefType::new(&shape, element, None, None)).alignment(64).build(self).memref(self)
    }

    /// A `memref.cast`, or the memref itself if it has that type already.
    pub fn cast_memref(&mut self, buffer: Value, ty: Type<'c>) -> Value {
        if buffer.ty(self) == ty { buffer } else { self.yielding::<memref::CastOperation>(&[buffer], ty) }
    }

    /// A `memref.copy`.
    pub fn copy(&mut self, source: Value, target: Value) {
        self.plain(memref::CopyOperation::definition(), &[source, target], &[]);
    }

    /// A new memref with the sizes and the elements of a ranked one.
    pub fn duplicate(&mut self, source: Value) -> Value {
        let sizes = self.sizes(source);
        let copy = self.allocate(&sizes, source.ty(self).element_type_or_self());
        self.copy(source, copy);
        copy
    }

    /// Reads an element of a tensor or memref.
    pub fn load(&mut self, shaped: Value, indices: &[Value]) -> Value {
        let (ty, operands) = (shaped.ty(self), [&[shaped], indices].concat());
        match ty.is_tensor() {
            true => self.yielding::<tensor::ExtractOperation>(&operands, ty.element_type_or_self()),
            false => self.yielding::<memref::LoadOperation>(&operands, ty.element_type_or_self()),
        }
    }

    /// A `memref.store`.
    pub fn store(&mut self, value: Value, memref: Value, indices: &[Value]) -> Operation {
        self.plain(memref::StoreOperation::definition(), &[&[value, memref], indices].concat(), &[])
    }

    /// Creates an operation whose operands are `leading` and then those of a slice, and gives its one result.
    pub fn sliced(
        &mut self,
        definition: &'static OperationDefinition,
        leading: &[Value],
        slice: &SliceSpec,
        ty: Type<'c>,
    ) -> Value {
        let mut state = self.slice_state(definition, leading, slice);
        state.add_results(&[ty]);
        self.create(&state).results(self)[0]
    }

    pub(crate) fn slice_state(
        &self,
        definition: &'static OperationDefinition,
        leading: &[Value],
        slice: &SliceSpec,
    ) -> OperationState<'c> {
        let mut state = OperationState::new(definition, self.location);
        leading.iter().enumerate().for_each(|(field, &operand)| state.set_operand_field(field, &[operand]));
        for ((list, name), field) in
            slice.0.iter().zip(["static_offsets", "static_sizes", "static_strides"]).zip(leading.len()..)
        {
            let (numbers, values) = split(list);
            state.set_operand_field(field, &values);
            state.set_attribute(name, DenseArrayAttribute::i64s(self.context(), &numbers));
        }
        state
    }

    /// A `tensor.insert_slice`.
    pub fn insert_slice(&mut self, source: Value, destination: Value, slice: &SliceSpec) -> Value {
        self.sliced(tensor::InsertSliceOperation::definition(), &[source, destination], slice, destination.ty(self))
    }
}
