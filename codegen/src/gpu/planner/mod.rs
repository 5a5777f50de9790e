//! Splits a program between the host and the device.
//!
//! The host has control flow around kernels, integers, and views of buffers. It never touches an element or computes
//! with a float: such operations gather into kernels of one invocation.

mod control;
mod dispatch;
mod memory;

use hashbrown::{HashMap, HashSet};
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, Block, Diagnostic, Operation, Result, SymbolTables, Traits, Value, bail};
use marlstone_linalg::Structured;
pub(super) use memory::dropped_dimensions;

use super::{
    Plan,
    number::{Number, constant_bits},
    operator::{Choice, Operator, resizing},
    plan::{Operand, Register, Routine, Step},
};
use crate::{
    pipeline::Buffered,
    signature::{Entry, Signature},
};

pub(super) fn plan(program: &Buffered) -> Result<Plan> {
    let ir = &program.ir;
    let mut planner = Planner {
        ir,
        plan: Plan::empty(),
        symbols: SymbolTables::new(),
        functions: Vec::new(),
        globals: HashMap::new(),
        kernels: HashMap::new(),
        routine: Routine::default(),
        registers: HashMap::new(),
        current: *program.module,
    };
    for &(function, declared) in &program.entries {
        let signature = Signature::new(function, declared, ir)?;
        let code = planner.function_number(function);
        planner.plan.entries.push(Entry { signature, code });
    }
    while let Some(&function) = planner.functions.get(planner.plan.functions.len()) {
        planner.function(function)?;
    }
    Ok(planner.plan)
}

struct Planner<'a, 'c> {
    ir: &'a Arena<'c>,
    plan: Plan,
    symbols: SymbolTables,
    /// Those that are planned or wait for it, in the plan's order.
    functions: Vec<FuncOperation>,
    globals: HashMap<Operation, usize>,
    /// Operations that come to the same text share a kernel.
    kernels: HashMap<String, usize>,
    routine: Routine,
    registers: HashMap<Value, Register>,
    current: Operation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// It allocates, calls or dispatches, or holds something that does.
    Host,
    /// It touches elements or computes with floats.
    Device,
    Either,
}

fn place(operation: Operation, ir: &Arena) -> Place {
    let name = operation.name(ir);
    let gives_view = || operation.result_types(ir).any(|ty| ty.is_shaped());
    match name {
        _ if operation.has(ir, Traits::ConstantLike) || operation.has(ir, Traits::Terminator) => Place::Either,
        _ if Operator::of(operation, ir).is_some() || resizing(operation, ir).is_some() => Place::Either,
        "arith.select" if gives_view() => Place::Host,
        "arith.select" | "cf.assert" | "memref.dim" | "memref.subview" | "memref.cast" => Place::Either,
        "memref.load" | "memref.store" | "memref.atomic_rmw" | "memref.generic_atomic_rmw" => Place::Device,
        "scf.parallel" if !operation.results(ir).is_empty() => Place::Device,
        "scf.parallel" | "linalg.generic" | "func.call" => Place::Host,
        _ if matches!(name, "scf.for" | "scf.while") || Choice::of(operation, ir).is_some() => {
            let regions = operation.regions(ir).iter();
            let blocks = || regions.clone().flat_map(|region| region.blocks(ir));
            let inner: Vec<Place> = blocks().flat_map(|block| block.operations(ir)).map(|it| place(it, ir)).collect();
            let passes_view = blocks().flat_map(|block| block.argument_types(ir)).any(|ty| ty.is_shaped());
            let needs_host = gives_view() || passes_view || inner.contains(&Place::Host);
            if needs_host {
                Place::Host
            } else if inner.contains(&Place::Device) {
                Place::Device
            } else {
                Place::Either
            }
        }
        _ if name.starts_with("memref.") || name.starts_with("gpu.") => Place::Host,
        "builtin.unrealized_conversion_cast" if gives_view() => Place::Host,
        _ => Place::Device,
    }
}

