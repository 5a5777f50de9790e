//! Calls between our objects and LLVM's, with random signatures. LLVM's side is made by `llc` from our own export.

use std::{fmt::Write, process::Command};

use fastrand::Rng;
use marlstone::{codegen::cpu, ir::Arena, lowering, parser};

use super::{installed, seeds};

const FUNCTIONS: usize = 40;

/// A value of some type.
#[derive(Clone)]
enum Sample {
    /// With its type and the bits of that.
    Number(&'static str, u32, u128),
    Structure(Vec<Sample>),
}

impl Sample {
    fn number(random: &mut Rng) -> Self {
        let types = [
            ("i1", 1),
            ("i8", 8),
            ("i16", 16),
            ("i32", 32),
            ("i64", 64),
            ("i64", 64),
            ("i128", 128),
            ("f16", 16),
            ("f32", 32),
            ("f64", 64),
            ("f64", 64),
            ("vector<4xf32>", 128),
            ("vector<2xi64>", 128),
        ];
        let (ty, width) = types[random.usize(..types.len())];
        // No float is a NaN, whose bits a move through x87 registers could change.
        let finite = if ty.contains('f') { 0xBFFF_BFFF_BFFF_BFFF_BFFF_BFFF_BFFF_BFFF } else { u128::MAX };
        Self::Number(ty, width, (random.u128(..) & finite) >> (128 - width))
    }

    fn structure(random: &mut Rng) -> Self {
        Self::Structure((0..random.usize(1..6)).map(|_| Self::number(random)).collect())
    }

    fn ty(&self) -> String {
        match self {
            Self::Number(ty, ..) => (*ty).to_owned(),
            Self::Structure(fields) => format!("!llvm.struct<({})>", join(fields.iter().map(Self::ty))),
        }
    }

    /// Defines it under a name.
    fn make(&self, name: &str, text: &mut String) {
        let ty = self.ty();
        match self {
            Self::Number(_, width, bits) => {
                writeln!(text, "{name}_bits = llvm.mlir.constant({bits} : i{width}) : i{width}").unwrap();
                writeln!(text, "{name} = llvm.bitcast {name}_bits : i{width} to {ty}").unwrap();
            }
            Self::Structure(fields) => {
                writeln!(text, "{name}_to0 = llvm.mlir.undef : {ty}").unwrap();
                for (index, field) in fields.iter().enumerate() {
                    field.make(&format!("{name}_{index}"), text);
                    let next = if index + 1 == fields.len() { String::new() } else { format!("_to{}", index + 1) };
                    writeln!(text, "{name}{next} = llvm.insertvalue {name}_{index}, {name}_to{index}[{index}] : {ty}")
                        .unwrap();
                }
            }
        }
    }

