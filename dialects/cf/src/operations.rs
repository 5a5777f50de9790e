//! The declarations.

use crate::{syntax, verify};
use marlstone_ir::{Arena, BoolAttribute};
use marlstone_parser::prelude::*;
use marlstone_support::IntegerElements;

operations! {
    group cf_operations;

    /// Stops the program with a message unless a condition holds.
    op Assert = "cf.assert" {
        operands { arg: I1 }
        attributes { msg: Str }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format("$arg `,` $msg attr-dict"),
    }

    /// Continues at a block.
    op Branch = "cf.br" {
        operands { dest_operands*: ANY_TYPE }
        successors { dest }
        traits { Pure, Terminator }
        implements { Branch::from_field(0) }
        syntax: format("$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict"),
    }

    /// Continues at one of two blocks.
    op CondBranch = "cf.cond_br" {
        operands { condition: I1, true_dest_operands*: ANY_TYPE, false_dest_operands*: ANY_TYPE }
        attributes { branch_weights?: I32Array }
        successors { true_dest, false_dest }
        traits { OperandSegments, Pure, Terminator }
        implements {
            Branch::from_field(1),
            TakenSuccessor(|_, _, condition| Some(usize::from(!condition.cast::<BoolAttribute>()?.value()))),
        }
        syntax: format(
            "$condition (`weights` `(` $branch_weights^ `)` )? `,` $true_dest (`(` $true_dest_operands^ `:` \
             type($true_dest_operands) `)`)? `,` $false_dest (`(` $false_dest_operands^ `:` \
             type($false_dest_operands) `)`)? attr-dict"
        ),
        verify: verify::weights,
    }

    /// Continues at the block whose case equals an integer, or else at the default one.
    op Switch = "cf.switch" {
        operands { flag: ANY_INTEGER, default_operands*: ANY_TYPE, case_operands*: ANY_TYPE }
        attributes { case_values?: IntegerElements, case_operand_segments: NonNegative<I32Array> }
        successors { default_destination, case_destinations* }
        traits { OperandSegments, Pure, Terminator }
        implements {
            Branch::from_field(1).with_segments("case_operand_segments"),
            TakenSuccessor(crate::canonicalize::taken_case),
        }
        syntax: custom(syntax::parse_switch, syntax::print_switch),
        verify: verify::switch,
    }
}

impl SwitchOperation {
    /// The operands that go to each case's block.
    pub fn operands_by_case<'a>(self, ir: &'a Arena) -> impl Iterator<Item = &'a [marlstone_ir::Value]> {
        let mut rest = self.case_operands(ir);
        self.case_operand_segments(ir).iter().map_while(move |&count| rest.split_off(..count as usize))
    }
}
