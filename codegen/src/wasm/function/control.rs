//! Blocks, and the branches between them.

use cranelift_codegen::ir::{Block, BlockCall, Opcode, Value};
use marlstone_ir::Result;
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*};

use super::{
    Encoder, Timing, frame_bytes,
    nesting::{Label, edges},
};
use crate::wasm::memory::STACK_POINTER;

impl Encoder<'_> {
    pub(super) fn blocks(&mut self) -> Result<()> {
        let nesting = self.nesting;
        let mut ends = Vec::new();
        for (position, &block) in nesting.order.iter().enumerate() {
            for &(label, end) in nesting.openings[position].iter().rev() {
                self.open(if matches!(label, Label::Before(_)) { Instruction::Block(Empty) } else { Loop(Empty) });
                self.label_depths.insert(label, self.depth);
                ends.push(end);
            }
            if position == 0 && !nesting.is_reducible {
                self.emit([LocalGet(self.next_block), BrTable((0..nesting.order.len() as u32).collect(), 0)]);
                ends.pop();
                self.close();
            }
            self.block(block)?;
            while ends.pop_if(|end| *end == position + 1).is_some() {
                self.close();
            }
        }
        self.emit([Unreachable]);
        Ok(())
    }

    fn open(&mut self, construct: Instruction<'static>) {
        self.emit([construct]);
        self.depth += 1;
    }

    fn close(&mut self) {
        self.emit([End]);
        self.depth -= 1;
    }

    fn block(&mut self, block: Block) -> Result<()> {
        let (function, dfg) = (self.function, self.dfg);
        for instruction in function.layout.block_insts(block) {
            let arguments = dfg.inst_args(instruction);
            match (dfg.insts[instruction].opcode(), edges(function, block)) {
                (Opcode::Jump, &[edge]) => self.edge(block, edge)?,
                (Opcode::Brif, &[then, otherwise]) => self.branch(block, arguments[0], then, otherwise)?,
                (Opcode::BrTable, edges) => self.switch(block, arguments[0], edges)?,
                (Opcode::Return, _) => {
                    self.get_all(arguments)?;
                    self.emit([LocalGet(self.frame), I64Const(frame_bytes(function) as i64), I64Add]);
                    self.emit([GlobalSet(STACK_POINTER), Return]);
                }
                (Opcode::Trap, _) => self.emit([Unreachable]),
                _ if self.timings[instruction] == Timing::InOrder => {
                    self.instruction(instruction)?;
                    self.set_all(dfg.inst_results(instruction))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn branch(&mut self, source: Block, condition: Value, mut then: BlockCall, mut otherwise: BlockCall) -> Result<()> {
        self.get_condition(condition)?;
        if self.nesting.falls_through(self.function, source, then.block(&self.dfg.value_lists)) {
            self.emit([I32Eqz]);
            std::mem::swap(&mut then, &mut otherwise);
        }
        self.open(If(Empty));
        self.edge(source, then)?;
        self.close();
        self.edge(source, otherwise)
    }

    /// The default comes first among the edges. Each is encoded after the end of a `block` of its own.
    fn switch(&mut self, source: Block, index: Value, edges: &[BlockCall]) -> Result<()> {
        edges.iter().for_each(|_| self.open(Instruction::Block(Empty)));
        self.get(index)?;
        self.emit([BrTable((1..edges.len() as u32).collect(), 0)]);
        edges.iter().try_for_each(|&edge| {
            self.close();
            self.edge(source, edge)
        })
    }

    fn edge(&mut self, source: Block, edge: BlockCall) -> Result<()> {
        let (nesting, target) = (self.nesting, edge.block(&self.dfg.value_lists));
        // All are read before any is written, since a loop may swap them.
        edge.args(&self.dfg.value_lists).filter_map(|it| it.as_value()).try_for_each(|value| self.get(value))?;
        self.set_all(self.dfg.block_params(target))?;
        let label = match nesting.positions[target] {
            None => return self.block(target),
            _ if nesting.falls_through(self.function, source, target) => return Ok(()),
            position if position > nesting.positions[source] => Label::Before(target),
            _ if nesting.is_reducible => Label::Header(target),
            Some(position) => {
                self.emit([I32Const(position as i32), LocalSet(self.next_block)]);
                Label::Dispatch
            }
        };
        self.emit([Br(self.depth - self.label_depths[&label])]);
        Ok(())
    }
}
