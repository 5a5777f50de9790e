//! Folds and constants. These are the few that mlir-opt has: LLVM is expected to do the rest.

use marlstone_ir::{
    ApInt, ArrayAttribute, DenseElementsAttribute, ElementsAttribute, FlatSymbolRefAttribute, FloatAttribute,
    IntegerAttribute, OperationState, VectorType,
    rewrite::{ImplicitConstant, prelude::*, splat_constant},
};

use crate::*;

/// A constant index of a `getelementptr` has this many bits, with its sign.
const CONSTANT_INDEX_BITS: u32 = 29;

pub(crate) static FOLDS: &[Attachment] = folds! {
    BitcastOperation | AddrSpaceCastOperation => cast,
    ExtractValueOperation => extract_value,
    GEPOperation => address,
    ICmpOperation => compare,
    OrOperation => or,
    ShlOperation => shift_left,
    ShuffleVectorOperation => shuffle,
    ZExtOperation => extend,
};

pub(crate) static CONSTANTS: &[Attachment] = &[
    Attachment(UndefOperation::definition(), &ImplicitConstant(|_, ir| *UndefValueAttribute::new(ir.context()))),
    Attachment(PoisonOperation::definition(), &ImplicitConstant(|_, ir| *PoisonValueAttribute::new(ir.context()))),
    Attachment(ZeroOperation::definition(), &ImplicitConstant(zero)),
];

fn zero<'c>(constant: Operation, ir: &Arena<'c>) -> Attribute<'c> {
    let ty = constant.results(ir)[0].ty(ir);
    let width = ty.element_type_or_self().bit_width().filter(|&width| width <= IntegerAttribute::MAX_WIDTH);
    let number = width.and_then(|width| splat_constant(ty, ApInt::zero(width)));
    number.unwrap_or_else(|| *ZeroValueAttribute::new(ir.context()))
}

pub(crate) fn materialize<'c>(
    ir: &mut dyn Create<'c>,
    value: Attribute<'c>,
    ty: Type<'c>,
    location: Location<'c>,
) -> Option<Value> {
    let is_number = value.is::<IntegerAttribute>() || value.is::<FloatAttribute>() || value.is::<ElementsAttribute>();
    let (definition, field) = match () {
        () if value.is::<UndefValueAttribute>() => (UndefOperation::definition(), None),
        () if value.is::<PoisonValueAttribute>() => (PoisonOperation::definition(), None),
        () if value.is::<ZeroValueAttribute>() => (ZeroOperation::definition(), None),
        () if value.is::<FlatSymbolRefAttribute>() && ty.is::<PointerType>() => {
            (AddressOfOperation::definition(), Some("global_name"))
        }
        () if is_number && value.ty() == Some(ty) && is_compatible(ty) => {
            (ConstantOperation::definition(), Some("value"))
        }
        () => return None,
    };
    let mut state = OperationState::new(definition, location);
    field.into_iter().for_each(|field| state.set_attribute(field, value));
    state.add_results(&[ty]);
    Some(ir.create(&state).results(ir.arena())[0])
}

/// A constant integer at the width of its value, which its attribute need not have.
fn integer(value: Value, ir: &Arena) -> Option<ApInt> {
    let number = value.constant(ir)?.cast::<IntegerAttribute>()?.value();
    let width = value.ty(ir).bit_width().filter(|&width| width <= IntegerAttribute::MAX_WIDTH)?;
    Some(number.resize(width, number.width() > 1))
}

pub(crate) fn signed_constant(value: Value, ir: &Arena) -> Option<i64> {
    integer(value, ir)?.to_i64()
}

fn of_result<'c>(operation: Operation, number: ApInt, ir: &Arena<'c>) -> Option<Folded<'c>> {
    Some(IntegerAttribute::from_bits(operation.results(ir)[0].ty(ir), number).into())
}

fn extend<'c>(extension: ZExtOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let width = extension.res(ir).ty(ir).bit_width().filter(|&width| width <= IntegerAttribute::MAX_WIDTH)?;
    of_result(*extension, integer(extension.arg(ir), ir)?.zero_extend(width), ir)
}

fn or<'c>(union: OrOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    of_result(*union, &integer(union.lhs(ir), ir)? | &integer(union.rhs(ir), ir)?, ir)
}

fn shift_left<'c>(shift: ShlOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let number = integer(shift.lhs(ir), ir)?;
    let amount = integer(shift.rhs(ir), ir)?.to_u64().filter(|&amount| amount < number.width().into())?;
    of_result(*shift, number.shift_left(amount as u32), ir)
}

/// A cast to the same type is none, and two of a kind are one.
fn cast<'c>(cast: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let source = cast.operands(ir)[0];
    let ty = cast.results(ir)[0].ty(ir);
    if source.ty(ir) == ty {
        return Some(source.into());
    }
    let earlier = source.defining_operation(ir).filter(|it| it.definition(ir) == cast.definition(ir) && *it != cast)?;
    let origin = earlier.operands(ir)[0];
    if origin.ty(ir) == ty {
        return Some(origin.into());
    }
    cast.set_operand(ir, 0, origin);
    Some(Folded::InPlace)
}

