//! Moves the reshapes that stand between a producer and its consumer, so that the two can be fused.
//!
//! A reshape first tries to rise above the producer, onto its inputs. An expansion nearly always can. A collapse cannot
//! if an input is broadcast or transposed within a group, and then sinks below the consumer instead. Reshapes that meet
//! on the way are merged, so that they do not pile up.

use marlstone_ir::{AffineMap, Arena, Operation, RankedTensorType, Type, Use, Value};
use marlstone_support::{Mixed, Structured, shape_of};
use marlstone_tensor::{CollapseShapeOperation, ExpandShapeOperation};

use super::{
    can_move_body, producer_of, reads_each_once,
    regroup::{Merge, Split},
    require_elementwise,
};
use crate::{
    Emitter,
    build::collect,
    loops::Product,
    reassociation::{Groups, collapse, expand, groups_of},
    size_sources::{SizeOrigin, SizeTracer, whole_size},
    tensor::nest::rewritable,
    tidy::erase_if_unused,
};

/// Any static reshape is a collapse and then an expansion.
const MOST_IN_A_ROW: usize = 2;

#[derive(Clone, Copy)]
enum Reshape {
    Collapse(CollapseShapeOperation),
    Expand(ExpandShapeOperation),
}

impl Reshape {
    fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        let reshape = operation.cast(ir).map(Self::Collapse).or_else(|| operation.cast(ir).map(Self::Expand))?;
        let is_plain = |ty: Type| ty.cast::<RankedTensorType>().is_some_and(|ty| ty.encoding().is_none());
        (is_plain(reshape.source(ir).ty(ir)) && is_plain(reshape.result(ir).ty(ir))).then_some(reshape)
    }

    fn defining(value: Value, ir: &Arena) -> Option<Self> {
        Self::of(value.defining_operation(ir)?, ir)
    }

    fn operation(self) -> Operation {
        match self {
            Self::Collapse(collapse) => *collapse,
            Self::Expand(expand) => *expand,
        }
    }

    fn source(self, ir: &Arena) -> Value {
        self.operation().operands(ir)[0]
    }

    fn result(self, ir: &Arena) -> Value {
        self.operation().results(ir)[0]
    }

    fn groups(self, ir: &Arena) -> Groups {
        match self {
            Self::Collapse(collapse) => collapse.reassociation(ir),
            Self::Expand(expand) => expand.reassociation(ir),
        }
    }
}

/// Says whether anything changed.
pub(super) fn move_out_of_the_way(root: Operation, ir: &mut Arena) -> bool {
    let is_ordered = |operation: &Operation| operation.parent_region(ir).is_some_and(|region| !region.is_graph(ir));
    let reshapes = collect(root, ir, |operation| Some(operation).filter(is_ordered).and_then(|it| Reshape::of(it, ir)));
    let mut mover = Mover { pending: reshapes.into_iter().map(Reshape::operation).collect(), has_changed: false };
    mover.raise_pending(true, ir);

    let mut collapses = collect(root, ir, |operation| operation.cast::<CollapseShapeOperation>(ir));
    collapses.reverse();
    while let Some(collapse) = collapses.pop() {
        if collapse.is_alive(ir) {
            collapses.extend(mover.sink(collapse, ir).unwrap_or_default());
            // Raising a collapse now could undo what was just done.
            mover.raise_pending(false, ir);
        }
    }
    mover.has_changed
}

/// Splits the parallel loops of products, where a reshape stands between one and what follows it, or between the
/// product for each head of an attention and its softmax. `packed_map` gives that of the factor with the columns, for the products that count.
/// The loop of the columns cannot be split if it is packed.
pub(in crate::tensor) fn split_products(
    root: Operation,
    ir: &mut Arena,
    packed_map: fn(Structured, &Arena) -> Option<AffineMap>,
) {
    let mut mover = Mover { pending: Vec::new(), has_changed: false };
    for collapse in collect(root, ir, |operation| operation.cast::<CollapseShapeOperation>(ir)) {
        let Some(reshape) = Some(*collapse).filter(|it| it.is_alive(ir)).and_then(|it| Reshape::of(it, ir)) else {
            continue;
        };
        let Some(operand) = reshape.result(ir).single_use(ir).filter(|_| sole_producer(reshape, ir).is_some()) else {
            continue;
        };
        let Some(product) = rewritable(operand.operation, ir).filter(|it| operand.index < it.inputs(ir).len()) else {
            continue;
        };
        let Some(packed) = packed_map(product, ir) else { continue };
        let maps = product.indexing_maps(ir);
        let is_batch = |axis: usize| [&packed, &maps[maps.len() - 1]].iter().all(|map| map.used_dimensions()[axis]);
        let mut merged =
            maps[operand.index].results().iter().zip(reshape.groups(ir)).filter(|(_, group)| group.len() > 1);
        if merged.all(|(index, _)| index.as_dimension().is_some_and(is_batch)) {
            mover.split_consumer(reshape, operand, product, ir);
        }
    }
    mover.pending.extend(collect(root, ir, |operation| operation.cast::<ExpandShapeOperation>(ir).map(|it| *it)));
    while let Some(operation) = mover.pending.pop() {
        let Some(reshape) = Some(operation).filter(|it| it.is_alive(ir)).and_then(|it| Reshape::of(it, ir)) else {
            continue;
        };
        let source = reshape.source(ir);
        let is_beside = |product: &Structured| {
            product.parent_block(ir) == operation.parent_block(ir) && product.results(ir).len() == 1
        };
        let product = producer_of(source, ir).filter(is_beside).filter(|&it| packed_map(it, ir).is_some());
        let direct = merge_with_source(reshape, ir).or_else(|| match (reshape, product) {
            (Reshape::Expand(_), Some(product)) if source.single_use(ir).is_some() && leads_to_fusion(reshape, ir) => {
                raise_above(reshape, product, ir)
            }
            _ => None,
        });
        direct.into_iter().for_each(|direct| mover.replace(reshape, direct, ir));
    }
}

