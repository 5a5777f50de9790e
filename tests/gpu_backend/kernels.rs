//! Kernels in the `gpu` dialect.

use crate::{assert_gives, plan};

/// A launch whose body sees `%out`, `%bx`, `%tx`, and the thread's number as `%t : i32`.
fn launch(out: &str, [blocks, threads]: [u32; 2], body: &str) -> String {
    format!(
        "func.func @main(%out: memref<{out}>) -> memref<{out}> {{
            %c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            %one = arith.constant 1 : i32
            %blocks = arith.constant {blocks} : index
            %threads = arith.constant {threads} : index
            gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
                       threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {{
                %t = arith.index_cast %tx : index to i32
                {body}
                gpu.terminator
            }}
            return %out : memref<{out}>
        }}"
    )
}

#[test]
fn atomics_in_more_blocks_than_a_dimension_allows() {
    let count = "%old = memref.atomic_rmw addi %one, %out[%c0] : (i32, memref<1xi32>) -> i32";
    assert_gives(&launch("1xi32", [70_001, 2], count), &["1xi32=0"], &["1xi32=140002"]);
    let sum =
        "%f = arith.sitofp %t : i32 to f32\n%old = memref.atomic_rmw addf %f, %out[%c0] : (f32, memref<1xf32>) -> f32";
    assert_gives(&launch("1xf32", [3, 40], sum), &["1xf32=0"], &["1xf32=2340"]);
}

#[test]
fn threads_exchange_values() {
    let body = "%width = arith.constant 32 : i32
        %all = gpu.all_reduce add %t uniform {} : (i32) -> i32
        %pair = gpu.subgroup_reduce maxsi %t cluster(size = 2) : (i32) -> i32
        %other, %valid = gpu.shuffle xor %t, %one, %width : i32
        %c2 = arith.constant 2 : index
        memref.store %all, %out[%c0, %tx] : memref<3x6xi32>
        memref.store %pair, %out[%c1, %tx] : memref<3x6xi32>
        memref.store %other, %out[%c2, %tx] : memref<3x6xi32>";
    let expected = "3x6xi32=15,15,15,15,15,15,1,1,3,3,5,5,1,0,3,2,5,4";
    assert_gives(&launch("3x6xi32", [1, 6], body), &["3x6xi32=0"], &[expected]);
}

#[test]
fn branches_loop() {
    let body = "cf.br ^test(%t, %one : i32, i32)
    ^test(%n: i32, %product: i32):
        %more = arith.cmpi sgt, %n, %one : i32
        cf.cond_br %more, ^multiply, ^done
    ^multiply:
        %next = arith.muli %product, %n : i32
        %less = arith.subi %n, %one : i32
        cf.br ^test(%less, %next : i32, i32)
    ^done:
        memref.store %product, %out[%tx] : memref<6xi32>";
    assert_gives(&launch("6xi32", [1, 6], body), &["6xi32=0"], &["6xi32=1,1,2,6,24,120"]);
}

#[test]
fn matrices_multiply() {
    let body = r#"%a = gpu.subgroup_mma_load_matrix %out[%c0, %c0] {leadDimension = 2 : index} : memref<2x2xf16> -> !gpu.mma_matrix<2x2xf16, "AOp">
        %b = gpu.subgroup_mma_load_matrix %out[%c0, %c0] {leadDimension = 2 : index, transpose} : memref<2x2xf16> -> !gpu.mma_matrix<2x2xf16, "BOp">
        %half = arith.constant 0.5 : f16
        %c = gpu.subgroup_mma_constant_matrix %half : !gpu.mma_matrix<2x2xf16, "COp">
        %d = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<2x2xf16, "AOp">, !gpu.mma_matrix<2x2xf16, "BOp"> -> !gpu.mma_matrix<2x2xf16, "COp">
        %e = gpu.subgroup_mma_elementwise addf %d, %c : (!gpu.mma_matrix<2x2xf16, "COp">, !gpu.mma_matrix<2x2xf16, "COp">) -> !gpu.mma_matrix<2x2xf16, "COp">
        gpu.subgroup_mma_store_matrix %e, %out[%c0, %c0] {leadDimension = 2 : index} : !gpu.mma_matrix<2x2xf16, "COp">, memref<2x2xf16>"#;
    assert_gives(&launch("2x2xf16", [1, 32], body), &["2x2xf16=1,2,3,4"], &["2x2xf16=6,12,12,26"]);
}

#[test]
fn a_subgroup_operation_that_some_threads_skip_is_refused() {
    let body = "%few = arith.cmpi ult, %tx, %c1 : index
        scf.if %few {
            %sum = gpu.subgroup_reduce add %t : (i32) -> i32
            memref.store %sum, %out[%c0] : memref<1xi32>
        }";
    let error = plan(&launch("1xi32", [1, 64], body)).unwrap_err();
    assert!(error.message().contains("only some threads"), "{error}");
}
