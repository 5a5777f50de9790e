//! Fusion of elementwise producers into the `linalg.generic` that consumes them.

use hashbrown::HashMap;
use marlstone_ir::{AffineMap, Arena, Operation, Value};
use marlstone_linalg::{GenericOperation, IndexOperation, IteratorType, Structured};

use crate::{Emitter, build::collect};

/// More producers than this would make a loop body that spills and compiles slowly.
const MOST_PRODUCERS: usize = 48;

/// `linalg-fuse-elementwise-ops`: computes elementwise results inside the `linalg.generic` that reads them, be it a
/// reduction, so that they are never stored.
///
/// Arithmetic is never repeated: a producer is fused only if nothing else needs its result and the consumer reads each
/// element once. One that only moves elements, as a broadcast, transpose or fill does, is fused into every consumer.
pub(crate) fn fuse_elementwise(root: Operation, ir: &mut Arena) {
    for consumer in collect(root, ir, |it| it.cast::<GenericOperation>(ir)).into_iter().rev() {
        let consumer = consumer.is_alive(ir).then(|| Structured::of(consumer, ir)).flatten();
        if let Some(group) = consumer.filter(|it| it.is_on_tensors(ir)).and_then(|consumer| Group::gather(consumer, ir))
        {
            group.fuse(ir);
        }
    }
}

/// A tensor, and the map from the consumer's loops to the element that is read.
type Access = (Value, AffineMap);

struct Group {
    consumer: Structured,
    /// Consumers before their producers.
    producers: Vec<(Structured, Access)>,
    /// What the fused operation reads.
    inputs: Vec<Access>,
}

/// The producer of a tensor, if each element is computed apart and without effects.
fn elementwise_producer(tensor: Value, ir: &Arena) -> Option<Structured> {
    let producer = Structured::of(tensor.defined_by::<GenericOperation>(ir)?, ir)?;
    let is_elementwise = producer.results(ir).len() == 1
        && producer.is_on_tensors(ir)
        && producer.iterator_types(ir).iter().all(|&iterator| iterator == IteratorType::Parallel)
        && producer.indexing_maps(ir).last()?.is_permutation()
        && producer.body(ir).operations(ir).all(|operation| {
            operation.is_effect_free(ir) && !operation.walk(ir).skip(1).any(|nested| nested.is::<IndexOperation>(ir))
        });
    is_elementwise.then_some(producer)
}

fn only_moves(producer: Structured, ir: &Arena) -> bool {
    producer.body(ir).operations(ir).count() == 1
}

/// The producer's loops in terms of the consumer's.
fn loops_of(producer: Structured, read_at: &AffineMap, ir: &Arena) -> AffineMap {
    let written_at = producer.indexing_maps(ir).pop().and_then(|map| map.inverse_permutation());
    written_at.expect("a producer writes by a permutation").compose(read_at)
}

/// For each of the producer's operands, its access if the body reads it.
fn accesses_of(producer: Structured, read_at: &AffineMap, ir: &Arena) -> Vec<Option<Access>> {
    let (loops, maps) = (loops_of(producer, read_at, ir), producer.indexing_maps(ir));
    let operands = producer.operands(ir).iter().zip(maps).enumerate();
    operands
        .map(|(index, (&operand, map))| producer.reads_operand(ir, index).then(|| (operand, map.compose(&loops))))
        .collect()
}

impl Group {
    fn gather(consumer: Structured, ir: &Arena) -> Option<Self> {
        let mut group = Self { consumer, producers: Vec::new(), inputs: Vec::new() };
        group.add_inputs(consumer.inputs(ir).iter().copied().zip(consumer.indexing_maps(ir)));
        // A rejected producer may qualify once its other consumers have joined.
        while group.producers.len() < MOST_PRODUCERS && (0..group.inputs.len()).any(|index| group.absorb(index, ir)) {}
        (!group.producers.is_empty()).then_some(group)
    }

    fn add_inputs(&mut self, accesses: impl IntoIterator<Item = Access>) {
        for access in accesses {
            if !self.inputs.contains(&access) && self.producers.iter().all(|(_, computed)| *computed != access) {
                self.inputs.push(access);
            }
        }
    }

    fn absorb(&mut self, index: usize, ir: &Arena) -> bool {
        let (tensor, map) = self.inputs[index].clone();
        let Some(producer) = elementwise_producer(tensor, ir) else { return false };
        if !only_moves(producer, ir) && !self.is_sole_reader(producer, &map, ir) {
            return false;
        }
        let before = self.inputs.clone();
        self.inputs.remove(index);
        self.add_inputs(accesses_of(producer, &map, ir).into_iter().flatten());
        if !self.bounds_all_loops(ir) {
            self.inputs = before;
            return false;
        }
        self.producers.push((producer, (tensor, map)));
        true
    }

