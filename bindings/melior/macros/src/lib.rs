//! Turns a dialect's replayed `operations!` declarations into melior's `ods` API. Only `marlstone-melior` uses it.
//!
//! It is a procedural macro because melior's names are computed from strings: `llvm.intr.exp2` has the constructor
//! `intr_exp_2`.

mod builder;
mod conventions;
mod declaration;
mod variants;
mod wrapper;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use declaration::Declaration;

/// Takes the dialect's module name, the name of its enum, and a parenthesised declaration for each operation.
#[proc_macro]
pub fn ods_dialect(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let tokens = declaration::flatten(input.into());
    let [TokenTree::Ident(dialect), TokenTree::Ident(enumeration), declarations @ ..] = tokens.as_slice() else {
        panic!("expected the names of a dialect and its enum");
    };
    if declarations.is_empty() {
        return TokenStream::new().into();
    }
    let operations: Vec<Declaration> = declarations.iter().map(Declaration::parse).map(conventions::adapt).collect();
    let wrappers = operations.iter().map(wrapper::operation);
    let builders = operations.iter().map(|operation| builder::generate(dialect, operation));
    let enumeration = wrapper::enumeration(enumeration, &operations);
    quote! {
        use std::marker::PhantomData;

        use super::{__private::{Set, Unset}, fields::{self, *}};

        #(#wrappers)*
        #(#builders)*
        #enumeration
    }
    .into()
}
