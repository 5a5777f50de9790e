//! The WebAssembly back end: its modules run on an interpreter, and must agree with the CPU back end.

mod control_flow;
mod host;
mod interface;
mod math;
mod operations;
mod programs;
mod stored;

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

    /// Both must succeed, and give and print the same numbers. All NaNs count as one.
    fn check(&mut self, name: &str, inputs: &[Tensor], subject: &str) {
        let mut text = Vec::new();
        let expected = self.native.function(name).unwrap().call_printing_to(inputs, &mut text).expect(subject);
        assert_eq!(
            format!("{:?}", self.guest.call(name, inputs).expect(subject)),
            format!("{expected:?}"),
            "{subject}"
        );

        let expected = numbers_in(&String::from_utf8(text).unwrap());
        let values = |printed: Tensor| numbers_in(printed.to_string().split_once('=').unwrap().1);
        let actual: Vec<f64> = self.guest.take_printed().into_iter().flat_map(values).collect();
        // The CPU prints six digits.
        let is_same = |(x, y): (&f64, &f64)| x == y || (x - y).abs() <= 1e-5 * y.abs() || x.is_nan() && y.is_nan();
        let are_same = actual.len() == expected.len() && actual.iter().zip(&expected).all(is_same);
        assert!(are_same, "{subject} prints {actual:?}, not {expected:?}");
    }

    /// Both must fail, with the same error.
    fn check_failure(&mut self, name: &str, inputs: &[Tensor], subject: &str) {
        let error =
            self.native.function(name).unwrap().call_printing_to(inputs, &mut std::io::sink()).expect_err(subject);
        let expected = format!("{}: {}", error.position().unwrap().line, error.message());
        assert_eq!(self.guest.call(name, inputs).expect_err(subject), expected);
    }
}

/// The elements in printed text, without the lines that describe memrefs.
fn numbers_in(text: &str) -> Vec<f64> {
    let lines = text.lines().filter(|line| !line.contains("base@"));
    lines.flat_map(|line| line.split(['(', ')', '[', ']', ',', ' '])).filter_map(|word| word.parse().ok()).collect()
}
