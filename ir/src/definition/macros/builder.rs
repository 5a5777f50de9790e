//! Generates an operation's typestate builder: one type parameter for each required field.

#[doc(hidden)]
#[macro_export]
macro_rules! __operation_builder {
    (
        $view:ident $builder:ident $required:tt $inferred:tt
        [$(($operand:ident $o_arity:tt $o_type:expr))*]
        [$(($attribute:ident $mark:tt $a_text:tt $kind:ty [$($default:expr)?]))*]
        [$(($result:ident $r_arity:tt $r_type:expr))*]
        [$(($region:ident $g_arity:tt $blocks:expr))*]
        [$(($successor:ident $s_arity:tt $nothing:expr))*]
    ) => {
        $crate::__sort_fields! {
            ($view $builder {
                $crate::__field_numbers! { [$($operand)*] [$($attribute)*] [$($result)*] [$($region)*] [$($successor)*] }
            })
            [] [] [T0 T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 T22 T23]
            $(($o_arity $required $operand (list $o_arity set_operand_field __Operand $crate::Value)))*
            $(($mark [$($default)?] $attribute (attribute $mark $kind)))*
            $(($r_arity $inferred $result (types $r_arity)))*
            $(($g_arity [defaulted] $region (list $g_arity set_region_field __Region $crate::Region)))*
            $(($s_arity [] $successor (list $s_arity set_successor_field __Successor $crate::Block)))*
        }
    };
}

/// A field is required if it is plain and nothing supplies it, or if it is among `required operands` and not optional.
#[doc(hidden)]
#[macro_export]
macro_rules! __sort_fields {
    ($head:tt $required:tt $optional:tt $spare:tt ([$(Variadic)?] [required] $($field:tt)*) $($rest:tt)*) => {
        $crate::__sort_fields! { $head $required $optional $spare ([] [] $($field)*) $($rest)* }
    };
    (
        $head:tt [$($required:tt)*] $optional:tt [$state:ident $($spare:ident)*]
        ([] [] $name:ident $setter:tt) $($rest:tt)*
    ) => {
        $crate::__sort_fields! { $head [$($required)* ($state $name $setter)] $optional [$($spare)*] $($rest)* }
    };
    ($head:tt $required:tt [$($optional:tt)*] $spare:tt ($arity:tt $supplier:tt $name:ident $setter:tt) $($rest:tt)*) => {
        $crate::__sort_fields! { $head $required [$($optional)* ($name $setter)] $spare $($rest)* }
    };
    (
        ($view:ident $builder:ident { $($indices:tt)* })
        [$(($state:ident $name:ident $setter:tt))*] [$(($optional:ident $optional_setter:tt))*] $spare:tt
    ) => {
        #[doc = concat!("Builds a [`", stringify!($view), "`]. The type parameters track:" $(, " `", stringify!($name), "`")*, ".")]
        #[must_use]
        pub struct $builder<'c, $($state),*>($crate::__private::BuilderState<'c>, ::std::marker::PhantomData<($($state,)*)>);

        #[allow(non_camel_case_types, clippy::all)]
        const _: () = {
            $($indices)*

            impl $view {
                /// A builder with no field set.
                #[inline]
                pub fn builder(location: $crate::Location<'_>) -> $builder<'_, $($crate::__state!($state Unset)),*> {
                    $builder($crate::__private::BuilderState::new(Self::definition(), location), ::std::marker::PhantomData)
                }
            }

            impl<'c, $($state),*> $builder<'c, $($state),*> {
                $crate::__required_setters! { $builder 'c [] $(($state $name $setter))* }
                $($crate::__setter! { $builder 'c $optional $optional_setter Self })*
            }

            impl<'c> $builder<'c, $($crate::__state!($state Set)),*> {
                /// Creates the operation: detached in an arena, or at a builder's insertion point. If its result types
                /// cannot be inferred they are `none`, and the verifier says why.
                #[inline]
                pub fn build(self, ir: &mut dyn $crate::Create<'c>) -> $view {
                    $view(self.0.build(ir))
                }

                /// As `build`, but creates no operation if its result types cannot be inferred.
                #[inline]
                pub fn try_build(self, ir: &mut dyn $crate::Create<'c>) -> $crate::Result<$view> {
                    self.0.try_build(ir).map($view)
                }
            }
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __state {
    ($parameter:ident $state:ident) => {
        $crate::$state
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __required_setters {
    ($builder:ident $c:lifetime $before:tt) => {};
    (
        $builder:ident $c:lifetime [$($before:ident)*] ($state:ident $name:ident $setter:tt)
        $(($after:ident $($rest:tt)*))*
    ) => {
        $crate::__setter! { $builder $c $name $setter $builder<$c, $($before,)* $crate::Set, $($after),*> }
        $crate::__required_setters! { $builder $c [$($before)* $state] $(($after $($rest)*))* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __setter {
    ($builder:ident $c:lifetime type $($rest:tt)*) => {
        $crate::__setter! { $builder $c r#type $($rest)* }
    };
    ($builder:ident $c:lifetime $name:ident (types []) $output:ty) => {
        $crate::__setter! {
            $builder $name $output, ty: impl Into<$crate::Type<$c>> => set_result_field __Result &[ty.into()]
        }
    };
    ($builder:ident $c:lifetime $name:ident (types $arity:tt) $output:ty) => {
        $crate::__setter! { $builder $c $name (list $arity set_result_field __Result $crate::Type<$c>) $output }
    };
    ($builder:ident $c:lifetime $name:ident (list [] $method:ident $index:ident $item:ty) $output:ty) => {
        $crate::__setter! { $builder $name $output, item: $item => $method $index &[item] }
    };
    ($builder:ident $c:lifetime $name:ident (list [Optional] $method:ident $index:ident $item:ty) $output:ty) => {
        $crate::__setter! { $builder $name $output, item: impl Into<Option<$item>> => $method $index item.into().as_slice() }
    };
    ($builder:ident $c:lifetime $name:ident (list [Variadic] $method:ident $index:ident $item:ty) $output:ty) => {
        $crate::__setter! { $builder $name $output, items: &[$item] => $method $index items }
    };
    ($builder:ident $c:lifetime $name:ident (attribute [Flag] $kind:ty) $output:ty) => {
        $crate::__setter! { $builder $name $output, is_set: bool => set_flag __Attribute is_set }
    };
    ($builder:ident $c:lifetime $name:ident (attribute [Optional] $kind:ty) $output:ty) => {
        $crate::__setter! {
            $builder $name $output ['v $c], value: impl Into<Option<<$kind as $crate::definition::AttributeKind>::Value<'v>>>
            => encode[$kind] __Attribute value.into()
        }
    };
    ($builder:ident $c:lifetime $name:ident (attribute [] $kind:ty) $output:ty) => {
        $crate::__setter! {
            $builder $name $output ['v $c], value: <$kind as $crate::definition::AttributeKind>::Value<'v>
            => encode[$kind] __Attribute Some(value)
        }
    };
    ($builder:ident $name:ident $output:ty $([$v:lifetime $c:lifetime])?, $parameter:ident: $type:ty => $method:ident$([$kind:ty])? $index:ident $value:expr) => {
        #[doc = concat!("Sets `", stringify!($name), "`.")]
        #[inline]
        pub fn $name$(<$v>)?(mut self, $parameter: $type) -> $output $(where $c: $v)? {
            self.0.$method$(::<$kind>)?($index::$name as usize, $value);
            $builder(self.0, ::std::marker::PhantomData)
        }
    };
}
