//! Tests of the IR through its public API, one module a topic.

mod arena;
mod attributes;
mod display;
mod numbers;
mod types;
