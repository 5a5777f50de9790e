//! Where each memref of a function may have come from, whatever the order of the operations.
//!
//! A *node* is a memref with all its views. An edge joins two nodes if one is passed on as the other. The nodes that
//! edges lead to from an allocation may own it, and form its *class*.

use hashbrown::{HashMap, HashSet};
use marlstone_arith::CmpIOperation;
use marlstone_bufferization as bufferization;
use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, ComplexType, Operation, Region, Traits, Type, Value,
    interfaces::{Branch, Call, EffectKind, LoopLike, RegionBranch},
};
use marlstone_memref as memref;
use marlstone_support::ViewLike;

use super::summary::Summaries;
use crate::{
    buffer_aliases::is_buffer,
    partition::Partition,
    region_flow::{edges, flows},
};

pub(super) type NodeId = usize;

pub(super) struct Node {
    /// The memref that the others of the node are views of.
    pub(super) value: Value,
    /// The nodes that are passed on as this one.
    pub(super) sources: Vec<NodeId>,
    receivers: Vec<NodeId>,
    /// It may be an allocation that is made here, or by the function that is called here.
    pub(super) is_new: bool,
    /// It may be memory of which nothing is known.
    pub(super) is_foreign: bool,
    /// The globals that it may be, as the operations that get them.
    pub(super) globals: Vec<Operation>,
    /// The program may free it, or keep it out of sight.
    pub(super) escapes: bool,
    may_own: bool,
}

#[derive(Default)]
pub(super) struct Provenance {
    nodes: Vec<Node>,
    node_ids: HashMap<Value, NodeId>,
    /// The views that may not have their allocation's address.
    displaced: HashSet<Value>,
    classes: Partition,
    /// The number of nodes in each class that this pass is to free.
    managed: HashMap<usize, usize>,
}

impl Provenance {
    pub(super) fn new(function: FuncOperation, summaries: &Summaries, ir: &Arena) -> Self {
        let mut provenance = Self::default();
        for &argument in function.body(ir).arguments(ir).iter().filter(|argument| is_buffer(argument.ty(ir))) {
            provenance.add(argument, ir);
        }
        let mut walk = function.walk(ir);
        walk.next();
        while let Some(operation) = walk.next() {
            if operation.has(ir, Traits::IsolatedFromAbove) {
                walk.skip_nested();
            }
            provenance.visit(operation, summaries, ir);
        }
        provenance.form_classes();
        provenance
    }

    pub(super) fn has_managed_memory(&self) -> bool {
        !self.managed.is_empty()
    }

    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    pub(super) fn node_of(&self, memref: Value) -> Option<NodeId> {
        self.node_ids.get(&memref).copied()
    }

    /// The node of a value that may point into an allocation that this pass is to free.
    pub(super) fn managed_node(&self, value: Value) -> Option<NodeId> {
        self.node_of(value).filter(|&id| self.managed.contains_key(&self.class(id)))
    }

    pub(super) fn class(&self, id: NodeId) -> usize {
        self.classes.representative(id)
    }

    /// Whether a managed node is passed on as no other, and no other as it.
    pub(super) fn is_alone(&self, id: NodeId) -> bool {
        self.managed[&self.class(id)] == 1
    }

    /// Keeps track of a value whose operation has been rebuilt.
    pub(super) fn rename(&mut self, old: Value, new: Value) {
        if let Some(id) = self.node_ids.remove(&old) {
            self.node_ids.insert(new, id);
            self.nodes[id].value = new;
        }
    }

    /// The node of a memref, which is added if it is not known yet.
    fn add(&mut self, memref: Value, ir: &Arena) -> NodeId {
        let mut views = Vec::new();
        let mut known = memref;
        while !self.node_ids.contains_key(&known) {
            let Some((source, kind)) = ViewLike::source_of(known, ir) else {
                self.add_root(known);
                break;
            };
            views.push((known, kind));
            known = source;
        }
        let id = self.node_ids[&known];
        let mut is_displaced = self.displaced.contains(&known);
        for (view, kind) in views.into_iter().rev() {
            self.node_ids.insert(view, id);
            is_displaced |= kind != ViewLike::SameAddress;
            if is_displaced {
                self.displaced.insert(view);
            }
        }
        id
    }

    fn add_root(&mut self, value: Value) {
        self.node_ids.insert(value, self.classes.add());
        self.nodes.push(Node {
            value,
            sources: Vec::new(),
            receivers: Vec::new(),
            is_new: false,
            is_foreign: false,
            globals: Vec::new(),
            escapes: false,
            may_own: false,
        });
    }

    fn node_mut(&mut self, memref: Value, ir: &Arena) -> &mut Node {
        let id = self.add(memref, ir);
        &mut self.nodes[id]
    }

    pub(super) fn is_displaced(&self, memref: Value) -> bool {
        self.displaced.contains(&memref)
    }

