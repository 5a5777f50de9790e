//! Constants as the bytes that they have in memory. A global's initialiser is worked out here, so no code runs for it.

use cranelift_module::FuncOrDataId;
use hashbrown::HashMap;
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Operation, Result,
    StringAttribute, Type, Value, bail, bail_unsupported, ensure, ensure_supported,
};
use marlstone_llvm::{self as llvm, DataLayout, GlobalOperation, LlvmArrayType, LlvmDialectOperation};

use super::{layout::Members, leaves};
use crate::translate::{
    Translator, Unit,
    globals::{MAX_GLOBAL_BYTES, write_contents},
    limbs::limbed_width,
    representation::{Numbers, Parts},
    unit::zeroed_bytes,
};

#[derive(Clone, Default)]
pub(super) struct Image {
    pub(super) bytes: Vec<u8>,
    /// At these offsets stand the addresses of symbols, each plus a number.
    pub(super) addresses: Vec<(usize, FuncOrDataId, i64)>,
}

impl Image {
    /// Zeros, unless there is a value.
    fn of(ty: Type, value: Option<Attribute>) -> Result<Self> {
        let length = DataLayout::default().size(ty)?.stride;
        ensure_supported!(
            length <= MAX_GLOBAL_BYTES as u64,
            "needs {ty}, but a constant may take at most {MAX_GLOBAL_BYTES} bytes"
        );
        let mut bytes = crate::translate::unit::zeroed_bytes(length as usize)?;
        value.map_or(Ok(()), |value| write(value, ty, &mut bytes))?;
        Ok(Self { bytes, addresses: Vec::new() })
    }

    fn insert(&mut self, offset: usize, member: Self) {
        let range = offset..offset + member.bytes.len();
        self.bytes[range.clone()].copy_from_slice(&member.bytes);
        self.addresses.retain(|it| !range.contains(&it.0));
        self.addresses.extend(member.addresses.into_iter().map(|(at, symbol, addend)| (offset + at, symbol, addend)));
    }
}

fn write(value: Attribute, ty: Type, bytes: &mut [u8]) -> Result<()> {
    let mut own = Vec::new();
    if let Some(integer) = value.cast::<IntegerAttribute>() {
        let is_signed = integer.value().width() > 1;
        integer.value().resize(ty.bit_width().unwrap_or(64), is_signed).append_le_bytes(&mut own);
    } else if let Some(float) = value.cast::<FloatAttribute>() {
        ensure!(float.ty().bit_width() == ty.bit_width(), "has a constant of another width than {ty}");
        own.extend(&float.value().to_bits().to_le_bytes()[..bytes.len().min(16)]);
    } else if let Some(text) = value.cast::<StringAttribute>() {
        own.extend(text.bytes());
    } else if let Some(members) = value.cast::<ArrayAttribute>() {
        let mut layout = DataLayout::default();
        for (member, index) in members.iter().zip(0..) {
            let (ty, offset) = layout.member(ty, index)?;
            let room = bytes.get_mut(offset as usize..(offset + layout.size(ty)?.stride) as usize);
            write(member, ty, room.unwrap_or_default())?;
        }
    } else if !value.is::<llvm::ZeroValueAttribute>() && !value.is::<llvm::UndefValueAttribute>() {
        return write_elements(value, ty, bytes);
    }
    ensure!(own.len() <= bytes.len(), "has a constant that does not fit {ty}");
    bytes[..own.len()].copy_from_slice(&own);
    Ok(())
}

/// Fills nested arrays of numbers, or of vectors, which may have padding.
fn write_elements(value: Attribute, mut row: Type, bytes: &mut [u8]) -> Result<()> {
    while let Some(array) = row.cast::<LlvmArrayType>() {
        row = array.element_type();
    }
    let (pitch, Some(shaped)) = (DataLayout::default().size(row)?.stride.max(1) as usize, value.ty()) else {
        bail_unsupported!("has a kind of constant that the CPU back end does not support")
    };
    let has_odd_lanes = row.is_vector() && Numbers::of(row)?.scalar.has_spare_bits();
    let is_long = super::is_compound(row) || limbed_width(row).is_some();
    let (length, elements) = match value.cast::<DenseElementsAttribute>().filter(|_| is_long || has_odd_lanes) {
        // LLVM leaves no gaps between lanes.
        Some(dense) if has_odd_lanes => {
            let Numbers { scalar, count, .. } = Numbers::of(row)?;
            let (width, mut packed) = (scalar.width() as usize, zeroed_bytes(bytes.len())?);
            for (index, number) in dense.bits().enumerate() {
                let start = index / count * pitch * 8 + index % count * width;
                (start..start + width)
                    .for_each(|bit| packed[bit / 8] |= u8::from(number.bit((bit - start) as u32)) << (bit % 8));
            }
            (pitch, packed)
        }
        // Complex numbers and wide integers.
        Some(dense) => {
            (dense.bytes().len() / if dense.is_splat() { 1 } else { dense.len().max(1) }, dense.bytes().to_vec())
        }
        None => {
            let numbers = Numbers::of(row)?;
            let element = Numbers::row(numbers.scalar, 1, None);
            let mut contents = zeroed_bytes(bytes.len() / pitch * numbers.bytes())?;
            write_contents(&mut contents, Some(value), shaped, element)?;
            (numbers.bytes(), contents)
        }
    };
    ensure!(length <= pitch, "has a constant that does not fit {row}");
    let rows = bytes.chunks_exact_mut(pitch).zip(elements.chunks_exact(length.max(1)).cycle());
    rows.for_each(|(room, row)| room[..length].copy_from_slice(row));
    Ok(())
}

