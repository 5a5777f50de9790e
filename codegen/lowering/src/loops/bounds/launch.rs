//! Inside a `gpu.launch`: the ids of threads, and which arithmetic needs no more than the 32 bits of a shader's indices.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_gpu::LaunchOperation;
use marlstone_ir::Operation;

use super::{Analysis, linear::Linear};

impl Analysis<'_> {
    pub(super) fn visit_launch(&mut self, launch: LaunchOperation) {
        let ir = self.ir;
        let body = launch.body(ir);
        let grid = [launch.grid_size_x(ir), launch.grid_size_y(ir), launch.grid_size_z(ir)];
        let block = [launch.block_size_x(ir), launch.block_size_y(ir), launch.block_size_z(ir)];
        for (&id, size) in body.arguments(ir).iter().zip(grid.into_iter().chain(block)) {
            if id.is_used(ir) {
                let size = self.values.exact(size);
                self.values.learn_counter(id, &Linear::constant(0), &size, &Linear::constant(1));
            }
        }
        let was_in_launch = std::mem::replace(&mut self.is_in_launch, true);
        self.visit_region(body);
        self.is_in_launch = was_in_launch;
    }

    pub(super) fn record_narrow_arithmetic(&mut self, operation: Operation) {
        let ir = self.ir;
        let (&[left, right], &[result]) = (operation.operands(ir), operation.results(ir)) else { return };
        if !result.ty(ir).is_index() {
            return;
        }
        let is_narrow = match Arith::of(operation, ir) {
            Some(Arith::AddI(_) | Arith::SubI(_) | Arith::MulI(_)) => {
                let result = self.values.form(result);
                self.is_at_least(&result, i32::MIN) && self.values.system.proves(&result, &Linear::constant(i32::MAX))
            }
            Some(Arith::DivSI(_) | Arith::DivUI(_) | Arith::RemSI(_) | Arith::RemUI(_)) => {
                let dividend = self.values.exact(left);
                let divisor = self.values.exact(right);
                self.is_at_least(&dividend, 0) && self.is_at_least(&divisor, 1)
            }
            _ => false,
        };
        if is_narrow {
            self.bounds.narrow.insert(operation);
        }
    }

    /// `next` is the counter after a step.
    pub(super) fn record_narrow_loop(&mut self, operation: Operation, step: &Linear, next: &Linear) {
        if self.is_at_least(step, 1) && self.values.system.proves(next, &Linear::constant(i32::MAX)) {
            self.bounds.narrow.insert(operation);
        }
    }

    fn is_at_least(&self, form: &Linear, least: i32) -> bool {
        self.values.system.proves(&Linear::constant(least), form)
    }
}
