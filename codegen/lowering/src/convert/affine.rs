//! The affine dialect as scf, memref, vector and arith.

use marlstone_affine::{self as affine, Access, AffineDialectOperation as Affine, Application};
use marlstone_arith::{self as arith, AtomicRmwKind, IntegerOverflow, IntegerPredicate};
use marlstone_ir::{
    AffineMap, ApInt, Arena, Create, IntegerAttribute, Operation, OperationDefinition, OperationState, OperationView,
    Region, Type, Value,
};
use marlstone_memref as memref;
use marlstone_scf as scf;
use marlstone_support::Mixed;

use crate::{Emitter, build::collect, tidy::fold_once};

/// `lower-affine`: spells out every affine operation.
pub(crate) fn lower_affine(root: Operation, ir: &mut Arena) {
    // mlir-opt folds whatever is not yet in one of the dialects that it lowers to.
    fold_once(root, ir, |it, ir| !matches!(it.definition(ir).dialect_name(), "arith" | "memref" | "scf" | "vector"));
    for operation in collect(root, ir, |it| Affine::of(it, ir)) {
        if let Some(results) = lower(&mut Emitter::before(ir, operation), operation) {
            Operation::from(operation).replace_with(ir, &results);
        }
    }
}

fn lower(e: &mut Emitter, operation: Affine) -> Option<Vec<Value>> {
    let generic = Operation::from(operation);
    let applied = |e: &mut Emitter, map: marlstone_ir::AffineMapAttribute| {
        let operands = generic.operands(e).to_vec();
        e.expand_map(map.map(), &operands)
    };
    Some(match operation {
        Affine::Apply(apply) => applied(e, apply.map(e)),
        Affine::Min(min) => vec![{
            let values = applied(e, min.map(e));
            chain::<arith::MinSIOperation>(e, &values)
        }],
        Affine::Max(max) => vec![{
            let values = applied(e, max.map(e));
            chain::<arith::MaxSIOperation>(e, &values)
        }],
        Affine::Load(_) => access(e, generic, memref::LoadOperation::definition())?,
        Affine::Store(_) => access(e, generic, memref::StoreOperation::definition())?,
        Affine::Prefetch(_) => access(e, generic, memref::PrefetchOperation::definition())?,
        Affine::VectorLoad(_) => access(e, generic, marlstone_vector::LoadOperation::definition())?,
        Affine::VectorStore(_) => access(e, generic, marlstone_vector::StoreOperation::definition())?,
        Affine::DmaStart(_) | Affine::DmaWait(_) => dma(e, generic)?,
        Affine::For(it) => for_loop(e, it),
        Affine::If(it) => conditional(e, it),
        Affine::Parallel(it) => parallel_loop(e, it),
        Affine::LinearizeIndex(it) => linearize(e, it),
        Affine::DelinearizeIndex(it) => delinearize(e, it),
        _ => return None,
    })
}

fn chain<V: OperationView>(e: &mut Emitter, values: &[Value]) -> Value {
    values[1..].iter().fold(values[0], |result, &value| e.apply::<V>(&[result, value]))
}

fn owned(application: Application) -> (AffineMap, Vec<Value>) {
    (application.map.clone(), application.operands.to_vec())
}

/// The greatest or least of a map's results.
fn bound<V: OperationView>(e: &mut Emitter, (map, operands): &(AffineMap, Vec<Value>)) -> Value {
    let values = e.expand_map(map, operands);
    chain::<V>(e, &values)
}

fn access(e: &mut Emitter, operation: Operation, definition: &'static OperationDefinition) -> Option<Vec<Value>> {
    let access = Access::of(operation, e)?;
    let (memref, (map, operands)) = (access.memref, owned(access.indices));
    let mut state = OperationState::new(definition, e.location);
    state.add_operands(operation.values_of(e, "value"));
    state.add_operands(&[memref]);
    state.add_operands(&e.expand_map(&map, &operands));
    state.add_results(&operation.result_types(e).collect::<Vec<_>>());
    operation
        .inherent_attributes(e)
        .filter(|it| it.0 != "map")
        .for_each(|(name, value)| state.set_attribute(name, value));
    Some(e.create(&state).results(e).to_vec())
}

