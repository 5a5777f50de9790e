//! What docs/wasm.md promises a host.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use serde_json::json;

use super::{compile, host::Guest, tensor};

const SCALE: &str = "func.func @memory(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
    %y = math.exp %x : tensor<?x3xf32>
    return %y : tensor<?x3xf32>
}";

#[test]
fn a_plain_module_has_no_imports_and_describes_itself() {
    let guest = Guest::new(SCALE);
    assert_eq!(guest.module.imports().count(), 0);
    let mut exports: Vec<_> = guest.module.exports().map(|export| export.name()).collect();
    exports.sort_unstable();
    assert_eq!(exports, ["@memory", "allocate", "memory", "reset"]);
    assert_eq!(guest.manifest["version"], 1);
    assert_eq!(
        guest.manifest["functions"][0]["arguments"],
        json!([{ "text": "tensor<?x3xf32>", "type": "f32", "shape": [null, 3], "form": "ranked", "offset": 0, "strides": [3, 1] }])
    );
}

#[test]
fn elementwise_loops_need_simd() {
    let engine = wasmi::Engine::new(wasmi::Config::default().wasm_simd(false).wasm_relaxed_simd(false));
    let has_simd = |source: &str| wasmi::Module::validate(&engine, &compile(source).unwrap()).is_err();
    assert!(has_simd(&SCALE.replace("?x3", "?")));
    assert!(!has_simd("func.func @main() { return }"));
}

#[test]
fn the_command_line_writes_the_module() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_marlstone"));
    let mut child =
        command.args(["compile", "-", "--emit", "wasm"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(SCALE.as_bytes()).unwrap();
    let module = wasmi::Module::new(&wasmi::Engine::default(), child.wait_with_output().unwrap().stdout).unwrap();
    assert!(module.get_export("@memory").is_some());
}

#[test]
fn allocations_are_aligned_and_apart() {
    let mut guest = Guest::new(SCALE);
    let mut end = 0;
    for bytes in [0, 1, 63, 64, 65, 1000, 70_000, 0, 1 << 20] {
        let address = guest.allocate(bytes);
        assert!(address > end && address.is_multiple_of(64) && address + bytes <= guest.memory_bytes());
        end = address + bytes;
    }
    assert_eq!(guest.allocate(u32::MAX as usize), 0);
}

#[test]
fn freed_memory_is_used_again_and_globals_last() {
    let mut guest = Guest::new(
        "memref.global @calls : memref<i32> = dense<10>
        func.func @main(%n: index) -> i32 {
            affine.for %i = 0 to 300 {
                %one = memref.alloc(%n) : memref<?xi8>
                %two = memref.alloc(%n) : memref<?xi8>
                memref.dealloc %one : memref<?xi8>
                memref.dealloc %two : memref<?xi8>
            }
            %leaked = memref.alloc(%n) : memref<?xi8>
            %calls = memref.get_global @calls : memref<i32>
            %c1 = arith.constant 1 : i32
            %old = memref.atomic_rmw addi %c1, %calls[] : (i32, memref<i32>) -> i32
            return %old : i32
        }",
    );
    for calls in 10..20 {
        assert_eq!(guest.call("main", &[tensor("index=100000")]).unwrap(), [tensor(&format!("i32={calls}"))]);
    }
    assert!(guest.memory_bytes() < 400_000);
}

#[test]
fn recursion_with_large_frames_ends_in_an_error() {
    let mut guest = Guest::new(
        "func.func @main(%n: i32) -> i32 {
            %frame = memref.alloca() : memref<4000xi32>
            affine.store %n, %frame[3999] : memref<4000xi32>
            %deeper = call @main(%n) : (i32) -> i32
            return %deeper : i32
        }",
    );
    assert_eq!(
        guest.call("main", &[tensor("i32=1")]).unwrap_err(),
        "1: 'func.func' recurses too deeply: the stack is exhausted"
    );
}

#[test]
fn more_parameters_than_engines_allow_are_refused() {
    let error = compile("func.func @main(%x: vector<4096xf32>) { return }").unwrap_err();
    assert_eq!(error.message(), "a function's arguments take 1026 registers, but WebAssembly allows 1000");
}

#[test]
fn an_odd_width_is_described() {
    let mut guest = Guest::new(
        "func.func @main(%x: i48) -> i48 {
            %y = arith.addi %x, %x : i48
            return %y : i48
        }",
    );
    assert_eq!(guest.manifest["functions"][0]["results"][0]["width"], 48);
    assert_eq!(guest.call("main", &[tensor("i64=-3")]).unwrap(), [tensor("i64=-6")]);
}
