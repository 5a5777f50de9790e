//! Hands a product that the pipeline left for the matrix kernels to the runtime.

use cranelift_codegen::ir::condcodes::IntCC;
use marlstone_ir::Result;
use marlstone_lowering::loops::{KernelOperand, LinearIndex, MatrixKernel};
use marlstone_support::Structured;

use super::{
    Translator, code::Reg, dispatch::unsupported, imports, overflow::Checked, representation::Numbers, views::MemRef,
};

impl Translator<'_, '_, '_> {
    pub(super) fn contraction(&mut self, operation: Structured) -> Result<()> {
        let ir = self.ir;
        let code = self.code;
        let kernel = MatrixKernel::of(operation, ir).filter(|_| self.unit.settings.target.has_matrix_kernels);
        let kernel = kernel.ok_or_else(unsupported)?;
        let element = Numbers::of(kernel.operands[2].memref.ty(ir).element_type_or_self())?;
        let mut sizes = Vec::new();
        for &(memref, dimension) in &kernel.loops {
            sizes.push(self.memref(memref)?.sizes[dimension]);
        }

        // Each loop is its size, and then its stride in each operand.
        let mut loops: Vec<Vec<Reg>> = sizes.iter().map(|&size| vec![size]).collect();
        let mut addresses = Vec::new();
        for KernelOperand { memref, indices, .. } in &kernel.operands {
            let view = self.memref(*memref)?;
            for (index, &size) in indices.iter().zip(&view.sizes) {
                self.require_fit(index, size, &sizes);
            }
            let starts: Vec<Reg> = indices.iter().map(|index| code.word(index.start)).collect();
            let (address, displacement) = code.element_address(&view, &starts, element);
            addresses.push(code.plus(address, code.word(displacement.into())));
            for (axis, words) in loops.iter_mut().enumerate() {
                words.push(self.stride_along(&view, indices, axis));
            }
        }
        let arguments = [
            self.call,
            code.stack_words(&addresses),
            code.stack_words(&loops.concat()),
            code.word(loops.len() as i64),
            code.word(element.bytes() as i64),
            code.word(kernel.overwrites.into()),
            code.word(kernel.is_negated.into()),
        ];
        self.call_import(imports::CONTRACT, &arguments, None);
        Ok(())
    }

    fn stride_along(&self, view: &MemRef, indices: &[LinearIndex], axis: usize) -> Reg {
        let code = self.code;
        let steps =
            indices.iter().zip(&view.strides).map(|(index, &stride)| code.times(code.word(index.steps[axis]), stride));
        steps.fold(code.word(0), |sum, step| code.plus(sum, step))
    }

    /// Checks a dimension against the loops that index it, since the kernels check nothing.
    fn require_fit(&mut self, index: &LinearIndex, size: Reg, loop_sizes: &[Reg]) {
        let code = self.code;
        let moving: Vec<(i64, Reg)> =
            index.steps.iter().copied().zip(loop_sizes.iter().copied()).filter(|&(step, _)| step != 0).collect();
        if let (0, &[(1, loop_size)]) = (index.start, &moving[..]) {
            return self.require_equal(size, loop_size, "has the sizes {0} and {1} for one loop");
        }
        let mut checked = Checked::new(code);
        let mut least = code.word(index.start);
        let mut most = least;
        for (step, loop_size) in moving {
            let reach = checked.product(code.plus(loop_size, code.word(-1)), code.word(step));
            let end = if step < 0 { &mut least } else { &mut most };
            *end = checked.sum(*end, reach);
        }
        self.require_exact(checked, loop_sizes);
        for end in [least, most] {
            let is_outside = code.test(IntCC::UnsignedGreaterThanOrEqual, end, size);
            let fails = code.both(is_outside, code.is_filled(loop_sizes));
            self.require(code.not(fails), "reaches index {0} in a dimension of size {1}", &[end, size]);
        }
    }
}
