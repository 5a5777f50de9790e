//! Arithmetic in vector registers: on floats, and on vectors of floats or integers.

use cranelift_codegen::ir::{
    Opcode as Operation, Type, Value,
    types::{F32, F64},
};
use iced_x86::Mnemonic::{self, *};

use super::{Argument::*, Intrinsic, Selector, Virtual};

/// One of the instructions for vectors of f32 and f64, and for scalars of those.
pub(super) fn by_float_type(ty: Type, forms: [Mnemonic; 4]) -> Option<Mnemonic> {
    let precision = [F32, F64].iter().position(|&lane| lane == ty.lane_type())?;
    Some(forms[precision + if ty.is_vector() { 0 } else { 2 }])
}

impl Selector<'_> {
    pub(super) fn vector(&mut self, operation: Operation, ty: Type, arguments: &[Value]) -> Option<Virtual> {
        use Operation::*;
        let sign = 1 << (ty.lane_bits() - 1);
        match (operation, arguments) {
            (Fma, &[x, y, z]) => self.multiply_add(ty, x, y, z),
            (Ishl | Ushr | Sshr, &[x, amount]) => self.shift_lanes(operation, ty, x, amount),
            (Bnot, &[x]) => Some(self.with_bits(Vxorps, ty, x, u64::MAX)),
            (Fneg, &[x]) => Some(self.with_bits(Vxorps, ty, x, sign)),
            (Fabs, &[x]) => Some(self.with_bits(Vandps, ty, x, sign - 1)),
            (Iabs, &[x]) => {
                let opcode = self.by_integer_type(ty, Vpabsd, Vpabsq)?;
                let x = self.source(x);
                Some(self.compute(opcode, ty, &[x]))
            }
            (_, &[x]) => self.unary_float(operation, ty, x),
            (_, &[x, y]) => {
                let opcode = self.binary_opcode(operation, ty)?;
                let is_commutative = !matches!(operation, Isub | Fsub | Fdiv);
                let (x, y) = if is_commutative && self.is_rematerialized(x) { (y, x) } else { (x, y) };
                Some(self.of_two(opcode, ty, x, y))
            }
            _ => None,
        }
    }

    fn binary_opcode(&self, operation: Operation, ty: Type) -> Option<Mnemonic> {
        use Operation::*;
        let is_long = ty.lane_bits() == 64;
        match operation {
            Band => Some(Vandps),
            Bor => Some(Vorps),
            Bxor => Some(Vxorps),
            Iadd => Some(if is_long { Vpaddq } else { Vpaddd }),
            Isub => Some(if is_long { Vpsubq } else { Vpsubd }),
            Imul => self.by_integer_type(ty, Vpmulld, Vpmullq),
            Smin => self.by_integer_type(ty, Vpminsd, Vpminsq),
            Smax => self.by_integer_type(ty, Vpmaxsd, Vpmaxsq),
            Umin => self.by_integer_type(ty, Vpminud, Vpminuq),
            Umax => self.by_integer_type(ty, Vpmaxud, Vpmaxuq),
            Fadd => by_float_type(ty, [Vaddps, Vaddpd, Vaddss, Vaddsd]),
            Fsub => by_float_type(ty, [Vsubps, Vsubpd, Vsubss, Vsubsd]),
            Fmul => by_float_type(ty, [Vmulps, Vmulpd, Vmulss, Vmulsd]),
            Fdiv => by_float_type(ty, [Vdivps, Vdivpd, Vdivss, Vdivsd]),
            _ => None,
        }
    }

    /// For an operation that only AVX-512 has on lanes of 64 bits.
    fn by_integer_type(&self, ty: Type, short: Mnemonic, long: Mnemonic) -> Option<Mnemonic> {
        if ty.lane_bits() == 32 { Some(short) } else { self.is_avx512().then_some(long) }
    }

    fn of_two(&mut self, opcode: Mnemonic, ty: Type, x: Value, y: Value) -> Virtual {
        let sources = [self.read(x), self.source(y)];
        self.compute(opcode, ty, &sources)
    }

    fn with_bits(&mut self, opcode: Mnemonic, ty: Type, x: Value, bits: u64) -> Virtual {
        let sources = [self.read(x), self.lanes_of(ty, bits)];
        self.compute(opcode, ty, &sources)
    }

    fn unary_float(&mut self, operation: Operation, ty: Type, x: Value) -> Option<Virtual> {
        let roundings = [Operation::Nearest, Operation::Floor, Operation::Ceil, Operation::Trunc];
        let mode = roundings.iter().position(|&rounding| rounding == operation);
        let forms = match mode {
            Some(_) if self.is_avx512() => [Vrndscaleps, Vrndscalepd, Vrndscaless, Vrndscalesd],
            Some(_) => [Vroundps, Vroundpd, Vroundss, Vroundsd],
            None if operation == Operation::Sqrt => [Vsqrtps, Vsqrtpd, Vsqrtss, Vsqrtsd],
            None => return None,
        };
        // A scalar instruction also names the register that its other lanes come from.
        let mut sources = vec![self.read(x); if ty.is_vector() { 1 } else { 2 }];
        sources.extend(mode.map(|mode| Byte(mode as u8)));
        Some(self.compute(by_float_type(ty, forms)?, ty, &sources))
    }

    /// A sum is updated in its register. A polynomial adds a constant, and so it updates a factor.
    fn multiply_add(&mut self, ty: Type, x: Value, y: Value, z: Value) -> Option<Virtual> {
        let (forms, [updated, second, last]) = if self.is_rematerialized(z) {
            ([Vfmadd213ps, Vfmadd213pd, Vfmadd213ss, Vfmadd213sd], [x, y, z])
        } else {
            ([Vfmadd231ps, Vfmadd231pd, Vfmadd231ss, Vfmadd231sd], [z, x, y])
        };
        let updated = self.register(updated);
        let sources = [self.read(second), self.source(last)];
        Some(self.update(by_float_type(ty, forms)?, updated, &sources))
    }

    /// The amount counts modulo the width, as a scalar's does.
    fn shift_lanes(&mut self, operation: Operation, ty: Type, x: Value, amount: Value) -> Option<Virtual> {
        let (by_immediate, by_lanes) = match (operation, ty.lane_bits()) {
            (Operation::Ishl, 32) => (Vpslld, Vpsllvd),
            (Operation::Ishl, _) => (Vpsllq, Vpsllvq),
            (Operation::Ushr, 32) => (Vpsrld, Vpsrlvd),
            (Operation::Ushr, _) => (Vpsrlq, Vpsrlvq),
            (_, 32) => (Vpsrad, Vpsravd),
            _ => self.is_avx512().then_some((Vpsraq, Vpsravq))?,
        };
        let most = ty.lane_bits() - 1;
        let x = self.read(x);
        if !self.type_of(amount).is_vector() {
            let amount = self.immediate(amount)?.cast_unsigned() & most;
            return Some(self.compute(by_immediate, ty, &[x, Byte(amount as u8)]));
        }
        let amount = self.with_bits(Vandps, ty, amount, most.into());
        Some(self.compute(by_lanes, ty, &[x, Read(amount)]))
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, ty: Type, arguments: &[Value]) -> Option<Virtual> {
        match (intrinsic, arguments) {
            (Intrinsic::Lesser, &[x, y]) => {
                Some(self.of_two(by_float_type(ty, [Vminps, Vminpd, Vminss, Vminsd])?, ty, x, y))
            }
            (Intrinsic::Greater, &[x, y]) => {
                Some(self.of_two(by_float_type(ty, [Vmaxps, Vmaxpd, Vmaxss, Vmaxsd])?, ty, x, y))
            }
            (Intrinsic::Scale, &[x, y]) => {
                Some(self.of_two(by_float_type(ty, [Vscalefps, Vscalefpd, Vscalefss, Vscalefsd])?, ty, x, y))
            }
            (Intrinsic::LowHalf, &[x]) => Some(self.register(x)),
            (Intrinsic::HighHalf, &[x]) => {
                let x = self.register(x);
                Some(self.high_half(x))
            }
            (Intrinsic::Concatenate, &[low, high]) => Some(self.concatenate(ty, low, high)),
            (Intrinsic::Shuffle(lanes), &[x, y]) => self.shuffle(ty, x, y, lanes),
            (Intrinsic::Permute, &[x, lanes]) => {
                let sources = [self.read(lanes), self.read(x)];
                Some(self.compute(Vpermd, ty, &sources))
            }
            (Intrinsic::MaskedLoad, &[pointer, mask]) => self.masked_load(ty, pointer, mask),
            (Intrinsic::DotWords, &[sum, x, y]) if !self.machine.vectors.has_byte_products => {
                let sources = [Read(self.of_two(Vpmaddwd, ty, x, y)), self.read(sum)];
                Some(self.compute(Vpaddd, ty, &sources))
            }
            (Intrinsic::DotBytes | Intrinsic::DotWords, &[sum, x, y]) => {
                let sum = self.register(sum);
                let sources = [self.read(x), self.source(y)];
                Some(self.update(if intrinsic == Intrinsic::DotBytes { Vpdpbusd } else { Vpdpwssd }, sum, &sources))
            }
            _ => None,
        }
    }
}
