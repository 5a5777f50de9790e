// RUN: opt
module {
  func.func @dpp(%arg0: f32, %arg1: f32, %arg2: vector<4xf16>) {
    %0 = amdgpu.dpp %arg0 %arg1  quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) : f32
    %1 = amdgpu.dpp %arg0 %arg1  row_shl(3 : i32) {bank_mask = 2 : i32, bound_ctrl = true, row_mask = 1 : i32} : f32
    %2 = amdgpu.swizzle_bitmode %arg0 1 1 1 : f32
    %3 = amdgpu.permlane_swap %arg2 32 {bound_ctrl = true, fetch_inactive = true} : vector<4xf16>
    %4 = amdgpu.permlane_swap %arg2 32 : vector<4xf16>
    amdgpu.lds_barrier
    amdgpu.sched_barrier allow = <valu|ds_read>
    amdgpu.memory_counter_wait load(1) store(1) ds(1) exp(1) tensor(1)
    amdgpu.memory_counter_wait
    return
  }
}

