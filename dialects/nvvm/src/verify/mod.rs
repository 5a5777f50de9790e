//! What the declarations cannot say.

mod conversions;
mod copies;
mod fragments;
mod kernels;
mod mma;
mod synchronization;
mod tensor_memory;
mod thread;
mod warpgroup;
mod wmma;

pub(crate) use conversions::*;
pub(crate) use copies::*;
pub(crate) use kernels::*;
pub(crate) use mma::*;
pub(crate) use synchronization::*;
pub(crate) use tensor_memory::*;
pub(crate) use thread::*;
pub(crate) use warpgroup::*;
pub(crate) use wmma::*;
