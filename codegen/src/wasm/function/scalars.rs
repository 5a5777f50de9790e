//! Arithmetic on single numbers, which may be lanes of vectors.

use cranelift_codegen::ir::{
    Inst, Opcode, Type, Value,
    condcodes::{CondCode, FloatCC, IntCC},
    types::{F32, F64, I8, I16, I64},
};
use marlstone_ir::Result;
use wasm_encoder::{Instruction, Instruction::*};

use super::{Encoder, vectors::extract_lane};
use crate::wasm::{builtins::Builtin, link::Linker};

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) value: Value,
    pub(super) lane: Option<u8>,
}

impl Operand {
    pub(super) fn whole(value: Value) -> Self {
        Self { value, lane: None }
    }
}

/// One instruction in its forms for 32 and 64 bits.
type Forms = [Instruction<'static>; 2];

fn form(ty: Type, [narrow, wide]: Forms) -> Instruction<'static> {
    if ty.lane_bits() == 64 { wide } else { narrow }
}

fn constant(ty: Type, value: i64) -> Instruction<'static> {
    form(ty, [I32Const(value as i32), I64Const(value)])
}

/// What WebAssembly has one instruction for, and whether that reads its operands as signed.
fn direct(opcode: Opcode) -> Option<(Forms, bool)> {
    let forms = match opcode {
        Opcode::Iadd => [I32Add, I64Add],
        Opcode::Isub => [I32Sub, I64Sub],
        Opcode::Imul => [I32Mul, I64Mul],
        Opcode::Udiv => [I32DivU, I64DivU],
        Opcode::Sdiv => [I32DivS, I64DivS],
        Opcode::Urem => [I32RemU, I64RemU],
        Opcode::Srem => [I32RemS, I64RemS],
        Opcode::Band => [I32And, I64And],
        Opcode::Bor => [I32Or, I64Or],
        Opcode::Bxor => [I32Xor, I64Xor],
        Opcode::Popcnt => [I32Popcnt, I64Popcnt],
        Opcode::Fadd => [F32Add, F64Add],
        Opcode::Fsub => [F32Sub, F64Sub],
        Opcode::Fmul => [F32Mul, F64Mul],
        Opcode::Fdiv => [F32Div, F64Div],
        Opcode::Fmin => [F32Min, F64Min],
        Opcode::Fmax => [F32Max, F64Max],
        Opcode::Fneg => [F32Neg, F64Neg],
        Opcode::Fabs => [F32Abs, F64Abs],
        Opcode::Sqrt => [F32Sqrt, F64Sqrt],
        Opcode::Ceil => [F32Ceil, F64Ceil],
        Opcode::Floor => [F32Floor, F64Floor],
        Opcode::Trunc => [F32Trunc, F64Trunc],
        Opcode::Nearest => [F32Nearest, F64Nearest],
        Opcode::Fpromote | Opcode::Fdemote => [F64PromoteF32, F32DemoteF64],
        _ => return None,
    };
    Some((forms, matches!(opcode, Opcode::Sdiv | Opcode::Srem)))
}

fn comparison(condition: IntCC) -> Forms {
    match condition {
        IntCC::Equal => [I32Eq, I64Eq],
        IntCC::NotEqual => [I32Ne, I64Ne],
        IntCC::SignedLessThan => [I32LtS, I64LtS],
        IntCC::SignedLessThanOrEqual => [I32LeS, I64LeS],
        IntCC::SignedGreaterThan => [I32GtS, I64GtS],
        IntCC::SignedGreaterThanOrEqual => [I32GeS, I64GeS],
        IntCC::UnsignedLessThan => [I32LtU, I64LtU],
        IntCC::UnsignedLessThanOrEqual => [I32LeU, I64LeU],
        IntCC::UnsignedGreaterThan => [I32GtU, I64GtU],
        IntCC::UnsignedGreaterThanOrEqual => [I32GeU, I64GeU],
    }
}

