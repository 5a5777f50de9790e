//! Where the arguments and the result of a call go.
//!
//! LLVM breaks each value into *pieces* of one register, whatever structure they were in. On x86-64, integers take the six
//! general registers and all else the eight vector registers, and what is left goes on the stack in order. A result that does
//! not fit its registers is stored through a leading pointer.
//!
//! Cranelift assigns its parameters in the same way, but knows nothing of alignment or of pairs. So the pieces are placed
//! here, and the signature lists the general registers, then the vector registers, then the words of the stack, with padding
//! where LLVM leaves a gap. For results in registers that Cranelift does not return in, a [thunk](crate::translate::thunks)
//! goes between.
//!
//! On other platforms the pieces are passed as they come. That is C's way only for plain numbers and pointers.

use cranelift_codegen::ir::{
    self as clif, AbiParam, ArgumentPurpose, Signature,
    types::{F32, F64, I64},
};
use marlstone_ir::{DictionaryAttribute, IntegerAttribute, Result, Type, TypeAttribute, ensure_supported};
use marlstone_llvm::{CallingConvention, DataLayout};

use super::pieces::{NARROW_FLOAT, piece_types};
use crate::translate::thunks::{HAS_THUNKS, ResultRegister};

const GENERAL_REGISTERS: usize = 6;
const VECTOR_REGISTERS: usize = 8;
/// A longer copy is left to Cranelift, which calls `memcpy`.
const MOST_COPIED_WORDS: usize = 16;
const MOST_COPIED_BYTES: u64 = 1 << 26;
/// Each of these asks for a register of its own.
const UNSUPPORTED: [&str; 3] = ["llvm.nest", "llvm.inalloca", "llvm.preallocated"];

/// An argument or a result, with what its attributes say.
#[derive(Clone, Copy)]
pub(super) struct Passed<'c> {
    pub(super) ty: Type<'c>,
    pub(super) is_sign_extended: bool,
    /// For `byval`: the bytes and the alignment of what is copied.
    pub(super) copied: Option<(usize, usize)>,
    is_result_pointer: bool,
    is_supported: bool,
}

impl<'c> Passed<'c> {
    /// A call and its callee may each have attributes.
    pub(super) fn new(ty: Type<'c>, attributes: &[DictionaryAttribute<'c>]) -> Result<Self> {
        let find = |name: &str| attributes.iter().find_map(|dictionary| dictionary.get(name));
        let mut copied = None;
        if let Some(pointee) = find("llvm.byval").and_then(|it| it.cast::<TypeAttribute>()) {
            let size = DataLayout::default().size(pointee.value())?;
            let alignment =
                find("llvm.align").and_then(|it| it.cast()).map_or(size.alignment, IntegerAttribute::to_u64);
            ensure_supported!(
                size.stride <= MOST_COPIED_BYTES && alignment <= 16,
                "passes `byval` more than {MOST_COPIED_BYTES} bytes, or with an alignment above 16"
            );
            copied = Some((size.stride as usize, (alignment as usize).max(8)));
        }
        Ok(Self {
            ty,
            is_sign_extended: find("llvm.signext").is_some(),
            copied,
            is_result_pointer: find("llvm.sret").is_some(),
            is_supported: UNSUPPORTED.iter().all(|name| find(name).is_none()),
        })
    }

    fn is_plain(self) -> bool {
        let is_number =
            self.ty.bit_width().is_some_and(|bits| if self.ty.is_float() { bits >= 32 } else { bits <= 64 });
        (is_number || self.ty.is::<marlstone_llvm::PointerType>()) && self.copied.is_none() && !self.is_result_pointer
    }
}

/// What one of Cranelift's parameters carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Carried {
    /// A piece, by its number among those of all arguments.
    Piece(usize),
    /// One word of a piece that goes on the stack.
    Word {
        piece: usize,
        word: usize,
    },
    /// One word of what a `byval` pointer, which is that piece, points to.
    CopiedWord {
        piece: usize,
        word: usize,
    },
    /// All of that, in so many bytes.
    Copy {
        piece: usize,
        bytes: usize,
    },
    ResultAddress,
    Padding,
}

pub(super) enum Returned {
    /// As Cranelift's own results. There may be none.
    Directly,
    /// In registers, by way of a thunk and its buffer.
    Buffered(Vec<ResultRegister>),
    InMemory,
}

pub(super) struct Convention<'c> {
    pub(super) arguments: Vec<Passed<'c>>,
    pub(super) result: Option<Passed<'c>>,
    pub(super) piece_types: Vec<clif::Type>,
    pub(super) result_types: Vec<clif::Type>,
    pub(super) returned: Returned,
    pub(super) parameters: Vec<Carried>,
    pub(super) stack_bytes: usize,
    /// Whether it is what C expects on this platform.
    pub(super) is_conventional: bool,
}

impl<'c> Convention<'c> {
    pub(super) fn new(arguments: Vec<Passed<'c>>, result: Option<Passed<'c>>, kind: CallingConvention) -> Result<Self> {
        let result_types = result.map_or(Ok(Vec::new()), |result| piece_types(result.ty))?;
        let is_known = matches!(kind, CallingConvention::C | CallingConvention::Fast | CallingConvention::X8664Sysvcc);
        let is_conventional =
            is_known && arguments.iter().chain(&result).all(|it| it.is_supported && (HAS_THUNKS || it.is_plain()));
        let mut convention = Self {
            returned: returned(&result_types),
            arguments,
            result,
            piece_types: Vec::new(),
            result_types,
            parameters: Vec::new(),
            stack_bytes: 0,
            is_conventional,
        };
        convention.place_arguments()?;
        Ok(convention)
    }

