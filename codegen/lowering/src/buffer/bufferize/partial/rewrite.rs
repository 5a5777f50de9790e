//! Converts one operation at a time. Each takes the buffers of its operands, and leaves a `to_tensor` for each result.

use hashbrown::{HashMap, HashSet};
use marlstone_bufferization::{AllocTensorOperation, ToBufferOperation, ToTensorOperation};
use marlstone_ir::{
    Arena, Attribute, Builder, InsertionPoint, Operation, Region, Result, Traits, Type, Use, Value, ValueOwner,
    interfaces::RegionBranch,
};
use marlstone_memref::{self as memref, AllocOperation};
use marlstone_support::{Bufferizable, Rewritten, SharedOutputs};

use super::{
    Borders, OneShotBufferize, has_tensors,
    spaces::{encoding_of, move_to_space},
    with_any_layout,
};
use crate::{
    Emitter, FuncGraph,
    buffer::bufferize::{
        Decisions, NewBuffer,
        buffers::{buffer_type, conform, new_buffer},
        rewrite::{Constants, conform_terminator, refuse_encodings, update_destinations},
    },
    build::collect,
};

pub(super) struct Rewrite<'a> {
    pub(super) graph: &'a FuncGraph,
    pub(super) decisions: &'a Decisions,
    pub(super) borders: &'a Borders,
    pub(super) options: &'a OneShotBufferize,
    /// The insertions that end parallel loops, which are left to those loops.
    pub(super) set_aside: HashSet<Operation>,
    /// The `to_buffer` of each tensor that stays.
    buffers: HashMap<Value, Value>,
    constants: Constants,
}

pub(super) fn rewrite(
    ir: &mut Arena,
    graph: &FuncGraph,
    decisions: &Decisions,
    options: &OneShotBufferize,
) -> Result<()> {
    let borders = decisions.borders.as_ref().expect("this pass has set them");
    let mut rewrite = Rewrite {
        graph,
        decisions,
        borders,
        options,
        set_aside: HashSet::new(),
        buffers: HashMap::new(),
        constants: Constants::default(),
    };
    for &function in graph.functions() {
        let allocations = |ir: &Arena| collect(*function, ir, |it| it.cast::<AllocOperation>(ir));
        let old_allocations: HashSet<AllocOperation> = allocations(ir).into_iter().collect();
        rewrite.function(function, ir)?;
        for unused in collect(*function, ir, |it| it.cast::<ToTensorOperation>(ir).filter(|_| !it.is_used(ir))) {
            unused.erase(ir);
        }
        for allocation in allocations(ir).into_iter().filter(|it| !old_allocations.contains(it)) {
            allocation.set_alignment(ir, Some(options.buffer_alignment as _).filter(|&bytes| bytes > 0));
        }
    }
    Ok(())
}

/// Gives a tensor's users a `to_tensor` of its buffer, made at a point.
pub(super) fn replace_tensor(tensor: Value, buffer: Value, point: InsertionPoint, ir: &mut Arena) {
    let (ty, location) = (tensor.ty(ir), tensor.location(ir));
    if !ty.is_tensor() {
        return tensor.replace_all_uses_with(ir, buffer);
    }
    let shown = Emitter::new(ir, point, location).yielding::<ToTensorOperation>(&[buffer], ty);
    let conversion = shown.defining_operation(ir);
    tensor.replace_uses_if(ir, shown, |operand, _| Some(operand.operation) != conversion);
}

/// Makes a memref of a result or a block's argument, which its users still see as a tensor.
pub(super) fn retype<'c>(tensor: Value, ty: Type<'c>, ir: &mut Arena<'c>) {
    if tensor.ty(ir).is_tensor() {
        replace_tensor(tensor, tensor, after_definition(tensor, ir), ir);
        tensor.set_type(ir, ty);
    }
}

fn after_definition(value: Value, ir: &Arena) -> InsertionPoint {
    match value.owner(ir) {
        ValueOwner::Operation(operation) => InsertionPoint::After(operation),
        ValueOwner::Block(block) => InsertionPoint::Start(block),
    }
}