fn dma(e: &mut Emitter, operation: Operation) -> Option<Vec<Value>> {
    let (accesses, rest) = Access::of_dma(operation, e)?;
    let (accesses, rest): (Vec<_>, _) =
        (accesses.into_iter().map(|it| (it.memref, owned(it.indices))).collect(), rest.to_vec());
    let parts: Vec<Vec<Value>> = accesses
        .iter()
        .map(|(memref, (map, operands))| [vec![*memref], e.expand_map(map, operands)].concat())
        .collect();
    match &parts[..] {
        [source, target, tag] => e.plain(
            memref::DmaStartOperation::definition(),
            &[source, target, &rest[..1], tag, &rest[1..]].concat(),
            &[],
        ),
        _ => e.plain(memref::DmaWaitOperation::definition(), &[parts.concat(), rest].concat(), &[]),
    };
    Some(Vec::new())
}

/// Moves a region's block over, and gives what its `affine.yield` yielded, which it erases.
fn take_body(e: &mut Emitter, from: Region, to: Region) -> Option<(marlstone_ir::Block, Vec<Value>)> {
    from.move_blocks_to(e, to, None);
    let block = to.entry_block(e)?;
    let terminator = block.last_operation(e)?;
    let yielded = terminator.operands(e).to_vec();
    terminator.erase(e);
    Some((block, yielded))
}

fn move_body(e: &mut Emitter, from: Region, to: Region) {
    if let Some((block, yielded)) = take_body(e, from, to) {
        e.within(block, |e| e.plain(scf::YieldOperation::definition(), &yielded, &[]));
    }
}

fn for_loop(e: &mut Emitter, original: affine::ForOperation) -> Vec<Value> {
    let (lower, upper) = (owned(original.lower_bound(e)), owned(original.upper_bound(e)));
    let (lower, upper) = (bound::<arith::MaxSIOperation>(e, &lower), bound::<arith::MinSIOperation>(e, &upper));
    let (step, types): (_, Vec<Type>) = (original.step(e), original.result_types(e).collect());
    let builder = scf::ForOperation::builder(e.location).lower_bound(lower).upper_bound(upper).step(e.index(step));
    let lowered = builder.init_args(original.inits(e)).results(&types).build(e);
    move_body(e, original.region(e), lowered.region(e));
    lowered.results(e).to_vec()
}

fn conditional(e: &mut Emitter, original: affine::IfOperation) -> Vec<Value> {
    let (set, operands, zero) = (original.condition(e).set(), original.arguments(e).to_vec(), e.index(0));
    let (dimensions, symbols) = operands.split_at(set.dimension_count());
    let mut condition = None;
    for constraint in set.constraints() {
        let value = e.expand(&constraint.expression, dimensions, symbols);
        let predicate =
            if constraint.is_equality { IntegerPredicate::Equal } else { IntegerPredicate::SignedGreaterOrEqual };
        let holds = e.compare(predicate, value, zero);
        condition = Some(condition.map_or(holds, |earlier| e.apply::<arith::AndIOperation>(&[earlier, holds])));
    }
    let (condition, types): (_, Vec<Type>) =
        (condition.unwrap_or_else(|| e.truth(true)), original.result_types(e).collect());
    let lowered = scf::IfOperation::builder(e.location).condition(condition).results(&types).build(e);
    (0..2).for_each(|arm| move_body(e, original.regions(e)[arm], lowered.regions(e)[arm]));
    lowered.results(e).to_vec()
}

