//! The `omp` dialect: OpenMP's threads, tasks, loops and devices.

#![forbid(unsafe_code)]

mod attributes;
mod names;
mod operations;
mod syntax;
mod types;
mod verify;

pub use attributes::*;
pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// OpenMP's threads, tasks, loops and devices.
    Omp = "omp" {
        operations {
            omp_parallel_operations, omp_loop_operations, omp_task_operations, omp_synchronization_operations,
            omp_target_operations, omp_declaration_operations,
        }
        types { LoopHandle, MapBounds }
        attributes {
            AtomicControl, BindKind, CancelledConstruct, Capture, DataSharing, DeclareTarget, DeclaredCapture,
            DeclaredDevice, Doacross, GrainsizeType, MapFlags, MemoryOrderKind, NumTasksType, NumThreadsType, OrderKind,
            OrderModifier, ProcBindKind, Reduction, Requirements, RuntimeFlags, ScheduleKind, ScheduleModifier,
            TaskDependence, Version,
        }
    }
}
