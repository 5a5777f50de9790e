//! From lowered MLIR to Cranelift IR, one function at a time. The CPU and WebAssembly back ends share it.

mod access;
mod alloca;
mod allocation;
mod approximations;
mod calls;
mod checks;
mod code;
mod constants;
mod control_flow;
mod conversions;
mod cost;
mod dispatch;
mod elementwise;
mod floats;
mod foreign;
mod globals;
pub(crate) mod imports;
mod integers;
mod limbs;
mod llvm;
mod loops;
mod outlined;
mod overflow;
mod primitives;
mod program;
mod representation;
pub(crate) mod thunks;
mod unit;
mod vector;
mod views;
pub(crate) mod wide;

use code::{Code, Reg};
use cranelift_codegen::ir::{self as clif, FuncRef};
use cranelift_module::FuncId;
pub(crate) use globals::{GlobalImage, Resources, StateLayout};
use hashbrown::HashMap;
pub(crate) use llvm::{Structor, is_llvm};
use marlstone_ir::{Arena, Block, Diagnostic, MemRefType, Operation, Result, Type, Value};
pub(crate) use program::{Fold, Host, Program, Settings};
use representation::{Numbers, Parts, Representation};
use unit::Unit;
pub(crate) use unit::{Translated, internal};
use wide::WideVectors;

/// Translates the body of one Cranelift function.
///
/// All of them take the runtime's call state first and return whether they failed. Those that stand for MLIR functions
/// take the address for their results next, and then their arguments' registers.
struct Translator<'t, 'f, 'u> {
    ir: &'t Arena<'t>,
    code: &'t Code<'f>,
    unit: &'t mut Unit<'u>,
    values: HashMap<Value, Parts>,
    blocks: HashMap<Block, clif::Block>,
    imports: HashMap<FuncId, FuncRef>,
    call: Reg,
    results: Reg,
    /// What a failed check is blamed on.
    current: Operation,
    /// It is an `llvm.func` or a part of one, so it has no call state, and cannot hand back a failure.
    is_foreign: bool,
    /// A loop with long vectors becomes a function of its own.
    outlines_vectors: bool,
    /// In an `llvm.func` that has room on the heap: where the address of the newest is kept.
    newest_room: Option<Reg>,
    /// The `memref.alloca`s that may need the heap.
    allocas: indexmap::IndexMap<marlstone_memref::AllocaOperation, alloca::BlockList>,
}

