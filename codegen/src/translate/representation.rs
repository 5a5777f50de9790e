//! Which registers hold a value of each type.

use cranelift_codegen::ir::{
    Opcode, Type as RegType,
    types::{F32, F64, I8, I16, I16X8, I32, I64, I64X2},
};
use marlstone_ir::{
    ComplexType, FloatFormat, FunctionType, MemRefType, Result, Type, UnrankedMemRefType, VectorType, bail_unsupported,
    ensure_supported,
};
use smallvec::SmallVec;

use super::{
    code::{Code, Reg},
    limbs::limbed_width,
    wide::WideVectors,
};
use crate::signature::MAX_UNRANKED_RANK;

/// The registers of one value.
pub(super) type Parts = SmallVec<[Reg; 4]>;

/// Vectors are fully unrolled, so a larger one would take too long to compile.
const MAX_VECTOR_ELEMENTS: i64 = 1 << 14;
const MAX_INTEGER_WIDTH: u32 = 4096;

/// In a register an integer is zero-extended, and a 16-bit float is the f32 of the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    Integer(u32),
    F16,
    BF16,
    F32,
    F64,
}

impl Scalar {
    pub(super) fn of(ty: Type) -> Result<Self> {
        Ok(match (ty.float_format(), ty.bit_width()) {
            (Some(FloatFormat::F16), _) => Self::F16,
            (Some(FloatFormat::BF16), _) => Self::BF16,
            (Some(FloatFormat::F32), _) => Self::F32,
            (Some(FloatFormat::F64), _) => Self::F64,
            _ if ty.is_index() || ty.is::<marlstone_llvm::PointerType>() => Self::Integer(64),
            (None, Some(width @ 1..=64)) if ty.is_integer() => Self::Integer(width),
            _ => bail_unsupported!("uses the type {ty}, which the CPU back end does not support"),
        })
    }

    pub(super) fn width(self) -> u32 {
        match self {
            Self::Integer(width) => width,
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    /// The integer type that is as large as one in memory.
    pub(super) fn storage(self) -> RegType {
        match self.width() {
            ..=8 => I8,
            9..=16 => I16,
            17..=32 => I32,
            _ => I64,
        }
    }

    pub(super) fn register(self) -> RegType {
        match self {
            Self::Integer(_) => self.storage(),
            Self::F64 => F64,
            _ => F32,
        }
    }

    pub(super) fn is_narrow_float(self) -> bool {
        matches!(self, Self::F16 | Self::BF16)
    }

    pub(super) fn has_spare_bits(self) -> bool {
        self.width() < self.storage().bits()
    }
}

/// A scalar, a complex number, a vector or the [limbs](super::limbs) of an integer, as a row of scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub(super) scalar: Scalar,
    pub(super) count: usize,
    /// How many go in one register: 1, or at least 128 bits' worth.
    pub(super) lanes: usize,
    /// The registers are those of a [wide function](super::wide), in which no lane has fewer than 32 bits.
    pub(super) is_wide: bool,
}

impl Numbers {
    /// As a function with 128-bit vectors holds a value of a type.
    pub(super) fn of(ty: Type) -> Result<Self> {
        Self::in_registers(ty, None)
    }

    /// As a function with these vectors does.
    pub(super) fn in_registers(ty: Type, wide: Option<WideVectors>) -> Result<Self> {
        if let Some(complex) = ty.cast::<ComplexType>() {
            return Ok(Self { scalar: Scalar::of(complex.element_type())?, count: 2, lanes: 1, is_wide: false });
        }
        if let Some(width) = limbed_width(ty) {
            ensure_supported!(
                width <= MAX_INTEGER_WIDTH,
                "uses {ty}, but an integer may have at most {MAX_INTEGER_WIDTH} bits"
            );
            return Ok(Self {
                scalar: Scalar::Integer(64),
                count: width.div_ceil(64) as usize,
                lanes: 1,
                is_wide: false,
            });
        }
        let Some(vector) = ty.cast::<VectorType>() else {
            return Ok(Self { scalar: Scalar::of(ty)?, count: 1, lanes: 1, is_wide: false });
        };
        ensure_supported!(!vector.is_scalable(), "uses {ty}, but the CPU back end has no scalable vectors");
        let Some(count) = vector.element_count().filter(|&count| count <= MAX_VECTOR_ELEMENTS) else {
            bail_unsupported!("uses {ty}, but a vector may have at most {MAX_VECTOR_ELEMENTS} elements");
        };
        Ok(Self::row(Scalar::of(vector.element_type())?, count as usize, wide))
    }

