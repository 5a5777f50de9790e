//! Which operations can run together, a block of rows at a time.

use marlstone_ir::{AffineExpr, AffineMap, Arena, DYNAMIC, Operation, Value, rewrite::require};
use marlstone_linalg::{IndexOperation, IteratorType};
use marlstone_support::{Structured, indexed_shape};

use super::workgroups::WorkgroupBlocks;
use crate::{
    Target,
    loops::{Panels, Reduction},
    tensor::nest::{accesses, body_operations, filler_of, is_plain_tensor, overwrites, rewritable},
};

/// Shorter rows gain nothing.
const LEAST_ROW: i64 = 16;
/// Fewer stay in the cache anyway. On a GPU they still gain, by the launches that are saved.
const LEAST_ELEMENTS: i64 = 4096;
const MOST_MEMBERS: usize = 32;
/// How many other operations may stand between two members.
const MOST_DISTANCE: usize = 128;

pub(super) struct Member {
    pub(super) nest: Structured,
    /// Its loop for each of the group's.
    pub(super) axes: Vec<usize>,
}

/// The group's loops are those that count rows, the last of them in blocks.
pub(super) struct Group {
    /// In their order. Whatever else uses their results comes after the last.
    pub(super) members: Vec<Member>,
    /// The reduction that it has grown from.
    pub(super) seed: Structured,
    /// Present if a block is to be the work of a workgroup.
    pub(super) workgroup: Option<WorkgroupBlocks>,
}

impl Group {
    pub(super) fn around(seed: Structured, target: &Target, ir: &Arena) -> Option<Self> {
        let axes = row_axes(seed, target, ir)?;
        let workgroup = match target.workgroups {
            Some(limits) => Some(WorkgroupBlocks::around(seed, &axes, limits, ir)?),
            None => None,
        };
        let mut group = Self { members: Vec::new(), seed, workgroup };
        group.members.push(group.admitted(seed, axes, ir)?);
        group.take_consumers(ir);
        group.take_producers(ir);
        // Without a second pass over the rows there is nothing to keep in the cache.
        let has_rows = |member: &&Member| member.nest.iterator_types(ir).len() > member.axes.len();
        (group.members.iter().filter(has_rows).count() > 1).then_some(group)
    }

    fn admitted(&self, nest: Structured, axes: Vec<usize>, ir: &Arena) -> Option<Member> {
        let suits = self.workgroup.as_ref().is_none_or(|blocks| blocks.admits(nest, &axes, ir));
        Member::new(nest, axes, ir).filter(|_| suits)
    }

    pub(super) fn member(&self, operation: Operation) -> Option<&Member> {
        self.members.iter().find(|member| *member.nest == operation)
    }

    /// The member that an operation is, or is inside of.
    fn around_use(&self, user: Operation, ir: &Arena) -> Option<&Member> {
        user.ancestors(ir).find_map(|operation| self.member(operation))
    }

    fn producer(&self, value: Value, ir: &Arena) -> Option<&Member> {
        self.member(value.defining_operation(ir)?)
    }

    /// Goes on through the block, up to the first operation that needs a member's result and cannot join.
    fn take_consumers(&mut self, ir: &Arena) {
        let mut distance = 0;
        for operation in std::iter::successors(self.seed.next(ir), |operation| operation.next(ir)) {
            let mut used = operation.walk(ir).flat_map(|nested| nested.operands(ir));
            distance += 1;
            if used.any(|&value| self.producer(value, ir).is_some()) {
                let Some(member) = self.as_consumer(operation, ir) else { return };
                self.members.push(member);
                distance = 0;
            }
            if distance > MOST_DISTANCE || self.members.len() == MOST_MEMBERS {
                return;
            }
        }
    }

    fn as_consumer(&self, operation: Operation, ir: &Arena) -> Option<Member> {
        let nest = rewritable(operation, ir)?;
        let read_outputs =
            (nest.inputs(ir).len()..nest.operands(ir).len()).filter(|&output| !overwrites(nest, output, ir));
        let in_body = operation.walk(ir).skip(1).flat_map(|nested| nested.operands(ir));
        let mut needed_whole = in_body.chain(read_outputs.map(|output| &nest.operands(ir)[output]));
        if needed_whole.any(|&value| self.producer(value, ir).is_some()) {
            return None;
        }
        let mut ways = Vec::new();
        for access in accesses(nest, ir) {
            if let Some(producer) = self.producer(access.operand, ir) {
                ways.push(across(&producer.axes, &written_by(access.operand, producer.nest, ir), &access.map)?);
            }
        }
        self.admitted(nest, agreed(ways)?, ir)
    }

    /// Takes each producer whose results go only to members, or to what comes after all of them.
    fn take_producers(&mut self, ir: &Arena) {
        while self.members.len() < MOST_MEMBERS {
            let inputs = self.members.iter().rev().flat_map(|member| member.nest.inputs(ir));
            let mut outside =
                inputs.filter_map(|input| input.defining_operation(ir)).filter(|&it| self.member(it).is_none());
            let Some(member) = outside.find_map(|producer| self.as_producer(producer, ir)) else { return };
            let position = self.members.partition_point(|other| other.nest.is_before(ir, *member.nest));
            self.members.insert(position, member);
        }
    }

