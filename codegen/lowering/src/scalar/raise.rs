//! The llvm dialect's arithmetic and branches as arith, math and cf, which have the folds and which the loop passes know.
//!
//! Hints that no later pass reads are dropped. What a back end would refuse stays, so that its error names the original.

use std::sync::LazyLock;

use hashbrown::HashMap;
use marlstone_arith::{self as arith, FastMath, IntegerOverflow, IntegerPredicate};
use marlstone_cf as cf;
use marlstone_ir::{
    ApInt, Arena, Attribute, Create, FloatFormat, IntegerAttribute, Operation, OperationDefinition, OperationState,
    Type, Value, definition::AttributeKind,
};
use marlstone_llvm::{self as llvm, FastmathFlags, LlvmDialectOperation, OverflowFlags};
use marlstone_math as math;

use super::{functions, is_llvm};
use crate::{Emitter, Target};

macro_rules! counterparts {
    ($($from:ident => $to:ty,)*) => {
        HashMap::from_iter([$((llvm::$from::definition(), <$to>::definition())),*])
    };
}

static COUNTERPARTS: LazyLock<HashMap<&OperationDefinition, &OperationDefinition>> = LazyLock::new(|| {
    counterparts! {
        AddOperation => arith::AddIOperation,
        SubOperation => arith::SubIOperation,
        MulOperation => arith::MulIOperation,
        SDivOperation => arith::DivSIOperation,
        UDivOperation => arith::DivUIOperation,
        SRemOperation => arith::RemSIOperation,
        URemOperation => arith::RemUIOperation,
        AndOperation => arith::AndIOperation,
        OrOperation => arith::OrIOperation,
        XOrOperation => arith::XOrIOperation,
        ShlOperation => arith::ShLIOperation,
        AShrOperation => arith::ShRSIOperation,
        LShrOperation => arith::ShRUIOperation,
        SMaxOperation => arith::MaxSIOperation,
        SMinOperation => arith::MinSIOperation,
        UMaxOperation => arith::MaxUIOperation,
        UMinOperation => arith::MinUIOperation,
        SExtOperation => arith::ExtSIOperation,
        ZExtOperation => arith::ExtUIOperation,
        TruncOperation => arith::TruncIOperation,
        BitcastOperation => arith::BitcastOperation,
        ICmpOperation => arith::CmpIOperation,
        FCmpOperation => arith::CmpFOperation,
        SelectOperation => arith::SelectOperation,
        FAddOperation => arith::AddFOperation,
        FSubOperation => arith::SubFOperation,
        FMulOperation => arith::MulFOperation,
        FDivOperation => arith::DivFOperation,
        FNegOperation => arith::NegFOperation,
        MaximumOperation => arith::MaximumFOperation,
        MinimumOperation => arith::MinimumFOperation,
        MaxNumOperation => arith::MaxNumFOperation,
        MinNumOperation => arith::MinNumFOperation,
        FPExtOperation => arith::ExtFOperation,
        FPTruncOperation => arith::TruncFOperation,
        FPToSIOperation => arith::FPToSIOperation,
        FPToUIOperation => arith::FPToUIOperation,
        SIToFPOperation => arith::SIToFPOperation,
        UIToFPOperation => arith::UIToFPOperation,
        AbsOperation => math::AbsIOperation,
        FAbsOperation => math::AbsFOperation,
        CopySignOperation => math::CopySignOperation,
        SqrtOperation => math::SqrtOperation,
        FFloorOperation => math::FloorOperation,
        FCeilOperation => math::CeilOperation,
        FTruncOperation => math::TruncOperation,
        RoundEvenOperation => math::RoundEvenOperation,
        FMAOperation => math::FmaOperation,
        FMulAddOperation => math::FmaOperation,
        BrOperation => cf::BranchOperation,
        CondBrOperation => cf::CondBranchOperation,
        SwitchOperation => cf::SwitchOperation,
    }
});

