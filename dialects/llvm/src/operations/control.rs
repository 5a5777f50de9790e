//! Branches, calls and exceptions.

use marlstone_ir::{Arena, Operation};
use marlstone_parser::prelude::*;
use marlstone_support::IntegerElements;

use crate::{attributes::*, constraints::*, syntax::*, types::*, verify};

operations! {
    group llvm_control_operations;

    /// Marks its block, so that its address can be taken.
    op BlockTag = "llvm.blocktag" {
        attributes { tag: BlockTag }
        syntax: format("$tag attr-dict"),
    }

    /// Continues at a block.
    op Br = "llvm.br" {
        operands { dest_operands*: TYPE }
        attributes { loop_annotation?: LoopAnnotation }
        successors { dest }
        traits { Pure, Terminator }
        implements { Branch::from_field(0) }
        syntax: format("$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict"),
    }

    /// Calls a function by name, or else the one that its first operand points to.
    op Call = "llvm.call" {
        operands { callee_operands*: TYPE, op_bundle_operands*: TYPE }
        attributes {
            var_callee_type?: LlvmFunction,
            callee?: FlatSymbolRef,
            fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE,
            calling_convention as "CConv": CallingConvention = CallingConvention::C,
            tail_call_kind as "TailCallKind": TailCallKind = TailCallKind::None,
            memory_effects?: MemoryEffects,
            op_bundle_sizes: I32Array,
            op_bundle_tags?: Array,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        flags { convergent, no_unwind, will_return, no_inline, always_inline, inline_hint }
        results { result?: TYPE }
        traits { OperandSegments }
        implements { CALL, SymbolUses(verify::callee) }
        syntax: custom(parse_call, print_call),
        verify: verify::call,
    }

    /// Calls any of LLVM's intrinsics by name.
    op CallIntrinsic = "llvm.call_intrinsic" {
        operands { args*: TYPE, op_bundle_operands*: TYPE }
        attributes {
            intrin: Str,
            fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE,
            op_bundle_sizes: I32Array,
            op_bundle_tags?: Array,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        results { results?: TYPE }
        traits { OperandSegments }
        syntax: custom(parse_call_intrinsic, print_call_intrinsic),
        verify: verify::call_intrinsic,
    }

    /// Continues at one of two blocks.
    op CondBr = "llvm.cond_br" {
        operands { condition: I1, true_dest_operands*: TYPE, false_dest_operands*: TYPE }
        attributes { branch_weights?: I32Array, loop_annotation?: LoopAnnotation }
        successors { true_dest, false_dest }
        traits { OperandSegments, Pure, Terminator }
        implements { Branch::from_field(1) }
        syntax: format(
            "$condition ( `weights` `(` $branch_weights^ `)` )? `,` $true_dest (`(` $true_dest_operands^ `:` \
             type($true_dest_operands) `)`)? `,` $false_dest (`(` $false_dest_operands^ `:` \
             type($false_dest_operands) `)`)? attr-dict"
        ),
        verify: verify::weights,
    }

    /// Continues at the listed block that has a given address.
    op IndirectBr = "llvm.indirectbr" {
        operands { addr: POINTER, succ_operands*: ANY_TYPE }
        attributes { indbr_operand_segments: I32Array }
        successors { successors* }
        traits { Pure, Terminator }
        implements { Branch::from_field(1).with_segments("indbr_operand_segments") }
        syntax: custom(parse_indirect_br, print_indirect_br),
        verify: verify::indirect_br,
    }

    /// Runs assembly code.
    op InlineAsm = "llvm.inline_asm" {
        operands { operands*: TYPE }
        attributes {
            asm_string: Str,
            constraints: Str,
            tail_call_kind: TailCallKind = TailCallKind::None,
            asm_dialect?: AsmDialect,
            operand_attrs?: Array,
        }
        flags { has_side_effects, is_align_stack }
        results { res?: TYPE }
        implements { EffectsOf(assembly_effects) }
        syntax: format(
            "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? (`tail_call_kind` `=` \
             $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)? attr-dict \
             $asm_string `,` $constraints operands `:` functional-type(operands, results)"
        ),
        verify: verify::inline_asm,
    }

    /// Calls a function, and continues at one block if it returns and at another if it throws.
    op Invoke = "llvm.invoke" {
        operands {
            callee_operands*: TYPE,
            normal_dest_operands*: TYPE,
            unwind_dest_operands*: TYPE,
            op_bundle_operands*: TYPE,
        }
        attributes {
            var_callee_type?: LlvmFunction,
            callee?: FlatSymbolRef,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            branch_weights?: I32Array,
            calling_convention as "CConv": CallingConvention = CallingConvention::C,
            op_bundle_sizes: I32Array,
            op_bundle_tags?: Array,
        }
        results { result?: TYPE }
        successors { normal_dest, unwind_dest }
        traits { OperandSegments, Terminator }
        implements {
            CALL,
            Branch::from_field(1),
        }
        syntax: custom(parse_invoke, print_invoke),
        verify: verify::invoke,
    }

    /// Receives an exception.
    op Landingpad = "llvm.landingpad" {
        operands { clauses*: TYPE }
        flags { cleanup }
        results { res: TYPE }
        syntax: custom(parse_landingpad, print_landingpad),
        verify: verify::landingpad,
    }

    /// Passes an exception on to the caller.
    op Resume = "llvm.resume" {
        operands { value: TYPE }
        traits { Terminator }
        syntax: format("$value attr-dict `:` type($value)"),
    }

    /// Ends a function or an initializer.
    op Return = "llvm.return" {
        operands { arg?: TYPE }
        traits { Pure, ReturnLike, Terminator }
        syntax: format("attr-dict ($arg^ `:` type($arg))?"),
        verify: verify::returned_value,
    }

    /// Continues at the block whose case equals an integer, or else at the default one.
    op Switch = "llvm.switch" {
        operands { value: SIGNLESS_INTEGER, default_operands*: ANY_TYPE, case_operands*: ANY_TYPE }
        attributes { case_values?: IntegerElements, case_operand_segments: I32Array, branch_weights?: I32Array }
        successors { default_destination, case_destinations* }
        traits { OperandSegments, Pure, Terminator }
        implements { Branch::from_field(1).with_segments("case_operand_segments") }
        syntax: custom(parse_switch, print_switch),
        verify: verify::switch,
    }

    /// A point that is never reached.
    op Unreachable = "llvm.unreachable" {
        traits { Terminator }
        syntax: format("attr-dict"),
    }
}

const CALL: Call = Call { callee: "callee", arguments: "callee_operands" };

fn assembly_effects(assembly: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let is_pure = assembly.attribute(ir, "has_side_effects").is_none();
    if is_pure { Vec::new() } else { vec![(EffectKind::Write, None), (EffectKind::Read, None)] }
}
