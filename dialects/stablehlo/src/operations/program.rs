//! Constants, tuples, tokens, random numbers and calls.

use marlstone_ir::{Arena, Attribute, Create, Location, Operation, OperationState, Type, Value};

use super::prelude::*;

operations! {
    group stablehlo_program;

    /// A tensor that an attribute holds. A quantized one is given as the integers that store it.
    op Constant = "stablehlo.constant" {
        attributes { value: Elements }
        inferred results { result: all_of(&[TENSOR_OR_PER_AXIS, STATIC_SHAPE]) }
        traits { Pure, ConstantLike }
        implements { RefinesInferredResults, ResultNames::with(name_constant) }
        syntax: custom(syntax::parse_constant, syntax::print_constant),
        infer: infer::constant,
        verify: verify::program::constant,
    }

    /// A tuple of the operands.
    op Tuple = "stablehlo.tuple" {
        operands { values*: ANY_VALUE }
        inferred results { result: TUPLE }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: custom(syntax::parse_tuple, syntax::print_tuple),
        infer: infer::tuple,
    }

    /// One member of a tuple.
    op GetTupleElement = "stablehlo.get_tuple_element" {
        operands { operand: TUPLE }
        attributes { index: NonNegative<I32> }
        inferred results { result: ANY_VALUE }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: format("$operand `[` $index `]` attr-dict `:` functional-type(operands, results)"),
        infer: infer::tuple_element,
    }

    /// A token that waits for nothing.
    op CreateToken = "stablehlo.create_token" {
        inferred results { result: TOKEN }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: format("attr-dict `:` type($result)"),
        infer: infer::token,
    }

    /// A token that waits for all of the operands.
    op AfterAll = "stablehlo.after_all" {
        operands { inputs*: TOKEN }
        inferred results { result: TOKEN }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::token,
    }

    /// The operands, once all of them have been computed.
    op OptimizationBarrier = "stablehlo.optimization_barrier" {
        operands { inputs*: one_of(&[TENSOR, TOKEN]) }
        inferred results { results*: one_of(&[TENSOR, TOKEN]) }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: custom(syntax::parse_barrier, syntax::print_barrier),
        infer: infer::operand_types,
    }

    /// Random numbers: uniform from `a` to below `b`, or normal with mean `a` and deviation `b`.
    op Rng = "stablehlo.rng" {
        operands {
            a: all_of(&[ranked_tensor_of(&one_of(&[I1, INTEGER, FLOAT])), SCALAR]),
            b: all_of(&[ranked_tensor_of(&one_of(&[I1, INTEGER, FLOAT])), SCALAR]),
            shape: STATIC_SIZES,
        }
        attributes { rng_distribution: RngDistribution }
        inferred results { result: ranked_tensor_of(&one_of(&[I1, INTEGER, FLOAT])) }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: format(
            "$a `,` $b `,` $shape `,` `distribution` `=` `` $rng_distribution attr-dict `:` \
             functional-type(operands, results)"
        ),
        infer: infer::random,
    }

    /// Random bits that follow from a state, and the next state.
    op RngBitGenerator = "stablehlo.rng_bit_generator" {
        operands { initial_state: ranked_tensor_of(&one_of(&[INTEGER, FLOAT])) }
        attributes { rng_algorithm: RngAlgorithm }
        results {
            output_state: ranked_tensor_of(&one_of(&[INTEGER, FLOAT])),
            output: all_of(&[ranked_tensor_of(&one_of(&[INTEGER, FLOAT])), STATIC_SHAPE]),
        }
        traits { NoMemoryEffect }
        implements { IF_STATIC, ResultNames::each(&["output_state", "output"]) }
        syntax: format(
            "$initial_state `,` `algorithm` `=` `` $rng_algorithm attr-dict `:` functional-type(operands, results)"
        ),
        verify: verify::program::rng_bit_generator,
    }

    /// An operation with a name of its own, which means the same as a call of its decomposition.
    op Composite = "stablehlo.composite" {
        operands { inputs*: FOREIGN_VALUE }
        attributes {
            composite_name as "name": Str,
            composite_attributes?: Dictionary,
            decomposition: FlatSymbolRef,
            version?: I32 = 0,
        }
        results { results*: FOREIGN_VALUE }
        regions { composite_regions*: ANY_REGION }
        implements { SymbolUses(verify::program::decomposition) }
        syntax: custom(syntax::parse_composite, syntax::print_composite),
        verify: verify::program::composite,
    }

    /// Calls a function that the compiler or its user supplies.
    op CustomCall = "stablehlo.custom_call" {
        operands { inputs*: FOREIGN_VALUE }
        attributes {
            call_target_name: SymbolName,
            has_side_effect?: Bool = false,
            backend_config?: BackendConfig,
            api_version?: CustomCallApiVersion = CustomCallApiVersion::Original,
            called_computations?: ArrayOf<FlatSymbolRef> = Vec::new(),
            operand_layouts?: ArrayOf<Layout>,
            result_layouts?: ArrayOf<Layout>,
            output_operand_aliases?: ArrayOf<OutputOperandAlias> = Vec::new(),
            result_tilings?: ArrayOf<ArrayOf<Layout>>,
        }
        results { results*: FOREIGN_VALUE }
        implements { EffectsOf(custom_call_effects) }
        syntax: format("$call_target_name `(` $inputs `)` attr-dict `:` functional-type(operands, results)"),
        verify: verify::custom_call::custom_call,
    }
}

fn name_constant(constant: Operation, ir: &Arena, set_name: SetName) {
    let result = constant.results(ir)[0];
    set_name(result, &if result.ty(ir).element_type_or_self().is_integer() { "c" } else { "cst" });
}

fn custom_call_effects(call: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let has_effects = call.cast::<CustomCallOperation>(ir).is_none_or(|call| call.has_side_effect(ir));
    let has_buffers = call.operand_types(ir).chain(call.result_types(ir)).any(|ty| ty.is_memref());
    if has_effects || has_buffers { vec![(EffectKind::Read, None), (EffectKind::Write, None)] } else { Vec::new() }
}

pub(crate) fn materialize_constant<'c>(
    ir: &mut dyn Create<'c>,
    value: Attribute<'c>,
    ty: Type<'c>,
    location: Location<'c>,
) -> Option<Value> {
    if !value.is_elements() || value.ty() != Some(ty) || !TENSOR.accepts(ty) {
        return None;
    }
    let mut state = OperationState::new(ConstantOperation::definition(), location);
    state.set_attribute("value", value);
    state.add_results(&[ty]);
    Some(ir.create(&state).results(ir.arena())[0])
}
