//! The macros that declare a dialect's types and attributes.

/// Declares types of a dialect.
///
/// `type Matrix` yields the view `MatrixType`, with `new`, an accessor for each parameter and checked conversions, and
/// the [kind](marlstone_ir::definition::AttributeKind) `Matrix`, for parameters that hold such a type. Both have
/// `definition()`, which the dialect lists. Every section is optional, and they come in this order:
///
/// | Section | Meaning |
/// | --- | --- |
/// | `parameters { a: K, b?: K, c as "name": K = value }` | Required, optional and defaulted parameters, each of a [kind](marlstone_ir::kinds). `as` gives the name in the text. |
/// | `roles { MemRefElement }` | The [`Role`](marlstone_ir::definition::Role)s that builtin types allow it. |
/// | `implements { .. }` | Constants that are [`Interface`](marlstone_ir::Interface)s. |
/// | `syntax: format("..")` | What follows the mnemonic: literals, `$name`, `qualified($name)`, `params`, `struct(..)` and optional groups. `format("..").with(&[..])` supplies each [`ParameterDirective`](crate::ParameterDirective) for `custom<Name>(..)`. |
/// | `syntax: custom(parse, print)` | `parse(&mut Parser)` returns the view or a `Type`, which is then verified. `print(&mut Printer, view)`. |
/// | `verify: function` | `fn(view) -> Result<()>`, run once the parameters are known to be of their kinds. |
/// | `alias: function` | `fn(view) -> Option<&'static str>`: the stem of the alias to print it under. |
///
/// A type that can contain itself keeps its name as a parameter and the rest as its
/// [`body`](marlstone_ir::DialectType::body), with `custom` syntax that uses [`Parser::inside`](crate::Parser::inside)
/// and [`Printer::inside`](marlstone_ir::display::Printer::inside).
///
/// ```
/// use marlstone_ir::{Context, Result, Type, ensure, kinds::{AnyType, Bool, I64}};
///
/// marlstone_parser::types! {
///     /// A square matrix.
///     type Matrix = "demo.matrix" {
///         parameters { size: I64, element: AnyType, is_sparse as "sparse": Bool = false }
///         syntax: format("`<` $size `x` $element (`,` struct($sparse)^)? `>`"),
///         verify: verify_matrix,
///     }
/// }
///
/// fn verify_matrix(matrix: MatrixType) -> Result<()> {
///     ensure!(matrix.element().is_float(), "a matrix holds floats");
///     Ok(())
/// }
///
/// let context = Context::new();
/// let matrix = MatrixType::new(&context, 4, Type::f32(&context), true);
/// assert_eq!(matrix.to_string(), "!demo.matrix<4 x f32, sparse = true>");
/// assert_eq!(matrix.size(), 4);
/// assert!(MatrixType::new(&context, 4, Type::index(&context), false).verify().is_err());
/// ```
///
/// # Panics
///
/// A malformed format string panics when the type is first read or written.
#[macro_export]
macro_rules! types {
    ($($(#[$meta:meta])* type $name:ident = $full_name:literal { $($sections:tt)* })*) => {
        $crate::__private::paste! {$(
            $crate::__parametric!(Type DialectType [$(#[$meta])*] $name [<$name Type>] $full_name $($sections)*);
        )*}
    };
}

/// Declares attributes of a dialect.
///
/// `attribute Target` yields the view `TargetAttribute` and the kind `Target`. The sections are those of
/// [`types!`](crate::types), with two differences:
///
/// - A custom parser is `parse(&mut Parser, Option<Type>)`. The type is the one after the colon, or from the context.
/// - A last section, `ty: parameter`, makes the attribute a typed one. That parameter is written as ` : type` after it.
///
/// ```
/// use marlstone_ir::{Context, kinds::{I32, Str}};
///
/// marlstone_parser::attributes! {
///     /// The machine to compile for.
///     attribute Target = "demo.target" {
///         parameters { chip: Str, features?: Str, level as "O": I32 = 2 }
///         syntax: format("`<` struct(params) `>`"),
///     }
/// }
///
/// let context = Context::new();
/// let target = TargetAttribute::new(&context, "m4", None, 3);
/// assert_eq!(target.to_string(), r#"#demo.target<chip = "m4", O = 3>"#);
/// assert_eq!(target.features(), None);
/// ```
#[macro_export]
macro_rules! attributes {
    ($($(#[$meta:meta])* attribute $name:ident = $full_name:literal { $($sections:tt)* })*) => {
        $crate::__private::paste! {$(
            $crate::__parametric!(Attribute DialectAttribute [$(#[$meta])*] $name [<$name Attribute>] $full_name $($sections)*);
        )*}
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __parametric {
    (
        $base:ident $untyped:ident [$($meta:tt)*] $name:ident $view:ident $full_name:literal
        $(parameters {$(
            $(#[$parameter_meta:meta])*
            $parameter:ident $(as $text:literal)? $(? $(@$optional:tt)?)?: $kind:ty $(= $default:expr)?
        ),* $(,)?})?
        $(roles { $($role:ident),* $(,)? })?
        $(implements { $($interface:expr),* $(,)? })?
        $(syntax: $style:ident $arguments:tt $(.with($directives:expr))? $(,)?)?
        $(verify: $verify:expr,)?
        $(alias: $alias:expr,)?
        $(ty: $ty:ident,)?
    ) => {
        $($meta)*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $view<'c>($crate::__private::ir::$untyped<'c>);

        #[doc = concat!("The kind of a field that holds a [`", stringify!($view), "`].")]
        pub enum $name {}

        const _: () = {
            use $crate::__private::{ir as __ir, ir::definition as __definition};

            // Raw identifiers let a parameter be called `type`.
            $crate::__private::paste! {
                #[allow(non_camel_case_types, clippy::enum_variant_names)]
                enum __Slot { $($([<# $parameter>]),*)? }
            }

            $crate::__parametric!(@syntax $base $view $($style $arguments $($directives)?)?);

            static __DEFINITION: __definition::ParametricDefinition = __definition::ParametricDefinition {
                name: $full_name,
                parameters: &[$($(__definition::ParameterDefinition {
                    name: $crate::__parametric!(@first $(($text))? ($crate::__private::unraw(stringify!($parameter)))),
                    rule: <$kind as __definition::AttributeKind>::RULE,
                    optional: $crate::__parametric!(@first $($($optional)? (true))? (false)),
                    default: $crate::__parametric!(@first
                        $((Some(|context| <$kind as __definition::AttributeKind>::encode(context, $default))))? (None)),
                }),*)?],
                verify: $crate::__parametric!(@first $((Some(|instance| {
                    let verify: fn($view<'_>) -> __ir::Result<()> = $verify;
                    let __definition::Instance::$base(item) = instance else { return Ok(()) };
                    verify($view(item))
                })))? (None)),
                print: __print,
                alias: $crate::__parametric!(@first $((Some(|instance| {
                    let alias: fn($view<'_>) -> Option<&'static str> = $alias;
                    let __definition::Instance::$base(item) = instance else { return None };
                    alias($view(item))
                })))? (None)),
                type_parameter: $crate::__parametric!(@first $((Some($crate::__private::paste!(__Slot::[<# $ty>]) as usize)))? (None)),
                roles: &[$($(__definition::Role::$role),*)?],
                interfaces: __definition::Interfaces(&[&__SYNTAX, $($(&$interface),*)?]),
            };

            impl $name {
                #[doc = concat!("The table of `", $full_name, "`.")]
                pub const fn definition() -> &'static __definition::ParametricDefinition {
                    &__DEFINITION
                }
            }

            $crate::__private::paste! {
                impl<'c> $view<'c> {
                    #[doc = concat!("The table of `", $full_name, "`.")]
                    pub const fn definition() -> &'static __definition::ParametricDefinition {
                        &__DEFINITION
                    }

                    /// The instance with these parameters. `verify` tells whether they are valid.
                    #[allow(clippy::too_many_arguments)]
                    pub fn new<'v>(
                        in_context: &'c __ir::Context,
                        $($([<# $parameter>]: $crate::__parametric!(@value 'v $kind $(, $($optional)? optional)?)),*)?
                    ) -> Self where 'c: 'v {
                        Self(__ir::$untyped::new(in_context, &__DEFINITION, &[$($(
                            $crate::__parametric!(@first $($($optional)? ([<# $parameter>]))? (Some([<# $parameter>])))
                                .map(|value| __ir::__private::interned::<$kind>(in_context, value))
                        ),*)?]))
                    }

                    $($(
                        $(#[$parameter_meta])*
                        #[doc = concat!("The parameter `", stringify!($parameter), "`.")]
                        pub fn [<# $parameter>](self) -> $crate::__parametric!(@value 'c $kind $(, $($optional)? optional)?) {
                            let value = self.0.parameter(__Slot::[<# $parameter>] as usize);
                            let value = value.and_then(<$kind as __definition::AttributeKind>::decode);
                            $crate::__parametric!(@first $($($optional)? (value))? (value.expect("a parameter of its declared kind")))
                        }
                    )*)?
                }
            }

            impl<'c> ::std::ops::Deref for $view<'c> {
                type Target = __ir::$base<'c>;

                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }

            impl<'c> From<$view<'c>> for __ir::$base<'c> {
                fn from(view: $view<'c>) -> Self {
                    *view
                }
            }

            impl<'c> From<$view<'c>> for __ir::$untyped<'c> {
                fn from(view: $view<'c>) -> Self {
                    view.0
                }
            }

            impl<'c> TryFrom<__ir::$base<'c>> for $view<'c> {
                type Error = __ir::CastError;

                fn try_from(item: __ir::$base<'c>) -> __ir::Result<Self, Self::Error> {
                    let found = item.cast::<__ir::$untyped>().filter(|item| item.definition() == &__DEFINITION);
                    found.map(Self).ok_or(__ir::CastError::new(concat!("`", $full_name, "`")))
                }
            }

            impl ::std::fmt::Display for $view<'_> {
                fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                    ::std::fmt::Display::fmt(&self.0, formatter)
                }
            }

            impl __definition::AttributeKind for $name {
                type Value<'c> = $view<'c>;

                const RULE: __definition::AttributeRule = __definition::AttributeRule {
                    summary: concat!("a `", $full_name, "`"),
                    accepts: |attribute| Self::decode(attribute).is_some(),
                    spelling: $crate::__parametric!(@spelling $base)(Self::definition),
                };

                fn decode<'c>(attribute: __ir::Attribute<'c>) -> Option<$view<'c>> {
                    <$crate::__parametric!(@holder $base)>::decode(attribute)?.cast()
                }

                fn encode<'c>(context: &'c __ir::Context, view: $view<'c>) -> __ir::Attribute<'c> {
                    <$crate::__parametric!(@holder $base)>::encode(context, *view)
                }
            }
        };
    };

    (@first ($($chosen:tt)*) $($others:tt)*) => { $($chosen)* };

    (@value $v:lifetime $kind:ty) => { <$kind as __definition::AttributeKind>::Value<$v> };
    (@value $v:lifetime $kind:ty, optional) => { Option<<$kind as __definition::AttributeKind>::Value<$v>> };

    (@spelling Type) => { __definition::Spelling::StrippedType };
    (@spelling Attribute) => { __definition::Spelling::Stripped };
    (@holder Type) => { __ir::kinds::AnyType };
    (@holder Attribute) => { __ir::kinds::AnyAttribute };

    (@syntax $base:ident $view:ident) => { $crate::__parametric!(@syntax $base $view format("")); };
    (@syntax $base:ident $view:ident format($text:expr $(,)?) $($directives:expr)?) => {
        static __SYNTAX: $crate::__private::ParametricFormat =
            $crate::__private::ParametricFormat::new($text, $crate::__parametric!(@first $(($directives))? (&[])));

        fn __print<'c>(instance: __definition::Instance<'c>, printer: &mut __ir::display::Printer<'c>) {
            __SYNTAX.print(instance, printer);
        }
    };
    (@syntax $base:ident $view:ident custom($parse:expr, $print:expr $(,)?)) => {
        $crate::__parametric!(@parser $base $parse);

        fn __print<'c>(instance: __definition::Instance<'c>, printer: &mut __ir::display::Printer<'c>) {
            if let __definition::Instance::$base(item) = instance {
                $print(printer, $view(item));
            }
        }
    };

    (@parser Type $parse:expr) => {
        static __SYNTAX: $crate::__private::TypeParser = $crate::__private::TypeParser(|parser| $parse(parser).map(Into::into));
    };
    (@parser Attribute $parse:expr) => {
        static __SYNTAX: $crate::__private::AttributeParser =
            $crate::__private::AttributeParser(|parser, ty| $parse(parser, ty).map(Into::into));
    };
}
