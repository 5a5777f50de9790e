// RUN: opt --reuse-spent-operands
// DIFFERS: the pass is Marlstone's.
!d = tensor<?xf32>
func.func @spent(%x: !d, %n: index) -> !d {
  %empty = tensor.empty(%n) : !d
  %a = linalg.exp ins(%x : !d) outs(%empty : !d) -> !d
  %b = linalg.tanh ins(%a : !d) outs(%empty : !d) -> !d
  return %b : !d
}
func.func @read_later(%x: !d, %n: index) -> (!d, !d) {
  %empty = tensor.empty(%n) : !d
  %a = linalg.exp ins(%x : !d) outs(%empty : !d) -> !d
  %b = linalg.tanh ins(%a : !d) outs(%empty : !d) -> !d
  return %a, %b : !d, !d
}
// The check that the sizes agree must stay.
func.func @other_size(%x: !d, %n: index, %m: index) -> !d {
  %first = tensor.empty(%n) : !d
  %second = tensor.empty(%m) : !d
  %a = linalg.exp ins(%x : !d) outs(%first : !d) -> !d
  %b = linalg.tanh ins(%a : !d) outs(%second : !d) -> !d
  return %b : !d
}
!m = tensor<2x2xf32>
func.func @transposed(%x: !m) -> !m {
  %empty = tensor.empty() : !m
  %a = linalg.exp ins(%x : !m) outs(%empty : !m) -> !m
  %b = linalg.transpose ins(%a : !m) outs(%empty : !m) permutation = [1, 0]
  return %b : !m
}
