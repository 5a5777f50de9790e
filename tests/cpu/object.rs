use std::process::Command;

use marlstone::{codegen::cpu, ir::Arena, parser};

const SOURCE: &str = "func.func private @report(f32)
func.func @square(%x: tensor<?x?xf32>, %row: index) -> (tensor<?x?xf32>, f32) {
    %y = linalg.matmul ins(%x, %x : tensor<?x?xf32>, tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
    %corner = tensor.extract %y[%row, %row] : tensor<?x?xf32>
    %root = math.cbrt %corner : f32
    func.call @report(%root) : (f32) -> ()
    return %y, %corner : tensor<?x?xf32>, f32
}";

const PROGRAM: &str = r#"#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
typedef struct { float *allocated, *aligned; intptr_t offset, sizes[2], strides[2]; } Matrix;
typedef struct { Matrix square; float corner; } Results;
void _mlir_ciface_square(Results *, Matrix *, intptr_t);
void report(float value) { printf("%g\n", value); }
int main(int count, char **words) {
    float values[] = {1, 2, 3, 4};
    Matrix x = {values, values, 0, {2, 2}, {2, 1}};
    Results results;
    _mlir_ciface_square(&results, &x, atoi(words[count - 1]));
    float *y = results.square.aligned;
    printf("%g %g %g %g %g\n", y[0], y[1], y[2], y[3], results.corner);
    free(results.square.allocated);
}
"#;

/// Makes the program `main` in a new folder. Rust itself links with `cc` on these systems, so it is there.
#[cfg(unix)]
fn link(source: &str, program: &str) -> tempfile::TempDir {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, parser::Source::file("ours.mlir", source)).unwrap();
    let object = cpu::emit_object(module, &ir, &cpu::Options::new()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ours.o"), object).unwrap();
    std::fs::write(folder.path().join("main.c"), program).unwrap();
    let status = Command::new("cc").args(["main.c", "ours.o", "-lm", "-o", "main"]).current_dir(&folder).status();
    assert!(status.unwrap().success());
    folder
}

#[cfg(unix)]
#[test]
fn an_object_has_its_weights_packed() {
    let weights: Vec<String> = (0..64).map(|row| format!("{:?}", [f64::from(row); 48])).collect();
    let source = format!(
        "func.func @layer(%x: f32) -> f32 {{
            %w = arith.constant dense<[{}]> : tensor<64x48xf32>
            %a = tensor.splat %x : tensor<20x64xf32>
            %b = arith.constant dense<1.0> : tensor<20x48xf32>
            %y = linalg.matmul ins(%a, %w : tensor<20x64xf32>, tensor<64x48xf32>) outs(%b : tensor<20x48xf32>) -> tensor<20x48xf32>
            %row = arith.constant 19 : index
            %column = arith.constant 47 : index
            %r = tensor.extract %y[%row, %column] : tensor<20x48xf32>
            return %r : f32
        }}",
        weights.join(", ")
    );
    let program = r#"#include <stdio.h>
        float _mlir_ciface_layer(float);
        int main(void) { printf("%g", _mlir_ciface_layer(2)); }"#;
    let folder = link(&source, program);
    assert_eq!(Command::new(folder.path().join("main")).output().unwrap().stdout, b"4033");
}

#[cfg(unix)]
#[test]
fn an_object_links_into_a_c_program() {
    let folder = link(SOURCE, PROGRAM);
    let run = |row| Command::new(folder.path().join("main")).arg(row).current_dir(&folder).output().unwrap();
    assert_eq!(String::from_utf8(run("0").stdout).unwrap(), "2\n8 12 18 26 8\n");
    let failed = run("2");
    assert!(!failed.status.success());
    assert!(
        String::from_utf8(failed.stderr).unwrap().starts_with("ours.mlir:4:15: error: 'memref.load' has the index")
    );
}

#[cfg(unix)]
#[test]
fn memory_is_aligned_as_asked_and_freed_where_it_was_allocated() {
    let source = "func.func @make() -> memref<3xf32> {
        %new = memref.alloc() {alignment = 4096} : memref<3xf32>
        return %new : memref<3xf32>
    }
    func.func @drop(%old: memref<3xf32>) {
        memref.dealloc %old : memref<3xf32>
        return
    }";
    let program = r#"#include <stdint.h>
        #include <stdlib.h>
        typedef struct { char *allocated, *aligned; intptr_t offset, size, stride; } Row;
        void _mlir_ciface_make(Row *), _mlir_ciface_drop(Row *);
        int main(void) {
            Row ours, theirs = {malloc(100), 0, 0, 3, 1};
            theirs.aligned = theirs.allocated + 36;
            _mlir_ciface_drop(&theirs);
            _mlir_ciface_make(&ours);
            free(ours.allocated);
            return (uintptr_t)ours.aligned % 4096 != 0;
        }"#;
    assert!(Command::new(link(source, program).path().join("main")).status().unwrap().success());
}

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[test]
fn a_debugger_sees_the_frames_and_their_lines() {
    let Some(gdb) = super::installed("gdb") else { return };
    let source = "func.func private @stop()
    func.func @inner() attributes {no_inline} {
        func.call @stop() : () -> ()
        return
    }
    func.func @outer() {
        func.call @inner() : () -> () loc(\"toy.src\":42:7)
        return
    }";
    let program = "#include <stdlib.h>
        void _mlir_ciface_outer(void);
        void stop(void) { abort(); }
        int main(void) { _mlir_ciface_outer(); }";
    let folder = link(source, program);
    let output = Command::new(gdb).args(["-batch", "-ex", "run", "-ex", "bt", "./main"]).current_dir(&folder).output();
    let trace = String::from_utf8(output.unwrap().stdout).unwrap();
    for (function, place) in [("inner", "ours.mlir:3"), ("outer", "toy.src:42"), ("main", "")] {
        assert!(trace.lines().any(|frame| frame.contains(function) && frame.ends_with(place)), "{trace}");
    }
}
