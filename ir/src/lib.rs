//! Marlstone's intermediate representation. This crate knows no dialect but builtin and does no I/O.

#![forbid(unsafe_code)]

pub mod affine;
pub mod analysis;
mod arena;
mod attributes;
pub mod builtin;
mod context;
pub mod conversion;
pub mod definition;
mod diagnostic;
pub mod display;
pub mod interfaces;
mod interner;
mod location;
pub mod number;
pub mod pass;
pub mod rewrite;
mod symbols;
mod types;
mod uniqued;
mod verify;

pub use affine::{AffineConstraint, AffineExpr, AffineMap, AffineOperator, IntegerSet};
pub use analysis::{Dominance, DominatorTree};
#[doc(hidden)]
pub use arena::OperationRange;
pub use arena::{
    Arena, Block, Builder, Change, Create, ExternalResource, InsertionPoint, Mapping, Operation, OperationState,
    Region, Relocation, ResourceValue, Use, Value, ValueOwner, Walk,
};
pub use attributes::*;
/// Bytes that are cheap to clone and to slice, so that constants can stay in the file that they were read from.
#[doc(no_inline)]
pub use bytes::Bytes as SharedBytes;
pub use context::Context;
#[doc(hidden)]
pub use definition::plumbing as __private;
pub use definition::{
    Attachment, Dialect, Interface, Interfaces, OperationDefinition, OperationView, Set, Traits, Unset, constraints,
    kinds,
};
pub use diagnostic::{Diagnostic, DiagnosticKind, Result, Severity, SourcePosition};
pub use location::{Location, LocationId, LocationKind};
pub use number::{ApFloat, ApInt, FloatFormat};
pub use symbols::{SymbolTables, Visibility};
pub use types::*;
pub use uniqued::{CastError, MAX_NESTING_DEPTH};
pub use verify::{broadcast_shapes, have_compatible_shapes};
