//! Named integers and sets of flags, as attributes.

use std::fmt;

use super::{AttributeRule, Instance, Interface, ParametricDefinition, Spelling};
use crate::{Attribute, Context, DialectAttribute, IntegerAttribute, Type, display::Printer};

/// The cases of an enumeration or a set of flags.
#[derive(Debug)]
#[doc(hidden)]
pub struct EnumerationDefinition {
    /// Each case's name in the text, with its value.
    pub cases: &'static [(&'static str, u64)],
    /// For a set of flags, what stands between two of them.
    pub separator: Option<&'static str>,
    /// The width of the signless integer that stores a value.
    pub width: u32,
}

/// A Rust type declared by [`enumeration!`](crate::enumeration).
pub trait Enumeration: Copy {
    /// Its cases.
    #[doc(hidden)]
    const CASES: &'static EnumerationDefinition;

    /// The stored integer.
    fn to_bits(self) -> u64;

    /// The value that is stored as `bits`, if any.
    fn from_bits(bits: u64) -> Option<Self>;

    /// The value with this name, or for flags these names and separators.
    fn from_name(name: &str) -> Option<Self> {
        Self::from_bits(Self::CASES.value(name)?)
    }
}

/// Marks a dialect attribute whose only parameter is an enumeration.
#[doc(hidden)]
pub struct EnumerationSyntax {
    /// Whether it reads `#dialect.name<case>` rather than `#dialect<name case>`.
    pub is_bracketed: bool,
}

impl Interface for EnumerationSyntax {}

impl EnumerationDefinition {
    /// The value of one case, or of a list of flags.
    pub fn value(&self, text: &str) -> Option<u64> {
        let case = |name: &str| self.cases.iter().find(|case| case.0 == name).map(|case| case.1);
        match self.separator {
            None => case(text),
            Some(separator) => text.split(separator.trim()).try_fold(0, |bits, name| Some(bits | case(name.trim())?)),
        }
    }

    /// The name of the case with exactly this value.
    pub fn name(&self, value: u64) -> Option<&'static str> {
        self.cases.iter().find(|case| case.1 == value).map(|case| case.0)
    }

    /// Whether `value` is a case, or a union of flags.
    pub fn admits(&self, value: u64) -> bool {
        match self.separator {
            None => self.name(value).is_some(),
            Some(_) => self.cases.iter().fold(value, |rest, case| rest & !case.1) == 0,
        }
    }

    /// Writes a value's name. Among flags, names for several bits come first and stand in for those bits.
    pub fn write(&self, mut value: u64, output: &mut dyn fmt::Write) -> fmt::Result {
        if let Some(name) = self.name(value) {
            return output.write_str(name);
        }
        let Some(separator) = self.separator else { return write!(output, "{value}") };
        let groups = self.cases.iter().rev().filter(|case| case.1.count_ones() > 1);
        let mut before = "";
        for &(name, bits) in groups.chain(self.cases.iter().filter(|case| case.1.is_power_of_two())) {
            if value & bits == bits {
                write!(output, "{before}{name}")?;
                (value, before) = (value & !bits, separator);
            }
        }
        Ok(())
    }

    /// The integer attribute that stores `value`.
    pub fn encode<'c>(&self, context: &'c Context, value: u64) -> Attribute<'c> {
        IntegerAttribute::new(Type::integer(context, self.width), value as i64).into()
    }

    /// The value in an integer attribute of the right type, valid or not.
    pub fn decode(&self, attribute: Attribute<'_>) -> Option<u64> {
        let value = attribute.cast::<IntegerAttribute>()?.to_i64();
        let has_type = attribute.ty() == Some(Type::integer(attribute.context(), self.width));
        has_type.then_some(value as u64 & (u64::MAX >> (64 - self.width)))
    }
}

/// What the expansion of [`enumeration!`](crate::enumeration) calls.
#[doc(hidden)]
pub mod expansion {
    use super::*;

