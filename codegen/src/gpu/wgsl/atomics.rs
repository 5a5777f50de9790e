//! Atomic updates. WGSL has them for whole words of integers, so the others compare and exchange.

use marlstone_ir::{Operation, Result, Value, ensure};
use marlstone_memref::AtomicRmwOperation;

use super::{Space, Writer};
use crate::gpu::{number::Number, planner::unsupported};

impl Writer<'_, '_> {
    pub(super) fn atomic_update(&mut self, update: AtomicRmwOperation) -> Result<()> {
        let (operands, result) = (update.operands(self.ir), update.results(self.ir)[0]);
        let (kind, number) = (update.kind(self.ir).to_string(), self.number(result)?);
        let (value, (array, address)) = (self.name(operands[0])?, self.locate(operands[1], &operands[2..])?);
        if kind == "addi" && number == Number::WORD && self.share_atomically(array)? {
            return self.define_result(result, &format!("add{array}({address}, {value})"));
        }
        self.update(result, array, &address, |writer, old| match kind.as_str() {
            "assign" => Ok(value),
            _ => writer.combine(&kind, number, old, &value),
        })
    }

    pub(super) fn generic_atomic_update(&mut self, update: Operation) -> Result<()> {
        let (ir, operands) = (self.ir, update.operands(self.ir));
        let body = update.regions(ir)[0].entry_block(ir).ok_or_else(unsupported)?;
        let (array, address) = self.locate(operands[0], &operands[1..])?;
        self.update(update.results(ir)[0], array, &address, |writer, old| {
            writer.yielded(body, &[old.to_owned()])?.pop().ok_or_else(unsupported)
        })
    }

    /// Makes an array atomic if other threads see it, and tells whether they do.
    fn share_atomically(&mut self, array: usize) -> Result<bool> {
        let array = &mut self.arrays[array];
        array.is_written = true;
        array.is_atomic = !matches!(array.space, Space::Private(_));
        ensure!(!array.is_atomic || array.element.bytes() <= 4, "needs 64-bit atomics, which WebGPU lacks");
        Ok(array.is_atomic)
    }

    /// Replaces an element by what `change` makes of it. `result` is its old value.
    fn update(
        &mut self,
        result: Value,
        array: usize,
        address: &str,
        change: impl FnOnce(&mut Self, &str) -> Result<String>,
    ) -> Result<()> {
        let number = self.number(result)?;
        if !self.share_atomically(array)? {
            let old = self.load(array, address);
            let new = change(self, &old)?;
            self.store(array, address, &new);
            return self.define_result(result, &old);
        }
        let bits = self.variable("u32");
        line!(self, "loop {{");
        line!(self, "{bits} = bits{array}({address});");
        let old = self.define(number.wgsl(), &number.with_bits(&bits));
        let new = change(self, &old)?;
        line!(self, "if exchange{array}({address}, {bits}, {}) {{ break; }}", number.bits(&new));
        line!(self, "}}");
        self.define_result(result, &number.with_bits(&bits))
    }
}
