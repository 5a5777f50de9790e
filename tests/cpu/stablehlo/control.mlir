// RUN: run --input i32=-1 --input i32=5
// Tuples in signatures are flattened, and a branch index out of range picks the last.
func.func private @twice(%pair: tuple<tensor<i32>, tuple<tensor<i32>>>) -> tensor<i32> {
  %inner = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<i32>, tuple<tensor<i32>>>) -> tuple<tensor<i32>>
  %x = stablehlo.get_tuple_element %inner[0] : (tuple<tensor<i32>>) -> tensor<i32>
  %sum = stablehlo.add %x, %x : tensor<i32>
  return %sum : tensor<i32>
}

func.func @main(%branch: tensor<i32>, %count: tensor<i32>) -> tuple<tensor<i32>, tensor<i32>> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %token = stablehlo.create_token : !stablehlo.token
  %loop:3 = stablehlo.while(%left = %count, %product = %one, %order = %token) : tensor<i32>, tensor<i32>, !stablehlo.token
  cond {
    %goes_on = stablehlo.compare GT, %left, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %fewer = stablehlo.subtract %left, %one : tensor<i32>
    %grown = stablehlo.multiply %product, %left : tensor<i32>
    stablehlo.return %fewer, %grown, %order : tensor<i32>, tensor<i32>, !stablehlo.token
  }
  %chosen = "stablehlo.case"(%branch) ({
    stablehlo.return %zero : tensor<i32>
  }, {
    stablehlo.return %one : tensor<i32>
  }, {
    %inner = stablehlo.tuple %count : tuple<tensor<i32>>
    %pair = stablehlo.tuple %zero, %inner : tuple<tensor<i32>, tuple<tensor<i32>>>
    %doubled = stablehlo.composite "my.twice" %pair {decomposition = @twice} : (tuple<tensor<i32>, tuple<tensor<i32>>>) -> tensor<i32>
    stablehlo.return %doubled : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  %total = "stablehlo.all_reduce"(%chosen) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<i32>) -> tensor<i32>
  %results = stablehlo.tuple %loop#1, %total : tuple<tensor<i32>, tensor<i32>>
  return %results : tuple<tensor<i32>, tensor<i32>>
}
