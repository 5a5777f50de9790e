//! What can be proven about indices, and about the memory accesses that use them.

pub(crate) mod dependence;
pub(crate) mod facts;
pub(crate) mod linear_system;
