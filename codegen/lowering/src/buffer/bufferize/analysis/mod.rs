//! Decides, in program order, which operands are in place. The [parent module](super) has the model.

mod aliases;
mod conflicts;
mod control_flow;
mod functions;
mod heuristics;
mod memory;
mod snapshots;
mod timeline;
mod updates;

use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Operation, Region, Traits, Use, Value, ValueOwner, interfaces::RegionBranch};
use marlstone_support::{Placement, SharedOutputs, TensorAccess};

pub use self::heuristics::AnalysisHeuristic;
pub(super) use self::memory::functions_without_memrefs;
use self::{
    aliases::{AliasSet, Aliases, Member, Read},
    conflicts::{Conflict, Write},
    heuristics::Trial,
    memory::MemoryAccess,
    timeline::{Time, Timeline},
};
use super::{
    Decisions, NewBuffer,
    access::{access_of, is_combining, placement_of, tensor_operands, tensors},
};
use crate::FuncGraph;

struct Analysis<'a> {
    ir: &'a Arena<'a>,
    function: FuncOperation,
    graph: &'a FuncGraph,
    policy: Policy,
    decisions: &'a mut Decisions,
    /// The writes that leave their buffers to others, which the heuristic prefers.
    yielding: HashSet<Use>,
    /// Present if this run only tries a choice out.
    trial: Option<Trial>,
    timeline: Timeline,
    aliases: Aliases,
    /// The tensors whose elements have no values.
    undefined: HashSet<Value>,
    /// For an operand that is out of place, the first result that is in its new buffer.
    new_buffers: HashMap<Use, Value>,
    /// The tensors that show the memory of a memref, each with the operand that is this memref.
    memory_views: Vec<(Value, Use)>,
    /// Empty unless one of those shows memory that can change.
    memory_accesses: Vec<MemoryAccess>,
    /// For each store that ends an update in place, the tensor that was loaded.
    updates: HashMap<Operation, Value>,
}

/// What the options of a pass ask of the analysis.
#[derive(Clone, Copy, Default)]
pub(super) struct Policy {
    pub(super) copies_before_write: bool,
    pub(super) ignores_parallel_regions: bool,
    pub(super) heuristic: AnalysisHeuristic,
}

/// The function's callees must have been analysed, as far as recursion allows.
pub(super) fn analyze(
    function: FuncOperation,
    ir: &Arena,
    graph: &FuncGraph,
    policy: Policy,
    decisions: &mut Decisions,
) {
    let has_tensors = function.function_type(ir).inputs().iter().any(|ty| ty.is_tensor())
        || function.walk(ir).any(|operation| operation.result_types(ir).any(|ty| ty.is_tensor()));
    if function.body(ir).is_empty(ir) || !has_tensors {
        return;
    }
    let mut yielding = HashSet::new();
    if policy.heuristic != AnalysisHeuristic::TopDown && !policy.copies_before_write {
        yielding = heuristics::yielding_writes(function, policy.heuristic, ir, &mut |allowed| {
            Analysis::new(function, ir, graph, policy, decisions).try_out(allowed)
        });
    }
    let mut analysis = Analysis::new(function, ir, graph, policy, decisions);
    analysis.yielding = yielding;
    analysis.function();
    analysis.take_snapshots();
}

impl<'a> Analysis<'a> {
    fn new(
        function: FuncOperation,
        ir: &'a Arena<'a>,
        graph: &'a FuncGraph,
        policy: Policy,
        decisions: &'a mut Decisions,
    ) -> Self {
        let mut analysis = Self {
            ir,
            function,
            graph,
            policy,
            decisions,
            yielding: HashSet::new(),
            trial: None,
            timeline: Timeline::new(function.body(ir), ir),
            aliases: Aliases::default(),
            undefined: HashSet::new(),
            new_buffers: HashMap::new(),
            memory_views: Vec::new(),
            memory_accesses: Vec::new(),
            updates: HashMap::new(),
        };
        analysis.find_updates();
        analysis
    }

