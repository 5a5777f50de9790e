// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%v0: vector<4xi32>, %v1: vector<16xi8>, %v2: vector<16xi8>) {
  // expected-error @+1 {{needs one row of four bytes for each lane of a one-dimensional accumulator}}
  %r = "arm_neon.2d.sdot"(%v0, %v1, %v2)  : (vector<4xi32>, vector<16xi8>, vector<16xi8>) -> (vector<4xi32>)
  return
}

// -----

func.func @f(%arg0: vector<16xi8>, %arg1: vector<16xi8>) {
  // expected-error @+1 {{needs operand `a` to be a vector of length 2, 4 or 8}}
  %0 = arm_neon.intr.smull %arg0, %arg1 : vector<16xi8> to vector<8xi16>
}

// -----

func.func @f(%arg0: vector<4xi32>, %arg1: vector<8xi8>, %arg2: vector<8xi8>) {
  // expected-error @+1 {{needs operand `src1` to be a fixed 1-D vector of length 16}}
  %0 = arm_neon.intr.smmla %arg0, %arg1, %arg2 : vector<8xi8> to vector<4xi32>
  return
}

// -----

func.func @f(%arg0: vector<2x4xi32>, %arg1: vector<16xi8>, %arg2: vector<16xi8>) {
  // expected-error @+1 {{needs operand `acc` to be a fixed 1-D vector of length 4}}
  %0 = arm_neon.intr.ummla %arg0, %arg1, %arg2 : vector<16xi8> to vector<2x4xi32>
  return
}

// -----

func.func @f(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi32>) {
  // expected-error @+1 {{needs operand `b` to be a vector of length 8 or 16 whose element is i8}}
  %0 = arm_neon.intr.sdot %arg0, %arg1, %arg2 : vector<4xi32>, vector<4xi32> to vector<4xi32>
}