const FAST_MATH: [(FastmathFlags, FastMath); 5] = [
    (FastmathFlags::REASSOC, FastMath::REASSOCIATE),
    (FastmathFlags::NNAN, FastMath::NO_NANS),
    (FastmathFlags::NINF, FastMath::NO_INFINITIES),
    (FastmathFlags::NSZ, FastMath::NO_SIGNED_ZEROS),
    (FastmathFlags::CONTRACT, FastMath::CONTRACT),
];

const WRAPPING: [(OverflowFlags, IntegerOverflow); 2] =
    [(OverflowFlags::NSW, IntegerOverflow::NO_SIGNED_WRAP), (OverflowFlags::NUW, IntegerOverflow::NO_UNSIGNED_WRAP)];

/// `llvm-raise-to-arith`.
pub(crate) fn raise_to_arith(root: Operation, ir: &mut Arena, target: &Target) {
    for function in functions(root, ir).into_iter().filter(|&function| is_llvm(function, ir)).collect::<Vec<_>>() {
        for dialect in [&arith::DIALECT, &cf::DIALECT, &math::DIALECT, &marlstone_scf::DIALECT, &marlstone_ub::DIALECT]
        {
            ir.context().register(dialect);
        }
        for operation in function.walk(ir).skip(1).collect::<Vec<_>>() {
            raise(operation, ir, target);
        }
    }
}

fn is_number(ty: Type) -> bool {
    use FloatFormat::*;
    let element = if ty.is_vector() { ty.element_type_or_self() } else { ty };
    let most_bits = if ty.is_vector() { 64 } else { 4096 };
    !ty.is_scalable_vector()
        && (matches!(element.float_format(), Some(F16 | BF16 | F32 | F64))
            || element.is_signless_integer() && element.bit_width().is_some_and(|bits| (1..=most_bits).contains(&bits)))
}

fn raise(operation: Operation, ir: &mut Arena, target: &Target) -> Option<()> {
    use LlvmDialectOperation::*;
    let view = LlvmDialectOperation::of(operation, ir)?;
    let mut operands = operation.operands(ir).to_vec();
    let has_numbers = operation.operand_types(ir).chain(operation.result_types(ir)).all(is_number);
    let emitter = &mut Emitter::before(ir, operation);
    let results = match view {
        LifetimeStart(_) | LifetimeEnd(_) | Assume(_) | NoAliasScopeDecl(_) | DbgDeclare(_) | DbgValue(_)
        | DbgLabel(_) => Vec::new(),
        Expect(_) | ExpectWithProbability(_) | SSACopy(_) => vec![operands[0]],
        Constant(_) | Zero(_) if has_numbers => vec![constant(emitter, operation)?],
        SAddWithOverflow(_) | UAddWithOverflow(_) => vec![step_with_overflow(emitter, operation)?],
        FMulAdd(_) if has_numbers && !target.has_fma => {
            let product = emitter.apply::<arith::MulFOperation>(&operands[..2]);
            vec![emitter.apply::<arith::AddFOperation>(&[product, operands[2]])]
        }
        ICmp(_) if operands[0].ty(emitter).is::<llvm::PointerType>() => {
            let word = Type::i64(emitter.context());
            operands.iter_mut().for_each(|it| *it = emitter.yielding::<llvm::PtrToIntOperation>(&[*it], word));
            counterpart(emitter, operation, &operands)?
        }
        Bitcast(it) if operands[0].ty(emitter).shape() != it.res(emitter).ty(emitter).shape() => return None,
        Select(_) if !operands[0].ty(emitter).is_vector() => counterpart(emitter, operation, &operands)?,
        Br(_) | CondBr(_) | Switch(_) => counterpart(emitter, operation, &operands)?,
        _ if has_numbers => counterpart(emitter, operation, &operands)?,
        _ => return None,
    };
    operation.replace_with(ir, &results);
    Some(())
}

