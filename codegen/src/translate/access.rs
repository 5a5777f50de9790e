//! Loads, stores and atomic updates.

use std::iter::successors;

use cranelift_codegen::ir::{InstBuilder, condcodes::IntCC};
use marlstone_ir::{Result, Value, ensure};
use marlstone_memref as memref;

use super::{
    Translator,
    code::{ACCESS, Code, Reg},
    primitives::Primitive,
    representation::{Numbers, Scalar},
    views::MemRef,
};

/// So many operations are searched for a load that has checked the same indices.
const MOST_LOOKED_BACK: usize = 8;

impl Code<'_> {
    /// An element's address, as a register and a displacement. Missing indices are zero.
    ///
    /// Indices are added outermost first, so that the sum for a row is invariant in the loop along it.
    pub(super) fn element_address(&self, memref: &MemRef, indices: &[Reg], element: Numbers) -> (Reg, i32) {
        let size = self.word(element.bytes() as i64);
        let (mut address, mut displacement) = (memref.base, 0_i32);
        let terms = indices.iter().zip(&memref.strides).map(|(&index, &stride)| (index, self.times(stride, size)));
        for (index, stride) in [(memref.offset, size)].into_iter().chain(terms) {
            let (variable, constant) = self.split_constant(index);
            let shift = self
                .constant_of(stride)
                .and_then(|stride| stride.checked_mul(constant)?.checked_add(displacement.into()));
            // Half the range leaves room for the registers of a long vector.
            match shift.filter(|shift| shift.unsigned_abs() < 1 << 30) {
                Some(shift) => {
                    displacement = shift as i32;
                    address = variable.map_or(address, |variable| self.plus(address, self.times(variable, stride)));
                }
                None => address = self.plus(address, self.times(index, stride)),
            }
        }
        (address, displacement)
    }

    /// A word as something plus a constant.
    fn split_constant(&self, word: Reg) -> (Option<Reg>, i64) {
        if let Some(constant) = self.constant_of(word) {
            return (None, constant);
        }
        let builder = self.builder();
        let definition = builder.func.dfg.value_def(word).inst().map(|instruction| builder.func.dfg.insts[instruction]);
        drop(builder);
        match definition {
            Some(cranelift_codegen::ir::InstructionData::Binary {
                opcode: cranelift_codegen::ir::Opcode::Iadd,
                args: [x, y],
            }) => self.constant_of(y).map_or((Some(word), 0), |constant| (Some(x), constant)),
            _ => (Some(word), 0),
        }
    }
}

impl Translator<'_, '_, '_> {
    /// Whether the current operation is proven to stay inside a dimension.
    pub(super) fn is_proven(&self, dimension: usize) -> bool {
        self.unit.bounds.stays_in_dimension(self.current, dimension)
    }

    fn require_index(&mut self, index: Reg, size: Reg, axis: usize) {
        let reason = format!("has the index {{0}} in dimension {axis}, whose size is {{1}}");
        self.require(self.code.test(IntCC::UnsignedLessThan, index, size), &reason, &[index, size]);
    }

    /// The element's layout and address, after checking the indices.
    fn locate(&mut self, memref: Value, indices: &[Value]) -> Result<(Numbers, Reg, i32)> {
        let view = self.memref(memref)?;
        let words = self.all_parts(indices)?;
        let loads = successors(self.current.previous(self.ir), |it| it.previous(self.ir)).take(MOST_LOOKED_BACK);
        let mut loads = loads.filter_map(|earlier| earlier.cast::<memref::LoadOperation>(self.ir));
        let was_checked = loads.any(|load| load.memref(self.ir) == memref && load.indices(self.ir) == indices);
        for (axis, (&index, &size)) in words.iter().zip(&view.sizes).enumerate() {
            if !was_checked && !self.is_proven(axis) {
                self.require_index(index, size, axis);
            }
        }
        let element = Numbers::in_registers(memref.ty(self.ir).element_type_or_self(), self.code.wide)?;
        let (address, displacement) = self.code.element_address(&view, &words, element);
        Ok((element, address, displacement))
    }

    pub(super) fn load(&mut self, load: memref::LoadOperation) -> Result<()> {
        let (element, address, displacement) = self.locate(load.memref(self.ir), load.indices(self.ir))?;
        self.bind(load.result(self.ir), &self.code.load_numbers(element, address, displacement));
        Ok(())
    }

    pub(super) fn store(&mut self, store: memref::StoreOperation) -> Result<()> {
        let (element, address, displacement) = self.locate(store.memref(self.ir), store.indices(self.ir))?;
        self.code.store_numbers(element, &self.parts(store.value(self.ir))?, address, displacement);
        Ok(())
    }

    pub(super) fn atomic_update(&mut self, update: memref::AtomicRmwOperation) -> Result<()> {
        let ir = self.ir;
        let (operand, scalar) = (self.scalar(update.value(ir))?, Scalar::of(update.result(ir).ty(ir))?);
        self.atomically(update.memref(ir), update.indices(ir), update.result(ir), |this, old| {
            Ok(Primitive::of_atomic(update.kind(ir))
                .map_or(operand, |it| this.apply(it, scalar, scalar, &[old, operand])))
        })
    }

    pub(super) fn generic_atomic_update(&mut self, update: memref::GenericAtomicRmwOperation) -> Result<()> {
        let ir = self.ir;
        ensure!(!update.atomic_body(ir).is_empty(ir), "has no body");
        self.atomically(update.memref(ir), update.indices(ir), update.result(ir), |this, old| {
            Ok(this.inline_region(update.atomic_body(ir), &[old])?[0])
        })
    }

    fn atomically(
        &mut self,
        memref: Value,
        indices: &[Value],
        result: Value,
        compute: impl FnOnce(&mut Self, Reg) -> Result<Reg>,
    ) -> Result<()> {
        let code = self.code;
        let scalar = Scalar::of(result.ty(self.ir))?;
        let (_, address, displacement) = self.locate(memref, indices)?;
        let old = self.update_at(scalar, code.plus(address, code.word(displacement.into())), compute)?;
        self.bind(result, &[old]);
        Ok(())
    }

    /// Retries `compute` until no other thread has come between its read and its write. Gives the old value.
    pub(super) fn update_at(
        &mut self,
        scalar: Scalar,
        address: Reg,
        compute: impl FnOnce(&mut Self, Reg) -> Result<Reg>,
    ) -> Result<Reg> {
        let code = self.code;
        let misalignment = code.mask(address, u64::from(scalar.storage().bytes()) - 1);
        self.require(code.icmp(IntCC::Equal, misalignment, code.word(0)), "needs an aligned address", &[]);
        let (attempt, done) = (code.block(&[scalar.storage()]), code.block(&[]));
        code.jump(attempt, &[code.load(scalar.storage(), address, 0)]);
        let expected = code.enter(attempt)[0];
        let old = code.with_bits(scalar, expected);
        let new = code.resize(scalar.storage(), code.bits_of(scalar, compute(self, old)?), false);
        let found = code.builder().ins().atomic_cas(ACCESS, address, expected, new);
        code.branch(code.icmp(IntCC::Equal, found, expected), (done, &[]), (attempt, &[found]));
        code.enter(done);
        Ok(old)
    }
}
