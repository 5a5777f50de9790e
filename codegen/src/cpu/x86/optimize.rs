//! Drops dead code, shares equal computations, and moves them out of loops.

use cranelift_codegen::{
    dominator_tree::DominatorTree,
    entity::{EntitySet, SecondaryMap},
    flowgraph::ControlFlowGraph,
    ir::{Block, Function, Inst, InstructionData, Opcode, Type, Value, ValueList},
    loop_analysis::LoopAnalysis,
};
use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::translate::wide::WideFunction;

/// Gives the blocks that can be reached, each after those that dominate it, and the cold ones last.
pub(super) fn optimize(wide: &mut WideFunction) -> Vec<Block> {
    let graph = ControlFlowGraph::with_function(&wide.function);
    let dominators = DominatorTree::with_function(&wide.function, &graph);
    let mut loops = LoopAnalysis::new();
    loops.compute(&wide.function, &graph, &dominators);
    let layout = &wide.function.layout;
    let mut blocks: Vec<Block> = layout.blocks().filter(|&block| dominators.is_reachable(block)).collect();

    drop_dead_code(wide, &blocks);
    let mut numbering = Numbering { dominators, loops, known: HashMap::new(), replacements: SecondaryMap::new() };
    for &block in &blocks {
        numbering.visit(block, wide);
    }
    blocks.sort_by_key(|&block| wide.function.layout.is_cold(block));
    blocks
}

/// Whether an instruction only computes its results from its arguments, so that it may run anywhere.
fn is_pure(instruction: Inst, wide: &WideFunction) -> bool {
    match wide.function.dfg.insts[instruction] {
        InstructionData::Call { func_ref, .. } => wide.intrinsics.get(&func_ref).is_some_and(|it| !it.touches_memory()),
        InstructionData::Binary { opcode: Opcode::Udiv | Opcode::Urem, args: [_, divisor] } => {
            let definition = wide.function.dfg.value_def(divisor).inst().map(|it| wide.function.dfg.insts[it]);
            matches!(definition, Some(InstructionData::UnaryImm { imm, .. }) if imm.bits() != 0)
        }
        ref data => {
            let opcode = data.opcode();
            // A conversion does not trap here, as it would in Cranelift.
            let may_trap = opcode.can_trap() && opcode != Opcode::FcvtToSint;
            let has_effect = opcode.is_call() || opcode.is_terminator() || opcode.other_side_effects();
            !(may_trap || has_effect || opcode.can_load() || opcode.can_store())
        }
    }
}

fn drop_dead_code(wide: &mut WideFunction, blocks: &[Block]) {
    let mut used = EntitySet::<Value>::new();
    for &block in blocks.iter().rev() {
        let mut next = wide.function.layout.last_inst(block);
        while let Some(instruction) = next {
            let Function { stencil, .. } = &wide.function;
            next = stencil.layout.prev_inst(instruction);
            let is_removable = is_pure(instruction, wide) || stencil.dfg.insts[instruction].opcode() == Opcode::Load;
            if is_removable && !stencil.dfg.inst_results(instruction).iter().any(|&result| used.contains(result)) {
                wide.function.layout.remove_inst(instruction);
            } else {
                stencil.dfg.inst_values(instruction).for_each(|value| _ = used.insert(value));
            }
        }
    }
}

/// What makes two pure instructions equal.
#[derive(PartialEq, Eq, Hash)]
struct Computation {
    /// Without a call's list of arguments, which is a handle.
    data: InstructionData,
    arguments: SmallVec<[Value; 3]>,
    result: Type,
}

struct Numbering {
    dominators: DominatorTree,
    loops: LoopAnalysis,
    known: HashMap<Computation, Inst>,
    replacements: SecondaryMap<Value, Option<Value>>,
}

impl Numbering {
    fn visit(&mut self, block: Block, wide: &mut WideFunction) {
        // The loads of this block since memory last changed.
        let mut loads: HashMap<(InstructionData, Type), Value> = HashMap::new();
        let mut next = wide.function.layout.first_inst(block);
        while let Some(instruction) = next {
            next = wide.function.layout.next_inst(instruction);
            wide.function.dfg.map_inst_values(instruction, |value| self.replacements[value].unwrap_or(value));
            if is_pure(instruction, wide) {
                self.share_or_hoist(instruction, block, &mut wide.function);
            } else if let load @ InstructionData::Load { .. } = wide.function.dfg.insts[instruction] {
                let own = wide.function.dfg.first_result(instruction);
                let first = *loads.entry((load, wide.function.dfg.value_type(own))).or_insert(own);
                if first != own {
                    self.replacements[own] = Some(first);
                    wide.function.layout.remove_inst(instruction);
                }
            } else {
                loads.clear();
            }
        }
    }

    fn share_or_hoist(&mut self, instruction: Inst, block: Block, function: &mut Function) {
        let mut data = function.dfg.insts[instruction];
        if let InstructionData::Call { args, .. } = &mut data {
            *args = ValueList::new();
        }
        let arguments = SmallVec::from_slice(function.dfg.inst_args(instruction));
        let result = function.dfg.value_type(function.dfg.first_result(instruction));
        let computation = Computation { data, arguments, result };

        let is_available = |&twin: &Inst| {
            function.layout.inst_block(twin).is_some_and(|home| self.dominators.block_dominates(home, block))
        };
        if let Some(twin) = self.known.get(&computation).copied().filter(is_available) {
            for (&own, &shared) in function.dfg.inst_results(instruction).iter().zip(function.dfg.inst_results(twin)) {
                self.replacements[own] = Some(shared);
            }
            function.layout.remove_inst(instruction);
            return;
        }
        let home = self.outermost_place(&computation.arguments, block, function);
        if home != block {
            let terminator = function.layout.last_inst(home).expect("a block has a terminator");
            function.layout.remove_inst(instruction);
            function.layout.insert_inst(instruction, terminator);
        }
        self.known.insert(computation, instruction);
    }

    /// The block before the outermost loop around `block` in which none of the arguments changes.
    fn outermost_place(&self, arguments: &[Value], mut block: Block, function: &Function) -> Block {
        let home_of = |&value: &Value| match function.dfg.value_def(value).inst() {
            Some(definition) => function.layout.inst_block(definition).expect("a live value has a place"),
            None => function.dfg.value_def(value).unwrap_block(),
        };
        while let Some(enclosing) = self.loops.innermost_loop(block) {
            let before = self.dominators.idom(self.loops.loop_header(enclosing));
            let has_arguments = |&before: &Block| {
                arguments.iter().map(home_of).all(|home| self.dominators.block_dominates(home, before))
            };
            // The block before a loop may be the last of an earlier one, where the instruction would run as often.
            let is_outside = |&before: &Block| {
                self.loops.innermost_loop(before).is_none_or(|outer| self.loops.is_in_loop(block, outer))
            };
            match before.filter(has_arguments).filter(is_outside) {
                Some(before) => block = before,
                None => break,
            }
        }
        block
    }
}
