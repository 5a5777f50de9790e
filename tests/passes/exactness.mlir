// RUN: opt --canonicalize
// DIFFERS: mlir-opt changes what each of these computes.

func.func @ceiling() -> index {
  %least = index.constant -9223372036854775808
  %page = index.constant 4096
  %0 = index.ceildivs %least, %page
  return %0 : index
}

func.func @lossy_cast(%i: index) -> index {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

func.func @overflow_flag(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw> : i8
  %1 = arith.addi %0, %c overflow<nsw> : i8
  return %1 : i8
}

func.func @double_rounding(%x: i64) -> f32 {
  %0 = arith.sitofp %x : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

func.func @wrapping_difference(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp ugt(%0, %zero)
  return %1 : i1
}

func.func @unread_realloc(%m: memref<2xf32>) {
  %0 = memref.realloc %m : memref<2xf32> to memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return
}
