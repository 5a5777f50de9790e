//! Arithmetic on 128-bit vectors. What SIMD128 lacks is done lane by lane.

use cranelift_codegen::ir::{
    Inst, InstructionData as Data, Opcode, Type, Value,
    condcodes::IntCC,
    types::{F32, I8, I16, I32, I64},
};
use marlstone_ir::Result;
use wasm_encoder::{Instruction, Instruction::*};

use super::{
    Encoder,
    scalars::{Operand, resize},
};

/// The form for an operand's lanes, of those for the last few of 8, 16, 32 and 64 bits. `Nop` stands for none.
fn form<const N: usize>(ty: Type, forms: [Instruction<'static>; N]) -> Option<Instruction<'static>> {
    let position = (ty.lane_bits().ilog2() as usize + N).checked_sub(7)?;
    forms.into_iter().nth(position).filter(|form| !matches!(form, Nop))
}

/// What takes its operands in Cranelift's order. `ty` is that of the first.
fn direct(opcode: Opcode, ty: Type) -> Option<Instruction<'static>> {
    match opcode {
        Opcode::Band => Some(V128And),
        Opcode::Bor => Some(V128Or),
        Opcode::Bxor => Some(V128Xor),
        Opcode::Bnot => Some(V128Not),
        Opcode::Splat if ty.is_float() => form(ty, [F32x4Splat, F64x2Splat]),
        Opcode::Splat => form(ty, [I8x16Splat, I16x8Splat, I32x4Splat, I64x2Splat]),
        Opcode::Iadd => form(ty, [I8x16Add, I16x8Add, I32x4Add, I64x2Add]),
        Opcode::Isub => form(ty, [I8x16Sub, I16x8Sub, I32x4Sub, I64x2Sub]),
        Opcode::Imul => form(ty, [I16x8Mul, I32x4Mul, I64x2Mul]),
        Opcode::Ineg => form(ty, [I8x16Neg, I16x8Neg, I32x4Neg, I64x2Neg]),
        Opcode::Iabs => form(ty, [I8x16Abs, I16x8Abs, I32x4Abs, I64x2Abs]),
        Opcode::Smin => form(ty, [I8x16MinS, I16x8MinS, I32x4MinS, Nop]),
        Opcode::Smax => form(ty, [I8x16MaxS, I16x8MaxS, I32x4MaxS, Nop]),
        Opcode::Umin => form(ty, [I8x16MinU, I16x8MinU, I32x4MinU, Nop]),
        Opcode::Umax => form(ty, [I8x16MaxU, I16x8MaxU, I32x4MaxU, Nop]),
        Opcode::Popcnt => form(ty, [I8x16Popcnt, Nop, Nop, Nop]),
        Opcode::Unarrow => form(ty, [I8x16NarrowI16x8U, I16x8NarrowI32x4U, Nop]),
        Opcode::SwidenLow => form(ty, [I16x8ExtendLowI8x16S, I32x4ExtendLowI16x8S, I64x2ExtendLowI32x4S, Nop]),
        Opcode::SwidenHigh => form(ty, [I16x8ExtendHighI8x16S, I32x4ExtendHighI16x8S, I64x2ExtendHighI32x4S, Nop]),
        Opcode::UwidenLow => form(ty, [I16x8ExtendLowI8x16U, I32x4ExtendLowI16x8U, I64x2ExtendLowI32x4U, Nop]),
        Opcode::UwidenHigh => form(ty, [I16x8ExtendHighI8x16U, I32x4ExtendHighI16x8U, I64x2ExtendHighI32x4U, Nop]),
        Opcode::Fadd => form(ty, [F32x4Add, F64x2Add]),
        Opcode::Fsub => form(ty, [F32x4Sub, F64x2Sub]),
        Opcode::Fmul => form(ty, [F32x4Mul, F64x2Mul]),
        Opcode::Fdiv => form(ty, [F32x4Div, F64x2Div]),
        Opcode::Fmin => form(ty, [F32x4Min, F64x2Min]),
        Opcode::Fmax => form(ty, [F32x4Max, F64x2Max]),
        Opcode::Fneg => form(ty, [F32x4Neg, F64x2Neg]),
        Opcode::Fabs => form(ty, [F32x4Abs, F64x2Abs]),
        Opcode::Sqrt => form(ty, [F32x4Sqrt, F64x2Sqrt]),
        Opcode::Ceil => form(ty, [F32x4Ceil, F64x2Ceil]),
        Opcode::Floor => form(ty, [F32x4Floor, F64x2Floor]),
        Opcode::Trunc => form(ty, [F32x4Trunc, F64x2Trunc]),
        Opcode::Nearest => form(ty, [F32x4Nearest, F64x2Nearest]),
        Opcode::FcvtFromSint => form(ty, [F32x4ConvertI32x4S, Nop]),
        Opcode::FcvtFromUint => form(ty, [F32x4ConvertI32x4U, Nop]),
        Opcode::FcvtToSintSat => form(ty, [I32x4TruncSatF32x4S, Nop]),
        Opcode::FcvtToUintSat => form(ty, [I32x4TruncSatF32x4U, Nop]),
        _ => None,
    }
}

/// 64-bit lanes get the signed form of an unsigned comparison.
fn comparison(condition: IntCC) -> [Instruction<'static>; 4] {
    match condition {
        IntCC::Equal => [I8x16Eq, I16x8Eq, I32x4Eq, I64x2Eq],
        IntCC::NotEqual => [I8x16Ne, I16x8Ne, I32x4Ne, I64x2Ne],
        IntCC::SignedLessThan => [I8x16LtS, I16x8LtS, I32x4LtS, I64x2LtS],
        IntCC::SignedLessThanOrEqual => [I8x16LeS, I16x8LeS, I32x4LeS, I64x2LeS],
        IntCC::SignedGreaterThan => [I8x16GtS, I16x8GtS, I32x4GtS, I64x2GtS],
        IntCC::SignedGreaterThanOrEqual => [I8x16GeS, I16x8GeS, I32x4GeS, I64x2GeS],
        IntCC::UnsignedLessThan => [I8x16LtU, I16x8LtU, I32x4LtU, I64x2LtS],
        IntCC::UnsignedLessThanOrEqual => [I8x16LeU, I16x8LeU, I32x4LeU, I64x2LeS],
        IntCC::UnsignedGreaterThan => [I8x16GtU, I16x8GtU, I32x4GtU, I64x2GtS],
        IntCC::UnsignedGreaterThanOrEqual => [I8x16GeU, I16x8GeU, I32x4GeU, I64x2GeS],
    }
}

fn shift(opcode: Opcode) -> Option<[Instruction<'static>; 4]> {
    match opcode {
        Opcode::Ishl => Some([I8x16Shl, I16x8Shl, I32x4Shl, I64x2Shl]),
        Opcode::Ushr => Some([I8x16ShrU, I16x8ShrU, I32x4ShrU, I64x2ShrU]),
        Opcode::Sshr => Some([I8x16ShrS, I16x8ShrS, I32x4ShrS, I64x2ShrS]),
        _ => None,
    }
}

pub(super) fn extract_lane(ty: Type, lane: u8) -> Instruction<'static> {
    match ty.lane_type() {
        I8 => I8x16ExtractLaneU(lane),
        I16 => I16x8ExtractLaneU(lane),
        I32 => I32x4ExtractLane(lane),
        I64 => I64x2ExtractLane(lane),
        F32 => F32x4ExtractLane(lane),
        _ => F64x2ExtractLane(lane),
    }
}

