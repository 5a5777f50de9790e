//! Functions, tuning, and the links to other dialects.

use marlstone_ir::interfaces::FitsSyntax;

use super::*;

/// Without the optional region before it, an attribute dictionary would be read as that region.
const DICTIONARY_NEEDS_REGION: FitsSyntax = FitsSyntax(|operation, ir| {
    !operation.has_discardable_attributes(ir) || operation.regions(ir)[0].entry_block(ir).is_some()
});

operations! {
    group transform_extensions;

    /// Looks up keys in the target's data layout.
    op DltiQuery = "transform.dlti.query" {
        operands { target: HANDLE }
        attributes { keys: ArrayOf<AnyAttribute> }
        results { associated_attr: PARAMETER }
        implements { Role::Transform }
        syntax: format("$keys `at` $target attr-dict `:` functional-type(operands, results)"),
    }

    /// Inserts a call, with casts around it.
    op FuncCastAndCall = "transform.func.cast_and_call" {
        operands { insertion_point: HANDLE, inputs?: VALUE_HANDLE, outputs?: VALUE_HANDLE, function?: HANDLE }
        attributes { function_name?: SymbolRef }
        flags { insert_after }
        results { result: HANDLE }
        regions { conversions: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, NoTerminator, GraphRegions }
        implements { Role::Transform, DICTIONARY_NEEDS_REGION }
        syntax: format(
            "($function_name^)? ($function^)? ( `(` $inputs^ `)` )? ( `->` $outputs^ )? (`after` \
             $insert_after^):(`before`)? $insertion_point ($conversions^)? attr-dict `:` functional-type(operands, \
             results)"
        ),
        verify_regions: verify::cast_and_call,
    }

    /// Merges the arguments for which the one call passes the same value.
    op FuncDeduplicateFuncArgs = "transform.func.deduplicate_func_args" {
        operands { module: HANDLE }
        attributes { function_name: SymbolRef }
        results { transformed_module: HANDLE, transformed_function: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$function_name `at` $module attr-dict `:` functional-type(operands, results)"),
    }

    /// Reorders a function's arguments and results.
    op FuncReplaceFuncSignature = "transform.func.replace_func_signature" {
        operands { module: HANDLE }
        attributes { function_name: SymbolRef, args_interchange: I32Array, results_interchange: I32Array }
        flags { adjust_func_calls }
        results { transformed_module: HANDLE, transformed_function: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$function_name `args_interchange` `=` $args_interchange `results_interchange` `=` $results_interchange \
             `at` $module attr-dict `:` functional-type(operands, results)"
        ),
    }

    /// The nested operations that fit an IRDL description.
    op IrdlCollectMatching = "transform.irdl.collect_matching" {
        operands { root: HANDLE }
        results { matched: HANDLE }
        regions { body: SINGLE_BLOCK }
        traits { SymbolTable, NoTerminator }
        implements { Role::Transform }
        syntax: format("`in` $root `:` functional-type(operands, results) attr-dict-with-keyword regions"),
    }

    /// States constraints on parameters.
    op SmtConstrainParams = "transform.smt.constrain_params" {
        operands { params*: PARAMETER }
        results { results*: PARAMETER }
        regions { body: SINGLE_BLOCK }
        traits { SingleBlock }
        rules { terminated_by(marlstone_smt::YieldOperation::definition) }
        implements { Role::Transform }
        syntax: format("`(` $params `)` attr-dict `:` functional-type(operands, results) $body"),
    }

    /// Accepts an operation with a sparse operand or result.
    op SparseTensorMatchSparseInout = "transform.sparse_tensor.match.sparse_inout" {
        operands { target: HANDLE }
        results { result: HANDLE }
        implements { Role::Match }
        syntax: format(
            "$target attr-dict `:` custom<SemiFunctionType>(type($target), type($result))"
        ).with(&[SEMI_FUNCTION_TYPE]),
    }

    /// Runs the region that a tuner chose.
    op TuneAlternatives = "transform.tune.alternatives" {
        operands { selected_region_param?: PARAMETER }
        attributes { name: Str, selected_region_attr?: AnyInteger }
        results { results*: ANY_HANDLE_OR_PARAMETER }
        regions { alternatives*: SINGLE_BLOCK }
        traits { NoRegionArguments }
        rules { terminated_by(YieldOperation::definition) }
        implements { Role::Transform }
        syntax: format(
            "`<` $name `>` (`selected_region` `=` custom<AlternativesOpSelectedRegion>( $selected_region_attr, \
             $selected_region_param)^)? attr-dict-with-keyword (`:` type($selected_region_param)^)? (`->` \
             type($results)^)? regions"
        ).with(&[SELECTED_REGION]),
    }

    /// A parameter that a tuner chooses among options.
    op TuneKnob = "transform.tune.knob" {
        attributes { name: Str, options: AnyAttribute, selected?: AnyAttribute }
        results { result: PARAMETER }
        implements { Role::Transform }
        syntax: format("`<` $name `>` (`=` $selected^ `from`)? `options` `=` $options attr-dict `->` type(results)"),
    }
}