    fn pass_on(&mut self, source: Value, receiver: Value, ir: &Arena) {
        let from = self.add(source, ir);
        let to = self.add(receiver, ir);
        self.nodes[from].receivers.push(to);
        self.nodes[to].sources.push(from);
        // No comparison of addresses would find its allocation.
        if self.is_displaced(source) {
            self.nodes[from].escapes = true;
            self.nodes[to].is_foreign = true;
        }
    }

    fn let_escape(&mut self, values: &[Value], ir: &Arena) {
        for memref in buffers(values, ir) {
            self.node_mut(memref, ir).escapes = true;
        }
    }

    fn make_foreign(&mut self, values: &[Value], ir: &Arena) {
        for memref in buffers(values, ir) {
            self.node_mut(memref, ir).is_foreign = true;
        }
    }

    fn visit(&mut self, operation: Operation, summaries: &Summaries, ir: &Arena) {
        for memref in buffers(operation.operands(ir), ir).chain(buffers(operation.results(ir), ir)) {
            self.add(memref, ir);
        }
        if operation.has(ir, Traits::Terminator) {
            self.terminator(operation, ir);
        } else if is_transparent(operation, ir) {
            for flow in flows(operation, ir, is_buffer) {
                self.pass_on(flow.operand.value(ir), flow.receiver, ir);
            }
        } else if operation.interface::<Call>(ir).is_some() {
            self.call(operation, summaries, ir);
        } else if operation.interface::<ViewLike>(ir).is_none() {
            self.plain(operation, ir);
        }
    }

    fn terminator(&mut self, terminator: Operation, ir: &Arena) {
        self.keep_captured(terminator, ir);
        if terminator.successors(ir).is_empty() {
            let is_followed =
                |parent: Operation| parent.is::<FuncOperation>(ir) || is_transparent_exit(parent, terminator, ir);
            if !terminator.parent_operation(ir).is_some_and(is_followed) {
                self.let_escape(terminator.operands(ir), ir);
            }
        } else if terminator.interface::<Branch>(ir).is_some() {
            for (successor, passed) in terminator.successors(ir).iter().zip(terminator.operands_by_successor(ir)) {
                for (&source, &receiver) in passed.iter().zip(successor.arguments(ir)) {
                    if is_buffer(receiver.ty(ir)) {
                        self.pass_on(source, receiver, ir);
                    }
                }
            }
        } else if let Some(region) = terminator.parent_region(ir) {
            self.abandon(region, ir);
        }
    }

    /// A terminator's regions, such as those of `scf.reduce`, free their own allocations. But nothing can be freed
    /// between them and the end of the block, so what they use must stay if that block may own it. By now
    /// [`reductions`](super::reductions) has removed each `scf.reduce` for which that would be a leak.
    fn keep_captured(&mut self, terminator: Operation, ir: &Arena) {
        // A conditional may take over what was allocated outside it. A loop takes over only its own operands.
        let is_in_loop = terminator.parent_operation(ir).is_some_and(|it| it.interface::<LoopLike>(ir).is_some());
        for region in terminator.regions(ir) {
            for memref in buffers(&region.captured_values(ir), ir) {
                let node = self.node_mut(memref, ir);
                node.escapes |= !is_in_loop || node.value.parent_region(ir) == terminator.parent_region(ir);
            }
        }
    }

    /// For a region in which ownership cannot be passed from block to block.
    fn abandon(&mut self, region: Region, ir: &Arena) {
        for block in region.blocks(ir) {
            self.let_escape(block.arguments(ir), ir);
            self.make_foreign(block.arguments(ir), ir);
            for operation in block.operations(ir) {
                self.let_escape(operation.operands(ir), ir);
                self.let_escape(operation.results(ir), ir);
            }
        }
    }

    fn call(&mut self, call: Operation, summaries: &Summaries, ir: &Arena) {
        let arguments = call.operands(ir);
        let Some(summary) = summaries.of_callee(call) else {
            if summaries.may_escape_through(call, ir) {
                self.let_escape(arguments, ir);
            }
            self.make_foreign(call.results(ir), ir);
            return self.derive_results(call, ir);
        };
        for &position in &summary.escaping {
            self.let_escape(&arguments[position..=position], ir);
        }
        for (&result, returned) in call.results(ir).iter().zip(&summary.results) {
            let Some(returned) = returned else { continue };
            let node = self.node_mut(result, ir);
            node.is_new = returned.is_new;
            node.is_foreign = returned.is_opaque;
            node.escapes |= returned.is_new && returned.is_opaque;
            node.globals.clone_from(&returned.globals);
            for &position in &returned.arguments {
                self.pass_on(arguments[position], result, ir);
            }
            if let Some(sibling) = returned.first_sibling {
                self.pass_on(call.results(ir)[sibling], result, ir);
            }
        }
    }

    fn derive_results(&mut self, operation: Operation, ir: &Arena) {
        for result in buffers(operation.results(ir), ir) {
            for operand in buffers(operation.operands(ir), ir) {
                self.pass_on(operand, result, ir);
            }
        }
    }

