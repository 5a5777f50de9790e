//! The CPU back end through its Rust API.

mod algebra;
mod api;
mod complex;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[expect(unsafe_code, reason = "the llvm dialect is unchecked")]
mod convention;
mod fourier;
mod lanes;
mod layers;
mod limits;
mod llvm;
mod loop_stage;
mod npy;
mod numerics;
mod object;
mod optimizer;
mod random;
mod schedules;
mod stablehlo;
mod state;
mod stored;
mod tileable;
mod weights;
mod widths;

use marlstone::{
    codegen::{Tensor, cpu},
    ir::{Arena, Result},
    parser,
};

fn compile_with(source: &str, options: &cpu::Options) -> Result<cpu::Executable> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    cpu::compile(parser::parse_module(&mut ir, source)?, &ir, options)
}

fn run(source: &str, inputs: &[Tensor]) -> Vec<Tensor> {
    let executable =
        compile_with(source, &cpu::Options::new().threads(3)).unwrap_or_else(|error| panic!("{error}\n{source}"));
    executable.function("main").unwrap().call(inputs).unwrap()
}

/// How many random programs to try.
fn seeds(default: u64) -> u64 {
    std::env::var("MARLSTONE_SEEDS").map_or(default, |count| count.parse().unwrap())
}

/// The name of a tool that a test compares with, if it is there. With `CI` set, it must be.
#[cfg(target_os = "linux")]
fn installed(tool: &str) -> Option<&str> {
    let is_there = std::process::Command::new(tool).arg("--version").output().is_ok();
    assert!(is_there || std::env::var_os("CI").is_none(), "{tool} is missing");
    is_there.then_some(tool)
}

fn tensor(literal: &str) -> Tensor {
    literal.parse().unwrap()
}
