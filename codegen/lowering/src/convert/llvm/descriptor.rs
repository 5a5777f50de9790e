//! A ranked memref's descriptor: the pointer to free, the pointer to index from, the offset, the sizes and the strides.

use marlstone_ir::{DYNAMIC, MemRefType, Type, Value};
use marlstone_llvm::{self as llvm, NoWrapFlags, OverflowFlags};
use marlstone_support::Mixed;

use super::{Llvm, types};

pub(super) const ALLOCATED: i64 = 0;
pub(super) const ALIGNED: i64 = 1;
pub(super) const OFFSET: i64 = 2;
pub(super) const SIZES: i64 = 3;
pub(super) const STRIDES: i64 = 4;

/// The sizes and strides of a row-major memref, and how many elements it has.
pub(super) struct Extent {
    pub(super) sizes: Vec<Value>,
    pub(super) strides: Vec<Value>,
    pub(super) count: Value,
}

impl<'c> Llvm<'_, 'c> {
    /// The value for a source type, from the parameters that it is passed as.
    pub(super) fn assemble(&mut self, ty: Type<'c>, parameters: &[Value]) -> Value {
        let Some(descriptor) = self.options.types.lowered(ty).filter(|_| types::is_memref(ty)) else {
            return parameters[0];
        };
        let (blank, positions) = (self.poison(descriptor), types::descriptor_positions(ty));
        let (head, lists) = (positions.len().min(3), positions.len().saturating_sub(3) / 2);
        // MLIR fills in a size and its stride together.
        let order = (0..head).chain((0..lists).flat_map(|axis| [head + axis, head + lists + axis]));
        order.fold(blank, |whole, at| self.insert(whole, &positions[at], parameters[at]))
    }

    /// Undoes [`Self::assemble`].
    pub(super) fn spread(&mut self, ty: Type<'c>, value: Value) -> Vec<Value> {
        match types::is_memref(ty) {
            true => types::descriptor_positions(ty).iter().map(|position| self.extract(value, position)).collect(),
            false => vec![value],
        }
    }

    pub(super) fn mixed(&mut self, number: Mixed) -> Value {
        match number {
            Mixed::Static(number) => self.word(number),
            Mixed::Dynamic(value) => {
                let word = self.type_for(value);
                self.relabel(value, word)
            }
        }
    }

    pub(super) fn extent(&mut self, shape: &[i64], dynamic_sizes: &[Value]) -> Extent {
        let mut given = dynamic_sizes.iter().copied();
        let mut size =
            |&size: &i64| (size == DYNAMIC).then(|| given.next()).flatten().unwrap_or_else(|| self.word(size));
        let sizes: Vec<Value> = shape.iter().map(&mut size).collect();
        let (mut strides, mut count, mut known) = (Vec::new(), self.word(1), Some(1_i64));
        for (&fixed, &size) in shape.iter().zip(&sizes).rev() {
            strides.push(count);
            let was_one = known == Some(1);
            known = known.filter(|_| fixed != DYNAMIC).and_then(|it| it.checked_mul(fixed));
            count = match known {
                _ if was_one => size,
                Some(product) => self.word(product),
                None => self.apply::<llvm::MulOperation>(&[count, size]),
            };
        }
        strides.reverse();
        Extent { sizes, strides, count }
    }

    /// A descriptor with the offset 0.
    pub(super) fn descriptor(&mut self, memref: Value, pointers: [Value; 2], extent: &Extent) -> Value {
        let whole = self.with_pointers(memref, pointers);
        let zero = self.word(0);
        let whole = self.insert(whole, &[OFFSET], zero);
        let lists = [(SIZES, &extent.sizes), (STRIDES, &extent.strides)].into_iter();
        let numbers =
            lists.flat_map(|(list, values)| values.iter().zip(0..).map(move |(&it, axis)| ([list, axis], it)));
        numbers.fold(whole, |whole, (position, value)| self.insert(whole, &position, value))
    }

    /// The start of a descriptor for a value of the source IR.
    pub(super) fn with_pointers(&mut self, memref: Value, [allocated, aligned]: [Value; 2]) -> Value {
        let blank = self.poison(self.type_for(memref));
        let whole = self.insert(blank, &[ALLOCATED], allocated);
        self.insert(whole, &[ALIGNED], aligned)
    }

    /// The type in memory of a source memref's elements.
    pub(super) fn element_of(&self, memref: Value) -> Option<Type<'c>> {
        self.options.types.lowered(memref.ty(self).element_type_or_self())
    }

    /// A number that the type fixes, or else the descriptor's.
    pub(super) fn fixed_or(&mut self, fixed: i64, descriptor: Value, position: &[i64]) -> Value {
        if fixed == DYNAMIC { self.extract(descriptor, position) } else { self.word(fixed) }
    }

    /// The address of an element of a source memref, or with no indices, of its first.
    pub(super) fn element_address(&mut self, memref: Value, descriptor: Value, indices: &[Value]) -> Option<Value> {
        let (strides, offset) = memref.ty(self).cast::<MemRefType>()?.strides_and_offset()?;
        let (element, mut base) = (self.element_of(memref)?, self.extract(descriptor, &[ALIGNED]));
        if offset != 0 {
            let offset = self.fixed_or(offset, descriptor, &[OFFSET]);
            base = self.advance(base, element, offset);
        }
        let is_access = matches!(self.source.name(self), "memref.load" | "memref.store");
        // An access is in range, so nothing wraps, unless it goes backwards.
        let cannot_wrap = is_access && strides.iter().all(|&stride| stride >= 0 || stride == DYNAMIC);
        let flags = if cannot_wrap { OverflowFlags::NSW | OverflowFlags::NUW } else { OverflowFlags::NONE };
        let mut sum = None;
        for ((&index, stride), axis) in indices.iter().zip(strides).zip(0..) {
            let mut term = index;
            if stride != 1 {
                let stride = self.fixed_or(stride, descriptor, &[STRIDES, axis]);
                let product = llvm::MulOperation::builder(self.location).lhs(index).rhs(stride);
                term = product.overflow_flags(flags).build(&mut **self).res(self);
            }
            let add = |sum| llvm::AddOperation::builder(self.location).lhs(sum).rhs(term).overflow_flags(flags);
            sum = Some(sum.map(add).map_or(term, |it| it.build(&mut **self).res(self)));
        }
        let Some(sum) = sum else { return Some(base) };
        let address = self.advance(base, element, sum);
        if cannot_wrap {
            let step = address.defined_by::<llvm::GEPOperation>(self)?;
            step.set_no_wrap_flags(self, NoWrapFlags::INBOUNDS | NoWrapFlags::NUW);
        }
        Some(address)
    }
}
