//! torch-mlir's tm_tensor dialect as loops and linalg.

use marlstone_arith::{CmpFOperation, FloatPredicate};
use marlstone_ir::{AffineMap, Arena, Block, Operation, Result, Type, Value};
use marlstone_linalg::IteratorType;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_tm_tensor::{
    AttentionOperation, ScanOperation, ScatterOperation, SortOperation, TmTensorDialectOperation as TmTensor,
    TopKOperation,
};

use crate::{
    Emitter, SliceSpec, Target,
    build::{Element, Overlap, Scalar, collect},
};

/// `tm-tensor-to-loops`.
pub(crate) fn lower(root: Operation, ir: &mut Arena, target: &Target) -> Result<()> {
    for source in collect(root, ir, |it| TmTensor::of(it, ir)) {
        let operation = Operation::from(source);
        let e = &mut Emitter::before(ir, operation);
        e.has_many_threads = target.workgroups.is_some();
        let mut results = match source {
            TmTensor::Scan(operation) if e.has_many_threads => scan_on_many_threads(e, operation),
            TmTensor::Scan(operation) => scan(e, operation),
            TmTensor::Scatter(operation) => scatter(e, operation),
            TmTensor::Sort(operation) => sort(e, operation),
            TmTensor::TopK(operation) => top_k(e, operation),
            TmTensor::Attention(attention) => vec![attend(e, attention).map_err(|error| operation.blame(e, error))?],
            _ => continue,
        };
        for (result, ty) in results.iter_mut().zip(operation.result_types(e).collect::<Vec<_>>()) {
            *result = e.cast_to(*result, ty);
        }
        operation.replace_with(ir, &results);
    }
    Ok(())
}

fn body_of(operation: Operation, ir: &Arena) -> Block {
    operation.regions(ir)[0].entry_block(ir).expect("a verified region has a block")
}

fn scan(e: &mut Emitter, scan: ScanOperation) -> Vec<Value> {
    let input = scan.inputs(e)[0];
    let outputs = scan.outputs(e).to_vec();
    let axis = scan.dimension(e) as usize;
    let body = body_of(*scan, e);
    let is_inclusive = scan.inclusive(e);
    let mut rows = e.sizes(input);
    let length = rows.remove(axis);
    e.for_each_index(&rows, &outputs, &mut |e, row, outputs| {
        let place_of = |position: Value| [&row[..axis], &[position], &row[axis..]].concat();
        let start = e.load(outputs[1], row);
        let ends = e.for_loop([Static(0), length, Static(1)], &[outputs[0], start], |e, position, carried| {
            let zero = e.index(0);
            let is_first = e.compare(marlstone_arith::IntegerPredicate::Equal, position, zero);
            let total = e.choose(is_first, &[start.ty(e)], |e, is_first| {
                if is_first {
                    return vec![if is_inclusive { e.load(input, &place_of(position)) } else { start }];
                }
                let latest = e.subtract(Dynamic(position), Static((!is_inclusive).into()));
                let latest = e.value(latest);
                let element = e.load(input, &place_of(latest));
                e.inline_copy(body, &[carried[1], element])
            })[0];
            vec![e.insert_element(total, carried[0], &place_of(position)), total]
        });
        vec![ends[0], e.insert_element(ends[1], outputs[1], row)]
    })
}

