// RUN: opt --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts
func.func @rows(%x: vector<2x4xf32>, %i: index, %m: memref<?xvector<2x4xf32>>) {
  %0 = arith.negf %x : vector<2x4xf32>
  %1 = arith.muli %i, %i : index
  memref.store %0, %m[%1] : memref<?xvector<2x4xf32>>
  return
}

func.func @tensors(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.negf %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}
