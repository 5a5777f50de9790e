//! Programs on tensors.

use marlstone::codegen::gpu::Options;

use crate::{assert_fails, assert_gives, assert_matches_cpu, each_of, literals, plan, shaders, whole_numbers};

#[test]
fn integers_of_every_width() {
    let names = "addi subi muli divsi divui remsi remui ceildivsi floordivsi minsi maxui andi xori";
    let binary = names.split(' ').map(|name| format!("arith.{name} %x, %y"));
    let unary = ["absi", "ctlz", "cttz", "ctpop"].map(|name| format!("math.{name} %x"));
    let operations: Vec<String> = binary.chain(unary).collect();
    for ty in ["i8", "i16", "i32", "i64"] {
        let inputs = literals(&[&format!("7x{ty}=0,127,-128,7,-7,7,-7"), &format!("7x{ty}=1,127,3,2,2,-2,-2")]);
        assert_matches_cpu(&each_of(&format!("tensor<7x{ty}>"), &operations), &inputs, &Options::new(), None);
    }
}

#[test]
fn short_floats_need_no_feature() {
    let operations = ["addf", "mulf", "subf"].map(|name| format!("arith.{name} %x, %y"));
    for ty in ["f16", "bf16"] {
        let inputs = literals(&[&format!("5x{ty}=2048,65504,0.0001,-3.3,256"), &format!("5x{ty}=1,16,0.01,0.7,3")]);
        assert_matches_cpu(
            &each_of(&format!("tensor<5x{ty}>"), &operations),
            &inputs,
            &Options::new().portable(),
            None,
        );
    }
}

#[test]
fn halves_are_native_where_the_device_has_them() {
    let source = each_of("tensor<5xf16>", &["addf", "mulf", "subf", "divf"].map(|name| format!("arith.{name} %x, %y")));
    assert!(shaders(&source).iter().all(|text| !text.contains("enable f16")));
    assert!(plan(&source).unwrap().native_shaders().any(|it| it.1.contains("array<f16>")));
    let inputs = literals(&["5xf16=2048,65504,0.25,-3.3,256", "5xf16=1,16,0.01,0.7,3"]);
    assert_matches_cpu(&source, &inputs, &Options::new(), None);
}

#[test]
fn tiled_products_with_ragged_and_dynamic_sizes() {
    let source = "func.func @main(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
        %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
        return %r : tensor<?x?xf32>
    }";
    assert!(plan(source).unwrap().shaders().any(|(name, _)| name.starts_with("contract")));
    for [rows, depth, columns] in [[70, 37, 129], [3, 0, 2], [0, 4, 5]] {
        let inputs = [[rows, depth], [depth, columns], [rows, columns]].map(|shape| whole_numbers(&shape));
        assert_matches_cpu(source, &inputs, &Options::new().portable(), Some(0.0));
    }
    assert_fails(source, &["2x3xf32=1", "4x2xf32=1", "2x2xf32=0"], &Options::new(), "do not agree");
}

#[test]
fn reductions_by_one_workgroup_and_by_several() {
    for (rows, length) in [(5, 300), (2, 40_001)] {
        let source = format!(
            "func.func @main(%x: tensor<{rows}x{length}xf32>, %y: tensor<{rows}xf32>) -> tensor<{rows}xf32> {{
                %r = linalg.reduce {{ arith.addf }} ins(%x : tensor<{rows}x{length}xf32>) outs(%y : tensor<{rows}xf32>) dimensions = [1]
                return %r : tensor<{rows}xf32>
            }}"
        );
        assert!(plan(&source).unwrap().shaders().any(|(name, _)| name.starts_with("reduce")));
        assert_matches_cpu(
            &source,
            &[whole_numbers(&[rows, length]), whole_numbers(&[rows])],
            &Options::new(),
            Some(0.0),
        );
    }
}

