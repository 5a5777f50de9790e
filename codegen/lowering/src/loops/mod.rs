//! The loop stage: from structured operations on memrefs to loops on threads and vectors.

pub(crate) mod copies;