pub(super) fn replace_operation(operation: Operation, buffers: &[Value], ir: &mut Arena) {
    for (tensor, &buffer) in operation.results(ir).to_vec().into_iter().zip(buffers) {
        replace_tensor(tensor, buffer, InsertionPoint::After(operation), ir);
    }
    operation.erase(ir);
}

/// The type that buffers of several types can all be cast to.
pub(super) fn common_type<'c>(mut types: impl Iterator<Item = Type<'c>>) -> Option<Type<'c>> {
    let first = types.next()?;
    Some(if types.all(|ty| ty == first) { first } else { with_any_layout(first) })
}

impl Rewrite<'_> {
    pub(super) fn is_converted(&self, operation: Operation, ir: &Arena) -> bool {
        has_tensors(operation, ir) && !self.borders.kept.contains(&operation)
    }

    pub(super) fn regions(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        operation.regions(ir).to_vec().into_iter().try_for_each(|region| self.region(region, ir))
    }

    /// The exits of its region are left to an operation.
    fn region(&mut self, region: Region, ir: &mut Arena) -> Result<()> {
        let blocks = region.reverse_post_order(ir);
        let operations: Vec<Operation> = blocks.iter().flat_map(|block| block.operations(ir)).collect();
        let branches = operations.iter().filter(|&&it| self.is_converted(it, ir)).flat_map(|it| it.successors(ir));
        let arguments: Vec<Value> = branches.flat_map(|block| block.arguments(ir)).copied().collect();
        for argument in arguments {
            retype(argument, self.options.border_type(self.options.unknown_type_conversion, argument.ty(ir)), ir);
        }
        for operation in operations {
            if operation.has(ir, Traits::IsolatedFromAbove) || self.set_aside.contains(&operation) {
                continue;
            }
            if !self.is_converted(operation, ir) {
                self.regions(operation, ir)?;
            } else if !operation.has(ir, Traits::Terminator) || !operation.successors(ir).is_empty() {
                self.operation(operation, ir)?;
            }
        }
        Ok(())
    }

    fn buffer_of(&mut self, tensor: Value, ir: &mut Arena) -> Value {
        if let Some(conversion) = tensor.defined_by::<ToTensorOperation>(ir) {
            return conversion.buffer(ir);
        }
        let (point, location) = (after_definition(tensor, ir), tensor.location(ir));
        let ty = self.options.border_type(self.options.unknown_type_conversion, tensor.ty(ir));
        let convert = || Emitter::new(ir, point, location).yielding::<ToBufferOperation>(&[tensor], ty);
        *self.buffers.entry(tensor).or_insert_with(convert)
    }

    /// Replaces an operation's tensor operands by their buffers, or by new ones that are made before `place`.
    pub(super) fn take_buffers(&mut self, operation: Operation, place: Operation, ir: &mut Arena) {
        let is_copied = |&index: &usize| self.decisions.out_of_place.contains_key(&Use { operation, index });
        let (copied, others): (Vec<usize>, Vec<usize>) = (0..operation.operands(ir).len()).partition(is_copied);
        for index in copied.into_iter().chain(others) {
            let mut operand = operation.operands(ir)[index];
            let (contents, location) =
                (self.decisions.out_of_place.get(&Use { operation, index }), operation.location(ir));
            let is_unread = contents == Some(&NewBuffer::Uninitialised) && operand.ty(ir).has_static_shape();
            if is_unread && operand.defined_by::<ToTensorOperation>(ir).is_none() {
                let e = &mut Emitter::new(ir, InsertionPoint::Before(place), location);
                let (sizes, element) = (e.sizes(operand), e.element_of(operand));
                let space = encoding_of(operand.ty(e));
                operand = e.allocate(&sizes, element);
                move_to_space(operand, space, ir);
            } else if operand.ty(ir).is_tensor() {
                operand = self.buffer_of(operand, ir);
                if let Some(&contents) = contents {
                    let space = operand.ty(ir).memory_space();
                    operand =
                        new_buffer(&mut Emitter::new(ir, InsertionPoint::Before(place), location), operand, contents);
                    move_to_space(operand, space, ir);
                }
            } else if let Some(&contents) = contents {
                operand = new_buffer(&mut Emitter::new(ir, InsertionPoint::Before(place), location), operand, contents);
            }
            operation.set_operand(ir, index, operand);
        }
    }

    fn operation(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        if !self.options.use_encoding_for_memory_space {
            refuse_encodings(operation, ir)?;
        }
        self.take_buffers(operation, operation, ir);
        if operation.interface::<RegionBranch>(ir).is_some() {
            return self.region_branch(operation, ir);
        }
        if operation.interface::<SharedOutputs>(ir).is_some() {
            return self.parallel_loop(operation, ir);
        }
        self.regions(operation, ir)?;
        self.finish(operation, ir)
    }

    /// For an operation whose operands and regions are done.
    pub(super) fn finish(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        let tensor_types: Vec<Type> = operation.result_types(ir).collect();
        match self.on_buffers(operation, ir).map_err(|error| operation.blame(ir, error))? {
            Rewritten::Replaced(buffers) => replace_operation(operation, &buffers, ir),
            Rewritten::Kept => {
                for (result, tensor) in operation.results(ir).to_vec().into_iter().zip(tensor_types) {
                    let buffer = result.ty(ir);
                    result.set_type(ir, tensor);
                    retype(result, buffer, ir);
                }
            }
        }
        Ok(())
    }

    fn on_buffers(&mut self, operation: Operation, ir: &mut Arena) -> Result<Rewritten> {
        let e = &mut Emitter::before(ir, operation);
        if let Some(buffer) = keeping_layouts(e, operation) {
            return Ok(Rewritten::Replaced(vec![buffer]));
        }
        if let Some(bufferizable) = operation.interface::<Bufferizable>(e) {
            let space = space_of_allocation(operation, e);
            let rewritten = (bufferizable.rewrite)(operation, &mut Builder::before(e, operation))?;
            if let (Rewritten::Replaced(buffers), Some(_)) = (&rewritten, space) {
                move_to_space(buffers[0], space, e);
            }
            Ok(rewritten)
        } else if operation.has(e, Traits::Terminator) {
            conform_terminator(e, operation).map(|()| Rewritten::Kept)
        } else if let Some(call) = operation.cast(e) {
            self.call(e, call).map(Rewritten::Replaced)
        } else if let Some(value) = operation.constant_value(e) {
            Ok(Rewritten::Replaced(vec![self.constants.buffer(e, operation, value)?]))
        } else {
            update_destinations(e, operation)
        }
    }
}