#[test]
fn more_buffers_than_a_stage_allows() {
    let list = |item: &dyn Fn(usize) -> String| (0..12).map(item).collect::<Vec<_>>().join(", ");
    let sums: String = (1..12).map(|it| format!("%s{it} = arith.subf %e{it}, %s{} : f32\n", it - 1)).collect();
    let source = format!(
        "func.func @main({}) -> tensor<5xf32> {{
            %empty = tensor.empty() : tensor<5xf32>
            %r = linalg.map ins({} : {}) outs(%empty : tensor<5xf32>) ({}, %old: f32) {{
                %s0 = arith.negf %e0 : f32
                {sums} linalg.yield %s11 : f32
            }}
            return %r : tensor<5xf32>
        }}",
        list(&|it| format!("%x{it}: tensor<5xf32>")),
        list(&|it| format!("%x{it}")),
        list(&|_| "tensor<5xf32>".to_owned()),
        list(&|it| format!("%e{it}: f32")),
    );
    let inputs: Vec<_> = (0..12).map(|it| format!("5xf32={},1,2,{it},5", it * it).parse().unwrap()).collect();
    assert_matches_cpu(&source, &inputs, &Options::new().portable(), Some(0.0));
}

#[test]
fn a_sequential_loop_is_remarked_on_and_runs_to_its_end() {
    let source = "func.func @main(%n: index, %step: f32) -> f32 {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %step) -> f32 {
            %next = arith.addf %sum, %step : f32
            scf.yield %next : f32
        }
        return %r : f32
    }";
    assert!(plan(source).unwrap().remarks()[0].message().contains("'scf.for' runs on a single GPU thread"));
    assert_gives(source, &["index=99999", "f32=2"], &["f32=200000"]);
    assert_fails(source, &["index=5000000000", "f32=2"], &Options::new(), "beyond the 32 bits");
}

#[test]
fn faults_and_missing_features_are_errors() {
    let extract = "func.func @main(%x: tensor<3xf32>, %i: index) -> f32 {
        %r = tensor.extract %x[%i] : tensor<3xf32>
        return %r : f32
    }";
    assert_fails(extract, &["3xf32=1", "index=3"], &Options::new(), "out of bounds");
    let divide = each_of("tensor<2xi32>", &["arith.divsi %x, %y".to_owned()]);
    assert_fails(&divide, &["2xi32=1", "2xi32=1,0"], &Options::new(), "divides by zero");
    let power = each_of("tensor<2xf64>", &["math.powf %x, %y".to_owned()]);
    assert_fails(&power, &["2xf64=1", "2xf64=1"], &Options::new().portable(), "SHADER_F64");
}

#[test]
fn tiled_transposes() {
    let source = "func.func @main(%x: tensor<?x3x?xf32>, %y: tensor<3x?x?xf32>) -> tensor<3x?x?xf32> {
        %r = linalg.transpose ins(%x : tensor<?x3x?xf32>) outs(%y : tensor<3x?x?xf32>) permutation = [1, 2, 0]
        return %r : tensor<3x?x?xf32>
    }";
    assert!(plan(source).unwrap().shaders().any(|(name, _)| name.starts_with("transpose")));
    let inputs = [whole_numbers(&[70, 3, 33]), whole_numbers(&[3, 33, 70])];
    assert_matches_cpu(source, &inputs, &Options::new().portable(), None);
}

#[test]
fn a_convolution_is_a_tiled_product() {
    let source = "func.func @main(%x: tensor<2x11x9x5xf32>, %w: tensor<3x3x5x17xf32>, %y: tensor<2x5x4x17xf32>) -> tensor<2x5x4x17xf32> {
        %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
            ins(%x, %w : tensor<2x11x9x5xf32>, tensor<3x3x5x17xf32>) outs(%y : tensor<2x5x4x17xf32>) -> tensor<2x5x4x17xf32>
        return %r : tensor<2x5x4x17xf32>
    }";
    assert!(plan(source).unwrap().shaders().any(|(name, _)| name.starts_with("contract")));
    let inputs = [[2, 11, 9, 5], [3, 3, 5, 17], [2, 5, 4, 17]].map(|shape| whole_numbers(&shape));
    assert_matches_cpu(source, &inputs, &Options::new(), Some(0.0));
}

#[test]
fn two_views_of_one_buffer() {
    let source = "!half = memref<3xi8, strided<[2], offset: ?>>
    func.func @main(%x: memref<6xi8>, %from: index, %to: index) -> memref<6xi8> {
        %source = memref.subview %x[%from] [3] [2] : memref<6xi8> to !half
        %target = memref.subview %x[%to] [3] [2] : memref<6xi8> to !half
        linalg.add ins(%source, %source : !half, !half) outs(%target : !half)
        return %x : memref<6xi8>
    }";
    assert_gives(source, &["6xi8=1,0,-2,0,3,0", "index=0", "index=1"], &["6xi8=1,2,-2,-4,3,6"]);
    assert_fails(source, &["6xi8=1", "index=0", "index=2"], &Options::new(), "reaches index 6");
}

