//! Replaces a group by an `scf.forall` over its blocks.

use hashbrown::HashMap;
use marlstone_arith::IntegerPredicate;
use marlstone_ir::{AffineMap, Arena, Create, DYNAMIC, Type, Value};
use marlstone_scf::{ForallOperation, InParallelOperation};
use marlstone_support::{Interval, Mixed, Structured, TileBuilder};
use marlstone_tensor::ParallelInsertSliceOperation;

use super::group::{Group, Member};
use crate::{
    Emitter, SliceSpec, Target,
    build::split,
    loops::Panels,
    tensor::nest::{Access, accesses, emit_like, filler_of, is_empty, overwrites, traced_sizes},
    tidy::erase_if_unused,
};

/// With a product, a block has several register tiles, which share the packed factor while it is in the cache.
const PRODUCT_ROWS: std::ops::RangeInclusive<i64> = 12..=32;
/// Otherwise a few rows are enough for their chains of dependent instructions to overlap.
const MOST_PLAIN_ROWS: i64 = 8;
/// The elements that a row of dynamic length is taken to have.
const USUAL_ROW: i64 = 256;

pub(super) fn emit(group: &Group, target: &Target, ir: &mut Arena) {
    let last = group.members[group.members.len() - 1].nest;
    let e = &mut Emitter::before(ir, last);
    e.location = group.seed.location(e);
    let mut blocks = Blocks { group, sizes: HashMap::new(), intervals: Vec::new(), parts: HashMap::new() };
    let lengths = blocks.measure(e);
    let mut steps = vec![Mixed::Static(1); lengths.len()];
    let height = block_height(group, lengths[lengths.len() - 1], target, e);
    steps[lengths.len() - 1] = Mixed::Static(height);

    let is_exported = |result: &&Value| result.users(e).any(|user| group.member(user).is_none());
    let exported: Vec<Value> =
        group.members.iter().flat_map(|member| member.nest.results(e)).filter(is_exported).copied().collect();
    let empty_for = |&result: &Value| {
        let producer = Structured(result.defining_operation(e).expect("it is a result"));
        let element = e.element_of(result);
        e.empty(&blocks.sizes[&producer.outputs(e)[result.index(e)]], element)
    };
    let outputs: Vec<Value> = exported.iter().map(empty_for).collect();

    let forall = emit_forall(e, &lengths, &steps, &outputs, |e, counters, shared| {
        for ((&counter, &length), &step) in counters.iter().zip(&lengths).zip(&steps) {
            let is_even = matches!((length, step), (Mixed::Static(length), Mixed::Static(step)) if length % step == 0);
            let mut size = step;
            if !is_even && step != Mixed::Static(1) {
                let rest = e.subtract(length, Mixed::Dynamic(counter));
                size = e.least(step, rest);
            }
            blocks.intervals.push(Interval { offset: Mixed::Dynamic(counter), size });
        }
        let shared: HashMap<Value, Value> = exported.iter().copied().zip(shared.iter().copied()).collect();
        group.members.iter().flat_map(|member| blocks.emit_member(e, member, &shared)).collect()
    });

    for (position, result) in exported.into_iter().enumerate() {
        result.replace_uses_if(ir, forall.results(ir)[position], |user, _| group.member(user.operation).is_none());
    }
    for Member { nest, .. } in group.members.iter().rev() {
        if nest.is_alive(ir) {
            nest.remark(ir, format_args!("runs with {} others on blocks of {height} rows", group.members.len() - 1));
            erase_if_unused(**nest, ir);
        }
    }
}

/// The rows of a block. If it can, it divides their number, so that all sizes inside are static.
fn block_height(group: &Group, length: Mixed, target: &Target, ir: &Arena) -> i64 {
    if let Some(blocks) = &group.workgroup {
        return blocks.height(&group.members, ir);
    }
    let seed = group.member(*group.seed).expect("the seed is a member");
    let lengths =
        group.seed.static_loop_ranges(ir).into_iter().enumerate().filter(|(axis, _)| !seed.axes.contains(axis));
    let row = lengths.map(|(_, size)| if size == DYNAMIC { USUAL_ROW } else { size }).fold(1, i64::saturating_mul);
    // So many rows of f32 fill the first-level cache.
    let cached_rows = i64::from(target.cache_bytes) / 4 / row;
    let mut maps = group.members.iter().flat_map(|member| member.nest.indexing_maps(ir));
    let (heights, usual) = if maps.any(|map| Panels::of(&map).is_some()) {
        let most = (3 * cached_rows).clamp(*PRODUCT_ROWS.start(), *PRODUCT_ROWS.end());
        (*PRODUCT_ROWS.start()..=most, most - most % PRODUCT_ROWS.start())
    } else {
        let most = (cached_rows / 4).clamp(1, MOST_PLAIN_ROWS);
        (1..=most, most)
    };
    let Mixed::Static(length) = length else { return usual };
    heights.rev().find(|height| length % height == 0).unwrap_or(usual.min(length))
}

/// A part of a result that goes into the whole.
struct Insertion {
    part: Value,
    whole: Value,
    slice: SliceSpec,
}

