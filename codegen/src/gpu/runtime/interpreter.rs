//! Takes the steps of a plan.

use marlstone_ir::{ApInt, Diagnostic, Result, bail, ensure};

use super::{session::Session, view::View};
use crate::gpu::plan::{Measure, Operand, PlanStep, Register, Routine};

const MAX_CALL_DEPTH: usize = 1 << 16;

#[derive(Clone, Debug)]
pub(super) enum Datum {
    Bits(u128),
    View(View),
}

pub(super) struct Registers(Vec<Datum>);

impl Registers {
    fn get(&self, operand: Operand) -> Datum {
        match operand {
            Operand::Register(register) => self.0[register].clone(),
            Operand::Bits(bits) => Datum::Bits(bits),
        }
    }

    fn all(&self, operands: &[Operand]) -> Vec<Datum> {
        operands.iter().map(|&operand| self.get(operand)).collect()
    }

    fn set_all(&mut self, registers: &[Register], data: impl IntoIterator<Item = Datum>) {
        registers.iter().zip(data).for_each(|(&register, datum)| self.0[register] = datum);
    }

    pub(super) fn bits(&self, operand: Operand) -> u128 {
        match self.get(operand) {
            Datum::Bits(bits) => bits,
            Datum::View(_) => unreachable!("verified IR has a scalar here"),
        }
    }

    pub(super) fn view(&self, operand: Operand) -> Result<&View> {
        match operand {
            Operand::Register(register) if let Datum::View(view) = &self.0[register] => Ok(view),
            _ => bail!("uses a memref that has no memory"),
        }
    }
}

struct Frame<'p> {
    routine: &'p Routine,
    next: usize,
    registers: Registers,
    /// Where the caller wants the results.
    results: &'p [Register],
}

impl<'p> Frame<'p> {
    fn new(routine: &'p Routine, mut arguments: Vec<Datum>, results: &'p [Register]) -> Self {
        arguments.resize(routine.registers, Datum::Bits(0));
        Self { routine, next: 0, registers: Registers(arguments), results }
    }
}