impl Encoder<'_> {
    /// Pushes the results of an instruction on these operands.
    pub(super) fn scalar(&mut self, instruction: Inst, operands: &[Operand]) -> Result<()> {
        let (data, results) = (self.dfg.insts[instruction], self.dfg.inst_results(instruction));
        let (&[x, ..], &[result, ..]) = (operands, results) else { return Err(self.unsupported(instruction)) };
        let (opcode, y) = (data.opcode(), operands[operands.len().min(2) - 1]);
        let [ty, to] = [x.value, result].map(|value| self.dfg.value_type(value).lane_type());
        let bits = i64::from(ty.bits());
        match opcode {
            Opcode::Band | Opcode::Bor | Opcode::Bxor if ty.is_float() => {
                for operand in [x, y] {
                    self.push(operand, false)?;
                    self.emit([form(ty, [I32ReinterpretF32, I64ReinterpretF64])]);
                }
                self.emit(direct(opcode).map(|(forms, _)| form(ty, forms)));
                self.emit([form(ty, [F32ReinterpretI32, F64ReinterpretI64])]);
            }
            _ if let Some((forms, is_signed)) = direct(opcode) => {
                operands.iter().try_for_each(|&operand| self.push(operand, is_signed))?;
                self.emit([form(ty, forms)]);
            }
            _ if let Some(condition) = data.cond_code() => return self.compare(condition, x, y),
            _ if let Some(condition) = data.fp_cond_code() => return self.compare_floats(condition, x.value, y.value),
            Opcode::Smin => self.choose(IntCC::SignedLessThan, x, y)?,
            Opcode::Smax => self.choose(IntCC::SignedGreaterThan, x, y)?,
            Opcode::Umin => self.choose(IntCC::UnsignedLessThan, x, y)?,
            Opcode::Umax => self.choose(IntCC::UnsignedGreaterThan, x, y)?,
            Opcode::Ineg | Opcode::Iabs => {
                self.emit([constant(ty, 0)]);
                self.push(x, false)?;
                self.emit([form(ty, [I32Sub, I64Sub])]);
                if opcode == Opcode::Iabs {
                    self.push(x, false)?;
                    self.push(x, true)?;
                    self.emit([constant(ty, 0), form(ty, [I32LtS, I64LtS]), Select]);
                }
            }
            Opcode::Bnot if ty.is_int() => {
                self.push(x, false)?;
                self.emit([constant(ty, -1), form(ty, [I32Xor, I64Xor])]);
            }
            Opcode::Ishl => self.shift([I32Shl, I64Shl], x, y, false)?,
            Opcode::Ushr => self.shift([I32ShrU, I64ShrU], x, y, false)?,
            Opcode::Sshr => self.shift([I32ShrS, I64ShrS], x, y, true)?,
            Opcode::Clz => {
                self.push(x, false)?;
                self.emit([form(ty, [I32Clz, I64Clz])]);
                self.emit((bits < 32).then_some([constant(ty, 32 - bits), I32Sub]).into_iter().flatten());
            }
            Opcode::Ctz => {
                self.push(x, false)?;
                self.emit((bits < 32).then(|| [constant(ty, 1 << bits), I32Or]).into_iter().flatten());
                self.emit([form(ty, [I32Ctz, I64Ctz])]);
            }
            Opcode::Umulhi | Opcode::Smulhi => self.multiply_high(x, y, opcode == Opcode::Smulhi)?,
            Opcode::SaddOverflow if ty == I64 => {
                self.keep(result, [x, y], I64Add)?;
                // A sum is below the first term exactly if the second is negative.
                self.get_all(&[result, x.value])?;
                self.emit([I64LtS]);
                self.get(y.value)?;
                self.emit([I64Const(0), I64LtS, I32Xor]);
            }
            Opcode::SmulOverflow if ty == I64 => {
                self.keep(result, [x, y], I64Mul)?;
                self.multiply_high(x, y, true)?;
                self.get(result)?;
                self.emit([I64Const(63), I64ShrS, I64Ne]);
            }
            Opcode::Fma if self.linker.has_relaxed_simd => {
                for &operand in operands {
                    self.push(operand, false)?;
                    self.emit([form(ty, [F32x4Splat, F64x2Splat])]);
                }
                self.emit([form(ty, [F32x4RelaxedMadd, F64x2RelaxedMadd]), super::vectors::extract_lane(ty, 0)]);
            }
            Opcode::Fma => {
                operands.iter().try_for_each(|&operand| self.push(operand, false))?;
                self.emit([form(ty, [Call(self.linker.builtin(Builtin::FusedMultiplyAdd)), Call(Linker::FMA)])]);
            }
            _ => {
                let (conversion, is_signed) =
                    conversion(opcode, ty, to).ok_or_else(|| self.unsupported(instruction))?;
                self.push(x, is_signed)?;
                self.emit(conversion);
            }
        }
        if matches!(to, I8 | I16) && !matches!(opcode, Opcode::Band | Opcode::Bor | Opcode::Bxor | Opcode::Uextend) {
            self.emit([I32Const((1 << to.bits()) - 1), I32And]);
        }
        Ok(())
    }

    /// With `is_signed`, an `i8` or `i16` comes sign-extended.
    fn push(&mut self, operand: Operand, is_signed: bool) -> Result<()> {
        let ty = self.type_of(operand);
        self.get(operand.value)?;
        self.emit(operand.lane.map(|lane| extract_lane(ty, lane)));
        match ty {
            I8 if is_signed => self.emit([I32Extend8S]),
            I16 if is_signed => self.emit([I32Extend16S]),
            _ => {}
        }
        Ok(())
    }

    fn type_of(&self, operand: Operand) -> Type {
        self.dfg.value_type(operand.value).lane_type()
    }

    /// Pushes a result that the rest of its instruction reads again.
    fn keep(&mut self, result: Value, [x, y]: [Operand; 2], operation: Instruction<'static>) -> Result<()> {
        self.get_all(&[x.value, y.value])?;
        let local = self.local(result)?;
        self.emit([operation, LocalTee(local)]);
        Ok(())
    }

    fn compare(&mut self, condition: IntCC, x: Operand, y: Operand) -> Result<()> {
        let is_signed = condition.unsigned() != condition;
        self.push(x, is_signed)?;
        self.push(y, is_signed)?;
        self.emit([form(self.type_of(x), comparison(condition))]);
        Ok(())
    }

    fn choose(&mut self, prefers_first: IntCC, x: Operand, y: Operand) -> Result<()> {
        self.push(x, false)?;
        self.push(y, false)?;
        self.compare(prefers_first, x, y)?;
        self.emit([Select]);
        Ok(())
    }

    /// It takes whole vectors too.
    pub(super) fn compare_floats(&mut self, condition: FloatCC, x: Value, y: Value) -> Result<()> {
        let ty = self.dfg.value_type(x);
        let pick = |scalar, vector| form(ty, if ty.is_vector() { vector } else { scalar });
        let test = match condition {
            FloatCC::Equal => pick([F32Eq, F64Eq], [F32x4Eq, F64x2Eq]),
            FloatCC::NotEqual => pick([F32Ne, F64Ne], [F32x4Ne, F64x2Ne]),
            FloatCC::LessThan => pick([F32Lt, F64Lt], [F32x4Lt, F64x2Lt]),
            FloatCC::LessThanOrEqual => pick([F32Le, F64Le], [F32x4Le, F64x2Le]),
            FloatCC::GreaterThan => pick([F32Gt, F64Gt], [F32x4Gt, F64x2Gt]),
            FloatCC::GreaterThanOrEqual => pick([F32Ge, F64Ge], [F32x4Ge, F64x2Ge]),
            FloatCC::Ordered | FloatCC::OrderedNotEqual => {
                let second =
                    if condition == FloatCC::Ordered { FloatCC::GreaterThanOrEqual } else { FloatCC::GreaterThan };
                self.compare_floats(FloatCC::LessThan, x, y)?;
                self.compare_floats(second, x, y)?;
                self.emit([if ty.is_vector() { V128Or } else { I32Or }]);
                return Ok(());
            }
            _ => {
                self.compare_floats(condition.complement(), x, y)?;
                self.emit([if ty.is_vector() { V128Not } else { I32Eqz }]);
                return Ok(());
            }
        };
        self.get_all(&[x, y]).map(|()| self.emit([test]))
    }

    /// The amount may have any type, and counts modulo the width.
    fn shift(&mut self, forms: Forms, x: Operand, amount: Operand, is_signed: bool) -> Result<()> {
        let ty = self.type_of(x);
        self.push(x, is_signed)?;
        self.push(amount, false)?;
        self.emit(resize(self.type_of(amount), ty, false));
        if ty.bits() < 32 {
            self.emit([I32Const(ty.bits() as i32 - 1), I32And]);
        }
        self.emit([form(ty, forms)]);
        Ok(())
    }

    fn multiply_high(&mut self, x: Operand, y: Operand, is_signed: bool) -> Result<()> {
        let ty = self.type_of(x);
        for operand in [x, y] {
            self.push(operand, is_signed)?;
            self.emit(resize(ty, I64, is_signed));
        }
        if ty != I64 {
            self.emit([I64Mul, I64Const(ty.bits().into()), I64ShrU, I32WrapI64]);
            return Ok(());
        }
        self.emit([Call(self.linker.builtin(Builtin::MultiplyHigh))]);
        // Read as unsigned, a negative factor is too large by 2^64.
        for [factor, other] in [[x, y], [y, x]].into_iter().filter(|_| is_signed) {
            self.push(factor, true)?;
            self.emit([I64Const(63), I64ShrS]);
            self.push(other, true)?;
            self.emit([I64And, I64Sub]);
        }
        Ok(())
    }
}