fn emit_forall(
    e: &mut Emitter,
    lengths: &[Mixed],
    steps: &[Mixed],
    outputs: &[Value],
    body: impl FnOnce(&mut Emitter, &[Value], &[Value]) -> Vec<Insertion>,
) -> ForallOperation {
    let (upper, dynamic_upper) = split(lengths);
    let types: Vec<Type> = outputs.iter().map(|output| output.ty(e)).collect();
    let builder = ForallOperation::builder(e.location).dynamic_upper_bound(&dynamic_upper).outputs(outputs);
    let builder =
        builder.static_lower_bound(&vec![0; lengths.len()]).static_upper_bound(&upper).static_step(&split(steps).0);
    let forall = builder.results(&types).build(e);

    let location = e.location;
    let argument_types = [vec![Type::index(e.context()); lengths.len()], types].concat();
    let block = forall.region(e).add_block(e, &argument_types, location);
    let arguments = block.arguments(e).to_vec();
    e.within(block, |e| {
        let insertions = body(e, &arguments[..lengths.len()], &arguments[lengths.len()..]);
        e.location = location;
        let terminator = InParallelOperation::builder(location).build(e);
        let inner = terminator.regions(e)[0].add_block(e, &[], location);
        e.within(inner, |e| {
            for Insertion { part, whole, slice } in insertions {
                let state = e.slice_state(ParallelInsertSliceOperation::definition(), &[part, whole], &slice);
                e.create(&state);
            }
        });
    });
    forall
}

struct Blocks<'a> {
    group: &'a Group,
    /// Of each tensor that the members take from outside, their destinations included.
    sizes: HashMap<Value, Vec<Mixed>>,
    /// The present block, along each of the group's loops.
    intervals: Vec<Interval>,
    /// The block of each member's result.
    parts: HashMap<Value, Value>,
}

impl Blocks<'_> {
    fn is_inside(&self, value: Value, ir: &Arena) -> bool {
        value.defining_operation(ir).is_some_and(|operation| self.group.member(operation).is_some())
    }

    /// Gives the length of each of the group's loops, and asserts that all operands agree on it. A slice would not mind
    /// one that is too long.
    fn measure(&mut self, e: &mut Emitter) -> Vec<Mixed> {
        let mut found: Vec<Vec<Mixed>> = vec![Vec::new(); self.group.members[0].axes.len()];
        for member in &self.group.members {
            for (position, Access { operand, map }) in accesses(member.nest, e).into_iter().enumerate() {
                let is_input = position < member.nest.inputs(e).len();
                if is_input && self.is_inside(operand, e) || !operand.ty(e).is_tensor() {
                    continue;
                }
                let sizes = self.sizes.entry(operand).or_insert_with(|| traced_sizes(e, operand));
                for (index, size) in map.results().iter().zip(sizes.iter()) {
                    let position = member.axes.iter().position(|&axis| index.as_dimension() == Some(axis));
                    if let Some(position) = position.filter(|&position| !found[position].contains(size)) {
                        found[position].push(*size);
                    }
                }
            }
        }
        let agree = |mut sizes: Vec<Mixed>| {
            sizes.sort_by_key(|size| matches!(size, Mixed::Dynamic(_)));
            for &other in &sizes[1..] {
                let [length, other] = [sizes[0], other].map(|size| e.value(size));
                let holds = e.compare(IntegerPredicate::Equal, length, other);
                e.assert(holds, "the sizes of the operands do not agree");
            }
            sizes[0]
        };
        found.into_iter().map(agree).collect()
    }

    /// The block's part of an operand from outside.
    fn intervals_of(&self, member: &Member, operand: Value, map: &AffineMap) -> Vec<Interval> {
        let interval = |(index, &size): (&marlstone_ir::AffineExpr, &Mixed)| {
            let position = member.axes.iter().position(|&axis| index.as_dimension() == Some(axis));
            position.map_or(Interval { offset: Mixed::Static(0), size }, |position| self.intervals[position])
        };
        map.results().iter().zip(&self.sizes[&operand]).map(interval).collect()
    }

    fn emit_member(&mut self, e: &mut Emitter, member: &Member, shared: &HashMap<Value, Value>) -> Vec<Insertion> {
        let nest = member.nest;
        e.location = nest.location(e);
        let mut inputs = accesses(nest, e);
        let mut outputs = inputs.split_off(nest.inputs(e).len());
        for Access { operand, map } in &mut inputs {
            if let Some(&part) = self.parts.get(operand) {
                *operand = part;
            } else if member.axes.iter().any(|&axis| map.used_dimensions()[axis]) {
                *operand = e.slice_of(*operand, &self.intervals_of(member, *operand, map));
            }
        }

        let mut slices = Vec::new();
        for (position, Access { operand, map }) in outputs.iter_mut().enumerate() {
            let intervals = self.intervals_of(member, *operand, map);
            let slice = SliceSpec::of_intervals(&intervals);
            let element = e.element_of(*operand);
            let place = match shared.get(&nest.results(e)[position]) {
                Some(&whole) => e.slice_of(whole, &intervals),
                None => e.empty(&slice.0[1], element),
            };
            *operand = if overwrites(nest, inputs.len() + position, e) || is_empty(*operand, e) {
                place
            } else {
                let first = filler_of(*operand, e).unwrap_or_else(|| e.slice_of(*operand, &intervals));
                e.pointwise(&[first], place, |_, elements| elements[0])
            };
            slices.push(slice);
        }

        let parts = emit_like(e, nest, &inputs, &outputs);
        let mut offsets = vec![Mixed::Static(0); nest.iterator_types(e).len()];
        member.axes.iter().zip(&self.intervals).for_each(|(&axis, interval)| offsets[axis] = interval.offset);
        e.shift_counters(Structured(parts[0].defining_operation(e).expect("it is a result")), &offsets);

        let mut insertions = Vec::new();
        for ((&result, part), slice) in nest.results(e).iter().zip(parts).zip(slices) {
            self.parts.insert(result, part);
            insertions.extend(shared.get(&result).map(|&whole| Insertion { part, whole, slice }));
        }
        insertions
    }
}
