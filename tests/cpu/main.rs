//! The CPU back end through its Rust API.

mod algebra;
mod api;
mod complex;
mod fourier;
mod lanes;
mod layers;
mod limits;
mod llvm;
mod loop_stage;
mod npy;
mod numerics;
mod object;
mod random;
mod schedules;
mod stablehlo;
mod stored;
mod tileable;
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

fn tensor(literal: &str) -> Tensor {
    literal.parse().unwrap()
}
