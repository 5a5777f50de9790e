//! Control flow, reports, and the transforms that know no dialect.

use super::*;

operations! {
    group transform_control;

    /// Tries each region in turn, undoing those that fail.
    op Alternatives = "transform.alternatives" {
        operands { scope?: HANDLE }
        results { results*: HANDLE }
        regions { alternatives*: SINGLE_BLOCK }
        traits { IsolatedFromAbove }
        rules { terminated_by(YieldOperation::definition) }
        implements { Role::Transform, Consumes(1) }
        syntax: format("($scope^ `:` type($scope))? (`->` type($results)^)? attr-dict-with-keyword regions"),
        verify_regions: verify::alternatives,
    }

    /// Sets an attribute on each operation.
    op Annotate = "transform.annotate" {
        operands { target: HANDLE, param?: PARAMETER }
        attributes { name: Str }
        implements { Role::Transform }
        syntax: format("$target $name attr-dict (`=` $param^)?`:` type($target) (`,` type($param)^)?"),
    }

    /// Runs a dialect conversion with the patterns in its region.
    op ApplyConversionPatterns = "transform.apply_conversion_patterns" {
        operands { target: HANDLE }
        attributes {
            legal_ops?: ArrayOf<Str>,
            illegal_ops?: ArrayOf<Str>,
            legal_dialects?: ArrayOf<Str>,
            illegal_dialects?: ArrayOf<Str>,
        }
        flags { partial_conversion, preserve_handles }
        regions { patterns: AT_MOST_ONE_BLOCK, default_type_converter_region*: AT_MOST_ONE_BLOCK }
        traits { NoTerminator, GraphRegions, SingleBlock }
        implements { Role::Transform }
        syntax: format(
            "`to` $target $patterns (`with` `type_converter` $default_type_converter_region^)? attr-dict `:` \
             type($target)"
        ),
        verify_regions: verify::apply_conversion_patterns,
    }

    /// Merges equal operations.
    op ApplyCse = "transform.apply_cse" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("`to` $target attr-dict `:` type($target)"),
    }

    /// Erases unused operations without effects.
    op ApplyDce = "transform.apply_dce" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("`to` $target attr-dict `:` type($target)"),
    }

    /// Hoists invariant operations out of each loop.
    op ApplyLicm = "transform.apply_licm" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("`to` $target attr-dict `:` type($target)"),
    }

    /// Applies the patterns in its region until nothing changes.
    op ApplyPatterns = "transform.apply_patterns" {
        operands { target: HANDLE }
        attributes { max_iterations: I64 = -1, max_num_rewrites: I64 = -1 }
        flags { apply_cse }
        regions { patterns: AT_MOST_ONE_BLOCK }
        traits { NoTerminator, GraphRegions, SingleBlock }
        implements { Role::Transform }
        syntax: format("`to` $target $patterns attr-dict `:` type($target)"),
        verify_regions: verify::apply_patterns,
    }

    /// Runs a pass by name.
    op ApplyRegisteredPass = "transform.apply_registered_pass" {
        operands { target: HANDLE, dynamic_options*: PARAMETER }
        attributes { pass_name: Str, options: PassOptions = None }
        results { result: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$pass_name (`with` `options` `=` custom<ApplyRegisteredPassOptions>($options, $dynamic_options)^)? `to` \
             $target attr-dict `:` functional-type(operands, results)"
        ).with(&[PASS_OPTIONS]),
        verify: verify::apply_registered_pass,
    }

    /// What a matcher yields for each nested operation that it accepts.
    op CollectMatching = "transform.collect_matching" {
        operands { root: HANDLE }
        attributes { matcher: SymbolRef }
        results { results*: ANY_HANDLE_OR_PARAMETER }
        implements { Role::Transform, SymbolUses(verify::collect_matching_symbols) }
        syntax: format("$matcher `in` $root attr-dict `:` functional-type($root, $results)"),
    }

    /// Reports a parameter.
    op DebugEmitParamAsRemark = "transform.debug.emit_param_as_remark" {
        operands { param: PARAMETER, anchor?: HANDLE }
        attributes { message?: Str }
        implements { Role::Match }
        syntax: format("$param (`,` $message^)? (`at` $anchor^)?attr-dict `:` type($param) (`,` type($anchor)^)?"),
    }

    /// Reports a message at each operation or value.
    op DebugEmitRemarkAt = "transform.debug.emit_remark_at" {
        operands { at: ANY_HANDLE }
        attributes { message: Str }
        implements { Role::Match }
        syntax: format("$at `,` $message attr-dict `:` type($at)"),
    }

    /// Runs its body once for each entry of its handles.
    op Foreach = "transform.foreach" {
        operands { targets*: ANY_HANDLE_OR_PARAMETER }
        flags { with_zip_shortest }
        results { results*: ANY_HANDLE_OR_PARAMETER }
        regions { body: SINGLE_BLOCK }
        rules { terminated_by(YieldOperation::definition) }
        implements { Role::Transform }
        syntax: format(
            "$targets oilist(`with_zip_shortest` $with_zip_shortest) `:` type($targets) (`->` type($results)^)? $body \
             attr-dict"
        ),
        verify_regions: verify::foreach,
    }

    /// Runs, on each nested operation, the action of the first matcher that accepts it.
    op ForeachMatch = "transform.foreach_match" {
        operands { root: HANDLE, forwarded_inputs*: ANY_HANDLE_OR_PARAMETER }
        attributes { matchers: ArrayOf<SymbolRef>, actions: ArrayOf<SymbolRef> }
        flags { restrict_root, flatten_results }
        results { updated: HANDLE, forwarded_outputs*: ANY_HANDLE_OR_PARAMETER }
        implements {
            Role::Transform,
            Consumes(1),
            ResultNames::with(name_updated_root),
            SymbolUses(verify::foreach_match_symbols),
        }
        syntax: format(
            "oilist( `restrict_root` $restrict_root | `flatten_results` $flatten_results ) `in` $root (`,` \
             $forwarded_inputs^)? custom<ForeachMatchSymbols>($matchers, $actions) attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[MATCHERS_AND_ACTIONS]),
        verify: verify::foreach_match,
    }

    /// Runs a named sequence.
    op Include = "transform.include" {
        operands { arguments*: ANY_HANDLE_OR_PARAMETER }
        attributes {
            target: SymbolRef,
            failure_propagation_mode: FailureMode,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        results { results*: ANY_HANDLE_OR_PARAMETER }
        implements { Role::Match, SymbolUses(verify::include_symbols) }
        syntax: format(
            "$target `failures` `(` $failure_propagation_mode `)``(` $arguments `)` attr-dict `:` \
             functional-type($arguments, $results)"
        ),
    }

    /// A function of transforms.
    op NamedSequence = "transform.named_sequence" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            sym_visibility?: Str,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        regions { body: AT_MOST_ONE_BLOCK }
        traits { Symbol, IsolatedFromAbove }
        implements { Role::Transform, function::CALLABLE }
        syntax: custom(function::parse, function::print),
        verify_regions: verify::named_sequence,
    }

    /// The nested operations that a PDL pattern accepts.
    op PdlMatch = "transform.pdl_match" {
        operands { root: HANDLE }
        attributes { pattern_name: SymbolRef }
        results { matched: HANDLE }
        implements { Role::Transform }
        syntax: format("$pattern_name `in` $root attr-dict `:` functional-type(operands, results)"),
    }

    /// Prints operations.
    op Print = "transform.print" {
        operands { target?: HANDLE }
        attributes { name?: Str }
        flags { assume_verified, use_local_scope, skip_regions }
        implements { Role::Match }
        syntax: format("$target attr-dict (`:` type($target)^)?"),
    }

    /// Runs the transforms of its body in order.
    op Sequence = "transform.sequence" {
        operands { root?: HANDLE, extra_bindings*: ANY_HANDLE_OR_PARAMETER }
        attributes { failure_propagation_mode: FailureMode }
        results { results*: HANDLE }
        regions { body: SINGLE_BLOCK }
        traits { OperandSegments }
        rules { terminated_by(YieldOperation::definition) }
        implements { Role::Match, DefaultDialect("transform") }
        syntax: format(
            "custom<SequenceOpOperands>($root, type($root), $extra_bindings, type($extra_bindings)) (`->` \
             type($results)^)? `failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword regions"
        ).with(&[SEQUENCE_OPERANDS]),
        verify_regions: verify::sequence,
    }

    /// Runs the verifier on each operation.
    op Verify = "transform.verify" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("$target attr-dict `:` type($target)"),
    }

    /// Holds PDL patterns, and a transform that uses them.
    op WithPdlPatterns = "transform.with_pdl_patterns" {
        operands { root?: HANDLE }
        regions { body: SINGLE_BLOCK }
        traits { NoTerminator, SymbolTable }
        implements { Role::Transform, DefaultDialect("transform") }
        syntax: format("($root^ `:` type($root))? attr-dict-with-keyword regions"),
    }

    /// Ends a region of transforms.
    op Yield = "transform.yield" {
        operands { arguments*: ANY_HANDLE_OR_PARAMETER }
        traits { Terminator }
        syntax: format("operands attr-dict (`:` type($arguments)^)?"),
    }
}
