//! A value as the pieces that LLVM passes it in, each of one register.

use cranelift_codegen::ir::{
    self as clif,
    types::{I8X16, I16X8, I32, I64, I64X2},
};
use marlstone_ir::{Result, Type};

use super::{convention::Passed, leaves};
use crate::translate::{
    code::{Code, Reg},
    representation::{Numbers, Scalar},
    thunks::HAS_THUNKS,
};

/// The piece for a 16-bit float, which lies in the low bits of a vector register, or in one word of the stack.
pub(super) const NARROW_FLOAT: clif::Type = I16X8;

/// How the numbers of a leaf are shared out among pieces.
#[derive(Clone, Copy)]
struct Sharing {
    numbers: Numbers,
    /// The bits that each number takes in a vector register. None if each is a piece of its own.
    lane_bits: Option<u32>,
}

impl Sharing {
    /// A vector that fits one register is padded to fill it, and a longer one is split if its length is a power of two.
    fn of(leaf: Type) -> Result<Self> {
        let numbers = Numbers::of(leaf)?;
        let padded = numbers.count.next_power_of_two() as u32;
        let stored_bits = numbers.scalar.storage().bits();
        let lane_bits =
            if numbers.scalar.has_spare_bits() { (128 / padded).clamp(stored_bits, 64) } else { stored_bits };
        let is_packed =
            leaf.is_vector() && numbers.count > 1 && (numbers.count.is_power_of_two() || padded * lane_bits <= 128);
        Ok(Self { numbers, lane_bits: is_packed.then_some(lane_bits) })
    }

    fn piece_types(self) -> std::iter::RepeatN<clif::Type> {
        let Numbers { scalar, count, .. } = self.numbers;
        match self.lane_bits {
            Some(bits) => std::iter::repeat_n(I8X16, (count * bits as usize).div_ceil(128)),
            None if scalar.is_narrow_float() && HAS_THUNKS => std::iter::repeat_n(NARROW_FLOAT, count),
            None => std::iter::repeat_n(if scalar.register().bits() < 32 { I32 } else { scalar.register() }, count),
        }
    }

    /// Whether the registers that hold it are its pieces already.
    fn is_whole(self) -> bool {
        self.lane_bits.is_some() && self.numbers.lanes > 1 && !self.numbers.scalar.is_narrow_float()
    }
}

pub(super) fn piece_types(ty: Type) -> Result<Vec<clif::Type>> {
    let mut types = Vec::new();
    for leaf in leaves(ty)? {
        types.extend(Sharing::of(leaf.ty)?.piece_types());
    }
    Ok(types)
}

impl Code<'_> {
    pub(super) fn to_pieces(&self, passed: Passed, mut registers: &[Reg]) -> Result<Vec<Reg>> {
        let mut pieces = Vec::new();
        for leaf in leaves(passed.ty)? {
            let sharing = Sharing::of(leaf.ty)?;
            let scalar = sharing.numbers.scalar;
            let own = registers.split_off(..sharing.numbers.part_count()).expect("each leaf has its registers");
            if sharing.is_whole() {
                pieces.extend(own.iter().map(|&register| self.bitcast(I8X16, register)));
                continue;
            }
            let numbers = self.unpack(scalar, own);
            let word = |&number: &Reg| self.resize(I64, self.bits_of(scalar, number), false);
            if let Some(lane_bits) = sharing.lane_bits {
                let words: Vec<Reg> = numbers.iter().map(word).collect();
                let words = self.regroup_bits(&words, lane_bits, 64, 2 * sharing.piece_types().len());
                pieces.extend(words.chunks(2).map(|pair| self.from_words(I8X16, pair)));
                continue;
            }
            pieces.extend(numbers.iter().zip(sharing.piece_types()).map(|(number, ty)| match scalar {
                Scalar::Integer(_) => {
                    self.convert(scalar, Scalar::Integer(ty.bits()), *number, passed.is_sign_extended)
                }
                _ if ty.is_vector() => self.from_words(ty, &[word(number)]),
                _ => *number,
            }));
        }
        Ok(pieces)
    }

    /// Takes a value's pieces from the start of a list, and gives its registers. No bits above a number's own are relied on.
    pub(super) fn take_pieces(&self, ty: Type, pieces: &mut &[Reg]) -> Result<Vec<Reg>> {
        let mut registers = Vec::new();
        for leaf in leaves(ty)? {
            let sharing = Sharing::of(leaf.ty)?;
            let Numbers { scalar, count, .. } = sharing.numbers;
            let own = pieces.split_off(..sharing.piece_types().len()).expect("each leaf has its pieces");
            if sharing.is_whole() {
                registers.extend(own.iter().map(|&piece| self.bitcast(sharing.numbers.register(), piece)));
                continue;
            }
            let numbers: Vec<Reg> = if let Some(lane_bits) = sharing.lane_bits {
                let words: Vec<Reg> = own.iter().flat_map(|&piece| self.to_words(piece)).collect();
                self.regroup_bits(&words, 64, lane_bits, count)
                    .into_iter()
                    .map(|word| self.with_bits(scalar, word))
                    .collect()
            } else {
                let is_number = |piece: Reg| self.type_of(piece).is_float();
                own.iter()
                    .map(|&it| if is_number(it) { it } else { self.with_bits(scalar, self.to_words(it)[0]) })
                    .collect()
            };
            registers.extend(self.pack(sharing.numbers, &numbers));
        }
        Ok(registers)
    }

    /// A piece as it lies on the stack.
    pub(super) fn to_words(&self, piece: Reg) -> Vec<Reg> {
        if !self.type_of(piece).is_vector() {
            return vec![self.resize(I64, self.to_bits(piece), false)];
        }
        let pair = self.bitcast(I64X2, piece);
        vec![self.extractlane(pair, 0), self.extractlane(pair, 1)]
    }

    #[expect(clippy::wrong_self_convention, reason = "`self` is where the code goes")]
    pub(super) fn from_words(&self, ty: clif::Type, words: &[Reg]) -> Reg {
        match *words {
            [low, high] => self.bitcast(ty, self.insertlane(self.scalar_to_vector(I64X2, low), high, 1)),
            [low] if ty == NARROW_FLOAT => self.bitcast(ty, self.scalar_to_vector(I64X2, low)),
            _ => self.bitcast(ty, self.resize(ty.as_int(), words[0], false)),
        }
    }
}