fn scan_on_many_threads<'c>(e: &mut Emitter<'_, 'c>, scan: ScanOperation) -> Vec<Value> {
    let mut input = scan.inputs(e)[0];
    let initial = scan.outputs(e)[1];
    let axis = scan.dimension(e) as usize;
    let body = body_of(*scan, e);
    let element = e.element_of(input);
    let mut sizes = e.sizes(input);
    // The element before a position of a row, or the initial one.
    let before = |e: &mut Emitter<'_, 'c>, tensor: Value, row: &[Value], position: Mixed| {
        let previous = e.subtract(position, Static(1));
        let [previous, zero] = [previous, Static(0)].map(|it| e.value(it));
        let exists = e.compare(marlstone_arith::IntegerPredicate::SignedLessOrEqual, zero, previous);
        let place = [&row[..axis], &[previous], &row[axis..]].concat();
        e.choose(exists, &[element], |e, exists| {
            vec![if exists { e.load(tensor, &place) } else { e.load(initial, row) }]
        })
    };
    if !scan.inclusive(e) {
        input = e.tabulate_each(&sizes, &[element], |e, place| {
            before(e, input, &[&place[..axis], &place[axis + 1..]].concat(), Dynamic(place[axis]))
        })[0];
    }
    let totals = e
        .scan_by_doubling(&[input], axis, false, &mut |e, later, earlier| e.inline_copy(body, &[earlier[0], later[0]]))
        [0];
    let length = sizes.remove(axis);
    vec![totals, e.tabulate_each(&sizes, &[element], |e, row| before(e, totals, row, length))[0]]
}

fn scatter(e: &mut Emitter, scatter: ScatterOperation) -> Vec<Value> {
    let (updates, indices) = (scatter.inputs(e)[0], scatter.inputs(e)[1]);
    let original = scatter.outputs(e)[0];
    let body = body_of(*scatter, e);
    let sizes = e.sizes(updates);
    let results = e.for_each_index(&sizes, &[original], &mut |e, place, result| {
        // A slice spans the last dimensions.
        let mut target = vec![Static(0); e.rank_of(original) + 1 - place.len()];
        target.extend(place[1..].iter().copied().map(Dynamic));
        for (column, &axis) in (0..).zip(scatter.dimension_map(e)) {
            let column = e.index(column);
            let start = e.load(indices, &[place[0], column]);
            let start = e.yielding::<marlstone_arith::IndexCastOperation>(&[start], Type::index(e.context()));
            target[axis as usize] = e.add(target[axis as usize], Dynamic(start));
        }
        let target = e.values(&target);
        let arguments = [e.load(updates, place), e.load(result[0], &target)];
        let combined = e.inline_copy(body, &arguments);
        e.insert_each(&combined, result, &target)
    });
    let overlap = if scatter.unique_indices(e) { Overlap::None } else { Overlap::Possible };
    e.mark_scatter(results, overlap)
}

/// Whether a region that only compares its first two arguments, as floats, puts the lesser first.
fn ascends_in_floats(body: Block, ir: &Arena) -> Option<bool> {
    let verdict = *body.last_operation(ir)?.operands(ir).first()?;
    let comparison = verdict.defining_operation(ir)?.cast::<CmpFOperation>(ir)?;
    if comparison.operands(ir) != body.arguments(ir).get(..2)? {
        return None;
    }
    match comparison.predicate(ir) {
        FloatPredicate::OrderedLess | FloatPredicate::OrderedLessOrEqual => Some(true),
        FloatPredicate::OrderedGreater | FloatPredicate::OrderedGreaterOrEqual => Some(false),
        _ => None,
    }
}

/// The region may test for `<` or for `<=`. Asking it both ways keeps equal elements in order under either.
///
/// torch-mlir's comparison of floats leaves a NaN unordered, which would misplace other elements too. It counts as the
/// greatest, as in PyTorch.
fn sort(e: &mut Emitter, sort: SortOperation) -> Vec<Value> {
    let body = body_of(*sort, e);
    let ascends = ascends_in_floats(body, e);
    let tensors = sort.outputs(e).to_vec();
    e.sort(&tensors, sort.dimension(e) as usize, &|e, ones, others| {
        let [forward, backward] = [(ones, others), (others, ones)].map(|(firsts, seconds)| {
            let pairs: Vec<Value> = firsts.iter().zip(seconds).flat_map(|(&first, &second)| [first, second]).collect();
            e.inline_copy(body, &pairs)[0]
        });
        let is_before = e.evaluate([forward, backward], |[forward, backward]| forward & !backward);
        let is_before = is_before.expect("both are truths");
        let Some(ascends) = ascends else { return is_before };
        let [lesser, greater] = if ascends { [ones[0], others[0]] } else { [others[0], ones[0]] };
        e.evaluate([is_before, lesser, greater], |[is_before, lesser, greater]| {
            is_before | (greater.is_nan() & !lesser.is_nan())
        })
        .unwrap_or(is_before)
    })
}

