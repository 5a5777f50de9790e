// RUN: run --input 4xi32=1,2,3,4
// Each result would be another if an update happened in place where it must not.
func.func private @bump(%values: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %values[%c0] : tensor<4xi32>
  %twice = arith.addi %first, %first : i32
  %bumped = tensor.insert %twice into %values[%c0] : tensor<4xi32>
  return %bumped : tensor<4xi32>
}
func.func @main(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %once = func.call @bump(%x) : (tensor<4xi32>) -> tensor<4xi32>
  %twice = func.call @bump(%once) : (tensor<4xi32>) -> tensor<4xi32>
  %head = tensor.extract_slice %twice[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %shifted = tensor.insert_slice %head into %twice[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  %a, %b = scf.for %i = %c0 to %c3 step %c1 iter_args(%older = %x, %newer = %x) -> (tensor<4xi32>, tensor<4xi32>) {
    %sum = arith.addi %older, %newer : tensor<4xi32>
    scf.yield %newer, %sum : tensor<4xi32>, tensor<4xi32>
  }
  %square = arith.muli %x, %x : tensor<4xi32>
  %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %x) -> tensor<4xi32> {
    %bumped = func.call @bump(%square) : (tensor<4xi32>) -> tensor<4xi32>
    %next = arith.addi %sum, %bumped : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %x, %once, %shifted, %a, %b, %total : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}
