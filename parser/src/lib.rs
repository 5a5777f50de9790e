//! MLIR text in both directions. This crate knows no dialect but builtin and does no I/O.

#![forbid(unsafe_code)]

pub mod format;
