//! Rectangular, strided parts of a tensor or memref.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::I64Array;
use marlstone_ir::{Arena, DYNAMIC, Operation, Result, ensure};

use crate::MixedList;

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

/// For each dimension of `shape`, whether `reduced` leaves it out. `None` unless only ones are left out.
/// Where there is a choice, the earlier dimension is kept.
pub fn dropped_unit_dimensions(shape: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    let mut remaining = reduced.iter().peekable();
    let dropped = shape.iter().map(|size| match remaining.next_if_eq(&size) {
        Some(_) => Some(false),
        None => (*size == 1).then_some(true),
    });
    dropped.collect::<Option<_>>().filter(|_| remaining.next().is_none())
}
