//! Finds the named operation that a `linalg.generic` spells out.
//!
//! No named operation is described a second time here. Likely candidates are built on the generic's operands, and one
//! is kept if it has the same loops, maps and body.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Map};
use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, Arena, Attribute, Block, DenseArrayAttribute, DenseElementsAttribute,
    InsertionPoint, Mapping, Operation, OperationDefinition, OperationState, RankedTensorType, Traits, Type, Value,
};
use marlstone_linalg::{self as linalg, GenericOperation, TypeFunction, build_body};
use marlstone_lowering::nest::body_operations;
use marlstone_support::Structured;

/// Replaces a generic by the named operation that computes the same, and gives that. It knows copies, fills,
/// broadcasts, transpositions, `exp`, the four operations on floats, matrix products, convolutions and pools.
pub fn specialize(generic: GenericOperation, ir: &mut Arena) -> Option<Operation> {
    let structured = Structured(*generic);
    if structured.outputs(ir).len() != 1 {
        return None;
    }
    let named = ir.unobserved(|ir| {
        candidates(structured, ir).into_iter().find_map(|candidate| build_if_equal(candidate, structured, ir))
    })?;
    named.move_to(ir, InsertionPoint::Before(*generic));
    let results = named.results(ir).to_vec();
    generic.replace_with(ir, &results);
    Some(named)
}

struct Candidate<'c> {
    definition: &'static OperationDefinition,
    inputs: Vec<Value>,
    attributes: Vec<(&'static str, Attribute<'c>)>,
}

fn candidates<'c>(generic: Structured, ir: &Arena<'c>) -> Vec<Candidate<'c>> {
    let inputs = generic.inputs(ir);
    let maps = generic.indexing_maps(ir);
    let plain = |definition| Candidate { definition, inputs: inputs.to_vec(), attributes: Vec::new() };
    if !generic.is_parallel(ir) {
        let mut candidates = product_candidates(inputs, &maps, ir);
        candidates.extend(window_candidates(inputs, &maps, ir));
        return candidates;
    }
    let steps = body_operations(generic, ir);
    match (inputs, &steps[..]) {
        ([], []) => {
            let value = generic.yielded_values(ir)[0];
            let fill = Candidate { inputs: vec![value], ..plain(linalg::FillOperation::definition()) };
            value.constant(ir).map(|_| fill).into_iter().collect()
        }
        ([input], []) if !input.ty(ir).is_shaped() => vec![plain(linalg::FillOperation::definition())],
        ([_], []) => rearrangement(&maps, ir)
            .map(|(definition, attributes)| Candidate { attributes, ..plain(definition) })
            .into_iter()
            .collect(),
        (_, [step]) if maps.iter().all(|map| map.is_identity() && map.result_count() > 0) => {
            let definition = match step.name(ir) {
                "math.exp" => linalg::ExpOperation::definition(),
                "arith.addf" => linalg::AddOperation::definition(),
                "arith.subf" => linalg::SubOperation::definition(),
                "arith.mulf" => linalg::MulOperation::definition(),
                "arith.divf" => linalg::DivOperation::definition(),
                _ => return Vec::new(),
            };
            let elements = generic.body(ir).arguments(ir);
            let input_of = |operand: &Value| inputs.get(elements.iter().position(|it| it == operand)?).copied();
            let ordered: Option<Vec<Value>> = step.operands(ir).iter().map(input_of).collect();
            ordered
                .filter(|it| it.len() == inputs.len())
                .map(|inputs| Candidate { inputs, ..plain(definition) })
                .into_iter()
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The matrix products of this rank, with at most one factor transposed, and its integers signed or unsigned.
fn product_candidates<'c>(inputs: &[Value], maps: &[AffineMap], ir: &Arena<'c>) -> Vec<Candidate<'c>> {
    let (definition, batch_count) = match maps[0].dimension_count() {
        3 => (linalg::MatmulOperation::definition(), 0),
        4 => (linalg::BatchMatmulOperation::definition(), 1),
        _ => return Vec::new(),
    };
    let [m, n, k] = [0, 1, 2].map(|role| batch_count + role);
    let map = |loops: [usize; 2]| {
        AffineMapAttribute::new(ir.context(), AffineMap::projection(batch_count + 3, (0..batch_count).chain(loops)))
    };
    let unsigned = ("cast", TypeFunction::encode(ir.context(), TypeFunction::CastUnsigned));
    let mut candidates = Vec::new();
    for (lhs, rhs) in [([m, k], [k, n]), ([k, m], [k, n]), ([m, k], [n, k])] {
        let maps = ("indexing_maps", ArrayOf::<Map>::encode(ir.context(), vec![map(lhs), map(rhs), map([m, n])]));
        for attributes in [vec![maps], vec![maps, unsigned]] {
            candidates.push(Candidate { definition, inputs: inputs.to_vec(), attributes });
        }
    }
    candidates
}

