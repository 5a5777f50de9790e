// RUN: opt '--pass-pipeline=builtin.module(func.func(affine-simplify-min-max))'
func.func @extrema(%a: index, %b: index) -> (index, index, index) {
  %capped = affine.min affine_map<()[s0] -> (s0, 8)>()[%a]
  %again = affine.min affine_map<()[s0] -> (s0, 12)>()[%capped]
  %larger = affine.max affine_map<()[s0] -> (s0 + 1, s0 - 3)>()[%b]
  %open = affine.max affine_map<()[s0, s1] -> (s0, s1)>()[%a, %b]
  return %again, %larger, %open : index, index, index
}
