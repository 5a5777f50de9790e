// RUN: opt --narrow-constants=f64=false
// DIFFERS: mlir-opt lacks the pass.

func.func @scalar() -> f32 {
  %wide = arith.constant 0.1 : f64
  %narrow = arith.truncf %wide : f64 to f32
  return %narrow : f32
}

func.func @to_integer() -> i32 {
  %wide = arith.constant -2.75 : f64
  %narrow = arith.fptosi %wide : f64 to i32
  return %narrow : i32
}

#each = affine_map<(i) -> (i)>

func.func @tensor(%out: tensor<2xf16>) -> tensor<2xf16> {
  %wide = arith.constant dense<[[0.1, 1.0e10]]> : tensor<1x2xf64>
  %flat = tensor.collapse_shape %wide [[0, 1]] : tensor<1x2xf64> into tensor<2xf64>
  %result = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%flat : tensor<2xf64>) outs(%out : tensor<2xf16>) {
  ^bb0(%element: f64, %old: f16):
    %narrow = arith.truncf %element : f64 to f16
    linalg.yield %narrow : f16
  } -> tensor<2xf16>
  return %result : tensor<2xf16>
}

// None of the rest is folded.
func.func @also_used_whole(%out: tensor<2xf32>) -> tensor<2xf32> {
  %wide = arith.constant dense<[0.1, 0.2]> : tensor<2xf64>
  %result = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%wide : tensor<2xf64>) outs(%out : tensor<2xf32>) {
  ^bb0(%element: f64, %old: f32):
    %narrow = arith.truncf %element : f64 to f32
    %back = arith.extf %narrow : f32 to f64
    %error = arith.subf %element, %back : f64
    %narrow_error = arith.truncf %error : f64 to f32
    linalg.yield %narrow_error : f32
  } -> tensor<2xf32>
  return %result : tensor<2xf32>
}

func.func @rounds_upward() -> f32 {
  %wide = arith.constant 0.1 : f64
  %narrow = arith.truncf %wide upward : f64 to f32
  return %narrow : f32
}

func.func @out_of_range() -> i8 {
  %wide = arith.constant 300.0 : f64
  %narrow = arith.fptoui %wide : f64 to i8
  return %narrow : i8
}

func.func @the_target_has_i64() -> i32 {
  %wide = arith.constant 7 : i64
  %narrow = arith.trunci %wide : i64 to i32
  return %narrow : i32
}