/// Between integers, if their value types differ.
pub(super) fn resize(from: Type, to: Type, is_signed: bool) -> Option<Instruction<'static>> {
    match (from == I64, to == I64) {
        (true, false) => Some(I32WrapI64),
        (false, true) => Some(if is_signed { I64ExtendI32S } else { I64ExtendI32U }),
        _ => None,
    }
}

/// The instruction, if one is needed, and whether it reads its operand as signed.
fn conversion(opcode: Opcode, from: Type, to: Type) -> Option<(Option<Instruction<'static>>, bool)> {
    let is_signed = matches!(opcode, Opcode::Sextend | Opcode::FcvtFromSint);
    let forms = match (opcode, to.bits()) {
        (Opcode::Ireduce | Opcode::Uextend | Opcode::Sextend, _) => {
            return Some((resize(from, to, is_signed), is_signed));
        }
        (Opcode::Bitcast, _) if matches!(to, F32 | F64) => [F32ReinterpretI32, F64ReinterpretI64],
        (Opcode::Bitcast, 32 | 64) => [I32ReinterpretF32, I64ReinterpretF64],
        (Opcode::FcvtFromSint, 32) => [F32ConvertI32S, F32ConvertI64S],
        (Opcode::FcvtFromSint, 64) => [F64ConvertI32S, F64ConvertI64S],
        (Opcode::FcvtFromUint, 32) => [F32ConvertI32U, F32ConvertI64U],
        (Opcode::FcvtFromUint, 64) => [F64ConvertI32U, F64ConvertI64U],
        (Opcode::FcvtToSintSat, 32) => [I32TruncSatF32S, I32TruncSatF64S],
        (Opcode::FcvtToSintSat, 64) => [I64TruncSatF32S, I64TruncSatF64S],
        (Opcode::FcvtToUintSat, 32) => [I32TruncSatF32U, I32TruncSatF64U],
        (Opcode::FcvtToUintSat, 64) => [I64TruncSatF32U, I64TruncSatF64U],
        _ => return None,
    };
    Some((Some(form(from, forms)), is_signed))
}
