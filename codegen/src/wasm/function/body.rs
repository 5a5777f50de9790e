//! A function's instructions, with as many locals as it likes. Those whose lives do not overlap then share an index.

use std::{cmp::Reverse, collections::BinaryHeap};

use marlstone_ir::{Result, ensure_supported};
use wasm_encoder::{Function, Instruction, Instruction::*, ValType};

/// Browsers refuse a function with more.
const MAX_LOCALS: usize = 50_000;
const MAX_BYTES: usize = 7_654_321;

pub(super) type Local = u32;

#[derive(Default)]
pub(super) struct Body {
    instructions: Vec<Instruction<'static>>,
    /// Of each local, the parameters first.
    types: Vec<ValType>,
    parameter_count: usize,
}

/// The positions between which a local must keep its index.
#[derive(Clone, Copy, Default)]
struct Life {
    first: Option<usize>,
    last: usize,
    is_read: bool,
}

impl Body {
    pub(super) fn parameter(&mut self, ty: ValType) -> Local {
        self.parameter_count += 1;
        self.local(ty)
    }

    pub(super) fn local(&mut self, ty: ValType) -> Local {
        self.types.push(ty);
        self.types.len() as Local - 1
    }

    pub(super) fn push(&mut self, instruction: Instruction<'static>) {
        match (self.instructions.last_mut(), instruction) {
            (Some(last @ &mut LocalSet(set)), LocalGet(get)) if set == get => *last = LocalTee(set),
            (_, instruction) => self.instructions.push(instruction),
        }
    }

    /// Locals can share only if each is written earlier in the code than it is read.
    pub(super) fn finish(self, may_share: bool) -> Result<Function> {
        let lives = self.lives();
        let (indices, types) = self.assign(&lives, may_share);
        let mut function = Function::new_with_locals_types(types[self.parameter_count..].iter().copied());
        for instruction in self.instructions.into_iter().chain([End]) {
            function.instruction(&match instruction {
                LocalTee(local) if !lives[local as usize].is_read => continue,
                LocalSet(local) if !lives[local as usize].is_read => Drop,
                LocalGet(local) => LocalGet(indices[local as usize]),
                LocalSet(local) => LocalSet(indices[local as usize]),
                LocalTee(local) => LocalTee(indices[local as usize]),
                other => other,
            });
        }
        ensure_supported!(
            types.len() <= MAX_LOCALS && function.byte_len() <= MAX_BYTES,
            "a function takes {} locals and {} bytes, but WebAssembly allows {MAX_LOCALS} and {MAX_BYTES}",
            types.len(),
            function.byte_len()
        );
        Ok(function)
    }

    fn lives(&self) -> Vec<Life> {
        let mut lives = vec![Life::default(); self.types.len()];
        lives[..self.parameter_count].fill(Life { first: Some(0), last: 0, is_read: true });
        // For each open construct whether it is a loop; for each open loop its start, and the locals that outlive it.
        let (mut constructs, mut loops) = (Vec::new(), Vec::<(usize, Vec<Local>)>::new());
        for (position, instruction) in (1..).zip(&self.instructions) {
            match *instruction {
                Block(_) | If(_) => constructs.push(false),
                Loop(_) => {
                    constructs.push(true);
                    loops.push((position, Vec::new()));
                }
                End if constructs.pop() == Some(true) => {
                    let outliving = loops.pop().into_iter().flat_map(|(_, locals)| locals);
                    outliving.for_each(|local| lives[local as usize].last = position);
                }
                LocalGet(local) | LocalSet(local) | LocalTee(local) => {
                    let life = &mut lives[local as usize];
                    let first = *life.first.get_or_insert(position);
                    life.last = position;
                    life.is_read |= matches!(instruction, LocalGet(_));
                    // What comes from outside a loop is needed again in its next iteration.
                    let outermost = loops.partition_point(|(start, _)| *start < first);
                    if let Some((_, locals)) = loops.get_mut(outermost) {
                        locals.push(local);
                    }
                }
                _ => {}
            }
        }
        lives
    }

    /// Each local's index, and each index's type.
    fn assign(&self, lives: &[Life], may_share: bool) -> (Vec<u32>, Vec<ValType>) {
        let mut read: Vec<usize> = (0..lives.len()).filter(|&local| lives[local].is_read).collect();
        read.sort_by_key(|&local| lives[local].first);
        let (mut indices, mut types) = (vec![0; lives.len()], Vec::new());
        // By type: each index, with the position after which it is free.
        let mut taken = hashbrown::HashMap::<ValType, BinaryHeap<Reverse<(usize, u32)>>>::new();
        for local in read {
            let (life, ty) = (lives[local], self.types[local]);
            let taken = taken.entry(ty).or_default();
            let is_free = may_share && taken.peek().is_some_and(|&Reverse((last, _))| Some(last) < life.first);
            let free = is_free.then(|| taken.pop()).flatten().map(|Reverse((_, index))| index);
            indices[local] = free.unwrap_or_else(|| {
                types.push(ty);
                types.len() as u32 - 1
            });
            taken.push(Reverse((life.last, indices[local])));
        }
        (indices, types)
    }
}