    pub(super) fn row(scalar: Scalar, count: usize, wide: Option<WideVectors>) -> Self {
        let Some(wide) = wide else {
            let lanes = 16 / scalar.register().bytes() as usize;
            let lanes = if count.is_multiple_of(lanes) && !scalar.has_spare_bits() { lanes } else { 1 };
            return Self { scalar, count, lanes, is_wide: false };
        };
        let lane_bits = scalar.register().bits().max(32);
        let lanes = (wide.bits / lane_bits).min(1 << count.trailing_zeros().min(16));
        let is_wide = lanes * lane_bits >= 128;
        Self { scalar, count, lanes: if is_wide { lanes as usize } else { 1 }, is_wide }
    }

    /// The bits of a lane, given those of its number in a scalar register.
    pub(super) fn lane_bits_of(self, bits: u64) -> u64 {
        if self.is_wide && self.scalar == Scalar::Integer(1) { bits.wrapping_neg() } else { bits }
    }

    pub(super) fn register(self) -> RegType {
        let lane = self.scalar.register();
        let lane = if self.is_wide && lane.bits() < 32 { I32 } else { lane };
        lane.by(self.lanes as u32).unwrap_or(lane)
    }

    pub(super) fn part_count(self) -> usize {
        self.count / self.lanes
    }

    pub(super) fn bytes(self) -> usize {
        self.count * self.scalar.storage().bytes() as usize
    }
}

#[derive(Clone, Copy)]
pub(super) enum Representation {
    Numbers(Numbers),
    /// This many words, as `cpu/boundary.rs` lays them out. A function is its address.
    Words(usize),
}

impl Representation {
    /// As a function with these vectors holds a value of a type.
    pub(super) fn in_registers(ty: Type, wide: Option<WideVectors>) -> Result<Self> {
        if ty.is_vector() { Numbers::in_registers(ty, wide).map(Self::Numbers) } else { Self::of(ty) }
    }

    pub(super) fn of(ty: Type) -> Result<Self> {
        if let Some(memref) = ty.cast::<MemRefType>() {
            ensure_supported!(memref.is_strided(), "uses {ty}, whose layout is not strided");
            Numbers::of(memref.element_type()).map(|_| Self::Words(3 + 2 * memref.rank()))
        } else if ty.is::<UnrankedMemRefType>() {
            Numbers::of(ty.element_type_or_self()).map(|_| Self::Words(4 + 2 * MAX_UNRANKED_RANK))
        } else if ty.is::<FunctionType>() {
            Ok(Self::Words(1))
        } else {
            Numbers::of(ty).map(Self::Numbers)
        }
    }

    pub(super) fn registers(self) -> std::iter::RepeatN<RegType> {
        match self {
            Self::Numbers(numbers) => std::iter::repeat_n(numbers.register(), numbers.part_count()),
            Self::Words(count) => std::iter::repeat_n(I64, count),
        }
    }

    /// The room that it takes at the boundary.
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.bytes().next_multiple_of(8),
            Self::Words(count) => 8 * count,
        }
    }
}

