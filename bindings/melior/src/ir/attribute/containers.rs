//! Attributes that hold a list.

use marlstone::ir::{self, DenseArrayAttribute};

use super::{Attribute, AttributeLike, narrow_attributes, view};
use crate::{Context, Error, error::OrOutOfBounds, ir::Identifier, store::lasting};

narrow_attributes! {
    /// `[a, b]`
    ArrayAttribute if is_array, "array";
    /// `array<i32: 1, 2>`
    DenseI32ArrayAttribute if is_dense_i32_array, "dense i32 array";
    /// `array<i64: 1, 2>`
    DenseI64ArrayAttribute if is_dense_i64_array, "dense i64 array";
    /// `{a = 1, b}`
    DictionaryAttribute if is_dictionary, "dictionary";
    /// `strided<[4, 1], offset: 2>`
    StridedLayoutAttribute if is_strided_layout, "strided layout";
}

macro_rules! length {
    ($native:ty) => {
        /// How many elements it has.
        pub fn len(&self) -> usize {
            self.0.view(|_, it| view::<$native>(it).len())
        }

        /// Whether it has no element.
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }
    };
}

impl<'c> ArrayAttribute<'c> {
    /// The array of these attributes.
    pub fn new(context: &'c Context, values: &[Attribute<'c>]) -> Self {
        Self(context.0.with(|scope| scope.lift(ir::ArrayAttribute::new(scope.context, scope.all(values)))))
    }

    length!(ir::ArrayAttribute);

    /// One of its elements.
    pub fn element(&self, index: usize) -> Result<Attribute<'c>, Error> {
        let element = self.0.view(|scope, it| Some(scope.lift(view::<ir::ArrayAttribute>(it).get(index)?)));
        element.or_out_of_bounds("array element", index, self)
    }
}

macro_rules! dense_arrays {
    ($($name:ident of $element:ty: $new:ident $read:ident;)*) => {$(
        impl<'c> $name<'c> {
            /// The array of these numbers.
            pub fn new(context: &'c Context, values: &[$element]) -> Self {
                Self(context.0.with(|scope| scope.lift(DenseArrayAttribute::$new(scope.context, values))))
            }

            length!(DenseArrayAttribute);

            /// One of its elements.
            pub fn element(&self, index: usize) -> Result<$element, Error> {
                let element = self.0.view(|_, it| view::<DenseArrayAttribute>(it).$read()?.get(index).copied());
                element.or_out_of_bounds("array element", index, self)
            }
        }
    )*};
}

dense_arrays! {
    DenseI32ArrayAttribute of i32: i32s as_i32s;
    DenseI64ArrayAttribute of i64: i64s as_i64s;
}

impl<'c> DictionaryAttribute<'c> {
    /// The dictionary of these entries.
    pub fn new(context: &'c Context, elements: &[(Identifier<'c>, Attribute<'c>)]) -> Self {
        Self(context.0.with(|scope| {
            let name = |name: Identifier| ir::StringAttribute::new(scope.context, name.text());
            let entries = elements.iter().map(|&(key, value)| (name(key), scope.get(value)));
            scope.lift(ir::DictionaryAttribute::new(scope.context, entries))
        }))
    }

    length!(ir::DictionaryAttribute);

    /// One of its entries, in order of name.
    pub fn element(&self, index: usize) -> Result<(Identifier<'c>, Attribute<'c>), Error> {
        let entry = self.0.view(|scope, it| {
            let (name, value) = view::<ir::DictionaryAttribute>(it).iter().nth(index)?;
            Some((Identifier::of(scope.store, lasting(name.as_str())), scope.lift(value)))
        });
        entry.or_out_of_bounds("dictionary element", index, self)
    }

    /// The value under a name.
    pub fn element_by_name(&self, name: &str) -> Option<Attribute<'c>> {
        self.0.view(|scope, it| Some(scope.lift(view::<ir::DictionaryAttribute>(it).get(name)?)))
    }
}

impl<'c> StridedLayoutAttribute<'c> {
    /// The layout of that offset and those strides, in elements.
    pub fn new(context: &'c Context, offset: i64, strides: &[i64]) -> Self {
        Self(context.0.with(|scope| scope.lift(ir::StridedLayoutAttribute::new(scope.context, offset, strides))))
    }

    /// Its offset.
    pub fn offset(&self) -> i64 {
        self.0.view(|_, it| view::<ir::StridedLayoutAttribute>(it).offset())
    }

    /// How many strides it has.
    pub fn stride_count(&self) -> usize {
        self.0.view(|_, it| view::<ir::StridedLayoutAttribute>(it).strides().len())
    }

    /// One of its strides.
    pub fn stride(&self, index: usize) -> Result<i64, Error> {
        let stride = self.0.view(|_, it| view::<ir::StridedLayoutAttribute>(it).strides().get(index).copied());
        stride.or_out_of_bounds("stride", index, self)
    }
}
