// RUN: opt

module {
  gpu.module @kernels [#xevm.target, #xevm.target<O = 3, triple = "spirv64", chip = "pvc", flags = {fast}, linkFiles = ["a.bc"]>] {
  }
  func.func @blockload(%arg0: !llvm.ptr<1>) {
    %0 = xevm.blockload %arg0 <{cache_control = #xevm.load_cache_control<L1c_L2uc_L3c>}> : (!llvm.ptr<1>) -> vector<4xi16>
    return
  }
  func.func @blockstore(%arg0: !llvm.ptr<1>, %arg1: vector<8xi32>) {
    xevm.blockstore %arg0, %arg1 <{cache_control = #xevm.store_cache_control<L1wb_L2uc_L3wb>}> : (!llvm.ptr<1>, vector<8xi32>)
    return
  }
  func.func @blockload2d(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32, %arg3: i32) {
    %0 = xevm.blockload2d %arg0, %arg1, %arg1, %arg2, %arg3, %arg3 <{cache_control = #xevm.load_cache_control<L1c_L2uc_L3c>, elem_size_in_bits = 16 : i32, pack_register = false, tile_height = 8 : i32, tile_width = 16 : i32, transpose = false, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi16>
    return
  }
  func.func @blockload2d_2(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32, %arg3: i32) {
    %0 = xevm.blockload2d %arg0, %arg1, %arg1, %arg2, %arg3, %arg3 <{elem_size_in_bits = 32 : i32, pack_register = false, tile_height = 16 : i32, tile_width = 8 : i32, transpose = true, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi32>
    return
  }
  func.func @blockload2d_3(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32, %arg3: i32) {
    %0 = xevm.blockload2d %arg0, %arg1, %arg1, %arg2, %arg3, %arg3 <{elem_size_in_bits = 16 : i32, pack_register = true, tile_height = 16 : i32, tile_width = 16 : i32, transpose = false, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi32>
    return
  }
  func.func @blockprefetch2d(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32) {
    %c64_i32 = arith.constant 64 : i32
    %c64_i32_0 = arith.constant 64 : i32
    xevm.blockprefetch2d %arg0, %c64_i32, %arg1, %c64_i32_0, %arg2, %arg2 <{cache_control = #xevm.load_cache_control<L1c_L2uc_L3c>, elem_size_in_bits = 8 : i32, tile_height = 8 : i32, tile_width = 32 : i32, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
    return
  }
  func.func @blockstore2d(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: vector<8xi32>) {
    xevm.blockstore2d %arg0, %arg1, %arg1, %arg2, %arg3, %arg3, %arg4 <{cache_control = #xevm.store_cache_control<L1wb_L2uc_L3wb>, elem_size_in_bits = 32 : i32, tile_height = 8 : i32, tile_width = 16 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32, vector<8xi32>)
    return
  }
  func.func @prefetch(%arg0: !llvm.ptr<1>) {
    xevm.prefetch %arg0 <{cache_control = #xevm.load_cache_control<L1c_L2uc_L3c>}> : (!llvm.ptr<1>)
    return
  }
  func.func @memfence() {
    xevm.memfence <{addrspace = #xevm.addr_space<shared>, scope = #xevm.mem_scope<workgroup>}>
    return
  }
  func.func @mma(%arg0: vector<8xi32>, %arg1: vector<8xf32>) {
    %0 = xevm.mma %arg0, %arg0, %arg1 {shape = <m = 8, n = 16, k = 16>, types = <d = f32, a = f16, b = f16, c = f32>} : (vector<8xi32>, vector<8xi32>, vector<8xf32>) -> vector<8xf32>
    return
  }
  func.func @lane_id() {
    %0 = xevm.lane_id range <i32, 0, 16> : i32
    return
  }
  func.func @subgroup_id() {
    %0 = xevm.subgroup_id : i64
    %1 = xevm.subgroup_size : i64
    %2 = xevm.local_id.x : i64
    %3 = xevm.local_id.y : i64
    %4 = xevm.local_id.z : i64
    %5 = xevm.local_size.x : i64
    %6 = xevm.local_size.y : i64
    %7 = xevm.local_size.z : i64
    %8 = xevm.group_id.x : i64
    %9 = xevm.group_id.y : i64
    %10 = xevm.group_id.z : i64
    %11 = xevm.group_count.x : i64
    %12 = xevm.group_count.y : i64
    %13 = xevm.group_count.z : i64
    return
  }
}
