// RUN: opt --trace-tensor-sizes --simplify-tensor-operations
// DIFFERS: the passes are Marlstone's.
func.func @through_operations(%x: tensor<?x?xf32>, %n: index, %zero: f32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %filled = linalg.fill ins(%zero : f32) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  %flat = tensor.collapse_shape %filled [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %part = tensor.extract_slice %x[0, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %joined = tensor.concat dim(0) %flat, %part : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %padded = tensor.pad %joined low[2] high[%n] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<?xf32> to tensor<?xf32>
  %size = tensor.dim %padded, %c0 : tensor<?xf32>
  %rows = tensor.dim %filled, %c0 : tensor<?x?xf32>
  return %size, %rows : index, index
}
func.func @decides_a_condition(%x: tensor<?xf32>, %y: tensor<?xf32>, %zero: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %filled = linalg.fill ins(%zero : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %before = tensor.dim %x, %c0 : tensor<?xf32>
  %after = tensor.dim %filled, %c0 : tensor<?xf32>
  %same = arith.cmpi eq, %before, %after : index
  cf.assert %same, "the sizes differ"
  %r = scf.if %same -> tensor<?xf32> {
    scf.yield %filled : tensor<?xf32>
  } else {
    scf.yield %y : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// A loop may change a size, and the dimension may not be known.
func.func @stays(%x: tensor<?xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %c0 to %n step %n iter_args(%t = %x) -> tensor<?xf32> {
    %longer = tensor.concat dim(0) %t, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %longer : tensor<?xf32>
  }
  %size = tensor.dim %r, %c0 : tensor<?xf32>
  %any = tensor.dim %x, %n : tensor<?xf32>
  return %size, %any : index, index
}
