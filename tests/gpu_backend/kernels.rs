//! Kernels in the `gpu` dialect.

use marlstone::codegen::{Tensor, f16, gpu};

use crate::{assert_gives, plan, run, shaders};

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

/// The literal of what each of so many threads should store.
fn per_thread(threads: i32, value: impl Fn(i32) -> i32) -> String {
    format!("{threads}xi32={}", (0..threads).map(|thread| value(thread).to_string()).collect::<Vec<_>>().join(","))
}

#[test]
fn a_subgroup_reduces_over_the_threads_that_come() {
    let body = "%bit = arith.andi %t, %one : i32
        %is_odd = arith.cmpi eq, %bit, %one : i32
        %result = scf.if %is_odd -> i32 {
            %sum = gpu.subgroup_reduce add %t : (i32) -> i32
            scf.yield %sum : i32
        } else {
            %most = gpu.subgroup_reduce maxsi %t : (i32) -> i32
            scf.yield %most : i32
        }
        memref.store %result, %out[%tx] : memref<64xi32>";
    let expected = per_thread(64, |t| if t % 2 == 1 { 256 + t / 32 * 512 } else { 30 + t / 32 * 32 });
    assert_gives(&launch("64xi32", [1, 64], body), &["64xi32=0"], &[&expected]);
}

#[test]
fn subgroups_shuffle_in_loops_of_their_own_length() {
    let body = "%width = arith.constant 32 : i32
        %subgroup = gpu.subgroup_id : index
        %rotated = scf.for %i = %c0 to %subgroup step %c1 iter_args(%x = %t) -> i32 {
            %next, %valid = gpu.shuffle down %x, %one, %width : i32
            scf.yield %next : i32
        }
        memref.store %rotated, %out[%tx] : memref<96xi32>";
    let expected = per_thread(96, |t| (t + t / 32).min(t | 31));
    assert_gives(&launch("96xi32", [1, 96], body), &["96xi32=0"], &[&expected]);
}

#[test]
fn a_barrier_waits_for_threads_that_still_loop() {
    let body = "%last = arith.constant 39 : index
        cf.br ^test(%t, %one : i32, i32)
    ^test(%n: i32, %count: i32):
        %is_done = arith.cmpi slt, %n, %one : i32
        cf.cond_br %is_done, ^done, ^more
    ^done:
        memref.store %count, %out[%tx] : memref<40xi32>
        gpu.barrier
        %mirror = arith.subi %last, %tx : index
        %other = memref.load %out[%mirror] : memref<40xi32>
        %all = gpu.all_reduce add %count uniform {} : (i32) -> i32
        gpu.barrier
        %sum = arith.addi %other, %all : i32
        memref.store %sum, %out[%tx] : memref<40xi32>
        cf.br ^end
    ^more:
        %next = arith.addi %count, %one : i32
        %less = arith.subi %n, %one : i32
        cf.br ^test(%less, %next : i32, i32)
    ^end:";
    assert_gives(&launch("40xi32", [1, 40], body), &["40xi32=0"], &[&per_thread(40, |t| 820 + 40 - t)]);
}

