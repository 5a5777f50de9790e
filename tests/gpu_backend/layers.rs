//! The layers of models: how many launches each takes, and that it is right.

use marlstone::codegen::{Tensor, gpu::Options};

use crate::{assert_matches_cpu, plan, whole_numbers};

/// The kind of each kernel must be as given, on every adapter. Results are compared on this one too.
fn check(source: &str, inputs: &[Tensor], kinds: &[&str], tolerance: f64) {
    let plan = plan(source).unwrap();
    let names: Vec<String> = plan.shaders().map(|(name, _)| name.split('_').next().unwrap().to_owned()).collect();
    assert_eq!(names, kinds, "{source}");
    assert_eq!(plan.to_json().matches("\"dispatch\"").count(), kinds.len());
    compare(source, inputs, tolerance);
}

fn compare(source: &str, inputs: &[Tensor], tolerance: f64) {
    assert_eq!(plan(source).unwrap().remarks().len(), 0, "a loop runs on one thread in {source}");
    for options in [Options::new(), Options::new().portable()] {
        assert_matches_cpu(source, inputs, &options, Some(tolerance));
    }
}

/// `relu(x · wᵀ + bias)`
fn dense([rows, depth, columns]: [usize; 3]) -> String {
    let [x, w, y] = [[rows, depth], [columns, depth], [rows, columns]].map(|[m, n]| format!("tensor<{m}x{n}xf32>"));
    format!(
        "func.func @main(%x: {x}, %w: {w}, %bias: tensor<{columns}xf32>) -> {y} {{
        %zero = arith.constant dense<0.0> : {y}
        %product = stablehlo.dot_general %x, %w, contracting_dims = [1] x [1] : ({x}, {w}) -> {y}
        %spread = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<{columns}xf32>) -> {y}
        %sum = stablehlo.add %product, %spread : {y}
        %y = stablehlo.maximum %sum, %zero : {y}
        return %y : {y}
    }}"
    )
}

#[test]
fn a_product_takes_its_bias_and_activation_along() {
    let tiled = [[33, 50, 17], [128, 64, 1024], [256, 19, 2048]].map(|sizes| (sizes, "contract"));
    for (sizes @ [rows, depth, columns], kind) in
        tiled.into_iter().chain([([1, 384, 100], "stream"), ([3, 67, 129], "stream")])
    {
        let inputs = [&[rows, depth][..], &[columns, depth], &[columns]].map(whole_numbers);
        check(&dense(sizes), &inputs, &[kind], 0.0);
    }
}

#[test]
fn narrow_weights_are_widened_where_they_are_used() {
    for (narrow, rows, kind) in
        [("f16", 1, "stream"), ("i8", 1, "stream"), ("f16", 32, "contract"), ("i8", 32, "contract")]
    {
        let source = format!(
            "func.func @main(%x: tensor<{rows}x128xf32>, %w: tensor<128x96x{narrow}>) -> tensor<{rows}x96xf32> {{
            %wide = stablehlo.convert %w : (tensor<128x96x{narrow}>) -> tensor<128x96xf32>
            %y = stablehlo.dot_general %x, %wide, contracting_dims = [1] x [0]
                : (tensor<{rows}x128xf32>, tensor<128x96xf32>) -> tensor<{rows}x96xf32>
            return %y : tensor<{rows}x96xf32>
        }}"
        );
        let weights: Vec<String> = (0..128 * 96).map(|index| (index % 7 - 3).to_string()).collect();
        let weights = format!("128x96x{narrow}={}", weights.join(",")).parse().unwrap();
        check(&source, &[whole_numbers(&[rows, 128]), weights], &[kind], 0.0);
    }
}

#[test]
fn a_product_of_halves_is_right_on_a_matrix_unit() {
    let source = "func.func @main(%x: tensor<70x48xf32>, %w: tensor<48x130xf32>) -> tensor<70x130xf16> {
        %a = stablehlo.convert %x : (tensor<70x48xf32>) -> tensor<70x48xf16>
        %b = stablehlo.convert %w : (tensor<48x130xf32>) -> tensor<48x130xf16>
        %y = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<70x48xf16>, tensor<48x130xf16>) -> tensor<70x130xf16>
        return %y : tensor<70x130xf16>
    }";
    compare(source, &[whole_numbers(&[70, 48]), whole_numbers(&[48, 130])], 0.0);
}

#[test]
fn a_padded_convolution_with_constant_scales_is_one_launch() {
    let source = "func.func @main(%x: tensor<1x9x11x8xf32>, %w: tensor<3x3x8x16xf32>) -> tensor<1x5x6x16xf32> {
        %sums = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
            window = {stride = [2, 2], pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
            : (tensor<1x9x11x8xf32>, tensor<3x3x8x16xf32>) -> tensor<1x5x6x16xf32>
        %squares = stablehlo.constant dense<[1.0, 4.0, 9.0, 16.0, 1.0, 4.0, 9.0, 16.0, 1.0, 4.0, 9.0, 16.0, 1.0, 4.0, 9.0, 25.0]> : tensor<16xf32>
        %scales = stablehlo.sqrt %squares : tensor<16xf32>
        %spread = stablehlo.broadcast_in_dim %scales, dims = [3] : (tensor<16xf32>) -> tensor<1x5x6x16xf32>
        %y = stablehlo.multiply %sums, %spread : tensor<1x5x6x16xf32>
        return %y : tensor<1x5x6x16xf32>
    }";
    check(source, &[whole_numbers(&[1, 9, 11, 8]), whole_numbers(&[3, 3, 8, 16])], &["contract"], 0.0);
}

