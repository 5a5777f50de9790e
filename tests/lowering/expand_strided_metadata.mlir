// RUN: opt --expand-strided-metadata
func.func @views(%grid: memref<8x16xf32>, %row: index) -> (memref<4xf32, strided<[2], offset: ?>>, memref<128xf32>) {
  %part = memref.subview %grid[%row, 3] [1, 4] [1, 2] : memref<8x16xf32> to memref<4xf32, strided<[2], offset: ?>>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<8x16xf32> into memref<128xf32>
  return %part, %flat : memref<4xf32, strided<[2], offset: ?>>, memref<128xf32>
}