    pub const fn integer_rule<E: Enumeration>(summary: &'static str) -> AttributeRule {
        let accepts = |attribute: Attribute<'_>| E::CASES.decode(attribute).is_some_and(|bits| E::CASES.admits(bits));
        AttributeRule { summary, accepts, spelling: Spelling::Enumeration(E::CASES) }
    }

    pub fn wrap<'c>(definition: &'static ParametricDefinition, integer: Attribute<'c>) -> Attribute<'c> {
        DialectAttribute::new(integer.context(), definition, &[Some(integer)]).into()
    }

    pub fn unwrap<'c>(definition: &'static ParametricDefinition, attribute: Attribute<'c>) -> Option<Attribute<'c>> {
        attribute.cast::<DialectAttribute>().filter(|found| found.definition() == definition)?.parameter(0)
    }

    pub fn print<'c>(instance: Instance<'c>, printer: &mut Printer<'c>) {
        let definition = instance.definition();
        let Spelling::Enumeration(cases) = definition.parameters[0].rule.spelling else { return };
        let value = instance.parameter(0).and_then(|integer| cases.decode(integer)).unwrap_or_default();
        let is_bracketed = definition.interfaces.get::<EnumerationSyntax>().is_none_or(|syntax| syntax.is_bracketed);
        printer.text(if is_bracketed { "<" } else { " " });
        // A printer's buffer never fails.
        let _ = cases.write(value, printer);
        printer.text(if is_bracketed { ">" } else { "" });
    }
}