/// Sorts the outputs' candidates together with the input. Of two that the region does not order, a NaN comes last, and
/// otherwise the one with the greater index.
fn top_k(e: &mut Emitter, top: TopKOperation) -> Vec<Value> {
    let input = top.inputs(e)[0];
    let outputs = top.outputs(e).to_vec();
    let axis = top.dimension(e) as usize;
    let body = body_of(*top, e);
    let mut sizes = e.sizes(input);
    let indices = top.inputs(e).get(1).copied().unwrap_or_else(|| {
        let ty = e.element_of(outputs[1]);
        let empty = e.empty(&sizes, ty);
        e.tabulate(empty, |e, place| e.yielding::<marlstone_arith::IndexCastOperation>(&[place[axis]], ty))
    });
    let count = e.size(outputs[0], axis);
    sizes[axis] = e.add(sizes[axis], count);
    let part = |e: &mut Emitter, tensor: Value, start: Mixed| {
        let mut offsets = vec![Static(0); sizes.len()];
        offsets[axis] = start;
        SliceSpec::contiguous(offsets, e.sizes(tensor))
    };
    let mut candidates = Vec::new();
    for (&first, rest) in outputs.iter().zip([input, indices]) {
        let mut joined = e.empty(&sizes, e.element_of(first));
        for (tensor, start) in [(first, Static(0)), (rest, count)] {
            let place = part(e, tensor, start);
            joined = e.insert_slice(tensor, joined, &place);
        }
        candidates.push(joined);
    }
    let sorted = e.sort(&candidates, axis, &|e, one, other| {
        let forward = e.inline_copy(body, &[one[0], other[0]])[0];
        let backward = e.inline_copy(body, &[other[0], one[0]])[0];
        let mut wins_tie = e.compare(marlstone_arith::IntegerPredicate::SignedLess, one[1], other[1]);
        if one[0].ty(e).is_float() {
            let with_nans = e.evaluate([one[0], other[0], wins_tie], |[one, other, is_earlier]| {
                (one.eq(one) ^ other.eq(other)).select(one.eq(one), is_earlier)
            });
            wins_tie = with_nans.unwrap_or(wins_tie);
        }
        e.evaluate([forward, backward, wins_tie], |[forward, backward, wins_tie]| {
            (forward ^ backward).select(forward, wins_tie)
        })
        .expect("all are truths")
    });
    let keep = |(&all, &output): (&Value, &Value)| {
        let place = part(e, output, Static(0));
        e.extract_slice(all, &place)
    };
    sorted.iter().zip(&outputs).map(keep).collect()
}

/// The loops of attention, after those over the batch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Query,
    Key,
    Depth,
    Width,
}

/// A batch of tensors, and what its further dimensions are.
type Batch<'a> = (Value, &'a [Axis]);

