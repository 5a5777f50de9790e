//! Tensors that stay on the device, a device that the application owns, and profiles.

use marlstone::codegen::{
    Tensor,
    gpu::{Device, DeviceArgument, DeviceTensor, Executable, Options},
};

use crate::{literals, plan, run};

const STEP: &str = "func.func @main(%x: tensor<?xi16>, %count: memref<1xi32>) -> (tensor<?xi16>, tensor<?xi16>) {
    linalg.add ins(%count, %count : memref<1xi32>, memref<1xi32>) outs(%count : memref<1xi32>)
    %y = arith.addi %x, %x : tensor<?xi16>
    return %y, %x : tensor<?xi16>, tensor<?xi16>
}";

fn tensor(literal: &str) -> Tensor {
    literal.parse().unwrap()
}

fn open() -> Option<Device> {
    run(STEP, &literals(&["1xi16=0", "1xi32=0"]), &Options::new())?.unwrap();
    Some(pollster::block_on(Device::open(&Options::new())).unwrap())
}

fn load(device: &Device) -> Executable {
    pollster::block_on(Executable::load(plan(STEP).unwrap(), device)).unwrap()
}

#[test]
fn results_feed_later_calls_and_keep_their_values() {
    let Some(device) = open() else { return };
    let executable = load(&device);
    let step = executable.function("main").unwrap();
    let count = DeviceTensor::upload(&device, &tensor("1xi32=1")).unwrap();
    let start = tensor("3xi16=1,2,-3");
    let first = step.call_on_device([DeviceArgument::from(&start), (&count).into()]).unwrap();
    let second = step.call_on_device([&first[0], &count]).unwrap();
    let third = step.call_on_device([&second[0], &count]).unwrap();
    let copies = [&first[0], &second[1], &third[0], &count].map(|it| it.download().unwrap());
    assert_eq!(Vec::from(copies), literals(&["3xi16=2,4,-6", "3xi16=2,4,-6", "3xi16=8,16,-24", "1xi32=8"]));

    let error = step.call_on_device([&count, &count]).unwrap_err();
    assert!(error.message().contains("tensor<?xi16>"), "{error}");
    let stranger = DeviceTensor::upload(&open().unwrap(), &start).unwrap();
    let error = step.call_on_device([&stranger, &count]).unwrap_err();
    assert!(error.message().contains("another device"), "{error}");
}

#[test]
fn a_profile_times_each_launch() {
    let Some(_) = open() else { return };
    let context = marlstone::context();
    let mut ir = marlstone::ir::Arena::new(&context);
    let module = marlstone::parser::parse_module(&mut ir, STEP).unwrap();
    let executable = marlstone::codegen::gpu::compile(module, &ir, &Options::new().profile()).unwrap();
    for _ in 0..3 {
        executable.function("main").unwrap().call(literals(&["3xi16=1", "1xi32=1"])).unwrap();
    }
    let runs = |profile: marlstone::codegen::gpu::Profile| profile.kernels.iter().map(|it| it.runs).collect::<Vec<_>>();
    let first = runs(executable.take_profile());
    assert!(first.len() >= 2 && first.iter().all(|&runs| runs == 3), "{first:?}");
    assert_eq!(runs(executable.take_profile()).iter().sum::<u64>(), 0);
}

#[test]
fn an_application_shares_its_device_and_buffers() {
    use marlstone::codegen::{ElementType, gpu::wgpu};

    let Some(_) = open() else { return };
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (own, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let buffer =
        |usage| own.create_buffer(&wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false });
    let shared = buffer(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST);
    queue.write_buffer(&shared, 0, &21_i32.to_le_bytes());

    let device = Device::from_wgpu(adapter, own.clone(), queue).unwrap();
    let count = DeviceTensor::from_buffer(&device, shared.clone(), ElementType::I32, &[1]).unwrap();
    let start = tensor("1xi16=0");
    load(&device).function("main").unwrap().call_on_device([DeviceArgument::from(&start), (&count).into()]).unwrap();
    assert_eq!(count.download().unwrap(), tensor("1xi32=42"));
    assert_eq!(*count.buffer(), shared);
    assert!(DeviceTensor::from_buffer(&device, shared, ElementType::I32, &[5]).is_err());
    assert!(DeviceTensor::from_buffer(&device, buffer(wgpu::BufferUsages::STORAGE), ElementType::I32, &[1]).is_err());
}
