//! Atomic updates. WGSL has them for whole words of integers, so the others compare and exchange.

use marlstone_arith::AtomicRmwKind;
use marlstone_ir::{Result, Value, ensure_supported};
use marlstone_memref::{AtomicRmwOperation, GenericAtomicRmwOperation};

use super::{Writer, access::Address, arithmetic::Binary, arrays::Space, floats::FloatOperator};
use crate::gpu::{number::Number, operator::Operator, unsupported};

fn binary_of(kind: AtomicRmwKind) -> Option<Binary> {
    Some(match kind {
        AtomicRmwKind::AddF => Binary::Float(FloatOperator::Add),
        AtomicRmwKind::MulF => Binary::Float(FloatOperator::Multiply),
        AtomicRmwKind::MinimumF => Binary::Float(FloatOperator::Minimum),
        AtomicRmwKind::MaximumF => Binary::Float(FloatOperator::Maximum),
        AtomicRmwKind::MinNumF => Binary::Float(FloatOperator::MinimumNumber),
        AtomicRmwKind::MaxNumF => Binary::Float(FloatOperator::MaximumNumber),
        AtomicRmwKind::AddI => Binary::Integer(Operator::Add),
        AtomicRmwKind::MulI => Binary::Integer(Operator::Multiply),
        AtomicRmwKind::MinS => Binary::Integer(Operator::MinSigned),
        AtomicRmwKind::MinU => Binary::Integer(Operator::MinUnsigned),
        AtomicRmwKind::MaxS => Binary::Integer(Operator::MaxSigned),
        AtomicRmwKind::MaxU => Binary::Integer(Operator::MaxUnsigned),
        AtomicRmwKind::AndI => Binary::Integer(Operator::And),
        AtomicRmwKind::OrI => Binary::Integer(Operator::Or),
        AtomicRmwKind::XOrI => Binary::Integer(Operator::Xor),
        _ => return None,
    })
}

impl Writer<'_, '_> {
    pub(super) fn atomic_update(&mut self, update: AtomicRmwOperation) -> Result<()> {
        let ir = self.ir;
        let result = update.result(ir);
        let kind = update.kind(ir);
        let number = self.number(result)?;
        let value = self.name(update.value(ir))?;
        let address = self.locate(update.memref(ir), update.indices(ir))?;
        if kind == AtomicRmwKind::AddI && number == Number::WORD && self.share_atomically(address.array)? {
            return self.define(result, &format!("add{}({}, {value})", address.array, address.arguments));
        }
        self.update(result, &address, |writer, old| match kind {
            AtomicRmwKind::Assign => Ok(value),
            _ => writer.combine(binary_of(kind).ok_or_else(unsupported)?, number, old, &value),
        })
    }

    pub(super) fn generic_atomic_update(&mut self, update: GenericAtomicRmwOperation) -> Result<()> {
        let ir = self.ir;
        let body = update.regions(ir)[0].entry_block(ir).ok_or_else(unsupported)?;
        let address = self.locate(update.memref(ir), update.indices(ir))?;
        self.update(update.result(ir), &address, |writer, old| {
            writer.yielded(body, &[old.to_owned()])?.pop().ok_or_else(unsupported)
        })
    }

    /// Makes an array atomic if other threads see it, and tells whether they do.
    fn share_atomically(&mut self, array: usize) -> Result<bool> {
        let array = &mut self.bindings.arrays[array];
        ensure_supported!(
            array.space != Space::Chosen,
            "updates a memref that the shader chooses, which it cannot atomically"
        );
        array.is_written = true;
        array.has_element_access = true;
        array.is_atomic = !matches!(array.space, Space::Private(_));
        ensure_supported!(!array.is_atomic || array.element.bytes() <= 4, "needs 64-bit atomics, which WebGPU lacks");
        Ok(array.is_atomic)
    }

    /// Replaces an element by what `change` makes of it. `result` is its old value.
    fn update(
        &mut self,
        result: Value,
        address: &Address,
        change: impl FnOnce(&mut Self, &str) -> Result<String>,
    ) -> Result<()> {
        let number = self.number(result)?;
        if !self.share_atomically(address.array)? {
            let old = self.load(address);
            let new = change(self, &old)?;
            self.store(address, &new);
            return self.define(result, &old);
        }
        let Address { array, arguments } = address;
        let bits = self.code.variable("u32");
        line!(self, "loop {{");
        line!(self, "{bits} = bits{array}({arguments});");
        let old = self.code.define(number.wgsl(), &number.with_bits(&bits));
        let new = change(self, &old)?;
        line!(self, "if exchange{array}({arguments}, {bits}, {}) {{ break; }}", number.bits(&new));
        line!(self, "}}");
        self.define(result, &number.with_bits(&bits))
    }
}
