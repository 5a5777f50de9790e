//! Memref descriptors, and the operations that make one from another.
//!
//! Every descriptor keeps this invariant, which makes an access safe once its indices are in range: all of its
//! elements lie inside its allocation, and it agrees with all that its type fixes.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_ir::{DYNAMIC, MemRefType, Operation, Result, Value, bail, bail_unsupported, ensure_supported};
use marlstone_memref::{self as memref, MemRefDialectOperation};
use marlstone_support::{Mixed, MixedList, Slice, dropped_dimensions};

use super::{Translator, code::Reg, overflow::Checked, representation::Numbers};
use crate::signature::MAX_UNRANKED_RANK;

#[derive(Clone)]
pub(super) struct MemRef {
    pub(super) base: Reg,
    /// The allocation's length in bytes. Of memory that C has handed in, that is not known. The word is then the complement
    /// of the pointer that must be freed, which as an unsigned length is endless.
    pub(super) length: Reg,
    pub(super) offset: Reg,
    pub(super) sizes: Vec<Reg>,
    pub(super) strides: Vec<Reg>,
}

/// The offset, sizes and strides, where the type fixes them.
pub(super) fn fixed_words(ty: MemRefType) -> impl Iterator<Item = Option<i64>> {
    let (strides, offset) = ty.strides_and_offset().unwrap_or_default();
    [offset].into_iter().chain(ty.shape().iter().copied()).chain(strides).map(|word| (word != DYNAMIC).then_some(word))
}

