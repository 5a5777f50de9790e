//! Arm's graphs of tensors.

use marlstone_parser::prelude::*;
use marlstone_support::function::CALLABLE;

use crate::{constraints::*, rules::*, syntax, verify};

operations! {
    group spirv_graph_operations;

    /// A dataflow computation on whole tensors.
    op GraphARM = "spirv.ARM.Graph" {
        attributes {
            function_type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            entry_point?: Bool,
            sym_name: SymbolName,
        }
        regions { body: ANY_REGION }
        traits { AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        rules { IN_MODULE }
        implements { CALLABLE }
        syntax: custom(syntax::parse_graph, syntax::print_graph),
        verify: verify::graph,
    }

    /// A tensor that the host supplies under a number.
    op GraphConstantARM = "spirv.ARM.GraphConstant" {
        attributes { graph_constant_id: I32 }
        results { output: TENSOR }
        traits { Pure }
        rules { IN_GRAPH }
        syntax: format("attr-dict `:` type($output)"),
    }

    /// Offers a graph to the host, with the variables of its inputs and outputs.
    op GraphEntryPointARM = "spirv.ARM.GraphEntryPoint" {
        attributes { r#fn: FlatSymbolRef, interface: ArrayOf<SymbolRef> }
        rules { IN_MODULE }
        implements { syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_graph_entry_point, syntax::print_graph_entry_point),
    }

    /// Ends a graph and gives its results.
    op GraphOutputsARM = "spirv.ARM.GraphOutputs" {
        operands { value*: TENSOR }
        traits { Pure, Terminator }
        rules { IN_GRAPH }
        syntax: format("$value attr-dict `:` type($value)"),
        verify: verify::graph_outputs,
    }
}
