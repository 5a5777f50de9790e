//! A pass never changes what a program computes. `MARLSTONE_SEEDS=0..1000` tries other and more generated programs.

mod coverage;
mod loop_programs;
mod loops;
mod sample_programs;
mod samples;
mod scalar_programs;
mod scalars;
mod tensor_model;
mod tensor_programs;
mod tensors;

use std::ops::Range;

fn seeds(default: Range<u64>) -> Range<u64> {
    let Ok(range) = std::env::var("MARLSTONE_SEEDS") else { return default };
    let (first, end) = range.split_once("..").expect("a range such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}
