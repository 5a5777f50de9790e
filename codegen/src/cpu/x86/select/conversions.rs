//! Conversions by value.

use cranelift_codegen::ir::{
    Opcode as Operation, Type, Value,
    types::{F16, F32, F64, I8, I16, I32, I64},
};
use iced_x86::Mnemonic::*;

use super::{Argument::*, Selector, Virtual};

impl Selector<'_> {
    pub(super) fn convert(&mut self, operation: Operation, x: Value, to: Type) -> Option<Virtual> {
        if to.is_vector() { self.convert_vector(operation, x, to) } else { self.convert_scalar(operation, x, to) }
    }

    fn convert_scalar(&mut self, operation: Operation, x: Value, to: Type) -> Option<Virtual> {
        use Operation::*;
        let from = Some(self.type_of(x)).filter(|from| from.bits() <= 64 && to.bits() <= 64)?;
        let register = self.extended(x, matches!(operation, Sextend | FcvtFromSint));
        let source = Read(register);
        Some(match (operation, from, to) {
            (Uextend, ..) => register,
            (Sextend | Ireduce, ..) => self.truncated(register, to),
            (Fpromote, F32, F64) => self.compute(Vcvtss2sd, to, &[source, source]),
            (Fdemote, F64, F32) => self.compute(Vcvtsd2ss, to, &[source, source]),
            (FcvtToSint, F32, I64) => self.compute(Vcvttss2si, to, &[source]),
            (FcvtToSint, F64, I64) => self.compute(Vcvttsd2si, to, &[source]),
            (FcvtFromSint, _, F32 | F64) => {
                let zero = self.lanes_of(to, 0);
                let other_lanes = self.compute(Vmovups, to, &[zero]);
                self.compute(if to == F32 { Vcvtsi2ss } else { Vcvtsi2sd }, to, &[Read(other_lanes), source])
            }
            _ => return None,
        })
    }

    fn convert_vector(&mut self, operation: Operation, x: Value, to: Type) -> Option<Virtual> {
        use Operation::*;
        let from = self.type_of(x);
        let opcode = match (operation, from.lane_type(), to.lane_type()) {
            (Uextend, I8, I32) => Vpmovzxbd,
            (Uextend, I16, I32) => Vpmovzxwd,
            (Uextend, I32, I64) => Vpmovzxdq,
            (Sextend, I8, I32) => Vpmovsxbd,
            (Sextend, I16, I32) => Vpmovsxwd,
            (Sextend, I32, I64) => Vpmovsxdq,
            (Fpromote, F16, F32) => Vcvtph2ps,
            (Fpromote, F32, F64) => Vcvtps2pd,
            (FcvtFromSint, I32, F32) => Vcvtdq2ps,
            (FcvtFromSint, I32, F64) => Vcvtdq2pd,
            (FcvtToSint, F32, I32) => Vcvttps2dq,
            _ => return self.narrow_vector(operation, x, to),
        };
        let source = self.source(x);
        Some(self.compute(opcode, to, &[source]))
    }

    /// The conversions whose source must be in a register, which tells its length.
    fn narrow_vector(&mut self, operation: Operation, x: Value, to: Type) -> Option<Virtual> {
        use Operation::*;
        let from = self.type_of(x);
        let x = self.register(x);
        let opcode = match (operation, from.lane_type(), to.lane_type()) {
            // The mode 0 rounds to nearest even.
            (Fdemote, F32, F16) => return Some(self.compute(Vcvtps2ph, to, &[Read(x), Byte(0)])),
            (Fdemote, F64, F32) => Vcvtpd2ps,
            (Ireduce, ..) if !self.is_avx512() => return self.pack_halves(x, from, to),
            _ if !self.is_avx512() => return None,
            (Ireduce, I32, I8) => Vpmovdb,
            (Ireduce, I32, I16) => Vpmovdw,
            (Ireduce, I64, I32) => Vpmovqd,
            (FcvtFromSint, I64, F32) => Vcvtqq2ps,
            (FcvtFromSint, I64, F64) => Vcvtqq2pd,
            (FcvtToSint, F64, I64) => Vcvttpd2qq,
            _ => return None,
        };
        Some(self.compute(opcode, to, &[Read(x)]))
    }

    /// AVX2 narrows lanes of 32 bits only with saturation. That does no harm, since they hold their numbers zero-extended.
    fn pack_halves(&mut self, x: Virtual, from: Type, to: Type) -> Option<Virtual> {
        let high = Read(if x.bytes > 16 { self.high_half(x) } else { x });
        let low = Read(x.sized(16));
        Some(match (from.lane_type(), to.lane_type()) {
            (I64, I32) => self.compute(Vshufps, to, &[low, high, Byte(0b10_00_10_00)]),
            (I32, I16) => self.compute(Vpackusdw, to, &[low, high]),
            (I32, I8) => {
                let words = Read(self.compute(Vpackusdw, to, &[low, high]));
                self.compute(Vpackuswb, to, &[words, words])
            }
            _ => return None,
        })
    }
}
