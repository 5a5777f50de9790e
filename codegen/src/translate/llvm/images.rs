//! Constants as the bytes that they have in memory. A global's initialiser is worked out here, so no code runs for it.

use cranelift_module::FuncOrDataId;
use hashbrown::HashMap;
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Operation, Result,
    StringAttribute, Type, Value, bail, bail_unsupported, ensure, ensure_supported,
};
use marlstone_llvm::{self as llvm, GlobalOperation, LlvmArrayType, LlvmDialectOperation};

use super::{layout::Sizes, leaves};
use crate::translate::{
    Translator, Unit,
    globals::{MAX_GLOBAL_BYTES, write_contents},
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
        let length = Sizes::default().of(ty)?.bytes;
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
        let mut sizes = Sizes::default();
        for (member, index) in members.iter().zip(0..) {
            let (ty, offset) = sizes.member(ty, index)?;
            let room = bytes.get_mut(offset as usize..(offset + sizes.of(ty)?.bytes) as usize);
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
    let (pitch, Some(shaped)) = (Sizes::default().of(row)?.bytes.max(1) as usize, value.ty()) else {
        bail_unsupported!("has a kind of constant that the CPU back end does not support")
    };
    let (length, elements) = match value.cast::<DenseElementsAttribute>().filter(|_| super::is_compound(row)) {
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
        let (mut operands, mut sizes) = (operands.into_iter(), Sizes::default());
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
                first.insert(sizes.locate(ty, it.position(ir))?.1 as usize, operands.next().unwrap_or_default());
            }
            Some(GEP(it)) if it.dynamic_indices(ir).is_empty() && first.addresses.len() == 1 => {
                let path: Vec<i64> = it.raw_constant_indices(ir).iter().map(|&index| index.into()).collect();
                let row = *LlvmArrayType::new(ir.context(), it.elem_type(ir), 0);
                first.addresses[0].2 = first.addresses[0].2.wrapping_add(sizes.locate(row, &path)?.1 as i64);
            }
            Some(Bitcast(_) | PtrToInt(_) | IntToPtr(_) | AddrSpaceCast(_))
                if sizes.of(ty)?.bytes == first.bytes.len() as u64 => {}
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
            return Ok(Parts::from_iter([match self.unit.llvm_symbol(ir, constant, address.global_name(ir))? {
                FuncOrDataId::Func(function) => self.address_of(function),
                FuncOrDataId::Data(global) => self.address_of_data(global),
            }]));
        }
        let (leaves, image) = (leaves(ty)?, self.unit.evaluate(ir, constant, Vec::new())?);
        let leaf = |(numbers, offset): (Numbers, i32)| {
            let each = image.bytes[offset as usize..][..numbers.bytes()].chunks_exact(numbers.bytes() / numbers.count);
            let bits: Vec<u64> =
                each.map(|it| it.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))).collect();
            self.code.numbers(numbers, &bits)
        };
        Ok(leaves.into_iter().flat_map(leaf).collect())
    }
}
