//! Comparisons, and choices by their results.

use cranelift_codegen::ir::{
    InstructionData, Opcode as Operation, Type, Value,
    condcodes::{CondCode, FloatCC, IntCC},
    types::{I8, I64},
};
use iced_x86::{Code, Mnemonic::*};

use super::{Argument::*, vectors::by_float_type, *};

/// The instructions that read one condition from the flags.
pub(super) struct Condition {
    pub(super) jump: Code,
    pub(super) conditional_move: Code,
    set: Code,
}

impl Condition {
    pub(super) fn of(condition: IntCC) -> Self {
        use Code::*;
        let (jump, conditional_move, set) = match condition {
            IntCC::Equal => (Je_rel32_64, Cmove_r64_rm64, Sete_rm8),
            IntCC::NotEqual => (Jne_rel32_64, Cmovne_r64_rm64, Setne_rm8),
            IntCC::SignedLessThan => (Jl_rel32_64, Cmovl_r64_rm64, Setl_rm8),
            IntCC::SignedLessThanOrEqual => (Jle_rel32_64, Cmovle_r64_rm64, Setle_rm8),
            IntCC::SignedGreaterThan => (Jg_rel32_64, Cmovg_r64_rm64, Setg_rm8),
            IntCC::SignedGreaterThanOrEqual => (Jge_rel32_64, Cmovge_r64_rm64, Setge_rm8),
            IntCC::UnsignedLessThan => (Jb_rel32_64, Cmovb_r64_rm64, Setb_rm8),
            IntCC::UnsignedLessThanOrEqual => (Jbe_rel32_64, Cmovbe_r64_rm64, Setbe_rm8),
            IntCC::UnsignedGreaterThan => (Ja_rel32_64, Cmova_r64_rm64, Seta_rm8),
            IntCC::UnsignedGreaterThanOrEqual => (Jae_rel32_64, Cmovae_r64_rm64, Setae_rm8),
        };
        Self { jump, conditional_move, set }
    }
}

fn is_signed(condition: IntCC) -> bool {
    condition != condition.unsigned()
}

