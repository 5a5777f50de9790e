// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x0: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @test(%ix: index) {
    // expected-error @+1 {{looks in @other, which is not a gpu.module or a gpu.binary}}
    gpu.launch_func @other::@k blocks in (%ix, %ix, %ix) threads in (%ix, %ix, %ix)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x0: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @test(%ix: index) {
    // expected-error @+1 {{names @m::@other, which is not a function}}
    gpu.launch_func @m::@other blocks in (%ix, %ix, %ix) threads in (%ix, %ix, %ix)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x0: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @test(%ix: index) {
    // expected-error @+1 {{names @m::@helper, which is not marked as a kernel}}
    gpu.launch_func @m::@helper blocks in (%ix, %ix, %ix) threads in (%ix, %ix, %ix)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x0: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @test(%ix: index, %n: i32) {
    // expected-error @+1 {{has i32 as argument 0, but the kernel calls for f32}}
    gpu.launch_func @m::@k blocks in (%ix, %ix, %ix) threads in (%ix, %ix, %ix) args(%n : i32)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x0: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @test(%ix: index, %l: i64, %f: f32) {
    // expected-error @+1 {{needs three cluster sizes of one type, or none}}
    "gpu.launch_func"(%ix, %ix, %ix, %ix, %ix, %ix, %ix, %ix, %l, %f) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 0>}> : (index, index, index, index, index, index, index, index, i64, f32) -> ()
    return
  }
}

// -----

func.func @test(%ix: index) {
  // expected-error @+1 {{must stand in a module with `gpu.container_module`}}
  gpu.launch_func @m::@k blocks in (%ix, %ix, %ix) threads in (%ix, %ix, %ix)
  return
}

// -----

func.func @test(%ix: index) {
  // expected-error @+1 {{needs three cluster sizes, or none}}
  "gpu.launch"(%ix, %ix, %ix, %ix, %ix, %ix, %ix) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}> ({}) : (index, index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @test(%ix: index) {
  // expected-error @+1 {{needs at least 12 block arguments}}
  "gpu.launch"(%ix, %ix, %ix, %ix, %ix, %ix) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({ gpu.terminator }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @test(%ix: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %ix, %gy = %ix, %gz = %ix) threads(%tx, %ty, %tz) in (%sx = %ix, %sy = %ix, %sz = %ix) {
    // expected-error @+1 {{cannot end a gpu.launch, as only gpu.terminator can}}
    gpu.yield
  }
  return
}

// -----

func.func @test(%ix: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %ix, %gy = %ix, %gz = %ix) threads(%tx, %ty, %tz) in (%sx = %ix, %sy = %ix, %sz = %ix) {
    // expected-error @+1 {{cannot end a gpu.launch, as only gpu.terminator can}}
    "test.end"() : () -> ()
  }
  return
}

// -----

func.func @test(%ix: index) {
  // expected-error @+1 {{needs each private buffer to be a memref, not f32}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %ix, %gy = %ix, %gz = %ix) threads(%tx, %ty, %tz) in (%sx = %ix, %sy = %ix, %sz = %ix) private(%y: f32) {
    gpu.terminator
  }
  return
}

// -----

gpu.module @m {
  // expected-error @+1 {{cannot have memref<1xf32, #gpu.address_space<private>> as a workgroup buffer}}
  gpu.func @k() workgroup(%y: memref<1xf32, #gpu.address_space<private>>) {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{is a kernel, so it cannot have results}}
  gpu.func @k(%y: f32) -> f32 kernel {
    gpu.return %y : f32
  }
}

// -----

gpu.module @m {
  gpu.func @k() -> f32 {
    // expected-error @+1 {{has 0 operands, but the function's type calls for 1}}
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{the arguments of a gpu.func need names}}
  gpu.func @k(f32)
}

// -----

gpu.module @m {
  // expected-error @+1 {{needs at least 1 block arguments}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({ gpu.return }) {sym_name = "k"} : () -> ()
}

// -----

// expected-error @+1 {{needs `targets` to be a long enough array of the right kind, not [1]}}
gpu.module @m [1] {}

// -----

// expected-error @+1 {{is no module, so it cannot have `gpu.container_module`}}
func.func private @f() attributes {gpu.container_module}

// -----

// expected-error @+1 {{needs `gpu.known_grid_size` to be an `array<i32>` of three sizes}}
func.func private @f() attributes {gpu.known_grid_size = array<i32: 1>}

// -----

// expected-error @+1 {{`target` must be a position or a GPU target, not -1 : i64}}
module attributes {gpu.x = #gpu.select_object<-1>} {}

// -----

// expected-error @+1 {{a kernel needs a name}}
module attributes {gpu.x = #gpu.kernel_metadata<"", () -> ()>} {}

// -----

// expected-error @+1 {{a table's kernels are sorted, and named differently}}
module attributes {gpu.x = #gpu.kernel_table<[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"a", () -> ()>]>} {}
