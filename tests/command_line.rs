//! What the command does with files, and with input at the limits.

use std::{
    fs,
    process::{Command, Output},
};

use marlstone::{ir::Arena, parser};

const CLEAN: &str = "func.func @f(%x: i32) -> i32 {\n  // caf\u{e9}\n  return %x : i32\n}\n";

/// Runs `opt` with `-o` onto its own input, and gives what the file then holds.
fn in_place(contents: &[u8], flags: &[&str]) -> (Output, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("\u{e9}t\u{e9}.mlir");
    fs::write(&file, contents).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_marlstone"))
        .arg("opt")
        .arg(&file)
        .arg("-o")
        .arg(&file)
        .args(flags)
        .output()
        .unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "no draft is left behind");
    (output, fs::read(file).unwrap())
}

#[test]
fn files_as_editors_save_them_give_the_clean_result() {
    let (_, clean) = in_place(CLEAN.as_bytes(), &[]);
    assert!(clean.starts_with(b"module {\n  func.func @f("));
    for variant in [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("  ", "\t"),
        CLEAN.trim_end().to_owned(),
    ] {
        assert_eq!(in_place(variant.as_bytes(), &[]).1, clean, "{variant:?}");
    }
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_output() {
    for (contents, cause) in
        [(&b"func.func @f("[..], ":1:13: error: "), (b"\xFF\xFEf\0", "UTF-16"), (b"ML\xEFR\x0D", "cut or damaged")]
    {
        let (output, left) = in_place(contents, &[]);
        assert_eq!((output.status.code(), &left[..]), (Some(1), contents));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn long_flags_take_one_dash_and_unknown_ones_are_wrong_usage() {
    assert!(in_place(CLEAN.as_bytes(), &["-mlir-print-op-generic"]).1.starts_with(b"\"builtin.module\""));
    assert_eq!(in_place(CLEAN.as_bytes(), &["--no-such-flag"]).0.status.code(), Some(2));
}

#[test]
fn threads_change_neither_the_text_nor_the_first_error() {
    let line = |it| format!("  %v{it} = affine.apply affine_map<(i) -> (i + {})>(%x)\n", it % 7);
    let long = format!("func.func @f(%x: index) {{\n{}  return\n}}\n", (0..9000).map(line).collect::<String>());
    let end_before = |text: &str, name| text.replace(name, &format!("\"func.return\"() : () -> ()\n{name}"));
    let faulty = end_before(&end_before(&long, "%v5000 ="), "%v8000 =");
    for flags in [&[][..], &["--mlir-print-op-generic"]] {
        assert_eq!(
            in_place(long.as_bytes(), flags).1,
            in_place(long.as_bytes(), &[flags, &["--mlir-disable-threading"]].concat()).1
        );
    }
    assert!(String::from_utf8_lossy(&in_place(faulty.as_bytes(), &[]).0.stderr).contains(":5002:3: error: "));
}

#[test]
fn deep_nesting_is_read_or_refused_on_a_small_stack() {
    let round_trip = |depth: usize| {
        let source =
            format!("func.func @f(%c: i1) {{\n{}{}return\n}}", "scf.if %c {\n".repeat(depth), "}\n".repeat(depth));
        let context = marlstone::context();
        let mut ir = Arena::new(&context);
        parser::parse_module(&mut ir, &source).map(|module| parser::print(module, &ir).to_string())
    };
    let check = move || {
        assert_eq!(round_trip(590).unwrap().matches("scf.if %arg0").count(), 590);
        assert!(round_trip(100_000).unwrap_err().message().contains("600 levels"));
    };
    // Unoptimised frames are several times as large.
    let stack = if cfg!(debug_assertions) { 8 << 20 } else { 2 << 20 };
    std::thread::Builder::new().stack_size(stack).spawn(check).unwrap().join().unwrap();
}

/// `marlstone::context()` leaves the check to this test.
#[test]
fn every_dialect_is_sound_and_every_operation_has_a_doc_line() {
    marlstone::dialects::ALL.iter().for_each(|dialect| dialect.check().unwrap());
    for definition in marlstone::dialects::ALL.iter().flat_map(|dialect| dialect.operations) {
        assert!(!definition.documentation.trim().is_empty(), "{}", definition.name);
    }
}

#[test]
fn a_long_file_reads_the_same_on_threads() {
    let function = |it| {
        format!(
            "func.func @f{it}(%x: i32 loc(#place), %c: i1) -> i32 attributes {{a.map = #map}} {{\n  cf.cond_br %c, ^end(%x : i32), ^add\n\
             ^add:\n  %y = arith.addi %x, %x : i32 loc(#place)\n  cf.br ^end(%y : i32)\n^end(%z: i32):\n  return %z : i32\n}}\n"
        )
    };
    let functions: String = (0..3000).map(function).collect();
    let file = |body: &str| format!("#map = affine_map<(i) -> (i + 1)>\n{body}#place = loc(\"there\":1:2)\n");
    let read = |text: &str, threads: bool| {
        let context = marlstone::context();
        context.set_threaded(threads);
        let (mut ir, options) = (Arena::new(&context), parser::PrintOptions::new().debug_info(true));
        parser::parse_module(&mut ir, text).map(|module| parser::print_with(module, &ir, options).to_string())
    };
    let shared = "func.func private @late() attributes {a.id = distinct[0]<>}\n";
    for body in [
        functions.clone(),
        format!("module {{\n{functions}}}\n"),
        format!("{}{functions}{shared}", shared.replace("late", "early")),
        format!("%y = arith.constant 0 : i32\n{}", functions.replacen("%y", "%w", 5998)),
        format!("{functions}func.func @broken("),
    ] {
        assert!(read(&file(&body), true) == read(&file(&body), false));
    }
}

/// Writes the files to a new folder, and runs the command there. Gives its output, or its errors.
#[cfg(feature = "cpu")]
fn among(files: &[(&str, &[u8])], words: &[&str]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_marlstone")).current_dir(&folder).args(words).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

#[cfg(feature = "cpu")]
#[test]
fn the_entry_is_main_or_the_only_public_function() {
    let run = |heads: &[&str]| {
        let define = |(number, head)| {
            format!("func.func {head}() -> i32 {{\n%0 = arith.constant {number} : i32\nreturn %0 : i32\n}}\n")
        };
        let source = "func.func private @host()\n".to_owned() + &(0..).zip(heads).map(define).collect::<String>();
        among(&[("p.mlir", source.as_bytes())], &["run", "p.mlir"])
    };
    assert_eq!(run(&["@other", "@main"]).unwrap(), "i32=1\n");
    assert_eq!(run(&["@other", "private @main"]).unwrap(), "i32=1\n");
    assert_eq!(run(&["private @helper", "@forward"]).unwrap(), "i32=1\n");
    assert!(run(&["@encode", "private @helper", "@decode"]).unwrap_err().ends_with(": @encode, @decode\n"));
    assert!(run(&["private @helper"]).unwrap_err().ends_with("name the entry: @helper\n"));
    assert!(run(&[]).unwrap_err().contains("no function with a body"));
}

#[cfg(feature = "cpu")]
#[test]
fn other_kinds_of_file_are_named_with_a_way_on() {
    let archive = |entry: &str, extra: &str| {
        let lengths = [entry.len() as u8, 0, extra.len() as u8, 0];
        [&b"PK\x03\x04"[..], &[0; 22], &lengths, entry.as_bytes(), extra.as_bytes()].concat()
    };
    let npz = archive("x.npy", "");
    let pt = archive("m/data.pkl", "FB\0\0");
    let pt2 = archive("m/data/weights/weight_0", "FB\0\0");
    let torch = b"func.func private @f(!torch.vtensor<[2],f32>)";
    for (name, contents, kind, way) in [
        ("m.onnx", &b"\x08\x0A\x12\x07pytorch"[..], "an ONNX model", "torch-mlir-import-onnx"),
        ("m.pt", &pt, "saved by PyTorch", "export_and_import(model"),
        ("m.pt2", &pt2, "torch.export", "torch.export.load"),
        ("m.npz", &npz, "archive of NumPy arrays", "--input"),
        ("m.npy", b"\x93NUMPY\x01\0", "a NumPy array", "--input"),
        ("m.safetensors", b"\x02\0\0\0\0\0\0\0{}", "safetensors", "--weights"),
        ("m.mlir", torch, "torch dialect", "torch-mlir-opt"),
    ] {
        for command in ["run", "opt"] {
            let error = among(&[(name, contents)], &[command, name]).unwrap_err();
            assert!(error.contains(kind) && error.contains(way), "{error}");
        }
    }
    let error = among(&[("p.mlir", CLEAN.as_bytes()), ("x", &pt)], &["run", "p.mlir", "--input", "x"]).unwrap_err();
    assert!(error.contains(".npy or .npz file") && error.contains("torch.load"), "{error}");
}

#[cfg(feature = "cpu")]
#[test]
fn the_advice_on_an_unregistered_dialect_fits_the_command() {
    let files = [("custom.mlir", &b"own.op"[..]), ("generic.mlir", b"\"own.op\"() : () -> ()")];
    assert!(among(&files, &["opt", "custom.mlir"]).unwrap_err().contains("a tool that knows the dialect"));
    assert!(among(&files, &["opt", "generic.mlir", "--allow-unregistered-dialect"]).unwrap().contains("own.op"));
    assert!(among(&files, &["run", "generic.mlir"]).unwrap_err().contains("only `marlstone opt` takes that flag"));
}

#[cfg(feature = "cpu")]
const LAYER: &str = "func.func @main(%x: tensor<32x64xf32>) -> f32 {
  %w = arith.constant dense<0.5> : tensor<64x32xf32>
  %zeros = arith.constant dense<0.0> : tensor<32x32xf32>
  %y = linalg.matmul ins(%x, %w : tensor<32x64xf32>, tensor<64x32xf32>) outs(%zeros : tensor<32x32xf32>) -> tensor<32x32xf32>
  %c3 = arith.constant 3 : index
  %r = tensor.extract %y[%c3, %c3] : tensor<32x32xf32>
  return %r : f32
}";

#[cfg(feature = "cpu")]
#[test]
fn a_profile_gives_each_kernel_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.mlir"), LAYER).unwrap();
    let words = ["run", "p.mlir", "--input=32x64xf32=3", "--profile"];
    let output = Command::new(env!("CARGO_BIN_EXE_marlstone")).current_dir(&folder).args(words).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "f32=96.0\n");
    let profile = String::from_utf8(output.stderr).unwrap();
    assert!(profile.lines().any(|line| line.contains("/s") && line.ends_with(" at p.mlir:4:8")), "{profile}");
}

#[cfg(all(feature = "cpu", target_arch = "x86_64"))]
#[test]
fn assembly_keeps_to_the_width_that_is_asked_for() {
    let words = ["compile", "p.mlir", "--emit=asm", "--vector-bits=128"];
    let text = among(&[("p.mlir", LAYER.as_bytes())], &words).unwrap();
    assert!(text.contains("xmm") && text.contains("ret"), "{text}");
    assert!(!text.contains("ymm") && !text.contains("zmm") && !text.contains("(bad)"), "{text}");
}

#[cfg(all(feature = "cpu", target_os = "linux"))]
#[test]
fn shared_libraries_supply_functions_and_memrefs_print_after_conversion() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.c"), "float half(float x) { return x / 2; }").unwrap();
    let status = Command::new("cc").args(["-shared", "-fPIC", "own.c", "-o", "own.so"]).current_dir(&folder).status();
    assert!(status.unwrap().success());
    let source = "func.func private @half(f32) -> f32
    func.func private @printMemrefF32(memref<*xf32>)
    func.func @main() {
        %five = arith.constant 5.0 : f32
        %half = call @half(%five) : (f32) -> f32
        %cell = memref.alloca() : memref<f32>
        memref.store %half, %cell[] : memref<f32>
        %any = memref.cast %cell : memref<f32> to memref<*xf32>
        call @printMemrefF32(%any) : (memref<*xf32>) -> ()
        return
    }";
    let converted = among(&[("a.mlir", source.as_bytes())], &["opt", "a.mlir", "--convert-to-llvm"]).unwrap();
    let flag = format!("--shared-libs={}", folder.path().join("own.so").display());
    for text in [source, &converted] {
        let printed = among(&[("a.mlir", text.as_bytes())], &["run", "a.mlir", &flag]).unwrap();
        assert!(printed.contains("rank = 0") && printed.contains("[2.5]"), "{printed}");
    }
    let error = among(&[("a.mlir", source.as_bytes())], &["run", "a.mlir", "--shared-libs=./none.so"]).unwrap_err();
    assert!(error.contains("none.so"), "{error}");
}

