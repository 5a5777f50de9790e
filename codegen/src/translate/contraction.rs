//! Hands a `linalg.generic` that the pipeline found to be a contraction to the runtime.

use marlstone_ir::Result;
use marlstone_linalg::GenericOperation;

use super::{Translator, dispatch::unsupported, imports, representation::Numbers};

impl Translator<'_, '_, '_> {
    pub(super) fn contraction(&mut self, generic: GenericOperation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let contraction = self.unit.lowered.contraction(*generic).ok_or_else(unsupported)?;
        let element = Numbers::of(generic.operands(ir)[0].ty(ir).element_type_or_self())?;
        let views = generic.operands(ir).iter().map(|&operand| self.memref(operand)).collect::<Result<Vec<_>>>()?;
        let start = |(view, indices): (_, &Vec<crate::pipeline::Linear>)| {
            let indices: Vec<_> = indices.iter().map(|index| code.word(index.constant)).collect();
            let (address, displacement) = code.element_address(view, &indices, element);
            code.plus(address, code.word(displacement.into()))
        };
        let addresses: Vec<_> = views.iter().zip(&contraction.indices).map(start).collect();
        let mut loops = Vec::new();
        for (position, &(operand, axis)) in contraction.size_sources.iter().enumerate() {
            loops.push(views[operand].sizes[axis]);
            for (view, indices) in views.iter().zip(&contraction.indices) {
                let steps = indices
                    .iter()
                    .zip(&view.strides)
                    .map(|(index, &stride)| code.times(code.word(index.coefficients[position]), stride));
                loops.push(steps.fold(code.word(0), |sum, step| code.plus(sum, step)));
            }
        }
        let [count, size, overwrites] =
            [contraction.size_sources.len(), element.bytes(), contraction.overwrites.into()]
                .map(|it| code.word(it as i64));
        self.call_import(
            imports::CONTRACT,
            &[self.call, code.stack_words(&addresses), code.stack_words(&loops), count, size, overwrites],
            None,
        );
        Ok(())
    }
}