impl Translator<'_, '_, '_> {
    /// A value's registers. A vector of conditions may come as masks.
    fn loose_parts(&mut self, value: Value) -> Result<Parts> {
        match self.values.get(&value) {
            Some(parts) => Ok(parts.clone()),
            None => self.constant(value)?.ok_or_else(|| Diagnostic::error("uses a value before its definition")),
        }
    }

    /// A value's registers, as its type's representation has them.
    fn parts(&mut self, value: Value) -> Result<Parts> {
        let (parts, ty) = (self.loose_parts(value)?, value.ty(self.ir));
        let is_mask = ty.is_vector() && ty.element_type_or_self().bit_width() == Some(1);
        if !is_mask {
            return Ok(parts);
        }
        let layout = self.numbers(value)?;
        Ok(if layout.is_wide {
            self.code.masks_for(layout.register(), &parts)
        } else {
            self.code.unpack(layout.scalar, &parts)
        })
    }

    /// How this function holds a number or a vector.
    fn numbers(&self, value: Value) -> Result<Numbers> {
        Numbers::in_registers(value.ty(self.ir), self.code.wide)
    }

    fn all_parts(&mut self, values: &[Value]) -> Result<Vec<Reg>> {
        let mut registers = Vec::new();
        values.iter().try_for_each(|&value| self.parts(value).map(|parts| registers.extend(parts)))?;
        Ok(registers)
    }

    fn scalar(&mut self, value: Value) -> Result<Reg> {
        Ok(self.parts(value)?[0])
    }

    /// One register for each element of a vector.
    fn lanes(&mut self, value: Value) -> Result<Parts> {
        Ok(self.code.unpack(Numbers::of(value.ty(self.ir))?.scalar, &self.loose_parts(value)?))
    }

    /// What a memref's type fixes becomes constants again, however the registers got here.
    fn bind(&mut self, value: Value, parts: &[Reg]) {
        let mut parts = Parts::from(parts);
        if let Some(memref) = value.ty(self.ir).cast::<MemRefType>() {
            for (part, fixed) in parts[2..].iter_mut().zip(views::fixed_words(memref)) {
                *part = fixed.map_or(*part, |word| self.code.word(word));
            }
        }
        self.values.insert(value, parts);
    }

    fn bind_all(&mut self, values: &[Value], mut registers: &[Reg]) -> Result<()> {
        for &value in values {
            let (parts, rest) = registers.split_at(register_types([value.ty(self.ir)], self.code.wide)?.len());
            self.bind(value, parts);
            registers = rest;
        }
        Ok(())
    }

    fn bind_lanes(&mut self, value: Value, lanes: &[Reg]) -> Result<()> {
        let parts = self.code.pack(self.numbers(value)?, lanes);
        self.values.insert(value, parts);
        Ok(())
    }

    /// A block with parameters for these values, after any `leading` ones.
    fn block_for(&self, leading: &[clif::Type], values: &[Value]) -> Result<clif::Block> {
        let registers = register_types(values.iter().map(|value| value.ty(self.ir)), self.code.wide)?;
        Ok(self.code.block(&[leading, &registers].concat()))
    }

    /// Lays values out as at the boundary.
    fn spill(&mut self, values: &[Value], address: Reg) -> Result<()> {
        let mut offset = 0;
        for &value in values {
            let representation = Representation::in_registers(value.ty(self.ir), self.code.wide)?;
            let parts = self.parts(value)?;
            match representation {
                Representation::Numbers(layout) => self.code.store_numbers(layout, &parts, address, offset),
                Representation::Words(_) => {
                    parts
                        .iter()
                        .zip((offset..).step_by(8))
                        .for_each(|(&word, offset)| self.code.store(word, address, offset));
                }
            }
            offset += representation.bytes() as i32;
        }
        Ok(())
    }

    /// Undoes [`Self::spill`].
    fn reload<'c>(&self, types: impl IntoIterator<Item = Type<'c>>, address: Reg) -> Result<Vec<Reg>> {
        let (mut registers, mut offset) = (Vec::new(), 0);
        for ty in types {
            let representation = Representation::in_registers(ty, self.code.wide)?;
            match representation {
                Representation::Numbers(layout) => registers.extend(self.code.load_numbers(layout, address, offset)),
                Representation::Words(count) => {
                    registers.extend(
                        (offset..)
                            .step_by(8)
                            .take(count)
                            .map(|offset| self.code.load(clif::types::I64, address, offset)),
                    );
                }
            }
            offset += representation.bytes() as i32;
        }
        Ok(registers)
    }

    /// The address of enough room in the frame to spill these values.
    fn room_for(&self, values: &[Value]) -> Result<Reg> {
        let sizes = values.iter().map(|value| Representation::of(value.ty(self.ir)).map(Representation::bytes));
        Ok(self.code.stack_room(sizes.sum::<Result<usize>>()?))
    }
}

fn register_types<'c>(types: impl IntoIterator<Item = Type<'c>>, wide: Option<WideVectors>) -> Result<Vec<clif::Type>> {
    let mut registers = Vec::new();
    for ty in types {
        if llvm::is_compound(ty) {
            for leaf in llvm::leaves(ty)? {
                registers.extend(Representation::of(leaf.ty)?.registers());
            }
        } else {
            registers.extend(Representation::in_registers(ty, wide)?.registers());
        }
    }
    Ok(registers)
}
