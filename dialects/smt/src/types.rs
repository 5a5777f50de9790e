//! The sorts, which are the dialect's types, and its attributes.

use marlstone_ir::display::Printer;
use marlstone_ir::{IntegerAttribute, IntegerType, Result, Type, bail, ensure};
use marlstone_parser::{Delimiter, ParseLists, Parser, prelude::*};

types! {
    /// True or false.
    type Boolean = "smt.bool" {}

    /// An integer of any size.
    type Int = "smt.int" {}

    /// A fixed number of bits.
    type BitVector = "smt.bv" {
        parameters { width: Positive<I64> }
        syntax: format("`<` $width `>`"),
    }

    /// A map from every value of one sort to a value of another.
    type SmtArray = "smt.array" {
        parameters { domain_type: AnyType, range_type: AnyType }
        syntax: format("`<` `[` $domain_type `->` $range_type `]` `>`"),
        verify: |array: SmtArrayType| verify_sorts([array.domain_type(), array.range_type()], ANY_SORT),
    }

    /// An uninterpreted function.
    type Func = "smt.func" {
        parameters { domain_types: ListOf<AnyType>, range_type: AnyType }
        syntax: format("`<` `(` $domain_types `)` ` ` $range_type `>`"),
        verify: verify_func,
    }

    /// An uninterpreted sort, which may take other sorts as parameters.
    type Sort = "smt.sort" {
        parameters { identifier: Str, sort_params?: ListOf<AnyType> }
        syntax: format("`<` $identifier (`[` $sort_params^ `]`)? `>`"),
        verify: |sort: SortType| verify_sorts(sort.sort_params().unwrap_or_default(), VALUE_SORT),
    }
}

attributes! {
    /// The value of a bit vector: `#smt.bv<5> : !smt.bv<8>`.
    attribute Bits = "smt.bv" {
        parameters { value: AnyInteger, sort: AnyType }
        syntax: custom(parse_bits, print_bits),
        verify: verify_bits,
        ty: sort,
    }
}

enumeration! {
    /// How two bit vectors are ordered, as signed or unsigned numbers.
    pub enum BitVectorPredicate: integer(64) {
        Slt as "slt", Sle as "sle", Sgt as "sgt", Sge as "sge", Ult as "ult", Ule as "ule", Ugt as "ugt", Uge as "uge"
    }

    /// How two integers are ordered.
    pub enum IntPredicate: integer(64) { Lt as "lt", Le as "le", Gt as "gt", Ge as "ge" }
}

pub(crate) const BOOLEAN: TypeConstraint = exactly("!smt.bool", |context| *BooleanType::new(context));
pub(crate) const INT: TypeConstraint = exactly("!smt.int", |context| *IntType::new(context));
pub(crate) const BIT_VECTOR: TypeConstraint = satisfying("an !smt.bv", |ty| ty.is::<BitVectorType>());
pub(crate) const ARRAY: TypeConstraint = satisfying("an !smt.array", |ty| ty.is::<SmtArrayType>());
pub(crate) const FUNC: TypeConstraint = satisfying("an !smt.func", |ty| ty.is::<FuncType>());
pub(crate) const VALUE_SORT: TypeConstraint =
    one_of(&[BOOLEAN, INT, BIT_VECTOR, ARRAY, satisfying("an !smt.sort", |ty| ty.is::<SortType>())]);
pub(crate) const ANY_SORT: TypeConstraint = one_of(&[VALUE_SORT, FUNC]);
pub(crate) const FOREIGN: TypeConstraint = satisfying("a type of another dialect", |ty| !ANY_SORT.accepts(ty));

pub(crate) fn domain(array: Type<'_>) -> Option<Type<'_>> {
    Some(array.cast::<SmtArrayType>()?.domain_type())
}

/// What an array or a function maps to.
pub(crate) fn range(ty: Type<'_>) -> Option<Type<'_>> {
    ty.cast::<SmtArrayType>().map(|array| array.range_type()).or_else(|| Some(ty.cast::<FuncType>()?.range_type()))
}

pub(crate) fn width(ty: Type) -> Result<i64> {
    let Some(bits) = ty.cast::<BitVectorType>() else { bail!("needs a bit vector, not {ty}") };
    Ok(bits.width())
}

pub(crate) fn verify_sorts<'c>(types: impl IntoIterator<Item = Type<'c>>, allowed: TypeConstraint) -> Result<()> {
    for ty in types {
        ensure!(allowed.accepts(ty), "cannot have {ty} as a sort here");
    }
    Ok(())
}

fn verify_func(func: FuncType) -> Result<()> {
    ensure!(!func.domain_types().is_empty(), "a function needs an argument");
    verify_sorts(func.domain_types().into_iter().chain([func.range_type()]), VALUE_SORT)
}

fn parse_bits<'c>(parser: &mut Parser<'_, 'c>, ty: Option<Type<'c>>) -> Result<BitsAttribute<'c>> {
    let value = parser.enclosed(Delimiter::Angle, crate::syntax::parse_literal)?;
    let Some(sort) = ty.filter(|&ty| BIT_VECTOR.accepts(ty)) else {
        return Err(parser.error("`#smt.bv` needs a bit vector as its type"));
    };
    let needed = if value.is_negative() { value.significant_bits() } else { value.active_bits() };
    let widths = needed.max(1)..=IntegerType::MAX_WIDTH;
    let Some(width) = u32::try_from(width(sort)?).ok().filter(|width| widths.contains(width)) else {
        return Err(parser.error(format_args!("this value cannot be a constant of {sort}")));
    };
    let value = IntegerAttribute::from_bits(Type::integer(parser.context(), width), value.resize(width, true));
    Ok(BitsAttribute::new(parser.context(), value, sort))
}

fn print_bits<'c>(printer: &mut Printer<'c>, bits: BitsAttribute<'c>) {
    printer.text("<");
    printer.wide_integer(bits.value().value(), true);
    printer.text(">");
}

fn verify_bits(bits: BitsAttribute) -> Result<()> {
    ensure!(i64::from(bits.value().value().width()) == width(bits.sort())?, "the value must be as wide as its type");
    Ok(())
}