fn compare<'c>(comparison: ICmpOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let asks_equality = match comparison.predicate(ir) {
        IntegerPredicate::Eq => true,
        IntegerPredicate::Ne => false,
        _ => return None,
    };
    let (left, right) = (comparison.lhs(ir), comparison.rhs(ir));
    let is_stack_and_null = |stack: Value, null: Value| {
        stack.defined_by::<AllocaOperation>(ir).is_some() && null.defined_by::<ZeroOperation>(ir).is_some()
    };
    require(left == right || is_stack_and_null(left, right) || is_stack_and_null(right, left))?;
    let holds = ApInt::from_bool(asks_equality == (left == right));
    splat_constant(comparison.res(ir).ty(ir), holds).map(Folded::Constant)
}

fn shuffle<'c>(shuffle: ShuffleVectorOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let ty = shuffle.v1(ir).ty(ir).cast::<VectorType>().filter(|ty| !ty.is_scalable())?;
    match (ty.element_count()?, shuffle.mask(ir)) {
        (1, [0]) => Some(shuffle.v1(ir).into()),
        (1, [1]) => Some(shuffle.v2(ir).into()),
        _ => None,
    }
}

/// A step of nothing is the base, and constant indices move into the attribute.
fn address<'c>(path: GEPOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let mut variables = path.dynamic_indices(ir).iter();
    let mut indices = Vec::new();
    let mut kept = Vec::new();
    for &index in path.raw_constant_indices(ir) {
        let variable = (index == GEPOperation::DYNAMIC_INDEX).then(|| variables.next()).flatten();
        let known =
            variable.and_then(|&value| integer(value, ir)).filter(|it| it.significant_bits() <= CONSTANT_INDEX_BITS);
        indices.push(known.as_ref().map_or(index, |known| known.wrapping_to_i64(true) as i32));
        kept.extend(variable.filter(|_| known.is_none()));
    }
    if indices == [0] && path.base(ir).ty(ir) == path.res(ir).ty(ir) {
        return Some(path.base(ir).into());
    }
    require(kept.len() < path.dynamic_indices(ir).len())?;
    path.set_operand_field(ir, 1, &kept);
    path.set_raw_constant_indices(ir, &indices);
    Some(Folded::InPlace)
}

fn extract_value<'c>(extraction: ExtractValueOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let mut container = extraction.container(ir);
    let mut position = extraction.position(ir).to_vec();
    if let Some(outer) = container.defined_by::<ExtractValueOperation>(ir).filter(|&outer| outer != extraction) {
        position.splice(..0, outer.position(ir).iter().copied());
        container = outer.container(ir);
    } else if let Some(constant) = container.constant(ir) {
        return constant_member(constant, container.ty(ir), &position).map(Folded::Constant);
    } else {
        while let Some(insertion) = container.defined_by::<InsertValueOperation>(ir) {
            let inserted = insertion.position(ir);
            if inserted == position {
                return Some(insertion.value(ir).into());
            } else if let Some(rest) = position.strip_prefix(inserted) {
                position = rest.to_vec();
                container = insertion.value(ir);
            } else if inserted.starts_with(&position) || !is_defined_before(insertion.container(ir), *insertion, ir) {
                break;
            } else {
                container = insertion.container(ir);
            }
        }
    }
    require(container != extraction.container(ir))?;
    extraction.set_operand(ir, 0, container);
    extraction.set_position(ir, &position);
    Some(Folded::InPlace)
}

/// In a graph region or an unreachable block, insertions can form a ring.
fn is_defined_before(value: Value, user: Operation, ir: &Arena) -> bool {
    let definition = value.defining_operation(ir).filter(|it| it.parent_block(ir) == user.parent_block(ir));
    definition.is_none_or(|definition| definition.is_before(ir, user))
}

fn constant_member<'c>(mut constant: Attribute<'c>, mut ty: Type<'c>, position: &[i64]) -> Option<Attribute<'c>> {
    for (depth, &index) in position.iter().enumerate() {
        if let Some(members) = constant.cast::<ArrayAttribute>() {
            constant = members.get(index as usize)?;
            ty = DataLayout::default().member(ty, index).ok()?.0;
        } else if let Some(elements) = constant.cast::<DenseElementsAttribute>() {
            let mut number = 0;
            for &index in &position[depth..] {
                let array = ty.cast::<LlvmArrayType>()?;
                number = number * array.length() + index;
                ty = array.element_type();
            }
            return elements.get(number as usize).filter(|element| element.ty() == Some(ty));
        } else {
            let is_uniform = constant.is::<ZeroValueAttribute>()
                || constant.is::<UndefValueAttribute>()
                || constant.is::<PoisonValueAttribute>();
            require(is_uniform)?;
        }
    }
    Some(constant)
}
