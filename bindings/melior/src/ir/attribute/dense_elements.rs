use std::ffi::c_void;

use marlstone::ir::{
    self, ApInt, DenseElementsAttribute as Numbers, DenseStringElementsAttribute as Strings, ShapedType,
};

use super::{Attribute, AttributeLike, narrow_attributes, view};
use crate::{
    Error, StringRef,
    error::OrOutOfBounds,
    ir::{Type, TypeLike},
    store::{Scope, lasting},
};

narrow_attributes! {
    /// Every element of a tensor or vector, or one element that stands for all.
    ///
    /// # Panics
    /// A constructor that returns no `Result` panics if the values do not suit the type in kind or number.
    DenseElementsAttribute if is_dense_elements, "dense elements";
}

/// A Rust number as an element.
trait Element: Copy {
    const KIND: &'static str;

    fn pack<'n>(ty: ShapedType<'n>, values: &[Self]) -> ir::Result<Numbers<'n>>;
    fn unpack(element: ir::Attribute) -> Option<Self>;
}

macro_rules! integer_elements {
    ($($type:ty: |$bits:ident| $value:expr;)*) => {$(
        impl Element for $type {
            const KIND: &'static str = "integer";

            fn pack<'n>(ty: ShapedType<'n>, values: &[Self]) -> ir::Result<Numbers<'n>> {
                ir::ensure!(ty.element_type().is_integer_or_index(), "{ty} does not hold integers");
                Ok(Numbers::from_bits(ty, values.iter().map(|&value| ApInt::from_i128(65, value.into()))))
            }

            fn unpack(element: ir::Attribute) -> Option<Self> {
                let $bits = element.cast::<ir::IntegerAttribute>()?.to_i64();
                Some($value)
            }
        }
    )*};
}

integer_elements! {
    bool: |bits| bits != 0;
    i8: |bits| bits as i8;
    i16: |bits| bits as i16;
    i32: |bits| bits as i32;
    i64: |bits| bits;
    u8: |bits| bits as u8;
    u16: |bits| bits as u16;
    u32: |bits| bits as u32;
    u64: |bits| bits as u64;
}

macro_rules! float_elements {
    ($($type:ty: $read:ident;)*) => {$(
        impl Element for $type {
            const KIND: &'static str = "floating point";

            fn pack<'n>(ty: ShapedType<'n>, values: &[Self]) -> ir::Result<Numbers<'n>> {
                let Some(format) = ty.element_type().float_format() else { ir::bail!("{ty} does not hold floats") };
                let convert = |value: ir::ApFloat| match value.format() == format {
                    true => value,
                    false => value.convert(format, Default::default()).value,
                };
                Ok(Numbers::from_bits(ty, values.iter().map(|&value| convert(value.into()).to_ap_int())))
            }

            fn unpack(element: ir::Attribute) -> Option<Self> {
                Some(element.cast::<ir::FloatAttribute>()?.value().$read())
            }
        }
    )*};
}

float_elements! {
    f32: to_f32;
    f64: to_f64;
}

