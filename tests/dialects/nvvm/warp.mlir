// RUN: opt
module {
  func.func @redux_sync(%arg0: f32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i1) {
    %0 = nvvm.redux.sync  fmin %arg0, %arg1 {nan = true} : f32 -> f32
    %1 = nvvm.redux.sync  fmin %arg0, %arg1 {abs = true} : f32 -> f32
    %2 = nvvm.redux.sync  add %arg1, %arg2 : i32 -> i32
    %3 = nvvm.shfl.sync  down %arg1, %arg2, %arg3, %arg4 {return_value_and_is_valid} : i32 -> !llvm.struct<(i32, i1)>
    %4 = nvvm.shfl.sync  bfly %arg1, %arg2, %arg3, %arg4 : i32 -> i32
    %5 = nvvm.vote.sync  uni %arg1, %arg5 -> i1
    %6 = nvvm.match.sync  any %arg1, %arg2 : i32 -> i32
    %7 = nvvm.elect.sync %arg1 -> i1
    %8 = nvvm.elect.sync -> i1
    nvvm.bar.warp.sync %arg1 : i32
    return
  }
}