impl Selector<'_> {
    /// Makes the flags tell whether an integer is not zero. The very next instruction must read them.
    pub(super) fn set_flags(&mut self, value: Value) -> Condition {
        let (tested, is_negated) = match self.definition(value) {
            Some(InstructionData::Binary { opcode: Operation::Bxor, args: [x, y] }) if self.immediate(y) == Some(1) => {
                (x, true)
            }
            _ => (value, false),
        };
        if let Some(InstructionData::IntCompare { cond, args, .. }) = self.definition(tested) {
            return self.compare(if is_negated { cond.complement() } else { cond }, args);
        }
        let value = self.read(value);
        self.push(Code::Test_rm64_r64, &[value, value], Effect::Flags);
        Condition::of(IntCC::NotEqual)
    }

    fn compare(&mut self, condition: IntCC, [x, y]: [Value; 2]) -> Condition {
        let immediate = self.immediate(y).filter(|_| self.type_of(y) == I64 || !is_signed(condition));
        let x = Read(self.extended(x, is_signed(condition)));
        let (code, y) = match immediate {
            Some(y) => (Code::Cmp_rm64_imm32, Signed(y)),
            None => (Code::Cmp_r64_rm64, Read(self.extended(y, is_signed(condition)))),
        };
        self.push(code, &[x, y], Effect::Flags);
        Condition::of(condition)
    }

    /// The 0 or 1 that a `setcc` instruction gives.
    pub(super) fn flag(&mut self, set: Code) -> Virtual {
        let byte = self.new_register(GENERAL, 1);
        self.write(set, byte, &[]);
        self.truncated(byte, I8)
    }

    pub(super) fn compare_integers(&mut self, condition: IntCC, [x, y]: [Value; 2], result: Value) -> Option<Virtual> {
        use IntCC::*;
        let ty = self.type_of(x);
        if !ty.is_vector() {
            let set = (ty.bits() <= 64).then(|| self.compare(condition, [x, y]).set)?;
            return Some(self.flag(set));
        }
        let is_long = Some(ty.lane_bits() == 64).filter(|_| ty.lane_bits() >= 32)?;
        if self.is_avx512() {
            let predicate = match condition.unsigned() {
                Equal => 0,
                UnsignedLessThan => 1,
                UnsignedLessThanOrEqual => 2,
                NotEqual => 4,
                UnsignedGreaterThanOrEqual => 5,
                _ => 6,
            };
            let opcode =
                [[Vpcmpud, Vpcmpuq], [Vpcmpd, Vpcmpq]][usize::from(is_signed(condition))][usize::from(is_long)];
            let sources = [self.read(x), self.source(y), Byte(predicate)];
            return Some(self.define_mask(opcode, &sources, result));
        }

        // AVX2 has only "equal" and a signed "greater".
        let [mut x, mut y] = [x, y].map(|it| self.register(it));
        if !matches!(condition, Equal | NotEqual) && !is_signed(condition) {
            let sign = self.lanes_of(ty, 1 << (ty.lane_bits() - 1));
            [x, y] = [x, y].map(|it| self.compute(Vxorps, ty, &[Read(it), sign]));
        }
        let (opcodes, sources, is_negated) = match condition.unsigned() {
            Equal | NotEqual => ([Vpcmpeqd, Vpcmpeqq], [x, y], condition == NotEqual),
            UnsignedGreaterThan => ([Vpcmpgtd, Vpcmpgtq], [x, y], false),
            UnsignedLessThanOrEqual => ([Vpcmpgtd, Vpcmpgtq], [x, y], true),
            UnsignedLessThan => ([Vpcmpgtd, Vpcmpgtq], [y, x], false),
            _ => ([Vpcmpgtd, Vpcmpgtq], [y, x], true),
        };
        let holds = self.compute(opcodes[usize::from(is_long)], ty, &sources.map(Read));
        if !is_negated {
            return Some(holds);
        }
        let ones = self.lanes_of(ty, u64::MAX);
        Some(self.compute(Vxorps, ty, &[Read(holds), ones]))
    }

    pub(super) fn compare_floats(&mut self, condition: FloatCC, [x, y]: [Value; 2], result: Value) -> Option<Virtual> {
        let predicate = match condition {
            FloatCC::Equal => 0x00,
            FloatCC::Unordered => 0x03,
            FloatCC::NotEqual => 0x04,
            FloatCC::Ordered => 0x07,
            FloatCC::LessThan => 0x11,
            FloatCC::LessThanOrEqual => 0x12,
            FloatCC::GreaterThanOrEqual => 0x1D,
            FloatCC::GreaterThan => 0x1E,
            _ => return None,
        };
        let ty = self.type_of(x);
        let opcode = by_float_type(ty, [Vcmpps, Vcmppd, Vcmpss, Vcmpsd])?;
        let sources = [self.read(x), self.source(y), Byte(predicate)];
        if ty.is_vector() {
            return Some(if self.is_avx512() {
                self.define_mask(opcode, &sources, result)
            } else {
                self.compute(opcode, ty, &sources)
            });
        }
        let holds = if self.is_avx512() { self.new_register(MASK, 8) } else { self.register_for(ty) };
        self.write(opcode, holds, &sources);
        let bits = self.compute_half(if self.is_avx512() { Kmovw } else { Vmovd }, &[Read(holds)]);
        Some(self.update(Code::And_rm64_imm32, bits, &[Signed(1)]))
    }

    /// Emits an instruction that writes a mask register, and gives the same conditions as lanes.
    fn define_mask(&mut self, opcode: Mnemonic, sources: &[Argument], result: Value) -> Virtual {
        let mask = self.new_register(MASK, 8);
        self.masks[result] = Some(self.write(opcode, mask, sources));
        let ty = self.type_of(result);
        self.compute(if ty.lane_bits() == 64 { Vpmovm2q } else { Vpmovm2d }, ty, &[Read(mask)])
    }

    /// A vector of conditions in a mask register, whose other bits are zero.
    pub(super) fn mask(&mut self, conditions: Value) -> Virtual {
        self.masks[conditions].unwrap_or_else(|| {
            let opcode = if self.type_of(conditions).lane_bits() == 64 { Vpmovq2m } else { Vpmovd2m };
            let lanes = self.read(conditions);
            let mask = self.new_register(MASK, 8);
            self.write(opcode, mask, &[lanes])
        })
    }

    /// Does a logical operation in mask registers too, if its arguments are there.
    pub(super) fn combine_masks(&mut self, operation: Operation, arguments: &[Value], result: Value) {
        let Some(masks) = arguments.iter().map(|&it| self.masks[it].map(Read)).collect::<Option<Vec<_>>>() else {
            return;
        };
        let opcode = match operation {
            Operation::Band => Kandw,
            Operation::Bor => Korw,
            Operation::Bxor => Kxorw,
            Operation::Bnot if self.type_of(result).lane_count() == 16 => Knotw,
            _ => return,
        };
        let mask = self.new_register(MASK, 8);
        self.masks[result] = Some(self.write(opcode, mask, &masks));
    }

    /// By a scalar condition, or lane by lane.
    pub(super) fn choose(&mut self, condition: Value, chosen: Value, other: Value) -> Option<Virtual> {
        let ty = self.type_of(chosen);
        let other = self.register(other);
        if ty.is_int() {
            let chosen = self.read(chosen);
            let condition = self.set_flags(condition);
            return Some(self.update(condition.conditional_move, other, &[chosen]));
        }
        let is_long = Some(ty.lane_bits() == 64).filter(|_| ty.lane_bits() >= 32)?;
        let mask = match self.type_of(condition).is_vector() {
            true if self.is_avx512() => self.mask(condition),
            true => self.register(condition),
            false => self.uniform_mask(condition, ty),
        };
        let chosen = self.source(chosen);
        Some(if self.is_avx512() {
            self.compute(
                if is_long { Vblendmpd } else { Vblendmps },
                ty,
                &[Lanes(mask, Others::Kept), Read(other), chosen],
            )
        } else {
            self.compute(if is_long { Vblendvpd } else { Vblendvps }, ty, &[Read(other), chosen, Read(mask)])
        })
    }

    /// A scalar condition as the mask of all lanes of a type.
    fn uniform_mask(&mut self, condition: Value, ty: Type) -> Virtual {
        let set = self.set_flags(condition).set;
        let flag = self.flag(set);
        let ones = self.update(Code::Neg_rm64, flag, &[]);
        if self.is_avx512() {
            let mask = self.new_register(MASK, 8);
            return self.write(Kmovw, mask, &[Read(ones.sized(4))]);
        }
        let lane = self.new_register(VECTOR, 8);
        self.write(Vmovq, lane, &[Read(ones)]);
        self.compute(Vpbroadcastq, ty, &[Read(lane)])
    }
}