impl Unit<'_> {
    pub(super) fn initial_image(&mut self, ir: &Arena, global: GlobalOperation) -> Result<Image> {
        let Some(block) = global.initializer(ir).entry_block(ir) else {
            return Image::of(global.global_type(ir), global.value(ir));
        };
        let mut images: HashMap<Value, Image> = HashMap::new();
        for operation in block.operations(ir) {
            // An aggregate that is filled member by member is not copied each time.
            let mut take =
                |it: &Value| if it.single_use(ir).is_some() { images.remove(it) } else { images.get(it).cloned() };
            let mut operands: Vec<Image> = operation.operands(ir).iter().filter_map(&mut take).collect();
            let [result] = *operation.results(ir) else { return Ok(operands.pop().unwrap_or_default()) };
            images.insert(result, self.evaluate(ir, operation, operands).map_err(|error| operation.blame(ir, error))?);
        }
        bail!("has an initialiser that gives nothing")
    }

    fn evaluate(&mut self, ir: &Arena, operation: Operation, operands: Vec<Image>) -> Result<Image> {
        use LlvmDialectOperation::*;
        let (mut operands, mut layout) = (operands.into_iter(), DataLayout::default());
        let (mut first, ty) = (operands.next().unwrap_or_default(), operation.results(ir)[0].ty(ir));
        match LlvmDialectOperation::of(operation, ir) {
            Some(Constant(_) | Zero(_) | Undef(_) | Poison(_)) => {
                return Image::of(ty, operation.attribute(ir, "value"));
            }
            Some(AddressOf(it)) => {
                let symbol = self.llvm_symbol(ir, operation, it.global_name(ir))?;
                return Ok(Image { bytes: vec![0; 8], addresses: vec![(0, symbol, 0)] });
            }
            Some(InsertValue(it)) => {
                first.insert(
                    Members::default().locate(ty, it.position(ir))?.offset as usize,
                    operands.next().unwrap_or_default(),
                );
            }
            Some(GEP(it)) if first.addresses.len() == 1 && layout.offset(it, ir)?.terms.is_empty() => {
                first.addresses[0].2 = first.addresses[0].2.wrapping_add(layout.offset(it, ir)?.constant);
            }
            Some(Bitcast(_) | PtrToInt(_) | IntToPtr(_) | AddrSpaceCast(_))
                if layout.size(ty)?.stride == first.bytes.len() as u64 => {}
            _ => bail_unsupported!("is not among the constant operations that an initialiser may have on the CPU"),
        }
        Ok(first)
    }
}

impl Translator<'_, '_, '_> {
    pub(in crate::translate) fn llvm_constant(&mut self, constant: Operation) -> Result<Parts> {
        self.allow_llvm()?;
        let (ir, ty) = (self.ir, constant.results(self.ir)[0].ty(self.ir));
        if let Some(address) = constant.cast::<llvm::AddressOfOperation>(ir) {
            return Ok(Parts::from_iter([self.symbol_address(constant, address.global_name(ir))?]));
        }
        let (leaves, image) = (leaves(ty)?, self.unit.evaluate(ir, constant, Vec::new())?);
        let mut parts = Parts::new();
        for leaf in leaves {
            let numbers = Numbers::of(leaf.ty)?;
            let (bytes, width) = (&image.bytes[leaf.offset as usize..], numbers.scalar.width() as usize);
            let bit = |position: usize| u64::from(bytes[position / 8] >> (position % 8) & 1);
            let number =
                |index: usize| (index * width..(index + 1) * width).rev().fold(0, |bits, at| bits << 1 | bit(at));
            parts.extend(self.code.numbers(numbers, &(0..numbers.count).map(number).collect::<Vec<u64>>()));
        }
        Ok(parts)
    }
}