/// The copy, transposition or broadcast that has these two maps.
fn rearrangement<'c>(
    maps: &[AffineMap],
    ir: &Arena<'c>,
) -> Option<(&'static OperationDefinition, Vec<(&'static str, Attribute<'c>)>)> {
    let read = maps[0].dimension_positions()?;
    let written = maps[1].dimension_positions()?;
    let array = |numbers: Vec<i64>| DenseArrayAttribute::i64s(ir.context(), &numbers).into();
    if maps.iter().all(AffineMap::is_identity) {
        Some((linalg::CopyOperation::definition(), Vec::new()))
    } else if read.len() == written.len() {
        let source_of = |axis| read.iter().position(|it| it == axis).map(|position| position as i64);
        let permutation = written.iter().map(source_of).collect::<Option<_>>()?;
        Some((linalg::TransposeOperation::definition(), vec![("permutation", array(permutation))]))
    } else {
        let added = (0..).zip(&written).filter(|(_, axis)| !read.contains(axis)).map(|(position, _)| position);
        maps[1]
            .is_identity()
            .then(|| (linalg::BroadcastOperation::definition(), vec![("dimensions", array(added.collect()))]))
    }
}

/// Every convolution and pool, with the strides and dilations that the first map shows.
fn window_candidates<'c>(inputs: &[Value], maps: &[AffineMap], ir: &Arena<'c>) -> Vec<Candidate<'c>> {
    let is_kept = maps[maps.len() - 1].used_dimensions();
    let step = |index: &AffineExpr, of_output: bool| {
        let counters: Vec<i64> = is_kept.iter().map(|&is_kept| i64::from(is_kept == of_output)).collect();
        index.evaluate(&counters, &[])
    };
    let windows: Vec<&AffineExpr> = maps[0].results().iter().filter(|index| index.as_binary().is_some()).collect();
    if windows.is_empty() {
        return Vec::new();
    }
    let ty = RankedTensorType::new(&[windows.len() as i64], Type::i64(ir.context()), None);
    let mut steps = Vec::new();
    for (name, of_output) in [("strides", true), ("dilations", false)] {
        let Some(numbers) = windows.iter().map(|index| step(index, of_output)).collect::<Option<Vec<_>>>() else {
            return Vec::new();
        };
        steps.push((name, DenseElementsAttribute::from_i64s(ty, &numbers).into()));
    }
    let slides_window = |name: &str| name.contains("conv_") || name.contains("pooling_");
    let definitions = linalg::DIALECT.operations.iter().filter(|definition| slides_window(definition.name));
    let candidate = |&definition: &&'static OperationDefinition| {
        let attributes = if definition.field("strides").is_some() { steps.clone() } else { Vec::new() };
        Candidate { definition, inputs: inputs.to_vec(), attributes }
    };
    definitions.map(candidate).collect()
}

/// Builds a named operation outside any block. `None` if it has no body for these operands.
pub(super) fn build_named<'c>(
    definition: &'static OperationDefinition,
    [inputs, outputs]: [&[Value]; 2],
    attributes: &[(&'static str, Attribute<'c>)],
    original: Operation,
    ir: &mut Arena<'c>,
) -> Option<Operation> {
    let mut state = OperationState::new(definition, original.location(ir));
    state.set_operand_field(0, inputs);
    state.set_operand_field(1, outputs);
    state.add_results(&outputs.iter().map(|output| output.ty(ir)).filter(|ty| ty.is_tensor()).collect::<Vec<_>>());
    attributes.iter().for_each(|&(name, value)| state.set_attribute(name, value));
    state.add_region(ir.create_region());
    let named = ir.create_operation(&state);
    if build_body(named, ir).is_err() {
        named.erase(ir);
        return None;
    }
    Some(named)
}

