//! Launches, as dispatches of kernels.

use marlstone_gpu::{GPUFuncOperation, LaunchFuncOperation, LaunchOperation};
use marlstone_ir::{Result, ensure_supported};

use super::Planner;
use crate::gpu::{
    launch::Launch,
    number::Number,
    operator::Operator,
    plan::{Dispatch, Layout, Measure, Operand, PlanStep},
    unsupported,
    wgsl::{self, Kernel},
};

const DEFAULT_STEM: &str = "launch";

impl Planner<'_, '_> {
    pub(super) fn launch(&mut self, operation: LaunchOperation) -> Result<()> {
        // A kernel's name becomes that of a file.
        let is_plain = |name: &&str| {
            (1..=32).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let stem = operation.function(self.ir).filter(is_plain).unwrap_or(DEFAULT_STEM);
        self.dispatch(&Launch::of_region(operation, self.ir), stem)
    }

    pub(super) fn launch_function(&mut self, operation: LaunchFuncOperation) -> Result<()> {
        let ir = self.ir;
        let kernel = self.symbols.resolve(ir, *operation, operation.kernel(ir));
        let kernel = kernel.and_then(|it| it.cast::<GPUFuncOperation>(ir)).ok_or_else(unsupported)?;
        self.dispatch(&Launch::of_function(operation, kernel, ir), DEFAULT_STEM)
    }

    fn dispatch(&mut self, launch: &Launch, stem: &str) -> Result<()> {
        let ir = self.ir;
        ensure_supported!(!launch.has_clusters, "uses clusters, which WebGPU lacks");
        let grid = launch.grid.map(|size| self.operand(size));
        let block = launch.block.map(|size| self.operand(size));
        let (mut kernel, inputs) = wgsl::translate(launch, &self.bounds, ir)?;
        if let [Operand::Bits(x), Operand::Bits(y), Operand::Bits(z)] = block {
            kernel.block = Some([x, y, z].map(|size| size.clamp(1, u32::MAX.into()) as u32));
        }
        let kernel = self.kernel_number(kernel, stem);
        let first_check = self.plan.checks.len();
        self.plan.checks.extend(inputs.checks);

        let mut arrays = Vec::new();
        for memref in inputs.arrays {
            arrays.push((self.operand(memref), Layout::of(memref.ty(ir))?));
        }
        let mut scalars = Vec::new();
        for scalar in inputs.scalars {
            scalars.push((self.operand(scalar), Number::of(scalar.ty(ir))?.word_count()));
        }
        if inputs.has_buffer_numbers {
            for &(view, _) in &arrays {
                scalars.push((self.buffer_number(view), 1));
            }
        }
        self.push(PlanStep::Dispatch(Box::new(Dispatch {
            kernel,
            grid,
            block,
            stage: 0,
            first_check,
            arrays,
            scalars,
        })));
        Ok(())
    }

    /// The host's stand-in for a pointer has the number in its high word.
    fn buffer_number(&mut self, view: Operand) -> Operand {
        let to = self.new_register();
        self.push(PlanStep::Measure { to, of: view, measure: Measure::Buffer });
        self.compute(Operator::ShiftRightUnsigned, 64, Operand::Register(to), Operand::index(32))
    }

    fn kernel_number(&mut self, mut kernel: Kernel, stem: &str) -> usize {
        *self.kernels.entry(format!("{kernel:?}")).or_insert_with(|| {
            let number = self.plan.kernels.len();
            kernel.name = format!("{stem}_{number}");
            self.plan.kernels.push(kernel);
            number
        })
    }
}
