//! Integer, function and tuple types.

use marlstone::ir::{self, Signedness};

use super::{Type, TypeLike, narrow_types, view};
use crate::{Context, Error, error::OrOutOfBounds};

narrow_types! {
    /// An integer of some width.
    IntegerType if is_integer, "integer";
    /// A function's inputs and results.
    FunctionType if is_function, "function";
    /// A fixed list of types.
    TupleType if is_tuple, "tuple";
}

impl<'c> IntegerType<'c> {
    fn with_signedness(context: &'c Context, bits: u32, signedness: Signedness) -> Self {
        Self(context.0.with(|scope| scope.lift(ir::IntegerType::with_signedness(scope.context, bits, signedness))))
    }

    fn signedness(self) -> Signedness {
        self.0.view(|_, ty| view::<ir::IntegerType>(ty).signedness())
    }

    /// `iN`
    pub fn new(context: &'c Context, bits: u32) -> Self {
        Self::with_signedness(context, bits, Signedness::Signless)
    }

    /// `siN`
    pub fn signed(context: &'c Context, bits: u32) -> Self {
        Self::with_signedness(context, bits, Signedness::Signed)
    }

    /// `uiN`
    pub fn unsigned(context: &'c Context, bits: u32) -> Self {
        Self::with_signedness(context, bits, Signedness::Unsigned)
    }

    /// Its number of bits.
    pub fn width(&self) -> u32 {
        self.0.view(|_, ty| view::<ir::IntegerType>(ty).width())
    }

    /// Whether it is an `siN`.
    pub fn is_signed(&self) -> bool {
        self.signedness() == Signedness::Signed
    }

    /// Whether it is an `iN`.
    pub fn is_signless(&self) -> bool {
        self.signedness() == Signedness::Signless
    }

    /// Whether it is a `uiN`.
    pub fn is_unsigned(&self) -> bool {
        self.signedness() == Signedness::Unsigned
    }
}

impl<'c> FunctionType<'c> {
    /// `(inputs) -> (results)`
    pub fn new(context: &'c Context, inputs: &[Type<'c>], results: &[Type<'c>]) -> Self {
        Self(context.0.with(|it| it.lift(ir::FunctionType::new(it.context, it.all(inputs), it.all(results)))))
    }

    /// One of its inputs.
    pub fn input(&self, index: usize) -> Result<Type<'c>, Error> {
        let input = self.0.view(|scope, ty| Some(scope.lift(view::<ir::FunctionType>(ty).inputs().get(index)?)));
        input.or_out_of_bounds("function input", index, self)
    }

    /// One of its results.
    pub fn result(&self, index: usize) -> Result<Type<'c>, Error> {
        let result = self.0.view(|scope, ty| Some(scope.lift(view::<ir::FunctionType>(ty).results().get(index)?)));
        result.or_out_of_bounds("function result", index, self)
    }

    /// How many inputs it has.
    pub fn input_count(&self) -> usize {
        self.0.view(|_, ty| view::<ir::FunctionType>(ty).inputs().len())
    }

    /// How many results it has.
    pub fn result_count(&self) -> usize {
        self.0.view(|_, ty| view::<ir::FunctionType>(ty).results().len())
    }
}

impl<'c> TupleType<'c> {
    /// `tuple<types>`
    pub fn new(context: &'c Context, types: &[Type<'c>]) -> Self {
        Self(context.0.with(|scope| scope.lift(ir::TupleType::new(scope.context, scope.all(types)))))
    }

    /// One of its types.
    pub fn r#type(&self, index: usize) -> Result<Type<'c>, Error> {
        let field = self.0.view(|scope, ty| Some(scope.lift(view::<ir::TupleType>(ty).types().get(index)?)));
        field.or_out_of_bounds("tuple field", index, self)
    }

    /// How many types it holds.
    pub fn type_count(&self) -> usize {
        self.0.view(|_, ty| view::<ir::TupleType>(ty).types().len())
    }
}