impl Code<'_> {
    /// One register for each number. The result of comparing vectors may come as masks of any lane width.
    pub(super) fn unpack(&self, scalar: Scalar, parts: &[Reg]) -> Parts {
        let mut numbers = Parts::new();
        for &part in parts {
            let ty = self.type_of(part);
            if !ty.is_vector() {
                numbers.push(part);
                continue;
            }
            numbers.extend((0..ty.lane_count() as u8).map(|lane| match self.extractlane(part, lane) {
                mask if scalar == Scalar::Integer(1) => self.mask(self.resize(I8, mask, false), 1),
                number if matches!(scalar, Scalar::Integer(_)) => self.resize(scalar.register(), number, false),
                number => number,
            }));
        }
        numbers
    }

    pub(super) fn pack(&self, layout: Numbers, numbers: &[Reg]) -> Parts {
        let mut parts = Parts::new();
        for (index, lanes) in numbers.chunks(layout.lanes).enumerate() {
            parts.push(match *lanes {
                [number] => number,
                _ if index > 0 && *lanes == numbers[..layout.lanes] => parts[0],
                _ if layout.is_wide => self.wide_pack(layout, lanes),
                _ if let Some(whole) = self.whole(layout, lanes) => whole,
                [a, b, c, d] if let Some(column) = self.column([a, b, c, d]) => column,
                _ if lanes.iter().all(|&lane| lane == lanes[0]) => self.splat(layout.register(), lanes[0]),
                _ => {
                    // Cranelift cannot move just 8 or 16 bits into a vector.
                    let first = if layout.lanes > 4 {
                        self.splat(layout.register(), lanes[0])
                    } else {
                        self.scalar_to_vector(layout.register(), lanes[0])
                    };
                    lanes
                        .iter()
                        .zip(0..)
                        .skip(1)
                        .fold(first, |vector, (&number, lane)| self.insertlane(vector, number, lane))
                }
            });
        }
        parts
    }

    /// The vector that these are all the lanes of.
    fn whole(&self, layout: Numbers, numbers: &[Reg]) -> Option<Reg> {
        let (source, _) = self.lane_source(numbers[0])?;
        let is_in_order =
            numbers.iter().zip(0..).all(|(&number, lane)| self.lane_source(number) == Some((source, lane)));
        (is_in_order && self.type_of(source) == layout.register()).then_some(source)
    }

    /// A vector of the same lane of four others. The four columns of a square share their first shuffles.
    fn column(&self, numbers: [Reg; 4]) -> Option<Reg> {
        let [a, b, c, d] = numbers.map(|number| self.lane_source(number));
        let (rows, lane) = ([a?, b?, c?, d?], a?.1);
        if rows.iter().any(|row| row.1 != lane || self.type_of(row.0).lane_count() != 4) {
            return None;
        }
        Some(self.column_of(rows.map(|(row, _)| row), lane))
    }

    pub(super) fn column_of(&self, rows: [Reg; 4], lane: u8) -> Reg {
        let (pair, half) = (lane & 2, lane % 2 * 2);
        let [upper, lower] =
            [0, 2].map(|first| self.shuffle(rows[first], rows[first + 1], [pair, pair + 4, pair + 1, pair + 5]));
        self.shuffle(upper, lower, [half, half + 1, half + 4, half + 5])
    }

    pub(super) fn load_numbers(&self, layout: Numbers, address: Reg, offset: i32) -> Parts {
        let Numbers { scalar, lanes, .. } = layout;
        let load = |offset| match scalar {
            _ if layout.is_wide => self.wide_load(layout, address, offset),
            _ if scalar.is_narrow_float() && lanes == 1 => {
                self.widen(scalar, self.uextend(I32, self.load(I16, address, offset)))
            }
            _ if scalar.is_narrow_float() => {
                let halves = self.scalar_to_vector(I64X2, self.load(I64, address, offset));
                self.widen(scalar, self.uwiden_low(self.bitcast(I16X8, halves)))
            }
            _ => self.wrap(scalar, self.load(layout.register(), address, offset)),
        };
        (offset..).step_by(layout.bytes() / layout.part_count()).take(layout.part_count()).map(load).collect()
    }

    pub(super) fn store_numbers(&self, layout: Numbers, parts: &[Reg], address: Reg, offset: i32) {
        for (&part, offset) in parts.iter().zip((offset..).step_by(layout.bytes() / layout.part_count())) {
            if layout.is_wide {
                self.store(self.to_stored(layout, part), address, offset);
                continue;
            }
            let stored = match layout.scalar.is_narrow_float().then(|| self.narrow(layout.scalar, part)) {
                None => part,
                Some(bits) if layout.lanes == 1 => self.ireduce(I16, bits),
                Some(bits) => self.extractlane(self.bitcast(I64X2, self.unarrow(bits, bits)), 0),
            };
            self.store(stored, address, offset);
        }
    }

    /// Restores a register's form after an operation: clears an integer's spare bits, and rounds a 16-bit float.
    pub(super) fn wrap(&self, scalar: Scalar, x: Reg) -> Reg {
        let ty = self.type_of(x);
        match scalar {
            Scalar::Integer(width) if width < ty.lane_bits() => self.mask(x, (1 << width) - 1),
            Scalar::F16 if self.wide.is_some() && ty.is_vector() => self.fpromote(ty, self.to_halves(x)),
            Scalar::F16 | Scalar::BF16 => self.widen(scalar, self.narrow(scalar, x)),
            _ => x,
        }
    }

    /// Fills an integer's spare bits with its sign.
    pub(super) fn signed(&self, scalar: Scalar, x: Reg) -> Reg {
        let ty = self.type_of(x);
        let narrow = self.argument_of(Opcode::Uextend, x).filter(|&it| self.type_of(it).lane_bits() == scalar.width());
        match ty.lane_bits().saturating_sub(scalar.width()) {
            0 => x,
            _ if let Some(narrow) = narrow => self.sextend(ty, narrow),
            spare => self.shift_right(self.shift_left(x, spare), spare, true),
        }
    }
}
