//! Rectangular, strided parts of a tensor or memref.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::I64Array;
use marlstone_ir::{Arena, DYNAMIC, MemRefType, Operation, Result, ensure};

use crate::{MixedList, extent};

/// Where a slice starts, how many elements it takes and how far apart they are, dimension by dimension.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    /// The first index.
    pub offsets: MixedList<'a>,
    /// The number of elements.
    pub sizes: MixedList<'a>,
    /// The distance between indices.
    pub strides: MixedList<'a>,
}

impl<'a> Slice<'a> {
    /// Reads the operands `offsets`, `sizes` and `strides`, and their `static_` attributes.
    pub fn of(operation: Operation, ir: &'a Arena) -> Self {
        let list = |operands, attribute| {
            let statics = operation.attribute(ir, attribute).and_then(I64Array::decode).unwrap_or_default();
            MixedList::new(statics, operation.values_of(ir, operands))
        };
        Self {
            offsets: list("offsets", "static_offsets"),
            sizes: list("sizes", "static_sizes"),
            strides: list("strides", "static_strides"),
        }
    }

    /// The lists have the given lengths, and no known offset or size is negative.
    pub fn verify(self, offset_count: usize, rank: usize) -> Result<()> {
        self.offsets.verify("offsets", offset_count)?;
        self.sizes.verify("sizes", rank)?;
        self.strides.verify("strides", rank)?;
        for (noun, list) in [("offset", self.offsets), ("size", self.sizes)] {
            for &value in list.statics {
                ensure!(value >= 0 || value == DYNAMIC, "has the negative {noun} {value}");
            }
        }
        Ok(())
    }

    /// Nothing that is known of the slice puts it past the end of `shape`.
    pub fn verify_within(self, shape: &[i64]) -> Result<()> {
        let steps = self.sizes.statics.iter().zip(self.strides.statics);
        for (dimension, ((&extent, &offset), (&size, &stride))) in
            shape.iter().zip(self.offsets.statics).zip(steps).enumerate()
        {
            if extent == DYNAMIC || offset == DYNAMIC {
                continue;
            }
            ensure!(offset < extent, "starts at {offset} in dimension {dimension}, whose size is {extent}");
            if size != DYNAMIC && stride != DYNAMIC {
                let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
                ensure!(last < i128::from(extent), "reaches {last} in dimension {dimension}, whose size is {extent}");
            }
        }
        Ok(())
    }
}

/// For each size of a `memref.subview`, or of an operation that extracts or inserts a tensor slice, whether the part
/// leaves that dimension out. `None` if its type does not follow from the sizes.
///
/// Several dimensions of size 1 are told apart by the sizes around them and, in a memref, by their strides. Where
/// that leaves a choice, all choices reach the same elements.
pub fn dropped_dimensions(operation: Operation, ir: &Arena) -> Option<Vec<bool>> {
    let slice = Slice::of(operation, ir);
    let source = operation.values_of(ir, "source").first()?;
    let is_insertion = !operation.values_of(ir, "dest").is_empty();
    let part = if is_insertion { source } else { operation.results(ir).first()? };
    let Some(view) = part.ty(ir).cast::<MemRefType>() else {
        return dropped_unit_dimensions(slice.sizes.statics, part.ty(ir).shape()?);
    };
    let (source_strides, _) = source.ty(ir).cast::<MemRefType>()?.strides_and_offset()?;
    let steps = source_strides.iter().zip(slice.strides.statics);
    let strides: Vec<i64> = steps.map(|(&stride, &step)| extent::multiply(stride, step)).collect();
    dropped_strided_dimensions(slice.sizes.statics, &strides, view)
}

/// For each dimension of `shape`, whether `reduced` leaves it out. `None` unless only ones are left out.
/// Where there is a choice, the earlier dimension is kept.
pub fn dropped_unit_dimensions(shape: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    unmatched(shape.iter(), reduced.iter(), |&&size| size == 1)
}

/// For each dimension of a view with this shape and these strides, whether `reduced` leaves it out. A dimension that
/// is kept has its size and its stride there. Where there is a choice, the later dimension is kept.
pub fn dropped_strided_dimensions(shape: &[i64], strides: &[i64], reduced: MemRefType) -> Option<Vec<bool>> {
    let (kept_strides, _) = reduced.strides_and_offset()?;
    let all = shape.iter().zip(strides);
    let kept = reduced.shape().iter().zip(kept_strides.iter());
    let mut dropped = unmatched(all.rev(), kept.rev(), |&(&size, _)| size == 1)?;
    dropped.reverse();
    Some(dropped)
}

/// Matches `kept` against `all` in order, and marks the items of `all` that are passed over. Taking the first match is
/// never wrong: a later equal item could stand in only if all between may be dropped, and then so may that item.
fn unmatched<T: PartialEq>(
    all: impl Iterator<Item = T>,
    kept: impl Iterator<Item = T>,
    may_drop: impl Fn(&T) -> bool,
) -> Option<Vec<bool>> {
    let mut kept = kept.peekable();
    let mut dropped = Vec::new();
    for item in all {
        let is_kept = kept.next_if_eq(&item).is_some();
        if !is_kept && !may_drop(&item) {
            return None;
        }
        dropped.push(!is_kept);
    }
    kept.next().is_none().then_some(dropped)
}
