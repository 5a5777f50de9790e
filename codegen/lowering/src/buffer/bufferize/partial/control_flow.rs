//! Loops and conditionals, which hand on memrefs where they handed on tensors.

use hashbrown::HashSet;
use indexmap::IndexMap;
use marlstone_ir::{Arena, InsertionPoint, MemRefType, Operation, Result, Type, Use, Value};
use marlstone_scf::ForOperation;
use marlstone_support::{Placement, SharedOutputs};

use super::{
    rewrite::{Rewrite, common_type, replace_operation, replace_tensor, retype},
    with_any_layout,
};
use crate::{
    Emitter,
    buffer::bufferize::{access::placement_of, buffers::buffer_type, rewrite::conform_operand},
    region_flow::{Flow, exits, flows, is_choice},
};

impl Rewrite<'_> {
    pub(super) fn region_branch(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        let flows = if is_counted(operation, ir) {
            carried_flows(operation, ir)
        } else {
            flows(operation, ir, |ty| ty.is_tensor())
        };
        let mut sources = IndexMap::<Value, Vec<Use>>::new();
        flows.iter().for_each(|flow| sources.entry(flow.receiver).or_default().push(flow.operand));
        let is_loop = !is_choice(operation, ir);
        if is_loop {
            self.check_yields(operation, &flows, ir)?;
            for (&receiver, operands) in &sources {
                retype(receiver, self.carried_type(operation, receiver, operands, ir), ir);
            }
        }
        self.regions(operation, ir)?;
        for exit in exits(operation, ir) {
            self.take_buffers(exit, exit, ir);
        }
        for (&receiver, operands) in sources.iter().filter(|_| !is_loop) {
            let ty = common_type(operands.iter().map(|&operand| operand.value(ir).ty(ir)));
            retype(receiver, ty.expect("a receiver has a source"), ir);
        }
        let mut finished = HashSet::new();
        for flow in flows.into_iter().filter(|flow| finished.insert(flow.operand)) {
            let ty = flow.receiver.ty(ir);
            conform_operand(&mut Emitter::before(ir, flow.operand.operation), flow.operand, ty);
        }
        Ok(())
    }

    /// The type of a buffer that goes round a loop, which must be chosen before the body is converted.
    fn carried_type<'c>(&self, operation: Operation, receiver: Value, sources: &[Use], ir: &Arena<'c>) -> Type<'c> {
        let entering = |operand: usize| operation.operands(ir)[operand].ty(ir);
        if let Some(steady) = self.decisions.steady.get(&receiver) {
            return entering(steady.operand);
        }
        let is_row_major = |source: &Use| {
            let passed = source.value(ir);
            self.decisions.out_of_place.contains_key(source)
                || passed.ty(ir).cast().is_some_and(MemRefType::has_identity_layout)
                || matches!(placement_of(passed, ir), Some(Placement::Allocated | Placement::Undefined))
        };
        let space = sources.iter().find_map(|&source| source.value(ir).ty(ir).memory_space());
        let plain = buffer_type(receiver.ty(ir));
        let plain = plain.cast::<MemRefType>().map_or(plain, |ty| ty.with_memory_space(space).into());
        // An operand that goes to two receivers must suit both.
        let has_one_way = is_counted(operation, ir);
        let is_plain = has_one_way && slot_sources(operation, receiver, ir).iter().all(is_row_major);
        if is_plain { plain } else { with_any_layout(plain) }
    }

    fn check_yields(&self, operation: Operation, flows: &[Flow], ir: &Arena) -> Result<()> {
        if self.options.allow_return_allocs_from_loops || !operation.is::<ForOperation>(ir) {
            return Ok(());
        }
        let goes_round =
            |flow: &&Flow| flow.operand.operation != operation && flow.receiver.defining_operation(ir).is_none();
        match flows.iter().filter(goes_round).find(|flow| is_other_buffer(flow.operand.value(ir), flow.receiver, ir)) {
            None => Ok(()),
            Some(Flow { operand, .. }) => Err(operand.operation.error(
                ir,
                format_args!(
                    "yields another buffer as operand {} than its loop was given, which needs allow-return-allocs-from-loops",
                    operand.index
                ),
            )),
        }
    }

    /// All iterations work on the very buffers that go in.
    pub(super) fn parallel_loop(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        let shared = SharedOutputs::of(operation, ir);
        let buffers: Vec<Value> = shared.iter().map(|output| output.initial.value(ir)).collect();
        let body = operation.regions(ir)[0].entry_block(ir).expect("a loop has a body");
        for (output, &buffer) in shared.iter().zip(&buffers).rev() {
            replace_tensor(output.argument, buffer, InsertionPoint::Start(body), ir);
            body.erase_argument(ir, output.argument.index(ir));
        }
        let terminator = body.terminator(ir).expect("a loop has a terminator");
        let insertions: Vec<Operation> = terminator.regions(ir).iter().flat_map(|it| it.operations(ir)).collect();
        // They happen at once, so all sources are copied before any is inserted.
        self.set_aside.extend(&insertions);
        self.regions(operation, ir)?;
        insertions.iter().for_each(|&insertion| self.take_buffers(insertion, terminator, ir));
        for insertion in insertions {
            insertion.move_to(ir, InsertionPoint::Before(terminator));
            self.finish(insertion, ir)?;
        }
        if let Some(field) = SharedOutputs::field_of(operation, ir) {
            operation.set_operand_field(ir, field, &[]);
        }
        Emitter::before(ir, operation).rebuild(operation, |state| state.set_result_types(&[]));
        replace_operation(operation, &buffers, ir);
        Ok(())
    }
}

/// Whether a tensor is sure not to be an update of a loop's argument.
fn is_other_buffer(mut tensor: Value, argument: Value, ir: &Arena) -> bool {
    while let Some(operation) = tensor.defining_operation(ir) {
        match placement_of(tensor, ir) {
            Some(Placement::Same(operand)) => tensor = operation.operands(ir)[operand],
            Some(Placement::Allocated | Placement::Undefined | Placement::Memory(_)) => return true,
            _ => return false,
        }
    }
    tensor != argument
}

/// What a counted loop starts with and yields, at the position of one of its arguments or results.
fn slot_sources(operation: Operation, receiver: Value, ir: &Arena) -> Vec<Use> {
    let slot = receiver.index(ir) - usize::from(receiver.defining_operation(ir).is_none());
    let first = operation.operands(ir).len() - operation.results(ir).len();
    let yields = exits(operation, ir).into_iter().map(|exit| Use { operation: exit, index: slot });
    yields.chain([Use { operation, index: first + slot }]).collect()
}

fn is_counted(operation: Operation, ir: &Arena) -> bool {
    operation.is::<ForOperation>(ir) || operation.is::<marlstone_affine::ForOperation>(ir)
}

/// All that a counted loop's types tie together, also along the ways that its number of iterations rules out.
fn carried_flows(operation: Operation, ir: &Arena) -> Vec<Flow> {
    let arguments = operation.regions(ir)[0].arguments(ir);
    let receivers = arguments.iter().chain(operation.results(ir)).copied().filter(|it| it.ty(ir).is_tensor());
    let into =
        |receiver| slot_sources(operation, receiver, ir).into_iter().map(move |operand| Flow { operand, receiver });
    receivers.flat_map(into).collect()
}
