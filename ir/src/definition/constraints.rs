//! What a declaration may demand of a type or a region.

use std::fmt;

use crate::{ComplexType, Context, MemRefType, RankedTensorType, ShapedType, Type, UnrankedMemRefType};

/// A set of types, built from the constants and functions of this module. It displays as a noun phrase.
#[derive(Clone, Copy)]
pub struct TypeConstraint(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Any,
    Satisfying(&'static str, fn(Type) -> bool),
    Exactly(&'static str, for<'c> fn(&'c Context) -> Type<'c>),
    OneOf(&'static [TypeConstraint]),
    AllOf(&'static [TypeConstraint]),
    Like(&'static TypeConstraint),
    Containing(&'static TypeConstraint, &'static TypeConstraint),
    Rank(usize, usize),
}

impl TypeConstraint {
    /// Whether the type is in the set.
    pub fn accepts(&self, ty: Type) -> bool {
        match self.0 {
            Kind::Any => true,
            Kind::Satisfying(_, test) => test(ty),
            Kind::Exactly(_, build) => build(ty.context()) == ty,
            Kind::OneOf(options) => options.iter().any(|option| option.accepts(ty)),
            Kind::AllOf(parts) => parts.iter().all(|part| part.accepts(ty)),
            Kind::Like(scalar) => {
                scalar.accepts(ty) || (ty.is_vector() || ty.is_tensor()) && scalar.accepts(ty.element_type_or_self())
            }
            Kind::Containing(container, element) => {
                let inner =
                    || ty.cast::<ComplexType>().map_or_else(|| ty.element_type_or_self(), |ty| ty.element_type());
                container.accepts(ty) && element.accepts(inner())
            }
            Kind::Rank(least, most) => ty.shape().is_some_and(|shape| (least..=most).contains(&shape.len())),
        }
    }

    pub(super) fn only_type(&self) -> Option<for<'c> fn(&'c Context) -> Type<'c>> {
        match self.0 {
            Kind::Exactly(_, build) => Some(build),
            _ => None,
        }
    }
}

impl fmt::Display for TypeConstraint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let joined = |parts: &[Self], joint| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(joint);
        match self.0 {
            Kind::Any => formatter.write_str("any type"),
            Kind::Satisfying(summary, _) | Kind::Exactly(summary, _) => formatter.write_str(summary),
            Kind::OneOf(options) => formatter.write_str(&joined(options, " or ")),
            Kind::AllOf(parts) => formatter.write_str(&joined(parts, ", ")),
            Kind::Like(scalar) => write!(formatter, "{scalar}, alone or in a vector or tensor"),
            Kind::Containing(container, Self(Kind::Any)) => container.fmt(formatter),
            Kind::Containing(container, element) => write!(formatter, "{container} whose element is {element}"),
            Kind::Rank(least, most) if least == most => write!(formatter, "of rank {least}"),
            Kind::Rank(least, usize::MAX) => write!(formatter, "of rank {least} or more"),
            Kind::Rank(least, most) => write!(formatter, "of rank {least} to {most}"),
        }
    }
}

/// The types that pass a test. `summary` completes "must be ...".
pub const fn satisfying(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint(Kind::Satisfying(summary, test))
}

/// One type, which syntax and builders can therefore leave out.
pub const fn exactly(summary: &'static str, build: for<'c> fn(&'c Context) -> Type<'c>) -> TypeConstraint {
    TypeConstraint(Kind::Exactly(summary, build))
}

/// The union of sets.
pub const fn one_of(options: &'static [TypeConstraint]) -> TypeConstraint {
    TypeConstraint(Kind::OneOf(options))
}

/// The intersection of sets.
pub const fn all_of(parts: &'static [TypeConstraint]) -> TypeConstraint {
    TypeConstraint(Kind::AllOf(parts))
}

/// A scalar, or a vector or tensor of it.
pub const fn like(scalar: &'static TypeConstraint) -> TypeConstraint {
    TypeConstraint(Kind::Like(scalar))
}

/// A shaped or complex `container` whose element type is in `element`.
pub const fn containing(container: &'static TypeConstraint, element: &'static TypeConstraint) -> TypeConstraint {
    TypeConstraint(Kind::Containing(container, element))
}

/// A shaped type whose rank is between the bounds, inclusive.
pub const fn rank(least: usize, most: usize) -> TypeConstraint {
    TypeConstraint(Kind::Rank(least, most))
}

macro_rules! containers {
    ($($name:ident = $container:ident;)*) => {$(
        #[doc = concat!("[`", stringify!($container), "`] with a given element.")]
        pub const fn $name(element: &'static TypeConstraint) -> TypeConstraint {
            containing(&$container, element)
        }
    )*};
}

containers! {
    tensor_of = ANY_TENSOR;
    ranked_tensor_of = RANKED_TENSOR;
    memref_of = ANY_MEMREF;
    vector_of = ANY_VECTOR;
    complex_of = ANY_COMPLEX;
}

macro_rules! named {
    ($($name:ident = $constructor:ident($summary:literal, $function:expr);)*) => {$(
        #[doc = concat!("Accepts ", $summary, ".")]
        pub const $name: TypeConstraint = $constructor($summary, $function);
    )*};
}

named! {
    INDEX = exactly("index", |context| Type::index(context));
    I1 = exactly("i1", |context| Type::i1(context));
    I8 = exactly("i8", |context| Type::i8(context));
    I16 = exactly("i16", |context| Type::i16(context));
    I32 = exactly("i32", |context| Type::i32(context));
    I64 = exactly("i64", |context| Type::i64(context));
    F16 = exactly("f16", |context| Type::f16(context));
    BF16 = exactly("bf16", |context| Type::bf16(context));
    F32 = exactly("f32", |context| Type::f32(context));
    F64 = exactly("f64", |context| Type::f64(context));
    ANY_INTEGER = satisfying("an integer", |ty| ty.is_integer());
    SIGNLESS_INTEGER = satisfying("a signless integer", |ty| ty.is_signless_integer());
    SIGNLESS_INTEGER_OR_INDEX = satisfying("a signless integer or index", |ty| ty.is_signless_integer() || ty.is_index());
    ANY_FLOAT = satisfying("a float", |ty| ty.is_float());
    ANY_COMPLEX = satisfying("a complex number", |ty| ty.is::<ComplexType>());
    ANY_TENSOR = satisfying("a tensor", |ty| ty.is_tensor());
    RANKED_TENSOR = satisfying("a ranked tensor", |ty| ty.is::<RankedTensorType>());
    ANY_MEMREF = satisfying("a ranked memref", |ty| ty.is::<MemRefType>());
    UNRANKED_MEMREF = satisfying("an unranked memref", |ty| ty.is::<UnrankedMemRefType>());
    ANY_BASE_MEMREF = satisfying("a memref", |ty| ty.is::<MemRefType>() || ty.is::<UnrankedMemRefType>());
    STRIDED_MEMREF = satisfying("a strided memref", |ty| {
        ty.cast::<MemRefType>().is_some_and(|memref| memref.strides_and_offset().is_some())
    });
    ANY_VECTOR = satisfying("a vector", |ty| ty.is_vector());
    ANY_SHAPED = satisfying("a tensor, memref or vector", |ty| ty.is::<ShapedType>());
    STATIC_SHAPE = satisfying("of static shape", |ty| ty.shape().is_some_and(|shape| !shape.contains(&crate::DYNAMIC)));
}

/// Accepts every type.
pub const ANY_TYPE: TypeConstraint = TypeConstraint(Kind::Any);
/// Accepts a float, or a vector or tensor of floats.
pub const FLOAT_LIKE: TypeConstraint = like(&ANY_FLOAT);
/// Accepts `i1`, or a vector or tensor of it.
pub const BOOL_LIKE: TypeConstraint = like(&I1);
/// Accepts a signless integer or index, or a vector or tensor of them.
pub const INTEGER_LIKE: TypeConstraint = like(&SIGNLESS_INTEGER_OR_INDEX);

/// How many blocks a region may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionConstraint {
    pub(crate) may_be_empty: bool,
    pub(crate) may_branch: bool,
}

/// Any number of blocks.
pub const ANY_REGION: RegionConstraint = RegionConstraint { may_be_empty: true, may_branch: true };
/// Exactly one block.
pub const SINGLE_BLOCK: RegionConstraint = RegionConstraint { may_be_empty: false, may_branch: false };
/// No block or one.
pub const AT_MOST_ONE_BLOCK: RegionConstraint = RegionConstraint { may_be_empty: true, may_branch: false };
/// One block or more.
pub const NON_EMPTY: RegionConstraint = RegionConstraint { may_be_empty: false, may_branch: true };

impl RegionConstraint {
    /// Whether the region may have more than one block.
    #[doc(hidden)]
    pub fn admits_several_blocks(self) -> bool {
        self.may_branch
    }
}

impl fmt::Display for RegionConstraint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match (self.may_be_empty, self.may_branch) {
            (true, true) => "any number of blocks",
            (false, false) => "exactly one block",
            (true, false) => "at most one block",
            (false, true) => "at least one block",
        })
    }
}