fn parallel_loop(e: &mut Emitter, original: affine::ParallelOperation) -> Vec<Value> {
    let (lower_operands, upper_operands) =
        (original.lower_bounds(e).operands.to_vec(), original.upper_bounds(e).operands.to_vec());
    let (mut lower, mut upper) = (Vec::new(), Vec::new());
    for (first, end) in original.lower_bound_maps(e).into_iter().zip(original.upper_bound_maps(e)) {
        lower.push(bound::<arith::MaxSIOperation>(e, &(first, lower_operands.clone())));
        upper.push(bound::<arith::MinSIOperation>(e, &(end, upper_operands.clone())));
    }
    let mut steps: Vec<Value> = original.steps(e).into_iter().map(|step| e.index(step)).collect();
    // An `scf.parallel` needs a dimension, so a loop with none gets one that runs once.
    if let Some(body) = original.region(e).entry_block(e).filter(|_| steps.is_empty()) {
        (lower, upper, steps) = (vec![e.index(0)], vec![e.index(1)], vec![e.index(1)]);
        let (ty, location) = (Type::index(e.context()), e.location);
        body.add_argument(e, ty, location);
    }
    let (kinds, types): (_, Vec<Type>) = (original.reductions(e), original.result_types(e).collect());
    let (combiners, initial): (Vec<_>, Vec<Value>) =
        kinds.iter().zip(&types).map(|(&kind, &ty)| reduction(e, kind, ty)).unzip();
    let builder = scf::ParallelOperation::builder(e.location).lower_bound(&lower).upper_bound(&upper).step(&steps);
    let lowered = builder.init_vals(&initial).results(&types).build(e);
    if let Some((block, yielded)) = take_body(e, original.region(e), lowered.region(e)) {
        let regions: Vec<Region> = types.iter().map(|_| e.create_region()).collect();
        for ((&region, &ty), combiner) in regions.iter().zip(&types).zip(combiners) {
            e.fill_region::<scf::ReduceReturnOperation>(region, &[ty, ty], |e, pair| match combiner {
                Some(combiner) => e.plain(combiner, pair, &[ty]).results(e).to_vec(),
                None => vec![pair[1]],
            });
        }
        e.within(block, |e| scf::ReduceOperation::builder(e.location).operands(&yielded).reductions(&regions).build(e));
    }
    lowered.results(e).to_vec()
}

/// The operation that combines, and the value that it leaves others unchanged with.
pub fn reduction<'c>(
    e: &mut Emitter<'_, 'c>,
    kind: AtomicRmwKind,
    ty: Type<'c>,
) -> (Option<&'static OperationDefinition>, Value) {
    use AtomicRmwKind::*;
    let width = ty.storage_bit_width().unwrap_or(64);
    let (definition, identity) = match kind {
        AddF => (arith::AddFOperation::definition(), e.float(ty, 0.0)),
        MulF => (arith::MulFOperation::definition(), e.float(ty, 1.0)),
        MaximumF => (arith::MaximumFOperation::definition(), e.float(ty, f64::NEG_INFINITY)),
        MinimumF => (arith::MinimumFOperation::definition(), e.float(ty, f64::INFINITY)),
        MaxNumF => (arith::MaxNumFOperation::definition(), e.float(ty, -f64::NAN)),
        MinNumF => (arith::MinNumFOperation::definition(), e.float(ty, f64::NAN)),
        AddI => (arith::AddIOperation::definition(), e.integer(ty, 0)),
        MulI => (arith::MulIOperation::definition(), e.integer(ty, 1)),
        AndI => (arith::AndIOperation::definition(), e.integer(ty, -1)),
        OrI => (arith::OrIOperation::definition(), e.integer(ty, 0)),
        XOrI => (arith::XOrIOperation::definition(), e.integer(ty, 0)),
        MaxU => (arith::MaxUIOperation::definition(), e.integer(ty, 0)),
        MinU => (arith::MinUIOperation::definition(), e.integer(ty, -1)),
        MaxS => {
            (arith::MaxSIOperation::definition(), e.constant(IntegerAttribute::from_bits(ty, ApInt::signed_min(width))))
        }
        MinS => {
            (arith::MinSIOperation::definition(), e.constant(IntegerAttribute::from_bits(ty, ApInt::signed_max(width))))
        }
        _ => return (None, if ty.is_float() { e.float(ty, 0.0) } else { e.integer(ty, 0) }),
    };
    (Some(definition), identity)
}

