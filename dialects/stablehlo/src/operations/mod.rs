//! The declarations.

mod algebra;
mod arithmetic;
mod communication;
mod elementwise;
mod indexing;
mod layout;
mod program;
mod regions;

pub use algebra::*;
pub use arithmetic::*;
pub use communication::*;
pub use elementwise::*;
pub use indexing::*;
pub use layout::*;
pub(crate) use program::materialize_constant;
pub use program::*;
pub use regions::*;

/// What every file of declarations names.
mod prelude {
    pub(super) use marlstone_parser::prelude::*;

    pub(super) use crate::{
        attributes::*,
        constraints::*,
        infer, syntax,
        verify::{self, AS_INFERRED, IF_STATIC},
    };
}
