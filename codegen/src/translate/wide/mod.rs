//! Functions on vectors of 256 or 512 bits, which Cranelift's code generators do not have.
//!
//! Such a function is still written in Cranelift's IR, by the same translator, and goes to an emitter of our own. The IR
//! is stretched in three ways:
//!
//! - Vector types may be up to 512 bits long.
//! - Conversions work on vectors lane by lane, as they do on scalars.
//! - What has no opcode is a call of an [`Intrinsic`].
//!
//! A lane has 32 or 64 bits. Narrower integers are zero-extended, as in a scalar register, and a condition is all zeros or
//! all ones. Narrower lanes appear only on the way to and from memory.

mod conversions;
mod floats;
mod lanes;
mod operations;

use cranelift_codegen::ir::{
    AbiParam, ExtFuncData, ExternalName, FuncRef, Function, InstBuilder, InstructionData, Opcode, Signature, Type,
};
use hashbrown::HashMap;
use marlstone_func::FuncDialectOperation;
use marlstone_ir::{Arena, Operation, Value};
use smallvec::SmallVec;

use super::{
    code::{Code, Reg},
    representation::Numbers,
};

/// The vector registers of a machine that has more than 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WideVectors {
    /// 256 or 512. Only with 512 do lanes of 64 bits have all operations.
    pub(crate) bits: u32,
    /// [`Intrinsic::DotBytes`] is an instruction.
    pub(crate) has_byte_products: bool,
}

/// An operation that Cranelift has no opcode for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Intrinsic {
    /// The lesser of two floats, or the second if either is NaN or they are equal.
    Lesser,
    /// Likewise the greater.
    Greater,
    /// The first float times two to the power of the second, which is whole. Only with 512 bits.
    Scale,
    LowHalf,
    HighHalf,
    /// The vector whose halves are the two arguments.
    Concatenate,
    /// In each run of four lanes, picks four of the eight that the two arguments have there.
    Shuffle([u8; 4]),
    /// For each of the second argument's lanes of 32 bits, the lane of that number in the first. Not for 128 bits.
    Permute,
    /// Takes an address and a mask. The other lanes are zero, and their memory is not touched.
    MaskedLoad,
    /// Takes an address, a mask and a vector.
    MaskedStore,
    /// Adds to each lane of the first argument the four products of the second's unsigned and the third's signed bytes.
    DotBytes,
    /// Likewise with two products of signed 16-bit numbers.
    DotWords,
    /// Into the first-level cache, or else the second.
    Prefetch {
        is_near: bool,
    },
}

impl Intrinsic {
    pub(crate) fn touches_memory(self) -> bool {
        matches!(self, Self::MaskedLoad | Self::MaskedStore | Self::Prefetch { .. })
    }
}

/// A function in the stretched IR.
pub(crate) struct WideFunction {
    pub(crate) function: Function,
    pub(crate) intrinsics: HashMap<FuncRef, Intrinsic>,
}

/// The intrinsics that a function has declared, by their argument and result types.
pub(super) type Declarations = HashMap<(Intrinsic, SmallVec<[Type; 3]>, Option<Type>), FuncRef>;

/// Whether a function or a loop gains from wide vectors, and no vector enters or leaves it in registers.
pub(super) fn suits(root: Operation, ir: &Arena) -> bool {
    let is_long = |value: &Value| Numbers::of(value.ty(ir)).is_ok_and(|it| it.count > 4 || it.part_count() > 1);
    let takes_vectors = root.is::<marlstone_func::FuncOperation>(ir)
        && root.regions(ir)[0].arguments(ir).iter().any(|argument| argument.ty(ir).is_vector());
    let mut has_long_vector = false;
    for operation in root.walk(ir).skip(1) {
        let is_call = matches!(
            FuncDialectOperation::of(operation, ir),
            Some(FuncDialectOperation::Call(_) | FuncDialectOperation::CallIndirect(_))
        );
        if is_call || super::is_llvm(operation, ir) && !super::llvm::suits_wide_vectors(operation, ir) {
            return false;
        }
        has_long_vector |= operation.results(ir).iter().filter(|result| result.ty(ir).is_vector()).any(is_long);
    }
    has_long_vector && !takes_vectors
}

impl Code<'_> {
    pub(super) fn is_avx512(&self) -> bool {
        self.wide.is_some_and(|wide| wide.bits == 512)
    }

    /// Calls an intrinsic that has a result.
    fn intrinsic(&self, intrinsic: Intrinsic, result: Type, arguments: &[Reg]) -> Reg {
        self.call_intrinsic(intrinsic, Some(result), arguments).expect("it is declared with a result")
    }

    fn call_intrinsic(&self, intrinsic: Intrinsic, result: Option<Type>, arguments: &[Reg]) -> Option<Reg> {
        let types: SmallVec<[Type; 3]> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let mut builder = self.builder();
        let mut declarations = self.intrinsics.borrow_mut();
        let callee = *declarations.entry((intrinsic, types.clone(), result)).or_insert_with(|| {
            let mut signature = Signature::new(builder.func.signature.call_conv);
            signature.params.extend(types.into_iter().map(AbiParam::new));
            signature.returns.extend(result.map(AbiParam::new));
            let signature = builder.import_signature(signature);
            let name = ExternalName::testcase(format!("{intrinsic:?}"));
            builder.import_function(ExtFuncData { name, signature, colocated: true, patchable: false })
        });
        let call = builder.ins().call(callee, arguments);
        builder.inst_results(call).first().copied()
    }

    /// The argument of the instruction that made a value, if that has this opcode and one argument.
    pub(super) fn argument_of(&self, opcode: Opcode, x: Reg) -> Option<Reg> {
        let builder = self.builder();
        match builder.func.dfg.insts[builder.func.dfg.value_def(x).inst()?] {
            InstructionData::Unary { opcode: own, arg } if own == opcode => Some(arg),
            _ => None,
        }
    }

    /// The bits of a constant scalar, or of each lane of a constant vector whose lanes are equal.
    fn uniform_bits(&self, x: Reg) -> Option<u64> {
        let lane_bytes = self.type_of(x).lane_bits() as usize / 8;
        let builder = self.builder();
        let graph = &builder.func.dfg;
        match graph.insts[graph.value_def(x).inst()?] {
            InstructionData::UnaryImm { imm, .. } => Some(imm.bits().cast_unsigned()),
            InstructionData::UnaryIeee32 { imm, .. } => Some(imm.bits().into()),
            InstructionData::UnaryIeee64 { imm, .. } => Some(imm.bits()),
            InstructionData::UnaryConst { constant_handle, .. } => {
                let bytes = graph.constants.get(constant_handle).as_slice();
                let first = &bytes[..lane_bytes];
                let is_uniform = bytes.chunks(lane_bytes).all(|lane| lane == first);
                is_uniform.then(|| first.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
            }
            _ => None,
        }
    }
}

/// A vector type with as many lanes as another.
fn with_lanes_of(lane: Type, model: Type) -> Type {
    lane.by(model.lane_count()).expect("a register has a power of two of lanes")
}
