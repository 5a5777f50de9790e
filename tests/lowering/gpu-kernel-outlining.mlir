// RUN: opt --gpu-kernel-outlining
module {
  func.func private @h(index)
  memref.global @g : memref<2xf32>
  func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: !gpu.async.token, %arg3: i32) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %cst = arith.constant 4.000000e+00 : f32
    gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg1, %arg11 = %c1, %arg12 = %c1) threads(%arg7, %arg8, %arg9) in (%arg13 = %c4, %arg14 = %c1, %arg15 = %c1) workgroup(%arg16 : memref<4xf32, 3>) private(%arg17 : memref<1xf32, 5>) {
      memref.store %cst, %arg0[%arg7] : memref<?xf32>
      memref.store %cst, %arg16[%c1] : memref<4xf32, 3>
      func.call @h(%arg1) : (index) -> ()
      %1 = memref.get_global @g : memref<2xf32>
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      gpu.terminator
    }
    %0 = gpu.launch async [%arg2] clusters(%arg16, %arg17, %arg18) in (%arg19 = %c1, %arg20 = %c1, %arg21 = %c1) blocks(%arg4, %arg5, %arg6) in (%arg10 = %c4, %arg11 = %c1, %arg12 = %c1) threads(%arg7, %arg8, %arg9) in (%arg13 = %arg1, %arg14 = %c1, %arg15 = %c1) dynamic_shared_memory_size %arg3 {
      func.call @h(%arg16) : (index) -> ()
      func.call @h(%arg19) : (index) -> ()
      gpu.terminator
    }
    gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg1, %arg11 = %c1, %arg12 = %c1) threads(%arg7, %arg8, %arg9) in (%arg13 = %c4, %arg14 = %c1, %arg15 = %c1) module(@mm) function(@ff) {
      gpu.terminator
    }
    return
  }
}