const TWO_FUNCTIONS: &[u8] = b"func.func @idle() { return }
func.func @busy(%x: i32) {
  %unused = arith.addi %x, %x : i32
  return
}";

fn log_of(source: &[u8], flags: &[&str]) -> String {
    String::from_utf8(in_place(source, flags).0.stderr).unwrap()
}

#[test]
fn dumps_follow_changes_and_failures() {
    let nested = ["-p", "builtin.module(func.func(cse))", "--mlir-print-ir-after-all", "--mlir-print-ir-after-change"];
    let log = log_of(TWO_FUNCTIONS, &nested);
    assert!(log.matches("IR Dump After cse").count() == 1 && !log.contains("@idle"), "{log}");
    assert!(log_of(TWO_FUNCTIONS, &[&nested[..], &["--mlir-print-ir-module-scope"]].concat()).contains("@idle"));
    let log =
        log_of(TWO_FUNCTIONS, &["--cse", "--convert-arith-to-llvm=index-bitwidth=7", "--mlir-print-ir-after-failure"]);
    assert!(log.matches("IR Dump").count() == 1 && log.contains("After convert-arith-to-llvm Failed"), "{log}");
}

#[test]
fn a_dumped_pipeline_runs_again() {
    let log = log_of(TWO_FUNCTIONS, &["--canonicalize=top-down=false", "--cse", "--dump-pass-pipeline"]);
    let pipeline = log.lines().nth(1).unwrap();
    assert!(pipeline.starts_with("builtin.module(canonicalize{") && pipeline.contains("top-down=false"), "{log}");
    assert_eq!(in_place(TWO_FUNCTIONS, &["-p", pipeline]).1, in_place(TWO_FUNCTIONS, &["--canonicalize"]).1);
}

