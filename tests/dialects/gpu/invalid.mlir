// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @test() {
  // expected-error @+1 {{is `async`, so its token needs a name}}
  gpu.wait async
  return
}

// -----

func.func @test() {
  // expected-error @+1 {{needs 1 dynamic sizes for memref<?xf32>, but has 0}}
  gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @test(%ix: index) {
  // expected-error @+1 {{needs 0 symbols for the layout of memref<4xf32>}}
  gpu.alloc ()[%ix] : memref<4xf32>
  return
}

// -----

func.func @test(%mem: memref<?xf32>, %mi: memref<?xi32>) {
  // expected-error @+1 {{needs memref<?xi32> and memref<?xf32> to have the same element type}}
  gpu.memcpy %mem, %mi : memref<?xf32>, memref<?xi32>
  return
}

// -----

func.func @test(%m4: memref<4xf32>, %m5: memref<5xf32>) {
  // expected-error @+1 {{needs memref<5xf32> and memref<4xf32> to have one shape}}
  gpu.memcpy %m4, %m5 : memref<4xf32>, memref<5xf32>
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{needs either a named reduction or a body}}
  gpu.all_reduce %f {} : (f32) -> f32
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{cannot reduce f32 with `xor`}}
  gpu.all_reduce xor %f {} : (f32) -> f32
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{has 1 block arguments, but its type calls for 2}}
  gpu.all_reduce %f {
  ^bb0(%y: f32):
    gpu.yield %y : f32
  } : (f32) -> f32
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{has 0 yielded values, but its type calls for 1}}
  gpu.all_reduce %f {
  ^bb0(%y: f32, %y2: f32):
    gpu.yield
  } : (f32) -> f32
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{needs a gpu.yield in its body}}
  gpu.all_reduce %f {
  ^bb0(%y: f32, %y2: f32):
    "test.end"() : () -> ()
  } : (f32) -> f32
  return
}

// -----

func.func @test(%n: i32) {
  // expected-error @+1 {{cannot reduce i32 with `minimumf`}}
  gpu.subgroup_reduce minimumf %n : (i32) -> i32
  return
}

// -----

func.func @test(%n: i32) {
  // expected-error @+1 {{needs the size and stride of a cluster to be powers of two}}
  gpu.subgroup_reduce add %n cluster(size = 3) : (i32) -> i32
  return
}

// -----

func.func @test(%n: i32) {
  // expected-error @+1 {{has a cluster stride but no cluster size}}
  gpu.subgroup_reduce add %n {cluster_stride = 2 : i32} : (i32) -> i32
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{takes a lane exactly when it is `specific_lane`}}
  gpu.subgroup_broadcast %f, specific_lane : f32
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{needs an offset below its width}}
  gpu.rotate %f, 16, 16 : f32
  return
}

// -----

func.func @test() {
  // expected-error @+1 {{gives memref<?xi8, #gpu.address_space<workgroup>>, not memref<?xi8>}}
  gpu.dynamic_shared_memory : memref<?xi8>
  return
}

// -----

func.func @test(%ix: index, %f: f32) {
  // expected-error @+1 {{needs 1 block arguments, but has 0}}
  gpu.warp_execute_on_lane_0(%ix)[32] args(%f : f32) {}
  return
}

// -----

func.func @test(%ix: index, %vec: vector<4xf32>) {
  // expected-error @+1 {{cannot spread vector<4xf32> over 32 lanes as vector<1xf32>}}
  gpu.warp_execute_on_lane_0(%ix)[32] -> (vector<1xf32>) {
    gpu.yield %vec : vector<4xf32>
  }
  return
}

// -----

func.func @test(%B: !gpu.mma_matrix<8x16xf16, "BOp">, %A: !gpu.mma_matrix<16x8xf16, "AOp">, %C2: !gpu.mma_matrix<8x8xf16, "COp">) {
  // expected-error @+1 {{takes an "AOp", a "BOp" and a "COp"}}
  gpu.subgroup_mma_compute %B, %A, %C2 : !gpu.mma_matrix<8x16xf16, "BOp">, !gpu.mma_matrix<16x8xf16, "AOp"> -> !gpu.mma_matrix<8x8xf16, "COp">
  return
}

// -----

func.func @test(%A: !gpu.mma_matrix<16x8xf16, "AOp">, %B: !gpu.mma_matrix<8x16xf16, "BOp">, %C2: !gpu.mma_matrix<8x8xf16, "COp">) {
  // expected-error @+1 {{needs matrices of MxK, KxN and MxN elements}}
  gpu.subgroup_mma_compute %A, %B, %C2 : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<8x8xf16, "COp">
  return
}

// -----

func.func @test(%gap: memref<4x4xf16, strided<[8, 2]>>, %ix: index) {
  // expected-error @+1 {{needs a last stride of 1}}
  gpu.subgroup_mma_load_matrix %gap[%ix, %ix] {leadDimension = 8 : index} : memref<4x4xf16, strided<[8, 2]>> -> !gpu.mma_matrix<16x8xf16, "AOp">
  return
}

// -----

func.func @test(%A: !gpu.mma_matrix<16x8xf16, "AOp">, %mat: memref<32x32xf16>, %ix: index) {
  // expected-error @+1 {{can only store a "COp"}}
  gpu.subgroup_mma_store_matrix %A, %mat[%ix, %ix] {leadDimension = 32 : index} : !gpu.mma_matrix<16x8xf16, "AOp">, memref<32x32xf16>
  return
}

// -----

// expected-error @+1 {{a matrix is an "AOp", a "BOp" or a "COp"}}
func.func private @f(!gpu.mma_matrix<4x4xf16, "DOp">)

// -----

// expected-error @+1 {{a matrix has two static sizes}}
func.func private @f(!gpu.mma_matrix<4xf16, "AOp">)

// -----

// expected-error @+1 {{a matrix holds si8 or ui8 or i32 or f16 or f32 or f64}}
func.func private @f(!gpu.mma_matrix<4x4xi8, "AOp">)
