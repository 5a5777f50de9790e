//! Translates the host's part of a program into the steps of a plan.
//!
//! The lowering has put all that touches elements or computes with floats into launches. What remains is integer
//! arithmetic, control flow, calls, buffers and their views, and each of those is a step or a few.

mod control;
mod launch;
mod memory;

use hashbrown::HashMap;
use indexmap::IndexSet;
use marlstone_arith::SelectOperation;
use marlstone_cf::AssertOperation;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_gpu::GpuDialectOperation as Gpu;
use marlstone_ir::{Arena, Block, Operation, Result, SymbolTables, Traits, Value, bail_unsupported};
use marlstone_lowering::loops::Bounds;
use marlstone_memref::MemRefDialectOperation as MemRef;

use super::{
    Plan,
    number::{Number, constant_bits},
    operator::{Choice, Operator, resizing},
    plan::{Operand, PlanStep, Register, Routine},
    unsupported,
};
use crate::{pipeline::Buffered, signature::Entry};

pub(super) fn plan(program: &Buffered) -> Result<Plan> {
    let ir = &program.ir;
    let mut planner = Planner {
        ir,
        bounds: Bounds::new(*program.module, ir),
        plan: Plan::empty(),
        symbols: SymbolTables::new(),
        functions: IndexSet::new(),
        globals: HashMap::new(),
        kernels: HashMap::new(),
        routine: Routine::default(),
        registers: HashMap::new(),
        current: *program.module,
    };
    for (&(function, _), signature) in program.entries.iter().zip(program.signatures()?) {
        let code = planner.function_number(function);
        planner.plan.entries.push(Entry { signature, code });
    }
    while let Some(&function) = planner.functions.get_index(planner.plan.functions.len()) {
        planner.function(function)?;
    }
    Ok(planner.plan)
}

struct Planner<'a, 'c> {
    ir: &'a Arena<'c>,
    bounds: Bounds,
    plan: Plan,
    symbols: SymbolTables,
    /// Those that are planned or wait for it, in the plan's order.
    functions: IndexSet<FuncOperation>,
    globals: HashMap<Operation, usize>,
    /// Launches that come to the same text share a kernel.
    kernels: HashMap<String, usize>,
    routine: Routine,
    registers: HashMap<Value, Register>,
    current: Operation,
}

impl Planner<'_, '_> {
    fn function_number(&mut self, function: FuncOperation) -> usize {
        self.functions.insert_full(function).0
    }

    fn function(&mut self, function: FuncOperation) -> Result<()> {
        self.registers.clear();
        self.routine.name = function.sym_name(self.ir).to_owned();
        self.registers_of(function.body(self.ir).arguments(self.ir));
        self.region(function.body(self.ir), &[])?;
        self.plan.functions.push(std::mem::take(&mut self.routine));
        Ok(())
    }

    /// Plans all of a block but its terminator.
    fn block(&mut self, block: Block) -> Result<()> {
        let ir = self.ir;
        for operation in block.operations(ir).filter(|it| !it.has(ir, Traits::Terminator)) {
            self.current = operation;
            self.operation(operation).map_err(|error| operation.blame(ir, error))?;
        }
        Ok(())
    }

