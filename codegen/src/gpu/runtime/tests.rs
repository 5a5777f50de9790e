//! What the public API cannot see or cause.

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

const TWO_KERNELS: &str = "func.func @main(%x: tensor<2xf32>, %y: tensor<3xf32>) -> (tensor<2xf32>, tensor<3xf32>) {
    %sum = arith.addf %x, %x : tensor<2xf32>
    %product = arith.mulf %y, %y : tensor<3xf32>
    return %sum, %product : tensor<2xf32>, tensor<3xf32>
}";

fn compile(source: &str) -> Option<gpu::Executable> {
    if !gpu::adapters().iter().any(gpu::Adapter::is_usable) {
        assert!(std::env::var_os("CI").is_none(), "CI needs a usable GPU adapter");
        writeln!(std::io::stderr().lock(), "SKIPPED a test of the GPU's runtime: there is no usable adapter").unwrap();
        return None;
    }
    let context = Context::new();
    for dialect in [&marlstone_func::DIALECT, &marlstone_arith::DIALECT, &marlstone_gpu::DIALECT] {
        context.register(dialect);
    }
    let mut ir = Arena::new(&context);
    let module = marlstone_parser::parse_module(&mut ir, source).unwrap();
    Some(gpu::compile(module, &ir, &gpu::Options::new()).unwrap())
}

fn square() -> Option<(gpu::Executable, Tensor)> {
    Some((compile(SQUARE)?, "16x16xf16=2".parse().unwrap()))
}

/// Swaps a kernel's pipeline for one that does nothing, as a driver that drops the dispatch would.
fn disable_kernel(executable: &gpu::Executable, kernel: usize) {
    let device = &executable.device.device;
    let mut pipelines = executable.pipelines.lock().unwrap();
    let (_, pipeline) = pipelines.iter_mut().find(|((number, _), _)| *number == kernel).unwrap();
    let source = wgpu::ShaderSource::Wgsl("@compute @workgroup_size(1) fn main() {}".into());
    let groups = [Some(&pipeline.layout)];
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
    pipeline.compute = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
}

#[test]
fn a_dropped_dispatch_is_an_error_although_the_buffers_hold_an_earlier_result() {
    let inputs: [Tensor; 2] = ["2xf32=1,2", "3xf32=1,2,3"].map(|text| text.parse().unwrap());
    for kernel in [0, 1] {
        let Some(executable) = compile(TWO_KERNELS) else { return };
        let function = executable.function("main").unwrap();
        function.call(&inputs).unwrap();
        disable_kernel(&executable, kernel);
        let error = function.call(&inputs).unwrap_err();
        assert!(error.message().contains("gave up on its work"), "{error}");
    }
}

#[test]
fn a_listed_matrix_unit_is_used() {
    let Some((executable, twos)) = square() else { return };
    assert_eq!(executable.function("main").unwrap().call([&twos]).unwrap(), ["16x16xf16=66".parse().unwrap()]);
    let is_listed = executable.device.products.iter().any(|it| it.factors == it.sum && it.sum.width() == 16);
    let pipelines = executable.pipelines.lock().unwrap();
    assert_eq!(pipelines.keys().map(|(_, variant)| variant.side.is_some()).collect::<Vec<_>>(), [is_listed]);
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
