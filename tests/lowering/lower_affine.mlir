// RUN: opt --lower-affine
func.func @nest(%buffer: memref<?x8xf32>, %n: index) -> (f32, index, index) {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 1 to min affine_map<()[n] -> (n, 20)>()[%n] step 2 iter_args(%total = %zero) -> f32 {
    %value = affine.if affine_set<(i)[n] : (n - i - 3 >= 0, i mod 3 == 0)>(%i)[%n] -> f32 {
      %loaded = affine.load %buffer[%i floordiv 4, %i ceildiv 3] : memref<?x8xf32>
      affine.yield %loaded : f32
    } else {
      affine.yield %zero : f32
    }
    %next = arith.addf %total, %value : f32
    affine.yield %next : f32
  }
  %most = affine.parallel (%j) = (0) to (8) reduce ("maximumf") -> f32 {
    %loaded = affine.load %buffer[0, %j] : memref<?x8xf32>
    affine.yield %loaded : f32
  }
  %row, %column = affine.delinearize_index %n into (8) : index, index
  %back = affine.linearize_index [%column, %row] by (8, %n) : index
  return %sum, %row, %back : f32, index, index
}