fn build_if_equal<'c>(candidate: Candidate<'c>, generic: Structured, ir: &mut Arena<'c>) -> Option<Operation> {
    let outputs = generic.outputs(ir).to_vec();
    let named = build_named(candidate.definition, [&candidate.inputs, &outputs], &candidate.attributes, *generic, ir)?;
    // Its place makes the operands visible to the verifier.
    named.move_to(ir, InsertionPoint::Before(*generic));
    let is_equal = has_same_loops(Structured(named), generic, ir)
        && has_same_body(Structured(named), generic, ir)
        && named.verify(ir).is_ok();
    if !is_equal {
        named.erase(ir);
    }
    is_equal.then_some(named)
}

/// Whether the maps agree once the loops are renamed. Reductions must keep their order, as the sums of floats do.
fn has_same_loops(named: Structured, generic: Structured, ir: &Arena) -> bool {
    let (own_iterators, iterators) = (named.iterator_types(ir), generic.iterator_types(ir));
    let mut own_maps = named.indexing_maps(ir);
    let maps = generic.indexing_maps(ir);
    if generic.inputs(ir).is_empty() {
        own_maps.remove(0);
    }
    let has_same_ranks = own_maps.iter().map(AffineMap::result_count).eq(maps.iter().map(AffineMap::result_count));
    if own_iterators.len() != iterators.len() || !has_same_ranks {
        return false;
    }
    let indices = || own_maps.iter().flat_map(AffineMap::results).zip(maps.iter().flat_map(AffineMap::results));
    let counterpart = |axis| indices().find(|(own, _)| own.as_dimension() == Some(axis))?.1.as_dimension();
    let Some(order) = (0..iterators.len()).map(counterpart).collect::<Option<Vec<usize>>>() else { return false };
    let renamed: Vec<AffineExpr> = order.iter().copied().map(AffineExpr::dimension).collect();
    AffineMap::projection(order.len(), order.iter().copied()).is_permutation()
        && order.iter().zip(&own_iterators).all(|(&axis, &own)| iterators[axis] == own)
        && order.iter().filter(|&&axis| iterators[axis] == linalg::IteratorType::Reduction).is_sorted()
        && indices().all(|(own, index)| own.replace_variables(&renamed, &[]).simplify() == index.simplify())
}

fn has_same_body(named: Structured, generic: Structured, ir: &Arena) -> bool {
    let mut elements = Mapping::new();
    let own = named.body(ir).arguments(ir);
    let theirs = generic.body(ir).arguments(ir);
    if generic.inputs(ir).is_empty() {
        elements.insert(own[0], generic.yielded_values(ir)[0]);
    } else if named.operands(ir) == generic.operands(ir) {
        elements.insert_all(own, theirs);
    } else {
        elements.insert_all(&[own[1], own[0]], &theirs[..2]);
    }
    body_operations(generic, ir).len() == body_operations(named, ir).len()
        && is_same_value(named.yielded_values(ir)[0], generic.yielded_values(ir)[0], &elements, generic.body(ir), ir)
}

/// Compares two trees of arithmetic. Flags that only allow liberties are ignored, and so dropped.
fn is_same_value(own: Value, theirs: Value, elements: &Mapping, body: Block, ir: &Arena) -> bool {
    let Some(step) = own.defining_operation(ir) else { return elements.get(own) == Some(theirs) };
    let Some(other) = theirs.defining_operation(ir).filter(|it| it.parent_block(ir) == Some(body)) else {
        return false;
    };
    if step.name(ir) != other.name(ir) || own.ty(ir) != theirs.ty(ir) || other.attribute(ir, "roundingmode").is_some() {
        return false;
    }
    let is_same = |(&own, &theirs): (&Value, &Value)| is_same_value(own, theirs, elements, body, ir);
    step.operands(ir).iter().zip(other.operands(ir)).all(is_same)
        || step.has(ir, Traits::Commutative) && step.operands(ir).iter().rev().zip(other.operands(ir)).all(is_same)
}