#[test]
fn a_plan_lists_its_buffers_and_dispatches() {
    let plan = plan(&each_of("tensor<1001xf32>", &["arith.addf %x, %y".to_owned()])).unwrap();
    let json: serde_json::Value = serde_json::from_str(&plan.to_json()).unwrap();
    let steps = json["functions"][0]["steps"].as_array().unwrap();
    assert_eq!(steps.iter().map(|it| &it["step"]).collect::<Vec<_>>(), ["allocate", "dispatch", "return"]);
    assert_eq!(steps[1]["grid"], serde_json::json!(["0x4", "0x1", "0x1"]));
    assert_eq!(json["kernels"][0]["name"], plan.shaders().next().unwrap().0);
}

#[test]
fn plain_arrays_go_four_elements_at_a_time() {
    let source = each_of("tensor<5x260xf32>", &["arith.subf %x, %y".to_owned(), "arith.mulf %x, %x".to_owned()]);
    assert!(shaders(&source).iter().all(|text| text.contains("array<vec4<u32>>")));
    let inputs = [whole_numbers(&[5, 260]), "5x260xf32=0.5".parse().unwrap()];
    assert_matches_cpu(&source, &inputs, &Options::new().portable(), Some(0.0));
}

#[test]
fn static_nests_check_no_index() {
    let source = "func.func @main(%x: tensor<2x11x9x5xf32>, %w: tensor<3x3x5x17xf32>, %m: tensor<40x333xf32>)
        -> (tensor<2x5x4x17xf32>, tensor<333x40xf32>, tensor<40xf32>) {
        %zeros = arith.constant dense<0.0> : tensor<2x5x4x17xf32>
        %conv = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
            ins(%x, %w : tensor<2x11x9x5xf32>, tensor<3x3x5x17xf32>) outs(%zeros : tensor<2x5x4x17xf32>) -> tensor<2x5x4x17xf32>
        %empty = tensor.empty() : tensor<333x40xf32>
        %turned = linalg.transpose ins(%m : tensor<40x333xf32>) outs(%empty : tensor<333x40xf32>) permutation = [1, 0]
        %ones = arith.constant dense<1.0> : tensor<40xf32>
        %sums = linalg.reduce { arith.addf } ins(%m : tensor<40x333xf32>) outs(%ones : tensor<40xf32>) dimensions = [1]
        return %conv, %turned, %sums : tensor<2x5x4x17xf32>, tensor<333x40xf32>, tensor<40xf32>
    }";
    for text in shaders(source) {
        assert!(!text.contains("fn index_"), "{text}");
        assert!(!text.lines().any(|line| line.contains("check(") && line.contains(" < ")), "{text}");
    }
    let inputs = [whole_numbers(&[2, 11, 9, 5]), whole_numbers(&[3, 3, 5, 17]), whole_numbers(&[40, 333])];
    assert_matches_cpu(source, &inputs, &Options::new().portable(), Some(0.0));
}

#[test]
fn a_product_is_tiled_however_it_is_spelled() {
    let bodies = [
        "%r = math.fma %b, %a, %c : f32",
        "%p = arith.mulf %a, %b : f32\n%r = arith.subf %c, %p : f32",
        "%i = linalg.index 2 : index\n%p = arith.mulf %b, %a : f32\n%r = arith.addf %p, %c : f32",
    ];
    for body in bodies {
        let source = format!(
            "func.func @main(%x: tensor<37x64xf32>, %y: tensor<20x37xf32>, %z: tensor<64x20xf32>) -> tensor<64x20xf32> {{
                %product = linalg.generic {{
                    indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
                    iterator_types = [\"parallel\", \"parallel\", \"reduction\"]
                }} ins(%x, %y : tensor<37x64xf32>, tensor<20x37xf32>) outs(%z : tensor<64x20xf32>) {{
                ^bb0(%a: f32, %b: f32, %c: f32):
                    {body}
                    linalg.yield %r : f32
                }} -> tensor<64x20xf32>
                return %product : tensor<64x20xf32>
            }}"
        );
        assert!(plan(&source).unwrap().shaders().any(|(name, _)| name.starts_with("contract")), "{body}");
        let inputs = [[37, 64], [20, 37], [64, 20]].map(|shape| whole_numbers(&shape));
        assert_matches_cpu(&source, &inputs, &Options::new().portable(), Some(0.0));
    }
}

