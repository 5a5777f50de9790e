//! Regions of several blocks. WGSL has no jumps, so a variable names each thread's next block, and a loop tests it.

use hashbrown::HashMap;
use marlstone_ir::{Block, Region, Result, Value};

use super::Writer;
use crate::gpu::{analysis::Scope, operator::Choice, unsupported};

/// The number that a thread takes once it has left the region.
const DONE: &str = "0xffffffffu";

struct Graph<'r> {
    /// In an order in which only loops go backwards, so threads that branch apart meet again where their paths do.
    blocks: Vec<Block>,
    labels: HashMap<Block, Label>,
    next: String,
    results: &'r [String],
}

struct Label {
    number: usize,
    /// The variables that a branch puts the block's arguments in.
    arguments: Vec<String>,
}

impl Writer<'_, '_> {
    pub(super) fn branching_blocks(&mut self, region: Region, results: &[String]) -> Result<()> {
        let ir = self.ir;
        let outer_hoists = std::mem::replace(&mut self.code.hoists_values, true);
        let blocks = region.reverse_post_order(ir);
        let mut labels = HashMap::new();
        let mut all_arguments: Vec<Value> = Vec::new();
        let mut all_variables = Vec::new();
        for (position, &block) in blocks.iter().enumerate() {
            // In lockstep the least number runs first, so a block that waits does so for every thread that can come.
            let is_lockstep = self.flow.mask.is_some();
            let scope = if is_lockstep { self.analyses.uniformity.scope_of_block(block, ir) } else { Scope::Thread };
            let passed = if position == 0 { &[] } else { block.arguments(ir) };
            let arguments = self.variables_for(passed)?;
            all_arguments.extend(passed);
            all_variables.extend(arguments.clone());
            labels.insert(block, Label { number: scope as usize * blocks.len() + position, arguments });
        }
        let graph = Graph { blocks, labels, next: self.code.variable("u32"), results };
        line!(self, "{} = {}u;", graph.next, graph.labels[&graph.blocks[0]].number);
        self.carrying(&all_arguments, &all_variables, |writer| {
            if writer.flow.mask.is_some() {
                writer.together(|writer, mask| writer.blocks_in_lockstep(&graph, mask))
            } else {
                writer.blocks_alone(&graph)
            }
        })?;
        self.code.hoists_values = outer_hoists;
        Ok(())
    }

    fn blocks_alone(&mut self, graph: &Graph) -> Result<()> {
        line!(self, "while {} != {DONE} {{", graph.next);
        for &block in &graph.blocks {
            let is_next = format!("{} == {}u", graph.next, graph.labels[&block].number);
            self.when(&is_next, |writer| writer.branching_block(graph, block))?;
        }
        line!(self, "}}");
        Ok(())
    }

    fn blocks_in_lockstep(&mut self, graph: &Graph, mask: &str) -> Result<()> {
        let next = &graph.next;
        let turn = self.code.fresh("turn");
        self.repeat(|writer| {
            line!(writer, "let {turn} = least_in_workgroup(select({DONE}, {next}, {mask}), thread);");
            writer.leave_if(&format!("{turn} == {DONE}"));
            for &block in &graph.blocks {
                writer.when(&format!("{turn} == {}u", graph.labels[&block].number), |writer| {
                    writer.masked(&format!("{mask} && {next} == {turn}"), |writer| writer.branching_block(graph, block))
                })?;
            }
            Ok(())
        })
    }

    fn branching_block(&mut self, graph: &Graph, block: Block) -> Result<()> {
        let ir = self.ir;
        let terminator = self.block(block, &graph.labels[&block].arguments)?;
        if terminator.successors(ir).is_empty() {
            let yielded = self.names(terminator.operands(ir))?;
            self.code.assign(graph.results, &yielded);
            line!(self, "{} = {DONE};", graph.next);
            return Ok(());
        }
        let choice = Choice::of(terminator, ir).ok_or_else(|| terminator.blame(ir, unsupported()))?;
        self.alone(|writer| {
            writer.choose(terminator, &choice, |writer, successor| {
                let target = &graph.labels[&terminator.successors(ir)[successor]];
                let passed = writer.names(terminator.successor_operands(ir, successor).unwrap_or_default())?;
                writer.code.assign(&target.arguments, &passed);
                line!(writer, "{} = {}u;", graph.next, target.number);
                Ok(())
            })
        })
    }
}