    /// The arguments of the entry block are not writable unless `owns_arguments`.
    fn region(&mut self, region: Region, owns_arguments: bool) {
        let ir = self.ir;
        for block in region.reverse_post_order(ir) {
            for argument in tensors(block.arguments(ir), ir) {
                let is_owned = match block.is_entry(ir) {
                    true => owns_arguments && !self.is_marked_read_only(argument),
                    false => !block.uses(ir).any(|edge| self.is_kept(edge.operation)),
                };
                self.define(argument).is_read_only = !is_owned;
            }
            for operation in block.operations(ir) {
                self.visit(operation);
            }
        }
    }

    fn visit(&mut self, operation: Operation) {
        let ir = self.ir;
        let is_branching = operation.interface::<RegionBranch>(ir).is_some();
        let is_sharing = operation.interface::<SharedOutputs>(ir).is_some();
        if !operation.has(ir, Traits::IsolatedFromAbove) {
            for &region in operation.regions(ir) {
                self.region(region, (is_branching || is_sharing) && !self.is_kept(operation));
            }
        }
        if self.is_kept(operation) {
            // Its results may turn out to be in its operands' memory, once it is converted too.
            let is_last = operation.results(ir).is_empty() && operation.successors(ir).is_empty();
            let access = if is_last { TensorAccess::Read } else { TensorAccess::Expose { is_written: false } };
            self.plain(operation, |_| access, |_| None);
        } else if is_branching {
            self.region_branch(operation);
        } else if is_sharing {
            self.parallel_loop(operation);
        } else if is_combining(operation, ir) {
            self.combining(operation);
        } else if !operation.successors(ir).is_empty() {
            self.branch(operation);
        } else if let Some(call) = operation.cast(ir) {
            self.call(call);
        } else {
            self.plain(operation, |operand| access_of(operand, ir), |result| placement_of(result, ir));
        }
        if let Some(&loaded) = self.updates.get(&operation) {
            self.aliases.set_mut(loaded).is_read_only = true;
        }
    }

    /// Whether an operation stays on tensors.
    fn is_kept(&self, operation: Operation) -> bool {
        self.decisions.borders.as_ref().is_some_and(|borders| borders.kept.contains(&operation))
    }

    /// An operation that passes no tensor to a region or a block.
    fn plain(
        &mut self,
        operation: Operation,
        access: impl Fn(Use) -> TensorAccess,
        placement: impl Fn(Value) -> Option<Placement>,
    ) {
        let ir = self.ir;
        let accesses: Vec<(Use, TensorAccess)> = tensor_operands(operation, ir).map(|it| (it, access(it))).collect();
        let writes = accesses.iter().filter(|(_, access)| access.writes());
        let all_written: Vec<usize> = writes.clone().map(|(operand, _)| operand.index).collect();
        for &(operand, access) in writes {
            self.decide(&Write { operand, access, all_written: &all_written, edge: None });
        }
        for &(operand, access) in &accesses {
            if matches!(access, TensorAccess::Expose { .. }) {
                self.expose(operand);
            }
        }
        for result in tensors(operation.results(ir), ir) {
            self.place(operation, result, placement(result));
        }
    }

    fn decide(&mut self, write: &Write) {
        let Use { operation, index } = write.operand;
        let conflict = self.conflict(write);
        if let Some(conflict) = conflict.or_else(|| self.yields(write.operand).then_some(Conflict::Yielded)) {
            return self.put_out_of_place(write.operand, write.access, conflict);
        }
        self.aliases.set_mut(write.operand.value(self.ir)).is_written = true;
        // Filling a new tensor is no decision that anyone asks about.
        if write.edge.is_none() && self.needs_remark(write.operand) {
            operation.remark(self.ir, format_args!("updates operand {index} in place"));
        }
    }

    fn needs_remark(&self, operand: Use) -> bool {
        self.ir.wants_remarks() && self.trial.is_none() && !self.undefined.contains(&operand.value(self.ir))
    }

    fn needs_elements(&self, operand: Use, access: TensorAccess) -> bool {
        access.reads() && !self.undefined.contains(&operand.value(self.ir))
    }

    fn put_out_of_place(&mut self, operand: Use, access: TensorAccess, conflict: Conflict) {
        let buffer = if self.needs_elements(operand, access) { NewBuffer::Copied } else { NewBuffer::Uninitialised };
        self.decisions.out_of_place.insert(operand, buffer);
        if self.needs_remark(operand) {
            let action = if buffer == NewBuffer::Copied { "copies" } else { "takes a new buffer for" };
            let reason = conflict.describe(self.ir);
            operand.operation.remark(self.ir, format_args!("{action} operand {}, because {reason}", operand.index));
        }
    }