    fn is_sole_reader(&self, producer: Structured, map: &AffineMap, ir: &Arena) -> bool {
        let tensor = producer.results(ir)[0];
        let is_member = |user: Operation| {
            user == *self.consumer || self.producers.iter().any(|(it, _)| **it == user && !self.outlives(*it, ir))
        };
        let loop_sizes = self.consumer.static_loop_ranges(ir);
        let is_read_once =
            map.used_dimensions().into_iter().zip(loop_sizes).all(|(is_used, size)| is_used || size == 1);
        producer.parent_block(ir) == self.consumer.parent_block(ir)
            && is_read_once
            && map.is_projected_permutation_with_zeros()
            && self.inputs.iter().filter(|input| input.0 == tensor).count() == 1
            && !self.consumer.outputs(ir).contains(&tensor)
            && tensor.users(ir).all(is_member)
    }

    /// Whether a producer of the group has consumers outside it, and so stays.
    fn outlives(&self, producer: Structured, ir: &Arena) -> bool {
        let is_member =
            |user: Operation| user == *self.consumer || self.producers.iter().any(|(member, _)| **member == user);
        !producer.results(ir)[0].users(ir).all(is_member)
    }

    fn output_maps(&self, ir: &Arena) -> Vec<AffineMap> {
        self.consumer.indexing_maps(ir).split_off(self.consumer.inputs(ir).len())
    }

    /// Each loop must still get its size from some operand.
    fn bounds_all_loops(&self, ir: &Arena) -> bool {
        let outputs = self.output_maps(ir);
        let maps = || self.inputs.iter().map(|input| &input.1).chain(&outputs);
        (0..outputs[0].dimension_count())
            .all(|axis| maps().flat_map(AffineMap::results).any(|it| it.as_dimension() == Some(axis)))
    }

    fn fuse(self, ir: &mut Arena) {
        let (inputs, mut maps): (Vec<Value>, Vec<AffineMap>) = self.inputs.iter().cloned().unzip();
        maps.extend(self.output_maps(ir));
        let (consumer, outputs, iterators) =
            (self.consumer, self.consumer.outputs(ir).to_vec(), self.consumer.iterator_types(ir));
        let fused = Emitter::before(ir, consumer).generic([&inputs, &outputs], maps, iterators, |emitter, elements| {
            let mut known: HashMap<Access, Value> = self.inputs.iter().cloned().zip(elements.iter().copied()).collect();
            let accesses: Vec<Access> =
                consumer.inputs(emitter).iter().copied().zip(consumer.indexing_maps(emitter)).collect();
            let mut arguments: Vec<Value> =
                accesses.iter().map(|access| self.element(emitter, access, &mut known)).collect();
            arguments.extend(&elements[inputs.len()..]);
            emitter.inline_copy(consumer.body(emitter), &arguments)
        });
        let results = fused.results(ir).to_vec();
        consumer.replace_with(ir, &results);
        self.producers.iter().for_each(|&(producer, _)| erase_if_unused(*producer, ir));
    }

    /// Emits the computation of one element, unless it is known.
    fn element(&self, emitter: &mut Emitter, access: &Access, known: &mut HashMap<Access, Value>) -> Value {
        if let Some(&element) = known.get(access) {
            return element;
        }
        let &(producer, _) = self.producers.iter().find(|it| it.1 == *access).expect("what is not read is computed");
        let (body, loops) = (producer.body(emitter), loops_of(producer, &access.1, emitter));
        let mut mapping = marlstone_ir::Mapping::new();
        for (index, operand) in accesses_of(producer, &access.1, emitter).into_iter().enumerate() {
            if let Some(operand) = operand {
                let element = self.element(emitter, &operand, known);
                mapping.insert(body.arguments(emitter)[index], element);
            }
        }
        for operation in body.operations(emitter).filter(|it| it.next(emitter).is_some()).collect::<Vec<_>>() {
            let Some(index) = operation.cast::<IndexOperation>(emitter) else {
                emitter.insert_clone(operation, &mut mapping);
                continue;
            };
            let expression = &loops.results()[index.dim(emitter) as usize];
            // A loop that the expression does not use needs no counter of its own.
            let stand_in = index.result(emitter);
            let counter = |axis| if expression.uses_dimension(axis) { emitter.loop_index(axis) } else { stand_in };
            let counters: Vec<Value> = (0..loops.dimension_count()).map(counter).collect();
            mapping.insert(stand_in, emitter.expand(expression, &counters, &[]));
        }
        let element = mapping.value(producer.yielded_values(emitter)[0]);
        known.insert(access.clone(), element);
        element
    }
}

/// Erases an operation that has no effect, and then what only it used.
fn erase_if_unused(operation: Operation, ir: &mut Arena) {
    let mut pending = vec![operation];
    while let Some(operation) = pending.pop() {
        if operation.is_alive(ir) && !operation.is_used(ir) && operation.is_effect_free(ir) {
            pending.extend(operation.operands(ir).iter().filter_map(|operand| operand.defining_operation(ir)));
            operation.erase(ir);
        }
    }
}
