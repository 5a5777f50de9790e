//! The declarations.

use marlstone_parser::prelude::*;
use marlstone_support::function::{self, CALLABLE};

use crate::{expression, syntax, types::*, verify};

const OMITS_PREFIX: DefaultDialect = DefaultDialect("emitc");

operations! {
    group emitc_operations;

    /// `a + b`, on numbers or on a pointer and an offset.
    op Add = "emitc.add" {
        operands { lhs: SUPPORTED, rhs: SUPPORTED }
        results { result: SUPPORTED }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::add,
    }

    /// `a - b`, on numbers or pointers.
    op Sub = "emitc.sub" {
        operands { lhs: SUPPORTED, rhs: SUPPORTED }
        results { result: SUPPORTED }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::sub,
    }

    family {
        operands { lhs: NUMBER, rhs: NUMBER }
        results { result: NUMBER }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// `a * b`.
        op Mul = "emitc.mul";
        /// `a / b`.
        op Div = "emitc.div";
    }

    /// `a % b`.
    op Rem = "emitc.rem" {
        operands { lhs: INTEGRAL, rhs: INTEGRAL }
        results { result: INTEGRAL }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    family {
        operands { lhs: SUPPORTED, rhs: SUPPORTED }
        results { result: SUPPORTED }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// `a & b`.
        op BitwiseAnd = "emitc.bitwise_and";
        /// `a | b`.
        op BitwiseOr = "emitc.bitwise_or";
        /// `a ^ b`.
        op BitwiseXor = "emitc.bitwise_xor";
        /// `a << b`.
        op BitwiseLeftShift = "emitc.bitwise_left_shift";
        /// `a >> b`.
        op BitwiseRightShift = "emitc.bitwise_right_shift";
    }

    family {
        operands { operand: SUPPORTED }
        results { result: SUPPORTED }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// `~a`.
        op BitwiseNot = "emitc.bitwise_not";
        /// `-a`.
        op UnaryMinus = "emitc.unary_minus";
        /// `+a`.
        op UnaryPlus = "emitc.unary_plus";
    }

    family {
        operands { lhs: SUPPORTED, rhs: SUPPORTED }
        inferred results { result: I1 }
        syntax: format("operands attr-dict `:` type(operands)"),
    } for {
        /// `a && b`.
        op LogicalAnd = "emitc.logical_and";
        /// `a || b`.
        op LogicalOr = "emitc.logical_or";
    }

    /// `!a`.
    op LogicalNot = "emitc.logical_not" {
        operands { operand: SUPPORTED }
        inferred results { result: I1 }
        syntax: format("operands attr-dict `:` type(operands)"),
    }

    /// Compares two values.
    op Cmp = "emitc.cmp" {
        operands { lhs: SUPPORTED, rhs: SUPPORTED }
        attributes { predicate: CmpPredicate }
        results { result: SUPPORTED }
        syntax: format("$predicate `,` operands attr-dict `:` functional-type(operands, results)"),
    }

    /// `condition ? a : b`.
    op Conditional = "emitc.conditional" {
        operands { condition: I1, true_value: SUPPORTED, false_value: SUPPORTED }
        inferred results { result: SUPPORTED }
        rules { same_type(&["true_value", "false_value", "result"]) }
        syntax: format("operands attr-dict `:` type($result)"),
    }

    /// Converts a value as a C cast does.
    op Cast = "emitc.cast" {
        operands { source: SUPPORTED }
        results { dest: SUPPORTED }
        syntax: format("$source attr-dict `:` type($source) `to` type($dest)"),
        verify: verify::cast,
    }

    /// A pointer to an lvalue.
    op AddressOf = "emitc.address_of" {
        operands { reference: LVALUE }
        inferred results { result: POINTER }
        rules { derived("result", "reference", pointer_to_lvalue) }
        syntax: format("$reference `:` type($reference) attr-dict"),
    }

    /// The lvalue that a pointer points to.
    op Dereference = "emitc.dereference" {
        operands { pointer: POINTER }
        inferred results { result: LVALUE }
        rules { derived("result", "pointer", lvalue_of_pointee) }
        syntax: format("$pointer `:` type($pointer) attr-dict"),
    }

    /// Applies `&` or `*`, which is given as a string.
    op Apply = "emitc.apply" {
        operands { operand: one_of(&[SUPPORTED, LVALUE]) }
        attributes { applicable_operator as "applicableOperator": Str }
        results { result: SUPPORTED }
        syntax: format("$applicableOperator `(` $operand `)` attr-dict `:` functional-type($operand, results)"),
        verify: verify::apply,
    }

    /// Stores a value in an lvalue.
    op Assign = "emitc.assign" {
        operands { var: LVALUE, value: SUPPORTED }
        implements { Effects(&[Effect::write("var")]) }
        syntax: format(
            "$value `:` type($value) `to` $var `:` custom<ShortLvalue>(type($var)) attr-dict"
        ).with(&[syntax::SHORT_LVALUE]),
        verify: verify::assign,
    }

    /// The value that an lvalue holds.
    op Load = "emitc.load" {
        operands { operand: LVALUE }
        inferred results { result: ANY_TYPE }
        rules { derived("result", "operand", held_type) }
        implements { Effects(&[Effect::read("operand")]) }
        syntax: format("$operand attr-dict `:` custom<ShortLvalue>(type($operand))").with(&[syntax::SHORT_LVALUE]),
    }

    /// `a.member`.
    op Member = "emitc.member" {
        operands { operand: OPAQUE_LVALUE }
        attributes { member: Str }
        results { result: PLACE }
    }

    /// `a->member`.
    op MemberOfPtr = "emitc.member_of_ptr" {
        operands { operand: POINTER_LVALUE }
        attributes { member: Str }
        results { result: PLACE }
    }

    /// `a[i][j]`, as an lvalue.
    op Subscript = "emitc.subscript" {
        operands { value: one_of(&[ARRAY, OPAQUE, POINTER]), indices*: SUPPORTED }
        results { result: LVALUE }
        syntax: format("$value `[` $indices `]` attr-dict `:` functional-type(operands, results)"),
        verify: verify::subscript,
    }

    /// A constant.
    op Constant = "emitc.constant" {
        attributes { value: Initializer }
        results { result: SUPPORTED }
        traits { ConstantLike }
        verify: verify::constant,
    }

    /// Source text that stands wherever its result is used.
    op Literal = "emitc.literal" {
        attributes { value: Str }
        results { result: SUPPORTED }
        traits { Pure }
        syntax: format("$value attr-dict `:` type($result)"),
        verify: verify::literal,
    }

    /// Declares a local variable.
    op Variable = "emitc.variable" {
        attributes { value: Initializer }
        results { result: PLACE }
        implements { Effects(&[Effect::allocate("result")]) }
        verify: verify::initial_value,
    }

    /// Operations that are written as one C expression.
    op Expression = "emitc.expression" {
        operands { defs*: one_of(&[SUPPORTED, LVALUE]) }
        flags { do_not_inline }
        results { result: SUPPORTED }
        regions { region: SINGLE_BLOCK }
        traits { GraphRegions, IsolatedFromAbove, SingleBlock }
        rules { terminated_by(YieldOperation::definition) }
        implements { OMITS_PREFIX, FitsSyntax(syntax::expression_fits) }
        syntax: custom(syntax::parse_expression, syntax::print_expression),
        verify: expression::verify,
    }

    /// Defines or declares a function.
    op Func = "emitc.func" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            specifiers?: ArrayOf<Str>,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        regions { body: ANY_REGION }
        traits { AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        implements { CALLABLE, OMITS_PREFIX }
        syntax: custom(function::parse, function::print),
        verify: verify::func,
    }

    /// Declares a function ahead of its definition.
    op DeclareFunc = "emitc.declare_func" {
        attributes { sym_name: FlatSymbolRef }
        implements { SymbolUses(verify::declared_function) }
        syntax: format("$sym_name attr-dict"),
    }

    /// Calls an `emitc.func`.
    op Call = "emitc.call" {
        operands { operands*: SUPPORTED }
        attributes { callee: FlatSymbolRef, arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
        results { results*: SUPPORTED }
        implements { Call { callee: "callee", arguments: "operands" }, SymbolUses(verify::callee) }
        syntax: format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"),
    }

    /// Calls a function of which only the name is known.
    op CallOpaque = "emitc.call_opaque" {
        operands { operands*: SUPPORTED }
        attributes { callee: Str, args?: Array, template_args?: Array }
        results { results*: SUPPORTED }
        syntax: format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"),
        verify: verify::call_opaque,
    }

    /// Leaves a function.
    op Return = "emitc.return" {
        operands { operand?: SUPPORTED }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["emitc.func"]) }
        syntax: format("attr-dict ($operand^ `:` type($operand))?"),
        verify: function::verify_return,
    }

    /// Runs its body, and again for as long as a condition holds.
    op Do = "emitc.do" {
        regions { body_region: SINGLE_BLOCK, condition_region: SINGLE_BLOCK }
        traits { NoTerminator, RecursiveEffects }
        implements { OMITS_PREFIX }
        syntax: custom(syntax::parse_do, syntax::print_do),
        verify: verify::do_while,
    }

    /// Counts from a lower bound up to an upper one.
    op For = "emitc.for" {
        operands { lower_bound: INTEGRAL, upper_bound: INTEGRAL, step: INTEGRAL }
        regions { region: SINGLE_BLOCK }
        traits { RecursiveEffects, SingleBlock }
        rules { same_type(&["lower_bound", "upper_bound", "step"]), terminated_by(YieldOperation::definition) }
        implements { OMITS_PREFIX }
        syntax: custom(syntax::parse_for, syntax::print_for),
        verify_regions: verify::for_loop,
    }

    /// Runs one of two regions.
    op If = "emitc.if" {
        operands { condition: I1 }
        regions { then_region: SINGLE_BLOCK, else_region: AT_MOST_ONE_BLOCK }
        traits { NoRegionArguments, RecursiveEffects, SingleBlock }
        rules { terminated_by(YieldOperation::definition) }
        implements { OMITS_PREFIX }
        syntax: custom(syntax::parse_if, syntax::print_if),
    }

    /// Runs the region whose case equals a value, or else the default one.
    op Switch = "emitc.switch" {
        operands { arg: INTEGRAL }
        attributes { cases: I64Array }
        regions { default_region: SINGLE_BLOCK, case_regions*: SINGLE_BLOCK }
        traits { RecursiveEffects, SingleBlock }
        rules { terminated_by(YieldOperation::definition) }
        implements { OMITS_PREFIX }
        syntax: format(
            "$arg `:` type($arg) attr-dict custom<SwitchCases>($cases, $case_regions) `\\n` `` `default` \
             $default_region"
        ).with(&[syntax::SWITCH_CASES]),
        verify: verify::switch,
    }

    /// Ends a region, and gives the value of an expression or a condition.
    op Yield = "emitc.yield" {
        operands { result?: SUPPORTED }
        traits { Pure, Terminator }
        rules { parent(&["emitc.do", "emitc.expression", "emitc.for", "emitc.if", "emitc.switch"]) }
        syntax: format("attr-dict ($result^ `:` type($result))?"),
        verify: verify::yielded,
    }

    /// A variable at file scope.
    op Global = "emitc.global" {
        attributes { sym_name: SymbolName, r#type: AnyType, initial_value?: Initializer }
        flags { extern_specifier, static_specifier, const_specifier }
        traits { Symbol }
        syntax: format(
            "(`extern` $extern_specifier^)? (`static` $static_specifier^)? (`const` $const_specifier^)? $sym_name \
             `:` custom<TypeAndInitialValue>($type, $initial_value) attr-dict"
        ).with(&[syntax::TYPE_AND_INITIAL_VALUE]),
        verify: verify::global,
    }

    /// Names a global.
    op GetGlobal = "emitc.get_global" {
        attributes { name: FlatSymbolRef }
        results { result: PLACE }
        traits { Pure }
        implements { SymbolUses(verify::named_global) }
        syntax: format("$name `:` type($result) attr-dict"),
    }

    /// A class, with its fields and methods.
    op Class = "emitc.class" {
        attributes { sym_name: SymbolName }
        flags { final_specifier }
        regions { body: ANY_REGION }
        traits {
            AutomaticAllocationScope,
            GraphRegions,
            IsolatedFromAbove,
            NoTerminator,
            SingleBlock,
            Symbol,
            SymbolTable,
        }
        syntax: format("(`final` $final_specifier^)? $sym_name attr-dict-with-keyword $body"),
    }

    /// A data member of a class.
    op Field = "emitc.field" {
        attributes { sym_name: SymbolName, r#type: AnyType, initial_value?: Initializer }
        traits { Symbol }
        rules { parent(&["emitc.class"]) }
        syntax: format(
            "$sym_name `:` custom<TypeAndInitialValue>($type, $initial_value) attr-dict"
        ).with(&[syntax::TYPE_AND_INITIAL_VALUE]),
        verify: verify::field,
    }

    /// The value of a field of the enclosing class.
    op GetField = "emitc.get_field" {
        attributes { field_name: FlatSymbolRef }
        results { result: SUPPORTED }
        traits { Pure }
        implements { SymbolUses(verify::named_field) }
        syntax: format("$field_name `:` type($result) attr-dict"),
        verify: verify::get_field,
    }

    /// What goes into one source file.
    op File = "emitc.file" {
        attributes { id: Str }
        regions { body_region: SINGLE_BLOCK }
        traits { GraphRegions, IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, SymbolTable }
        implements { OMITS_PREFIX }
        syntax: format("$id attr-dict-with-keyword $body_region"),
    }

    /// An `#include` line.
    op Include = "emitc.include" {
        attributes { include: Str }
        flags { is_standard_include }
        syntax: custom(syntax::parse_include, syntax::print_include),
    }

    /// Source text, in which each `{}` stands for an operand.
    op Verbatim = "emitc.verbatim" {
        operands { fmt_args*: one_of(&[SUPPORTED, LVALUE]) }
        attributes { value: Str }
        syntax: format("$value (`args` $fmt_args^ `:` type($fmt_args))? attr-dict"),
        verify: verify::verbatim,
    }
}
