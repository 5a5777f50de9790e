//! Replaces each tensor by its buffer. Going in program order, an operation's operands are memrefs by its turn.

mod constants;
mod control_flow;
mod functions;

use hashbrown::HashSet;
use marlstone_ir::{
    Arena, Builder, Diagnostic, Operation, RankedTensorType, Region, Result, Traits, Type, Use, Value,
    interfaces::RegionBranch,
};
use marlstone_support::{Bufferizable, DestinationStyle, Rewritten, SharedOutputs, Structured};

pub(super) use self::{
    constants::Constants,
    control_flow::{conform_operand, conform_terminator},
};
use super::{
    Decisions,
    buffers::{buffer_type, new_buffer},
};
use crate::{Emitter, FuncGraph};

struct Rewrite<'a> {
    graph: &'a FuncGraph,
    decisions: &'a Decisions,
    /// The operations that took or gave tensors before anything changed, and are still to be rewritten.
    pending: HashSet<Operation>,
    constants: Constants,
}

pub(super) fn rewrite(ir: &mut Arena, graph: &FuncGraph, decisions: &Decisions) -> Result<()> {
    let has_tensors =
        |operation: &Operation| operation.operand_types(ir).chain(operation.result_types(ir)).any(Type::is_tensor);
    let pending = graph.functions().iter().flat_map(|function| function.walk(ir)).filter(has_tensors).collect();
    let mut rewrite = Rewrite { graph, decisions, pending, constants: Constants::default() };
    graph.functions().iter().try_for_each(|&function| rewrite.function(function, ir))
}

pub(super) fn not_bufferizable() -> Diagnostic {
    Diagnostic::unsupported("cannot be bufferized")
}

fn retype(values: &[Value], ir: &mut Arena) {
    for value in values {
        value.set_type(ir, buffer_type(value.ty(ir)));
    }
}

impl Rewrite<'_> {
    fn regions(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        for index in 0..operation.regions(ir).len() {
            self.region(operation.regions(ir)[index], ir)?;
        }
        Ok(())
    }

    fn region(&mut self, region: Region, ir: &mut Arena) -> Result<()> {
        let blocks = region.reverse_post_order(ir);
        let arguments: Vec<Value> = blocks.iter().flat_map(|block| block.arguments(ir)).copied().collect();
        retype(&arguments, ir);
        let operations: Vec<Operation> = blocks.iter().flat_map(|block| block.operations(ir)).collect();
        for operation in operations {
            self.operation(operation, ir)?;
        }
        Ok(())
    }

    fn operation(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        if operation.has(ir, Traits::IsolatedFromAbove) {
            return Ok(());
        }
        let is_combining = operation.has(ir, Traits::Terminator)
            && operation.parent_operation(ir).is_some_and(|parent| parent.interface::<SharedOutputs>(ir).is_some());
        if is_combining {
            return self.combine(operation, ir);
        }
        if !self.pending.remove(&operation) {
            return self.regions(operation, ir);
        }
        refuse_encodings(operation, ir)?;
        self.give_new_buffers(operation, &mut Emitter::before(ir, operation));
        if operation.interface::<RegionBranch>(ir).is_some() {
            return self.region_branch(operation, ir);
        }
        if operation.interface::<SharedOutputs>(ir).is_some() {
            return self.parallel_loop(operation, ir);
        }
        self.regions(operation, ir)?;
        self.replace(operation, ir)
    }

    /// Replaces the operands that are out of place.
    fn give_new_buffers(&self, operation: Operation, e: &mut Emitter) {
        for index in 0..operation.operands(e).len() {
            if let Some(&contents) = self.decisions.out_of_place.get(&Use { operation, index }) {
                let buffer = new_buffer(e, operation.operands(e)[index], contents);
                operation.set_operand(e, index, buffer);
            }
        }
    }

    /// For an operation whose operands and regions are done.
    fn replace(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        let rewritten = self.on_buffers(operation, ir).map_err(|error| operation.blame(ir, error))?;
        if let Rewritten::Replaced(results) = rewritten {
            operation.replace_with(ir, &results);
        }
        Ok(())
    }

    fn on_buffers(&mut self, operation: Operation, ir: &mut Arena) -> Result<Rewritten> {
        if let Some(bufferizable) = operation.interface::<Bufferizable>(ir) {
            return (bufferizable.rewrite)(operation, &mut Builder::before(ir, operation));
        }
        let e = &mut Emitter::before(ir, operation);
        if operation.has(e, Traits::Terminator) {
            control_flow::conform_terminator(e, operation)?;
            Ok(Rewritten::Kept)
        } else if let Some(call) = operation.cast(e) {
            Ok(Rewritten::Replaced(self.call(e, call)?))
        } else if let Some(value) = operation.constant_value(e) {
            Ok(Rewritten::Replaced(vec![self.constants.buffer(e, operation, value)?]))
        } else if operation.interface::<DestinationStyle>(e).is_some() {
            update_destinations(e, operation)
        } else {
            Err(not_bufferizable())
        }
    }
}

pub(super) fn refuse_encodings(operation: Operation, ir: &Arena) -> Result<()> {
    let is_encoded = |ty: Type| ty.cast::<RankedTensorType>().is_some_and(|tensor| tensor.encoding().is_some());
    if operation.result_types(ir).any(is_encoded) {
        return Err(operation.unsupported(ir, "has a tensor with an encoding, which cannot be bufferized"));
    }
    Ok(())
}

/// The same operation without results, which changes its destinations instead.
pub(super) fn update_destinations(e: &mut Emitter, operation: Operation) -> Result<Rewritten> {
    let destinations = DestinationStyle::destinations_of(operation, e).to_vec();
    if operation.results(e).is_empty() {
        return Ok(Rewritten::Kept);
    }
    if destinations.len() != operation.results(e).len() {
        return Err(not_bufferizable());
    }
    let rebuilt = e.rebuild(operation, |state| state.set_result_types(&[]));
    // A structured operation takes memrefs by definition. Another may be declared for tensors alone.
    if Structured::of(rebuilt, e).is_none()
        && let Err(fault) = rebuilt.verify(e)
    {
        return Err(not_bufferizable().with_note(format_args!("on memrefs, {}", fault.message()), None));
    }
    Ok(Rewritten::Replaced(destinations))
}
