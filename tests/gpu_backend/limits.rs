//! Sizes and indices at which arithmetic wraps.

use marlstone::codegen::gpu::Options;

use crate::{assert_fails, assert_gives};

const HUGE: &str = "4611686018427387904";

/// In 32 bits, the subscript of the last iteration would be 0.
#[test]
fn an_indexing_map_does_not_wrap_into_range() {
    let source = r#"func.func @main(%x: memref<?xi32>, %y: memref<?xi32>) -> memref<?xi32> {
        linalg.generic {
            indexing_maps = [affine_map<(i) -> ((i floordiv 4) * 2147483647 + ((i + 1) floordiv 5) * 2147483647 + ((i + 2) floordiv 6) * 2)>, affine_map<(i) -> (i)>],
            iterator_types = ["parallel"]
        } ins(%x : memref<?xi32>) outs(%y : memref<?xi32>) {
        ^bb0(%element: i32, %old: i32):
            linalg.yield %element : i32
        }
        return %y : memref<?xi32>
    }"#;
    assert_gives(source, &["1xi32=9", "4xi32=0"], &["4xi32=9"]);
    assert_fails(source, &["1xi32=9", "5xi32=0"], &Options::new(), "beyond the 32 bits");
}

#[test]
fn a_loop_of_more_iterations_than_a_shader_counts() {
    let source = "func.func @main(%cell: memref<i32>, %rows: index, %columns: index) {
        %one = arith.constant 1 : i32
        %all = memref.reinterpret_cast %cell to offset: [0], sizes: [%rows, %columns], strides: [0, 0]
            : memref<i32> to memref<?x?xi32, strided<[0, 0]>>
        linalg.fill ins(%one : i32) outs(%all : memref<?x?xi32, strided<[0, 0]>>)
        return
    }";
    for [rows, columns] in [["4294967296", "4294967296"], ["4611686018427387905", "4"], ["65536", "65536"]] {
        let inputs = ["i32=0", &format!("index={rows}"), &format!("index={columns}")];
        assert_fails(source, &inputs, &Options::new(), "more iterations than a shader can count");
    }
}

#[test]
fn a_view_does_not_wrap_into_its_buffer() {
    let source = "func.func @main(%x: memref<4xi32>, %stride: index, %at: index) -> i32 {
        %wide = memref.reinterpret_cast %x to offset: [0], sizes: [5], strides: [%stride] : memref<4xi32> to memref<5xi32, strided<[?]>>
        %cell = memref.subview %wide[%at] [1] [1] : memref<5xi32, strided<[?]>> to memref<i32, strided<[], offset: ?>>
        %r = memref.load %cell[] : memref<i32, strided<[], offset: ?>>
        return %r : i32
    }";
    assert_gives(source, &["4xi32=1,2,3,4", "index=1", "index=3"], &["i32=4"]);
    assert_fails(source, &["4xi32=1,2,3,4", &format!("index={HUGE}"), "index=4"], &Options::new(), "reaches outside");
    assert_fails(source, &["4xi32=1,2,3,4", "index=4294967296", "index=1"], &Options::new(), "reaches outside");
}

#[test]
fn a_vector_stays_inside_its_memref() {
    let source = "func.func @main(%x: memref<?xf32>, %at: index) -> f32 {
        %v = vector.load %x[%at] : memref<?xf32>, vector<2xf32>
        %lanes:2 = vector.to_elements %v : vector<2xf32>
        return %lanes#1 : f32
    }";
    assert_gives(source, &["4xf32=1,2,3,4", "index=2"], &["f32=4"]);
    for (at, message) in [("3", "out of bounds"), ("-1", "out of bounds"), (HUGE, "beyond the 32 bits")] {
        assert_fails(source, &["4xf32=1,2,3,4", &format!("index={at}")], &Options::new(), message);
    }
}

#[test]
fn a_reshape_keeps_the_number_of_elements() {
    let source = "func.func @main(%x: tensor<4xi32>, %shape: tensor<2xindex>) -> tensor<?x?xi32> {
        %r = tensor.reshape %x(%shape) : (tensor<4xi32>, tensor<2xindex>) -> tensor<?x?xi32>
        return %r : tensor<?x?xi32>
    }";
    assert_gives(source, &["4xi32=1,2,3,4", "2xindex=2,2"], &["2x2xi32=1,2,3,4"]);
    for shape in ["1,2", "3,2", "-2,-2"] {
        assert_fails(source, &["4xi32=1", &format!("2xindex={shape}")], &Options::new(), "number of elements");
    }
}

#[test]
fn an_expansion_keeps_the_number_of_elements_on_the_host_and_in_a_shader() {
    let expand = "%c1 = arith.constant 1 : index
        %rows = memref.expand_shape %x [[0, 1]] output_shape [%n, 2] : memref<?xi32> into memref<?x2xi32>
        %flat = memref.collapse_shape %rows [[0, 1]] : memref<?x2xi32> into memref<?xi32>
        %last = memref.load %rows[%c1, %c1] : memref<?x2xi32>
        memref.store %last, %flat[%c1] : memref<?xi32>";
    let in_shader = format!("scf.forall (%i) in (%count) {{ {expand} }}");
    for (body, message) in [(expand, "out of a dimension of 6"), (&in_shader, "number of elements")] {
        let source = format!(
            "func.func @main(%x: memref<?xi32>, %n: index, %count: index) -> memref<?xi32> {{
                {body}
                return %x : memref<?xi32>
            }}"
        );
        assert_gives(&source, &["6xi32=1,2,3,4,5,6", "index=3", "index=1"], &["6xi32=1,4,3,4,5,6"]);
        assert_fails(&source, &["6xi32=1", "index=2", "index=1"], &Options::new(), message);
    }
}

#[test]
fn an_empty_tensor_may_have_a_huge_side() {
    let source = "func.func @main(%a: index, %b: index) -> (tensor<?x?xf32>, tensor<f32>) {
        %one = arith.constant 1.0 : f32
        %empty = tensor.empty(%a, %b) : tensor<?x?xf32>
        %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
        %start = arith.constant dense<5.0> : tensor<f32>
        %sum = linalg.reduce { arith.addf } ins(%ones : tensor<?x?xf32>) outs(%start : tensor<f32>) dimensions = [0, 1]
        return %ones, %sum : tensor<?x?xf32>, tensor<f32>
    }";
    for [rows, columns] in [[HUGE, "0"], ["0", HUGE]] {
        let inputs = [format!("index={rows}"), format!("index={columns}")];
        assert_gives(source, &[&inputs[0], &inputs[1]], &[&format!("{rows}x{columns}xf32="), "f32=5"]);
    }
}

#[test]
fn a_buffer_that_the_device_cannot_hold() {
    let source = "func.func @main(%n: index) -> memref<?xf32> {
        %m = memref.alloc(%n) : memref<?xf32>
        return %m : memref<?xf32>
    }";
    for size in ["1073741824", HUGE] {
        assert_fails(source, &[&format!("index={size}")], &Options::new(), "but this device allows");
    }
}