    fn as_producer(&self, operation: Operation, ir: &Arena) -> Option<Member> {
        let block = self.seed.parent_block(ir);
        let nest = rewritable(operation, ir).filter(|nest| nest.parent_block(ir) == block)?;
        let last = *self.members.last()?.nest;
        let mut ways = Vec::new();
        for &result in nest.results(ir) {
            for operand in result.uses(ir) {
                let Some(user) = self.around_use(operand.operation, ir) else {
                    let place = operand.operation.ancestors(ir).find(|it| it.parent_block(ir) == block)?;
                    require(last.is_before(ir, place))?;
                    continue;
                };
                let is_read_output = |index| index >= user.nest.inputs(ir).len() && !overwrites(user.nest, index, ir);
                if *user.nest != operand.operation || is_read_output(operand.index) {
                    return None;
                }
                ways.push(across(
                    &user.axes,
                    &user.nest.indexing_maps(ir)[operand.index],
                    &written_by(result, nest, ir),
                )?);
            }
        }
        let member = self.admitted(nest, agreed(ways)?, ir)?;
        // It may itself read an earlier member, which has taken it for an operation outside.
        let mut used = operation.walk(ir).flat_map(|nested| nested.operands(ir));
        used.all(|&value| self.producer(value, ir).is_none()).then_some(member)
    }
}

impl Member {
    fn new(nest: Structured, axes: Vec<usize>, ir: &Arena) -> Option<Self> {
        let iterators = nest.iterator_types(ir);
        let all = accesses(nest, ir);
        let can_be_cut = |&axis: &usize| {
            let is_counter = |index: &AffineExpr| index.as_dimension() == Some(axis);
            iterators[axis] == IteratorType::Parallel
                && axes.iter().filter(|&&other| other == axis).count() == 1
                && all
                    .iter()
                    .flat_map(|it| it.map.results())
                    .all(|index| is_counter(index) || !index.uses_dimension(axis))
                && all[nest.inputs(ir).len()..].iter().all(|output| output.map.results().iter().any(is_counter))
        };
        // Weights would be read anew for each block, where a kernel of its own reads them once.
        let is_shared =
            |map: &AffineMap| Panels::of(map).is_some() && !axes.iter().any(|&axis| map.used_dimensions()[axis]);
        let is_movable = |operation: Operation| {
            operation.is_effect_free(ir) && !operation.walk(ir).skip(1).any(|nested| nested.is::<IndexOperation>(ir))
        };
        let is_fit = axes.iter().all(can_be_cut)
            && all.iter().all(|access| {
                !is_shared(&access.map) && (!access.operand.ty(ir).is_shaped() || is_plain_tensor(access.operand, ir))
            })
            && body_operations(nest, ir).into_iter().all(is_movable)
            && Reduction::of(nest, ir).is_none_or(|reduction| !reduction.slides())
            && filler_of(nest.results(ir)[0], ir).is_none();
        is_fit.then_some(Self { nest, axes })
    }
}

fn written_by(result: Value, producer: Structured, ir: &Arena) -> AffineMap {
    producer.indexing_maps(ir).swap_remove(producer.inputs(ir).len() + result.index(ir))
}

/// The loops of one operation that index a tensor as some of another's do.
fn across(axes: &[usize], own: &AffineMap, other: &AffineMap) -> Option<Vec<usize>> {
    let counterpart = |&axis: &usize| {
        let mut dimensions =
            own.results().iter().zip(other.results()).filter(|(index, _)| index.as_dimension() == Some(axis));
        dimensions.next().filter(|_| dimensions.next().is_none())?.1.as_dimension()
    };
    axes.iter().map(counterpart).collect()
}

fn agreed(mut ways: Vec<Vec<usize>>) -> Option<Vec<usize>> {
    ways.dedup();
    ways.pop().filter(|_| ways.is_empty())
}

/// The parallel loops of a reduction along the last dimensions of an input, in that input's order.
fn row_axes(nest: Structured, target: &Target, ir: &Arena) -> Option<Vec<usize>> {
    let iterators = nest.iterator_types(ir);
    let is_parallel = |&axis: &usize| iterators[axis] == IteratorType::Parallel;
    let all = accesses(nest, ir);
    let rows = all[..nest.inputs(ir).len()].iter().find(|input| input.map.is_permutation())?;
    let order = rows.map.dimension_positions()?;
    let count = order.iter().take_while(|axis| is_parallel(axis)).count();
    let shape = indexed_shape(rows.operand.ty(ir));
    let has_at_least = |sizes: &[i64], least: i64| {
        sizes.contains(&DYNAMIC) || sizes.iter().fold(1_i64, |all, &it| all.saturating_mul(it)) >= least
    };
    let is_fit = (1..order.len()).contains(&count)
        && !order[count..].iter().any(is_parallel)
        && has_at_least(&shape[count..], LEAST_ROW)
        && (target.workgroups.is_some() || has_at_least(shape, LEAST_ELEMENTS))
        && all.iter().all(|access| Panels::of(&access.map).is_none());
    is_fit.then(|| order[..count].to_vec())
}