/// Updates `output` from an element of each input and then of itself, all in the type of its own.
fn update(
    e: &mut Emitter,
    inputs: &[Batch],
    output: Batch,
    formula: impl for<'s> FnOnce(&[Scalar<'s>]) -> Scalar<'s>,
) -> Result<Value> {
    let operands = [inputs, &[output]].concat();
    let elements = operands.iter().map(|&(tensor, _)| Element::of(e.element_of(tensor))).collect::<Result<Vec<_>>>()?;
    let mut loops = output.1.to_vec();
    for &axis in inputs.iter().flat_map(|(_, axes)| *axes) {
        if !loops.contains(&axis) {
            loops.push(axis);
        }
    }
    let batch_rank = e.rank_of(output.0) - output.1.len();
    let loop_count = batch_rank + loops.len();
    let counter = |axis: &Axis| batch_rank + loops.iter().position(|it| it == axis).expect("each axis has a loop");
    let maps = operands
        .iter()
        .map(|(_, axes)| AffineMap::projection(loop_count, (0..batch_rank).chain(axes.iter().map(counter))));
    let mut kinds = vec![IteratorType::Parallel; e.rank_of(output.0)];
    kinds.resize(loop_count, IteratorType::Reduction);
    let tensors: Vec<Value> = inputs.iter().map(|&(tensor, _)| tensor).collect();
    let generic = e.generic([&tensors, &[output.0]], maps.collect(), kinds, |e, values| {
        vec![e.lend(|body| {
            let scalars =
                values.iter().zip(&elements).map(|(&value, &it)| body.scalar(value, it).to(elements[inputs.len()]));
            formula(&scalars.collect::<Vec<_>>()).value
        })]
    });
    Ok(generic.results(e)[0])
}

fn attend(e: &mut Emitter, attention: AttentionOperation) -> Result<Value> {
    use Axis::{Depth, Key, Query, Width};
    let inputs = attention.inputs(e).to_vec();
    let (query, key, value) = (inputs[0], inputs[1], inputs[2]);
    let output = attention.outputs(e)[0];
    let working = Element::of(e.element_of(output))?.working();
    let mut rows = e.sizes(query);
    let depth = rows.pop().expect("a query is a matrix");
    let keys = e.size(key, rows.len() - 1);
    let filled = |e: &mut Emitter, sizes: &[Mixed], number: f64| {
        let number = e.number(working, number);
        e.filled(sizes, number)
    };

    let zeros = filled(e, &[&rows[..], &[keys]].concat(), 0.0);
    let products =
        update(e, &[(query, &[Query, Depth]), (key, &[Key, Depth])], (zeros, &[Query, Key]), |x| x[2] + x[0] * x[1])?;
    let scale = if let Some(scale) = attention.scale(e) {
        e.number(working, scale)
    } else {
        let depth = e.value(depth);
        e.evaluate([depth], |[depth]| depth.to(working).sqrt().recip())?
    };
    let scale = e.filled(&rows, scale);
    let mut scores = update(e, &[(scale, &[Query])], (products, &[Query, Key]), |x| x[1] * x[0])?;
    if let Some(&mask) = inputs.get(3) {
        let is_truth = e.element_of(mask).is_bool();
        scores = update(e, &[(mask, &[Query, Key])], (scores, &[Query, Key]), |x| {
            if is_truth { x[0].eq(0).select(f64::NEG_INFINITY, x[1]) } else { x[1] + x[0] }
        })?;
    }

    // A row that is masked throughout gives zeros, as in PyTorch.
    let least = filled(e, &rows, f64::NEG_INFINITY);
    let greatest = update(e, &[(scores, &[Query, Key])], (least, &[Query]), |x| x[1].max(x[0]))?;
    let weights = update(e, &[(greatest, &[Query])], (scores, &[Query, Key]), |x| {
        x[0].eq(f64::NEG_INFINITY).select(0, (x[1] - x[0]).exp())
    })?;
    let zeros = filled(e, &rows, 0.0);
    let totals = update(e, &[(weights, &[Query, Key])], (zeros, &[Query]), |x| x[1] + x[0])?;
    let sizes = e.sizes(output);
    let zeros = filled(e, &sizes, 0.0);
    let sums = update(e, &[(weights, &[Query, Key]), (value, &[Key, Width])], (zeros, &[Query, Width]), |x| {
        x[2] + x[0] * x[1]
    })?;
    let means = update(e, &[(totals, &[Query])], (sums, &[Query, Width]), |x| x[0].eq(0).select(0, x[1] / x[0]))?;
    let means = e.tensor(means)?;
    Ok(e.convert(means, Element::of(e.element_of(output))?)?.value)
}