#[test]
fn a_softmax_is_one_launch() {
    for shape @ [rows, length] in [[100, 37], [64, 1000], [70, 9000]] {
        let ty = format!("tensor<{rows}x{length}xf32>");
        let source = format!(
            "func.func @main(%x: {ty}) -> {ty} {{
            %empty = tensor.empty() : {ty}
            %y = linalg.softmax dimension(1) ins(%x : {ty}) outs(%empty : {ty}) -> {ty}
            return %y : {ty}
        }}"
        );
        check(&source, &[whole_numbers(&shape)], &["blocks"], 1e-4);
    }
}

#[test]
fn a_sort_is_parallel_and_stable() {
    let source = r#"func.func @main(%x: tensor<3x301xf32>) -> (tensor<3x301xf32>, tensor<3x301xi32>) {
        %places = stablehlo.iota dim = 1 : tensor<3x301xi32>
        %y:2 = "stablehlo.sort"(%x, %places) <{dimension = 1 : i64, is_stable = true}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
            %less = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
            stablehlo.return %less : tensor<i1>
        }) : (tensor<3x301xf32>, tensor<3x301xi32>) -> (tensor<3x301xf32>, tensor<3x301xi32>)
        return %y#0, %y#1 : tensor<3x301xf32>, tensor<3x301xi32>
    }"#;
    compare(source, &[whole_numbers(&[3, 301])], 0.0);
}

#[test]
fn a_scan_is_parallel() {
    let source = r#"func.func @main(%x: tensor<1000xf32>) -> tensor<1000xf32> {
        %zero = stablehlo.constant dense<0.0> : tensor<f32>
        %y = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[999, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 1000>}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
            %sum = stablehlo.add %a, %b : tensor<f32>
            stablehlo.return %sum : tensor<f32>
        }) : (tensor<1000xf32>, tensor<f32>) -> tensor<1000xf32>
        return %y : tensor<1000xf32>
    }"#;
    compare(source, &[whole_numbers(&[1000])], 0.0);
}

#[test]
fn a_scatter_is_parallel_where_updates_meet() {
    for combined in ["stablehlo.add %old, %new", "stablehlo.maximum %old, %new", "stablehlo.negate %new"] {
        let source = format!(
            r#"func.func @main(%x: tensor<4x5xf32>, %at: tensor<600x1xf32>, %updates: tensor<600x5xf32>) -> tensor<4x5xf32> {{
            %rows = stablehlo.convert %at : (tensor<600x1xf32>) -> tensor<600x1xi32>
            %y = "stablehlo.scatter"(%x, %rows, %updates) <{{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1],
                inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}> ({{
            ^bb0(%old: tensor<f32>, %new: tensor<f32>):
                %combined = {combined} : tensor<f32>
                stablehlo.return %combined : tensor<f32>
            }}) : (tensor<4x5xf32>, tensor<600x1xi32>, tensor<600x5xf32>) -> tensor<4x5xf32>
            return %y : tensor<4x5xf32>
        }}"#
        );
        compare(&source, &[&[4, 5], &[600, 1], &[600, 5]].map(|shape| whole_numbers(shape)), 0.0);
    }
}

#[test]
fn vectors_of_any_shape() {
    let source = "func.func @main(%x: memref<3x5xf32>, %y: memref<5x2xf32>) -> (f32, tensor<2x3xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %seven = arith.constant 7.0 : f32
        %zeros = arith.constant dense<0.0> : vector<3x2xf32>
        %a = vector.transfer_read %x[%c0, %c1], %seven : memref<3x5xf32>, vector<3x5xf32>
        %b = vector.transfer_read %y[%c0, %c0], %seven : memref<5x2xf32>, vector<5x2xf32>
        %c = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
            iterator_types = [\"parallel\", \"parallel\", \"reduction\"]} %a, %b, %zeros : vector<3x5xf32>, vector<5x2xf32> into vector<3x2xf32>
        %turned = vector.transpose %c, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
        %most = vector.multi_reduction <maximumf>, %c, %seven [0, 1] : vector<3x2xf32> to f32
        %empty = tensor.empty() : tensor<2x3xf32>
        %stored = vector.transfer_write %turned, %empty[%c0, %c0] : vector<2x3xf32>, tensor<2x3xf32>
        return %most, %stored : f32, tensor<2x3xf32>
    }";
    assert_matches_cpu(
        source,
        &[whole_numbers(&[3, 5]), whole_numbers(&[5, 2])],
        &Options::new().portable(),
        Some(0.0),
    );
}