struct Mover {
    /// The reshapes that may be able to rise. The last is tried first.
    pending: Vec<Operation>,
    has_changed: bool,
}

impl Mover {
    fn raise_pending(&mut self, raises_collapses: bool, ir: &mut Arena) {
        while let Some(operation) = self.pending.pop() {
            let Some(reshape) = Some(operation).filter(|it| it.is_alive(ir)).and_then(|it| Reshape::of(it, ir)) else {
                continue;
            };
            if let Some(merged) = merge_with_source(reshape, ir) {
                self.replace(reshape, merged, ir);
            } else if (raises_collapses || matches!(reshape, Reshape::Expand(_)))
                && let Some(raised) = raise(reshape, ir)
            {
                self.replace(reshape, raised, ir);
            }
        }
    }

    /// Replaces a reshape, and takes note of those that this brings next to a producer or to each other.
    fn replace(&mut self, reshape: Reshape, value: Value, ir: &mut Arena) {
        let old = reshape.operation();
        let followers: Vec<Operation> = reshape.result(ir).users(ir).collect();
        reshape.result(ir).replace_all_uses_with(ir, value);
        erase_if_unused(old, ir);
        self.watch_operands(value, ir);
        self.pending.extend(followers);
        self.has_changed = true;
    }

    fn watch_operands(&mut self, value: Value, ir: &Arena) {
        let Some(operation) = value.defining_operation(ir) else { return };
        let neighbours = operation.operands(ir).iter().filter_map(|operand| operand.defining_operation(ir));
        self.pending.extend(std::iter::once(operation).chain(neighbours).filter(|&it| Reshape::of(it, ir).is_some()));
    }

    /// Splits the consumer's loops, and gives the collapses that now follow it.
    fn sink(&mut self, collapse: CollapseShapeOperation, ir: &mut Arena) -> Option<Vec<CollapseShapeOperation>> {
        let reshape = Reshape::of(*collapse, ir)?;
        sole_producer(reshape, ir)?;
        let operand = reshape.result(ir).single_use(ir)?;
        let consumer = fusing_consumer(operand, reshape.operation(), ir)?;
        // A product with more loops would no longer be a matrix product.
        if Product::of(consumer, ir).is_some() || !can_move_body(consumer, ir) {
            return None;
        }
        self.split_consumer(reshape, operand, consumer, ir)
    }

    fn split_consumer(
        &mut self,
        reshape: Reshape,
        operand: Use,
        consumer: Structured,
        ir: &mut Arena,
    ) -> Option<Vec<CollapseShapeOperation>> {
        let source = reshape.source(ir);
        let e = &mut Emitter::before(ir, consumer);
        let mut tracer = SizeTracer::default();
        let sizes: Vec<Mixed> =
            (0..shape_of(source, e).len()).map(|it| whole_size(e, &mut tracer, source, it)).collect();
        let split = Split::new(consumer, operand.index, &reshape.groups(e), &sizes, e)?;
        let results = split.emit(e, consumer, operand.index);
        let maps = consumer.indexing_maps(e).split_off(consumer.inputs(e).len());
        let mut collapses = Vec::new();
        for (position, (&result, map)) in results.iter().zip(&maps).enumerate() {
            let mut replacement = result;
            if shape_of(result, e).len() > map.result_count() {
                replacement = collapse(e, result, split.groups(map));
                collapses.extend(replacement.defined_by::<CollapseShapeOperation>(e));
            }
            consumer.results(e)[position].replace_all_uses_with(e, replacement);
        }
        // The operand is the source, collapsed and expanded again. A comparison of traced sizes might not prove that.
        let widened = results[0].defining_operation(ir)?;
        let round_trip = widened.operands(ir)[operand.index].defining_operation(ir);
        widened.set_operand(ir, operand.index, source);
        erase_if_unused(*consumer, ir);
        round_trip.into_iter().for_each(|expansion| erase_if_unused(expansion, ir));
        self.watch_operands(results[0], ir);
        self.has_changed = true;
        Some(collapses)
    }
}

