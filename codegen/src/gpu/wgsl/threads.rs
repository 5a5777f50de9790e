//! The `gpu` dialect inside a kernel.

use marlstone_gpu::GpuDialectOperation as Gpu;
use marlstone_ir::{Result, Value};
use marlstone_lowering::loops::gpu::orders_workgroup_memory_only;

use super::{Writer, arrays::Space};
use crate::gpu::launch::{Launch, Query, SUBGROUP};

const AXES: [&str; 3] = ["x", "y", "z"];

impl Writer<'_, '_> {
    pub(super) fn bind_launch_arguments(&mut self, launch: &Launch) -> Result<()> {
        let ir = self.ir;
        for &(argument, query) in launch.queries.iter().filter(|(argument, _)| argument.is_used(ir)) {
            self.answer(query, argument)?;
        }
        for &(argument, value) in launch.arguments.iter().filter(|(argument, _)| argument.is_used(ir)) {
            let held = self.held(value)?;
            self.values.insert(argument, held);
        }
        for &memref in &launch.workgroup_memory {
            self.allocate(memref, Space::Workgroup)?;
        }
        for &memref in &launch.private_memory {
            self.allocate(memref, Space::Private)?;
        }
        Ok(())
    }

    pub(super) fn answer(&mut self, query: Query, result: Value) -> Result<()> {
        let answer = match query {
            Query::BlockId(axis) => format!("group.{}", AXES[axis]),
            Query::ThreadId(axis) => format!("local.{}", AXES[axis]),
            Query::GridSize(axis) => format!("parameters.grid_{}", AXES[axis]),
            Query::BlockSize(axis) => format!("BLOCK.{}", AXES[axis]),
            Query::GlobalId(axis) => format!("index_add(index_multiply(group.{0}, BLOCK.{0}), local.{0})", AXES[axis]),
            Query::LaneId => format!("thread % {SUBGROUP}u"),
            Query::SubgroupId => format!("thread / {SUBGROUP}u"),
            Query::SubgroupSize => format!("{SUBGROUP}u"),
            Query::SubgroupCount => format!("ceil_divide_u32(THREADS, {SUBGROUP}u)"),
        };
        self.define(result, &answer)
    }

    pub(super) fn gpu_operation(&mut self, operation: Gpu) -> Result<()> {
        match operation {
            Gpu::Barrier(barrier) => self.barrier(!orders_workgroup_memory_only(barrier, self.ir)),
            Gpu::AllReduce(reduce) => self.all_reduce(reduce),
            Gpu::SubgroupReduce(reduce) => self.subgroup_reduce(reduce),
            Gpu::Shuffle(shuffle) => self.shuffle(shuffle),
            _ => self.matrix_operation(operation),
        }
    }
}
