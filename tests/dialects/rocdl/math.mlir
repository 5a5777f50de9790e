// RUN: opt
module {
  func.func @fmed3(%arg0: f32, %arg1: f32, %arg2: f32) {
    %0 = rocdl.fmed3 %arg0, %arg1, %arg2 : f32
    %1 = rocdl.tanh %arg0 f32 -> f32
    %2 = rocdl.sin %arg0 f32 -> f32
    %3 = rocdl.cos %arg0 f32 -> f32
    %4 = rocdl.rcp %arg0 f32 -> f32
    %5 = rocdl.exp %arg0 f32 -> f32
    %6 = rocdl.exp2 %arg0 f32 -> f32
    %7 = rocdl.log %arg0 f32 -> f32
    %8 = rocdl.sqrt %arg0 f32 -> f32
    return
  }
}

