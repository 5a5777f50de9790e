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

/// Rust itself links with `cc` on these systems, so it is there.
#[cfg(unix)]
#[test]
fn an_object_links_into_a_c_program() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let object = cpu::emit_object(parser::parse_module(&mut ir, SOURCE).unwrap(), &ir, &cpu::Options::new()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("square.o"), object).unwrap();
    std::fs::write(folder.path().join("main.c"), PROGRAM).unwrap();
    assert!(
        Command::new("cc")
            .args(["main.c", "square.o", "-lm", "-o", "main"])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );

    let run = |row| Command::new(folder.path().join("main")).arg(row).current_dir(&folder).output().unwrap();
    assert_eq!(String::from_utf8(run("0").stdout).unwrap(), "2\n8 12 18 26 8\n");
    let failed = run("2");
    assert!(!failed.status.success());
    assert!(String::from_utf8(failed.stderr).unwrap().starts_with("-:4:15: error: 'memref.load' has the index"));
}
