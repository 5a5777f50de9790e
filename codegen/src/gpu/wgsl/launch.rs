//! The kernels of the `gpu` dialect, and what their threads ask about themselves.

use marlstone_gpu::{Dimension, GPUFuncOperation, LaunchOperation};
use marlstone_ir::{Operation, Region, Result, Value, definition::AttributeKind, ensure};

use super::{SUBGROUP, Space, Writer, divergence::divergent_values};
use crate::gpu::planner::unsupported;

const AXES: [&str; 3] = ["x", "y", "z"];

fn query(name: &str, axis: &str) -> Option<String> {
    Some(match name {
        "block_id" => format!("group.{axis}"),
        "thread_id" => format!("local.{axis}"),
        "grid_dim" => format!("parameters.grid_{axis}"),
        "block_dim" => format!("BLOCK.{axis}"),
        "global_id" => format!("index_add(index_multiply(group.{axis}, BLOCK.{axis}), local.{axis})"),
        "lane_id" => format!("thread % {SUBGROUP}u"),
        "subgroup_id" => format!("thread / {SUBGROUP}u"),
        "subgroup_size" => format!("{SUBGROUP}u"),
        "num_subgroups" => format!("ceil_divide_u32(THREADS, {SUBGROUP}u)"),
        _ => return None,
    })
}

impl Writer<'_, '_> {
    pub(in crate::gpu) fn launch(&mut self, launch: LaunchOperation) -> Result<()> {
        let (ir, body) = (self.ir, launch.body(self.ir));
        let queries = ["block_id", "thread_id", "grid_dim", "block_dim"].into_iter();
        let answers = queries.flat_map(|name| AXES.map(|axis| query(name, axis))).flatten();
        for (&argument, answer) in body.arguments(ir).iter().zip(answers).filter(|it| it.0.is_used(ir)) {
            self.define_result(argument, &answer)?;
        }
        self.kernel_body(body, launch.attributions(ir), body.arguments(ir).get(3..6).unwrap_or_default())
    }

    pub(in crate::gpu) fn kernel_function(&mut self, kernel: GPUFuncOperation, operands: &[Value]) -> Result<()> {
        let body = kernel.body(self.ir);
        self.pass(body.arguments(self.ir), operands)?;
        self.kernel_body(body, kernel.attributions(self.ir), &[])
    }

    fn kernel_body(&mut self, body: Region, [workgroup, private]: [&[Value]; 2], thread_ids: &[Value]) -> Result<()> {
        workgroup.iter().try_for_each(|&it| self.allocate(it, Space::Workgroup))?;
        private.iter().try_for_each(|&it| self.allocate(it, Space::Private))?;
        self.divergent = Some(divergent_values(body, &[thread_ids, private].concat(), self.ir));
        if !self.needs_lockstep(body) {
            return self.region(body, &[]);
        }
        self.is_among_blocks = true;
        self.masked("true", |writer| writer.region(body, &[]))
    }

    pub(super) fn gpu_operation(&mut self, operation: Operation, name: &str) -> Result<()> {
        let ir = self.ir;
        ensure!(self.divergent.is_some(), "cannot be compiled for the GPU outside a gpu.launch or a gpu.func");
        let axis = operation.attribute(ir, "dimension").and_then(Dimension::decode).map(|axis| axis.to_string());
        if let Some(answer) = query(name, &axis.unwrap_or_default()) {
            return self.define_result(operation.results(ir)[0], &answer);
        }
        match name {
            "barrier" => self.barrier(),
            "all_reduce" => self.all_reduce(operation),
            "subgroup_reduce" => self.subgroup_reduce(operation),
            "shuffle" => self.shuffle(operation),
            _ => self.matrix_operation(operation, name.strip_prefix("subgroup_mma_").ok_or_else(unsupported)?),
        }
    }
}
