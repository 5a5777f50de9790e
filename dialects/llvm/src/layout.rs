//! Where the parts of a value lie in memory.
//!
//! The layout is C's on a 64-bit, little-endian machine, but for what the nearest `dlti.dl_spec` says of pointers, of the
//! alignments of numbers, and of the byte order. mlir-opt's own default aligns an `i64` to 4 bytes, which no such machine does.

use hashbrown::HashMap;
use marlstone_dlti::DataLayoutSpecAttribute;
use marlstone_ir::{
    Arena, Attribute, DenseElementsAttribute, Diagnostic, IntegerAttribute, Operation, Result, StringAttribute, Type,
    TypeAttribute, Value, VectorType, bail, ensure_supported,
};

use crate::{GEPOperation, LlvmArrayType, PointerType, StructType};

/// A named structure may claim to contain itself.
const MOST_DEPTH: usize = 500;
const MOST_BYTES: u64 = 1 << 47;

/// How much memory a type takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// Those that hold its value.
    pub bits: u64,
    /// From one element of an array to the next, in bytes.
    pub stride: u64,
    /// In bytes.
    pub alignment: u64,
}

impl Size {
    /// The bytes that a load or a store touches.
    pub fn stored_bytes(self) -> u64 {
        self.bits.div_ceil(8)
    }
}

/// What a `getelementptr` adds to its base, in bytes. It wraps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offset {
    /// The part that is known.
    pub constant: i64,
    /// Each index that is not, which counts as signed, with the bytes of one step.
    pub terms: Vec<(Value, i64)>,
}

/// The sizes and offsets of types. It remembers each structure, since aliases can describe a huge tree in a few lines.
#[derive(Debug, Default)]
pub struct DataLayout<'c> {
    spec: Option<DataLayoutSpecAttribute<'c>>,
    /// With the offsets of the fields.
    structures: HashMap<Type<'c>, (Size, Vec<u64>)>,
    depth: usize,
}

impl<'c> DataLayout<'c> {
    /// The layout that governs an operation. [`Default`] gives the one without a `dlti.dl_spec`.
    pub fn at(operation: impl Into<Operation>, ir: &Arena<'c>) -> Self {
        let mut scopes = operation.into().ancestors(ir).filter(|scope| scope.has_discardable_attributes(ir));
        Self { spec: scopes.find_map(|scope| scope.attribute(ir, "dlti.dl_spec")?.cast()), ..Self::default() }
    }

