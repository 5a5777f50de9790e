// RUN: opt

module {
  func.func @thread(%arg0: f32, %arg1: vector<4xf32>, %arg2: i32, %arg3: index) {
    %block_dim_y = gpu.block_dim  y upper_bound 64
    %block_id_y = gpu.block_id  y upper_bound 64
    %cluster_block_id_y = gpu.cluster_block_id  y upper_bound 64
    %cluster_dim_y = gpu.cluster_dim  y upper_bound 64
    %cluster_dim_blocks_y = gpu.cluster_dim_blocks  y upper_bound 64
    %cluster_id_y = gpu.cluster_id  y upper_bound 64
    %global_id_y = gpu.global_id  y upper_bound 64
    %grid_dim_y = gpu.grid_dim  y upper_bound 64
    %thread_id_y = gpu.thread_id  y upper_bound 64
    %0 = gpu.num_subgroups upper_bound 32 : index
    %1 = gpu.subgroup_id upper_bound 32 : index
    %2 = gpu.subgroup_size upper_bound 32 : index
    %3 = gpu.lane_id upper_bound 32
    gpu.barrier
    %4 = gpu.all_reduce  add %arg0 uniform {
    } : (f32) -> f32
    %5 = gpu.all_reduce  %arg0 {
    ^bb0(%arg4: f32, %arg5: f32):
      gpu.yield %arg4 : f32
    } : (f32) -> f32
    %6 = gpu.subgroup_reduce  maxnumf %arg1 uniform cluster(size = 4, stride = 2) : (vector<4xf32>) -> vector<4xf32>
    %7 = gpu.subgroup_broadcast %arg0,  specific_lane %arg2 : f32
    %8 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
    %rotateResult, %valid = gpu.rotate %arg0, 1, 16 : f32
    %shuffleResult, %valid_0 = gpu.shuffle  up %arg1, %arg2, %arg2 : vector<4xf32>
    gpu.printf "at %.1g", %arg2, %arg0 : i32, f32
    %9 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %10 = gpu.warp_execute_on_lane_0(%arg3)[32] args(%arg1 : vector<4xf32>) -> (vector<4xf32>) {
    ^bb0(%arg4: vector<128xf32>):
      gpu.yield %arg4 : vector<128xf32>
    } {note}
    gpu.warp_execute_on_lane_0(%arg3)[32] {
    }
    return
  }
  func.func @matrices(%arg0: !gpu.mma_matrix<16x8xf16, "AOp">, %arg1: !gpu.mma_matrix<8x16xf16, "BOp">, %arg2: !gpu.mma_matrix<16x16xf16, "COp">, %arg3: f16, %arg4: index, %arg5: memref<32x32xf16>) {
    %0 = gpu.subgroup_mma_compute %arg0, %arg1, %arg2 {a_transpose, b_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    %1 = gpu.subgroup_mma_constant_matrix %arg3 : !gpu.mma_matrix<16x16xf16, "COp">
    %2 = gpu.subgroup_mma_elementwise  addf %arg2, %arg2 : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
    %3 = gpu.subgroup_mma_extract_thread_local %arg2[%arg4] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
    %4 = gpu.subgroup_mma_insert_thread_local %arg3, %arg2[%arg4] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    %5 = gpu.subgroup_mma_load_matrix %arg5[%arg4, %arg4] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
    gpu.subgroup_mma_store_matrix %arg2, %arg5[%arg4, %arg4] {leadDimension = 32 : index, transpose} : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
    return
  }
  func.func @host(%arg0: memref<*xf32>, %arg1: i32, %arg2: !gpu.async.token, %arg3: memref<?xf32>, %arg4: index, %arg5: memref<4xf32>, %arg6: f32, %arg7: memref<?xi32>, %arg8: !gpu.sparse.dntensor_handle, %arg9: !gpu.sparse.spmat_handle, %arg10: !gpu.sparse.spgemmop_handle) {
    gpu.host_register %arg0 : memref<*xf32>
    gpu.host_unregister %arg0 : memref<*xf32>
    gpu.set_default_device %arg1
    gpu.wait 
    gpu.wait [%arg2, %arg2]
    %memref = gpu.alloc  () : memref<4xf32>
    gpu.dealloc  %arg3 : memref<?xf32>
    %0 = gpu.launch async [%arg2] clusters(%arg23, %arg24, %arg25) in (%arg26 = %arg4, %arg27 = %arg4, %arg28 = %arg4) blocks(%arg11, %arg12, %arg13) in (%arg17 = %arg4, %arg18 = %arg4, %arg19 = %arg4) threads(%arg14, %arg15, %arg16) in (%arg20 = %arg4, %arg21 = %arg4, %arg22 = %arg4) dynamic_shared_memory_size %arg1 module(@m) function(@k) workgroup(%arg29 : memref<4xf32, 3>) private(%arg30 : memref<1xf32, 5>) {
      gpu.printf "", %arg23, %arg27, %arg13, %arg17, %arg15, %arg22 : index, index, index, index, index, index
      gpu.terminator
    } {note}
    gpu.launch blocks(%arg11, %arg12, %arg13) in (%arg17 = %arg4, %arg18 = %arg4, %arg19 = %arg4) threads(%arg14, %arg15, %arg16) in (%arg20 = %arg4, %arg21 = %arg4, %arg22 = %arg4) {
      gpu.terminator
    }
    %1 = gpu.wait async [%arg2]
    %memref_0, %asyncToken = gpu.alloc async [%arg2] host_shared (%arg4)[%arg4] : memref<?xf32, strided<[1], offset: ?>>
    %2 = gpu.dealloc async [%arg2] %arg3 : memref<?xf32>
    %3 = gpu.memcpy async [%arg2] %arg3, %arg5 : memref<?xf32>, memref<4xf32>
    %4 = gpu.memset async [%arg2] %arg3, %arg6 : memref<?xf32>, f32
    %spMat, %asyncToken_1 = gpu.create_2to4_spmat async [%arg2]{ PRUNE_ONLY} %arg4, %arg4, %arg3 : memref<?xf32>
    %spmat, %asyncToken_2 = gpu.create_bsr async [%arg2] %arg4, %arg4, %arg4, %arg4, %arg4, %arg7, %arg7, %arg3 : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %spmat_3, %asyncToken_4 = gpu.create_coo async [%arg2] %arg4, %arg4, %arg4, %arg7, %arg7, %arg3 : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %spmat_5, %asyncToken_6 = gpu.create_csc async [%arg2] %arg4, %arg4, %arg4, %arg7, %arg7, %arg3 : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %spmat_7, %asyncToken_8 = gpu.create_csr async [%arg2] %arg4, %arg4, %arg4, %arg7, %arg7, %arg3 : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %spmat_9, %asyncToken_10 = gpu.create_coo_aos async [%arg2] %arg4, %arg4, %arg4, %arg7, %arg3 : memref<?xi32>, memref<?xf32>
    %dnTensor, %asyncToken_11 = gpu.create_dn_tensor async [%arg2] %arg3, %arg4, %arg4 : index, index into memref<?xf32>
    %5 = gpu.destroy_dn_tensor async [%arg2] %arg8
    %6 = gpu.destroy_sp_mat async [%arg2] %arg9
    %7 = gpu.set_csr_pointers async [%arg2] %arg9, %arg7, %arg7, %arg3 : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %rows, %cols, %nnz, %asyncToken_12 = gpu.spmat_get_size async [%arg2] %arg9
    %8 = gpu.sddmm async [%arg2] %arg8{ TRANSPOSE}, %arg8{ CONJUGATE_TRANSPOSE}, %arg9, %arg3 : memref<?xf32> into f32
    %bufferSz, %asyncToken_13 = gpu.sddmm_buffer_size async [%arg2] %arg8, %arg8{ TRANSPOSE}, %arg9 into f32
    %9 = gpu.spgemm_copy async [%arg2] %arg9{ TRANSPOSE}, %arg9, %arg9, %arg10 : f32
    %desc, %asyncToken_14 = gpu.spgemm_create_descr async [%arg2]
    %10 = gpu.spgemm_destroy_descr async [%arg2] %arg10
    %bufferSzNew, %asyncToken_15 = gpu.spgemm_work_estimation_or_compute async [%arg2]{ COMPUTE} %arg9, %arg9{ TRANSPOSE}, %arg9, %arg10, %arg4, %arg3 : f32 into memref<?xf32>
    %11 = gpu.spmm async [%arg2] %arg9{ TRANSPOSE}, %arg8, %arg8, %arg3, %arg7 : memref<?xf32>, memref<?xi32> into f32
    %bufferSzs:2, %asyncToken_16 = gpu.spmm_buffer_size async [%arg2] %arg9, %arg8{ TRANSPOSE}, %arg8 : index, index into f32
    %12 = gpu.spmv async [%arg2] %arg9{ TRANSPOSE}, %arg8, %arg8, %arg3 : memref<?xf32> into f32
    %bufferSz_17, %asyncToken_18 = gpu.spmv_buffer_size async [%arg2] %arg9{ TRANSPOSE}, %arg8, %arg8 into f32
    return
  }
  module attributes {gpu.container_module} {
    gpu.module @m {
      gpu.func @k(%arg0: f32) kernel {
        gpu.return
      }
      gpu.func @helper() {
        gpu.return
      }
    }
    func.func @launches(%arg0: !gpu.async.token, %arg1: i32, %arg2: i64, %arg3: f32, %arg4: index) {
      %0 = gpu.launch_func async [%arg0]<%arg1 : i32> @m::@k clusters in (%arg2, %arg2, %arg2) blocks in (%arg2, %arg2, %arg2) threads in (%arg2, %arg2, %arg2) : i64 dynamic_shared_memory_size %arg1 args(%arg3 : f32) {note}
      gpu.launch_func  @m::@k blocks in (%arg4, %arg4, %arg4) threads in (%arg4, %arg4, %arg4)  args(%arg3 : f32)
      return
    }
  }
}
