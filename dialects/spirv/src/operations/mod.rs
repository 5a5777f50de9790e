//! The declarations.

mod arithmetic;
mod atomic;
mod bits;
mod cast;
mod composite;
mod control;
mod glsl;
mod graph;
mod group;
mod image;
mod logic;
mod matrix;
mod memory;
mod opencl;
mod reductions;
mod stage;
mod structure;

pub use arithmetic::*;
pub use atomic::*;
pub use bits::*;
pub use cast::*;
pub use composite::*;
pub use control::*;
pub use glsl::*;
pub use graph::*;
pub use group::*;
pub use image::*;
pub use logic::*;
pub use matrix::*;
pub use memory::*;
pub use opencl::*;
pub use reductions::*;
pub use stage::*;
pub use structure::*;
