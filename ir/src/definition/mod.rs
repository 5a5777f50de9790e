//! The static tables that describe dialects, and the macros that write them.

mod attachment;
mod check;
pub mod constraints;
mod dialect;
mod enumeration;
mod interface;
pub mod kinds;
mod macros;
mod operation;
mod parametric;
#[doc(hidden)]
pub mod plumbing;
pub mod prelude;
mod registry;
mod rule;
pub mod rules;
mod traits;
mod type_plan;
mod view;

pub use attachment::{Attaches, Attachment, AttachmentList, Attributes, InterfaceOwner, Types};
pub use dialect::Dialect;
pub use enumeration::*;
pub use interface::{Interface, Interfaces};
pub use operation::{
    Arity, AttributeField, Field, InferFn, ListField, OperationDefinition, RegionField, SuccessorField, ValueField,
    VerifyFn, dialect_of, field_range,
};
pub use parametric::{Instance, ParameterDefinition, ParametricDefinition, Role};
pub(crate) use registry::Registry;
pub use rule::{AttributeKind, AttributeRule, Spelling};
pub use rules::{Rule, TypeMap};
pub use traits::Traits;
pub use type_plan::{FieldTypes, SingleTypes, TypePlan};
pub use view::{OperationView, Set, Unset};
