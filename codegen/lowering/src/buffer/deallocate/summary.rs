//! What a caller needs to know of a function's memrefs.

use hashbrown::{HashMap, HashSet};
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, Operation, Value};

use super::provenance::Provenance;
use crate::{FuncGraph, buffer_aliases::is_buffer, region_flow::exits};

/// A unit attribute for a function without a body: each memref that it returns is a new allocation, which the caller is
/// to free. Without it, such results are never freed.
pub const RETURNS_ALLOCATIONS: &str = "marlstone.returns_allocations";

#[derive(Default, PartialEq, Eq)]
pub(super) struct Summary {
    /// The positions of the arguments that it may free or keep.
    pub(super) escaping: Vec<usize>,
    /// For each result that is a memref.
    pub(super) results: Vec<Option<Returned>>,
}

/// All that a result may be.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Returned {
    /// An allocation that was made during the call.
    pub(super) is_new: bool,
    /// Memory that the caller cannot tell from such an allocation.
    pub(super) is_opaque: bool,
    /// By position.
    pub(super) arguments: Vec<usize>,
    /// As operations that get them.
    pub(super) globals: Vec<Operation>,
    /// The first of the earlier results that may be in the same new allocation.
    pub(super) first_sibling: Option<usize>,
}

pub(super) struct Summaries<'a> {
    graph: &'a FuncGraph,
    by_function: HashMap<FuncOperation, Summary>,
    /// Whether a function that may be called through a value lets an argument escape.
    indirect_calls_escape: bool,
}

impl<'a> Summaries<'a> {
    /// Also gives the provenance of each function that has a body.
    pub(super) fn compute(graph: &'a FuncGraph, ir: &Arena) -> (Self, Vec<(FuncOperation, Provenance)>) {
        let mut summaries = Self { graph, by_function: HashMap::new(), indirect_calls_escape: false };
        let mut defined = Vec::new();
        for &function in graph.functions() {
            if !function.body(ir).is_empty(ir) {
                // Recursion starts from the assumption that a call gives nothing, and each round adds to that.
                summaries.by_function.insert(function, Summary::default());
                defined.push(function);
            } else if function.attribute(ir, RETURNS_ALLOCATIONS).is_some() {
                summaries.by_function.insert(function, Summary::allocating(function, ir));
            }
        }
        loop {
            let mut provenances = Vec::new();
            let mut is_stale = false;
            for &function in &defined {
                let provenance = Provenance::new(function, &summaries, ir);
                let summary = Summary::new(function, &provenance, ir);
                if graph.is_reentered(function) {
                    is_stale |= summary != summaries.by_function[&function];
                    summaries.indirect_calls_escape |= !summary.escaping.is_empty();
                }
                summaries.by_function.insert(function, summary);
                provenances.push((function, provenance));
            }
            if !is_stale {
                return (summaries, provenances);
            }
        }
    }

    pub(super) fn of_callee(&self, call: Operation) -> Option<&Summary> {
        self.by_function.get(&self.graph.callee(call)?)
    }

    /// For a call without a summary. A function that is only declared is taken to borrow its arguments.
    pub(super) fn may_escape_through(&self, call: Operation, ir: &Arena) -> bool {
        self.indirect_calls_escape && !call.is::<CallOperation>(ir)
    }
}

impl Summary {
    fn allocating(function: FuncOperation, ir: &Arena) -> Self {
        let new = || Returned { is_new: true, ..Returned::default() };
        let results = function.function_type(ir).results().iter().map(|ty| is_buffer(ty).then(new)).collect();
        Self { escaping: Vec::new(), results }
    }

    fn new(function: FuncOperation, provenance: &Provenance, ir: &Arena) -> Self {
        let returns = exits(*function, ir);
        let mut summary = Self::default();
        // For each class of new allocations, the first result that may be in it.
        let mut first_results = HashMap::new();
        for (position, ty) in function.function_type(ir).results().iter().enumerate() {
            if !is_buffer(ty) {
                summary.results.push(None);
                continue;
            }
            let values: Vec<Value> =
                returns.iter().filter_map(|exit| exit.operands(ir).get(position).copied()).collect();
            let mut returned = Returned::trace(function, &values, provenance, ir);
            for node in values.iter().filter_map(|&value| provenance.managed_node(value)) {
                let first = *first_results.entry(provenance.class(node)).or_insert(position);
                if first != position && *returned.first_sibling.get_or_insert(first) != first {
                    returned.is_opaque = true;
                }
            }
            if returned.is_opaque {
                summary.escaping.extend(&returned.arguments);
            }
            summary.results.push(Some(returned));
        }
        let escapes = |&argument: &Value| provenance.node_of(argument).is_some_and(|id| provenance.node(id).escapes);
        summary.escaping.extend(function.body(ir).arguments(ir).iter().filter(|it| escapes(it)).map(|it| it.index(ir)));
        summary.escaping.sort_unstable();
        summary.escaping.dedup();
        summary
    }
}

impl Returned {
    /// Follows the edges back from the values that a function returns at one position.
    fn trace(function: FuncOperation, values: &[Value], provenance: &Provenance, ir: &Arena) -> Self {
        let entry = function.body(ir).entry_block(ir);
        let mut returned =
            Self { is_opaque: values.iter().any(|&value| provenance.is_displaced(value)), ..Self::default() };
        let mut pending: Vec<_> = values.iter().filter_map(|&value| provenance.node_of(value)).collect();
        let mut seen = HashSet::new();
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            let node = provenance.node(id);
            returned.is_new |= node.is_new;
            returned.is_opaque |= node.is_foreign || node.is_new && provenance.managed_node(node.value).is_none();
            if node.value.defining_operation(ir).is_none() && node.value.parent_block(ir) == entry {
                returned.arguments.push(node.value.index(ir));
            }
            for &global in &node.globals {
                if !returned.globals.contains(&global) {
                    returned.globals.push(global);
                }
            }
            pending.extend(&node.sources);
        }
        returned.arguments.sort_unstable();
        returned
    }
}
