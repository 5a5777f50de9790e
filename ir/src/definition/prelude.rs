//! Everything that a file of declarations names, for one glob import.

pub use super::{
    constraints::*,
    kinds::*,
    rules::{
        bool_like, check, derived, element_type, parent, same_element_count, same_element_type, same_rank, same_shape,
        same_type, terminated_by,
    },
};
pub use crate::{dialect, enumeration, interfaces::*, kind, operations};