/// The attribute of an `llvm.mlir.constant` may have another type than its result.
fn constant(emitter: &mut Emitter, original: Operation) -> Option<Value> {
    let ty = original.results(emitter)[0].ty(emitter);
    let value = original.constant_value(emitter)?;
    let value: Attribute = match value.cast::<IntegerAttribute>().map(IntegerAttribute::value) {
        Some(number) => IntegerAttribute::from_bits(ty, number.resize(ty.bit_width()?, number.width() > 1)).into(),
        None => Some(value).filter(|value| value.ty() == Some(ty))?,
    };
    Some(emitter.constant(value))
}

/// A checked step of a counter, as a sum and a comparison that the loop passes can see through.
fn step_with_overflow(emitter: &mut Emitter, original: Operation) -> Option<Value> {
    let &[number, step] = original.operands(emitter) else { return None };
    let amount = step
        .constant_integer(emitter)
        .filter(|it| !it.is_negative() && super::word_bits(step.ty(emitter)) == Some(it.width()))?;
    let (most, exceeds) = match original.is::<llvm::SAddWithOverflowOperation>(emitter) {
        true => (ApInt::signed_max(amount.width()), IntegerPredicate::SignedGreater),
        false => (ApInt::all_ones(amount.width()), IntegerPredicate::UnsignedGreater),
    };
    let ty = original.results(emitter)[0].ty(emitter);
    let fields = ty.cast::<llvm::StructType>()?.fields()?;
    if !fields.iter().eq([number.ty(emitter), Type::i1(emitter.context())]) {
        return None;
    }
    let limit =
        emitter.constant(IntegerAttribute::from_bits(number.ty(emitter), most.overflowing_sub(&amount, false).0));
    let members = [emitter.apply::<arith::AddIOperation>(&[number, step]), emitter.compare(exceeds, number, limit)];
    let mut pair = emitter.yielding::<llvm::PoisonOperation>(&[], ty);
    for (position, member) in (0..).zip(members) {
        let insertion = llvm::InsertValueOperation::builder(emitter.location).container(pair).value(member);
        pair = insertion.position(&[position]).build(emitter).res(emitter);
    }
    Some(pair)
}

fn counterpart(emitter: &mut Emitter, original: Operation, operands: &[Value]) -> Option<Vec<Value>> {
    let context = emitter.context();
    let definition = *COUNTERPARTS.get(original.definition(emitter))?;
    let mut state = OperationState::new(definition, emitter.location);
    state.add_operands(operands);
    state.add_results(&original.result_types(emitter).collect::<Vec<_>>());
    if !original.operand_segments(emitter).is_empty() {
        state.set_operand_segments(original.operand_segments(emitter));
    }
    original.successors(emitter).iter().for_each(|&block| state.add_successor(block));
    for (name, value) in original.inherent_attributes(emitter) {
        let (name, value) = match name {
            "fastmathFlags" => {
                let given = FAST_MATH
                    .iter()
                    .filter(|(own, _)| FastmathFlags::decode(value).is_some_and(|it| it.contains(*own)));
                ("fastmath", FastMath::encode(context, given.fold(FastMath::NONE, |all, &(_, flag)| all | flag)))
            }
            "overflowFlags" => {
                let flags = llvm::Overflow::decode(value);
                let given = WRAPPING.iter().filter(|(own, _)| flags.is_some_and(|it| it.contains(*own)));
                (
                    name,
                    IntegerOverflow::encode(context, given.fold(IntegerOverflow::NONE, |all, &(_, flag)| all | flag)),
                )
            }
            // Both dialects number their predicates alike.
            "predicate" | "case_values" | "case_operand_segments" => (name, value),
            _ => continue,
        };
        if definition.attributes.iter().any(|declared| declared.name == name) {
            state.set_attribute(name, value);
        }
    }
    let created = emitter.create(&state);
    Some(created.results(emitter).to_vec())
}
