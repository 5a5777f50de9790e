//! The CPU back end's own programs, good and faulty.

use std::fs;

use marlstone::codegen::Tensor;

use super::{Twins, tensor};

fn check(path: &str, compare: fn(&mut Twins, &str, &[Tensor], &str)) {
    let source = fs::read_to_string(path).unwrap();
    let words = shlex::split(source.lines().next().unwrap()).unwrap();
    let inputs: Vec<_> = words.windows(2).filter(|pair| pair[0] == "--input").map(|pair| tensor(&pair[1])).collect();
    compare(&mut Twins::new(&source), "main", &inputs, path);
}

#[test]
fn programs_give_the_same_results() {
    for name in [
        "buffers",
        "complex_numbers",
        "control_flow",
        "gather_and_scatter",
        "integers",
        "packing",
        "tiled_forall",
        "tosa_shapes",
        "transfers_near_the_edge",
        "value_semantics",
        "vectors",
    ] {
        check(&format!("tests/cpu/programs/{name}.mlir"), Twins::check);
    }
}

#[test]
fn stablehlo_routines_give_the_same_results() {
    for name in ["called_computations", "quantized", "routines"] {
        check(&format!("tests/cpu/stablehlo/{name}.mlir"), Twins::check);
    }
}

#[test]
fn faults_give_the_same_errors() {
    for name in [
        "cast_to_a_wrong_size",
        "division_by_zero",
        "double_free",
        "failed_assertion",
        "index_out_of_range",
        "loop_past_the_end",
        "no_memory",
        "sizes_disagree",
        "slice_past_the_end",
        "vector_past_the_end",
        "view_past_the_allocation",
    ] {
        check(&format!("tests/cpu/errors/{name}.mlir"), Twins::check_failure);
    }
}

/// Small whole numbers, whose sums are exact in any order.
#[test]
fn matrix_products_of_awkward_sizes() {
    let mut twins = Twins::new(
        "func.func @main(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
            %d = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
            return %d : tensor<?x?xf32>
        }",
    );
    let mut random = fastrand::Rng::with_seed(1);
    for [rows, depth, columns] in [[1, 1, 1], [4, 3, 8], [7, 5, 23], [9, 0, 4], [0, 2, 2], [13, 17, 37]] {
        let inputs = [[rows, depth], [depth, columns], [rows, columns]].map(|shape| {
            let numbers: Vec<f32> = (0..shape[0] * shape[1]).map(|_| random.i8(-9..9).into()).collect();
            Tensor::new(&shape, &numbers).unwrap()
        });
        twins.check("main", &inputs, &format!("{rows}x{depth}x{columns}"));
    }
}