    fn plain(&mut self, operation: Operation, ir: &Arena) {
        for region in operation.regions(ir) {
            self.make_foreign(region.arguments(ir), ir);
        }
        if operation.is::<memref::AllocOperation>(ir) || operation.is::<bufferization::CloneOperation>(ir) {
            self.node_mut(operation.results(ir)[0], ir).is_new = true;
        } else if let Some(get) = operation.cast::<memref::GetGlobalOperation>(ir) {
            self.node_mut(get.result(ir), ir).globals.push(operation);
        } else if !operation.operand_types(ir).any(is_buffer) || may_keep_operands(operation, ir) {
            self.let_escape(operation.operands(ir), ir);
            self.make_foreign(operation.results(ir), ir);
        } else {
            self.derive_results(operation, ir);
        }
    }

    fn form_classes(&mut self) {
        let mut pending: Vec<NodeId> = (0..self.nodes.len()).filter(|&id| self.nodes[id].escapes).collect();
        while let Some(id) = pending.pop() {
            for source in self.nodes[id].sources.clone() {
                if !std::mem::replace(&mut self.nodes[source].escapes, true) {
                    pending.push(source);
                }
            }
        }
        pending.extend((0..self.nodes.len()).filter(|&id| self.nodes[id].is_new));
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut self.nodes[id].may_own, true) {
                for &receiver in &self.nodes[id].receivers {
                    self.classes.merge(id, receiver);
                    pending.push(receiver);
                }
            }
        }
        let owners = (0..self.nodes.len()).filter(|&id| self.nodes[id].may_own);
        for id in owners.clone() {
            *self.managed.entry(self.classes.representative(id)).or_default() += 1;
        }
        for id in owners.filter(|&id| self.nodes[id].escapes) {
            self.managed.remove(&self.classes.representative(id));
        }
    }
}

pub(super) fn buffers<'a>(values: &'a [Value], ir: &'a Arena) -> impl Iterator<Item = Value> + 'a {
    values.iter().copied().filter(|value| is_buffer(value.ty(ir)))
}

/// Whether every memref that enters or leaves the operation's regions can be followed, and given an `i1` to take along.
pub(super) fn is_transparent(operation: Operation, ir: &Arena) -> bool {
    if operation.interface::<RegionBranch>(ir).is_none() {
        return false;
    }
    let fed: HashSet<Value> = flows(operation, ir, is_buffer).iter().map(|flow| flow.receiver).collect();
    let arguments = operation.regions(ir).iter().flat_map(|region| buffers(region.arguments(ir), ir));
    arguments.chain(buffers(operation.results(ir), ir)).all(|receiver| fed.contains(&receiver))
        && RegionBranch::sources(operation, ir)
            .into_iter()
            .all(|source| passes_its_last_operands(operation, source, ir))
}

/// Whether all edges from a source pass the same operands, which end its list and include all its memrefs.
fn passes_its_last_operands(operation: Operation, source: Operation, ir: &Arena) -> bool {
    let operands = source.operands(ir);
    let edges = edges(operation, source, ir);
    let passed = edges.first().map_or(0..0, |edge| edge.operands.clone());
    edges.iter().all(|edge| edge.operands == passed)
        && (passed.is_empty() || passed.end == operands.len())
        && buffers(&operands[passed], ir).count() == buffers(operands, ir).count()
}

fn is_transparent_exit(parent: Operation, exit: Operation, ir: &Arena) -> bool {
    !exit.operand_types(ir).any(is_buffer) || is_transparent(parent, ir)
}

/// Whether an operation with a memref operand may free it, or leave a way to reach it that is no memref result.
fn may_keep_operands(operation: Operation, ir: &Arena) -> bool {
    if let Some(address) = operation.cast::<memref::ExtractAlignedPointerAsIndexOperation>(ir) {
        return !address.aligned_pointer(ir).users(ir).all(|user| user.is::<CmpIOperation>(ir));
    }
    let is_numbers =
        |ty: Type| ty.is_integer() || ty.is_index() || ty.is_float() || ty.is_vector() || ty.is::<ComplexType>();
    let is_followed = |ty: Type| is_numbers(ty) || is_buffer(ty) && operation.has(ir, Traits::NoMemoryEffect);
    let holds_memrefs = |ty: Type| is_buffer(ty) && is_buffer(ty.element_type_or_self());
    let frees =
        operation.own_effects(ir).is_some_and(|effects| effects.iter().any(|&(kind, _)| kind == EffectKind::Free));
    frees
        || !operation.is_registered(ir)
        || operation.is::<bufferization::DeallocOperation>(ir)
        || operation.interface::<RegionBranch>(ir).is_some()
        || operation.operand_types(ir).any(holds_memrefs)
        || !operation.result_types(ir).all(is_followed)
}
