//! Computes small elementwise operations on constants while compiling, for a target that has no other time to.
//!
//! Each operation of the body is folded once, on tensors that have an element for each iteration.

use hashbrown::HashMap;
use marlstone_arith::ConstantOperation;
use marlstone_cf::AssertOperation;
use marlstone_ir::{
    Arena, Attribute, Create, DenseElementsAttribute, DenseResourceAttribute, Operation, RankedTensorType, Traits,
    Type, Value,
    rewrite::{Folded, require},
};
use marlstone_linalg::IndexOperation;
use marlstone_support::{Mixed, Structured, shape_of};
use marlstone_tensor::TensorDialectOperation as Tensor;

use super::nest::{accesses, body_operations, filler_of, is_plain_tensor, rewritable};
use crate::{
    Emitter, SliceSpec,
    build::collect,
    lanes::{indices, position},
    tidy::erase_if_unused,
};

/// More would take longer to fold than to launch, and would make wide copies of narrow weights.
const MOST_ELEMENTS: i64 = 1 << 14;

/// `linalg-evaluate-constants`
pub(crate) fn evaluate_constants(root: Operation, ir: &mut Arena) {
    for nest in collect(root, ir, |operation| rewritable(operation, ir)) {
        if let Some(elements) = Some(nest).filter(|nest| nest.is_alive(ir)).and_then(|nest| evaluate(nest, ir)) {
            let constant = Emitter::before(ir, nest).constant(elements);
            nest.results(ir)[0].replace_all_uses_with(ir, constant);
            nest.remark(ir, "is computed while compiling");
            let makers: Vec<Operation> = nest.operands(ir).iter().filter_map(|it| it.defining_operation(ir)).collect();
            nest.erase(ir);
            for maker in makers {
                if maker.is_alive(ir) {
                    erase_if_unused(maker, ir);
                }
            }
        }
    }
}

fn is_small(tensor: Value, ir: &Arena) -> bool {
    let count = tensor.ty(ir).cast::<RankedTensorType>().and_then(|ty| ty.element_count());
    is_plain_tensor(tensor, ir) && count.is_some_and(|count| count <= MOST_ELEMENTS as _)
}

fn evaluate<'c>(nest: Structured, ir: &mut Arena<'c>) -> Option<DenseElementsAttribute<'c>> {
    let &[result] = nest.results(ir) else { return None };
    let all = accesses(nest, ir);
    let operations = body_operations(nest, ir);
    if !is_small(result, ir) || !all.last()?.map.is_identity() || !nest.is_parallel(ir) || operations.is_empty() {
        return None;
    }
    let shape = shape_of(result, ir);
    let spread = |ty: Type<'c>| RankedTensorType::new(shape, ty, None);
    let mut known: HashMap<Value, DenseElementsAttribute> = HashMap::new();
    for (access, &argument) in all.iter().zip(nest.body(ir).arguments(ir)).filter(|(_, it)| it.is_used(ir)) {
        let pick = |place: &[i64]| access.map.results().iter().map(|index| index.evaluate(place, &[])).collect();
        known.insert(argument, gather(access.operand, spread(argument.ty(ir)), pick, ir)?);
    }

    let elements_of = |value: Value, known: &HashMap<Value, DenseElementsAttribute<'c>>, ir: &Arena<'c>| {
        known.get(&value).copied().or_else(|| gather(value, spread(value.ty(ir)), |_| Some(Vec::new()), ir))
    };
    for operation in operations.into_iter().filter(|it| !it.has(ir, Traits::ConstantLike)).collect::<Vec<_>>() {
        let operands = operation.operands(ir).iter().map(|&operand| elements_of(operand, &known, ir));
        let operands: Vec<DenseElementsAttribute> = operands.collect::<Option<_>>()?;
        if operation.is::<AssertOperation>(ir) {
            require(operands[0].bits().all(|truth| !truth.is_zero()))?;
            continue;
        }
        let &[value] = operation.results(ir) else { return None };
        let ty = spread(value.ty(ir));
        let elements = match operation.cast::<IndexOperation>(ir) {
            Some(index) => {
                let counters: Vec<i64> = indices(shape).map(|place| place[index.dim(ir) as usize]).collect();
                DenseElementsAttribute::from_i64s(ty, &counters)
            }
            None => fold_on_tensors(operation, &operands, ty, nest, ir)?,
        };
        known.insert(value, elements);
    }
    elements_of(nest.yielded_values(ir)[0], &known, ir)
}