/// Declares Rust enums and sets of flags that are also [kinds](crate::definition::AttributeKind) of attribute.
///
/// After the name comes how a value is stored:
///
/// | Storage | In a dictionary | In a format |
/// | --- | --- | --- |
/// | `integer(64)` | `2 : i64` | `slt` |
/// | `attribute("arith.fastmath")` | `#arith.fastmath<nnan,ninf>` | `<nnan,ninf>` |
/// | `bare_attribute("gpu.dim")` | `#gpu<dim x>` | ` x` |
///
/// The last two get a `definition()`, which their dialect lists among its attributes.
///
/// ```
/// use marlstone_ir::{Context, definition::AttributeKind, enumeration};
///
/// enumeration! {
///     /// How to round.
///     pub enum Rounding: integer(32) { Nearest as "nearest", Up as "up" = 2, Down as "down" }
///
///     /// What may be done with a buffer.
///     pub flags("|") Access: attribute("demo.access") { NONE as "none" = 0, READ as "read" = 1, WRITE as "write" = 2 }
/// }
///
/// let context = Context::new();
/// assert_eq!(Rounding::encode(&context, Rounding::Down).to_string(), "3 : i32");
/// let both = Access::encode(&context, Access::READ | Access::WRITE);
/// assert_eq!(both.to_string(), "#demo.access<read|write>");
/// assert!(Access::decode(both).is_some_and(|access| access.contains(Access::READ)));
/// ```
#[macro_export]
macro_rules! enumeration {
    ($(
        $(#[$meta:meta])*
        $visibility:vis $form:ident $(($separator:literal))? $name:ident: $storage:ident($argument:literal) {
            $($(#[$case_meta:meta])* $case:ident as $text:literal $(= $value:expr)?),+ $(,)?
        }
    )*) => {$(
        $crate::__enumeration! {
            @$form [$(#[$meta])* $visibility] $name [$($separator)?] $crate::__enumeration!(@width $storage $argument),
            $([$(#[$case_meta])*] $case $text [$($value)?])+
        }
        $crate::__enumeration!(@$storage $name $argument concat!("one of" $(, " `", $text, "`")+));

        impl ::std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                use $crate::definition::Enumeration;
                Self::CASES.write(self.to_bits(), formatter)
            }
        }
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __enumeration {
    (@width integer $width:literal) => { $width };
    (@width $storage:ident $name:literal) => { 64 };

    (@enum [$($head:tt)*] $name:ident [] $width:expr, $([$($meta:tt)*] $case:ident $text:literal [$($value:expr)?])+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $($head)* enum $name {
            $($($meta)* #[doc = concat!("Written `", $text, "`.")] $case $(= $value)?,)+
        }

        impl $crate::definition::Enumeration for $name {
            const CASES: &'static $crate::definition::EnumerationDefinition = &$crate::definition::EnumerationDefinition {
                cases: &[$(($text, Self::$case as u64)),+],
                separator: None,
                width: $width,
            };

            fn to_bits(self) -> u64 {
                self as u64
            }

            fn from_bits(bits: u64) -> Option<Self> {
                [$(Self::$case),+].into_iter().find(|&case| case as u64 == bits)
            }
        }
    };

    (@flags [$($head:tt)*] $name:ident [$separator:literal] $width:expr, $([$($meta:tt)*] $case:ident $text:literal [$value:expr])+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $($head)* struct $name(u64);

        impl $name {
            $($($meta)* #[doc = concat!("Written `", $text, "`.")] pub const $case: Self = Self($value);)+

            /// Whether every flag of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
        }

        impl ::std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ::std::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl $crate::definition::Enumeration for $name {
            const CASES: &'static $crate::definition::EnumerationDefinition = &$crate::definition::EnumerationDefinition {
                cases: &[$(($text, Self::$case.0)),+],
                separator: Some($separator),
                width: $width,
            };

            fn to_bits(self) -> u64 {
                self.0
            }

            fn from_bits(bits: u64) -> Option<Self> {
                Self::CASES.admits(bits).then_some(Self(bits))
            }
        }
    };

    (@integer $name:ident $width:literal $summary:expr) => {
        impl $crate::definition::AttributeKind for $name {
            type Value<'c> = Self;

            const RULE: $crate::definition::AttributeRule = $crate::definition::expansion::integer_rule::<Self>($summary);

            fn decode<'c>(attribute: $crate::Attribute<'c>) -> Option<Self> {
                <$crate::kinds::Bare<Self> as $crate::definition::AttributeKind>::decode(attribute)
            }

            fn encode<'c>(context: &'c $crate::Context, value: Self) -> $crate::Attribute<'c> {
                <$crate::kinds::Bare<Self> as $crate::definition::AttributeKind>::encode(context, value)
            }
        }
    };
    (@attribute $($rest:tt)+) => { $crate::__enumeration!(@wrapped true $($rest)+); };
    (@bare_attribute $($rest:tt)+) => { $crate::__enumeration!(@wrapped false $($rest)+); };

    (@wrapped $is_bracketed:literal $name:ident $full_name:literal $summary:expr) => {
        impl $name {
            /// The dialect attribute that stores a value.
            pub const fn definition() -> &'static $crate::definition::ParametricDefinition {
                use $crate::definition::*;
                static DEFINITION: ParametricDefinition = ParametricDefinition {
                    name: $full_name,
                    parameters: &[ParameterDefinition {
                        name: "value",
                        rule: expansion::integer_rule::<$name>($summary),
                        optional: false,
                        default: None,
                    }],
                    verify: None,
                    print: expansion::print,
                    alias: None,
                    type_parameter: None,
                    roles: &[],
                    interfaces: Interfaces(&[&EnumerationSyntax { is_bracketed: $is_bracketed }]),
                };
                &DEFINITION
            }
        }

        impl $crate::definition::AttributeKind for $name {
            type Value<'c> = Self;

            const RULE: $crate::definition::AttributeRule = $crate::definition::AttributeRule {
                summary: concat!("a `#", $full_name, "` attribute"),
                accepts: |attribute| $crate::definition::expansion::unwrap(Self::definition(), attribute).is_some(),
                spelling: $crate::definition::Spelling::Stripped(Self::definition),
            };

            fn decode<'c>(attribute: $crate::Attribute<'c>) -> Option<Self> {
                let integer = $crate::definition::expansion::unwrap(Self::definition(), attribute)?;
                <$crate::kinds::Bare<Self> as $crate::definition::AttributeKind>::decode(integer)
            }

            fn encode<'c>(context: &'c $crate::Context, value: Self) -> $crate::Attribute<'c> {
                let integer = <$crate::kinds::Bare<Self> as $crate::definition::AttributeKind>::encode(context, value);
                $crate::definition::expansion::wrap(Self::definition(), integer)
            }
        }
    };
}
