// RUN: opt --convert-vector-to-llvm
// DIFFERS: other instructions give the same results.

func.func @transposed(%x: vector<2x2xf32>) -> vector<2x2xf32> {
  %y = vector.transpose %x, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %y : vector<2x2xf32>
}

// Its end may lie outside, so it gets a mask.
func.func @tail(%x: memref<?xf32>, %at: index, %padding: f32) -> f32 {
  %row = vector.transfer_read %x[%at], %padding : memref<?xf32>, vector<4xf32>
  %sum = vector.reduction <add>, %row : vector<4xf32> into f32
  vector.print %sum : f32
  return %sum : f32
}
