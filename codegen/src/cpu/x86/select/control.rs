//! Blocks, branches and calls.

use cranelift_codegen::{
    entity::SecondaryMap,
    ir::{self as clif, BlockCall, InstructionData, Opcode as Operation, Type, Value},
};
use regalloc2::{Block, Operand, PReg};

use super::{Argument::*, *};

/// Hands out the registers in which arguments are passed.
#[derive(Default)]
struct ArgumentRegisters {
    general: usize,
    vector: usize,
}

impl ArgumentRegisters {
    fn next(&mut self, ty: Type) -> Option<PReg> {
        if ty.is_int() {
            self.general += 1;
            GENERAL_ARGUMENTS.get(self.general - 1).map(|&number| PReg::new(number, GENERAL))
        } else {
            self.vector += 1;
            (self.vector <= VECTOR_ARGUMENT_COUNT).then(|| PReg::new(self.vector - 1, VECTOR))
        }
    }
}

impl Selector<'_> {
    /// A block that branches is followed by one block for each of its two edges, where the allocator can put moves.
    pub(super) fn blocks(&mut self, blocks: &[clif::Block]) -> Option<()> {
        let function = self.function;
        let terminator = |block| function.dfg.insts[function.layout.last_inst(block).expect("a block has an end")];
        let mut numbers = SecondaryMap::<clif::Block, usize>::new();
        let mut count = 0;
        for &block in blocks {
            numbers[block] = count;
            count += if terminator(block).opcode() == Operation::Brif { 3 } else { 1 };
        }
        self.machine.blocks.resize_with(count, MachineBlock::default);

        for &block in blocks {
            let number = numbers[block];
            self.block = block;
            self.current_loads.clear();
            let start = self.machine.instructions.len();
            if number == 0 {
                self.enter(function.dfg.block_params(block))?;
            } else {
                self.declare_parameters(number, function.dfg.block_params(block));
            }
            let mut instructions = function.layout.block_insts(block);
            let last = instructions.next_back()?;
            instructions.try_for_each(|instruction| self.instruction(instruction))?;

            let is_cold = function.layout.is_cold(block);
            match terminator(block) {
                InstructionData::Jump { destination, .. } => self.jump(number, start, destination, &numbers),
                InstructionData::Brif { arg, blocks: edges, .. } => {
                    let condition = self.set_flags(arg);
                    self.push(Opcode::Branch(condition.jump), &[], Effect::Visible);
                    self.finish_block(number, start, &[number + 1, number + 2], is_cold);
                    for (edge, destination) in (number + 1..).zip(edges) {
                        self.jump(edge, self.machine.instructions.len(), destination, &numbers);
                    }
                }
                data => {
                    self.leave(data.opcode(), function.dfg.inst_args(last))?;
                    self.finish_block(number, start, &[], is_cold);
                }
            }
        }
        Some(())
    }

    fn declare_parameters(&mut self, block: usize, parameters: &[Value]) {
        for &parameter in parameters {
            let register = self.register_for(self.type_of(parameter));
            self.registers[parameter] = Some(register);
            self.machine.blocks[block].parameters.push(register.id);
        }
    }

    fn finish_block(&mut self, block: usize, start: usize, successors: &[usize], is_cold: bool) {
        let blocks = &mut self.machine.blocks;
        blocks[block].instructions = start..self.machine.instructions.len();
        blocks[block].is_cold = is_cold;
        for &successor in successors {
            blocks[block].successors.push(Block::new(successor));
            blocks[successor].predecessors.push(Block::new(block));
        }
    }

    fn jump(&mut self, block: usize, start: usize, destination: BlockCall, numbers: &SecondaryMap<clif::Block, usize>) {
        let pool = &self.function.dfg.value_lists;
        let passed = destination.args(pool).filter_map(|argument| argument.as_value());
        self.machine.blocks[block].passed = passed.map(|value| self.register(value).id).collect();
        self.push(Opcode::Jump, &[], Effect::Visible);
        let target = destination.block(pool);
        self.finish_block(block, start, &[numbers[target]], self.function.layout.is_cold(target));
    }

    fn enter(&mut self, parameters: &[Value]) -> Option<()> {
        let mut available = ArgumentRegisters::default();
        let enter = self.machine.instructions.len();
        self.push(Opcode::Enter, &[], Effect::Visible);
        let mut stack_bytes = 0;
        for &parameter in parameters {
            let ty = Some(self.type_of(parameter)).filter(|ty| !ty.is_vector() && ty.bytes() <= 8)?;
            self.registers[parameter] = Some(match available.next(ty) {
                Some(place) => {
                    let register = self.register_for(ty);
                    self.machine.instructions[enter].operands.push(Operand::reg_fixed_def(register.id, place));
                    self.truncated(register, ty)
                }
                None => {
                    stack_bytes += 8;
                    self.load_from(ty, Memory(Address::Parameter(stack_bytes - 8)))?
                }
            });
        }
        Some(())
    }

    fn leave(&mut self, opcode: Operation, returned: &[Value]) -> Option<()> {
        match (opcode, returned) {
            (Operation::Trap, _) => _ = self.push(Opcode::Trap, &[], Effect::Visible),
            (Operation::Return, &[status]) if self.type_of(status).is_int() => {
                let status = Operand::reg_fixed_use(self.register(status).id, RAX);
                self.push(Opcode::Return, &[], Effect::Visible).operands.push(status);
            }
            _ => return None,
        }
        Some(())
    }

    /// Only a call whose arguments all go in registers.
    pub(super) fn call(&mut self, callee: Value, arguments: &[Value], results: &[Value]) -> Option<()> {
        if results.len() > 1 || arguments.iter().chain(results).any(|&value| self.type_of(value).bytes() > 8) {
            return None;
        }
        let mut available = ArgumentRegisters::default();
        let mut operands = Vec::new();
        for &argument in arguments {
            let place = available.next(self.type_of(argument))?;
            operands.push(Operand::reg_fixed_use(self.register(argument).id, place));
        }
        let returned = results.first().map(|&result| (result, self.register_for(self.type_of(result))));
        operands.extend(returned.map(|(_, it)| Operand::reg_fixed_def(it.id, PReg::new(0, it.id.class()))));
        let callee = self.read(callee);
        self.push(Opcode::Call, &[callee], Effect::Visible).operands.extend(operands);
        self.current_loads.clear();
        if let Some((result, register)) = returned {
            self.registers[result] = Some(self.truncated(register, self.type_of(result)));
        }
        Some(())
    }
}
