// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%f: f32, %i3: vector<4xi32>) {
  // expected-error @+1 {{takes an id of at most three components}}
  %0 = spirv.GroupBroadcast <Workgroup> %f, %i3 : f32, vector<4xi32>
  return
}

// -----

func.func @f(%a: f32, %i: i32) {
  // expected-error @+1 {{needs a constant id before SPIR-V 1.5}}
  %0 = spirv.GroupNonUniformBroadcast <Subgroup> %a, %i : f32, i32
  return
}

// -----

func.func @f(%a: f32, %i: si32) {
  // expected-error @+1 {{cannot find an invocation by a signed integer}}
  %0 = spirv.GroupNonUniformShuffle <Subgroup> %a, %i : f32, si32
  return
}

// -----

func.func @f(%u: si32, %f: f32) {
  // expected-error @+1 {{cannot find an invocation by a signed integer}}
  %0 = spirv.GroupNonUniformShuffleXor <Subgroup> %f, %u : f32, si32
  return
}

// -----

func.func @f(%a: f32, %i: i32) {
  // expected-error @+1 {{needs a constant cluster size}}
  %0 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %a cluster_size(%i) : f32, i32 -> f32
  return
}

// -----

func.func @f(%i: i32, %f: f32) {
  %c = spirv.Constant 1 : i32
  // expected-error @+1 {{needs a constant cluster size}}
  %0 = spirv.GroupNonUniformRotateKHR <Subgroup> %f, %i, cluster_size(%i) : f32, i32, i32 -> f32
  return
}

// -----

func.func @f(%f: f32) {
  %c = spirv.Constant 3 : i32
  // expected-error @+1 {{needs a cluster size that is a power of two, not}}
  %0 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %f cluster_size(%c) : f32, i32 -> f32
  return
}

// -----

func.func @f(%f: f32) {
  %c = spirv.Constant 5 : i32
  // expected-error @+1 {{needs a cluster size that is a power of two, not}}
  %0 = spirv.GroupNonUniformFMul <Subgroup> <ClusteredReduce> %f cluster_size(%c) : f32, i32 -> f32
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{needs a cluster size to reduce clusters}}
  %0 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %a : f32 -> f32
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{needs a cluster size to reduce clusters}}
  %0 = spirv.GroupNonUniformLogicalAnd <Subgroup> <ClusteredReduce> %b : i1 -> i1
  return
}

// -----

func.func @f(%pb: !spirv.ptr<i32, StorageBuffer>) {
  // expected-error @+1 {{needs a pointer to}}
  %0 = spirv.INTEL.SubgroupBlockRead %pb : !spirv.ptr<i32, StorageBuffer> -> i1
  return
}

// -----

func.func @f(%p: !spirv.ptr<!spirv.array<2 x f32>, Function>, %i: i32) {
  // expected-error @+1 {{needs a pointer to}}
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor> : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 -> !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA>
  return
}