/// The space that a `bufferization.alloc_tensor` or `tensor.empty` asks for. Its operands are buffers by now.
fn space_of_allocation<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Attribute<'c>> {
    let encoding = || encoding_of(operation.results(ir)[0].ty(ir));
    let Some(allocation) = operation.cast::<AllocTensorOperation>(ir) else {
        return operation.is::<marlstone_tensor::EmptyOperation>(ir).then(encoding).flatten();
    };
    allocation.memory_space(ir).or_else(|| allocation.copy(ir)?.ty(ir).memory_space()).or_else(encoding)
}

/// The operations whose usual rewrite counts on row-major buffers, which here would cost a copy or be untrue.
fn keeping_layouts(e: &mut Emitter, operation: Operation) -> Option<Value> {
    let operands = operation.operands(e).to_vec();
    let tensor = operation.result_types(e).next()?;
    if operation.is::<marlstone_arith::SelectOperation>(e) && operands[0].ty(e).is_bool() {
        let ty = common_type(operands[1..].iter().map(|it| it.ty(e)))?;
        let [then, otherwise] = [1, 2].map(|index| conform(e, operands[index], ty));
        return Some(e.select(operands[0], then, otherwise));
    }
    let gains_rank = operation.is::<marlstone_tensor::CastOperation>(e) && operands[0].ty(e).shape().is_none();
    gains_rank.then(|| e.yielding::<memref::CastOperation>(&operands, with_any_layout(buffer_type(tensor))))
}