impl Planner<'_, '_> {
    fn function_number(&mut self, function: FuncOperation) -> usize {
        self.functions.iter().position(|&it| it == function).unwrap_or_else(|| {
            self.functions.push(function);
            self.functions.len() - 1
        })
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
        let (mut waiting, mut unknown) = (Vec::new(), HashSet::<Value>::new());
        for operation in block.operations(ir).filter(|it| !it.has(ir, Traits::Terminator)) {
            let is_ready = !operation.walk(ir).flat_map(|it| it.operands(ir)).any(|it| unknown.contains(it));
            let gives_view = operation.result_types(ir).any(|ty| ty.is_shaped());
            match place(operation, ir) {
                // It has no effect on memory, so it may overtake those that wait.
                Place::Either if is_ready => {}
                Place::Either if gives_view => self.run_serially(&std::mem::take(&mut waiting), &mut unknown)?,
                Place::Host => self.run_serially(&std::mem::take(&mut waiting), &mut unknown)?,
                Place::Device | Place::Either => {
                    unknown.extend(operation.results(ir));
                    waiting.push(operation);
                    continue;
                }
            }
            self.current = operation;
            self.operation(operation).map_err(|error| operation.blame(ir, error))?;
        }
        self.run_serially(&waiting, &mut unknown)
    }

    fn operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        let (operands, results) = (operation.operands(ir), operation.results(ir));
        let width = |value: Value| Number::of(value.ty(ir)).map(Number::width);
        if operation.has(ir, Traits::ConstantLike) {
            let is_known = constant_bits(results[0], ir).is_some() || !operation.is_used(ir);
            return if is_known { Ok(()) } else { Err(unsupported()) };
        }
        let step = if let Some(operator) = Operator::of(operation, ir) {
            let (left, right) = (self.operand(operands[0]), self.operand(operands[1]));
            Step::Compute { to: self.register(results[0]), operator, width: width(operands[0])?, left, right }
        } else if let Some(is_signed) = resizing(operation, ir) {
            let widths = [width(operands[0])?, width(results[0])?];
            Step::Resize { to: self.register(results[0]), from: self.operand(operands[0]), widths, is_signed }
        } else if operation.name(ir) == "arith.select" {
            let [condition, yes, no] = [0, 1, 2].map(|index| self.operand(operands[index]));
            Step::Select { to: self.register(results[0]), condition, choices: [yes, no] }
        } else if let Some(assertion) = operation.cast::<marlstone_cf::AssertOperation>(ir) {
            Step::Assert { condition: self.operand(operands[0]), message: format!("failed: {}", assertion.msg(ir)) }
        } else if let Some(call) = operation.cast::<CallOperation>(ir) {
            let function = callee(call, &mut self.symbols, ir)?;
            let function = self.function_number(function);
            Step::Call { to: self.registers_of(results), function, arguments: self.operands(operands) }
        } else if let Some(structured) = Structured::of(operation, ir) {
            return self.nest(structured);
        } else if let Some(choice) = Choice::of(operation, ir) {
            return self.choose_region(operation, &choice);
        } else {
            return match operation.name(ir) {
                "scf.for" => self.for_loop(operation),
                "scf.while" => self.while_loop(operation),
                "scf.parallel" => self.parallel_loop(operation),
                "gpu.launch" | "gpu.launch_func" => self.launch(operation),
                // There is one queue, and it keeps its order.
                "gpu.wait" | "gpu.host_register" | "gpu.host_unregister" | "memref.prefetch" => Ok(()),
                _ => self.memory_operation(operation),
            };
        };
        self.push(step);
        Ok(())
    }

    /// Appends a step, and gives its number.
    fn push(&mut self, step: Step) -> usize {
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
        self.push(Step::Compute { to, operator, width, left, right });
        Operand::Register(to)
    }

    fn require(&mut self, operator: Operator, width: u32, [left, right]: [Operand; 2], message: &str) {
        let condition = self.compute(operator, width, left, right);
        if condition != Operand::Bits(1) {
            self.push(Step::Assert { condition, message: message.to_owned() });
        }
    }
}

pub(super) fn unsupported() -> Diagnostic {
    Diagnostic::error("cannot be compiled for the GPU")
}

pub(super) fn callee(call: CallOperation, symbols: &mut SymbolTables, ir: &Arena) -> Result<FuncOperation> {
    let function = symbols.resolve_name(ir, *call, call.callee(ir)).and_then(|it| it.cast::<FuncOperation>(ir));
    let Some(function) = function.filter(|it| !it.body(ir).is_empty(ir)) else {
        bail!("calls @{}, which has no body to compile for the GPU", call.callee(ir));
    };
    Ok(function)
}
