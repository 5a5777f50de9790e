//! The declarations.

use marlstone_ir::{Arena, Result, ensure};
use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::manual};

operations! {
    group sdy_operations;

    /// Names a grid of devices.
    op Mesh = "sdy.mesh" {
        attributes { sym_name: SymbolName, mesh: Mesh }
        traits { Symbol }
        syntax: format("$sym_name `=` $mesh attr-dict"),
    }

    family {
        operands { input: ANY_TYPE }
        attributes { sharding: TensorSharding }
        inferred results { result: ANY_TYPE }
        traits { SameOperandsAndResultType }
        syntax: format("$input $sharding attr-dict `:` type($result)"),
    } for {
        /// Asks for a tensor to be cut in a given way.
        op ShardingConstraint = "sdy.sharding_constraint";
        /// Cuts a tensor in another way.
        op Reshard = "sdy.reshard" + Pure;
    }

    /// Asks for all tensors of one group to be cut alike.
    op ShardingGroup = "sdy.sharding_group" {
        operands { input: RANKED_TENSOR }
        attributes { group_id: I64 }
        syntax: format("$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)"),
    }

    /// Runs a region on each device's own part of the operands.
    op ManualComputation = "sdy.manual_computation" {
        operands { tensors*: ANY_TYPE }
        attributes {
            in_shardings: TensorShardingPerValue,
            out_shardings: TensorShardingPerValue,
            manual_axes: ManualAxes,
        }
        results { results*: ANY_TYPE }
        regions { body: SINGLE_BLOCK }
        traits { RecursiveEffects, IsolatedFromAbove }
        rules { terminated_by(ReturnOperation::definition) }
        syntax: custom(manual::parse, manual::print),
        verify: verify_manual_computation,
    }

    /// Ends a region with each device's part of the results.
    op Return = "sdy.return" {
        operands { values*: ANY_TYPE }
        traits { Pure, Terminator }
        syntax: format("attr-dict $values (`:` type($values)^)?"),
    }
}

fn verify_manual_computation(computation: ManualComputationOperation, ir: &Arena) -> Result<()> {
    let body = computation.body(ir);
    let operand_count = computation.tensors(ir).len();
    let result_count = computation.result_types(ir).len();
    let terminator = body.entry_block(ir).and_then(|block| block.last_operation(ir));
    ensure!(
        computation.in_shardings(ir).shardings().len() == operand_count && body.arguments(ir).len() == operand_count,
        "needs a sharding and an argument for each of its {operand_count} operands"
    );
    ensure!(
        computation.out_shardings(ir).shardings().len() == result_count
            && terminator.is_some_and(|terminator| terminator.operands(ir).len() == result_count),
        "needs a sharding and a returned value for each of its {result_count} results"
    );
    Ok(())
}
