//! The WebAssembly back end: its modules run on an interpreter, and must agree with the CPU back end.

mod control_flow;
mod host;
mod interface;
mod operations;
mod programs;

use marlstone::{
    codegen::{Tensor, cpu, wasm},
    ir::{Arena, Result, builtin::ModuleOperation},
    parser,
};

fn with_module<T>(source: &str, work: impl FnOnce(ModuleOperation, &Arena) -> Result<T>) -> Result<T> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    work(parser::parse_module(&mut ir, source)?, &ir)
}

fn compile(source: &str) -> Result<Vec<u8>> {
    with_module(source, |module, ir| wasm::compile(module, ir, &wasm::Options::new()))
}

fn tensor(literal: &str) -> Tensor {
    literal.parse().unwrap()
}

/// One source on both back ends.
struct Twins {
    native: cpu::Executable,
    guest: host::Guest,
}

impl Twins {
    fn new(source: &str) -> Self {
        let native = with_module(source, |module, ir| cpu::compile(module, ir, &cpu::Options::new().threads(1)));
        Self { native: native.unwrap_or_else(|error| panic!("{error}\n{source}")), guest: host::Guest::new(source) }
    }

    /// Both must give the same numbers, or the same error. All NaNs count as one.
    fn check(&mut self, name: &str, inputs: &[Tensor], subject: &str) {
        let function = self.native.function(name).unwrap();
        let expected = function.call_printing_to(inputs, &mut std::io::sink());
        let expected = expected.map_err(|error| format!("{}: {}", error.position().unwrap().line, error.message()));
        assert_eq!(format!("{:?}", self.guest.call(name, inputs)), format!("{expected:?}"), "{subject}");
    }
}
