//! What this crate does that melior does not, or that is undefined there.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

extern crate marlstone_melior as melior;

mod extensions;
mod soundness;

use melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};

fn context() -> Context {
    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    let context = Context::new_with_registry(&registry, true);
    context.set_allow_unregistered_dialects(true);
    context.attach_diagnostic_handler(|_| true);
    context
}
