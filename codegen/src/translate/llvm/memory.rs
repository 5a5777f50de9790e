//! Addresses, and the accesses through them.

use cranelift_codegen::ir::{
    self as clif, InstBuilder,
    condcodes::IntCC,
    types::{I8, I8X16, I16, I32, I64},
};
use marlstone_ir::{IntegerAttribute, Operation, Result, Type, Value, ensure_supported};
use marlstone_llvm::{AtomicCmpXchgOperation, AtomicRMWOperation, AtomicUpdate, DataLayout, GEPOperation};

use super::leaves;
use crate::translate::{
    Translator,
    code::{ACCESS, Code, Reg},
    dispatch::unsupported,
    limbs::limbed_width,
    primitives::{Float, Integer, Primitive},
    representation::{Numbers, Scalar},
};

/// A copy or a fill of more bytes is left to the C library.
const MOST_INLINE_BYTES: i64 = 128;

/// The bytes that a leaf takes in memory, if its registers would take more: LLVM packs bits, and pads no integer.
fn packed_bytes(ty: Type) -> Result<Option<usize>> {
    let numbers = Numbers::of(ty)?;
    let bits = limbed_width(ty).map_or(numbers.count * numbers.scalar.width() as usize, |width| width as usize);
    let is_packed = bits.div_ceil(8) < numbers.bytes() || numbers.count > 1 && !bits.is_multiple_of(8);
    Ok(is_packed.then_some(bits.div_ceil(8)))
}

/// The accesses that make up so many bytes of a word, as their types and offsets.
fn accesses_for(bytes: usize) -> impl Iterator<Item = (clif::Type, u32)> {
    let types = [I64, I32, I16, I8].into_iter().filter(move |ty| bytes as u32 & ty.bytes() != 0);
    types.scan(0, |offset, ty| Some((ty, std::mem::replace(offset, *offset + ty.bytes()))))
}

