//! A steady call allocates nothing. The allocator counts for the whole process, so this test has one to itself.

use std::alloc::System;

use marlstone::{
    codegen::{Argument, ElementType, Output, Tensor, cpu},
    ir::Arena,
    parser,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const STEP: &str = "
    ml_program.global private mutable @total(dense<1.0> : tensor<256x256xf32>) : tensor<256x256xf32>
    func.func @main(%x: tensor<256x256xf32>, %sum: tensor<256x256xf32>, %any: tensor<?xf32>)
        -> (tensor<256x256xf32>, tensor<256x256xf32>, tensor<?xf32>) {
      %total = ml_program.global_load @total : tensor<256x256xf32>
      %product = linalg.matmul ins(%x, %total : tensor<256x256xf32>, tensor<256x256xf32>)
          outs(%x : tensor<256x256xf32>) -> tensor<256x256xf32>
      %next = arith.addf %total, %product : tensor<256x256xf32>
      ml_program.global_store @total = %next : tensor<256x256xf32>
      %more = arith.addf %sum, %next : tensor<256x256xf32>
      %exp = math.exp %any : tensor<?xf32>
      return %product, %more, %exp : tensor<256x256xf32>, tensor<256x256xf32>, tensor<?xf32>
    }";

fn main() {
    let context = marlstone::context();
    context.set_threaded(false);
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, STEP).unwrap();
    // Other threads allocate as they start, whenever that is.
    let executable = cpu::compile(module, &ir, &cpu::Options::new().threads(1).donate("main", 1, 1)).unwrap();
    let step = executable.function("main").unwrap();
    let [x, mut sum, mut product, mut exp] = [(); 4].map(|()| Tensor::zeros(ElementType::F32, &[256, 256]).unwrap());
    let any = Tensor::zeros(ElementType::F32, &[100]).unwrap();
    let mut call = || {
        let mut outputs = [Output::Fill(product.view_mut()), Output::Discard, Output::Replace(&mut exp)];
        step.call_into([Argument::from(&x), Argument::from(&mut sum), Argument::from(&any)], &mut outputs).unwrap();
    };

    let first = Region::new(ALLOCATOR);
    (0..3).for_each(|_| call());
    assert_ne!(first.change().allocations, 0);
    let steady = Region::new(ALLOCATOR);
    (0..20).for_each(|_| call());
    assert_eq!((steady.change().allocations, steady.change().reallocations), (0, 0));
    assert_eq!(sum.as_slice::<f32>().unwrap()[0], 23.0);
}