#[test]
fn plain_flags_take_a_truth_value() {
    let printed = |flags: &[&str]| in_place(TWO_FUNCTIONS, flags).1;
    assert_eq!(printed(&["--mlir-print-op-generic=false", "--verify-roundtrip=true"]), printed(&[]));
    assert_eq!(printed(&["--mlir-print-op-generic=true"]), printed(&["--mlir-print-op-generic"]));
}

#[test]
fn a_pass_that_only_mlir_opt_has_is_no_typing_mistake() {
    for flags in [&["--convert-gpu-to-nvvm"][..], &["-p", "builtin.module(cse,convert-gpu-to-nvvm{has-redux})"]] {
        assert!(log_of(TWO_FUNCTIONS, flags).contains("'convert-gpu-to-nvvm' is a pass of mlir-opt"));
    }
}

#[test]
fn reports_count_and_connect_operations() {
    assert!(log_of(TWO_FUNCTIONS, &["--print-op-stats=json"]).contains("\"func.return\" : 2"));
    let graph = log_of(TWO_FUNCTIONS, &["--view-op-graph"]);
    assert!(graph.starts_with("digraph G {") && graph.matches(" -> v").count() == 2, "{graph}");
}

#[cfg(unix)]
#[test]
fn under_the_name_mlir_opt_it_is_opt() {
    use std::os::unix::process::CommandExt;
    let output =
        Command::new(env!("CARGO_BIN_EXE_marlstone")).arg0("/usr/bin/mlir-opt").arg("--show-dialects").output();
    assert!(output.unwrap().stdout.starts_with(b"Available Dialects"));
}

#[cfg(feature = "cpu")]
#[test]
fn a_script_schedules_what_runs() {
    let files: &[(&str, &[u8])] = &[("schedule.mlir", include_bytes!("../examples/schedule.mlir"))];
    let steps = among(files, &["compile", "schedule.mlir", "--emit", "mlir", "--each-step"]).unwrap();
    assert!(steps.contains("tensor<2x4xf32>") && !steps.contains("transform.structured"), "{steps}");
    let inputs = ["--input", "6x8xf32=1", "--input", "8x4xf32=2", "--input", "f32=0.5"];
    let printed = among(files, &[&["run", "schedule.mlir"], &inputs[..]].concat()).unwrap();
    assert!(printed.starts_with("6x4xf32=16.5"), "{printed}");
}