/// The elementwise operation whose result only this reshape uses.
fn sole_producer(reshape: Reshape, ir: &Arena) -> Option<Structured> {
    let source = reshape.source(ir);
    source.single_use(ir)?;
    let producer = producer_of(source, ir)?;
    require_elementwise(producer, ir).ok()?;
    (producer.parent_block(ir) == reshape.operation().parent_block(ir)).then_some(producer)
}

/// The user of an operand, if it would fuse a producer that stood at `place`.
fn fusing_consumer(operand: Use, place: Operation, ir: &Arena) -> Option<Structured> {
    let consumer = rewritable(operand.operation, ir)?;
    let would_fuse = operand.index < consumer.inputs(ir).len()
        && consumer.parent_block(ir) == place.parent_block(ir)
        && reads_each_once(consumer, &consumer.indexing_maps(ir)[operand.index], ir);
    would_fuse.then_some(consumer)
}

/// Whether a reshape's result goes only to a consumer that would fuse it, perhaps through another reshape.
fn leads_to_fusion(mut reshape: Reshape, ir: &Arena) -> bool {
    for _ in 0..MOST_IN_A_ROW {
        let Some(operand) = reshape.result(ir).single_use(ir) else { return false };
        match Reshape::of(operand.operation, ir) {
            Some(next) => reshape = next,
            None => return fusing_consumer(operand, reshape.operation(), ir).is_some(),
        }
    }
    false
}

/// Computes a reshape's result by its producer, from reshaped inputs.
fn raise(reshape: Reshape, ir: &mut Arena) -> Option<Value> {
    let producer = sole_producer(reshape, ir).filter(|_| leads_to_fusion(reshape, ir))?;
    raise_above(reshape, producer, ir)
}

fn raise_above(reshape: Reshape, producer: Structured, ir: &mut Arena) -> Option<Value> {
    let groups = reshape.groups(ir);
    let e = &mut Emitter::before(ir, reshape.operation());
    e.location = producer.location(e);
    match reshape {
        Reshape::Collapse(_) => Some(Merge::new(producer, groups, e)?.emit(e, producer)),
        Reshape::Expand(expand) => {
            let sizes: Vec<Mixed> = expand.output_sizes(e).iter().collect();
            let output = producer.inputs(e).len();
            let is_exact = crate::build::split(&sizes).0 == shape_of(reshape.result(e), e);
            let split = Split::new(producer, output, &groups, &sizes, e).filter(|_| is_exact)?;
            Some(split.emit(e, producer, output)[0])
        }
    }
}

/// A shorter or more direct way to the result of a reshape of a reshape.
fn merge_with_source(outer: Reshape, ir: &mut Arena) -> Option<Value> {
    let inner = Reshape::defining(outer.source(ir), ir)?;
    let origin = inner.source(ir);
    let result = outer.result(ir);
    let is_inverse = origin.ty(ir) == result.ty(ir) && inner.groups(ir) == outer.groups(ir);
    if is_inverse && (matches!(outer, Reshape::Collapse(_)) || SizeOrigin::are_same(origin, result, ir)) {
        return Some(origin);
    }
    let is_static = |value: Value| shape_of(value, ir).iter().all(|&size| size > 0);
    if !is_static(origin) || !is_static(result) {
        return None;
    }
    let target = shape_of(result, ir);
    let common = CommonGroups::of(shape_of(origin, ir), target)?;
    let is_direct = matches!((inner, outer), (Reshape::Collapse(_), Reshape::Expand(_)))
        && shape_of(inner.result(ir), ir).len() == common.from.len();
    if is_direct {
        return None;
    }
    let e = &mut Emitter::before(ir, outer.operation());
    let mut value = origin;
    if shape_of(origin, e).len() > common.from.len() {
        value = collapse(e, value, groups_of(common.from.iter().copied()));
    }
    if target.len() > common.to.len() {
        let sizes: Vec<Mixed> = target.iter().map(|&size| Mixed::Static(size)).collect();
        value = expand(e, value, groups_of(common.to), &sizes);
    }
    Some(value)
}

/// The finest way to cut two static shapes into runs of dimensions with equal products, as the lengths of the runs.
struct CommonGroups {
    from: Vec<usize>,
    to: Vec<usize>,
}

impl CommonGroups {
    fn of(mut from: &[i64], mut to: &[i64]) -> Option<Self> {
        let mut groups = Self { from: Vec::new(), to: Vec::new() };
        while !from.is_empty() && !to.is_empty() {
            let (mut taken, mut given) = (1, 1);
            let (mut elements, mut places) = (from[0], to[0]);
            while elements != places {
                if elements < places {
                    elements = elements.checked_mul(*from.get(taken)?)?;
                    taken += 1;
                } else {
                    places = places.checked_mul(*to.get(given)?)?;
                    given += 1;
                }
            }
            groups.from.push(taken);
            groups.to.push(given);
            (from, to) = (&from[taken..], &to[given..]);
        }
        // Only dimensions of size 1 can be left.
        if let (Some(last_from), Some(last_to)) = (groups.from.last_mut(), groups.to.last_mut()) {
            *last_from += from.len();
            *last_to += to.len();
        }
        from.iter().chain(to).all(|&size| size == 1).then_some(groups)
    }
}