/// Constructors from a slice or one value, and readers of one element or the splat.
macro_rules! typed_methods {
    ($($type:ty: $(values $values:ident)? $(element $element:ident)? $(splat $splat:ident $splat_value:ident)?;)*) => {$(
        $(#[doc = concat!("The elements of a shaped type, from `", stringify!($type), "`s.")]
        pub fn $values(r#type: Type<'c>, values: &[$type]) -> Self {
            Self::build(r#type, |_, ty| Ok(Element::pack(ty, values)?.into()))
        })?

        $(#[doc = concat!("One element in row-major order, as `", stringify!($type), "`.")]
        pub fn $element(&self, index: usize) -> Result<$type, Error> {
            self.number(index)
        })?

        $(#[doc = concat!("The same `", stringify!($type), "` throughout a shaped type.")]
        pub fn $splat(r#type: Type<'c>, value: $type) -> Self {
            Self::build(r#type, |_, ty| Ok(Element::pack(ty, &[value])?.into()))
        }

        #[doc = concat!("The one element of a splat, as `", stringify!($type), "`. It panics if that is of another kind.")]
        pub fn $splat_value(&self) -> $type {
            let element = self.splat_value();
            element.view(|_, it| Element::unpack(it)).unwrap_or_else(|| panic!("{element} is of another kind"))
        })?
    )*};
}

impl<'c> DenseElementsAttribute<'c> {
    fn try_build(
        ty: Type<'c>,
        make: impl for<'n> FnOnce(Scope<'n>, ShapedType<'n>) -> ir::Result<ir::Attribute<'n>>,
    ) -> ir::Result<Self> {
        ty.to_raw().with(|scope, ty| {
            let attribute = make(scope, ty.try_into()?)?;
            attribute.verify()?;
            Ok(Self(scope.lift(attribute)))
        })
    }

    fn build(
        ty: Type<'c>,
        make: impl for<'n> FnOnce(Scope<'n>, ShapedType<'n>) -> ir::Result<ir::Attribute<'n>>,
    ) -> Self {
        Self::try_build(ty, make).unwrap_or_else(|error| panic!("invalid dense elements: {}", error.message()))
    }

    /// The elements of a shaped type, from an attribute for each or one for all.
    pub fn new(r#type: Type<'c>, values: &[Attribute<'c>]) -> Result<Self, Error> {
        if !r#type.is_shaped() {
            return Err(Error::TypeExpected("shaped", r#type.to_string()));
        }
        let built = Self::try_build(r#type, |scope, ty| {
            if Numbers::element_size(ty.element_type()).is_some() {
                return Ok(Numbers::from_attributes(ty, scope.all(values))?.into());
            }
            let strings = scope.all(values).into_iter().map(|it| Ok(ir::StringAttribute::try_from(it)?.bytes()));
            Ok(Strings::new(ty, strings.collect::<ir::Result<Vec<_>>>()?).into())
        });
        built.map_err(|error| Error::ElementExpected {
            r#type: "the shaped type's element",
            value: error.message().into(),
        })
    }

    /// The same attribute throughout a shaped type.
    pub fn splat(r#type: Type<'c>, element: Attribute<'c>) -> Self {
        Self::new(r#type, &[element]).unwrap_or_else(|error| panic!("invalid dense elements: {error}"))
    }

    /// The elements of a shaped type of `i1`, true where the number is not zero.
    pub fn bool_values(r#type: Type<'c>, values: &[i32]) -> Self {
        let flags: Vec<bool> = values.iter().map(|&value| value != 0).collect();
        Self::build(r#type, |_, ty| Ok(Element::pack(ty, &flags)?.into()))
    }

    /// The elements of a shaped type, from strings.
    pub fn string_values(r#type: Type<'c>, values: &[StringRef]) -> Self {
        Self::build(r#type, |_, ty| Ok(Strings::new(ty, values.iter().map(|string| string.0)).into()))
    }

    /// The elements of a shaped type, from little-endian bytes. One-bit elements go eight to a byte.
    pub fn raw_buffer(r#type: Type<'c>, buffer: &[u8]) -> Self {
        Self::build(r#type, |_, ty| Ok(Numbers::from_hex_bytes(ty, buffer.to_vec())?.into()))
    }

    typed_methods! {
        bool: element bool_element splat bool_splat bool_splat_value;
        i8: values i8_values element i8_element splat i8_splat i8_splat_value;
        i16: values i16_values element i16_element;
        i32: values i32_values element i32_element splat i32_splat i32_splat_value;
        i64: values i64_values element i64_element splat i64_splat i64_splat_value;
        u8: values u8_values element u8_element;
        u16: values u16_values element u16_element;
        u32: values u32_values element u32_element splat u32_splat u32_splat_value;
        u64: values u64_values element u64_element splat u64_splat u64_splat_value;
        u64: element index_element;
        f32: values f32_values element f32_element splat f32_splat f32_splat_value;
        f64: values f64_values element f64_element splat f64_splat f64_splat_value;
    }

    /// How many elements its type has.
    pub fn len(&self) -> usize {
        self.0.view(|_, it| {
            view::<ir::ElementsAttribute>(it).ty().element_count().map_or(usize::MAX, |count| count as usize)
        })
    }

    /// Whether its type has no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether all elements are the same.
    pub fn is_splat(&self) -> bool {
        self.0.view(|_, it| view::<ir::ElementsAttribute>(it).is_splat())
    }

    /// The same elements in another shape.
    pub fn reshape(&self, r#type: Type<'c>) -> Self {
        Self::build(r#type, |scope, ty| {
            let this = scope.get(self.0);
            Ok(match this.cast::<Numbers>() {
                Some(numbers) => numbers.with_type(ty).into(),
                None => Strings::new(ty, view::<Strings>(this).strings()).into(),
            })
        })
    }

    /// The buffer of a numeric attribute, valid while the context lives. Each element takes whole bytes, a splat holds
    /// one element, and no alignment is promised.
    pub fn raw_data(&self) -> *const c_void {
        self.0.view(|_, it| view::<Numbers>(it).bytes().as_ptr().cast())
    }

    fn element(&self, index: usize) -> Result<Attribute<'c>, Error> {
        let element = self.0.view(|scope, it| match it.cast::<Strings>() {
            Some(strings) => Some(
                scope.lift(ir::StringAttribute::with_type(strings.strings().nth(index)?, strings.ty().element_type())),
            ),
            None => Some(scope.lift(view::<Numbers>(it).get(index)?)),
        });
        element.or_out_of_bounds("dense element", index, self)
    }

    fn number<E: Element>(&self, index: usize) -> Result<E, Error> {
        let number = self.element(index)?.view(|_, it| E::unpack(it));
        number.ok_or_else(|| Error::ElementExpected { r#type: E::KIND, value: self.to_string() })
    }

    /// One element in row-major order, as text.
    pub fn string_element(&self, index: usize) -> Result<&str, Error> {
        let text = self
            .element(index)?
            .view(|_, it| str::from_utf8(it.cast::<ir::StringAttribute>()?.bytes()).ok().map(lasting));
        text.ok_or_else(|| Error::ElementExpected { r#type: "UTF-8 string", value: self.to_string() })
    }

    /// The one element of a splat, or else the first. It panics if there is none.
    pub fn splat_value(&self) -> Attribute<'c> {
        self.element(0).expect("a splat has an element")
    }

    /// The one element of a splat, as text. It panics if that is anything else.
    pub fn string_splat_value(&self) -> &str {
        self.string_element(0).expect("the splat is of UTF-8 text")
    }
}
