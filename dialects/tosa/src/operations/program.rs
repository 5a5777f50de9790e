//! Constants, variables and control flow.

use marlstone_ir::{Arena, DYNAMIC, RankedTensorType};
use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax, types::*, verify};

operations! {
    group tosa_program_operations;

    /// Runs one of two regions on the inputs.
    op If = "tosa.cond_if" {
        operands { condition: BOOL_TENSOR, input_list*: TENSOR }
        results { output_list*: TENSOR }
        regions { then_graph: SINGLE_BLOCK, else_graph: SINGLE_BLOCK }
        traits { RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_if, syntax::print_if),
        verify: verify::cond_if,
    }

    /// A constant tensor.
    op Const = "tosa.const" {
        attributes { values: Elements }
        results { output: TENSOR }
        traits { ConstantLike, Pure }
        rules { same_shape(&["values", "output"]) }
        verify: verify::constant,
    }

    /// An operation that only some back end knows.
    op Custom = "tosa.custom" {
        operands { input_list*: TENSOR }
        attributes { operator_name: Str, domain_name: Str, implementation_attrs: Str }
        results { output_list*: TENSOR }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    /// A tensor that keeps its value between runs.
    op Variable = "tosa.variable" {
        attributes { sym_name: SymbolName, var_shape: IndexElements, r#type: AnyType, initial_value?: AnyAttribute }
        traits { Symbol }
        syntax: format(
            "$sym_name attr-dict custom<TypeOrValue>($var_shape, $type, $initial_value)"
        ).with(&[syntax::TYPE_OR_VALUE]),
    }

    /// The present value of a variable.
    op VariableRead = "tosa.variable_read" {
        attributes { name_value as "name": SymbolName }
        results { output1: TENSOR }
        implements { SymbolUses(verify::variable_access) }
        syntax: format("$name attr-dict `:` type($output1)"),
    }

    /// Changes a variable.
    op VariableWrite = "tosa.variable_write" {
        operands { input1: TENSOR }
        attributes { name_value as "name": SymbolName }
        implements { SymbolUses(verify::variable_access) }
        syntax: format("$name attr-dict `,` $input1 `:` type($input1)"),
    }

    /// Runs the second region for as long as the first yields true.
    op While = "tosa.while_loop" {
        operands { input_list*: TENSOR }
        results { output_list*: TENSOR }
        regions { cond_graph: SINGLE_BLOCK, body_graph: SINGLE_BLOCK }
        traits { RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_while, syntax::print_while),
        verify: verify::while_loop,
    }

    /// Ends a region and gives its results.
    op Yield = "tosa.yield" {
        operands { inputs*: TENSOR }
        traits { Terminator, Pure }
        syntax: format("$inputs attr-dict `:` type($inputs)"),
    }
}

impl VariableOperation {
    /// The type of the tensor that it holds.
    pub fn tensor_type<'c>(self, ir: &Arena<'c>) -> RankedTensorType<'c> {
        let sizes = self.var_shape(ir).i64s().into_iter().flatten();
        let shape: Vec<i64> = sizes.map(|size| if size == -1 { DYNAMIC } else { size }).collect();
        RankedTensorType::new(&shape, self.r#type(ir), None)
    }
}