fn multiply(e: &mut Emitter, lhs: Value, rhs: Value, flags: IntegerOverflow) -> Value {
    arith::MulIOperation::builder(e.location).lhs(lhs).rhs(rhs).overflow_flags(flags).build(e).result(e)
}

fn add(e: &mut Emitter, lhs: Value, rhs: Value) -> Value {
    arith::AddIOperation::builder(e.location)
        .lhs(lhs)
        .rhs(rhs)
        .overflow_flags(IntegerOverflow::NO_SIGNED_WRAP)
        .build(e)
        .result(e)
}

/// The stride of each of `count` indices but the last. The basis may leave out the outermost size.
fn strides(e: &mut Emitter, basis: &[Mixed], count: usize, is_non_negative: bool) -> Vec<Value> {
    let unsigned = if is_non_negative { IntegerOverflow::NO_UNSIGNED_WRAP } else { IntegerOverflow::NONE };
    let flags = IntegerOverflow::NO_SIGNED_WRAP | unsigned;
    let (mut fixed, mut variable, mut strides) = (1_i64, None, Vec::new());
    for &size in basis.iter().rev().take(count.saturating_sub(1)) {
        match size {
            Mixed::Static(size) => fixed = fixed.wrapping_mul(size),
            Mixed::Dynamic(size) => variable = Some(variable.map_or(size, |earlier| multiply(e, earlier, size, flags))),
        }
        strides.push(variable.filter(|_| fixed == 1).unwrap_or_else(|| {
            let fixed = e.index(fixed);
            variable.map_or(fixed, |variable| multiply(e, variable, fixed, flags))
        }));
    }
    strides.reverse();
    strides
}

/// Computes the position with arith operations. The terms that change least often are added first, so that their sum
/// can leave the loops.
pub fn linearize(e: &mut Emitter, operation: affine::LinearizeIndexOperation) -> Vec<Value> {
    let (indices, basis): (_, Vec<Mixed>) = (operation.multi_index(e).to_vec(), operation.basis(e).iter().collect());
    let strides = strides(e, &basis, indices.len(), operation.disjoint(e));
    let term = |(position, &index): (usize, &Value)| {
        let is_loop = |it: &Operation| it.is::<affine::ForOperation>(e) || it.is::<scf::ForOperation>(e);
        let is_outside =
            |it: &Operation| !index.parent_region(e).is_some_and(|home| it.regions(e)[0].contains(e, home));
        let invariance = operation.ancestors(e).filter(is_loop).take_while(is_outside).count();
        (
            invariance,
            strides.get(position).map_or(index, |&stride| multiply(e, index, stride, IntegerOverflow::NO_SIGNED_WRAP)),
        )
    };
    let mut terms: Vec<(usize, Value)> = indices.iter().enumerate().map(term).collect();
    terms.sort_by_key(|term| std::cmp::Reverse(term.0));
    vec![terms.into_iter().map(|term| term.1).reduce(|sum, term| add(e, sum, term)).unwrap_or_else(|| e.index(0))]
}

/// Computes the indices with arith operations.
pub fn delinearize(e: &mut Emitter, operation: affine::DelinearizeIndexOperation) -> Vec<Value> {
    let (linear, basis): (_, Vec<Mixed>) = (operation.linear_index(e), operation.basis(e).iter().collect());
    let strides = strides(e, &basis, operation.multi_index(e).len(), true);
    let Some(&outermost) = strides.first() else { return vec![linear; operation.multi_index(e).len()] };
    let (zero, mut indices) = (e.index(0), vec![e.apply::<arith::FloorDivSIOperation>(&[linear, outermost])]);
    for (position, &stride) in strides.iter().enumerate() {
        let remainder = e.apply::<arith::RemSIOperation>(&[linear, stride]);
        let is_negative = e.compare(IntegerPredicate::SignedLess, remainder, zero);
        let corrected = add(e, remainder, stride);
        let rest = e.apply::<arith::SelectOperation>(&[is_negative, corrected, remainder]);
        indices.push(strides.get(position + 1).map_or(rest, |&next| e.apply::<arith::DivSIOperation>(&[rest, next])));
    }
    indices
}