    /// Tells `@expect` whether a value equals it. An extended number is compared in 32 bits, where LLVM trusts the other side.
    fn check(&self, name: &str, extension: &str, function: usize, text: &mut String) {
        let ty = self.ty();
        match self {
            Self::Number(_, width, bits) => {
                let (cast, compared) = match extension {
                    "llvm.signext" => ("sext", 32),
                    "llvm.zeroext" => ("zext", 32),
                    _ => ("bitcast", *width),
                };
                writeln!(
                    text,
                    "{name}_own = llvm.mlir.constant({bits} : i{width}) : i{width}
                    {name}_wanted = llvm.{cast} {name}_own : i{width} to i{compared}
                    {name}_found = llvm.{cast} {name} : {ty} to i{compared}
                    {name}_same = llvm.icmp \"eq\" {name}_wanted, {name}_found : i{compared}
                    {name}_flag = llvm.zext {name}_same : i1 to i32
                    {name}_place = llvm.mlir.constant({function} : i32) : i32
                    llvm.call @expect({name}_flag, {name}_place) : (i32, i32) -> ()"
                )
                .unwrap();
            }
            Self::Structure(fields) => {
                for (index, field) in fields.iter().enumerate() {
                    writeln!(text, "{name}_{index} = llvm.extractvalue {name}[{index}] : {ty}").unwrap();
                    field.check(&format!("{name}_{index}"), "", function, text);
                }
            }
        }
    }
}

fn join(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

/// An argument or a result, with the attribute that says how it is passed.
struct Passed {
    sample: Sample,
    attribute: &'static str,
}

impl Passed {
    fn random(random: &mut Rng, in_memory: &'static str) -> Self {
        match random.u8(..8) {
            0 => Self { sample: Sample::structure(random), attribute: in_memory },
            1 | 2 => Self { sample: Sample::structure(random), attribute: "" },
            _ => {
                let sample = Sample::number(random);
                let is_short = matches!(sample, Sample::Number("i8" | "i16", ..)) && in_memory == "llvm.byval";
                Self {
                    sample,
                    attribute: if is_short { ["", "llvm.signext", "llvm.zeroext"][random.usize(..3)] } else { "" },
                }
            }
        }
    }

    fn is_in_memory(&self) -> bool {
        matches!(self.attribute, "llvm.byval" | "llvm.sret")
    }

    fn declared(&self) -> String {
        match self.attribute {
            "" => self.sample.ty(),
            attribute if self.is_in_memory() => format!("!llvm.ptr {{{attribute} = {}}}", self.sample.ty()),
            attribute => format!("{} {{{attribute}}}", self.sample.ty()),
        }
    }
}

/// A module that defines functions, and one whose `@run` calls them.
fn modules(seed: u64) -> [String; 2] {
    let random = &mut Rng::with_seed(seed);
    let prelude = "llvm.func @expect(i32, i32)\n";
    let (mut callees, mut declarations, mut calls) = (prelude.to_owned(), prelude.to_owned(), String::new());
    for function in 0..FUNCTIONS {
        let result = Passed::random(random, "llvm.sret");
        let arguments: Vec<Passed> = (0..random.usize(..12)).map(|_| Passed::random(random, "llvm.byval")).collect();
        let parameters: Vec<&Passed> =
            Some(&result).filter(|it| it.is_in_memory()).into_iter().chain(&arguments).collect();
        let names: Vec<String> = (0..parameters.len()).map(|position| format!("%f{function}a{position}")).collect();
        let types = join(parameters.iter().map(|it| it.declared()));
        let (result_name, result_type) = (format!("%f{function}r"), result.sample.ty());
        let arrow = if result.is_in_memory() { String::new() } else { format!("-> {result_type}") };

        let named = join(names.iter().zip(&parameters).map(|(name, it)| format!("{name}: {}", it.declared())));
        writeln!(callees, "llvm.func @f{function}({named}) {arrow} {{").unwrap();
        writeln!(declarations, "llvm.func @f{function}({types}) {arrow}").unwrap();
        for (name, parameter) in names.iter().zip(&parameters) {
            let (ty, value) = (parameter.sample.ty(), format!("{name}v"));
            if !parameter.is_in_memory() {
                parameter.sample.make(name, &mut calls);
                parameter.sample.check(name, parameter.attribute, function, &mut callees);
                continue;
            }
            writeln!(calls, "{name} = llvm.alloca %one x {ty} : (i64) -> !llvm.ptr").unwrap();
            if parameter.attribute == "llvm.byval" {
                parameter.sample.make(&value, &mut calls);
                writeln!(calls, "llvm.store {value}, {name} : {ty}, !llvm.ptr").unwrap();
                writeln!(callees, "{value} = llvm.load {name} : !llvm.ptr -> {ty}").unwrap();
                parameter.sample.check(&value, "", function, &mut callees);
            }
        }
        result.sample.make(&result_name, &mut callees);
        let call = format!("llvm.call @f{function}({}) : ({types})", names.join(", "));
        if result.is_in_memory() {
            writeln!(callees, "llvm.store {result_name}, {} : {result_type}, !llvm.ptr\nllvm.return\n}}", names[0])
                .unwrap();
            writeln!(calls, "{call} -> ()\n{result_name} = llvm.load {} : !llvm.ptr -> {result_type}", names[0])
                .unwrap();
        } else {
            writeln!(callees, "llvm.return {result_name} : {result_type}\n}}").unwrap();
            writeln!(calls, "{result_name} = {call} {arrow}").unwrap();
        }
        result.sample.check(&result_name, "", function, &mut calls);
    }
    [callees, format!("{declarations}llvm.func @run() {{\n%one = llvm.mlir.constant(1) : i64\n{calls}llvm.return\n}}")]
}

const MAIN: &str = r#"#include <stdio.h>
void run(void);
static int checks;
void expect(int holds, int function) { checks++; if (!holds) printf("f%d ", function); }
int main(void) { run(); return checks < 100; }"#;

#[test]
fn random_signatures_agree_with_llc_in_both_directions() {
    let Some(llc) = installed("llc-22") else { return };
    for seed in 0..seeds(60) / 10 {
        for (ours, theirs) in [(0, 1), (1, 0)] {
            let (sources, folder, context) = (modules(seed), tempfile::tempdir().unwrap(), marlstone::context());
            let mut ir = Arena::new(&context);
            let modules = sources.each_ref().map(|source| parser::parse_module(&mut ir, source).unwrap());
            // SAFETY: the code runs in another process.
            let object = cpu::emit_object(modules[ours], &ir, &unsafe { cpu::Options::new().unchecked() }).unwrap();
            let text = lowering::emit_llvm(modules[theirs], &ir).unwrap();
            for (name, contents) in [("ours.o", &*object), ("theirs.ll", text.as_bytes()), ("main.c", MAIN.as_bytes())]
            {
                std::fs::write(folder.path().join(name), contents).unwrap();
            }
            let succeeds = |command: &mut Command| assert!(command.current_dir(&folder).status().unwrap().success());
            succeeds(Command::new(llc).args(["--filetype=obj", "--relocation-model=pic", "theirs.ll"]));
            succeeds(Command::new("cc").args(["main.c", "ours.o", "theirs.o", "-lm", "-o", "main"]));
            let output = Command::new(folder.path().join("main")).output().unwrap();
            let wrong = String::from_utf8(output.stdout).unwrap();
            let heads: Vec<&str> = sources[1].lines().take(FUNCTIONS + 1).collect();
            assert!(
                output.status.success() && wrong.is_empty(),
                "seed {seed}, ours {ours}: {wrong}\n{}",
                heads.join("\n")
            );
        }
    }
}
