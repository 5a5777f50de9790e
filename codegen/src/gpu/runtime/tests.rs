//! What the public API cannot see or cause. The tests in `tests/gpu_backend` insist on an adapter in CI.

use std::io::Write;

use marlstone_ir::{Arena, Context};

use crate::{Tensor, gpu};

const SQUARE: &str = r#"func.func @main(%x: memref<16x16xf16>) -> memref<16x16xf16> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
        %a = gpu.subgroup_mma_load_matrix %x[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
        %b = gpu.subgroup_mma_load_matrix %x[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
        %c = gpu.subgroup_mma_load_matrix %x[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
        %d = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
        gpu.subgroup_mma_store_matrix %d, %x[%c0, %c0] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
        gpu.terminator
    }
    return %x : memref<16x16xf16>
}"#;

fn square() -> Option<(gpu::Executable, Tensor)> {
    if !gpu::adapters().iter().any(gpu::Adapter::is_usable) {
        writeln!(std::io::stderr().lock(), "SKIPPED a test of the GPU's runtime: there is no usable adapter").unwrap();
        return None;
    }
    let context = Context::new();
    for dialect in [&marlstone_func::DIALECT, &marlstone_arith::DIALECT, &marlstone_gpu::DIALECT] {
        context.register(dialect);
    }
    let mut ir = Arena::new(&context);
    let module = marlstone_parser::parse_module(&mut ir, SQUARE).unwrap();
    Some((gpu::compile(module, &ir, &gpu::Options::new()).unwrap(), "16x16xf16=2".parse().unwrap()))
}

#[test]
fn a_listed_matrix_unit_is_used() {
    let Some((executable, twos)) = square() else { return };
    assert_eq!(executable.function("main").unwrap().call([&twos]).unwrap(), ["16x16xf16=66".parse().unwrap()]);
    let is_listed = executable.device.products.iter().any(|it| it.factors == it.sum && it.sum.width() == 16);
    let is_used = executable.pipelines.lock().unwrap().keys().all(|(_, variant)| variant.side.is_some());
    assert_eq!(is_used, is_listed);
}

#[test]
fn a_lost_device_is_an_error() {
    let Some((executable, twos)) = square() else { return };
    let function = executable.function("main").unwrap();
    function.call([&twos]).unwrap();
    executable.device.device.destroy();
    for _ in 0..2 {
        let error = function.call([&twos]).unwrap_err();
        assert!(error.message().contains("device is lost"), "{error}");
    }
}

#[test]
fn metals_parameters_take_one_of_its_buffer_slots() {
    let metal = wgpu::Limits {
        max_storage_buffers_per_shader_stage: 29,
        max_buffers_and_acceleration_structures_per_shader_stage: 29,
        ..wgpu::Limits::default()
    };
    assert_eq!(super::device::array_binding_limit(&metal), 27);
    assert_eq!(super::device::array_binding_limit(&wgpu::Limits::default()), 7);
}
