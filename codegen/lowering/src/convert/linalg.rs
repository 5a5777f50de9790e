//! Structured linalg operations on memrefs as plain loops.

use hashbrown::HashMap;
use marlstone_affine::ApplyOperation;
use marlstone_ir::{AffineExpr, AffineMap, Arena, Operation, Value, rewrite::PatternSet};
use marlstone_linalg::{IndexOperation, IteratorType, Structured};
use marlstone_support::Mixed;

use crate::{Emitter, build::collect, tidy::tidy};

/// `convert-linalg-to-loops`: a nest of `scf.for` for each operation, in the order that it is written.
pub(crate) fn convert_linalg_to_loops(root: Operation, ir: &mut Arena) {
    convert(root, ir, false);
}

/// `convert-linalg-to-parallel-loops`: likewise, with an `scf.parallel` for each run of parallel loops.
pub(crate) fn convert_linalg_to_parallel_loops(root: Operation, ir: &mut Arena) {
    convert(root, ir, true);
}

fn convert(root: Operation, ir: &mut Arena, keeps_parallel: bool) {
    for operation in collect(root, ir, |it| Structured::of(it, ir).filter(|it| it.is_on_buffers(ir))) {
        let e = &mut Emitter::before(ir, operation);
        let shaped =
            operation.operands(e).iter().copied().filter(|operand| operand.ty(e).is_memref()).collect::<Vec<_>>();
        let shapes: HashMap<Value, Vec<Mixed>> = shaped.into_iter().map(|it| (it, e.sizes(it))).collect();
        let range = |(operand, axis): (Value, usize)| [Mixed::Static(0), shapes[&operand][axis], Mixed::Static(1)];
        let ranges = operation
            .loop_ranges(e)
            .into_iter()
            .map(range)
            .map(|it| it.map(|bound| Mixed::Dynamic(e.value(bound))))
            .collect::<Vec<_>>();
        let is_parallel =
            operation.iterator_types(e).into_iter().map(|it| keeps_parallel && it == IteratorType::Parallel);
        nest(e, operation, &ranges.into_iter().zip(is_parallel).collect::<Vec<_>>(), &[]);
        operation.erase(ir);
    }
    let mut patterns = PatternSet::new();
    for root in [
        marlstone_memref::DimOperation::definition(),
        marlstone_tensor::DimOperation::definition(),
        ApplyOperation::definition(),
    ] {
        patterns.add_canonicalization_of(ir.context(), root);
    }
    tidy(root, ir, &patterns);
}

/// `loops` has the bounds of each loop still to make, and whether it is parallel.
fn nest(e: &mut Emitter, operation: Structured, loops: &[([Mixed; 3], bool)], counters: &[Value]) {
    match loops.iter().take_while(|it| it.1).count() {
        _ if loops.is_empty() => iteration(e, operation, counters),
        0 => {
            e.for_loop(loops[0].0, &[], |e, counter, _| {
                nest(e, operation, &loops[1..], &[counters, &[counter]].concat());
                Vec::new()
            });
        }
        run => e.parallel_loop(&loops[..run].iter().map(|it| it.0).collect::<Vec<_>>(), |e, inner| {
            nest(e, operation, &loops[run..], &[counters, inner].concat());
        }),
    }
}

/// Emits the loads, the body and the stores of the iteration with these counters.
pub fn iteration(e: &mut Emitter, operation: Structured, counters: &[Value]) {
    let (operands, maps, input_count) =
        (operation.operands(e).to_vec(), operation.indexing_maps(e), operation.inputs(e).len());
    let inputs: Vec<Mixed> = counters.iter().copied().map(Mixed::Dynamic).collect();
    let indices = |e: &mut Emitter, map: &AffineMap| {
        let index = |expression: &AffineExpr| e.affine_apply(expression, &inputs, &[]);
        let indices: Vec<Mixed> = map.results().iter().map(index).collect();
        e.values(&indices)
    };
    let element = |(&operand, map): (&Value, &AffineMap)| match operand.ty(e).is_memref() {
        true => {
            let indices = indices(e, map);
            e.load(operand, &indices)
        }
        false => operand,
    };
    let elements: Vec<Value> = operands.iter().zip(&maps).map(element).collect();
    let body = operation.body(e);
    for index in collect(*operation, e, |it| it.cast::<IndexOperation>(e)) {
        let counter = counters[index.dim(e) as usize];
        index.replace_with(e, &[counter]);
    }
    for (result, (&output, map)) in
        e.inline_copy(body, &elements).into_iter().zip(operands.iter().zip(&maps).skip(input_count))
    {
        let indices = indices(e, map);
        e.store(result, output, &indices);
    }
}