/// Subgroup `s` adds `s + 1` products of 16x32 by a transposed 16x32 to one half, in its own rows.
#[test]
fn the_matrix_unit_agrees_with_the_portable_form() {
    let source = r#"!a = !gpu.mma_matrix<16x32xf16, "AOp">
    !b = !gpu.mma_matrix<32x16xf16, "BOp">
    !c = !gpu.mma_matrix<16x16xf32, "COp">
    func.func @main(%x: memref<32x33xf16>, %out: memref<32x16xf32>) -> memref<32x16xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c16 = arith.constant 16 : index
        %c64 = arith.constant 64 : index
        %half = arith.constant 0.5 : f32
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                   threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
            %s = gpu.subgroup_id : index
            %row = arith.muli %s, %c16 : index
            %rounds = arith.addi %s, %c1 : index
            %start = gpu.subgroup_mma_constant_matrix %half : !c
            %b = gpu.subgroup_mma_load_matrix %x[%c0, %c0] {leadDimension = 33 : index, transpose} : memref<32x33xf16> -> !b
            %total = scf.for %i = %c0 to %rounds step %c1 iter_args(%sum = %start) -> !c {
                %a = gpu.subgroup_mma_load_matrix %x[%row, %i] {leadDimension = 33 : index} : memref<32x33xf16> -> !a
                %next = gpu.subgroup_mma_compute %a, %b, %sum : !a, !b -> !c
                scf.yield %next : !c
            }
            %clamped = gpu.subgroup_mma_elementwise maxf %total, %start : (!c, !c) -> !c
            gpu.subgroup_mma_store_matrix %clamped, %out[%row, %c0] {leadDimension = 16 : index} : !c, memref<32x16xf32>
            gpu.terminator
        }
        return %out : memref<32x16xf32>
    }"#;
    let forms = plan(source).unwrap().native_shaders().filter(|it| it.1.contains("coopMultiplyAdd")).count();
    assert_eq!(forms, 2, "one for each side of a tile");

    let x = |row: usize, column: usize| ((row * 7 + column * column) % 9) as f32 - 4.0;
    let halves: Vec<f16> = (0..32 * 33).map(|at| f16::from_f32(x(at / 33, at % 33))).collect();
    let inputs = [Tensor::new(&[32, 33], &halves).unwrap(), "32x16xf32=0".parse().unwrap()];
    let element = |row: usize, column| {
        let terms = (0..=row / 16).flat_map(|round| (0..32).map(move |k| x(row, round + k) * x(column, k)));
        (0.5 + terms.sum::<f32>()).max(0.5)
    };
    let expected: Vec<f32> = (0..32 * 16).map(|at| element(at / 16, at % 16)).collect();
    for options in [gpu::Options::new(), gpu::Options::new().portable()] {
        let Some(results) = run(source, &inputs, &options) else { return };
        assert_eq!(results.unwrap()[0].as_slice::<f32>().unwrap(), expected);
    }
}

/// WGSL counts none of these conditions as uniform, and Chromium refuses a barrier under one that is not.
#[test]
fn barriers_under_values_from_memory() {
    let double = "gpu.barrier
        %v = memref.load %out[%tx] : memref<4xi32>
        gpu.barrier
        %w = arith.addi %v, %v : i32
        memref.store %w, %out[%tx] : memref<4xi32>";
    let from_buffer = "%k = memref.load %out[%c1] : memref<4xi32>";
    let from_reduction = "%k = gpu.all_reduce maxsi %t uniform {} : (i32) -> i32";
    let from_loop = "%k = scf.while (%x = %one) : (i32) -> i32 {
            %more = arith.cmpi eq, %x, %one : i32
            scf.condition(%more) %x : i32
        } do {
        ^bb0(%x: i32):
            %next = arith.addi %x, %x : i32
            scf.yield %next : i32
        }";
    for (count, expected) in [(from_buffer, "4,8,12,16"), (from_reduction, "8,16,24,32"), (from_loop, "4,8,12,16")] {
        let body = format!(
            "{count}
            %rounds = arith.index_cast %k : i32 to index
            scf.for %i = %c0 to %rounds step %c1 {{ {double} }}"
        );
        let source = launch("4xi32", [1, 4], &body);
        let is_in_lockstep = shaders(&source)[0].contains("least_in_workgroup");
        assert_eq!(is_in_lockstep, count != from_reduction, "{source}");
        assert_gives(&source, &["4xi32=1,2,3,4"], &[&format!("4xi32={expected}")]);
    }
}

#[test]
fn a_barrier_under_a_flag_in_workgroup_memory() {
    let source = "!shared = memref<i1, #gpu.address_space<workgroup>>
    func.func @main(%x: memref<8xi32>, %wanted: i1) -> memref<8xi32> {
        %c1 = arith.constant 1 : index
        %c8 = arith.constant 8 : index
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                   threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) workgroup(%flag : !shared) {
            %is_writer = arith.cmpi eq, %tx, %c1 : index
            scf.if %is_writer { memref.store %wanted, %flag[] : !shared }
            gpu.barrier
            %is_set = memref.load %flag[] : !shared
            scf.if %is_set {
                %own = memref.load %x[%tx] : memref<8xi32>
                %sum = gpu.all_reduce add %own {} : (i32) -> i32
                memref.store %sum, %x[%tx] : memref<8xi32>
            }
            gpu.terminator
        }
        return %x : memref<8xi32>
    }";
    assert_gives(source, &["8xi32=3", "i1=true"], &["8xi32=24"]);
    assert_gives(source, &["8xi32=3", "i1=false"], &["8xi32=3"]);
}
