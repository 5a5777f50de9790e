//! Everything that a file of declarations names, for one glob import.

pub use marlstone_ir::definition::prelude::*;

pub use crate::{attributes, custom, format, types};