    fn entry(&self, is_key: impl Fn(Attribute<'c>) -> bool) -> Option<Attribute<'c>> {
        self.spec?.entries().into_iter().find(|entry| is_key(entry.key())).map(|entry| entry.value())
    }

    /// One of the numbers of bits that the specification gives for a type.
    fn specified(&self, ty: Type<'c>, position: usize) -> Option<u64> {
        let numbers = self.entry(|key| key == *TypeAttribute::new(ty))?.cast::<DenseElementsAttribute>()?;
        numbers.i64s()?.nth(position).filter(|bits| (8..=1 << 16).contains(bits)).map(i64::cast_unsigned)
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(&self) -> bool {
        self.entry(is_text("dlti.endianness")).is_some_and(is_text("big"))
    }

    /// The alignment in bytes that the stack always has, if that is specified.
    pub fn stack_alignment(&self) -> Option<u64> {
        let bits = self.entry(is_text("dlti.stack_alignment"))?.cast::<IntegerAttribute>()?;
        Some(bits.to_u64() / 8).filter(|&bytes| bytes > 0)
    }

    /// Fails for a type that has no size, or too large a one.
    pub fn size(&mut self, ty: Type<'c>) -> Result<Size> {
        ensure_supported!(
            self.depth < MOST_DEPTH,
            "uses a structure that contains itself, or nests more than {MOST_DEPTH} deep"
        );
        self.depth += 1;
        let measured = self.measure(ty);
        self.depth -= 1;
        let (bits, alignment) = measured?;
        ensure_supported!(bits / 8 <= MOST_BYTES, "uses a type of more than {MOST_BYTES} bytes");
        Ok(Size { bits, stride: bits.div_ceil(8).next_multiple_of(alignment), alignment })
    }

    /// The bits and the alignment.
    fn measure(&mut self, ty: Type<'c>) -> Result<(u64, u64)> {
        if let Some(array) = ty.cast::<LlvmArrayType>() {
            let element = self.size(array.element_type())?;
            Ok(((8 * element.stride).saturating_mul(array.length().cast_unsigned()), element.alignment))
        } else if let Some(structure) = ty.cast::<StructType>() {
            self.structure(structure).map(|(size, _)| (size.bits, size.alignment))
        } else if let Some(lanes) =
            ty.cast::<VectorType>().filter(|it| !it.is_scalable()).and_then(VectorType::element_count)
        {
            let bits = self.size(ty.element_type_or_self())?.bits.saturating_mul(lanes.cast_unsigned());
            Ok((bits, bits.div_ceil(8).min(MOST_BYTES).next_power_of_two()))
        } else if ty.is::<PointerType>() {
            let usual = *PointerType::new(ty.context(), 0);
            let number = |position| self.specified(ty, position).or_else(|| self.specified(usual, position));
            Ok((number(0).unwrap_or(64), number(1).unwrap_or(64) / 8))
        } else if let Some(bits) = ty.bit_width().map(u64::from).or(ty.is_index().then_some(64)) {
            let natural = bits.div_ceil(8).next_power_of_two().min(16);
            Ok((bits, self.specified(ty, 0).map_or(natural, |bits| bits / 8)))
        } else {
            Err(Diagnostic::unsupported(format_args!("needs the size of {ty}, which has none")))
        }
    }

    fn structure(&mut self, ty: StructType<'c>) -> Result<&(Size, Vec<u64>)> {
        if !self.structures.contains_key(&*ty) {
            let Some(contents) = ty.contents() else { bail!("needs the size of the opaque {ty}") };
            let mut offsets = Vec::new();
            let mut end = 0_u64;
            let mut alignment = 1;
            for field in contents.fields.types() {
                let field = self.size(field)?;
                let field_alignment = if contents.is_packed { 1 } else { field.alignment };
                let offset = end.min(2 * MOST_BYTES).next_multiple_of(field_alignment);
                offsets.push(offset);
                end = offset + field.stride;
                alignment = alignment.max(field_alignment);
            }
            let stride = end.next_multiple_of(alignment);
            self.structures.insert(*ty, (Size { bits: 8 * stride, stride, alignment }, offsets));
        }
        Ok(&self.structures[&*ty])
    }

    /// How many members a structure or an array has.
    pub fn member_count(aggregate: Type) -> Option<i64> {
        let fields = || Some(aggregate.cast::<StructType>()?.fields()?.len() as i64);
        aggregate.cast::<LlvmArrayType>().map(LlvmArrayType::length).or_else(fields)
    }

    /// A member of a structure, array or vector, and its offset. Only a structure's index must be in range.
    pub fn member(&mut self, ty: Type<'c>, index: i64) -> Result<(Type<'c>, u64)> {
        if let Some(structure) = ty.cast::<StructType>() {
            let offset = self.structure(structure)?.1.get(index as usize).copied();
            let field = structure.fields().and_then(|fields| fields.get(index as usize));
            return field.zip(offset).ok_or_else(|| Diagnostic::error(format_args!("names no field of {ty}")));
        }
        let element = ty.cast().map_or_else(|| ty.element_type_or_self(), LlvmArrayType::element_type);
        Ok((element, self.size(element)?.stride.wrapping_mul(index.cast_unsigned())))
    }

    /// What a `getelementptr` adds. An index that a constant operation defines counts as known.
    pub fn offset(&mut self, path: GEPOperation, ir: &Arena<'c>) -> Result<Offset> {
        let mut offset = Offset::default();
        let mut ty = *LlvmArrayType::new(ir.context(), path.elem_type(ir), 0);
        let mut dynamic = path.dynamic_indices(ir).iter();
        for &index in path.raw_constant_indices(ir) {
            let variable = (index == GEPOperation::DYNAMIC_INDEX).then(|| dynamic.next()).flatten();
            let known = variable.map_or(Some(index.into()), |&value| crate::fold::signed_constant(value, ir));
            // A variable index counts steps as long as that to element 1.
            let (member, bytes) = self.member(ty, known.unwrap_or(1))?;
            ty = member;
            match variable.filter(|_| known.is_none()) {
                Some(&value) => offset.terms.push((value, bytes.cast_signed())),
                None => offset.constant = offset.constant.wrapping_add_unsigned(bytes),
            }
        }
        Ok(offset)
    }
}

fn is_text(text: &'static str) -> impl Fn(Attribute) -> bool {
    move |attribute| attribute.cast().map(StringAttribute::bytes) == Some(text.as_bytes())
}
