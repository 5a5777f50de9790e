//! The front of `operations!`: it unrolls families and hands each operation to the three generators.

/// Declares operations. Each `op Name` yields a table for the parser, printer and verifier, a typed view
/// `NameOperation`, and a typestate builder `NameOperationBuilder`. List the `group` in [`dialect!`](crate::dialect).
///
/// ```
/// use marlstone_ir::{Arena, Context, Location, Type, definition::prelude::*};
///
/// operations! {
///     group toy_operations;
///
///     /// Multiplies a float by a constant.
///     op Scale = "toy.scale" {
///         operands { input: ANY_FLOAT, offsets*: INDEX }
///         attributes { factor: I64, label?: Str }
///         inferred results { result: ANY_FLOAT }
///         traits { Pure }
///         rules { same_type(&["input", "result"]) }
///     }
/// }
/// # fn main() {
/// let context = Context::new();
/// let (mut ir, location) = (Arena::new(&context), Location::unknown(&context));
/// let block = ir.create_block();
/// let input = block.add_argument(&mut ir, Type::f32(&context), location);
///
/// let scale = ScaleOperation::builder(location).factor(3).input(input).build(&mut ir);
/// assert_eq!((scale.factor(&ir), scale.label(&ir)), (3, None));
/// assert_eq!(scale.result(&ir).ty(&ir), Type::f32(&context));
/// # }
/// ```
///
/// An optional or variadic field left unset is empty. `build` exists only once every other field is set or has a default:
///
/// ```compile_fail,E0599
/// # use marlstone_ir::{Arena, Location, definition::prelude::*};
/// # operations! { group toy_operations; /** A sample. */ op Tag = "toy.tag" { attributes { a: I64, b: I64 } } }
/// fn incomplete<'c>(ir: &mut Arena<'c>, location: Location<'c>) {
///     TagOperation::builder(location).a(1).build(ir);
/// }
/// # fn main() {}
/// ```
///
/// A rule that names a field which the operation lacks does not compile:
///
/// ```compile_fail,E0080
/// # use marlstone_ir::definition::prelude::*;
/// operations! {
///     group toy_operations;
///
///     /// A sample.
///     op Same = "toy.same" { operands { lhs: INDEX, rhs: INDEX } rules { same_type(&["lhs", "right"]) } }
/// }
/// # fn main() {}
/// ```
///
/// A field may be called `name` or `type`. The accessor of the second is `r#type`.
///
/// Every section is optional, and they come in this order:
///
/// | Section | Entries |
/// | --- | --- |
/// | `operands { .. }` | `name: C`, optional `name?: C` or variadic `name*: C`, with a [constraint](crate::constraints); with `required operands`, the builder asks for variadic ones too |
/// | `attributes { .. }` | `name: K` or `name?: K`, with a [kind](crate::kinds); `name as "mlirName"`; `= default` |
/// | `flags { .. }` | unit attributes: `name` or `name as "mlirName"` |
/// | `results { .. }` | as operands; `inferred results` are not asked for by the builder |
/// | `regions { .. }` | `name: C` or `name*: C`; the builder makes an empty region for a plain one left unset |
/// | `successors { .. }` | `name` or `name*` |
/// | `traits { .. }` | names from [`Traits`](crate::Traits) |
/// | `rules { .. }` | [rules](crate::definition::rules) |
/// | `implements { .. }` | constants that are an [`Interface`](crate::Interface) |
/// | `syntax: ..,` | `format("..")`, `format("..").with(&[DIRECTIVE])` or `custom(parse, print)`, from the parser |
/// | `infer: ..,` | an [`InferFn`](crate::definition::InferFn), where the rules cannot give the result types; the verifier holds results to it |
/// | `verify: ..,` | a `fn(NameOperation, &Arena) -> Result<()>`, or one on any `Operation` |
/// | `verify_regions: ..,` | likewise, run after the nested operations are verified |
///
/// Operations that differ only in name, traits and interfaces share a body:
/// `family { sections } for { op A = "toy.a" + Commutative; op B = "toy.b" implements { .. }; }`.
#[macro_export]
macro_rules! operations {
    (group $group:ident; $($items:tt)*) => {
        $crate::__unroll_operations! { $group [] $($items)* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __unroll_operations {
    ($group:ident [$($done:tt)*] $(#[doc = $doc:literal])* op $name:ident = $text:literal $body:tt $($rest:tt)*) => {
        $crate::__unroll_operations! { $group [$($done)* ($name $text [$($doc)*] [] [] $body)] $($rest)* }
    };
    (
        $group:ident [$($done:tt)*]
        family $body:tt for {$(
            $(#[doc = $doc:literal])*
            op $name:ident = $text:literal $(+ $extra:ident)* $(implements { $($interface:expr),* $(,)? })?;
        )*}
        $($rest:tt)*
    ) => {
        $crate::__unroll_operations! {
            $group [$($done)* $(($name $text [$($doc)*] [$($extra)*] [$($($interface,)*)?] $body))*] $($rest)*
        }
    };
    ($group:ident [$(($name:ident $($declaration:tt)*))*]) => {
        $crate::__private::paste! {
            $crate::__name_operations! {
                ($) $group [<__operations_ $group>] $(($name [<$name Operation>] [<$name OperationBuilder>]))*
            }
        }
        // The names above reach the declarations through a macro, so that `paste!` need not read the bodies.
        __with_names! { $(($($declaration)*))* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __name_operations {
    (($d:tt) $group:ident $exported:ident $($names:tt)*) => {
        macro_rules! __with_names {
            ($d($d declarations:tt)*) => {
                $crate::__define_operations! { ($d) $group $exported [$($names)*] [$d($d declarations)*] }
            };
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __define_operations {
    (($d:tt) $group:ident $exported:ident [$(($($names:tt)*))*] [$(($($declaration:tt)*))*]) => {
        $($crate::__define_operation! { $($names)* $($declaration)* })*

        /// Replays the group: `group!(callback! { arguments })` calls `callback!` with the arguments and then a
        /// parenthesised `Name View Builder "name" [docs] [traits] [interfaces] { body }` for each operation.
        #[doc(hidden)]
        #[macro_export]
        #[allow(non_local_definitions, clippy::crate_in_macro_def)]
        macro_rules! $exported {
            ($d($d callback:ident)::+ ! { $d($d arguments:tt)* }) => {
                $d($d callback)::+! { $d($d arguments)* $(($($names)* $($declaration)*))* }
            };
        }
        #[doc(hidden)]
        #[allow(unused_imports)]
        pub use $exported as $group;
    };
}

/// Reads a body's sections. An arity travels on as `[]`, `[Optional]` or `[Variadic]`; the `@` matchers never match,
/// and only give the expansion a variable that repeats with the mark before them.
#[doc(hidden)]
#[macro_export]
macro_rules! __define_operation {
    (
        $variant:ident $view:ident $builder:ident $text:literal [$($doc:literal)*] [$($extra_trait:ident)*]
        [$($extra_interface:expr,)*]
        {
            $(required $(@$required:tt)?)?
            $(operands { $($operand:ident $(? $(@$o_optional:tt)?)? $(* $(@$o_variadic:tt)?)? : $o_type:expr),* $(,)? })?
            $(attributes {
                $($attribute:ident $(as $a_text:literal)? $(? $(@$a_optional:tt)?)? : $kind:ty $(= $default:expr)?),*
                $(,)?
            })?
            $(flags { $($flag:ident $(as $f_text:literal)?),* $(,)? })?
            $(inferred $(@$inferred:tt)?)?
            $(results { $($result:ident $(? $(@$r_optional:tt)?)? $(* $(@$r_variadic:tt)?)? : $r_type:expr),* $(,)? })?
            $(regions { $($region:ident $(* $(@$g_variadic:tt)?)? : $blocks:expr),* $(,)? })?
            $(successors { $($successor:ident $(* $(@$s_variadic:tt)?)?),* $(,)? })?
            $(traits { $($trait:ident),* $(,)? })?
            $(rules { $($rule:expr),* $(,)? })?
            $(implements { $($interface:expr),* $(,)? })?
            $(syntax: $syntax:ident $arguments:tt $(.with $directives:tt)?,)?
            $(infer: $infer:expr,)?
            $(verify: $verify:expr,)?
            $(verify_regions: $verify_regions:expr,)?
        }
    ) => {
        $crate::__generate_operation! {
            $view $builder $text [$($doc)*] [$(required $($required)?)?] [$(inferred $($inferred)?)?]
            [$($(($operand [$(Optional $($o_optional)?)? $(Variadic $($o_variadic)?)?] $o_type))*)?]
            [
                $($(($attribute [$(Optional $($a_optional)?)?] [$($a_text)?] $kind [$($default)?]))*)?
                $($(($flag [Flag] [$($f_text)?] $crate::kinds::Unit []))*)?
            ]
            [$($(($result [$(Optional $($r_optional)?)? $(Variadic $($r_variadic)?)?] $r_type))*)?]
            [$($(($region [$(Variadic $($g_variadic)?)?] $blocks))*)?]
            [$($(($successor [$(Variadic $($s_variadic)?)?] ()))*)?]
            {
                [$($($trait)*)? $($extra_trait)*]
                [$($($rule,)*)?]
                [
                    $($crate::__syntax!($view $syntax $arguments)$(.with $directives)?,)?
                    $($extra_interface,)* $($($interface,)*)?
                ]
                [$($infer)?] [$($verify)?] [$($verify_regions)?]
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __generate_operation {
    (
        $view:ident $builder:ident $text:literal $docs:tt $required:tt $inferred:tt
        $operands:tt $attributes:tt $results:tt $regions:tt $successors:tt $behaviour:tt
    ) => {
        $crate::__operation_view! { $view $text $docs $operands $attributes $results $regions $successors }
        $crate::__operation_table! { $view $text $docs $operands $attributes $results $regions $successors $behaviour }
        $crate::__operation_builder! {
            $view $builder $required $inferred $operands $attributes $results $regions $successors
        }
    };
}
