// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%x: i32) {
  // expected-error @+1 {{needs operand `operand` to be a float, alone or in a vector or tensor, not i32}}
  %0 = math.sqrt %x : i32
  return
}

// -----

func.func @f(%x: vector<4xf32>, %n: vector<2xi32>) {
  // expected-error @+1 {{needs its operands and results to have the same shape, but they are vector<4xf32>,}}
  %0 = math.fpowi %x, %n : vector<4xf32>, vector<2xi32>
  return
}
