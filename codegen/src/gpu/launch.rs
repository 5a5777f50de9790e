//! What `gpu.launch` and `gpu.launch_func` have in common, and what their threads can ask about themselves.

use marlstone_gpu::{Dimension, GPUFuncOperation, GpuDialectOperation as Gpu, LaunchFuncOperation, LaunchOperation};
use marlstone_ir::{Arena, Operation, Region, Value};

/// The threads in a subgroup, on every adapter.
pub(super) const SUBGROUP: u32 = 32;

/// A region that every thread of a grid runs.
pub(super) struct Launch {
    pub(super) operation: Operation,
    pub(super) grid: [Value; 3],
    pub(super) block: [Value; 3],
    pub(super) has_clusters: bool,
    pub(super) body: Region,
    /// The body's arguments that answer a query.
    pub(super) queries: Vec<(Value, Query)>,
    /// The body's arguments that stand for a value of the host, each with that value.
    pub(super) arguments: Vec<(Value, Value)>,
    pub(super) workgroup_memory: Vec<Value>,
    pub(super) private_memory: Vec<Value>,
}

impl Launch {
    pub(super) fn of_region(launch: LaunchOperation, ir: &Arena) -> Self {
        let body = launch.body(ir);
        let kinds = [Query::BlockId, Query::ThreadId, Query::GridSize, Query::BlockSize];
        let queries = kinds.into_iter().flat_map(|kind| (0..3).map(kind));
        let [workgroup_memory, private_memory] = launch.attributions(ir).map(<[Value]>::to_vec);
        Self {
            operation: *launch,
            grid: [launch.grid_size_x(ir), launch.grid_size_y(ir), launch.grid_size_z(ir)],
            block: [launch.block_size_x(ir), launch.block_size_y(ir), launch.block_size_z(ir)],
            has_clusters: launch.cluster_size_x(ir).is_some(),
            body,
            queries: body.arguments(ir).iter().copied().zip(queries).collect(),
            arguments: Vec::new(),
            workgroup_memory,
            private_memory,
        }
    }

    pub(super) fn of_function(launch: LaunchFuncOperation, kernel: GPUFuncOperation, ir: &Arena) -> Self {
        let body = kernel.body(ir);
        let [workgroup_memory, private_memory] = kernel.attributions(ir).map(<[Value]>::to_vec);
        Self {
            operation: *launch,
            grid: [launch.grid_size_x(ir), launch.grid_size_y(ir), launch.grid_size_z(ir)],
            block: [launch.block_size_x(ir), launch.block_size_y(ir), launch.block_size_z(ir)],
            has_clusters: launch.cluster_size_x(ir).is_some(),
            body,
            queries: Vec::new(),
            arguments: body.arguments(ir).iter().copied().zip(launch.kernel_operands(ir).iter().copied()).collect(),
            workgroup_memory,
            private_memory,
        }
    }
}

/// A number that tells a thread where it is. Some are along one of the three axes.
#[derive(Clone, Copy)]
pub(super) enum Query {
    BlockId(usize),
    ThreadId(usize),
    GridSize(usize),
    BlockSize(usize),
    GlobalId(usize),
    LaneId,
    SubgroupId,
    SubgroupSize,
    SubgroupCount,
}

impl Query {
    pub(super) fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        let axis = |dimension| match dimension {
            Dimension::X => 0,
            Dimension::Y => 1,
            Dimension::Z => 2,
        };
        Some(match Gpu::of(operation, ir)? {
            Gpu::BlockId(query) => Self::BlockId(axis(query.dimension(ir))),
            Gpu::ThreadId(query) => Self::ThreadId(axis(query.dimension(ir))),
            Gpu::GridDim(query) => Self::GridSize(axis(query.dimension(ir))),
            Gpu::BlockDim(query) => Self::BlockSize(axis(query.dimension(ir))),
            Gpu::GlobalId(query) => Self::GlobalId(axis(query.dimension(ir))),
            Gpu::LaneId(_) => Self::LaneId,
            Gpu::SubgroupId(_) => Self::SubgroupId,
            Gpu::SubgroupSize(_) => Self::SubgroupSize,
            Gpu::NumSubgroups(_) => Self::SubgroupCount,
            _ => return None,
        })
    }

    /// Whether all threads of a workgroup get the same answer.
    pub(super) fn is_uniform(self) -> bool {
        !matches!(self, Self::ThreadId(_) | Self::GlobalId(_) | Self::LaneId | Self::SubgroupId)
    }
}
