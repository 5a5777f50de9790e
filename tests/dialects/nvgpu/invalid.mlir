// RUN: opt --split-input-file --verify-diagnostics

func.func @device_async_copy(%a: memref<8x1xf16, strided<[32, 2]>, 3>, %b: index, %c: memref<8x16xf16>) {
  // expected-error @+1 {{needs the last stride of memref<8x1xf16, strided<[32, 2]>, 3> to be 1}}
  %0 = "nvgpu.device_async_copy"(%a, %b, %b, %c, %b, %b, %b) <{dstElements = 8 : index, operandSegmentSizes = array<i32: 1, 2, 1, 2, 1>}> : (memref<8x1xf16, strided<[32, 2]>, 3>, index, index, memref<8x16xf16>, index, index, index) -> !nvgpu.device.async.token
  return
}

// -----

func.func @device_async_copy(%a: memref<8x16xf16, 3>, %b: index, %c: memref<8x16xf16, 7>) {
  // expected-error @+1 {{copies 4, 8 or 16 bytes, not 6}}
  %0 = "nvgpu.device_async_copy"(%a, %b, %b, %c, %b, %b, %b) <{dstElements = 3 : index, bypassL1, operandSegmentSizes = array<i32: 1, 2, 1, 2, 1>}> : (memref<8x16xf16, 3>, index, index, memref<8x16xf16, 7>, index, index, index) -> !nvgpu.device.async.token
  return
}

// -----

func.func @device_async_copy(%a: memref<8x16xf16, 3>, %b: index, %c: memref<8x16xf16>) {
  // expected-error @+1 {{must copy 16 bytes to bypass the L1 cache}}
  %0 = "nvgpu.device_async_copy"(%a, %b, %b, %c, %b, %b, %b) <{dstElements = 2 : index, bypassL1, operandSegmentSizes = array<i32: 1, 2, 1, 2, 1>}> : (memref<8x16xf16, 3>, index, index, memref<8x16xf16>, index, index, index) -> !nvgpu.device.async.token
  return
}

// -----

func.func @tma_create_descriptor(%a: memref<*xf16>, %b: index) {
  // expected-error @+1 {{cannot use an interleaved tensor map}}
  %0 = "nvgpu.tma.create.descriptor"(%a, %b) : (memref<*xf16>, index) -> !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = interleave_16b>
  return
}

// -----

func.func @warpgroup_generate_descriptor(%a: memref<f16, 3>, %b: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = interleave_16b>) {
  // expected-error @+1 {{cannot use an interleaved tensor map}}
  %0 = "nvgpu.warpgroup.generate.descriptor"(%a, %b) : (memref<f16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = interleave_16b>) -> !nvgpu.warpgroup.descriptor<tensor = memref<64x60xf16, 3>>
  return
}

// -----

func.func @tma_async_store(%a: memref<64x64xf16, 3>, %b: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = interleave_16b>, %c: index, %d: i1) {
  // expected-error @+1 {{cannot use an interleaved tensor map}}
  "nvgpu.tma.async.store"(%a, %b, %c, %d) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (memref<64x64xf16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = interleave_16b>, index, i1) -> ()
  return
}

// -----

func.func @tma_create_descriptor(%a: memref<*xf16>) {
  // expected-error @+1 {{needs each size of memref<?x64xf16, 3> to be static and from 1 to 256}}
  %0 = "nvgpu.tma.create.descriptor"(%a) : (memref<*xf16>) -> !nvgpu.tensormap.descriptor<tensor = memref<?x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
  return
}

// -----

func.func @tma_async_store(%a: memref<8x16xi4>, %b: !nvgpu.tensormap.descriptor<tensor = memref<512x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, %c: i1) {
  // expected-error @+1 {{needs each size of memref<512x64xf16, 3> to be static and from 1 to 256}}
  "nvgpu.tma.async.store"(%a, %b, %c) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>}> : (memref<8x16xi4>, !nvgpu.tensormap.descriptor<tensor = memref<512x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, i1) -> ()
  return
}

// -----

func.func @warpgroup_generate_descriptor(%a: memref<64xi32>, %b: !nvgpu.tensormap.descriptor<tensor = memref<?x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>) {
  // expected-error @+1 {{needs each size of memref<?x64xf16, 3> to be static and from 1 to 256}}
  %0 = "nvgpu.warpgroup.generate.descriptor"(%a, %b) : (memref<64xi32>, !nvgpu.tensormap.descriptor<tensor = memref<?x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>) -> !nvgpu.warpgroup.descriptor<tensor = memref<64x64xi8, 3>>
  return
}

// -----

