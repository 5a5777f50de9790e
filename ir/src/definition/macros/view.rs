//! Generates an operation's typed view.

#[doc(hidden)]
#[macro_export]
macro_rules! __operation_view {
    (
        $view:ident $text:literal [$($doc:literal)*]
        [$(($operand:ident $o_arity:tt $o_type:expr))*]
        [$(($attribute:ident $mark:tt $a_text:tt $kind:ty [$($default:expr)?]))*]
        [$(($result:ident $r_arity:tt $r_type:expr))*]
        [$(($region:ident $g_arity:tt $blocks:expr))*]
        [$(($successor:ident $s_arity:tt $nothing:expr))*]
    ) => {
        #[doc = concat!("`", $text, "`:")]
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $view($crate::Operation);

        #[allow(non_camel_case_types, clippy::all)]
        const _: () = {
            $crate::__field_numbers! { [$($operand)*] [$($attribute)*] [$($result)*] [$($region)*] [$($successor)*] }

            impl $view {
                $crate::__name_function! { $text $($operand)* $($attribute)* $($result)* $($region)* $($successor)* }

                $($crate::__getter! { $operand $o_arity operand_field __Operand Value "operand" })*
                $($crate::__operand_setter! { $operand $o_arity })*
                $($crate::__attribute_accessors! { $attribute $mark $kind [$($default)?] })*
                $($crate::__getter! { $result $r_arity result_field __Result Value "result" })*
                $($crate::__getter! { $region $g_arity region_field __Region Region "region" })*
                $($crate::__getter! { $successor $s_arity successor_field __Successor Block "successor" })*
            }

            impl $crate::OperationView for $view {
                #[inline]
                fn definition() -> &'static $crate::OperationDefinition {
                    Self::definition()
                }

                #[inline]
                fn wrap(operation: $crate::Operation) -> Self {
                    Self(operation)
                }
            }

            impl ::std::ops::Deref for $view {
                type Target = $crate::Operation;

                #[inline]
                fn deref(&self) -> &$crate::Operation {
                    &self.0
                }
            }

            impl From<$view> for $crate::Operation {
                #[inline]
                fn from(view: $view) -> Self {
                    view.0
                }
            }
        };
    };
}

/// The discriminants number the fields. The variants are raw identifiers, so that a field may be called `type`.
#[doc(hidden)]
#[macro_export]
macro_rules! __field_numbers {
    ([$($operand:ident)*] [$($attribute:ident)*] [$($result:ident)*] [$($region:ident)*] [$($successor:ident)*]) => {
        $crate::__private::paste! {
            enum __Operand { $([<# $operand>]),* }
            enum __Attribute { $([<# $attribute>]),* }
            enum __Result { $([<# $result>]),* }
            enum __Region { $([<# $region>]),* }
            enum __Successor { $([<# $successor>]),* }
        }
    };
}

/// The view's `name()`, which gives way to the accessor of a field that is called `name`.
#[doc(hidden)]
#[macro_export]
macro_rules! __name_function {
    ($text:literal name $($rest:ident)*) => {};
    ($text:literal $other:ident $($rest:ident)*) => {
        $crate::__name_function! { $text $($rest)* }
    };
    ($text:literal) => {
        #[doc = concat!("`\"", $text, "\"`")]
        #[inline]
        pub const fn name() -> &'static str {
            $text
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __getter {
    (type $($rest:tt)*) => {
        $crate::__getter! { r#type $($rest)* }
    };
    ($name:ident [] $method:ident $index:ident $item:ident $noun:literal) => {
        #[doc = concat!("The `", stringify!($name), "` ", $noun, ".")]
        #[inline]
        pub fn $name(self, ir: &$crate::Arena) -> $crate::$item {
            self.0.$method(ir, $index::$name as usize)[0]
        }
    };
    ($name:ident [Optional] $method:ident $index:ident $item:ident $noun:literal) => {
        #[doc = concat!("The `", stringify!($name), "` ", $noun, ", if there is one.")]
        #[inline]
        pub fn $name(self, ir: &$crate::Arena) -> Option<$crate::$item> {
            self.0.$method(ir, $index::$name as usize).first().copied()
        }
    };
    ($name:ident [Variadic] $method:ident $index:ident $item:ident $noun:literal) => {
        #[doc = concat!("The `", stringify!($name), "` ", $noun, "s.")]
        #[inline]
        pub fn $name<'a>(self, ir: &'a $crate::Arena) -> &'a [$crate::$item] {
            self.0.$method(ir, $index::$name as usize)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __operand_setter {
    (type $($rest:tt)*) => {
        $crate::__operand_setter! { r#type $($rest)* }
    };
    ($name:ident []) => {
        $crate::__operand_setter! { $name value: $crate::Value => &[value] }
    };
    ($name:ident [Optional]) => {
        $crate::__operand_setter! { $name value: Option<$crate::Value> => value.as_slice() }
    };
    ($name:ident [Variadic]) => {
        $crate::__operand_setter! { $name values: &[$crate::Value] => values }
    };
    ($name:ident $parameter:ident: $type:ty => $values:expr) => {
        $crate::__private::paste! {
            #[doc = concat!("Replaces `", stringify!($name), "`.")]
            #[inline]
            pub fn [<set_ $name>](self, ir: &mut $crate::Arena, $parameter: $type) {
                self.0.set_operand_field(ir, __Operand::$name as usize, $values);
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __attribute_accessors {
    (type $($rest:tt)*) => {
        $crate::__attribute_accessors! { r#type $($rest)* }
    };
    (
        @pair $name:ident $c:lifetime $v:lifetime $type:ty, $given:ty,
        $get:ident[$($read:ty)?], $set:ident[$($written:ty)?], $value:ident $stored:expr
    ) => {
        #[doc = concat!("The `", stringify!($name), "` attribute.")]
        #[inline]
        pub fn $name<$c>(self, ir: &$crate::Arena<$c>) -> $type {
            $crate::__private::$get$(::<$read>)?(self.0, ir, __Attribute::$name as usize)
        }

        $crate::__private::paste! {
            #[doc = concat!("Replaces `", stringify!($name), "`.")]
            #[inline]
            pub fn [<set_ $name>]<$c: $v, $v>(self, ir: &mut $crate::Arena<$c>, $value: $given) {
                $crate::__private::$set$(::<$written>)?(self.0, ir, __Attribute::$name as usize, $stored);
            }
        }
    };
    ($name:ident [Flag] $kind:ty []) => {
        $crate::__attribute_accessors! { @pair $name 'c 'v bool, bool, flag[], set_flag[], value value }
    };
    ($name:ident [Optional] $kind:ty []) => {
        $crate::__attribute_accessors! {
            @pair $name 'c 'v Option<<$kind as $crate::definition::AttributeKind>::Value<'c>>,
            Option<<$kind as $crate::definition::AttributeKind>::Value<'v>>,
            decode[$kind], encode[$kind], value value
        }
    };
    ($name:ident $mark:tt $kind:ty [$($default:expr)?]) => {
        $crate::__attribute_accessors! {
            @pair $name 'c 'v <$kind as $crate::definition::AttributeKind>::Value<'c>,
            <$kind as $crate::definition::AttributeKind>::Value<'v>,
            decode_present[$kind], encode[$kind], value Some(value)
        }
    };
}