    fn place_arguments(&mut self) -> Result<()> {
        let mut general = Vec::from_iter(matches!(self.returned, Returned::InMemory).then_some(Carried::ResultAddress));
        let mut vector = Vec::new();
        let mut stack = Stack::default();
        for argument in &self.arguments {
            let types = piece_types(argument.ty)?;
            let first = self.piece_types.len();
            self.piece_types.extend(&types);
            if !HAS_THUNKS {
                general.extend((first..first + types.len()).map(Carried::Piece));
            } else if let Some((bytes, alignment)) = argument.copied {
                stack.copy(first, bytes, alignment);
            } else if argument.ty.bit_width() == Some(128) && general.len() + 2 > GENERAL_REGISTERS {
                // An `i128` is never split between a register and the stack.
                stack.align(16);
                (first..first + 2).for_each(|piece| stack.push(piece, I64));
            } else {
                for (piece, ty) in (first..).zip(types) {
                    let (registers, most) =
                        if ty.is_int() { (&mut general, GENERAL_REGISTERS) } else { (&mut vector, VECTOR_REGISTERS) };
                    if registers.len() < most { registers.push(Carried::Piece(piece)) } else { stack.push(piece, ty) }
                }
            }
        }
        // With all general registers taken, any further word goes on the stack.
        if HAS_THUNKS {
            general.resize(GENERAL_REGISTERS, Carried::Padding);
        }
        self.parameters = [general, vector, stack.words].concat();
        self.stack_bytes = stack.bytes;
        Ok(())
    }

    /// The parameters that a function needs if so many more words follow on the stack.
    pub(super) fn used_parameters(&self, more_words: usize) -> impl Iterator<Item = Carried> {
        let is_padded = self.stack_bytes > 0 || more_words > 0;
        self.parameters.iter().copied().filter(move |&carried| is_padded || carried != Carried::Padding)
    }

    /// The parameter whose address is also returned, as the convention wants for a result in memory.
    pub(super) fn returned_address(&self) -> Option<Carried> {
        let is_first = self.result.is_none() && self.arguments.first().is_some_and(|first| first.is_result_pointer);
        if matches!(self.returned, Returned::InMemory) {
            Some(Carried::ResultAddress)
        } else {
            is_first.then_some(Carried::Piece(0))
        }
    }

    /// Fills in an empty signature.
    pub(super) fn signature(&self, mut signature: Signature, more_words: usize) -> Signature {
        let parameter = |carried| match carried {
            Carried::Piece(piece) => AbiParam::new(self.piece_types[piece]),
            Carried::Copy { bytes, .. } => AbiParam::special(I64, ArgumentPurpose::StructArgument(bytes as u32)),
            _ => AbiParam::new(I64),
        };
        signature.params.extend(self.used_parameters(more_words).map(parameter));
        signature.params.extend(std::iter::repeat_n(AbiParam::new(I64), more_words));
        if matches!(self.returned, Returned::Directly) {
            signature.returns.extend(self.result_types.iter().copied().map(AbiParam::new));
        }
        signature.returns.extend(self.returned_address().map(|_| AbiParam::new(I64)));
        signature
    }

    /// How many words follow the arguments of the function that has the body: one for the address of the buffer.
    pub(super) fn buffer_words(&self) -> usize {
        matches!(self.returned, Returned::Buffered(_)).into()
    }
}

#[derive(Default)]
struct Stack {
    words: Vec<Carried>,
    bytes: usize,
}

impl Stack {
    fn align(&mut self, alignment: usize) {
        while !self.bytes.is_multiple_of(alignment) {
            self.add(Carried::Padding, 8);
        }
    }

    fn add(&mut self, carried: Carried, bytes: usize) {
        self.words.push(carried);
        self.bytes += bytes;
    }

    fn push(&mut self, piece: usize, ty: clif::Type) {
        let bytes = if ty == NARROW_FLOAT { 8 } else { ty.bytes().max(8) as usize };
        self.align(bytes);
        (0..bytes / 8).for_each(|word| self.add(Carried::Word { piece, word }, 8));
    }

    fn copy(&mut self, piece: usize, bytes: usize, alignment: usize) {
        self.align(alignment);
        match bytes.div_ceil(8).max(1) {
            words @ ..=MOST_COPIED_WORDS => {
                (0..words).for_each(|word| self.add(Carried::CopiedWord { piece, word }, 8))
            }
            words => self.add(Carried::Copy { piece, bytes: 8 * words }, 8 * words),
        }
    }
}

/// LLVM returns up to three integers, and four vectors. Floats take the first two vector registers, and then two of the x87's.
/// Those of 16 bits take the first three.
fn returned(pieces: &[clif::Type]) -> Returned {
    if !HAS_THUNKS {
        return if pieces.len() <= if cfg!(windows) { 1 } else { 2 } { Returned::Directly } else { Returned::InMemory };
    }
    let [mut general, mut vector, mut x87] = [0; 3];
    let next = |count: &mut usize| std::mem::replace(count, *count + 1);
    let mut place = |&ty: &clif::Type| match ty {
        _ if ty.is_int() => ResultRegister::General(next(&mut general)),
        F32 | F64 if vector >= 2 => {
            x87 += 1;
            ResultRegister::X87 { is_double: ty == F64 }
        }
        _ => ResultRegister::Vector(next(&mut vector)),
    };
    let registers: Vec<ResultRegister> = pieces.iter().map(&mut place).collect();
    let is_misplaced = |(&ty, register)| ty == NARROW_FLOAT && matches!(register, &ResultRegister::Vector(3..));
    match (general, vector, x87) {
        _ if pieces.iter().zip(&registers).any(is_misplaced) => Returned::InMemory,
        (..=2, ..=2, 0) => Returned::Directly,
        (..=3, ..=4, ..=2) => Returned::Buffered(registers),
        _ => Returned::InMemory,
    }
}
