//! Putting wide vectors together, taking them apart, and moving them to and from memory.

use std::collections::BTreeSet;

use cranelift_codegen::ir::{
    Opcode, Type,
    condcodes::IntCC,
    types::{F16, F32, I16, I32},
};
use marlstone_ir::rewrite::require;

use super::{Intrinsic, with_lanes_of};
use crate::translate::{
    code::{Code, Reg},
    representation::{Numbers, Parts, Scalar},
};

/// From more registers, it is as quick to take the lanes one by one.
const MOST_PERMUTED: usize = 5;

impl Code<'_> {
    pub(super) fn halves(&self, x: Reg) -> [Reg; 2] {
        let ty = self.type_of(x);
        let half = ty.lane_type().by(ty.lane_count() / 2).expect("a wide vector has halves");
        [Intrinsic::LowHalf, Intrinsic::HighHalf].map(|which| self.intrinsic(which, half, &[x]))
    }

    /// One vector of the lanes of several, whose number is a power of two.
    pub(super) fn concatenate(&self, pieces: &[Reg]) -> Reg {
        if let [whole] = *pieces {
            return whole;
        }
        let (low, high) = pieces.split_at(pieces.len() / 2);
        let halves = [self.concatenate(low), self.concatenate(high)];
        let ty = self.type_of(halves[0]).by(2).expect("the pieces fit in a register");
        self.intrinsic(Intrinsic::Concatenate, ty, &halves)
    }

    pub(in crate::translate) fn wide_shuffle(&self, x: Reg, y: Reg, lanes: [u8; 4]) -> Reg {
        self.intrinsic(Intrinsic::Shuffle(lanes), self.type_of(x), &[x, y])
    }

    /// A scalar in each lane of a register.
    pub(in crate::translate) fn wide_splat(&self, layout: Numbers, number: Reg) -> Reg {
        match self.uniform_bits(number) {
            Some(bits) => self.bits(layout.register(), layout.lane_bits_of(bits)),
            None => self.splat(layout.register(), self.as_lane(layout, number)),
        }
    }

    /// A register with these scalars in its lanes.
    pub(in crate::translate) fn wide_pack(&self, layout: Numbers, numbers: &[Reg]) -> Reg {
        let ty = layout.register();
        if numbers.iter().all(|&number| number == numbers[0]) {
            return self.wide_splat(layout, numbers[0]);
        }
        if let Some(constants) = numbers.iter().map(|&number| self.uniform_bits(number)).collect::<Option<Vec<u64>>>() {
            let lane = |bits| layout.lane_bits_of(bits).to_le_bytes().into_iter().take(ty.lane_bits() as usize / 8);
            return self.vector(ty, &constants.into_iter().flat_map(lane).collect::<Vec<u8>>());
        }
        let rearranged = self.run_of_lanes(ty, numbers).or_else(|| self.wide_column(ty, numbers));
        if let Some(rearranged) = rearranged.or_else(|| self.permutation(ty, numbers)) {
            return rearranged;
        }
        let piece_lanes = 128 / ty.lane_bits();
        let piece_type = ty.lane_type().by(piece_lanes).expect("128 bits are a vector");
        let piece = |numbers: &[Reg]| {
            let mut piece = self.scalar_to_vector(piece_type, self.as_lane(layout, numbers[0]));
            for (lane, &number) in (0..).zip(numbers).skip(1) {
                piece = self.insertlane(piece, self.as_lane(layout, number), lane);
            }
            piece
        };
        self.concatenate(&numbers.chunks(piece_lanes as usize).map(piece).collect::<Parts>())
    }

    fn as_lane(&self, layout: Numbers, number: Reg) -> Reg {
        match layout.scalar {
            Scalar::Integer(1) => self.ineg(self.uextend(I32, number)),
            Scalar::Integer(_) => self.resize(layout.register().lane_type(), number, false),
            _ => number,
        }
    }

    /// The vector, or the half or quarter of one, that these are the lanes of.
    fn run_of_lanes(&self, ty: Type, numbers: &[Reg]) -> Option<Reg> {
        let (mut source, mut first) = self.lane_source(numbers[0])?;
        let is_run =
            numbers.iter().zip(first..).all(|(&number, lane)| self.lane_source(number) == Some((source, lane)));
        if !is_run || !u32::from(first).is_multiple_of(ty.lane_count()) {
            return None;
        }
        while self.type_of(source) != ty {
            let half = (self.type_of(source).lane_count() / 2) as u8;
            source = self.halves(source)[usize::from(first / half)];
            first %= half;
        }
        Some(source)
    }

    /// A vector of the same lane of many short ones. Those are joined first, so that the shuffles work at full width.
    fn wide_column(&self, ty: Type, numbers: &[Reg]) -> Option<Reg> {
        let (_, lane) = self.lane_source(numbers[0]).filter(|_| ty.lane_bits() == 32)?;
        let source_of = |&number: &Reg| {
            let (source, own_lane) = self.lane_source(number)?;
            (own_lane == lane && self.type_of(source).lane_count() == 4).then_some(source)
        };
        let sources: Parts = numbers.iter().map(source_of).collect::<Option<_>>()?;
        let joined =
            |first: usize| self.concatenate(&sources.iter().copied().skip(first).step_by(4).collect::<Parts>());
        Some(self.column_of([0, 1, 2, 3].map(joined), lane))
    }

    /// A vector of any lanes of a few others of its type.
    fn permutation(&self, ty: Type, numbers: &[Reg]) -> Option<Reg> {
        let lane_of = |&number: &Reg| self.lane_source(number).filter(|&(source, _)| self.type_of(source) == ty);
        let lanes: Vec<(Reg, u8)> = numbers.iter().map(lane_of).collect::<Option<_>>()?;
        let sources: BTreeSet<Reg> = lanes.iter().map(|&(source, _)| source).collect();
        require(ty.bytes() > 16 && sources.len() <= MOST_PERMUTED)?;

        let (words, words_per_lane) = (I32.by(ty.bytes() / 4)?, ty.lane_bits() / 32);
        let constant = |word_of: &dyn Fn((Reg, u8), u32) -> u32| {
            let all = lanes.iter().flat_map(|&lane| (0..words_per_lane).map(move |word| word_of(lane, word)));
            self.vector(words, &all.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
        };
        let positions = constant(&|(_, lane), word| u32::from(lane) * words_per_lane + word);
        let share = |&source: &Reg| {
            let moved = self.intrinsic(Intrinsic::Permute, words, &[self.bitcast(words, source), positions]);
            if sources.len() == 1 {
                moved
            } else {
                self.band(moved, constant(&|(own, _), _| if own == source { !0 } else { 0 }))
            }
        };
        Some(self.bitcast(ty, sources.iter().map(share).reduce(|x, y| self.bor(x, y))?))
    }

    /// The type that one register's numbers have in memory.
    pub(super) fn stored_type(layout: Numbers) -> Type {
        let lane = match layout.scalar {
            Scalar::F16 => F16,
            Scalar::F32 | Scalar::F64 => layout.scalar.register(),
            scalar => scalar.storage(),
        };
        with_lanes_of(lane, layout.register())
    }

    pub(in crate::translate) fn wide_load(&self, layout: Numbers, address: Reg, offset: i32) -> Reg {
        self.to_register(layout, self.load(Self::stored_type(layout), address, offset))
    }

    /// A register, from its numbers as memory has them.
    pub(super) fn to_register(&self, layout: Numbers, stored: Reg) -> Reg {
        let ty = layout.register();
        match layout.scalar {
            Scalar::F16 => self.fpromote(ty, stored),
            Scalar::BF16 => self.widen(Scalar::BF16, self.uextend(ty.as_int(), stored)),
            Scalar::F32 | Scalar::F64 => stored,
            Scalar::Integer(width) => {
                let lanes = self.resize(ty, stored, false);
                let lanes = if layout.scalar.has_spare_bits() { self.wrap(layout.scalar, lanes) } else { lanes };
                if width == 1 { self.icmp(IntCC::NotEqual, lanes, self.bits(ty, 0)) } else { lanes }
            }
        }
    }

    /// A register's numbers as memory has them.
    pub(in crate::translate) fn to_stored(&self, layout: Numbers, x: Reg) -> Reg {
        let ty = Self::stored_type(layout);
        match layout.scalar {
            Scalar::F16 => self.to_halves(x),
            Scalar::BF16 => self.ireduce(ty, self.shift_right(self.to_bits(x), 16, false)),
            Scalar::F32 | Scalar::F64 => x,
            Scalar::Integer(1) => self.ireduce(ty, self.mask(x, 1)),
            Scalar::Integer(_) => self.resize(ty, x, false),
        }
    }

    /// Rounds lanes of f32 to f16. What has just been widened is taken as it was, so a copy keeps a NaN's bits.
    pub(in crate::translate) fn to_halves(&self, x: Reg) -> Reg {
        self.argument_of(Opcode::Fpromote, x).unwrap_or_else(|| self.fdemote(with_lanes_of(F16, self.type_of(x)), x))
    }

    /// The same bits as another type of their width.
    pub(super) fn wide_bitcast(&self, from: Numbers, to: Numbers, x: Reg) -> Reg {
        if from.scalar.width() != 16 {
            return self.bitcast(to.register(), x);
        }
        debug_assert!([F32, I32].contains(&to.register().lane_type()));
        let bits = self.bitcast(with_lanes_of(I16, to.register()), self.to_stored(from, x));
        self.to_register(to, self.bitcast(Self::stored_type(to), bits))
    }
}
