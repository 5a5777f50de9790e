//! The static tables that describe dialects, and the macros that write them.

mod dialect;
mod enumeration;
mod interface;
pub mod kinds;
mod parametric;
mod registry;
mod rule;

pub use dialect::Dialect;
pub use enumeration::*;
pub use interface::{Interface, Interfaces};
pub use parametric::{Instance, ParameterDefinition, ParametricDefinition, Role};
pub(crate) use registry::Registry;
pub use rule::{AttributeKind, AttributeRule, Spelling};
