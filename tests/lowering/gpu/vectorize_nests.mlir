// RUN: opt --gpu-vectorize-nests
// DIFFERS: mlir-opt lacks the pass.

func.func @plain(%x: memref<5x260xf32>, %y: memref<5x260xf32>) {
  linalg.add ins(%x, %y : memref<5x260xf32>, memref<5x260xf32>) outs(%y : memref<5x260xf32>)
  return
}

func.func @scalar_input(%x: i32, %y: memref<1024xi32>) {
  linalg.fill ins(%x : i32) outs(%y : memref<1024xi32>)
  return
}

// None of the rest is vectorized.
func.func @not_whole_vectors(%x: f32, %y: memref<1023xf32>) {
  linalg.fill ins(%x : f32) outs(%y : memref<1023xf32>)
  return
}

func.func @dynamic(%x: f32, %y: memref<?xf32>) {
  linalg.fill ins(%x : f32) outs(%y : memref<?xf32>)
  return
}

func.func @offset(%x: f32, %y: memref<1024xf32, strided<[1], offset: 1>>) {
  linalg.fill ins(%x : f32) outs(%y : memref<1024xf32, strided<[1], offset: 1>>)
  return
}

func.func @narrow_elements(%x: i8, %y: memref<1024xi8>) {
  linalg.fill ins(%x : i8) outs(%y : memref<1024xi8>)
  return
}

func.func @reads_its_index(%y: memref<1024xi32>) {
  linalg.map outs(%y : memref<1024xi32>) (%old: i32) {
    %i = linalg.index 0 : index
    %value = arith.index_cast %i : index to i32
    linalg.yield %value : i32
  }
  return
}
