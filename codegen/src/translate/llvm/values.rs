//! Taking aggregates and vectors apart, and putting them together.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_ir::{Operation, Result, Type, Value};
use marlstone_llvm::{ExtractValueOperation, InsertValueOperation, ShuffleVectorOperation};

use super::layout::Members;
use crate::translate::{Translator, code::Reg, register_types, representation::Numbers};

impl Translator<'_, '_, '_> {
    pub(super) fn extract_member(&mut self, extract: ExtractValueOperation) -> Result<Vec<Reg>> {
        let (ir, container) = (self.ir, extract.container(self.ir));
        let member = Members::default().locate(container.ty(ir), extract.position(ir))?;
        Ok(self.parts(container)?[member.first_register..][..register_types([member.ty], None)?.len()].to_vec())
    }

    pub(super) fn insert_member(&mut self, insert: InsertValueOperation) -> Result<Vec<Reg>> {
        let (ir, container) = (self.ir, insert.container(self.ir));
        let first = Members::default().locate(container.ty(ir), insert.position(ir))?.first_register;
        let (mut parts, member) = (self.parts(container)?.to_vec(), self.parts(insert.value(ir))?);
        parts[first..][..member.len()].copy_from_slice(&member);
        Ok(parts)
    }

    /// `extractelement`, `insertelement` and `shufflevector`. A lane that is out of range is poison, so any will do.
    pub(super) fn rearrange_lanes(&mut self, operation: Operation) -> Result<Vec<Reg>> {
        let (ir, code, operands) = (self.ir, self.code, operation.operands(self.ir));
        let mut lanes = self.lanes(operands[0])?.to_vec();
        if let Some(shuffle) = operation.cast::<ShuffleVectorOperation>(ir) {
            lanes.extend(self.lanes(operands[1])?);
            lanes = shuffle.mask(ir).iter().map(|&lane| *lanes.get(lane as usize).unwrap_or(&lanes[0])).collect();
        } else {
            let position = code.resize(I64, self.scalar(operands[operands.len() - 1])?, false);
            let is_at = |lane| code.test(IntCC::Equal, position, code.word(lane));
            lanes = if let [_, value, _] = *operands {
                let value = self.scalar(value)?;
                lanes.iter().zip(0..).map(|(&old, lane)| code.select(is_at(lane), value, old)).collect()
            } else {
                vec![lanes.iter().zip(0..).fold(lanes[0], |other, (&it, lane)| code.select(is_at(lane), it, other))]
            };
        }
        Ok(code.pack(Numbers::of(operation.results(ir)[0].ty(ir))?, &lanes).to_vec())
    }

    /// The same bits as another type.
    pub(super) fn reinterpret(&mut self, value: Value, to: Type) -> Result<Vec<Reg>> {
        let (code, parts) = (self.code, self.parts(value)?);
        let layouts = [Numbers::of(value.ty(self.ir))?, Numbers::of(to)?];
        if layouts.iter().all(|layout| layout.lanes > 1 && !layout.scalar.is_narrow_float()) {
            return Ok(parts.iter().map(|&part| code.bitcast(layouts[1].register(), part)).collect());
        }
        let words = code.words_of(value.ty(self.ir), &parts)?;
        code.with_words(to, &words)
    }
}
