//! The steps that find operations, or accept only some.

use marlstone_ir::interfaces::LoopLike;
use marlstone_ir::kinds::{AnyType, ArrayOf, Dictionary, I64, Str};
use marlstone_ir::{AffineMapAttribute, DictionaryAttribute, Operation, RankedTensorType, Traits, Type};
use marlstone_linalg::{IteratorType, Structured};
use marlstone_lowering::loops::Combiner;
use marlstone_transform::{AffineMapParamType, Comparison, HANDLE, MatchedInterface};

use super::handles::chosen_positions;
use super::{Entry, Failure, Outcome, ScriptStep, Table, control};
use crate::build::body;
use crate::structured::{ContractionLoops, ConvolutionLoops, Tiler, contraction_body};

pub(super) const STEPS: Table = &[
    ("match.operation_empty", |step| step.require(step.inputs[0].is_empty(), "is given an operation")),
    ("match.operation_name", match_name),
    ("match.param.cmpi", compare),
    ("match.structured", match_structured),
    ("match.structured.body", match_body),
    ("match.structured.classify_contraction_dims", classify_contraction),
    ("match.structured.classify_convolution_dims", classify_convolution),
    ("match.structured.dim", match_loops),
    ("match.structured.elemental_bitwidth", element_width),
    ("match.structured.init", |step| match_operands(step, true)),
    ("match.structured.input", |step| match_operands(step, false)),
    ("match.structured.num_inits", |step| count(step, |operation, step| operation.outputs(step).len())),
    ("match.structured.num_inputs", |step| count(step, |operation, step| operation.inputs(step).len())),
    ("match.structured.rank", |step| count(step, |operation, step| operation.iterator_types(step).len())),
    ("match.structured.result", match_result),
    ("sparse_tensor.match.sparse_inout", match_sparse),
    ("structured.match", find),
];

fn find(step: &mut ScriptStep) -> Outcome {
    let names = step.get::<ArrayOf<Str>>("ops");
    let interface = step.get::<MatchedInterface>("interface");
    let attributes = step.get::<Dictionary>("op_attrs");
    let result_type = step.get::<AnyType>("filter_result_type");
    let operand_types = step.get::<ArrayOf<AnyType>>("filter_operand_types");
    let is_wanted = |&operation: &Operation| {
        let has_interface = |interface| match interface {
            MatchedInterface::Structured => Structured::of(operation, step).is_some(),
            MatchedInterface::Tileable => Tiler::of(operation, step).is_ok(),
            MatchedInterface::Loop => operation.interface::<LoopLike>(step).is_some(),
        };
        let has_operands = |types: &Vec<Type>| match types[..] {
            [only] => operation.operand_types(step).all(|ty| ty == only),
            _ => operation.operand_types(step).eq(types.iter().copied()),
        };
        let mut wanted = attributes.into_iter().flat_map(DictionaryAttribute::iter);
        names.as_ref().is_none_or(|names| names.contains(&operation.name(step)))
            && interface.is_none_or(has_interface)
            && wanted.all(|(name, value)| operation.attribute(step, name.as_str()) == Some(value))
            && result_type.is_none_or(|ty| operation.result_types(step).eq([ty]))
            && operand_types.as_ref().is_none_or(has_operands)
    };
    let found: Vec<Operation> = step.single(0)?.walk_post_order(step).filter(is_wanted).collect();
    step.give(0, found);
    Ok(())
}

fn match_name(step: &mut ScriptStep) -> Outcome {
    let name = step.single(0)?.name(step);
    step.require(
        step.get::<ArrayOf<Str>>("op_names").is_some_and(|names| names.contains(&name)),
        format_args!("is given a {name}"),
    )
}

fn match_sparse(step: &mut ScriptStep) -> Outcome {
    let target = step.single(0)?;
    let is_sparse = |ty: Type| {
        let encoding =
            ty.cast::<RankedTensorType>().and_then(|ty| ty.encoding()?.cast::<marlstone_ir::DialectAttribute>());
        encoding.is_some_and(|it| it.definition().name == "sparse_tensor.encoding")
    };
    step.require(target.operand_types(step).chain(target.result_types(step)).any(is_sparse), "finds no sparse tensor")?;
    step.give(0, [target]);
    Ok(())
}

fn compare(step: &mut ScriptStep) -> Outcome {
    step.require(step.inputs[0].len() == step.inputs[1].len(), "needs parameters of one length")?;
    for (lhs, rhs) in step.inputs[0].iter().zip(&step.inputs[1]) {
        let Some((lhs, rhs)) = lhs.number().zip(rhs.number()) else { return step.fail("can only compare integers") };
        let holds = match step.get::<Comparison>("predicate").unwrap_or(Comparison::Equal) {
            Comparison::Equal => lhs == rhs,
            Comparison::NotEqual => lhs != rhs,
            Comparison::Less => lhs < rhs,
            Comparison::LessOrEqual => lhs <= rhs,
            Comparison::Greater => lhs > rhs,
            Comparison::GreaterOrEqual => lhs >= rhs,
        };
        step.require(holds, format_args!("does not hold for {lhs} and {rhs}"))?;
    }
    Ok(())
}

fn subject(step: &ScriptStep) -> Outcome<Structured> {
    step.structured(step.single(0)?)
}

fn match_structured(step: &mut ScriptStep) -> Outcome {
    let block = body(step.script, step);
    match subject(step).and_then(|_| step.state.run_block(block, step.inputs.clone(), false)) {
        Ok(yielded) => step.outputs.iter_mut().zip(yielded).for_each(|(output, entries)| *output = entries),
        Err(Failure::Silenceable(_)) if control::suppresses(step) => {}
        Err(failure) => return Err(failure),
    }
    Ok(())
}

