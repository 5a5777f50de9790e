//! Where the parts of a value lie in memory: as C lays them out on a 64-bit target.

use hashbrown::HashMap;
use marlstone_ir::{Result, Type, bail, ensure_supported};
use marlstone_llvm::{LlvmArrayType, StructType};

use crate::translate::representation::{Numbers, Scalar};

/// A value is held in registers, so a larger one would take too long to compile. One in memory may be any size.
const MAX_LEAVES: usize = 1 << 14;
const MAX_INTEGER_WIDTH: u32 = 4096;
/// A named structure may claim to contain itself.
const MAX_DEPTH: usize = 500;
const MAX_BYTES: u64 = 1 << 47;

#[derive(Clone, Copy)]
pub(super) struct Size {
    /// From one element of an array to the next.
    pub(super) bytes: u64,
    pub(super) alignment: u64,
    /// At most [`MAX_LEAVES`] + 1.
    leaves: usize,
}

/// Whether it is more than a row of numbers.
pub(in crate::translate) fn is_compound(ty: Type) -> bool {
    ty.is::<StructType>() || ty.is::<LlvmArrayType>() || wide_width(ty).is_some()
}

/// The width of an integer that needs limbs.
pub(super) fn wide_width(ty: Type) -> Option<u32> {
    ty.bit_width().filter(|&width| width > 64 && ty.is_signless_integer())
}

/// The rows of numbers in a value, in the order of their registers, each with its offset.
pub(in crate::translate) fn leaves(ty: Type) -> Result<Vec<(Numbers, i32)>> {
    let (mut sizes, mut found) = (Sizes::default(), Vec::new());
    let size = sizes.of(ty)?;
    ensure_supported!(
        size.leaves <= MAX_LEAVES,
        "holds {ty} as a value, but one may have at most {MAX_LEAVES} numbers"
    );
    let mut pending = vec![(ty, 0)];
    while let Some((ty, offset)) = pending.pop() {
        if let Some(width) = wide_width(ty) {
            let limb = |at: u32| {
                (Numbers::row(Scalar::Integer((width - at).min(64)), 1, None), (offset + u64::from(at / 8)) as i32)
            };
            found.extend((0..width).step_by(64).map(limb));
        } else if !is_compound(ty) {
            found.push((Numbers::of(ty)?, offset as i32));
        } else if sizes.of(ty)?.leaves > 0 {
            for index in (0..member_count(ty)).rev() {
                let (member, start) = sizes.member(ty, index)?;
                pending.push((member, offset + start));
            }
        }
    }
    Ok(found)
}

pub(super) fn member_count(aggregate: Type) -> i64 {
    let fields = || aggregate.cast::<StructType>()?.fields().map(|fields| fields.len() as i64);
    aggregate.cast::<LlvmArrayType>().map(LlvmArrayType::length).or_else(fields).unwrap_or(0)
}

/// Remembers each aggregate, since aliases can describe a huge tree in a few lines.
#[derive(Default)]
pub(super) struct Sizes<'c> {
    known: HashMap<Type<'c>, (Size, Vec<u64>)>,
    depth: usize,
}

impl<'c> Sizes<'c> {
    pub(super) fn of(&mut self, ty: Type<'c>) -> Result<Size> {
        if let Some(width) = wide_width(ty) {
            ensure_supported!(
                width <= MAX_INTEGER_WIDTH,
                "uses {ty}, but an integer may have at most {MAX_INTEGER_WIDTH} bits"
            );
            return Ok(Size {
                bytes: width.div_ceil(128) as u64 * 16,
                alignment: 16,
                leaves: width.div_ceil(64) as usize,
            });
        } else if !is_compound(ty) {
            let (numbers, bytes) = Numbers::of(ty).map(|it| (it, it.bytes().next_power_of_two() as u64))?;
            return Ok(Size { bytes, alignment: bytes, leaves: numbers.part_count() });
        } else if let Some(known) = self.known.get(&ty) {
            return Ok(known.0);
        }
        ensure_supported!(
            self.depth < MAX_DEPTH,
            "uses a structure that contains itself, or nests more than {MAX_DEPTH} deep"
        );
        self.depth += 1;
        let (mut size, offsets) = self.aggregate(ty)?;
        self.depth -= 1;
        ensure_supported!(size.bytes <= MAX_BYTES, "uses a type of more than {MAX_BYTES} bytes");
        size.leaves = size.leaves.min(MAX_LEAVES + 1);
        Ok(self.known.entry(ty).or_insert((size, offsets)).0)
    }

    /// With the offsets of a structure's fields.
    fn aggregate(&mut self, ty: Type<'c>) -> Result<(Size, Vec<u64>)> {
        if let Some(array) = ty.cast::<LlvmArrayType>() {
            let (Size { bytes, alignment, leaves }, length) = (self.of(array.element_type())?, array.length() as u64);
            let (bytes, leaves) = (bytes.saturating_mul(length), leaves.saturating_mul(length as usize));
            return Ok((Size { bytes, alignment, leaves }, Vec::new()));
        }
        let Some(contents) = ty.cast().and_then(StructType::contents) else {
            bail!("needs the size of the opaque {ty}")
        };
        let (mut size, mut offsets) = (Size { bytes: 0, alignment: 1, leaves: 0 }, Vec::new());
        for field in contents.fields.types() {
            let field = self.of(field)?;
            let alignment = if contents.is_packed { 1 } else { field.alignment };
            let offset = size.bytes.min(MAX_BYTES).next_multiple_of(alignment);
            offsets.push(offset);
            size = Size {
                bytes: offset + field.bytes,
                alignment: size.alignment.max(alignment),
                leaves: size.leaves + field.leaves,
            };
        }
        size.bytes = size.bytes.next_multiple_of(size.alignment);
        Ok((size, offsets))
    }

    /// A member of a structure, array or vector, and its offset. Only a structure's index must be in range.
    pub(super) fn member(&mut self, ty: Type<'c>, index: i64) -> Result<(Type<'c>, u64)> {
        if let Some(fields) = ty.cast().and_then(StructType::fields) {
            self.of(ty)?;
            let field = fields.get(index as usize).zip(self.known[&ty].1.get(index as usize).copied());
            return field.ok_or_else(|| marlstone_ir::Diagnostic::error(format_args!("names no field of {ty}")));
        }
        let element = ty.cast().map_or_else(|| ty.element_type_or_self(), LlvmArrayType::element_type);
        Ok((element, self.of(element)?.bytes.wrapping_mul(index as u64)))
    }

    /// The member at a path, its offset, and the number of its first register.
    pub(super) fn locate(&mut self, mut ty: Type<'c>, position: &[i64]) -> Result<(Type<'c>, u64, usize)> {
        let (mut offset, mut register) = (0, 0);
        for &index in position {
            let (member, start) = self.member(ty, index)?;
            register += match ty.cast().and_then(StructType::fields) {
                Some(fields) => {
                    fields.iter().take(index as usize).map(|it| Ok(self.of(it)?.leaves)).sum::<Result<_>>()?
                }
                None => self.of(member)?.leaves.saturating_mul(index as usize).min(MAX_LEAVES),
            };
            (ty, offset) = (member, offset + start);
        }
        Ok((ty, offset, register))
    }
}
