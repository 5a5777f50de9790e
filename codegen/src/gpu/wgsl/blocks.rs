//! Regions of several blocks. WGSL has no jumps, so a variable names each thread's next block, and a loop tests it.

use marlstone_ir::{Block, Region, Result};

use super::{Writer, lockstep::Meeting};
use crate::gpu::planner::unsupported;

/// The number that a thread takes once it has left the region.
const DONE: &str = "0xffffffffu";

struct Flow<'r> {
    /// In an order in which only loops go backwards, so threads that branch apart meet again where their paths do.
    blocks: Vec<Block>,
    numbers: Vec<usize>,
    arguments: Vec<Vec<String>>,
    next: String,
    results: &'r [String],
}

impl Writer<'_, '_> {
    pub(super) fn branching_blocks(&mut self, region: Region, results: &[String]) -> Result<()> {
        let (ir, was_among_blocks) = (self.ir, std::mem::replace(&mut self.is_among_blocks, true));
        let blocks = region.reverse_post_order(ir);
        let mut flow = Flow { blocks, numbers: Vec::new(), arguments: Vec::new(), next: self.variable("u32"), results };
        for (position, &block) in flow.blocks.iter().enumerate() {
            // In lockstep the least number runs first, so a meeting waits for every thread that can still come.
            let meeting = if self.mask.is_some() { self.meeting_in(block) } else { Meeting::Nobody };
            flow.numbers.push(meeting as usize * flow.blocks.len() + position);
            flow.arguments.push(if position == 0 { Vec::new() } else { self.variables_for(block.arguments(ir))? });
        }
        line!(self, "{} = {}u;", flow.next, flow.numbers[0]);
        if self.mask.is_some() {
            self.together(|writer, mask| writer.blocks_in_lockstep(&flow, mask))?;
        } else {
            line!(self, "while {} != {DONE} {{", flow.next);
            for (position, number) in flow.numbers.iter().enumerate() {
                self.when(&format!("{} == {number}u", flow.next), |writer| writer.branching_block(&flow, position))?;
            }
            line!(self, "}}");
        }
        self.is_among_blocks = was_among_blocks;
        Ok(())
    }

    fn blocks_in_lockstep(&mut self, flow: &Flow, mask: &str) -> Result<()> {
        let (next, turn) = (&flow.next, self.fresh("turn"));
        self.repeat(|writer| {
            line!(writer, "let {turn} = least_in_workgroup(select({DONE}, {next}, {mask}), thread);");
            writer.leave_if(&format!("{turn} == {DONE}"));
            flow.numbers.iter().enumerate().try_for_each(|(position, number)| {
                writer.when(&format!("{turn} == {number}u"), |writer| {
                    writer.masked(&format!("{mask} && {next} == {turn}"), |it| it.branching_block(flow, position))
                })
            })
        })
    }

    fn branching_block(&mut self, flow: &Flow, position: usize) -> Result<()> {
        let (ir, block) = (self.ir, flow.blocks[position]);
        self.snapshot(block.arguments(ir), &flow.arguments[position])?;
        let terminator = self.block(block, &[])?;
        if terminator.successors(ir).is_empty() {
            let yielded = self.names(terminator.operands(ir))?;
            self.assign(flow.results, &yielded);
            line!(self, "{} = {DONE};", flow.next);
            return Ok(());
        }
        self.alone(|writer| {
            writer.choose(terminator, |writer, successor| {
                let target = flow.blocks.iter().position(|&it| it == terminator.successors(ir)[successor]);
                let target = target.ok_or_else(unsupported)?;
                let passed = writer.names(terminator.successor_operands(ir, successor).unwrap_or_default())?;
                writer.assign(&flow.arguments[target], &passed);
                line!(writer, "{} = {}u;", flow.next, flow.numbers[target]);
                Ok(())
            })
        })
    }
}