fn count(step: &mut ScriptStep, count: fn(Structured, &ScriptStep) -> usize) -> Outcome {
    let number = count(subject(step)?, step);
    step.give_numbers(0, [number as i64]);
    Ok(())
}

fn match_body(step: &mut ScriptStep) -> Outcome {
    let operation = subject(step)?;
    let (block, input_count) = (operation.body(step), operation.inputs(step).len());
    let holds = if let Some(output) = step.get::<I64>("reduction_position") {
        (0..operation.outputs(step).len() as i64).contains(&output)
            && Combiner::of(operation, output as usize, step).is_some()
    } else if step.flag("passthrough") {
        operation.yielded_values(step) == &block.arguments(step)[..input_count]
    } else if step.flag("elementwise") {
        let is_scalar = |it: Operation| {
            it.has(step, Traits::Elementwise)
                || it.has(step, Traits::ConstantLike)
                || it.has(step, Traits::Terminator)
                || matches!(it.name(step), "linalg.index" | "tensor.extract" | "affine.apply")
        };
        operation.is_parallel(step)
            && operation.indexing_maps(step).iter().all(|map| map.is_projected_permutation_with_zeros())
            && block.operations(step).all(is_scalar)
    } else if let Some(names) = step.get::<ArrayOf<Str>>("contraction") {
        contraction_body(operation, step).is_some_and(|found| found.map(|it| it.name(step))[..] == names[..])
    } else {
        return step.fail("names no form of body");
    };
    step.require(holds, "is given a body of another form")
}

fn give_lists(step: &mut ScriptStep, lists: &[&[usize]]) {
    lists.iter().enumerate().for_each(|(result, list)| step.give_numbers(result, list.iter().map(|&axis| axis as i64)));
}

fn classify_contraction(step: &mut ScriptStep) -> Outcome {
    let Some(loops) = ContractionLoops::of(subject(step)?, step) else {
        return step.decline("is given no contraction");
    };
    give_lists(step, &[&loops.batch, &loops.rows, &loops.columns, &loops.reduced]);
    Ok(())
}

fn classify_convolution(step: &mut ScriptStep) -> Outcome {
    let Some(loops) = ConvolutionLoops::of(subject(step)?, step) else {
        return step.decline("is given no convolution");
    };
    give_lists(
        step,
        &[&loops.batch, &loops.image, &loops.output_channels, &loops.window, &loops.input_channels, &loops.depth],
    );
    step.give_numbers(6, loops.strides);
    step.give_numbers(7, loops.dilations);
    Ok(())
}

fn match_loops(step: &mut ScriptStep) -> Outcome {
    let operation = subject(step)?;
    let (iterators, ranges) = (operation.iterator_types(step), operation.static_loop_ranges(step));
    let axes = chosen_positions(step, "raw_dim_list", iterators.len())?;
    for (name, kind) in [("parallel", IteratorType::Parallel), ("reduction", IteratorType::Reduction)] {
        step.require(
            !step.flag(name) || axes.iter().all(|&axis| iterators[axis] == kind),
            format_args!("needs {name} loops"),
        )?;
    }
    step.give_numbers(0, axes.into_iter().map(|axis| ranges[axis]));
    Ok(())
}

fn element_width(step: &mut ScriptStep) -> Outcome {
    let [value] = step.values(0)[..] else { return step.fail("needs one value") };
    let Some(width) = value.ty(step).element_type_or_self().bit_width() else {
        return step.decline("is given no numbers");
    };
    step.give_numbers(0, [i64::from(width)]);
    Ok(())
}

fn match_operands(step: &mut ScriptStep, are_outputs: bool) -> Outcome {
    let operation = subject(step)?;
    let (maps, input_count) = (operation.indexing_maps(step), operation.inputs(step).len());
    let range = if are_outputs { input_count..maps.len() } else { 0..input_count };
    for position in chosen_positions(step, "raw_position_list", range.len())? {
        let (map, operand) = (&maps[range.start + position], operation.operands(step)[range.start + position]);
        step.require(!step.flag("permutation") || map.is_permutation(), "needs a permutation")?;
        step.require(
            !step.flag("projected_permutation") || map.is_projected_permutation(),
            "needs a projected permutation",
        )?;
        let Some(ty) = step.script.result_types(step).next() else { continue };
        let entry = if ty.cast::<AffineMapParamType>().is_some() {
            Entry::Attribute(AffineMapAttribute::new(step.context(), map.clone()).into())
        } else if HANDLE.accepts(ty) {
            let Some(producer) = operand.defining_operation(step) else {
                return step.decline("is given a block argument");
            };
            Entry::Operation(producer)
        } else {
            Entry::Value(operand)
        };
        step.outputs[0].push(entry);
    }
    Ok(())
}

fn match_result(step: &mut ScriptStep) -> Outcome {
    let (results, position) = (subject(step)?.results(step).to_vec(), step.number("position"));
    let position = usize::try_from(if position < 0 { position + results.len() as i64 } else { position });
    let Some(&result) = position.ok().and_then(|position| results.get(position)) else {
        return step.decline("names no result");
    };
    if !step.flag("any") && !step.flag("single") {
        step.outputs[0].push(Entry::Value(result));
        return Ok(());
    }
    let users: Vec<Operation> = result.users(step).collect();
    step.require(
        users.len() == 1 || !users.is_empty() && step.flag("any"),
        format_args!("finds {} users", users.len()),
    )?;
    step.give(0, [users[0]]);
    Ok(())
}
