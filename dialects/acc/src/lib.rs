//! The `acc` dialect: OpenACC's regions that run on a device, and the data that they use.

#![forbid(unsafe_code)]

mod attributes;
mod operations;
mod syntax;
mod types;
mod verify;

pub use attributes::*;
pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// OpenACC's regions that run on a device, and the data that they use.
    Acc = "acc" {
        operations {
            acc_compute_operations, acc_directive_operations, acc_declaration_operations, acc_bounds_operations,
            acc_entry_operations, acc_exit_operations,
        }
        types { DataBounds, DeclareToken }
        attributes {
            CombinedConstruct, Construct, DataClause, DataClauseModifier, DeclareAction, Declared, DefaultValue,
            DeviceType, GangArgument, ParallelismLevel, RecipeKind, ReductionOperator, RoutineInfo, SpecializedRoutine,
            VariableName,
        }
    }
}
