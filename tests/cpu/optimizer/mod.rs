//! Optimised code against the same program compiled as it is written.

#![expect(unsafe_code, reason = "it calls generated code")]

mod functions;
mod nests;

use marlstone::{
    codegen::{Tensor, cpu},
    ir::Arena,
    lowering::OptimizationLevel,
    parser,
};

use super::{compile_with, seeds, widths::wide_widths};

fn as_written() -> cpu::Options {
    cpu::Options::new().threads(1).optimization_level(OptimizationLevel::None)
}

/// The full optimiser at each width that this machine has.
fn optimised() -> Vec<(u32, cpu::Options)> {
    let widths = [128].into_iter().chain(wide_widths());
    widths.map(|bits| (bits, cpu::Options::new().threads(1).vector_bits(bits))).collect()
}

fn is_vectorised(source: &str, options: &cpu::Options) -> bool {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source).unwrap();
    cpu::emit_mlir(module, &ir, options, false).unwrap().contains("vector<")
}

/// A length, and where two views of one buffer start.
const SHAPES: [[i64; 3]; 7] =
    [[0, 0, 0], [5, 0, 300], [97, 300, 0], [200, 0, 300], [130, 3, 0], [130, 0, 3], [71, 40, 40]];

#[test]
fn loop_nests_give_the_same_results_and_the_same_first_error() {
    let (mut vectorised, mut failed, mut finished) = (0, 0, 0);
    for seed in 0..seeds(150) {
        let source = nests::program(seed);
        let outcomes = |options: &cpu::Options| {
            let executable = compile_with(&source, options).unwrap_or_else(|error| panic!("{error}\n{source}"));
            SHAPES.map(|shape| {
                let inputs = shape.map(|number| format!("index={number}").parse::<Tensor>().unwrap());
                let results = executable.function("main").unwrap().call(&inputs).map_err(|error| error.to_string())?;
                Ok::<_, String>(results.iter().map(nests::canonical_bytes).collect::<Vec<_>>())
            })
        };
        let expected = outcomes(&as_written());
        for (bits, options) in optimised() {
            for ((found, expected), shape) in outcomes(&options).iter().zip(&expected).zip(SHAPES) {
                let errors = (found.as_ref().err(), expected.as_ref().err());
                assert!(found == expected, "seed {seed}, {bits} bits, {shape:?}, {errors:?}\n{source}");
            }
        }
        vectorised += u64::from(is_vectorised(&source, &cpu::Options::new()));
        failed += expected.iter().filter(|outcome| outcome.is_err()).count();
        finished += expected.iter().filter(|outcome| outcome.is_ok()).count();
    }
    assert!(vectorised * 5 > seeds(150) && failed > 0 && finished > 2 * failed, "{vectorised} {failed} {finished}");
}

fn engine(source: &str, options: &cpu::Options) -> cpu::Engine {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source).unwrap_or_else(|error| panic!("{error}\n{source}"));
    cpu::Engine::compile_with(module, &ir, options).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

#[test]
fn llvm_functions_give_the_same_result_and_memory() {
    let mut vectorised = 0;
    for seed in 0..seeds(150) {
        let source = functions::program(seed);
        let outcomes = |options: &cpu::Options| {
            let engine = engine(&source, options);
            SHAPES.map(|mut shape| {
                let mut random = fastrand::Rng::with_seed(seed);
                let mut memory: Vec<u64> = (0..functions::MOST_ELEMENTS).map(|_| random.u64(..)).collect();
                let (mut address, mut result) = (memory.as_mut_ptr(), 0_i64);
                let mut arguments = vec![(&raw mut address).cast()];
                arguments.extend(shape.iter_mut().map(|number| std::ptr::from_mut(number).cast::<()>()));
                arguments.push((&raw mut result).cast());
                // SAFETY: these are the function's types, and no index of it reaches past the memory.
                unsafe { engine.invoke_packed("main", &mut arguments) }.unwrap();
                (result, memory)
            })
        };
        let expected = outcomes(&as_written());
        for (bits, options) in optimised() {
            for ((found, expected), shape) in outcomes(&options).iter().zip(&expected).zip(SHAPES) {
                assert!(found == expected, "seed {seed}, {bits} bits, {shape:?}\n{source}");
            }
        }
        // SAFETY: nothing runs.
        vectorised += u64::from(is_vectorised(&source, &unsafe { cpu::Options::new().unchecked() }));
    }
    assert!(vectorised * 10 > seeds(150), "{vectorised}");
}

#[test]
fn recursion_in_the_last_place_takes_no_stack() {
    let source = "llvm.func @sum(%n: i64) -> i64 {
        %zero = llvm.mlir.constant(0) : i64
        %one = llvm.mlir.constant(1) : i64
        %is_done = llvm.icmp \"eq\" %n, %zero : i64
        llvm.cond_br %is_done, ^done(%zero : i64), ^more
    ^more:
        %less = llvm.sub %n, %one : i64
        %rest = llvm.call @sum(%less) : (i64) -> i64
        %all = llvm.add %n, %rest : i64
        llvm.br ^done(%all : i64)
    ^done(%result: i64):
        llvm.return %result : i64
    }";
    let total: i64 = super::llvm::call(&engine(source, &cpu::Options::new()), "sum", &[10_000_000_i64]);
    assert_eq!(total, 50_000_005_000_000);
}

#[test]
fn division_by_a_constant_is_exact() {
    for bits in [8_u32, 16, 32, 64] {
        let wrap = |number: i128| (number << (128 - bits)) >> (128 - bits);
        let most = (1_i128 << (bits - 1)) - 1;
        let divisors =
            [2, 3, 5, 6, 7, 8, 10, 64, 100, 641, 1_000_003, most, most + 1, most + 2, -2, -3, -7, -8].map(wrap);
        let cases: Vec<(&str, i128)> =
            ["sdiv", "srem", "udiv", "urem"].into_iter().flat_map(|name| divisors.map(|it| (name, it))).collect();
        let function = |(number, (name, divisor)): (usize, &(&str, i128))| {
            format!(
                "llvm.func @f{number}(%x: i{bits}, %skip: i1) -> i{bits} {{
                    llvm.cond_br %skip, ^done(%x : i{bits}), ^divide
                ^divide:
                    %d = llvm.mlir.constant({divisor} : i{bits}) : i{bits}
                    %y = llvm.{name} %x, %d : i{bits}
                    llvm.fence seq_cst
                    llvm.br ^done(%y : i{bits})
                ^done(%r: i{bits}):
                    llvm.return %r : i{bits}
                }}\n"
            )
        };
        let engine = engine(&cases.iter().enumerate().map(function).collect::<String>(), &cpu::Options::new());
        let mut random = fastrand::Rng::with_seed(bits.into());
        for (number, &(name, divisor)) in cases.iter().enumerate() {
            let near =
                [0, divisor, -divisor, most, most / divisor * divisor].into_iter().flat_map(|x| [x - 1, x, x + 1]);
            for x in near.chain((0..200).map(|_| random.i128(..))).map(wrap) {
                let unsigned = |number: i128| number & ((1 << bits) - 1);
                let expected = match name {
                    "sdiv" => x / divisor,
                    "srem" => x % divisor,
                    "udiv" => unsigned(x) / unsigned(divisor),
                    _ => unsigned(x) % unsigned(divisor),
                };
                let found: i64 = super::llvm::call(&engine, &format!("f{number}"), &[x as i64, 0]);
                assert_eq!(wrap(found.into()), wrap(expected), "{name} {x} by {divisor} in {bits} bits");
            }
        }
    }
}
