//! The intrinsics on whole vectors: reductions, and accesses under a mask.

use marlstone_ir::{Operation, Result, Value, ensure_supported};
use marlstone_llvm::LlvmDialectOperation;

use crate::translate::{
    Translator,
    code::Reg,
    primitives::{Float, Integer, Primitive},
    representation::Numbers,
};

/// What a `llvm.intr.vector.reduce` combines its lanes with.
pub(super) fn reduction_of(operation: LlvmDialectOperation) -> Option<Primitive> {
    use LlvmDialectOperation::*;
    Some(match operation {
        VectorReduceAdd(_) => Primitive::Integer(Integer::Add),
        VectorReduceMul(_) => Primitive::Integer(Integer::Multiply),
        VectorReduceAnd(_) => Primitive::Integer(Integer::And),
        VectorReduceOr(_) => Primitive::Integer(Integer::Or),
        VectorReduceXor(_) => Primitive::Integer(Integer::Xor),
        VectorReduceSmax(_) => Primitive::Integer(Integer::Maximum(true)),
        VectorReduceSmin(_) => Primitive::Integer(Integer::Minimum(true)),
        VectorReduceUmax(_) => Primitive::Integer(Integer::Maximum(false)),
        VectorReduceUmin(_) => Primitive::Integer(Integer::Minimum(false)),
        VectorReduceFadd(_) => Primitive::Float(Float::Add),
        VectorReduceFmul(_) => Primitive::Float(Float::Multiply),
        VectorReduceFmax(_) => Primitive::Float(Float::MaximumNumber),
        VectorReduceFmin(_) => Primitive::Float(Float::MinimumNumber),
        VectorReduceFmaximum(_) => Primitive::Float(Float::Maximum),
        VectorReduceFminimum(_) => Primitive::Float(Float::Minimum),
        _ => return None,
    })
}

impl Translator<'_, '_, '_> {
    /// In the order of the lanes, after the value to start from if there is one.
    pub(super) fn reduce_lanes(&mut self, operation: Operation, primitive: Primitive) -> Result<Reg> {
        let scalar = Numbers::of(operation.results(self.ir)[0].ty(self.ir))?.scalar;
        let mut lanes = Vec::new();
        for &operand in operation.operands(self.ir) {
            lanes.extend(self.lanes(operand)?);
        }
        Ok(lanes[1..].iter().fold(lanes[0], |total, &lane| self.apply(primitive, scalar, scalar, &[total, lane])))
    }

    /// `addresses` is one pointer to neighbouring elements, or a pointer for each lane. `values` is what is stored, or what a
    /// load gives in the lanes that are off. `vector` has the type of those. Gives what is loaded.
    pub(super) fn access_lanes(
        &mut self,
        addresses: Value,
        mask: Value,
        values: Option<Value>,
        vector: Value,
    ) -> Result<Vec<Reg>> {
        let code = self.code;
        let is_store = values == Some(vector);
        let layout = self.numbers(vector)?;
        ensure_supported!(!layout.scalar.has_spare_bits(), "needs vector elements of 8, 16, 32 or 64 bits on the CPU");
        let starts = self.lanes(addresses)?;
        if let (Some(values), &[start], Some(_)) = (values, &starts[..], code.wide)
            && let Some(loaded) = self.wide_access_at(start, mask, values, is_store)?
        {
            return Ok(loaded.to_vec());
        }
        let element = Numbers::row(layout.scalar, 1, None);
        let mut lanes = match values {
            Some(values) => self.lanes(values)?.to_vec(),
            None => vec![code.numbers(element, &[0])[0]; layout.count],
        };
        let spare = code.stack_room(element.bytes());
        for (lane, is_enabled) in self.lanes(mask)?.into_iter().enumerate() {
            let next = || code.plus(starts[0], code.word((lane * element.bytes()) as i64));
            let address = if addresses.ty(self.ir).is_vector() { starts[lane] } else { next() };
            self.access_if(is_enabled, !is_store, (element, address, spare), &mut lanes[lane..=lane]);
        }
        Ok(code.pack(layout, &lanes).to_vec())
    }
}
