// RUN: opt --buffer-results-to-out-params=add-result-attr

func.func private @make(%n: i32) -> (memref<2xf32>, i32) {
  %x = memref.alloc() : memref<2xf32>
  return %x, %n : memref<2xf32>, i32
}

func.func @use(%n: i32, %at: index) -> f32 {
  %x, %same = call @make(%n) : (i32) -> (memref<2xf32>, i32)
  %element = memref.load %x[%at] : memref<2xf32>
  return %element : f32
}
