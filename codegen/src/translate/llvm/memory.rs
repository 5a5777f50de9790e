//! Addresses, and the accesses through them.

use cranelift_codegen::ir::{
    InstBuilder,
    condcodes::IntCC,
    types::{I32, I64},
};
use marlstone_ir::{IntegerAttribute, Operation, Result, Type, Value, ensure_supported};
use marlstone_llvm::{AtomicCmpXchgOperation, AtomicRMWOperation, AtomicUpdate, GEPOperation};

use super::{layout::Sizes, leaves};
use crate::translate::{
    Translator,
    code::{ACCESS, Reg},
    dispatch::unsupported,
    primitives::{Float, Integer, Primitive},
    representation::Scalar,
};

impl Translator<'_, '_, '_> {
    pub(super) fn load_value(&self, ty: Type, address: Reg) -> Result<Vec<Reg>> {
        Ok(leaves(ty)?
            .into_iter()
            .flat_map(|(numbers, offset)| self.code.load_numbers(numbers, address, offset))
            .collect())
    }

    pub(super) fn store_value(&mut self, value: Value, address: Reg) -> Result<()> {
        let parts = self.parts(value)?;
        self.store_parts(value.ty(self.ir), &parts, address)
    }

    pub(super) fn store_parts(&self, ty: Type, mut parts: &[Reg], address: Reg) -> Result<()> {
        for (numbers, offset) in leaves(ty)? {
            let (own, rest) = parts.split_at(numbers.part_count());
            self.code.store_numbers(numbers, own, address, offset);
            parts = rest;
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
        let (ir, code, mut sizes) = (self.ir, self.code, Sizes::default());
        let (mut address, mut ty) = (self.low_word(path.base(ir), false)?, path.elem_type(ir));
        let mut dynamic = path.dynamic_indices(ir).iter();
        for (depth, &index) in path.raw_constant_indices(ir).iter().enumerate() {
            let variable = (index == GEPOperation::DYNAMIC_INDEX).then(|| dynamic.next()).flatten();
            // A variable index counts steps as long as that to element 1.
            let index = if variable.is_some() { 1 } else { index.into() };
            let step;
            (ty, step) = if depth == 0 {
                (ty, sizes.of(ty)?.bytes.wrapping_mul(index as u64))
            } else {
                sizes.member(ty, index)?
            };
            let count = variable.map_or(Ok(code.word(1)), |&it| self.low_word(it, true))?;
            address = code.plus(address, code.times(count, code.word(step as i64)));
        }
        Ok(address)
    }

    /// `memmove` or `memset`, whose length may be an attribute.
    pub(super) fn fill_or_move(&mut self, function: &str, operation: Operation) -> Result<()> {
        let (ir, code, operands) = (self.ir, self.code, operation.operands(self.ir));
        let length = match operation.attribute(ir, "len").and_then(|it| it.cast::<IntegerAttribute>()) {
            Some(length) => code.word(length.to_i64()),
            None => self.low_word(operands[2], false)?,
        };
        let (target, source) = (self.scalar(operands[0])?, self.scalar(operands[1])?);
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