fn replace_lane(ty: Type, lane: u8) -> Instruction<'static> {
    match ty.lane_type() {
        I8 => I8x16ReplaceLane(lane),
        I16 => I16x8ReplaceLane(lane),
        I32 => I32x4ReplaceLane(lane),
        I64 => I64x2ReplaceLane(lane),
        F32 => F32x4ReplaceLane(lane),
        _ => F64x2ReplaceLane(lane),
    }
}

impl Encoder<'_> {
    /// Pushes the result of an instruction that takes or gives a vector.
    pub(super) fn vector(&mut self, instruction: Inst) -> Result<()> {
        let (dfg, data) = (self.dfg, self.dfg.insts[instruction]);
        let (arguments, opcode) = (dfg.inst_args(instruction), data.opcode());
        let (&[first, ..], &[result]) = (arguments, dfg.inst_results(instruction)) else {
            return Err(self.unsupported(instruction));
        };
        let ty = dfg.value_type(first);
        let last = match data {
            _ if let Some(form) = direct(opcode, ty) => self.get_all(arguments).map(|()| Some(form))?,
            _ if let Some(forms) = shift(opcode) => {
                self.get_all(arguments)?;
                self.emit(resize(dfg.value_type(arguments[1]), I32, false));
                form(ty, forms)
            }
            Data::Ternary { opcode: Opcode::Fma, .. } if self.linker.has_relaxed_simd => {
                self.get_all(arguments).map(|()| form(ty, [F32x4RelaxedMadd, F64x2RelaxedMadd]))?
            }
            Data::LoadNoOffset { opcode: Opcode::Bitcast, .. } => return self.get(first),
            Data::Unary { opcode: Opcode::ScalarToVector, .. } => {
                self.vector_constant([0; 16]);
                self.get(first).map(|()| Some(replace_lane(ty, 0)))?
            }
            Data::BinaryImm8 { opcode: Opcode::Extractlane, imm, .. } => {
                self.get(first).map(|()| Some(extract_lane(ty, imm)))?
            }
            Data::TernaryImm8 { imm, .. } => self.get_all(arguments).map(|()| Some(replace_lane(ty, imm)))?,
            Data::Ternary { opcode: Opcode::Bitselect, args: [mask, x, y] } => {
                self.get_all(&[x, y, mask]).map(|()| Some(V128Bitselect))?
            }
            Data::Shuffle { imm, .. } => {
                let lanes = dfg.immediates[imm].as_slice().try_into().map_err(|_| self.unsupported(instruction))?;
                self.get_all(arguments).map(|()| Some(I8x16Shuffle(lanes)))?
            }
            Data::IntCompare { cond, args, .. } => return self.compare_vectors(cond, args),
            Data::FloatCompare { cond, args: [x, y], .. } => return self.compare_floats(cond, x, y),
            _ if dfg.value_type(result).lane_count() == ty.lane_count() => {
                return self.lane_by_lane(instruction, result);
            }
            _ => return Err(self.unsupported(instruction)),
        };
        self.emit(last);
        Ok(())
    }

    fn compare_vectors(&mut self, condition: IntCC, operands: [Value; 2]) -> Result<()> {
        let ty = self.dfg.value_type(operands[0]);
        let is_unsigned = condition.unsigned() == condition && !matches!(condition, IntCC::Equal | IntCC::NotEqual);
        for operand in operands {
            self.get(operand)?;
            // With the sign bits flipped, the signed order is the unsigned one.
            if is_unsigned && ty.lane_type() == I64 {
                self.vector_constant((1_u128 << 127 | 1 << 63).to_le_bytes());
                self.emit([V128Xor]);
            }
        }
        self.emit(form(ty, comparison(condition)));
        Ok(())
    }

    fn lane_by_lane(&mut self, instruction: Inst, result: Value) -> Result<()> {
        let (ty, arguments) = (self.dfg.value_type(result), self.dfg.inst_args(instruction));
        self.vector_constant([0; 16]);
        for lane in 0..ty.lane_count() as u8 {
            let operands: Vec<_> = arguments.iter().map(|&value| Operand { value, lane: Some(lane) }).collect();
            self.scalar(instruction, &operands)?;
            self.emit([replace_lane(ty, lane)]);
        }
        Ok(())
    }
}
