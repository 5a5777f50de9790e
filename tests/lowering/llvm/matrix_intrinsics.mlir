// RUN: opt --convert-vector-to-llvm='vector-contract-lowering=llvmintr vector-transpose-lowering=llvmintr'
// DIFFERS: the lanes are gathered by other instructions

func.func @product(%a: vector<3x2xi32>, %b: vector<3x4xi32>, %c: vector<2x4xi32>) -> vector<2x4xi32> {
  %turned = vector.transpose %a, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  %sum = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %turned, %b, %c : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  return %sum : vector<2x4xi32>
}