func.func @tma_create_descriptor(%a: memref<*xf16>, %b: index) {
  // expected-error @+1 {{needs the rows of memref<64x64xf16, 3> to have the 64 bytes that it swizzles}}
  %0 = "nvgpu.tma.create.descriptor"(%a, %b, %b) : (memref<*xf16>, index, index) -> !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_64b, l2promo = l2promo_64b, oob = nan, interleave = none>
  return
}

// -----

func.func @warpgroup_generate_descriptor(%a: memref<64xf32>, %b: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_64b, l2promo = l2promo_64b, oob = nan, interleave = none>) {
  // expected-error @+1 {{needs the rows of memref<64x64xf16, 3> to have the 64 bytes that it swizzles}}
  %0 = "nvgpu.warpgroup.generate.descriptor"(%a, %b) : (memref<64xf32>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_64b, l2promo = l2promo_64b, oob = nan, interleave = none>) -> !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
  return
}

// -----

func.func @tma_async_store(%a: memref<64x64xf16, 3>, %b: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_64b, l2promo = l2promo_64b, oob = nan, interleave = none>, %c: i1) {
  // expected-error @+1 {{needs the rows of memref<64x64xf16, 3> to have the 64 bytes that it swizzles}}
  "nvgpu.tma.async.store"(%a, %b, %c) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>}> : (memref<64x64xf16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_64b, l2promo = l2promo_64b, oob = nan, interleave = none>, i1) -> ()
  return
}

// -----

func.func @tma_async_store(%a: memref<64x64xf16, 3>, %b: !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>, %c: index, %d: i1) {
  // expected-error @+1 {{needs memref<64x64xf16, 3> to have the shape of memref<8x4xf16, 3>}}
  "nvgpu.tma.async.store"(%a, %b, %c, %d) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (memref<64x64xf16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>, index, i1) -> ()
  return
}

// -----

func.func @tma_async_load(%a: memref<64x64xf16, 3>, %b: !nvgpu.mbarrier.group<memorySpace = 3>, %c: !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>, %d: index, %e: i16) {
  // expected-error @+1 {{needs memref<64x64xf16, 3> to have the shape of memref<8x4xf16, 3>}}
  "nvgpu.tma.async.load"(%a, %b, %c, %d, %d, %d, %e) <{operandSegmentSizes = array<i32: 1, 1, 1, 2, 1, 1, 0>}> : (memref<64x64xf16, 3>, !nvgpu.mbarrier.group<memorySpace = 3>, !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>, index, index, index, i16) -> ()
  return
}

// -----

func.func @tma_async_load(%a: memref<8x4xf16, 3>, %b: !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>, %c: !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>, %d: index) {
  // expected-error @+1 {{needs the rows of memref<8x4xf16, 3> to have a multiple of 16 bytes}}
  "nvgpu.tma.async.load"(%a, %b, %c, %d, %d, %d) <{operandSegmentSizes = array<i32: 1, 1, 1, 2, 1, 0, 0>}> : (memref<8x4xf16, 3>, !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>, !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>, index, index, index) -> ()
  return
}

// -----

func.func @tma_async_store(%a: memref<64x64xf16, 3>, %b: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, %c: index, %d: i1) {
  // expected-error @+1 {{takes at most 5 coordinates}}
  "nvgpu.tma.async.store"(%a, %b, %c, %c, %c, %c, %c, %c, %d) <{operandSegmentSizes = array<i32: 1, 1, 6, 1>}> : (memref<64x64xf16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, index, index, index, index, index, index, i1) -> ()
  return
}

// -----

func.func @tma_async_load(%a: memref<64x64xf16, 3>, %b: !nvgpu.mbarrier.group<memorySpace = 3>, %c: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, %d: index, %e: i16, %f: i1) {
  // expected-error @+1 {{takes at most 5 coordinates}}
  "nvgpu.tma.async.load"(%a, %b, %c, %d, %d, %d, %d, %d, %d, %d, %e, %f) <{operandSegmentSizes = array<i32: 1, 1, 1, 6, 1, 1, 1>}> : (memref<64x64xf16, 3>, !nvgpu.mbarrier.group<memorySpace = 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, index, index, index, index, index, index, index, i16, i1) -> ()
  return
}

// -----

func.func @tma_create_descriptor(%a: memref<*xf16>, %b: index) {
  // expected-error @+1 {{takes at most 5 sizes}}
  %0 = "nvgpu.tma.create.descriptor"(%a, %b, %b, %b, %b, %b, %b) : (memref<*xf16>, index, index, index, index, index, index) -> !nvgpu.tensormap.descriptor<tensor = memref<64xf32, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
  return
}

// -----

