//! Branches, calls and structured control flow.

use marlstone_parser::prelude::*;
use marlstone_support::IntegerElements;

use crate::{constraints::*, enumerations::*, rules::*, syntax, verify};

operations! {
    group spirv_control_operations;

    /// Continues at a block.
    op Branch = "spirv.Branch" {
        operands { target_operands*: VALUE }
        successors { target }
        traits { Pure, Terminator }
        rules { IN_FUNCTION }
        implements { Branch::from_field(0) }
        syntax: format("$target (`(` $target_operands^ `:` type($target_operands) `)`)? attr-dict"),
    }

    /// Continues at one of two blocks.
    op BranchConditional = "spirv.BranchConditional" {
        operands { condition: I1, true_target_operands*: VALUE, false_target_operands*: VALUE }
        attributes { branch_weights?: ArrayOf<I32> }
        successors { true_target, false_target }
        traits { OperandSegments, Pure, Terminator }
        rules { IN_FUNCTION }
        implements { Branch::from_field(1), syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_conditional, syntax::print_conditional),
        verify: verify::weights,
    }

    /// Calls a `spirv.func` by name.
    op FunctionCall = "spirv.FunctionCall" {
        operands { arguments*: VALUE }
        attributes { callee: FlatSymbolRef, arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
        results { return_value?: VALUE }
        rules { IN_FUNCTION }
        implements { Call { callee: "callee", arguments: "arguments" }, SymbolUses(verify::callee) }
        syntax: format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"),
    }

    /// Continues at the block whose literal equals an integer, or else at the default one.
    op Switch = "spirv.Switch" {
        operands { selector: INTEGER, default_operands*: ANY_TYPE, target_operands*: ANY_TYPE }
        attributes { literals?: IntegerElements, case_operand_segments: NonNegative<I32Array> }
        successors { default_target, targets* }
        traits { OperandSegments, Pure, Terminator }
        rules { IN_FUNCTION }
        implements { Branch::from_field(1).with_segments("case_operand_segments") }
        syntax: custom(syntax::parse_switch, syntax::print_switch),
        verify: verify::switch,
    }

    /// Discards the fragment and ends its invocation.
    op Kill = "spirv.Kill" {
        traits { Terminator }
        syntax: format("attr-dict"),
    }

    /// A loop whose blocks are, in order, the entry, the header, the body, the continue block and the merge block.
    op Loop = "spirv.mlir.loop" {
        attributes { loop_control: LoopControl }
        results { results*: ANY_TYPE }
        regions { body: ANY_REGION }
        rules { IN_FUNCTION }
        implements { syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_loop, syntax::print_loop),
        verify_regions: verify::structured_loop,
    }

    /// Leaves a loop or selection and gives its results.
    op Merge = "spirv.mlir.merge" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["spirv.mlir.selection", "spirv.mlir.loop"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
    }

    /// Leaves a function that has no result.
    op Return = "spirv.Return" {
        traits { Pure, ReturnLike, Terminator }
        rules { IN_FUNCTION }
        syntax: format("attr-dict"),
    }

    /// Ends a block that never runs.
    op Unreachable = "spirv.Unreachable" {
        traits { Terminator }
        rules { IN_FUNCTION }
        syntax: format("attr-dict"),
        verify: verify::unreachable,
    }

    /// Leaves a function with its result.
    op ReturnValue = "spirv.ReturnValue" {
        operands { value: VALUE }
        traits { Pure, ReturnLike, Terminator }
        rules { IN_FUNCTION }
        syntax: format("$value attr-dict `:` type($value)"),
    }

    /// Branches that start in the first block and meet in the last.
    op Selection = "spirv.mlir.selection" {
        attributes { selection_control: SelectionControl }
        results { results*: ANY_TYPE }
        regions { body: ANY_REGION }
        rules { IN_FUNCTION }
        implements { syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_selection, syntax::print_selection),
        verify_regions: verify::selection,
    }
}