    fn is_in_place(&self, operand: Use) -> bool {
        !self.decisions.out_of_place.contains_key(&operand)
    }

    /// The memref outlives what this analysis can see, so nothing may write there from now on.
    fn expose(&mut self, operand: Use) {
        if !self.is_in_place(operand) {
            return;
        }
        let tensor = operand.value(self.ir);
        let set = self.aliases.set(tensor);
        // A write that is already decided would come round again.
        if set.is_written && self.timeline.repetitions_since(set.earliest, operand.operation).next().is_some() {
            return self.put_out_of_place(operand, TensorAccess::Read, Conflict::SharedByIterations);
        }
        let set = self.aliases.set_mut(tensor);
        set.is_exposed = true;
        set.last_read = Time::MAX;
    }

    fn place(&mut self, operation: Operation, result: Value, placement: Option<Placement>) {
        let ir = self.ir;
        let operand = |index: usize| Use { operation, index };
        let is_undefined = match placement {
            Some(Placement::Undefined) => true,
            Some(Placement::Same(index) | Placement::Slice(index) | Placement::View(index)) => {
                self.undefined.contains(&operand(index).value(ir))
                    && access_of(operand(index), ir) == TensorAccess::View
            }
            _ => false,
        };
        if is_undefined {
            self.undefined.insert(result);
        }
        self.define(result);
        match placement {
            Some(Placement::Allocated | Placement::Undefined) => {}
            Some(Placement::Same(index)) => self.equate(result, operand(index)),
            Some(Placement::Slice(index) | Placement::View(index)) => self.merge(result, operand(index)),
            Some(Placement::AnyOf(positions)) => positions.for_each(|index| self.merge(result, operand(index))),
            Some(Placement::Memory(index)) => {
                self.aliases.set_mut(result).is_read_only = !self.is_updated(result);
                self.memory_views.push((result, operand(index)));
            }
            _ => self.aliases.set_mut(result).is_read_only = true,
        }
    }

    /// The tensor whose buffer an operand gets. If that buffer is new and has no tensor yet, `result` becomes it.
    fn holder(&mut self, operand: Use, result: Value) -> Value {
        if self.is_in_place(operand) {
            operand.value(self.ir)
        } else {
            *self.new_buffers.entry(operand).or_insert(result)
        }
    }

    /// Puts a tensor somewhere in the buffer that an operand gets.
    fn merge(&mut self, tensor: Value, operand: Use) {
        let holder = self.holder(operand, tensor);
        self.aliases.merge(tensor, holder);
    }

    /// Gives a tensor exactly the buffer that an operand gets.
    fn equate(&mut self, tensor: Value, operand: Use) {
        let holder = self.holder(operand, tensor);
        self.aliases.equate(tensor, holder);
    }

    /// Gives a tensor a set of its own.
    fn define(&mut self, tensor: Value) -> &mut AliasSet {
        let ir = self.ir;
        let time = match tensor.owner(ir) {
            ValueOwner::Operation(operation) => self.timeline.span(operation).end,
            ValueOwner::Block(block) => self.timeline.start_of(block),
        };
        let mut reads = Vec::new();
        for operand in tensor.uses(ir).filter(|&operand| self.is_read(operand)) {
            let repetition = self.timeline.repetitions_since(time, operand.operation).last().map(|around| around.span);
            let until = repetition.unwrap_or_else(|| self.timeline.span(operand.operation)).end;
            reads.push(Read { operand, repeats_from: repetition.map(|span| span.start), until });
        }
        reads.sort_by_key(|read| read.until);
        self.aliases.start(Member { tensor, reads }, time)
    }

    fn is_read(&self, operand: Use) -> bool {
        if self.is_kept(operand.operation) {
            return true;
        }
        match access_of(operand, self.ir) {
            TensorAccess::Read | TensorAccess::Expose { .. } => true,
            // An iteration writes only to slices of a shared tensor that it goes on to fill.
            TensorAccess::Insert { .. } if is_combining(operand.operation, self.ir) => false,
            access => self.needs_elements(operand, access),
        }
    }
}
