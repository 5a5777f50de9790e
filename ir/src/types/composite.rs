//! Complex, tuple and function types.

use smallvec::SmallVec;

use super::{Type, TypeData, TypeList};
use crate::Context;
use crate::uniqued::{unpack, view};

view! {
    /// `complex<f32>`: a real and an imaginary part.
    ComplexType(Type) if TypeData::Complex(_)
}

impl<'c> ComplexType<'c> {
    /// The complex type whose parts are of type `element`.
    pub fn new(element: impl Into<Type<'c>>) -> Self {
        let element = element.into();
        Self(Type::intern(element.context(), TypeData::Complex(element.id())))
    }

    /// The type of each part.
    pub fn element_type(self) -> Type<'c> {
        unpack!(self, TypeData::Complex(element) => self.type_at(*element))
    }
}

view! {
    /// `tuple<i32, f32>`: a fixed sequence of any types.
    TupleType(Type) if TypeData::Tuple(_)
}

impl<'c> TupleType<'c> {
    /// The tuple of those types.
    pub fn new(context: &'c Context, types: impl IntoIterator<Item = Type<'c>>) -> Self {
        Self(Type::intern(context, TypeData::Tuple(types.into_iter().map(Type::id).collect())))
    }

    /// The members' types.
    pub fn types(self) -> TypeList<'c> {
        unpack!(self, TypeData::Tuple(types) => TypeList::new(self.context(), types))
    }
}

view! {
    /// `(i32, i32) -> f32`: a signature.
    FunctionType(Type) if TypeData::Function { .. }
}

impl<'c> FunctionType<'c> {
    /// The signature from `inputs` to `results`.
    pub fn new(
        context: &'c Context,
        inputs: impl IntoIterator<Item = Type<'c>>,
        results: impl IntoIterator<Item = Type<'c>>,
    ) -> Self {
        let mut types: SmallVec<_> = inputs.into_iter().map(Type::id).collect();
        let input_count = types.len() as u32;
        types.extend(results.into_iter().map(Type::id));
        Self(Type::intern(context, TypeData::Function { types, input_count }))
    }

    /// The arguments' types.
    pub fn inputs(self) -> TypeList<'c> {
        let ids = unpack!(self, TypeData::Function { types, input_count } => &types[..*input_count as usize]);
        TypeList::new(self.context(), ids)
    }

    /// The results' types.
    pub fn results(self) -> TypeList<'c> {
        let ids = unpack!(self, TypeData::Function { types, input_count } => &types[*input_count as usize..]);
        TypeList::new(self.context(), ids)
    }
}
