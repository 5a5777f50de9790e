//! Moving numbers between lanes and registers.

use cranelift_codegen::ir::{
    Type, Value,
    types::{F32, F64, I32, I64},
};
use iced_x86::Mnemonic::*;

use super::{Argument::*, Selector, VECTOR, Virtual};

impl Selector<'_> {
    /// A scalar in the first lane.
    pub(super) fn in_vector_register(&mut self, scalar: Value) -> Virtual {
        let ty = self.type_of(scalar);
        let register = self.register(scalar);
        if !ty.is_int() {
            return register;
        }
        let lane = self.new_register(VECTOR, 16);
        self.write(Vmovq, lane, &[Read(register)])
    }

    pub(super) fn bitcast(&mut self, source: Value, result: Value) -> Virtual {
        let [from, to] = [source, result].map(|value| self.type_of(value));
        if from.lane_count() == to.lane_count() {
            self.masks[result] = self.masks[source];
        }
        if !to.is_int() {
            return self.in_vector_register(source);
        }
        let source = self.read(source);
        if to == I64 { self.compute(Vmovq, to, &[source]) } else { self.compute_half(Vmovd, &[source]) }
    }

    pub(super) fn splat(&mut self, ty: Type, scalar: Value) -> Option<Virtual> {
        let opcode = match ty.lane_bits() {
            32 => Vpbroadcastd,
            64 => Vpbroadcastq,
            _ => return None,
        };
        let source = self.place_of(scalar).unwrap_or_else(|| Read(self.in_vector_register(scalar)));
        Some(self.compute(opcode, ty, &[source]))
    }

    pub(super) fn high_half(&mut self, whole: Virtual) -> Virtual {
        let opcode = match whole.bytes {
            64 => Vextractf32x8,
            _ if self.is_avx512() => Vextractf32x4,
            _ => Vextractf128,
        };
        let half = self.new_register(VECTOR, whole.bytes / 2);
        self.write(opcode, half, &[Read(whole), Byte(1)])
    }

    pub(super) fn concatenate(&mut self, ty: Type, low: Value, high: Value) -> Virtual {
        let opcode = match ty.bytes() {
            64 => Vinsertf32x8,
            _ if self.is_avx512() => Vinsertf32x4,
            _ => Vinsertf128,
        };
        let sources = [Read(self.register(low).sized(ty.bytes())), self.source(high), Byte(1)];
        self.compute(opcode, ty, &sources)
    }

    pub(super) fn shuffle(&mut self, ty: Type, x: Value, y: Value, lanes: [u8; 4]) -> Option<Virtual> {
        let [x, y] = [x, y].map(|it| self.read(it));
        Some(match lanes {
            [0, 4, 1, 5] => self.compute(Vunpcklps, ty, &[x, y]),
            [2, 6, 3, 7] => self.compute(Vunpckhps, ty, &[x, y]),
            [0..4, 0..4, 4..8, 4..8] => {
                let selector = lanes.iter().rev().fold(0, |selector, lane| (selector << 2) | (lane % 4));
                self.compute(Vshufps, ty, &[x, y, Byte(selector)])
            }
            _ => return None,
        })
    }

    pub(super) fn extract_lane(&mut self, vector: Value, lane: u8) -> Option<Virtual> {
        let ty = self.type_of(vector).lane_type();
        let mut register = self.register(vector);
        let mut offset = u32::from(lane) * ty.bytes();
        while register.bytes > 16 {
            let half = register.bytes / 2;
            register = if offset < half { register.sized(half) } else { self.high_half(register) };
            offset %= half;
        }
        let lane = (offset / ty.bytes()) as u8;
        Some(match ty {
            F32 | F64 if lane == 0 => register,
            F32 => self.compute(Vpermilps, ty, &[Read(register), Byte(lane)]),
            F64 => self.compute(Vpermilpd, ty, &[Read(register), Byte(lane)]),
            I32 => self.compute_half(Vpextrd, &[Read(register), Byte(lane)]),
            I64 => self.compute(Vpextrq, ty, &[Read(register), Byte(lane)]),
            _ => return None,
        })
    }

    pub(super) fn insert_lane(&mut self, [vector, scalar]: [Value; 2], lane: u8) -> Option<Virtual> {
        let ty = Some(self.type_of(vector)).filter(|ty| ty.bytes() == 16)?;
        let vector = self.read(vector);
        let scalar = self.register(scalar);
        Some(match ty.lane_type() {
            F32 => self.compute(Vinsertps, ty, &[vector, Read(scalar), Byte(lane << 4)]),
            F64 if lane == 1 => self.compute(Vunpcklpd, ty, &[vector, Read(scalar)]),
            I32 => self.compute(Vpinsrd, ty, &[vector, Read(scalar.sized(4)), Byte(lane)]),
            I64 => self.compute(Vpinsrq, ty, &[vector, Read(scalar), Byte(lane)]),
            _ => return None,
        })
    }
}
