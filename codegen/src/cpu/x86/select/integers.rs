//! Arithmetic in general registers. It is done in 64 bits, and the result is cut to its type.

use cranelift_codegen::ir::{
    Opcode as Operation, Type, Value,
    condcodes::IntCC,
    types::{I8, I16, I32, I64},
};
use iced_x86::Code;
use regalloc2::Operand;

use super::{Argument::*, conditions::Condition, *};

impl Selector<'_> {
    pub(super) fn integer(&mut self, operation: Operation, ty: Type, arguments: &[Value]) -> Option<Virtual> {
        use Operation::*;
        let exact = match (operation, arguments) {
            (Iadd, &[x, y]) => self.sum(x, y),
            (Isub, &[x, y]) => self.binary(Code::Sub_r64_rm64, Code::Sub_rm64_imm32, x, y),
            (Imul, &[x, y]) => self.product(x, y),
            (Band, &[x, y]) => return Some(self.binary(Code::And_r64_rm64, Code::And_rm64_imm32, x, y)),
            (Bor, &[x, y]) => return Some(self.binary(Code::Or_r64_rm64, Code::Or_rm64_imm32, x, y)),
            (Bxor, &[x, y]) => return Some(self.binary(Code::Xor_r64_rm64, Code::Xor_rm64_imm32, x, y)),
            (Bnot | Ineg, &[x]) => {
                let x = self.register(x);
                self.update(if operation == Bnot { Code::Not_rm64 } else { Code::Neg_rm64 }, x, &[])
            }
            (Iabs, &[x]) => {
                let x = self.extended(x, true);
                let negated = self.update(Code::Neg_rm64, x, &[]);
                self.extreme(IntCC::SignedGreaterThan, x, negated)
            }
            (Smin | Smax | Umin | Umax, &[x, y]) => {
                let condition = match operation {
                    Smin => IntCC::SignedLessThan,
                    Smax => IntCC::SignedGreaterThan,
                    Umin => IntCC::UnsignedLessThan,
                    _ => IntCC::UnsignedGreaterThan,
                };
                let [x, y] = [x, y].map(|it| self.extended(it, matches!(operation, Smin | Smax)));
                self.extreme(condition, x, y)
            }
            (Ishl | Ushr | Sshr, &[x, amount]) => self.shift(operation, x, amount),
            (Umulhi | Smulhi, &[x, y]) if ty == I64 => self.high_product(operation == Smulhi, x, y),
            (Udiv | Urem | Sdiv | Srem, &[x, y]) => self.divide(operation, x, y),
            _ => return None,
        };
        Some(self.truncated(exact, ty))
    }

    /// Clears the bits of a general register that a type does not have.
    pub(super) fn truncated(&mut self, register: Virtual, ty: Type) -> Virtual {
        let code = match ty {
            I8 => Code::Movzx_r32_rm8,
            I16 => Code::Movzx_r32_rm16,
            I32 => Code::Mov_r32_rm32,
            _ => return register,
        };
        self.compute_half(code, &[Read(register.sized(ty.bytes()))])
    }

    /// An integer in all 64 bits.
    pub(super) fn extended(&mut self, value: Value, is_signed: bool) -> Virtual {
        let ty = self.type_of(value);
        let register = self.register(value);
        let code = match ty {
            I8 if is_signed => Code::Movsx_r64_rm8,
            I16 if is_signed => Code::Movsx_r64_rm16,
            I32 if is_signed => Code::Movsxd_r64_rm32,
            _ => return register,
        };
        self.compute(code, I64, &[Read(register.sized(ty.bytes()))])
    }

    pub(super) fn immediate(&self, value: Value) -> Option<i32> {
        self.integer_constant(value)?.try_into().ok()
    }

    fn binary(&mut self, with_register: Code, with_immediate: Code, x: Value, y: Value) -> Virtual {
        let x = self.register(x);
        match self.immediate(y) {
            Some(y) => self.update(with_immediate, x, &[Signed(y)]),
            None => {
                let y = self.read(y);
                self.update(with_register, x, &[y])
            }
        }
    }

    fn sum(&mut self, x: Value, y: Value) -> Virtual {
        let base = self.register(x);
        let address = match self.immediate(y) {
            Some(displacement) => Address::Computed { base, index: None, displacement },
            None => Address::Computed { base, index: Some((self.register(y), 1)), displacement: 0 },
        };
        self.compute(Code::Lea_r64_m, I64, &[Memory(address)])
    }

    fn product(&mut self, x: Value, y: Value) -> Virtual {
        let x = self.register(x);
        match self.immediate(y) {
            Some(y @ 1..) if y.count_ones() == 1 => self.update(Code::Shl_rm64_imm8, x, &[Byte(y.ilog2() as u8)]),
            Some(y) => self.compute(Code::Imul_r64_rm64_imm32, I64, &[Read(x), Signed(y)]),
            None => {
                let y = self.read(y);
                self.update(Code::Imul_r64_rm64, x, &[y])
            }
        }
    }

    fn high_product(&mut self, is_signed: bool, x: Value, y: Value) -> Virtual {
        let (x, y) = (self.register(x), self.read(y));
        let [low, high] = [(); 2].map(|()| self.register_for(I64));
        let product = self.push(if is_signed { Code::Imul_rm64 } else { Code::Mul_rm64 }, &[y], Effect::None);
        product.operands.extend([
            Operand::reg_fixed_use(x.id, RAX),
            Operand::reg_fixed_def(low.id, RAX),
            Operand::reg_fixed_def(high.id, RDX),
        ]);
        high
    }

    /// `x` if the condition holds between the two, and else `y`.
    fn extreme(&mut self, condition: IntCC, x: Virtual, y: Virtual) -> Virtual {
        self.push(Code::Cmp_r64_rm64, &[Read(x), Read(y)], Effect::Flags);
        self.update(Condition::of(condition).conditional_move, y, &[Read(x)])
    }

    /// The amount counts modulo the width.
    fn shift(&mut self, operation: Operation, x: Value, amount: Value) -> Virtual {
        let (by_immediate, by_register) = match operation {
            Operation::Ishl => (Code::Shl_rm64_imm8, Code::VEX_Shlx_r64_rm64_r64),
            Operation::Ushr => (Code::Shr_rm64_imm8, Code::VEX_Shrx_r64_rm64_r64),
            _ => (Code::Sar_rm64_imm8, Code::VEX_Sarx_r64_rm64_r64),
        };
        let most = self.type_of(x).bits() as i32 - 1;
        let x = self.extended(x, operation == Operation::Sshr);
        if let Some(amount) = self.immediate(amount) {
            return self.update(by_immediate, x, &[Byte((amount & most) as u8)]);
        }
        let amount = self.register(amount);
        let amount = self.update(Code::And_rm64_imm32, amount, &[Signed(most)]);
        self.compute(by_register, I64, &[Read(x), Read(amount)])
    }

    fn divide(&mut self, operation: Operation, x: Value, y: Value) -> Virtual {
        let is_signed = matches!(operation, Operation::Sdiv | Operation::Srem);
        let is_remainder = matches!(operation, Operation::Urem | Operation::Srem);
        let low = self.extended(x, is_signed);
        if let Some(divisor @ 1..) = self.immediate(y).filter(|divisor| !is_signed && divisor.count_ones() == 1) {
            return if is_remainder {
                self.update(Code::And_rm64_imm32, low, &[Signed(divisor - 1)])
            } else {
                self.update(Code::Shr_rm64_imm8, low, &[Byte(divisor.ilog2() as u8)])
            };
        }
        let divisor = self.extended(y, is_signed);
        let high = if is_signed { self.update(Code::Sar_rm64_imm8, low, &[Byte(63)]) } else { self.word(0) };
        let [quotient, remainder] = [(); 2].map(|()| self.register_for(I64));
        let division =
            self.push(if is_signed { Code::Idiv_rm64 } else { Code::Div_rm64 }, &[Read(divisor)], Effect::None);
        division.operands.extend([
            Operand::reg_fixed_use(low.id, RAX),
            Operand::reg_fixed_use(high.id, RDX),
            Operand::reg_fixed_def(quotient.id, RAX),
            Operand::reg_fixed_def(remainder.id, RDX),
        ]);
        if is_remainder { remainder } else { quotient }
    }

    /// A signed sum or product of words, and whether it wrapped.
    pub(super) fn with_overflow(&mut self, operation: Operation, arguments: &[Value], results: &[Value]) -> Option<()> {
        if self.type_of(results[0]) != I64 {
            return None;
        }
        let [x, y] = [arguments[0], arguments[1]].map(|it| self.register(it));
        let wrapped = self.register_for(I64);
        let code = if operation == Operation::SaddOverflow { Code::Add_r64_rm64 } else { Code::Imul_r64_rm64 };
        self.push(code, &[Update(x, wrapped), Read(y)], Effect::Flags);
        self.registers[results[0]] = Some(wrapped);
        self.registers[results[1]] = Some(self.flag(Code::Seto_rm8));
        Some(())
    }
}
