//! An operation's typestate builder, and the function that drives it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::{
    conventions::snake_case,
    declaration::{Arity, Declaration, Field, Sort},
};

pub fn generate(dialect: &Ident, operation: &Declaration) -> TokenStream {
    let (wrapper, view, infers) = (operation.wrapper(), &operation.view, operation.has_inferred_results);
    let builder = format_ident!("{wrapper}Builder");
    let required: Vec<&Field> = operation.fields.iter().filter(|field| field.is_required).collect();
    let states: Vec<Ident> = required.iter().map(|field| state(field, &required)).collect();
    let (unset, set) = (vec![quote!(Unset); states.len()], vec![quote!(Set); states.len()]);

    let setters = operation.fields.iter().map(|field| {
        let (method, (ty, call)) = (snake_case(&field.name), setting(field));
        let own = field.is_required.then(|| state(field, &required));
        let after = states.iter().map(|state| if Some(state) == own.as_ref() { quote!(Set) } else { quote!(#state) });
        let documentation = format!("Sets `{}`.", field.name);
        quote! {
            #[doc = #documentation]
            #[inline]
            pub fn #method(mut self, value: #ty) -> #builder<'c, #(#after),*> {
                self.0.#call;
                #builder(self.0, PhantomData)
            }
        }
    });

    let constructor = snake_case(operation.name.split_once('.').map_or("", |(_, rest)| rest));
    let names: Vec<Ident> = required.iter().map(|field| snake_case(&field.name)).collect();
    let types = required.iter().map(|field| setting(field).0);
    let [builds, creates] =
        ["Builds", "Creates, from its required fields,"].map(|verb| format!("{verb} a [`{wrapper}`]."));
    quote! {
        #[doc = #builds]
        #[must_use]
        #[allow(non_camel_case_types)]
        pub struct #builder<'c, #(#states),*>(Fields<'c>, PhantomData<(#(#states,)*)>);

        impl<'c> #builder<'c, #(#unset),*> {
            /// A builder with no field set.
            #[inline]
            pub fn new(context: &'c Context, location: Location<'c>) -> Self {
                Self(Fields::new(context, marlstone::dialects::#dialect::#view::definition(), location), PhantomData)
            }
        }

        impl<'c, #(#states),*> #builder<'c, #(#states),*> {
            #(#setters)*
        }

        impl<'c> #builder<'c, #(#set),*> {
            /// Creates the operation, without verifying it.
            #[inline]
            pub fn build(self) -> #wrapper<'c> {
                #wrapper { operation: self.0.build(#infers) }
            }
        }

        impl<'c> #wrapper<'c> {
            /// A builder with no field set.
            #[inline]
            pub fn builder(context: &'c Context, location: Location<'c>) -> #builder<'c, #(#unset),*> {
                #builder::new(context, location)
            }
        }

        #[doc = #creates]
        #[inline]
        #[allow(clippy::too_many_arguments)]
        pub fn #constructor<'c>(context: &'c Context, #(#names: #types,)* location: Location<'c>) -> #wrapper<'c> {
            #builder::new(context, location)#(.#names(#names))*.build()
        }
    }
}

/// The type parameter that tracks a required field: `O1` for the second required operand.
fn state(field: &Field, required: &[&Field]) -> Ident {
    let letter = match field.sort {
        Sort::Result => "T",
        Sort::Operand => "O",
        Sort::Region => "R",
        Sort::Successor => "S",
        Sort::Attribute => "A",
    };
    let position = required.iter().filter(|other| other.sort == field.sort && other.index < field.index).count();
    format_ident!("{letter}{position}")
}

/// A setter's parameter type, and the call on `Fields` that stores `value`.
fn setting(field: &Field) -> (TokenStream, TokenStream) {
    let (index, is_variadic) = (field.index, field.arity == Arity::Variadic);
    let (item, method) = match field.sort {
        Sort::Result => (quote!(Type<'c>), quote!(results)),
        Sort::Operand => (quote!(Value<'c, '_>), quote!(operands)),
        Sort::Successor => (quote!(&Block<'c>), quote!(successors)),
        Sort::Region if is_variadic => return (quote!(Vec<Region<'c>>), quote!(regions(#index, value))),
        Sort::Region => return (quote!(Region<'c>), quote!(regions(#index, vec![value]))),
        Sort::Attribute => return (field.attribute_type(), quote!(attribute(#index, value.into()))),
    };
    if is_variadic {
        (quote!(&[#item]), quote!(#method(#index, value)))
    } else {
        (item, quote!(#method(#index, &[value])))
    }
}
