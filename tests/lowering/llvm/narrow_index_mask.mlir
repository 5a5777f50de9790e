// RUN: opt --convert-vector-to-llvm=index-bitwidth=16
// DIFFERS: mlir-opt's pass has no such option.

// The count is clamped to a number that 16 bits can hold.
func.func @mask(%count: index) -> vector<4xi1> {
  %mask = vector.create_mask %count : vector<4xi1>
  return %mask : vector<4xi1>
}