    fn operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        if operation.has(ir, Traits::ConstantLike) {
            let is_known = constant_bits(operation.results(ir)[0], ir).is_some() || !operation.is_used(ir);
            if is_known { Ok(()) } else { Err(unsupported()) }
        } else if let Some(choice) = Choice::of(operation, ir) {
            self.choose_region(operation, &choice)
        } else if let Some(for_loop) = operation.cast(ir) {
            self.for_loop(for_loop)
        } else if let Some(while_loop) = operation.cast(ir) {
            self.while_loop(while_loop)
        } else if let Some(call) = operation.cast(ir) {
            self.call(call)
        } else if let Some(operation) = MemRef::of(operation, ir) {
            self.memref_operation(operation)
        } else if let Some(operation) = Gpu::of(operation, ir) {
            self.gpu_operation(operation)
        } else {
            let step = self.scalar_step(operation)?;
            self.push(step);
            Ok(())
        }
    }

    fn scalar_step(&mut self, operation: Operation) -> Result<PlanStep> {
        let ir = self.ir;
        let operands = self.operands(operation.operands(ir));
        if let Some(assertion) = operation.cast::<AssertOperation>(ir) {
            return Ok(PlanStep::Assert { condition: operands[0], message: format!("failed: {}", assertion.msg(ir)) });
        }
        let &[result] = operation.results(ir) else { return Err(unsupported()) };
        let to = self.register(result);
        let width = |value: Value| Number::of(value.ty(ir)).map(Number::width);
        if let Some(operator) = Operator::of(operation, ir) {
            let width = width(operation.operands(ir)[0])?;
            Ok(PlanStep::Compute { to, operator, width, left: operands[0], right: operands[1] })
        } else if let Some(is_signed) = resizing(operation, ir) {
            let widths = [width(operation.operands(ir)[0])?, width(result)?];
            Ok(PlanStep::Resize { to, from: operands[0], widths, is_signed })
        } else if operation.is::<SelectOperation>(ir) {
            Ok(PlanStep::Select { to, condition: operands[0], choices: [operands[1], operands[2]] })
        } else {
            Err(unsupported())
        }
    }

    fn call(&mut self, call: CallOperation) -> Result<()> {
        let ir = self.ir;
        let callee = self.symbols.resolve_name(ir, *call, call.callee(ir)).and_then(|it| it.cast::<FuncOperation>(ir));
        let Some(callee) = callee.filter(|it| !it.body(ir).is_empty(ir)) else {
            bail_unsupported!("calls @{}, which has no body to compile for the GPU", call.callee(ir));
        };
        let function = self.function_number(callee);
        let to = self.registers_of(call.results(ir));
        let arguments = self.operands(call.operands(ir));
        self.push(PlanStep::Call { to, function, arguments });
        Ok(())
    }

    fn gpu_operation(&mut self, operation: Gpu) -> Result<()> {
        let ir = self.ir;
        match operation {
            Gpu::Launch(launch) => self.launch(launch),
            Gpu::LaunchFunc(launch) => self.launch_function(launch),
            Gpu::Alloc(allocation) => self.allocate(allocation.memref(ir), allocation.dynamic_sizes(ir)),
            Gpu::Dealloc(deallocation) => {
                self.free(deallocation.memref(ir));
                Ok(())
            }
            // There is one queue, and it keeps its order.
            Gpu::Wait(_) | Gpu::HostRegister(_) | Gpu::HostUnregister(_) => Ok(()),
            _ => Err(unsupported()),
        }
    }

    /// Appends a step, and gives its number.
    fn push(&mut self, step: PlanStep) -> usize {
        self.routine.origins.push((self.current.definition(self.ir).name, self.current.position(self.ir)));
        self.routine.steps.push(step);
        self.routine.steps.len() - 1
    }

    fn new_register(&mut self) -> Register {
        self.routine.registers += 1;
        self.routine.registers - 1
    }

    fn register(&mut self, value: Value) -> Register {
        self.registers.get(&value).copied().unwrap_or_else(|| {
            let register = self.new_register();
            *self.registers.entry(value).or_insert(register)
        })
    }

    fn registers_of(&mut self, values: &[Value]) -> Vec<Register> {
        values.iter().map(|&value| self.register(value)).collect()
    }

    fn operand(&mut self, value: Value) -> Operand {
        constant_bits(value, self.ir).map_or_else(|| Operand::Register(self.register(value)), Operand::Bits)
    }

    fn operands(&mut self, values: &[Value]) -> Vec<Operand> {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    /// Computes now if both sides are known, and else on each call.
    fn compute(&mut self, operator: Operator, width: u32, left: Operand, right: Operand) -> Operand {
        if let (Operand::Bits(left), Operand::Bits(right)) = (left, right)
            && let Some(bits) = operator.evaluate(width, left as u64, right as u64)
        {
            return Operand::Bits(bits.into());
        }
        let to = self.new_register();
        self.push(PlanStep::Compute { to, operator, width, left, right });
        Operand::Register(to)
    }

    fn require(&mut self, operator: Operator, width: u32, [left, right]: [Operand; 2], message: &str) {
        let condition = self.compute(operator, width, left, right);
        if condition != Operand::Bits(1) {
            self.push(PlanStep::Assert { condition, message: message.to_owned() });
        }
    }
}
