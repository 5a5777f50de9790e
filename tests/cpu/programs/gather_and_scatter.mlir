// RUN: run --input 3x2xi32=1,2,3,4,5,6 --input 2x1xi32=2,0
func.func @main(%rows: tensor<3x2xi32>, %indices: tensor<2x1xi32>) -> (tensor<2x2xi32>, tensor<3x2xi32>, tensor<3x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %picked = tensor.gather %rows[%indices] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
  %zeros = arith.constant dense<0> : tensor<3x2xi32>
  %placed = tensor.scatter %picked into %zeros[%indices] scatter_dims([0]) unique : (tensor<2x2xi32>, tensor<3x2xi32>, tensor<2x1xi32>) -> tensor<3x2xi32>
  %nines = arith.constant dense<9> : vector<2xi32>
  %first = vector.create_mask %c1 : vector<2xi1>
  %marked = vector.mask %first { vector.transfer_write %nines, %rows[%c1, %c0] : vector<2xi32>, tensor<3x2xi32> } : vector<2xi1> -> tensor<3x2xi32>
  return %picked, %placed, %marked : tensor<2x2xi32>, tensor<3x2xi32>, tensor<3x2xi32>
}
