//! The macros that declare operations and dialects. They expand to data and thin inline wrappers.

mod builder;
mod dialect;
mod operations;
mod table;
mod view;
