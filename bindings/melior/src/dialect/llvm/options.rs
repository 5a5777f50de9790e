//! The optional attributes of memory operations.

use crate::{
    Context,
    ir::{
        Attribute,
        attribute::{ArrayAttribute, IntegerAttribute, TypeAttribute},
        operation::OperationBuilder,
    },
};

macro_rules! options {
    (
        $(#[$doc:meta])* $name:ident {
            $($setter:ident($parameter:ty) sets $text:literal: $attribute:ident,)*
        } flags { $($flag:ident $flag_text:literal),* }
    ) => {
        $(#[$doc])*
        #[derive(Debug, Default, Clone, Copy)]
        pub struct $name<'c> {
            $($setter: Option<$attribute<'c>>,)*
            $($flag: bool,)*
        }

        impl<'c> $name<'c> {
            /// With nothing set.
            pub fn new() -> Self {
                Self::default()
            }

            $(#[doc = concat!("Sets the attribute `", $text, "`.")]
            pub fn $setter(self, value: $parameter) -> Self {
                Self { $setter: value.into(), ..self }
            })*

            $(#[doc = concat!("Sets or clears the flag `", $flag_text, "`.")]
            pub fn $flag(self, $flag: bool) -> Self {
                Self { $flag, ..self }
            })*

            pub(super) fn apply(self, context: &'c Context, builder: OperationBuilder<'c>) -> OperationBuilder<'c> {
                builder
                    $(.with_optional($text, self.$setter))*
                    $(.with_optional($flag_text, self.$flag.then(|| Attribute::unit(context))))*
            }
        }
    };
}

options! {
    /// The attributes of `llvm.alloca`.
    AllocaOptions {
        align(Option<IntegerAttribute<'c>>) sets "alignment": IntegerAttribute,
        elem_type(Option<TypeAttribute<'c>>) sets "elem_type": TypeAttribute,
    } flags { inalloca "inalloca" }
}

options! {
    /// The attributes of `llvm.load` and `llvm.store`.
    LoadStoreOptions {
        align(Option<IntegerAttribute<'c>>) sets "alignment": IntegerAttribute,
        access_groups(Option<ArrayAttribute<'c>>) sets "access_groups": ArrayAttribute,
        alias_scopes(Option<ArrayAttribute<'c>>) sets "alias_scopes": ArrayAttribute,
        noalias_scopes(Option<ArrayAttribute<'c>>) sets "noalias_scopes": ArrayAttribute,
        tbaa(ArrayAttribute<'c>) sets "tbaa": ArrayAttribute,
    } flags { volatile "volatile_", nontemporal "nontemporal" }
}
