// Between them, these functions take every kind of step and view that a plan has.
memref.global @bias : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]>

func.func @main(%x: memref<?x4xf32>, %rounds: i32, %is_doubled: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %x, %c0 : memref<?x4xf32>
  %is_empty = arith.cmpi eq, %rows, %c0 : index
  %is_fine = arith.select %is_empty, %is_doubled, %is_empty : i1
  cf.assert %is_fine, "has no use"
  %count = arith.index_cast %rounds : i32 to index
  %copy = memref.alloc(%rows) : memref<?x4xf32>
  memref.copy %x, %copy : memref<?x4xf32> to memref<?x4xf32>
  scf.for %row = %c0 to %count step %c1 {
    %line = memref.subview %copy[%row, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    func.call @add_bias(%line) : (memref<4xf32, strided<[1], offset: ?>>) -> ()
  }
  %first = memref.load %copy[%c0, %c0] : memref<?x4xf32>
  memref.dealloc %copy : memref<?x4xf32>
  return %first : f32
}

func.func @add_bias(%line: memref<4xf32, strided<[1], offset: ?>>) {
  %bias = memref.get_global @bias : memref<4xf32>
  linalg.add ins(%line, %bias : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32>)
             outs(%line : memref<4xf32, strided<[1], offset: ?>>)
  return
}

func.func @views(%x: memref<2x3xf32>, %y: memref<?xf32>) -> (memref<3x2xf32, strided<[1, 3]>>, memref<6xf32>, memref<2x1x3xf32>, memref<4xf32>, memref<2xf32, strided<[2]>>) {
  %turned = memref.transpose %x (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %flat = memref.collapse_shape %x [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %deep = memref.expand_shape %x [[0, 1], [2]] output_shape [2, 1, 3] : memref<2x3xf32> into memref<2x1x3xf32>
  %fixed = memref.cast %y : memref<?xf32> to memref<4xf32>
  %even = memref.reinterpret_cast %y to offset: [0], sizes: [2], strides: [2] : memref<?xf32> to memref<2xf32, strided<[2]>>
  return %turned, %flat, %deep, %fixed, %even : memref<3x2xf32, strided<[1, 3]>>, memref<6xf32>, memref<2x1x3xf32>, memref<4xf32>, memref<2xf32, strided<[2]>>
}
