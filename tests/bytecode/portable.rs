use std::process::Command;

use marlstone::ir::DiagnosticKind;

use crate::*;

fn replaced(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    let start = file.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    [&file[..start], new.as_bytes(), &file[start + old.len()..]].concat()
}

#[test]
fn the_oldest_and_the_newest_version_are_read_as_stablehlo() {
    let expected = text_of(include_bytes!("files/model.mlir"), false).unwrap();
    assert_eq!(text_of(include_bytes!("files/model_0.9.0.mlirbc"), false).unwrap(), expected);
    assert_eq!(text_of(ARTIFACT, false).unwrap(), expected);
}

#[test]
fn a_newer_version_is_named_whether_or_not_it_can_be_read() {
    let context = context();
    let mut ir = Arena::new(&context);
    read(&replaced(ARTIFACT, "v1.17.0", "v1.17.9"), &mut ir).unwrap();
    assert!(ir.take_diagnostics().is_empty());

    let newer = replaced(ARTIFACT, "v1.17.0", "v1.101.0");
    read(&newer, &mut ir).unwrap();
    assert!(ir.take_diagnostics()[0].message().contains("StableHLO 1.101.0"));

    let error = read(&replaced(&newer, "gather_v2", "gather_v3"), &mut ir).unwrap_err();
    assert_eq!(error.kind(), DiagnosticKind::Unsupported);
    assert!(error.message().contains("StableHLO 1.101.0"), "{error}");
    assert!(error.notes()[0].message().contains("vhlo.gather_v3"));
}

#[test]
fn the_command_runs_what_jax_serialized() {
    let arguments = ["run", "tests/bytecode/files/doubled.jax", "--input", "3xf32=1,2,3"];
    let output = Command::new(env!("CARGO_BIN_EXE_marlstone")).args(arguments).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let numbers: Vec<f32> = printed.split(['[', ']', ',', '=', ' ']).filter_map(|it| it.trim().parse().ok()).collect();
    assert_eq!(numbers, [2.0, 4.0, 6.0], "{output:?}");
}
