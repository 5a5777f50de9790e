//! An operation's typed wrapper, and the dialect's enum of them.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::{
    conventions::snake_case,
    declaration::{Arity, Declaration, Field, Sort},
};

pub fn operation(operation: &Declaration) -> TokenStream {
    let (wrapper, name, documentation) = (operation.wrapper(), &operation.name, &operation.summary);
    let title = format!("`{name}`:");
    let accessors = operation.fields.iter().map(|field| match field.sort {
        Sort::Result => list_accessor(operation, field, "result", quote!(OperationResult)),
        Sort::Operand => list_accessor(operation, field, "operand", quote!(Value)),
        Sort::Region => list_accessor(operation, field, "region", quote!(RegionRef)),
        Sort::Successor => list_accessor(operation, field, "successor", quote!(BlockRef)),
        Sort::Attribute => attribute_accessors(field),
    });
    quote! {
        #[doc = #title]
        #(#[doc = #documentation])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[allow(non_camel_case_types, rustdoc::broken_intra_doc_links)]
        pub struct #wrapper<'c> {
            operation: Operation<'c>,
        }

        impl<'c> #wrapper<'c> {
            /// The operation's full name.
            #[inline]
            pub fn name() -> &'static str {
                #name
            }

            /// The untyped operation.
            #[inline]
            pub fn as_operation(&self) -> &Operation<'c> {
                &self.operation
            }

            #(#accessors)*
        }

        impl<'c> TryFrom<Operation<'c>> for #wrapper<'c> {
            type Error = Error;

            #[inline]
            fn try_from(operation: Operation<'c>) -> Result<Self, Error> {
                fields::expect(operation, #name).map(|operation| Self { operation })
            }
        }

        impl<'c> From<#wrapper<'c>> for Operation<'c> {
            #[inline]
            fn from(typed: #wrapper<'c>) -> Self {
                typed.operation
            }
        }
    }
}

fn list_accessor(operation: &Declaration, field: &Field, noun: &str, item: TokenStream) -> TokenStream {
    let (method, name, index) = (snake_case(&field.name), &field.name, field.index);
    let (one, all) = (format_ident!("{noun}"), format_ident!("{noun}s"));
    let (list, items) = (quote!(std::vec::IntoIter<#item<'c, '_>>), quote!(fields::#all(&self.operation, #index)));
    let (output, body, noun) = match field.arity {
        Arity::Variadic if operation.reads_segments(field.sort) => {
            (quote!(Result<#list, Error>), quote!(Ok(#items)), &all)
        }
        Arity::Variadic => (list, items, &all),
        _ => (quote!(Result<#item<'c, '_>, Error>), quote!(fields::#one(&self.operation, #index, #name)), &one),
    };
    let documentation = format!("The `{name}` {noun}.");
    quote! {
        #[doc = #documentation]
        #[inline]
        pub fn #method(&self) -> #output {
            #body
        }
    }
}

fn attribute_accessors(field: &Field) -> TokenStream {
    let (name, ty) = (&field.name, field.attribute_type());
    let [getter, setter, remover] = ["", "set_", "remove_"].map(|verb| snake_case(&format!("{verb}{name}")));
    let [gets, sets, removes] = ["The", "Sets the", "Removes the"].map(|verb| format!("{verb} `{name}` attribute."));
    let remover = (field.arity == Arity::Optional).then(|| {
        quote! {
            #[doc = #removes]
            #[inline]
            pub fn #remover(&mut self) -> Result<(), Error> {
                self.operation.remove_attribute(#name)
            }
        }
    });
    quote! {
        #[doc = #gets]
        #[inline]
        pub fn #getter(&self) -> Result<#ty, Error> {
            fields::attribute(&self.operation, #name)
        }

        #[doc = #sets]
        #[inline]
        pub fn #setter(&mut self, value: #ty) {
            self.operation.set_attribute(#name, value.into());
        }

        #remover
    }
}

pub fn enumeration(enumeration: &Ident, operations: &[Declaration]) -> TokenStream {
    let variants: Vec<Ident> = operations.iter().map(|operation| format_ident!("{}", operation.variant)).collect();
    let wrappers: Vec<Ident> = operations.iter().map(Declaration::wrapper).collect();
    let names: Vec<&String> = operations.iter().map(|operation| &operation.name).collect();
    quote! {
        /// Any operation of the dialect.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[allow(non_camel_case_types)]
        pub enum #enumeration<'b> {
            #(#[doc = #names] #variants(#wrappers<'b>),)*
        }

        impl<'b> #enumeration<'b> {
            /// The variant for an operation. One of another dialect is handed back.
            #[inline]
            pub fn try_new(operation: Operation<'b>) -> Result<Self, Operation<'b>> {
                match operation.name().text() {
                    #(#names => Ok(Self::#variants(#wrappers { operation })),)*
                    _ => Err(operation),
                }
            }

            /// The untyped operation.
            #[inline]
            pub fn as_operation(&self) -> &Operation<'b> {
                match self {
                    #(Self::#variants(typed) => &typed.operation,)*
                }
            }
        }

        impl std::fmt::Display for #enumeration<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self.as_operation(), formatter)
            }
        }

        #(impl<'b> From<#wrappers<'b>> for #enumeration<'b> {
            #[inline]
            fn from(typed: #wrappers<'b>) -> Self {
                Self::#variants(typed)
            }
        })*
    }
}
