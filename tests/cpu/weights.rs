//! Weights in a file of their own, and archives of inputs.

use std::{fs, io::Write, path::Path, process::Command};

use marlstone::{
    codegen::cpu,
    ir::{Arena, Context, Result},
    parser,
    weights::{self, Weights},
};

use super::tensor;

const PROGRAM: &str = include_str!("../stored/weights_safetensors/program.mlir");
const FILE: &[u8] = include_bytes!("../stored/weights_safetensors/weights.safetensors");

fn compile(context: &Context, program: &str, file: &[u8]) -> Result<cpu::Executable> {
    let mut ir = Arena::new(context);
    let module = parser::parse_module(&mut ir, program)?;
    Weights::from_bytes(file.to_vec())?.supply(module, &ir)?;
    cpu::compile(module, &ir, &cpu::Options::new())
}

#[test]
fn stored_weights_open_any_number_of_times_in_one_context() {
    let context = marlstone::context();
    for _ in 0..2 {
        let results = compile(&context, PROGRAM, FILE).unwrap().function("main").unwrap().call([&tensor("index=7")]);
        assert_eq!(results.unwrap(), ["f32=67.5", "i32=49"].map(tensor));
    }
}

#[test]
fn a_tensor_that_is_missing_or_unlike_is_named() {
    for (from, to, complaint) in [
        ("weight_1", "other", "\"other\", which the weights do not hold"),
        (
            "2x128xf32",
            "4x64xf32",
            "\"weight_0\" as tensor<4x64xf32>, but the weights hold it as F32 of the shape [2, 128]",
        ),
        ("i32", "f32", "\"weight_1\" as tensor<256xf32>, but the weights hold it as I32"),
    ] {
        let error = compile(&marlstone::context(), &PROGRAM.replace(from, to), FILE).unwrap_err();
        assert!(error.message().contains(complaint) && error.position().is_some(), "{error}");
    }
    for length in [0, 7, 20, FILE.len() - 1] {
        assert!(Weights::from_bytes(&FILE[..length]).unwrap_err().message().contains("not a whole safetensors file"));
    }
}

#[test]
fn a_large_global_is_shared_only_if_nothing_stores_into_it() {
    let numbers: Vec<i32> = (0..1 << 19).collect();
    let source = format!(
        "memref.global constant @table : memref<524288xi32> = dense<{numbers:?}>
        func.func private @get() -> memref<524288xi32> attributes {{no_inline}} {{
            %table = memref.get_global @table : memref<524288xi32>
            return %table : memref<524288xi32>
        }}
        func.func @main(%i: index) -> i32 {{
            %table = call @get() : () -> memref<524288xi32>
            %old = memref.load %table[%i] : memref<524288xi32>
            %new = arith.addi %old, %old : i32
            memref.store %new, %table[%i] : memref<524288xi32>
            return %old : i32
        }}"
    );
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source.as_str()).unwrap();
    Weights::from_bytes(weights::export(module, &mut ir).unwrap()).unwrap().supply(module, &ir).unwrap();
    for _ in 0..2 {
        let executable = cpu::compile(module, &ir, &cpu::Options::new()).unwrap();
        assert_eq!(executable.function("main").unwrap().call([&tensor("index=9")]).unwrap(), [tensor("i32=9")]);
    }
}

fn command(folder: &Path, words: &str) -> Result<String, String> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_marlstone")).current_dir(folder).args(words.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_command_writes_both_files_or_neither_and_runs_them() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let numbers: Vec<i64> = (0..1 << 18).map(|number| 3 * number).collect();
    let source = format!(
        "func.func @main(%i: index, %j: index) -> (i64, i64) {{
            %table = arith.constant dense<{numbers:?}> : tensor<262144xi64>
            %x = tensor.extract %table[%i] : tensor<262144xi64>
            %y = tensor.extract %table[%j] : tensor<262144xi64>
            return %x, %y : i64, i64
        }}"
    );
    fs::write(folder.join("whole.mlir"), source).unwrap();
    for words in ["--export-weights w -o none/p", "--export-weights none/w -o p", "--export-weights p -o p"] {
        command(folder, &format!("opt whole.mlir {words}")).unwrap_err();
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "{words}");
    }
    command(folder, "opt whole.mlir --export-weights w --emit-bytecode -o p").unwrap();
    assert!(fs::metadata(folder.join("p")).unwrap().len() < 1000);
    assert!(command(folder, "opt p --export-weights w").unwrap_err().contains("already elsewhere"));

    let mut archive = zip::ZipWriter::new(fs::File::create(folder.join("x.npz")).unwrap());
    for (name, input) in [("b.npy", tensor("i64=5")), ("a.npy", tensor("i64=262143"))] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&[&input.view().npy_header(), input.view().bytes()].concat()).unwrap();
    }
    archive.finish().unwrap();
    assert_eq!(command(folder, "run p --weights w --input x.npz").unwrap(), "i64=15\ni64=786429\n");
    assert!(command(folder, "run p --input x.npz").unwrap_err().contains("weight_0"));
}
