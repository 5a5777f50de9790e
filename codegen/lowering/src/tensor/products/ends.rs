//! Fuses what comes before and after a reduction that gets a kernel: its first value, and the elementwise operation that
//! takes its result, such as a bias, an activation and a residual. [`Reduction`] shows how both are spelled.

use marlstone_ir::{AffineMap, Arena, Mapping, Operation, Value};
use marlstone_support::Structured;

use crate::{
    Emitter, Target,
    build::collect,
    loops::{Panels, Reduction, is_window},
    tensor::{
        fuse::require_elementwise,
        nest::{
            Access, accesses, body_operations, emit_generic, filler_of, inline_body, is_well_formed, rewritable,
            traced_sizes,
        },
    },
    tidy::erase_if_unused,
};

/// `linalg-fuse-reduction-ends`
pub(crate) fn fuse_reduction_ends(root: Operation, ir: &mut Arena, target: &Target) {
    // Of two reductions with one consumer the later gets it, so that the other's result is needed for less long.
    for nest in collect(root, ir, |operation| rewritable(operation, ir)).into_iter().rev() {
        let Some(reduction) = Some(nest).filter(|nest| nest.is_alive(ir)).and_then(|nest| Reduction::of(nest, ir))
        else {
            continue;
        };
        let gets_kernel = target.workgroups.is_some()
            || is_window(&reduction)
            || reduction.maps.iter().any(|map| Panels::of(map).is_some());
        if gets_kernel && reduction.has_static_depth() && reduction.start.is_none() && reduction.finish.is_none() {
            fuse(&reduction, Finish::of(&reduction, ir), ir);
        }
    }
}

/// An elementwise consumer, with maps from the reduction's loops.
struct Finish {
    consumer: Structured,
    loops: AffineMap,
    /// For each of its operands; `None` for the sums, and for an output that it does not read.
    reads: Vec<Option<Access>>,
    output: Access,
}

impl Finish {
    fn of(reduction: &Reduction, ir: &Arena) -> Option<Self> {
        let sums = reduction.operation.results(ir)[0];
        let consumer = rewritable(sums.users(ir).next()?, ir)?;
        require_elementwise(consumer, ir).ok()?;
        let own = accesses(consumer, ir);
        let read_at = &own.iter().find(|access| access.operand == sums)?.map;
        let is_fit = sums.users(ir).all(|user| user == *consumer)
            && consumer.parent_block(ir) == reduction.operation.parent_block(ir)
            && Reduction::has_plain_body(consumer, ir)
            && read_at.is_permutation()
            && own
                .iter()
                .all(|it| it.map.is_projected_permutation_with_zeros() && (it.operand != sums || it.map == *read_at))
            && consumer.outputs(ir) != [sums]
            && reduction.result_map().is_projected_permutation();
        let loops = read_at.inverse_permutation().filter(|_| is_fit)?.compose(reduction.result_map());
        let moved = |access: &Access| Access { operand: access.operand, map: access.map.compose(&loops) };
        let read = |(position, access): (usize, &Access)| {
            (access.operand != sums && (position < own.len() - 1 || consumer.reads_operand(ir, position)))
                .then(|| moved(access))
        };
        let reads: Vec<Option<Access>> = own.iter().enumerate().map(read).collect();
        let output = moved(own.last()?);
        let of_reduction = accesses(reduction.operation, ir);
        let all = of_reduction.iter().chain(reads.iter().flatten()).chain([&output]);
        is_well_formed(all, ir).then_some(Self { consumer, loops, reads, output })
    }

    fn emit(&self, e: &mut Emitter, sum: Value, elements: &[Value]) -> Value {
        let mut elements = elements.iter().copied();
        let mut mapping = Mapping::new();
        for (&argument, read) in self.consumer.body(e).arguments(e).iter().zip(&self.reads) {
            mapping.insert(argument, read.as_ref().and_then(|_| elements.next()).unwrap_or(sum));
        }
        let counter = |e: &mut Emitter, axis: usize| {
            e.loop_index(self.loops.results()[axis].as_dimension().expect("it permutes"))
        };
        inline_body(e, self.consumer, mapping, counter)[0]
    }
}

/// Where the first sums come from: a number, what a broadcast reads, or else the tensor itself.
fn start_of(sums: &Access, ir: &Arena) -> Access {
    if let Some(number) = filler_of(sums.operand, ir) {
        return Access { operand: number, map: sums.map.with_results([]) };
    }
    let through_broadcast = || {
        let broadcast = rewritable(sums.operand.defining_operation(ir)?, ir)?;
        require_elementwise(broadcast, ir).ok().filter(|()| body_operations(broadcast, ir).is_empty())?;
        let [input, output] = &accesses(broadcast, ir)[..] else { return None };
        let loops = output.map.inverse_permutation()?.compose(&sums.map);
        let is_fit = broadcast.yielded_values(ir)[0] == broadcast.body(ir).arguments(ir)[0]
            && input.map.is_projected_permutation();
        is_fit.then(|| Access { operand: input.operand, map: input.map.compose(&loops) })
    };
    through_broadcast().unwrap_or_else(|| sums.clone())
}

fn fuse(reduction: &Reduction, finish: Option<Finish>, ir: &mut Arena) {
    let nest = reduction.operation;
    let mut inputs = accesses(nest, ir);
    let sums = inputs.pop().expect("a reduction has an output");
    let start = start_of(&sums, ir);
    if start == sums && finish.is_none() {
        return;
    }
    let own_inputs = inputs.len();
    inputs.push(start);
    inputs.extend(finish.iter().flat_map(|finish| finish.reads.iter().flatten().cloned()));

    let last = finish.as_ref().map_or(nest, |finish| finish.consumer);
    let e = &mut Emitter::before(ir, last);
    e.location = nest.location(e);
    let mut outputs = Vec::new();
    for output in std::iter::once(&sums).chain(finish.as_ref().map(|finish| &finish.output)) {
        let sizes = traced_sizes(e, output.operand);
        let element = e.element_of(output.operand);
        outputs.push(Access { operand: e.empty(&sizes, element), map: output.map.clone() });
    }
    let iterators = nest.iterator_types(e);
    let results = emit_generic(e, &inputs, &outputs, iterators, |e, elements| {
        let partial = Reduction::emit_start(e, &reduction.depth, elements[own_inputs], elements[inputs.len()]);
        let mut yielded = e.inline_copy(nest.body(e), &[&elements[..own_inputs], &[partial]].concat());
        yielded
            .extend(finish.as_ref().map(|finish| finish.emit(e, yielded[0], &elements[own_inputs + 1..inputs.len()])));
        yielded
    });
    if let Some(finish) = &finish {
        finish.consumer.remark(ir, "is computed on the tiles of its producer");
    }
    last.replace_with(ir, &results[results.len() - 1..]);
    let unused = if finish.is_some() { Some(*nest) } else { sums.operand.defining_operation(ir) };
    unused.into_iter().for_each(|operation| erase_if_unused(operation, ir));
}
