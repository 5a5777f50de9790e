//! Compiled graphs against burn-flex, on the CPU and on a GPU.

mod chains;
mod coverage;
mod elementwise;
mod hand_built;
mod harness;
mod interface;
mod layers;
mod models;
mod refusals;
mod shapes;
