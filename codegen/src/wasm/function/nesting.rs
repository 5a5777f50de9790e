//! Finds the `block`s and `loop`s that a control-flow graph needs.
//!
//! Blocks are put in an order in which only the edges to a loop's header lead backwards and each loop is contiguous. A
//! forward edge then leaves a `block` that ends just before its target. If the graph has no such order, one loop around
//! the whole function takes all backward edges, and dispatches on a local.

use cranelift_codegen::{
    dominator_tree::DominatorTree,
    entity::SecondaryMap,
    flowgraph::ControlFlowGraph,
    ir::{Block, BlockCall, Function, Opcode},
    loop_analysis::LoopAnalysis,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Label {
    /// Of a `block` that ends just before this one.
    Before(Block),
    /// Of a `loop` that starts with this one.
    Header(Block),
    Dispatch,
}

pub(super) struct Nesting {
    /// In reverse post-order.
    pub(super) reachable: Vec<Block>,
    /// It lacks the blocks that have one edge in and none out, such as a failed check's. Those are encoded on their edge.
    pub(super) order: Vec<Block>,
    pub(super) positions: SecondaryMap<Block, Option<usize>>,
    /// For each position: what opens there, innermost first, each with the position that it ends before.
    pub(super) openings: Vec<Vec<(Label, usize)>>,
    pub(super) is_reducible: bool,
}

pub(super) fn edges(function: &Function, block: Block) -> &[BlockCall] {
    let (dfg, last) = (&function.dfg, function.layout.last_inst(block));
    last.map_or(&[], |last| dfg.insts[last].branch_destination(&dfg.jump_tables, &dfg.exception_tables))
}

fn targets(function: &Function, block: Block) -> impl Iterator<Item = Block> {
    edges(function, block).iter().map(|edge| edge.block(&function.dfg.value_lists))
}

impl Nesting {
    pub(super) fn new(function: &Function) -> Self {
        let graph = ControlFlowGraph::with_function(function);
        let dominators = DominatorTree::with_function(function, &graph);
        let reachable: Vec<Block> = dominators.cfg_rpo().copied().collect();
        let (mut ranks, mut edges_in) = (SecondaryMap::new(), SecondaryMap::<Block, usize>::new());
        for (rank, &block) in reachable.iter().enumerate() {
            ranks[block] = rank;
            targets(function, block).for_each(|target| edges_in[target] += 1);
        }
        let is_reducible = reachable.iter().all(|&block| {
            targets(function, block).all(|to| ranks[to] > ranks[block] || dominators.block_dominates(to, block))
        });

        let mut loops = LoopAnalysis::new();
        loops.compute(function, &graph, &dominators);
        let headers = |block| {
            let enclosing = std::iter::successors(loops.innermost_loop(block), |&inner| loops.loop_parent(inner));
            enclosing.map(|it| loops.loop_header(it))
        };
        let mut order = reachable.clone();
        order.retain(|&block| edges_in[block] != 1 || !edges(function, block).is_empty());
        if is_reducible {
            order.sort_by_cached_key(|&block| {
                let mut path: Vec<usize> = [block].into_iter().chain(headers(block)).map(|it| ranks[it]).collect();
                path.reverse();
                path
            });
        }
        let mut positions = SecondaryMap::new();
        order.iter().enumerate().for_each(|(position, &block)| positions[block] = Some(position));

        let mut nesting = Self { reachable, openings: vec![Vec::new(); order.len()], order, positions, is_reducible };
        if is_reducible {
            nesting.nest(function, headers);
        } else {
            let blocks = nesting.order.iter().enumerate().map(|(position, &block)| (Label::Before(block), position));
            nesting.openings[0] = blocks.chain([(Label::Dispatch, nesting.order.len())]).collect();
        }
        nesting
    }

    /// Whether the edge to `target` needs no branch, if it is encoded last.
    pub(super) fn falls_through(&self, function: &Function, source: Block, target: Block) -> bool {
        let is_switch =
            function.layout.last_inst(source).is_some_and(|it| function.dfg.insts[it].opcode() == Opcode::BrTable);
        !is_switch
            && self.positions[target].is_some_and(|position| self.positions[source].map(|it| it + 1) == Some(position))
            && targets(function, source).filter(|&other| other == target).count() == 1
    }

    /// `headers` gives those of the loops around a block, innermost first.
    fn nest<I: Iterator<Item = Block>>(&mut self, function: &Function, headers: impl Fn(Block) -> I) {
        let mut loop_ends = SecondaryMap::new();
        let mut first_branches = SecondaryMap::<Block, Option<usize>>::new();
        for (position, &block) in self.order.iter().enumerate() {
            headers(block).for_each(|header| loop_ends[header] = position + 1);
            for target in targets(function, block) {
                if self.positions[target] > Some(position) && !self.falls_through(function, block, target) {
                    first_branches[target].get_or_insert(position);
                }
            }
        }
        // The ranges of the constructs that have ended and lie in no other such.
        let mut ended: Vec<(usize, usize)> = Vec::new();
        for end in 1..=self.order.len() {
            let loops = headers(self.order[end - 1]).take_while(|&header| loop_ends[header] == end);
            let loops = loops.filter_map(|header| Some((Label::Header(header), self.positions[header]?)));
            let block = self.order.get(end).and_then(|&next| Some((Label::Before(next), first_branches[next]?)));
            for (label, mut start) in loops.chain(block) {
                while let Some((inner_start, _)) = ended.pop_if(|(_, inner_end)| *inner_end > start) {
                    start = start.min(inner_start);
                }
                ended.push((start, end));
                self.openings[start].push((label, end));
            }
        }
    }
}