impl Translator<'_, '_, '_> {
    /// The descriptor of a memref. An unranked one has [`MAX_UNRANKED_RANK`] dimensions, the last of them unused.
    pub(super) fn memref(&mut self, value: Value) -> Result<MemRef> {
        let parts = self.parts(value)?;
        let words = &parts[usize::from(!value.ty(self.ir).is::<MemRefType>())..];
        let (sizes, strides) = words[3..].split_at((words.len() - 3) / 2);
        Ok(MemRef {
            base: words[0],
            length: words[1],
            offset: words[2],
            sizes: sizes.to_vec(),
            strides: strides.to_vec(),
        })
    }

    pub(super) fn rank(&mut self, value: Value) -> Result<Reg> {
        match value.ty(self.ir).shape() {
            Some(shape) => Ok(self.code.word(shape.len() as i64)),
            None => self.scalar(value),
        }
    }

    pub(super) fn plain_memref(&mut self, base: Reg, length: Reg, sizes: &[Reg]) -> MemRef {
        let mut strides = vec![self.code.word(1); sizes.len()];
        let mut checked = Checked::new(self.code);
        for axis in (1..sizes.len()).rev() {
            strides[axis - 1] = checked.product(strides[axis], sizes[axis]);
        }
        self.require_exact(checked, sizes);
        MemRef { base, length, offset: self.code.word(0), sizes: sizes.to_vec(), strides }
    }

    /// Checks a descriptor against what the value's type fixes, and binds it.
    pub(super) fn bind_view(&mut self, value: Value, view: &MemRef) -> Result<()> {
        let (code, rank) = (self.code, view.sizes.len());
        let head = [view.base, view.length, view.offset];
        let Some(ty) = value.ty(self.ir).cast::<MemRefType>() else {
            ensure_supported!(
                rank <= MAX_UNRANKED_RANK,
                "has rank {rank}, but an unranked value may have at most {MAX_UNRANKED_RANK}"
            );
            let padding = vec![code.word(0); MAX_UNRANKED_RANK - rank];
            self.bind(
                value,
                &[&[code.word(rank as i64)], &head[..], &view.sizes, &padding, &view.strides, &padding].concat(),
            );
            return Ok(());
        };
        super::Representation::of(*ty)?;
        let parts = [&head[..], &view.sizes, &view.strides].concat();
        for (position, (&actual, fixed)) in parts[2..].iter().zip(fixed_words(ty)).enumerate() {
            let Some(fixed) = fixed.map(|word| code.word(word)) else { continue };
            let mut fits = code.test(IntCC::Equal, actual, fixed);
            let noun = if position == 0 { "offset" } else { ["size", "stride"][(position - 1) / rank] };
            if noun == "stride" && code.constant_of(fits) != Some(1) {
                // A dimension of one element never uses its stride, and neither does an empty array.
                let is_many = code.test(IntCC::SignedGreaterThan, view.sizes[position - 1 - rank], code.word(1));
                let is_used = code.both(is_many, code.is_filled(&view.sizes));
                fits = code.not(code.both(is_used, code.not(fits)));
            }
            self.require(fits, &format!("has the {noun} {{0}} where its type says {{1}}"), &[actual, fixed]);
        }
        self.bind(value, &parts);
        Ok(())
    }

    /// Binds a descriptor that does not follow from a valid one, so it may reach outside its allocation.
    fn bind_foreign_view(&mut self, value: Value, view: &MemRef) -> Result<()> {
        let code = self.code;
        let zero = code.word(0);
        let mut checked = Checked::new(code);
        let mut first = view.offset;
        let mut last = view.offset;
        for (&size, &stride) in view.sizes.iter().zip(&view.strides) {
            self.require_size(size);
            let reach = checked.product(code.plus(size, code.word(-1)), stride);
            let is_backward = code.test(IntCC::SignedLessThan, reach, zero);
            first = checked.sum(first, code.select(is_backward, reach, zero));
            last = checked.sum(last, code.select(is_backward, zero, reach));
        }
        let size = code.word(Numbers::of(value.ty(self.ir).element_type_or_self())?.bytes() as i64);
        let start = checked.product(first, size);
        let last_start = checked.product(last, size);
        let end = checked.sum(last_start, size);
        self.require_exact(checked, &view.sizes);
        let is_filled = code.is_filled(&view.sizes);
        let fits = code.both(
            code.test(IntCC::SignedGreaterThanOrEqual, start, zero),
            code.test(IntCC::UnsignedLessThanOrEqual, end, view.length),
        );
        self.require(
            code.not(code.both(is_filled, code.not(fits))),
            "reaches byte {0} of an allocation of {1}",
            &[end, view.length],
        );
        self.bind_view(value, view)
    }

    pub(super) fn require_size(&mut self, size: Reg) {
        self.require(
            self.code.test(IntCC::SignedGreaterThanOrEqual, size, self.code.word(0)),
            "has the negative size {0}",
            &[size],
        );
    }

    fn words(&mut self, list: MixedList) -> Result<Vec<Reg>> {
        let word = |item| match item {
            Mixed::Static(number) => Ok(self.code.word(number)),
            Mixed::Dynamic(value) => self.scalar(value),
        };
        list.iter().map(word).collect()
    }

    /// A type's shape, with its dynamic sizes filled in.
    pub(super) fn sizes_of(&mut self, value: Value, dynamic: &[Value]) -> Result<Vec<Reg>> {
        self.words(MixedList::new(value.ty(self.ir).shape().unwrap_or_default(), dynamic))
    }

    pub(super) fn view(&mut self, operation: MemRefDialectOperation) -> Result<()> {
        use MemRefDialectOperation::*;
        let (ir, code, generic) = (self.ir, self.code, Operation::from(operation));
        let (operand, result) = (generic.operands(ir)[0], generic.results(ir)[0]);
        let source = self.memref(operand)?;
        match operation {
            SubView(subview) => self.subview(subview, source),
            CollapseShape(collapse) => self.collapse(collapse, source),
            ExpandShape(expand) => self.expand(expand, source),
            Reshape(reshape) => self.reshape(reshape, &source),
            Transpose(transpose) => {
                let order = transpose.permutation(ir).map().dimension_positions().unwrap_or_default();
                let permuted = |words: &[Reg]| order.iter().map(|&axis| words[axis]).collect();
                self.bind_view(
                    result,
                    &MemRef { sizes: permuted(&source.sizes), strides: permuted(&source.strides), ..source },
                )
            }
            ReinterpretCast(_) => {
                let Slice { offsets, sizes, strides } = Slice::of(generic, ir);
                let (offset, sizes, strides) = (self.words(offsets)?[0], self.words(sizes)?, self.words(strides)?);
                self.bind_foreign_view(result, &MemRef { offset, sizes, strides, ..source })
            }
            View(view) => {
                let (shift, sizes) = (self.scalar(view.byte_shift(ir))?, self.sizes_of(result, view.sizes(ir))?);
                let is_inside = code.test(IntCC::UnsignedLessThanOrEqual, shift, source.sizes[0]);
                self.require(is_inside, "starts at byte {0} of {1}", &[shift, source.sizes[0]]);
                let view = self.plain_memref(code.plus(source.base, shift), code.isub(source.sizes[0], shift), &sizes);
                self.bind_foreign_view(result, &view)
            }
            _ => self.cast(operand, source, result),
        }
    }

    fn cast(&mut self, operand: Value, mut source: MemRef, result: Value) -> Result<()> {
        let Some(shape) = result.ty(self.ir).shape() else {
            return match operand.ty(self.ir).shape() {
                Some(_) => self.bind_view(result, &source),
                None => self.parts(operand).map(|parts| self.bind(result, &parts)),
            };
        };
        ensure_supported!(
            shape.len() <= source.sizes.len(),
            "has a rank above {MAX_UNRANKED_RANK}, which no unranked value has"
        );
        let rank = self.rank(operand)?;
        self.require_equal(
            rank,
            self.code.word(shape.len() as i64),
            "gets a value of rank {0} where its type says {1}",
        );
        source.sizes.truncate(shape.len());
        source.strides.truncate(shape.len());
        self.bind_view(result, &source)
    }

    fn subview(&mut self, subview: memref::SubViewOperation, source: MemRef) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let slice = Slice::of(*subview, ir);
        let Some(dropped) = dropped_dimensions(*subview, ir) else {
            bail!("has a result type that does not follow from its source")
        };
        let (offsets, sizes, steps) =
            (self.words(slice.offsets)?, self.words(slice.sizes)?, self.words(slice.strides)?);
        let mut view = MemRef { sizes: Vec::new(), strides: Vec::new(), ..source };
        for (axis, is_dropped) in dropped.into_iter().enumerate() {
            let first = offsets[axis];
            let size = sizes[axis];
            if !self.is_proven(axis) {
                self.require_slice([first, size, steps[axis]], source.sizes[axis], axis);
            }
            view.offset = code.plus(view.offset, code.times(first, source.strides[axis]));
            if !is_dropped {
                view.sizes.push(size);
                view.strides.push(code.times(source.strides[axis], steps[axis]));
            }
        }
        self.bind_view(subview.result(ir), &view)
    }

    /// Checks that the first and the last index of a slice are in a dimension, unless it has none.
    fn require_slice(&mut self, [first, size, step]: [Reg; 3], bound: Reg, axis: usize) {
        let code = self.code;
        self.require_size(size);
        let mut checked = Checked::new(code);
        let reach = checked.product(code.plus(size, code.word(-1)), step);
        let last = checked.sum(first, reach);
        self.require_exact(checked, &[size]);
        let reason = format!("reaches index {{0}} in dimension {axis}, whose size is {{1}}");
        for &index in &[first, last][..if first == last { 1 } else { 2 }] {
            let is_outside = code.test(IntCC::UnsignedGreaterThanOrEqual, index, bound);
            self.require(code.not(code.both(code.is_filled(&[size]), is_outside)), &reason, &[index, bound]);
        }
    }

    fn collapse(&mut self, collapse: memref::CollapseShapeOperation, source: MemRef) -> Result<()> {
        let code = self.code;
        let mut view = MemRef { sizes: Vec::new(), strides: Vec::new(), ..source };
        for group in collapse.reassociation(self.ir) {
            // The stride is that of the innermost dimension with more than one element.
            let mut size = code.word(1);
            let mut stride = code.word(1);
            let mut checked = Checked::new(code);
            let mut is_broken = code.truth(false);
            for &axis in group.iter().rev() {
                let outer = source.sizes[axis as usize];
                let outer_stride = source.strides[axis as usize];
                let is_many = code.test(IntCC::SignedGreaterThan, size, code.word(1));
                let are_both_many = code.both(is_many, code.test(IntCC::SignedGreaterThan, outer, code.word(1)));
                let has_gap = code.test(IntCC::NotEqual, outer_stride, code.times(size, stride));
                is_broken = code.either(is_broken, code.both(are_both_many, has_gap));
                size = checked.product(size, outer);
                stride = code.select(is_many, stride, outer_stride);
            }
            let sizes: Vec<Reg> = group.iter().map(|&axis| source.sizes[axis as usize]).collect();
            self.require_exact(checked, &sizes);
            let fails = code.both(is_broken, code.is_filled(&source.sizes));
            self.require(code.not(fails), "merges dimensions that are not contiguous", &[]);
            view.sizes.push(size);
            view.strides.push(stride);
        }
        self.bind_view(collapse.result(self.ir), &view)
    }

    fn expand(&mut self, expand: memref::ExpandShapeOperation, source: MemRef) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let sizes = self.words(MixedList::new(expand.static_output_shape(ir), expand.output_shape(ir)))?;
        let mut strides = vec![code.word(1); sizes.len()];
        for (whole, group) in expand.reassociation(ir).iter().enumerate() {
            let mut count = code.word(1);
            let mut checked = Checked::new(code);
            for &axis in group.iter().rev() {
                self.require_size(sizes[axis as usize]);
                strides[axis as usize] = code.times(count, source.strides[whole]);
                count = checked.product(count, sizes[axis as usize]);
            }
            self.require_exact(checked, &group.iter().map(|&axis| sizes[axis as usize]).collect::<Vec<_>>());
            self.require_equal(count, source.sizes[whole], "makes {0} elements out of a dimension of {1}");
        }
        if source.sizes.is_empty() {
            let count = self.element_count(&sizes);
            self.require_equal(count, code.word(1), "makes {0} elements out of {1}");
        }
        self.bind_foreign_view(expand.result(ir), &MemRef { sizes, strides, ..source })
    }

    fn reshape(&mut self, reshape: memref::ReshapeOperation, source: &MemRef) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let (shape, result) = (reshape.shape(ir), reshape.result(ir));
        let Some(&[rank]) = shape.ty(ir).shape().filter(|shape| *shape != [DYNAMIC]) else {
            bail_unsupported!("needs a shape of static length on the CPU")
        };
        let (list, element) = (self.memref(shape)?, Numbers::of(shape.ty(ir).element_type_or_self())?);
        let size = |axis| {
            let (address, displacement) = code.element_address(&list, &[code.word(axis)], element);
            code.resize(I64, code.load_numbers(element, address, displacement)[0], false)
        };
        let sizes: Vec<Reg> = (0..rank).map(size).collect();
        sizes.iter().for_each(|&size| self.require_size(size));
        let count = self.element_count(&sizes);

        // An unranked source has sizes that it does not use.
        let source_rank = self.rank(reshape.source(ir))?;
        let used = |(&size, axis): (&Reg, i64)| {
            code.select(code.test(IntCC::SignedLessThan, code.word(axis), source_rank), size, code.word(1))
        };
        let source_count = self.element_count(&source.sizes.iter().zip(0..).map(used).collect::<Vec<_>>());
        self.require_equal(count, source_count, "makes {0} elements out of {1}");

        let view = self.plain_memref(source.base, source.length, &sizes);
        self.bind_foreign_view(result, &MemRef { offset: source.offset, ..view })
    }

    /// Gives the same allocation with its innermost dimensions read as one vector.
    pub(super) fn reinterpret_as_vectors(&mut self, source: Value, result: Value) -> Result<()> {
        let (whole, sizes) = (self.memref(source)?, self.sizes_of(result, &[])?);
        let (start, displacement) =
            self.code.element_address(&whole, &[], Numbers::of(source.ty(self.ir).element_type_or_self())?);
        let start = self.code.plus(start, self.code.word(displacement.into()));
        let view = self.plain_memref(start, self.code.isub(self.code.plus(whole.base, whole.length), start), &sizes);
        self.bind_foreign_view(result, &view)
    }

    pub(super) fn metadata(&mut self, extract: memref::ExtractStridedMetadataOperation) -> Result<()> {
        let source = self.memref(extract.source(self.ir))?;
        let base = self.plain_memref(source.base, source.length, &[]);
        // An empty allocation has no first element, so an access straight to a base buffer must see this check.
        let is_accessed = |user: Operation| {
            !user.is::<memref::ReinterpretCastOperation>(self.ir) && !user.is::<memref::DeallocOperation>(self.ir)
        };
        match extract.base_buffer(self.ir) {
            buffer if buffer.users(self.ir).any(is_accessed) => self.bind_foreign_view(buffer, &base)?,
            buffer => self.bind_view(buffer, &base)?,
        }
        self.bind_all(&extract.results(self.ir)[1..], &[&[source.offset], &source.sizes[..], &source.strides].concat())
    }

    pub(super) fn dimension(&mut self, dim: memref::DimOperation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let (source, rank, axis) =
            (self.memref(dim.source(ir))?, self.rank(dim.source(ir))?, self.scalar(dim.index(ir))?);
        self.require(code.test(IntCC::UnsignedLessThan, axis, rank), "asks for dimension {0} of {1}", &[axis, rank]);
        let pick =
            |other, (&size, position)| code.select(code.test(IntCC::Equal, axis, code.word(position)), size, other);
        self.bind(dim.result(ir), &[source.sizes.iter().zip(0..).fold(rank, pick)]);
        Ok(())
    }
}
