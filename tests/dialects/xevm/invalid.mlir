// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%v: vector<8xi32>) {
  // expected-error @+1 {{needs an accumulator of its result's type}}
  %r = xevm.mma %v, %v, %v {shape = <m = 8, n = 16, k = 16>, types = <d = f32, a = f16, b = f16>} : (vector<8xi32>, vector<8xi32>, vector<8xi32>) -> vector<8xf32>
  return
}

// -----

func.func @f(%arg0: !llvm.ptr<1>) {
  // expected-error @+1 {{moves 2, 4 or 8 elements for each lane, or 16 bytes, not}}
  %0 = xevm.blockload %arg0 <{cache_control = #xevm.load_cache_control<L1c_L2uc_L3c>}> : (!llvm.ptr<1>) -> vector<1xi16>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{needs elements of 8, 16 or 32 bits}}
  xevm.blockprefetch2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 64 : i32, tile_width = 4 : i32, tile_height = 3 : i32, v_blocks = 2 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{needs a height that is a power of two up to 32}}
  xevm.blockprefetch2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 8 : i32, tile_width = 4 : i32, tile_height = 3 : i32, v_blocks = 2 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
  return
}

// -----

func.func @f(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32) {
  %c64_i32 = arith.constant 64 : i32
  %c64_i32_0 = arith.constant 64 : i32
  // expected-error @+1 {{needs 1, 2, 4 or 8 blocks}}
  xevm.blockprefetch2d %arg0, %c64_i32, %arg1, %c64_i32_0, %arg2, %arg2 <{cache_control = #xevm.load_cache_control<L1c_L2uc_L3c>, elem_size_in_bits = 8 : i32, tile_height = 8 : i32, tile_width = 32 : i32, v_blocks = 16 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{needs a height from 4 to 32}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 8 : i32, tile_width = 2 : i32, tile_height = 2 : i32, v_blocks = 1 : i32, transpose = false, pack_register = true}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<1xi32>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{needs a width from 4 to 64}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 8 : i32, tile_width = 2 : i32, tile_height = 2 : i32, v_blocks = 1 : i32, transpose = false, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<1xi8>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{blocks of such elements}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 32 : i32, tile_width = 2 : i32, tile_height = 2 : i32, v_blocks = 2 : i32, transpose = true, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<1xi32>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{moves rows of at most 64 bytes}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 16 : i32, tile_width = 16 : i32, tile_height = 2 : i32, v_blocks = 4 : i32, transpose = false, pack_register = true}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<4xi32>
  return
}

// -----

func.func @f(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32) {
  %c64_i32 = arith.constant 64 : i32
  %c64_i32_0 = arith.constant 32 : i32
  // expected-error @+1 {{which is less than the width of}}
  xevm.blockprefetch2d %arg0, %c64_i32, %arg1, %c64_i32_0, %arg2, %arg2 <{cache_control = #xevm.load_cache_control<L1c_L2uc_L3c>, elem_size_in_bits = 8 : i32, tile_height = 8 : i32, tile_width = 32 : i32, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
  return
}

// -----

func.func @f(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32, %arg3: i32) {
  // expected-error @+1 {{cannot both transpose and pack}}
  %0 = xevm.blockload2d %arg0, %arg1, %arg1, %arg2, %arg3, %arg3 <{elem_size_in_bits = 16 : i32, pack_register = true, tile_height = 16 : i32, tile_width = 16 : i32, transpose = true, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi32>
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{can transpose only 32-bit elements}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 8 : i32, tile_width = 2 : i32, tile_height = 2 : i32, v_blocks = 1 : i32, transpose = true, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<1xi8>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{can pack only 8-bit and 16-bit elements}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 32 : i32, tile_width = 2 : i32, tile_height = 2 : i32, v_blocks = 1 : i32, transpose = false, pack_register = true}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<1xi32>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{gives each lane 4 bits}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 16 : i32, tile_width = 2 : i32, tile_height = 2 : i32, v_blocks = 1 : i32, transpose = false, pack_register = true}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<1xi32>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{gives elements of 32 bits}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 32 : i32, tile_width = 16 : i32, tile_height = 8 : i32, v_blocks = 1 : i32, transpose = false, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<16xi16>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{can pack only tiles that are}}
  %r = xevm.blockload2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 8 : i32, tile_width = 8 : i32, tile_height = 8 : i32, v_blocks = 1 : i32, transpose = false, pack_register = true}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<1xi32>
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32, %v: vector<8xi32>) {
  // expected-error @+1 {{writes at most 8 rows}}
  xevm.blockstore2d %g, %i, %i, %j, %k, %k, %v <{elem_size_in_bits = 8 : i32, tile_width = 4 : i32, tile_height = 16 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32, vector<8xi32>)
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32, %v: vector<8xi32>) {
  // expected-error @+1 {{needs rows of 16 elements of 8, 16 or 32 bits, or of 32 bytes}}
  xevm.blockstore2d %g, %i, %i, %j, %k, %k, %v <{elem_size_in_bits = 8 : i32, tile_width = 4 : i32, tile_height = 8 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32, vector<8xi32>)
  return
}

// -----

func.func @f(%g: !llvm.ptr<1>, %i: i32, %j: i32, %k: i32) {
  // expected-error @+1 {{needs rows of 16 elements or of 32 bytes}}
  xevm.blockprefetch2d %g, %i, %i, %j, %k, %k <{elem_size_in_bits = 8 : i32, tile_width = 4 : i32, tile_height = 8 : i32, v_blocks = 2 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
  return
}
