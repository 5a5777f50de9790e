//! Everything elementwise or structured as `linalg.generic`.

use marlstone_ir::{Arena, Builder, Create, Operation, RankedTensorType, Traits, Type, Value, rewrite::PatternSet};
use marlstone_linalg::{GenericOperation, IteratorType, Structured, YieldOperation};

use crate::{Emitter, build::collect, tidy::tidy};

/// `linalg-generalize-named-ops`: rewrites each structured operation as the `linalg.generic` that it stands for.
pub(crate) fn generalize_named_operations(root: Operation, ir: &mut Arena) {
    for named in collect(root, ir, |it| Structured::of(it, ir).filter(|_| !it.is::<GenericOperation>(ir))) {
        generalize(named, ir);
    }
    tidy(root, ir, &PatternSet::new());
}

/// Replaces a structured operation of any dialect by a `linalg.generic` with the same loops and body.
pub fn generalize(structured: Structured, ir: &mut Arena) -> GenericOperation {
    let inputs = structured.inputs(ir).to_vec();
    let outputs = structured.outputs(ir).to_vec();
    let maps = structured.indexing_maps(ir);
    let iterators = structured.iterator_types(ir);
    if let Some(terminator) = structured.body(ir).last_operation(ir).filter(|last| !last.is::<YieldOperation>(ir)) {
        let yielded = terminator.operands(ir).to_vec();
        Emitter::before(ir, terminator).plain(YieldOperation::definition(), &yielded, &[]);
        terminator.erase(ir);
    }
    let location = structured.location(ir);
    let (generic, empty_body) =
        GenericOperation::define(&mut Builder::before(ir, structured), location, &inputs, &outputs, maps, iterators);
    empty_body.erase(ir);
    structured.regions(ir)[0].move_blocks_to(ir, generic.regions(ir)[0], None);
    let results = generic.results(ir).to_vec();
    structured.replace_with(ir, &results);
    generic
}

/// `convert-elementwise-to-linalg`: rewrites arithmetic on whole tensors as `linalg.generic`.
pub(crate) fn convert_elementwise_to_linalg(root: Operation, ir: &mut Arena) {
    let is_tensor = |ty: Type| ty.is::<RankedTensorType>();
    let is_mapped = |it: &Operation| {
        it.has(ir, Traits::Elementwise) && it.operand_types(ir).any(is_tensor) && it.result_types(ir).all(is_tensor)
    };
    for operation in collect(root, ir, |it| Some(it).filter(is_mapped)) {
        let emitter = &mut Emitter::before(ir, operation);
        let (inputs, types): (Vec<Value>, Vec<Type>) =
            (operation.operands(emitter).to_vec(), operation.result_types(emitter).collect());
        let Some(&model) = inputs.iter().find(|input| is_tensor(input.ty(emitter))) else { continue };
        let sizes = emitter.sizes(model);
        let output = |&ty| {
            let sizes = emitter.sizes_for(ty, &sizes);
            emitter.empty(&sizes, ty.element_type_or_self())
        };
        let outputs: Vec<Value> = types.iter().map(output).collect();
        let map = |value: &Value| {
            marlstone_ir::AffineMap::projection(
                sizes.len(),
                0..if is_tensor(value.ty(emitter)) { sizes.len() } else { 0 },
            )
        };
        let maps = inputs.iter().chain(&outputs).map(map).collect();
        let generic = emitter.generic(
            [&inputs, &outputs],
            maps,
            vec![IteratorType::Parallel; sizes.len()],
            |emitter, elements| {
                let mut state = operation.to_state(emitter);
                state.operands_mut().copy_from_slice(&elements[..inputs.len()]);
                state.set_result_types(&types.iter().map(|ty| ty.element_type_or_self()).collect::<Vec<_>>());
                emitter.create(&state).results(emitter).to_vec()
            },
        );
        let results = generic.results(ir).to_vec();
        operation.replace_with(ir, &results);
    }
}
