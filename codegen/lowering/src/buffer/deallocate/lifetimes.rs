//! For how long a block needs each memref that it may own.
//!
//! Position 0 is the start of the block, and position `n` its `n`th operation.

use hashbrown::HashMap;
use marlstone_ir::{Arena, Operation};

use super::provenance::{NodeId, Provenance, is_transparent};
use crate::region_flow::{edges, is_choice};

/// Nodes of one class that come to be together. Any may borrow from any other, so they live and die as one.
pub(super) struct Bundle {
    pub(super) nodes: Vec<NodeId>,
    pub(super) defined: usize,
    /// After this position the block is done with it.
    pub(super) end: usize,
    /// The operation at `end` takes it over, so that nothing is left to free.
    pub(super) is_moved: bool,
    last_use: usize,
    /// The last operation that uses it inside a region.
    last_capture: usize,
    /// The later bundles that may point into the same allocation.
    derived: Vec<usize>,
    /// The last use of it or of anything that is derived from it.
    reach: usize,
}

#[derive(Default)]
struct Lifetimes {
    bundles: Vec<Bundle>,
    bundle_of: HashMap<NodeId, usize>,
}

/// The bundles of a block's operations, in the order of their definitions. `leaving` nodes are needed in later blocks.
pub(super) fn bundles(
    operations: &[Operation],
    entering: &[NodeId],
    leaving: &[NodeId],
    provenance: &Provenance,
    ir: &Arena,
) -> Vec<Bundle> {
    let mut lifetimes = Lifetimes::default();
    lifetimes.define(entering, 0, provenance);
    for (&operation, position) in operations.iter().zip(1..) {
        lifetimes.visit(operation, position, provenance, ir);
    }
    for node in leaving {
        if let Some(&bundle) = lifetimes.bundle_of.get(node) {
            lifetimes.bundles[bundle].last_use = operations.len();
        }
    }
    for bundle in (0..lifetimes.bundles.len()).rev() {
        lifetimes.settle(bundle, operations, ir);
    }
    lifetimes.bundles
}

impl Lifetimes {
    /// Adds a bundle for each class among the nodes, and gives the bundles by class.
    fn define(&mut self, nodes: &[NodeId], position: usize, provenance: &Provenance) -> HashMap<usize, usize> {
        let mut by_class = HashMap::new();
        for &node in nodes {
            let bundle = *by_class.entry(provenance.class(node)).or_insert(self.bundles.len());
            if bundle == self.bundles.len() {
                self.bundles.push(Bundle {
                    nodes: Vec::new(),
                    defined: position,
                    end: position,
                    is_moved: false,
                    last_use: position,
                    last_capture: 0,
                    derived: Vec::new(),
                    reach: position,
                });
            }
            self.bundles[bundle].nodes.push(node);
            self.bundle_of.insert(node, bundle);
        }
        by_class
    }

    fn visit(&mut self, operation: Operation, position: usize, provenance: &Provenance, ir: &Arena) {
        let mut used = Vec::new();
        for user in operation.walk(ir) {
            for node in user.operands(ir).iter().filter_map(|&operand| provenance.node_of(operand)) {
                let Some(&index) = self.bundle_of.get(&node) else { continue };
                let bundle = &mut self.bundles[index];
                if std::mem::replace(&mut bundle.last_use, position) != position {
                    used.push(index);
                }
                if user != operation {
                    bundle.last_capture = position;
                }
            }
        }
        let roots = operation.results(ir).iter().filter_map(|&result| {
            provenance.managed_node(result).filter(|&node| provenance.node(node).value == result)
        });
        let roots: Vec<NodeId> = roots.collect();
        let by_class = self.define(&roots, position, provenance);
        for lender in used {
            let Some(&borrower) = by_class.get(&provenance.class(self.bundles[lender].nodes[0])) else { continue };
            // Out of a region may come whatever it uses. Otherwise the edges say exactly which operands may.
            let mut sources = self.bundles[borrower].nodes.iter().flat_map(|&node| &provenance.node(node).sources);
            if !operation.regions(ir).is_empty() || sources.any(|source| self.bundle_of.get(source) == Some(&lender)) {
                self.bundles[lender].derived.push(borrower);
            }
        }
    }

    /// All later bundles must be settled.
    fn settle(&mut self, index: usize, operations: &[Operation], ir: &Arena) {
        let bundle = &self.bundles[index];
        let last_use = bundle.last_use;
        let derived = bundle.derived.iter().map(|&later| &self.bundles[later]);
        let reach = derived.clone().map(|later| later.reach).fold(last_use, usize::max);
        let is_moved = derived.clone().any(|later| later.defined == last_use)
            && derived.clone().all(|later| later.defined == last_use || later.reach < last_use)
            && takes_ownership(operations[last_use - 1], bundle.last_capture == last_use, ir);
        let bundle = &mut self.bundles[index];
        bundle.reach = reach;
        bundle.is_moved = is_moved;
        bundle.end = if is_moved { last_use } else { reach };
    }
}

/// A choice can take what its regions use, since just one of them runs. A loop can take only its operands.
fn takes_ownership(operation: Operation, is_captured: bool, ir: &Arena) -> bool {
    if !is_transparent(operation, ir) {
        return false;
    }
    if !is_choice(operation, ir) {
        return !is_captured;
    }
    edges(operation, operation, ir).iter().all(|edge| edge.target.is_some())
}
