//! Encodes one function of Cranelift IR.
//!
//! An `i8` or `i16` is a zero-extended `i32`. A value is computed on the operand stack where it has just one use, and
//! else kept in a local.

mod body;
mod control;
mod instructions;
mod nesting;
mod scalars;
mod vectors;

use body::{Body, Local};
use cranelift_codegen::{
    entity::SecondaryMap,
    ir::{Block, DataFlowGraph, Function, Inst, Opcode, StackSlot, Type, Value, types},
};
use marlstone_ir::{Diagnostic, Result, bail_unsupported};
use nesting::{Label, Nesting};
use wasm_encoder::{Instruction, Instruction::*, ValType};

use super::{link::Linker, memory::STACK_POINTER};

/// Expressions are encoded by recursion, so a longer chain goes through a local.
const MAX_EXPRESSION_DEPTH: u8 = 24;

/// When an instruction is encoded.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Timing {
    #[default]
    Never,
    InOrder,
    AtItsUse,
    /// It is a constant.
    AtEachUse,
}

struct Encoder<'e> {
    function: &'e Function,
    dfg: &'e DataFlowGraph,
    linker: &'e mut Linker,
    nesting: &'e Nesting,
    timings: SecondaryMap<Inst, Timing>,
    body: Body,
    locals: SecondaryMap<Value, Option<Local>>,
    /// The address of the frame.
    frame: Local,
    slot_offsets: SecondaryMap<StackSlot, u64>,
    /// In an irreducible function, the position of the block to go on with.
    next_block: Local,
    /// How many constructs enclose the code, and how many enclosed each label.
    depth: u32,
    label_depths: hashbrown::HashMap<Label, u32>,
}

pub(super) fn encode(function: &Function, linker: &mut Linker) -> Result<wasm_encoder::Function> {
    let (dfg, nesting) = (&function.dfg, &Nesting::new(function));
    let (mut body, mut locals, mut slot_offsets) = (Body::default(), SecondaryMap::new(), SecondaryMap::new());
    for &parameter in dfg.block_params(nesting.order[0]) {
        locals[parameter] = Some(body.parameter(value_type(dfg.value_type(parameter))?));
    }
    function.sized_stack_slots.iter().fold(0, |offset, (slot, data)| {
        slot_offsets[slot] = offset;
        offset + slot_bytes(data.size)
    });
    let (frame, next_block) = (body.local(ValType::I64), body.local(ValType::I32));
    let (timings, label_depths) = (timings(function, &nesting.reachable), Default::default());
    let mut encoder = Encoder {
        function,
        dfg,
        linker,
        nesting,
        timings,
        body,
        locals,
        frame,
        slot_offsets,
        next_block,
        depth: 0,
        label_depths,
    };
    encoder.emit([GlobalGet(STACK_POINTER), I64Const(frame_bytes(function) as i64), I64Sub]);
    encoder.emit([LocalTee(frame), GlobalSet(STACK_POINTER)]);
    encoder.blocks()?;
    encoder.body.finish(nesting.is_reducible)
}

pub(super) fn frame_bytes(function: &Function) -> u64 {
    // With a word of its own, even a function that needs no room counts towards the stack's limit.
    function.sized_stack_slots.values().map(|slot| slot_bytes(slot.size)).sum::<u64>() + 16
}

fn slot_bytes(size: u32) -> u64 {
    u64::from(size).next_multiple_of(16)
}

pub(super) fn value_type(ty: Type) -> Result<ValType> {
    Ok(match ty {
        types::I8 | types::I16 | types::I32 => ValType::I32,
        types::I64 => ValType::I64,
        types::F32 => ValType::F32,
        types::F64 => ValType::F64,
        _ if ty.is_vector() && ty.bits() == 128 => ValType::V128,
        _ => bail_unsupported!("WebAssembly has no type for Cranelift's {ty}"),
    })
}

/// `blocks` has each after those that dominate it.
fn timings(function: &Function, blocks: &[Block]) -> SecondaryMap<Inst, Timing> {
    let (dfg, mut timings) = (&function.dfg, SecondaryMap::new());
    // For each value: how many uses it has, and one's block and depth in its expression.
    let mut uses: SecondaryMap<Value, (u32, Option<Block>, u8)> = SecondaryMap::new();
    for &block in blocks.iter().rev() {
        for instruction in function.layout.block_insts(block).rev() {
            let (timing, depth) = match *dfg.inst_results(instruction) {
                [result] if is_pure(dfg.insts[instruction].opcode()) => match uses[result] {
                    (0, ..) => continue,
                    _ if dfg.inst_args(instruction).is_empty() => (Timing::AtEachUse, 0),
                    (1, user, depth) if user == Some(block) && depth < MAX_EXPRESSION_DEPTH => {
                        (Timing::AtItsUse, depth + 1)
                    }
                    _ => (Timing::InOrder, 0),
                },
                _ => (Timing::InOrder, 0),
            };
            timings[instruction] = timing;
            dfg.inst_values(instruction).for_each(|value| uses[value] = (uses[value].0 + 1, Some(block), depth));
        }
    }
    timings
}

/// A division counts, since the translator has checked its divisor before.
fn is_pure(opcode: Opcode) -> bool {
    !(opcode.can_load() || opcode.can_store() || opcode.is_call() || opcode.other_side_effects())
}

impl Encoder<'_> {
    fn emit(&mut self, instructions: impl IntoIterator<Item = Instruction<'static>>) {
        instructions.into_iter().for_each(|instruction| self.body.push(instruction));
    }

    fn local(&mut self, value: Value) -> Result<Local> {
        let ty = value_type(self.dfg.value_type(value))?;
        Ok(*self.locals[value].get_or_insert_with(|| self.body.local(ty)))
    }

    /// Pushes a value. An instruction may ask for its operand more than once.
    fn get(&mut self, value: Value) -> Result<()> {
        match self.dfg.value_def(value).inst().map(|instruction| (instruction, self.timings[instruction])) {
            Some((instruction, Timing::AtEachUse)) => self.instruction(instruction)?,
            Some((instruction, Timing::AtItsUse)) if self.locals[value].is_none() => {
                self.instruction(instruction)?;
                let local = self.local(value)?;
                self.emit([LocalTee(local)]);
            }
            _ => {
                let local = self.local(value)?;
                self.emit([LocalGet(local)]);
            }
        }
        Ok(())
    }

    fn get_all(&mut self, values: &[Value]) -> Result<()> {
        values.iter().try_for_each(|&value| self.get(value))
    }

    /// Pops values that were pushed in this order.
    fn set_all(&mut self, values: &[Value]) -> Result<()> {
        values.iter().rev().try_for_each(|&value| self.local(value).map(|local| self.emit([LocalSet(local)])))
    }

    /// Pushes an `i32` that is zero if the value is.
    fn get_condition(&mut self, value: Value) -> Result<()> {
        self.get(value)?;
        if self.dfg.value_type(value) == types::I64 {
            self.emit([I64Const(0), I64Ne]);
        }
        Ok(())
    }

    fn unsupported(&self, instruction: Inst) -> Diagnostic {
        let opcode = self.dfg.insts[instruction].opcode();
        Diagnostic::unsupported(format_args!(
            "the WebAssembly back end cannot encode Cranelift's {opcode} on these types"
        ))
    }
}