impl Code<'_> {
    /// A word from at most 8 bytes.
    pub(super) fn load_bytes(&self, address: Reg, offset: i32, bytes: usize) -> Reg {
        let load = |(ty, start): (clif::Type, u32)| {
            self.shift_left(self.resize(I64, self.load(ty, address, offset + start as i32), false), 8 * start)
        };
        accesses_for(bytes).map(load).reduce(|word, piece| self.bor(word, piece)).unwrap_or_else(|| self.word(0))
    }

    fn store_bytes(&self, word: Reg, address: Reg, offset: i32, bytes: usize) {
        for (ty, start) in accesses_for(bytes) {
            self.store(
                self.resize(ty, self.shift_right(word, 8 * start, false), false),
                address,
                offset + start as i32,
            );
        }
    }

    /// The bits of a number or a vector, in words.
    pub(super) fn words_of(&self, ty: Type, registers: &[Reg]) -> Result<Vec<Reg>> {
        let Numbers { scalar, count, .. } = Numbers::of(ty)?;
        if let Some(width) = limbed_width(ty) {
            return Ok(self.extend_limbs(registers, width, count, false));
        }
        let lanes = self.unpack(scalar, registers).into_iter();
        let lanes: Vec<Reg> = lanes.map(|lane| self.resize(I64, self.bits_of(scalar, lane), false)).collect();
        Ok(self.regroup_bits(&lanes, scalar.width(), 64, (count * scalar.width() as usize).div_ceil(64)))
    }

    /// Undoes [`Self::words_of`].
    pub(super) fn with_words(&self, ty: Type, words: &[Reg]) -> Result<Vec<Reg>> {
        let numbers = Numbers::in_registers(ty, self.wide)?;
        let lanes = self.regroup_bits(words, 64, numbers.scalar.width(), numbers.count).into_iter();
        Ok(self.pack(numbers, &lanes.map(|word| self.with_bits(numbers.scalar, word)).collect::<Vec<_>>()).to_vec())
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn load_value(&self, ty: Type, address: Reg) -> Result<Vec<Reg>> {
        let code = self.code;
        let mut registers = Vec::new();
        for leaf in leaves(ty)? {
            match packed_bytes(leaf.ty)? {
                None => registers.extend(code.load_numbers(
                    Numbers::in_registers(leaf.ty, code.wide)?,
                    address,
                    leaf.offset,
                )),
                Some(bytes) => {
                    let word =
                        |start: usize| code.load_bytes(address, leaf.offset + start as i32, (bytes - start).min(8));
                    registers.extend(code.with_words(leaf.ty, &(0..bytes).step_by(8).map(word).collect::<Vec<_>>())?);
                }
            }
        }
        Ok(registers)
    }

    pub(super) fn store_value(&mut self, value: Value, address: Reg) -> Result<()> {
        let parts = self.parts(value)?;
        self.store_parts(value.ty(self.ir), &parts, address)
    }

    pub(super) fn store_parts(&self, ty: Type, mut parts: &[Reg], address: Reg) -> Result<()> {
        let code = self.code;
        for leaf in leaves(ty)? {
            let numbers = Numbers::in_registers(leaf.ty, code.wide)?;
            let own = parts.split_off(..numbers.part_count()).expect("each leaf has its registers");
            let Some(bytes) = packed_bytes(leaf.ty)? else {
                code.store_numbers(numbers, own, address, leaf.offset);
                continue;
            };
            for (word, start) in code.words_of(leaf.ty, own)?.into_iter().zip((0..bytes).step_by(8)) {
                code.store_bytes(word, address, leaf.offset + start as i32, (bytes - start).min(8));
            }
        }
        Ok(())
    }

    /// The lowest 64 bits of an integer of any width.
    pub(super) fn low_word(&mut self, value: Value, is_signed: bool) -> Result<Reg> {
        let (ty, low) = (value.ty(self.ir), self.scalar(value)?);
        ensure_supported!(!ty.is_vector(), "takes a vector of indices, which the CPU back end does not support");
        let Ok(scalar @ Scalar::Integer(..64)) = Scalar::of(ty) else { return Ok(low) };
        Ok(self.code.convert(scalar, Scalar::Integer(64), low, is_signed))
    }

    pub(super) fn member_address(&mut self, path: GEPOperation) -> Result<Reg> {
        let code = self.code;
        let offset = DataLayout::default().offset(path, self.ir)?;
        let mut address = self.low_word(path.base(self.ir), false)?;
        for (index, bytes) in offset.terms {
            address = code.plus(address, code.times(self.low_word(index, true)?, code.word(bytes)));
        }
        Ok(code.plus(address, code.word(offset.constant)))
    }

    /// `memmove` or `memset`, whose length may be an attribute.
    pub(super) fn fill_or_move(&mut self, function: &str, operation: Operation) -> Result<()> {
        let (ir, code, operands) = (self.ir, self.code, operation.operands(self.ir));
        let length = match operation.attribute(ir, "len").and_then(|it| it.cast::<IntegerAttribute>()) {
            Some(length) => code.word(length.to_i64()),
            None => self.low_word(operands[2], false)?,
        };
        let (target, source) = (self.scalar(operands[0])?, self.scalar(operands[1])?);
        if let Some(bytes @ 0..=MOST_INLINE_BYTES) = code.constant_of(length) {
            // The last access may overlap the one before. All loads come first, since so may the two memories.
            let ty = [I8X16, I64, I32, I16].into_iter().find(|ty| i64::from(ty.bytes()) <= bytes).unwrap_or(I8);
            let (bytes, size) = (bytes as i32, ty.bytes() as i32);
            let offsets = (0..bytes).step_by(size as usize).map(|offset| offset.min(bytes - size));
            let piece = |offset| match function {
                "memset" if ty.is_vector() => code.splat(ty, source),
                "memset" => code.imul(code.resize(ty, source, false), code.bits(ty, u64::MAX / 0xFF)),
                _ => code.load(ty, source, offset),
            };
            let pieces: Vec<Reg> = offsets.clone().map(piece).collect();
            pieces.into_iter().zip(offsets).for_each(|(piece, offset)| code.store(piece, target, offset));
            return Ok(());
        }
        let source = if function == "memset" { code.uextend(I32, source) } else { source };
        self.call_import(function, &[target, source, length], Some(I64));
        Ok(())
    }

    pub(super) fn llvm_atomic_update(&mut self, update: AtomicRMWOperation) -> Result<Reg> {
        use AtomicUpdate::*;
        let (ir, code, kind) = (self.ir, self.code, update.bin_op(self.ir));
        let primitive = match kind {
            Xchg => None,
            Add => Some(Primitive::Integer(Integer::Add)),
            Sub => Some(Primitive::Integer(Integer::Subtract)),
            And | Nand => Some(Primitive::Integer(Integer::And)),
            Or => Some(Primitive::Integer(Integer::Or)),
            Xor => Some(Primitive::Integer(Integer::Xor)),
            Max | Umax => Some(Primitive::Integer(Integer::Maximum(kind == Max))),
            Min | Umin => Some(Primitive::Integer(Integer::Minimum(kind == Min))),
            Fadd => Some(Primitive::Float(Float::Add)),
            Fsub => Some(Primitive::Float(Float::Subtract)),
            Fmax => Some(Primitive::Float(Float::MaximumNumber)),
            Fmin => Some(Primitive::Float(Float::MinimumNumber)),
            Fmaximum => Some(Primitive::Float(Float::Maximum)),
            Fminimum => Some(Primitive::Float(Float::Minimum)),
            _ => return Err(unsupported()),
        };
        let (scalar, address) = (Scalar::of(update.res(ir).ty(ir))?, self.scalar(update.ptr(ir))?);
        let operand = self.scalar(update.val(ir))?;
        self.update_at(scalar, address, |this, old| {
            let new = primitive.map_or(operand, |it| this.apply(it, scalar, scalar, &[old, operand]));
            Ok(if kind == Nand { code.bnot(new) } else { new })
        })
    }

    pub(super) fn compare_and_exchange(&mut self, exchange: AtomicCmpXchgOperation) -> Result<Vec<Reg>> {
        Scalar::of(exchange.val(self.ir).ty(self.ir))?;
        let operands = self.all_parts(exchange.operands(self.ir))?;
        let found = self.code.builder().ins().atomic_cas(ACCESS, operands[0], operands[1], operands[2]);
        Ok(vec![found, self.code.icmp(IntCC::Equal, found, operands[1])])
    }
}