func.func @ldmatrix(%a: memref<8x16xf16, 3>, %b: index) {
  // expected-error @+1 {{needs vector<8xf16> to have rank 2}}
  %0 = "nvgpu.ldmatrix"(%a, %b, %b) <{transpose = true, numTiles = 4 : i32}> : (memref<8x16xf16, 3>, index, index) -> vector<8xf16>
  return
}

// -----

func.func @mma_sync(%a: vector<8xf16>, %b: vector<2x2xf16>) {
  // expected-error @+1 {{needs vector<8xf16> to have rank 2}}
  %0 = "nvgpu.mma.sync"(%a, %b, %b) <{mmaShape = [16, 8, 4]}> : (vector<8xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----

func.func @warpgroup_mma_store(%a: !nvgpu.warpgroup.accumulator<fragmented = vector<64x64x2xf32>>, %b: memref<8x16xi4>) {
  // expected-error @+1 {{needs vector<64x64x2xf32> to have rank 2}}
  "nvgpu.warpgroup.mma.store"(%a, %b) : (!nvgpu.warpgroup.accumulator<fragmented = vector<64x64x2xf32>>, memref<8x16xi4>) -> ()
  return
}

// -----

func.func @ldmatrix(%a: memref<8x16xf16, 3>) {
  // expected-error @+1 {{gives a vector of the shape 3x2}}
  %0 = "nvgpu.ldmatrix"(%a) <{transpose = true, numTiles = 3 : i32}> : (memref<8x16xf16, 3>) -> vector<4x2xf16>
  return
}

// -----

func.func @warpgroup_mma_init_accumulator() {
  // expected-error @+1 {{has no instruction for 40 columns}}
  %0 = "nvgpu.warpgroup.mma.init.accumulator"() : () -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x40xi8>>
  return
}

// -----

func.func @mma_sync(%a: vector<8xf16>, %b: vector<2x2xf16>) {
  // expected-error @+1 {{needs f32 for `tf32Enabled`}}
  %0 = "nvgpu.mma.sync"(%a, %b, %b) <{mmaShape = [16, 8, 16], tf32Enabled}> : (vector<8xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----

func.func @mma_sp_sync(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2xi16>) {
  // expected-error @+1 {{needs f32 for `tf32Enabled`}}
  %0 = "nvgpu.mma.sp.sync"(%a, %a, %b, %c) <{mmaShape = [16, 8, 4], tf32Enabled}> : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>, vector<2xi16>) -> vector<2x2xf16>
  return
}

// -----

func.func @mma_sync(%a: vector<2x2xf16>) {
  // expected-error @+1 {{needs the shape 4x2 for A, not that of vector<2x2xf16>}}
  %0 = "nvgpu.mma.sync"(%a, %a, %a) <{mmaShape = [16, 8, 16]}> : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<1x1xf32>
  return
}

// -----

func.func @mma_sp_sync(%a: vector<4x2xf16>, %b: vector<2x1xi8>, %c: vector<2xi16>) {
  // expected-error @+1 {{needs the shape 2x2 for C, not that of vector<2x1xi8>}}
  %0 = "nvgpu.mma.sp.sync"(%a, %a, %b, %c) <{mmaShape = [16, 8, 32]}> : (vector<4x2xf16>, vector<4x2xf16>, vector<2x1xi8>, vector<2xi16>) -> vector<[2]xi4>
  return
}

// -----

func.func @mma_sp_sync(%a: vector<2x2xi8>, %b: vector<2x2xf16>, %c: vector<2xi16>) {
  // expected-error @+1 {{needs a `sparsitySelector` of 0 or 1}}
  %0 = "nvgpu.mma.sp.sync"(%a, %a, %b, %c) <{mmaShape = [16, 8, 32], sparsitySelector = 8 : i32}> : (vector<2x2xi8>, vector<2x2xi8>, vector<2x2xf16>, vector<2xi16>) -> vector<2x2xf16>
  return
}

// -----

func.func @warpgroup_generate_descriptor(%a: memref<64xf32>, %b: !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>) {
  // expected-error @+1 {{needs swizzle_128b, not none}}
  %0 = "nvgpu.warpgroup.generate.descriptor"(%a, %b) : (memref<64xf32>, !nvgpu.tensormap.descriptor<tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>) -> !nvgpu.warpgroup.descriptor<tensor = memref<64x64xi8, 3>>
  return
}

// -----

func.func @warpgroup_mma(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x64xbf16, 3>>, %b: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @+1 {{cannot transpose A alone}}
  %0 = "nvgpu.warpgroup.mma"(%a, %a, %b) <{transposeA}> : (!nvgpu.warpgroup.descriptor<tensor = memref<64x64xbf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<64x64xbf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
  return
}

// -----

func.func @warpgroup_mma(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x64xtf32, 3>>, %b: !nvgpu.warpgroup.accumulator<fragmented = vector<64x48xi8>>) {
  // expected-error @+1 {{needs its result to have the type of its accumulator}}
  %0 = "nvgpu.warpgroup.mma"(%a, %a, %b) : (!nvgpu.warpgroup.descriptor<tensor = memref<64x64xtf32, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<64x64xtf32, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x48xi8>>) -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
  return
}

// -----

func.func @warpgroup_mma(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16, 3>>, %b: !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>) {
  // expected-error @+1 {{needs the sizes of memref<64x32xf16, 3>, memref<64x32xf16, 3> and vector<64x64xf32> to fit a product}}
  %0 = "nvgpu.warpgroup.mma"(%a, %a, %b) : (!nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>) -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
  return
}

// -----

func.func @warpgroup_mma(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x64xi8, 3>>, %b: !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf16>>) {
  // expected-error @+1 {{cannot add products of i8 and i8 to f16}}
  %0 = "nvgpu.warpgroup.mma"(%a, %a, %b) : (!nvgpu.warpgroup.descriptor<tensor = memref<64x64xi8, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<64x64xi8, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf16>>) -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf16>>
  return
}

// -----

func.func @warpgroup_mma_store(%a: !nvgpu.warpgroup.accumulator<fragmented = vector<64x48xi8>>, %b: memref<f16, 3>) {
  // expected-error @+1 {{can only store f32}}
  "nvgpu.warpgroup.mma.store"(%a, %b) : (!nvgpu.warpgroup.accumulator<fragmented = vector<64x48xi8>>, memref<f16, 3>) -> ()
  return
}

// -----

func.func @warpgroup_mma_store(%a: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>, %b: memref<64xf32>) {
  // expected-error @+1 {{needs memref<64xf32> to have the sizes of vector<64x8xf32>}}
  "nvgpu.warpgroup.mma.store"(%a, %b) : (!nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>, memref<64xf32>) -> ()
  return
}

// -----

func.func @warpgroup_mma_init_accumulator() {
  // expected-error @+1 {{needs a multiple of 64 rows, not 32}}
  %0 = "nvgpu.warpgroup.mma.init.accumulator"() : () -> !nvgpu.warpgroup.accumulator<fragmented = vector<32x64xf32>>
  return
}

// -----

func.func @rcp(%a: vector<8xf32>) {
  // expected-error @+1 {{needs the rounding approx, and `ftz`}}
  %0 = "nvgpu.rcp"(%a) : (vector<8xf32>) -> vector<8xf32>
  return
}

// -----

func.func @ldmatrix(%a: memref<8x16xf16>, %b: index) {
  // expected-error @+1 {{needs memref<8x16xf16> to be in the workgroup's memory}}
  %0 = "nvgpu.ldmatrix"(%a, %b) <{transpose = false, numTiles = 4 : i32}> : (memref<8x16xf16>, index) -> vector<4x2xf16>
  return
}

// -----

func.func @tma_create_descriptor(%a: memref<*xf16>, %b: index) {
  // expected-error @+1 {{needs memref<64x64xf16> to be in the workgroup's memory}}
  %0 = "nvgpu.tma.create.descriptor"(%a, %b, %b) : (memref<*xf16>, index, index) -> !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
  return
}

// -----

func.func @device_async_copy(%a: memref<8x16xf16>, %b: index) {
  // expected-error @+1 {{needs memref<8x16xf16> to be in the workgroup's memory}}
  %0 = "nvgpu.device_async_copy"(%a, %b, %b, %a, %b, %b, %b) <{dstElements = 8 : index, bypassL1, operandSegmentSizes = array<i32: 1, 2, 1, 2, 1>}> : (memref<8x16xf16>, index, index, memref<8x16xf16>, index, index, index) -> !nvgpu.device.async.token
  return
}

// -----

func.func @f(%m: memref<8xf64, 3>, %i: index) {
  // expected-error @+1 {{at most 32 bits}}
  %0 = nvgpu.ldmatrix %m[%i] {numTiles = 1 : i32, transpose = false} : memref<8xf64, 3> -> vector<1x1xf64>
  return
}

// -----

func.func @f(%m: memref<8xf32, 3>, %i: index) {
  // expected-error @+1 {{can only transpose}}
  %0 = nvgpu.ldmatrix %m[%i] {numTiles = 1 : i32, transpose = true} : memref<8xf32, 3> -> vector<1x1xf32>
  return
}

// -----

func.func @f(%a: vector<4x2xf16>, %b: vector<2x2xf16>) {
  // expected-error @+1 {{whole tiles}}
  %0 = nvgpu.mma.sync(%a, %b, %b) {mmaShape = [20, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}
