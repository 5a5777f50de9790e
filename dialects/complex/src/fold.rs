//! The folds and canonicalization patterns.

use marlstone_arith as arith;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::rewrite::MaterializeConstant;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{ApFloat, ArrayAttribute, ComplexType, FloatAttribute, OperationView};

use crate::operations::*;

pub(crate) const MATERIALIZE_CONSTANT: MaterializeConstant = MaterializeConstant(materialize);

pub(crate) static FOLDS: &[Attachment] = folds! {
    AddOperation => add,
    SubOperation => subtract,
    MulOperation | DivOperation => by_one,
    NegOperation => inverse_of::<NegOperation>,
    ConjOperation => inverse_of::<ConjOperation>,
    ExpOperation => cancel::<LogOperation>,
    LogOperation => cancel::<ExpOperation>,
    ReOperation | ImOperation => part,
    CreateOperation => create,
    BitcastOperation => same_type,
};

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    ReOperation | ImOperation => [negate_part],
    BitcastOperation | arith::BitcastOperation => [merge_bitcasts],
};

fn materialize<'c>(ir: &mut dyn Create<'c>, value: Attribute<'c>, ty: Type<'c>, at: Location<'c>) -> Option<Value> {
    match value.cast::<ArrayAttribute>().filter(|_| ty.is::<ComplexType>()) {
        Some(parts) => Some(ConstantOperation::builder(at).value(parts).complex(ty).build(ir).complex(ir.arena())),
        None => arith::MATERIALIZE_CONSTANT.0(ir, value, ty, at),
    }
}

fn operands_of<'a, V: OperationView>(value: Value, ir: &'a Arena) -> Option<&'a [Value]> {
    Some(value.defined_by::<V>(ir)?.into().operands(ir))
}

fn constant_parts(value: Value, ir: &Arena) -> Option<[ApFloat; 2]> {
    let parts = value.constant(ir)?.cast::<ArrayAttribute>()?;
    let part = |index| Some(parts.get(index)?.cast::<FloatAttribute>()?.value());
    Some([part(0)?, part(1)?])
}

fn is_zero(value: Value, is_negative: bool, ir: &Arena) -> bool {
    constant_parts(value, ir)
        .is_some_and(|parts| parts.iter().all(|it| it.is_zero() && it.is_negative() == is_negative))
}

/// Cancelling an operation against its inverse changes rounding, overflow and NaNs, so it needs leave.
fn may_reassociate(operation: Operation, ir: &Arena) -> bool {
    allows(operation, arith::FastMath::REASSOCIATE, ir)
}

fn allows(operation: Operation, liberties: arith::FastMath, ir: &Arena) -> bool {
    let flags = operation.attribute(ir, "fastmath").and_then(<arith::FastMath as AttributeKind>::decode);
    flags.is_some_and(|flags| flags.contains(liberties))
}

fn cancel<'c, V: OperationView>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    inverse_of::<V>(operation, ir).filter(|_| may_reassociate(operation, ir))
}

fn add<'c>(sum: AddOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = (sum.lhs(ir), sum.rhs(ir));
    let minuend =
        |difference, other| operands_of::<SubOperation>(difference, ir).filter(|it| it[1] == other).map(|it| it[0]);
    // Adding a positive zero would turn a negative one positive.
    let ignores_sign = sum.fastmath(ir).contains(arith::FastMath::NO_SIGNED_ZEROS);
    let is_neutral = is_zero(rhs, true, ir) || ignores_sign && is_zero(rhs, false, ir);
    minuend(lhs, rhs)
        .or_else(|| minuend(rhs, lhs))
        .filter(|_| may_reassociate(*sum, ir))
        .or(is_neutral.then_some(lhs))
        .map(Folded::from)
}

fn subtract<'c>(difference: SubOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = (difference.lhs(ir), difference.rhs(ir));
    let addend = operands_of::<AddOperation>(lhs, ir).filter(|it| it[1] == rhs).map(|it| it[0]);
    addend.filter(|_| may_reassociate(*difference, ir)).or(is_zero(rhs, false, ir).then_some(lhs)).map(Folded::from)
}

/// The products with the imaginary zero spread a NaN, turn an infinity into one, and may flip the sign of a zero.
fn by_one<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let liberties = arith::FastMath::NO_NANS | arith::FastMath::NO_INFINITIES | arith::FastMath::NO_SIGNED_ZEROS;
    require(allows(operation, liberties, ir))?;
    let [real, imaginary] = constant_parts(operation.operands(ir)[1], ir)?;
    (real.is_exactly(1.0) && imaginary.is_zero()).then(|| operation.operands(ir)[0].into())
}

fn inverse_of<'c, V: OperationView>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    Some(operands_of::<V>(operation.operands(ir)[0], ir)?[0].into())
}

fn part<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (number, index) = (operation.operands(ir)[0], usize::from(operation.is::<ImOperation>(ir)));
    match operands_of::<CreateOperation>(number, ir) {
        Some(parts) => Some(parts[index].into()),
        None => number.constant(ir)?.cast::<ArrayAttribute>()?.get(index).map(Folded::from),
    }
}

fn create<'c>(create: CreateOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let number = operands_of::<ReOperation>(create.real(ir), ir)?;
    (number == operands_of::<ImOperation>(create.imaginary(ir), ir)?).then(|| number[0].into())
}

fn same_type<'c>(cast: BitcastOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    (cast.operand(ir).ty(ir) == cast.result(ir).ty(ir)).then(|| cast.operand(ir).into())
}

/// A part of `-(a + bi)` is `-a` or `-b`.
fn negate_part(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let number = operands_of::<NegOperation>(operation.operands(rewriter)[0], rewriter)?[0];
    let part = operands_of::<CreateOperation>(number, rewriter)?[usize::from(operation.is::<ImOperation>(rewriter))];
    let negated = arith::NegFOperation::builder(operation.location(rewriter)).operand(part).build(rewriter);
    rewriter.replace_with(operation, negated)
}

fn merge_bitcasts(cast: Operation, rewriter: &mut Rewriter) -> Matched {
    let middle = cast.operands(rewriter)[0];
    let plain =
        operands_of::<arith::BitcastOperation>(middle, rewriter).filter(|_| cast.is::<BitcastOperation>(rewriter));
    let source = Some(operands_of::<BitcastOperation>(middle, rewriter).or(plain)?[0]).filter(|&it| it != middle)?;
    let types = [source.ty(rewriter), cast.results(rewriter)[0].ty(rewriter)];
    let definition = match types.map(|ty| ty.is::<ComplexType>()) {
        _ if types[0] == types[1] => return rewriter.replace(cast, &[source]),
        [true, true] => return None,
        [false, false] => arith::BitcastOperation::definition(),
        _ => BitcastOperation::definition(),
    };
    let mut state = marlstone_ir::OperationState::new(definition, cast.location(rewriter));
    state.add_operands(&[source]);
    state.add_results(&types[1..]);
    let merged = rewriter.create(&state);
    rewriter.replace_with(cast, merged)
}