impl Session<'_> {
    pub(super) async fn run(&mut self, function: usize, arguments: Vec<Datum>) -> Result<Vec<Datum>> {
        let functions = &self.executable.plan.functions;
        let mut frame = Frame::new(&functions[function], arguments, &[]);
        let mut callers = Vec::new();
        loop {
            let step = &frame.routine.steps[frame.next];
            let (name, position) = &frame.routine.origins[frame.next];
            let blame = |error: Diagnostic| match error.position() {
                Some(_) => error,
                None => error.about(format_args!("'{name}'")).at(position.clone()),
            };
            frame.next += 1;
            match step {
                PlanStep::Jump { test, target } => {
                    if test.is_none_or(|[left, right]| frame.registers.bits(left) == frame.registers.bits(right)) {
                        frame.next = *target;
                    }
                }
                PlanStep::Call { .. } if callers.len() == MAX_CALL_DEPTH => {
                    return Err(blame(Diagnostic::error(format_args!("is more than {MAX_CALL_DEPTH} calls deep"))));
                }
                PlanStep::Call { to, function, arguments } => {
                    let callee = Frame::new(&functions[*function], frame.registers.all(arguments), to);
                    callers.push(std::mem::replace(&mut frame, callee));
                }
                PlanStep::Return { results } => {
                    let results = frame.registers.all(results);
                    let Some(mut caller) = callers.pop() else { return Ok(results) };
                    caller.registers.set_all(frame.results, results);
                    frame = caller;
                }
                PlanStep::Read { .. } => {
                    let rest = &frame.routine.steps[frame.next - 1..];
                    let length = rest
                        .iter()
                        .take_while(|it| matches!(it, PlanStep::Read { .. } | PlanStep::Resize { .. }))
                        .count();
                    self.take_reads(&rest[..length], &mut frame.registers).await.map_err(blame)?;
                    frame.next += length - 1;
                }
                PlanStep::Dispatch(dispatch) => {
                    self.dispatch(dispatch, &frame.registers, position).await.map_err(blame)?
                }
                _ => self.take(step, &mut frame.registers).await.map_err(blame)?,
            }
        }
    }

    /// Takes several reads, and the steps that trim what they give, with one wait for the device.
    async fn take_reads(&mut self, steps: &[PlanStep], registers: &mut Registers) -> Result<()> {
        let mut wanted = Vec::new();
        for step in steps {
            if let PlanStep::Read { to, from } = step {
                wanted.push((self.buffer(registers.view(*from)?.buffer)?, 16 * to.len() as u64));
            }
        }
        let mut copies = self.read(&wanted).await?.into_iter();
        for step in steps {
            if let PlanStep::Read { to, .. } = step {
                let bytes = self.executable.device.contents(&copies.next().expect("each read has its copy"))?;
                registers.set_all(to, bytes.as_chunks().0.iter().map(|&it| Datum::Bits(u128::from_le_bytes(it))));
            } else {
                self.take(step, registers).await?;
            }
        }
        Ok(())
    }

    async fn take(&mut self, step: &PlanStep, registers: &mut Registers) -> Result<()> {
        let index = |operand: &Operand| registers.bits(*operand) as i64;
        let (to, datum) = match step {
            PlanStep::Compute { to, operator, width, left, right } => {
                let bits = operator.evaluate(*width, index(left) as u64, index(right) as u64);
                let fault = if index(right) == 0 { "divides by zero" } else { "has a quotient that overflows" };
                (to, Datum::Bits(bits.ok_or_else(|| Diagnostic::error(fault))?.into()))
            }
            PlanStep::Resize { to, from, widths: [old, new], is_signed } => {
                (to, Datum::Bits(ApInt::from_u128(*old, registers.bits(*from)).resize(*new, *is_signed).low_bits_128()))
            }
            PlanStep::Select { to, condition, choices } => {
                (to, registers.get(choices[usize::from(index(condition) == 0)]))
            }
            PlanStep::Allocate { to, element_bytes, sizes } => {
                (to, Datum::View(self.allocate(*element_bytes, sizes.iter().map(index).collect()).await?))
            }
            PlanStep::Global { to, global, element_bytes, sizes } => {
                (to, Datum::View(View::whole(*global as u64, *element_bytes, sizes.clone())))
            }
            PlanStep::View { to, of, change } => (to, Datum::View(registers.view(*of)?.changed(change, index)?)),
            PlanStep::Measure { to, of, measure } => {
                let view = registers.view(*of)?;
                let number = match measure {
                    Measure::Buffer => (view.buffer as i64 + 1) << 32,
                    Measure::Rank => view.sizes.len() as i64,
                    Measure::Offset => view.offset,
                    Measure::Stride(axis) => view.strides[*axis],
                    Measure::Size(axis) => match view.sizes.get(index(axis) as usize) {
                        Some(&size) => size,
                        None => bail!("asks for dimension {} of {}", index(axis), view.sizes.len()),
                    },
                };
                (to, Datum::Bits((number as u64).into()))
            }
            PlanStep::Move { to, from } => {
                registers.set_all(to, registers.all(from));
                return Ok(());
            }
            PlanStep::Assert { condition, message } => {
                ensure!(index(condition) != 0, "{message}");
                return Ok(());
            }
            PlanStep::Free { view } => return self.free(registers.view(*view)?),
            PlanStep::Copy { from, to } => {
                self.copy(registers.view(*from)?, registers.view(*to)?)?;
                return self.submit_if_full().await;
            }
            PlanStep::Jump { .. }
            | PlanStep::Call { .. }
            | PlanStep::Return { .. }
            | PlanStep::Read { .. }
            | PlanStep::Dispatch(_) => {
                unreachable!("these need the frame")
            }
        };
        registers.0[*to] = datum;
        Ok(())
    }
}