fn fold_on_tensors<'c>(
    operation: Operation,
    operands: &[DenseElementsAttribute<'c>],
    ty: RankedTensorType<'c>,
    place: Structured,
    ir: &mut Arena<'c>,
) -> Option<DenseElementsAttribute<'c>> {
    require(operation.has(ir, Traits::Elementwise))?;
    let wholes: Vec<Attribute> = operands.iter().map(|&elements| elements.into()).collect();
    if let Some(folded) = fold_on(operation, &wholes, ty.into(), place, ir) {
        return folded.cast();
    }
    // Some operations, such as a comparison of floats, fold only numbers.
    let fold_at = |index| {
        let numbers: Vec<Attribute> = operands.iter().map(|elements| elements.get(index)).collect::<Option<_>>()?;
        fold_on(operation, &numbers, ty.element_type(), place, ir)
    };
    let results: Vec<Attribute> = (0..ty.element_count()? as usize).map(fold_at).collect::<Option<_>>()?;
    DenseElementsAttribute::from_attributes(ty, results).ok()
}

/// What an operation would give, as a value of type `ty`, if these were its operands.
fn fold_on<'c>(
    operation: Operation,
    operands: &[Attribute<'c>],
    ty: Type<'c>,
    place: Structured,
    ir: &mut Arena<'c>,
) -> Option<Attribute<'c>> {
    let e = &mut Emitter::before(ir, place);
    let constants: Vec<Value> = operands.iter().map(|&operand| e.constant(operand)).collect();
    let mut state = operation.to_state(e);
    state.operands_mut().copy_from_slice(&constants);
    state.set_result_types(&[ty]);
    let lifted = e.create(&state);
    let folded = match lifted.fold(ir) {
        Some(Folded::Constant(constant)) => Some(constant),
        Some(Folded::Value(value)) => value.constant(ir),
        _ => None,
    };
    let scratch: Vec<Operation> = constants.iter().filter_map(|it| it.defining_operation(ir)).chain([lifted]).collect();
    Operation::erase_all(ir, &scratch);
    folded
}

/// A tensor that has, at each place, the element of a constant that `pick` names.
fn gather<'c>(
    constant: Value,
    ty: RankedTensorType<'c>,
    pick: impl Fn(&[i64]) -> Option<Vec<i64>>,
    ir: &Arena<'c>,
) -> Option<DenseElementsAttribute<'c>> {
    let element = Some(ty.element_type()).filter(|it| it.is_signless_integer() || it.is_float() || it.is_index())?;
    if !constant.ty(ir).is_shaped() || filler_of(constant, ir).is_some() {
        let number = filler_of(constant, ir).unwrap_or(constant).defined_by::<ConstantOperation>(ir)?;
        return DenseElementsAttribute::from_attributes(ty, [number.attribute(ir, "value")?]).ok();
    }
    let size = DenseElementsAttribute::element_size(element)?;
    let source = elements_of_tensor(constant, ir)?;
    let shape = shape_of(constant, ir);
    let mut bytes = Vec::new();
    for place in indices(ty.shape()) {
        let picked = pick(&place).filter(|it| it.iter().zip(shape).all(|(index, &size)| (0..size).contains(index)))?;
        let start = if source.is_splat() { 0 } else { position(shape, picked) * size };
        bytes.extend_from_slice(&source.bytes()[start..start + size]);
    }
    Some(DenseElementsAttribute::from_bytes(ty, bytes))
}

fn elements_of_tensor<'c>(tensor: Value, ir: &Arena<'c>) -> Option<DenseElementsAttribute<'c>> {
    let ty = tensor.ty(ir).cast::<RankedTensorType>().filter(|_| is_small(tensor, ir))?;
    let maker = tensor.defining_operation(ir)?;
    match Tensor::of(maker, ir) {
        Some(Tensor::CollapseShape(_) | Tensor::ExpandShape(_)) => {
            Some(elements_of_tensor(maker.operands(ir)[0], ir)?.with_type(ty))
        }
        Some(Tensor::ExtractSlice(slice)) => {
            let SliceSpec([offsets, _, strides]) = SliceSpec::of(maker, ir);
            require(offsets.len() == ty.shape().len())?;
            let moved = |((index, offset), stride): ((&i64, &Mixed), &Mixed)| match (*offset, *stride) {
                (Mixed::Static(offset), Mixed::Static(stride)) => index.checked_mul(stride)?.checked_add(offset),
                _ => None,
            };
            gather(slice.source(ir), ty, |place| place.iter().zip(&offsets).zip(&strides).map(moved).collect(), ir)
        }
        _ => dense(maker.cast::<ConstantOperation>(ir)?.attribute(ir, "value")?, ty),
    }
}

fn dense<'c>(constant: Attribute<'c>, ty: RankedTensorType<'c>) -> Option<DenseElementsAttribute<'c>> {
    let Some(resource) = constant.cast::<DenseResourceAttribute>() else { return constant.cast() };
    let bytes = resource.blob()?.bytes.clone();
    let bits = ty.element_type().bit_width().filter(|bits| bits.is_multiple_of(8))?;
    let is_whole = bytes.len() as u64 * 8 == ty.element_count()? as u64 * u64::from(bits);
    is_whole.then(|| DenseElementsAttribute::from_shared_bytes(ty, bytes))
}