#[test]
fn a_function_serves_the_host_and_a_kernel() {
    let source = "memref.global constant @offsets : memref<2xi32> = dense<[10, 20]>
    func.func private @shift(%row: memref<2xi32, strided<[1], offset: ?>>) {
        %offsets = memref.get_global @offsets : memref<2xi32>
        linalg.add ins(%row, %offsets : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32>) outs(%row : memref<2xi32, strided<[1], offset: ?>>)
        return
    }
    func.func @main(%x: memref<3x2xi32>, %first: index) -> memref<3x2xi32> {
        scf.forall (%i) in (3) {
            %row = memref.subview %x[%i, 0] [1, 2] [1, 1] : memref<3x2xi32> to memref<2xi32, strided<[1], offset: ?>>
            func.call @shift(%row) : (memref<2xi32, strided<[1], offset: ?>>) -> ()
        }
        %row = memref.subview %x[%first, 0] [1, 2] [1, 1] : memref<3x2xi32> to memref<2xi32, strided<[1], offset: ?>>
        func.call @shift(%row) : (memref<2xi32, strided<[1], offset: ?>>) -> ()
        return %x : memref<3x2xi32>
    }";
    assert_gives(source, &["3x2xi32=1,2,3,4,5,6", "index=1"], &["3x2xi32=11,22,23,44,15,26"]);
}

#[test]
fn a_view_drops_the_unit_dimension_that_its_strides_name() {
    let take = "%part = memref.subview %x[1, 0, 1] [1, 2, 1] [1, 1, 1] : memref<2x2x3xi32> to memref<2x1xi32, strided<[3, 1], offset: 7>>
        %row = memref.subview %x[0, 1, 0] [1, 1, 3] [1, 1, 1] : memref<2x2x3xi32> to memref<1x3xi32, strided<[6, 1], offset: 3>>
        linalg.copy ins(%part : memref<2x1xi32, strided<[3, 1], offset: 7>>) outs(%y : memref<2x1xi32>)
        linalg.copy ins(%row : memref<1x3xi32, strided<[6, 1], offset: 3>>) outs(%z : memref<1x3xi32>)";
    for body in [take.to_owned(), format!("scf.forall (%i) in (%n) {{ {take} }}")] {
        let source = format!(
            "func.func @main(%x: memref<2x2x3xi32>, %y: memref<2x1xi32>, %z: memref<1x3xi32>, %n: index) -> (memref<2x1xi32>, memref<1x3xi32>) {{
                {body}
                return %y, %z : memref<2x1xi32>, memref<1x3xi32>
            }}"
        );
        let inputs = ["2x2x3xi32=0,1,2,3,4,5,6,7,8,9,10,11", "2x1xi32=0", "1x3xi32=0", "index=1"];
        assert_gives(&source, &inputs, &["2x1xi32=7,10", "1x3xi32=3,4,5"]);
    }
}

#[test]
fn a_kernel_checks_the_windows_of_its_own_nests() {
    let source =
        "func.func @main(%x: memref<?xi32>, %weights: memref<?xi32>, %y: memref<?xi32>, %n: index) -> memref<?xi32> {
        scf.forall (%i) in (%n) {
            linalg.conv_1d ins(%x, %weights : memref<?xi32>, memref<?xi32>) outs(%y : memref<?xi32>)
        }
        return %y : memref<?xi32>
    }";
    assert_gives(source, &["4xi32=1,2,3,4", "2xi32=1,10", "3xi32=0", "index=1"], &["3xi32=21,32,43"]);
    assert_fails(source, &["3xi32=1", "2xi32=1", "3xi32=0", "index=1"], &Options::new(), "too small");
}

#[test]
fn a_dynamic_nest_of_one_loop_checks_no_index() {
    let source = each_of("tensor<?xf32>", &["arith.addf %x, %y".to_owned()]);
    let text = shaders(&source).concat();
    assert!(!text.contains("index_add"), "{text}");
    assert!(!text.lines().any(|line| line.contains("check(") && line.contains(" < ")), "{text}");
    assert_gives(&source, &["300xf32=1", "300xf32=2"], &["300xf32=3"]);
    assert_gives(&source, &["0xf32=", "0xf32="], &["0xf32="]);
    assert_fails(&source, &["300xf32=1", "299xf32=2"], &Options::new(), "do not agree");
}
